"""Turns a drag of a box's edges into changes of the keys that place it. What it hangs on is never changed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from card_data.model.places import Table
from card_data.model.units import MM, Length, parse_length
from deckgen.drawing.geometry import Rect
from deckgen.editor.faces import Trace
from deckgen.layout.frames import left_behind

_LEAST = MM  # of a box's width and height
_STILL = 0.005
_MIRROR = {"left": "right", "right": "left"}


class _Axis(NamedTuple):
    """The keys along one direction, and the place of that direction in a `Rect`."""

    start: str
    end: str
    size: str
    follows: str
    precedes: str
    at: int


_AXES = (_Axis("left", "right", "width", "after", "before", 0), _Axis("top", "bottom", "height", "below", "above", 1))


def dragged(trace: Trace, card: Rect, name: str, written: Table, edges: Sequence[float]) -> Table:
    """The keys that move the box's left, top, right and bottom by so many points, each in the unit that it has."""
    changes: Table = {}
    frame = _frame(trace, card, name)
    for axis in _AXES:
        whole = frame[axis.at + 2]
        for key, points in _lengths(trace, card, name, axis, edges[axis.at], edges[axis.at + 2]).items():
            key = _MIRROR.get(key, key) if trace.stencil.is_mirrored else key
            changes[key] = _in_unit(points, whole, trace.stencil.scale, written.get(key))
    return changes


def _lengths(trace: Trace, card: Rect, name: str, axis: _Axis, low: float, high: float) -> dict[str, float]:
    box, rect = trace.stencil.composer.boxes[name], trace.rects[name]
    whole, shown = _frame(trace, card, name)[axis.at + 2], rect[axis.at + 2]
    if (lack := min(_LEAST, shown) - (shown + high - low)) > 0:
        low, high = (low - lack, high) if abs(low) > abs(high) else (low, high + lack)
    start, end, size = (getattr(box, key) for key in (axis.start, axis.end, axis.size))
    pull = bool(getattr(box, axis.precedes)) - bool(getattr(box, axis.follows))
    if size is None or (start and end):
        by_start = by_end = True
    else:
        by_start, by_end = (bool(start), bool(end)) if start or end else (pull < 0, pull > 0)
    lengths = {}
    if by_start and abs(low) > _STILL:
        lengths[axis.start] = (start.of(whole) if start else 0) + low
    if by_end and abs(high) > _STILL:
        lengths[axis.end] = (end.of(whole) if end else 0) - high
    if not by_start and not by_end and abs(low + high) > _STILL:  # it was centred
        lengths[axis.start] = rect[axis.at] + low - _origin(trace, card, name, axis)
    if size is not None and abs(high - low) > _STILL:
        # Between two sides, a size that is more than the room is only a limit.
        is_limit = start and end and isinstance(size, Length) and size.of(whole) > max(shown, shown + high - low) + 0.1
        if not is_limit:
            lengths[axis.size] = shown + high - low
    return lengths


def _frame(trace: Trace, card: Rect, name: str) -> Rect:
    box = trace.stencil.composer.boxes[name]
    return trace.rects.get(box.inside) or (card if box.bleed else card.inset(trace.stencil.margin))


def _origin(trace: Trace, card: Rect, name: str, axis: _Axis) -> float:
    """What the box's start is measured from. A hidden box hands on its own origin."""
    other = getattr(trace.stencil.composer.boxes[name], axis.follows)
    if not other:
        frame = _frame(trace, card, name)
        if name in trace.rects:
            return frame[axis.at]
        room = frame.x, frame.y, frame.right, frame.bottom
        return left_behind(trace.stencil.composer.boxes[name], frame, room)[axis.at + 2]
    if other in trace.rects:
        return trace.rects[other][axis.at] + trace.rects[other][axis.at + 2]
    return _origin(trace, card, other, axis)


def _in_unit(points: float, whole: float, scale: float, written: object) -> str | float:
    unit = re.search(r'(%|mm|cm|in|pt|")', written.lower()) if isinstance(written, str) else None
    if unit and unit[0] == "%" and whole:
        return f"{round(100 * points / whole, 2) + 0:g}%"
    if unit and unit[0] != "%":
        return f"{round(points / scale / parse_length(f'1{unit[0]}').points, 3) + 0:g}{unit[0]}"
    millimetres = round(points / scale / MM, 2)
    return int(millimetres) if millimetres.is_integer() else millimetres
