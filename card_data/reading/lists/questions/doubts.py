"""Finds the guesses that decide how many cards there are, or which side a text is on."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from card_data.common.errors import Tick, excerpt, first_few
from card_data.model.lists import ANSWER, DETAIL, PARAGRAPH, QUESTION, STAT, UNUSED, Column
from card_data.reading.lists.cards.sifting import says_something, valued_columns
from card_data.reading.lists.columns.clutter import has_coordinates
from card_data.reading.lists.columns.groups import means
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.contents import as_count, is_sentence
from card_data.reading.lists.notes import places
from card_data.reading.lists.sources.records import inner_records
from card_data.reading.lists.sources.sheet import Sheet
from card_data.reading.lists.tables.cutting import headings_in
from card_data.reading.lists.tables.headers import BELOW, could_be_header, weigh, width
from card_data.reading.lists.tables.shapes import (
    blocks_in,
    counted_lines,
    halving_mark,
    is_in_columns,
    is_lines,
    other_separator,
)
from card_data.reading.lists.vocabulary import VALUE, matched, vocabulary, words_of

_YEAR = re.compile("1[0-9]{2}[1-9]|20[0-2][1-9]")  # and no round number of points
_MOST_COPIES, _MOST_OFFERED, _LONGEST_BLOCK, _FEWEST_ALIKE, _MOST_KINDS = 60, 3, 12, 8, 13
_FEWEST_INNER = 4  # named records in each, on average


class Doubt(NamedTuple):
    """`choices` are words and a value for `--map`, the likeliest first. `is_read_so` if that one is in force."""

    question: str
    choices: list[tuple[str, str]]
    is_read_so: bool = True
    ticks: tuple[Tick, ...] = ()
    hint: str = ""


def doubts(plans: list[Plan]) -> Iterator[Doubt]:
    """Those about rows, which change the most. Of several tables, the longest is asked about."""
    plan = longest(plans)
    yield from _nameless(plan)
    if plan.setting.rows.each is None and not plan.table.shape:
        yield from islice(_shapes(plan), 1)
    if len(plans) == 1:
        yield from _header(plan)
    yield from _headings(plans)


def column_doubts(plan: Plan) -> Iterator[Doubt]:
    yield from _copies(plan)
    yield from islice(chain(_backs(plan), _sides(plan)), 1)
    yield from _dates(plan)


def longest(plans: list[Plan]) -> Plan:
    return max(plans, key=lambda plan: len(plan.table.rows))


def unlabelled(plan: Plan) -> list[Column]:
    """The stats of a list with no header. A lone one is left to any other question that there is about it."""
    stats = [c for c in plan.columns.values() if c.role in (STAT, DETAIL) and not (c.header or plan.table.header)]
    stats = [column for column in stats if column.reason != "asked"]
    if not any(plan.contents(column).are_numbers for column in stats):
        return []
    return (
        stats if stats[1:] or not (may_be_count(plan, stats[0]) or any(_dates(plan)) or ANSWER in plan.barred) else []
    )


def _mapped(plan: Plan, column: Column) -> str:
    return plan.names[column.position] if plan.table.header or plan.table.shape == "label" else column.letters


def _shapes(plan: Plan) -> Iterator[Doubt]:
    table, name, by_row = plan.table, plan.having("name"), ("A card for each row", "each=row")
    if plan.pairs:
        yield Doubt(
            "Each row has several questions. Do they share a card?", [by_row, ("A card for each question", "each=pair")]
        )
    inner = sum(len(inner_records(cell)) for row in table.rows for cell in row.cells) if table.sheet.is_keyed else 0
    if inner >= _FEWEST_INNER * len(table.rows) and not any(map(plan.having, ("cost", "type", "art", ANSWER))):
        choices = [("No", "each=row"), ("Yes", "each=item")]
        is_sets = inner > _MOST_KINDS * len(table.rows)
        yield Doubt("Each record holds others. Is each of those a card?", choices[:: -1 if is_sets else 1], not is_sets)
    (mark, is_likely), half = other_separator(table.sheet), halving_mark(table.sheet)
    if mark and plan.setting.rows.separator is None and (is_likely or mark != half.strip()):
        choices = [("No", "separator="), ("Yes", f"separator={mark}")]
        quoted = f'"{mark}"'
        yield Doubt(
            f"Does {'a space' if mark == 'space' else quoted} part each line into columns?",
            choices[::-1] if is_likely else choices,
            not is_likely,
        )
    if is_lines(table.sheet):
        yield from _blocks(table.sheet)
        if half:
            choices = [("No", "each=row"), ("Yes", "each=pair")]
            yield Doubt(f'Does "{half.strip()}" part each line into a front and a back?', choices)
    elif not table.header and is_in_columns(table.sheet):
        yield from _blocks(table.sheet)
    labels = [row.cells[0] for row in table.sheet.rows[: BELOW + 1]]
    keys = {vocabulary().meaning(label) for label in labels} - {None}
    across = {vocabulary().meaning(table.heading(at)) for at in table.contents} - {None}
    is_narrow = not table.sheet.is_keyed and len(labels) <= BELOW and len(across) < 2 < len(keys)
    if is_narrow and "name" in keys and 2 * sum(map(vocabulary().is_header, labels)) > len(labels):
        choices = [("A card for each column", "each=column"), by_row]
        yield Doubt("The headers seem to run down the side. Is each column a card?", choices, len(table.contents) < 2)
    if _is_grid(plan) or _is_scattered(plan):
        units = {
            "cell": True,
            "column": 2 < len(plan.columns) >= len(table.rows),
            "block": len(blocks_in(table.sheet)) > 2,
        }
        choices = [by_row, *((f"A card for each {unit}", f"each={unit}") for unit, may_be in units.items() if may_be)]
        yield Doubt("This may not be one row for each card. What makes a card?", choices)
    if name:
        by_name, names = ("A card for each name", "each=name"), [row.cell(name.position) for row in table.rows]
        if has_coordinates(plan) and 3 * sum(one == other for one, other in pairwise(names)) >= len(names):
            yield Doubt(
                "Rows with one name seem to place the parts of one card. Are they one card?", [by_name, by_row], False
            )
        elif not plan.setting.rows.nameless and names[0] and 5 * names.count("") >= len(names) > 3:
            yield Doubt("Many rows have no name. Do they go on from the row above?", [by_row, by_name])


def _blocks(sheet: Sheet) -> Iterator[Doubt]:
    runs = blocks_in(sheet)
    if len(runs) > 3 and sum(1 < len(run) <= _LONGEST_BLOCK for run in runs) > 0.7 * len(runs):
        choices = [("A card for each block", "each=block"), ("A card for each line", "each=row")]
        titled = sum(2 * len(run[0].cells[0]) < max(len(row.cells[0]) for row in run) for run in runs)
        is_sure = is_lines(sheet) and titled > max(_LONGEST_BLOCK, 0.7 * len(runs))
        yield Doubt(
            "Empty lines part it into blocks. Is each a card?", choices if is_sure else choices[::-1], not is_sure
        )


def _nameless(plan: Plan) -> Iterator[Doubt]:
    """Rows that a formula was filled down into are all alike, and cards are not."""
    lines = {each.line for each in plan.table.left_out if each.reason == "filler"}
    if not lines or plan.setting.rows.nameless is not None:
        return
    valued, count = valued_columns(plan), plan.having("count")
    rows = [row for row in plan.table.sheet.rows if row.line in lines]
    copies = {row.line: as_count(row.cell(count.position)) or 0 if count else 0 for row in rows}
    said = {row.line: tuple(filter(says_something, map(row.cell, valued))) for row in rows}
    said = {line: values for line, values in said.items() if len(values) > 1 or copies[line] > 1}
    kinds = {values for values in said.values() if len(values) > 1}
    if len(kinds) > 1 or any(copies[line] > 1 for line in said):
        choices = [("No", "nameless=no"), ("Yes", "nameless=yes")]
        is_likely = len(kinds) > len(plan.table.rows) or (len(kinds) > 1 and all(map(copies.get, said)))
        question = f"Some rows have values, but no name and no text ({places(said)}). Are they cards too?"
        yield Doubt(question, choices[::-1] if is_likely else choices, not is_likely)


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


def _is_scattered(plan: Plan) -> bool:
    """No header says what a card is called or says, and no column runs the length of the table."""
    if plan.table.sheet.is_keyed or len(plan.columns) < 3 or len(plan.table.rows) < 4:
        return False
    if any(c.reason in ("asked", "header") and c.role in ("name", "art", QUESTION) for c in plan.columns.values()):
        return False
    return all(each.filled < 0.8 for each in plan.table.contents.values())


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
    if not table.header and width(row) == 1 and len(table.rows) > _FEWEST_ALIKE and not is_sentence(row.cells[-1]):
        is_unsure |= all(is_sentence(other.cells[-1]) for other in table.rows[1:BELOW])
    is_unsure |= not table.header and width(row) == 1 and matched(row.cells[-1]) == matched(table.sheet.path.stem)
    if is_unsure:
        start = excerpt(", ".join(filter(None, row.cells)))
        yield Doubt(f'Is row {row.line}, "{start}", the header or a card?', choices if table.header else choices[::-1])


def _headings(plans: list[Plan]) -> Iterator[Doubt]:
    rows = [row for plan in plans for row in headings_in(plan.table)]
    if rows and plans[0].setting.rows.headings is None:
        choices = [("Cards", "headings=no"), ("Headings", "headings=yes")]
        where, first = places(row.line for row in rows), excerpt(next(filter(None, rows[0].cells)))
        question = f'Some rows hold little but words such as "{first}" ({where}). Are they cards or headings?'
        table, tops = plans[0].table, [plan.table.rows[0] for plan in plans]
        is_apart = all(row.after_gap for row in rows) and any(width(row) > 1 and row not in tops for row in rows)
        is_apart |= rows == table.rows[:1] and width(rows[0]) == 1 and not table.header and len(table.rows) > 20
        yield Doubt(question, choices[::-1] if is_apart else choices, not is_apart)


def _copies(plan: Plan) -> Iterator[Doubt]:
    count = plan.having("count")
    if "count" in plan.barred or "count" in plan.setting.given or (count and count.reason == "asked"):
        return
    if len(plan.columns) == 1 and not count and counted_lines(plan.table.sheet):
        yield Doubt("Is the number in each line its number of copies?", [("No", "count="), ("Yes", "count=A")])
        return
    others = [column for column in plan.columns.values() if may_be_count(plan, column)]
    if count:
        words = vocabulary()
        others = [each for each in others if words.is_count(each.header) or words.meaning(each.header) == "count"]
    if not others:
        return
    columns = [*filter(None, [count]), *others][:_MOST_OFFERED]
    is_one = len(columns) == 1
    choices = [("Yes" if is_one else excerpt(each.label), f"count={_mapped(plan, each)}") for each in columns]
    choices.insert(len(choices) if count else 0, ("No, one of each" if is_one else "None, one of each", "count="))
    question = f"Is {excerpt(columns[0].label)} the" if is_one else "Which column is the"
    yield Doubt(f"{question} number of copies?", choices)


def may_be_count(plan: Plan, column: Column) -> bool:
    words, contents = vocabulary(), plan.contents(column)
    is_open = column.reason in ("guess", "private", "unsuited", "no header", "not chosen")
    if column.role not in (STAT, DETAIL, UNUSED) or not is_open:
        return False
    is_named = (
        column.header in ("#", VALUE) or words.is_in("maybe_counts", column.header) or words.is_count(column.header)
    )
    is_named |= column.header.isdecimal()  # a sum of the copies, kept in view
    if column.header and not is_named and words.meaning(column.header) != "count":
        return False
    if contents.filled < 0.8 or not contents.are_counts(_MOST_COPIES):
        return False
    counts = [as_count(value) or 0 for value in contents.values]
    is_numbering = len(counts) > 2 and all(b == a + 1 for a, b in pairwise(counts))
    return not is_numbering and set(counts) != {1} and 2 * counts.count(0) < len(counts)


def _dates(plan: Plan) -> Iterator[Doubt]:
    """Where a year is a card's only figure, it may be what is to be guessed."""
    stats = [column for column in plan.columns.values() if column.role == STAT and column.reason == "guess"]
    years = [column for column in stats if vocabulary().is_in("years", column.header)]
    is_alone = not any(column.header and plan.contents(column).are_numbers for column in stats if column not in years)
    years += [c for c in stats[:1] if not c.header and plan.contents(c).share(_YEAR.fullmatch) > 0.3]
    if len(years) == 1 and plan.lacks(ANSWER) and is_alone:
        choices = [("On the front", "answer="), ("On the back, to be guessed", f"answer={_mapped(plan, years[0])}")]
        yield Doubt(f"Which side does {excerpt(years[0].label)} go on?", choices)


