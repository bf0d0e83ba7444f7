"""A standee unfolded: a flap, its back upside down, its front, and a flap.

It folds over at the top. The flaps fold under, and are glued one on the other as its base.
"""

from deckgen.drawing import paths
from deckgen.drawing.colors import GREY, WHITE
from deckgen.drawing.face import Face, Group, Item, Shape
from deckgen.drawing.geometry import MOST_BLEED, Rect, turn
from deckgen.drawing.paints import Stroke
from deckgen.impose.pieces import Segment, base_depth, blank_of

_GLUE = (200, 202, 208)
_STRIPE = 5.0


def fold_lines(slot: Rect, height: float) -> list[Segment]:
    """The three folds of a standee of some height, which may lie on its side in the slot."""
    base = base_depth(height)
    along = (base, base + height, base + 2 * height)
    if abs(slot.height - 2 * (base + height)) < 0.01:
        return [(slot.x, slot.y + at, slot.right, slot.y + at) for at in along]
    return [(slot.x + at, slot.y, slot.x + at, slot.bottom) for at in along]


def unfolded(front: Face, back: Face, marked: bool) -> Face:
    """Both sides as one face, which bleeds at its sides alone. It is `marked` with its folds for cutting by hand."""
    width, height, _ = blank_of(front)
    base = base_depth(front.height)
    items: list[Item] = [_glue(Rect(0, 0, width, base))]
    for face, top, degrees in ((back, base, 180), (front, height / 2, 0)):
        side = Rect(0, top, width, front.height)
        reach = side._replace(x=-MOST_BLEED, width=width + 2 * MOST_BLEED)
        items.append(Group([face], turn(side, degrees), paths.rectangle(reach)))
    if marked:
        folds = paths.lines(fold_lines(Rect(0, 0, width, height), front.height))
        items += [Shape(folds, stroke=Stroke(WHITE, 0.4)), Shape(folds, stroke=Stroke(GREY, 0.4, dash=(2, 2)))]
    return Face(width, height, items)


def _glue(flap: Rect) -> Item:
    """Hatching, which the other flap hides."""
    count = int((flap.width + flap.height) / _STRIPE) + 1
    stripes = paths.lines((n * _STRIPE, 0, n * _STRIPE - flap.height, flap.height) for n in range(count))
    return Group([Shape(stripes, stroke=Stroke(_GLUE, 0.4))], clip=paths.rectangle(flap.inset(3)))
