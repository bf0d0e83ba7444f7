"""An SVG's strokes as a face's."""

import math
from collections.abc import Mapping

from card_data.model.units import RGB
from deckgen.art.errors import NotFlatError
from deckgen.art.extents import miters
from deckgen.art.svg.outlines import length
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Cap, Join, Stroke
from deckgen.drawing.paths import Path

_CAPS: dict[str, Cap] = {"round": "round", "square": "square"}
_JOINS: dict[str, Join] = {"round": "round", "bevel": "bevel"}
_PDF_MITER_LIMIT = 10


def stroke_of(paint: RGB, path: Path, style: Mapping[str, str], port: Rect, scale: float) -> Stroke | None:
    """The line that a style gives a path, `scale` times as large. Percentages are of `port`."""
    diagonal = math.hypot(port.width, port.height) / math.sqrt(2)
    width = length(style["stroke-width"], diagonal) * scale
    if width <= 0:
        return None
    dash: tuple[float, ...] = ()
    if style["stroke-dasharray"] != "none":
        dash = tuple(length(part, diagonal) * scale for part in style["stroke-dasharray"].replace(",", " ").split())
        if min(dash) < 0 or sum(dash) < 0.01:
            dash = ()
    if width > 1e9 or sum(dash) > 1e9 or (dash and length(style["stroke-dashoffset"], diagonal)):
        raise NotFlatError
    join = _JOINS.get(style["stroke-linejoin"]) or _miter(path, float(style["stroke-miterlimit"]))
    return Stroke(paint, width, _CAPS.get(style["stroke-linecap"], "butt"), join, dash)


def _miter(path: Path, limit: float) -> Join:
    """A face's mitres have the PDF's limit. The corners must come out the same under that, or all be bevelled."""
    reaches = list(miters(path))
    if all((reach <= limit) == (reach <= _PDF_MITER_LIMIT) for reach in reaches):
        return "miter"
    if all(reach > limit or reach < 1.02 for reach in reaches):
        return "bevel"
    raise NotFlatError
