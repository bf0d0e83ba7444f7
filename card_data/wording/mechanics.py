"""The fields that a game system gives a card: its mechanics and its kit's rules, with † on what is a house rule."""

from collections.abc import Iterable

from card_data.model.formula import Formula
from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import SYSTEMS, Action, Maneuver, Playable
from card_data.model.types import Model
from card_data.wording.markup import DAGGER, escape

_WORDED = ("effects", "conditions")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def value_of(kit: Kit, entry: Entry | None, name: str) -> str | None:
    """As markup, or None if the system has no such field."""
    played = entry.mechanics if entry else None
    if name.startswith("house."):
        return DAGGER if played and name.removeprefix("house.") in played.house else ""
    if name == "draw":
        return str(entry.draw) if entry and entry.draw else ""
    if name in mechanic_keys(kit.system) and name != "house":
        return _mechanic(kit, played, name) if played else ""
    if kit.book is None:
        return None
    if name in _WORDED:
        from card_data.wording import effects

        if name == "conditions":
            return effects.conditions_list(kit.book)
        return effects.effects_text(played, kit.book) if isinstance(played, Maneuver | Action) else ""
    if name.startswith("rules."):
        value: object = kit.book.rules
        keys = name.split(".")[1:]
        for key in keys:
            value = getattr(value, key) if isinstance(value, Model) and key in type(value).model_fields else None
        is_house = any(".".join(keys[: n + 1]) in kit.book.rules.house for n in range(len(keys)))
        if value is None and kit.system:
            value = SYSTEMS[kit.system].constants.get(name.removeprefix("rules."))
        return None if value is None or isinstance(value, Model) else _show(kit, value, is_house)
    if name == "loses_to":
        rivals = [c for c in kit.book.cards if played and isinstance(c, Maneuver) and played.code in c.counters]
        return _names(rivals, "counters")
    if name == "barred_cards":
        return _names([card for card in kit.book.cards if getattr(card, "barred", False)], "barred")
    if name == "free_cards":
        return _names([card for card in kit.book.cards if not getattr(card, "barred", True)], "barred")
    if name in ("lowest_draw", "highest_draw") and (draws := getattr(kit.book, "draws", ())):
        return str(min(draws) if name == "lowest_draw" else max(draws))
    return None


def _mechanic(kit: Kit, played: Playable, name: str) -> str:
    value = getattr(played, name)
    if name == "counters":
        in_play = {card.code: card.name for card in kit.book.cards} if kit.book else {}
        value = [in_play[code] for code in value if code in in_play]
    elif name in ("test", "bonus", "speed"):
        value = signed(value) if value else ""
    elif name == "roll":
        value = " or ".join(attribute.title() for attribute in value)
    elif name in ("reach", "bank", "lasts", "needs"):
        value = "" if value is None or (name == "reach" and not value) else value
    return _show(kit, "" if value == "none" else value, name in played.house)


def _show(kit: Kit, value: object, is_house: bool) -> str:
    if isinstance(value, Formula):
        text = (
            value.show(SYSTEMS[kit.system].stat_names if kit.system else None).replace(" ", "\u00a0") if value else ""
        )
    elif isinstance(value, bool):
        text = "yes" if value else ""
    elif isinstance(value, tuple | list):
        text = escape(", ".join(value))
    else:
        text = str(value).replace("-", "−") if isinstance(value, int) else escape(str(value))
    return text + DAGGER if text and is_house else text


def _names(cards: Iterable[Playable], key: str) -> str:
    return ", ".join(escape(card.name) + (DAGGER if key in card.house else "") for card in cards)
