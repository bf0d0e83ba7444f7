"""How the program plays a fighter. It is given the state at the start of a round, so it cannot see any throw."""

from collections.abc import Sequence

from resolve.engine.core.commands import Round, Spend, Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.state import State
from resolve.players.tactics.spending import revival
from resolve.players.tactics.throws import Thrower
from resolve.players.tactics.turns import TurnTaker

_KI = "Ki goes first on PFb, with a point kept for getting back up, and the rest on attacks."
# By the kind of move that a game has.
TACTICS: dict[type, str] = {
    Round: (
        "Each fighter keeps to one enemy, unless another is nearer. They weigh every card that they can throw "
        "against that enemy's, with distance and conditions counted in, and pick at random among the best. Those who "
        f"can heal do so for the badly hurt. {_KI}"
    ),
    Turn: (
        "Each fighter keeps to one enemy, unless another is nearer. They take the action that is worth most, with "
        "distance and conditions counted in: an attack, a grapple, aiming, defending, escaping, or a spell or item "
        f"that they know. {_KI}"
    ),
}


class Tactics:
    """The quick tactics that `TACTICS` describes, for one set of rules."""

    def __init__(self) -> None:
        self.thrower, self.turn_taker = Thrower(), TurnTaker()

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        return self.thrower.throws(state, seats, dice)

    def turn(self, state: State, seat: int) -> Turn:
        """See `Player`."""
        return self.turn_taker.turn(state, seat)

    def follow_up(self, state: State, seats: Sequence[int]) -> Spend | Turn | None:
        """See `Player`."""
        spend = revival(state, seats)
        if spend is None and state.last and state.last.seat in seats:
            return self.turn_taker.extra_action(state)
        return spend
