"""Reads a kit's conditions, and checks what they and its cards' effects name."""

from collections.abc import Iterator, Sequence

from card_data.common import limits
from card_data.common.errors import Mistake, Problem, closest, excerpt, suggest
from card_data.model.formula import Formula
from card_data.model.mechanics import Action, Maneuver, Playable
from card_data.model.places import KeyPath, Table
from card_data.model.systems.base import FightingCard
from card_data.model.systems.conditions import ALL, KINDS_OF_CARD, MOVE, Condition, condition_name
from card_data.model.types import fold
from card_data.reading.toml.validation import Blame, validate

# A key, what is wrong with it, and the fix.
Fault = tuple[str, str, str]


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


def idle_keys(card: Playable) -> Iterator[Fault]:
    """Keys that a card would print, and that its kind could never apply."""
    if not isinstance(card, Maneuver | Action):
        return
    if card.damage and card.kind in ("help", "run"):
        yield "kind", f'A "{card.kind}" card does no damage.', 'Write damage = "none", or make it an attack.'
    if card.lasts and not (card.inflicts or card.gains):
        yield "lasts", '"lasts" is the time of the conditions that a card gives.', 'Add "inflicts" or "gains".'
    if isinstance(card, Action):
        if card.needs is not None and not (card.is_attack or card.kind == "help"):
            yield "needs", f'A "{card.kind}" card has no number to meet.', 'Remove "needs", or use kind = "help".'
        return
    for key in ("draws", "speed"):
        if getattr(card, key) and not card.fires:
            yield key, f'"{key}" is for a shot.', "Add shot = true."
    if card.reach and (card.shot or card.kind not in ("attack", "run")):
        yield "reach", '"reach" is for a blow or a run.', "Remove it."
    if card.bank is not None and card.kind != "defend":
        yield "bank", "Only a card that defends can bank.", 'Add kind = "defend".'
    if card.kind in ("help", "run") and (card.shot or card.grip != "none"):
        yield "kind", f'A "{card.kind}" card is no shot, and takes no grip.', "For a drawn gun, use needs_gun = true."


def unplayed_keys(card: Playable) -> dict[str, object]:
    """Keys that the card's kind passes over, each with the value that it is played by, and so must be printed with."""
    played: dict[str, object] = {}
    if isinstance(card, Maneuver) and card.kind != "attack":
        played = {"damage": Formula(), "grip": "none", "shot": False}
    elif isinstance(card, Action):
        played |= {} if card.is_attack else {"damage": Formula()}
        played |= {} if card.is_rolled else {"test": 0}
        played |= {} if card.kind == "defend" else {"bonus": 0}
        played |= {"range": "close"} if card.kind == "grapple" else {}
        played |= {"barred": True} if card.kind == "move" else {}
    return {
        key: value for key, value in played.items() if getattr(card, key) != value and (value or getattr(card, key))
    }
