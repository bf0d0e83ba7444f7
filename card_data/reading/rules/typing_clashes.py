"""Codes and names that could be read in two ways when they are typed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from card_data.common.errors import Problem, excerpt
from card_data.model.builtin import HOME
from card_data.model.kit import Entry
from card_data.model.mechanics import KI, AnySystem, Playable
from card_data.model.places import Place, written_at
from card_data.model.roster import name_key
from card_data.model.types import fold
from card_data.model.words import RESERVED, hides_card
from card_data.reading.toml.layers import builtin


def problem_at(entry: Entry, key: str, kind: str, message: str, fix: str) -> Problem:
    """A problem at a key of a card, in the last file that wrote of it."""
    place: Place = written_at(entry.places[:1], (key,)) or entry.places[0]
    return place.problem(kind, message, fix, entry.label)


def ambiguities(system: AnySystem, playable: list[tuple[Entry, Playable]]) -> Iterator[Problem]:
    """Each clash among some cards, or with a word of the notation."""
    taken = dict.fromkeys(RESERVED, "a word of the notation")
    if system.takes_turns:  # a use of Ki may start a line
        taken |= {card["code"].lower(): "a Ki card" for card in builtin(KI.name).data["card"] if "code" in card}
    words: dict[str, Entry] = {}
    for entry, played in playable:
        if not re.fullmatch("[A-Z]{2,12}", played.code):
            message = f'The code "{excerpt(played.code)}" would be ambiguous beside a number or a draw.'
            yield problem_at(
                entry, "code", "ambiguous-code", message, "Use 2 to 12 letters from A to Z, and nothing else."
            )
            continue
        for key, word in (("code", played.code.lower()), ("name", fold(played.name))):
            other = words.setdefault(word, entry)
            if word and (other is not entry or (key == "code" and word in taken)):
                rival = taken[word] if other is entry else f'the card "{other.label}"'
                message = f'Typing "{excerpt(word.upper())}" would be ambiguous: it is also {rival}.'
                yield problem_at(entry, key, "ambiguous-code", message, f"Choose another {key}.")
        if system.fights and hides_card(system, name_key(played.name)):
            message = f'Typing "{excerpt(played.name)}" does not play this card: it is a word of the notation.'
            problem = problem_at(
                entry, "name", "ambiguous-code", message, f"Type {played.code}, or choose another name."
            )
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
                    yield problem_at(blamed, "code", "ambiguous-code", message, "Choose another code or name.")


def _is_users(entry: Entry) -> bool:
    return entry.places[0].source.path.parent != HOME
