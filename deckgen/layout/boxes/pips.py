"""An icon box that repeats its icon, as for a cost or a rank."""

import math
from typing import NamedTuple

from card_data.model.design.templates import Box
from card_data.model.units import MM
from deckgen.drawing.face import Drawn, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.layout.boxes import icon
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job
from deckgen.text.fitting import SMALLEST, set_text
from deckgen.text.rows import ACROSS, DOWN

_LEAST_SIDE = 1.5 * MM
_LARGEST_TYPE = 18.0
_PITCH = 1.08


class Pips(NamedTuple):
    """`amount` is usually a number, but a cost may be "X"."""

    icon: str
    amount: str


def content(job: Job, box: Box, faults: list[Fault]) -> Pips | None:
    name, amount = icon.content(job, box, faults), job.filled(box.repeat).rstrip("†")
    return Pips(name, amount) if name and amount.strip("0-–—") else None


def shown(job: Job, name: str, box: Box, pips: Pips) -> object:
    return icon.shown(job, name, box, pips.icon), pips.amount


def draw(job: Job, slot: Slot, pips: Pips) -> Drawn:
    """An amount that is no number, or more than can be counted at a glance in the box, is written beside one icon."""
    if pips.amount.isdecimal() and len(pips.amount) <= 3 and (row := _in_rows(job, slot, pips.icon, int(pips.amount))):
        return row
    words, style = f"{pips.amount}\u00a0{{icon:{pips.icon}}}", slot.style._replace(weight="black", line_height=1)
    most = max(SMALLEST, min(slot.rect.height, _LARGEST_TYPE))
    setter = job.assets.typesetter
    return set_text(setter, words, style, slot.rect, most, SMALLEST, slot.color, slot.box.valign, slot.name)


def _in_rows(job: Job, slot: Slot, name: str, count: int) -> Drawn | None:
    """As large as they can be, in as many rows as that takes."""
    rect = slot.rect

    def side(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(rect.width / (1 + (columns - 1) * _PITCH), rect.height / (1 + (rows - 1) * _PITCH))

    columns = max(range(count, 0, -1), key=lambda columns: round(side(columns), 3))
    size, rows = side(columns), math.ceil(count / columns)
    if count > 1 and size < _LEAST_SIDE:
        return None
    top = rect.y + (rect.height - size * (1 + (rows - 1) * _PITCH)) * DOWN.get(slot.box.valign, 0)
    items: list[Item] = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        left = rect.x + (rect.width - size * (1 + (in_row - 1) * _PITCH)) * ACROSS.get(slot.box.align, 0)
        cell = Rect(left + column * size * _PITCH, top + row * size * _PITCH, size, size)
        drawn = icon.draw(job, slot._replace(rect=cell), name)
        if drawn.faults:
            return drawn
        items += drawn.items
    return Drawn(items, rect, slot.most)
