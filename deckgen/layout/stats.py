"""The stat row: small labels over large values."""

import math

from card_data.model.templates import Box
from card_data.model.units import MM, RGB
from deckgen.drawing import paths
from deckgen.drawing.colors import GREY, WHITE, contrast, tint
from deckgen.drawing.face import Item, Rect, Shape
from deckgen.layout.studio import Pen
from deckgen.text.fitting import SMALLEST, Drawn, set_text, sizes
from deckgen.text.measuring import Style, measure
from deckgen.text.wrapping import narrowest, widest

_GAP = 2 * MM
_LINE = 1.1
_LONG = 30  # a value of more characters is a phrase, and is set lighter


def draw_stats(
    pen: Pen, box: Box, stats: list[tuple[str, str]], rect: Rect, most: float, least: float, color: RGB
) -> Drawn:
    """As many rows as it takes. Values shrink first, and wrap only at the least size."""
    align = "left" if box.blanks else "center"
    label_style = Style(box.font, "semibold", False, True, align, _LINE)
    value_style = Style(box.font, "bold" if box.blanks else "black", False, box.caps, align, _LINE)
    label_size = max(SMALLEST, most / 2)
    label_color = GREY if contrast(color, WHITE) > 2 else color
    # A narrow card takes fewer to a row, rather than break a word.
    measured = [(measure(pen, label, label_style), measure(pen, value, value_style)) for label, value in stats]
    words = [max(narrowest(a) * label_size, narrowest(b) * least) for a, b in measured]
    for columns in range(box.columns, 0, -1):
        count = math.ceil(len(stats) / math.ceil(len(stats) / columns))
        if all(sum(words[at : at + count]) + _GAP * count <= rect.width for at in range(0, len(stats), count)):
            break
    items: list[Item] = []
    rules: list[tuple[float, float, float, float]] = []
    top, smallest = rect.y, most
    for start in range(0, len(stats), count):
        row, pairs = stats[start : start + count], measured[start : start + count]
        room = rect.width - _GAP * (len(row) - box.blanks)
        for size in sizes(most, least):
            needs = [max(widest(a) * label_size, widest(b) * size) for a, b in pairs]
            if sum(needs) <= room:
                break
        tight = [max(narrowest(a) * label_size, narrowest(b) * size) for a, b in pairs]
        widths = share_out(room, needs, tight, even=True)
        x, bottom, smallest = rect.x + _GAP / 2 * (not box.blanks), top, min(smallest, size)
        starts = []
        for (label, value), width in zip(row, widths, strict=True):
            head = set_text(pen, label, label_style, Rect(x, top, width, math.inf), label_size, label_size, label_color)
            below = head.extent.bottom + (most - size) * 0.45 * (sum(needs) <= room)
            style = value_style._replace(weight="semibold") if len(value) > _LONG else value_style
            body = set_text(pen, value, style, Rect(x, below, width, math.inf), size, size, color)
            items += head.items + body.items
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
        pen.fault("overflow", f'The stats overflow the box "{pen.box}".', "Use fewer or shorter stats.")
    items.append(Shape(paths.lines(rules), stroke=tint(color, 0.4)))
    return Drawn(items, Rect(rect.x, rect.y, rect.width, bottom - rect.y), min(smallest, label_size))


def share_out(room: float, needs: list[float], tight: list[float], even: bool = False) -> list[float]:
    """Widths that fill `room`: what each needs if there is enough, and else at least its `tight` width."""
    if even and max(needs) * len(needs) <= room:
        return [room / len(needs)] * len(needs)
    if sum(needs) <= room:
        return [need + (room - sum(needs)) / len(needs) for need in needs]
    if sum(tight) >= room:
        return [width * room / (sum(tight) or 1) for width in tight]
    # The narrow ones keep their whole width, and the wide ones share what is left.
    low, high = 0.0, max(needs)
    for _ in range(30):
        cap = (low + high) / 2
        if sum(max(least, min(need, cap)) for need, least in zip(needs, tight, strict=True)) > room:
            high = cap
        else:
            low = cap
    return [max(least, min(need, low)) for need, least in zip(needs, tight, strict=True)]
