"""What a face was made from, and the names in a deck or a template that mean nothing."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from card_data.common.errors import Problem, Remedy, closest, excerpt, suggest
from card_data.model.design.templates import CONTENT_KEYS, Box, Template
from card_data.model.types import field_key
from card_data.reading.design import Design
from card_data.wording.fields import Scope, is_unknown, names_in, no_such_field
from card_data.wording.keywords import split_use
from deckgen.drawing.face import Account, Item
from deckgen.drawing.faults import Fault
from deckgen.layout.checks.placeholders import looks_like_a_field
from deckgen.layout.checks.tally import words_in
from deckgen.layout.frames import RELATIONS

_OF_THE_CARD = ("card.number", "deck.total", "card.shape")
_PRINTED = ("name", "type", "cost", "text", "flavor")  # of a card's own keys, in a text
_LIKE = "Conditions look like: cost, not art, school = fire, cost > 3."
_BRACES = "Add a field of that name, or for the braces themselves, put \\ before the first."
_PICTURING = {"art": ("art",), "icon": ("icon", "repeat"), "track": ("first", "last")}


def account_of(
    scope: Scope, template: str, boxes: Mapping[str, Box], shown: Iterable[str], items: list[Item]
) -> Account:
    """Of a finished face, whose first item is its backdrop."""
    worded, pictured = set[str](), set[str]()
    for name in shown:
        box = boxes[name]
        if box.kind == "text" and "{boxes:" not in box.text and "{if " not in box.text:
            worded.update(names_in(box.text))
        elif box.kind in _PICTURING:
            pictured.update(*(names_in(getattr(box, key)) for key in _PICTURING[box.kind]))
    names = (_interned(frozenset(each)) for each in (scope.values, worded, pictured))
    return Account(template, words_in(items[1:]), *names)


@lru_cache(maxsize=256)
def _interned(names: frozenset[str]) -> frozenset[str]:
    """Most cards use the same fields, and one set serves them all."""
    return names


def check_names(scope: Scope) -> list[Fault]:
    """Fields and conditions that mean nothing."""
    kit, found = scope.kit, []
    for name in scope.unknown:
        if field_key(name) in kit.field_names:
            found.append((f"This card has no {{{name}}}, so that prints as typed.", "Give it one."))
        elif match := closest(split_use(name).key, kit.keywords):
            found.append((f"{{{name}}} is no keyword, and prints as typed.", f"Did you mean {{{match}}}?"))
        elif match := closest(name, [*_PRINTED, *kit.field_names, *kit.deck.fields]):
            found.append((f"{{{name}}} is no field, and prints as typed.", f"Did you mean {{{match}}}?"))
        elif looks_like_a_field(kit, name):
            found.append((f"{{{name}}} is no field, and prints as typed.", _BRACES))
    for condition in scope.doubted:
        message = f'The condition "{excerpt(condition)}" tests a field that no card has.'
        found.append((message, Remedy(_LIKE, _LIKE)))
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
