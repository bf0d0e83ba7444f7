"""Changes the cells and rows of a CSV or TSV file. Each splice is read by the loader's reader before it is believed."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import groupby, product
from operator import itemgetter
from pathlib import Path

from card_data.common.cells import guarded
from card_data.common.errors import InputError, Mistake
from card_data.common.text import tidy
from card_data.reading.lists.sources.separated import read_separated
from card_data.reading.lists.sources.sheet import Row, trimmed
from card_data.reading.toml.spans import Span
from deckgen.editor.splicing.encoded import LINE_END, decoded, newline_of

_Cells = list[list[str]]
_STYLES = 3  # of a cell: quoted if need be, always, or never


class CsvFile:
    """A row is known by the line that it started on when the file was opened, from 1. Methods raise `Mistake`.

    Cells that are put wait, and are spliced together before anything else is done.
    """

    def __init__(self, path: Path, data: bytes) -> None:
        self._path, self._file = path, decoded(data)
        self.text = self._file.text
        self.sheet = read_separated(tidy(self.text), path)
        self._known = [row.line for row in self.sheet.rows]
        self._waiting: dict[int, dict[int, str]] = {}

    def as_bytes(self) -> bytes:
        self._settle()
        return self._file.holding(self.text)

    def put(self, line: int, column: int, value: str) -> None:
        self._waiting.setdefault(line, {})[column] = tidy(value).strip()

    def _settle(self) -> _Cells:
        """Every row's cells."""
        wanted, waiting, self._waiting = [row.cells for row in self.sheet.rows], self._waiting, {}
        changes = []
        for index, known in enumerate(self._known if waiting else ()):
            if own := waiting.get(known):
                cells = [*wanted[index], *[""] * (max(own) + 1 - len(wanted[index]))]
                changes += [(index, column, value) for column, value in own.items() if cells[column] != value]
                wanted[index] = trimmed(own.get(column, cell) for column, cell in enumerate(cells))
                if not wanted[index]:
                    raise Mistake("That would leave the row empty.", "Type something else, or remove the card.")
        if changes:
            ways = product((True, False), range(_STYLES))
            self._take((self._with_cells(sorted(changes, reverse=True), *way) for way in ways), wanted)
        return wanted

    def add_column(self, header_line: int | None, lines: Collection[int], header: str) -> int:
        """At the right of the table that has these rows. Returns its position."""
        wanted, starts, rows = self._settle(), self._line_starts(), self._table(header_line, lines)
        column = max(row.typed for row in rows.values())
        head = self._known.index(header_line) if header_line else None
        if head is not None:
            wanted[head] = [*wanted[head], *[""] * (column - len(wanted[head])), header]

        def widened(quoting: bool) -> str:
            parts, at = [], 0
            for index, row in rows.items():
                end = self._cell_spans(starts[row.line - 1], quoting)[-1].end
                parts += [self.text[at:end], self.sheet.separator * (column + 1 - row.typed)]
                parts.append(self._cell(guarded(header)) if index == head else "")
                at = end
            return "".join(parts) + self.text[at:]

        def separated(mark: str) -> str:
            """A list that had one card on each line."""
            cells = {row.line: [*own, ""][:2] for row, own in zip(self.sheet.rows, wanted, strict=True)}
            records = (
                mark.join(self._cell(guarded(cell), mark in cell) for cell in cells.get(line, ()))
                for line in range(1, max(cells) + 1)
            )
            return "".join(record + newline_of(self.text) for record in records)

        if self.sheet.separator:
            self._take(map(widened, (True, False)), wanted)
        else:
            self._take(map(separated, ",\t" if self._path.suffix.lower() == ".csv" else "\t"), wanted)
        return column

    def drop_column(self, header_line: int | None, lines: Collection[int], column: int) -> None:
        wanted, starts, rows = self._settle(), self._line_starts(), self._table(header_line, lines)
        for index in rows:
            wanted[index] = trimmed(cell for at, cell in enumerate(wanted[index]) if at != column)

        def narrowed(quoting: bool) -> str:
            cuts = []
            for row in rows.values():
                if column < len(spans := self._cell_spans(starts[row.line - 1], quoting)):
                    start, end = spans[column]
                    cuts.append(Span(start - 1, end) if column else Span(start, end + (len(spans) > 1)))
            return _without(self.text, cuts)

        self._take(map(narrowed, (True, False)), wanted)

    def _table(self, header_line: int | None, lines: Collection[int]) -> dict[int, Row]:
        rows = enumerate(zip(self._known, self.sheet.rows, strict=True))
        return {index: row for index, (known, row) in rows if known == header_line or known in lines}

    def add_rows(self, after: int, rows: Sequence[Sequence[str]]) -> None:
        wanted, index = self._settle(), self._known.index(after)
        wanted[index + 1 : index + 1] = map(trimmed, rows)
        width, join = self.sheet.rows[index].typed, self.sheet.separator.join
        records = (join([*(self._cell(guarded(cell)) for cell in row), *[""] * (width - len(row))]) for row in rows)
        block = newline_of(self.text).join(records)
        self._take((self._with_record(self._record(index, quoting), block) for quoting in (True, False)), wanted)
        self._known[index + 1 : index + 1] = [0] * len(rows)

    def copy_row(self, line: int) -> int:
        """Returns what the copy is known by."""
        wanted, index = self._settle(), self._known.index(line)
        wanted.insert(index, wanted[index])
        spans = (self._record(index, quoting) for quoting in (True, False))
        self._take((self._with_record(span, self.text[span.start : span.end]) for span in spans), wanted)
        self._known.insert(index + 1, -line)
        return -line

    def drop_rows(self, lines: Collection[int]) -> None:
        wanted, starts, gone = self._settle(), self._line_starts(), self._table(None, lines)

        def shortened(quoting: bool) -> str:
            return _without_rows(self.text, [self._record(index, quoting, starts) for index in gone])

        self._take(map(shortened, (True, False)), [cells for index, cells in enumerate(wanted) if index not in gone])
        self._known = [known for known in self._known if known not in lines]

    def move_row(self, line: int, to: int) -> None:
        """It takes the place of the row at `to`, which moves towards the gap."""
        wanted, start, end = self._settle(), self._known.index(line), self._known.index(to)
        wanted.insert(end, wanted.pop(start))

        def moved(quoting: bool) -> str:
            own, other = self._record(start, quoting), self._record(end, quoting)
            record = self.text[own.start : own.end]
            if end > start:
                return _without_rows(self._with_record(other, record), [own])
            rest = _without_rows(self.text, [own])
            return rest[: other.start] + record + newline_of(self.text) + rest[other.start :]

        if to != line:
            self._take(map(moved, (True, False)), wanted)
            self._known.insert(end, self._known.pop(start))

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

    def _record(self, index: int, quoting: bool, starts: Sequence[int] = ()) -> Span:
        """Without its line end."""
        spans = self._cell_spans((starts or self._line_starts())[self.sheet.rows[index].line - 1], quoting)
        return Span(spans[0].start, spans[-1].end)

    def _with_record(self, after: Span, record: str) -> str:
        return self.text[: after.end] + newline_of(self.text) + record + self.text[after.end :]

    def _cell(self, value: str, is_quoted: bool = False) -> str:
        if is_quoted or any(mark and mark in value for mark in (self.sheet.separator, '"', "\n")):
            return '"' + value.replace('"', '""') + '"'
        return value

    def _with_cells(self, changes: Iterable[tuple[int, int, str]], quoting: bool, style: int) -> str:
        """The changes come last first, so that each leaves the places of the rest as they were."""
        starts, parts, at = self._line_starts(), [], len(self.text)
        for index, own in groupby(changes, itemgetter(0)):
            spans = self._cell_spans(starts[self.sheet.rows[index].line - 1], quoting)
            cells = [self.text[start:end] for start, end in spans]
            for _, column, value in own:
                cells += [""] * (column + 1 - len(cells))
                old, value = cells[column], guarded(value)
                cell = (self._cell(value, old.lstrip(" ").startswith('"')), self._cell(value, True), value)[style]
                # Excel ends its rows with CRLF, and the lines within a cell with LF alone.
                inner = newline_of(old) if LINE_END.search(old) else "\n"
                cells[column] = old[: len(old) - len(old.lstrip(" "))] + cell.replace("\n", inner)
            parts += [self.text[spans[-1].end : at], self.sheet.separator.join(cells)]
            at = spans[0].start
        return self.text[:at] + "".join(reversed(parts))

    def _take(self, texts: Iterable[str], wanted: _Cells) -> None:
        for text in texts:
            with suppress(InputError):
                sheet = read_separated(tidy(text), self._path)
                if [row.cells for row in sheet.rows] == wanted:
                    self.text, self.sheet = text, sheet
                    return
        message = "That would change how the rest of the list is read."
        raise Mistake(message, "Open the list in a spreadsheet program, and change it there.")


def _without(text: str, spans: Sequence[Span]) -> str:
    """They are in order."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _without_rows(text: str, records: Sequence[Span]) -> str:
    """Each with its line end; or the last row, if it has none, with the one before it."""
    ends = [LINE_END.match(text, record.end) for record in records]
    rest = _without(
        text, [Span(each.start, end.end() if end else each.end) for each, end in zip(records, ends, strict=True)]
    )
    return rest if all(ends) else rest.removesuffix("\n").removesuffix("\r")
