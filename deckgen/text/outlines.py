"""Letters as shapes, for outlines and shadows."""

from functools import lru_cache

from deckgen.drawing.face import Text
from deckgen.drawing.glyphs import Font
from deckgen.drawing.paths import Path, Step


@lru_cache(maxsize=4096)
def _outline(font: Font, glyph: int) -> Path:
    return font.outline(glyph)


def letter_outlines(text: Text) -> Path:
    """The shapes of all its glyphs, in the face's coordinates, to be filled by the non-zero rule.

    An imitated bold is these shapes with a stroke of `THICKENING` ems round them.
    """
    steps = []
    for run in text.runs:
        if run.cut.hidden:
            continue
        for glyph, (a, _, c, d, e, f) in run.placed():
            for verb, points in _outline(run.cut.font, glyph.id):
                pairs = zip(points[::2], points[1::2], strict=True)
                steps.append(Step(verb, tuple(value for x, y in pairs for value in (a * x + c * y + e, d * y + f))))
    return tuple(steps)
