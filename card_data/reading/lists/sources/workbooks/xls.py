"""Reads an Excel 97–2003 workbook with xlrd, which gives all but its pictures."""

import io
import struct
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from card_data.reading.lists.sources.sheet import Budget, tidy
from card_data.reading.lists.sources.workbooks.filling import UNREADABLE, Filling, emphasis, style_of
from card_data.reading.lists.sources.workbooks.number_formats import BUILT_IN, BY_COMPUTER, shown_number, shown_text

_BOLD_WEIGHT = 600
_FILTER_MODE, _DIMENSIONS = 0x9B, 0x200  # records of a sheet, in this order


def read_xls(data: bytes, budget: Budget) -> list[Filling]:
    _refuse_loops(CompDoc(data, io.StringIO()).SSAT)
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
    )
    fillings, has_pictures = [], b"\x89PNG\r\n" in data or b"\xff\xd8\xff\xe0" in data
    for index in range(book.nsheets):
        fillings.append(_sheet(book, book.sheet_by_index(index), budget))
        fillings[-1].sheet.has_lost_pictures = has_pictures
        book.unload_sheet(index)
    return fillings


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


def _sheet(book: Any, sheet: Any, budget: Budget) -> Filling:
    filling = Filling(budget, sheet.name)
    filling.sheet.is_hidden = bool(sheet.visibility)
    hidden = [row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden]
    by_filter = bool(hidden) and _is_filtered(book, sheet)
    for line in hidden:
        filling.hide_row(line, by_filter)
    filling.sheet.hidden_columns = {column for column, about in sheet.colinfo_map.items() if about.hidden}
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                filling.put(row + 1, column, *_shown(book, sheet, row, column))
    filling.merged += [(top + 1, bottom, column) for top, bottom, column, _ in sheet.merged_cells]
    return filling


def _is_filtered(book: Any, sheet: Any) -> bool:
    """xlrd passes over the record that says so."""
    at, kind = book._sh_abs_posn[sheet.number], 0
    while kind not in (_FILTER_MODE, _DIMENSIONS) and at + 4 <= len(book.mem):
        kind, size = struct.unpack_from("<HH", book.mem, at)
        at += 4 + size
    return kind == _FILTER_MODE


def _style(font: Any) -> int:
    return style_of(font.weight >= _BOLD_WEIGHT, font.italic, font.struck_out)


def _shown(book: Any, sheet: Any, row: int, column: int) -> tuple[str, int, str]:
    """The cell as it is shown, its style, and any text before its format was applied."""
    cell = sheet.cell(row, column)
    look = book.xf_list[cell.xf_index]
    style = _style(book.font_list[look.font_index])
    written = None if look.format_key in BY_COMPUTER else book.format_map.get(look.format_key)
    number = (written and written.format_str) or BUILT_IN.get(look.format_key, "General")
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return UNREADABLE, 0, ""
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE", style, ""
    if cell.ctype != xlrd.XL_CELL_TEXT:
        return shown_number(cell.value, number, bool(book.datemode)), style, ""
    changes = sheet.rich_text_runlist_map.get((row, column), [])
    starts = [(0, style), *((start, _style(book.font_list[font])) for start, font in changes)]
    ends = [*(start for start, _ in changes), len(cell.value)]
    text, style = emphasis([(tidy(cell.value[start:end]), own) for (start, own), end in zip(starts, ends, strict=True)])
    return shown_text(text, number), style, text
