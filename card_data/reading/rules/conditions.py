"""Reads a kit's conditions, and checks what they and its cards' effects name."""

from collections.abc import Iterator, Sequence

from card_data.common import limits
from card_data.common.errors import Mistake, Problem, closest, excerpt, suggest
from card_data.model.places import KeyPath, Table
from card_data.model.systems.cards import Fault, FightingCard, Playable
from card_data.model.systems.conditions import ALL, KINDS_OF_CARD, MOVE, Condition, condition_name
from card_data.model.types import fold
from card_data.reading.toml.validation import Blame, validate


def read_conditions(tables: Table, blame: Blame, problems: list[Problem]) -> tuple[Condition, ...]:
    """Each sound `[condition.NAME]`."""
    if len(tables) > limits.KIT_CONDITIONS:
        message = f"This is past the limit of {limits.KIT_CONDITIONS} conditions."
        problems.append(blame(("condition",), "limit", message, "Use fewer."))
        return ()
    found = {}
    for key, table in tables.items():

        def here(keys: KeyPath, kind: str, message: str, fix: str, key: str = key) -> Problem:
            return blame(("condition", key, *keys), kind, message, fix)

        try:
            name = condition_name(key)
        except Mistake as error:
            problems.append(here((), error.kind, error.message, error.fix))
            continue
        if condition := validate(Condition, table | {"name": name}, here, problems):
            found[name] = condition
    return tuple(found.values())


def unknown_cards(condition: Table, known: Sequence[str]) -> Iterator[Fault]:
    """The words of a condition's `bars` and `only` that are none of the `known` codes and styles."""
    for key, kinds in (("bars", (*KINDS_OF_CARD, MOVE, ALL)), ("only", KINDS_OF_CARD)):
        words = condition.get(key, ())
        for word in words.split(",") if isinstance(words, str) else words if isinstance(words, list) else ():
            if fold(str(word)) not in {"", *map(fold, (*known, *kinds))}:
                message = f'"{key}" names "{excerpt(word)}", which is no card\'s code or style.'
                yield key, message, suggest(str(word), (*kinds, *known))


def misspelt_conditions(card: Playable, known: Sequence[str]) -> Iterator[Fault]:
    """A card may name any condition, but one that is nearly the kit's own is probably a slip."""
    if isinstance(card, FightingCard):
        for key in ("inflicts", "clears", "gains"):
            for name in getattr(card, key):
                if name not in known:
                    message = f'"{name}" has no [condition] of its own, so it is only shown and counted down.'
                    meant = closest(name, known)
                    if meant and (meant.startswith(name) or name.startswith(meant) or len(set(meant) ^ set(name)) < 2):
                        yield key, message, f'Did you mean "{meant}"?'
