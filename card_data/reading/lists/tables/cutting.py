"""Cuts a sheet into its tables: titles above, a second table below or beside, and repeated headers."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, pairwise, takewhile

from card_data.common import limits
from card_data.model.lists import Column, LeftOut, RowReason
from card_data.reading.lists.contents import Contents, contents_of, is_number
from card_data.reading.lists.sources.sheet import Budget, Picture, Row, Sheet
from card_data.reading.lists.tables.headers import BELOW, could_be_header, find_header, renames_columns, weigh, width
from card_data.reading.lists.vocabulary import matched, vocabulary
from card_data.wording.markup import unstyled

# How much a table looks like a list of cards, by its headers. One with words is 1, and one of figures 0.
SURE, LIKELY = 3, 2
_RULE = re.compile(r":?[-=]{3,}:?")
_LAST_MARKS = ("-", "=", ":", "*/")  # of a ruled line, or of a comment
_COLUMNS = "#columns:"  # starts the header of an export from Anki
_TOP = 2  # rows under the header, which may be more of it
_NAME = ("name", "Name", "NAME")
_COMMENT = re.compile(r"#\s|#[a-z ]+:|//")


@dataclass(eq=False)
class Table:
    """Rows under one header, or under none. `columns` are its own; `beside` are notes to the side of it."""

    sheet: Sheet
    header: Row | None
    rows: list[Row] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    columns: range = range(0)
    beside: set[int] = field(default_factory=set)
    shape: str = ""  # as in `Reading`
    names: tuple[str, ...] = ()  # stand for a header, where the columns are not the file's own

    bands: dict[int, str] = field(default_factory=dict)  # by column, what stands over its header and its neighbours'
    labels: dict[int, str] = field(default_factory=dict)  # by column, the header that the user gave it

    def column(self, at: int) -> Column:
        """With no role yet."""
        return Column(at, self.heading(at), "", "guess", "", self._written(at) if at in self.labels else None)

    def heading(self, column: int) -> str:
        return self.labels.get(column) or self._written(column)

    def _written(self, column: int) -> str:
        if self.names:
            return self.names[column]
        cell = self.header.cell(column) if self.header else ""
        return "" if isinstance(cell, Picture) else " ".join(unstyled(cell).removeprefix(_COLUMNS).split())

    def leave_out(self, rows: list[Row], reason: RowReason) -> None:
        self.left_out += [LeftOut(row.line, reason) for row in rows]

    @cached_property
    def contents(self) -> dict[int, Contents]:
        """Each column that has a header or a value."""
        filled = _filled_columns(self.rows)
        columns = [column for column in self.columns if column in filled or self.heading(column)]
        # A short row is as much work as one that is written out in full.
        Budget(self.sheet.path).check_cells(len(columns) * len(self.rows))
        return {column: contents_of(self.rows, column) for column in columns}

    def recount(self) -> None:
        """Judge the same columns afresh, by the rows that are left."""
        self.contents = {column: contents_of(self.rows, column) for column in self.contents}

    def likeness(self, asked: frozenset[str]) -> int:
        headings = [self.heading(column) for column in self.columns]
        meanings = [meaning for heading in headings for meaning in vocabulary().meanings(heading)]
        if not self.rows:
            return 0
        if asked & set(map(matched, headings)) or any(m.key in ("name", "art") and m.is_sure for m in meanings):
            return SURE
        if any(key in ("name", "text", "question") for key, _ in meanings):
            return LIKELY
        wordy = [each for each in self.contents.values() if each.are_words or each.are_pictures]
        return int(len(wordy) > 1 or len(wordy) == len(self.contents) or any(not each.are_stats for each in wordy))


def find_tables(
    sheet: Sheet, asked: frozenset[str], header_line: int | None, has_headings: bool = False
) -> list[Table]:
    """`asked` holds the headers that the user named. A `header_line` of 0 says that there is no header."""
    if sheet.is_keyed:
        return [Table(sheet, sheet.rows[0], sheet.rows[1:], columns=range(len(sheet.rows[0].cells)))]
    marked = [row for row in sheet.rows if row.cells[-1].endswith(_LAST_MARKS)]
    rules, notes = list(filter(_is_rule, marked)), _commented(sheet.rows) if marked else []
    gone = set(map(id, (*rules, *notes)))
    rows = [row for row in sheet.rows if id(row) not in gone] if gone else sheet.rows
    if header_line is None:
        start = find_header(rows, asked)
    else:
        start = next((index for index, row in enumerate(rows) if row.line >= header_line > 0), None)
    above = start if start is not None else _title_rows(rows)
    first = Table(sheet, None if start is None else rows[start])
    if start and not rows[start].after_gap:
        first.bands = _bands(rows[start - 1], rows[start])
    first.leave_out(rows[: above - bool(first.bands)], "title")
    first.leave_out(rows[above - bool(first.bands) : above], "band")
    first.leave_out(rules, "rule")
    first.leave_out(notes, "comment")
    tables = _cut_below(first, rows[above + (start is not None) :], asked)
    if has_headings:
        tables = [part for table in tables for part in _cut_at_headings(table)]
    for table in tables if sheet.hidden_rows else ():
        table.leave_out([row for row in table.rows if row.line in sheet.hidden_rows], "hidden")
        table.rows = [row for row in table.rows if row.line not in sheet.hidden_rows]
    return [part for table in tables for part in _cut_beside(table)]


def _bands(above: Row, header: Row) -> dict[int, str]:
    """A word or two over each run of headers. A title would start with the table."""
    starts = sorted(_filled_columns([above]))
    spans = [range(start, end) for start, end in pairwise([*starts, len(header.cells)])]
    are_words = all(could_be_header(cell) and len(cell.split()) < 3 for cell in above.cells)
    if not (are_words and any(header.cells[: starts[0]]) and all(len(span) > 1 for span in spans)):
        return {}
    telling = [span for span in spans if not vocabulary().is_in("wrappers", above.cells[span.start])]
    return {at: unstyled(above.cells[span.start]) for span in telling for at in takewhile(header.cell, span)}


def _filled_columns(rows: list[Row]) -> set[int]:
    filled: set[int] = set()
    for row in rows:
        filled.update(compress(range(len(row.cells)), row.cells))
    return filled


def _is_rule(row: Row) -> bool:
    """The line under a Markdown table's header."""
    return bool(_RULE.fullmatch(row.cells[-1])) and all(_RULE.fullmatch(cell) for cell in row.cells if cell)


