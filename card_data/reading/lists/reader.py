"""Reads a list in one way: its sheets, their tables, each column's role, the cards and the report."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from card_data.common.errors import Flaw, Problem, excerpt, first_few
from card_data.common.folders import Folders
from card_data.model import places
from card_data.model.lists import QUESTION, UNSEEN, UNUSED, Column, Reading
from card_data.reading.lists.cards.html import mended
from card_data.reading.lists.cards.legend import Legend
from card_data.reading.lists.cards.pictures import Pictures
from card_data.reading.lists.cards.rows import CardMaker
from card_data.reading.lists.cards.sifting import sift_rows
from card_data.reading.lists.cards.tags import with_breaks
from card_data.reading.lists.choices import Setting, find_column
from card_data.reading.lists.colors import colors_for
from card_data.reading.lists.columns.guessing import find_pasted_art, guess_columns, place_kept
from card_data.reading.lists.columns.matching import LABELLED, Plan, leave_to_deck, match_columns
from card_data.reading.lists.columns.stat_row import limit_stats
from card_data.reading.lists.contents import is_address, is_tick
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.report import report
from card_data.reading.lists.sources.opening import Opened
from card_data.reading.lists.sources.sheet import Budget, Row
from card_data.reading.lists.tables.cutting import Table
from card_data.reading.lists.tables.shapes import join_rows
from card_data.reading.lists.tables.sheets import choose_tables
from card_data.reading.lists.vocabulary import spaced, vocabulary
from card_data.wording.markup import escape

_ONE_VALUE = ("count", "art", "back", "icon", "color", "group", "code", "template")


@dataclass(frozen=True)
class CardList:
    """Cards in the shape of a TOML file's, with the line and the cells of each, and how they were read."""

    path: Path
    folders: Folders
    data: places.Table = field(default_factory=lambda: {"card": []})
    lines: list[int] = field(default_factory=list)
    rows: list[tuple[tuple[Column, ...], list[str]]] = field(default_factory=list)
    written: list[Row] = field(default_factory=list)  # as the list has them, where `rows` has what should print
    readings: list[Reading] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    icons: dict[str, str] = field(default_factory=dict)  # the files of the pictures that stand among words
    addresses: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def copies(self) -> int:
        return sum(card.get("count", 1) for card in self.data["card"])

    def icons_beside(self, deck: Path) -> dict[str, str]:
        """As that deck's `[icons]` would give them."""
        files = {name: os.path.relpath(self.path.parent / file, deck.parent) for name, file in self.icons.items()}
        return {name: Path(file).as_posix() for name, file in files.items()}

    def line(self, keys: places.KeyPath) -> int | None:
        return self.lines[keys[1]] if self.lines and len(keys) > 1 and isinstance(keys[1], int) else None


