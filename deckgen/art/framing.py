"""Crops, mirrors and turns a picture as its workbook shows it."""

import io
from functools import lru_cache

from PIL import Image, ImageOps

from card_data.common import limits
from card_data.model.lists import Framing
from deckgen.art.errors import ArtError
from deckgen.art.files import decode, is_svg, read_raster

_USUAL_DPI = 96  # of a picture that states none


@lru_cache(maxsize=1)  # a whole deck may be cut from one picture
def _decoded(data: bytes) -> tuple[Image.Image, tuple[float, ...]]:
    """The picture, and its size in points."""
    raster = read_raster(data, "")
    image = decode(raster, (int(raster.width), int(raster.height)))
    across, down = (float(dpi) for dpi in Image.open(io.BytesIO(data)).info.get("dpi", (0, 0)))
    if not (across > 1 and down > 1):
        across = down = _USUAL_DPI
    return image, (image.width * 72 / across, image.height * 72 / down)


def framed(data: bytes, framing: Framing) -> bytes:
    """A PNG file. A crop that reaches outside the picture stops at its edge."""
    if is_svg(data):
        raise ArtError("An SVG that is cropped or turned in a workbook cannot be printed.", "Insert it as a PNG.")
    image, points = _decoded(data)
    wholes = points * 2 if framing.is_in_points else (1, 1, 1, 1)
    left, top, right, bottom = (
        round(min(1, max(0, cut / whole)) * pixels)
        for cut, whole, pixels in zip(framing.cuts, wholes, image.size * 2, strict=True)
    )
    if left + right >= image.width or top + bottom >= image.height:
        raise ArtError("It is cropped to nothing in the workbook.", "Reset its crop.")
    image = image.crop((left, top, image.width - right, image.height - bottom))
    if framing.is_mirrored:
        image = ImageOps.mirror(image)
    if framing.is_flipped:
        image = ImageOps.flip(image)
    if framing.degrees % 90:
        if sum(image.size) ** 2 > 2 * limits.IMAGE_PIXELS:
            raise ArtError(
                f"Turned, it is past the limit of {limits.IMAGE_PIXELS // 10**6} megapixels.", "Scale it down."
            )
        image = image.convert("RGBA")
    file = io.BytesIO()
    image.rotate(-framing.degrees, Image.Resampling.BICUBIC, expand=True).save(
        file, "PNG", compress_level=1, icc_profile=None
    )
    return file.getvalue()
