"""Says how a list was read: its header, what each column became, and what was left out and why."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from card_data.common.errors import FullSummary, Problem, Summary, excerpt
from card_data.model.lists import (
    ANSWER,
    BACK_NOTE,
    DETAIL,
    FIELD,
    PARAGRAPH,
    PART,
    QUESTION,
    STAT,
    UNUSED,
    Column,
    Reading,
)
from card_data.reading.lists.notes import places
from card_data.reading.lists.vocabulary import LIKELY, vocabulary

_ROLES = {STAT: "stats", DETAIL: "a line of details", PARAGRAPH: "paragraphs", BACK_NOTE: "under the answer"}
_ROLES |= {ANSWER: "answer, on the back", FIELD: "fields", "color": "colour", "flavor": "flavour"}
_COLUMN_REASONS = {
    "asked": "as asked",
    "private": "notes, numbering or a program's own",
    "empty": "empty",
    "no header": "no header",
    "beside": "to the side of the table",
    "hidden": "hidden",
    "unsuited": "no place on these cards",
    "not chosen": "not among those chosen",
    "no files": "none of its pictures is in the list's folder",
    "translation": "another language",
    "repeat": "the same as another column",
    "setting": "a program's settings",
    "not read": "EPS, PSD, TIFF and the like are not read: save them as PNG",
}
_ROW_REASONS = {
    "title": "a title",
    "header": "the header again",
    "band": "the header's upper row",
    "rule": "a ruled line",
    "total": "a total",
    "filler": "no name and no text",
    "lacking": "nothing in the column that every card has",
    "note": "a note below the table",
    "comment": "a comment",
    "figures": "a table of figures",
    "hidden": "hidden",
    "no copies": "a count of 0",
    "heading": "a heading",
    "joined": "joined to the card above",
}
_SHAPES = {
    "line": "Each line is a count and a name.",
    "numbered": "Each line is a card, with its number at the foot.",
    "cell": "Each cell is a card.",
    "block": "Each block of lines is a card.",
    "label": "Each line's label is its column.",
    "halves": "Each line is cut in two.",
    "column": "Each column is a card.",
    "item": "Each inner record is a card.",
}
# The kinds that only tell how a list was read. The first of them that a summary holds is its own.
_CALM = ("unused-column", "row", "sheets", "columns", "html")


def in_one_line(problems: list[Problem]) -> list[Problem]:
    """All that only tells how a list was read, as one summary. Faults keep their own lines."""
    calm = [each for each in problems if type(each) is Problem and each.severity == "warning" and each.kind in _CALM]
    if not calm:
        return problems
    lead = min(calm, key=lambda problem: _CALM.index(problem.kind))
    fixes = [each.fix for each in calm if each.kind == "sheets"]
    if lead.kind == "unused-column":
        fixes.append("--map keep=COLUMN prints one.")
    line = lead.line if lead.kind == "row" else None
    message = " ".join(dict.fromkeys(problem.message for problem in calm))
    kind = FullSummary if any(each.kind not in ("columns", "unused-column") for each in calm) else Summary
    summary = kind(lead.kind, message, " ".join(fixes).strip(), lead.file, line, None, "warning")
    return [summary, *(problem for problem in problems if problem not in calm)]


def report(readings: list[Reading]) -> Iterator[Problem]:
    """Nothing is said of a list that is read just as its headers say. Tables that are read alike share their lines."""
    if len(readings) == 1 and _is_plain(readings[0]):
        return
    several = len({reading.sheet for reading in readings}) > 1
    alike: dict[object, list[Reading]] = {}
    for reading in readings:
        alike.setdefault((reading.columns, reading.color_by, reading.header_line is None), []).append(reading)
    for tables in alike.values():
        first = tables[0]
        sheets = list(dict.fromkeys(f'"{table.sheet}"' for table in tables))
        start = f"{'Sheets' if len(sheets) > 1 else 'Sheet'} {', '.join(sheets)}: " if several else ""
        if any(column.role != UNUSED for column in first.columns):
            yield _note(first, "columns", start + _columns(tables), "[rows] overrules this.")
        unused = [column for column in first.columns if column.role == UNUSED and not column.field]
        if unused:
            fix = "To print one, name it in stats or paragraphs under [rows]."
            yield _note(first, "unused-column", f"{start}Unused columns: {_unused(unused)}.", fix)
    for sheet, group in groupby(readings, key=lambda reading: reading.sheet):
        tables = list(group)
        left = [row for table in tables for row in table.left_out if row.reason != "error"]
        parts = [
            f"{places(row.line for row in left if row.reason == reason)} ({words})"
            for reason, words in _ROW_REASONS.items()
            if any(row.reason == reason for row in left)
        ]
        if parts:
            start = f'Sheet "{sheet}": ' if several else ""
            yield _note(tables[0], "row", f"{start}Left out {'; '.join(parts)}.", "", min(row.line for row in left))


def _note(reading: Reading, kind: str, message: str, fix: str, line: int | None = None) -> Problem:
    return Problem(kind, message, fix, str(reading.file), line, None, "warning")


def _is_plain(reading: Reading) -> bool:
    """Whether the user's own words settled everything."""
    return (
        reading.color_by is None
        and not reading.shape
        and all(row.reason in ("no copies", "error") for row in reading.left_out)
        and all(column.reason == "asked" or _is_sure(column) for column in reading.columns)
    )


def _is_sure(column: Column) -> bool:
    meanings = vocabulary().meanings(column.header)
    is_likely = any(key == column.role and rank >= LIKELY for key, rank in meanings)
    return column.reason == "header" and not is_likely and column.role != QUESTION


def _labels(columns: Iterable[Column]) -> str:
    return ", ".join(excerpt(column.label, 60) for column in columns)


def _columns(tables: list[Reading]) -> str:
    first = tables[0]
    lines = [table.header_line for table in tables if table.header_line is not None]
    header = f"The header is {places(lines)}." if lines else "There is no header."
    if first.is_keyed:
        header = "Each record is a card."
    if first.shape in ("line", "cell"):
        return f"{header if lines else ''} {_SHAPES[first.shape]}".strip()
    header = _SHAPES.get(first.shape, header)
    roles = dict.fromkeys(column.role for column in first.columns if column.role not in (UNUSED, PART))
    words = _ROLES | ({} if ANSWER in roles else {QUESTION: "prompt"})
    parts = []
    for role in roles:
        columns = [column for column in first.columns if column.role == role]
        joined = (at for each in first.parts if each[0] == columns[0].position for at in each[1:])
        columns += [column for at in joined for column in first.columns if column.position == at]
        is_guess = role not in _ROLES or role == ANSWER
        is_guess = is_guess and any(column.reason == "guess" for column in columns)
        parts.append(f"{_labels(columns)} → {words.get(role, role)}{' (a guess)' if is_guess else ''}")
    text = f"{header} {'; '.join(parts)}."
    if first.color_by is not None:
        text += f" The colours follow {_labels(c for c in first.columns if c.position == first.color_by)}."
    return text


def _unused(columns: list[Column]) -> str:
    reasons = dict.fromkeys(column.reason for column in columns)
    return "; ".join(
        f"{_labels(c for c in columns if c.reason == reason)} ({_COLUMN_REASONS[reason]})" for reason in reasons
    )
