"""Lists without one row for each card: deck lists, blocks, labelled lines, grids, columns, or several rows each."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from card_data.common import limits
from card_data.model.lists import Column
from card_data.reading.lists.choices import Setting, asked_roles, find_column
from card_data.reading.lists.contents import contents_of, is_sentence
from card_data.reading.lists.sources.records import inner_sheet
from card_data.reading.lists.sources.sheet import Budget, Row, Sheet, trimmed
from card_data.reading.lists.tables.cutting import Table, find_tables
from card_data.reading.lists.tables.headers import BELOW, weigh, width
from card_data.reading.lists.vocabulary import vocabulary

_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,2}) ?[xX×]? +(?P<name>\S.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*\S) [xX×] ?(?P<count>[0-9]{1,2})")
_NUMBERED = re.compile(r"([0-9]{1,6})[.)] +(\S.*)", re.DOTALL)
_SECTION = re.compile(r"(?:#|//).*|\[.*\]|.*:|.*\([0-9]+\)")
_LABELLED = re.compile(r"(?P<label>[^\W\d][\w ]{0,19}(?=:)|[QA](?= )):? *(?P<value>.*)", re.DOTALL)
_SHORT_LABELS = {"Q": "Question", "A": "Answer"}
_MARKS = (" :: ", " -> ", " → ", " = ", " @ ", " — ", " – ", " - ", ": ")
_SEPARATOR = re.compile(r"[-=]>|([-*#~^@§:=/\\&+>])\1{1,3}|[*#~^@§:=/\\&+_,;]")
_SPACE, _SPACED = "space", re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_TRIED, _MOST_MARKS = 200, 20
_FIRST_SECTION = "Main"
_LONGEST_LINE = 200


def tables_of(sheet: Sheet, setting: Setting) -> list[Table]:
    rows = setting.rows
    if rows.separator and rows.separator != sheet.separator and not sheet.is_keyed:
        tables = find_tables(_parted(sheet, rows.separator), setting.headers, rows.header, bool(rows.headings))
        return [replace(table, shape="parted") for table in tables]
    if rows.each == "block" and not sheet.is_keyed:
        return [_by_block(sheet)]
    if rows.each == "item" and sheet.is_keyed and (items := inner_sheet(sheet)).rows[1:]:
        return [replace(table, shape="item") for table in find_tables(items, setting.headers, None)]
    if rows.each == "pair" and (mark := halving_mark(sheet)):
        return [_in_two(sheet, "halves", [(row, *row.cells[0].partition(mark)[::2]) for row in sheet.rows])]
    if rows.each is None and rows.header is None and (labelled := _by_label(sheet)):
        return [labelled]
    if rows.each is None and not rows.header and (numbered := _numbered(sheet)):
        return [numbered]
    if _is_deck_list(sheet, setting):
        return [_deck_list(sheet)]
    source = _turned(sheet) if rows.each == "column" else sheet
    tables = find_tables(source, setting.headers, rows.header, bool(rows.headings))
    for table in tables if rows.each == "column" else ():
        table.shape = "column"
    return list(map(_by_cell, tables)) if rows.each == "cell" else tables


def is_lines(sheet: Sheet) -> bool:
    return not (sheet.is_keyed or sheet.hidden_rows) and all(len(row.cells) == 1 for row in sheet.rows)


def blocks_in(sheet: Sheet) -> list[list[Row]]:
    runs: list[list[Row]] = []
    for row in sheet.rows:
        if row.after_gap or not runs:
            runs.append([])
        runs[-1].append(row)
    return runs


def _by_block(sheet: Sheet) -> Table:
    runs = ([row for row in run if row.line not in sheet.hidden_rows] for run in blocks_in(sheet))
    if is_in_columns(sheet):
        columns = range(max(len(row.cells) for row in sheet.rows))
        rows = [Row(run[0].line, trimmed(_column_of(run, at) for at in columns)) for run in runs if run]
        table = Table(replace(sheet, separator=""), None, rows, columns=columns, shape="block")
    else:
        table = _in_two(sheet, "block", [(run[0], *_head_and_body(run)) for run in runs if run])
    table.leave_out([row for row in sheet.rows if row.line in sheet.hidden_rows], "hidden")
    return table


def is_in_columns(sheet: Sheet) -> bool:
    """Whether most blocks start with several cells, which are then the parts of a card."""
    runs = blocks_in(sheet)
    return not sheet.is_keyed and 2 * sum(width(run[0]) > 1 for run in runs) > len(runs)


def _column_of(run: list[Row], column: int) -> str:
    return "\n".join(filter(None, (row.cell(column) for row in run)))


def _head_and_body(run: list[Row]) -> tuple[str, str]:
    head, *body = (", ".join(filter(None, row.cells)) for row in run)
    return head, "\n".join(body)


def _by_label(sheet: Sheet) -> Table | None:
    """Lines such as `Q: Why?` and `A: Because.` The label of a name or a question starts each card."""
    found = [_LABELLED.fullmatch(row.cells[0]) for row in sheet.rows] if is_lines(sheet) else []
    labels = [_SHORT_LABELS.get(match["label"], match["label"]) if match else "" for match in found]
    times = Counter(filter(None, labels))
    names = [label for label, count in times.items() if count > 1 and 4 * count >= max(times.values())]
    if len(names) < 2 or vocabulary().meaning(names[0]) not in ("name", "question") or len(names) > limits.COLUMNS:
        return None
    if 2 * sum(times[name] for name in names) < len(labels):
        return None
    table = Table(replace(sheet, separator=""), None, columns=range(len(names)), shape="label", names=tuple(names))
    at = 0
    for row, match, label in zip(sheet.rows, found, labels, strict=True):
        if label == names[0]:
            table.rows.append(Row(row.line, [""] * len(names)))
        if not table.rows:
            table.leave_out([row], "title")
            continue
        at, value = (names.index(label), match["value"]) if match and label in names else (at, row.cells[0])
        table.rows[-1].cells[at] = f"{table.rows[-1].cells[at]}\n{value}".strip()
    return table


def _numbered(sheet: Sheet) -> Table | None:
    """Lines such as `1. Jump`, whose numbers count them, and go to the card's foot."""
    if len(sheet.rows) < 4 or not sheet.rows[0].cells[0].startswith(("1. ", "1) ")) or not is_lines(sheet):
        return None
    found = [(row, match[1], match[2]) for row in sheet.rows if (match := _NUMBERED.fullmatch(row.cells[0]))]
    in_order = sum(int(after[1]) == int(before[1]) + 1 for before, after in pairwise(found))
    if len(found) < len(sheet.rows) or in_order < 0.9 * (len(found) - 1) or halving_mark(sheet):
        return None
    return replace(_in_two(sheet, "numbered", found), names=("Footer", "Text"))


