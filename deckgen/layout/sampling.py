"""The colour that items leave at a point, seen through clips, gradients, opacity and pictures."""

from functools import lru_cache

from PIL import Image

from card_data.model.units import RGB
from deckgen.art.errors import ArtError
from deckgen.art.raster import mean_color, pixels
from deckgen.drawing.colors import WHITE, tint
from deckgen.drawing.coverage import bounds, fills, strokes
from deckgen.drawing.face import Face, Group, Item, Picture, Shading, Shape
from deckgen.drawing.geometry import Rect, applied, inverse
from deckgen.drawing.pictures import Crop

_SPOT = 0.02  # of a picture's width and height, either side of a point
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
def _thumbnail(crop: Crop) -> Image.Image:
    return pixels(crop, 12, 12)


def _of_picture(picture: Picture, x: float, y: float, under: RGB) -> RGB:
    across, down = (x - picture.rect.x) / picture.rect.width, (y - picture.rect.y) / picture.rect.height
    if not (0 <= across <= 1 and 0 <= down <= 1):
        return under
    try:
        return mean_color(_thumbnail(picture.crop), (across - _SPOT, down - _SPOT, across + _SPOT, down + _SPOT), under)
    except ArtError:
        return under  # reported when the picture is encoded
