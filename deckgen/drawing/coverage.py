"""Which points a path covers."""

from functools import lru_cache
from itertools import pairwise

from deckgen.drawing.geometry import Rect
from deckgen.drawing.paths import Path

Point = tuple[float, float]
_CURVE_STEPS = 6


@lru_cache(maxsize=4096)
def rings(path: Path) -> tuple[tuple[Point, ...], ...]:
    """Each part of a path as a run of straight lines."""
    parts: list[list[Point]] = []
    for verb, points in path:
        if verb == "move" or (not parts and points):
            parts.append([(points[-2], points[-1])])
        elif verb == "line":
            parts[-1].append((points[0], points[1]))
        elif verb == "curve":
            start = parts[-1][-1]
            parts[-1] += [_on_curve(start, points, step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]
        elif parts:
            parts[-1].append(parts[-1][0])
    return tuple(map(tuple, parts))


def _on_curve(start: Point, points: tuple[float, ...], t: float) -> Point:
    a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    x1, y1, x2, y2, x3, y3 = points
    return a * start[0] + b * x1 + c * x2 + d * x3, a * start[1] + b * y1 + c * y2 + d * y3


def bounds(path: Path) -> Rect:
    """A rectangle that holds the path, and its curves' control points."""
    xs = [x for step in path for x in step.points[::2]] or [0.0]
    ys = [y for step in path for y in step.points[1::2]] or [0.0]
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def fills(path: Path, x: float, y: float, even_odd: bool = False) -> bool:
    """Whether filling the path covers a point."""
    winding = 0
    for ring in rings(path):
        for (x1, y1), (x2, y2) in pairwise((*ring, ring[0])):
            if (y1 <= y) != (y2 <= y) and x1 + (y - y1) / (y2 - y1) * (x2 - x1) > x:
                winding += 1 if y2 > y1 else -1
    return winding % 2 == 1 if even_odd else winding != 0


def strokes(path: Path, x: float, y: float, width: float) -> bool:
    """Whether a line of some width along the path covers a point."""
    for ring in rings(path):
        for (x1, y1), (x2, y2) in pairwise(ring):
            across, down = x2 - x1, y2 - y1
            along = min(1.0, max(0.0, ((x - x1) * across + (y - y1) * down) / (across**2 + down**2 or 1)))
            if (x1 + along * across - x) ** 2 + (y1 + along * down - y) ** 2 <= width**2 / 4:
                return True
    return False
