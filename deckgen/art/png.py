"""A PNG file's chunks. Its pixels come in hundreds of them, which are quicker to pass over or to decode as one."""

import io
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, PngImagePlugin

from card_data.common import limits

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_MOST_CHUNKS = 20_000


class Parts(NamedTuple):
    """What comes `before` the pixels, the `pixels` of each chunk, and what comes `after`."""

    before: bytes
    pixels: list[memoryview]
    after: bytes


def parts_of(data: bytes) -> Parts | None:
    """None unless it is a PNG whose pixels are whole."""
    if not data.startswith(_SIGNATURE):
        return None
    view, pixels, start, at = memoryview(data), [], 0, len(_SIGNATURE)
    for _ in range(_MOST_CHUNKS):
        end = at + 12 + int.from_bytes(data[at : at + 4])
        if end > len(data):
            return None
        if data[at + 4 : at + 8] == b"IDAT":
            start = start or at
            pixels.append(view[at + 8 : end - 4])
        elif pixels:
            return Parts(data[:start], pixels, data[at:])
        at = end
    return None


def load_png(data: bytes, most_pixels: int = limits.IMAGE_PIXELS) -> Image.Image | None:
    """Decoded in one step, since after each a thread waits up to 5 ms for its next turn.

    None for any other file, an animation, or one that is too large or has a flaw. The usual way then forgives that, or
    says what it is.
    """
    parts = parts_of(data)
    if not parts or b"acTL" in parts.before + parts.after:
        return None
    length = sum(map(len, parts.pixels))
    unchecked = bytes(4)  # Pillow passes over this chunk's checksum
    joined = b"".join([parts.before, length.to_bytes(4), b"IDAT", *parts.pixels, unchecked, parts.after])
    with suppress(Exception):
        image = PngImagePlugin.PngImageFile(io.BytesIO(joined))
        if image.width * image.height <= most_pixels:
            image.decodermaxblock = max(1, length)
            image.load()
            return image
    return None
