"""Every way that a command can turn out, each with its exact chance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from card_data.common import limits
from resolve.engine import apply
from resolve.engine.core.chances import roll_chances
from resolve.engine.core.commands import Command, Round, Throw
from resolve.engine.core.dice import Key, Rolled
from resolve.engine.core.events import Event
from resolve.engine.core.state import State
from resolve.errors import Illegal
from resolve.players.deals import classes, comparisons, dealt

Outcome = tuple[Fraction, State, tuple[Event, ...]]


def _too_many() -> Illegal:
    return Illegal(
        f"That is past the limit of {limits.ODDS_CASES:,} cases.", "Use fewer fighters or dice, or simulate."
    )


class _EveryRoll:
    """Dice that follow a path of choices, and note how many branches each roll has."""

    def __init__(self) -> None:
        self.path: list[int] = []
        self.widths: list[int] = []
        self.chance = Fraction(1)
        self.cases = 1

    def roll(self, count: int, sides: int, key: Key, advantage: int = 0) -> Rolled:
        if count * sides > limits.ODDS_DICE_TOTAL:
            raise Illegal(f"{count}d{sides} is past the limit for exact odds: a total of {limits.ODDS_DICE_TOTAL:,}.")
        options, depth = roll_chances(count, sides, advantage), len(self.widths)
        if depth == len(self.path):
            self.path.append(0)
        self.widths.append(len(options))
        self.cases *= len(options)
        total, chance = options[self.path[depth]]
        self.chance *= chance
        return total, ()

    def next_path(self) -> bool:
        """Move on to the next path, if there is one."""
        while self.path and self.path[-1] + 1 == self.widths[len(self.path) - 1]:
            self.path.pop()
        if self.path:
            self.path[-1] += 1
            self.widths, self.chance, self.cases = [], Fraction(1), 1
        return bool(self.path)


def outcomes(state: State, command: Command, siblings: int = 1) -> Iterator[Outcome]:
    """The outcomes over all the dice that the program would roll. `siblings` such commands share the limit."""
    dice = _EveryRoll()
    while True:
        after, events = apply(state, command, dice)
        if dice.cases * siblings > limits.ODDS_CASES:
            raise _too_many()
        yield dice.chance, after, events
        if not dice.next_path():
            return


def round_outcomes(state: State, throws: Sequence[Throw]) -> Iterator[Outcome]:
    """The outcomes of a FastDraw round over every draw that is given as 0."""
    draws, given = state.rules.fastdraw.draws, tuple(throw.draw for throw in throws)
    if len(set(draws)) ** given.count(0) > limits.ODDS_CASES:
        raise _too_many()
    found = classes(draws, given, comparisons(state, throws))
    for deals in found:
        for chance, after, events in outcomes(state, Round(dealt(throws, deals.draws)), len(found)):
            yield deals.chance * chance, after, events
