"""The kinds of box, by the name that a template gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

from card_data.model.templates import Box
from deckgen.drawing.face import Drawn
from deckgen.drawing.faults import Fault
from deckgen.layout.boxes import art, icon, pips, shape, stats, table, text, track
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job
from deckgen.layout.tables import TABLE_KEYS


class Kind(NamedTuple):
    """How one kind of box is filled.

    `content` is what a box holds for one card: a value that can be hashed, and is false if the box is to be hidden.
    `shown` is that content as a reader would describe it, for a fingerprint. `keys` are the keys that only this kind
    prints, and `source` the one that holds its fields. Boxes that are `worded` are drawn over all the others.
    """

    content: Callable[[Job, Box, list[Fault]], Any]
    draw: Callable[[Job, Slot, Any], Drawn]
    shown: Callable[[Job, str, Box, Any], object]
    worded: bool
    keys: tuple[str, ...] = ()
    source: str = ""


KINDS = {
    "text": Kind(text.content, text.draw, text.shown, True, ("text",), "text"),
    "stats": Kind(stats.content, stats.draw, stats.shown, True, ("stats",)),
    "track": Kind(track.content, track.draw, track.shown, True, ("first", "last", "mark")),
    "table": Kind(table.content, table.draw, table.shown, True, TABLE_KEYS),
    "art": Kind(art.content, art.draw, art.shown, False, ("art",), "art"),
    "icon": Kind(icon.content, icon.draw, icon.shown, False, ("icon", "repeat"), "icon"),
    "shape": Kind(shape.content, shape.draw, shape.shown, False),
}
_PIPS = Kind(pips.content, pips.draw, pips.shown, False, source="repeat")


def kind_of(box: Box) -> Kind:
    return _PIPS if box.repeat and box.kind == "icon" else KINDS[box.kind]
