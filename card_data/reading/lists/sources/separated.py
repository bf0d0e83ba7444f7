"""Reads CSV, TSV and plain lines of text, and finds the separator by the shape that it gives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from card_data.common import limits
from card_data.common.cells import unguarded
from card_data.common.errors import InputError, Problem
from card_data.reading.lists.sources.sheet import MOST_ROWS, Budget, Row, Sheet, trimmed
from card_data.reading.lists.vocabulary import vocabulary

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = ",;\t|"
_SAMPLE_LINES, _SAMPLE_ROWS = 2000, 60
# A spreadsheet program may end a line with 16,384 empty cells, and quoted text holds separators too.
_MOST_SEPARATORS = 100_000
_MOST_CUT = 3  # rows that run far past the table are a slip. More of them are a table past the limit
# A record: the line that it starts on, and its cells.
_Record = tuple[int, list[str]]


@lru_cache(maxsize=2)  # the editor checks an edit by reading it, then loads it, and starts the next edit from it
def read_separated(text: str, path: Path) -> Sheet:
    """The sheet is shared, and must not be changed."""
    text, budget = text.rstrip("\n "), Budget(path)
    if stated := re.match(r'"?sep=([^"\n])"?(?=\n|\Z)', text):
        separator, text = stated[1], text[stated.end() :]
        check_long_lines(text, separator, budget)
    else:
        check_long_lines(text, _SEPARATORS, budget)
        separator = _find_separator(text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES], budget)
    most_rows = text.count("\n") + 1
    if most_rows > MOST_ROWS or (separator and most_rows + text.count(separator) > limits.LIST_CELLS):
        _check_size(text, separator, budget)
    lines = text.split("\n")
    sheet = budget.new_sheet()
    sheet.separator, after_gap = separator, True
    for line, cells in _records(lines, separator, budget):
        if not any(cells) or not (row := trimmed(map(unguarded, cells))):
            after_gap = True
            continue
        budget.spend(len(row))
        if len(row) > limits.COLUMNS and sheet.rows and sheet.rows[-1].typed > 1 and len(sheet.cut_rows) < _MOST_CUT:
            usual = min(sheet.rows[-1].typed, limits.COLUMNS)
            sheet.cut_rows[line] = next(filter(None, row[usual:]))
            cells, row = cells[:usual], trimmed(row[:usual]) or ["…"]
        budget.check_width(len(row), line)
        sheet.rows.append(Row(line, row, after_gap, len(cells)))
        budget.check_height(len(sheet.rows))
        after_gap = False
    _rejoin(sheet, lines)
    return sheet


def _rejoin(sheet: Sheet, lines: list[str]) -> None:
    """In a list that was typed by hand, a comma before a space and a word, or in brackets, is a part of the text.

    That is believed only of a row that has too many cells, and has just enough that way.
    """
    if sheet.separator not in (",", ";") or not sheet.rows:
        return
    usual, mark = sheet.rows[0].typed, sheet.separator
    if usual < 2 or f"{mark} " in lines[sheet.rows[0].line - 1]:
        return
    for index, row in enumerate(sheet.rows):
        if len(row.cells) > usual and row.line not in sheet.cut_rows and '"' not in (line := lines[row.line - 1]):
            cells = re.split(rf"{mark}(?! +(?:[^\W\d_]|[$€£]))", line)
            if len(cells) != usual:
                cells = re.split(rf"{mark}(?![^][(){{}}]{{0,200}}[])}}])", line)
            if len(cells) == usual:
                sheet.rows[index] = row._replace(cells=trimmed(unguarded(cell.strip()) for cell in cells), typed=usual)
                sheet.rejoined_rows.add(row.line)


def check_long_lines(text: str, separators: str, budget: Budget) -> None:
    """Refuse a line of far too many cells, which a CSV reader would make before any could be counted."""
    start = 0
    while start + _MOST_SEPARATORS < len(text):
        end = text.rfind("\n", start, start + _MOST_SEPARATORS)
        if end < 0:
            end = text.find("\n", start)
            if end < 0:
                end = len(text)
            cells = max(text.count(separator, start, end) for separator in separators)
            if cells > _MOST_SEPARATORS:
                budget.check_width(cells, text.count("\n", 0, start) + 1)
        start = end + 1


def _reader(lines: Iterator[str], separator: str, strict: bool) -> "Reader":
    ended = (f"{line}\n" for line in lines)
    return csv.reader(ended, delimiter=separator or "\0", skipinitialspace=separator not in "\t ", strict=strict)


def _rough_rows(lines: Iterable[str], separator: str, budget: Budget) -> Iterator[list[str]]:
    """Quotes can carry one row over many lines, so its separators are counted as they go in."""
    separators = 0

    def counted() -> Iterator[str]:
        nonlocal separators
        for line in lines:
            separators += line.count(separator or "\0")
            if separators > _MOST_SEPARATORS:
                budget.check_width(separators, None)
            yield line

    with suppress(csv.Error):
        for row in _reader(counted(), separator, strict=False):
            separators = 0
            if any(row):
                yield row


def _check_size(text: str, separator: str, budget: Budget) -> None:
    """Nothing is kept, and counting stops at a limit, so a file that is far past one is refused without being read."""
    cells = 0
    for rows, row in enumerate(_rough_rows((line[0] for line in re.finditer(".+", text)), separator, budget), 1):
        cells += len(row) - row.count("")
        budget.check_height(rows)
        budget.check_cells(cells)


def _find_separator(lines: list[str], budget: Budget) -> str:
    """The separator that gives rows of one width, or nothing for a list with one card on each line."""
    order = "\t,;|" if budget.path.suffix.lower() == ".tsv" else _SEPARATORS
    scores = {separator: _score(lines, separator, budget) for separator in order}
    best = max(order, key=scores.__getitem__)
    return best if scores[best] > 0 else ""


def _score(lines: list[str], separator: str, budget: Budget) -> float:
    rows = list(islice(_rough_rows(lines, separator, budget), _SAMPLE_ROWS))
    split = [row[: limits.COLUMNS] for row in rows if len(row) > 1]
    if not split:
        return 0
    words = vocabulary()
    known = max(len({words.meaning(cell) for cell in row} - {None}) for row in split[:30])
    width, even = Counter(map(len, split)).most_common(1)[0]
    heads_one_column = len(rows[0]) == 1 and words.meaning(rows[0][0]) is not None
    if separator != "\t":
        # In a sentence, a comma has a space after it.
        start = "\n".join(lines[:_SAMPLE_ROWS])
        is_prose = start.count(f"{separator} ") >= 0.8 * start.count(separator) and separator != "|"
        is_headed = known > 1 or (known == 1 and any(map(words.meaning, split[0])) and split[0] is rows[0])
        if not is_headed and (len(split) < 0.6 * len(rows) or (is_prose and (heads_one_column or even < len(rows)))):
            return 0
    # Another separator's cells keep their quotes, or have a tab inside them.
    strays = sum(any('";"' in cell or '","' in cell or "\t" in cell.strip() for cell in row) for row in rows)
    return max(0.01, min(known, 3) + (len(split) + even - 2 * strays) / len(rows) + min(width, 20) / 50)


def _records(lines: list[str], separator: str, budget: Budget) -> Iterator[_Record]:
    if separator in ("\t", "") and not _is_quoted(lines, separator):
        return ((at, line.split(separator or "\n")) for at, line in enumerate(lines, 1))
    return _quoted_records(lines, separator, budget)


def _is_quoted(lines: list[str], separator: str) -> bool:
    """Whether quotes enclose cells. Between tabs they need not, and are then a part of the text."""
    if not any('"' in line for line in lines):
        return False
    trimmed_lines = (re.sub(r'" +(?=\t|$)', '"', line) for line in lines)
    try:
        for cells in _reader(trimmed_lines, separator, strict=True):
            # A cell that holds the end of one row and the start of the next has swallowed them.
            if any("\n" in cell and re.search(r"\n\s*[^\t\n ][^\t\n]*\t", cell) for cell in cells):
                return False
    except csv.Error:
        return False
    return True


def _quoted_records(lines: list[str], separator: str, budget: Budget) -> Iterator[_Record]:
    done, width = 0, 0
    while done < len(lines):
        start = done
        reader = _reader((lines[at] for at in range(start, len(lines))), separator, strict=True)
        try:
            for cells in reader:
                yield done + 1, cells
                done, width = start + reader.line_num, max(width, len(cells))
            return
        except csv.Error as error:
            mended = None if "field limit" in str(error) else _mend(lines, done, separator, width)
            if mended is None:
                raise _syntax_error(budget, done + 1, "field limit" in str(error)) from None
            yield done + 1, mended[1]
            done, width = done + mended[0], max(width, len(mended[1]))


def _mend(lines: list[str], start: int, separator: str, width: int) -> tuple[int, list[str]] | None:
    """A record whose quotes break the rules but can be read in one way only: its number of lines, and its cells."""
    reader = _reader((lines[at] for at in range(start, len(lines))), separator, strict=False)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    mark = re.escape(separator or "\0")
    whole = "\n".join(lines[start : start + reader.line_num])
    cell = rf'(?: *+"(?:[^"]|"")*+" *+|(?! *")[^{mark}]*+)'
    if re.fullmatch(rf"{cell}(?:{mark}{cell})*+", whole):
        return reader.line_num, cells  # only spaces after a closing quote
    # Quotes inside a cell that were not doubled, or were written with a backslash.
    loose = re.compile(rf' *"(.*?)" *(?={mark}|\Z)|((?:"[^"\n]*"|[^{mark}"\n])*+)', re.DOTALL)
    last = re.compile(r' *"(.*)" *\Z|(.*)', re.DOTALL)
    for count, text in ((1, lines[start]), (reader.line_num, whole)):
        cells, at = [], 0
        while len(cells) <= limits.COLUMNS and len(text) <= 10 * limits.TEXT_CHARS and (match := loose.match(text, at)):
            if len(cells) == width - 1 and match[1] is not None and text.rstrip().endswith('"'):
                match = last.match(text, at) or match
            cells.append(match[2] if match[1] is None else re.sub(r'""|\\"', '"', match[1]))
            at = match.end() + 1
            if text[match.end() : at] != separator:
                break
        is_whole = at > len(text) and all(cell.count('"') % 2 == 0 for cell in cells)
        if is_whole and len(cells) == (width or len(cells)):
            return count, cells
    # A lone quote is only a letter, if this line and the next are whole rows without it.
    two = [line.split(separator or "\0") for line in lines[start : start + 2]]
    is_lone = lines[start].count('"') == 1 and width > 2 and all(len(cells) == width for cells in two)
    return (1, two[0]) if is_lone else None


def _syntax_error(budget: Budget, line: int, is_too_long: bool) -> InputError:
    if is_too_long:
        message = f"A cell is past the limit of {limits.TEXT_CHARS:,} characters, or its quotes never close."
    else:
        message = "A cell that starts with a double quote does not end with one."
    fix = 'Put the whole cell in quotes, and write a quote inside it as "".'
    return InputError(Problem("syntax", message, fix, str(budget.path), line))
