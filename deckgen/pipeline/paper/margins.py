"""The ruler and the line of advice in a sheet's margin."""

from collections.abc import Sequence

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE
from deckgen.drawing.face import Group, Item, Shape
from deckgen.drawing.geometry import Matrix, Rect
from deckgen.drawing.paints import Stroke
from deckgen.impose.marks import RULER, STRIP, note_room
from deckgen.impose.plan import Pattern
from deckgen.impose.press import Press
from deckgen.text.labels import label, label_width

SHORT_RULER = "Ruler: 50 mm"
_TYPE = 6.5
_RULER = "This ruler is 50 mm (1.97 in) long at 100%"


def margin_note(pattern: Pattern, press: Press, first: str = "") -> list[Item]:
    """A ruler and as much advice as fits, after any that comes `first`. Nothing if no margin has room."""
    room = note_room(pattern.grid, press)
    if room is None:
        return []
    shapes = {patch.shape for patch in pattern.patches}
    notes = [first, SHORT_RULER if "standee" in shapes else _RULER]
    if pattern.grid.fold:
        notes.append("Fold on the dashed line, glue, then cut")
    elif press.layout == "duplex":
        notes.append(f"Two-sided: flip on the {press.flip} edge")
    elif shapes != {"standee"}:
        notes.append("Fronts only")
    if not press.machine and any(patch.parting for patch in pattern.patches):
        notes.append("Cut the grey lines first")
    if "standee" in shapes:
        notes.append("Standees: glue the flaps together underneath")
    return ruled_note([*notes, "Print at actual size"], *room)


def ruled_note(notes: Sequence[str], matrix: Matrix, length: float) -> list[Item]:
    """The ruler, and those of the notes that fit beside it in a strip."""
    words = ""
    for note in filter(None, notes):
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
