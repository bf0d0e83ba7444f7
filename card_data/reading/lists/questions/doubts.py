"""Finds the guesses that decide how many cards there are, which side a text is on, or whether a column prints."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, PARAGRAPH, QUESTION, STAT, UNUSED, Column
from card_data.reading.lists.cards.pictures import by_stem, called, folder_above, picture_folders
from card_data.reading.lists.choices import name_of
from card_data.reading.lists.columns.clutter import has_coordinates, may_be_setting
from card_data.reading.lists.columns.groups import means
from card_data.reading.lists.columns.matching import Plan, namesakes
from card_data.reading.lists.contents import as_count
from card_data.reading.lists.notes import places
from card_data.reading.lists.sources.opening import Opened
from card_data.reading.lists.sources.sheet import Sheet
from card_data.reading.lists.tables.cutting import LIKELY, headings_in
from card_data.reading.lists.tables.headers import BELOW, could_be_header, weigh, width
from card_data.reading.lists.tables.shapes import blocks_in, counted_lines, halving_mark, is_lines, tables_of
from card_data.reading.lists.tables.sheets import is_index
from card_data.reading.lists.vocabulary import matched, vocabulary, words_of

_MOST_COPIES, _MOST_OFFERED, _MOST_NAMED, _LONGEST_BLOCK = 60, 3, 6, 12
_UNMAPPABLE = re.compile('[,="%$`!]')  # in a value for `--map`, which must also pass through a shell in double quotes


class Doubt(NamedTuple):
    """`choices` are words and a value for `--map`, the likeliest first. `is_read_so` if that one is in force."""

    question: str
    choices: list[tuple[str, str]]
    is_read_so: bool = True


def doubts(opened: Opened, plans: list[Plan]) -> Iterator[Doubt]:
    """Those that change the most come first. Of several tables, the longest is asked about."""
    plans = [plan for plan in plans if plan.table.rows and plan.setting.rows.guess and not plan.setting.mechanics]
    if not plans:
        return
    plan = max(plans, key=lambda plan: len(plan.table.rows))
    yield from _lists(plans) if opened.is_one_deck else _sheets(opened, plan)
    if plan.setting.rows.each is None and not plan.table.shape:
        yield from list(_shapes(plan))[:1]
    if len(plans) == 1:
        yield from _header(plan)
    yield from _headings(plans)
    yield from _copies(plan)
    yield from _sides(plan)
    yield from _pictures(plan)
    yield from _unprinted(plans)
    yield from _overprinted(plans)


def _mapped(plan: Plan, column: Column) -> str:
    """Its name in a value for `--map`."""
    name = name_of(column, plan.columns.values())
    if name != column.header or _UNMAPPABLE.search(name):
        return f"column {column.letters}" if plan.table.header else column.letters
    return name


def _all_mapped(found: list[tuple[Plan, Column]]) -> str:
    return ",".join(dict.fromkeys(_mapped(plan, column) for plan, column in found))


def _labels(columns: Iterable[Column]) -> str:
    return _few(column.label for column in columns)


def _few(names: Iterable[str]) -> str:
    labels = list(dict.fromkeys(map(excerpt, names)))
    return ", ".join(labels[:_MOST_NAMED]) + (f" and {len(labels) - _MOST_NAMED} more" if labels[_MOST_NAMED:] else "")


def _sheets(opened: Opened, plan: Plan) -> Iterator[Doubt]:
    setting, own = plan.setting, plan.table.sheet.name
    if setting.rows.sheet or "=" in own:
        return
    best = max(1, plan.table.likeness(setting.headers))
    others = [sheet for sheet in opened.sheets if sheet.rows and not sheet.is_hidden and sheet.name != own]
    others = [sheet for sheet in others if not is_index(sheet, opened.sheets, 2)]
    likeness = {s.name: max(table.likeness(setting.headers) for table in tables_of(s, setting)) for s in others}
    names = [name for name in likeness if likeness[name] >= min(LIKELY, best)]
    if not names:
        return
    wanted = [own, *(n for n in names if likeness[n] >= best and not vocabulary().has_word("spare_sheets", n))]
    together = [sheet.name for sheet in opened.sheets if sheet.name in wanted]
    choices = [_only([own]), _only(together), ("Every sheet", "sheet=all")]
    choices += [_only([name]) for name in names if len(names) <= _MOST_NAMED]
    yield Doubt("Several sheets seem to hold cards. Which are to be printed?", choices)


def _lists(plans: list[Plan]) -> Iterator[Doubt]:
    """Beside its cards, a program's file may have lists of other things."""
    names = [plan.table.sheet.name for plan in plans]
    wanted = [name for name, plan in zip(names, plans, strict=True) if plan.table.likeness(frozenset()) >= LIKELY]
    if any(len(plan.columns) == 1 for plan in plans):  # such a list may only name cards of another
        wanted = [name for name in wanted if vocabulary().is_in("cards", name)] or wanted
    if not plans[0].setting.rows.sheet and all(names) and wanted and set(wanted) != set(names):
        question = f"Are these cards too: {_few(name for name in names if name not in wanted)}?"
        yield Doubt(question, [("Yes", "sheet=all"), ("No", _only(wanted)[1])])


