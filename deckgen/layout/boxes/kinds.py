"""The kinds of box, by the name that a template gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

from card_data.model.design.templates import Box, BoxKind
from deckgen.drawing.face import Drawn
from deckgen.drawing.faults import Fault
from deckgen.layout.boxes import art, icon, pips, shape, stats, table, text, track
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job


class Kind(NamedTuple):
    """How one kind of box is filled.

    `content` is what a box holds for one card: a value that can be hashed, and is false if the box is to be hidden.
    `shown` is that content as a reader would describe it, for a fingerprint. `source` is the key that holds its
    fields. Boxes that are `worded` are drawn over all the others. What any other draws is shared between cards, so it
    must depend on nothing but its content and its colours.
    """

    content: Callable[[Job, Box, list[Fault]], Any]
    draw: Callable[[Job, Slot, Any], Drawn]
    shown: Callable[[Job, str, Box, Any], object]
    worded: bool
    source: str = ""


KINDS: dict[BoxKind, Kind] = {
    "text": Kind(text.content, text.draw, text.shown, True, "text"),
    "stats": Kind(stats.content, stats.draw, stats.shown, True),
    "track": Kind(track.content, track.draw, track.shown, True),
    "table": Kind(table.content, table.draw, table.shown, True),
    "art": Kind(art.content, art.draw, art.shown, False, "art"),
    "icon": Kind(icon.content, icon.draw, icon.shown, False, "icon"),
    "shape": Kind(shape.content, shape.draw, shape.shown, False),
}
_PIPS = Kind(pips.content, pips.draw, pips.shown, False, source="repeat")


def kind_of(box: Box) -> Kind:
    return _PIPS if box.repeat and box.kind == "icon" else KINDS[box.kind]


def is_pictured(box: Box) -> bool:
    """Whether it draws something on the backdrop besides its own fill and outline."""
    return box.kind != "shape" and not kind_of(box).worded
