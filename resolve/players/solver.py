"""Best play in a duel, as a zero-sum stochastic game.

Health never rises, so the states are solved in layers of equal total health, lowest first. Within a layer, rounds
that do no damage lead back into it, and its values are found by iteration.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from resolve.players.duel import Duel, Progress, Result
from resolve.players.matrix import Floats, solve_games

Whole = NDArray[np.intp]
# A win is worth a little less for each round that it takes, so that a duel that never ends is a draw.
_PATIENCE = 1 - 1e-7
_TOLERANCE = 1e-9
_SAME = 1e-10
_NEWTON_STEPS = 60
_MOST_STEPS = 2000


class Course(NamedTuple):
    """How a duel goes under best play. `thrown` and `as_good` count rounds, by seat and then by card."""

    wins: tuple[float, float]
    rounds: float
    thrown: Floats
    as_good: Floats


class Solution:
    """`values[a, b, stance]` is seat 0's chance to win less seat 1's, where `a` and `b` are their health.

    `plays[seat]` has the same shape and one more axis, over that seat's options.
    """

    def __init__(self, duel: Duel, progress: Progress) -> None:
        self.duel = duel
        self._arrange()
        shape = (duel.health[0] + 1, duel.health[1] + 1, len(duel.stances))
        self.values = np.zeros(shape)
        self.values[1:, 0], self.values[0, 1:] = 1, -1
        self.plays = [np.zeros((*shape, width)) for width in self._chances.shape[1:3]]
        self.settled = True
        done = 0
        for a, b in self._layers():
            progress("Finding best play", done / (duel.health[0] * duel.health[1]))
            self._solve_layer(a, b)
            done += len(a)

    def _arrange(self) -> None:
        """The table as arrays. A stance with fewer options repeats its first, which changes no game's value."""
        duel = self.duel
        lists = [list(dict.fromkeys(r for chances in table.values() for r in chances)) for table in duel.results]
        widths = [max(len(options[seat]) for options in duel.options) for seat in (0, 1)]
        most = max(map(len, lists))
        self._chances = np.zeros((len(lists), *widths, most))
        self.choices = [
            np.array([[n if n < len(options[seat]) else 0 for n in range(widths[seat])] for options in duel.options])
            for seat in (0, 1)
        ]
        for stance, results in enumerate(lists):
            place = {result: at for at, result in enumerate(results)}
            for row, a in enumerate(self.choices[0][stance]):
                for column, b in enumerate(self.choices[1][stance]):
                    for result, chance in duel.results[stance][a, b].items():
                        self._chances[stance, row, column, place[result]] = chance
        padded: list[list[Result]] = [results + results[:1] * (most - len(results)) for results in lists]
        self._next, self._damage, self._shot, self._first = (
            np.array([[result[field] for result in results] for results in padded]) for field in range(4)
        )
        self._harmless = self._damage.sum(axis=-1) == 0

    def _layers(self) -> Iterator[tuple[Whole, Whole]]:
        most_a, most_b = self.duel.health
        for total in range(2, most_a + most_b + 1):
            a = np.arange(max(1, total - most_b), min(most_a, total - 1) + 1)
            yield a, total - a

    def _reached(self, a: Whole, b: Whole) -> tuple[Any, ...]:
        """The state after each result, as indices of shape (pairs, stances, results)."""
        health = (a[:, None, None], b[:, None, None])
        left = [np.maximum(health[seat] - self._damage[..., seat], 0) for seat in (0, 1)]
        dropped = [self._shot[..., seat] >= health[seat] for seat in (0, 1)]
        for seat in (0, 1):  # whoever is shot down before they strike does no damage
            void = dropped[seat] & ~(dropped[1 - seat] & (self._first == seat))
            left[1 - seat] = np.where(void, health[1 - seat], left[1 - seat])
        return left[0], left[1], np.broadcast_to(self._next, left[0].shape)

    def _games(self, reached: tuple[Any, ...]) -> Floats:
        games: Floats = np.einsum("srck,lsk->lsrc", self._chances, self.values[reached] * _PATIENCE, optimize=True)
        return games

    def _flows(self, a: Whole, b: Whole) -> tuple[Floats, Floats]:
        """Under the present plays: the chance of each result, and of going from stance to stance unharmed."""
        pairs = self.plays[0][a, b][..., :, None] * self.plays[1][a, b][..., None, :]
        flows = np.einsum("lsrc,srck->lsk", pairs, self._chances, optimize=True)
        count = len(self.duel.stances)
        loops = np.zeros((len(a), count, count))
        index = (np.arange(len(a))[:, None, None], np.arange(count)[None, :, None], self._next[None])
        np.add.at(loops, index, flows * self._harmless)
        return flows, loops

    def _plainest(self, seat: int, mixed: Floats, games: Floats, values: Floats) -> Floats:
        """Where one card alone is best play, the one that gains most from a mistake; elsewhere the mixed strategy."""
        real = self.choices[seat] == np.arange(games.shape[2])
        enough = real & (games.min(axis=3) >= values[..., None] - _SAME)
        gain = np.where(enough, games.mean(axis=3), -np.inf)
        best = enough & (gain >= gain.max(axis=2, keepdims=True) - _SAME)
        count = best.sum(axis=2, keepdims=True)
        return np.where(count > 0, best / np.maximum(count, 1), mixed)

    def _solve_layer(self, a: Whole, b: Whole) -> None:
        for step in range(_MOST_STEPS):
            reached = self._reached(a, b)
            games = self._games(reached)
            rows, columns = solve_games(games.reshape(-1, *games.shape[2:]))
            rows, columns = rows.reshape(*games.shape[:2], -1), columns.reshape(*games.shape[:2], -1)
            values = np.einsum("lsr,lsrc,lsc->ls", rows, games, columns)
            self.plays[0][a, b] = self._plainest(0, rows, games, values)
            self.plays[1][a, b] = self._plainest(1, columns, -games.swapaxes(2, 3), -values)
            moving = np.abs(values - self.values[a, b]).max(axis=1) > _TOLERANCE
            if step < _NEWTON_STEPS and step % 2:  # jump to the exact worth of the present plays
                flows, loops = self._flows(a, b)
                leaving = (flows * ~self._harmless * self.values[reached]).sum(axis=-1, keepdims=True)
                jumped = np.linalg.solve(np.eye(loops.shape[1]) - _PATIENCE * loops, _PATIENCE * leaving)[..., 0]
                values = np.where(moving[:, None], jumped, values)
            self.values[a, b] = values
            a, b = a[moving], b[moving]
            if not a.size:
                return
        self.settled = False

    def course(self, health: tuple[int, int]) -> Course:
        """Follow best play from the duel's first stance to the end."""
        duel = self.duel
        arriving = np.zeros_like(self.values)
        arriving[(*health, 0)] = 1
        thrown, as_good = np.zeros((2, 2, len(duel.cards)))
        cards = [
            np.array(
                [[duel.cards.index(own[seat][n].card) for n in ns] for own, ns in zip(duel.options, picks, strict=True)]
            )
            for seat, picks in enumerate(self.choices)
        ]
        for a, b in reversed(list(self._layers())):
            flows, loops = self._flows(a, b)
            system = np.eye(loops.shape[1]) - (1 - 1e-12) * loops.transpose(0, 2, 1)
            visits = np.linalg.solve(system, arriving[a, b][..., None])
            reached = self._reached(a, b)
            np.add.at(arriving, reached, visits * flows * ~self._harmless)
            games, plays = self._games(reached), [play[a, b] for play in self.plays]
            worth = (np.einsum("lsrc,lsc->lsr", games, plays[1]), -np.einsum("lsrc,lsr->lsc", games, plays[0]))
            for seat in (0, 1):
                best = worth[seat] >= worth[seat].max(axis=-1, keepdims=True) - 10 * _TOLERANCE
                best &= self.choices[seat] == np.arange(best.shape[-1])
                np.add.at(thrown[seat], cards[seat], (visits * plays[seat]).sum(axis=0))
                np.add.at(as_good[seat], cards[seat], (visits * best).sum(axis=0))
        wins = (float(arriving[1:, 0].sum()), float(arriving[0, 1:].sum()))
        return Course(wins, float(thrown[0].sum()), thrown, as_good)
