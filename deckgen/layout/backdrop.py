"""Everything that lies behind a face's words: shapes, art and icons, and the colour that they leave there."""

from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image

from card_data.model.templates import Box
from card_data.model.units import RGB
from deckgen.art.raster import ArtError, Crop, mean_color, pixels
from deckgen.drawing.colors import BLACK, LEAST_CONTRAST, WHITE, contrast, dark, readable_on
from deckgen.drawing.face import Group, Item, Picture
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect, inverse, transformed
from deckgen.layout.boxes.kinds import KINDS
from deckgen.layout.boxes.shape import plate
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.filling import fill_box
from deckgen.layout.job import Job


class _Ground(NamedTuple):
    """What covers an area: a colour, or a box's art."""

    area: Rect
    paint: RGB | Item


class Backdrop:
    """Collects the items in order, and can tell what colour lies under any later box."""

    def __init__(self, job: Job) -> None:
        self.items: list[Item] = []
        self._job = job
        self._grounds: list[_Ground] = []

    def add(self, slot: Slot, content: Any) -> list[Fault]:
        """A box's own fill and outline, and its picture if it has one. `slot` is the whole box, before padding."""
        box, rect = slot.box, slot.rect
        inner, has_picture = rect.inset(box.padding), box.kind in ("art", "icon")
        has_room = min(inner.width, inner.height) > 0
        faults = []
        if has_picture and not has_room and not box.min_height:
            message = f'The box "{slot.name}" has no room for its picture.'
            faults.append(Fault("overflow", message, "Give it a width and a height."))
        if min(rect.width, rect.height) <= 0:
            return faults
        if box.fill or box.stroke:
            drawn, color = plate(self._job, box, rect, slot.bleeds)
            for item in drawn.items:
                item.box = slot.name
            self.items += drawn.items
            faults += drawn.faults
            if color:
                self._grounds.append(_Ground(drawn.extent, color))
        if has_room and not KINDS[box.kind].worded:
            color = self.ink(slot.name, box, inner, faults) if box.kind == "icon" else BLACK
            drawn = fill_box(self._job, slot._replace(rect=inner, color=color), content)
            self.items += drawn.items
            faults += drawn.faults
            if box.kind == "art":
                self._grounds += [_Ground(_area(item, inner), item) for item in drawn.items]
        return faults

    def ground(self, rect: Rect) -> RGB | None:
        """The colour under the middle of a rectangle, or None over a vector picture, where it is not known."""
        x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
        for area, paint in reversed(self._grounds):
            if area.x <= x <= area.right and area.y <= y <= area.bottom:
                return paint if isinstance(paint, tuple) else _under(paint, rect)
        return WHITE

    def ink(self, name: str, box: Box, rect: Rect, faults: list[Fault]) -> RGB:
        """The colour of a box's text or icon. Poor contrast is a fault."""
        ground = self.ground(rect)
        color = None if box.color.strip().lower() == "auto" else self._job.color(box.color, faults)
        if color is None:
            return readable_on(ground or WHITE)
        if self._job.assets.low_ink and contrast(color, WHITE) < LEAST_CONTRAST:
            return BLACK if max(color) - min(color) < 30 else dark(color)
        if ground and box.kind != "icon" and contrast(color, ground) < LEAST_CONTRAST:
            message = f'The box "{name}" has poor contrast: {contrast(color, ground):.1f} to 1.'
            faults.append(Fault("contrast", message, 'Use color = "auto", or change the colour behind it.', True))
        return color


def _area(item: Item, whole: Rect) -> Rect:
    """What a box's art covers. Pixels that are contained in the box leave part of it bare."""
    if isinstance(item, Group) and len(item.items) == 1:
        return transformed(_area(item.items[0], transformed(whole, inverse(item.matrix))), item.matrix)
    return item.rect if isinstance(item, Picture) else whole


@lru_cache(maxsize=256)
def _thumbnail(crop: Crop) -> Image.Image:
    return pixels(crop, 12, 12)


def _under(item: Item, rect: Rect) -> RGB | None:
    if isinstance(item, Group) and len(item.items) == 1:
        return _under(item.items[0], transformed(rect, inverse(item.matrix)))
    if not isinstance(item, Picture):
        return None
    area = item.rect
    across = [(x - area.x) / area.width for x in (rect.x, rect.right)]
    down = [(y - area.y) / area.height for y in (rect.y, rect.bottom)]
    try:
        return mean_color(_thumbnail(item.crop), (across[0], down[0], across[1], down[1]), WHITE)
    except ArtError:
        return None  # reported when the picture is encoded
