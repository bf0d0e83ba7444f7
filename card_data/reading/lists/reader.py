"""Reads a list from end to end: its sheets, their tables, each column's role, the cards and the report."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.common.folders import Folders
from card_data.model import places
from card_data.model.lists import BACK_NOTE, DETAIL, PARAGRAPH, QUESTION, STAT, UNUSED, Column, Reading
from card_data.reading.lists.cards import CardMaker
from card_data.reading.lists.choices import Setting, asked_roles, find_column
from card_data.reading.lists.contents import is_address
from card_data.reading.lists.guessing import find_pasted_art, guess_columns, limit_stats
from card_data.reading.lists.matching import Plan, leave_to_deck, match_columns
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.pictures import Pictures
from card_data.reading.lists.report import report
from card_data.reading.lists.sifting import sift_rows
from card_data.reading.lists.sources.opening import Opened, open_list
from card_data.reading.lists.sources.sheet import Sheet
from card_data.reading.lists.tables import LIKELY, SURE, Table, find_tables

_FEWEST_MISSING = 3  # fewer missing pictures than this are more likely a slip than a list without its pictures


@dataclass(frozen=True)
class CardList:
    """Cards in the shape of a TOML file's, with the line of each, and how they were read."""

    path: Path
    data: places.Table = field(default_factory=lambda: {"card": []})
    lines: list[int] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    addresses: list[str] = field(default_factory=list)

    def line(self, keys: places.KeyPath) -> int | None:
        return self.lines[keys[1]] if self.lines and len(keys) > 1 and isinstance(keys[1], int) else None


def read_list(path: Path, setting: Setting, folders: Folders, problems: list[Problem]) -> CardList:
    """Faults in single rows go to `problems`; one in the whole file raises `InputError`."""
    opened = open_list(path, problems)
    tables = _choose_tables(path, opened, setting, problems)
    _check_asked(tables, setting)
    listed, notes, pictures = CardList(path), Notes(path), Pictures(path, folders)
    sheets = list({id(table.sheet): table.sheet for table in tables}.values())
    for table in tables:
        notes.sheet = table.sheet.name if len(sheets) > 1 else ""
        is_first = table is next(each for each in tables if each.sheet is table.sheet)
        if is_first or table.likeness(setting.headers):
            listed.readings.append(_read_table(_plan(table, setting, pictures), listed, pictures, notes))
        else:
            table.leave_out([table.header, *table.rows] if table.header else table.rows, "figures")
            listed.readings.append(Reading(path, table.sheet.name, None, (), None, (), tuple(table.left_out)))
    for sheet in sheets:
        listed.pictures.update(sheet.pictures)
    if any(sheet.has_lost_pictures for sheet in sheets):
        message = "Left out pictures that lie on no cell, are in an .xls file, or are not PNG, JPEG, WebP or SVG."
        fix = "Anchor each to its card's row, and save as .xlsx or .ods."
        problems.append(Problem("art", message, fix, str(path), severity="warning"))
    listed.addresses.extend(pictures.addresses)
    problems += [*report(listed.readings, setting.is_direct), *notes.problems()]
    return listed


def _choose_tables(path: Path, opened: Opened, setting: Setting, problems: list[Problem]) -> list[Table]:
    rows, sheets = setting.rows, [sheet for sheet in opened.sheets if sheet.rows]
    if not sheets:
        raise InputError(Problem("header", "The file is empty.", "Give each card a row.", str(path), 1))
    found = {id(sheet): find_tables(sheet, setting.headers, rows.header) for sheet in sheets}

    def likeness(sheet: Sheet) -> int:
        return max(table.likeness(setting.headers) for table in found[id(sheet)])

    names = rows.sheet
    visible = [sheet for sheet in sheets if not sheet.is_hidden] or sheets
    is_all = [name.casefold() for name in names] == ["all"] and not _named("all", sheets)
    if names and not is_all:
        chosen = list({id(sheet): sheet for name in names for sheet in _sheets_called(name, sheets, path)}.values())
    elif is_all or opened.is_one_deck:
        # Beside a sheet that is sure to be cards, bare lines of text are a read-me.
        is_sure = not opened.is_one_deck and any(likeness(sheet) == SURE for sheet in visible)
        notes = [id(s) for s in visible if is_sure and likeness(s) < LIKELY and len(found[id(s)][0].contents) == 1]
        chosen = [sheet for sheet in visible if likeness(sheet) and id(sheet) not in notes] or visible[:1]
    else:
        # Of sheets that no header tells apart, the longest is the list.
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


