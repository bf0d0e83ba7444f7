"""Many small zero-sum matrix games, solved at once by the simplex method."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_TINY = 1e-9
_STEEPEST_STEPS = 50
_MOST_STEPS = 1000


def solve_games(games: Floats) -> tuple[Floats, Floats]:
    """Optimal mixed strategies for games of shape (n, rows, columns), where the row player wins the entry."""
    count, rows, columns = games.shape
    low, high = games.min(axis=(1, 2), keepdims=True), games.max(axis=(1, 2), keepdims=True)
    # The column player's problem: maximise the sum of y, where A y <= 1 and every entry of A is from 1 to 2.
    # The tableau is condensed: a pivot swaps the variable of a row with that of a column.
    tableau = np.empty((count, rows + 1, columns + 1))
    tableau[:, :rows, :columns] = 1 + (games - low) / np.maximum(high - low, 1e-7)
    tableau[:, :rows, -1], tableau[:, rows, :columns], tableau[:, rows, -1] = 1, -1, 0
    of_rows, of_columns = (
        np.tile(np.arange(columns, columns + rows), (count, 1)),
        np.tile(np.arange(columns), (count, 1)),
    )
    amounts, prices, live = np.zeros((count, rows)), np.zeros((count, columns)), np.arange(count)
    for step in range(_MOST_STEPS):
        amounts[live], prices[live] = tableau[:, :rows, -1], tableau[:, rows, :-1]
        going = prices[live].min(axis=1) < -_TINY
        if not going.all():
            live, tableau = live[going], tableau[going]
        if not live.size:
            break
        each, costs = np.arange(live.size), prices[live]
        # The steepest column is quick, and the first variable (Bland's rule) cannot cycle.
        is_steep = step < _STEEPEST_STEPS
        entering = (costs if is_steep else np.where(costs < -_TINY, of_columns[live], np.inf)).argmin(axis=1)
        column = tableau[each, :, entering]
        usable = column[:, :rows] > _TINY
        ratios = np.where(usable, np.maximum(amounts[live], 0) / np.where(usable, column[:, :rows], 1), np.inf)
        tied = usable & (ratios <= ratios.min(axis=1, keepdims=True) + 1e-13)
        leaving = np.where(tied, column[:, :rows] if is_steep else -of_rows[live], -np.inf).argmax(axis=1)
        tableau[each, :, entering] = 0
        tableau[each, leaving, entering] = 1
        pivot = tableau[each, leaving] / column[each, leaving][:, None]
        tableau -= np.einsum("nr,nc->nrc", column, pivot)
        tableau[each, leaving] = pivot
        of_rows[live, leaving], of_columns[live, entering] = of_columns[live, entering], of_rows[live, leaving]
    primal, dual = np.zeros((2, count, columns + rows))
    np.put_along_axis(primal, of_rows, amounts, axis=1)
    np.put_along_axis(dual, of_columns, prices, axis=1)
    return _shares(dual[:, columns:]), _shares(primal[:, :columns])


def _shares(weights: Floats) -> Floats:
    kept = np.where(weights > _TINY, weights, 0)
    shares: Floats = kept / kept.sum(axis=1, keepdims=True)
    return shares
