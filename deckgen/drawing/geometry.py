"""Rectangles and transforms. Lengths are in points, from the top left corner, with y running down."""

from typing import NamedTuple

from card_data.model.units import MM

SAFE = 3.2 * MM
MOST_BLEED = 10 * MM
Matrix = tuple[float, float, float, float, float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by) if by else self


def turn(rect: Rect, degrees: int) -> Matrix:
    """The transform that puts content drawn from (0, 0) into `rect`, turned clockwise."""
    if degrees == 90:
        return 0, 1, -1, 0, rect.right, rect.y
    if degrees == 180:
        return -1, 0, 0, -1, rect.right, rect.bottom
    if degrees == 270:
        return 0, -1, 1, 0, rect.x, rect.bottom
    return 1, 0, 0, 1, rect.x, rect.y


def within(inner: Rect, outer: Rect) -> bool:
    x, y, width, height = inner
    return x >= outer[0] and y >= outer[1] and x + width <= outer[0] + outer[2] and y + height <= outer[1] + outer[3]


def overlap(one: Rect, other: Rect) -> bool:
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > 1 and min(one.bottom, other.bottom) - max(one.y, other.y) > 1


def applied(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def transformed(rect: Rect, matrix: Matrix) -> Rect:
    """The upright rectangle that holds it afterwards."""
    xs, ys = zip(*(applied(matrix, x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom)), strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def bled(rect: Rect, bleeds: tuple[bool, ...]) -> Rect:
    """The rectangle, run out past any bleed on the sides that have one."""
    left, top, right, bottom = (MOST_BLEED * side for side in bleeds)
    return Rect(rect.x - left, rect.y - top, rect.width + left + right, rect.height + top + bottom)


def unturned(rect: Rect, degrees: int) -> Rect:
    """The room in which to draw content that `turn` will put into `rect`."""
    return Rect(0, 0, rect.height, rect.width) if degrees % 180 else Rect(0, 0, rect.width, rect.height)


def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    scale = a * d - b * c
    return d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale
