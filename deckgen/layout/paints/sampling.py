"""The colour that items leave at a point, seen through clips, gradients, opacity and pictures."""

from functools import lru_cache

from card_data.model.units import RGB
from deckgen.art.errors import ArtError
from deckgen.art.raster import pixels
from deckgen.art.svg.rendering import sketched
from deckgen.drawing.coverage import fills, strokes
from deckgen.drawing.face import Face, Group, Item, Picture, Shading, Shape
from deckgen.drawing.geometry import Rect, applied, inverse
from deckgen.drawing.pictures import Crop

_GRID = 32
_ACROSS, _DOWN = 7, 3
_SOLID = 0.998
# Red, green and blue, each multiplied by the last: how much it hides of what is under it.
_Paint = tuple[float, float, float, float]


def colors_under(items: list[Item], rect: Rect) -> list[RGB]:
    """The colours at points spread evenly over a rectangle, on white paper."""
    xs = [rect.x + rect.width * (step + 0.5) / _ACROSS for step in range(_ACROSS)]
    ys = [rect.y + rect.height * (step + 0.5) / _DOWN for step in range(_DOWN)]
    return [_on_paper(_paint_at(items, x, y)) for y in ys for x in xs]


def _on_paper(paint: _Paint) -> RGB:
    red, green, blue, cover = paint
    paper = 255 * (1 - cover)
    return round(red + paper), round(green + paper), round(blue + paper)


def _paint_at(items: list[Item], x: float, y: float) -> _Paint:
    """From the top down, so that nothing under a solid item is looked at."""
    red = green = blue = cover = 0.0
    for item in reversed(items):
        if paint := _of_item(item, x, y):
            through = 1 - cover
            red, green, blue = red + paint[0] * through, green + paint[1] * through, blue + paint[2] * through
            cover += paint[3] * through
            if cover > _SOLID:
                break
    return red, green, blue, cover


def _of_item(item: Item, x: float, y: float) -> _Paint | None:
    if isinstance(item, Shape):
        color = _of_shape(item, x, y)
        return color and (*color, 1.0)
    if isinstance(item, Face):
        return _paint_at(item.items, x, y)
    if isinstance(item, Group):
        if item.clip and not fills(item.clip, x, y):
            return None
        red, green, blue, cover = _paint_at(item.items, *applied(inverse(item.matrix), x, y))
        return red * item.opacity, green * item.opacity, blue * item.opacity, cover * item.opacity
    if isinstance(item, Shading) and fills(item.path, x, y):
        stop = item.gradient.at(x, y)
        return _thinned(stop.color, stop.opacity)
    return _of_picture(item, x, y) if isinstance(item, Picture) else None


def _thinned(color: RGB, opacity: float) -> _Paint:
    return color[0] * opacity, color[1] * opacity, color[2] * opacity, opacity


def _of_shape(shape: Shape, x: float, y: float) -> RGB | None:
    if shape.stroke and strokes(shape.path, x, y, shape.stroke.width):
        return shape.stroke.paint
    return shape.fill if shape.fill and fills(shape.path, x, y, shape.even_odd) else None


@lru_cache(maxsize=256)
def _thumbnail(crop: Crop) -> bytes | None:
    """RGBA, and so small that each pixel is the mean of the grain around it."""
    crop = crop._replace(raster=sketched(crop.raster))
    try:
        return pixels(crop, 12, 12).convert("RGBA").resize((_GRID, _GRID)).tobytes()
    except ArtError:
        return None  # reported when the picture is encoded


def _of_picture(picture: Picture, x: float, y: float) -> _Paint | None:
    across, down = (x - picture.rect.x) / picture.rect.width, (y - picture.rect.y) / picture.rect.height
    if not (0 <= across < 1 and 0 <= down < 1) or not (thumbnail := _thumbnail(picture.crop)):
        return None
    at = 4 * (int(down * _GRID) * _GRID + int(across * _GRID))
    red, green, blue, alpha = thumbnail[at : at + 4]
    return _thinned((red, green, blue), alpha / 255)
