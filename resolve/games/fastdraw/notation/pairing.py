"""The words of a FastDraw line, paired up into throws: each a card and a draw, with its name, target and extras."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.roster import name_key
from card_data.model.systems.fastdraw import PICTURE_CARDS, UNCLEAR
from card_data.model.words import AUTO
from resolve.engine.state import Rules, State
from resolve.errors import Ambiguous, Refused, UnknownWord, Unreadable
from resolve.notation.words import (
    Word,
    hint,
    listing,
    matching,
    split,
    take_modifier,
    without_minus,
)

DRAW = "([0-9]{1,6}|[ajqk])"
SUIT = "[shdc♠♥♦♣♤♡♢♧]"
_COURT = {name[0]: number for name, number in PICTURE_CARDS.items()}
_DRAW_FIRST = re.compile(DRAW)
_DRAW_LAST = re.compile(f"{DRAW}({SUIT})?")


@dataclass
class Typed:
    """One throw as it was typed. `card` is the card's key."""

    name: str | None = None
    card: str | None = None
    draw: int | None = None
    suit_may_follow: bool = False
    targets: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    modifier: int = 0

    @property
    def whole(self) -> bool:
        """Whether it has both halves."""
        return self.card == AUTO or (self.card is not None and self.draw is not None)


class _Reading(NamedTuple):
    card: str | None
    draw: str | None
    draw_first: bool = False
    suit: bool = False


def _readings(rules: Rules, key: str) -> list[_Reading]:
    """Every way to read a word as a card, a draw, or the two joined."""
    found = [_Reading(key, None)] if key == AUTO or key in UNCLEAR or key in rules.cards else []
    if draw := _DRAW_LAST.fullmatch(key):
        found.append(_Reading(None, draw[1], suit=bool(draw[2])))
    for cut in range(1, min(len(key), 8)):
        if (key[cut:] in rules.cards or key[cut:] in UNCLEAR) and _DRAW_FIRST.fullmatch(key[:cut]):
            found.append(_Reading(key[cut:], key[:cut], draw_first=True))
        if (key[:-cut] in rules.cards or key[:-cut] in UNCLEAR) and (draw := _DRAW_LAST.fullmatch(key[-cut:])):
            found.append(_Reading(key[:-cut], draw[1], suit=bool(draw[2])))
    return found


def _read_body(rules: Rules, body: str, commands: Iterable[str]) -> _Reading:
    key = name_key(body)
    if re.search(r"\d[\W_]+\d", body):
        raise Unreadable(f'"{excerpt(body)}" has two numbers.', "A throw has one card and one draw, as in KIK7.")
    found = _readings(rules, key)
    if len(found) > 1:
        ways = (" ".join(filter(None, (reading.card, reading.draw))).upper() for reading in found)
        raise Ambiguous(f'"{excerpt(body)}" could be {listing(ways)}.', "Put a space between the card and the draw.")
    if found:
        return found[0]
    if re.search(r"[a-z]{2}[0-9]+[a-z]{2}|[0-9][a-z]{2,}[0-9]", key):
        raise Unreadable(f'"{excerpt(body)}" runs two throws together.', "Put a space between them: KIK7 DEF4")
    word = re.sub(f"^[0-9]+|[0-9]+{SUIT}?$", "", key)
    if word in rules.cards:
        raise Unreadable(f'"{excerpt(body)}" is not a card and one draw.', "Type them as in KIK7 or 7kik.")
    if word in rules.ki_cards:
        raise Unreadable(f"{word.upper()} is a use of Ki.", f"Join it to a throw with +, as in KIK7+{word.upper()}.")
    others = ["UNK", AUTO, *(commands if word == key else ())]
    raise UnknownWord(f'"{excerpt(body)}" is not a maneuver.', hint(word, rules.book.cards, others), body)


def read_typed(state: State, line: str, commands: Iterable[str] = (), need_draws: bool = True) -> list[Typed]:
    """Pair up a line's cards and draws, from the left. `commands` are offered for a first word that is a typo.

    A word that could be a draw or a suit, such as `a` or `c`, is a name only if the line has no meaning otherwise.
    """
    try:
        return _pair_up(state, line, commands, need_draws, names_first=False)
    except Unreadable as reason:
        try:
            return _pair_up(state, line, commands, need_draws, names_first=True)
        except Refused:
            raise reason from None


