"""What every reader gives: sheets of rows of cells. A cell is text; some kinds of cell say a little more."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.files import PICTURE_ENDINGS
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


@dataclass
class Sheet:
    """A text file's has no name. `is_keyed` is true of records, whose first row is their keys."""

    path: Path
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    is_hidden: bool = False
    is_keyed: bool = False
    separator: str = ""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    pictures: dict[str, bytes] = field(default_factory=dict)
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
            raise self.too_many_cells()

    def too_many_cells(self) -> InputError:
        return self.refusal(f"The list is past the limit of {limits.LIST_CELLS:,} cells.", "Split it.")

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


class Filling:
    """Gathers a workbook's sheet cell by cell, in any order. Lines count from 1, and columns from 0."""

    def __init__(self, budget: Budget, name: str) -> None:
        self.sheet, self._budget = budget.new_sheet(name), budget
        self._cells: dict[int, list[str]] = {}
        self._styles: dict[int, dict[int, int]] = {}
        self._floating: list[tuple[int, int, Picture]] = []

    def put(self, line: int, column: int, cell: str, style: int = 0) -> None:
        self._budget.spend_characters(len(cell))
        if not cell or cell.isspace():
            return
        row = self._cells.get(line)
        if row is None:
            row = self._cells[line] = []
            self._budget.check_height(len(self._cells))
        if column >= len(row):
            self._budget.check_width(column + 1, line)
            self._budget.spend(column + 1 - len(row))
            row += [""] * (column + 1 - len(row))
        row[column] = cell
        if style:
            self._styles.setdefault(line, {})[column] = style

    def place_picture(self, line: int, column: int, member: str, data: bytes) -> None:
        """A picture in or over a cell. `member` is its name in the workbook."""
        if not member.lower().endswith(PICTURE_ENDINGS):
            self.sheet.has_lost_pictures = True
            return
        name = Picture(f"{self.sheet.path.name}/{member}")
        self.sheet.pictures[name] = data
        self._floating.append((line, column, name))

    def merge_down(self, merged: list[tuple[int, int, int]]) -> None:
        """A cell that is merged over several rows belongs to each of them. Each is a top, a bottom and a column."""
        self._budget.spend(sum(min(max(0, bottom - top), len(self._cells)) for top, bottom, _ in merged))
        for top, bottom, column in merged:
            self._copy_down(top, bottom, column)

    def _copy_down(self, top: int, bottom: int, column: int) -> None:
        if value := Row(top, self._cells.get(top, [])).cell(column):
            lines = range(top + 1, bottom + 1)
            for line in lines if len(lines) < len(self._cells) else list(self._cells):
                if line in lines and line in self._cells:
                    self.put(line, column, value, self._styles.get(top, {}).get(column, 0))

    def finish(self) -> Sheet:
        spare = max(map(len, self._cells.values()), default=0)
        for line, column, name in self._floating:
            # A picture that lies over words goes in a column of its own.
            while Row(line, self._cells.get(line, [])).cell(column):
                column = max(column + 1, spare)
            self.put(line, column, name)
        for line in sorted(self._cells):
            after_gap = line - 1 not in self._cells
            self.sheet.rows.append(Row(line, trimmed(self._cells[line]), after_gap, 0, self._styles.get(line)))
        return self.sheet
