"""What a kit means in play: the systems, their settings, and what each playable card does.

Every number comes from the kit's TOML. A book is all that a fight needs, and it survives a trip through JSON,
so that a journal can keep the rules in force.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from card_data.model.builtin import KITS, OWN_GAME, PLAYED_AS
from card_data.model.systems.book import Book
from card_data.model.systems.cards import Playable
from card_data.model.systems.ki import KiBook, KiUse
from card_data.model.systems.system import System

__all__ = ["KiBook", "KiUse", "Playable"]

if TYPE_CHECKING:
    from card_data.model.systems.fastdraw import FastDrawBook
    from card_data.model.systems.turns.book import TurnBook

    AnyBook = FastDrawBook | TurnBook | KiBook
else:
    AnyBook = Book
AnySystem = System[Any]

KI = KiBook.game
# The published games that have fights.
FIGHTING = tuple(name for name in KITS if name != KI)
_GAMES = {"fastdraw": "fastdraw:FastDraw", OWN_GAME: "turns.book:Turns", KI: "ki:Ki"}


@cache
def _game(name: str) -> AnySystem:
    """Imported when it is first played, since another game's models would add a fifteenth to a round."""
    module, _, kind = _GAMES[name].partition(":")
    system: AnySystem = getattr(import_module(f"card_data.model.systems.{module}"), kind)()
    return system


class _Systems(Mapping[str, AnySystem]):
    def __getitem__(self, name: str) -> AnySystem:
        return _game(PLAYED_AS[name])

    def __iter__(self) -> Iterator[str]:
        return iter(PLAYED_AS)

    def __len__(self) -> int:
        return len(PLAYED_AS)


# By the name that a file gives as its `system`.
SYSTEMS = _Systems()


def system_of(book: Book) -> AnySystem:
    """The system that a book belongs to."""
    return _game(book.game)
