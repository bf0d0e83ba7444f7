"""The outline along which a piece is cut."""

import math

from card_data.model.cards import PieceShape
from deckgen.drawing import paths
from deckgen.drawing.geometry import Rect


def outline(shape: PieceShape, rect: Rect, grow: float = 0, radius: float = 0) -> paths.Path:
    """The shape that fills `rect`, moved out by `grow` all round. `radius` rounds the corners of a rectangle."""
    if shape == "circle":
        return paths.ellipse(rect.inset(-grow))
    if shape == "hexagon":
        return paths.polygon(hexagon(rect, grow))
    return paths.rectangle(rect.inset(-grow), radius and radius + grow)


def hexagon(rect: Rect, grow: float = 0) -> list[tuple[float, float]]:
    """Its corners, clockwise. It has a point at the top if it is taller than wide, and else a side."""
    x, y = rect.middle
    flats, points = min(rect.width, rect.height) / 2 + grow, max(rect.width, rect.height) / 2 + grow * 2 / math.sqrt(3)
    steps = [(0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5)]
    if rect.height >= rect.width:
        return [(x + across * flats, y + along * points) for across, along in steps]
    return [(x - along * points, y + across * flats) for across, along in steps]
