"""What every reader gives: sheets of rows of cells. A cell is text; some kinds of cell say a little more."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.model.lists import Framing
from card_data.reading.lists.vocabulary import vocabulary
from card_data.reading.toml.document import too_many_cards

# Titles, headers and totals are rows too.
MOST_ROWS = limits.CARDS + 100


class Number(str):
    """A number as it is shown, which may be rounded. `exact` is its whole value."""

    exact: str

    @classmethod
    def shown_as(cls, text: str, value: float) -> "Number":
        number = cls(text.strip())
        number.exact = f"{value:.15g}"
        return number


class Date(str):
    """A date, which may have been typed as something else: a spreadsheet takes 1/4 for one."""


class Unreadable(str):
    """A formula that has no saved result, or whose result is an error."""


UNKNOWN_IMAGE = Unreadable("IMAGE")  # a formula for a picture, whose address cannot be worked out


class Picture(str):
    """A picture that the workbook holds, by its name in `Sheet.pictures`."""


class Row(NamedTuple):
    """A row that is not empty, without its empty cells at the end.

    `typed` is how many cells a text file gave it, empty ones included. `styles` holds, by column, the markup style
    of each cell that is bold, italic or struck out as a whole.
    """

    line: int
    cells: list[str]
    after_gap: bool = False
    typed: int = 0
    styles: dict[int, int] | None = None

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(eq=False)
class Sheet:
    """A text file's has no name. `is_keyed` is true of records, whose first row is their keys.

    `hidden_rows` were hidden by hand, and `filtered_rows` by a filter. `unshown` holds, by line and column, the values
    that their format shows as nothing.
    """

    path: Path
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    is_hidden: bool = False
    is_keyed: bool = False
    separator: str = ""
    hidden_rows: set[int] = field(default_factory=set)
    filtered_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    pictures: dict[str, bytes] = field(default_factory=dict)
    framings: dict[str, Framing] = field(default_factory=dict)
    unshown: dict[tuple[int, int], str] = field(default_factory=dict)
    cut_rows: dict[int, str] = field(default_factory=dict)  # far too wide: by line, the first cell that was cut off
    rejoined_rows: set[int] = field(default_factory=set)  # a separator in their text was taken for a part of it
    has_lost_pictures: bool = False  # some lie on no cell, or are of a kind that cannot be printed


class Budget:
    """Counts the cells of one file, and refuses it as soon as it is past a limit."""

    def __init__(self, path: Path) -> None:
        self.path, self._cells, self._characters, self._sheets = path, 0, 0, 0

    def refusal(self, message: str, fix: str, line: int | None = None) -> InputError:
        return InputError(Problem("limit", message, fix, str(self.path), line))

    def spend(self, cells: int) -> None:
        self._cells += cells
        self.check_cells(self._cells)

    def spend_characters(self, characters: int) -> None:
        """A file may hold a text once, and use it any number of times."""
        self._characters += characters
        if self._characters > limits.LIST_CHARS:
            raise self.refusal(f"The list is past the limit of {limits.LIST_CHARS:,} characters.", "Split it.")

    def check_cells(self, cells: int) -> None:
        """Refuse so many cells before any work is done on them. They are not spent."""
        if cells > limits.LIST_CELLS:
            raise self.refusal(f"The list is past the limit of {limits.LIST_CELLS:,} cells.", "Split it.")

    def too_many_sheets(self) -> InputError:
        return self.refusal(f"The list is past the limit of {limits.LIST_SHEETS:,} sheets or tables.", "Split it.")

    def check_width(self, columns: int, line: int | None) -> None:
        if columns > limits.COLUMNS:
            raise self.refusal(f"The row is past the limit of {limits.COLUMNS} columns.", "Remove some.", line)

    def check_height(self, rows: int) -> None:
        if rows > MOST_ROWS:
            raise too_many_cards(self.path)

    def new_sheet(self, name: str = "") -> Sheet:
        self._sheets += 1
        if self._sheets > limits.LIST_SHEETS:
            raise self.too_many_sheets()
        return Sheet(self.path, name)


def tidy(text: str) -> str:
    """A cell's text with plain newlines and composed accents."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n").replace("\v", "\n"))


def trimmed(cells: Iterable[str]) -> list[str]:
    """Cells without the space round them, with error values marked, and without the empty ones at the end."""
    errors = vocabulary().errors
    row = [cell.strip() if type(cell) is str else cell for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row if errors.isdisjoint(row) else [Unreadable(cell) if cell in errors else cell for cell in row]
