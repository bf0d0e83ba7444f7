"""The translator's CSV file: reading it as people save it, and writing it so that a spreadsheet shows only text."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.cells import guarded, unguarded
from card_data.common.errors import InputError, Problem
from card_data.common.files import read_bytes
from card_data.common.text import Text, as_text
from card_data.reading.lists.sources.separated import check_long_lines
from card_data.reading.lists.sources.sheet import Budget

HEADER = ("source", "translation", "where")
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_MEANT = re.compile(r"(?i)^meant(:|$)\s*")


class Row(NamedTuple):
    """`notes` are the cells of any columns that the translator added. If it `is_meant`, its numbers may differ."""

    source: str
    translation: str = ""
    where: str = ""
    notes: tuple[str, ...] = ()
    line: int | None = None
    is_meant: bool = False


class Worksheet(NamedTuple):
    """`titles` are rows above the header. `code_page` is set if the file is not in Unicode."""

    rows: list[Row]
    note_headers: tuple[str, ...] = ()
    titles: tuple[tuple[str, ...], ...] = ()
    separator: str = ","
    code_page: str = ""
    warnings: tuple[Problem, ...] = ()


def written(sheet: Worksheet, path: Path) -> bytes:
    """With the mark that tells Excel that it is UTF-8. Raises `InputError` if it could not be read back."""
    text = io.StringIO()
    rows = [*sheet.titles, (*HEADER, *sheet.note_headers)]
    rows += [(row.source, row.translation, "MEANT: " * row.is_meant + row.where, *row.notes) for row in sheet.rows]
    # Every cell is quoted, so that a program that expects another separator cannot start a cell inside one.
    csv.writer(text, delimiter=sheet.separator, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in rows)
    data = text.getvalue().encode("utf-8-sig", "replace")
    if len(data) > limits.FILE_BYTES or data.count(b"\n") > limits.PHRASES:
        message = f"It would be past the limit of {limits.FILE_BYTES // 2**20} MiB or {limits.PHRASES:,} lines."
        raise Budget(path).refusal(message, "Remove the lines that are marked OLD, or split the deck.")
    return data


def _text(path: Path) -> Text:
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(Problem("file", "This is a workbook, not a CSV file.", "Save it as CSV UTF-8.", str(path)))
    return as_text(data, path)


def _cells(path: Path, text: str, separator: str, most: int | None = None) -> list[tuple[int, list[str]]]:
    """Each row that is not empty, with the line that it starts on. With `most`, a rough reading of the first few."""
    lines = (found[0] for found in re.finditer(".+\n?|\n", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=not most)
    rows, line = list[tuple[int, list[str]]](), 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                rows.append((line, [unguarded(cell.strip()) for cell in cells]))
            if len(rows) == most:
                break
            line = reader.line_num + 1
    except csv.Error as error:
        if not most:
            message = "A cell that starts with a double quote does not end with one."
            if "field limit" in str(error):
                message = f"A cell is past the limit of {limits.TEXT_CHARS:,} characters, or its quotes never close."
            fix = 'Put the whole cell in quotes, and write a quote inside it as "".'
            raise InputError(Problem("syntax", message, fix, str(path), line)) from None
    return rows


def _names(cells: list[str]) -> list[str]:
    return [cell.casefold().strip(" *:#") for cell in cells]


def _header(path: Path, text: str) -> tuple[str, int, int]:
    """The separator, how many rows come before the header, and its width."""
    for separator in _SEPARATORS:
        for count, (_, cells) in enumerate(_cells(path, text, separator, _TITLE_ROWS)):
            if {"source", "translation"} <= set(_names(cells)):
                return separator, count, len(cells)
    if re.search(r"(?i)source\W+translation", text[:2000]):
        message = "The three columns were opened as one."
        fix = "Import the file as UTF-8 with commas between the columns, or split it with Text to Columns."
    else:
        message = 'The file has no columns headed "source" and "translation".'
        fix = "Put those headers back. If it is not a translation, rename it."
    raise InputError(Problem("file", message, fix, str(path), 1))


def is_worksheet(path: Path) -> bool:
    """Whether `translate` wrote the file. A list of words may have two of its headers, but not its places too."""
    try:
        return any(row.where for row in read_worksheet(path).rows)
    except InputError:
        return False


def read_worksheet(path: Path) -> Worksheet:
    """Raises `InputError`."""
    read = _text(path)
    text, code_page = read.text, read.encoding if read.is_guessed else ""
    if not text.strip():
        return Worksheet([])
    budget, lines = Budget(path), text.count("\n")
    if lines > limits.PHRASES:
        message = f"The file is past the limit of {limits.PHRASES:,} lines."
        raise budget.refusal(message, "Remove those that are marked OLD.")
    check_long_lines(text, _SEPARATORS, budget)
    budget.check_cells(max(map(text.count, _SEPARATORS)))
    if start := re.match(r'(```\w*|"?sep=."?)(?=\n)', text):
        text = text[start.end() :]
    text = re.sub(r"\n```\s*\Z", "\n", text)
    separator, count, width = _header(path, text)
    budget.check_cells(width * lines)
    between = re.escape(separator)
    # Spaces after a closing quote are harmless, but a strict reader refuses them.
    if '" ' in text:
        text = re.sub(rf'(?m)((?:^|{between}) *"(?:[^"]|"")*+") *(?={between}|$)', r"\1", text)
    found = _cells(path, text, separator)
    header = found[count][1]
    names = _names(header)
    if names.count("source") > 1 or names.count("translation") > 1:
        message = 'Two columns are headed "source", or two "translation".'
        raise InputError(Problem("file", message, "Rename the one that is not to be used.", str(path), found[count][0]))
    places = [names.index(name) if name in names else None for name in HEADER]
    others = [at for at in range(len(header)) if at not in places]
    rows = []
    for line, cells in found[count + 1 :]:
        if any(cells[len(header) :]):
            fix = f'Put quotes round a cell that holds "{separator}", and give a column of notes a header.'
            raise InputError(Problem("syntax", "The row has more cells than the header.", fix, str(path), line))
        cells += [""] * len(header)
        if _names(cells[: len(header)]) != names:
            source, translation, where = ("" if at is None else cells[at] for at in places)
            where, marks = _MEANT.subn("", where)
            rows.append(Row(source, translation, where, tuple(cells[at] for at in others), line, bool(marks)))
    titles = tuple(tuple(cells) for _, cells in found[:count])
    note_headers = tuple(header[at] for at in others)
    return Worksheet(rows, note_headers, titles, separator, code_page, tuple(read.warnings(path)))
