"""Reads an .xlsx workbook as it looks.

Its XML is streamed with the standard library's parser. calamine gives no number formats, runs or pictures. openpyxl
gives a formula or its result but not both, no picture in a cell, and runs and merges only by loading the whole
workbook. What they lack lies in the same elements as the values. The tests hold the values to calamine's.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from card_data.common import limits
from card_data.reading.lists.sources import xlsx_pictures
from card_data.reading.lists.sources.number_formats import BUILT_IN, shown_number, shown_text
from card_data.reading.lists.sources.runs import emphasis
from card_data.reading.lists.sources.sheet import Budget, Date, Filling, Sheet, Unreadable, tidy
from card_data.reading.lists.sources.zipped import (
    Archive,
    all_named,
    attributes,
    check_rows,
    first_named,
    local,
    stream,
)
from card_data.wording.markup import BOLD, ITALIC, STRIKE

_STYLES = {"b": BOLD, "i": ITALIC, "strike": STRIKE}
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?([0-9]{1,7})")
_IMAGE_FORMULA = re.compile(r'(?i)(?:_xlfn\.)?IMAGE\("(https?://[^"]+)"')
_UNREADABLE = Unreadable("#N/A")
# Runs of text. One with no style of its own has its cell's.
_Runs = list[tuple[str, int | None]]


class _Format(NamedTuple):
    number: str
    style: int


def _is_on(value: str | None) -> bool:
    return value in ("1", "true")


def _style(font: Iterable[Element]) -> int:
    return sum({_STYLES.get(local(part.tag), 0) for part in font if _is_on(part.get("val", "1"))})


def _text(element: Element) -> str:
    text = element.text or ""
    if "_x" in text:
        text = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return tidy(text)


def _runs(item: Element) -> _Runs:
    """A string's runs, without the readings that Japanese text carries."""
    runs: _Runs = []
    for child in item:
        if local(child.tag) == "t":
            runs.append((_text(child), None))
        elif local(child.tag) == "r":
            parts = {local(part.tag): part for part in child}
            if "t" in parts:
                runs.append((_text(parts["t"]), _style(parts["rPr"]) if "rPr" in parts else None))
    return runs


def _joined(runs: _Runs, style: int) -> tuple[str, int]:
    return emphasis([(words, style if own is None else own) for words, own in runs])


