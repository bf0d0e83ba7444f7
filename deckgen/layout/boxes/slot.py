"""What every kind of box is given to draw in."""

from typing import NamedTuple

from card_data.model.design.templates import Box
from card_data.model.units import RGB
from deckgen.drawing.geometry import Rect
from deckgen.text.measuring import Style


class Slot(NamedTuple):
    """A box's room inside its padding, upright as its content sees it. A height may be infinite.

    Type runs from `most` down to `least` points. `bleeds` says which of the left, top, right and bottom sides run
    into the bleed. `wordless` is true if nothing on the whole face is written.
    """

    name: str
    box: Box
    rect: Rect
    card: Rect
    color: RGB
    style: Style
    most: float
    least: float
    right_to_left: bool = False
    bleeds: tuple[bool, ...] = (False,) * 4
    wordless: bool = False
