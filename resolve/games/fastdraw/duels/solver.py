"""Best play in a duel, as a zero-sum stochastic game.

Health never rises, so the states are solved in layers of equal total health, lowest first. Within a layer, rounds
that do no damage lead back to the same health, and its values are found by iteration.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from card_data.common.cores import machine_cores
from resolve.analysis.advice import Progress
from resolve.games.fastdraw.duels.duel import Duel, Result
from resolve.games.fastdraw.duels.matrix import Floats, solve_games

Whole = NDArray[np.intp]
# A win is worth a little less for each round that it takes, so that a duel that never ends is a draw.
_PATIENCE = 1 - 1e-7
_TOLERANCE = 1e-9
_SAME = 1e-10
_NEWTON_STEPS = 60
_MOST_STEPS = 2000
_MOST_CORES = 4
_NUMBERS_AT_ONCE = 200_000  # a layer is solved in parts of about this size, which stay in the processor's cache


class Course(NamedTuple):
    """How a duel goes under best play. `thrown` and `as_good` count rounds, by seat and then by card."""

    wins: tuple[float, float]
    rounds: float
    thrown: Floats
    as_good: Floats


class _Branches(NamedTuple):
    """Ways for a round to go, side by side: the pair of options thrown (a cell), where it leads, and its chance."""

    cell: Whole
    leads_to: Whole
    chance: Floats

    @classmethod
    def of(cls, rows: list[tuple[int, int, float]]) -> "_Branches":
        table = np.array(rows, dtype=float).reshape(-1, 3)
        return cls(table[:, 0].astype(np.intp), table[:, 1].astype(np.intp), table[:, 2].copy())


def _sums(places: Whole, amounts: Floats, size: int) -> Floats:
    """For each row of `amounts`, their totals by place."""
    sums = np.empty((len(amounts), size))
    for row, each in enumerate(amounts):
        sums[row] = np.bincount(places, each, size)
    return sums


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
        self.plays = [np.zeros((*shape, width)) for width in self._cells.shape[1:]]
        self.settled = True
        done = 0
        with ThreadPoolExecutor(min(machine_cores(), _MOST_CORES)) as pool:
            for parts in self._layers():
                for count in pool.map(lambda part: self._solve_part(*part), parts):
                    done += count
                    progress("Finding best play", done / (duel.health[0] * duel.health[1]))

    def _arrange(self) -> None:
        """The table as arrays. A stance with fewer options repeats its first, which changes no game's value."""
        duel = self.duel
        rows, columns = (max(len(options[seat]) for options in duel.options) for seat in (0, 1))
        self.choices = [
            np.array([[n if n < len(options[seat]) else 0 for n in range(width)] for options in duel.options])
            for seat, width in enumerate((rows, columns))
        ]
        stances = np.arange(len(duel.stances))[:, None, None]
        self._cells = (stances * rows + self.choices[0][:, :, None]) * columns + self.choices[1][:, None, :]
        results: dict[Result, int] = {}
        hurting, harmless = [], []
        for stance, table in enumerate(duel.results):
            for (row, column), chances in table.items():
                cell = (stance * rows + row) * columns + column
                for result, chance in chances.items():
                    if result.damage == result.harm == (0, 0):
                        harmless.append((cell, result.stance, chance))
                    else:
                        hurting.append((cell, results.setdefault(result, len(results)), chance))
        self._hurting, self._harmless = _Branches.of(hurting), _Branches.of(harmless)
        self._loop = self._harmless.cell // (rows * columns) * len(duel.stances) + self._harmless.leads_to
        self._next = np.array([result.stance for result in results], dtype=np.intp)
        self._first = np.array([result.first for result in results], dtype=np.intp)
        self._damage = np.array([result.damage for result in results], dtype=np.intp).reshape(-1, 2)
        self._shot = np.array([result.shot for result in results], dtype=np.intp).reshape(-1, 2)
        self._harm = np.array([result.harm for result in results], dtype=np.intp).reshape(-1, 2)

    def _layers(self) -> Iterator[list[tuple[Whole, Whole]]]:
        """Each in parts, which do not depend on each other."""
        most_a, most_b = self.duel.health
        step = max(1, _NUMBERS_AT_ONCE // max(self._cells.size, len(self.duel.stances) ** 2))
        for total in range(2, most_a + most_b + 1):
            layer = np.arange(max(1, total - most_b), min(most_a, total - 1) + 1)
            yield [(a, total - a) for a in np.split(layer, range(step, len(layer), step))]

    def _reached(self, a: Whole, b: Whole) -> tuple[Any, ...]:
        """The state after each result that hurts, as indices of shape (pairs, results)."""
        health = (a[:, None], b[:, None])
        dropped = [self._shot[:, seat] >= health[seat] for seat in (0, 1)]
        left = []
        for seat, foe in ((0, 1), (1, 0)):  # whoever is shot down before they strike does no damage
            spared = dropped[foe] & ~(dropped[seat] & (self._first == foe))
            lost = np.where(spared, 0, self._damage[:, seat]) + self._harm[:, seat]
            left.append(np.maximum(health[seat] - lost, 0))
        return left[0], left[1], np.broadcast_to(self._next, left[0].shape)

    def _worth(self, branches: _Branches, values: Floats) -> Floats:
        """What some branches add to each game, of shape (pairs, stances, rows, columns)."""
        amounts = values.take(branches.leads_to, axis=1) * branches.chance
        games: Floats = _sums(branches.cell, amounts * _PATIENCE, self._cells.size).take(self._cells, axis=1)
        return games

    def _thrown(self, a: Whole, b: Whole) -> Floats:
        """The chance of each cell under the present plays."""
        pairs = self.plays[0][a, b][..., :, None] * self.plays[1][a, b][..., None, :]
        return _sums(self._cells.ravel(), pairs.reshape(len(a), -1), self._cells.size)

    def _loops(self, thrown: Floats) -> Floats:
        """The chance of going from stance to stance with nobody hurt."""
        count = len(self.duel.stances)
        flows = thrown.take(self._harmless.cell, axis=1) * self._harmless.chance
        return _sums(self._loop, flows, count * count).reshape(-1, count, count)

    def _plainest(self, seat: int, mixed: Floats, games: Floats, values: Floats) -> Floats:
        """Where one card alone is best play, the one that gains most from a mistake; elsewhere the mixed strategy."""
        real = self.choices[seat] == np.arange(games.shape[2])
        enough = real & (games.min(axis=3) >= values[..., None] - _SAME)
        gain = np.where(enough, games.mean(axis=3), -np.inf)
        best = enough & (gain >= gain.max(axis=2, keepdims=True) - _SAME)
        count = best.sum(axis=2, keepdims=True)
        return np.where(count > 0, best / np.maximum(count, 1), mixed)

    def _guess(self, a: Whole, b: Whole) -> Floats:
        """Values from those with a point less health, which saves a third of the steps."""
        known, less_a, less_b = self.values, np.maximum(a - 1, 1), np.maximum(b - 1, 1)
        is_inner = ((a > 1) & (b > 1))[:, None]
        return np.clip(known[less_a, b] + known[a, less_b] - known[less_a, less_b] * is_inner, -1, 1)

    def _solve_part(self, a: Whole, b: Whole) -> int:
        """The result is how many pairs of health it had."""
        count = len(a)
        leaving = self._worth(self._hurting, self.values[self._reached(a, b)])
        self.values[a, b] = self._guess(a, b)
        for step in range(_MOST_STEPS):
            games = leaving + self._worth(self._harmless, self.values[a, b])
            rows, columns = solve_games(games.reshape(-1, *games.shape[2:]))
            rows, columns = rows.reshape(*games.shape[:2], -1), columns.reshape(*games.shape[:2], -1)
            values = _expected(rows, games, columns)
            self.plays[0][a, b] = self._plainest(0, rows, games, values)
            self.plays[1][a, b] = self._plainest(1, columns, -games.swapaxes(2, 3), -values)
            moving = np.abs(values - self.values[a, b]).max(axis=1) > _TOLERANCE
            self.values[a, b] = values
            a, b, leaving = a[moving], b[moving], leaving[moving]
            if not a.size:
                return count
            if step < _NEWTON_STEPS and (step < 6 or step % 2):  # jump to the exact worth of the present plays
                loops = self._loops(self._thrown(a, b))
                gains = _expected(self.plays[0][a, b], leaving, self.plays[1][a, b])[..., None]
                self.values[a, b] = np.linalg.solve(np.eye(loops.shape[1]) - _PATIENCE * loops, gains)[..., 0]
        self.settled = False
        return count

    def course(self, health: tuple[int, int]) -> Course:
        """Follow best play from the duel's first stance to the end."""
        duel, hurting = self.duel, self._hurting
        arriving = np.zeros_like(self.values)
        arriving[(*health, 0)] = 1
        thrown, as_good = np.zeros((2, 2, len(duel.cards)))
        place = {card.code: n for n, card in enumerate(duel.cards)}
        cards = [
            np.array([[place[own[seat][n].card.code] for n in ns] for own, ns in zip(duel.options, picks, strict=True)])
            for seat, picks in enumerate(self.choices)
        ]
        for a, b in reversed([part for parts in self._layers() for part in parts]):
            cells, reached = self._thrown(a, b), self._reached(a, b)
            system = np.eye(len(duel.stances)) - (1 - 1e-12) * self._loops(cells).transpose(0, 2, 1)
            visits = np.linalg.solve(system, arriving[a, b][..., None])
            cells = (cells.reshape(*visits.shape[:2], -1) * visits).reshape(len(a), -1)
            flows = _sums(hurting.leads_to, cells.take(hurting.cell, axis=1) * hurting.chance, len(self._next))
            np.add.at(arriving, reached, flows)
            games = self._worth(hurting, self.values[reached]) + self._worth(self._harmless, self.values[a, b])
            plays = [play[a, b] for play in self.plays]
            worth = (np.einsum("lsrc,lsc->lsr", games, plays[1]), -np.einsum("lsrc,lsr->lsc", games, plays[0]))
            for seat in (0, 1):
                best = worth[seat] >= worth[seat].max(axis=-1, keepdims=True) - 10 * _TOLERANCE
                best &= self.choices[seat] == np.arange(best.shape[-1])
                np.add.at(thrown[seat], cards[seat], (visits * plays[seat]).sum(axis=0))
                np.add.at(as_good[seat], cards[seat], (visits * best).sum(axis=0))
        wins = (float(arriving[1:, 0].sum()), float(arriving[0, 1:].sum()))
        return Course(wins, float(thrown[0].sum()), thrown, as_good)


def _expected(rows: Floats, games: Floats, columns: Floats) -> Floats:
    """What each game is worth when the two play these mixes."""
    worth: Floats = (rows[..., None, :] @ games @ columns[..., None])[..., 0, 0]
    return worth
