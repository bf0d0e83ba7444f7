"""Marks a draft's faults on the face that has them."""

from collections.abc import Sequence

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import WHITE
from deckgen.drawing.face import Item, Shape
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.text.fitting import set_text
from deckgen.text.measuring import Style
from deckgen.text.typesetter import Typesetter

_ALARM = (214, 0, 110)
_LABEL = Style(weight="bold", caps=True, align="center", line_height=1)


def mark_faults(setter: Typesetter, faults: Sequence[Fault], width: float) -> list[Item]:
    """A dashed outline round each faulty box, and a label along the top edge that names the faults."""
    rects = dict.fromkeys(fault.rect for fault in faults if fault.rect)
    items: list[Item] = [Shape(paths.rectangle(rect), stroke=Stroke(_ALARM, 1.2, dash=(3, 2))) for rect in rects]
    kinds = ", ".join(dict.fromkeys(fault.kind.replace("-", " ") for fault in faults))
    label = Rect(0, 0, width, 3.4 * MM)
    words = set_text(setter, f"Draft: {kinds}", _LABEL, label, 7, 4, WHITE, "middle")
    return [*items, Shape(paths.rectangle(label), _ALARM), *words.items]
