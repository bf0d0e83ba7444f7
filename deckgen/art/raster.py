"""Turns the shown part of a picture into pixels, resampled once to its placed size."""

import zlib

from PIL import Image

from card_data.model.units import RGB
from deckgen.art.edges import extended, with_square_corners
from deckgen.art.files import decode
from deckgen.art.svg.rendering import DPI, render, svg_dpi
from deckgen.art.tinting import is_monochrome, is_silhouette, tinted
from deckgen.drawing.colors import BLACK
from deckgen.drawing.pictures import Crop

LOW_INK_STRENGTH = 0.25


def pixels(crop: Crop, width: float, height: float, for_press: bool = False) -> Image.Image:
    """The crop as RGB or RGBA, at `DPI` for a size in points. Too small a picture is left at its own resolution.

    `for_press` gives `DPI` whatever the picture has, and a CMYK picture as CMYK.
    """
    raster, (left, top, right, bottom) = crop.raster, crop.window
    across, down = right - left, bottom - top
    if for_press:
        scale = DPI / 72
    elif raster.scalable:
        scale = svg_dpi(raster) / 72
    else:
        scale = min(DPI / 72, across * raster.width / width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    image = _whole(crop, (max(1, round(size[0] / across)), max(1, round(size[1] / down))), for_press)
    if crop.whole_card:
        image = with_square_corners(image)
    box = left * image.width, top * image.height, right * image.width, bottom * image.height
    if min(left, top) < 0 or max(right, bottom) > 1:
        image, box = extended(image, box)
    image = image.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=1.1)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    if crop.silhouette:
        image = _silhouette(image, crop.silhouette)
    return _faded(image) if crop.faded else image


def _whole(crop: Crop, least: tuple[int, int], keep_inks: bool) -> Image.Image:
    """All of the picture, in its tint if it takes one."""
    raster = crop.raster
    if raster.form == "inks":
        image = Image.frombytes("CMYK", (int(raster.width), int(raster.height)), zlib.decompress(raster.data))
        return image if keep_inks else image.convert("RGB")
    if raster.form == "file":
        image = decode(raster, least, keep_inks)
        return tinted(image, crop.tint) if crop.tint and is_silhouette(image) else image
    if crop.tint and is_monochrome(image := render(raster, BLACK)):
        return tinted(image, crop.tint)
    return render(raster, raster.color or BLACK)


def _silhouette(image: Image.Image, color: RGB) -> Image.Image:
    flat = Image.new("RGB", image.size, color)
    if image.mode == "RGBA":
        flat.putalpha(image.getchannel("A"))
    return flat


def _faded(image: Image.Image) -> Image.Image:
    if image.mode == "CMYK":
        return image.point([round(ink * LOW_INK_STRENGTH) for ink in range(256)] * 4)
    pale = [round(255 - (255 - value) * LOW_INK_STRENGTH) for value in range(256)]
    alpha = range(256) if image.mode == "RGBA" else ()
    return image.point([*pale, *pale, *pale, *alpha])
