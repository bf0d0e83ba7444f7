"""Reads what one card does in play, and marks what differs from the published game."""

from dataclasses import replace

from card_data.common.errors import Problem, Remedy
from card_data.model.builtin import KITS
from card_data.model.cards import Card
from card_data.model.kit import Kit
from card_data.model.mechanics import SYSTEMS, Playable
from card_data.model.places import Table
from card_data.model.systems.fastdraw import HIGHEST_DRAW
from card_data.reading.toml.validation import Blame, validate


def read_mechanics(
    system: str,
    card: Card,
    table: Table,
    own: set[str],
    settings: Table,
    published: Kit | None,
    blame: Blame,
    problems: list[Problem],
) -> tuple[Playable | None, int | None]:
    """What a card does in play, or its number if it is a draw card. `own` holds the keys that it sets itself."""
    if "draw" in table:
        if str(table["draw"]) in map(str, range(1, HIGHEST_DRAW + 1)):
            return None, int(table["draw"])
        problems.append(blame(("draw",), "value", '"draw" is not a draw number.', f"Use 1 to {HIGHEST_DRAW}."))
        return None, None
    if not table.keys() - {"cost"} or not (card.code or own - {"cost"}):
        return None, None
    if not card.code:
        problems.append(
            blame(
                (),
                "missing-key",
                "A card with mechanics needs a code to type.",
                Remedy('Add code = "ABC".', "Give it a Code of three letters."),
            )
        )
        return None, None
    table = table | {"code": card.code.strip().upper(), "name": card.name}
    game = SYSTEMS[system]
    known = {code: entry.mechanics for code, entry in published.by_code.items() if entry.mechanics} if published else {}
    played = validate(game.card, game.card_defaults(table, settings, known) | table, blame, problems)
    if played is None:
        return None, None
    if faults := [blame((key,), "value", message, fix) for key, message, fix in played.idle_keys()]:
        problems += faults
        return None, None
    unplayed = {key: value for key, value in played.as_played().items() if getattr(played, key) != value}
    for key in (key for key, value in unplayed.items() if value or getattr(played, key)):
        message = f'A "{table.get("kind", "attack")}" card is not played by its "{key}", so that is not printed.'
        problems.append(replace(blame((key,), "unshown", message, 'Remove it, or change "kind".'), severity="warning"))
    played = played.model_copy(update=unplayed)
    return played.model_copy(
        update={"house": _house_keys(played, card, own, published) if system in KITS else ()}
    ), None


def _house_keys(played: Playable, card: Card, own: set[str], published: Kit | None) -> tuple[str, ...]:
    if card.source == "book":
        return ()
    if published is None and card.source != "house":
        return played.house
    original = published.by_code.get(played.code) if published else None
    keys = [key for key in type(played).model_fields if key not in Playable.model_fields]
    if original is None or original.mechanics is None or card.source == "house":
        changed = ["name", *(key for key in keys if key in own)]
    else:
        changed = [key for key in keys if _plain(getattr(played, key)) != _plain(getattr(original.mechanics, key))]
    return tuple(dict.fromkeys([*played.house, *changed]))


def _plain(value: object) -> object:
    return sorted(str(item).upper() for item in value) if type(value) is tuple else value
