"""RGB to CMYK for print services: greys and black in K alone, and never too much ink.

No profile is involved: black is the most that the colour allows, and the other inks make up the rest.
"""

from typing import TYPE_CHECKING

from card_data.model.units import RGB

if TYPE_CHECKING:
    from PIL import Image

MOST_INK = 2.38  # the vendor's 240%, less room for rounding
_NEUTRAL = 24  # a colour whose channels differ by no more than this is printed as a grey


def color_to_cmyk(color: RGB) -> tuple[float, ...]:
    """Shares of cyan, magenta, yellow and black."""
    lightest = max(color)
    if lightest - min(color) <= _NEUTRAL and lightest < 128:
        return 0, 0, 0, 1 - min(color) / 255 if lightest > 48 else 1
    black = 1 - lightest / 255
    inks = [(lightest - channel) / lightest for channel in color]
    room = min(1, (MOST_INK - black) / (sum(inks) or 1))
    return *(ink * room for ink in inks), black


def image_to_cmyk(image: "Image.Image") -> bytes:
    """An opaque RGB image as interleaved CMYK bytes."""
    import numpy

    channels = numpy.asarray(image.convert("RGB"), dtype=numpy.float32) / 255
    lightest = channels.max(axis=2, keepdims=True)
    black = 1 - lightest
    # Dividing by less than a fifth would turn the noise in near-black pixels into heavy colour.
    inks = (lightest - channels) / numpy.maximum(lightest, 0.2)
    inks *= numpy.minimum(1, (MOST_INK - black) / numpy.maximum(inks.sum(axis=2, keepdims=True), 1e-6))
    return bytes(numpy.rint(numpy.concatenate([inks, black], axis=2) * 255).astype(numpy.uint8).tobytes())
