"""What any box may add to its items: outlined letters, a shadow, a tilt and an opacity."""

import math
from dataclasses import replace

from card_data.model.design.templates import Box
from card_data.model.units import RGB
from deckgen.drawing import paths
from deckgen.drawing.colors import LEAST_CONTRAST, WHITE, contrast
from deckgen.drawing.face import Face, Group, Item, Lettered, Picture, Shading, Shape, Text, moved
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Matrix, Rect
from deckgen.drawing.paints import Stroke
from deckgen.layout.job import Job
from deckgen.layout.paints.fills import Ink
from deckgen.text.outlines import letter_outlines

_OUTLINE_SHARE = 0.06  # of the type size, where no width is given
_BLUR_LAYERS = 6
_RING = 8
_ANY_SIZE = (5000.0, 5000.0)


def has_effects(box: Box) -> bool:
    return bool(box.shadow or box.text_stroke or box.tilt or box.opacity < 1)


def letter_stroke(job: Job, box: Box, faults: list[Fault]) -> RGB | None:
    """The colour round a box's letters. Low ink makes letters dark, so there only a pale halo stays."""
    color = job.color(box.text_stroke, faults)
    return None if color and job.assets.low_ink and contrast(color, WHITE) >= LEAST_CONTRAST / 2 else color


def outlined(items: list[Item], color: RGB, width: float | None) -> list[Item]:
    """The items over an outline of their letters, which lies wholly outside them so that thin strokes survive."""
    return [*_letter_lines(items, color, width), *items]


def _letter_lines(items: list[Item], color: RGB, width: float | None) -> list[Item]:
    lines: list[Item] = []
    for item in items:
        if isinstance(item, Text) and item.runs:
            reach = width or item.runs[0].size * _OUTLINE_SHARE
            lines.append(Shape(letter_outlines(item), color, Stroke(color, 2 * reach, "round", "round")))
        elif isinstance(item, Group) and (inner := _letter_lines(item.items, color, width)):
            lines.append(replace(item, items=inner))
    return lines


def shadow_of(job: Job, box: Box, items: list[Item], faults: list[Fault]) -> list[Item]:
    """The shadow that the items cast. Low ink has none."""
    if not box.shadow or not items or job.assets.low_ink:
        return []
    ink = job.fill(box.shadow.color, faults)
    if not isinstance(ink, Ink):
        return []
    count = _BLUR_LAYERS if box.shadow.blur else 1
    # Layers that spread ever wider add up to the whole opacity in the middle, and fade towards the edge.
    opacity = 1 - (1 - min(ink.opacity, 0.9)) ** (1 / count) if count > 1 else ink.opacity
    layers: list[Item] = [
        Group(_silhouette(items, ink.color, box.shadow.blur * layer / max(1, count - 1)), opacity=opacity)
        for layer in range(count)
    ]
    # The light comes from the same side of the card, however the box is tilted.
    cos, sin = math.cos(math.radians(box.tilt)), math.sin(math.radians(box.tilt))
    return [moved(layers, box.shadow.x * cos + box.shadow.y * sin, box.shadow.y * cos - box.shadow.x * sin)]


def _silhouette(items: list[Item], color: RGB, spread: float) -> list[Item]:
    """The items in one colour, and wider by `spread` all round."""

    def filled(path: paths.Path, even_odd: bool = False) -> Shape:
        return Shape(path, color, Stroke(color, 2 * spread, "round", "round") if spread else None, even_odd)

    shapes: list[Item] = []
    for item in items:
        if isinstance(item, Text):
            shapes.append(filled(letter_outlines(item)))
        elif isinstance(item, Shape) and item.stroke:
            line = item.stroke._replace(paint=color, width=item.stroke.width + 2 * spread, join="round")
            shapes.append(Shape(item.path, item.fill and color, line, item.even_odd))
        elif isinstance(item, Shape | Shading):
            shapes.append(filled(item.path, isinstance(item, Shape) and item.even_odd))
        elif isinstance(item, Picture):
            shapes += _spread_out(replace(item, crop=item.crop._replace(silhouette=color)), spread)
        elif isinstance(item, Face):
            shapes += _silhouette(item.items, color, spread)
        elif isinstance(item, Lettered):
            raise TypeError("Only a finished face is lettered.")
        elif item.clip:
            shapes += _spread_out(Group(_silhouette(item.items, color, 0), item.matrix, item.clip), spread)
        else:
            a, b, c, d, _, _ = item.matrix
            inner = _silhouette(item.items, color, spread / math.sqrt(abs(a * d - b * c)))
            shapes.append(Group(inner, item.matrix))
    return shapes


def _spread_out(item: Item, spread: float) -> list[Item]:
    """What has no outline to thicken is drawn in a ring of places."""
    if not spread:
        return [item]
    shared = Face(*_ANY_SIZE, [item], shared=True)
    angles = (math.tau * step / _RING for step in range(_RING))
    return [moved([shared], spread * math.cos(angle), spread * math.sin(angle)) for angle in angles]


def tilt_matrix(box: Box, rect: Rect) -> Matrix:
    """Turns a box clockwise about its middle."""
    (x, y), cos, sin = rect.middle, math.cos(math.radians(box.tilt)), math.sin(math.radians(box.tilt))
    return cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos


def tilted_and_faded(box: Box, rect: Rect, items: list[Item]) -> list[Item]:
    if not items or not (box.tilt or box.opacity < 1):
        return items
    return [Group(items, tilt_matrix(box, rect), opacity=box.opacity)]
