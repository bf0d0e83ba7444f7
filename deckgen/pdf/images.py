"""Turns placed pictures into the image streams of a PDF."""

import io
import marshal
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

from card_data.common.cores import machine_cores
from deckgen.art import cache
from deckgen.art.errors import ArtError
from deckgen.art.raster import pixels
from deckgen.art.svg.process import POLL_SECONDS, stop_on
from deckgen.drawing.face import Picture
from deckgen.drawing.geometry import Rect
from deckgen.drawing.pictures import Crop
from deckgen.pdf.cmyk import image_to_cmyk

_JPEG_QUALITY = 90
_FLAT_COLORS = 256
_COSTLY = 0.05  # seconds
_MOST_AT_ONCE = 4  # a photograph takes some 80 MiB while it is decoded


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


class Images:
    """Encodes each picture once, for any number of PDFs."""

    def __init__(self) -> None:
        self._streams: dict[tuple[Wanted, bool], Future[Stream | ArtError]] = {}

    @contextmanager
    def ahead(self, bleed: float) -> Iterator[Callable[[Iterable[Picture]], None]]:
        """Gives a function that starts pictures on other threads, while layout goes on."""
        stop = threading.Event()
        pool = ThreadPoolExecutor(min(machine_cores(), _MOST_AT_ONCE), initializer=stop_on, initargs=(stop,))

        def start(placed: Iterable[Picture]) -> None:
            for picture in placed:
                if (key := (with_bleed(picture, bleed)[0], False)) not in self._streams:
                    self._streams[key] = pool.submit(_encode, *key)

        try:
            yield start
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
            self._streams = {key: work for key, work in self._streams.items() if not _was_stopped(work)}

    def stream(self, wanted: Wanted, cmyk: bool = False) -> Stream | ArtError:
        """The encoded picture, or what is wrong with its file."""
        if (wanted, cmyk) not in self._streams:
            done: Future[Stream | ArtError] = Future()
            done.set_result(_encode(wanted, cmyk))
            self._streams[wanted, cmyk] = done
        work = self._streams[wanted, cmyk]
        while not work.done():
            wait([work], POLL_SECONDS)
        return work.result()


def _was_stopped(work: Future[Stream | ArtError]) -> bool:
    return work.cancelled() or isinstance(work.exception(), CancelledError)


def _encode(wanted: Wanted, cmyk: bool) -> Stream | ArtError:
    """From the cache, if it was costly and has been encoded before."""
    raster = wanted.crop.raster
    if raster.form == "inks":  # made by this build, and its digest is not that of a file
        return _encoded(wanted, cmyk)
    code = cache.edition_of("PIL", "resvg_py", "deckgen.art", "deckgen.art.svg", "deckgen.pdf")
    key = cache.key_of(code, marshal.dumps((wanted.crop.content(), raster.detail, *wanted[1:], cmyk), 2))
    if kept := cache.recall(key):
        return Stream(*marshal.loads(kept))
    started = time.thread_time()
    stream = _encoded(wanted, cmyk)
    if isinstance(stream, Stream) and time.thread_time() - started > _COSTLY:
        cache.keep(key, marshal.dumps(tuple(stream), 2))
    return stream


def _encoded(wanted: Wanted, cmyk: bool) -> Stream | ArtError:
    try:
        image = pixels(*wanted, for_press=cmyk)
    except ArtError as error:
        return error
    alpha = zlib.compress(image.getchannel("A").tobytes()) if image.mode == "RGBA" else b""
    if cmyk:
        # JPEG would overshoot the ink limit at sharp edges.
        return Stream(*image.size, "DeviceCMYK", "FlateDecode", zlib.compress(image_to_cmyk(image)), alpha)
    image = image.convert("RGB")
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    # Flat artwork is smaller without loss, and stays crisp.
    if alpha or image.getcolors(_FLAT_COLORS * 16):
        exact = zlib.compress(image.tobytes())
        if len(exact) < 2 * jpeg.tell():
            return Stream(*image.size, "DeviceRGB", "FlateDecode", exact, alpha)
    return Stream(*image.size, "DeviceRGB", "DCTDecode", jpeg.getvalue(), alpha)