def halving_mark(sheet: Sheet) -> str:
    """What parts most lines, as the dash in `dog - Hund` does."""
    lines = [row.cells[0] for row in sheet.rows] if is_lines(sheet) else []
    return next((mark for mark in _MARKS if sum(mark in line for line in lines) > 0.8 * len(lines) > 2), "")


def other_separator(sheet: Sheet) -> tuple[str, bool]:
    """A mark that nearly every line has equally often, where the usual ones do not part the first.

    It is likely if it gives a header or columns of figures, or is a run of marks such as no sentence has.
    """
    if sheet.is_keyed or sheet.name or len(sheet.rows[0].cells) > 1 or len(sheet.rows) < 4:
        return "", False
    lines = [sheet.separator.join(row.cells) for row in sheet.rows[:_TRIED]]
    for mark, _ in Counter(each[0] for each in _SEPARATOR.finditer(lines[0])).most_common(_MOST_MARKS):
        times = lines[0].strip(mark).count(mark)
        alike = sum(line.strip(mark).count(mark) == times for line in lines)
        if 0 < times < limits.COLUMNS and alike > 0.9 * len(lines) and mark != sheet.separator and f":{mark}" != "://":
            rows = [Row(0, [cell.strip() for cell in line.split(mark, times)]) for line in lines]
            is_headed = all(rows[0].cells) and weigh(rows[0], rows[1:BELOW], frozenset()).score >= 3
            if is_headed or mark not in ",;":
                is_run = len(mark) > 1 and mark != halving_mark(sheet).strip()
                return mark, is_headed or is_run or _figures(rows, False) > 1
    rows = [Row(0, _by_spaces(line)) for line in lines]
    if len(rows[0].cells) > 1 and sum(len(row.cells) == len(rows[0].cells) for row in rows) > 0.9 * len(rows):
        is_quoted = sum(line.startswith('"') for line in lines) > 0.9 * len(lines)
        if (figures := _figures(rows, True)) or is_quoted:
            return _SPACE, is_quoted or figures > 1
    return "", False


def _figures(rows: list[Row], is_spaced: bool) -> int:
    """How many columns are figures. None are in a sum, which has no words, or a sentence, which repeats one."""
    columns = [contents_of(rows, at) for at in range(min(len(rows[0].cells), _MOST_MARKS))]
    words = [each for each in columns if not each.are_numbers]
    return (len(columns) - len(words)) * bool(words) * (not is_spaced or all(each.kinds[1:] for each in words))


def _by_spaces(line: str) -> list[str]:
    return [quoted or bare for quoted, bare in _SPACED.findall(line)]


def _parted(sheet: Sheet, mark: str) -> Sheet:
    budget, rows = Budget(sheet.path), []
    for row in sheet.rows:
        line = (sheet.separator or " ").join(row.cells)
        cells = trimmed(_by_spaces(line) if mark.lower() == _SPACE else line.split(mark, limits.COLUMNS))
        budget.check_width(len(cells), row.line)
        budget.spend(len(cells))
        rows += [Row(row.line, cells, row.after_gap)] if cells else []
    return replace(sheet, rows=rows, separator="", hidden_columns=set())


