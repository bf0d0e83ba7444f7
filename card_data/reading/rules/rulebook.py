"""Builds a kit's rules from its cards and settings, and marks what differs from the published game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from card_data.common.errors import Problem, excerpt, suggest
from card_data.model.cards import Card
from card_data.model.formula import FormulaError, parse_formula
from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import SYSTEMS, Action, AnyBook, Maneuver, Playable
from card_data.model.places import Table
from card_data.model.systems.base import EDITION
from card_data.model.systems.conditions import condition_name
from card_data.model.systems.fastdraw import HIGHEST_DRAW
from card_data.model.types import Model
from card_data.reading.rules.conditions import (
    idle_keys,
    misspelt_conditions,
    read_conditions,
    unknown_cards,
    unplayed_keys,
)
from card_data.reading.rules.typing_clashes import ambiguities, problem_at
from card_data.reading.toml.layers import builtin, second_deck
from card_data.reading.toml.validation import Blame, validate


def read_mechanics(
    system: str,
    card: Card,
    table: Table,
    own: set[str],
    settings: Table,
    published: Kit | None,
    blame: Blame,
    problems: list[Problem],
) -> tuple[Playable | None, int | None]:
    """What a card does in play, or its number if it is a draw card. `own` holds the keys that it sets itself."""
    if "draw" in table:
        if str(table["draw"]) in map(str, range(1, HIGHEST_DRAW + 1)):
            return None, int(table["draw"])
        problems.append(blame(("draw",), "value", '"draw" is not a draw number.', f"Use 1 to {HIGHEST_DRAW}."))
        return None, None
    if not table.keys() - {"cost"} or not (card.code or own - {"cost"}):
        return None, None
    if not card.code:
        problems.append(blame((), "missing-key", "A card with mechanics needs a code to type.", 'Add code = "ABC".'))
        return None, None
    table = table | {"code": card.code.strip().upper(), "name": card.name}
    game = SYSTEMS[system]
    known = {code: entry.mechanics for code, entry in published.by_code.items() if entry.mechanics} if published else {}
    played = validate(game.card, game.card_defaults(table, settings, known) | table, blame, problems)
    if played is None:
        return None, None
    faults = [blame((key,), "value", message, fix) for key, message, fix in idle_keys(played)]
    for key in ("damage", "heal") if isinstance(played, Maneuver | Action) else ():
        try:
            parse_formula(str(getattr(played, key)), game.stat_names)
        except FormulaError as error:
            faults.append(blame((key,), "formula", error.message, error.fix))
    if faults:
        problems += faults
        return None, None
    for key in (unplayed := unplayed_keys(played)):
        message = f'A "{table.get("kind", "attack")}" card is not played by its "{key}", so that is not printed.'
        problems.append(replace(blame((key,), "unshown", message, 'Remove it, or change "kind".'), severity="warning"))
    played = played.model_copy(update=unplayed)
    changes: dict[str, Any] = {"house": _house_keys(played, card, own, published)}
    if isinstance(played, Maneuver):
        changes["counters"] = tuple(dict.fromkeys(code.upper() for code in played.counters))
    return played.model_copy(update=changes), None


def _house_keys(played: Playable, card: Card, own: set[str], published: Kit | None) -> tuple[str, ...]:
    if card.source == "book":
        return ()
    if published is None and card.source != "house":
        return played.house
    original = published.by_code.get(played.code) if published else None
    keys = [key for key in type(played).model_fields if key not in Playable.model_fields]
    if original is None or original.mechanics is None or card.source == "house":
        changed = ["name", *(key for key in keys if key in own)]
    else:
        changed = [key for key in keys if _plain(getattr(played, key)) != _plain(getattr(original.mechanics, key))]
    return tuple(dict.fromkeys([*played.house, *changed]))


def _plain(value: object) -> object:
    return sorted(str(item).upper() for item in value) if isinstance(value, tuple) else value


def _changed(ours: Model, theirs: Model, start: str = "") -> Iterator[str]:
    for key in type(ours).model_fields:
        value, original = getattr(ours, key), getattr(theirs, key)
        if isinstance(value, Model):
            yield from _changed(value, original, f"{start}{key}.")
        elif key != "house" and value != original:
            yield start + key


def read_book(
    system: str,
    tables: Table,
    entries: tuple[Entry, ...],
    published: Kit | None,
    kit_name: str | None,
    blame: Blame,
    problems: list[Problem],
) -> AnyBook | None:
    """The rules in force. A card with `count = 0` is left out of play as it is out of print."""
    game = SYSTEMS[system]
    rules = validate(game.settings, tables["rules"], lambda keys, *fault: blame(("rules", *keys), *fault), problems)
    conditions = read_conditions(tables.get("condition", {}), blame, problems)
    if conditions and not game.fights:
        fix = 'Put them in a file that extends "fastdraw" or "metatoy".'
        problems.append(blame(("condition",), "unknown-key", "Conditions are for a fight.", fix))
    playable = [(entry, entry.mechanics) for entry in entries if entry.mechanics and entry.card.count]
    if published:
        problems.extend(ambiguities(game, playable))
        problems.extend(_loose_ends(published, entries, tables, [each.name for each in conditions], blame))
    if rules is None:
        return None
    if published and published.book:
        house = dict.fromkeys([*rules.house, *_changed(rules, published.book.rules)])
        rules = rules.model_copy(update={"house": tuple(house)})
    parts: dict[str, Any] = {"kit": kit_name, "edition": EDITION, "rules": rules, "conditions": conditions}
    parts["cards"] = tuple(played for _, played in playable)
    if game.has_draws:
        draws = [entry.draw for entry in entries if entry.draw for _ in range(min(entry.card.count, HIGHEST_DRAW))]
        # A kit that prints no draw cards is played with ordinary playing cards.
        parts["draws"] = tuple(sorted(draws)) or tuple(c["draw"] for c in builtin(system).data["card"] if "draw" in c)
    book: AnyBook = game.book.model_construct(**parts)
    return book


def _loose_ends(
    published: Kit, entries: tuple[Entry, ...], tables: Table, conditions: list[str], blame: Blame
) -> Iterator[Problem]:
    """What a user's cards and conditions name, and that is in neither of the system's decks."""
    second = second_deck(published.system or "")
    more = second.data if second else {}
    codes = [entry.card.code.upper() for entry in entries if entry.card.code and entry.draw is None]
    codes = list(dict.fromkeys([*codes, *(card["code"] for card in more.get("card", ()))]))
    conditions = [*conditions, *map(condition_name, more.get("condition", ()))]
    playable = [(entry, entry.mechanics) for entry in entries if entry.mechanics and entry.card.count]
    for entry, played in playable:
        for code in played.counters if isinstance(played, Maneuver) else ():
            if code not in codes:
                named = {other.name.upper(): other.code for _, other in playable}
                fix = f'Use its code, "{named[code]}".' if code in named else suggest(code, codes)
                message = f'It counters "{excerpt(code)}", which is no card\'s code.'
                yield problem_at(entry, "counters", "counter", message, fix)
        for key, message, fix in misspelt_conditions(played, conditions):
            yield replace(problem_at(entry, key, "condition", message, fix), severity="warning")
    styles = dict.fromkeys(getattr(entry.mechanics, "style", "") for entry in entries)
    for name, table in tables.get("condition", {}).items():
        inherited = published.tables.get("condition", {}).get(name, {})
        own = {key: value for key, value in table.items() if value != inherited.get(key)}
        for key, message, fix in unknown_cards(own, [*codes, *filter(None, styles)]):
            yield blame(("condition", name, key), "condition", message, fix)
