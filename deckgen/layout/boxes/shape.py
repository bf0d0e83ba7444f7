"""A box's own fill and outline. Every kind of box may have them, and a shape has nothing else."""

from typing import NamedTuple

from card_data.model.design.templates import Box
from card_data.model.units import RGB
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE, contrast, tint
from deckgen.drawing.face import Drawn, Group, Item, Shading, Shape
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect, turn, unturned
from deckgen.drawing.paints import Stroke
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job
from deckgen.layout.paints.fills import Blend, Ink
from deckgen.layout.paints.shapes import figure

_LOW_INK_LINE = 0.6


class Plate(NamedTuple):
    """What goes `under` a box's content, and the outline that goes `over` its art.

    `color` is set if the plate is one solid colour over all of `area`, or near enough.
    """

    under: list[Item]
    over: list[Item]
    area: Rect
    color: RGB | None = None
    is_filled: bool = False


def content(job: Job, box: Box, faults: list[Fault]) -> bool:
    return True


def draw(job: Job, slot: Slot, _: bool) -> Drawn:
    return Drawn([], slot.rect, slot.most)


def shown(job: Job, name: str, box: Box, _: bool) -> str:
    return ""


def plate(job: Job, box: Box, rect: Rect, bleeds: tuple[bool, ...], faults: list[Fault]) -> Plate:
    fill, stroke = job.fill(box.fill, faults), job.color(box.stroke, faults)
    if box.shape in ("line", "arrow"):
        color = stroke or (fill and _one_color(fill))
        return Plate([_rule(box, rect, color)] if color else [], [], rect)
    width = box.stroke_width
    if job.assets.low_ink:
        fill, stroke = _in_low_ink(job, box, any(bleeds) and box.shape != "circle", fill, stroke)
        width = min(width, _LOW_INK_LINE)
    if box.shape == "rays":
        fill, stroke = fill or (stroke and Ink(stroke)), None
    outline, area = figure(box, rect, bleeds)
    line = stroke and Stroke(stroke, width, join="miter" if box.shape == "rectangle" else "round")
    is_solid = isinstance(fill, Ink) and fill.opacity == 1
    color = _one_color(fill) if fill and is_solid and box.shape in ("rectangle", "circle") else None
    if fill and is_solid and box.kind != "art":
        return Plate([Shape(outline, _one_color(fill), line)], [], area, color, True)
    under: list[Item] = []
    if isinstance(fill, Blend):
        under.append(Shading(outline, fill.across(area)))
    elif fill and fill.opacity:
        under.append(Group([Shape(outline, fill.color)], opacity=fill.opacity))
    return Plate(under, [Shape(outline, stroke=line)] if line else [], area, color, bool(under))


def _one_color(fill: Ink | Blend) -> RGB:
    return fill.mean if isinstance(fill, Blend) else fill.color


def _rule(box: Box, rect: Rect, color: RGB) -> Item:
    stroke, arrow, degrees = Stroke(color, box.stroke_width, "round", "round"), box.shape == "arrow", box.quarter_turn
    if not degrees:
        return Shape(paths.rule(rect, arrow), stroke=stroke)
    return Group([Shape(paths.rule(unturned(rect, degrees), arrow), stroke=stroke)], turn(rect, degrees))


def _in_low_ink(
    job: Job, box: Box, bleeds: bool, fill: Ink | Blend | None, stroke: RGB | None
) -> tuple[Ink | None, RGB | None]:
    """Bands and panels become outlines, and what is only decoration goes: rays, glows and fades among it."""
    if box.shape == "rays" or bleeds:
        return None, None
    fades = isinstance(fill, Blend) and not all(stop.opacity for stop in fill.stops)
    if (
        not fill
        or (isinstance(fill, Ink) and not fill.opacity)
        or (fades and not box.text and box.kind in ("shape", "text"))
    ):
        return None, stroke
    color = _one_color(fill)
    if color == WHITE and box.kind == "shape" and not stroke:
        return None, None
    if not stroke:
        stroke = color if contrast(color, WHITE) >= 2 else tint(job.color("{color} dark", []) or BLACK, 0.45)
    # A plate over art stays, so that its text can be read.
    return Ink(WHITE), stroke
