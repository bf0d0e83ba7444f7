"""A playable card's exact chances, by the kit as it stands and by the published game."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from card_data.model.kit import Entry, Kit
from card_data.model.systems.cards import FightingCard
from deckgen.editor.changes.fields import Json


def chances_json(kit: Kit, entry: Entry) -> list[Json]:
    """Nothing for a card that is not rolled or thrown, or for a kit that has faults."""
    if not kit.book or not isinstance(entry.mechanics, FightingCard) or kit.faults or not entry.card.count:
        return []
    from resolve.for_print import advice_for

    rows = []
    for line, defence in advice_for(kit.book).questions(kit.book, entry.mechanics):
        if ours := _chance(f"{kit.system}:{line}", defence, () if kit.builtin else (kit.path,)):
            if defence is not None:
                ours["question"] = f"{entry.card.name} against {defence}"
            rows.append(ours | {"published": _published(f"{kit.system}:{line}", defence) if kit.book.marks else None})
    return rows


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
