"""Merges each card from its files, its group and the deck, and checks it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from card_data.common.errors import Problem, closest, suggest
from card_data.model.builtin import KITS
from card_data.model.cards import Card
from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry, Kit
from card_data.model.places import KeyPath, Place, Source, Table, merge, written_at
from card_data.reading.toml.document import Document
from card_data.reading.toml.validation import validate

_FROM_DECK = ("template", "text", "icon", "stats", "art_fit", "art_bleed")
_NEIGHBOURS = {"title": "name", "description": "text", "image": "art"}
_NEIGHBOURS |= dict.fromkeys(("qty", "quantity", "copies"), "count")


class Draft(NamedTuple):
    """A card's keys before they are checked, and the tables that gave them, latest first."""

    table: Table
    places: tuple[Place, ...]


def merge_cards(base: list[Draft], source: Source, tables: list[Table], problems: list[Problem]) -> list[Draft]:
    """Lay one file's cards over those before it. A card with a known code changes that card."""
    drafts = list(base)
    inherited = {_code(draft.table): position for position, draft in enumerate(base)}
    seen: dict[str, Place] = {}
    single = isinstance(source.data.get("card"), dict)
    for index, table in enumerate(tables):
        place, code = Place(source, ("card",) if single else ("card", index)), _code(table)
        if code and seen.setdefault(code, place) is not place:
            message = f'The code "{code}" is already used on line {source.line(seen[code].keys)}.'
            at = Place(source, (*place.keys, "code"))
            problems.append(at.problem("duplicate-code", message, "Give each card its own.", _label(table)))
            drafts.append(Draft(table, (place,)))
        elif code and code in inherited:
            earlier = drafts[inherited[code]]
            changes = table | {"code": earlier.table["code"]}
            drafts[inherited[code]] = Draft(merge(earlier.table, changes), (place, *earlier.places))
        else:
            drafts.append(Draft(table, (place,)))
    return drafts


def _code(table: Table) -> str:
    return str(table.get("code", "")).strip().upper()


def _label(table: Table) -> str | None:
    return str(table.get("name") or table.get("code") or table.get("art") or "") or None


def read_entries(
    drafts: list[Draft],
    deck: Table,
    tables: Table,
    layers: Sequence[Document],
    system: str | None,
    published: Kit | None,
    problems: list[Problem],
) -> tuple[Entry, ...]:
    """Check every card. One with a faulty key goes on without that key, so that its other faults show too."""
    from_deck = {key: deck[key] for key in _FROM_DECK if key in deck}
    groups = {name: merge(from_deck, group) for name, group in tables.get("group", {}).items()}
    mechanics = mechanic_keys(system)
    known = Card.model_fields.keys() | mechanics
    entries = []
    draft, group = Draft({}, ()), ""

    def blame(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        shared = (Place(layer, ("group", group.lower())) for layer in reversed(layers))
        place = written_at([*draft.places, *shared], keys) or draft.places[0]
        return place.problem(kind, message, fix, _label(draft.table) if place.keys[0] == "card" else None)

    for draft in drafts:
        by_mechanics = _home(draft.table, mechanics, deck)
        group = str(draft.table.get("group") or by_mechanics or deck.get("group", "")).strip()
        home = by_mechanics or group.lower()
        defaults = groups.get(group.lower(), from_deck)
        if home != group.lower() and home in groups:
            defaults = merge(groups[home], tables["group"].get(group.lower(), {}))
        table = merge(defaults, draft.table) if defaults else dict(draft.table)
        if group:
            table["group"] = group
        if not table.keys() <= known:
            for key in [key for key in table if key not in known]:
                problems.append(blame((key,), "unknown-key", f'Unknown key "{key}".', _fix_for(key, known, system)))
                del table[key]
        rules = {key: table[key] if key == "cost" else table.pop(key) for key in mechanics if key in table}
        before = len(problems)
        card = validate(Card, table, blame, problems) or _salvage(table)
        if not card.name.strip() and not card.art and len(problems) == before:
            codes = published.by_code if published else {}
            match = card.code and closest(card.code, codes)
            fix = f'Did you mean to change the card "{match}"?' if match else "Give it one, or remove the card."
            problems.append(blame((), "missing-key", "The card has no name.", fix))
        if system:
            from card_data.reading.rules.playable import read_mechanics

            own = {key for key in draft.table if key in mechanics}
            played, draw = read_mechanics(system, card, rules, own, tables.get("rules", {}), published, blame, problems)
            entries.append(Entry(card, played, draft.places, draw, home))
        else:
            entries.append(Entry(card, None, draft.places))
    if system:
        # A new card joins its group, so that it is printed beside the others of its kind.
        order = list(dict.fromkeys(entry.home for entry in entries))
        entries.sort(key=lambda entry: order.index(entry.home))
    return tuple(entries)


def empty_groups(entries: Sequence[Entry], file: Document) -> Iterator[Problem]:
    """A warning for each of a file's groups that no card is in."""
    groups = file.data["group"] if isinstance(file.data.get("group"), dict) else {}
    used = {name for entry in entries for name in entry.groups} if groups else set()
    for name in (name for name, table in groups.items() if name not in used and isinstance(table, dict)):
        problem = Place(file, ("group", name)).problem("group", f'No card is in the group "{name}".', "")
        yield replace(problem, fix=suggest(name, sorted(used - {""})), severity="warning")


def _home(table: Table, mechanics: tuple[str, ...], deck: Table) -> str:
    """The group that a card belongs to by what it does, whichever group it names: its back must not give it away."""
    if "draw" in mechanics and "draw" in table:
        return "draw"
    return str(deck.get("group", "")).strip().lower() if any(key in table for key in mechanics if key != "cost") else ""


def _fix_for(key: str, known: set[str], system: str | None) -> str:
    own = f"Your own keys go in fields: fields = {{ {key} = … }}."
    if not system and any(key in mechanic_keys(other) for other in KITS):
        return f'{own} To play by it, start the file with a line such as extends = "fastdraw".'
    match = _NEIGHBOURS.get(key) or closest(key, sorted(known))
    return f'Did you mean "{match}"? If not: {own[0].lower()}{own[1:]}' if match else own


def _salvage(table: Table) -> Card:
    def holds(key: str) -> bool:
        return validate(Card, {key: table[key]}, lambda *_: Problem("", ""), []) is not None

    return Card.model_validate({key: value for key, value in table.items() if holds(key)})
