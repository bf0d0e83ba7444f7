"""What a path is filled and outlined with."""

from typing import Literal, NamedTuple

from card_data.model.units import RGB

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
