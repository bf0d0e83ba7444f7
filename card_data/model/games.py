"""Looks a game system up by its name. Most decks have none, and are spared the time that its models take to import."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from card_data.model.mechanics import AnySystem


def system_named(system: str) -> "AnySystem":
    from card_data.model.mechanics import SYSTEMS

    return SYSTEMS[system]


def mechanic_keys(system: str | None) -> tuple[str, ...]:
    """The keys that a system adds to a card."""
    return system_named(system).card_keys if system else ()
