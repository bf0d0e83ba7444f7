"""The fields that a game system gives a card: its mechanics and its kit's rules, with † on what is a house rule."""

from collections.abc import Iterable

from card_data.model.formula import Formula
from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import Playable
from card_data.model.systems.cards import FightingCard
from card_data.model.types import Model
from card_data.wording.games import words_of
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
    if kit.book and (own := words_of(kit.book).field(kit.book, entry, name)) is not None:
        return own
    if name in mechanic_keys(kit.system) and name != "house":
        return _mechanic(kit, played, name) if played else ""
    if kit.book is None:
        return None
    if name == "health_label":
        return escape(kit.book.health_label)
    if name.startswith("spends."):
        return str(dict(getattr(played, "spends", ())).get(name.removeprefix("spends."), ""))
    if pool := next((each for each in kit.book.pools if name == f"pool.{each.name}.size"), None):
        return _show(kit, pool.size, False)
    if name in _WORDED:
        from card_data.wording import effects

        if name == "conditions":
            return effects.conditions_list(kit.book)
        return effects.effects_text(played, kit.book) if isinstance(played, FightingCard) else ""
    if name.startswith("rules."):
        value: object = kit.book.rules
        keys = name.split(".")[1:]
        for key in keys:
            value = dict(value).get(key) if isinstance(value, Model | dict) else None
        is_house = any(".".join(keys[: n + 1]) in kit.book.rules.house for n in range(len(keys)))
        if value is None:
            value = kit.book.numbers.get(name.removeprefix("rules."))
        return None if value is None or isinstance(value, Model | dict) else _show(kit, value, is_house)
    if name == "barred_cards":
        return _names([card for card in kit.book.cards if getattr(card, "barred", False)], "barred")
    if name == "free_cards":
        return _names([card for card in kit.book.cards if not getattr(card, "barred", True)], "barred")
    return None


def _mechanic(kit: Kit, played: Playable, name: str) -> str:
    value = getattr(played, name)
    if name in ("test", "bonus", "speed"):
        value = signed(value) if value else ""
    elif name == "spends" and kit.book:
        value = [f"{amount} {kit.book.pool_label(pool)}" for pool, amount in value]
    elif isinstance(value, Model):
        value = True
    elif value is None or (name == "reach" and not value):
        value = ""
    return _show(kit, "" if value == "none" else value, name in played.house)


def _show(kit: Kit, value: object, is_house: bool) -> str:
    if isinstance(value, Formula):
        text = (words_of(kit.book).formula(kit.book, value) if kit.book else value.show()) if value else ""
    elif isinstance(value, bool):
        text = "yes" if value else ""
    elif isinstance(value, tuple | list):
        text = escape(", ".join(map(str, value)))
    else:
        text = str(value).replace("-", "−") if isinstance(value, int) else escape(str(value))
    return text + DAGGER if text and is_house else text


def _names(cards: Iterable[Playable], key: str) -> str:
    return ", ".join(escape(card.name) + (DAGGER if key in card.house else "") for card in cards)
