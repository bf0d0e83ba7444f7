"""Gathers a workbook's sheet cell by cell, in the same way for every format."""

from hashlib import blake2b

from card_data.common.files import PICTURE_ENDINGS
from card_data.model.lists import Framing
from card_data.reading.lists.sources.sheet import Budget, Number, Picture, Row, Sheet, Unreadable, trimmed
from card_data.wording.markup import BOLD, ITALIC, STRIKE, Span, styled

UNREADABLE = Unreadable("#N/A")
_AS_IT_IS = Framing()


def style_of(is_bold: bool, is_italic: bool, is_struck: bool) -> int:
    return (BOLD if is_bold else 0) | (ITALIC if is_italic else 0) | (STRIKE if is_struck else 0)


def emphasis(runs: list[Span]) -> tuple[str, int]:
    """The cell's text, and its style as a whole. Runs that differ are marked in the text instead."""
    if len(runs) == 1:
        return runs[0]
    styles = {style for text, style in runs if text.strip()}
    if len(styles) > 1:
        return styled(runs), 0
    return "".join(text for text, _ in runs), styles.pop() if styles else 0


class Filling:
    """Cells come in any order. Lines count from 1, columns from 0, and heights are in points.

    Each of `merged` is a top line, a bottom line and a column.
    """

    def __init__(self, budget: Budget, name: str) -> None:
        self.sheet, self._budget = budget.new_sheet(name), budget
        self.heights: dict[int, float] = {}
        self.usual_height = 15.0
        self.merged: list[tuple[int, int, int]] = []
        self.image_formulas: dict[tuple[int, int], str] = {}
        self._cells: dict[int, list[str]] = {}
        self._styles: dict[int, dict[int, int]] = {}
        self._floating: list[tuple[int, int, Picture]] = []

    def cell(self, line: int, column: int) -> str:
        return Row(line, self._cells.get(line, [])).cell(column)

    def value(self, line: int, column: int) -> str:
        """What a cell holds, however its format shows it."""
        cell = self.cell(line, column)
        return cell.exact if isinstance(cell, Number) else cell or self.sheet.unshown.get((line, column), "")

    def put(self, line: int, column: int, cell: str, style: int = 0, typed: str = "") -> None:
        """`typed` is a text before its format was applied."""
        self._budget.spend_characters(len(cell or typed))
        if not cell or cell.isspace():
            if value := cell.exact if isinstance(cell, Number) else typed.strip():
                self._budget.spend(1)
                self.sheet.unshown[line, column] = value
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

    def clear(self, line: int, column: int) -> None:
        if self.cell(line, column):
            self._cells[line][column] = ""

    def add_image_formula(self, line: int, column: int, formula: str) -> None:
        self._budget.spend_characters(len(formula))
        self.image_formulas[line, column] = formula

    def hide_row(self, line: int, by_filter: bool) -> None:
        (self.sheet.filtered_rows if by_filter else self.sheet.hidden_rows).add(line)

    def line_under(self, line: int, top: float, size: float, height: float | None = None) -> int:
        """The line of a picture that starts `top` below the top of a row, and is `size` tall.

        One that was dragged into place often starts at the very foot of the row above its own.
        """
        height = height or self.heights.get(line)
        if height is None:
            if top > self.usual_height:
                return line  # the row has grown to fit its text
            height = self.usual_height
        if top <= 0.75 * height or height - top >= size / 2 > 0:
            return line
        line += 1
        while line in self.sheet.hidden_rows or line in self.sheet.filtered_rows:
            self._budget.spend(1)
            line += 1
        return line

    def place_picture(self, line: int, column: int, member: str, data: bytes, framing: Framing = _AS_IT_IS) -> None:
        """A picture in or over a cell. `member` is its name in the workbook."""
        if not data or not member.lower().endswith(PICTURE_ENDINGS):
            self.sheet.has_lost_pictures = True
            return
        name = f"{self.sheet.path.name}/{member}"
        if framing != _AS_IT_IS:
            stem, _, ending = name.rpartition(".")
            name = f"{stem}-{blake2b(repr(framing).encode(), digest_size=5).hexdigest()}.{ending}"
            self.sheet.framings[name] = framing
        self.sheet.pictures[name] = data
        self._floating.append((line, column, Picture(name)))

    def _merge_down(self) -> None:
        """A cell that is merged over several rows belongs to each of them."""
        self._budget.spend(sum(min(max(0, bottom - top), len(self._cells)) for top, bottom, _ in self.merged))
        for top, bottom, column in self.merged:
            lines, cell = range(top + 1, bottom + 1), self.cell(top, column)
            style, typed = self._styles.get(top, {}).get(column, 0), self.value(top, column)
            for line in lines if len(lines) < len(self._cells) else list(self._cells):
                if line in lines and line in self._cells:
                    self.put(line, column, cell, style, typed)

    def finish(self) -> Sheet:
        self._merge_down()
        spare = max(map(len, self._cells.values()), default=0)
        for line, column, name in self._floating:
            # A picture that lies over words goes in a column of its own.
            while self.cell(line, column):
                column = max(column + 1, spare)
            self.put(line, column, name)
        lines = {line for line, cells in self._cells.items() if any(cells)}
        for line in sorted(lines):
            row = Row(line, trimmed(self._cells[line]), line - 1 not in lines, 0, self._styles.get(line))
            self.sheet.rows.append(row)
        return self.sheet
