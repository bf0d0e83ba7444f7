"""Turns a spreadsheet's rows into cards: finds the header row, and matches its columns to keys."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.model.cards import Card
from card_data.model.places import KeyPath, Table
from card_data.model.rows import Rows
from card_data.model.units import parse_color
from card_data.reading.document import plain_key
from card_data.reading.lists.cells import Formatted
from card_data.reading.lists.grids import Grid, Row, Unreadable, read_grids

# Each key's other names, the most telling first.
HEADERS = {
    "name": "card name, title, card title, card, spell, item, monster",
    "count": "qty, quantity, copies, card count, number of copies, no of copies, of copies, num copies",
    "text": "card text, rules text, description, desc, rules, effect, body, ability",
    "color": "colour, card color, card colour",
    "art": "image, picture, img, illustration, artwork, image file, art file",
    "flavor": "flavour, flavor text, flavour text",
    "type": "subtitle, card type, keywords",
    "cost": "mana cost, mana",
    "code": "card code",
    "group": "",
    "icon": "",
    "template": "",
    "back": "card back",
    "art_fit": "",
    "art_bleed": "",
}
_SEARCHED_ROWS = 30
_TICKS = {"TRUE": "yes", "FALSE": ""}
_TOTALS = ("total", "totals", "sum", "grand total", "total cards")


@dataclass(frozen=True)
class Spreadsheet:
    """Cards in the shape of a TOML file's, with their rows. `columns` are those that became fields."""

    path: Path
    data: Table
    rows: list[int]
    columns: tuple[str, ...]

    def line(self, keys: KeyPath) -> int | None:
        return self.rows[keys[1]] if len(keys) > 1 and isinstance(keys[1], int) else None


