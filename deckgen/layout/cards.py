"""Turns a kit's cards into fronts and backs, and their faults into problems with a file and a line."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from card_data.common.errors import Problem, excerpt, suggest
from card_data.model.builtin import HOME
from card_data.model.cards import Look
from card_data.model.kit import Entry
from card_data.model.places import KeyPath, Table, merge
from card_data.model.types import field_key
from card_data.wording.fields import ExpansionError, Scope
from deckgen.drawing.face import Face, Item
from deckgen.layout.composer import Composer
from deckgen.layout.draft import mark_faults
from deckgen.layout.fields import OwnStats, check_shown, check_template
from deckgen.layout.frames import RelationError, scaled
from deckgen.layout.studio import Fault, Pen, Studio


class CardLayout:
    """Lays out the cards of one kit. `used` collects the fields that some face asked for."""

    def __init__(self, studio: Studio, draft: bool) -> None:
        self.studio, self._kit, self._draft = studio, studio.kit, draft
        self._size = studio.kit.deck.card_size
        self._given = {"low_ink": "yes" * studio.low_ink, "landscape": "yes" * (self._size[0] > self._size[1])}
        self._composer = cache(self._read_composer)
        self._backs: dict[str, Face] = {}
        self.used: set[str] = set()
        self.marked = False

    def front(self, entry: Entry, values: Mapping[str, str]) -> Face:
        card = entry.card
        template = card.template or ("classic" if card.name else "picture")
        return self._face(entry, card, template, values, ())

    def back(self, entry: Entry, own: Look | None) -> Face:
        """The deck's back, changed by a card's `own`. Nothing else of the card reaches it."""
        deck = self._kit.deck
        key = own.model_dump_json(exclude_unset=True) if own else ""
        if own and own.art:
            key += str(self._kit.place(("back", "art"), entry).source.path)
        if key not in self._backs:
            keys: Table = {"name": deck.name}
            for look in filter(None, (deck.back, own)):
                keys = merge(keys, {name: getattr(look, name) for name in look.model_fields_set})
            if own and own.name and not own.art:
                keys["art"] = ""  # the deck's picture would hide the name that this card asks for
            look = Look.model_construct(**keys)
            if own is None:
                entry = entry._replace(card=entry.card.model_copy(update={"group": ""}), places=(), home="")
            self._backs[key] = self._face(entry, look, look.template or "back", {}, ("back",))
        return self._backs[key]

    def _face(self, entry: Entry, look: Look, template: str, values: Mapping[str, str], start: KeyPath) -> Face:
        kit, name = self._kit, template.lower()
        if name not in self.studio.design.tables:
            message, fix = f'There is no template "{excerpt(name)}".', suggest(name, self.studio.design.tables)
            self.studio.problems.append(kit.problem((*start, "template"), "template", message, fix, entry))
            name = "back" if start else "classic"
        name, composer, defaults = self._composer(name)
        scope = Scope(kit, None if start else entry, look, {**self._given, **values}, defaults)

        def folder_of(field: str, box: str) -> Path:
            if field and not (field in defaults and field not in look.model_fields_set):
                return kit.place((*start, *self._keys(look, field)), entry).source.path
            return self.studio.design.place(name, ("defaults", field) if field else ("box", box, "art")).source.path

        pen = Pen(self.studio, scope, folder_of)
        items: list[Item] = []
        try:
            items = composer.compose(pen) if composer else []
        except ExpansionError as error:
            pen.source = "text"
            pen.fault("limit", str(error), "Remove the reference.")
        else:
            check_shown(pen, name, composer)
        self.used.update(scope.values)
        if pen.faults:
            self.studio.problems.extend(self._problem(fault, entry, look, name, start) for fault in pen.faults)
            if self._draft:
                self.marked = True
                items += mark_faults(pen, self._size)
        return Face(*self._size, items)

    @staticmethod
    def _keys(look: Look, field: str) -> KeyPath:
        own = next((key for key in look.fields if field_key(key) == field.removeprefix("fields.")), None)
        return (field,) if own is None or field in look.model_fields_set else ("fields", own)

    def _problem(self, fault: Fault, entry: Entry, look: Look, template: str, start: KeyPath) -> Problem:
        place = self.studio.design.place(template, ("box", fault.box))
        message = f"On the back: {fault.message}" if start else fault.message
        if fault.field or place.source.path.parent == HOME:
            keys = (*start, *self._keys(look, fault.field))
            return self._kit.problem(keys, fault.kind, message, fault.fix, entry, fault.warning)
        problem = place.problem(fault.kind, message, fault.fix, entry.label)
        return replace(problem, severity="warning") if fault.warning else problem

    def _read_composer(self, name: str) -> tuple[str, Composer | None, dict[str, str]]:
        design, problems = self.studio.design, self.studio.problems
        template = design.template(name, problems)
        if template and template.landscape and self._given["landscape"]:
            if template.landscape in design.tables:
                name, template = template.landscape, design.template(template.landscape, problems)
            else:
                message, fix = (
                    f'There is no template "{template.landscape}".',
                    suggest(template.landscape, design.tables),
                )
                problems.append(design.place(name, ("landscape",)).problem("template", message, fix))
        if template is None:
            return name, None, {}
        scale = 1.0
        if template.fits:
            by_area = math.sqrt(math.prod(self._size) / math.prod(template.fits))
            scale = round(min(by_area, min(self._size) / min(template.fits)), 3)
        boxes = {key: scaled(box, scale) for key, box in template.box.items()}
        defaults = {field_key(key): value for key, value in template.defaults.items()}
        check_template(self.studio, name, template, defaults)
        try:
            stats = OwnStats(self.studio, template)
            return name, Composer(boxes, self._size, template.margin * max(1, scale), stats=stats), defaults
        except RelationError as error:
            box, key, message, fix = error.args
            problems.append(design.place(name, ("box", box, key)).problem("template", message, fix))
            return name, None, {}
