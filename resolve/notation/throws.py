"""FastDraw lines: `[NAME:]CARD DRAW[SUIT][@TARGET][+EXTRA…]` for each standing fighter."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.mechanics import Maneuver
from card_data.model.roster import name_key
from card_data.model.words import AUTO, THROW_EXTRAS, UNCLEAR
from resolve.engine.core.commands import Throw
from resolve.engine.core.state import Rules, State
from resolve.errors import Ambiguous, Illegal, Incomplete, UnknownWord, Unreadable
from resolve.notation.requests import Showdown
from resolve.notation.words import DRAW, SUIT, find_fighter, find_ki, hint, listing, one_target, split

_COURT = {"a": 1, "j": 11, "q": 12, "k": 13}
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
    """Pair up a line's cards and draws, from the left. `commands` are offered for a first word that is a typo."""
    throws: list[Typed] = []

    def begin(name: str | None = None) -> Typed:
        if throws and not throws[-1].whole and (need_draws or throws[-1].card is None):
            raise _half(throws[-1])
        throws.append(Typed(name))
        return throws[-1]

    for index, word in enumerate(split(state, line)):
        name, body, targets, extras = word.parts()
        if name is not None:
            begin(name)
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
        throws[-1].targets += targets
        throws[-1].extras += extras
    begin()
    return throws[:-1]


def _half(throw: Typed) -> Unreadable:
    if throw.card is not None:
        return Unreadable(f"{throw.card.upper()} has no draw.", f"Type the two together, as in {throw.card.upper()}7.")
    if throw.draw is not None:
        return Unreadable(f"The draw {throw.draw} has no card.", f"Type the two together, as in KIK{throw.draw}.")
    return Unreadable(f'"{excerpt(throw.name)}:" has no throw after it, as in {excerpt(throw.name)}:KIK7.')


def make_throw(state: State, seat: int, typed: Typed) -> Throw:
    """A typed throw with its card, target and extras looked up. A draw that was left out is 0."""
    rules, unclear = state.rules, typed.card in UNCLEAR
    card: Maneuver | None = rules.defend if unclear else rules.cards.get(typed.card or "")
    if card is None:
        raise Illegal("An unclear throw counts as Defend, and this kit has no card that defends", rule="FD4")
    words = [name_key(extra) for extra in typed.extras]
    stats = {word for word in words if word in ("str", "react")}
    if len(stats) > 1:
        raise Ambiguous("A total uses +str or +react, not both", rule="FD11")
    uses = tuple(find_ki(rules, extra, THROW_EXTRAS) for extra in typed.extras if name_key(extra) not in THROW_EXTRAS)
    target = one_target(state, typed.targets)
    return Throw(seat, card, typed.draw or 0, target, uses, "away" in words, min(stats, default=None), unclear)


def seat_named(state: State, throws: list[Typed]) -> dict[int, Typed]:
    """The throws that name their fighter, by seat."""
    seated: dict[int, Typed] = {}
    for typed in throws:
        if typed.name is not None:
            seat = find_fighter(state, typed.name)
            name = state.fighters[seat].name
            if state.fighters[seat].down:
                raise Illegal(f"{name} is down and cannot throw", rule="FD20")
            if seated.setdefault(seat, typed) is not typed:
                raise Illegal(f"{name} has two throws, and a fighter shows one a round", rule="FD1")
    return seated


def read_round(state: State, line: str, commands: Iterable[str] = ()) -> Showdown:
    """A line as a round. Raises `Incomplete` if it is sound so far but short of throws."""
    throws = read_typed(state, line, commands)
    if not throws:
        raise Unreadable("There is no throw here.", "Type a card and a draw for each fighter: KIK7 DEF4")
    if state.over:
        return Showdown(())  # the engine says why not
    seated = seat_named(state, throws)
    unnamed = [typed for typed in throws if typed.name is None]
    left = [seat for seat in state.standing if seat not in seated]
    free = [seat for seat in left if not state.fighters[seat].auto]
    if len(unnamed) == len(left) and all(
        typed.card == AUTO for seat, typed in zip(left, unnamed, strict=True) if seat not in free
    ):
        free = left
    elif len(unnamed) > len(free) and (len(unnamed) > len(left) or any(t.card != AUTO for t in unnamed[len(free) :])):
        names = listing((state.fighters[seat].name for seat in free), "and") or "nobody"
        fix = "To throw for one whom the program plays, name them, as in thug1:KIK7." if free != left else ""
        raise Unreadable(f"Too many throws: {len(unnamed)} with no name, for {names}", fix, "FD1")
    seated |= zip(free, unnamed, strict=False)
    if any(typed.card == AUTO and (typed.targets or typed.extras) for typed in throws):
        raise Unreadable("auto stands alone: the program chooses the card and the target.")
    given = tuple(make_throw(state, seat, typed) for seat, typed in seated.items() if typed.card != AUTO)
    if missing := tuple(seat for seat in free if seat not in seated):
        names = listing((state.fighters[seat].name for seat in missing), "and")
        raise Incomplete(f"No throw for {names}: each standing fighter shows one", rule="FD1", missing=missing)
    thrown = {throw.seat for throw in given}
    return Showdown(given, tuple(seat for seat in state.standing if seat not in thrown))
