"""What a fight asks of whoever plays for the program."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Protocol

from card_data.model.mechanics import Maneuver
from resolve.engine.core.commands import Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.state import State

_SCALE = 1_000_000
Menu = tuple[list[Maneuver], list[float]]


class Player(Protocol):
    """Whoever chooses for the fighters that are left to the program."""

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """A FastDraw throw for each seat."""

    def turn(self, state: State, seat: int) -> Turn:
        """The Metatoy turn of the fighter who is up."""


def pick(state: State, seat: int, menu: Menu, dice: Dice) -> tuple[Maneuver, int]:
    """A card from a menu of cards and their running weights, and a blind draw."""
    (cards, weights), draws = menu, state.rules.fastdraw.draws
    point = (dice.roll(1, _SCALE, (state.round + 1, seat, "card"))[0] - 0.5) / _SCALE * weights[-1]
    return cards[bisect_right(weights, point)], draws[dice.roll(1, len(draws), (state.round + 1, seat, "draw"))[0] - 1]
