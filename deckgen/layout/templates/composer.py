"""Lays a template's boxes out for one card after another, reusing all that they have in common."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from card_data.model.cards import PieceShape
from card_data.model.design.templates import Box
from card_data.model.units import RGB
from card_data.wording.fields import names_in, names_tested
from deckgen.drawing.colors import BLACK, LEAST_CONTRAST, WHITE
from deckgen.drawing.face import Drawn, Face, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import SAFE, Rect, overlap, transformed
from deckgen.layout.boxes.filling import fill_box
from deckgen.layout.boxes.finishes import has_effects, letter_stroke, tilt_matrix
from deckgen.layout.boxes.kinds import is_pictured, kind_of
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.boxes.text import BLANK, wanted_width
from deckgen.layout.checks.legibility import check_words, collision, contrast_on, poor_contrast
from deckgen.layout.checks.safe_area import SafeArea
from deckgen.layout.frames import least_size, place_boxes, placing_order
from deckgen.layout.job import Job
from deckgen.layout.templates.backdrop import Backdrop, is_auto
from deckgen.layout.templates.reading_order import Reading, style_of

SQUEEZES = (0.0, 0.25, 0.5, 0.75, 1.0)
_MOST_KEPT = 512
_PLAIN = {"rotate": 0, "shadow": None, "text_stroke": ""}  # none of these changes the height that words need


class Composed(NamedTuple):
    """`contents` holds what each box that shows has in it, and `rects` where it lies.

    `bleeds` is true if anything runs to the card's edge.
    """

    items: list[Item]
    faults: list[Fault]
    contents: dict[str, Any]
    rects: dict[str, Rect]
    bleeds: bool


class Changes(NamedTuple):
    """How one card departs from its template: boxes that it leaves out, and boxes whose type has one size."""

    hidden: frozenset[str] = frozenset()
    sizes: tuple[tuple[str, float], ...] = ()


class _Stage(NamedTuple):
    """What cards share if they show the same boxes in the same colours. `slots` are the boxes that hold words.

    Those that are `restless` lie on art or a gradient, so that their contrast depends on where their words fall.
    """

    backdrop: Face
    grounds: Backdrop
    restless: frozenset[str]
    rects: dict[str, Rect]
    slots: list[Slot]
    neighbours: list[tuple[str, str]]
    faults: list[Fault]
    bleeds: bool


_AS_IT_IS = Changes()
_AS_THE_DECK = Reading()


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
        reading: Reading = _AS_THE_DECK,
    ) -> None:
        self.boxes, self._card, self._margin = boxes, Rect(0, 0, *size), margin
        self._with_boxes = partial(Composer, size=size, margin=margin, safe=safe, shape=shape, reading=reading)
        self._safe = SafeArea(shape, self._card, safe)
        self._order = placing_order(boxes)
        shown = ((name, boxes[name]) for name in self._order if boxes[name].when != "never")
        # A model's attributes are slow to read, so those that every card needs are read here.
        self._steps = [(name, box, box.inside, box.when, kind_of(box).content) for name, box in shown]
        self._steps_by_name = {step[0]: step for step in self._steps}
        self._dressed = frozenset(name for name, box in boxes.items() if box.text_stroke or box.shadow)
        # Most boxes are neither turned nor dressed, and need only their kind to draw them.
        self._bare = {name: kind_of(box).draw for name, box in boxes.items() if not (box.rotate or has_effects(box))}
        self._auto = [name for name, box in boxes.items() if box.height == "auto"]
        self._styles = {name: style_of(box, reading.language) for name, box in boxes.items()}
        self._right_to_left = reading.right_to_left
        self._arts = frozenset(name for name, box in boxes.items() if box.kind == "art")
        self._pictured = [name for name, box in boxes.items() if is_pictured(box)]
        self._widening = [name for name, box in boxes.items() if box.max_width and box.kind == "text"]
        self._paints = _paint_fields(boxes.values())
        self._stages: dict[object, _Stage] = {}
        self._widths: dict[object, float] = {}
        self._words: dict[object, Drawn] = {}

    def compose(self, job: Job, changes: Changes = _AS_IT_IS, squeezes: Sequence[float] = SQUEEZES) -> Composed:
        """The face. Boxes that can give up height do so before any text is left to overflow."""
        contents, faults = self._contents(job, changes.hidden)
        for squeeze in squeezes:
            composed = self._attempt(job, contents, squeeze, changes.sizes)
            if not composed.faults or all(fault.kind != "overflow" for fault in composed.faults):
                break
        return composed._replace(faults=faults + composed.faults) if faults else composed

    def altered(self, changes: Mapping[str, Mapping[str, Any]]) -> "Composer":
        """Another, in which some boxes have some keys changed. Raises `RelationError`."""
        return self._with_boxes(self.boxes | {n: self.boxes[n].model_copy(update=keys) for n, keys in changes.items()})

    def contents(self, job: Job) -> dict[str, Any]:
        """What each box that shows has in it."""
        return self._contents(job, frozenset())[0]

    def content(self, job: Job, name: str) -> Any:
        """What one box has in it, which is false if it is empty or its condition does not hold."""
        if name not in self._steps_by_name:
            return None
        _, box, _, when, content_of = self._steps_by_name[name]
        return (not when or job.scope.holds(when)) and content_of(job, box, [])

    def _contents(self, job: Job, hidden: frozenset[str]) -> tuple[dict[str, Any], list[Fault]]:
        contents: dict[str, Any] = {}
        faults: list[Fault] = []
        own: list[Fault] = []
        for name, box, inside, when, content_of in self._steps:
            if (inside and inside not in contents) or name in hidden or (when and not job.scope.holds(when)):
                continue
            if content := content_of(job, box, own):
                contents[name] = content
            if own:
                faults += self._blamed(own, name, None)
                own.clear()
        return contents, faults

    def _attempt(
        self, job: Job, contents: dict[str, Any], squeeze: float, sizes: tuple[tuple[str, float], ...]
    ) -> Composed:
        shown = frozenset(contents)
        widths = {name: self._width(job, name, contents[name], squeeze) for name in self._widening if name in shown}
        heights = {} if shown.isdisjoint(self._auto) else self._heights(job, contents, widths, squeeze, dict(sizes))
        looks = *map(job.scope.get, self._paints), *map(contents.get, self._pictured)
        key = shown, squeeze, sizes, *widths.values(), *heights.values(), looks
        if not (stage := self._stages.get(key)):
            stage = self._stage(job, contents, widths, heights, squeeze, dict(sizes))
            if shown.isdisjoint(self._arts) and len(self._stages) < _MOST_KEPT:
                self._stages[key] = stage
        items: list[Item] = [stage.backdrop]
        faults, extents = list(stage.faults), {}
        for slot in stage.slots:
            drawn = self._recall(job, slot, contents[slot.name])
            if slot.name in stage.restless:
                drawn = self._readable(job, slot, contents[slot.name], drawn, stage.grounds)
            items += drawn.items
            extents[slot.name] = drawn.extent
            if found := check_words(slot, drawn, self._safe):
                faults += self._blamed(found, slot.name, stage.rects[slot.name])
        for name, other in stage.neighbours:
            if overlap(extents[name], extents[other]):
                culprit, victim = (other, name) if other in heights else (name, other)
                found = [collision(culprit, victim, grew=culprit in heights)]
                if "overlap" in (*self.boxes[name].quiet, *self.boxes[other].quiet):
                    continue
                faults += self._blamed(found, culprit, stage.rects[culprit])
        return Composed(items, faults, contents, stage.rects, stage.bleeds)

    def _width(self, job: Job, name: str, words: str, squeeze: float) -> float:
        if (width := self._widths.get(key := (name, words, squeeze))) is None:
            width = wanted_width(job, self.boxes[name], self._styles[name], words, squeeze)
            if len(self._widths) < _MOST_KEPT:
                self._widths[key] = width
        return width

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
                if box.rotate or has_effects(box):
                    slot = slot._replace(box=box.model_copy(update=_PLAIN))
                heights[name] = self._recall(job, slot, contents[name]).extent.height + 2 * box.padding + 0.01
        return heights

    def _slot(self, name: str, rect: Rect, squeeze: float, sizes: Mapping[str, float]) -> Slot:
        box = self.boxes[name]
        most, least, style = box.size, least_size(box), self._styles[name]
        if name in sizes:
            most = least = sizes[name]
        elif squeeze and box.height == "auto":
            most = round((most + (least - most) * squeeze) * 4) / 4
            style = style._replace(crowded=squeeze == 1)
        return Slot(name, box, rect, self._card, BLACK, style, most, least, self._right_to_left)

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
        worded = [name for name in names if kind_of(self.boxes[name]).worded]
        wordless = all(contents[name] == BLANK for name in worded)
        backdrop, bleeds = Backdrop(), False
        for name in names:
            sides = _bleeding(self.boxes[name], rects[name], card)
            if any(sides) and (name in self._arts or not job.assets.low_ink):
                bleeds = True
            slot = self._slot(name, rects[name], squeeze, sizes)._replace(bleeds=sides, wordless=wordless)
            faults += self._blamed(backdrop.add(job, slot, contents[name]), name, rects[name])
        slots, restless, spans = [], set(), {}
        for name in worded:
            box, rect, own = self.boxes[name], rects[name], list[Fault]()
            spans[name] = transformed(rect, tilt_matrix(box, rect)) if box.tilt else rect
            color = backdrop.ink(job, box, rect, own)
            slots.append(self._slot(name, rect.inset(box.padding), squeeze, sizes)._replace(color=color))
            if contents[name] != BLANK:
                if ground := backdrop.solid_under(spans[name]):
                    own += _contrast_faults(job, slots[-1], [ground])
                else:
                    restless.add(name)
            faults += [fault._replace(field="") for fault in self._blamed(own, name, rect)]
        neighbours = [(b, a) for a, b in combinations(worded, 2) if overlap(spans[a], spans[b])]
        face = Face(card.width, card.height, backdrop.items)
        return _Stage(face, backdrop, frozenset(restless), rects, slots, neighbours, faults, bleeds)

    def _readable(self, job: Job, slot: Slot, content: Any, drawn: Drawn, backdrop: Backdrop) -> Drawn:
        """Words on a restless ground, judged where they fall. An `auto` colour changes if the other reads better."""
        grounds = backdrop.under(drawn.extent)
        faults = _contrast_faults(job, slot, grounds)
        if faults and is_auto(slot.box):
            other = slot._replace(color=BLACK if slot.color == WHITE else WHITE)
            if not _contrast_faults(job, other, grounds):
                return self._recall(job, other, content)
        return drawn._replace(faults=[*drawn.faults, *faults])

    def _recall(self, job: Job, slot: Slot, content: Any) -> Drawn:
        """Costs, footers and each player's cards come up often."""
        effects = tuple(map(job.scope.get, self._paints)) if slot.name in self._dressed else None
        key = slot.name, content, slot.rect, slot.color, slot.most, slot.least, slot.style.crowded, effects
        if (drawn := self._words.get(key)) is None:
            drawn = self._bare.get(slot.name, fill_box)(job, slot, content)
            for item in drawn.items:
                item.box = slot.name
            if len(self._words) < 4 * _MOST_KEPT:
                self._words[key] = drawn
        return drawn

    def _blamed(self, faults: Iterable[Fault], name: str, rect: Rect | None) -> list[Fault]:
        """The faults as those of a box. The card is blamed for its content, and the template for its design."""
        field, quiet = source_field(self.boxes[name]), self.boxes[name].quiet
        return [
            fault._replace(box=name, rect=rect, field="" if fault.kind in _OF_THE_DESIGN else field)
            for fault in faults
            if not (fault.warning and fault.kind in quiet)
        ]