def _only(sheets: list[str]) -> tuple[str, str]:
    return f"Only {_few(sheets)}", f"sheet={','.join(dict.fromkeys(sheets))}"


def _shapes(plan: Plan) -> Iterator[Doubt]:
    table, name, by_row = plan.table, plan.having("name"), ("A card for each row", "each=row")
    if plan.pairs:
        yield Doubt(
            "Each row has several questions. Do they share a card?", [by_row, ("A card for each question", "each=pair")]
        )
    if is_lines(table.sheet):
        yield from _lines(table.sheet)
    labels = [row.cells[0] for row in table.sheet.rows[: BELOW + 1]]
    keys = {vocabulary().meaning(label) for label in labels} - {None}
    across = {vocabulary().meaning(table.heading(at)) for at in table.contents} - {None}
    is_narrow = not table.sheet.is_keyed and len(labels) <= BELOW and len(across) < 2 < len(keys)
    if is_narrow and "name" in keys and 2 * sum(map(vocabulary().is_header, labels)) > len(labels):
        choices = [("A card for each column", "each=column"), by_row]
        yield Doubt("The headers seem to run down the side. Is each column a card?", choices, len(table.contents) < 2)
    if name:
        by_name, names = ("A card for each name", "each=name"), [row.cell(name.position) for row in table.rows]
        if has_coordinates(plan) and 3 * sum(one == other for one, other in pairwise(names)) >= len(names):
            yield Doubt(
                "Rows with one name seem to place the parts of one card. Are they one card?", [by_name, by_row], False
            )
        elif names[0] and 5 * names.count("") >= len(names) > 3:
            yield Doubt("Many rows have no name. Do they go on from the row above?", [by_row, by_name])
        if name.reason != "asked":
            yield from _nameless(plan, name)
    if _is_grid(plan):
        yield Doubt(
            "The columns look like lists of their own. Is each cell a card?",
            [by_row, ("A card for each cell", "each=cell")],
        )


def _lines(sheet: Sheet) -> Iterator[Doubt]:
    runs = blocks_in(sheet)
    if len(runs) > 3 and sum(1 < len(run) <= _LONGEST_BLOCK for run in runs) > 0.7 * len(runs):
        choices = [("A card for each block", "each=block"), ("A card for each line", "each=row")]
        titled = sum(2 * len(run[0].cells[0]) < max(len(row.cells[0]) for row in run) for run in runs)
        is_sure = titled > max(_LONGEST_BLOCK, 0.7 * len(runs))
        yield Doubt(
            "Empty lines part it into blocks. Is each a card?", choices if is_sure else choices[::-1], not is_sure
        )
    if mark := halving_mark(sheet):
        choices = [("No", "each=row"), ("Yes", "each=pair")]
        yield Doubt(f'Does "{mark.strip()}" part each line into a front and a back?', choices)


def _nameless(plan: Plan, name: Column) -> Iterator[Doubt]:
    """Rows that a formula was filled down into are all alike, and cards are not."""
    lines = {each.line for each in plan.table.left_out if each.reason == "filler"}
    stats = [column for column in plan.columns.values() if column.role == STAT]
    kinds = {tuple(row.cell(each.position) for each in stats) for row in plan.table.sheet.rows if row.line in lines}
    words = next((column for column in stats if plan.contents(column).are_words), None)
    if words and len(kinds) > len(plan.table.rows):
        choices = [("No", f"name={_mapped(plan, name)}"), ("Yes", f"name={_mapped(plan, words)}")]
        yield Doubt(f"Most rows have no name ({places(sorted(lines))}). Are they cards too?", choices)


