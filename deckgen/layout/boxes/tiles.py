"""Stats as tiles, each a large value under its label."""

import math
import re

from card_data.model.units import MM
from card_data.wording.markup import plain
from deckgen.drawing import paths
from deckgen.drawing.colors import GREY, shows_on_white, tint
from deckgen.drawing.face import Drawn, Item, Shape, moved
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.column_widths import share_out
from deckgen.layout.job import Job
from deckgen.text.fitting import SMALLEST, set_text
from deckgen.text.measuring import measure
from deckgen.text.wrapping import narrowest, widest

_GAP, _PADDING = 1.4 * MM, 1 * MM
_LINE = 1.1
_ICON = re.compile(r"\A\{icon:[^{}]*\}\Z")
_WORD = re.compile(r"[^\W\d]{3}|.{8}")  # such a value is set smaller than a number
_BEST_SHAPE = 1.8  # a tile's width over its height
_RAGGED = 0.8  # how much a short last row counts against a shape


def _label_size(size: float) -> float:
    return max(SMALLEST, round(math.sqrt(size) * 2.9) / 2)


def _word_size(size: float) -> float:
    return min(size, round(math.sqrt(size) * 5.6) / 2)


def tile_height(size: float, stats: tuple[tuple[str, str], ...]) -> float:
    """Of a tile whose box is as high as it needs."""
    return (_label_size(size) * any(label for label, _ in stats) + size) * _LINE + 2 * _PADDING


def draw_tiles(job: Job, slot: Slot, stats: tuple[tuple[str, str], ...]) -> Drawn:
    """In rows of one height, which together fill the box."""
    setter, rect, color = job.assets.typesetter, slot.rect, slot.color
    style = slot.style._replace(italic=False, align="center", line_height=_LINE, lines=0)
    label_style, value_style = style._replace(weight="semibold", caps=True), style._replace(weight="black")
    measured = [(measure(setter, a, label_style, []), measure(setter, b, value_style, [])) for a, b in stats]
    count = _per_row(len(stats), slot)
    rows = math.ceil(len(stats) / count)
    height = tile_height(slot.most, stats) if rect.height == math.inf else (rect.height - _GAP * (rows - 1)) / rows
    most = slot.most
    while most > slot.least and tile_height(most, stats) > height + 0.1:
        most = max(slot.least, most - 0.5)
    small, is_dark = _label_size(most), shows_on_white(color)
    fill = tint(color, 0.12) if is_dark and not job.assets.low_ink else None
    plates: list[Item] = []
    items: list[Item] = []
    faults: list[Fault] = []
    for number, start in enumerate(range(0, len(stats), count)):
        row, pairs = stats[start : start + count], measured[start : start + count]
        sizes = [
            max(slot.least, _word_size(most) if _WORD.search(plain(_ICON.sub("", value))) else most) for _, value in row
        ]
        needs = [max(widest(a) * small, widest(b) * size) for (a, b), size in zip(pairs, sizes, strict=True)]
        tight = [max(narrowest(a) * SMALLEST, narrowest(b) * slot.least) + 0.01 for a, b in pairs]
        room = rect.width - _GAP * (len(row) - 1) - 2 * _PADDING * len(row)
        x, y = 0.0, rect.y + number * (height + _GAP)
        for (label, value), size, width in zip(row, sizes, share_out(room, needs, tight, even=True), strict=True):
            left = rect.right - x - width - 2 * _PADDING if slot.right_to_left else rect.x + x
            tile = Rect(left, y, width + 2 * _PADDING, height)
            inner = tile.inset(_PADDING)
            above = inner._replace(height=max(small * _LINE, inner.height - most * _LINE))
            ink = GREY if is_dark else color
            head = set_text(setter, label, label_style, above, small, SMALLEST, ink, box=slot.name)
            if head.faults:  # it needs a second line, which the value gives up
                head = set_text(setter, label, label_style, inner, SMALLEST, SMALLEST, ink, box=slot.name)
            used = head.extent.height
            below = inner._replace(y=inner.y + used, height=inner.height - used)
            body = set_text(setter, value, value_style, below, size, slot.least, color, box=slot.name)
            line = min(below.height, max(body.extent.height, most * _LINE))
            drop = (below.height - line) / 2
            plates.append(Shape(paths.rectangle(tile, _GAP), fill, None if fill else Stroke(tint(color, 0.45))))
            items += [moved(head.items, 0, drop), moved(body.items, 0, drop + (line - body.extent.height) / 2)]
            faults += [*head.faults, *body.faults]
            x += tile.width + _GAP
    return Drawn(plates + items, rect._replace(height=rows * (height + _GAP) - _GAP), SMALLEST, faults)


def _per_row(count: int, slot: Slot) -> int:
    """Rows are as even as they can be. In a box of a set height, there are as many as give tiles the best shape."""
    width, height = slot.rect.width, slot.rect.height
    choices = [math.ceil(count / math.ceil(count / columns)) for columns in range(1, slot.box.columns + 1)]
    if slot.box.height == "auto" or min(width, height) <= 0:
        return choices[-1]

    def misshape(across: int) -> float:
        shape = width / across / (height / math.ceil(count / across))
        return abs(math.log(shape / _BEST_SHAPE)) + _RAGGED * bool(count % across)

    return min(choices, key=misshape)
