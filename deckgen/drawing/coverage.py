"""Which points a path covers."""

from itertools import pairwise

from deckgen.drawing.geometry import Rect
from deckgen.drawing.paths import Path

Point = tuple[float, float]
_Edge = tuple[float, float, float, float]
_CURVE_STEPS = 6
_MOST_BANDS, _MOST_KEPT = 64, 4096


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


class _Edges:
    """A path's straight pieces in bands down its height, so that a point is compared only with those near it.

    `lines` are those that a stroke follows, and `sides` also close each part, as a fill does.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.bounds = path, bounds(path)
        self._count = max(1, min(_MOST_BANDS, len(path) // 2))
        self.lines: list[list[_Edge]] = [[] for _ in range(self._count)]
        self.sides: list[list[_Edge]] = [[] for _ in range(self._count)]
        self._is_sorted = False

    def band(self, y: float) -> int:
        return min(self._count - 1, max(0, int((y - self.bounds.y) / (self.bounds.height or 1) * self._count)))

    def near(self, x: float, y: float, reach: float) -> bool:
        """Whether a point is within reach of its bounds. The bands are filled the first time that one is."""
        left, top, width, height = self.bounds
        if not (left - reach <= x <= left + width + reach and top - reach <= y <= top + height + reach):
            return False
        if not self._is_sorted:
            self._is_sorted = True
            for ring in rings(self.path):
                for start, end in pairwise(ring):
                    self._add(start, end, self.lines, self.sides)
                self._add(ring[-1], ring[0], self.sides)
        return True

    def _add(self, start: Point, end: Point, *kinds: list[list[_Edge]]) -> None:
        first, last = sorted((self.band(start[1]), self.band(end[1])))
        for bands in kinds:
            for band in bands[first : last + 1]:
                band.append((*start, *end))


_known: dict[int, _Edges] = {}


def _edges(path: Path) -> _Edges:
    """Kept by identity, as hashing a long path would cost more than the test. Each holds its path alive."""
    if (edges := _known.get(id(path))) is None:
        if len(_known) > _MOST_KEPT:
            _known.clear()
        edges = _known[id(path)] = _Edges(path)
    return edges


def fills(path: Path, x: float, y: float, even_odd: bool = False) -> bool:
    """Whether filling the path covers a point."""
    edges, winding = _edges(path), 0
    if not edges.near(x, y, 0):
        return False
    for x1, y1, x2, y2 in edges.sides[edges.band(y)]:
        if (y1 <= y) != (y2 <= y) and x1 + (y - y1) / (y2 - y1) * (x2 - x1) > x:
            winding += 1 if y2 > y1 else -1
    return winding % 2 == 1 if even_odd else winding != 0


def strokes(path: Path, x: float, y: float, width: float) -> bool:
    """Whether a line of some width along the path covers a point."""
    edges, reach = _edges(path), width / 2
    if not edges.near(x, y, reach):
        return False
    for band in edges.lines[edges.band(y - reach) : edges.band(y + reach) + 1]:
        for x1, y1, x2, y2 in band:
            if (x1 < x - reach and x2 < x - reach) or (x1 > x + reach and x2 > x + reach):
                continue
            across, down = x2 - x1, y2 - y1
            along = min(1.0, max(0.0, ((x - x1) * across + (y - y1) * down) / (across**2 + down**2 or 1)))
            if (x1 + along * across - x) ** 2 + (y1 + along * down - y) ** 2 <= reach**2:
                return True
    return False
