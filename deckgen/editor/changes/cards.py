"""Adds, copies, moves and removes cards, in a TOML deck or a CSV list."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from pathlib import Path

from card_data.common.errors import Mistake
from card_data.model.kit import Entry
from card_data.model.lists import ANSWER, QUESTION, Reading
from card_data.model.places import Table, merge
from deckgen.editor.changes import names
from deckgen.editor.changes.columns import add_column
from deckgen.editor.changes.draft import Draft
from deckgen.editor.version import Row

_NEW = "New card"
_CARDS = ("card",)
_LETTERS = "XYZWVUTSRPNMLHGFEDCB"
# What a new card does, by the game that plays it.
_NEW_RULES: dict[str, Table] = {
    "fastdraw": {"damage": "STR"},
    "turns": {"damage": "1d6"},
    "ki": {"kind": "bonus", "amount": 1},
}


def _row(draft: Draft, entry: Entry) -> Row | None:
    row = draft.version.row_of(entry)
    if (
        row
        and draft.csv(row.reading)
        and draft.kit.lists[1:]
        and sum(row.line in each.card_lines for each in draft.kit.lists) > 1
    ):
        raise Mistake("This row holds several cards, side by side.", "Change it in a spreadsheet program.")
    return row


def _item(draft: Draft, entry: Entry) -> tuple[Path, int] | None:
    """The file and the position of a card that the user wrote, and that changes no other."""
    if len(entry.places) > 1 or not (draft.version.own_place(entry) or draft.kit.path.is_dir()):
        return None
    path, keys = draft.card_table(entry)
    return path, int(keys[1]) if len(keys) > 1 else 0


def _free_names(draft: Draft, name: str) -> Iterator[str]:
    taken = {each.card.name for each in draft.kit.entries}
    return (free for n in count(1) if (free := f"{name} {n}" if n > 1 else name) not in taken)


def _free_codes(draft: Draft, code: str) -> Iterator[str]:
    """In a fight, digits after a code are a draw."""
    if draft.kit.system:
        codes = (code[:2] + "".join(more) for length in (1, 2, 3) for more in product(_LETTERS, repeat=length))
    else:
        codes = (f"{code}-{number}" for number in count(2))
    return (each for each in codes if each.upper() not in draft.kit.by_code)


def add_cards(draft: Draft, after: Entry | None, number: int = 1, group: str | None = None) -> None:
    """They go where `after` is written, and by default in its group. In a kit they come with rules."""
    kit = draft.kit
    if group is None:
        group = after.card.group if after and not kit.system else ""
    tables: list[Table] = [{"name": name} for name in islice(_free_names(draft, _NEW), number)]
    for table, code in zip(tables, _free_codes(draft, "NE") if kit.book else (), strict=False):
        assert kit.book
        table |= {"code": code, **_NEW_RULES[kit.book.game]}
    tables = [table | {"group": group} if group else table for table in tables]
    row = _row(draft, after) if after else None
    lists = [] if after else [each for each in kit.lists if each.columns and draft.version.is_editable(each)]
    if row or lists:
        reading = row.reading if row else lists[-1]
        if _add_rows(
            draft, reading, row.line if row else max(reading.card_lines, default=reading.header_line or 1), tables
        ):
            return
    add_tables(draft, None if row else after, tables)


def _add_rows(draft: Draft, reading: Reading, after: int, tables: Sequence[Table]) -> bool:
    """Whether the list has the columns for them."""
    places = {column.role: column.position for column in reversed(reading.columns)}
    if not places.keys() & {"name", QUESTION} or ("code" in tables[0] and "code" not in places):
        return False
    if "group" in tables[0] and "group" not in places:
        places["group"] = add_column(draft, reading, "Group", "group").position
    rows = []
    for table in tables:
        sides = {QUESTION: table["name"].replace("card", "question"), ANSWER: "Its answer"}
        cells = {places[key]: str(value) for key, value in (table | sides).items() if key in places}
        rows.append([cells.get(at, "") for at in range(max(cells) + 1)])
    draft.csv(reading).add_rows(after, rows)
    return True


def add_tables(draft: Draft, after: Entry | None, tables: Sequence[Table]) -> None:
    """In the deck's own file: after that card if it is there, and else last."""
    item, path = _item(draft, after) if after and not draft.version.row_of(after) else None, draft.deck_path()
    draft.toml().add_items(_CARDS, item[1] + 1 if item and item[0] == path else draft.count(path, "card"), tables)


def copy_card(draft: Draft, entry: Entry) -> None:
    """A code is unique, and in a kit a name is too, so the copy gets its own."""
    changes = {"code": next(_free_codes(draft, entry.card.code))} if entry.card.code else {}
    if entry.card.name:
        changes["name"] = next(_free_names(draft, entry.card.name))
    if row := _row(draft, entry):
        copy = draft.csv(row.reading).copy_row(row.line)
        for column in row.reading.columns:
            if column.role in changes:
                draft.csv(row.reading).put(copy, column.position, changes[column.role])
    elif item := _item(draft, entry):
        path, position = item
        draft.toml(path).copy_item(_CARDS, position)
        for key, value in changes.items():
            draft.put(("card", position + 1, key), value, path)
    else:
        table: Table = {}
        for place in reversed(entry.places):
            table = merge(table, place.value)
        table = {key: value for key, value in table.items() if key not in ("rule", "house", "source")}
        add_tables(draft, None, [table | changes])


def remove_cards(draft: Draft, entries: Sequence[Entry]) -> None:
    """A card of the kit that this one extends is left out, with a count of 0."""
    items, rows, gone = set(), dict[Reading, set[int]](), []
    for entry in entries:
        if row := _row(draft, entry):
            rows.setdefault(row.reading, set()).add(row.line)
        elif item := _item(draft, entry):
            items.add(item)
        else:
            path, start = draft.card_table(entry)
            draft.put((*start, "count"), 0, path)
            continue
        gone.append(entry)
    names.forget_cards(draft, gone)
    for reading, lines in rows.items():
        draft.csv(reading).drop_rows(lines)
    for path, position in sorted(items, reverse=True):
        draft.put(("card", position), None, path)


def move_card(draft: Draft, entry: Entry, to: Entry) -> None:
    """It takes the place of `to`, which moves towards the gap."""
    rows = _row(draft, entry), _row(draft, to)
    if rows[0] and rows[1] and rows[0].reading is rows[1].reading:
        draft.csv(rows[0].reading).move_row(rows[0].line, rows[1].line)
        return
    own, other = (None, None) if any(rows) else (_item(draft, entry), _item(draft, to))
    if not own or not other or own[0] != other[0]:
        raise Mistake("A card can move only among those of its own file or table, and built-in ones keep their order.")
    draft.toml(own[0]).move_item(_CARDS, own[1], other[1] + 1 if other[1] > own[1] else other[1])