def _commented(rows: list[Row]) -> list[Row]:
    """Those from `/*` to `*/`, unless there are no others."""
    found, start = [], None
    for at, row in enumerate(rows):
        if start is None and row.cells[0].startswith("/*"):
            start = at
        if start is not None and row.cells[-1].endswith("*/"):
            found += rows[start : at + 1]
            start = None
    return found if len(found) < len(rows) else []


def _title_rows(rows: list[Row]) -> int:
    """Above a table with no header, only comments, and lone cells that stand apart from wider rows, are no cards."""
    count = 0
    while count < len(rows) - 1 and _COMMENT.match(rows[count].cells[0]):
        count += 1
    for index in range(count, min(len(rows) - 1, count + 3)):
        if width(rows[index]) > 1:
            break
        if rows[index + 1].after_gap and width(rows[index + 1]) > 1:
            return index + 1
    return count


def _cut_below(table: Table, rows: list[Row], asked: frozenset[str]) -> list[Table]:
    tables, budget = [table], Budget(table.sheet.path)
    headed = width(table.header) if table.header else 0
    for index, row in enumerate(rows):
        budget.check_cells(headed * len(table.rows))
        # A lone cell after an empty row may be the title of what follows.
        last = table.rows[-1] if table.rows else None
        has_title = bool(last and last.after_gap and width(last) == 1 and len(row.cells) > 1)
        is_repeat = table.header is not None and row.cells == table.header.cells
        if not is_repeat and not _is_new_header(table, rows, index, asked, row.after_gap or has_title):
            table.rows.append(row)
            continue
        if has_title and table.header and width(table.header) > 1:
            table.leave_out([table.rows.pop()], "title")
        if is_repeat:
            table.leave_out([row], "header")
            continue
        tables.append(table := Table(table.sheet, row))
        headed = width(row)
        if len(tables) > limits.LIST_SHEETS:
            raise budget.too_many_sheets()
    return tables


def _is_new_header(table: Table, rows: list[Row], index: int, asked: frozenset[str], stands_apart: bool) -> bool:
    row = rows[index]
    if index + 1 == len(rows) or not table.rows or len(row.cells) < 2:
        return False
    own = table.header.cells if table.header else []
    if not stands_apart and not any(cell in own or cell in _NAME for cell in row.cells if cell):
        return False
    filled = [cell for cell in row.cells if cell]
    if len(filled) < 2 or not all(map(could_be_header, filled)):
        return False
    known = sum(map(vocabulary().is_header, filled)) / len(filled)
    if not stands_apart and renames_columns(row, own):
        return True
    if not stands_apart and known < 0.75:
        return False
    if known < 0.5 and known * len(filled) < 3 and not _has_words_for_numbers(row, table.rows[-5:]):
        return False
    below = rows[index + 1 : index + 1 + BELOW]
    end = next((at for at, other in enumerate(below) if at and other.after_gap), len(below))
    found = weigh(row, below[:end], asked)
    if stands_apart and len(found.keys) > 2 and found.score >= 5:
        return True
    if found.is_strong and found.keys & {"name", "question", "text"}:
        return stands_apart or (found.has_name and (bool(own) or len(found.keys) > 2))
    return stands_apart and found.score >= 2 and (bool(found.keys) or end > 1) and _is_unlike(row, table.rows[-BELOW:])


def _has_words_for_numbers(row: Row, above: list[Row]) -> bool:
    return any(contents_of(above, at).are_numbers for at, cell in enumerate(row.cells) if cell)


