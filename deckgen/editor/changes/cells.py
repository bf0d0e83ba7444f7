"""All the cards as one table, and changes to many of its cells at once."""

from collections.abc import Iterable, Sequence

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from card_data.model.games import mechanic_keys
from card_data.model.lists import UNUSED
from card_data.model.types import field_key
from deckgen.editor.changes import names
from deckgen.editor.changes.card_form import CHIEF_RULES, WORDS
from deckgen.editor.changes.card_keys import TableKeys, column_key, keys_of
from deckgen.editor.changes.cards import add_cards
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.fields import Json
from deckgen.editor.changes.requests import Cells
from deckgen.editor.version import Gone, Version, refuse_left_out
from deckgen.editor.wording import label_of

_IF_USED = ("color", "icon", "art", "code")


class Clash(Mistake):
    """The file has another value than the one that the person set out to change."""

    kind = "clash"

    def __init__(self, theirs: str, what: str = "This") -> None:
        super().__init__(f"{what} was changed in the file while you were changing it here.")
        self.theirs = theirs


def table_json(version: Version) -> Json:
    """A list's columns come first, and then the keys that other cards have. A column that is a `part` has its name."""
    kit, cards = version.kit, {card: keys_of(version, entry) for card, entry in version.entries.items()}
    columns: dict[str, Json] = {}
    for reading in kit.lists:
        for column in reading.columns:
            said = {"label": column.label, "part": column.label, "printed": column.role != UNUSED}
            columns.setdefault(column_key(kit, reading, column), said)
    tables = [keys for keys in cards.values() if isinstance(keys, TableKeys)]
    rules = [key for key in CHIEF_RULES if key in mechanic_keys(kit.system)]
    optional = [key for key in (*rules, *_IF_USED) if any(each.value(key) for each in tables)]
    own = {field_key(name): name for each in tables for name in each.own.get("fields", ())}
    own = {key: name for key, name in own.items() if key not in {field_key(each["label"]) for each in columns.values()}}
    usual = WORDS if not kit.lists else [key for key in WORDS if any(each.value(key) for each in tables)]
    for key in (*usual, *(f"fields.{name}" for name in own.values()), "count", "group", *optional):
        name = key.removeprefix("fields.")
        columns.setdefault(
            key, {"label": label_of(key) if name == key else name, "part": name != key and name, "printed": True}
        )
    return {
        "columns": [{"key": key} | said for key, said in columns.items()],
        "rows": [[card, [keys.value(key) for key in columns]] for card, keys in cards.items()],
    }


def put_cells(draft: Draft, cells: Iterable[tuple[int, str, str | None]]) -> None:
    """Each is a card, a key and its value. A card's new name is followed."""
    version, cells = draft.version, list(cells)
    names.follow_cards(draft, [(version.entry(card), value or "") for card, key, value in cells if key == "name"])
    changed = {}
    for card, key, value in cells:
        keys = changed[card] = keys_of(version, entry := version.entry(card))
        if (field := keys.field(key)) is None:
            raise Gone("This field is no longer in the deck.")
        try:
            if field.write is None:
                raise Mistake("This cannot be changed here.")
            field.write(draft, value)
        except Mistake as error:
            raise Mistake(f"{excerpt(entry.label)}: {error.message}", error.fix) if cells[1:] else error from None
    for card in reversed(version.ids):
        if isinstance(table := changed.get(card), TableKeys):
            table.tidy(draft)


def change_cells(draft: Draft, change: Cells) -> Sequence[int]:
    """All of them, or none. The result is the cards that it names."""
    if len(change.cells) + sum(map(len, change.rows)) > limits.CELLS_AT_ONCE:
        raise Mistake(f"That is past the limit of {limits.CELLS_AT_ONCE:,} cells at once.", "Change fewer.")
    version, cells = draft.version, list[tuple[int, str, str | None]]()
    for card, key, value, was in change.cells:
        if (now := keys_of(version, version.entry(card)).value(key)) not in (was, value):
            raise Clash(now, excerpt(version.entry(card).label))
        cells += [(card, key, value)] * (now != value)
    if change.rows:
        add_cards(draft, version.entries.get(change.card), len(change.rows))
        new = [card for card in draft.read().ids if card not in version.entries]
        if len(new) != len(change.rows):
            raise Mistake("The list does not take new rows as cards.", "Add them in a spreadsheet program.")
        cells += [
            (card, key, value)
            for card, row in zip(new, change.rows, strict=True)
            for key, value in row.items()
            if value.strip()
        ]
    put_cells(draft, cells)
    if change.rows and len(draft.read().ids) < len(version.ids) + len(change.rows):
        refuse_left_out(version, draft.version)
    return [card for card, _, _ in cells]
