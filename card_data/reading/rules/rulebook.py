"""Builds a kit's rules from its cards and settings, and marks what differs from the published game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import Problem, Remedy, closest, excerpt, suggest
from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import SYSTEMS, AnyBook
from card_data.model.places import KeyPath, Place, Table, written_at
from card_data.model.systems.book import EDITION, Flaw
from card_data.model.systems.conditions import condition_name
from card_data.model.systems.fastdraw import HIGHEST_DRAW
from card_data.model.types import Model
from card_data.reading.rules.conditions import misspelt_conditions, read_conditions, unknown_cards
from card_data.reading.rules.fighters import read_foes
from card_data.reading.rules.pools import read_pools
from card_data.reading.rules.typing_clashes import ambiguities, problem_at
from card_data.reading.toml.layers import second_deck
from card_data.reading.toml.validation import Blame, validate

_LEAST_HEALTH = 4  # a smaller stat is more likely a bonus
_HEALTH_WORDS = ("hp", "hit_points", "hitpoints", "health_points", "life", "life_points", "max_hp")


class Origin(NamedTuple):
    """`kit` names the user's files, and `published` is the built-in kit that they change, if they change one."""

    system: str
    title: str
    kit: str | None
    published: Kit | None


def _changed(ours: Model | Table, theirs: Model | Table, start: str = "") -> Iterator[str]:
    originals = dict(theirs)
    for key, value in dict(ours).items():
        original = originals.get(key)
        if isinstance(value, Model | dict) and isinstance(original, Model | dict):
            yield from _changed(value, original, "" if key == "numbers" else f"{start}{key}.")
        elif key != "house" and value != original:
            yield start + key


