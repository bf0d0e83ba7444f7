"""What Tab offers."""

import re
from collections.abc import Callable, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from card_data.model.roster import name_key
from card_data.model.systems.metatoy import ATTRIBUTES, BANDS
from card_data.model.words import AUTO, PASS, THROW_EXTRAS
from card_data.reading.rosters.foes import foes_of
from resolve.engine import game_of
from resolve.engine.core.ki import FOLLOW_UPS
from resolve.engine.core.state import State
from resolve.notation import turns
from resolve.notation.rulings import settable_in
from resolve.views.help import TOPICS

# Each word that can be typed, with another spelling that also finds it and is shown beside it.
Offers = dict[str, str]


_PARTY_WORDS = ("rest", "heal", "hurt", "hit", "tag", "untag", "set", "rename", "undo", "redo", "log", "help", "quit")


def _names(state: State, seats: Iterable[int]) -> Offers:
    return {name_key(state.fighters[seat].name): state.fighters[seat].name for seat in seats}


def _playable(state: State) -> Offers:
    """The cards that the rules allow to someone whose move it is."""
    game = game_of(state)
    seats = game.awaited(state) if state.rules.system.takes_turns else state.standing
    return {choice.card.code: choice.card.name for seat in seats for choice in game.legal(state, seat)}


def _offers(state: State, before: str) -> Offers:
    rules, system, words = state.rules, state.rules.system, before.lower().split()
    elsewhere = words[:1] in (["fix"], ["odds"])  # the line is for another moment, or another fighter
    words = words[1:] if elsewhere else words
    names, standing = _names(state, state.present), _names(state, state.standing)
    cards = {card.code: card.name for card in rules.book.cards}
    ki = {use.code: use.name for use in rules.ki.cards}
    command = words[0] if words and words[0] in rules.commands else None
    if before.endswith("@"):
        return standing
    if before.endswith("+"):
        extras = THROW_EXTRAS if system.has_draws else turns.EXTRAS if system.takes_turns else ()
        return {u.code: u.name for u in rules.ki.cards if u.kind not in FOLLOW_UPS} | dict.fromkeys(extras, "")
    if command == "help":
        return TOPICS | dict.fromkeys(rules.commands, "") | cards | ki
    if command == "explain":
        return cards | ki | dict.fromkeys(rules.conditions, "condition")
    if command == "add" and len(words) == 1:
        return {key: foe.about for key, foe in foes_of(system.name).items()}
    if command == "add":
        return {f"{key}=": "" for key in (*settable_in(state), "count", "foe") if key not in ("advantage", "grip")}
    if command in ("note", "roll", "save"):
        return {}
    if command in ("hurt", "heal", "hit", "tag", "untag"):
        sides = {name_key(side): "side" for seat in state.present if (side := state.fighters[seat].side)}
        borne = {name: "" for seat in state.present for name, _ in state.fighters[seat].conditions}
        conditions = {"tag": dict.fromkeys(rules.conditions, ""), "untag": borne}.get(command, {})
        return (conditions if len(words) > 1 else {}) | sides | names
    if command == "check" and len(words) == 2:
        return dict.fromkeys(ATTRIBUTES, "")
    if command and len(words) > 1:
        following = {"set": dict.fromkeys(settable_in(state), ""), "ki": ki, "range": names}
        bands = command == "range" and len(words) > 2 and system.takes_turns
        return dict.fromkeys(BANDS, "") if bands else following.get(command, {})
    if command or words[-1:] in (["toward"], ["away"]):
        return names
    commands = dict.fromkeys(rules.commands, "") if not before.strip() else {}
    if not system.fights:
        return ki if words else names | commands
    if not elsewhere and (system.has_draws or not words):
        cards = _playable(state) or cards
    if system.has_draws:
        seats = {} if before.endswith(":") else {f"{key}:": name for key, name in standing.items()}
        return cards | {"UNK": "unclear", AUTO: ""} | seats | commands
    follow_ups = {use.code: use.name for use in rules.ki.cards if use.kind in FOLLOW_UPS and not words}
    return cards | dict.fromkeys(("toward", "away", PASS, AUTO), "") | follow_ups | commands


def _between_fights(state: State, before: str) -> Offers:
    words = before.lower().split()
    if not words:
        return _names(state, state.present) | dict.fromkeys(_PARTY_WORDS, "")
    if words[0] == "set" and len(words) > 1:
        return {"health": "", "ki": ""}
    if words[0] in state.rules.commands:
        return _offers(state, before)
    return {use.code: use.name for use in state.rules.ki.cards}


class Words(Completer):
    """Cards, names, extras and commands, by where the cursor is."""

    def __init__(self, state: Callable[[], State], between_fights: bool = False) -> None:
        self.state, self.between_fights = state, between_fights

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """See `Completer`."""
        text = document.text_before_cursor
        typed = re.split(r"[\s@+:,]", text)[-1]
        if self.state().rules.system.has_draws and not text.removesuffix(typed).endswith("@"):
            typed = typed.lstrip("0123456789")
        key = name_key(typed)
        offers = _between_fights if self.between_fights else _offers
        for word, other in offers(self.state(), text[: len(text) - len(typed)]).items():
            if name_key(word).startswith(key) or name_key(other).startswith(key):
                yield Completion(word, -len(typed), display_meta=other)
