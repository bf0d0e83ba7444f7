"""The program's choices, written down for the journal and read back from it."""

from collections.abc import Sequence

from resolve.engine.core.commands import Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.state import State
from resolve.errors import Unreadable
from resolve.notation.requests import AutoTurn
from resolve.notation.throws import make_throw, read_typed
from resolve.notation.turns import read_turn
from resolve.notation.writing import write_throw, write_turn
from resolve.players.player import Player


class Recorder:
    """A player whose choices are written down in the notation."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.choices: list[str] = []

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        throws = self.player.throws(state, seats, dice)
        self.choices += [write_throw(state, throw) for throw in throws]
        return throws

    def turn(self, state: State, seat: int) -> Turn:
        """See `Player`."""
        turn = self.player.turn(state, seat)
        self.choices.append(write_turn(state, turn))
        return turn


class Replayer:
    """A player who repeats recorded choices, so that new tactics cannot change an old fight."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = list(choices)

    def _next(self) -> str:
        if not self.choices:
            raise Unreadable("A choice of the program's is missing.")
        return self.choices.pop(0)

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        return [make_throw(state, seat, typed) for seat in seats for typed in read_typed(state, self._next())]

    def turn(self, state: State, seat: int) -> Turn:
        """See `Player`."""
        turn = read_turn(state, self._next())
        if isinstance(turn, AutoTurn):
            raise Unreadable("A choice of the program's is missing.")
        return turn
