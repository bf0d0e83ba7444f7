"""Many small zero-sum matrix games, solved at once by the simplex method."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_TINY = 1e-9
_ROUNDING = 1e-12
_STEEPEST_STEPS = 50
_MOST_STEPS = 1000


def solve_games(games: Floats) -> tuple[Floats, Floats]:
    """Optimal mixed strategies for games of shape (rows, columns, n), where the row player wins the entry.

    The games lie along the last axis, here and in the result, since NumPy is quick only over long runs.
    """
    rows, columns, count = games.shape
    low, high = games.min(axis=(0, 1)), games.max(axis=(0, 1))
    # The column player's problem: maximise the sum of y, where A y <= 1 and every entry of A is from 1 to 2.
    # The tableau is condensed: a pivot swaps the variable of a row with that of a column.
    tableau = np.empty((rows + 1, columns + 1, count))
    entries = np.subtract(games, low, out=tableau[:-1, :-1])
    entries /= np.maximum(high - low, 1e-7)
    entries += 1
    tableau[:-1, -1], tableau[-1, :-1], tableau[-1, -1] = 1, -1, 0
    of_columns, of_rows = np.split(np.arange(columns + rows)[:, None].repeat(count, axis=1), [columns])
    amounts, prices, live = np.zeros((rows, count)), np.zeros((columns, count)), np.arange(count)
    for step in range(_MOST_STEPS):
        going = tableau[-1, :-1].min(axis=0) < -_TINY
        if not going.all():
            amounts[:, live[~going]], prices[:, live[~going]] = tableau[:-1, -1, ~going], tableau[-1, :-1][:, ~going]
            live, tableau = live[going], tableau.compress(going, axis=2)
        if not live.size:
            break
        each, costs = np.arange(live.size), tableau[-1, :-1]
        # The steepest column is quick, and the first variable (Bland's rule) cannot cycle.
        is_steep = step < _STEEPEST_STEPS
        entering = _first_least(costs if is_steep else np.where(costs < -_TINY, of_columns[:, live], np.inf))
        column = np.ascontiguousarray(tableau[:, entering, each])
        usable = column[:-1] > _TINY
        ratios = np.where(usable, np.maximum(tableau[:-1, -1], 0) / np.maximum(column[:-1], _TINY), np.inf)
        tied = usable & (ratios <= ratios.min(axis=0) + _ROUNDING)
        leaving = _first_least(np.where(tied, -column[:-1] if is_steep else of_rows[:, live], np.inf))
        tableau[:, entering, each] = 0
        tableau[leaving, entering, each] = 1
        pivot = np.ascontiguousarray(tableau[leaving, :, each].T) / column[leaving, each]
        tableau -= column[:, None] * pivot
        tableau[leaving, :, each] = pivot.T
        of_rows[leaving, live], of_columns[entering, live] = of_columns[entering, live], of_rows[leaving, live]
    amounts[:, live], prices[:, live] = tableau[:-1, -1], tableau[-1, :-1]
    primal, dual = np.zeros((2, columns + rows, count))
    np.put_along_axis(primal, of_rows, amounts, axis=0)
    np.put_along_axis(dual, of_columns, prices, axis=0)
    return _shares(dual[columns:]), _shares(primal[:columns])


def _first_least(numbers: Floats) -> NDArray[np.intp]:
    """A tie goes to the first, or rounding would choose among equally good strategies, and by the processor."""
    places: NDArray[np.intp] = (numbers <= numbers.min(axis=0) + _ROUNDING).argmax(axis=0)
    return places


def _shares(weights: Floats) -> Floats:
    kept = np.where(weights > _TINY, weights, 0)
    shares: Floats = kept / kept.sum(axis=0)
    return shares
