"""What a game tells the readers of its files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from card_data.model.places import Table
from card_data.model.systems.book import Book, Settings
from card_data.model.systems.cards import Playable

B = TypeVar("B", bound=Book)


class System(Generic[B]):
    """One game: the models of its files, and the words of its notation that no card may take."""

    card: type[Playable]
    settings: type[Settings]
    book: type[B]
    fights = True  # false for a tracker, which has no sides, health or rounds
    commands: tuple[str, ...] = ()  # the command words that it alone has
    secret_backs = False  # its cards are laid face down, so their backs must not tell them apart
    numbered_keys: tuple[str, ...] = ()  # a card with one of these is a number, and no move
    ki_starts_lines = False  # so no card may have the code of a use of Ki

    @cached_property
    def card_keys(self) -> tuple[str, ...]:
        """The keys that the system adds to a card."""
        return (*(key for key in self.card.model_fields if key not in ("code", "name")), *self.numbered_keys)

    def card_defaults(self, table: Table, settings: Table, published: Mapping[str, Any]) -> Table:
        """Keys that a card takes from the settings. `published` holds the built-in cards, by code."""
        return {}

    def book_parts(self, numbers: Sequence[int]) -> Table:
        """What its book makes of the kit's numbered cards, one number for each copy."""
        return {}

    def hides(self, name: str, commands: Collection[str]) -> bool:
        """Whether a card of this name could not be played by it. `commands` are the words that stand alone."""
        return False

    def clashes(self, words: Collection[str]) -> Iterator[tuple[str, str, str]]:
        """Each pair of these codes and names that something typed could mean both of, and what to say of it."""
        return iter(())