def _is_grid(plan: Plan) -> bool:
    """Columns of words that no header explains, and that end on different rows or are all alike."""
    columns = [column for column in plan.columns.values() if plan.contents(column).values]
    contents = [plan.contents(column) for column in columns]
    if len(columns) < 2 or plan.table.sheet.is_keyed or len(plan.table.rows) < 4:
        return False
    if any(c.reason in ("asked", "header") or vocabulary().is_in("languages", c.header) for c in columns) or not all(
        c.are_words and c.distinct > 0.7 for c in contents
    ):
        return False
    heights = [len(each.values) for each in contents]
    is_packed = all(plan.table.rows[height - 1].cell(c.position) for c, height in zip(columns, heights, strict=True))
    lengths = [each.usual_length for each in contents]
    return (is_packed and max(heights) > min(heights) + 1) or (len(columns) > 2 and max(lengths) <= 1.5 * min(lengths))


def _header(plan: Plan) -> Iterator[Doubt]:
    table = plan.table
    if plan.setting.rows.header is not None or table.sheet.is_keyed or table.shape or len(table.rows) < 2:
        return
    row = table.header or table.rows[0]
    found = weigh(row, table.rows[not table.header :][:BELOW], plan.setting.headers)
    choices = [("It is the header", f"header={row.line}"), ("It is a card", "header=0")]
    is_unsure = not found.keys and found.score < 1.5 if table.header else found.score >= 0.5 and width(row) > 1
    if not table.header and width(row) == 1 and 1 < len(words_of(row.cells[-1])) < 4:
        is_unsure = vocabulary().is_header(words_of(row.cells[-1])[0]) and could_be_header(row.cells[-1])
    if is_unsure:
        start = excerpt(", ".join(filter(None, row.cells)))
        yield Doubt(f'Is row {row.line}, "{start}", the header or a card?', choices if table.header else choices[::-1])


def _headings(plans: list[Plan]) -> Iterator[Doubt]:
    rows = [row for plan in plans for row in headings_in(plan.table)]
    if rows and plans[0].setting.rows.headings is None:
        choices = [("Cards", "headings=no"), ("Headings", "headings=yes")]
        where, first = places(row.line for row in rows), excerpt(next(filter(None, rows[0].cells)))
        question = f'Some rows hold little but words such as "{first}" ({where}). Are they cards or headings?'
        is_apart = all(row.after_gap for row in rows) and any(width(row) > 1 for row in rows)
        is_apart |= rows == plans[0].table.rows[:1] and not plans[0].table.header and len(plans[0].table.rows) > 20
        yield Doubt(question, choices[::-1] if is_apart else choices, not is_apart)


def _copies(plan: Plan) -> Iterator[Doubt]:
    count = plan.having("count")
    if "count" in plan.barred or "count" in plan.setting.given or (count and count.reason == "asked"):
        return
    if len(plan.columns) == 1 and not count and counted_lines(plan.table.sheet):
        yield Doubt("Is the number in each line its number of copies?", [("No", "count="), ("Yes", "count=A")])
        return
    others = [column for column in plan.columns.values() if _may_be_count(plan, column)]
    if count:
        others = [
            column
            for column in others
            if vocabulary().is_count(column.header) or vocabulary().meaning(column.header) == "count"
        ]
        if not others:
            return
    columns = [*filter(None, [count]), *others][:_MOST_OFFERED]
    if not columns:
        return
    is_one = len(columns) == 1
    choices = [("Yes" if is_one else excerpt(each.label), f"count={_mapped(plan, each)}") for each in columns]
    choices.insert(len(choices) if count else 0, ("No, one of each" if is_one else "None, one of each", "count="))
    yield Doubt(
        f"Is {_labels(columns)} the number of copies?" if is_one else "Which column is the number of copies?", choices
    )


def _may_be_count(plan: Plan, column: Column) -> bool:
    words, contents = vocabulary(), plan.contents(column)
    if column.role not in (STAT, DETAIL, UNUSED) or column.reason not in ("guess", "private", "unsuited", "no header"):
        return False
    is_named = column.header == "#" or words.is_in("maybe_counts", column.header) or words.is_count(column.header)
    is_named |= column.header.isdecimal()  # a sum of the copies, kept in view
    if column.header and not is_named and words.meaning(column.header) != "count":
        return False
    counts = [as_count(value) for value in contents.values]
    if contents.filled < 0.8 or not all(n is not None and n.is_integer() and n <= _MOST_COPIES for n in counts):
        return False
    is_numbering = len(counts) > 2 and all(a is not None and b == a + 1 for a, b in pairwise(counts))
    return not is_numbering and set(counts) != {1} and 2 * counts.count(0) < len(counts)


