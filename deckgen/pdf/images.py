"""Turns placed pictures into the image streams of a PDF."""

import io
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from deckgen.art.raster import ArtError, Crop, pixels
from deckgen.face import Face, Group, Item, Picture, Rect
from deckgen.pdf.cmyk import image_to_cmyk

_JPEG_QUALITY = 90
_FLAT_COLORS = 256


class Wanted(NamedTuple):
    """A crop at a size in points. Equal ones share one stream."""

    crop: Crop
    width: float
    height: float


class Stream(NamedTuple):
    """An encoded image. `alpha` is a deflated mask, or empty."""

    width: int
    height: int
    space: str
    filter: str
    data: bytes
    alpha: bytes = b""


def with_bleed(picture: Picture, bleed: float) -> tuple[Wanted, Rect]:
    """What to embed for a picture, and where it goes once it has run into the bleed."""
    rect, (left, top, right, bottom) = picture.rect, picture.crop.window
    grow = [bleed * side for side in picture.bleeds]
    across, down = (right - left) / rect.width, (bottom - top) / rect.height
    window = left - grow[0] * across, top - grow[1] * down, right + grow[2] * across, bottom + grow[3] * down
    rect = Rect(rect.x - grow[0], rect.y - grow[1], rect.width + grow[0] + grow[2], rect.height + grow[1] + grow[3])
    return Wanted(
        picture.crop._replace(window=window), round(rect.width, 2) or 0.01, round(rect.height, 2) or 0.01
    ), rect


def pictures(items: Iterable[Item]) -> Iterator[Picture]:
    for item in items:
        if isinstance(item, Picture):
            yield item
        elif isinstance(item, Group | Face):
            yield from pictures(item.items)


class Images:
    """Encodes each picture once, several at a time, for any number of PDFs."""

    def __init__(self) -> None:
        self._streams: dict[tuple[Wanted, bool], Stream | ArtError] = {}

    def prepare(self, placed: Iterable[Picture], bleed: float) -> dict[str, ArtError]:
        """Encode them ahead of use. Returns the faults of those that cannot be decoded, by digest."""
        wanted = dict.fromkeys((with_bleed(picture, bleed)[0], False) for picture in placed)
        if missing := [key for key in wanted if key not in self._streams]:
            with ThreadPoolExecutor(4) as pool:
                self._streams.update(zip(missing, pool.map(lambda key: _encode(*key), missing), strict=True))
        return {key[0].crop.raster.digest: fault for key in wanted if isinstance(fault := self._streams[key], ArtError)}

    def stream(self, wanted: Wanted, cmyk: bool) -> Stream | None:
        """None for a damaged picture, which only a draft gets as far as drawing."""
        if (wanted, cmyk) not in self._streams:
            self._streams[wanted, cmyk] = _encode(wanted, cmyk)
        stream = self._streams[wanted, cmyk]
        return None if isinstance(stream, ArtError) else stream


def _encode(wanted: Wanted, cmyk: bool) -> Stream | ArtError:
    try:
        image = pixels(*wanted)
    except ArtError as error:
        return error
    if cmyk:
        # JPEG would overshoot the ink limit at sharp edges.
        return Stream(*image.size, "DeviceCMYK", "FlateDecode", zlib.compress(image_to_cmyk(image)))
    alpha = zlib.compress(image.getchannel("A").tobytes()) if image.mode == "RGBA" else b""
    image = image.convert("RGB")
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    # Flat artwork is smaller without loss, and stays crisp.
    if alpha or image.getcolors(_FLAT_COLORS * 16):
        exact = zlib.compress(image.tobytes())
        if len(exact) < 2 * jpeg.tell():
            return Stream(*image.size, "DeviceRGB", "FlateDecode", exact, alpha)
    return Stream(*image.size, "DeviceRGB", "DCTDecode", jpeg.getvalue(), alpha)
