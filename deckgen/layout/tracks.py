"""Tracks: a strip of numbers for a clip or a counter, or a ring of dots."""

import math
import re

from card_data.common.errors import excerpt
from card_data.model.templates import Box
from card_data.model.units import MM, RGB
from deckgen.drawing import paths
from deckgen.drawing.colors import readable_on, tint
from deckgen.drawing.face import Item, Rect, Shape
from deckgen.layout.studio import Pen
from deckgen.text.fitting import SMALLEST, Drawn, set_text
from deckgen.text.measuring import Style

_LEAST_HEIGHT = 2.9 * MM
_LEAST_WIDTH = 3.8 * MM
_LEAST_LANE = 5.5 * MM
_MOST_DOTS = 100


def _number(pen: Pen, written: str) -> int | None:
    text = pen.scope.fill(written, "").strip("† ").replace("−", "-")
    if re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        return int(text)
    if text:
        pen.fault("value", f'The track "{pen.box}" needs a whole number, not "{excerpt(text)}".', "Write one.")
    return None


def draw_track(pen: Pen, box: Box, rect: Rect, color: RGB) -> Drawn:
    first, mark = _number(pen, box.first) or 0, _number(pen, box.mark)
    last = max(_number(pen, box.last) or 0, box.least, first)
    if box.ring:
        return Drawn(_ring(pen, rect, range(first, last + 1), mark, color), Rect(*rect[:2], 0, 0), box.size)
    upright = rect.height > rect.width
    length, breadth = (rect.height, rect.width) if upright else (rect.width, rect.height)
    in_lane = max(2, int(length / (_LEAST_HEIGHT if upright else _LEAST_WIDTH)))
    room = in_lane * max(1, int(breadth / _LEAST_LANE))
    # A track that is too long to number in ones counts in fives, tens and so on.
    step = next(s for power in range(11) for s in (10**power, 5 * 10**power) if math.ceil((last - first) / s) < room)
    numbers = [*range(first, last, step), last]
    lanes = math.ceil(len(numbers) / in_lane)
    in_lane = math.ceil(len(numbers) / lanes)
    along, across = length / in_lane, breadth / lanes
    cells: list[Item] = []
    words: list[Item] = []
    smallest, style = box.size, Style(box.font, "black", align="center", line_height=1)
    for index, number in enumerate(numbers):
        lane, place = divmod(index, in_lane)
        if upright:
            cell = Rect(rect.x + lane * across, rect.bottom - (place + 1) * along, across, along)
        else:
            cell = Rect(rect.x + place * along, rect.y + lane * across, along, across)
        ink, outline = color, paths.rectangle(cell.inset(0.5), 1 * MM)
        if pen.studio.low_ink:
            cells.append(
                Shape(outline, stroke=color if number == mark else tint(color, 0.4), width=0.4 + (number == mark))
            )
        elif number == mark:
            ink = readable_on(color)
            cells.append(Shape(outline, color))
        else:
            cells.append(Shape(outline, tint(color, 0.24 if number % 5 == 0 else 0.12)))
        drawn = set_text(pen, str(number).replace("-", "−"), style, cell.inset(0.6), box.size, SMALLEST, ink, "middle")
        words += drawn.items
        smallest = min(smallest, drawn.size)
    return Drawn(cells + words, rect, smallest)


def _ring(pen: Pen, rect: Rect, numbers: range, mark: int | None, color: RGB) -> list[Item]:
    if len(numbers) > _MOST_DOTS:
        pen.fault("limit", f'The ring "{pen.box}" is past the limit of {_MOST_DOTS} dots.', "Use a plain track.")
        return []
    reach = min(rect.width, rect.height) / 2
    radius = reach * min(0.11, 2.2 / (len(numbers) + 3))
    dots: list[Item] = []
    for index, number in enumerate(numbers):
        angle = math.tau * index / len(numbers)
        x = rect.x + rect.width / 2 + (reach - radius) * math.sin(angle)
        y = rect.y + rect.height / 2 - (reach - radius) * math.cos(angle)
        if mark is None or number > mark:
            dots.append(Shape(paths.circle(x, y, radius * 0.55), stroke=tint(color, 0.4), width=0.5))
        else:
            dots.append(Shape(paths.circle(x, y, radius * (0.55 if pen.studio.low_ink else 1)), color))
    return dots
