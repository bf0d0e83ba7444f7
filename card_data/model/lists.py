"""How a list was read: what each column became, and which rows are cards. Every row and column is in it."""

from pathlib import Path
from typing import Literal, NamedTuple

# Besides these, a column's role may be any key of a card.
QUESTION = "question"  # large words, in place of a name and a text
ANSWER = "answer"  # on the back
STAT = "stat"
DETAIL = "detail"  # a short value for which the stat row has no room
PARAGRAPH = "paragraph"  # under its header, in the text
BACK_NOTE = "back note"  # under the answer
PART = "part"  # goes on from another column, as a surname does
FIELD = "field"  # left to the deck's own texts and templates
UNUSED = "unused"
# Keys that work on a card, and put no words or picture on it.
UNSEEN = ("count", "color", "group", "template", "art_fit", "art_bleed")

# Why a column has its role: the user asked, its header says so, or its values do. The rest are for an unused one.
ColumnReason = Literal[
    "asked",
    "header",
    "guess",
    "private",
    "empty",
    "no header",
    "beside",
    "hidden",
    "unsuited",
    "not chosen",
    "no files",
    "translation",
    "repeat",
    "setting",
    "not read",
]
RowReason = Literal[
    "title",
    "header",
    "band",
    "rule",
    "total",
    "filler",
    "lacking",
    "note",
    "comment",
    "figures",
    "hidden",
    "no copies",
    "error",
    "heading",
    "joined",
]


class Column(NamedTuple):
    """`position` counts from 0. `field` is its name in a text's `{…}`, if it has one.

    Where the user gave it its `header`, `written` is the file's own, which may be empty.
    """

    position: int
    header: str
    role: str
    reason: ColumnReason
    field: str = ""
    written: str | None = None

    @property
    def letters(self) -> str:
        """As a spreadsheet program calls it."""
        first, second = divmod(self.position, 26)
        return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + second)

    @property
    def label(self) -> str:
        return self.header or f"column {self.letters}"

    def as_written(self) -> "Column":
        return self if self.written is None else self._replace(header=self.written, written=None)


class LeftOut(NamedTuple):
    line: int
    reason: RowReason


class Framing(NamedTuple):
    """How a workbook shows a picture: cropped, then mirrored and flipped, then turned clockwise.

    `cuts` are off its left, top, right and bottom: shares of its size, or else points at its own resolution.
    """

    cuts: tuple[float, ...] = (0, 0, 0, 0)
    is_in_points: bool = False
    is_mirrored: bool = False
    is_flipped: bool = False
    degrees: float = 0


class Reading(NamedTuple):
    """One table of a list. `color_by` is the column whose values colour the cards, by its position."""

    file: Path
    sheet: str
    header_line: int | None
    columns: tuple[Column, ...]
    color_by: int | None
    card_lines: tuple[int, ...]
    left_out: tuple[LeftOut, ...]
    is_keyed: bool = False  # records, whose keys are the headers
    framings: tuple[tuple[str, Framing], ...] = ()  # of its pictures, by the name that a card's art gives
    groups: tuple[tuple[int, ...], ...] = ()  # columns that are printed together
    pairs: tuple[tuple[int, int], ...] = ()  # where a row has several questions: each, and its answer
    shape: str = ""  # what makes a card, if the columns are not the file's own: a line, cell, column or name
    parts: tuple[tuple[int, ...], ...] = ()  # columns that make one value, which has the role of the first
    answers: tuple[str, ...] = ()  # values for --map that were remembered or assumed
