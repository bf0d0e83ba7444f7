"""Draws a box of any kind, turned as it asks."""

from typing import Any

from deckgen.drawing.face import Drawn, Group
from deckgen.drawing.geometry import transformed, turn, unturned
from deckgen.layout.boxes.kinds import KINDS
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job


def fill_box(job: Job, slot: Slot, content: Any) -> Drawn:
    """The box's content, each item marked with the box's name."""
    draw, degrees = KINDS[slot.box.kind].draw, slot.box.rotate
    if degrees and slot.box.kind != "shape":
        quarters = degrees // 90
        bleeds = slot.bleeds[quarters:] + slot.bleeds[:quarters]
        drawn = draw(job, slot._replace(rect=unturned(slot.rect, degrees), bleeds=bleeds), content)
        matrix = turn(slot.rect, degrees)
        drawn = drawn._replace(items=[Group(drawn.items, matrix)], extent=transformed(drawn.extent, matrix))
    else:
        drawn = draw(job, slot, content)
    for item in drawn.items:
        item.box = slot.name
    return drawn
