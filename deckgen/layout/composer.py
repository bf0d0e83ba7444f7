"""Lays a template's boxes out for one card after another, reusing all that they have in common."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from card_data.model.cards import PieceShape
from card_data.model.templates import Box
from card_data.wording.fields import names_in, names_tested
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Drawn, Face, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import SAFE, Rect, overlap
from deckgen.layout.backdrop import Backdrop
from deckgen.layout.boxes.kinds import KINDS
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.boxes.text import BLANK, wanted_width
from deckgen.layout.filling import fill_box
from deckgen.layout.frames import least_size, place_boxes, placing_order
from deckgen.layout.job import Job
from deckgen.layout.legibility import check_words, collision
from deckgen.layout.safety import SafeArea
from deckgen.text.measuring import Style

SQUEEZES = (0.0, 0.25, 0.5, 0.75, 1.0)
_MOST_KEPT = 512


class Composed(NamedTuple):
    """`contents` holds what each box that shows has in it. `bleeds` is true if anything runs to the card's edge."""

    items: list[Item]
    faults: list[Fault]
    contents: dict[str, Any]
    bleeds: bool


class Changes(NamedTuple):
    """How one card departs from its template: boxes that it leaves out, and boxes whose type has one size."""

    hidden: frozenset[str] = frozenset()
    sizes: tuple[tuple[str, float], ...] = ()


class _Stage(NamedTuple):
    """What cards share if they show the same boxes in the same colours. `slots` are the boxes that hold words."""

    backdrop: Face
    rects: dict[str, Rect]
    slots: list[Slot]
    neighbours: list[tuple[str, str]]
    faults: list[Fault]
    bleeds: bool


_AS_IT_IS = Changes()


