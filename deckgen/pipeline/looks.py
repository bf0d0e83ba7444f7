"""`--look`: one template for the cards of a deck, chosen without any TOML."""

from dataclasses import replace

from card_data.common.errors import Problem, closest, excerpt, refusal
from card_data.model.builtin import LOOKS
from card_data.model.kit import Entry, Kit
from card_data.model.types import fold
from card_data.reading.design import read_design

PLAINER = ("classic", "framed", "plain", "prompt")
_READY_MADE = (*LOOKS, *PLAINER, "picture")


def look_named(name: str, kit: Kit | None = None) -> str | None:
    """The look that a person means by `Full Art` or `fullart`. With a kit, any of its templates is one."""
    known = [*LOOKS, *(read_design(kit, []).tables if kit else ())]
    return next((look for look in known if fold(look) == fold(name)), None)


def with_look(kit: Kit, name: str) -> Kit:
    """The kit as if its `[deck]` named that template. Raises `InputError` if there is none."""
    look = look_named(name, kit)
    if look is None:
        match = closest(name, (*_READY_MADE, *kit.tables.get("template", ())))
        fix = f'Did you mean "{match}"?' if match else f"Use one of: {', '.join(_READY_MADE)}."
        raise refusal(f'--look: there is no look "{excerpt(name)}".', fix)

    warnings = kit.warnings
    if all(entry.card.template != kit.deck.template for entry in kit.entries):
        message = "--look changes nothing here: each card has a template of its own."
        warnings += (Problem("option", message, "Leave it out.", str(kit.path), severity="warning"),)
    return replace(with_template(kit, look), warnings=warnings)


def with_template(kit: Kit, template: str) -> Kit:
    """The kit with another template for its deck, and so for the cards that have none of their own."""
    if template == kit.deck.template:
        return kit

    def changed(entry: Entry) -> Entry:
        return entry._replace(card=entry.card.model_copy(update={"template": template}))

    entries = tuple(changed(entry) if entry.card.template == kit.deck.template else entry for entry in kit.entries)
    return replace(kit, deck=kit.deck.model_copy(update={"template": template}), entries=entries)
