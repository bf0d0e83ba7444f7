"""The colour that items leave at a point, seen through clips, gradients, opacity and pictures."""

from dataclasses import replace
from functools import lru_cache

from card_data.model.units import RGB
from deckgen.art.errors import ArtError
from deckgen.art.raster import pixels
from deckgen.drawing.colors import WHITE, tint
from deckgen.drawing.coverage import bounds, fills, strokes
from deckgen.drawing.face import Face, Group, Item, Picture, Shading, Shape
from deckgen.drawing.geometry import Rect, applied, inverse
from deckgen.drawing.pictures import Crop

_GRID = 32
_SKETCH = 64  # pixels
_ACROSS, _DOWN = 7, 3


def colors_under(items: list[Item], rect: Rect) -> list[RGB]:
    """The colours at points spread evenly over a rectangle, on white paper."""
    xs = [rect.x + rect.width * (step + 0.5) / _ACROSS for step in range(_ACROSS)]
    ys = [rect.y + rect.height * (step + 0.5) / _DOWN for step in range(_DOWN)]
    return [color_at(items, x, y, WHITE) for y in ys for x in xs]


def color_at(items: list[Item], x: float, y: float, color: RGB) -> RGB:
    """`color` is what lies under the items."""
    for item in items:
        if isinstance(item, Shape):
            color = _of_shape(item, x, y) or color
        elif isinstance(item, Face):
            color = color_at(item.items, x, y, color)
        elif isinstance(item, Group):
            if not item.clip or fills(item.clip, x, y):
                inner_x, inner_y = applied(inverse(item.matrix), x, y)
                color = tint(color_at(item.items, inner_x, inner_y, color), item.opacity, color)
        elif isinstance(item, Shading):
            if fills(item.path, x, y):
                stop = item.gradient.at(x, y)
                color = tint(stop.color, stop.opacity, color)
        elif isinstance(item, Picture):
            color = _of_picture(item, x, y, color)
    return color


@lru_cache(maxsize=65536)
def _reach(shape: Shape) -> Rect:
    return bounds(shape.path).inset(-shape.stroke.width / 2 if shape.stroke else 0)


def _of_shape(shape: Shape, x: float, y: float) -> RGB | None:
    left, top, width, height = _reach(shape)
    if not (left <= x <= left + width and top <= y <= top + height):
        return None
    if shape.stroke and strokes(shape.path, x, y, shape.stroke.width):
        return shape.stroke.paint
    return shape.fill if shape.fill and fills(shape.path, x, y, shape.even_odd) else None


@lru_cache(maxsize=256)
def _thumbnail(crop: Crop) -> bytes | None:
    """RGBA, and so small that each pixel is the mean of the grain around it."""
    if crop.raster.scalable:  # a small drawing of its own leaves the full one to be made beside the layout
        crop = crop._replace(raster=replace(crop.raster, detail=_SKETCH))
    try:
        return pixels(crop, 12, 12).convert("RGBA").resize((_GRID, _GRID)).tobytes()
    except ArtError:
        return None  # reported when the picture is encoded


def _of_picture(picture: Picture, x: float, y: float, under: RGB) -> RGB:
    across, down = (x - picture.rect.x) / picture.rect.width, (y - picture.rect.y) / picture.rect.height
    if not (0 <= across < 1 and 0 <= down < 1) or not (thumbnail := _thumbnail(picture.crop)):
        return under
    at = 4 * (int(down * _GRID) * _GRID + int(across * _GRID))
    red, green, blue, alpha = thumbnail[at : at + 4]
    return (red, green, blue) if alpha == 255 else tint((red, green, blue), alpha / 255, under)
