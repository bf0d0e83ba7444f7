"""A card that is played says all its rules, under any template. Those that have no box go before its text."""

from collections.abc import Collection

from card_data.model.kit import Entry, Kit
from card_data.wording.fields import ExpansionError, Scope
from card_data.wording.markup import plain
from deckgen.layout.templates.stencil import Stencil

# A translation holds the preface in this field, to have it reworded with the rest.
FIELD = "_rules"


def preface_for(kit: Kit, entry: Entry, stencil: Stencil) -> str:
    if not (entry.mechanics or entry.draw):
        return ""
    if FIELD in entry.card.fields:
        return f"{{{FIELD}}}"
    from card_data.wording.rule_keys import unprinted_rules, words_for

    try:
        missing = unprinted_rules(kit, entry, *_said(kit, entry, stencil, ""))
        if "kind" not in missing:
            return words_for(missing)
        rest = words_for(unprinted_rules(kit, entry, *_said(kit, entry, stencil, "{effect}")))
    except ExpansionError:  # it is told when the card is laid out
        return ""
    return f"{rest}\n{{effect}}".strip()


def _said(kit: Kit, entry: Entry, stencil: Stencil, preface: str) -> tuple[str, Collection[str]]:
    """What the template's boxes would hold, and the fields that it is made from."""
    scope, words = Scope(kit, entry, defaults=stencil.defaults, preface=preface), list[str]()
    boxes = stencil.composer.boxes

    def shows(name: str) -> bool:
        box = boxes[name]
        return (not box.when or scope.holds(box.when)) and (not box.inside or shows(box.inside))

    for box in (box for name, box in boxes.items() if shows(name)):
        if box.kind == "stats":
            words += (value for _, value in scope.stats(box.stats or entry.card.stats or ()))
        elif box.kind == "text":
            words.append(scope.fill(box.text, ""))
    return plain("\n".join(words)), scope.values
