"""A player who follows the solver in a duel, and the quick tactics anywhere else."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from math import isqrt
from typing import TYPE_CHECKING

from card_data.model.roster import Roster
from resolve.engine.core.commands import Throw
from resolve.engine.core.dice import Dice, SeededDice
from resolve.engine.core.seating import start
from resolve.engine.core.state import State
from resolve.errors import Illegal
from resolve.players.duel import Hands, Progress, check_size, tabulate
from resolve.players.player import pick
from resolve.players.stances import pair_of
from resolve.players.styles import equipped
from resolve.players.tactics import Tactics
from resolve.players.tactics.sizing import names
from resolve.players.tactics.throws import finished

if TYPE_CHECKING:
    from resolve.players.solver import Solution

BEST_PLAY = (
    "Both play the solved duel's best strategy, with every card that they have. The solver leaves out Ki and "
    "healing, so those follow the usual tactics."
)
_STATES = 100_000  # a larger duel is solved for its last points of health, and played that way until then
_LEAST_HEALTH = 10


def quietly(task: str, share: float) -> None:
    """Progress that is shown to nobody."""


def duel_of(roster: Roster) -> State:
    """A roster's two fighters as a duel. Raises `Illegal` for any other roster."""
    pair = pair_of(start(roster, SeededDice(0))[0])
    if pair is None:
        raise Illegal("Best play is for a FastDraw duel: two fighters, on different sides.", "For more, use simulate.")
    check_size(pair)
    return pair


def whole_hands(pair: State) -> Hands:
    """Every card that each of a pair has, but for those that heal: the solver needs health never to rise."""
    first, second = (tuple(card for card in equipped(pair.rules, f) if not card.heal) for f in pair.fighters)
    return first, second


class BestPlay(Tactics):
    """Solves a duel when it first meets it, and again if the referee changes it."""

    def __init__(self, progress: Progress = quietly) -> None:
        self.progress = progress
        self._solved: list[tuple[object, Solution]] = []
        self._too_large: list[tuple[object, Illegal]] = []

    def prepare(self, state: State, progress: Progress) -> None:
        """Solve the duel now, so that no round waits for it, and show progress from here on."""
        self.progress = progress
        if pair := pair_of(state):
            with suppress(Illegal):
                self.solution(pair)

    def solution(self, pair: State) -> "Solution":
        """A solution that covers a pair as they stand. Raises `Illegal` if it is past the solver's limits."""
        from resolve.players.solver import Solution

        who = [(fighter.stats, fighter.max_health) for fighter in pair.fighters]
        for known, solution in self._solved:
            if known == who and solution.duel.scope.stance(pair) in solution.duel.stances:
                return solution
        attempt = (who, [names(fighter) for fighter in pair.fighters], pair.apart(0, 1) > 0)
        for known, refusal in self._too_large:
            if known == attempt:
                raise refusal
        check_size(pair)
        try:
            slight = tuple(f._replace(max_health=min(f.max_health, _LEAST_HEALTH)) for f in pair.fighters)
            duel = tabulate(pair._replace(fighters=slight), whole_hands(pair), self.progress)
        except Illegal as refusal:
            self._too_large.append((attempt, refusal))
            self.progress("", 1)
            raise
        most = max(isqrt(_STATES // len(duel.stances)), _LEAST_HEALTH)
        a, b = (min(fighter.max_health, most) for fighter in pair.fighters)
        solution = Solution(duel._replace(health=(a, b)), self.progress)
        self.progress("", 1)
        self._solved.append((who, solution))
        return solution

    def strategy(self, pair: State, seat: int) -> list[tuple[Throw, float]]:
        """The throws of best play, without their draws, each with its share."""
        solution = self.solution(pair)
        duel = solution.duel
        stance = duel.stances[duel.scope.stance(pair)]
        a, b = (min(max(fighter.health, 1), most) for fighter, most in zip(pair.fighters, duel.health, strict=True))
        shares = zip(solution.choices[seat][stance], solution.plays[seat][a, b, stance], strict=True)
        return [(duel.options[stance][seat][n], float(share)) for n, share in shares if share]

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        pair, standing, throws = pair_of(state), state.standing, []
        try:
            strategies = [self.strategy(pair, standing.index(seat)) for seat in seats] if pair else []
        except Illegal:  # the referee has taken the duel past the solver's limits
            strategies = []
        for seat, strategy in zip(seats, strategies, strict=False):
            foe = standing[1 - standing.index(seat)]
            place, draw = pick(state, seat, list(accumulate(share for _, share in strategy)), dice)
            aid = self.thrower.first_aid(state, seat, foe, dice)
            throws.append(aid or finished(state, seat, strategy[place][0].card, draw, foe))
        return throws or super().throws(state, seats, dice)
