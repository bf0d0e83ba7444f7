"""What a kit means in play: the systems, their settings, and what each playable card does.

Every number comes from the kit's TOML. A book is all that a fight needs, and it survives a trip through JSON,
so that a journal can keep the rules in force.
"""

from typing import Any

from card_data.model.systems.base import Playable, System
from card_data.model.systems.fastdraw import FastDraw, FastDrawBook, FastDrawRules, Maneuver
from card_data.model.systems.ki import Ki, KiBook, KiUse
from card_data.model.systems.metatoy import Action, Metatoy, MetatoyBook, MetatoyRules

__all__ = [
    "Action",
    "FastDrawBook",
    "FastDrawRules",
    "KiBook",
    "KiUse",
    "Maneuver",
    "MetatoyBook",
    "MetatoyRules",
    "Playable",
]

AnyBook = FastDrawBook | MetatoyBook | KiBook
AnySystem = System[Any]

FASTDRAW, METATOY, KI = FastDraw(), Metatoy(), Ki()
SYSTEMS: dict[str, AnySystem] = {system.name: system for system in (FASTDRAW, METATOY, KI)}
FIGHTING = tuple(name for name, system in SYSTEMS.items() if system.fights)


def system_of(book: AnyBook) -> AnySystem:
    """The system that a book belongs to."""
    return SYSTEMS[book.system]
