"""Marks a draft's faults on the face that has them."""

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import WHITE
from deckgen.drawing.face import Item, Rect, Shape
from deckgen.layout.studio import Pen
from deckgen.text.fitting import set_text
from deckgen.text.measuring import Style

_ALARM = (214, 0, 110)


def mark_faults(pen: Pen, size: tuple[float, float]) -> list[Item]:
    """A dashed outline round each faulty box, and a label along the top edge that names the faults."""
    rects = dict.fromkeys(fault.rect for fault in pen.faults if fault.rect)
    items: list[Item] = [Shape(paths.rectangle(rect), stroke=_ALARM, width=1.2, dash=(3, 2)) for rect in rects]
    kinds = ", ".join(dict.fromkeys(fault.kind.replace("-", " ") for fault in pen.faults))
    label = Rect(0, 0, size[0], 3.4 * MM)
    words = set_text(pen, f"Draft: {kinds}", Style((), "bold", False, True, "center", 1), label, 7, 4, WHITE, "middle")
    return [*items, Shape(paths.rectangle(label), _ALARM), *words.items]
