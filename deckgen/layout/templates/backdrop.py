"""Everything that lies behind a face's words: shapes, art and icons, and the colour that they leave there."""

from typing import Any, NamedTuple

from card_data.model.design.templates import Box
from card_data.model.units import RGB
from deckgen.drawing.colors import BLACK, LEAST_CONTRAST, WHITE, contrast, dark, mean_of, readable_on
from deckgen.drawing.face import Group, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect, overlap, transformed
from deckgen.layout.boxes.filling import fill_box
from deckgen.layout.boxes.finishes import shadow_of, tilt_matrix, tilted_and_faded
from deckgen.layout.boxes.kinds import is_pictured, kind_of
from deckgen.layout.boxes.shape import Plate, plate
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job
from deckgen.layout.paints.sampling import colors_under
from deckgen.layout.paints.shapes import figure

_FRAMING = ("rectangle", "rays", "line", "arrow")  # the shapes that do not clip art
_STEPS = (4.0, 2.0, 1.0, 0.5)  # points


class _Ground(NamedTuple):
    """An area of one solid `color`, or with None one that must be looked at point by point."""

    area: Rect
    color: RGB | None


class Backdrop:
    """Collects the items in order, and can tell what colour lies under any later box."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._grounds: list[_Ground] = []
        self._sampled: dict[tuple[int, Rect], list[RGB]] = {}

    def add(self, job: Job, slot: Slot, content: Any) -> list[Fault]:
        """A box's own fill and outline, and its picture if it has one. `slot` is the whole box, before padding."""
        box, rect = slot.box, slot.rect
        inner, has_picture = rect.inset(box.padding), is_pictured(box)
        has_room = min(inner.width, inner.height) > 0
        faults = []
        if has_picture and not has_room and not box.min_height:
            message = f'The box "{slot.name}" has no room for its picture.'
            faults.append(Fault("overflow", message, "Give it a width and a height."))
        if min(rect.width, rect.height) <= 0:
            return faults
        own = plate(job, box, rect, slot.bleeds, faults) if box.fill or box.stroke else Plate([], [], rect)
        start, is_plain = len(self.items), not box.tilt and box.opacity == 1
        area = transformed(own.area, tilt_matrix(box, rect)) if box.tilt else own.area
        self.items += own.under
        if own.is_filled and box.shape != "rays":
            self._grounds.append(_Ground(area, own.color if is_plain else None))
        picture = self._picture(job, slot._replace(rect=inner), content, faults) if has_picture and has_room else []
        if picture and box.kind == "art":
            self._grounds.append(_Ground(area, None))
        items = [*own.under, *picture, *own.over]
        if box.shadow and (own.is_filled or not kind_of(box).worded):
            items = shadow_of(job, box, [*own.under, *own.over] if own.is_filled else items, faults) + items
        self.items[start:] = tilted_and_faded(box, rect, items)
        for item in self.items[start:]:
            item.box = slot.name
        return faults

    def _picture(self, job: Job, slot: Slot, content: Any, faults: list[Fault]) -> list[Item]:
        box, clip = slot.box, None
        if box.kind != "art":
            slot = slot._replace(color=self.ink(job, box, slot.rect, faults))
        elif box.shape not in _FRAMING:
            clip, spanned = figure(box, slot.rect, slot.bleeds)
            slot = slot._replace(rect=spanned, bleeds=slot.bleeds if spanned == slot.rect else (False,) * 4)
        drawn = fill_box(job, slot, content)
        faults += drawn.faults
        return [Group(drawn.items, clip=clip)] if clip and drawn.items else drawn.items

    def solid_under(self, rect: Rect) -> RGB | None:
        """The colour under the middle of a rectangle, or None if it lies on art, a gradient or the like."""
        x, y = rect.middle
        for area, color in reversed(self._grounds):
            if color is None and overlap(area, rect):
                return None
            if color and area.x <= x <= area.right and area.y <= y <= area.bottom:
                return color
        return WHITE

    def under(self, rect: Rect) -> list[RGB]:
        solid = self.solid_under(rect)
        if solid:
            return [solid]
        # Many cards share a backdrop, and their words fall in nearly the same places.
        (x, width), (y, height) = _snapped(rect.x, rect.width), _snapped(rect.y, rect.height)
        key = len(self.items), Rect(x, y, width, height)
        if key not in self._sampled:
            self._sampled[key] = colors_under(self.items, key[1])
        return self._sampled[key]

    def ink(self, job: Job, box: Box, rect: Rect, faults: list[Fault]) -> RGB:
        """The colour of a box's text or icon."""
        color = None if is_auto(box) else job.color(box.color, faults)
        if color is None:
            outline = job.color(box.text_stroke, []) if box.text_stroke and not job.assets.low_ink else None
            return readable_on(outline or mean_of(self.under(rect)))
        if job.assets.low_ink and contrast(color, WHITE) < LEAST_CONTRAST:
            return BLACK if max(color) - min(color) < 30 else dark(color)
        return color


def _snapped(start: float, length: float) -> tuple[float, float]:
    """A stretch with both ends on a grid that is fine enough for it."""
    step = next((step for step in _STEPS if step <= length / 8), _STEPS[-1])
    first, last = round(start / step), round((start + length) / step)
    return first * step, max(1, last - first) * step


def is_auto(box: Box) -> bool:
    return box.color.strip().lower() == "auto"
