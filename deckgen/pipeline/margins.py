"""The ruler and the line of advice in a sheet's margin."""

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE
from deckgen.drawing.face import Group, Item, Shape
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.impose.grid import Grid
from deckgen.impose.marks import RULER, STRIP, note_room
from deckgen.impose.press import Press
from deckgen.text.labels import label, label_width

_TYPE = 6.5


def margin_note(grid: Grid, press: Press) -> list[Item]:
    """A ruler and as much advice as fits. Nothing if no margin has room."""
    room = note_room(grid, press)
    if room is None:
        return []
    matrix, length = room
    how = {"duplex": f"Two-sided: flip on the {press.flip} edge", "fold": "Fold on the dashed line, glue, then cut"}
    words = ""
    for note in (
        "This ruler is 50 mm (1.97 in) long at 100%",
        how.get(press.layout, "Fronts only"),
        "Print at actual size",
    ):
        longer = f"{words}  ·  {note}" if words else note
        if RULER + 2 * MM + label_width(longer, _TYPE) <= length:
            words = longer
    base = STRIP - 0.3
    ticks = [(n * MM, base, n * MM, base - _tick(n)) for n in range(51)]
    ruler = Shape(paths.lines([(0, base, RULER, base), *ticks]), stroke=Stroke(BLACK, 0.3))
    # Where the margin is narrow, the note covers the cut ticks on its side, which would read as part of the ruler.
    clear = Shape(paths.rectangle(Rect(-MM / 2, 0, RULER + 3 * MM + label_width(words, _TYPE), STRIP)), WHITE)
    return [Group([clear, ruler, label(words, RULER + 2 * MM, base - 1.6, _TYPE)], matrix)]


def _tick(millimetre: int) -> float:
    if millimetre % 10 == 0:
        return 2.2 * MM
    return 1.5 * MM if millimetre % 5 == 0 else 0.8 * MM