def _words(header: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", header[:200].casefold()))


def _ranks(mechanics: tuple[str, ...]) -> dict[str, tuple[str, int]]:
    ranks = {_words(key): (key, 0) for key in mechanics}
    for key, others in HEADERS.items():
        ranks |= {word: (key, rank) for rank, word in enumerate([_words(key), *filter(None, others.split(", "))])}
    return ranks


def _meaning(header: str, ranks: dict[str, tuple[str, int]], mapping: dict[str, str]) -> tuple[str, int] | None:
    word = _words(header)
    if word in mapping:
        return mapping[word], -1
    if header.startswith("_") or (header.startswith("@") and word != "count"):
        return None  # hidden by the user, or another card tool's own setting
    return ranks.get(word) or (("name", 99) if word.endswith(" name") and len(word.split()) == 2 else None)


def _find_header(grid: Grid, ranks: dict[str, tuple[str, int]], mapping: dict[str, str]) -> tuple[int, int]:
    """How many keys the header row names, or 0 if there is none, and its index.

    Cards hold words such as Item and Mana too, so a later row wins only where the earlier one looks like a title.
    """
    best = (0, 0)
    best_width, best_is_sure, above = 0, False, 0
    for index, (_, cells) in enumerate(grid.rows[:_SEARCHED_ROWS]):
        meanings = [found for cell in cells if (found := _meaning(cell, ranks, mapping))]
        keys, width = {key for key, _ in meanings}, sum(map(bool, cells))
        is_sure = any(key == "name" and rank <= 0 for key, rank in meanings)
        stands_out = width > above if not best[0] else width > best_width and len(keys) > best[0]
        if keys & {"name", "art"} and (stands_out or (is_sure and not best_is_sure) or (len(keys) > 2 and not best[0])):
            best, best_width, best_is_sure = (len(keys), index), width, is_sure
        above = max(above, width)
    return best


def read_spreadsheet(path: Path, rows: Rows, mechanics: tuple[str, ...], problems: list[Problem]) -> Spreadsheet:
    """Read the cards. Faults in single rows go to `problems`; one in the whole file raises `InputError`."""
    ranks = _ranks(mechanics)
    mapping = {_words(header): plain_key(key) for key, header in rows.columns.items()}

    def header_of(grid: Grid) -> tuple[int, int]:
        return _find_header(grid, ranks, mapping)

    grids = read_grids(path, lambda grid: header_of(grid)[0], problems)
    if rows.sheet:
        named = [grid for grid in grids if grid.name.casefold() == rows.sheet.casefold()]
        if not named:
            fix = suggest(rows.sheet, [grid.name for grid in grids if grid.name])
            raise InputError(Problem("value", f'There is no sheet "{excerpt(rows.sheet)}".', fix, str(path)))
        grids = named
    decks = [grid for grid in grids if header_of(grid)[0] and (rows.sheet or not grid.hidden)]
    if not decks:
        line, cells = max((row for grid in grids for row in grid.rows[:5]), key=lambda r: len(r[1]), default=(1, []))
        seen = f" The columns seem to be: {excerpt(', '.join(cells), 100)}." if cells else " The file is empty."
        fix = 'Head one column "name", or map it in a TOML deck\'s [rows.columns].'
        raise InputError(Problem("header", "No column holds the cards' names." + seen, fix, str(path), line))
    grid = decks[0]
    if others := [other.name for other in grids if other is not grid and other.rows]:
        message = f'Read the sheet "{grid.name}", and left out: {", ".join(others)}.'
        problems.append(Problem("sheets", message, "[rows] sheet chooses another.", str(path), None, None, "warning"))
    start = header_of(grid)[1]
    problems += [
        Problem("cell", message, fix, str(path), at, None, "warning")
        for at, message, fix in grid.remarks
        if at > grid.rows[start][0]
    ]
    line, headers = grid.rows[start]
    body = [row for row in grid.rows[start + 1 :] if row[1] != headers]
    keys = _keys(path, line, headers, ranks, mapping, rows)
    for column, key in enumerate(keys):
        if key == "color" and key not in mapping.values() and not _mostly_colors(body, column):
            message = f'Most of the column "{headers[column]}" is not colours, so it does not colour the cards.'
            problems.append(
                Problem("column", message, 'Write colours like "#b8322a".', str(path), line, None, "warning")
            )
            keys[column] = None
        elif key and key not in Card.model_fields and key not in mechanics:
            keys[column], headers[column] = None, key  # mapped to a field of the user's own
    sheet = Spreadsheet(path, {"card": []}, [], tuple(h for h, key in zip(headers, keys, strict=True) if h and not key))
    for row in body:
        _add_card(sheet, row, headers, keys, grid, row is body[-1], problems)
    return sheet


def _mostly_colors(body: list[Row], column: int) -> bool:
    """False for a column that means something else by colour; a stray typo is an error in its own row."""
    values = [cells[column] for _, cells in body if column < len(cells) and cells[column]]
    colors = 0
    for value in values:
        with suppress(ValueError):
            colors += bool(parse_color(value))
    return len(values) < 4 or colors * 2 >= len(values)


def _keys(
    path: Path, line: int, headers: list[str], ranks: dict[str, tuple[str, int]], mapping: dict[str, str], rows: Rows
) -> list[str | None]:
    """The card key of each column, or None for a field."""

    def refuse(message: str, fix: str) -> InputError:
        return InputError(Problem("header", message, fix, str(path), line))

    for word, times in Counter(_words(header) or header for header in headers if header[:1] not in "@").items():
        if times > 1:
            raise refuse(f'{times} columns are headed "{excerpt(word)}".', "Rename or remove all but one.")
    for header in rows.columns.values():
        if _words(header) not in map(_words, headers):
            raise refuse(f'There is no column "{excerpt(header)}".', suggest(header, filter(None, headers)))
    meanings = [_meaning(header, ranks, mapping) for header in headers]
    counts = [header for header, found in zip(headers, meanings, strict=True) if found and found[0] == "count"]
    if len(counts) > 1 and "count" not in mapping.values():
        raise refuse(f'Both "{counts[0]}" and "{counts[1]}" could be the number of copies.', "Rename one.")
    best: dict[str, int] = {}
    for _, column, key in sorted((found[1], column, found[0]) for column, found in enumerate(meanings) if found):
        best.setdefault(key, column)
    chosen = {column: key for key, column in best.items()}
    return [chosen.get(column) for column in range(len(headers))]


def _add_card(
    sheet: Spreadsheet,
    row: Row,
    headers: list[str],
    keys: list[str | None],
    grid: Grid,
    is_last: bool,
    problems: list[Problem],
) -> None:
    line, cells = row
    card: Table = {key: cell for key, cell in zip(keys, cells, strict=False) if key and cell}
    fields = {
        h: cell for h, key, cell in zip(headers, keys, [*cells, *[""] * len(keys)], strict=False) if h and not key
    }
    file, name = str(sheet.path), card.get("name")
    if is_last and not card.get("text") and not card.get("art"):
        labelled = _words(next(filter(None, cells))) in _TOTALS and sheet.rows
        if labelled or (not name and all(re.fullmatch(r"[\d.,]*", cell) for cell in cells)):
            problems.append(
                Problem("row", "Left out this row, which looks like a total.", "", file, line, name, "warning")
            )
            return
    for column, cell in enumerate(cells):
        header = headers[column] if column < len(headers) else ""
        if isinstance(cell, Unreadable) and header:
            problems.append(Problem("cell", f'"{header}" {cell.cause}', cell.fix, file, line, name))
            return
        if cell and column >= len(headers) and not grid.name:
            message = f'The row has more cells than the header: "{excerpt(cell)}" is left over.'
            problems.append(
                Problem("row", message, "Put double quotes round text that holds the separator.", file, line, name)
            )
            return
        if cell and not header:
            message = f"Column {column + 1} has no header, and is unused."
            problems.append(Problem("unused-column", message, "", file, severity="warning"))
    written = card.get("count", "")
    count = unicodedata.normalize("NFKC", written.exact if isinstance(written, Formatted) else written).strip("x× ")
    if re.fullmatch(r"[0-9]+[.,]000", count):
        message = f'The count "{count}" can be read in two ways.'
        problems.append(Problem("value", message, "Use digits only.", file, line, name))
        return
    if re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,9})?([eE][-+]?[0-9]{1,2})?", count):
        card["count"] = float(count.replace(",", "."))
    fields = {header: _TICKS.get(cell, str(cell)) for header, cell in fields.items()}
    sheet.data["card"].append(card | {"fields": fields} if fields else card)
    sheet.rows.append(line)
