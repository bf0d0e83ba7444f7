"""Chooses which of a file's sheets to print, and sees that the columns which the user named are there."""

from pathlib import Path

from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.model.lists import ANSWER, QUESTION, Column
from card_data.reading.lists.choices import Setting, asked_roles, find_columns
from card_data.reading.lists.sources.opening import Opened
from card_data.reading.lists.sources.sheet import Sheet
from card_data.reading.lists.tables.cutting import LIKELY, SURE, Table
from card_data.reading.lists.tables.shapes import tables_of
from card_data.reading.lists.vocabulary import matched


def choose_tables(path: Path, opened: Opened, setting: Setting, problems: list[Problem]) -> list[Table]:
    rows, sheets = setting.rows, [sheet for sheet in opened.sheets if sheet.rows]
    if not sheets:
        raise InputError(Problem("header", "The file is empty.", "Give each card a row.", str(path), 1))
    found = {id(sheet): tables_of(sheet, setting) for sheet in sheets}

    def likeness(sheet: Sheet) -> int:
        return max(table.likeness(setting.headers) for table in found[id(sheet)])

    names = rows.sheet
    visible = [sheet for sheet in sheets if not sheet.is_hidden and not is_index(sheet, sheets, 1)] or sheets
    is_all = [name.casefold() for name in names] == ["all"] and not _named("all", sheets)
    if names and not is_all:
        chosen = list({id(sheet): sheet for name in names for sheet in _sheets_called(name, sheets, path)}.values())
    elif is_all or opened.is_one_deck:
        # Beside a sheet that is sure to be cards, bare lines of text are a read-me.
        is_sure = not opened.is_one_deck and any(likeness(sheet) == SURE for sheet in visible)
        notes = [id(s) for s in visible if is_sure and likeness(s) < LIKELY and len(found[id(s)][0].contents) == 1]
        chosen = [sheet for sheet in visible if likeness(sheet) and id(sheet) not in notes] or visible[:1]
        keys = {key for sheet in chosen if sheet.is_keyed for key in sheet.rows[0].cells}
        alike = [
            s for s in visible if s.is_keyed and 2 * len(keys.intersection(s.rows[0].cells)) > len(s.rows[0].cells)
        ]
        chosen = [sheet for sheet in visible if any(sheet is each for each in (*chosen, *alike))]
    else:
        # Of sheets that no header tells apart, the longest is the list.
        visible = [sheet for sheet in visible if not is_index(sheet, sheets, 2)] or visible
        chosen = [max(visible, key=lambda sheet: (likeness(sheet), len(sheet.rows) if likeness(sheet) < LIKELY else 0))]
    others = [sheet.name for sheet in sheets if not any(sheet is each for each in chosen)]
    if others or opened.unread:
        read = ", ".join(f'"{sheet.name}"' for sheet in chosen if sheet.name)
        noun = "list" if opened.is_one_deck else "sheet"
        start = f"Read the {noun}{'s' if len(chosen) > 1 else ''} {read}".strip()
        left = [*others, *opened.unread]
        message = f"{start}, and left out: {', '.join(left[:20])}{f', and {len(left) - 20} more' if left[20:] else ''}."
        fix = "--sheet NAME chooses another, and --sheet all prints them all as one deck."
        if not setting.is_direct:
            fix = 'Under [rows], sheet chooses another, and sheet = "all" prints them all.'
        problems.append(Problem("sheets", message, fix if others else "", str(path), severity="warning"))
    return [table for sheet in chosen for table in found[id(sheet)]]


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
    if "," in name:
        return [sheet for part in name.split(",") for sheet in _sheets_called(part, sheets, path)]
    fix = suggest(name, [sheet.name for sheet in sheets if sheet.name])
    raise InputError(Problem("value", f'There is no sheet "{excerpt(name)}".', fix, str(path)))


def check_asked(tables: list[Table], setting: Setting) -> None:
    """A column that the user named must be in one of the tables."""
    columns = [Column(at, table.heading(at), "", "asked") for table in tables for at in table.contents]
    rows = setting.rows
    names = [(name, "," if role in (QUESTION, ANSWER) else "\0") for role, name in asked_roles(rows)]
    names += [(name, "\0") for name in (*rows.keep, rows.color_by or "")] + [
        (name, "+") for name in rows.together or ()
    ]
    for name, between in names:
        if name.strip() and not find_columns(name, columns, between):
            first = tables[0]
            fix = suggest(name, dict.fromkeys(column.header or column.letters for column in columns))
            line = first.header.line if first.header else None
            raise InputError(
                Problem("header", f'There is no column "{excerpt(name)}".', fix, str(first.sheet.path), line)
            )
