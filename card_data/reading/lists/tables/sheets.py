"""Chooses which of a file's sheets to print, and sees that the columns which the user named are there."""

from pathlib import Path

from card_data.common.errors import InputError, Problem, excerpt, first_few, suggest
from card_data.model.lists import ANSWER, QUESTION, Column
from card_data.reading.lists.choices import JOINTS, Setting, asked_roles, find_column, find_columns, map_name
from card_data.reading.lists.sources.opening import Opened
from card_data.reading.lists.sources.sheet import Sheet
from card_data.reading.lists.tables.cutting import LIKELY, SURE, Table
from card_data.reading.lists.tables.shapes import tables_of
from card_data.reading.lists.vocabulary import matched


def choose_tables(path: Path, opened: Opened, setting: Setting, problems: list[Problem]) -> list[Table]:
    """Also sets `setting.shown`, since a column to show may be in any sheet."""
    rows, sheets = setting.rows, [sheet for sheet in opened.sheets if sheet.rows]
    if not sheets:
        raise InputError(Problem("header", "The file is empty.", "Give each card a row.", str(path), 1))
    found = {sheet: tables_of(sheet, setting) for sheet in sheets}

    def likeness(sheet: Sheet) -> int:
        return max(table.likeness(setting.headers) for table in found[sheet])

    names = rows.sheet
    visible = [sheet for sheet in sheets if not sheet.is_hidden and not is_index(sheet, sheets, 1)] or sheets
    is_all = [name.casefold() for name in names] == ["all"] and not _named("all", sheets)
    if names and not is_all:
        chosen = list(dict.fromkeys(sheet for name in names for sheet in _sheets_called(name, sheets, path)))
    elif is_all or opened.is_one_deck:
        # Beside a sheet that is sure to be cards, bare lines of text are a read-me.
        is_sure = not opened.is_one_deck and any(likeness(sheet) == SURE for sheet in visible)
        notes = [s for s in visible if is_sure and likeness(s) < LIKELY and len(found[s][0].contents) == 1]
        chosen = [sheet for sheet in visible if likeness(sheet) and sheet not in notes] or visible[:1]
        keys = {key for sheet in chosen if sheet.is_keyed for key in sheet.rows[0].cells}
        alike = [
            s for s in visible if s.is_keyed and 2 * len(keys.intersection(s.rows[0].cells)) > len(s.rows[0].cells)
        ]
        chosen = [sheet for sheet in visible if sheet in (*chosen, *alike)]
    else:
        # Of sheets that no header tells apart, the longest is the list.
        visible = [sheet for sheet in visible if not is_index(sheet, sheets, 2)] or visible
        chosen = [max(visible, key=lambda sheet: (likeness(sheet), len(sheet.rows) if likeness(sheet) < LIKELY else 0))]
    others = [sheet.name for sheet in sheets if sheet not in chosen]
    if others or opened.unread:
        read = ", ".join(f'"{sheet.name}"' for sheet in chosen if sheet.name)
        noun = "list" if opened.is_one_deck else "sheet"
        start = f"Read the {noun}{'s' if len(chosen) > 1 else ''} {read}".strip()
        left = [*others, *opened.unread]
        message = f"{start}, and left out: {first_few(left, 20)}."
        fix = "--sheet NAME chooses another, and --sheet all prints them all as one deck."
        if not setting.is_direct:
            fix = 'Under [rows], sheet chooses another, and sheet = "all" prints them all.'
        problems.append(Problem("sheets", message, fix if others else "", str(path), severity="warning"))
    tables = [table for sheet in chosen for table in found[sheet]]
    if rows.labels:
        _label(tables, rows.labels)
    _check_asked(tables, setting)
    if rows.show is not None:
        setting.shown = _shown(rows.show, [*tables, *(table for each in found.values() for table in each)], problems)
    return tables


def is_index(sheet: Sheet, sheets: list[Sheet], width: int) -> bool:
    """Whether it names the other sheets, in rows of at most so many cells."""
    if len(sheets) < 2:
        return False
    rows = sheet.rows[sheet.is_keyed :]
    names = {matched(other.name) for other in sheets if other is not sheet}
    return 2 * sum(len(row.cells) <= width and matched(row.cells[0]) in names for row in rows) > max(2, len(rows))


def _named(name: str, sheets: list[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if sheet.name.strip().casefold() == name.strip().casefold()]


def _sheets_called(name: str, sheets: list[Sheet], path: Path) -> list[Sheet]:
    """A sheet's name may hold a comma, and else commas stand between names."""
    if found := _named(name, sheets):
        return found
    if name.strip() in (numbers := [str(number) for number in range(1, len(sheets) + 1)]):
        return [sheets[numbers.index(name.strip())]]
    if "," in name:
        return [sheet for part in name.split(",") for sheet in _sheets_called(part, sheets, path)]
    fix = suggest(name, [sheet.name for sheet in sheets if sheet.name])
    raise InputError(Problem("value", f'There is no sheet "{excerpt(name)}".', fix, str(path)))


def _columns(table: Table) -> list[Column]:
    return list(map(table.column, table.contents))


def _label(tables: list[Table], labels: dict[str, str]) -> None:
    """A name stands for its column in every table that has it. A letter is first for columns with no header."""
    places = [(table, column) for table in tables for column in _columns(table)]
    columns = sorted((column for _, column in places), key=lambda column: bool(column.header))
    for name, label in labels.items():
        if not (found := find_column(name, columns)):
            raise InputError(_no_column(name, columns, tables[0]))
        is_header = matched(name) == matched(found.header) != ""
        for table, column in places:
            is_same = column.header.casefold() == found.header.casefold()
            if is_same and label.strip() and (is_header or column.position == found.position):
                table.labels[column.position] = " ".join(label.split())
                table.bands.pop(column.position, None)
    for table in tables:
        headers = [table.heading(at).casefold() for at in table.contents]
        if twice := next((label for label in table.labels.values() if headers.count(label.casefold()) > 1), None):
            message = f'Two columns would be called "{excerpt(twice)}".'
            raise InputError(Problem("header", message, "Give each a label of its own.", str(table.sheet.path)))


def _shown(names: tuple[str, ...], tables: list[Table], problems: list[Problem]) -> frozenset[str]:
    """A header in one table is never taken for a letter in another. One that is missing may come with an answer."""
    known = {column: map_name(column, columns) for columns in map(_columns, tables) for column in columns}
    shown = set(known.values()).intersection(names)
    for name in [name for name in names if name not in shown]:
        if found := find_column(name, known):
            shown.add(known[found])
        else:
            problems.append(_no_column(name, list(known), tables[0]))
    return frozenset(map(str.casefold, shown))


def _check_asked(tables: list[Table], setting: Setting) -> None:
    """A column that the user named must be in one of the tables."""
    columns, rows = [column for table in tables for column in _columns(table)], setting.rows
    marks = dict.fromkeys(JOINTS, "+") | dict.fromkeys((QUESTION, ANSWER), ",")
    names = [(name, marks.get(role, "\0")) for role, name in asked_roles(rows)]
    names += [(name, "\0") for name in (*rows.keep, rows.color_by or "", rows.needs or "")]
    for name, between in [*names, *((name, "+") for name in rows.together or ())]:
        if name.strip() and not find_columns(name, columns, between):
            raise InputError(_no_column(name, columns, tables[0]))


def _no_column(name: str, columns: list[Column], first: Table) -> Problem:
    fix = suggest(name, dict.fromkeys(column.header or column.letters for column in columns))
    line = first.header.line if first.header else None
    return Problem("header", f'There is no column "{excerpt(name)}".', fix, str(first.sheet.path), line)
