"""Gives an icon the colour of its card or its text. Vectors and pixels follow the same rules.

The darkest tone of a monochrome icon takes the colour in full, unless it is a mid grey. Lighter tones take tints.
"""

from collections.abc import Callable, Collection

from PIL import Image, ImageChops, ImageStat

from card_data.model.units import RGB
from deckgen.drawing.colors import BLACK, WHITE, contrast, tint

_CAST = 12  # channels that differ by no more are a grey, as in Illustrator's black, #231f20
_DARK, _DARK_CAST = 64, 28  # icon sets draw in blacks such as #0f172a
_PAPER = 245
# A grey between these is meant as a grey. Sets are drawn in darker ones, or in lighter ones for dark screens.
_MID_GREYS = range(100, 220)


def is_neutral(color: RGB) -> bool:
    return max(color) - min(color) <= (_DARK_CAST if max(color) <= _DARK else _CAST)


def is_white(color: RGB) -> bool:
    return min(color) >= _PAPER


def is_pale(color: RGB) -> bool:
    """Whether white details would be lost in an icon of this colour."""
    return contrast(color, WHITE) < 1.5


def shades(levels: Collection[int], color: RGB) -> Callable[[int], RGB]:
    """What each grey level becomes, in a monochrome icon that has these levels."""
    darkest = min(levels, default=0)
    if darkest >= _PAPER:
        return lambda level: color
    if darkest in _MID_GREYS:
        darkest = 0
    paper = BLACK if is_pale(color) and max(levels, default=0) >= _PAPER else WHITE
    return lambda level: tint(color, min(1, (255 - level) / (255 - darkest)) ** 0.85, paper)


def _seen(image: Image.Image) -> Image.Image:
    """A mask of the pixels that are solid enough for their colour to be known."""
    alpha = image.getchannel("A")
    most = max(level for level, count in enumerate(alpha.histogram()) if count)
    return alpha.point([255 if level > most / 3 else 0 for level in range(256)])


def _levels(image: Image.Image) -> list[int]:
    """The grey levels that cover more of an image than the blurred edges between them do."""
    counts = image.convert("L").histogram(_seen(image))
    least = max(1, min(max(counts), sum(counts) / 500))
    levels = [level for level, count in enumerate(counts) if count >= least]
    if not levels:
        return []
    # Rounding scatters a flat tone over its neighbours.
    darkest = max(range(levels[0], min(256, levels[0] + _CAST + 1)), key=counts.__getitem__)
    return [level for level in levels if level >= darkest]


def is_monochrome(image: Image.Image) -> bool:
    """Whether an RGBA image has no colour of its own."""
    red, green, blue, _ = image.split()
    lightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    cast = ImageChops.subtract(lightest, ImageChops.darker(ImageChops.darker(red, green), blue))
    allowed = lightest.point([_DARK_CAST if level <= _DARK else _CAST for level in range(256)])
    return sum(ImageChops.subtract(cast, allowed).histogram(_seen(image))[4:]) == 0


def is_silhouette(image: Image.Image) -> bool:
    """Whether an image is one flat black, white or grey on nothing. A photograph or a shaded drawing is not."""
    if image.mode != "RGBA" or not sum(image.getchannel("A").histogram()[:128]) or not _levels(image):
        return False
    return is_monochrome(image) and ImageStat.Stat(image.convert("L"), _seen(image)).stddev[0] <= _CAST


def tinted(image: Image.Image, color: RGB) -> Image.Image:
    """A monochrome RGBA image in the colour."""
    grey, shade = image.convert("L"), shades(_levels(image), color)
    channels = [grey.point(table) for table in zip(*map(shade, range(256)), strict=True)]
    return Image.merge("RGBA", (*channels, image.getchannel("A")))
