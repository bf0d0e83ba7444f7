"""Works out where each box of a template lies."""

from collections.abc import Container
from graphlib import CycleError, TopologicalSorter
from typing import Any, get_type_hints

from card_data.common.errors import Mistake, suggest
from card_data.model.cards import Points
from card_data.model.design.templates import Box
from card_data.model.finishes import Shadow
from card_data.model.units import Length
from deckgen.drawing.geometry import Rect
from deckgen.text.fitting import SMALLEST

RELATIONS = ("inside", "below", "above", "after", "before")
_IN_POINTS = {key for key, hint in get_type_hints(Box, include_extras=True).items() if hint in (Points, Points | None)}
_OTHER_SIDE = {"left": "right", "right": "left"}
_DEFAULT_LEAST = 7.0
_INSET = 0.05  # of the longer side: a box that is no further from the margin stands at it
# What others measure from: left, top, right, bottom.
_Edges = tuple[float, float, float, float]


class RelationError(Mistake):
    """Boxes refer to one that does not exist, or to each other in a circle."""

    def __init__(self, box: str, key: str, message: str, fix: str) -> None:
        super().__init__(message, fix)
        self.box, self.key = box, key


def least_size(box: Box) -> float:
    return min(box.size, box.min_size or _DEFAULT_LEAST)


def scaled(box: Box, scale: float) -> Box:
    """The box on a card of another size. Its outline keeps its width, and type stays large enough to read."""
    if scale == 1:
        return box
    changes: dict[str, Any] = {}
    for key, value in box:
        if isinstance(value, Length):
            changes[key] = Length(value.points * scale, value.share)
        elif key in _IN_POINTS and key != "stroke_width" and value:
            changes[key] = value * scale
    if box.shadow:
        x, y, blur, color = box.shadow
        changes["shadow"] = Shadow(x * scale, y * scale, blur * scale, color)
    least = least_size(box)
    changes["size"] = max(min(box.size, SMALLEST), round(box.size * scale * 4) / 4)
    changes["min_size"] = min(least, max(SMALLEST, round(least * scale * 4) / 4))
    return box.model_copy(update=changes)


def mirrored(box: Box) -> Box:
    """The box on a card that reads from right to left. Its pictures are not flipped."""
    changes: dict[str, Any] = {"left": box.right, "right": box.left, "after": box.before, "before": box.after}
    changes |= {"align": _OTHER_SIDE.get(box.align, box.align), "rotate": -box.rotate % 360}
    if isinstance(box.points, tuple):
        changes["points"] = tuple((1 - across, down) for across, down in box.points)
    return box.model_copy(update=changes)


def placing_order(boxes: dict[str, Box]) -> list[str]:
    """The names, each after those that it is measured from."""
    needs = {}
    for name, box in boxes.items():
        needs[name] = [getattr(box, key) for key in RELATIONS if getattr(box, key)]
        for key in RELATIONS:
            if (other := getattr(box, key)) and other not in boxes:
                raise RelationError(name, key, f'There is no box "{other}".', suggest(other, boxes))
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        message = f"These boxes are measured from each other: {', '.join(error.args[1][1:])}."
        raise RelationError(error.args[1][0], "", message, "Give one of them a fixed place.") from None


def _span(
    low: float, high: float, whole: float, start: Length | None, end: Length | None, size: float | None, pull: int
) -> tuple[float, float]:
    """A box's start and size along one axis. `pull` is -1, 0 or 1: the side that it keeps to if it gives none."""
    low, high = low + (start.of(whole) if start else 0), high - (end.of(whole) if end else 0)
    if size is None:
        return low, high - low
    if start and end:
        return low, min(size, high - low)
    side = -1 if start else 1 if end else pull
    return low + (high - low - size) * (side + 1) / 2, size


def left_behind(box: Box, frame: Rect, room: _Edges) -> _Edges:
    """What others measure from if a box is hidden: its far edges, so that they take its place.

    Its gap from a neighbour goes with it, and so does a small one from the margin.
    """
    left, top, right, bottom = room
    least = _INSET * max(frame.width, frame.height)
    if not (box.after or box.before):
        x, width = _span(left, right, frame.width, box.left, box.right, box.width and box.width.of(frame.width), 0)
        left, right = x if x - left > least else left, x + width if right - x - width > least else right
    if not (box.below or box.above):
        size = 0.0 if box.height == "auto" else box.height and box.height.of(frame.height)
        y, height = _span(top, bottom, frame.height, box.top, box.bottom, size, 0)
        top, bottom = y if y - top > least else top, y + height if bottom - y - height > least else bottom
    return right, bottom, left, top


def place_boxes(
    boxes: dict[str, Box],
    order: list[str],
    card: Rect,
    margin: float,
    shown: Container[str],
    widths: dict[str, float],
    heights: dict[str, float],
    squeeze: float,
) -> tuple[dict[str, Rect], str]:
    """Each shown box's rectangle, and the name of a hidden box whose neighbours above and below collide.

    `widths` are what texts would like, and `heights` those of the `auto` boxes.
    `squeeze` runs from 0 to 1, where each is at its `min_height`.
    """
    rects: dict[str, Rect] = {}
    edges: dict[str, _Edges] = {}
    crushed = ""
    for name in order:
        box = boxes[name]
        frame = rects.get(box.inside) or (card if box.bleed else card.inset(margin))
        left = edges[box.after][2] if box.after else frame.x
        top = edges[box.below][3] if box.below else frame.y
        right = edges[box.before][0] if box.before else frame.right
        bottom = edges[box.above][1] if box.above else frame.bottom
        if name not in shown:
            edges[name] = left_behind(box, frame, (left, top, right, bottom))
            if box.below and box.above and top > bottom + 0.01:
                crushed = name
            continue
        height = heights.get(name, 0.0) if box.height == "auto" else box.height and box.height.of(frame.height)
        if box.max_height and height is not None:
            height = min(height, box.max_height.of(frame.height))
        if box.min_height and height is not None:
            height += (min(height, box.min_height.of(frame.height)) - height) * squeeze
        width = box.width and box.width.of(frame.width)
        if width and box.max_width:
            width = max(width, min(widths.get(name, 0), box.max_width.of(frame.width)))
        x, width = _span(left, right, frame.width, box.left, box.right, width, bool(box.before) - bool(box.after))
        y, height = _span(top, bottom, frame.height, box.top, box.bottom, height, bool(box.above) - bool(box.below))
        rects[name] = Rect(x, y, width, height)
        edges[name] = x, y, x + width, y + height
    return rects, crushed
