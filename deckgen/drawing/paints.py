"""What a path is filled and outlined with."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

from card_data.model.units import RGB
from deckgen.drawing.colors import tint
from deckgen.drawing.geometry import Matrix, applied, inverse

Paint = RGB
Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]


class Stroke(NamedTuple):
    """`dash` holds the lengths of a dash and a gap in turn."""

    paint: Paint
    width: float = 0.5
    cap: Cap = "butt"
    join: Join = "miter"
    dash: tuple[float, ...] = ()


class Stop(NamedTuple):
    """A colour at a share of the way along a gradient."""

    at: float
    color: RGB
    opacity: float = 1.0


class Gradient(NamedTuple):
    """`matrix` places it. Before that it runs from x = 0 to x = 1, or if `radial` from the origin to a radius of 1.

    Its `stops` are in order and span that range. Beyond them it keeps its end colours.
    """

    radial: bool
    matrix: Matrix
    stops: tuple[Stop, ...]

    @property
    def is_opaque(self) -> bool:
        return all(stop.opacity == 1 for stop in self.stops)

    def at(self, x: float, y: float) -> Stop:
        x, y = applied(inverse(self.matrix), x, y)
        place = max(self.stops[0].at, math.hypot(x, y) if self.radial else x)
        for before, after in pairwise(self.stops):
            if place < after.at:
                share = (place - before.at) / (after.at - before.at)
                opacity = before.opacity + (after.opacity - before.opacity) * share
                return Stop(place, tint(after.color, share, before.color), opacity)
        return self.stops[-1]
