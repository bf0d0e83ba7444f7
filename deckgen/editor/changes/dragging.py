"""Turns a drag of a box's edges into changes of the keys that place it. It is to do the same on every card."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from card_data.model.places import Table
from card_data.model.units import MM, Length, parse_length
from deckgen.drawing.geometry import Rect
from deckgen.editor.faces import Trace
from deckgen.layout.frames import left_behind

_LEAST = MM  # of a box's width and height
_MOST_OVERLAP = 1.6 * MM  # with a neighbour that some cards may lack
_STILL = 0.005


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
        lengths = _lengths(trace, card, name, axis, edges[axis.at], edges[axis.at + 2])
        freed = _freed(trace, frame, name, lengths) if axis.at == 0 else []
        for key, points in (_as_limits(trace, name, whole, lengths) if axis.at else lengths).items():
            key = trace.stencil.written(key)
            changes[key] = _in_unit(points, whole, trace.stencil.scale, written.get(key))
        changes |= {trace.stencil.written(key): "" for key in freed}
    return changes


def _freed(trace: Trace, frame: Rect, name: str, lengths: dict[str, float]) -> list[str]:
    """An edge that is dragged over a neighbour lets go of it, or it would run off the cards that lack that neighbour.

    The result is those relations. Their lengths are changed to be from the frame.
    """
    box, freed = trace.stencil.composer.boxes[name], []
    for key, relation in (("left", "after"), ("right", "before")):
        if lengths.get(key, 0) < -_MOST_OVERLAP and (other := trace.rects.get(getattr(box, relation))):
            lengths[key] += other.right - frame.x if key == "left" else frame.right - other.x
            freed.append(relation)
    return freed


def _as_limits(trace: Trace, name: str, whole: float, lengths: dict[str, float]) -> dict[str, float]:
    """Where each card gives a box the height that it can spare, a drag sets the least or the most of that."""
    if "height" not in lengths or not isinstance(trace.stencil.altered.get(name, {}).get("height"), Length):
        return lengths
    box, height = trace.stencil.composer.boxes[name], lengths.pop("height")
    is_larger = height > trace.rects[name].height
    if is_larger or (box.min_height and box.min_height.of(whole) > height):
        lengths["min_height"] = height
    if not is_larger or (box.max_height and box.max_height.of(whole) < height):
        lengths["max_height"] = height
    return lengths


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
