"""One line of the program's own words, such as the note in a margin."""

from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Text
from deckgen.drawing.glyphs import GlyphRun
from deckgen.text.fonts import builtin_font, cut


def label(words: str, x: float, y: float, size: float, align: float = 0, style: str = "Regular") -> Text:
    """One line of our own words. `align` is 0 to start at `x`, 0.5 to centre on it, and 1 to end there."""
    return Text(
        [GlyphRun(x - align * label_width(words, size, style), y, cut(builtin_font(style)), size, BLACK, words)]
    )


def label_width(words: str, size: float, style: str = "Regular") -> float:
    return sum(map(builtin_font(style).widths.__getitem__, words)) * size
