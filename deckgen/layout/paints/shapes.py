"""The outline of a box's `shape`."""

import math

from card_data.model.design.templates import Box
from deckgen.drawing import paths
from deckgen.drawing.geometry import Rect, applied, bled, turn, unturned

_Corners = list[tuple[float, float]]
# These stretch to fill their box. Each corner is in shares of it.
_STRETCHED: dict[str, _Corners] = {
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
}
_USUAL_POINTS = {"hexagon": 6, "polygon": 6, "star": 5}


def figure(box: Box, rect: Rect, bleeds: tuple[bool, ...]) -> tuple[paths.Path, Rect]:
    """The outline, and the part of the box that it spans. Only straight sides run into the bleed."""
    if box.shape == "circle":
        (x, y), radius = rect.middle, min(rect.width, rect.height) / 2
        return paths.circle(x, y, radius), Rect(x - radius, y - radius, 2 * radius, 2 * radius)
    if box.shape == "ellipse":
        return paths.ellipse(rect), rect
    if box.shape == "rays":
        return paths.rays(bled(rect, bleeds)), rect
    if box.shape not in _STRETCHED and box.shape not in _USUAL_POINTS:
        return paths.rectangle(bled(rect, bleeds), box.radius, box.corners), rect
    matrix = turn(rect, box.quarter_turn)
    corners = [applied(matrix, *corner) for corner in _corners(box, unturned(rect, box.quarter_turn))]
    xs, ys = zip(*corners, strict=True)
    spanned = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return paths.polygon(_run_out(corners, rect, bleeds) if any(bleeds) else corners), spanned


def _corners(box: Box, room: Rect) -> _Corners:
    shares = box.points if isinstance(box.points, tuple) else _STRETCHED.get(box.shape)
    if shares:
        return [(across * room.width, down * room.height) for across, down in shares]
    count = box.points if isinstance(box.points, int) else _USUAL_POINTS[box.shape]
    radii = [1.0] * count
    if box.shape == "star":
        radii = [1.0, box.inner or min(0.85, max(0.4, 1 - 2.75 / count))] * count
    turns = [math.tau * index / len(radii) for index in range(len(radii))]
    unit = [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in zip(radii, turns, strict=True)]
    xs, ys = zip(*unit, strict=True)
    scale = min(room.width / (max(xs) - min(xs)), room.height / (max(ys) - min(ys)))
    middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    return [(room.width / 2 + (x - middle[0]) * scale, room.height / 2 + (y - middle[1]) * scale) for x, y in unit]


def _run_out(corners: _Corners, rect: Rect, bleeds: tuple[bool, ...]) -> _Corners:
    """Each side that lies along a bleeding edge is carried out into the bleed."""
    outer = bled(rect, bleeds)
    edges = [(0, rect.x, outer.x), (1, rect.y, outer.y), (0, rect.right, outer.right), (1, rect.bottom, outer.bottom)]
    for axis, inside, outside in edges:
        longer = []
        for corner, following in zip(corners, [*corners[1:], corners[0]], strict=True):
            longer.append(corner)
            if inside != outside and abs(corner[axis] - inside) < 0.01 and abs(following[axis] - inside) < 0.01:
                longer += [(outside, y) if axis == 0 else (x, outside) for x, y in (corner, following)]
        corners = longer
    return corners