def _check_asked(tables: list[Table], setting: Setting) -> None:
    """A column that the user named must be in one of the tables."""
    columns = [Column(at, table.heading(at), "", "asked") for table in tables for at in table.contents]
    for name in (*(name for _, name in asked_roles(setting.rows)), setting.rows.color_by or ""):
        if name.strip() and not find_column(name, columns):
            first = tables[0]
            fix = suggest(name, dict.fromkeys(column.header or column.letters for column in columns))
            line = first.header.line if first.header else None
            raise InputError(
                Problem("header", f'There is no column "{excerpt(name)}".', fix, str(first.sheet.path), line)
            )


def _plan(table: Table, setting: Setting, pictures: Pictures) -> Plan:
    """Totals and empty rows mislead a guess, so the roles are settled again once those rows are out."""
    codes = set(setting.codes)
    plan = _settle(table, setting, pictures)
    if sift_rows(plan) and table.rows:
        setting.codes.intersection_update(codes)
        table.recount()
        plan = _settle(table, setting, pictures)
    return plan


def _settle(table: Table, setting: Setting, pictures: Pictures) -> Plan:
    plan = match_columns(table, setting)
    if not setting.rows.guess and not plan.having("name", "art", QUESTION) and not plan.barred & {"name"}:
        plan.setting = replace(setting, rows=setting.rows.model_copy(update={"guess": True}))
    if plan.setting.rows.guess:
        guess_columns(plan)
        _drop_missing_pictures(plan, pictures)
    else:
        find_pasted_art(plan)
        leave_to_deck(plan)
    limit_stats(plan)
    for column in plan.columns.values():
        # A column that some text prints by name is a field as well.
        if column.role in (STAT, DETAIL, PARAGRAPH, BACK_NOTE, UNUSED) and plan.is_mentioned(column):
            plan.columns[column.position] = column._replace(field=column.header)
    return plan


def _drop_missing_pictures(plan: Plan, pictures: Pictures) -> None:
    """A list that came without its pictures prints without them. One that lacks only some has errors."""
    for column in plan.columns.values():
        if column.role not in ("art", "back") or column.reason == "asked" or not plan.having("name", QUESTION):
            continue
        contents = plan.contents(column)
        names = [value for value in contents.kinds if not is_address(value)]
        if column.role == "back" and not contents.are_pictures:
            continue
        is_slip = column.reason == "header" and contents.are_pictures and len(names) < _FEWEST_MISSING
        if names and not is_slip and not contents.are_addresses and not any(map(pictures.find, names)):
            plan.give(column, UNUSED, "no files")


def _read_table(plan: Plan, listed: CardList, pictures: Pictures, notes: Notes) -> Reading:
    table, maker, lines = plan.table, CardMaker(plan, pictures, notes), []
    for row in table.rows:
        card = maker.card(row)
        if card is None:
            table.leave_out([row], "error")
            continue
        if notes.sheet:
            card.setdefault("group", notes.sheet)
        if card.get("count") == 0:
            table.leave_out([row], "no copies")
        else:
            lines.append(row.line)
        listed.data["card"].append(card)
        listed.lines.append(row.line)
    return Reading(
        listed.path,
        table.sheet.name,
        table.header.line if table.header else None,
        tuple(sorted(plan.columns.values())),
        plan.color_by,
        tuple(lines),
        tuple(sorted(table.left_out)),
        table.sheet.is_keyed,
    )