def read_book(
    origin: Origin,
    tables: Table,
    entries: tuple[Entry, ...],
    foes: Sequence[tuple[Table, Place]],
    blame: Blame,
    problems: list[Problem],
) -> AnyBook | None:
    """The rules in force. A card with `count = 0` is left out of play as it is out of print."""
    game, published, settings = SYSTEMS[origin.system], origin.published, tables.get("rules", {})

    def in_rules(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        is_loose = keys[:1] == ("numbers",) and len(keys) > 1 and keys[1] in settings
        return blame(("rules", *keys[is_loose:]), kind, message, fix)

    rules = validate(game.settings, settings, in_rules, problems)
    conditions = read_conditions(tables.get("condition", {}), blame, problems)
    for key in () if game.fights else [key for key in ("condition", "pool") if tables.get(key)]:
        fix = 'Put them in a file that extends "fastdraw" or "metatoy".'
        problems.append(blame((key,), "unknown-key", f"{key.title()}s are for a fight.", fix))
    playable = [(entry, entry.mechanics) for entry in entries if entry.mechanics and entry.card.count]
    pools = read_pools(tables.get("pool", {}), playable, blame, problems)
    if origin.kit:
        problems.extend(ambiguities(game, playable))
        problems.extend(_loose_ends(origin, entries, tables, [each.name for each in conditions], blame))
    if rules is None:
        return None
    if published and published.book:
        house = dict.fromkeys([*rules.house, *_changed(rules, published.book.rules)])
        rules = rules.model_copy(update={"house": tuple(house)})
    elif origin.kit:
        rules = rules.model_copy(update={"house": ()})
    parts: dict[str, Any] = {"system": origin.system, "title": origin.title, "kit": origin.kit, "edition": EDITION}
    parts |= {
        "rules": rules,
        "conditions": conditions,
        "pools": pools,
        "cards": tuple(played for _, played in playable),
    }
    copies = ((entry.draw, min(entry.card.count, HIGHEST_DRAW)) for entry in entries if entry.draw)
    book: AnyBook = game.book.model_construct(
        **parts, **game.book_parts([n for n, count in copies for _ in range(count)])
    )
    if not origin.kit:
        return book
    flaws = [*book.flaws(), *_misspelt_stats(book, published), *_unnamed_health(book, settings)]
    by_code = {played.code: entry for entry, played in playable}
    for flaw in flaws:
        if entry := by_code.get(flaw.card):
            place = written_at(entry.places, flaw.keys) or entry.places[0]
            problem = place.problem(flaw.kind, flaw.message, flaw.fix, entry.label)
        else:
            problem = (in_rules if flaw.keys[0] == "rules" else blame)(flaw.keys[flaw.keys[0] == "rules" :], *flaw[2:5])
        problems.append(replace(problem, severity="warning") if flaw.warning else problem)
    if len(foes) > limits.KIT_FOES:
        problems.append(
            foes[-1][1].problem("limit", f"This is past the limit of {limits.KIT_FOES} foes.", "Use fewer.")
        )
    elif foes and all(flaw.warning for flaw in flaws):
        book = book.model_copy(update={"foes": read_foes(foes, book, problems)})
    return book


def _misspelt_stats(book: AnyBook, published: Kit | None) -> Iterator[Flaw]:
    """A stat may be added to a published game, but one that is nearly one of its own, and is never used, is a slip."""
    known = dict(published.book.rules.fighter) if published and published.book else {}
    for name in (name for name in dict(book.rules.fighter) if name not in known):
        if (meant := closest(name, known)) and book.model_dump_json().count(name) == 1:
            yield Flaw(
                "", ("rules", "fighter", name), "unknown-key", f'Unknown key "{name}".', f'Did you mean "{meant}"?'
            )


def _unnamed_health(book: AnyBook, settings: Table) -> Iterator[Flaw]:
    """A game that gives no `health` would be played by the default, whatever stat it meant for that.

    That is likely one with a usual name for it, or else the largest that no formula uses.
    """
    written = settings.get("fighter", {})
    if "health" not in book.stat_names or not isinstance(written, dict):
        return
    usual, is_given = dict(book.rules.fighter), "health" in written
    named = [name for name in written if name in _HEALTH_WORDS]
    if is_given and not named:
        return
    rules = book.model_dump_json(exclude={"rules": {"labels", "formerly", "attributes"}})
    idle = [name for name in written if type(usual[name]) is int and len(re.findall(rf"\b{name}\b", rules)) == 1]
    largest = max((name for name in idle if usual[name] >= _LEAST_HEALTH), key=usual.__getitem__, default=None)
    if name := next((name for name in named if name in idle), None) if is_given else next(iter(named), largest):
        leaves = "" if is_given else f", which this game leaves at {usual['health']},"
        message = f'Damage comes off "health"{leaves} and not off "{name}".'
        label = f'labels = {{ health = "{book.stat_names[name]}" }}'
        fix = f'If that is its health, name it "health" and add {label} under [rules].'
        fix += ' If not, add "health" too.' * (not is_given)
        on_page = "If that is its health, remove it, and rename Health instead."
        yield Flaw("", ("rules", "fighter", name), "value", message, Remedy(fix, on_page), warning=is_given)


def _loose_ends(
    origin: Origin, entries: tuple[Entry, ...], tables: Table, conditions: list[str], blame: Blame
) -> Iterator[Problem]:
    """What a user's cards and conditions name, and that is in neither of the system's decks."""
    second = second_deck(origin.system)
    more = second.data if second else {}
    codes = [entry.card.code.upper() for entry in entries if entry.card.code and entry.draw is None]
    codes = list(dict.fromkeys([*codes, *(card["code"] for card in more.get("card", ()))]))
    conditions = [*conditions, *map(condition_name, more.get("condition", ()))]
    playable = [(entry, entry.mechanics) for entry in entries if entry.mechanics and entry.card.count]
    for entry, played in playable:
        for code in getattr(played, "counters", ()):
            if code not in codes:
                named = {other.name.upper(): other.code for _, other in playable}
                fix = f'Use its code, "{named[code]}".' if code in named else suggest(code, codes)
                message = f'It counters "{excerpt(code)}", which is no card\'s code.'
                yield problem_at(entry, "counters", "counter", message, fix)
        for key, message, fix in misspelt_conditions(played, conditions):
            yield replace(problem_at(entry, key, "condition", message, fix), severity="warning")
    styles = dict.fromkeys(getattr(entry.mechanics, "style", "") for entry in entries)
    for name, table in tables.get("condition", {}).items():
        inherited = origin.published.tables.get("condition", {}).get(name, {}) if origin.published else {}
        own = {key: value for key, value in table.items() if value != inherited.get(key)}
        for key, message, fix in unknown_cards(own, [*codes, *filter(None, styles)]):
            yield blame(("condition", name, key), "condition", message, fix)
