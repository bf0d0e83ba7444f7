"""PNG, JPEG, WebP, GIF and BMP files, read as they were meant to be seen. Of an animation, the first frame."""

import io
import warnings
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from PIL import Image, ImageOps

from card_data.common import limits
from card_data.common.errors import InputError
from card_data.common.files import read_bytes
from deckgen.art.errors import ArtError, not_a_picture
from deckgen.art.png import parts_of
from deckgen.art.profiles import grey_curve, to_srgb
from deckgen.drawing.pictures import Raster

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_ORIENTATION = 0x0112
_SIDEWAYS = (5, 6, 7, 8)
_RUN_LENGTHS = (1, 2)  # a BMP's compressions that Pillow undoes in Python, a pixel at a time


class _Header(io.BytesIO):
    """Pillow goes through whatever stands before the pixels, however small its pieces are."""

    pieces = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.pieces += 1
        if self.pieces > limits.IMAGE_PIECES:
            raise ArtError(f"Its header is past the limit of {limits.IMAGE_PIECES:,} pieces.", "Save it again.")
        return super().read(size)


def is_svg(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") or data.startswith((b"\xff\xfe<", b"\xfe\xff\0<"))


def read_raster(data: bytes, label: str, path: Path | None = None) -> Raster:
    """Check a picture's header. Its pixels are decoded only when they are needed, from the `path` if it has one."""
    too_large = ArtError(f"It is past the limit of {limits.IMAGE_PIXELS // 10**6} megapixels.", "Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(_Header(data), formats=_FORMATS)
            width, height = image.size
            if width * height > limits.IMAGE_PIXELS:
                raise too_large
            is_packed = image.format == "BMP" and image.info["compression"] in _RUN_LENGTHS
            if is_packed and max(width * height, len(data)) > limits.PACKED_BMP:
                message = f"It is past the limit of {limits.PACKED_BMP:,} pixels or bytes for a compressed BMP."
                raise ArtError(message, "Save it as a PNG.")
            # Asking a PNG for EXIF that it does not have would decode all of it.
            if (image.format != "PNG" or _may_have_exif(data)) and image.getexif().get(_ORIENTATION) in _SIDEWAYS:
                width, height = height, width
    except Image.DecompressionBombError:
        raise too_large from None
    except ArtError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise not_a_picture() from None
    return Raster(sha256(data).hexdigest(), width, height, b"" if path else data, label=label, path=path)


def _bytes_of(raster: Raster) -> bytes:
    if raster.path is None:
        return raster.data
    with suppress(InputError):
        if sha256(data := read_bytes(raster.path)).hexdigest() == raster.digest:
            return data
    raise ArtError("The file was changed while the cards were being made.", "Try again.")


def _may_have_exif(png: bytes) -> bool:
    parts = parts_of(png)
    about = parts.before + parts.after if parts else png
    return any(sign in about for sign in (b"eXIf", b"tiff:Orient", b"Raw profile"))


def decode(raster: Raster, least: tuple[int, int], keep_inks: bool = False) -> Image.Image:
    """An upright sRGB image, with alpha if it has any, and of at least the size asked for if it can be.

    With `keep_inks`, a CMYK picture stays CMYK.
    """
    data = _bytes_of(raster)
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        across, down = least if image.width == raster.width else reversed(least)
        image.draft(None, (across * 2, down * 2))
        image.load()
        image.info.pop("comment", None)  # it would be copied into a JPEG, which holds only a short one
        profile = image.info.get("icc_profile")
        ImageOps.exif_transpose(image, in_place=True)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ArtError("The file is damaged or cut short.", "Save it again.") from None
    if image.mode == "CMYK" and keep_inks:
        return image
    if image.mode.startswith("I"):
        return _from_16_bit_grey(image, profile)
    return to_srgb(image, profile)


def _from_16_bit_grey(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A plain conversion would clip these to white. The profile is applied first, or the shadows would band."""
    curve = (grey_curve(profile) if profile else None) or range(256)
    levels = [round(curve[n] + (curve[n + 1] - curve[n]) * step / 257) for n in range(255) for step in range(257)]
    wide, clear = image.convert("I"), image.info.get("transparency")
    grey = wide.point([*levels, curve[255]], "L")
    if isinstance(clear, int):
        alpha = wide.point([0 if value == clear else 255 for value in range(65536)], "L")
        return Image.merge("RGBA", (grey, grey, grey, alpha))
    return Image.merge("RGB", (grey, grey, grey))
