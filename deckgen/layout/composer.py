"""Lays a template's boxes out for one card after another, reusing all that they have in common."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from card_data.model.cards import Stat
from card_data.model.templates import Box
from card_data.model.units import MM, RGB
from card_data.wording.fields import Scope, names_in, names_tested
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import SAFE, Face, Group, Item, Rect, turn
from deckgen.layout.backdrop import Backdrop
from deckgen.layout.frames import least_size, overlap, place_boxes, placing_order, transformed, within
from deckgen.layout.stats import draw_stats
from deckgen.layout.studio import Fault, Pen
from deckgen.layout.tables import fit_table, table_cells
from deckgen.layout.tracks import draw_track
from deckgen.text.fitting import SMALLEST, Drawn, set_text, sizes
from deckgen.text.measuring import Style, measure
from deckgen.text.wrapping import widest

_SQUEEZES = (0.0, 0.25, 0.5, 0.75, 1.0)
_WORDED = ("text", "stats", "track", "table")
_MOST_KEPT = 512


class _Setting(NamedTuple):
    """A box that holds words, ready to be filled."""

    name: str
    box: Box
    rect: Rect
    inner: Rect
    color: RGB


class _Stage(NamedTuple):
    """What cards share if they show the same boxes in the same colours."""

    backdrop: Face
    settings: list[_Setting]
    neighbours: list[tuple[str, str]]
    faults: list[Fault]


class Composer:
    """One set of boxes at one size. Raises `RelationError` if they cannot be placed.

    `safe` is how far text must keep from the edge. `stats` gives the stat row of a card that lists none.
    """

    def __init__(
        self,
        boxes: dict[str, Box],
        size: tuple[float, float],
        margin: float,
        safe: float = SAFE,
        stats: Callable[[Scope], Sequence[Stat]] = lambda scope: (),
    ) -> None:
        self._boxes, self._card, self._margin, self._stats = boxes, Rect(0, 0, *size), margin, stats
        self._safe = self._card.inset(safe - 0.05)
        self._order = placing_order(boxes)
        self._auto = [name for name, box in boxes.items() if box.height == "auto"]
        self._styles = {n: Style(b.font, b.weight, b.italic, b.caps, b.align, b.line_height) for n, b in boxes.items()}
        written = {name: {"text": b.text, "art": b.art, "icon": b.icon}.get(b.kind) for name, b in boxes.items()}
        self._sources = {name: names_in(text or "") for name, text in written.items()}
        # Each box, with its content and, if that is a single field, the field.
        self._steps = [
            (name, boxes[name], text, fields[0] if text and fields and text == f"{{{fields[0]}}}" else "")
            for name in self._order
            for text, fields in [(written[name], self._sources[name])]
            if boxes[name].when != "never"
        ]
        paints = (text for b in boxes.values() for text in (b.fill, b.stroke, b.color, b.icon * (b.kind == "icon")))
        self._paints = tuple(
            dict.fromkeys(("color", *(name for text in paints for name in (*names_in(text), *names_tested(text)))))
        )
        self._arts = frozenset(name for name, box in boxes.items() if box.kind == "art")
        self._widening = [name for name, box in boxes.items() if box.max_width and box.kind == "text"]
        self.has_stats = any(box.kind == "stats" and box.when != "never" for box in boxes.values())
        self._stages: dict[object, _Stage] = {}
        self._words: dict[object, Drawn] = {}

    def compose(self, pen: Pen) -> list[Item]:
        """The face's items. Boxes that can give up height do so before any text is left to overflow."""
        contents = self._contents(pen)
        shown, before = frozenset(contents), len(pen.faults)
        for squeeze in _SQUEEZES:
            del pen.faults[before:]
            items = self._attempt(pen, contents, shown, squeeze)
            if len(pen.faults) == before or all(fault.kind != "overflow" for fault in pen.faults[before:]):
                break
        return items

    def _contents(self, pen: Pen) -> dict[str, Any]:
        """What each box that shows has in it."""
        scope = pen.scope
        contents: dict[str, Any] = {}
        for name, box, text, field in self._steps:
            if (box.inside and box.inside not in contents) or (box.when and not scope.holds(box.when)):
                continue
            content: Any = True
            if text is not None:
                content = scope.get(field) if field else scope.fill(text, "").strip()
                if not content and not text and (box.fill or box.stroke):
                    content = " "  # a box that was given a colour and no text is a shape
            elif box.kind == "stats":
                listed = box.stats or (scope.look.stats if scope.look else None)
                stats = self._stats(scope) if listed is None else listed
                if box.blanks:
                    content = [(scope.fill(stat.label, ""), scope.fill(stat.value, "")) for stat in stats]
                else:
                    content = stats and scope.stats(stats)
            elif box.kind == "table":
                pen.box = name
                content = table_cells(pen, box)
            if content:
                contents[name] = content
        return contents

    def _attempt(self, pen: Pen, contents: dict[str, Any], shown: frozenset[str], squeeze: float) -> list[Item]:
        heights = {}
        widths = {name: self._wanted(pen, name, contents[name]) for name in self._widening if name in shown}
        if not shown.isdisjoint(self._auto):
            rects, _ = place_boxes(self._boxes, self._order, self._card, self._margin, shown, widths, {}, squeeze)
            before = len(pen.faults)
            for name in shown.intersection(self._auto):
                box = self._boxes[name]
                room = Rect(0, 0, rects[name].width - 2 * box.padding, math.inf)
                heights[name] = self._recall(pen, name, box, contents[name], room, BLACK, squeeze).extent.height
                heights[name] += 2 * box.padding + 0.01
            del pen.faults[before:]
        key = shown, squeeze, *widths.values(), frozenset(heights.items()), *map(pen.scope.get, self._paints)
        if stage := self._stages.get(key):
            stage.backdrop.shared = True
        else:
            stage = self._stage(pen, contents, widths, heights, squeeze)
            if shown.isdisjoint(self._arts) and len(self._stages) < _MOST_KEPT:
                self._stages[key] = stage
        pen.faults += stage.faults
        items: list[Item] = [stage.backdrop]
        extents = {}
        for name, box, rect, inner, color in stage.settings:
            pen.rect = rect
            if box.rotate:
                local = Rect(0, 0, *(inner[2:] if box.rotate == 180 else inner[:1:-1]))
                drawn = self._fill(pen, name, box, contents[name], local, color, squeeze)
                items.append(Group(drawn.items, matrix := turn(inner, box.rotate)))
                extents[name] = transformed(drawn.extent, matrix)
            else:
                drawn = self._recall(pen, name, box, contents[name], inner, color, squeeze)
                items += drawn.items
                extents[name] = drawn.extent
            self._check(pen, extents[name], drawn.size)
        for name, other in stage.neighbours:
            if overlap(extents[name], extents[other]):
                self._collide(
                    pen,
                    *((other, name) if other in heights else (name, other)),
                    grew=bool({name, other} & set(heights)),
                )
        return items

    def _wanted(self, pen: Pen, name: str, content: str) -> float:
        """The width that lets a text keep two thirds of its size, in steps so that cards can share a backdrop."""
        box, before = self._boxes[name], len(pen.faults)
        if box.width and len(content) * box.size * 0.4 < box.width.points:
            return 0.0
        width = widest(measure(pen, content, self._styles[name])) * box.size * 2 / 3 + 2 * box.padding + box.radius / 2
        del pen.faults[before:]
        return math.ceil(width / (2 * MM)) * 2 * MM

    def _collide(self, pen: Pen, name: str, other: str, grew: bool) -> None:
        self._blame(pen, name)
        if grew:
            pen.fault("overflow", f'The box "{name}" overflows into "{other}".', "Shorten its text.")
        else:
            pen.source = ""
            message = f'The words in the boxes "{name}" and "{other}" print on top of each other.'
            pen.fault("overlap", message, f'Move one, perhaps with below = "{other}".', warning=True)

    def _stage(
        self, pen: Pen, contents: dict[str, Any], widths: dict[str, float], heights: dict[str, float], squeeze: float
    ) -> _Stage:
        before, shown = len(pen.faults), frozenset(contents)
        rects, crushed = place_boxes(
            self._boxes, self._order, self._card, self._margin, shown, widths, heights, squeeze
        )
        if crushed and heights:
            self._blame(pen, max(sorted(heights), key=heights.__getitem__))
            pen.fault("overflow", f'The box "{pen.box}" overflows the card.', "Shorten its text.")
        backdrop = Backdrop(pen, self._card)
        names = sorted((name for name in self._boxes if name in shown), key=lambda name: self._boxes[name].layer)
        for name in names:
            self._blame(pen, name)
            pen.rect = rects[name]
            backdrop.add(self._boxes[name], rects[name], contents[name])
        settings = []
        for name in names:
            if (box := self._boxes[name]).kind in _WORDED:
                pen.box, pen.source, pen.rect = name, "", rects[name]
                color = backdrop.ink(box, rects[name])
                settings.append(_Setting(name, box, rects[name], rects[name].inset(box.padding), color))
        faults = pen.faults[before:]
        del pen.faults[before:]
        neighbours = [(b.name, a.name) for a, b in combinations(settings, 2) if overlap(a.rect, b.rect)]
        return _Stage(Face(*self._card[2:], backdrop.items), settings, neighbours, faults)

    def _blame(self, pen: Pen, name: str) -> None:
        fields = self._sources[name]
        pen.box, pen.source = name, fields[-1] if fields else "stats" * (self._boxes[name].kind == "stats")

    def _recall(self, pen: Pen, name: str, box: Box, content: Any, rect: Rect, color: RGB, squeeze: float) -> Drawn:
        """Costs, footers and each player's cards come up often. A faulty one is set afresh, to blame its own card."""
        if box.kind not in ("text", "stats"):
            return self._fill(pen, name, box, content, rect, color, squeeze)
        key, before = (name, content if box.kind == "text" else tuple(content), rect, color, squeeze), len(pen.faults)
        if drawn := self._words.get(key):
            self._blame(pen, name)
            return drawn
        drawn = self._fill(pen, name, box, content, rect, color, squeeze)
        if len(pen.faults) == before:
            if len(self._words) > 4 * _MOST_KEPT:
                self._words.clear()
            self._words[key] = drawn
        return drawn

    def _fill(self, pen: Pen, name: str, box: Box, content: Any, rect: Rect, color: RGB, squeeze: float) -> Drawn:
        self._blame(pen, name)
        most, least = box.size, least_size(box)
        if squeeze and box.height == "auto":
            most = round((most + (least - most) * squeeze) * 4) / 4
        if box.kind == "text":
            return set_text(pen, content, self._styles[name], rect, most, least, color, box.valign)
        if box.kind == "stats":
            return draw_stats(pen, box, content, rect, most, least, color)
        if box.kind == "track":
            return draw_track(pen, box, rect._replace(height=9 * MM) if rect.height == math.inf else rect, color)
        return fit_table(pen, box, content, rect, self._card.height, sizes(most, least), color, self._styles[name])

    def _check(self, pen: Pen, extent: Rect, size: float) -> None:
        if size < SMALLEST:
            pen.source = ""
            message = f'The type in the box "{pen.box}" is too small to read: {size:g} pt.'
            pen.fault("type-too-small", message, f"Raise its size and min_size to {SMALLEST:g} or more.", warning=True)
        if not extent.width or within(extent, self._safe):
            return
        if pen.faults and pen.faults[-1].kind == "overflow" and pen.faults[-1].box == pen.box:
            return
        if within(extent, self._card.inset(-0.05)) and self._boxes[pen.box].height != "auto":
            pen.source = ""
            message = f'Text in the box "{pen.box}" is outside the safe area, and a crooked cut could take it.'
            pen.fault("safe-area", message, f"Keep it {SAFE / MM:g} mm from the edge.", warning=True)
        else:
            pen.fault(
                "overflow", f'Text in the box "{pen.box}" runs outside the safe area.', "Shorten it, or move the box."
            )
