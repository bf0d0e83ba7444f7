"""The closest way to lay pieces of one size and shape in a rectangle, such that scissors can part them.

Rectangles are butted. Circles lie in staggered rows. So do hexagons, which touch only at their corners: every edge
then lies on a straight line across the sheet, where a honeycomb would need a turn of the scissors at each corner.
"""

import math

from card_data.model.units import MM
from deckgen.drawing.geometry import Rect
from deckgen.impose.pieces import Blank

_BETWEEN_CIRCLES = 1.5 * MM
_SLACK = 1e-6  # nine poker cards fill Letter's printable height exactly
_ROW = math.sqrt(3) / 2
# Where the pieces lie in room to spare, across and down: 0 at its start, and 1 at its end.
Anchor = tuple[float, float]


def slots_in(room: Rect, blank: Blank, bleed: float, anchor: Anchor) -> tuple[Rect, ...]:
    """Each piece's trim rectangle, in reading order. Its bleed lies in the room too."""
    if blank.shape == "hexagon":
        points = bleed / _ROW
        reach = (points, bleed) if blank.width > blank.height else (bleed, points)
    else:
        reach = bleed, bleed
    cell = blank.width + 2 * reach[0], blank.height + 2 * reach[1]
    corners = max(_patterns((room.width, room.height), cell, blank, bleed), key=len)
    if not corners:
        return ()
    left = room.x + (room.width - max(x for x, _ in corners) - cell[0]) * anchor[0] + reach[0]
    top = room.y + (room.height - max(y for _, y in corners) - cell[1]) * anchor[1] + reach[1]
    ordered = sorted(corners, key=lambda corner: (corner[1], corner[0]))
    return tuple(Rect(left + x, top + y, blank.width, blank.height) for x, y in ordered)


def _patterns(
    room: tuple[float, float], cell: tuple[float, float], blank: Blank, bleed: float
) -> list[list[tuple[float, float]]]:
    """Ways to lay the cells out, as their top left corners."""
    if blank.shape == "hexagon":
        if blank.width > blank.height:
            return [_rows(room, cell, cell, staggered=True)]
        return [_columns(room, cell, cell)]
    if blank.shape != "circle":
        return [_rows(room, cell, cell, staggered=False)]
    gap = max(0.0, _BETWEEN_CIRCLES - 2 * bleed)
    across, down = cell[0] + gap, cell[1] + gap
    return [
        _rows(room, cell, (across, down), staggered=False),
        _rows(room, cell, (across, down * _ROW), staggered=True),
        _columns(room, cell, (across * _ROW, down)),
    ]


def _starts(room: float, size: float, pitch: float, first: float = 0) -> list[float]:
    return [first + index * pitch for index in range(math.floor((room - first - size) / pitch + _SLACK) + 1)]


def _rows(
    room: tuple[float, float], cell: tuple[float, float], pitch: tuple[float, float], staggered: bool
) -> list[tuple[float, float]]:
    corners = []
    for row, y in enumerate(_starts(room[1], cell[1], pitch[1])):
        first = pitch[0] / 2 if staggered and row % 2 else 0.0
        corners += [(x, y) for x in _starts(room[0], cell[0], pitch[0], first)]
    return corners


def _columns(
    room: tuple[float, float], cell: tuple[float, float], pitch: tuple[float, float]
) -> list[tuple[float, float]]:
    return [(x, y) for y, x in _rows(room[::-1], cell[::-1], pitch[::-1], staggered=True)]
