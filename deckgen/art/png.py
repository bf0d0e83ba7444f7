"""A PNG file's chunks. Its pixels come in hundreds of them, which are quick to pass over."""

from typing import NamedTuple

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
