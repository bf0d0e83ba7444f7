"""Hands a workbook to the reader of its format."""

from card_data.common.errors import InputError, Problem
from card_data.reading.lists.sources.sheet import Budget, Sheet
from card_data.reading.lists.sources.workbooks.archive import Archive
from card_data.reading.lists.sources.workbooks.filling import Filling
from card_data.reading.lists.sources.workbooks.image_formulas import put_addresses
from card_data.reading.lists.sources.workbooks.ods import read_ods
from card_data.reading.lists.sources.workbooks.xls import read_xls


def read_workbook(data: bytes, budget: Budget) -> list[Sheet]:
    try:
        fillings = _fillings(data, budget)
        put_addresses(fillings)
        return [filling.finish() for filling in fillings]
    except InputError:
        raise
    except Exception:  # a damaged file can make the zip, XML and .xls parsers raise anything
        message = "This is not a whole workbook, or it has a password."
        fix = "Open it in a spreadsheet program and save it again, as .xlsx without a password."
        raise InputError(Problem("file", message, fix, str(budget.path))) from None


def _fillings(data: bytes, budget: Budget) -> list[Filling]:
    if not data.startswith(b"PK"):
        return read_xls(data, budget)
    archive = Archive(data, budget)
    if "content.xml" in archive:
        return read_ods(archive, budget)
    from card_data.reading.lists.sources.workbooks.xlsx import read_xlsx  # openpyxl is slow to load

    return read_xlsx(archive, budget)
