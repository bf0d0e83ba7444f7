"""Finds the column after whose values the cards' pictures are named."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from card_data.model.lists import ANSWER, QUESTION, UNUSED, Column
from card_data.reading.lists.albums import Album
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.sources.sheet import Row

_TRIED = 100  # rows, evenly spread
_FEWEST = 5  # pictures that have the names of cards by more than chance
_Pairing = Callable[[list[str]], Mapping[str, object]]


def wants_pictures(plan: Plan) -> bool:
    """Whether it has no column of art, or only one of web addresses."""
    art = plan.having("art")
    return "art" not in plan.barred | plan.setting.given and (not art or plan.contents(art).are_addresses)


def key_of(row: Row, positions: tuple[int, ...]) -> str:
    return "".join(map(row.cell, positions))


def keys_of(plan: Plan, positions: tuple[int, ...]) -> list[str]:
    return list(dict.fromkeys(key_of(row, positions) for row in plan.table.rows))


def namesakes(plan: Plan, album: Album, loosely: _Pairing | None = None) -> tuple[int, ...]:
    """One column, or two neighbours such as a suit and a rank. `loosely` stands for the album's own pairing."""
    if not album.files or not wants_pictures(plan):
        return ()
    paired, rows = loosely or album.paired, plan.table.rows[:: len(plan.table.rows) // _TRIED + 1]

    def share(column: Column, pairing: _Pairing) -> float:
        values = [cell for row in rows if (cell := row.cell(column.position))]
        found = pairing(list(dict.fromkeys(values)))
        return sum(value in found for value in values) / max(1, len(values))

    titles = [each for each in plan.columns.values() if each.role in ("name", QUESTION, ANSWER, "code")]
    keys = [c for c in plan.columns.values() if len(plan.contents(c).kinds) > 2 or c.reason == "no files"]
    keys.sort(key=lambda column: column.role != UNUSED)
    # Any small number is some picture's, so only numbers that tell the cards apart can name them.
    alone = [c for c in (*titles, *keys) if not plan.contents(c).are_numbers or plan.contents(c).distinct > 0.9]
    shares = {}
    for column in dict.fromkeys(alone):
        is_own, exact, loose = plan.contents(column).distinct > 0.5, share(column, album.exact), share(column, paired)
        if exact >= 0.5 or loose >= (0.5 if is_own else 0.9):
            shares[column] = (exact + loose) * (is_own and not plan.contents(column).are_numbers)
    if shares:  # the first, unless a later one that tells the cards apart names far more of them
        first, best = next(iter(shares)), max(shares, key=shares.__getitem__)
        return ((best if shares[best] > shares[first] + 0.2 else first).position,)
    for one, other in pairwise(at for at, column in plan.columns.items() if len(plan.contents(column).kinds) > 1):
        for pair in ((one, other), (other, one)):
            if len(paired(list(dict.fromkeys(key_of(row, pair) for row in rows)))) > 0.9 * len(rows):
                return pair
    # The artist may not have got far.
    named = (c for c in titles if plan.contents(c).are_words and share(c, paired) >= 0.2)
    return next(((c.position,) for c in named if len(paired(plan.contents(c).kinds)) >= _FEWEST), ())
