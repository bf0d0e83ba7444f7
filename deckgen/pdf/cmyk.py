"""CMYK for print services: greys and black in K alone, and never too much ink.

No profile is involved: black is the most that the colour allows, and the other inks make up the rest.
"""

from PIL import Image

from card_data.model.units import RGB

MOST_INK = 2.4
_ROOM = MOST_INK - 0.02  # less room for rounding
# Dividing by less would turn the noise in near-black pixels into heavy colour.
_DARKEST = 0.15


def _is_dark_grey(color: RGB) -> bool:
    """Small text is often in a near black or a cool grey, and is sharpest in one ink."""
    red, green, blue = color
    cast = max(color) - min(color)
    is_cool = red <= green <= blue and cast <= min(16, blue * 0.16)
    return max(color) < 128 and (cast <= 5 or is_cool)


def color_to_cmyk(color: RGB) -> tuple[float, ...]:
    """Shares of cyan, magenta, yellow and black."""
    lightest = max(color)
    if _is_dark_grey(color):
        return 0, 0, 0, 1 - min(color) / 255 if lightest > 48 else 1
    black = 1 - lightest / 255
    inks = [(lightest - channel) / max(lightest, 255 * _DARKEST) for channel in color]
    room = min(1, (_ROOM - black) / (sum(inks) or 1))
    return *(ink * room for ink in inks), black


def image_to_cmyk(image: Image.Image) -> bytes:
    """An image's colours as interleaved CMYK bytes. One that is CMYK keeps its inks, within the limit."""
    import numpy

    if image.mode == "CMYK":
        given = numpy.asarray(image, dtype=numpy.int32)
        inks, black = given[..., :3], given[..., 3:]
        total = numpy.maximum(inks.sum(axis=2, keepdims=True), 1)
        inks = inks * numpy.minimum(total, round(MOST_INK * 255) - black) // total
        return bytes(numpy.concatenate([inks, black], axis=2).astype(numpy.uint8).tobytes())
    channels = numpy.asarray(image.convert("RGB"), dtype=numpy.float32) / 255
    lightest = channels.max(axis=2, keepdims=True)
    shares = (lightest - channels) / numpy.maximum(lightest, _DARKEST)
    shares *= numpy.minimum(1, (_ROOM - 1 + lightest) / numpy.maximum(shares.sum(axis=2, keepdims=True), 1e-6))
    return bytes(numpy.rint(numpy.concatenate([shares, 1 - lightest], axis=2) * 255).astype(numpy.uint8).tobytes())
