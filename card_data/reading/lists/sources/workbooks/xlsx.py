"""Reads an .xlsx workbook with openpyxl.

Its parsers are called one by one. `load_workbook` would give a formula or its result but not both, lose the pictures
in cells, and make an object for every cell of a merged range, of which a small file can name billions.
"""

import io
import warnings
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl.cell.text import Text
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils.datetime import CALENDAR_MAC_1904, to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.filters import AutoFilter

from card_data.common import limits
from card_data.reading.lists.sources.sheet import Budget, tidy
from card_data.reading.lists.sources.workbooks import xlsx_pictures
from card_data.reading.lists.sources.workbooks.archive import Archive, all_named, attributes, first_named, local
from card_data.reading.lists.sources.workbooks.filling import UNREADABLE, Filling, emphasis, style_of
from card_data.reading.lists.sources.workbooks.image_formulas import shows_image
from card_data.reading.lists.sources.workbooks.number_formats import BUILT_IN, shown_number, shown_text
from card_data.reading.lists.sources.workbooks.xlsx_parts import Parts

# Runs of text. One with no style of its own has its cell's.
_Runs = list[tuple[str, int | None]]
_ON = ("1", "true")
_MOST_COLUMNS = 16_384  # that Excel can give a width or hide


class _SheetParser(WorkSheetParser):  # type: ignore[misc]
    """Gives a cell's formula and the number of its picture, beside its value."""

    def parse_cell(self, element: Element) -> dict[str, Any]:
        if (inline := element.find(INLINE_STRING)) is not None:
            element.remove(inline)
        try:
            cell: dict[str, Any] = super().parse_cell(element)
        except ValueError:  # such as NaN
            cell = {"column": self.col_counter, "value": None, "data_type": "e", "style_id": 0}
        if inline is not None:
            cell["value"] = _runs(inline)
        elif cell["value"] is None:
            cell["value"] = element.findtext(VALUE_TAG, "")
        elif element.get("t") == "str":
            cell["value"] = _text(cell["value"])
        cell["picture"] = element.get("vm")
        if (formula := element.find(FORMULA_TAG)) is not None:
            cell["formula"] = formula.text or ""
            if formula.get("t") == "shared" and formula.get("si") in self.shared_formulae:
                cell["formula"] = self.parse_formula(element)
            elif shows_image(cell["formula"]):
                self.parse_formula(element)  # for the cells that it was filled down to
            if cell["value"] == "" and element.get("t") not in ("str", "s", "inlineStr"):
                cell["data_type"] = "e"
        return cell