def _is_bare_name(state: State, word: Word, names_first: bool) -> bool:
    """Whether a word is a fighter's name that has no colon."""
    if any(mark in word.text for mark in ":@+") or not matching(state, word.text):
        return False
    key = name_key(word.text)
    if names_first and any(key == name_key(fighter.name) for fighter in state.fighters):
        return True
    return not _readings(state.rules, key) and not re.fullmatch(SUIT, key)


def _check_no_target(state: State, line: str, name: Word, last: Typed) -> None:
    """In `kik 9 bo, pun 3`, Bo is not meant to punch."""
    before, after = line[: name.start].rstrip(), line[name.start + len(name.text) :].lstrip()
    if after[:1] in ",;" and before[-1:] not in ",;" and last.card != AUTO and state.rules.book.edition > 2:
        aimed = f"{last.card}{last.draw or ''}".upper() + f"@{excerpt(name_key(name.text))}"
        raise Ambiguous(f"A target goes after @, as in {aimed}.", "A fighter who throws goes before their card.")


def _take_minus(rules: Rules, body: str, last: Typed | None) -> tuple[str, int]:
    """A minus is the referee's once a throw has its draw, as in `SHT9-2`. In `kik-7` it is only a hyphen."""
    head, minus = without_minus(body)
    if not head:
        return (head, minus) if last and last.whole else (body, 0)
    readings = _readings(rules, name_key(head)) if minus else []
    waits_for_card = last is not None and last.draw is not None and last.card is None
    if any(reading.draw or waits_for_card for reading in readings) and name_key(body) not in rules.cards:
        return head, minus
    return body, 0


def _pair_up(state: State, line: str, commands: Iterable[str], need_draws: bool, names_first: bool) -> list[Typed]:
    throws: list[Typed] = []

    def begin(name: str | None = None) -> Typed:
        if throws and not throws[-1].whole and (need_draws or throws[-1].card is None):
            raise _half(throws[-1])
        throws.append(Typed(name))
        return throws[-1]

    words = split(state, line, (DRAW, f"{DRAW}{SUIT}?"))
    for index, word in enumerate(words):
        name, body, targets, extras = word.parts()
        between_throws = not throws or throws[-1].whole or (throws[-1].card is not None and not need_draws)
        if between_throws and _is_bare_name(state, word, names_first):
            if throws:
                _check_no_target(state, line, word, throws[-1])
            if index + 1 < len(words):
                begin(word.text)
                continue
        if name is not None:
            begin(name)
        body, minus = _take_minus(state.rules, body, throws[-1] if throws else None)
        if throws and throws[-1].suit_may_follow and re.fullmatch(f"{SUIT}\ufe0f?", body.lower()):
            throws[-1].suit_may_follow = False
        elif body:
            reading = _read_body(state.rules, body.replace("\ufe0f", ""), () if index else commands)
            for half in ("draw", "card") if reading.draw_first else ("card", "draw"):
                if (value := getattr(reading, half)) is None:
                    continue
                fits = throws and not throws[-1].whole and getattr(throws[-1], half) is None
                throw = throws[-1] if fits else begin()
                if half == "card":
                    if value == AUTO and throw.draw is not None:
                        raise _half(throw)
                    throw.card = value
                elif reading.suit and throw.card is None:
                    raise Unreadable(
                        f"A suit goes after a draw that follows its card: KIK {excerpt(body)}, or no suit."
                    )
                else:
                    throw.draw = _COURT.get(value) or int(value)
                    throw.suit_may_follow = throw.card is not None and not reading.suit
        elif not throws:
            raise Unreadable(f'"{excerpt(word.text)}" has no throw to belong to.', "Type the card first: KIK7@bo+KCB")
        targets, extras, modifier = take_modifier(state, targets, extras)
        throws[-1].modifier += minus + modifier
        throws[-1].targets += targets
        throws[-1].extras += extras
    begin()
    return throws[:-1]


def _half(throw: Typed) -> Unreadable:
    if throw.card is not None:
        return Unreadable(f"{throw.card.upper()} has no draw.", f"Type the two together, as in {throw.card.upper()}7.")
    if throw.draw is not None:
        return Unreadable(f"The draw {throw.draw} has no card.", f"Type the two together, as in KIK{throw.draw}.")
    return Unreadable(f'"{excerpt(throw.name)}" has no throw after it, as in {excerpt(throw.name)}:KIK7.')
