"""What a fight asks of whoever plays for the program."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

from resolve.engine.core.commands import Spend, Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.state import State

_SCALE = 1_000_000


class Player(Protocol):
    """Whoever chooses for the fighters that are left to the program."""

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """A FastDraw throw for each seat."""

    def turn(self, state: State, seat: int) -> Turn:
        """The Metatoy turn of the fighter who is up."""

    def follow_up(self, state: State, seats: Sequence[int]) -> Spend | Turn | None:
        """What one of these fighters, who stood before the latest round or turn, spends Ki on after it."""


def pick(state: State, seat: int, weights: Sequence[float], dice: Dice) -> tuple[int, int]:
    """A place among some running weights, and a blind draw."""
    draws, coming = state.rules.fastdraw.draws, state.round + 1
    point = (dice.roll(1, _SCALE, (coming, seat, "card"))[0] - 0.5) / _SCALE * weights[-1]
    return bisect_right(weights, point), draws[dice.roll(1, len(draws), (coming, seat, "draw"))[0] - 1]
