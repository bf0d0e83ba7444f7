"""Decodes a deck's first PNG files on another core, while the program is still starting.

The files are guessed before the deck has been read. A picture is handed over only for the very bytes that it was
decoded from, so a wrong guess costs nothing but that core's time.
"""

import io
import struct
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from PIL import Image, PngImagePlugin

_MOST_PIXELS = 16_000_000  # in all: about what can be decoded in that time
_SIZE = struct.Struct(">16xII")


@dataclass
class _Decoding:
    data: bytes
    images: list[Image.Image] = field(default_factory=list)  # empty once it has been taken
    done: threading.Event = field(default_factory=threading.Event)


_started: list[_Decoding] = []
_stop = threading.Event()


@contextmanager
def decoding(files: Iterable[bytes]) -> Iterator[None]:
    """`files` is read on the other thread."""
    _stop.clear()
    threading.Thread(target=_decode, args=(files,), daemon=True).start()
    try:
        yield
    finally:
        _stop.set()
        _started.clear()


def _decode(files: Iterable[bytes]) -> None:
    room = _MOST_PIXELS
    for data in files:
        width, height = _SIZE.unpack_from(data.ljust(_SIZE.size))
        room -= width * height
        if room < 0 or _stop.is_set():
            return
        _started.append(each := _Decoding(data))
        try:
            with suppress(Exception):  # the build will meet the fault for itself, and say what it is
                image = PngImagePlugin.PngImageFile(io.BytesIO(data))
                image.load()
                each.images.append(image)
        finally:
            each.done.set()


def take(data: bytes) -> Image.Image | None:
    """The loaded picture, once. The build has threads of its own by now, so no more are started."""
    _stop.set()
    for each in _started:
        if each.data == data:
            each.done.wait()
            with suppress(IndexError):
                return each.images.pop()
    return None
