"""A box of text."""

import math

from card_data.model.design.templates import Box
from card_data.model.units import MM
from card_data.wording import markup, pipe_tables
from deckgen.art.errors import ArtError
from deckgen.drawing.face import Drawn
from deckgen.drawing.faults import Fault
from deckgen.layout.boxes import text_tables
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job
from deckgen.text.fitting import set_text, unwrapped_width
from deckgen.text.measuring import Style

BLANK = " "  # the content of a box that was given a colour and no text, and so is a shape
_STEP = 2 * MM  # widths go in steps, so that cards can share a backdrop


def content(job: Job, box: Box, faults: list[Fault]) -> str:
    if not box.text and (box.fill or box.stroke):
        return BLANK
    return job.filled(box.text)


def draw(job: Job, slot: Slot, words: str) -> Drawn:
    if pipe_tables.has_table(words):
        return text_tables.draw(job, slot, pipe_tables.split_at_tables(words))
    setter = job.assets.typesetter
    return set_text(setter, words, slot.style, slot.rect, slot.most, slot.least, slot.color, slot.box.valign, slot.name)


def shown(job: Job, name: str, box: Box, words: str) -> str:
    return wording(job, words)


def wording(job: Job, words: str) -> str:
    """The words with their emphasis, and the user's own icons among them, however they are spaced."""
    icons = []
    if "{" not in words and words.isprintable() and "  " not in words:
        return words.strip()  # its only spaces are plain and single
    if "{" in words:
        names = (name for line in markup.parse(words) for name, style in line.spans if style & markup.ICON)
        icons = [icon_identity(job, name) for name in names if job.assets.design.icons or job.assets.icons.is_own(name)]
    return " ".join([*words.split(), *icons])


def icon_identity(job: Job, name: str) -> str:
    try:
        return job.assets.icon(name).identity
    except ArtError:
        return ""  # a fault where it is drawn


def wanted_width(job: Job, box: Box, style: Style, words: str, squeeze: float) -> float:
    """The width that keeps a text on one line at its full size, or at two thirds of it when fully squeezed."""
    size = box.size * (1 - squeeze / 3)
    width = unwrapped_width(job.assets.typesetter, words, style) * size + 2 * box.padding
    if box.width and width <= box.width.points:
        return 0.0
    return math.ceil((width + box.radius / 2) / _STEP) * _STEP