def read_opened(path: Path, opened: Opened, setting: Setting, folders: Folders) -> tuple[CardList, list[Plan]]:
    """Faults in single rows go to its `problems`; one in the whole file raises `InputError`."""
    if setting.is_direct and setting.rows.pictures:  # only the user can have said so, and not a file
        folders = folders.with_also(path.parent / setting.rows.pictures)
    listed, notes = CardList(path, folders), Notes(path, setting.is_lenient)
    pictures = Pictures(path, folders, setting.rows.pictures)
    setting, problems = replace(setting, codes=set()), listed.problems
    tables = choose_tables(path, opened, setting, problems)
    sheets = list(dict.fromkeys(table.sheet for table in tables))
    colors = colors_for([sheet.name for sheet in sheets])
    firsts = {table.sheet: table for table in reversed(tables)}
    wanted = [table for table in tables if table is firsts[table.sheet] or table.likeness(setting.headers)]
    plans = {table: _plan(table, setting, pictures) for table in wanted}
    _print_shown(list(plans.values()))
    kinds = _shared_colors(list(plans.values()), len(sheets))
    meanings, budget, decoded = setting.rows.legend, Budget(path), set[str]()
    for table in tables:
        notes.sheet = table.sheet.name if len(sheets) > 1 else ""
        if plan := plans.get(table):
            for label, cause in plan.misnamed.items():
                notes.add(cause, table.rows[0].line if table.rows else 1, value=label)
            legend = Legend(meanings, plan.columns.values(), budget, decoded) if meanings else None
            maker = CardMaker(plan, pictures, notes, kinds, legend)
            listed.readings.append(_read_table(plan, listed, maker, notes, colors[table.sheet.name]))
        else:
            table.leave_out([table.header, *table.rows] if table.header else table.rows, "figures")
            listed.readings.append(Reading(path, table.sheet.name, None, (), None, (), tuple(table.left_out)))
    if unused := [excerpt(code) for code in meanings if code not in decoded]:
        message, fix = (
            f"No card has these codes of the legend: {first_few(unused, 10)}.",
            "Spell each as the list does.",
        )
        problems.append(Problem("cell", message, fix, str(path), severity="warning"))
    for sheet in sheets:
        listed.pictures.update(sheet.pictures)
    if any(sheet.has_lost_pictures for sheet in sheets):
        message = "Left out pictures that lie on no cell, are in an .xls file, or are of a kind such as EMF or TIFF."
        fix = "Anchor each to its card's row, and save as .xlsx or .ods."
        problems.append(Problem("art", message, fix, str(path), severity="warning"))
    listed.icons.update(pictures.icons)
    listed.addresses.extend(pictures.addresses)
    problems += [*report(listed.readings), *notes.problems()]
    if not listed.data["card"]:  # there is no rest to print
        problems[:] = [replace(each, severity="error") if isinstance(each, Flaw) else each for each in problems]
    return listed, list(plans.values())


def _plan(table: Table, setting: Setting, pictures: Pictures) -> Plan:
    """Totals and empty rows mislead a guess, so the roles are settled again once those rows are out."""
    codes = set(setting.codes)
    rows, left_out = table.rows, list(table.left_out)
    plan = _settle(table, setting, pictures)
    if setting.rows.each == "name" and (name := plan.having("name")):
        join_rows(table, name.position, {c.position for c in plan.columns.values() if c.role in _ONE_VALUE})
        rows, left_out = table.rows, list(table.left_out)
    if sift_rows(plan) and table.rows:
        setting.codes.intersection_update(codes)
        table.recount()
        plan = _settle(table, setting, pictures)
        table.rows, table.left_out = rows, left_out
        sift_rows(plan)
        table.recount()
    return plan


def _settle(table: Table, setting: Setting, pictures: Pictures) -> Plan:
    """If a column that is not to be shown has a role, the others share the roles out afresh."""
    codes, plan = set(setting.codes), _give_roles(table, setting, pictures, ())
    if setting.shown is None:
        return plan
    others = [c for c in plan.columns.values() if c.role not in UNSEEN and c.reason != "asked" and not plan.is_shown(c)]
    if all(column.role == UNUSED for column in others):
        return plan
    setting.codes.intersection_update(codes)
    unused = (c if c.role == UNUSED else c._replace(role=UNUSED, reason="not chosen", field="") for c in others)
    return _give_roles(table, setting, pictures, unused)


def _print_shown(plans: list[Plan]) -> None:
    """A column that is to be shown, and that no table had a use for, is printed. Further pictures join the stats."""
    shown = [(plan, c) for plan in plans if plan.setting.shown for c in plan.columns.values() if plan.is_shown(c)]
    used = {plan.names[column.position] for plan, column in shown if column.role != UNUSED}
    for plan, column in shown:
        is_printable = column.reason not in ("empty", "no files", "not read")
        is_skipped = any(find_column(name, plan.columns.values()) == column for name in plan.setting.rows.skip)
        if plan.names[column.position] not in used and is_printable and not is_skipped:
            place_kept(plan, column)
            limit_stats(plan)


