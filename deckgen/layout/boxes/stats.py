"""The stat row: small labels over large values."""

import math

from card_data.model.design.templates import Box
from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import GREY, shows_on_white, tint
from deckgen.drawing.face import Drawn, Item, Shape
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.boxes.text import wording
from deckgen.layout.boxes.tiles import draw_tiles
from deckgen.layout.column_widths import share_out
from deckgen.layout.job import Job
from deckgen.text.fitting import SMALLEST, set_text, sizes
from deckgen.text.measuring import measure
from deckgen.text.wrapping import narrowest, widest

# Each stat's label and value.
Stats = tuple[tuple[str, str], ...]
_GAP = 2 * MM
_LINE = 1.1
_LONG = 30  # a value of more characters is a phrase, and is set lighter


def content(job: Job, box: Box, faults: list[Fault]) -> Stats:
    scope = job.scope
    listed = box.stats or (scope.look.stats if scope.look else None)
    stats = job.own_stats(scope) if listed is None else listed
    if box.blanks:
        return tuple((scope.fill(stat.label, ""), scope.fill(stat.value, "")) for stat in stats)
    return tuple(scope.stats(stats)) if stats else ()


def shown(job: Job, name: str, box: Box, stats: Stats) -> object:
    return [(wording(job, label), wording(job, value)) for label, value in stats]


def draw(job: Job, slot: Slot, stats: Stats) -> Drawn:
    """As many rows as it takes. Values shrink first, and wrap only at the least size."""
    if slot.box.tiles and not slot.box.blanks:
        return draw_tiles(job, slot, stats)
    setter, box, rect, most, color = job.assets.typesetter, slot.box, slot.rect, slot.most, slot.color
    style = slot.style._replace(italic=False, align="start" if box.blanks else "center", line_height=_LINE, lines=0)
    label_style = style._replace(weight="semibold", caps=True)
    value_style = style._replace(weight="bold" if box.blanks else "black")
    label_size = max(SMALLEST, most / 2)
    label_color = GREY if shows_on_white(color) else color
    measured = [(measure(setter, a, label_style, []), measure(setter, b, value_style, [])) for a, b in stats]
    count = _per_row([max(narrowest(a) * label_size, narrowest(b) * slot.least) for a, b in measured], box, rect.width)
    items: list[Item] = []
    faults: list[Fault] = []
    rules: list[tuple[float, float, float, float]] = []
    top, smallest = rect.y, most
    for start in range(0, len(stats), count):
        row, pairs = stats[start : start + count], measured[start : start + count]
        if slot.right_to_left:
            row, pairs = row[::-1], pairs[::-1]
        room = rect.width - _GAP * (len(row) - 1 if box.blanks else len(row))
        for size in sizes(most, slot.least):
            needs = [max(widest(a) * label_size, widest(b) * size) for a, b in pairs]
            if sum(needs) <= room:
                break
        tight = [max(narrowest(a) * label_size, narrowest(b) * size) for a, b in pairs]
        widths = share_out(room, needs, tight, even=True)
        drop = (most - size) * 0.45 if sum(needs) <= room else 0.0
        x, bottom, smallest = rect.x if box.blanks else rect.x + _GAP / 2, top, min(smallest, size)
        starts = []
        for (label, value), width in zip(row, widths, strict=True):
            above = Rect(x, top, width, math.inf)
            head = set_text(setter, label, label_style, above, label_size, label_size, label_color, box=slot.name)
            style = value_style._replace(weight="semibold") if len(value) > _LONG else value_style
            below = Rect(x, head.extent.bottom + drop, width, math.inf)
            body = set_text(setter, value, style, below, size, size, color, box=slot.name)
            items += head.items + body.items
            faults += [*head.faults, *body.faults]
            bottom = max(bottom, body.extent.bottom, head.extent.bottom + most * _LINE)
            starts.append(x)
            x += width + _GAP
        if box.blanks:
            bottom += 0.6 * MM
            rules += [(x, bottom, x + width, bottom) for x, width in zip(starts, widths, strict=True)]
        else:
            rules += [(x - _GAP / 2, top + 1, x - _GAP / 2, bottom - 1) for x in starts[1:]]
            bottom += 0.7 * MM
            rules.append((rect.x, bottom, rect.right, bottom))
        top = bottom + (1.4 if box.blanks else 0.9) * MM
    if bottom > rect.bottom + 0.01:
        faults.append(Fault("overflow", f'The stats overflow the box "{slot.name}".', "Use fewer or shorter stats."))
    items.append(Shape(paths.lines(rules), stroke=Stroke(tint(color, 0.4))))
    return Drawn(items, Rect(rect.x, rect.y, rect.width, bottom - rect.y), min(smallest, label_size), faults)


def _per_row(words: list[float], box: Box, width: float) -> int:
    """A narrow card takes fewer to a row, rather than break a word. `words` holds each stat's widest."""
    for columns in range(box.columns, 0, -1):
        count = math.ceil(len(words) / math.ceil(len(words) / columns))
        if all(sum(words[at : at + count]) + _GAP * count <= width for at in range(0, len(words), count)):
            break
    return count
