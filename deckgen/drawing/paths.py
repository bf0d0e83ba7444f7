"""The outlines of plain shapes, in the notation of `Shape.path`."""

import math
from collections.abc import Iterable
from functools import lru_cache

from deckgen.drawing.face import Rect

_ARC = 0.4477  # how far from a corner the control points of a quarter circle lie, in radii


def number(value: float) -> str:
    """A length to a thousandth of a point, without needless digits."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def step(operator: str, *values: float) -> str:
    return f"{' '.join(map(number, values))} {operator} "


def line(*points: tuple[float, float]) -> str:
    return "".join(step("l" if index else "m", *point) for index, point in enumerate(points))


def lines(segments: Iterable[tuple[float, float, float, float]]) -> str:
    return "".join(line((x1, y1), (x2, y2)) for x1, y1, x2, y2 in segments)


@lru_cache(maxsize=1024)
def rectangle(rect: Rect, radius: float = 0, corners: str = "all") -> str:
    """`corners` says which are rounded: `all`, `top` or `bottom`."""
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    radius = min(radius, rect.width / 2, rect.height / (2 if corners == "all" else 1))
    if radius <= 0:
        return line((left, top), (right, top), (right, bottom), (left, bottom)) + "h "
    up, down = radius * (corners != "bottom"), radius * (corners != "top")
    return (
        line((left + up, top), (right - up, top))
        + step("c", right - up * _ARC, top, right, top + up * _ARC, right, top + up)
        + step("l", right, bottom - down)
        + step("c", right, bottom - down * _ARC, right - down * _ARC, bottom, right - down, bottom)
        + step("l", left + down, bottom)
        + step("c", left + down * _ARC, bottom, left, bottom - down * _ARC, left, bottom - down)
        + step("l", left, top + up)
        + step("c", left, top + up * _ARC, left + up * _ARC, top, left + up, top)
        + "h "
    )


def circle(x: float, y: float, radius: float) -> str:
    return rectangle(Rect(x - radius, y - radius, 2 * radius, 2 * radius), radius)


def rays(rect: Rect, count: int = 20) -> str:
    """Wedges from the centre to the edges."""
    across, down = rect.width / 2, rect.height / 2
    slant = math.atan2(across, down)
    corners = (slant, math.pi - slant, math.pi + slant, math.tau - slant)

    def tip(angle: float) -> tuple[float, float]:
        sin, cos = math.sin(angle), math.cos(angle)
        reach = 1 / max(abs(sin) / across, abs(cos) / down)
        return rect.x + across + reach * sin, rect.y + down - reach * cos

    def wedge(start: float, end: float) -> str:
        angles = (start, *(corner for corner in corners if start < corner < end), end)
        return line((rect.x + across, rect.y + down), *map(tip, angles)) + "h "

    return "".join(wedge(math.tau * (ray - 0.25) / count, math.tau * (ray + 0.25) / count) for ray in range(count))


def rule(rect: Rect, arrow: bool = False) -> str:
    """A line along the longer side, through the middle; an arrow points right or down."""
    head = min(rect.width, rect.height) / 2
    if rect.width >= rect.height:
        x, y = rect.right, rect.y + head
        return line((rect.x, y), (x, y)) + line((x - head, y - head), (x, y), (x - head, y + head)) * arrow
    x, y = rect.x + head, rect.bottom
    return line((x, rect.y), (x, y)) + line((x - head, y - head), (x, y), (x + head, y - head)) * arrow