class _Workbook:
    def __init__(self, archive: Archive, budget: Budget) -> None:
        self._parts, self._budget = Parts(archive), budget
        name = dict(self._parts.links("").values()).get("officeDocument", "xl/workbook.xml")
        self._links, self._book = self._parts.links(name), WorkbookParser(self._parts, name, keep_links=False)
        whole = self._parts.whole_tree(name)
        if len(all_named(whole, "sheet")) > limits.LIST_SHEETS:
            raise budget.too_many_sheets()
        # openpyxl takes this to be set where the file does not say.
        self._recalculates = attributes(first_named(whole, "calcPr")).get("fullCalcOnLoad") in _ON
        self._book.parse()
        named = dict(self._links.values())
        self._sheets = [
            (about, link.Target, self._sheet_xml(link.Target))
            for about, link in self._book.find_sheets()
            if link.Type.endswith("/worksheet")
        ]
        strings = iterparse(io.BytesIO(self._parts.read(named.get("sharedStrings", "")) or b"<missing/>"))
        self._strings = [_runs(element) for _, element in strings if local(element.tag) == "si"]
        styles = Stylesheet.from_tree(self._parts.tree(named.get("styles", "")))
        codes, fonts = BUILT_IN | styles.custom_formats, dict(enumerate(map(_style, styles.fonts)))
        looks = ((codes.get(look.numFmtId) or "General", fonts.get(look.fontId, 0)) for look in styles.cellXfs.xf)
        self._looks = dict(enumerate(looks))
        self._cell_pictures = xlsx_pictures.in_cells(self._parts)
        self._joined: dict[tuple[int, int], tuple[object, tuple[str, int]]] = {}

    def _sheet_xml(self, part: str) -> bytes:
        xml = self._parts.read(part)
        self._budget.check_height(min(xml.count(b"</row>"), xml.count(b"<v>") + xml.count(b"<is>")))
        if (columns := xml.count(b"<col ")) > _MOST_COLUMNS:
            self._budget.check_width(columns, None)
        return xml

    def read(self) -> Iterator[Filling]:
        for about, part, xml in self._sheets:
            filling = Filling(self._budget, about.name)
            filling.sheet.is_hidden = about.state not in ("visible", None)
            parser = _SheetParser(io.BytesIO(xml), self._strings, data_only=True)
            self._read_cells(parser, filling)
            links = self._parts.links(part).values()
            self._read_layout(parser, [name for kind, name in links if kind == "table"], filling)
            for drawing in (name for kind, name in links if kind == "drawing"):
                xlsx_pictures.place_floating(self._parts, drawing, filling)
            yield filling

    def _read_cells(self, parser: _SheetParser, filling: Filling) -> None:
        results = {}
        for line, cells in parser.parse():
            for cell in cells:
                column = cell["column"] - 1
                if member := self._cell_pictures.get(cell["picture"]):
                    filling.place_picture(line, column, member, self._parts.archive.picture(member))
                    continue
                self._put(cell, line, column, filling)
                if "formula" in cell and shows_image(cell["formula"]):
                    filling.add_image_formula(line, column, cell["formula"])
                elif "formula" in cell and cell["value"] != "":
                    results[line, column] = cell["value"]
        if self._recalculates and all(str(result) == "0" for result in results.values()):
            # A program that cannot calculate saves 0 for every formula, and asks the next one to work them out.
            for line, column in results:
                filling.put(line, column, UNREADABLE)

    def _put(self, cell: dict[str, Any], line: int, column: int, filling: Filling) -> None:
        value, (code, style) = cell["value"], self._looks.get(cell["style_id"], ("General", 0))
        if cell["data_type"] == "e":
            filling.put(line, column, UNREADABLE)
        elif isinstance(value, str | list):
            text, style = (value, style) if isinstance(value, str) else self._join(value, style)
            filling.put(line, column, shown_text(text, code) if text else "", style, text)
        elif isinstance(value, bool):
            filling.put(line, column, str(value).upper(), style)
        elif isinstance(value, int | float):
            filling.put(line, column, shown_number(value, code, self._book.wb.epoch == CALENDAR_MAC_1904), style)
        else:
            filling.put(line, column, shown_number(to_excel(value), BUILT_IN[14] if code == "General" else code), style)

    def _join(self, runs: _Runs, style: int) -> tuple[str, int]:
        """A text of many runs is joined once, however many cells show it. It is kept, so that its id is not reused."""
        if (id(runs), style) not in self._joined:
            spans = [(words, style if own is None else own) for words, own in runs]
            self._joined[id(runs), style] = runs, emphasis(spans)
        return self._joined[id(runs), style][1]

    def _read_layout(self, parser: _SheetParser, tables: list[str], filling: Filling) -> None:
        for about in parser.column_dimensions.values():
            if about.get("hidden") in _ON:
                last = min(int(about.get("max", about["min"])), limits.COLUMNS)
                filling.sheet.hidden_columns.update(range(int(about["min"]) - 1, last))
        filters = [getattr(parser, "auto_filter", AutoFilter())]
        filters += (AutoFilter.from_tree(each) for n in tables for each in all_named(self._parts.tree(n), "autoFilter"))
        # A column is also listed just to hide its button.
        used = [each for each in filters if any(c.showButton and not c.hiddenButton for c in each.filterColumn)]
        filtered = [CellRange(each.ref) for each in used]
        if usual := getattr(parser, "sheet_format", None):
            filling.usual_height = usual.defaultRowHeight or filling.usual_height
        for number, about in parser.row_dimensions.items():
            line = int(number)
            if about.get("ht"):
                filling.heights[line] = float(about["ht"])
            if about.get("hidden") in _ON:
                self._budget.spend(len(filtered))
                filling.hide_row(line, by_filter=any(each.min_row < line <= each.max_row for each in filtered))
        merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
        filling.merged += [(each.min_row, each.max_row, each.min_col - 1) for each in merged]


def _style(font: Any) -> int:
    return style_of(font.b, font.i, font.strike)


def _runs(element: Element) -> str | _Runs:
    """openpyxl's own rich text drops the runs after a plain start, and misreads an escaped underscore."""
    text = Text.from_tree(element)
    element.clear()
    plain = _text(text.t or "")
    runs = [(_text(run.t or ""), None if run.rPr is None else _style(run.rPr)) for run in text.r]
    return [(plain, None), *runs] if runs else plain


def _text(text: str) -> str:
    if "_x" in text:  # an escape may be half of a pair
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return tidy(text)


def read_xlsx(archive: Archive, budget: Budget) -> list[Filling]:
    with warnings.catch_warnings(action="ignore"):  # of what openpyxl would not save again
        return list(_Workbook(archive, budget).read())