def _is_unlike(row: Row, above: list[Row]) -> bool:
    """A card may have X for a number. A header has words in every column of numbers, or is of another width."""
    if all(len(other.cells) != len(row.cells) for other in above):
        return True
    numbered = [at for at in range(len(row.cells)) if contents_of(above, at).are_numbers]
    return bool(numbered) and all(len(row.cell(at)) > 1 and vocabulary().is_header(row.cell(at)) for at in numbered)


def headings_in(table: Table) -> list[Row]:
    """Rows that may be no cards: a few words, where the rows around them have more to say."""
    rows = table.rows
    usual = sorted(map(width, rows))[len(rows) // 2] if rows else 0
    if table.sheet.is_keyed or table.shape or len(rows) < 4:
        return []
    found = []
    for at, (row, below) in enumerate(pairwise(rows)):
        if at < _TOP and _heads_again(table, row):
            found.append(row)
            continue
        if width(row) == 1:
            is_heading = width(below) > (1 if row.after_gap else 2) and usual > 1
        else:
            is_heading = at > 0 and row.after_gap and len(row.cells) == len(below.cells) < len(rows[at - 1].cells)
            is_heading = (
                is_heading and not re.search(r"\d", "".join(row.cells)) and bool(re.search(r"\d", "".join(below.cells)))
            )
        if is_heading and all(could_be_header(cell) and not _COMMENT.match(cell) for cell in row.cells if cell):
            found.append(row)
    return found


def _heads_again(table: Table, row: Row) -> bool:
    """A row at the top that starts with its sheet's name, or is a second header, with words over the figures."""
    if row is table.rows[0] and matched(row.cell(table.columns.start)) == matched(table.sheet.name) != "":
        return True
    below = table.rows[_TOP : _TOP + BELOW]
    over = [cell for at, cell in enumerate(row.cells) if cell and contents_of(below, at).share(is_number) == 1]
    return bool(table.header) and sum(len(cell) > 2 and could_be_header(cell) for cell in over) > max(1, len(over) / 2)


def _cut_at_headings(table: Table) -> list[Table]:
    """Below some cards, a heading of several cells is the header of what follows."""
    headings, rows, tables = {id(row) for row in headings_in(table)}, table.rows, [table]
    table.rows = []
    for row in rows:
        if id(row) not in headings:
            tables[-1].rows.append(row)
        elif width(row) > 1 and row.after_gap and tables[-1].rows and len(tables) < limits.LIST_SHEETS:
            tables.append(Table(table.sheet, row))
        else:
            tables[-1].leave_out([row], "heading")
    return tables


def _cut_beside(table: Table) -> list[Table]:
    """Past an empty column or one of marks stand more of the table's columns, or a table of their own, or notes."""
    rows = [table.header, *table.rows] if table.header else table.rows
    table.columns = range(max((len(row.cells) for row in rows), default=0))
    used = sorted(_filled_columns(rows))
    Budget(table.sheet.path).check_cells(len(used) * len(table.rows))
    worded = {at for at in used if table.heading(at) or not table.header or any(matched(row.cell(at)) for row in rows)}
    starts = [column for column in used[1:] if column in worded and column - 1 not in worded]
    tables = [table]
    for start, end in zip(starts, [*starts[1:], len(table.columns)], strict=False):
        block, last = range(start, end), tables[-1]
        filled = [index for index, row in enumerate(table.rows) if any(row.cells[start:end])]
        meanings = {vocabulary().meaning(table.heading(column)) for column in block}
        names = {matched(table.heading(c)) for c in block if vocabulary().meaning(table.heading(c)) == "name"}
        own = {matched(table.heading(column)) for column in block} - {""}
        before = {matched(table.heading(column)) for column in range(last.columns.start, start)}
        has_name = any(vocabulary().meaning(header) == "name" for header in before)
        if names & before or (len(own) > 1 and own <= before and not has_name):
            tables.append(Table(table.sheet, table.header, table.rows, columns=range(start, last.columns.stop)))
            last.columns = range(last.columns.start, start)
        elif filled and not meanings & {"name", "text", "art", "cost", "flavor"} and _are_notes(table, block, filled):
            last.beside.update(block)
    if len(tables) > 1:
        for part in tables:
            part.rows = [row for row in part.rows if any(row.cells[part.columns.start : part.columns.stop])]
    return tables


def _are_notes(table: Table, block: range, filled: list[int]) -> bool:
    """Notes fill a few rows that follow each other, whatever cards those rows hold."""
    headings = [table.heading(column) for column in block]
    cells = [cell for index in filled[:BELOW] for cell in table.rows[index].cells[block.start : block.stop]]
    if any(vocabulary().is_in("totals", cell) for cell in (*headings, *cells)) and len(filled) < len(table.rows):
        return True
    is_one_run = filled[-1] - filled[0] == len(filled) - 1
    is_one_column = sum(map(bool, headings)) == 1 and all(len(table.rows[i].cells) <= block.start + 1 for i in filled)
    return len(filled) < 0.6 * len(table.rows) and is_one_run and not is_one_column
