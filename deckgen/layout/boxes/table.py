"""A box that holds a table."""

import math
from itertools import accumulate

from card_data.model.design.templates import Box
from deckgen.drawing.colors import BLACK, LEAST_CONTRAST, WHITE, contrast, dark
from deckgen.drawing.face import Drawn, Item, moved
from deckgen.drawing.faults import Fault
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.boxes.text import wording
from deckgen.layout.job import Job
from deckgen.layout.tables import Cells, Strip, TableLook, draw_table, table_cells
from deckgen.text.fitting import sizes


def content(job: Job, box: Box, faults: list[Fault]) -> Cells:
    return table_cells(job, box, faults)


def shown(job: Job, name: str, box: Box, cells: Cells) -> object:
    return [[wording(job, text) for text in texts] for texts in (cells.header, *(row.texts for row in cells.rows))]


def draw(job: Job, slot: Slot, cells: Cells) -> Drawn:
    """At the largest size that fits. It is never taller than the card."""
    rect, room = slot.rect, min(slot.rect.height, slot.card.height)
    # A light colour was chosen for a dark ground, where black would not show.
    ink = slot.color if contrast(slot.color, WHITE) < LEAST_CONTRAST else BLACK
    strips: list[Strip] = []
    faults: list[Fault] = []
    height, size = math.inf, slot.least
    if len(cells.rows) * slot.least * slot.style.line_height <= room:
        for size in sizes(slot.most, slot.least):
            look = TableLook(slot.style, size, dark(slot.color), ink, 0.2, slot.right_to_left)
            strips, faults = draw_table(job, slot.name, slot.box, cells, rect.width, look)
            height = sum(strip.height for strip in strips)
            if height <= room and not faults:
                break
    if height > room:
        message = f'The table overflows the box "{slot.name}", even at {size:g} pt.'
        faults.append(Fault("overflow", message, "Use fewer rows."))
    tops = list(accumulate((strip.height for strip in strips), initial=rect.y))
    items: list[Item] = [moved(strip.items, rect.x, top) for strip, top in zip(strips, tops, strict=False)]
    return Drawn(items, rect._replace(height=tops[-1] - rect.y), size, faults)
