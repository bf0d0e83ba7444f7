"""A text that has tables in it."""

import math
from itertools import zip_longest

from card_data.model.design.templates import Tabular
from card_data.model.units import RGB
from card_data.wording.pipe_tables import PipeTable
from deckgen.drawing.colors import BLACK, shows_on_white
from deckgen.drawing.face import Drawn, Item, moved
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job
from deckgen.layout.tables import Cells, Row, Strip, TableLook, draw_table
from deckgen.text.fitting import TOO_LONG, set_text, sizes
from deckgen.text.rows import DOWN

GAP = 0.45  # ems between a table and the words round it
_FITTED = Tabular.model_construct()  # its columns are as wide as their words


def table_strips(
    job: Job, name: str, table: PipeTable, width: float, look: TableLook
) -> tuple[list[Strip], list[Fault]]:
    cells = Cells(table.header if any(table.header) else (), tuple(map(Row, table.rows)))
    return draw_table(job, name, _FITTED, cells, width, look._replace(aligns=table.aligns))


def draw(job: Job, slot: Slot, parts: list[str | PipeTable]) -> Drawn:
    """Words and tables share the largest size at which they all fit."""
    rect, color = slot.rect, job.color("{color} dark", []) or BLACK
    parts = [_as_lines(part) if isinstance(part, PipeTable) and _is_wide(job, slot, part) else part for part in parts]
    for size in sizes(slot.most, slot.least):
        items, height, faults = _stacked(job, slot, parts, size, color)
        if height <= rect.height + 0.01 and all(fault.kind != "overflow" for fault in faults):
            break
    spare = rect.height - height
    if spare < -0.01:
        message = f'The text and its table overflow the box "{slot.name}", even at {size:g} pt.'
        faults.append(Fault("overflow", message, TOO_LONG))
    top = rect.y + (spare * DOWN[slot.box.valign] if 0 < spare < math.inf else 0)
    return Drawn([moved(items, rect.x, top)], Rect(rect.x, top, rect.width, height), size, faults)


def _is_wide(job: Job, slot: Slot, table: PipeTable) -> bool:
    return any(fault.kind == "overflow" for fault in _stacked(job, slot, [table], slot.least, BLACK)[2])


def _as_lines(table: PipeTable) -> str:
    """A table with too many columns for its box: a line for each row, and each cell after its header."""
    rows = (zip_longest(table.header, row, fillvalue="") for row in table.rows)
    return "\n".join(
        "- " + "; ".join(f"{head}: {cell}" if head and cell else head or cell for head, cell in row if head or cell)
        for row in rows
    )


def _stacked(
    job: Job, slot: Slot, parts: list[str | PipeTable], size: float, color: RGB
) -> tuple[list[Item], float, list[Fault]]:
    width, top = max(slot.rect.width, 0.01), 0.0
    # Light words were chosen for a dark ground, and a table's own colours would not show on it.
    color = color if shows_on_white(slot.color) or job.assets.low_ink else slot.color
    style = slot.style._replace(align="start", lines=0)
    look = TableLook(style, size, color, slot.color, 0.15, slot.right_to_left)
    items: list[Item] = []
    faults: list[Fault] = []
    for part in parts:
        if isinstance(part, str):
            room = Rect(0, top, width, math.inf)
            drawn = set_text(job.assets.typesetter, part, slot.style, room, size, size, slot.color, box=slot.name)
            items += drawn.items
            faults += drawn.faults
            top += drawn.extent.height
        else:
            strips, own = table_strips(job, slot.name, part, width, look)
            faults += own
            for strip in strips:
                items.append(moved(strip.items, 0, top))
                top += strip.height
        top += GAP * size
    return items, top - GAP * size, faults
