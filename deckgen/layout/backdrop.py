"""Everything that lies behind a face's text: shapes, art and icons, and the colour that they leave there."""

from functools import lru_cache

from PIL import Image

from card_data.model.templates import Box
from card_data.model.units import RGB
from card_data.wording.fields import names_in
from deckgen.art.raster import ArtError, Crop, mean_color, pixels
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, LEAST_CONTRAST, WHITE, contrast, dark, readable_on, tint
from deckgen.drawing.face import Group, Item, Picture, Rect, Shape
from deckgen.layout.pictures import bled, place_art, place_icon
from deckgen.layout.studio import Pen


class Backdrop:
    """Collects the items in order, and can tell what colour lies under any later box."""

    def __init__(self, pen: Pen, card: Rect) -> None:
        self.items: list[Item] = []
        self._pen, self._card = pen, card
        self._grounds: list[tuple[Rect, RGB | Picture | None]] = []

    def add(self, box: Box, rect: Rect, content: str) -> None:
        """The box's own fill and outline, and its picture if it is an art or icon box."""
        if min(rect.width, rect.height) <= 2 * box.padding and box.kind in ("art", "icon") and not box.min_height:
            self._pen.fault(
                "overflow", f'The box "{self._pen.box}" has no room for its picture.', "Give it a width and a height."
            )
        if min(rect.width, rect.height) <= 0:
            return
        card = self._card
        gaps = rect.x - card.x, rect.y - card.y, card.right - rect.right, card.bottom - rect.bottom
        bleeds = tuple(box.bleed and gap < 0.01 for gap in gaps)
        self._pen.studio.bleeds |= any(bleeds)
        fill, stroke = self._pen.color(box.fill), self._pen.color(box.stroke)
        if fill or stroke:
            self._shape(box, rect, bleeds, fill, stroke)
        inner = rect.inset(box.padding)
        if box.kind in ("art", "icon") and min(inner.width, inner.height) > 0:
            try:
                self._picture(box, inner, bleeds, content)
            except ArtError as error:
                self._pen.fault("art", str(error))

    def _shape(self, box: Box, rect: Rect, bleeds: tuple[bool, ...], fill: RGB | None, stroke: RGB | None) -> None:
        width = box.stroke_width
        if box.shape in ("line", "arrow"):
            self.items.append(Shape(paths.rule(rect, box.shape == "arrow"), None, stroke or fill, width, cap=1, join=1))
            return
        if self._pen.studio.low_ink:
            # Bands and panels become outlines, and what is only decoration goes.
            if box.shape == "rays" or any(bleeds) or (fill == WHITE and box.kind == "shape" and not stroke):
                return
            if fill and not stroke:
                strong = contrast(fill, WHITE) >= 2
                stroke = fill if strong else tint(self._pen.color("{color} dark") or BLACK, 0.45)
            # A plate over art stays, so that its text can be read.
            fill, width = fill and WHITE, min(width, 0.6)
        if box.shape == "circle":
            radius = min(rect.width, rect.height) / 2
            rect = Rect(rect.x + rect.width / 2 - radius, rect.y + rect.height / 2 - radius, 2 * radius, 2 * radius)
        if box.shape == "rays":
            self.items.append(Shape(paths.rays(bled(rect, bleeds)), fill or stroke))
            return
        outline = paths.rectangle(bled(rect, bleeds), rect.width if box.shape == "circle" else box.radius, box.corners)
        self.items.append(Shape(outline, fill, stroke, width))
        if fill:
            self._grounds.append((rect, fill))

    def _picture(self, box: Box, rect: Rect, bleeds: tuple[bool, ...], name: str) -> None:
        pen, look = self._pen, self._pen.scope.look
        if box.kind == "icon":
            outline = box.outline and pen.studio.low_ink
            self.items.append(place_icon(pen.studio.icon(name.lower()), rect, self.ink(box, rect), outline))
            return
        source = next(iter(names_in(box.art)), "")
        art = pen.studio.picture(name, pen.folder_of(source, pen.box))
        own = look if source == "art" else None
        cover = ((own and own.art_fit) or box.fit) == "cover"
        item = place_art(pen, art, rect, cover, own.art_bleed if own else None, bleeds)
        if isinstance(item, Picture):
            self._grounds.append((item.rect, item))
        else:
            self._grounds.append((rect, None))
        rounded = box.radius and not any(bleeds)
        self.items.append(Group([item], clip=paths.rectangle(rect, box.radius, box.corners)) if rounded else item)

    def ground(self, rect: Rect) -> RGB | None:
        """The colour under the middle of a rectangle, or None over a vector picture, where it is not known."""
        x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
        for area, paint in reversed(self._grounds):
            if area.x <= x <= area.right and area.y <= y <= area.bottom:
                return _under(paint.crop, area, rect) if isinstance(paint, Picture) else paint
        return WHITE

    def ink(self, box: Box, rect: Rect) -> RGB:
        """The colour of a box's text or icon. Poor contrast is a fault."""
        ground = self.ground(rect)
        color = None if box.color.strip().lower() == "auto" else self._pen.color(box.color)
        if color is None:
            return readable_on(ground or WHITE)
        if self._pen.studio.low_ink and contrast(color, WHITE) < LEAST_CONTRAST:
            return BLACK if max(color) - min(color) < 30 else dark(color)
        if ground and box.kind != "icon" and contrast(color, ground) < LEAST_CONTRAST:
            message = f'The box "{self._pen.box}" has poor contrast: {contrast(color, ground):.1f} to 1.'
            self._pen.fault("contrast", message, 'Use color = "auto", or change the colour behind it.', warning=True)
        return color


@lru_cache(maxsize=256)
def _thumbnail(crop: Crop) -> Image.Image:
    return pixels(crop, 12, 12)


def _under(crop: Crop, area: Rect, rect: Rect) -> RGB | None:
    across = [(x - area.x) / area.width for x in (rect.x, rect.right)]
    down = [(y - area.y) / area.height for y in (rect.y, rect.bottom)]
    try:
        return mean_color(_thumbnail(crop), (across[0], down[0], across[1], down[1]), WHITE)
    except ArtError:
        return None  # reported when the picture is encoded
