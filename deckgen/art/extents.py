"""Where a path lies, and how sharp its corners are."""

import math
from collections.abc import Iterator
from itertools import pairwise

from deckgen.drawing.geometry import Matrix, Rect
from deckgen.drawing.paths import Path, Step

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def mapped(path: Path, matrix: Matrix) -> Path:
    a, b, c, d, e, f = matrix

    def moved(points: tuple[float, ...]) -> tuple[float, ...]:
        pairs = zip(points[::2], points[1::2], strict=True)
        return tuple(value for x, y in pairs for value in (a * x + c * y + e, b * x + d * y + f))

    if matrix != IDENTITY:
        path = tuple(Step(verb, moved(points)) for verb, points in path)
    if not all(abs(value) < 1e9 for step in path for value in step.points):
        raise ValueError("A point is out of range.")
    return path


def _subpaths(path: Path) -> Iterator[tuple[list[list[complex]], bool]]:
    """Each subpath as the control points of its segments, and whether it is closed."""
    segments: list[list[complex]] = []
    start = here = 0j
    for verb, values in path:
        points = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)] or [start]
        if verb != "move":
            segments.append([here, *points])
        here = points[-1]
        if verb in ("move", "close"):
            yield segments, verb == "close"
            segments, start = [], here
    yield segments, False


def miters(path: Path) -> Iterator[float]:
    """How far the point of each corner reaches, in line widths, if it is mitred."""
    for segments, closed in _subpaths(path):
        legs = [[b - a for a, b in pairwise(points) if abs(b - a) > 1e-4] for points in segments]
        legs = [leg for leg in legs if leg]
        for before, after in pairwise(legs + legs[:1] if closed else legs):
            halfway = abs(before[-1] / abs(before[-1]) + after[0] / abs(after[0]))
            yield 2 / halfway if halfway else math.inf


def bounds(path: Path) -> Rect:
    """The rectangle round a path, with each curve judged at a few points."""
    points = []
    for segments, _ in _subpaths(path):
        for segment in segments:
            points += [segment[0], segment[-1]]
            if len(segment) == 4:
                a, b, c, d = segment
                points += [
                    a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3 for t in (0.25, 0.5, 0.75)
                ]
    xs, ys = [point.real for point in points] or [0], [point.imag for point in points] or [0]
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def rectangle_of(path: Path) -> Rect | None:
    """The rectangle, if the path is just one, and upright."""
    if len(path) > 8 or any(step.verb == "curve" for step in path):
        return None
    box = bounds(path)
    corners = [complex(*step.points) for step in path if step.points]
    area = abs(sum((a.conjugate() * b).imag for a, b in pairwise(corners + corners[:1]))) / 2
    return box if math.isclose(area, box.width * box.height, rel_tol=1e-4) and area else None
