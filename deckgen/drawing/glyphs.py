"""Shaped text, as a face holds it. A glyph's lengths are in thousandths of an em, with y running up."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from card_data.model.units import RGB
from deckgen.drawing.geometry import Matrix
from deckgen.drawing.paths import Path

EM = 1000
SLANT = 0.2  # how far an imitated italic leans
THICKENING = 1 / 30  # the width of the stroke round an imitated bold, in ems
STAND_IN = "M"  # the letter hidden behind a picture. Readers pass over a blank
_TEXT = attrgetter("text")


class Glyph(NamedTuple):
    """`text` is what the glyph is copied as, from left to right. It is empty if a neighbour carries that."""

    id: int
    text: str
    advance: int
    dx: int = 0
    dy: int = 0


class Layer(NamedTuple):
    """One outline of a coloured glyph. With no colour, it takes the text's."""

    path: Path
    color: RGB | None


class Bitmap(NamedTuple):
    """A coloured glyph as RGBA pixels, and where they lie."""

    pixels: bytes
    size: tuple[int, int]
    left: float
    bottom: float
    width: float
    height: float


class Subset(NamedTuple):
    """A font program with only some glyphs: a TrueType file, or a bare CFF table. `ids` maps old glyphs to new."""

    data: bytes
    is_cff: bool
    ids: dict[int, int]
    bounds: tuple[int, int, int, int]
    ascent: int
    descent: int
    cap_height: int
    italic_angle: float


class Font(Protocol):
    """One style of one typeface. Fonts that draw differently have different keys."""

    key: str
    name: str
    colored: bool

    def __hash__(self) -> int: ...
    def advance(self, glyph: int) -> int: ...
    def outline(self, glyph: int) -> Path: ...
    def artwork(self, glyph: int) -> tuple[Layer, ...] | Bitmap: ...
    def subset(self, glyphs: Collection[int]) -> Subset: ...


@dataclass(frozen=True, eq=False, slots=True)
class Cut:
    """A font, perhaps slanted or thickened to stand in for a style that its family lacks.

    `key` also tells apart whatever else gives the same text other glyphs, such as its language.
    A `hidden` one prints nothing, and is there to be searched and copied.
    """

    key: str
    font: Font
    slanted: bool = False
    thickened: bool = False
    right_to_left: bool = False
    hidden: bool = False


@dataclass(eq=False, slots=True)
class Word:
    """Glyphs from left to right, and their text in reading order. Each is made once, and stands in many runs."""

    text: str
    glyphs: tuple[Glyph, ...]


class GlyphRun(NamedTuple):
    """Words in one font, from left to right, starting at `x` on the baseline `y`.

    `stretch` scales their width, and `spread` is how much was added to them to justify a line.
    """

    x: float
    y: float
    cut: Cut
    size: float
    color: RGB
    words: Sequence[Word]
    stretch: float = 1.0
    spread: float = 0.0

    @property
    def text(self) -> str:
        """In reading order."""
        return "".join(map(_TEXT, reversed(self.words) if self.cut.right_to_left else self.words))

    def placed(self) -> Iterator[tuple[Glyph, Matrix]]:
        """Each glyph, with the transform from its own coordinates to the face's."""
        scale, pen = self.size / EM, 0
        across, lean = scale * self.stretch, scale * SLANT if self.cut.slanted else 0.0
        for word in self.words:
            for glyph in word.glyphs:
                x, y = self.x + (pen + glyph.dx) * across + glyph.dy * lean, self.y - glyph.dy * scale
                yield glyph, (across, 0, lean, -scale, x, y)
                pen += glyph.advance

    def content(self) -> Any:
        return self.x, self.y, self.cut.key, self.size, self.color, self.text, self.stretch, self.spread
