"""What Tab offers."""

import re
from collections.abc import Callable, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from card_data.model.roster import BANDS, name_key
from resolve.engine.ki import FOLLOW_UPS
from resolve.engine.referee import settable
from resolve.engine.state import State
from resolve.notation import throws, turns
from resolve.notation.lines import COMMANDS

# Each word that can be typed, with another spelling that also finds it and is shown beside it.
Offers = dict[str, str]


def _offers(state: State, before: str) -> Offers:
    rules, words = state.rules, before.lower().split()
    words = words[1:] if words[:1] in (["fix"], ["odds"]) else words
    names = {name_key(state.fighters[seat].name): state.fighters[seat].name for seat in state.present}
    standing = {name_key(state.fighters[seat].name): state.fighters[seat].name for seat in state.standing}
    cards = {card.code: card.name for card in rules.book.cards}
    ki = {use.code: use.name for use in rules.ki.cards}
    command = words[0] if words and words[0] in COMMANDS[rules.system] else None
    if before.endswith("@"):
        return standing
    if before.endswith("+"):
        extras = {"fastdraw": throws.EXTRAS, "metatoy": turns.EXTRAS}.get(rules.system, ())
        return {u.code: u.name for u in rules.ki.cards if u.kind not in FOLLOW_UPS} | dict.fromkeys(extras, "")
    if command in ("explain", "help"):
        return cards | ki
    if command == "add":
        return {f"{key}=": "" for key in (*settable(rules.system), "count") if key not in ("advantage", "grip")}
    if command and len(words) > 1:
        following = {"set": dict.fromkeys(settable(rules.system), ""), "ki": ki, "range": names}
        bands = command == "range" and len(words) > 2 and rules.system == "metatoy"
        return dict.fromkeys(BANDS, "") if bands else following.get(command, {})
    if command or words[-1:] in (["toward"], ["away"]):
        return names
    commands = dict.fromkeys(COMMANDS[rules.system], "") if not before.strip() else {}
    if rules.system == "ki":
        return ki if words else names | commands
    if rules.system == "fastdraw":
        seats = {} if before.endswith(":") else {f"{key}:": name for key, name in standing.items()}
        return cards | {"UNK": "unclear", "auto": ""} | seats | commands
    follow_ups = {use.code: use.name for use in rules.ki.cards if use.kind in FOLLOW_UPS and not words}
    return cards | dict.fromkeys(("toward", "away", "pass", "auto"), "") | follow_ups | commands


class Words(Completer):
    """Cards, names, extras and commands, by where the cursor is."""

    def __init__(self, state: Callable[[], State]) -> None:
        self.state = state

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """See `Completer`."""
        text = document.text_before_cursor
        typed = re.split(r"[\s@+:,]", text)[-1]
        if self.state().rules.system == "fastdraw" and not text.removesuffix(typed).endswith("@"):
            typed = typed.lstrip("0123456789")
        key = name_key(typed)
        for word, other in _offers(self.state(), text[: len(text) - len(typed)]).items():
            if name_key(word).startswith(key) or name_key(other).startswith(key):
                yield Completion(word, -len(typed), display_meta=other)