class Composer:
    """One set of boxes at one size. Raises `RelationError` if they cannot be placed.

    `safe` is how far text must keep from the edge.
    """

    def __init__(
        self,
        boxes: dict[str, Box],
        size: tuple[float, float],
        margin: float,
        safe: float = SAFE,
        shape: PieceShape = "rectangle",
    ) -> None:
        self.boxes, self._card, self._margin = boxes, Rect(0, 0, *size), margin
        self._safe = SafeArea(shape, self._card, safe)
        self._order = placing_order(boxes)
        self._steps = [(n, boxes[n], KINDS[boxes[n].kind].content) for n in self._order if boxes[n].when != "never"]
        self._auto = [name for name, box in boxes.items() if box.height == "auto"]
        self._styles = {n: Style(b.font, b.weight, b.italic, b.caps, b.align, b.line_height) for n, b in boxes.items()}
        self._arts = frozenset(name for name, box in boxes.items() if box.kind == "art")
        self._widening = [name for name, box in boxes.items() if box.max_width and box.kind == "text"]
        self._paints = _paint_fields(boxes.values())
        self._stages: dict[object, _Stage] = {}
        self._words: dict[object, Drawn] = {}

    def compose(self, job: Job, changes: Changes = _AS_IT_IS, squeezes: Sequence[float] = SQUEEZES) -> Composed:
        """The face. Boxes that can give up height do so before any text is left to overflow."""
        contents, faults = self._contents(job, changes.hidden)
        for squeeze in squeezes:
            composed = self._attempt(job, contents, squeeze, changes.sizes)
            if not composed.faults or all(fault.kind != "overflow" for fault in composed.faults):
                break
        return composed._replace(faults=faults + composed.faults) if faults else composed

    def _contents(self, job: Job, hidden: frozenset[str]) -> tuple[dict[str, Any], list[Fault]]:
        contents: dict[str, Any] = {}
        faults: list[Fault] = []
        for name, box, content_of in self._steps:
            if (box.inside and box.inside not in contents) or name in hidden:
                continue
            if box.when and not job.scope.holds(box.when):
                continue
            own: list[Fault] = []
            if content := content_of(job, box, own):
                contents[name] = content
            if own:
                faults += self._blamed(own, name, None)
        return contents, faults

    def _attempt(
        self, job: Job, contents: dict[str, Any], squeeze: float, sizes: tuple[tuple[str, float], ...]
    ) -> Composed:
        shown = frozenset(contents)
        widths = {
            name: wanted_width(job, self.boxes[name], self._styles[name], contents[name], squeeze)
            for name in self._widening
            if name in shown
        }
        heights = {} if shown.isdisjoint(self._auto) else self._heights(job, contents, widths, squeeze, dict(sizes))
        key = shown, squeeze, sizes, *widths.values(), *heights.values(), *map(job.scope.get, self._paints)
        if stage := self._stages.get(key):
            stage.backdrop.shared = True
        else:
            stage = self._stage(job, contents, widths, heights, squeeze, dict(sizes))
            if shown.isdisjoint(self._arts) and len(self._stages) < _MOST_KEPT:
                self._stages[key] = stage
        items: list[Item] = [stage.backdrop]
        faults, extents = list(stage.faults), {}
        for slot in stage.slots:
            drawn = self._recall(job, slot, contents[slot.name])
            items += drawn.items
            extents[slot.name] = drawn.extent
            if found := check_words(slot, drawn, self._safe):
                faults += self._blamed(found, slot.name, stage.rects[slot.name])
        for name, other in stage.neighbours:
            if overlap(extents[name], extents[other]):
                culprit, victim = (other, name) if other in heights else (name, other)
                found = [collision(culprit, victim, grew=culprit in heights)]
                faults += self._blamed(found, culprit, stage.rects[culprit])
        return Composed(items, faults, contents, stage.bleeds)

    def _heights(
        self, job: Job, contents: dict[str, Any], widths: dict[str, float], squeeze: float, sizes: Mapping[str, float]
    ) -> dict[str, float]:
        """What each `auto` box needs."""
        rects, _ = place_boxes(self.boxes, self._order, self._card, self._margin, contents, widths, {}, squeeze)
        heights = {}
        for name in self._auto:
            if name in contents:
                box = self.boxes[name]
                room = Rect(0, 0, rects[name].width - 2 * box.padding, math.inf)
                slot = self._slot(name, room, squeeze, sizes)
                if box.rotate:
                    slot = slot._replace(box=box.model_copy(update={"rotate": 0}))
                heights[name] = self._recall(job, slot, contents[name]).extent.height + 2 * box.padding + 0.01
        return heights

    def _slot(self, name: str, rect: Rect, squeeze: float, sizes: Mapping[str, float]) -> Slot:
        box = self.boxes[name]
        most, least = box.size, least_size(box)
        if name in sizes:
            most = least = sizes[name]
        elif squeeze and box.height == "auto":
            most = round((most + (least - most) * squeeze) * 4) / 4
        return Slot(name, box, rect, self._card, BLACK, self._styles[name], most, least)

    def _stage(
        self,
        job: Job,
        contents: dict[str, Any],
        widths: dict[str, float],
        heights: dict[str, float],
        squeeze: float,
        sizes: Mapping[str, float],
    ) -> _Stage:
        card = self._card
        rects, crushed = place_boxes(self.boxes, self._order, card, self._margin, contents, widths, heights, squeeze)
        faults: list[Fault] = []
        if crushed and heights:
            name = max(sorted(heights), key=heights.__getitem__)
            overflow = Fault("overflow", f'The box "{name}" overflows the card.', "Shorten its text.")
            faults += self._blamed([overflow], name, rects[name])
        names = sorted((name for name in self.boxes if name in contents), key=lambda name: self.boxes[name].layer)
        worded = [name for name in names if KINDS[self.boxes[name].kind].worded]
        wordless = all(contents[name] == BLANK for name in worded)
        backdrop, bleeds = Backdrop(job), False
        for name in names:
            sides = _bleeding(self.boxes[name], rects[name], card)
            bleeds = bleeds or any(sides)
            slot = self._slot(name, rects[name], squeeze, sizes)._replace(bleeds=sides, wordless=wordless)
            faults += self._blamed(backdrop.add(slot, contents[name]), name, rects[name])
        slots = []
        for name in worded:
            box, own = self.boxes[name], list[Fault]()
            color = backdrop.ink(name, box, rects[name], own)
            slots.append(self._slot(name, rects[name].inset(box.padding), squeeze, sizes)._replace(color=color))
            faults += [fault._replace(box=name, rect=rects[name]) for fault in own]
        neighbours = [(b, a) for a, b in combinations(worded, 2) if overlap(rects[a], rects[b])]
        return _Stage(Face(card.width, card.height, backdrop.items), rects, slots, neighbours, faults, bleeds)

    def _recall(self, job: Job, slot: Slot, content: Any) -> Drawn:
        """Costs, footers and each player's cards come up often."""
        key = slot.name, content, slot.rect, slot.color, slot.most, slot.least
        if (drawn := self._words.get(key)) is None:
            if len(self._words) > 4 * _MOST_KEPT:
                self._words.clear()
            drawn = self._words[key] = fill_box(job, slot, content)
        return drawn

    def _blamed(self, faults: Iterable[Fault], name: str, rect: Rect | None) -> list[Fault]:
        """The faults as those of a box. The card is blamed for its content, and the template for its design."""
        field = source_field(self.boxes[name])
        return [
            fault._replace(box=name, rect=rect, field="" if fault.kind in _OF_THE_DESIGN else field) for fault in faults
        ]


_OF_THE_DESIGN = frozenset({"type-too-small", "safe-area", "overlap"})


def source_field(box: Box) -> str:
    """The card key that a box's content comes from, if any."""
    key = KINDS[box.kind].source
    if key and (fields := names_in(getattr(box, key))):
        return fields[-1]
    return "stats" if box.kind == "stats" else ""


def _paint_fields(boxes: Iterable[Box]) -> tuple[str, ...]:
    """The fields that a backdrop depends on, apart from art."""
    texts = []
    for box in boxes:
        texts += [box.fill, box.stroke, box.color, box.icon if box.kind == "icon" else ""]
    return tuple(dict.fromkeys(("color", *(name for text in texts for name in (*names_in(text), *names_tested(text))))))


def _bleeding(box: Box, rect: Rect, card: Rect) -> tuple[bool, ...]:
    """Which of a box's left, top, right and bottom sides run into the bleed."""
    gaps = rect.x - card.x, rect.y - card.y, card.right - rect.right, card.bottom - rect.bottom
    return tuple(box.bleed and gap < 0.01 for gap in gaps)
