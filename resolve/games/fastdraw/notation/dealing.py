"""Blind draws for someone who has no cards in hand."""

from card_data.model.roster import name_key
from card_data.model.words import AUTO
from resolve.engine.dice import Dice
from resolve.engine.state import State
from resolve.errors import Refused, Unreadable
from resolve.games.fastdraw.notation.pairing import Typed, read_typed
from resolve.games.fastdraw.notation.throws import make_throw, seat_named, write_throw
from resolve.games.fastdraw.state import book_of

_ASKED = 999_999  # what a * is read as: a draw that no kit can have


def read_blind(state: State, line: str) -> list[Typed]:
    """A line's throws, with no draw where it is `*` or left out. Raises `Refused`."""
    throws = read_typed(state, line.replace("*", str(_ASKED)), need_draws=False)
    for typed in throws:
        if typed.draw == _ASKED:
            typed.draw = None
    return throws


def blind_draw(state: State, seat: int, dice: Dice) -> int:
    """The draw that a fighter is dealt for the next round, whatever they throw and however often they are asked."""
    draws = book_of(state.rules).draws
    return draws[dice.roll(1, len(draws), (state.round + 1, seat, "draw"))[0] - 1]


def dealt(state: State, line: str, dice: Dice, unasked: bool) -> str:
    """A FastDraw line with a draw in place of each `*`, and if `unasked` also wherever one is left out."""
    if state.over:
        return line
    try:
        throws = read_typed(state, line.replace("*", str(_ASKED)), need_draws=not unasked)
    except Refused:
        return line
    if all(typed.whole and typed.draw != _ASKED for typed in throws):
        return line
    seated = seat_named(state, throws)
    unnamed = [typed for typed in throws if typed.name is None]
    free = [seat for seat in state.standing if seat not in seated and not state.fighters[seat].auto]
    if any(typed.card != AUTO for typed in unnamed[len(free) :]):
        raise Unreadable("There are more throws than fighters to make them.", "Name each, as in ana:KIK*.")
    seated |= zip(free, unnamed, strict=False)
    words = []
    for seat, typed in sorted(seated.items()):
        throw = AUTO
        if typed.card != AUTO:
            if typed.draw in (None, _ASKED):
                typed.draw = blind_draw(state, seat, dice)
            throw = write_throw(state, make_throw(state, seat, typed))
        words.append(f"{name_key(state.fighters[seat].name)}:{throw}")
    return " ".join(words)