def _sides(plan: Plan) -> Iterator[Doubt]:
    answer, front = plan.having(ANSWER), plan.having(QUESTION, "name")
    back = answer or plan.having("text") or plan.having(PARAGRAPH)
    if not front or not back or plan.pairs or ANSWER in plan.barred or "asked" in (back.reason, front.reason):
        return
    if answer:
        is_unsure = back.reason == "guess" and not vocabulary().is_in("languages", back.header)
        is_unsure &= plan.table.shape != "halves"
    else:
        has_figures = any(each.are_numbers for each in plan.table.contents.values())
        is_pair = len(plan.columns) == 2 or not (plan.table.header or has_figures)
        is_pair &= back.reason == front.reason == "guess" and not plan.table.sheet.is_keyed
        is_unsure = is_pair or means(back, ANSWER) or (front.role == "name" and means(front, QUESTION))
    if is_unsure:
        behind = ("On the back, as on a flash card", f"question={_mapped(plan, front)},answer={_mapped(plan, back)}")
        choices = [behind, ("On the front", "answer=")]
        is_behind = answer or (front.role == "name" and matched(front.header) == QUESTION and back.reason == "guess")
        question = f"Which side does {_labels([back])} go on?"
        yield Doubt(question, choices if is_behind else choices[::-1], bool(answer or not is_behind))


def _pictures(plan: Plan) -> Iterator[Doubt]:
    """A list reads nothing outside its folder unless its user says so, since it may have been downloaded."""
    if not plan.setting.is_direct or "pictures" in plan.setting.rows.model_fields_set:
        return
    for column in [each for each in plan.columns.values() if each.reason == "no files"][:1]:
        file, names = plan.table.sheet.path, plan.contents(column).kinds
        if above := folder_above(file, names):
            folder = os.path.abspath(file.parent / above)
            question = f'Pictures such as "{excerpt(names[0])}" lie above its folder, in {folder}.'
            yield Doubt(f"{question} Should they be used?", [("No", "pictures="), ("Yes", f"pictures={above}")])
            return
    for folder in picture_folders(plan.table.sheet.path) if plan.lacks("art") else ():
        if not _UNMAPPABLE.search(folder) and _has_namesakes(plan, folder):
            where = "beside the list" if folder == "." else f"in {folder}"
            question = f"Pictures whose names are in the list lie {where}. Should they be used?"
            yield Doubt(question, [("No", "pictures="), ("Yes", f"pictures={folder}")])
            return


def _has_namesakes(plan: Plan, folder: str) -> bool:
    stems = by_stem(plan.table.sheet.path.parent / folder)
    return bool(stems and namesakes(plan, partial(called, stems)))


def _unprinted(plans: list[Plan]) -> Iterator[Doubt]:
    """Columns that hold something to read, and are left out on no better ground than a guess."""
    found = [(plan, column) for plan in plans for column in plan.columns.values() if _may_be_wanted(plan, column)]
    if found and (len(plans) == 1 or all(column.header for _, column in found)):
        names = _all_mapped(found)
        choices = [("No", f"skip={names}"), ("Yes", f"keep={names}")]
        yield Doubt(f"Should the cards show {_labels(column for _, column in found)}?", choices)


def _overprinted(plans: list[Plan]) -> Iterator[Doubt]:
    """Columns that print, and may be meant for a program."""
    found = [
        (plan, column)
        for plan in plans
        for column in plan.columns.values()
        if column.role in (STAT, DETAIL, PARAGRAPH, BACK_NOTE) and column.reason == "guess" and column.header
        if not column.field and may_be_setting(plan, column)
    ]
    if found:
        names = _all_mapped(found)
        question = f"Are players meant to read {_labels(column for _, column in found)}?"
        yield Doubt(question, [("Yes", f"keep={names}"), ("No", f"skip={names}")])


def _may_be_wanted(plan: Plan, column: Column) -> bool:
    contents = plan.contents(column)
    if (
        column.role != UNUSED
        or column.field
        or contents.filled < 0.5
        or contents.are_pictures
        or contents.are_addresses
    ):
        return False
    return column.reason in ("setting", "no header", "unsuited") or (column.reason == "beside" and bool(column.header))
