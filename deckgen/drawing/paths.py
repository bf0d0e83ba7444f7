"""Paths, and the outlines of plain shapes."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from deckgen.drawing.geometry import Rect

_ARC = 0.4477  # how far from a corner the control points of a quarter circle lie, in radii


class Step(NamedTuple):
    """`points` holds x and y of where it ends. A curve is cubic, and its two control points come first."""

    verb: Literal["move", "line", "curve", "close"]
    points: tuple[float, ...] = ()


Path = tuple[Step, ...]
CLOSE: Path = (Step("close"),)


def move_to(x: float, y: float) -> Path:
    return (Step("move", (x, y)),)


def line_to(x: float, y: float) -> Path:
    return (Step("line", (x, y)),)


def curve_to(*points: float) -> Path:
    return (Step("curve", points),)


def joined(parts: Iterable[Path]) -> Path:
    return tuple(step for part in parts for step in part)


def line(*points: tuple[float, float]) -> Path:
    return tuple(Step("line" if index else "move", point) for index, point in enumerate(points))


def lines(segments: Iterable[tuple[float, float, float, float]]) -> Path:
    return joined(line((x1, y1), (x2, y2)) for x1, y1, x2, y2 in segments)


@lru_cache(maxsize=1024)
def rectangle(rect: Rect, radius: float = 0, corners: str = "all") -> Path:
    """`corners` says which are rounded: `all`, `top` or `bottom`."""
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    radius = min(radius, rect.width / 2, rect.height / (2 if corners == "all" else 1))
    if radius <= 0:
        return line((left, top), (right, top), (right, bottom), (left, bottom)) + CLOSE
    up, down = 0 if corners == "bottom" else radius, 0 if corners == "top" else radius
    return (
        line((left + up, top), (right - up, top))
        + curve_to(right - up * _ARC, top, right, top + up * _ARC, right, top + up)
        + line_to(right, bottom - down)
        + curve_to(right, bottom - down * _ARC, right - down * _ARC, bottom, right - down, bottom)
        + line_to(left + down, bottom)
        + curve_to(left + down * _ARC, bottom, left, bottom - down * _ARC, left, bottom - down)
        + line_to(left, top + up)
        + curve_to(left, top + up * _ARC, left + up * _ARC, top, left + up, top)
        + CLOSE
    )


def circle(x: float, y: float, radius: float) -> Path:
    return rectangle(Rect(x - radius, y - radius, 2 * radius, 2 * radius), radius)


def ellipse(rect: Rect) -> Path:
    (x, y), left, top, right, bottom = rect.middle, rect.x, rect.y, rect.right, rect.bottom
    across, down = rect.width / 2 * _ARC, rect.height / 2 * _ARC
    return (
        move_to(x, top)
        + curve_to(right - across, top, right, top + down, right, y)
        + curve_to(right, bottom - down, right - across, bottom, x, bottom)
        + curve_to(left + across, bottom, left, bottom - down, left, y)
        + curve_to(left, top + down, left + across, top, x, top)
        + CLOSE
    )


def polygon(corners: Iterable[tuple[float, float]]) -> Path:
    return line(*corners) + CLOSE


@lru_cache(maxsize=64)
def rays(rect: Rect, count: int = 20) -> Path:
    """Wedges from the centre to the edges."""
    across, down = rect.width / 2, rect.height / 2
    slant = math.atan2(across, down)
    corners = (slant, math.pi - slant, math.pi + slant, math.tau - slant)

    def tip(angle: float) -> tuple[float, float]:
        sin, cos = math.sin(angle), math.cos(angle)
        reach = 1 / max(abs(sin) / across, abs(cos) / down)
        return rect.x + across + reach * sin, rect.y + down - reach * cos

    def wedge(start: float, end: float) -> Path:
        angles = (start, *(corner for corner in corners if start < corner < end), end)
        return line((rect.x + across, rect.y + down), *map(tip, angles)) + CLOSE

    return joined(wedge(math.tau * (ray - 0.25) / count, math.tau * (ray + 0.25) / count) for ray in range(count))


def rule(rect: Rect, arrow: bool = False) -> Path:
    """A line along the longer side, through the middle; an arrow points right or down."""
    head = min(rect.width, rect.height) / 2
    if rect.width >= rect.height:
        x, y = rect.right, rect.y + head
        shaft, tip = line((rect.x, y), (x, y)), line((x - head, y - head), (x, y), (x - head, y + head))
    else:
        x, y = rect.x + head, rect.bottom
        shaft, tip = line((x, rect.y), (x, y)), line((x - head, y - head), (x, y), (x + head, y - head))
    return shaft + tip if arrow else shaft
