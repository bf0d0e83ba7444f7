"""A player who follows the solver in a duel, and the quick tactics anywhere else."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from typing import TYPE_CHECKING

from card_data.model.roster import Roster
from resolve.engine.core.commands import Throw
from resolve.engine.core.dice import Dice, SeededDice
from resolve.engine.core.seating import start
from resolve.engine.core.state import State
from resolve.errors import Illegal
from resolve.players.duel import Progress, check_size, pair_of, stance_of, tabulate, usual_cards
from resolve.players.player import pick
from resolve.players.tactics import Tactics

if TYPE_CHECKING:
    from resolve.players.solver import Solution

BEST_PLAY = "Both play the solved duel's best strategy, with Defend and the Martial Arts cards. Nobody spends Ki."


def quietly(task: str, share: float) -> None:
    """Progress that is shown to nobody."""


def duel_of(roster: Roster) -> State:
    """A roster's two fighters as a duel. Raises `Illegal` for any other roster."""
    pair = pair_of(start(roster, SeededDice(0))[0])
    if pair is None:
        raise Illegal("Best play is for a FastDraw duel: two fighters, on different sides.", "For more, use simulate.")
    check_size(pair)
    return pair


class BestPlay(Tactics):
    """Solves a duel when it first meets it, and again if the referee changes it."""

    def __init__(self, progress: Progress = quietly) -> None:
        super().__init__()
        self.progress = progress
        self._solved: list[tuple[object, Solution]] = []

    def prepare(self, state: State, progress: Progress) -> None:
        """Solve the duel now, so that no round waits for it, and show progress from here on."""
        self.progress = progress
        if pair := pair_of(state):
            with suppress(Illegal):
                self.solution(pair)

    def solution(self, pair: State) -> "Solution":
        """A solution that covers a pair as they stand."""
        from resolve.players.solver import Solution

        who = [(fighter.stats, fighter.max_health) for fighter in pair.fighters]
        for known, solution in self._solved:
            if known == who and stance_of(pair, solution.duel.cards) in solution.duel.stances:
                return solution
        solution = Solution(tabulate(pair, usual_cards(pair.rules), self.progress), self.progress)
        self.progress("", 1)
        self._solved.append((who, solution))
        return solution

    def strategy(self, pair: State, seat: int) -> list[tuple[Throw, float]]:
        """The throws of best play, without their draws, each with its share."""
        solution = self.solution(pair)
        stance = solution.duel.stances[stance_of(pair, solution.duel.cards)]
        shares = solution.plays[seat][pair.fighters[0].health, pair.fighters[1].health, stance]
        options = solution.duel.options[stance][seat]
        return [
            (options[n], float(share)) for n, share in zip(solution.choices[seat][stance], shares, strict=True) if share
        ]

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        pair, throws = pair_of(state), []
        try:
            strategies = [self.strategy(pair, state.standing.index(seat)) for seat in seats] if pair else []
        except Illegal:  # the referee has taken the duel past the solver's limits
            strategies = []
        for seat, strategy in zip(seats, strategies, strict=False):
            menu = [throw.card for throw, _ in strategy], list(accumulate(share for _, share in strategy))
            card, draw = pick(state, seat, menu, dice)
            throws.append(next(throw for throw, _ in strategy if throw.card is card)._replace(seat=seat, draw=draw))
        return throws or super().throws(state, seats, dice)
