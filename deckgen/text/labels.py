"""One line of the program's own words, such as the note in a margin."""

from functools import cache

from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Text
from deckgen.drawing.glyphs import GlyphRun
from deckgen.text.fonts import bundled
from deckgen.text.fonts.typeface import WEIGHTS, Choice
from deckgen.text.shaping import Shaper, Voice


@cache
def _shaper(style: str) -> Shaper:
    typeface = bundled.builtin(WEIGHTS[style.lower()])
    return Shaper(Choice(typeface, typeface.font()), Voice())


def label(words: str, x: float, y: float, size: float, align: float = 0, style: str = "Regular") -> Text:
    """One line of our own words. `align` is 0 to start at `x`, 0.5 to centre on it, and 1 to end there."""
    line = _shaper(style).words[words]
    return Text([GlyphRun(x - align * line.width * size, y, line.shaper.cut, size, BLACK, [line])])


def label_width(words: str, size: float) -> float:
    return _shaper("Regular").words[words].width * size
