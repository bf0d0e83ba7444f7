"""Best play in a duel, as a zero-sum stochastic game.

Health never rises, so the states are solved in layers of equal total health, lowest first. Within a layer, rounds
that do no damage lead back to the same health, and its values are found by iteration.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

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
_FAR_FEWER = 12  # options, which repay the cost of another pass
_NUMBERS_AT_ONCE = 400_000  # a layer is solved in parts whose arrays are of about this size


class Course(NamedTuple):
    """How a duel goes under best play. `thrown` and `as_good` count rounds, by seat and then by card."""

    wins: tuple[float, float]
    rounds: float
    thrown: Floats
    as_good: Floats


class _Flows(NamedTuple):
    """Chances side by side: each is that of going, at one of some pairs of health, from a stance `to` something."""

    pair: Whole
    stance: Whole
    to: Whole
    chance: Floats


class _Branches(NamedTuple):
    """Ways for a round to go, side by side and in the order of their spreads. `counts` has how many each spread has."""

    spread: Whole
    leads_to: Whole
    chance: Floats
    counts: Whole

    @classmethod
    def of(cls, rows: list[tuple[int, int, float]], spreads: int) -> "_Branches":
        table = np.array(rows, dtype=float).reshape(-1, 3)
        spread, leads_to = table[:, 0].astype(np.intp), table[:, 1].astype(np.intp)
        return cls(spread, leads_to, table[:, 2].copy(), np.bincount(spread, minlength=spreads))

    def worth(self, values: Floats) -> Floats:
        """What they add to each spread, for each row of the values of what they lead to."""
        amounts = values.take(self.leads_to, axis=1) * self.chance * _PATIENCE
        return np.array([np.bincount(self.spread, each, len(self.counts)) for each in amounts], dtype=float)

    def follow(self, flows: _Flows) -> _Flows:
        """Flows to spreads, each carried on along every branch of its spread."""
        counts = self.counts[flows.to]
        flow = np.arange(len(counts)).repeat(counts)
        branch = (self.counts.cumsum()[flows.to] - counts.cumsum())[flow] + np.arange(len(flow))
        chance = flows.chance[flow] * self.chance[branch]
        return _Flows(flows.pair[flow], flows.stance[flow], self.leads_to[branch], chance)


class _Group(NamedTuple):
    """Stances whose games are of about one shape. `cells[row, column, n]` is the spread in the nth of them."""

    stances: Whole
    cells: Whole

    def games(self, worth: Floats) -> Floats:
        """Of shape (rows, columns, stances, pairs), from the worth of each spread at some pairs of health."""
        return worth.T.copy().take(self.cells, axis=0)


def _totals(places: tuple[Whole, ...], amounts: Floats, shape: tuple[int, ...]) -> Floats:
    """An array in which each amount is added at its place."""
    totals = np.zeros(shape)
    np.add.at(totals.ravel(), np.ravel_multi_index(places, shape), amounts)
    return totals


class Solution:
    """`values[a, b, stance]` is seat 0's chance to win less seat 1's, where `a` and `b` are their health.

    `plays[seat]` has the same shape and one more axis, over that seat's options.
    """

    def __init__(self, duel: Duel, progress: Progress) -> None:
        self.duel = duel
        self._arrange_games()
        self._arrange_spreads()
        shape = (duel.health[0] + 1, duel.health[1] + 1, len(duel.stances))
        self.values = np.zeros(shape)
        self.values[1:, 0], self.values[0, 1:] = 1, -1
        self.plays = [np.zeros((*shape, width)) for width in self._cells.shape[1:]]
        self.settled = True
        done = 0
        for a, b in self._parts():
            self._solve_part(a, b)
            done += len(a)
            progress("Finding best play", done / (duel.health[0] * duel.health[1]))

    def _arrange_games(self) -> None:
        """The cells as arrays. A stance with fewer options repeats its first, which changes no game's value.

        Those where a seat has far fewer, as in a grip, are solved apart as smaller games.
        """
        sizes = np.array([[len(own) for own in options] for options in self.duel.options])
        widths = sizes.max(axis=0)
        self._real = [np.arange(widths[seat]) < sizes[:, seat, None] for seat in (0, 1)]
        self.choices = [np.arange(widths[seat]) * self._real[seat] for seat in (0, 1)]
        tables = zip(self.duel.cells, *self.choices, strict=True)
        self._cells = np.array([np.array(cells)[rows][:, columns] for cells, rows, columns in tables])
        alike = defaultdict(list)
        for stance, has_few in enumerate(widths - sizes >= _FAR_FEWER):
            alike[*has_few].append(stance)
        self._groups = []
        for stances in alike.values():
            rows, columns = sizes[stances].max(axis=0)
            cells = self._cells[stances, :rows, :columns].transpose(1, 2, 0).copy()
            self._groups.append(_Group(np.array(stances), cells))

    def _arrange_spreads(self) -> None:
        """A branch that hurts nobody leads to a stance, and any other to a result."""
        spreads = self.duel.spreads
        results: dict[Result, int] = {}
        hurting, harmless = [], []
        for spread, number in spreads.items():
            for result, chance in spread:
                if result.damage == result.harm == (0, 0):
                    harmless.append((number, result.stance, chance))
                else:
                    hurting.append((number, results.setdefault(result, len(results)), chance))
        self._hurting, self._harmless = _Branches.of(hurting, len(spreads)), _Branches.of(harmless, len(spreads))
        self._next = np.array([result.stance for result in results], dtype=np.intp)
        self._first = np.array([result.first for result in results], dtype=np.intp)
        self._damage = np.array([result.damage for result in results], dtype=np.intp).reshape(-1, 2)
        self._shot = np.array([result.shot for result in results], dtype=np.intp).reshape(-1, 2)
        self._harm = np.array([result.harm for result in results], dtype=np.intp).reshape(-1, 2)

    def _parts(self) -> Iterator[tuple[Whole, Whole]]:
        """The pairs of health, lowest layer first."""
        most_a, most_b = self.duel.health
        games, loops = max(group.cells.size for group in self._groups), len(self.duel.stances) ** 2 // 4
        step = max(1, _NUMBERS_AT_ONCE // max(games, loops, len(self._hurting.chance)))
        for total in range(2, most_a + most_b + 1):
            layer = np.arange(max(1, total - most_b), min(most_a, total - 1) + 1)
            yield from ((a, total - a) for a in np.array_split(layer, ceil(len(layer) / step)))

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

    def _thrown(self, a: Whole, b: Whole) -> _Flows:
        """The spreads that the present plays lead to. They use few of a game's cells."""
        rows, columns = self.plays[0][a, b], self.plays[1][a, b]
        pair, stance, row = np.nonzero(rows > 0)
        chances = rows[pair, stance, row, None] * columns[pair, stance]
        n, column = np.nonzero(chances > 0)
        return _Flows(pair[n], stance[n], self._cells[stance[n], row[n], column], chances[n, column])

    def _loops(self, thrown: _Flows, pairs: int) -> tuple[Whole, Floats]:
        """The few stances that are reached with nobody hurt, and the chance of going to each from any stance."""
        flows = self._harmless.follow(thrown)
        is_reached = np.bincount(flows.to) > 0
        places = (flows.pair, flows.stance, is_reached.cumsum()[flows.to] - 1)
        reached = np.flatnonzero(is_reached)
        return reached, _totals(places, flows.chance, (pairs, len(self.duel.stances), len(reached)))

    def _plainest(self, seat: int, stances: Whole, mixed: Floats, games: Floats, values: Floats) -> Floats:
        """Where one card alone is best play, the one that gains most from a mistake; elsewhere the mixed strategy."""
        enough = self._real[seat].T[: len(games), stances, None] & (games.min(axis=1) >= values - _SAME)
        gain = np.where(enough, games.mean(axis=1), -np.inf)
        best = enough & (gain >= gain.max(axis=0) - _SAME)
        count = best.sum(axis=0)
        return np.where(count > 0, best / np.maximum(count, 1), mixed)

    def _guess(self, a: Whole, b: Whole) -> Floats:
        """Values from those with a point less health, which saves a third of the steps."""
        known, less_a, less_b = self.values, np.maximum(a - 1, 1), np.maximum(b - 1, 1)
        is_inner = ((a > 1) & (b > 1))[:, None]
        return np.clip(known[less_a, b] + known[a, less_b] - known[less_a, less_b] * is_inner, -1, 1)

    def _solve_games(self, a: Whole, b: Whole, group: _Group, worth: Floats) -> None:
        """Set a group's plays and values, from the worth of each spread."""
        games, at = group.games(worth), (a, b, group.stances[:, None])
        mixes = solve_games(games.reshape(*games.shape[:2], -1))
        rows, columns = (mix.reshape(-1, *games.shape[2:]) for mix in mixes)
        self.values[at] = values = (np.einsum("rcsp,csp->rsp", games, columns) * rows).sum(axis=0)
        for seat, seen in enumerate([(rows, games, values), (columns, -games.swapaxes(0, 1), -values)]):
            play = self._plainest(seat, group.stances, *seen)
            self.plays[seat][*at, : len(play)] = play.transpose(1, 2, 0)

    def _played_out(self, a: Whole, b: Whole, leaving: Floats) -> Floats:
        """The exact values of the present plays. `leaving` is what each spread is worth by its branches that hurt."""
        pair, stance, spread, chance = thrown = self._thrown(a, b)
        gains = _totals((pair, stance), chance * leaving[pair, spread], (len(a), len(self.duel.stances)))[..., None]
        reached, loops = self._loops(thrown, len(a))
        again = np.linalg.solve(np.eye(len(reached)) - _PATIENCE * loops[:, reached], gains[:, reached])
        values: Floats = (gains + _PATIENCE * (loops @ again))[..., 0]
        return values

    def _solve_part(self, a: Whole, b: Whole) -> None:
        leaving = self._hurting.worth(self.values[self._reached(a, b)])
        self.values[a, b] = self._guess(a, b)
        for step in range(_MOST_STEPS):
            before = self.values[a, b]
            worth = leaving + self._harmless.worth(before)
            for group in self._groups:
                self._solve_games(a, b, group, worth)
            moving = np.abs(self.values[a, b] - before).max(axis=1) > _TOLERANCE
            a, b, leaving = a[moving], b[moving], leaving[moving]
            if not a.size:
                return
            if step < _NEWTON_STEPS and (step < 6 or step % 2):
                self.values[a, b] = self._played_out(a, b, leaving)
        self.settled = False

    def _visits(self, thrown: _Flows, arriving: Floats) -> Floats:
        """The rounds that are spent in each stance, by those who arrive there and those who come round again."""
        reached, loops = self._loops(thrown, len(arriving))
        onward, visits = (1 - 1e-12) * loops.transpose(0, 2, 1), arriving[..., None].copy()
        visits[:, reached] += np.linalg.solve(np.eye(len(reached)) - onward[..., reached], onward @ visits)
        return visits[..., 0]

    def _best_replies(self, a: Whole, b: Whole, worth: Floats) -> Iterator[NDArray[np.bool_]]:
        """For each seat, which options do as well as any against the other's play."""
        games = worth.take(self._cells, axis=1)
        rows, columns = self.plays[0][a, b], self.plays[1][a, b]
        replies = (np.einsum("psrc,psc->psr", games, columns), -np.einsum("psrc,psr->psc", games, rows))
        for real, gains in zip(self._real, replies, strict=True):
            yield real & (gains >= gains.max(axis=-1, keepdims=True) - 10 * _TOLERANCE)

    def course(self, health: tuple[int, int]) -> Course:
        """Follow best play from the duel's first stance to the end."""
        duel = self.duel
        arriving = np.zeros_like(self.values)
        arriving[(*health, 0)] = 1
        thrown, as_good = np.zeros((2, 2, len(duel.cards)))
        place = {card.code: n for n, card in enumerate(duel.cards)}
        cards = [
            np.array([[place[own[seat][n].card.code] for n in ns] for own, ns in zip(duel.options, picks, strict=True)])
            for seat, picks in enumerate(self.choices)
        ]
        for a, b in reversed(list(self._parts())):
            spreads, reached = self._thrown(a, b), self._reached(a, b)
            visits = self._visits(spreads, arriving[a, b])
            pair, stance, result, chance = self._hurting.follow(spreads)
            np.add.at(arriving, reached, _totals((pair, result), chance * visits[pair, stance], reached[0].shape))
            worth = self._hurting.worth(self.values[reached]) + self._harmless.worth(self.values[a, b])
            for seat, best in enumerate(self._best_replies(a, b, worth)):
                np.add.at(thrown[seat], cards[seat], (visits[..., None] * self.plays[seat][a, b]).sum(axis=0))
                np.add.at(as_good[seat], cards[seat], (visits[..., None] * best).sum(axis=0))
        wins = (float(arriving[1:, 0].sum()), float(arriving[0, 1:].sum()))
        return Course(wins, float(thrown[0].sum()), thrown, as_good)
