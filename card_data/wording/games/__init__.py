"""The words that each game puts on its cards and pages. Each has a module here, named as its book's `game`."""

from functools import cache
from importlib import import_module
from typing import Any

from card_data.model.formula import Formula
from card_data.model.kit import Entry
from card_data.model.places import Table
from card_data.model.systems.book import Book

REFILLS = {
    "fight": "and is full again for each fight",
    "short": "and is full again after any rest",
    "long": "and is full again after a long rest",
    "never": "and is never refilled",
}


class Words:
    """A game that adds none."""

    def field(self, book: Any, entry: Entry | None, name: str) -> str | None:
        """A field of its own as markup, or a rule key that it words in its own way; or else None."""
        return None

    def formula(self, book: Any, formula: Formula) -> str:
        """As markup."""
        return formula.show(book.stat_names).replace(" ", "\u00a0")

    def terms_of_use(self, book: Any, card: Any) -> list[str]:
        """Sentences for a card's keys that come before its effects."""
        return []

    def results(self, book: Any, card: Any) -> list[str]:
        """What a card's success does that only this game knows, each to follow "Then"."""
        return []

    def condition_parts(self, book: Any, condition: Any, only: str) -> list[str]:
        """The same, of a condition. `only` names the cards that it is limited to."""
        return []

    def answers_attacks(self, card: Any) -> bool:
        """Whether a card succeeds by stopping an attack, so that its effects fall on the attacker."""
        return False

    def may_fail(self, book: Any, card: Any) -> bool:
        return True

    def page_parts(self, book: Any) -> Table:
        """What stands for each `"@name"` in the game's own file."""
        return {}


@cache
def _words(game: str) -> Words:
    words: Words = import_module(f"{__name__}.{game}").WORDS
    return words


def words_of(book: Book) -> Words:
    """Those of the game that a book belongs to."""
    return _words(book.game)
