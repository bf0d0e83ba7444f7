"""Marks a draft's faults on the face that has them."""

from card_data.units import MM
from deckgen import paths
from deckgen.colors import WHITE
from deckgen.face import Item, Rect, Shape
from deckgen.layout.glyphs import Style
from deckgen.layout.studio import Pen
from deckgen.layout.text import set_text

_ALARM = (214, 0, 110)


def mark_faults(pen: Pen, size: tuple[float, float]) -> list[Item]:
    """A dashed outline round each faulty box, and a label along the top edge that names the faults."""
    rects = dict.fromkeys(fault.rect for fault in pen.faults if fault.rect)
    items: list[Item] = [Shape(paths.rectangle(rect), stroke=_ALARM, width=1.2, dash=(3, 2)) for rect in rects]
    kinds = ", ".join(dict.fromkeys(fault.kind.replace("-", " ") for fault in pen.faults))
    label = Rect(0, 0, size[0], 3.4 * MM)
    words = set_text(pen, f"Draft: {kinds}", Style((), "bold", False, True, "center", 1), label, 7, 4, WHITE, "middle")
    return [*items, Shape(paths.rectangle(label), _ALARM), *words.items]
