"""The flat shape of a tuck box: its panels, and where to cut and fold."""

from typing import NamedTuple

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.geometry import Rect
from deckgen.impose.pieces import Segment

CARD = 0.32 * MM
SLEEVED_CARD = 0.53 * MM
SLEEVE = 2.5 * MM  # what a sleeve adds to a card's width and height
CLEARANCE = 2 * MM
GLUE = 8 * MM
TUCK = 15 * MM


class Net(NamedTuple):
    """One piece of card, from (0, 0). `panels` are named `front`, `back`, `left`, `right`, `top`, `bottom`, `glue`."""

    width: float
    height: float
    panels: dict[str, Rect]
    cuts: paths.Path
    folds: paths.Path


def inside(card: tuple[float, float], count: int, sleeved: bool) -> tuple[float, float, float]:
    """The width, height and depth of a box for so many cards, standing upright."""
    extra = CLEARANCE + SLEEVE if sleeved else CLEARANCE
    return min(card) + extra, max(card) + extra, count * (SLEEVED_CARD if sleeved else CARD) + CLEARANCE


def net(size: tuple[float, float, float], walls: tuple[str, ...]) -> Net:
    """A glue flap, then the walls in a row. The back carries both lids, and each side two dust flaps."""
    width, height, depth = size
    dust = min(TUCK, width / 2 - MM)
    top = depth + TUCK if "back" in walls else dust
    bottom = top + height
    # The flap is glued inside a side wall, and must be no wider than that.
    edge = GLUE - min(GLUE, depth)
    panels = {"glue": Rect(edge, top, GLUE - edge, height)}
    cuts = paths.line((GLUE, top), (edge, top + 3 * MM), (edge, bottom - 3 * MM), (GLUE, bottom))
    folds: list[Segment] = []
    x = GLUE
    for wall in walls:
        right = x + (width if wall in ("front", "back") else depth)
        panels[wall] = Rect(x, top, right - x, height)
        folds.append((x, top, x, bottom))
        for y, out in ((top, -1), (bottom, 1)):
            if wall == "front":
                cuts += _notched(x, right, y) if out < 0 else paths.line((x, y), (right, y))
                continue
            folds.append((x, y, right, y))
            if wall == "back":
                lid = y + out * depth
                panels["top" if out < 0 else "bottom"] = Rect(x, min(y, lid), width, depth)
                folds.append((x, lid, right, lid))
                cuts += _lid(x, right, y, lid, lid + out * TUCK)
            else:
                taper = min(2 * MM, depth / 4)
                cuts += paths.line((x, y), (x + taper, y + out * dust), (right - taper, y + out * dust), (right, y))
        x = right
    cuts += paths.line((x, top), (x, bottom))
    return Net(x, bottom + top, panels, cuts, paths.lines(folds))


def _lid(left: float, right: float, hinge: float, edge: float, tip: float) -> paths.Path:
    """A lid and its tuck, whose rounded corners slide in easily."""
    corner = min(TUCK * 0.8, (right - left) / 3)
    return (
        paths.line((left, hinge), (left, edge))
        + paths.curve_to(left, tip, left + corner / 2, tip, left + corner, tip)
        + paths.line_to(right - corner, tip)
        + paths.curve_to(right - corner / 2, tip, right, tip, right, edge)
        + paths.line_to(right, hinge)
    )


def _notched(left: float, right: float, y: float) -> paths.Path:
    """An edge with a notch for a thumb."""
    middle, reach = (left + right) / 2, min(7 * MM, (right - left) / 4)
    return (
        paths.line((left, y), (middle - reach, y))
        + paths.curve_to(
            middle - reach * 0.7, y + reach * 0.9, middle + reach * 0.7, y + reach * 0.9, middle + reach, y
        )
        + paths.line_to(right, y)
    )
