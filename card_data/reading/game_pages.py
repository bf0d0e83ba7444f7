"""The pieces and pages that a game of one's own is printed with, filled in for its stats."""

from collections.abc import Sequence
from typing import Any

from card_data.common.errors import Problem
from card_data.model.kit import Entry
from card_data.model.mechanics import AnyBook
from card_data.model.places import Place, Table, value_at
from card_data.model.systems.cards import FightingCard
from card_data.reading.entries import Draft, read_entries
from card_data.reading.toml.document import Document
from card_data.reading.toml.layers import builtin
from card_data.wording.games import words_of

_USUAL_ICON = "sword"
_ICONS = {"help": "heart", "defend": "shield", "move": "boot", "aim": "target", "note": "book"}
_ICONS |= dict.fromkeys(("grapple", "squeeze", "escape"), "fist")
# For an attack, by a word of its name.
_NAMED = {name: name for name in ("sword", "bow", "gun", "flame", "bolt", "fist", "potion", "shield", "skull")}
_NAMED |= {"fire": "flame", "fireball": "flame", "lightning": "bolt", "punch": "fist", "kick": "boot", "poison": "drop"}
_MAGIC = {"spell", "magic", "cantrip", "prayer"}


def _filled(value: Any, parts: Table) -> Any:
    """With each `"@name"` replaced by that part."""
    if isinstance(value, dict):
        return {key: _filled(each, parts) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, parts) for each in value]
    return parts.get(value, value) if isinstance(value, str) else value


def _icon_for(card: FightingCard, book: AnyBook) -> str:
    """A sword is only for what may be a blow with a weapon."""
    words, traits = f"{card.name} {card.style}".lower().split(), book.traits(card)
    if icon := _ICONS.get(card.kind) or next((_NAMED[word] for word in reversed(words) if word in _NAMED), ""):
        return icon
    if _MAGIC.intersection(words) or ((card.spends or getattr(card, "save", None)) and "weapon" not in traits):
        return "star"
    return "target" if "shot" in traits else _USUAL_ICON if card.damage else "star"


def _pictured(entry: Entry, book: AnyBook) -> Entry:
    """A card that names no icon has one for what it does."""
    icon = isinstance(entry.mechanics, FightingCard) and _icon_for(entry.mechanics, book)
    has_its_own = any(value_at(source.data, (*keys, "icon")) for source, keys in entry.places)
    if icon and entry.card.icon == _USUAL_ICON and not has_its_own:
        return entry._replace(card=entry.card.model_copy(update={"icon": icon}))
    return entry


def with_pages(
    book: AnyBook,
    deck: Table,
    tables: Table,
    entries: tuple[Entry, ...],
    layers: Sequence[Document],
    problems: list[Problem],
) -> tuple[Table, tuple[Entry, ...]]:
    """The kit's tables and cards, and after its own those that every such game has."""
    if any(problem.severity == "error" for problem in problems):
        return tables, entries
    base, parts = builtin(book.system), words_of(book).page_parts(book)
    groups = _filled(tables["group"], parts)
    tables = tables | {"group": groups, "sheet": [*tables.get("sheet", ()), *_filled(base.data["sheet"], parts)]}
    drafts = [Draft(table, (Place(base, ("card", index)),)) for index, table in enumerate(base.data["card"])]
    entries = tuple(_pictured(entry, book) for entry in entries)
    return tables, (*entries, *read_entries(drafts, deck, tables, layers, None, None, problems))
