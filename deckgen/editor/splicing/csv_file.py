"""Changes the cells and rows of a CSV or TSV file. Each splice is read by the loader's reader before it is believed."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from card_data.common.cells import guarded
from card_data.common.errors import InputError, Mistake
from card_data.common.text import tidy
from card_data.reading.lists.sources.separated import read_separated
from card_data.reading.lists.sources.sheet import Budget, Sheet, trimmed
from card_data.reading.toml.spans import Span
from deckgen.editor.splicing.encoded import LINE_END, decoded, newline_of

_Cells = list[list[str]]


class CsvFile:
    """A row is known by the line that it starts on, from 1. Methods raise `Mistake`."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._path, self._file = path, decoded(data)
        self.text = self._file.text
        self.sheet = _read(path, self.text)

    def as_bytes(self) -> bytes:
        return self._file.holding(self.text)

    def cells(self, line: int) -> list[str]:
        return self.sheet.rows[self._index(line)].cells

    def width(self, line: int) -> int:
        """Its empty cells count too."""
        return self.sheet.rows[self._index(line)].typed

    def put(self, line: int, column: int, value: str) -> None:
        value, wanted, index = tidy(value), self._rows(), self._index(line)
        cells = [*wanted[index], *[""] * (column + 1 - len(wanted[index]))]
        if cells[column] == value.strip():
            return
        cells[column] = value
        wanted[index] = trimmed(cells)
        if not wanted[index]:
            raise Mistake("That would leave the row empty.", "Type something else, or remove the card.")
        self._take(self._with_cell(line, column, guarded(value.strip())), wanted)

    def add_column(self, header_line: int, lines: Collection[int], header: str) -> int:
        """At the right of the table that has these rows. Returns its position."""
        if not self.sheet.separator:
            raise Mistake("This list has one card on each line, and no columns.", "Add them in a spreadsheet program.")
        rows = [row for row in self.sheet.rows if row.line == header_line or row.line in lines]
        column, wanted, starts = max(row.typed for row in rows), self._rows(), self._line_starts()
        index = self._index(header_line)
        wanted[index] = [*wanted[index], *[""] * (column - len(wanted[index])), header]

        def widened(quoting: bool) -> str:
            parts, at = [], 0
            for row in rows:
                end = self._cell_spans(starts[row.line - 1], quoting)[-1].end
                parts += [self.text[at:end], self.sheet.separator * (column + 1 - row.typed)]
                parts.append(self._cell(guarded(header)) if row.line == header_line else "")
                at = end
            return "".join(parts) + self.text[at:]

        self._take(map(widened, (True, False)), wanted)
        return column

    def add_row(self, after: int, cells: Sequence[str]) -> None:
        wanted, width = self._rows(), self.width(after)
        wanted.insert(self._index(after) + 1, trimmed(cells))
        record = self.sheet.separator.join(
            [*(self._cell(guarded(cell)) for cell in cells), *[""] * (width - len(cells))]
        )
        self._take((self._with_record(self._record(after, quoting), record) for quoting in (True, False)), wanted)

    def copy_row(self, line: int) -> None:
        wanted, index = self._rows(), self._index(line)
        wanted.insert(index, wanted[index])
        spans = (self._record(line, quoting) for quoting in (True, False))
        self._take((self._with_record(span, self.text[span.start : span.end]) for span in spans), wanted)

    def drop_row(self, line: int) -> None:
        wanted = self._rows()
        del wanted[self._index(line)]
        self._take((_without(self.text, self._record(line, quoting)) for quoting in (True, False)), wanted)

    def move_row(self, line: int, to: int) -> None:
        """It takes the place of the row at `to`, which moves towards the gap."""
        wanted = self._rows()
        wanted.insert(self._index(to), wanted.pop(self._index(line)))

        def moved(quoting: bool) -> str:
            own, other = self._record(line, quoting), self._record(to, quoting)
            record = self.text[own.start : own.end]
            if to > line:
                return _without(self._with_record(other, record), own)
            rest = _without(self.text, own)
            return rest[: other.start] + record + newline_of(self.text) + rest[other.start :]

        if to != line:
            self._take(map(moved, (True, False)), wanted)

    def _rows(self) -> _Cells:
        return [row.cells for row in self.sheet.rows]

    def _index(self, line: int) -> int:
        return next(index for index, row in enumerate(self.sheet.rows) if row.line == line)

    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.text))]

    def _cell_spans(self, at: int, quoting: bool) -> list[Span]:
        """Between tabs a quote may be just a part of the text, so each edit is tried with and without `quoting`."""
        mark = re.escape(self.sheet.separator)
        plain = rf"[^{mark}\r\n]*"
        cell = re.compile(rf' *"(?:[^"]|"")*+"{plain}|{plain}' if quoting else plain)
        spans = []
        while match := cell.match(self.text, at):
            spans.append(Span(*match.span()))
            at = match.end() + 1
            if not mark or self.text[match.end() : at] != self.sheet.separator:
                break
        return spans

    def _record(self, line: int, quoting: bool) -> Span:
        """Without its line end."""
        spans = self._cell_spans(self._line_starts()[line - 1], quoting)
        return Span(spans[0].start, spans[-1].end)

    def _with_record(self, after: Span, record: str) -> str:
        return self.text[: after.end] + newline_of(self.text) + record + self.text[after.end :]

    def _cell(self, value: str, is_quoted: bool = False) -> str:
        if is_quoted or any(mark and mark in value for mark in (self.sheet.separator, '"', "\n")):
            return '"' + value.replace('"', '""') + '"'
        return value

    def _with_cell(self, line: int, column: int, value: str) -> Iterator[str]:
        for quoting in (True, False):
            spans = self._cell_spans(self._line_starts()[line - 1], quoting)
            start, end = spans[column] if column < len(spans) else (spans[-1].end, spans[-1].end)
            old = self.text[start:end]
            lead = self.sheet.separator * (column + 1 - len(spans)) + old[: len(old) - len(old.lstrip(" "))]
            for cell in (self._cell(value, old.lstrip(" ").startswith('"')), self._cell(value, True), value):
                # Excel ends its rows with CRLF, and the lines within a cell with LF alone.
                inner = newline_of(old) if LINE_END.search(old) else "\n"
                yield self.text[:start] + lead + cell.replace("\n", inner) + self.text[end:]

    def _take(self, texts: Iterable[str], wanted: _Cells) -> None:
        for text in texts:
            with suppress(InputError):
                sheet = _read(self._path, text)
                if [row.cells for row in sheet.rows] == wanted:
                    self.text, self.sheet = text, sheet
                    return
        message = "That would change how the rest of the list is read."
        raise Mistake(message, "Open the list in a spreadsheet program, and change it there.")


@lru_cache(maxsize=2)  # one edit's result is the next one's start
def _read(path: Path, text: str) -> Sheet:
    return read_separated(tidy(text), Budget(path))


def _without(text: str, record: Span) -> str:
    """With its line end; or the last row, if it has none, with the one before it."""
    if end := LINE_END.match(text, record.end):
        return text[: record.start] + text[end.end() :]
    return text[: record.start].removesuffix("\n").removesuffix("\r")
