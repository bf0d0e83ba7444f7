"""Warns of whatever a deck gives that would not reach the paper."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from card_data.common.errors import Problem, closest, excerpt, suggest
from card_data.model.cards import Look
from card_data.model.design.templates import CONTENT_KEYS, Box, Template
from card_data.model.kit import Entry, Kit
from card_data.model.types import field_key
from card_data.reading.design import Design
from card_data.wording.fields import Scope, is_unknown, names_in, no_such_field
from deckgen.drawing.faults import Fault
from deckgen.layout.checks.findings import Finding
from deckgen.layout.frames import RELATIONS

_OF_THE_CARD = ("card.number", "deck.total", "card.shape")
_MUST_SHOW = ("text", "flavor", "type", "cost", "art")


class FieldLedger:
    """`used` holds the names that some face asked for. It also knows each card's fields that its front did not."""

    def __init__(self) -> None:
        self.used: set[str] = set()
        self._skipped: list[tuple[Entry, str]] = []

    def record(self, entry: Entry, asked: Collection[str], shows_fields: bool) -> None:
        """`shows_fields` is true of a front, unless the card's fields may be for a game system's rules."""
        self.used.update(asked)
        if shows_fields:
            for key, value in entry.card.fields.items():
                name = field_key(key)
                if value and name not in asked and f"fields.{name}" not in asked and not name.startswith("_"):
                    self._skipped.append((entry, key))

    def hidden_on_some(self, kit: Kit) -> Iterator[Finding]:
        """The fields that other cards show, card by card. Those that no card shows are told of once, elsewhere."""
        for entry, key in self._skipped:
            name = field_key(key)
            if name in self.used or f"fields.{name}" in self.used:
                message = f'This card does not show its "{key}", though others show theirs.'
                fix = f"Put {{{key}}} in its text, or give it a template with stats."
                yield Finding(kit.problem(("fields", key), "unshown", message, fix, entry, warning=True))


def check_shown(scope: Scope, template: str, boxes: Mapping[str, Box]) -> list[Fault]:
    """What a face was given and does not show."""
    if not scope.look:
        return []
    lost = [key for key in _MUST_SHOW if key not in scope.values and getattr(scope.look, key)]
    if scope.look.stats and not any(box.kind == "stats" and box.when != "never" for box in boxes.values()):
        lost.append("stats")
    if not (lost or scope.unknown or scope.doubted):
        return []
    is_card = scope.values.get("card.shape") in (None, "rectangle")
    fix = 'Try template = "classic".' if is_card else "Remove it, or add a box for it to the template."
    faults = [
        Fault("unshown", f'The template "{template}" does not show "{key}".', fix, True, field=key) for key in lost
    ]
    return faults + check_names(scope)


def check_names(scope: Scope) -> list[Fault]:
    """Fields and conditions that mean nothing."""
    kit, found = scope.kit, []
    for name in scope.unknown:
        if field_key(name) in kit.field_names:
            found.append((f"This card has no {{{name}}}, so that prints as typed.", "Give it one."))
        elif match := closest(name, [*Look.model_fields, *kit.field_names, *kit.deck.fields]):
            found.append((f"{{{name}}} is no field, and prints as typed.", f"Did you mean {{{match}}}?"))
    for condition in scope.doubted:
        message = f'The condition "{excerpt(condition)}" tests a field that no card has.'
        found.append((message, "Conditions look like: cost, not art, school = fire."))
    return [Fault("unknown-field", message, fix, True, field="text") for message, fix in found]


def foreign_keys(given: Iterable[str], kind: str, keys_by_kind: Mapping[Any, Iterable[str]]) -> list[str]:
    """Of the keys that a box or a block was given, those that hold content which its kind does not print."""
    content = {key for keys in keys_by_kind.values() for key in keys}
    return sorted(content.intersection(given).difference(keys_by_kind[kind]))


def check_template(design: Design, name: str, template: Template, defaults: Mapping[str, str]) -> list[Problem]:
    """Warnings for a user's box that could never show: it has no content, or is bound to a field that no card has."""
    anchors = {getattr(box, key) for box in template.box.values() for key in RELATIONS}
    found: list[tuple[tuple[str, ...], str, str]] = []
    for key, box in template.box.items():
        if box.kind == "text" and not (box.text or box.fill or box.stroke or box.when == "never" or key in anchors):
            others = [other for other in template.box if other != key]
            found.append(((key,), f'The box "{key}" has nothing to show.', suggest(key, others)))
        for part in foreign_keys((k for k in box.model_fields_set if getattr(box, k)), box.kind, CONTENT_KEYS):
            message = f'The {box.kind} box "{key}" does not print its {part}.'
            found.append(((key, part), message, f"Give the {part} a box of its own."))
        for part in sorted(box.model_fields_set & box.texts().keys()):
            for field in names_in(getattr(box, part)):
                if field not in defaults and field not in _OF_THE_CARD and is_unknown(design.kit, field):
                    found.append(((key, part), *no_such_field(design.kit, field)))
    loud = (each for each in found if "unknown-field" not in template.box[each[0][0]].quiet)
    places = ((design.place(name, ("box", *keys)), message, fix) for keys, message, fix in loud)
    return [
        place.warning("unknown-field", message, fix) for place, message, fix in places if not design.is_stock(place)
    ]
