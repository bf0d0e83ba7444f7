"""Adds, copies, moves and removes cards, in a TOML deck or a CSV list."""

from itertools import count
from pathlib import Path

from card_data.common.errors import Mistake
from card_data.model.kit import Entry
from card_data.model.lists import QUESTION, Reading
from card_data.model.places import Table, merge
from deckgen.editor.changes.draft import Draft, row_of
from deckgen.editor.splicing.toml_file import value_at

_NEW = "New card"


def _row(draft: Draft, entry: Entry) -> tuple[Reading, int] | None:
    row = row_of(draft.version, draft.version.own_place(entry))
    if row and draft.csv(row[0]) and sum(row[1] in each.card_lines for each in draft.kit.lists) > 1:
        raise Mistake("This row holds several cards, side by side.", "Change it in a spreadsheet program.")
    return row


def _item(draft: Draft, entry: Entry) -> tuple[Path, int] | None:
    """The file and the position of a card that the user wrote, and that changes no other."""
    if len(entry.places) > 1 or not (draft.version.own_place(entry) or draft.kit.path.is_dir()):
        return None
    path, keys = draft.card_table(entry)
    return path, int(keys[1]) if len(keys) > 1 else 0


def add_card(draft: Draft, after: Entry | None, art: str = "") -> None:
    """One with `art` is all picture."""
    if after and not art and (row := _row(draft, after)):
        reading, line = row
        title = next((each.position for each in reading.columns if each.role in ("name", QUESTION)), None)
        if title is None:
            raise Mistake("The list has no column of names.", "Copy a card instead, and change the copy.")
        draft.csv(reading).add_row(line, [*[""] * title, _NEW])
        return
    table: Table = {"art": art} if art else {"name": _NEW}
    item = _item(draft, after) if after and not row_of(draft.version, draft.version.own_place(after)) else None
    if after and item and after.card.group and not draft.kit.system:
        table["group"] = after.card.group
    path = draft.deck_path()
    draft.toml().add_item("card", item[1] + 1 if item and item[0] == path else draft.card_count(path), table)


def copy_card(draft: Draft, entry: Entry) -> None:
    """A code is unique, and in a kit a name is too, so the copy gets its own."""
    changes = {"code": _free_code(draft, entry.card.code)} if entry.card.code else {}
    if entry.card.name:
        names = {each.card.name for each in draft.kit.entries}
        changes["name"] = next(name for n in count(2) if (name := f"{entry.card.name} {n}") not in names)
    if row := _row(draft, entry):
        reading, line = row
        file = draft.csv(reading)
        file.copy_row(line)
        copy = next(each.line for each in file.sheet.rows if each.line > line)
        for column in reading.columns:
            if column.role in changes:
                file.put(copy, column.position, changes[column.role])
    elif item := _item(draft, entry):
        path, position = item
        draft.toml(path).copy_item("card", position)
        for key, value in changes.items():
            draft.put(("card", position + 1, key), value, path)
    else:
        table: Table = {}
        for place in reversed(entry.places):
            table = merge(table, value_at(place.source.data, place.keys))
        table = {key: value for key, value in table.items() if key not in ("rule", "house", "source")}
        draft.toml().add_item("card", draft.card_count(draft.deck_path()), table | changes)


def _free_code(draft: Draft, code: str) -> str:
    """In a fight, digits after a code are a draw."""
    if draft.kit.system:
        codes = (code[:2] + first + second for first in ("", *"XYZ") for second in "XYZWVUTSRPNMLHGFEDCB")
    else:
        codes = (f"{code}-{number}" for number in range(2, len(draft.kit.entries) + 3))
    return next((each for each in codes if each.upper() not in draft.kit.by_code), "")


def remove_card(draft: Draft, entry: Entry) -> None:
    """A card of the kit that this one extends is left out, with a count of 0."""
    if row := _row(draft, entry):
        if row[0].card_lines == (row[1],):
            raise Mistake("A list cannot be read without any card.", "Add another before you remove this one.")
        draft.csv(row[0]).drop_row(row[1])
    elif item := _item(draft, entry):
        draft.toml(item[0]).drop(("card", item[1]) if len(entry.places[0].keys) > 1 else ("card",))
    else:
        path, start = draft.card_table(entry)
        draft.put((*start, "count"), 0, path)


def move_card(draft: Draft, entry: Entry, to: Entry) -> None:
    """It takes the place of `to`, which moves towards the gap."""
    rows = _row(draft, entry), _row(draft, to)
    if rows[0] and rows[1] and rows[0][0] is rows[1][0]:
        draft.csv(rows[0][0]).move_row(rows[0][1], rows[1][1])
        return
    own, other = (None, None) if any(rows) else (_item(draft, entry), _item(draft, to))
    if not own or not other or own[0] != other[0]:
        raise Mistake("A card can move only among those of its own file or table, and built-in ones keep their order.")
    draft.toml(own[0]).move_item("card", own[1], other[1] + 1 if other[1] > own[1] else other[1])