def _in_two(sheet: Sheet, shape: str, parts: list[tuple[Row, str, str]]) -> Table:
    rows = [Row(row.line, trimmed([first.strip(), second.strip()])) for row, first, second in parts]
    return Table(replace(sheet, hidden_columns=set(), separator=""), None, rows, columns=range(2), shape=shape)


def _counted(line: str) -> re.Match[str] | None:
    return _COUNT_FIRST.fullmatch(line) or _COUNT_LAST.fullmatch(line) if len(line) < _LONGEST_LINE else None


def counted_lines(sheet: Sheet) -> list[re.Match[str]]:
    """Those such as `4 Ember Fox`, if the sheet is made of them and they are not just numbered."""
    if not is_lines(sheet):
        return []
    lines = [row.cells[0] for row in sheet.rows]
    found = [match for line in lines if (match := _counted(line))]
    is_numbered = len(found) > 2 and all(int(match["count"]) == at for at, match in enumerate(found[:99], 1))
    plain = sum(not _counted(line) and not _SECTION.fullmatch(line) for line in lines)
    has_header = vocabulary().meaning(lines[0]) in ("name", "text", "question") and not _SECTION.fullmatch(lines[0])
    is_figures = 2 * sum(match["name"][0].isdecimal() for match in found) > len(found)
    is_figures &= any(match["count"] == "0" or re.match(r"\d+ +\d", match["name"]) for match in found)
    return [] if is_numbered or has_header or is_figures or len(found) < 2 * plain else found


def _is_deck_list(sheet: Sheet, setting: Setting) -> bool:
    found, own = counted_lines(sheet), [Column(0, "", "", "asked")]
    asked = dict(asked_roles(setting.rows))
    if not found or setting.rows.header or setting.rows.each in ("cell", "column"):
        return False
    if "count" in asked:
        return bool(asked["count"].strip())
    if any(find_column(name, own) for name in asked.values()):
        return False
    return sum(is_sentence(match["name"]) or match["name"][0].islower() for match in found) <= len(found) / 4


def _deck_list(sheet: Sheet) -> Table:
    table, section = Table(sheet, None, columns=range(3), shape="line", names=("Count", "Name", "Group")), ""
    for row in sheet.rows:
        line = row.cells[0]
        if match := _counted(line):
            table.rows.append(Row(row.line, [match["count"], match["name"], section]))
        elif _SECTION.fullmatch(line) or row.after_gap:
            section = re.sub(r"\([0-9]+\)", "", line).strip("#/[]: ")
            table.leave_out([row], "heading")
        else:
            table.rows.append(Row(row.line, ["1", line, section]))
    if any(row.cells[2] for row in table.rows):
        for row in table.rows:
            row.cells[2] = row.cells[2] or _FIRST_SECTION
    else:
        table.columns = range(2)
    return table


def _turned(sheet: Sheet) -> Sheet:
    """Its columns as rows. Each has its column's number for a line."""
    shown = [row for row in sheet.rows if row.line not in sheet.hidden_rows]
    columns, budget = max(len(row.cells) for row in sheet.rows), Budget(sheet.path)
    budget.check_width(len(shown), None)
    rows = [Row(at + 1, cells) for at in range(columns) if (cells := trimmed(row.cell(at) for row in shown))]
    hidden = {column + 1 for column in sheet.hidden_columns}
    return replace(
        sheet, rows=rows, is_keyed=False, separator="", hidden_rows=hidden, hidden_columns=set(), filtered_rows=set()
    )


def _by_cell(table: Table) -> Table:
    """A column's header says what kind its cards are."""
    rows = [
        Row(row.line, trimmed([cell, table.heading(column)]))
        for column in table.contents
        for row in table.rows
        if (cell := row.cell(column))
    ]
    Budget(table.sheet.path).check_height(len(rows))
    sheet = replace(table.sheet, hidden_columns=set(), separator="")
    return Table(
        sheet, table.header, rows, table.left_out, range(1 + bool(table.header)), set(), "cell", ("Text", "Type")
    )


def join_rows(table: Table, name: int, single: set[int]) -> None:
    """A row with no name, or with that of the row above, adds to that row. The `single` columns keep one value."""
    runs: list[list[Row]] = []
    for row in table.rows:
        if runs and row.cell(name) in ("", runs[-1][0].cell(name)):
            runs[-1].append(row)
            table.leave_out([row], "joined")
        else:
            runs.append([row])

    def joined(run: list[Row], column: int) -> str:
        values = list(dict.fromkeys(filter(None, (row.cell(column) for row in run)))) or [""]
        return values[0] if len(values) == 1 or column in single else "\n".join(values)

    table.rows = [run[0]._replace(cells=trimmed(joined(run, at) for at in range(table.columns.stop))) for run in runs]
    table.shape = "name"
    table.recount()
