"""A piece as it looks once it is cut out."""

from card_data.model.cards import PieceShape
from card_data.model.units import MM
from deckgen.drawing.colors import WHITE
from deckgen.drawing.face import Face, Group, Item, Shape
from deckgen.drawing.geometry import Rect
from deckgen.drawing.outlines import outline
from deckgen.drawing.paints import Stroke
from deckgen.drawing.paths import Path

_CORNER, _CORNER_SHARE = 3 * MM, 0.08
_EDGE = (170, 173, 180)


def cut_outline(shape: PieceShape, rect: Rect) -> Path:
    """The line that a die or a machine cuts. Cards have rounded corners."""
    return outline(shape, rect, radius=min(_CORNER, _CORNER_SHARE * min(rect.width, rect.height)))


def cut_out(face: Face, x: float, y: float, scale: float = 1) -> Item:
    """The face on white card, with a thin edge, from its top left corner."""
    edge = cut_outline(face.shape, Rect(0, 0, face.width, face.height))
    items: list[Item] = [Group([Shape(edge, WHITE), face], clip=edge), Shape(edge, stroke=Stroke(_EDGE, 0.4 / scale))]
    return Group(items, (scale, 0, 0, scale, x, y))
