"""Reads an OpenDocument spreadsheet, which stores each cell's text just as it is shown.

calamine would give the bare values, without that text, its runs, its pictures, or what is merged or hidden.
"""

import io
import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse

from card_data.common import limits
from card_data.model.lists import Framing
from card_data.reading.lists.sources.sheet import Budget, Date, Number, tidy
from card_data.reading.lists.sources.workbooks.archive import Archive, all_named, attributes, local
from card_data.reading.lists.sources.workbooks.filling import UNREADABLE, Filling, emphasis
from card_data.reading.lists.sources.workbooks.image_formulas import shows_image
from card_data.wording.markup import BOLD, ITALIC, STRIKE, Span

_EMPHASES = {
    "font-weight": BOLD,
    "font-style": ITALIC,
    "text-line-through-style": STRIKE,
    "text-line-through-type": STRIKE,
}
_PLAIN = ("normal", "none", "100", "200", "300", "400", "500")
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_LENGTH = re.compile(rf"(-?[0-9.]{{1,20}})({'|'.join(_POINTS)})")


def _points(text: str) -> list[float]:
    """Each length in the text."""
    return [float(number) * _POINTS[unit] for number, unit in _LENGTH.findall(text)]


class _Spreadsheet:
    def __init__(self, archive: Archive, budget: Budget) -> None:
        self._archive, self._budget = archive, budget
        self._styles: dict[str, dict[str, str]] = {}  # the properties of each
        self._filling = Filling(Budget(budget.path), "")
        self._line = 0
        self._column_styles: list[str] = []
        self._frames: list[tuple[int, int, Element]] = []  # each with its line and column

    def read(self) -> Iterator[Filling]:
        xml = self._archive.xml("content.xml")
        rows = min(xml.count(b"</table:table-row>"), xml.count(b"</text:p>"))
        self._budget.check_height(rows // max(1, xml.count(b"</table:table>")))
        for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
            name = local(element.tag)
            if event == "start":
                if name == "table":
                    self._start_sheet(attributes(element))
            elif name == "style":
                said = {key: value for part in element for key, value in attributes(part).items()}
                self._styles[attributes(element).get("name", "")] = said
            elif name == "table-column":
                self._read_column(attributes(element))
            elif name == "table-row":
                self._read_row(element)
                element.clear()
            elif name == "shapes":
                self._filling.sheet.has_lost_pictures |= bool(all_named(element, "image"))
            elif name == "table":
                for frame in self._frames:
                    self._place_picture(*frame)
                yield self._filling

    def _start_sheet(self, about: dict[str, str]) -> None:
        self._filling = Filling(self._budget, about.get("name", ""))
        self._filling.sheet.is_hidden = self._style(about).get("display") == "false"
        self._line, self._column_styles, self._frames = 0, [], []

    def _style(self, about: dict[str, str]) -> dict[str, str]:
        return self._styles.get(about.get("style-name", ""), {})

    def _styled(self, style: int, name: str) -> int:
        said = self._styles.get(name, {})
        for key, bit in _EMPHASES.items():
            if key in said:
                style = style & ~bit if said[key] in _PLAIN else style | bit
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
            self._frames += [(lines.start, columns.start, frame) for frame in all_named(cell, "frame")]
            if shows_image(said.get("formula", "")):
                self._filling.add_image_formula(lines.start, columns.start, said["formula"])
            if (span := int(said.get("number-rows-spanned", 1))) > 1:
                self._filling.merged.append((lines.start, lines.start + span - 1, columns.start))
            if text.strip() or (isinstance(text, Number) and columns.stop <= limits.COLUMNS):
                filled.append((columns, text, style))
        if filled:
            self._fill(lines, filled)
        for height in _points(self._style(about).get("row-height", "")):
            self._filling.heights[lines.start] = height
        if about.get("visibility", "visible") != "visible":
            for line in lines if filled else lines[:1]:
                self._filling.hide_row(line, by_filter=about["visibility"] == "filter")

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

    def _place_picture(self, line: int, column: int, frame: Element) -> None:
        about = attributes(frame)
        members = [attributes(image).get("href", "") for image in all_named(frame, "image")]
        framing = self._framing(about)
        if framing != Framing():  # further images are stand-ins for the first, and only pixels can be cropped
            members.sort(key=lambda member: member.lower().endswith(".svg"))
        top, size = (sum(_points(about.get(key, ""))) for key in ("y", "height"))
        for member in members[:1]:
            line = self._filling.line_under(line, top, size)
            self._filling.place_picture(line, column, member, self._archive.picture(member), framing)

    def _framing(self, about: dict[str, str]) -> Framing:
        style = self._style(about)
        top, right, bottom, left = [*_points(style.get("clip", "").replace("auto", "0pt")), 0, 0, 0, 0][:4]
        turn = re.search(r"rotate ?\((-?[0-9.]{1,30})\)", about.get("transform", ""))
        return Framing(
            cuts=(left, top, right, bottom),
            is_in_points=any((left, top, right, bottom)),
            is_mirrored="horizontal" in style.get("mirror", ""),
            is_flipped="vertical" in style.get("mirror", ""),
            degrees=round(-math.degrees(float(turn[1])), 2) % 360 if turn else 0,
        )

    def _shown(self, cell: Element, said: dict[str, str], style: int) -> tuple[str, int]:
        kind = cell.get(f"{_OFFICE}value-type", "")
        paragraphs = [child for child in cell if local(child.tag) == "p"]
        if "error" in (value for key, value in cell.attrib.items() if local(key) == "value-type"):
            return UNREADABLE, 0
        if "formula" in said and not kind and not paragraphs:
            return UNREADABLE, 0
        if kind == "boolean":
            return "TRUE" if said.get("boolean-value") == "true" else "FALSE", style
        runs = [run for paragraph in paragraphs for run in (("\n", 0), *self._runs(paragraph, style))]
        text, style = emphasis(runs[1:])
        if kind == "date":
            return Date(" ".join(text.split()) or said.get("date-value", "").removesuffix("T00:00:00")), style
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


def read_ods(archive: Archive, budget: Budget) -> list[Filling]:
    return list(_Spreadsheet(archive, budget).read())
