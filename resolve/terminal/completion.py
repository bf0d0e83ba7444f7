"""What Tab offers."""

import re
from collections.abc import Callable, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from card_data.model.roster import name_key
from card_data.model.systems.metatoy import BANDS
from card_data.model.words import AUTO, PASS, THROW_EXTRAS
from resolve.engine import game_of
from resolve.engine.core.ki import FOLLOW_UPS
from resolve.engine.core.state import State
from resolve.notation import turns
from resolve.notation.rulings import settable_in

# Each word that can be typed, with another spelling that also finds it and is shown beside it.
Offers = dict[str, str]


def _playable(state: State) -> Offers:
    """The cards that the rules allow to someone whose move it is."""
    game = game_of(state)
    seats = game.awaited(state) if state.rules.system.takes_turns else state.standing
    return {choice.card.code: choice.card.name for seat in seats for choice in game.legal(state, seat)}


def _offers(state: State, before: str) -> Offers:
    rules, system, words = state.rules, state.rules.system, before.lower().split()
    elsewhere = words[:1] in (["fix"], ["odds"])  # the line is for another moment, or another fighter
    words = words[1:] if elsewhere else words
    names = {name_key(state.fighters[seat].name): state.fighters[seat].name for seat in state.present}
    standing = {name_key(state.fighters[seat].name): state.fighters[seat].name for seat in state.standing}
    cards = {card.code: card.name for card in rules.book.cards}
    ki = {use.code: use.name for use in rules.ki.cards}
    command = words[0] if words and words[0] in rules.commands else None
    if before.endswith("@"):
        return standing
    if before.endswith("+"):
        extras = THROW_EXTRAS if system.has_draws else turns.EXTRAS if system.takes_turns else ()
        return {u.code: u.name for u in rules.ki.cards if u.kind not in FOLLOW_UPS} | dict.fromkeys(extras, "")
    if command in ("explain", "help"):
        return cards | ki
    if command == "add":
        return {f"{key}=": "" for key in (*settable_in(state), "count") if key not in ("advantage", "grip")}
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


class Words(Completer):
    """Cards, names, extras and commands, by where the cursor is."""

    def __init__(self, state: Callable[[], State]) -> None:
        self.state = state

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """See `Completer`."""
        text = document.text_before_cursor
        typed = re.split(r"[\s@+:,]", text)[-1]
        if self.state().rules.system.has_draws and not text.removesuffix(typed).endswith("@"):
            typed = typed.lstrip("0123456789")
        key = name_key(typed)
        for word, other in _offers(self.state(), text[: len(text) - len(typed)]).items():
            if name_key(word).startswith(key) or name_key(other).startswith(key):
                yield Completion(word, -len(typed), display_meta=other)
