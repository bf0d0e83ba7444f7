"""Glyphs as pictures: an outline, the flat layers of a coloured glyph, or its pixels."""

import io
import struct
from functools import lru_cache

import uharfbuzz as hb
from PIL import Image

from deckgen.drawing.glyphs import EM, Bitmap, Layer
from deckgen.drawing.paths import Path, Step

_PIXELS_PER_EM = 300  # 600 dpi at 36 pt
_MOST_PIXELS = 2048
_Point = tuple[float, float]


class _Tracer:
    """A pen, as HarfBuzz expects one."""

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def moveTo(self, point: _Point) -> None:
        self.steps.append(Step("move", point))

    def lineTo(self, point: _Point) -> None:
        self.steps.append(Step("line", point))

    def curveTo(self, first: _Point, second: _Point, end: _Point) -> None:
        self.steps.append(Step("curve", (*first, *second, *end)))

    def qCurveTo(self, control: _Point, end: _Point) -> None:
        start = self.steps[-1].points[-2:]
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (start, end))
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.steps.append(Step("close"))


def outline(font: hb.Font, glyph: int) -> Path:
    tracer = _Tracer()
    font.draw_glyph_with_pen(glyph, tracer)
    return tuple(tracer.steps)


def artwork(font: hb.Font, glyph: int) -> tuple[Layer, ...] | Bitmap:
    """Flat layers stay vectors. Gradients, see-through layers and a font's own PNGs become pixels."""
    face = font.face
    layers = _layers(face, glyph)
    if layers and all(len(bgra) < 4 or bgra[3] == 255 for _, bgra in layers):
        return tuple(
            Layer(outline(font, shape), (bgra[2], bgra[1], bgra[0]) if len(bgra) == 4 else None)
            for shape, bgra in layers
        )
    extents = font.get_glyph_extents(glyph)
    bitmap = None
    if extents and extents.width and extents.height:
        if layers or face.glyph_has_color_paint(glyph):
            bitmap = _painted(font, glyph, extents)
        elif face.has_color_png:
            bitmap = _stored(font, glyph, extents)
    return bitmap or (Layer(outline(font, glyph), None),)


@lru_cache(maxsize=4)
def _color_tables(face: hb.Face) -> tuple[bytes, bytes]:
    return face.reference_table("COLR").data, face.reference_table("CPAL").data


def _layers(face: hb.Face, glyph: int) -> list[tuple[int, bytes]]:
    """Each layer's glyph, and its blue, green, red and alpha. A layer in the text's colour has none.

    The tables are read here because uharfbuzz 0.57 never returns from reading a large palette.
    """
    if not face.has_color_layers:
        return []
    colr, cpal = _color_tables(face)
    try:
        count, bases, layers = struct.unpack_from(">HII", colr, 2)
        entries, _, _, colors, first = struct.unpack_from(">HHHIH", cpal, 2) if cpal else (0,) * 5
        palette = cpal[colors + 4 * first :][: 4 * entries]
        for base, start, length in struct.iter_unpack(">HHH", colr[bases : bases + 6 * count]):
            if base == glyph:
                own = struct.iter_unpack(">HH", colr[layers + 4 * start : layers + 4 * (start + length)])
                return [(shape, palette[4 * index : 4 * index + 4]) for shape, index in own]
    except struct.error:
        pass  # the plain outline will do
    return []


def _painted(font: hb.Font, glyph: int, extents: hb.GlyphExtents) -> Bitmap | None:
    step = max(EM / _PIXELS_PER_EM, extents.width / _MOST_PIXELS, -extents.height / _MOST_PIXELS)
    painter = hb.RasterPaint()
    painter.scale_factor = step, step
    if not painter.set_glyph_extents(extents):
        return None
    painter.paint_glyph(font, glyph)
    if not (painted := painter.render()):
        return None
    left, bottom, width, height, stride = painted.extents
    # The rows run upward, and the colours are multiplied by their alpha.
    image = Image.frombytes("RGBA", (width, height), bytes(painted.buffer), "raw", "BGRa", stride, -1)
    return Bitmap(image.tobytes(), image.size, left * step, bottom * step, width * step, height * step)


def _stored(font: hb.Font, glyph: int, extents: hb.GlyphExtents) -> Bitmap | None:
    try:
        with Image.open(io.BytesIO(font.get_glyph_color_png(glyph).data), formats=["PNG"]) as stored:
            if max(stored.size) > _MOST_PIXELS:
                return None
            image = stored.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    bottom = extents.y_bearing + extents.height
    return Bitmap(image.tobytes(), image.size, extents.x_bearing, bottom, extents.width, -extents.height)
