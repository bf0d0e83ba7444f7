"""A hero's table as single facts, so that a store can change some, and a hand that edits the file can change others."""

import re
from collections.abc import Mapping
from contextlib import suppress

from card_data.common.errors import Mistake
from card_data.model.formula import NAME
from card_data.model.mechanics import AnyBook
from card_data.model.party import Changed, Fact, Facts
from card_data.model.places import Table
from card_data.model.roster import KI_STATS, name_key
from card_data.model.systems.items import read_items

ITEM, KNOWS = "items.", "knows."
_IN_ANY_GAME = ("max_health", "level", "auto", *KI_STATS)
_PASSING = ("health", "ki", "conditions", "at", "knows")


def key_of(book: AnyBook, name: str) -> str:
    is_shared = name in _IN_ANY_GAME or name.startswith(ITEM)
    return name if is_shared else f"{book.system}:{book.saved_names.get(name, name)}"


def name_in(book: AnyBook, key: str) -> str | None:
    """What a fact's key is called in a game, if that game has it."""
    name = key.removeprefix(f"{book.system}:")
    name = next((now for now, saved in book.saved_names.items() if saved == name), name)
    if name.startswith(KNOWS):
        return name if any(KNOWS + card.code == name for card in book.fighting_cards) else None
    has_items = "knows" in book.stat_keys
    return name if name in (*book.stat_keys, "auto") or (name.startswith(ITEM) and has_items) else None


def stats_in(key: str, value: Fact) -> list[str]:
    """The names in a fact that is a formula."""
    is_formula = isinstance(value, str) and key.rpartition(":")[2] not in ("class", "reach")
    return re.findall(rf"\b{NAME}", str(value).lower()) if is_formula else []


def with_stats(key: str, value: Fact, names: Mapping[str, str]) -> Fact:
    """A fact with other `names` for some stats in its formula."""
    if names.keys().isdisjoint(stats_in(key, value)):
        return value
    return re.sub(rf"\b{NAME}", lambda found: names.get(found[0].lower(), found[0]), str(value))


def respelt(changed: Changed, book: AnyBook) -> Changed:
    """Under the keys that the game would give them today: a rope that was only a word may have become a card."""
    found = {}
    for key, value, was in changed:
        name = name_in(book, key)
        if name and name.startswith(ITEM):
            with suppress(Mistake):
                name = ITEM + book.item_named(name.removeprefix(ITEM))
        found[key_of(book, name) if name else key] = value, was
    return tuple((key, *values) for key, values in found.items())


def _known(table: Table, book: AnyBook) -> list[str]:
    words = table.get("knows", ())
    words = words.split(",") if isinstance(words, str) else words if isinstance(words, list | tuple) else [words]
    codes = {name_key(word): card.code for card in book.fighting_cards for word in (card.name, card.code)}
    return [codes.get(name_key(str(word)), word) for word in words if name_key(str(word)) not in ("", "none")]


def _held(table: Table, book: AnyBook) -> dict[str, int]:
    held = {card.code: 1 for card in book.fighting_cards if card.item and card.code in _known(table, book)}
    with suppress(Mistake):  # it is told when the fighter is read
        held |= {book.item_named(name): count for name, count in read_items(table.get("items", {}))}
    return held


def facts_of(table: Table, book: AnyBook) -> dict[str, Fact]:
    """Those that a `[[fighter]]` table gives."""
    stats = book.stat_keys
    own = {key: value for key, value in table.items() if key in (*stats, "auto") and key not in _PASSING}
    if "health" in table and "health" in stats:
        own.setdefault("max_health", table["health"])
    own |= {f"{KNOWS}{code}": True for code in _known(table, book)}
    own |= {ITEM + name: count for name, count in _held(table, book).items()}
    return {
        key_of(book, key): value if isinstance(value, int) else with_stats(key, str(value), book.saved_names)
        for key, value in own.items()
    }


def with_changes(table: Table, changed: Changed, book: AnyBook) -> Table:
    """A table with each change, unless that fact has been written otherwise since."""
    given, table = facts_of(table, book), dict(table)
    for key, saved, was in respelt(changed, book):
        if (name := name_in(book, key)) is None or given.get(key) != was:
            continue
        value = with_stats(key, saved, {first: now for now, first in book.saved_names.items()})
        if name.startswith(ITEM):
            table["items"] = _held(table, book) | {name.removeprefix(ITEM): value or 0}
        elif name.startswith(KNOWS):
            code = name.removeprefix(KNOWS)
            table["knows"] = [*(each for each in _known(table, book) if each != code), *[code] * bool(value)]
        else:
            health = table.get("health")
            if name == "max_health" and (health == was or str(health) == was or not _is_within(health, value)):
                table.pop("health", None)
            table = {key: each for key, each in (table | {name: value}).items() if each is not None}
    return table


def _is_within(health: object, most: Fact) -> bool:
    return isinstance(health, int) and isinstance(most, int) and health <= most


def changes_between(before: Facts, after: Facts, given: Facts, earlier: Changed) -> Changed:
    """The `earlier` changes, and those from `before` to `after`. `given` is what the party's file says now."""
    changed = {key: (value, was) for key, value, was in earlier}
    changed |= {key: (after.get(key), given.get(key)) for key in {*before, *after} if before.get(key) != after.get(key)}
    return tuple((key, value, was) for key, (value, was) in sorted(changed.items()) if value != was)
