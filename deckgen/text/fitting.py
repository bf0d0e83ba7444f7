"""Sets text in a box: shrinks it to fit, and says so if it cannot."""

import math
from functools import lru_cache
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.units import RGB
from deckgen.drawing.face import Item, Rect, Run, Text
from deckgen.layout.pictures import place_icon
from deckgen.layout.studio import Pen
from deckgen.pdf.fonts import Cut
from deckgen.text.measuring import ICON_WIDTH, Style, measure
from deckgen.text.wrapping import Row, wrap

SMALLEST = 6.0
_CAP_HEIGHT = 0.66
_SPACE = 0.3
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
_DOWN = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


class Drawn(NamedTuple):
    """Some content, the room that it takes, and its smallest type."""

    items: list[Item]
    extent: Rect
    size: float


@lru_cache(maxsize=512)
def sizes(most: float, least: float) -> tuple[float, ...]:
    """The type sizes to try, largest first."""
    steps = [most]
    while steps[-1] > least:
        steps.append(max(least, steps[-1] - max(0.5, round(steps[-1] / 12) / 2)))
    return tuple(steps)


def set_text(
    pen: Pen, text: str, style: Style, rect: Rect, most: float, least: float, color: RGB, valign: str = "top"
) -> Drawn:
    """Markup at the largest size that fits. A `rect` of infinite height takes any number of lines."""
    lines = measure(pen, text, style)
    width, height = max(rect.width, 0.01), rect.height
    length = sum([line.edges[-1] for line in lines])
    unbreakable = text.isascii() and text.isalnum()
    for size in sizes(most, least):
        # Even with no room lost at the ends of lines, it would not fit.
        if size > least and math.ceil(length / (width / size + _SPACE)) * style.line_height * size > height + 0.01:
            continue
        if size > least and unbreakable and length * size > width + 0.01:
            continue
        rows, used, broken = wrap(lines, width / size, style.line_height)
        if used * size <= height + 0.01 and not broken:
            break
    else:
        if broken:
            message = f'"{excerpt(broken)}" is wider than the box "{pen.box}", even at {size:g} pt.'
            pen.fault("overflow", message, "Shorten it, or put a space or a hyphen in it.")
        else:
            over = math.ceil((used * size - height) / (size * style.line_height))
            message = f'The text overflows the box "{pen.box}" by {over} line{"s" * (over > 1)}, even at {size:g} pt.'
            pen.fault("overflow", message, 'Shorten it, or use a larger size of card, or template = "plain".')
    top = rect.y + max(0.0, height - used * size) * _DOWN[valign] if height < math.inf else rect.y
    return draw_rows(rows, Rect(rect.x, top, width, used * size), size, style, color)


def draw_rows(rows: list[Row], rect: Rect, size: float, style: Style, color: RGB) -> Drawn:
    """Wrapped rows, with `top` 0 at the top of `rect`."""
    runs: list[Run] = []
    items: list[Item] = [Text(runs)]
    across, origin, width, widest = _ACROSS[style.align], rect.x, rect.width, 0.0
    first_baseline = rect.y + (style.line_height + _CAP_HEIGHT) / 2 * size
    for (text, edges, parts, bullet, _), start, end, top, indent in rows:
        used = (edges[end] - edges[start] + indent) * size
        x, y = origin + (width - used) * across, first_baseline + top * size
        if used > widest:
            widest = used
        if len(parts) == 1 and not bullet and type(only := parts[0][1]) is Cut:
            runs.append((x, y, only, size, color, text[start:end]))
            continue
        if bullet and not start and isinstance(cut := bullet.parts[0][1], Cut):
            runs.append((x, y, cut, size, color, bullet.text + " "))
        x += indent * size
        at = start
        for stop, face in parts:
            if stop <= at:
                continue
            here = x + (edges[at] - edges[start]) * size
            if stop > end:
                stop = end
            if isinstance(face, Cut):
                runs.append((here, y, face, size, color, text[at:stop]))
            else:
                spot = Rect(here + (ICON_WIDTH - 0.95) / 2 * size, y - 0.8 * size, 0.95 * size, 0.95 * size)
                items.append(place_icon(face, spot, color))
            if (at := stop) == end:
                break
    return Drawn(items, Rect(origin + (width - widest) * across, rect.y, widest, rect.height), size)
