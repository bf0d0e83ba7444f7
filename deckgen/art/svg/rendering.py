"""Draws a rich SVG as pixels: once for each size, however many cards, crops and colour checks use it."""

import io
import math
import threading
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from card_data.common import limits
from card_data.model.units import RGB
from deckgen.art import cache
from deckgen.art.errors import ArtError
from deckgen.art.svg.process import holding, run_resvg
from deckgen.drawing.pictures import Raster

DPI = 300
_POKER_HEIGHT = 1050
_SKETCH_DETAIL, _LEAST_DETAIL, _MOST_DETAIL = 64, 262, 6000
_CARD_PIXELS, _MOST_CARDS = 2_000_000, 6  # the time limit grows with the pixels, up to so many cards' worth
_KEPT_BYTES = 64 * 2**20


@dataclass
class _Drawing:
    """Whoever holds `lock` draws it, and the others wait."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    result: bytes | ArtError | None = None
    size: int = 0


_kept: OrderedDict[Raster, _Drawing] = OrderedDict()
_kept_lock = threading.Lock()


def svg_dpi(raster: Raster) -> int:
    """Sharp edges gain from a finer grid. Filters do not, and cost up to sixteen times as much on it."""
    return DPI if b"<filter" in raster.data else 2 * DPI


def sized(raster: Raster, width: float, height: float, color: RGB) -> Raster:
    """The picture, to be shown at a size in points. Near sizes of an SVG are made the same, and share one drawing."""
    if not raster.scalable:
        return raster
    wanted = max(width, height) * svg_dpi(raster) / 72
    step = math.ceil(4 * math.log2(max(wanted, _LEAST_DETAIL) / _POKER_HEIGHT) - 0.05)
    detail = min(_MOST_DETAIL, round(_POKER_HEIGHT * 2 ** (step / 4)))
    return replace(raster, detail=detail, color=color if raster.color else None)


def sketched(raster: Raster) -> Raster:
    """A small drawing, which is enough to judge colours by, and leaves the full one to be made beside the layout."""
    return replace(raster, detail=_SKETCH_DETAIL) if raster.scalable else raster


def render(raster: Raster, color: RGB) -> Image.Image:
    """A `sized` SVG as RGBA, with `color` for its `currentColor`. Raises `ArtError`."""
    if raster.color:
        raster = replace(raster, color=color)
    with _kept_lock:
        drawing = _kept.setdefault(raster, _Drawing())
        _kept.move_to_end(raster)
        sketch = _kept.get(sketched(raster))
    with holding(drawing.lock):
        if drawing.result is None:
            # What could not be drawn small is not tried again large.
            drawing.result = sketch.result if sketch and isinstance(sketch.result, ArtError) else _draw(raster)
            drawing.size = len(raster.data) + (len(drawing.result) if isinstance(drawing.result, bytes) else 0)
            _forget_oldest()
    if isinstance(drawing.result, ArtError):
        raise ArtError(drawing.result.message, drawing.result.fix)
    return Image.open(io.BytesIO(drawing.result)).convert("RGBA")


def _forget_oldest() -> None:
    with _kept_lock:
        total = sum(drawing.size for drawing in _kept.values())
        while total > _KEPT_BYTES and len(_kept) > 1:
            total -= _kept.popitem(last=False)[1].size


def _draw(raster: Raster) -> bytes | ArtError:
    scale = raster.detail / max(raster.width, raster.height)
    width, height = max(1, round(raster.width * scale)), max(1, round(raster.height * scale))
    # Filling whole pixels exactly leaves no see-through line along an edge.
    start = f'<svg width="{width}" height="{height}" preserveAspectRatio="none" '
    if raster.color:
        start += 'color="#{:02x}{:02x}{:02x}" '.format(*raster.color)
    arguments: dict[str, object] = {
        "svg_string": start + raster.data.decode().removeprefix("<svg "),
        "dpi": 96,
        "skip_system_fonts": True,
    }
    key = cache.key_of(cache.edition_of("resvg_py"), repr(arguments).encode(), *raster.fonts)
    if kept := cache.recall(key):
        return kept
    drawn = _run(arguments, raster.fonts, min(_MOST_CARDS, max(1, width * height // _CARD_PIXELS)))
    if isinstance(drawn, bytes):
        cache.keep(key, drawn)
    return drawn


def _run(arguments: dict[str, object], fonts: tuple[bytes, ...], cards: int) -> bytes | ArtError:
    if not fonts:
        return run_resvg(arguments, limits.SVG_SECONDS * cards)
    with TemporaryDirectory(prefix="deckgen-", ignore_cleanup_errors=True) as folder:
        files = [Path(folder, f"{number}.ttf") for number in range(len(fonts))]
        for file, font in zip(files, fonts, strict=True):
            file.write_bytes(font)
        return run_resvg(arguments | {"font_files": list(map(str, files))}, limits.SVG_SECONDS * cards)
