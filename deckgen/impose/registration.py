"""The marks by which a Silhouette cutting machine finds the sheet, and the room that they leave."""

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Item, Shape
from deckgen.drawing.geometry import Rect

SQUARE = 5 * MM
LENGTH = 6 * MM
THICKNESS = 0.7 * MM
LEAST_BLEED = 0.63 * MM  # pieces then lie 1.25 mm apart, and eight poker cards still fit on Letter
_INSET = 10 * MM
_CLEAR = 1.55 * MM
_NOTE = 3.6 * MM


def frame(page: tuple[float, float], margin: float) -> Rect:
    """The rectangle whose corners the marks lie in. The margin's note has room outside it."""
    return Rect(0, 0, *page).inset(max(_INSET, margin + _NOTE))


def rooms(page: tuple[float, float], margin: float) -> list[Rect]:
    """The two largest rectangles that keep clear of the corners."""
    whole, corner = frame(page, margin), LENGTH + _CLEAR
    return [
        whole._replace(y=whole.y + corner, height=whole.height - 2 * corner),
        whole._replace(x=whole.x + corner, width=whole.width - 2 * corner),
    ]


def registration_marks(page: tuple[float, float], margin: float) -> list[Item]:
    """A square at the top left, and an L at the top right and at the bottom left.

    Each stroke is centred on the frame, and the square has such a stroke round it.
    """
    whole, arm = frame(page, margin).inset(-THICKNESS / 2), LENGTH + THICKNESS / 2
    bars = [
        Rect(whole.x, whole.y, SQUARE + THICKNESS, SQUARE + THICKNESS),
        Rect(whole.right - arm, whole.y, arm, THICKNESS),
        Rect(whole.right - THICKNESS, whole.y, THICKNESS, arm),
        Rect(whole.x, whole.bottom - THICKNESS, arm, THICKNESS),
        Rect(whole.x, whole.bottom - arm, THICKNESS, arm),
    ]
    return [Shape(paths.joined(map(paths.rectangle, bars)), BLACK)]
