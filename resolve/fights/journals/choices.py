"""The program's choices, written down for the journal and read back from it."""

from collections.abc import Sequence

from resolve.engine.core.commands import Spend, Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.state import State
from resolve.errors import Unreadable
from resolve.notation.lines import read_line
from resolve.notation.requests import AutoTurn
from resolve.notation.throws import make_throw, read_typed
from resolve.notation.turns import read_turn
from resolve.notation.writing import write_line, write_throw, write_turn
from resolve.players.player import Player

_FOLLOW_UP = "+"  # starts a follow-up; alone, it records that there was none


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

    def follow_up(self, state: State, seats: Sequence[int]) -> Spend | Turn | None:
        """See `Player`."""
        more = self.player.follow_up(state, seats)
        self.choices.append(_FOLLOW_UP + (write_line(state, more) if more else ""))
        return more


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

    def follow_up(self, state: State, seats: Sequence[int]) -> Spend | Turn | None:
        """See `Player`. The first release's journals record none."""
        if not self.choices or not self.choices[0].startswith(_FOLLOW_UP):
            return None
        line = self._next().removeprefix(_FOLLOW_UP)
        more = read_line(state, line) if line else None
        if more is None or isinstance(more, Spend | Turn):
            return more
        raise Unreadable("A choice of the program's is missing.")