@cache
def _column(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _formats(styles: Element | None) -> list[_Format]:
    written = all_named(first_named(styles, "numFmts"), "numFmt")
    codes = BUILT_IN | {int(code.get("numFmtId", 0)): code.get("formatCode") or "General" for code in written}
    fonts = dict(enumerate(map(_style, all_named(first_named(styles, "fonts"), "font"))))
    return [
        _Format(codes.get(int(each.get("numFmtId", 0)), "General"), fonts.get(int(each.get("fontId", 0)), 0))
        for each in all_named(first_named(styles, "cellXfs"), "xf")
    ]


class _Workbook:
    def __init__(self, archive: Archive, budget: Budget) -> None:
        self._archive, self._budget = archive, budget
        part = dict(archive.links("").values()).get("officeDocument", "xl/workbook.xml")
        book, links = archive.tree(part), archive.links(part)
        if book is None or local(book.tag) != "workbook":
            raise ValueError("It has no workbook.")
        parts = dict(links.values())
        self._sheets = []
        sheets = all_named(book, "sheet")
        if len(sheets) > limits.LIST_SHEETS:
            raise budget.too_many_sheets()
        for sheet in map(attributes, sheets):
            kind, name = links[sheet["id"]]
            if kind == "worksheet":
                xml = archive.xml(name)
                # Counting is many times quicker than parsing, so what is too large is refused first.
                budget.check_height(min(xml.count(b"</row>"), xml.count(b"<v>") + xml.count(b"<is>")))
                check_rows(xml.count(b"<row"), budget)
                self._sheets.append((sheet, name, xml))
        self._from_1904 = any(_is_on(each.get("date1904")) for each in all_named(book, "workbookPr"))
        self._recalculates = any(_is_on(each.get("fullCalcOnLoad")) for each in all_named(book, "calcPr"))
        self._formats = dict(enumerate(_formats(archive.tree(parts.get("styles", "")))))
        self._cell_pictures = xlsx_pictures.in_cells(archive)
        self._strings: list[_Runs] = []
        self._joined: dict[tuple[int, int], tuple[str, int]] = {}
        if strings := archive.xml(parts.get("sharedStrings", "")):
            budget.check_cells(strings.count(b"<si"))
            self._strings = [_runs(element) for _, name, element in stream(strings, "si", budget) if name == "si"]

    def read(self) -> list[Sheet]:
        return [self._sheet(*sheet) for sheet in self._sheets]

    def _sheet(self, about: dict[str, str], part: str, xml: bytes) -> Sheet:
        filling = Filling(self._budget, about["name"])
        filling.sheet.is_hidden = about.get("state", "visible") != "visible"
        formulas: dict[tuple[int, int], bool] = {}  # whether each one's saved result is 0
        heights: dict[int, float] = {}
        merged: list[tuple[int, int, int]] = []
        line = 0
        for _, name, element in stream(xml, "row", self._budget):
            if name == "row":
                line = int(element.get("r") or line + 1)
                self._row(element, line, filling, formulas)
                if _is_on(element.get("hidden")):
                    filling.sheet.hidden_rows.add(line)
                if height := element.get("ht"):
                    heights[line] = float(height)
            elif name == "col" and _is_on(element.get("hidden")):
                first = int(element.get("min", 1))
                hidden = range(max(0, first - 1), min(int(element.get("max", first)), limits.COLUMNS))
                self._budget.spend(len(hidden))  # a sheet could hide the same ones over and over
                filling.sheet.hidden_columns.update(hidden)
            elif name == "mergeCell" and len(ends := _REFERENCE.findall(element.get("ref", ""))) == 2:
                merged.append((int(ends[0][1]), int(ends[1][1]), _column(ends[0][0])))
        filling.merge_down(merged)
        if self._recalculates and all(formulas.values()):
            # A program that cannot calculate saves 0 for every formula, and asks the next one to work them out.
            for line, column in formulas:
                filling.put(line, column, _UNREADABLE)
        xlsx_pictures.place_floating(self._archive, part, heights, filling)
        return filling.finish()

    def _row(self, row: Element, line: int, filling: Filling, formulas: dict[tuple[int, int], bool]) -> None:
        column = -1
        for cell in row:
            reference = cell.get("r")
            column = _column(reference.rstrip("0123456789")[:4]) if reference else column + 1
            if not len(cell):
                continue
            parts = {local(part.tag): part for part in cell}
            if member := self._cell_pictures.get(cell.get("vm", "")):
                filling.place_picture(line, column, member, self._archive.picture(member))
            elif "f" in parts and (image := _IMAGE_FORMULA.match(parts["f"].text or "")):
                filling.put(line, column, image[1])
            else:
                filling.put(line, column, *self._shown(cell, parts))
                if "f" in parts and "v" in parts and parts["v"].text:
                    formulas[line, column] = parts["v"].text == "0"

    def _shared(self, index: int, style: int) -> tuple[str, int]:
        """A string of many runs is joined once, however many cells show it."""
        runs = self._strings[index]
        if len(runs) == 1:
            return _joined(runs, style)
        if (index, style) not in self._joined:
            self._joined[index, style] = _joined(runs, style)
        return self._joined[index, style]

    def _shown(self, cell: Element, parts: dict[str, Element]) -> tuple[str, int]:
        kind = cell.get("t", "n")
        number, style = self._formats.get(int(cell.get("s") or 0)) or _Format("General", 0)
        value = _text(parts["v"]) if "v" in parts else ""
        if "is" in parts or (kind == "s" and value):
            text, style = _joined(_runs(parts["is"]), style) if "is" in parts else self._shared(int(value), style)
            return text if number == "General" else shown_text(text, number), style
        if kind == "e" or (not value and "f" in parts and kind != "str"):
            return _UNREADABLE, 0
        if kind == "str" or not value.strip():
            return value, style
        if kind == "b":
            return "TRUE" if _is_on(value) else "FALSE", style
        if kind == "d":
            return Date(value.rstrip("Z").removesuffix("T00:00:00")), style
        return shown_number(float(value), number, self._from_1904), style


def read_xlsx(archive: Archive, budget: Budget) -> list[Sheet]:
    return _Workbook(archive, budget).read()
