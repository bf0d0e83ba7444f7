"""Reads CSV, TSV and XLSX files into rows of text, as a spreadsheet program would show them."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.files import not_utf_8, read_bytes, read_text
from card_data.reading.document import too_many_cards
from card_data.reading.lists.cells import shown

Row = tuple[int, list[str]]
_SEPARATORS = ",;\t|"
_ERRORS = frozenset({"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!", "#SPILL!"})
_MOST_ROWS = limits.CARDS + 100


class Grid(NamedTuple):
    """A sheet's rows that are not empty, each with its number. A CSV file's has no name."""

    name: str
    rows: list[Row]
    hidden: bool = False
    remarks: tuple[tuple[int, str, str], ...] = ()  # what to warn of if this sheet is used: row, message, fix


class Unreadable(str):
    """A cell that has no value to print."""

    cause = "is a formula that has no saved result, or whose result is an error."
    fix = "Open the file in a spreadsheet program, mend it if need be, and save it."


def read_grids(path: Path, score: Callable[[Grid], int], problems: list[Problem]) -> list[Grid]:
    """Every sheet of the file. `score` says how much a reading looks like a table of cards."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() in (".ods", ".numbers"):
        message = "This kind of spreadsheet cannot be read, or it has a password."
        raise InputError(Problem("file", message, "Save it as .xlsx or .csv, without a password.", str(path)))
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() in (".xlsx", ".xlsm"):
        return _workbook(path, data)
    text, encoding = read_text(path)
    if encoding == "windows-1252":
        problems.append(not_utf_8(path))
    return [_separated(path, text, score)]


def _row(line: int, cells: Iterable[str], path: Path) -> Row | None:
    row = [Unreadable(cell) if cell in _ERRORS else cell.strip() if type(cell) is str else cell for cell in cells]
    while row and not row[-1]:
        row.pop()
    if len(row) > limits.COLUMNS:
        message = f"The row is past the limit of {limits.COLUMNS} columns."
        raise InputError(Problem("limit", message, "Remove some.", str(path), line))
    return (line, row) if row else None


def _separated(path: Path, text: str, score: Callable[[Grid], int]) -> Grid:
    separators = "\t" + _SEPARATORS if path.suffix.lower() == ".tsv" else _SEPARATORS
    text = re.sub(r"\A```\w*(?=\n)|(?<=\n)```\s*\Z", "", text)  # pasted from a chat or a forum
    if stated := re.match(r'"?sep=(.)"?\n', text):
        separators, text = stated[1], text[stated.end() - 1 :]

    def read(separator: str, most: int, strict: bool) -> Grid:
        rows: list[Row] = []
        line = 1
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t", strict=strict)
        try:
            for cells in reader:
                if row := _row(line, cells, path):
                    rows.append(row)
                    if len(rows) > most:
                        break
                line = reader.line_num + 1
        except csv.Error as error:
            if "field limit" in str(error):
                message = f"A cell is past the limit of {limits.TEXT_CHARS:,} characters, or its quotes never close."
            else:
                message = "A cell that starts with a double quote does not end with one."
            if strict:
                fix = 'Put the whole cell in quotes, and write a quote inside it as "".'
                raise InputError(Problem("syntax", message, fix, str(path), line)) from None
        return Grid("", rows)

    best = max(separators, key=lambda separator: score(read(separator, 40, strict=False)))
    # Spaces after a closing quote are harmless, but a strict reader refuses them.
    text = re.sub(rf'(?m)((?:^|{re.escape(best)}) *"(?:[^"]|"")*+") *(?={re.escape(best)}|$)', r"\1", text)
    grid = read(best, _MOST_ROWS, strict=True)
    if len(grid.rows) > _MOST_ROWS:
        raise too_many_cards(path)
    return grid


def _workbook(path: Path, data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                message = f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 2**20} MiB."
                raise InputError(Problem("limit", message, "Save just the cards, in a new file.", str(path)))
            import openpyxl

            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
                return [_sheet(path, sheet, archive) for sheet in book.worksheets]
    except InputError:
        raise
    except Exception:  # the reader lets through whatever its zip and XML parsers raise
        message = "This is not a whole .xlsx workbook."
        raise InputError(
            Problem("file", message, "Open it in a spreadsheet program and save it again.", str(path))
        ) from None


def _sheet(path: Path, sheet: Any, archive: zipfile.ZipFile) -> Grid:
    from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple

    sheet.reset_dimensions()  # the stated size is often wrong, and can be enormous
    # The streaming reader tells neither of merged cells nor of formulas that were never calculated.
    xml = archive.read(sheet._worksheet_path).decode("utf-8", "replace")
    if min(xml.count("</row>"), xml.count("<v>") + xml.count("<is>")) > _MOST_ROWS:
        raise too_many_cards(path)
    pattern = r'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
    uncalculated = {coordinate_to_tuple(cell) for cell in re.findall(pattern, xml)}
    # Rows are padded out to their last styled cell, which may be thousands of columns past the last value.
    filled = set(re.findall(r'<c r="([A-Z]+)\d+"[^>]*(?<!/)>(?!</c>)', xml))
    widest = max(map(column_index_from_string, filled), default=None)
    if widest and widest > limits.COLUMNS:
        raise InputError(
            Problem("limit", f"A sheet is past the limit of {limits.COLUMNS} columns.", "Remove some.", str(path))
        )
    table: dict[int, list[str]] = {}
    dates: dict[int, int] = {}
    for line, cells in enumerate(islice(sheet.iter_rows(max_col=widest), 1_048_576), 1):
        texts = ("#N/A" if (line, at) in uncalculated else shown(cell) for at, cell in enumerate(cells, 1))
        if row := _row(line, texts, path):
            table[line] = row[1]
            dates = {
                at: line for at, cell in enumerate(cells) if getattr(cell, "is_date", False) and cell.value
            } | dates
    ends = (map(coordinate_to_tuple, pair) for pair in re.findall(r'<mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"', xml))
    merged = ((top, column, line) for (top, column), (bottom, _) in ends for line in range(top + 1, bottom + 1))
    for top, column, line in islice(merged, 10 * limits.CARDS):
        if line in table and len(table.get(top, ())) >= column:
            table[line] += [""] * (column - len(table[line]))
            table[line][column - 1] = table[top][column - 1]
    fix = "If you typed something like 1/4, format the column as text and type it again."
    remarks = [(line, f"{table[line][at]} is a date, and prints like that.", fix) for at, line in dates.items()]
    hidden = [line for line in map(int, re.findall(r'<row r="(\d+)"[^>]* hidden="(?:1|true)"', xml)) if line in table]
    if hidden:
        remarks.append((hidden[0], f"Hidden rows are read too ({len(hidden)}).", "A count of 0 leaves a card out."))
    return Grid(sheet.title, list(table.items()), sheet.sheet_state != "visible", tuple(remarks))
