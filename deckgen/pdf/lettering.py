"""Turns glyph runs into PDF operators, so that they print as they were shaped and copy as they were typed."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from operator import attrgetter
from typing import Protocol

from PIL import Image

from card_data.model.units import RGB
from deckgen.drawing.face import Item, Lettered, Text
from deckgen.drawing.geometry import Matrix
from deckgen.drawing.glyphs import EM, SLANT, STAND_IN, THICKENING, Bitmap, Font, Glyph, GlyphRun
from deckgen.drawing.memo import Memo
from deckgen.drawing.paths import Path
from deckgen.pdf.cmyk import image_to_cmyk
from deckgen.pdf.document import Document, Reference, number
from deckgen.pdf.fonts import Codes, EmbeddedFont, Uneven, utf_16
from deckgen.text.fonts import bundled

_INVISIBLE, _FILL_AND_STROKE = "3 Tr", "2 Tr"
# Each font, with its name in the document and its codes.
Codebook = list[tuple[Font, str, Codes]]


class Surface(Protocol):
    """What lettering needs of the painter."""

    color: Callable[[RGB], str]
    cmyk: bool

    def path(self, path: Path) -> str: ...
    def use(self, key: object, store: Callable[[], Reference]) -> str: ...


class Lettering:
    """`resource` is the dictionary of fonts, which `finish` fills."""

    def __init__(self, document: Document, surface: Surface, resource: Reference) -> None:
        self._document, self._surface, self.resource = document, surface, resource
        self._fonts: dict[str, EmbeddedFont] = {}
        self._short = Memo(number, 8192)
        self._outline = lru_cache(4096)(lambda font, glyph: surface.path(font.outline(glyph)))
        self._artwork = lru_cache(64)(lambda font, glyph: font.artwork(glyph))

    def finish(self) -> None:
        fonts = {font.name: font.embed(self._document) for font in sorted(self._fonts.values(), key=attrgetter("name"))}
        self._document.update(self.resource, fonts)

    def _embedded(self, font: Font) -> EmbeddedFont:
        if font.key not in self._fonts:
            name = _usual_name(font)
            if any(other.name == name for other in self._fonts.values()):
                name += f"-{len(self._fonts)}"
            self._fonts[font.key] = EmbeddedFont(font, name, _stand_in() if font.colored else None)
        return self._fonts[font.key]

    def ahead(self, items: list[Item]) -> list[Item]:
        """The items with their text lettered now. That takes less memory, and another process can do it.

        Coloured glyphs may need objects of the document, and are left for their pages.
        """
        lettered: list[Item] = []
        runs: list[GlyphRun] = []
        for item in (*items, None):
            if type(item) is Text and not any(run.cut.font.colored for run in item.runs):
                runs += item.runs
                continue
            if runs:
                operators: list[str] = []
                self.draw(runs, operators)
                lettered.append(Lettered("\n".join(operators)))
                runs = []
            if item:
                lettered.append(item)
        return lettered

    def codebook(self) -> Codebook:
        return [(each.font, each.name, dict(each.codes)) for each in self._fonts.values()]

    def adopt(self, theirs: Codebook) -> bool:
        """Takes on what another has lettered by, if it would have lettered just the same. If not, nothing changes."""
        trial = Lettering(self._document, self._surface, self.resource)
        for font, name, codes in self.codebook():
            trial._fonts[font.key] = EmbeddedFont(font, name)
            trial._fonts[font.key].take(codes)
        for font, name, codes in theirs:
            is_named_alike = font.key in trial._fonts or name == _usual_name(font)
            embedded = trial._embedded(font)
            if not (is_named_alike and embedded.name == name and embedded.would_give(codes)):
                return False
            embedded.take(codes)
        for font, _, codes in theirs:
            self._embedded(font).take(codes)
        return True

    def draw(self, runs: list[GlyphRun], out: list[str]) -> None:
        short, shapes = self._short, list[str]()
        last_cut, last_size, last_color = None, None, None
        out.append("BT")
        for run in runs:
            x, y, cut, size, color, words, stretch, _ = run
            if color != last_color:
                out.append(self._surface.color(last_color := color))
            if cut is not last_cut or size != last_size:
                last_cut, last_size, font = cut, size, self._embedded(cut.font)
                string_of, lean = font.strings.__getitem__, f" 0 {SLANT} -1 " if cut.slanted else " 0 0 -1 "
                is_usual = not (cut.hidden or cut.font.colored or cut.thickened)
                out.append(f"/{font.name} {short[size]} Tf")
            place = f"{'1' if stretch == 1 else format(stretch, '.4f')}{lean}{short[x]} {short[y]} Tm"
            try:
                shown = f"{place}[({''.join(map(string_of, words))})]TJ"
            except Uneven:
                shown = place + self._uneven(run, font, shapes)
            out.append(shown if is_usual else self._unusual(run, shown, shapes))
        out.append("ET")
        out += shapes

    def _unusual(self, run: GlyphRun, shown: str, shapes: list[str]) -> str:
        """A run that is coloured, hidden or thickened."""
        if run.cut.font.colored:
            shapes += self._colored(run)
        if run.cut.hidden or run.cut.font.colored:
            return f"{_INVISIBLE} {shown} 0 Tr"
        return f"{self._stroke(run.color, run.size)} {_FILL_AND_STROKE} {shown} 0 Tr"

    def _stroke(self, color: RGB, em: float) -> str:
        return f"{self._surface.color(color).upper()} {number(em * THICKENING)} w 1 j [] 0 d"

    def _uneven(self, run: GlyphRun, font: EmbeddedFont, shapes: list[str]) -> str:
        """Readers take a run's ActualText in place of its glyphs' own, but reverse it if it runs from right to left.

        So such a run has none, and those of its glyphs that stand for no text are drawn as shapes.
        """
        backward, rise, parts = run.cut.right_to_left, 0, []
        behind = 0  # how far the reader's pen is behind the shaper's
        for glyph, matrix in run.placed():
            if backward and not glyph.text:
                if not run.cut.font.colored:
                    shapes.append(self._shape(run, glyph, matrix))
                behind += glyph.advance
                continue
            if glyph.dy != rise:
                rise = glyph.dy
                parts.append(f"]TJ {number(rise * run.size / EM)} Ts[")
            # PDFium goes wrong at two moves in a row, so each glyph has one at most.
            parts.append(f"{-behind - glyph.dx or ''}({font.code(glyph)})")
            behind = glyph.advance - glyph.dx - run.cut.font.advance(glyph.id)
        shown = f"[{''.join(parts)}]TJ{' 0 Ts' if rise else ''}".removeprefix("[]TJ")
        return shown if backward else f"/Span<</ActualText<FEFF{utf_16(run.text)}>>>BDC{shown} EMC"

    def _shape(self, run: GlyphRun, glyph: Glyph, matrix: Matrix) -> str:
        if not (path := self._outline(run.cut.font, glyph.id)):
            return ""
        paint = f"{self._stroke(run.color, EM)} {path}B" if run.cut.thickened else f"{path}f"
        return _under(matrix, f"{self._surface.color(run.color)} {paint}")

    def _colored(self, run: GlyphRun) -> Iterator[str]:
        for glyph, matrix in run.placed():
            if drawing := self._drawing(run.cut.font, glyph.id, run.color):
                yield _under(matrix, drawing)

    def _drawing(self, font: Font, glyph: int, ink: RGB) -> str:
        artwork, surface = self._artwork(font, glyph), self._surface
        if isinstance(artwork, Bitmap):
            use = surface.use((font.key, glyph), lambda: _image(self._document, artwork, surface.cmyk))
            return (
                f"{' '.join(map(number, (artwork.width, 0, 0, artwork.height, artwork.left, artwork.bottom)))} cm {use}"
            )
        return " ".join(f"{surface.color(color or ink)} {surface.path(path)}f" for path, color in artwork if path)


def _usual_name(font: Font) -> str:
    return f"F{zlib.crc32(font.name.encode()) % 2**16:X}"


def _under(matrix: Matrix, drawing: str) -> str:
    across, _, lean, down, x, y = matrix
    return f"q {across:.6f} 0 {lean:.6f} {down:.6f} {number(x)} {number(y)} cm {drawing} Q"


@cache
def _stand_in() -> tuple[Font, int]:
    font = bundled.builtin().font()
    return font, font.harfbuzz.get_nominal_glyph(ord(STAND_IN))


def _image(document: Document, bitmap: Bitmap, cmyk: bool) -> Reference:
    """PDF/X allows no transparency, so there the glyph is cut out with a stencil."""
    image = Image.frombytes("RGBA", bitmap.size, bitmap.pixels)
    keys: dict[str, object] = {"Type": "/XObject", "Subtype": "/Image", "Width": image.width, "Height": image.height}
    alpha = image.getchannel("A")
    if cmyk:
        hidden = alpha.point(lambda level: 255 if level < 128 else 0, "1").tobytes()
        keys["Mask"] = document.add_stream(hidden, "", ImageMask="true", BitsPerComponent=1, **keys)
        return document.add_stream(image_to_cmyk(image), "", ColorSpace="/DeviceCMYK", BitsPerComponent=8, **keys)
    keys["BitsPerComponent"] = 8
    keys["SMask"] = document.add_stream(alpha.tobytes(), "", ColorSpace="/DeviceGray", **keys)
    return document.add_stream(image.convert("RGB").tobytes(), "", ColorSpace="/DeviceRGB", **keys)
