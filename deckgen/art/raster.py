"""Pictures made of pixels: read as they were meant to be seen, and resampled once to their placed size."""

import io
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from PIL import Image, ImageOps, ImageStat

from card_data.common import limits
from card_data.common.errors import Mistake
from card_data.model.units import RGB

DPI = 300
LOW_INK_STRENGTH = 0.25
_FORMATS = ("PNG", "JPEG", "WEBP")
_ORIENTATION = 0x0112
# A share of the picture: left, top, right, bottom. Beyond 0 and 1, the picture is mirrored.
Window = tuple[float, float, float, float]


class ArtError(Mistake):
    """A picture cannot be used."""

    kind = "art"


@dataclass(frozen=True)
class Raster:
    """`load` gives an RGB or RGBA image, of at least the size asked for if it can. An SVG is `scalable`."""

    digest: str
    width: float = field(compare=False)
    height: float = field(compare=False)
    load: Callable[[tuple[int, int]], Image.Image] = field(compare=False)
    scalable: bool = field(default=False, compare=False)
    label: str = field(default="", compare=False)


class Crop(NamedTuple):
    """The part of a picture that is shown."""

    raster: Raster
    window: Window
    faded: bool = False

    def content(self) -> Any:
        return self.raster.digest, self.window, self.faded


def read_raster(data: bytes, label: str) -> Raster:
    """Check a picture's header. Its pixels are decoded only when they are needed."""
    too_large = ArtError(f"It is past the limit of {limits.IMAGE_PIXELS // 10**6} megapixels.", "Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            width, height = image.size
            if width * height > limits.IMAGE_PIXELS:
                raise too_large
            # Asking a PNG for EXIF that it does not have would decode all of it.
            stated = image.format != "PNG" or any(sign in data for sign in (b"eXIf", b"tiff:Orient", b"Raw profile"))
            orientation = image.getexif().get(_ORIENTATION, 1) if stated else 1
    except Image.DecompressionBombError:
        raise too_large from None
    except ArtError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise ArtError("It is not a PNG, JPEG, WebP or SVG picture.", "Save it as one of those.") from None
    if turned := orientation in (5, 6, 7, 8):
        width, height = height, width
    digest = sha256(data).hexdigest()
    return Raster(
        digest, width, height, lambda size: _decode(data, size[::-1] if turned else size, orientation != 1), label=label
    )


def _decode(data: bytes, least: tuple[int, int], oriented: bool) -> Image.Image:
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        image.draft(None, (least[0] * 2, least[1] * 2))
        profile = image.info.get("icc_profile")
        image.load()
        if oriented:
            ImageOps.exif_transpose(image, in_place=True)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ArtError("The file is damaged or cut short.", "Save it again.") from None
    if image.mode.startswith("I"):
        # A plain conversion clips 16-bit greys to white instead of scaling them.
        wide, clear = image.convert("I"), image.info.get("transparency")
        image = wide.point(lambda value: value / 257 + 0.5).convert("L")
        image.info.clear()
        if isinstance(clear, int):
            image.putalpha(wide.point([255 * (value != clear) for value in range(65536)], "L"))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if profile and image.mode in ("CMYK", mode):
        image = _to_srgb(image, profile, mode)
    return image if image.mode == mode else image.convert(mode)


def _to_srgb(image: Image.Image, profile: bytes, mode: str) -> Image.Image:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" in (source.profile.profile_description or ""):
            return image
        return ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode=mode) or image
    except (OSError, ImageCms.PyCMSError):
        return image  # a viewer passes over a broken profile too


def pixels(crop: Crop, width: float, height: float) -> Image.Image:
    """The crop at `DPI` for a size in points. Too small a picture is left at its own resolution."""
    raster, (left, top, right, bottom) = crop.raster, crop.window
    across, down = right - left, bottom - top
    scale = DPI / 72 * (2 if raster.scalable else 1)
    if not raster.scalable:
        scale = min(scale, across * raster.width / width)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    image = raster.load((max(1, round(size[0] / across)), max(1, round(size[1] / down))))
    box = left * image.width, top * image.height, right * image.width, bottom * image.height
    if min(left, top) < 0 or max(right, bottom) > 1:
        image, box = _mirrored(image, box)
    image = image.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=1.1)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    if crop.faded:
        pale = [round(255 - (255 - value) * LOW_INK_STRENGTH) for value in range(256)]
        image = image.point(pale * 3 + list(range(256)) * (image.mode == "RGBA"))
    return image


def _mirrored(image: Image.Image, box: Window) -> tuple[Image.Image, Window]:
    """Make bleed for a picture that has too little, by reflecting its edges."""
    width, height = image.size
    x, y = int(max(0, -box[0], box[2] - width)) + 1, int(max(0, -box[1], box[3] - height)) + 1
    wide = Image.new(image.mode, (width + 2 * x, height + 2 * y))
    for row, strip in ((-1, ImageOps.flip(image)), (0, image), (1, ImageOps.flip(image))):
        for column, tile in ((-1, ImageOps.mirror(strip)), (0, strip), (1, ImageOps.mirror(strip))):
            wide.paste(tile, (x + column * width, y + row * height))
    return wide, (box[0] + x, box[1] + y, box[2] + x, box[3] + y)


def mean_color(image: Image.Image, window: Window, ground: RGB) -> RGB:
    """The average colour of a share of an image that lies on `ground`."""
    box = [min(1, max(0, share)) * side for share, side in zip(window, image.size * 2, strict=True)]
    part = image.crop((int(box[0]), int(box[1]), int(box[2]) + 1, int(box[3]) + 1)).convert("RGBA")
    red, green, blue, _ = ImageStat.Stat(Image.alpha_composite(Image.new("RGBA", part.size, ground), part)).mean
    return round(red), round(green), round(blue)