def _backs(plan: Plan) -> Iterator[Doubt]:
    """Such as Back title and Back effect, on a card that has a front of its own."""
    printed = [column for column in plan.columns.values() if column.role in (STAT, DETAIL, PARAGRAPH, "text")]
    behind = [c for c in printed if vocabulary().has_word("back_pictures", c.header) and c.reason != "asked"]
    behind = [column for column in behind if len(words_of(column.header)) > 1]
    if behind and plan.lacks(ANSWER) and any(plan.contents(column).are_words for column in behind):
        choices = [("On the back", f"answer={','.join(_mapped(plan, c) for c in behind)}"), ("On the front", "answer=")]
        yield Doubt(
            f"Which side is for {first_few([excerpt(c.label) for c in behind], _MOST_OFFERED)}?", choices, False
        )


def _sides(plan: Plan) -> Iterator[Doubt]:
    answer, front = plan.having(ANSWER), plan.having(QUESTION, "name")
    back = answer or plan.having("text") or plan.having(PARAGRAPH)
    if not back and len(plan.columns) == 2 and (other := plan.having("type", STAT)):
        back = other if plan.contents(other).are_words and len(plan.contents(other).kinds) > _MOST_KINDS else None
    if not front or not back or plan.pairs or ANSWER in plan.barred or "asked" in (back.reason, front.reason):
        return
    if answer:
        is_unsure = back.reason == "guess" and not vocabulary().is_in("languages", back.header)
        is_unsure &= plan.table.shape != "halves"
    else:
        has_figures = any(plan.contents(c).are_numbers for c in plan.columns.values() if c.role != UNUSED)
        is_pair = len(plan.columns) == 2 or not (plan.table.header or has_figures)
        is_pair &= back.reason == front.reason == "guess" and not plan.table.sheet.is_keyed
        is_unsure = is_pair or means(back, ANSWER) or (front.role == "name" and means(front, QUESTION))
    if is_unsure:
        if not (answer or plan.table.header):
            front, back = sorted((front, back))
        behind = ("On the back, as on a flash card", f"question={_mapped(plan, front)},answer={_mapped(plan, back)}")
        choices = [behind, ("On the front", "answer=")]
        is_behind = answer or (front.role == "name" and matched(front.header) == QUESTION and back.reason == "guess")
        question = f"Which side does {excerpt(back.label)} go on?"
        yield Doubt(question, choices if is_behind else choices[::-1], bool(answer or not is_behind))
