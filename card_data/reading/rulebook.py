"""Builds a kit's rules from its cards and settings, and marks what differs from the published game."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from card_data.common.errors import Problem, excerpt, suggest
from card_data.model.builtin import HOME
from card_data.model.cards import Card
from card_data.model.formula import FormulaError, parse_formula
from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import KI, SYSTEMS, Action, AnyBook, AnySystem, Maneuver, Playable
from card_data.model.places import Place, Table, written_at
from card_data.model.roster import name_key
from card_data.model.systems.fastdraw import HIGHEST_DRAW
from card_data.model.types import Model, fold
from card_data.model.words import RESERVED, hides_card
from card_data.reading.layers import builtin
from card_data.reading.validation import Blame, validate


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
    if isinstance(played, Maneuver | Action):
        try:
            parse_formula(str(played.damage), game.stat_names)
        except FormulaError as error:
            problems.append(blame(("damage",), "formula", error.message, error.fix))
            return None, None
    changes: dict[str, Any] = {"house": _house_keys(played, card, own, published)}
    if isinstance(played, Maneuver):
        changes["counters"] = tuple(dict.fromkeys(code.upper() for code in played.counters))
    return played.model_copy(update=changes), None


def _house_keys(played: Playable, card: Card, own: set[str], published: Kit | None) -> tuple[str, ...]:
    if card.source == "book":
        return ()
    if published is None:
        return played.house
    original = published.by_code.get(played.code)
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
    table: Table,
    entries: tuple[Entry, ...],
    published: Kit | None,
    kit_name: str | None,
    blame: Blame,
    problems: list[Problem],
) -> AnyBook | None:
    """The rules in force. A card with `count = 0` is left out of play as it is out of print."""
    game = SYSTEMS[system]
    rules = validate(game.settings, table, lambda keys, *fault: blame(("rules", *keys), *fault), problems)
    playable = [(entry, entry.mechanics) for entry in entries if entry.mechanics and entry.card.count]
    if published:
        problems.extend(_ambiguities(game, playable))
        codes = [entry.card.code.upper() for entry in entries if entry.card.code and entry.draw is None]
        for entry, played in playable:
            for code in played.counters if isinstance(played, Maneuver) else ():
                if code not in codes:
                    named = {other.name.upper(): other.code for _, other in playable}
                    fix = f'Use its code, "{named[code]}".' if code in named else suggest(code, codes)
                    problems.append(
                        _at(
                            entry,
                            "counters",
                            "counter",
                            f'It counters "{excerpt(code)}", which is no card\'s code.',
                            fix,
                        )
                    )
    if rules is None:
        return None
    if published and published.book:
        house = dict.fromkeys([*rules.house, *_changed(rules, published.book.rules)])
        rules = rules.model_copy(update={"house": tuple(house)})
    parts: dict[str, Any] = {"kit": kit_name, "rules": rules, "cards": tuple(played for _, played in playable)}
    if game.has_draws:
        draws = [entry.draw for entry in entries if entry.draw for _ in range(min(entry.card.count, HIGHEST_DRAW))]
        # A kit that prints no draw cards is played with ordinary playing cards.
        parts["draws"] = tuple(sorted(draws)) or tuple(c["draw"] for c in builtin(system).data["card"] if "draw" in c)
    book: AnyBook = game.book.model_construct(**parts)
    return book


def _at(entry: Entry, key: str, kind: str, message: str, fix: str) -> Problem:
    place: Place = written_at(entry.places[:1], (key,)) or entry.places[0]
    return place.problem(kind, message, fix, entry.label)


def _ambiguities(system: AnySystem, playable: list[tuple[Entry, Playable]]) -> Iterator[Problem]:
    """Codes and names that could be read in two ways when they are typed."""
    taken = dict.fromkeys(RESERVED, "a word of the notation")
    if system.takes_turns:  # a use of Ki may start a line
        taken |= {card["code"].lower(): "a Ki card" for card in builtin(KI.name).data["card"] if "code" in card}
    words: dict[str, Entry] = {}
    for entry, played in playable:
        if not re.fullmatch("[A-Z]{2,12}", played.code):
            message = f'The code "{excerpt(played.code)}" would be ambiguous beside a number or a draw.'
            yield _at(entry, "code", "ambiguous-code", message, "Use 2 to 12 letters from A to Z, and nothing else.")
            continue
        for key, word in (("code", played.code.lower()), ("name", fold(played.name))):
            other = words.setdefault(word, entry)
            if word and (other is not entry or (key == "code" and word in taken)):
                rival = taken[word] if other is entry else f'the card "{other.label}"'
                message = f'Typing "{excerpt(word.upper())}" would be ambiguous: it is also {rival}.'
                yield _at(entry, key, "ambiguous-code", message, f"Choose another {key}.")
        if system.fights and hides_card(system, name_key(played.name)):
            message = f'Typing "{excerpt(played.name)}" does not play this card: it is a word of the notation.'
            problem = _at(entry, "name", "ambiguous-code", message, f"Type {played.code}, or choose another name.")
            yield replace(problem, severity="warning")
    if system.has_draws:
        yield from _draw_clashes(words)


def _draw_clashes(words: dict[str, Entry]) -> Iterator[Problem]:
    """A, J, Q and K are draws, may touch either end of a card, and may be followed by a suit."""
    readings: dict[str, tuple[str, str]] = {word: (word, f"the card {word.upper()}") for word in words}
    for word in ["unk", *words]:
        for draw in "ajqk":
            meaning = f"{word.upper()} with a draw of {draw.upper()}"
            for typed in (draw + word, word + draw, *(word + draw + suit for suit in "shdc")):
                other, other_meaning = readings.setdefault(typed, (word, meaning))
                if other != word and words.get(other) is not words.get(word):
                    blamed = max((words[w] for w in (other, word) if w in words), key=_is_users)
                    message = f'Typing "{typed.upper()}" would be ambiguous: {other_meaning}, or {meaning}.'
                    yield _at(blamed, "code", "ambiguous-code", message, "Choose another code or name.")


def _is_users(entry: Entry) -> bool:
    return entry.places[0].source.path.parent != HOME
