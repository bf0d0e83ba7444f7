"""Reads an Excel 97–2003 workbook as it looks, but for its pictures."""

import io
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from card_data.reading.lists.sources.number_formats import BUILT_IN, shown_number, shown_text
from card_data.reading.lists.sources.runs import emphasis
from card_data.reading.lists.sources.sheet import Budget, Filling, Sheet, Unreadable, tidy
from card_data.wording.markup import BOLD, ITALIC, STRIKE

_BOLD_WEIGHT = 600


def read_xls(data: bytes, budget: Budget) -> list[Sheet]:
    _refuse_loops(CompDoc(data, io.StringIO()).SSAT)
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    )
    sheets = []
    for index in range(book.nsheets):
        sheets.append(_sheet(book, book.sheet_by_index(index), budget))
        book.unload_sheet(index)
    for sheet in sheets:
        sheet.has_lost_pictures = b"\x89PNG\r\n" in data or b"\xff\xd8\xff\xe0" in data
    return sheets


def _refuse_loops(following: list[int]) -> None:
    """xlrd follows a chain of short sectors for ever, if a damaged one leads back into itself."""
    reached_from: dict[int, int] = {}
    for start in range(len(following)):
        sector = start
        while 0 <= sector < len(following) and sector not in reached_from:
            reached_from[sector] = start
            sector = following[sector]
        if reached_from.get(sector) == start:
            raise ValueError("Its sectors form a loop.")


def _sheet(book: Any, sheet: Any, budget: Budget) -> Sheet:
    filling = Filling(budget, sheet.name)
    filling.sheet.is_hidden = bool(sheet.visibility)
    filling.sheet.hidden_rows = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden}
    filling.sheet.hidden_columns = {column for column, about in sheet.colinfo_map.items() if about.hidden}
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                filling.put(row + 1, column, *_shown(book, sheet, row, column))
    filling.merge_down([(top + 1, bottom, column) for top, bottom, column, _ in sheet.merged_cells])
    return filling.finish()


def _style(font: Any) -> int:
    emphases = ((BOLD, font.weight >= _BOLD_WEIGHT), (ITALIC, font.italic), (STRIKE, font.struck_out))
    return sum(style for style, is_on in emphases if is_on)


def _shown(book: Any, sheet: Any, row: int, column: int) -> tuple[str, int]:
    cell = sheet.cell(row, column)
    look = book.xf_list[cell.xf_index]
    style = _style(book.font_list[look.font_index])
    written = book.format_map.get(look.format_key)
    number = (written and written.format_str) or BUILT_IN.get(look.format_key, "General")
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Unreadable("#N/A"), 0
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE", style
    if cell.ctype != xlrd.XL_CELL_TEXT:
        return shown_number(cell.value, number, bool(book.datemode)), style
    changes = sheet.rich_text_runlist_map.get((row, column), [])
    starts = [(0, style), *((start, _style(book.font_list[font])) for start, font in changes)]
    ends = [*(start for start, _ in changes), len(cell.value)]
    text, style = emphasis([(tidy(cell.value[start:end]), own) for (start, own), end in zip(starts, ends, strict=True)])
    return shown_text(text, number), style
