"""A box's own fill and outline. Every kind of box may have them, and a shape has nothing else."""

from card_data.model.templates import Box
from card_data.model.units import RGB
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE, contrast, tint
from deckgen.drawing.face import Drawn, Group, Item, Shape
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect, bled, turn, unturned
from deckgen.drawing.paints import Stroke
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job

_LOW_INK_LINE = 0.6


def content(job: Job, box: Box, faults: list[Fault]) -> bool:
    return True


def draw(job: Job, slot: Slot, _: bool) -> Drawn:
    return Drawn([], slot.rect, slot.most)


def shown(job: Job, name: str, box: Box, _: bool) -> str:
    return ""


def plate(job: Job, box: Box, rect: Rect, bleeds: tuple[bool, ...]) -> tuple[Drawn, RGB | None]:
    """The fill and the outline, and the colour that they leave under the box's content, if any."""
    faults: list[Fault] = []
    fill, stroke = job.color(box.fill, faults), job.color(box.stroke, faults)
    if box.shape == "circle":
        # Run out like a rectangle, a circle would cover the corners of the card.
        radius, bleeds = min(rect.width, rect.height) / 2, (False,) * 4
        rect = Rect(rect.x + rect.width / 2 - radius, rect.y + rect.height / 2 - radius, 2 * radius, 2 * radius)
    color = stroke or fill
    if color and box.shape in ("line", "arrow"):
        return Drawn([_rule(box, rect, color)], rect, box.size, faults), None
    width = box.stroke_width
    if job.assets.low_ink:
        fill, stroke = _in_low_ink(job, box, any(bleeds), fill, stroke)
        width = min(width, _LOW_INK_LINE)
    if not (fill or stroke):
        return Drawn([], rect, box.size, faults), None
    if box.shape == "rays":
        return Drawn([Shape(paths.rays(bled(rect, bleeds)), fill or stroke)], rect, box.size, faults), None
    outline = paths.rectangle(bled(rect, bleeds), rect.width if box.shape == "circle" else box.radius, box.corners)
    return Drawn([Shape(outline, fill, stroke and Stroke(stroke, width))], rect, box.size, faults), fill


def _rule(box: Box, rect: Rect, color: RGB) -> Item:
    stroke, arrow = Stroke(color, box.stroke_width, "round", "round"), box.shape == "arrow"
    if not box.rotate:
        return Shape(paths.rule(rect, arrow), stroke=stroke)
    return Group([Shape(paths.rule(unturned(rect, box.rotate), arrow), stroke=stroke)], turn(rect, box.rotate))


def _in_low_ink(
    job: Job, box: Box, bleeds: bool, fill: RGB | None, stroke: RGB | None
) -> tuple[RGB | None, RGB | None]:
    """Bands and panels become outlines, and what is only decoration goes."""
    if box.shape == "rays" or bleeds or (fill == WHITE and box.kind == "shape" and not stroke):
        return None, None
    if fill and not stroke:
        is_strong = contrast(fill, WHITE) >= 2
        stroke = fill if is_strong else tint(job.color("{color} dark", []) or BLACK, 0.45)
    # A plate over art stays, so that its text can be read.
    return fill and WHITE, stroke
