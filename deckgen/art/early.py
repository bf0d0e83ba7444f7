"""Decodes a deck's first PNG files on another core, while the program is still starting.

The files are guessed before the deck has been read. A picture is handed over only for the very bytes that it was
decoded from, so a wrong guess costs nothing but that core's time.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from PIL import Image

from deckgen.art.png import load_png

_MOST_PIXELS = 12_000_000  # in all: about what can be decoded in that time
_lock = threading.Lock()
_started: "list[tuple[bytes, SimpleQueue[Image.Image | None]]]" = []
_asked: set[int] = set()  # the lengths of the files that the build has begun on for itself
_stop = threading.Event()
_stop.set()


@contextmanager
def decoding(files: Iterable[bytes]) -> Iterator[None]:
    """`files` is read on the other thread."""
    _stop.clear()
    _asked.clear()
    threading.Thread(target=_decode, args=(files,), daemon=True).start()
    try:
        yield
    finally:
        _stop.set()
        _started.clear()


def _decode(files: Iterable[bytes]) -> None:
    room = _MOST_PIXELS
    for data in files:
        pixels = int.from_bytes(data[16:20]) * int.from_bytes(data[20:24])  # as its header says
        room -= max(pixels, len(data) // 4)
        if room < 0 or _stop.is_set():
            return
        result: SimpleQueue[Image.Image | None] = SimpleQueue()
        with _lock:
            if len(data) in _asked:
                continue
            _started.append((data, result))
        result.put(load_png(data, pixels))


def take(data: bytes) -> Image.Image | None:
    """The loaded picture, to the first who asks."""
    with _lock:
        if not _stop.is_set():
            _asked.add(len(data))
        place = next((place for place, (known, _) in enumerate(_started) if known == data), None)
        if place is None:
            return None
        _, result = _started.pop(place)
    return result.get()
