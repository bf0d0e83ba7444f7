"""Sets text in a box: shrinks it to fit, and says so if it cannot."""

import math
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.units import RGB
from deckgen.drawing.face import Drawn, Item, Text
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.drawing.glyphs import GlyphRun
from deckgen.text.fonts import Cut
from deckgen.text.measuring import ICON_WIDTH, Style, measure
from deckgen.text.typesetter import Typesetter
from deckgen.text.wrapping import Row, wrap

SMALLEST = 6.0
_CAP_HEIGHT = 0.66
_SPACE = 0.3
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
_DOWN = {"top": 0.0, "middle": 0.5, "bottom": 1.0}


@lru_cache(maxsize=512)
def sizes(most: float, least: float) -> tuple[float, ...]:
    """The type sizes to try, largest first."""
    steps = [most]
    while steps[-1] > least:
        steps.append(max(least, steps[-1] - max(0.5, round(steps[-1] / 12) / 2)))
    return tuple(steps)


def set_text(
    setter: Typesetter,
    text: str,
    style: Style,
    rect: Rect,
    most: float,
    least: float,
    color: RGB,
    valign: str = "top",
    box: str = "",
) -> Drawn:
    """Markup at the largest size that fits. A `rect` of infinite height takes any number of lines."""
    faults: list[Fault] = []
    lines = measure(setter, text, style, faults)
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
            message = f'"{excerpt(broken)}" is wider than the box "{box}", even at {size:g} pt.'
            faults.append(Fault("overflow", message, "Shorten it, or put a space or a hyphen in it."))
        else:
            over = math.ceil((used * size - height) / (size * style.line_height))
            message = f'The text overflows the box "{box}" by {over} line{"s" * (over > 1)}, even at {size:g} pt.'
            faults.append(
                Fault("overflow", message, 'Shorten it, or use a larger size of card, or template = "plain".')
            )
    top = rect.y + max(0.0, height - used * size) * _DOWN[valign] if height < math.inf else rect.y
    return draw_rows(rows, Rect(rect.x, top, width, used * size), size, style, color)._replace(faults=faults)


class SetLine(NamedTuple):
    """One line, drawn from (0, 0), with the `space` above it. Its paragraph has `of` lines, and `place` before it."""

    items: list[Item]
    height: float
    space: float
    place: int
    of: int


def set_lines(
    setter: Typesetter, text: str, style: Style, width: float, size: float, color: RGB, faults: list[Fault]
) -> list[SetLine]:
    """Markup as separate lines, for flowing over columns."""
    rows, _, broken = wrap(measure(setter, text, style, faults), width / size, style.line_height)
    if broken:
        faults.append(
            Fault("overflow", f'"{excerpt(broken)}" is wider than the column.', "Put a space or a hyphen in it.")
        )
    height, bottom, lines = style.line_height * size, 0.0, []
    for _, group in groupby(rows, key=lambda row: id(row[0])):
        paragraph = list(group)
        for index, (line, start, end, top, indent) in enumerate(paragraph):
            drawn = draw_rows([(line, start, end, 0, indent)], Rect(0, 0, width, height), size, style, color)
            lines.append(SetLine(drawn.items, height, top * size - bottom, index, len(paragraph)))
            bottom = top * size + height
    return lines


def draw_rows(rows: list[Row], rect: Rect, size: float, style: Style, color: RGB) -> Drawn:
    """Wrapped rows, with `top` 0 at the top of `rect`."""
    runs: list[GlyphRun] = []
    items: list[Item] = [Text(runs)]
    across, origin, width, widest = _ACROSS[style.align], rect.x, rect.width, 0.0
    first_baseline = rect.y + (style.line_height + _CAP_HEIGHT) / 2 * size
    for (text, edges, parts, bullet, _), start, end, top, indent in rows:
        used = (edges[end] - edges[start] + indent) * size
        x, y = origin + (width - used) * across, first_baseline + top * size
        if used > widest:
            widest = used
        if len(parts) == 1 and not bullet and type(only := parts[0][1]) is Cut:
            runs.append(GlyphRun(x, y, only, size, color, text[start:end]))
            continue
        if bullet and not start and isinstance(cut := bullet.parts[0][1], Cut):
            runs.append(GlyphRun(x, y, cut, size, color, bullet.text + " "))
        x += indent * size
        at = start
        for stop, face in parts:
            if stop <= at:
                continue
            here = x + (edges[at] - edges[start]) * size
            if stop > end:
                stop = end
            if isinstance(face, Cut):
                runs.append(GlyphRun(here, y, face, size, color, text[at:stop]))
            else:
                spot = Rect(here + (ICON_WIDTH - 0.95) / 2 * size, y - 0.8 * size, 0.95 * size, 0.95 * size)
                items.append(face(spot, color))
            if (at := stop) == end:
                break
    return Drawn(items, Rect(origin + (width - widest) * across, rect.y, widest, rect.height), size)
