"""Sets text in a box: shrinks it to fit, and says so if it cannot."""

import math
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from card_data.common.errors import Remedy, counted, excerpt
from card_data.model.units import RGB
from deckgen.drawing.face import Drawn, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.text.measuring import Style, measure
from deckgen.text.paragraph import Paragraph
from deckgen.text.rows import DOWN, draw_rows
from deckgen.text.typesetter import Typesetter
from deckgen.text.wrapping import Spacing, Wrapped, spacing_of, unglued, widest, wrap

SMALLEST = 6.0
TOO_LONG = Remedy(
    'Shorten it, or use a larger size of card, or template = "plain".',
    "Shorten it, or choose a larger Size, or the look Plain.",
)
_SPACE = 0.3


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
    paragraphs = measure(setter, text, style, faults)
    spacing = spacing_of(paragraphs, style.line_height)
    width, height = max(rect.width, 0.01), rect.height
    size, (rows, used, broken) = _fit(paragraphs, spacing, width, height + 0.01, style, most, least)
    spare = height - used * size
    if broken:
        message = f'"{excerpt(broken)}" is wider than the box "{box}", even at {size:g} pt.'
        faults.append(Fault("overflow", message, "Shorten it, or put a space or a hyphen in it."))
    elif 0 < style.lines < len(rows):
        message = f'The text takes {len(rows)} lines, and the box "{box}" allows {style.lines}, even at {size:g} pt.'
        faults.append(Fault("overflow", message, "Shorten it, or give the box more lines or a lower min_size."))
    elif spare < -0.01:
        over = counted(math.ceil(-spare / (size * spacing.pitch)), "line")
        message = f'The text overflows the box "{box}" by {over}, even at {size:g} pt.'
        faults.append(Fault("overflow", message, TOO_LONG))
    top = rect.y
    if 0 < spare < math.inf:
        # Tall letters move the baseline only if they would otherwise leave the box.
        usual = (spare + (spacing.headroom + spacing.legroom) * size) * DOWN[valign] - spacing.headroom * size
        top += min(spare, max(0.0, usual))
    drawn = draw_rows(rows, Rect(rect.x, top, width, used * size), size, spacing.baseline, style.align, color)
    return drawn._replace(faults=faults) if faults else drawn


def _fit(
    paragraphs: list[Paragraph], spacing: Spacing, width: float, height: float, style: Style, most: float, least: float
) -> tuple[float, Wrapped]:
    length, lines = 0.0, style.lines or math.inf
    for paragraph in paragraphs:
        length += paragraph.edges[-1]
    slack = _SPACE + 2 * abs(paragraphs[0].trail) if paragraphs else _SPACE
    for size in sizes(most, least):
        if size <= least:
            break
        # Even with no room lost at the ends of lines, it would not fit.
        if math.ceil(length / (width / size + slack)) * spacing.height * size > height:
            continue
        wrapped = wrap(paragraphs, width / size, spacing, False)
        if not wrapped.broken and wrapped.height * size <= height and len(wrapped.rows) <= lines:
            return size, wrapped
    for paragraph in paragraphs:
        if paragraph.edges[-1] * size > width or paragraph.bullet:
            paragraph.crowd()
    wrapped = wrap(paragraphs, width / size, spacing)
    is_over = wrapped.height * size > height or len(wrapped.rows) > lines
    if (is_over or style.crowded) and any(paragraph.glued for paragraph in paragraphs):
        freer = wrap(list(map(unglued, paragraphs)), width / size, spacing)
        if len(freer.rows) < len(wrapped.rows):
            return size, freer
    return size, wrapped


def unwrapped_width(setter: Typesetter, text: str, style: Style) -> float:
    """In ems."""
    return widest(measure(setter, text, style, []))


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
    paragraphs = measure(setter, text, style, faults)
    spacing = spacing_of(paragraphs, style.line_height)
    for paragraph in paragraphs:
        paragraph.crowd()
    rows, _, broken = wrap(paragraphs, width / size, spacing)
    if broken:
        message = f'"{excerpt(broken)}" is wider than the column.'
        faults.append(Fault("overflow", message, "Put a space or a hyphen in it."))
    rect, bottom, lines = Rect(0, 0, width, spacing.height * size), 0.0, []
    for _, group in groupby(rows, key=lambda row: id(row[0])):
        own = list(group)
        for index, (paragraph, start, end, top, indent) in enumerate(own):
            drawn = draw_rows([(paragraph, start, end, 0, indent)], rect, size, spacing.baseline, style.align, color)
            lines.append(SetLine(drawn.items, rect.height, top * size - bottom, index, len(own)))
            bottom = top * size + rect.height
    return lines