def _give_roles(table: Table, setting: Setting, pictures: Pictures, unused: Iterable[Column]) -> Plan:
    plan = match_columns(table, setting, unused)
    if not setting.rows.guess and not plan.having("name", "art", QUESTION) and "name" not in plan.barred:
        plan.setting = replace(setting, rows=setting.rows.model_copy(update={"guess": True}))
    if plan.setting.rows.guess:
        guess_columns(plan, pictures.find)
    else:
        find_pasted_art(plan)
        leave_to_deck(plan)
    limit_stats(plan)
    for column in plan.columns.values():
        # A column that some text prints by name is a field as well.
        if column.role in (*LABELLED, UNUSED) and plan.is_mentioned(column):
            plan.columns[column.position] = column._replace(field=column.header)
    return plan


def _shared_colors(plans: list[Plan], sheets: int) -> dict[str, str]:
    """A colour means one thing throughout a deck: a kind of card if every sheet has kinds, and else a sheet."""
    if sheets > 1 and any(plan.color_by is None and not plan.having("color") for plan in plans):
        for plan in (plan for plan in plans if "color_by" not in plan.barred):
            plan.color_by = None
    columns = (plan.table.contents[plan.color_by] for plan in plans if plan.color_by is not None)
    return colors_for(list(dict.fromkeys(kind for column in columns for kind in column.kinds)))


def _join_group(card: places.Table, plan: Plan, color: str) -> None:
    """Where several sheets make one deck, each is a group, with a colour of its own."""
    sheet = plan.table.sheet
    card.setdefault("group", sheet.name)
    if not plan.setting.rows.guess:
        return
    if not plan.having("color") and plan.color_by is None and "color" not in plan.barred | plan.setting.given:
        card["color"] = color
    # In JSON and YAML, a list's key is all that says what kind its cards are.
    if sheet.is_keyed and plan.lacks("type") and not vocabulary().is_in("cards", sheet.name):
        card.setdefault("type", escape(spaced(sheet.name)))


def _is_content(cell: str) -> bool:
    """A tick prints as "yes" or as nothing. A picture on the web has a note of its own until it is fetched."""
    return not (is_address(cell) or is_tick(cell))


def _by_pair(plan: Plan) -> Iterator[Row]:
    """Each row once for each of its questions, without the others."""
    paired, budget = {at for pair in plan.pairs for at in pair}, Budget(plan.table.sheet.path)
    asked = [(row, pair) for row in plan.table.rows for pair in plan.pairs if any(map(row.cell, pair))]
    budget.check_height(len(asked))
    budget.check_cells(len(asked) * len(plan.columns))
    for row, pair in asked:
        yield row._replace(cells=["" if at in paired and at not in pair else cell for at, cell in enumerate(row.cells)])


def _read_table(plan: Plan, listed: CardList, maker: CardMaker, notes: Notes, color: str) -> Reading:
    table, lines = plan.table, []
    columns = tuple(plan.columns.values())
    for row in _by_pair(plan) if plan.pairs and plan.setting.rows.each == "pair" else table.rows:
        card = maker.card(row)
        if card is None:
            table.leave_out([row], "error")
            continue
        if notes.sheet:
            _join_group(card, plan, color)
        if plan.setting.rows.sheet_names and table.sheet.name:
            card["fields"] = {"footer": escape(spaced(table.sheet.name))} | card.get("fields", {})
        if card.get("count") == 0:
            table.leave_out([row], "no copies")
        else:
            lines.append(row.line)
        listed.data["card"].append(card)
        cells = [
            mended(with_breaks(maker.cells.reworded.get(at, cell)))
            if at not in maker.cells.unprinted and _is_content(cell)
            else ""
            for at, cell in enumerate(row.cells)
        ]
        listed.rows.append((columns, cells))
        listed.written.append(row)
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
        tuple(table.sheet.framings.items()),
        tuple(plan.groups),
        tuple(plan.pairs),
        table.shape,
        tuple(plan.parts),
    )
