"""Draws a box of any kind, turned and dressed as it asks."""

from typing import Any

from deckgen.drawing.face import Drawn, Group
from deckgen.drawing.geometry import transformed, turn, unturned
from deckgen.layout.boxes.finishes import has_effects, letter_stroke, outlined, shadow_of, tilt_matrix, tilted_and_faded
from deckgen.layout.boxes.kinds import kind_of
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job


def fill_box(job: Job, slot: Slot, content: Any) -> Drawn:
    """The box's content, each item marked with the box's name. A picture gets its effects with its plate."""
    kind, degrees = kind_of(slot.box), slot.box.quarter_turn
    if degrees:
        quarters = degrees // 90
        bleeds = slot.bleeds[quarters:] + slot.bleeds[:quarters]
        drawn = kind.draw(job, slot._replace(rect=unturned(slot.rect, degrees), bleeds=bleeds), content)
        matrix = turn(slot.rect, degrees)
        drawn = drawn._replace(items=[Group(drawn.items, matrix)], extent=transformed(drawn.extent, matrix))
    else:
        drawn = kind.draw(job, slot, content)
    if kind.worded and has_effects(slot.box):
        drawn = _with_effects(job, slot, drawn)
    for item in drawn.items:
        item.box = slot.name
    return drawn


def _with_effects(job: Job, slot: Slot, drawn: Drawn) -> Drawn:
    box, items, extent, faults = slot.box, drawn.items, drawn.extent, list(drawn.faults)
    if color := letter_stroke(job, box, faults):
        items = outlined(items, color, box.text_stroke_width)
    if not job.fill(box.fill, []):  # or else it is the plate that casts the shadow
        items = shadow_of(job, box, items, faults) + items
    if box.tilt:
        extent = transformed(extent, tilt_matrix(box, slot.rect))
    return Drawn(tilted_and_faded(box, slot.rect, items), extent, drawn.size, faults)
