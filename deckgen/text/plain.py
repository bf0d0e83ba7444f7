"""A quick way to set the commonest text: words of one font that fit their box.

It gives what `fitting` would, and leaves to it any text that must be justified, crowded or broken within a word.
"""

import math
from bisect import bisect_right
from functools import partial
from itertools import accumulate

from card_data.model.units import RGB
from deckgen.drawing.face import Drawn, Text
from deckgen.drawing.geometry import Rect
from deckgen.text.measuring import PlainWords, Style
from deckgen.text.rows import ACROSS, DOWN, quick_run
from deckgen.text.wrapping import usual_spacing

# These cost a third of what the classes' own constructors do.
_rect = partial(tuple.__new__, Rect)
_drawn = partial(tuple.__new__, Drawn)


def set_plain(
    plain: PlainWords, style: Style, rect: Rect, sizes: tuple[float, ...], color: RGB, valign: str
) -> Drawn | None:
    """At the largest of the sizes that fits. The least of them is left to `fitting`, unless it is also the largest."""
    words, space = plain
    origin, top, width, height = rect
    gap, spacing = space.width, usual_spacing(style.line_height)
    edges = list(accumulate([word.width + gap for word in words], initial=0.0))
    beyond = gap + style.tracking  # what an edge counts after a row's last letter
    if (edges[-1] - beyond) * sizes[0] <= width and spacing.height * sizes[0] <= height + 0.01:
        size, ends = sizes[0], [len(words)]
    elif style.align == "justify" or not (fitted := _fit(edges, beyond, rect, style, sizes)):
        return None
    else:
        size, ends = fitted
    used = len(ends) * spacing.pitch * size
    if 0 < height - used < math.inf:
        top += (height - used) * DOWN[valign]
    cut, across = space.shaper.cut, ACROSS.get(style.align, 0.0)
    runs, start, longest, y = [], 0, 0.0, top + spacing.baseline * size
    for end in ends:
        length = (edges[end] - edges[start] - beyond) * size
        if length > longest:
            longest = length
        x = origin + (width - length) * across
        runs.append(quick_run((x, y, cut, size, color, words[start:end], 1.0, 0.0, space)))
        start, y = end, y + spacing.pitch * size
    extent = _rect((origin + (width - longest) * across, top, longest, used))
    return _drawn(([Text(runs)], extent, size, ()))


def _fit(
    edges: list[float], beyond: float, rect: Rect, style: Style, sizes: tuple[float, ...]
) -> tuple[float, list[int]] | None:
    """A size, and the word that each row ends before."""
    count = len(edges) - 1
    for size in sizes[:-1]:
        room, most_rows = rect.width / size + beyond + 1e-9, (rect.height + 0.01) / (style.line_height * size)
        if style.lines:
            most_rows = min(most_rows, style.lines)
        if edges[-1] > room * most_rows:
            continue  # even with no room lost at the ends of rows
        ends, start = [], 0
        while start < count:
            end = bisect_right(edges, edges[start] + room, start) - 1
            if end <= start:
                return None
            ends.append(start := end)
        if len(ends) <= most_rows:
            return size, ends
    return None