_OF_THE_DESIGN = frozenset({"type-too-small", "safe-area", "overlap", "contrast"})


def _contrast_faults(job: Job, slot: Slot, grounds: Sequence[RGB]) -> list[Fault]:
    outline = letter_stroke(job, slot.box, []) if slot.box.text_stroke else None
    ratio = contrast_on(slot.color, grounds, outline, slot.box.opacity)
    return [poor_contrast(slot.name, ratio, is_auto(slot.box))] if ratio < LEAST_CONTRAST else []


def source_field(box: Box) -> str:
    """The card key that a box's content comes from, if any."""
    key = kind_of(box).source
    if key and (fields := names_in(getattr(box, key))):
        return fields[-1]
    return "stats" if box.kind == "stats" else ""


def _paint_fields(boxes: Iterable[Box]) -> tuple[str, ...]:
    """The fields that a backdrop depends on, apart from art."""
    texts = []
    for box in boxes:
        texts += [box.fill, box.stroke, box.color, box.text_stroke, box.shadow.color if box.shadow else ""]
        if box.kind == "icon":
            texts += [box.icon, box.repeat]  # they count as shown, even on a card that hides the icon
    return tuple(dict.fromkeys(("color", *(name for text in texts for name in (*names_in(text), *names_tested(text))))))


def _bleeding(box: Box, rect: Rect, card: Rect) -> tuple[bool, ...]:
    """Which of a box's left, top, right and bottom sides run into the bleed."""
    gaps = rect.x - card.x, rect.y - card.y, card.right - rect.right, card.bottom - rect.bottom
    return tuple(box.bleed and gap < 0.01 for gap in gaps)
