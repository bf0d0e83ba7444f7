"""FastDraw's secret throws. Each is judged alone, by what everyone can see, so that no answer tells of another."""

import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress

from card_data.model.mechanics import Maneuver
from card_data.model.roster import name_key
from card_data.model.words import AUTO
from resolve.engine import apply, game_of
from resolve.engine.core.commands import Round, Throw
from resolve.engine.core.dice import SeededDice
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
from resolve.errors import Ambiguous, Illegal, Refused, Unreadable
from resolve.fights.dealing import read_blind
from resolve.notation.lines import read_line
from resolve.notation.requests import Showdown
from resolve.notation.throws import Typed, make_throw, read_typed, seat_named
from resolve.notation.words import listing
from resolve.notation.writing import write_throw
from resolve.web.store import Pick

_TRIAL_SEED = 0  # a trial never touches the fight's own dice


def key_of(state: State, seat: int) -> str:
    """The name by which the store, the pages and a line know a fighter."""
    return name_key(state.fighters[seat].name)


def footing(state: State, seat: int) -> int:
    """A checksum of the round and of all that a fighter may do in it.

    A pick stands for as long as this does. To drop only those that a ruling made illegal would show which they were.
    """
    moves = [(choice.card.code, choice.targets) for choice in game_of(state).legal(state, seat)]
    names = [key_of(state, other) for other in state.standing]
    return zlib.crc32(ascii((state.round, state.over, names, state.fighters[seat].ki, moves)).encode())


def still_standing(state: State, picks: Mapping[str, Pick]) -> dict[str, Pick]:
    """The picks that hold in this state."""
    seats = {key_of(state, seat): seat for seat in state.standing}
    return {key: pick for key, pick in picks.items() if key in seats and pick.footing == footing(state, seats[key])}


def make_pick(state: State, seat: int, typed: Typed, by: str) -> Pick:
    """A typed throw, once a trial round has shown that the rules allow it. Raises `Refused`."""
    Scene(state, SeededDice(_TRIAL_SEED)).check_open()
    if state.fighters[seat].down:
        raise Illegal(f"{state.fighters[seat].name} is down and cannot throw", rule="FD20")
    if typed.card == AUTO:
        if typed.targets or typed.extras or typed.modifier:
            raise Unreadable("auto stands alone: the program chooses the card and the target.")
        return Pick(throw=AUTO, dealt=False, by=by, footing=footing(state, seat))
    any_draw = state.rules.fastdraw.draws[0]
    throw = make_throw(state, seat, typed)
    if typed.draw is None:
        throw = throw._replace(draw=any_draw)
    others = (Throw(other, _harmless(state, other), any_draw) for other in state.standing if other != seat)
    apply(state, Round((throw, *others)), SeededDice(_TRIAL_SEED))
    return Pick(throw=write_throw(state, throw), dealt=typed.draw is None, by=by, footing=footing(state, seat))


def _harmless(state: State, seat: int) -> Maneuver:
    legal = {choice.card.code for choice in game_of(state).legal(state, seat)}
    cards = sorted(state.rules.fastdraw.cards, key=lambda card: (card.code not in legal, card.kind != "defend"))
    return cards[0]


def throw_of(state: State, seat: int, pick: Pick) -> Throw | None:
    """None if the pick leaves it to the program."""
    return None if pick.throw == AUTO else make_throw(state, seat, read_typed(state, pick.throw)[0])


def showdown(state: State, picks: Mapping[str, Pick], seed: int, revision: int) -> Showdown:
    """The round that the picks make. No dealt draw exists before this.

    A draw depends on the revision and not on the pick, so a round that was seen and then undone is dealt afresh.
    """
    draws, dice = state.rules.fastdraw.draws, SeededDice(seed)
    throws, autos = [], []
    for seat in state.standing:
        pick = picks.get(key_of(state, seat))
        throw = throw_of(state, seat, pick) if pick else None
        if pick is None or throw is None:
            autos.append(seat)
        elif pick.dealt:
            throws.append(throw._replace(draw=draws[dice.roll(1, len(draws), (revision, seat, "deal"))[0] - 1]))
        else:
            throws.append(throw)
    return Showdown(tuple(throws), tuple(autos))


def throws_in(state: State, earlier: State | None, line: str) -> list[Typed]:
    """The throws of a referee's line, which need not be everyone's. There are none in a line of any other kind."""
    if not state.rules.system.has_draws or not game_of(state).awaited(state):
        return []
    with suppress(Refused):
        if not isinstance(read_line(state, line, earlier), Showdown):
            return []
    try:
        return read_blind(state, line)
    except Refused:
        return []


def seat_throws(state: State, throws: list[Typed], waiting: Collection[int], held: Collection[int]) -> dict[int, Typed]:
    """Whose the referee's throws are.

    Those with no name are everyone's as at the prompt, or those of all who are `waiting`, or else of the first of
    them that no phone has `held`.
    """
    seated, unnamed = seat_named(state, throws), [typed for typed in throws if typed.name is None]
    left = [seat for seat in state.standing if seat not in seated]
    players = [seat for seat in left if not state.fighters[seat].auto]
    late = [seat for seat in players if seat in waiting]
    with_cards = [seat for seat in late if seat not in held]
    if len(unnamed) == len(left) and all(
        typed.card == AUTO for seat, typed in zip(left, unnamed, strict=True) if seat not in players
    ):
        players = left
    for seats in (players, late, with_cards[: len(unnamed)]):
        if len(seats) == len(unnamed):
            return seated | dict(zip(seats, unnamed, strict=True))
    names = listing((state.fighters[seat].name for seat in late), "and") or "nobody else"
    example = key_of(state, (late or state.standing)[0])
    raise Ambiguous(
        f"It is not clear whose throws those are: the round waits for {names}.", f"Name each: {example}:KIK7"
    )
