"""Reads an OpenDocument spreadsheet, which stores each cell's text just as it is shown.

calamine would give the bare values, without that text, its runs or its pictures. The tests hold the values to its.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from card_data.common import limits
from card_data.reading.lists.sources.runs import emphasis
from card_data.reading.lists.sources.sheet import Budget, Date, Filling, Number, Sheet, Unreadable, tidy
from card_data.reading.lists.sources.zipped import Archive, all_named, attributes, check_rows, local, stream
from card_data.wording.markup import BOLD, ITALIC, STRIKE, Span

_EMPHASES = {
    "font-weight": BOLD,
    "font-style": ITALIC,
    "text-line-through-style": STRIKE,
    "text-line-through-type": STRIKE,
}
_PLAIN = ("normal", "none", "100", "200", "300", "400", "500")
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


class _Spreadsheet:
    def __init__(self, archive: Archive, budget: Budget) -> None:
        self._archive, self._budget = archive, budget
        self._styles: dict[str, dict[int, bool]] = {}  # what each style turns on or off
        self._hiding: set[str] = set()
        self._filling = Filling(Budget(budget.path), "")
        self._line = 0
        self._column_styles: list[str] = []
        self._merged: list[tuple[int, int, int]] = []

    def read(self) -> Iterator[Sheet]:
        xml = self._archive.xml("content.xml")
        self._budget.check_height(min(xml.count(b"</table:table-row>"), xml.count(b"</text:p>")) // self._tables(xml))
        check_rows(xml.count(b"<table:table-row"), self._budget)
        for event, name, element in stream(xml, "table-row", self._budget, ("start", "end")):
            if event == "start":
                if name == "table":
                    self._start_sheet(attributes(element))
            elif name == "style":
                self._read_style(element)
            elif name == "table-column":
                self._read_column(attributes(element))
            elif name == "table-row":
                self._read_row(element)
            elif name == "shapes":
                self._filling.sheet.has_lost_pictures |= bool(all_named(element, "image"))
            elif name == "table":
                self._filling.merge_down(self._merged)
                yield self._filling.finish()

    @staticmethod
    def _tables(xml: bytes) -> int:
        return max(1, xml.count(b"</table:table>"))

    def _start_sheet(self, about: dict[str, str]) -> None:
        self._filling = Filling(self._budget, about.get("name", ""))
        self._filling.sheet.is_hidden = about.get("style-name") in self._hiding
        self._line, self._column_styles, self._merged = 0, [], []

    def _read_style(self, style: Element) -> None:
        name = attributes(style).get("name", "")
        said = {key: value for part in style for key, value in attributes(part).items()}
        self._styles[name] = {bit: said[key] not in _PLAIN for key, bit in _EMPHASES.items() if key in said}
        if said.get("display") == "false":
            self._hiding.add(name)

    def _styled(self, style: int, name: str) -> int:
        for bit, is_on in self._styles.get(name, {}).items():
            style = style | bit if is_on else style & ~bit
        return style

    def _read_column(self, about: dict[str, str]) -> None:
        start = len(self._column_styles)
        for column in range(start, min(limits.COLUMNS, start + int(about.get("number-columns-repeated", 1)))):
            self._column_styles.append(about.get("default-cell-style-name", ""))
            if about.get("visibility", "visible") != "visible":
                self._filling.sheet.hidden_columns.add(column)

    def _read_row(self, row: Element) -> None:
        about = attributes(row)
        lines = range(self._line + 1, self._line + 1 + max(1, int(about.get("number-rows-repeated", 1))))
        self._line, column = lines[-1], 0
        filled: list[tuple[range, str, int]] = []
        for cell in row:
            said = attributes(cell)
            columns = range(column, column + max(1, int(said.get("number-columns-repeated", 1))))
            column = columns.stop
            if local(cell.tag) != "table-cell":
                continue
            default = self._column_styles[columns.start] if columns.start < len(self._column_styles) else ""
            text, style = self._shown(cell, said, self._styled(0, said.get("style-name", default)))
            self._place_pictures(cell, lines.start, columns.start)
            if not text.strip():
                continue
            filled.append((columns, text, style))
            if (span := int(said.get("number-rows-spanned", 1))) > 1:
                self._merged.append((lines.start, lines.start + span - 1, columns.start))
        if filled:
            self._fill(lines, filled)
            if about.get("visibility", "visible") != "visible":
                self._filling.sheet.hidden_rows.update(lines)

    def _fill(self, lines: range, filled: list[tuple[range, str, int]]) -> None:
        """A row that is repeated is measured before it is written out."""
        width = filled[-1][0].stop
        self._budget.check_height(len(lines))
        self._budget.check_width(width, lines.start)
        self._budget.check_cells(len(lines) * width)
        for line in lines:
            for columns, text, style in filled:
                for at in columns:
                    self._filling.put(line, at, text, style)

    def _place_pictures(self, cell: Element, line: int, column: int) -> None:
        for frame in all_named(cell, "frame"):
            # Further images in one frame are stand-ins for the first.
            for image in all_named(frame, "image")[:1]:
                member = attributes(image).get("href", "")
                if member in self._archive:
                    self._filling.place_picture(line, column, member, self._archive.picture(member))
                else:
                    self._filling.sheet.has_lost_pictures = True

    def _shown(self, cell: Element, said: dict[str, str], style: int) -> tuple[str, int]:
        kind = cell.get(f"{_OFFICE}value-type", "")
        paragraphs = [child for child in cell if local(child.tag) == "p"]
        if "error" in (value for key, value in cell.attrib.items() if local(key) == "value-type"):
            return Unreadable("#N/A"), 0
        if "formula" in said and not kind and not paragraphs:
            return Unreadable("#N/A"), 0
        if kind == "boolean":
            return "TRUE" if said.get("boolean-value") == "true" else "FALSE", style
        if kind == "date":
            return Date(said.get("date-value", "").removesuffix("T00:00:00")), style
        runs = [run for paragraph in paragraphs for run in (("\n", 0), *self._runs(paragraph, style))]
        text, style = emphasis(runs[1:])
        if kind in ("float", "percentage", "currency"):
            value = float(said.get("value", 0))
            return Number.shown_as(" ".join(text.split()) if paragraphs else f"{value:.15g}", value), style
        return tidy(text), style

    def _runs(self, element: Element, style: int) -> Iterator[Span]:
        yield element.text or "", style
        for child in element:
            name, said = local(child.tag), attributes(child)
            if name == "s":
                yield " " * min(100, int(said.get("c", 1))), style
            elif name in ("tab", "line-break"):
                yield "\t" if name == "tab" else "\n", style
            elif name not in ("annotation", "frame"):
                yield from self._runs(child, self._styled(style, said.get("style-name", "")))
            yield child.tail or "", style


def read_ods(archive: Archive, budget: Budget) -> list[Sheet]:
    return list(_Spreadsheet(archive, budget).read())
