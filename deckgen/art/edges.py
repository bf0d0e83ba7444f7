"""The edges of a picture that fills a card: its rounded corners, and the bleed that it lacks."""

import math
from collections.abc import Iterable

from PIL import Image, ImageOps, ImageStat

from deckgen.drawing.pictures import Window

# A card's corner radius, as a share of its shorter side. A poker card's is 0.05.
LEAST_RADIUS, MOST_RADIUS = 0.01, 0.13
_DEPTH = 1 - math.sqrt(0.5)  # how far a rounded corner falls short of a square one, along each side, in radii
_WHITE = 235  # no channel of white paper is darker, even in a JPEG
_NOISE = 6  # the standard deviation of a plain border


def with_square_corners(image: Image.Image) -> Image.Image:
    """If all four corners are rounded off with white or with nothing, the picture is carried on into them."""
    side = min(image.size)
    reach = math.ceil(side * MOST_RADIUS) + 4
    if side < 100:
        return image
    places = [(x, y) for x in (0, image.width - reach) for y in (0, image.height - reach)]
    corners = [_flipped(image.crop((x, y, x + reach, y + reach)), x, y) for x, y in places]
    radii = [_radius(corner.convert("RGBA")) for corner in corners]
    if min(radii) < side * LEAST_RADIUS or max(radii) > min(side * MOST_RADIUS, min(radii) * 1.3 + 4):
        return image
    image = image.copy()
    for (x, y), corner, radius in zip(places, corners, radii, strict=True):
        _fill(corner, radius, fringe=2 + side / 500)
        image.paste(_flipped(corner, x, y), (x, y))
    return image


def _flipped(corner: Image.Image, x: int, y: int) -> Image.Image:
    """The corner at (x, y) as a top left one, or back again."""
    if x:
        corner = ImageOps.mirror(corner)
    return ImageOps.flip(corner) if y else corner


def _radius(corner: Image.Image) -> float:
    """The radius of a top left corner, or 0 if its blank part is not the outside of a curve."""
    data, side = corner.tobytes(), corner.width
    is_clear = data[3] < 128

    def blank_run(points: Iterable[tuple[int, int]]) -> int:
        for run, (x, y) in enumerate(points):
            start = 4 * (y * side + x)
            is_blank = data[start + 3] < 128 if is_clear else min(data[start : start + 3]) >= _WHITE
            if not is_blank:
                return run
        return side

    across, down = blank_run((n, 0) for n in range(side)), blank_run((0, n) for n in range(side))
    depth = blank_run((n, n) for n in range(side))
    radius = (depth + 0.5) / _DEPTH
    is_curve = all(radius * 0.5 <= run <= min(radius * 1.45, side - 1) for run in (across, down))
    return max(radius, across, down) if depth and is_curve else 0


def _fill(corner: Image.Image, radius: float, fringe: float) -> None:
    """Each pixel outside the curve, or in its blurred fringe, takes the colour of the nearest one inside."""
    dots, inner = corner.load(), max(radius - fringe, 0.5)
    assert dots is not None
    for y in range(math.ceil(radius)):
        for x in range(math.ceil(radius)):
            across, down = radius - x - 0.5, radius - y - 0.5
            distance = math.hypot(across, down)
            if distance <= inner + 1:
                break
            dots[x, y] = dots[int(radius - across * inner / distance), int(radius - down * inner / distance)]


def extended(image: Image.Image, box: Window) -> tuple[Image.Image, Window]:
    """The picture, grown to hold a box of pixels that runs off it, and where that box then lies.

    A plain border is made wider, since a reflection would bring back what lies inside it. Any other edge is reflected.
    """
    width, height = image.size
    x, y = int(max(0, -box[0], box[2] - width)) + 1, int(max(0, -box[1], box[3] - height)) + 1
    widen = _stretched if _has_border(image) else _reflected
    wide = widen(image, x).transpose(Image.Transpose.TRANSPOSE)
    return widen(wide, y).transpose(Image.Transpose.TRANSPOSE), (box[0] + x, box[1] + y, box[2] + x, box[3] + y)


def _has_border(image: Image.Image) -> bool:
    width, height = image.size
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height), (width - 1, 0, width, height)
    counts = [sum(level) for level in zip(*(image.crop(side).histogram() for side in sides), strict=True)]
    return max(ImageStat.Stat(counts).stddev) <= _NOISE


def _beside(image: Image.Image, left: Image.Image, right: Image.Image, by: int) -> Image.Image:
    wide = Image.new(image.mode, (image.width + 2 * by, image.height))
    wide.paste(left, (by - left.width, 0))
    wide.paste(image, (by, 0))
    wide.paste(right, (by + image.width, 0))
    return wide


def _stretched(image: Image.Image, by: int) -> Image.Image:
    left, right = (
        image.crop((x, 0, x + 1, image.height)).resize((by, image.height), Image.Resampling.NEAREST)
        for x in (0, image.width - 1)
    )
    return _beside(image, left, right, by)


def _reflected(image: Image.Image, by: int) -> Image.Image:
    left, right = (ImageOps.mirror(image.crop((x, 0, x + by, image.height))) for x in (0, image.width - by))
    return _beside(image, left, right, by)
