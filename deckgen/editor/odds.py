"""A playable card's exact chances, by the kit as it stands and by the published game."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import SYSTEMS
from deckgen.editor.changes.fields import Json

_DEFENCES = (7, 9, 11)


def chances_json(kit: Kit, entry: Entry) -> list[Json]:
    """Nothing for a card that is not rolled or thrown, or for a kit that has faults."""
    if not kit.system or not SYSTEMS[kit.system].fights or not entry.mechanics or kit.faults or not entry.card.count:
        return []
    rows = []
    for line, defence in _questions(kit, entry):
        ours = _chance(f"{kit.system}:{line}", defence, () if kit.builtin else (kit.path,))
        if ours:
            rows.append(ours | {"published": _published(f"{kit.system}:{line}", defence)})
    return rows


def _questions(kit: Kit, entry: Entry) -> list[tuple[str, int | None]]:
    code = entry.card.code
    if not SYSTEMS[kit.system or ""].has_draws:
        return [(code, defence) for defence in _DEFENCES]
    cards = [each.mechanics for each in kit.entries if each.mechanics and each.card.count]
    first = {getattr(card, "kind", ""): card.code for card in reversed(cards)}
    if getattr(entry.mechanics, "kind", "") != "attack":
        return [(f"{first['attack']} {code}", None)] if "attack" in first else []
    return [(f"{code} {first[kind]}", None) for kind in ("defend", "attack") if kind in first]


def _chance(line: str, defence: int | None, kits: Sequence[Path]) -> Json | None:
    from resolve import InputError, Refused, odds

    try:
        answer = odds(line, kits=kits, defence=defence)
    except (Refused, InputError):
        return None
    return {"question": answer.question, "hit": float(answer.first.hit), "damage": float(answer.first.damage)}


@lru_cache(maxsize=256)
def _published(line: str, defence: int | None) -> Json | None:
    return _chance(line, defence, ())
