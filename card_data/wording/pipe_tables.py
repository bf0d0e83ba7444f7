"""Finds Markdown's tables in a text: a header, a rule of dashes, and rows, with a bar between each two cells."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

_BAR = re.compile(r"(?<!\\)\|")
_DASHES = re.compile(r"(:?)[-–—]+(:?)")
_ALIGNS = {("", ""): "", (":", ""): "left", (":", ":"): "center", ("", ":"): "right"}


class PipeTable(NamedTuple):
    """Cells are markup. A column's place in `aligns` is empty unless its dashes have a colon.

    It runs from `start` to `end` in its text, and its rows start at `body`.
    """

    header: tuple[str, ...]
    aligns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    start: int
    body: int
    end: int


def _cells(line: str) -> tuple[str, ...]:
    cells = [cell.strip().replace("\\|", "|") for cell in _BAR.split(line)]
    return tuple(cells[not cells[0] : len(cells) - (len(cells) > 1 and not cells[-1])])


def tables_in(text: str) -> Iterator[PipeTable]:
    if "|" not in text or "\n" not in text:
        return
    lines = text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    at = 1
    while at < len(lines):
        rule = [_DASHES.fullmatch(cell) for cell in _cells(lines[at])] if "|" in lines[at] else []
        bar = _BAR.search(lines[at - 1])
        if rule and all(rule) and bar:
            header, start = _cells(lines[at - 1]), starts[at - 1]
            if len(header) == len(rule) + 1 and lines[at].lstrip().startswith("|") and lines[at - 1].lstrip()[0] != "|":
                header, start = header[1:], start + bar.start()  # a label leads up to it
            end = next((end for end in range(at + 1, len(lines)) if not _BAR.search(lines[end])), len(lines))
            aligns = tuple(_ALIGNS[dashes[1], dashes[2]] for dashes in rule if dashes)
            rows = tuple(map(_cells, lines[at + 1 : end]))
            yield PipeTable(header, aligns, rows, start, starts[at + 1], starts[end] - 1)
            at = end
        at += 1


def has_table(text: str) -> bool:
    return "|" in text and any(tables_in(text))


def split_at_tables(text: str) -> list[str | PipeTable]:
    """The tables, and the words before, between and after them."""
    parts: list[str | PipeTable] = []
    at = 0
    for table in tables_in(text):
        parts += [text[at : table.start], table]
        at = table.end
    return [part for part in (*parts, text[at:]) if not isinstance(part, str) or part.strip()]
