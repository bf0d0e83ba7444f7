"""What a sheet's blocks are set in, and what they become."""

from collections.abc import Callable
from typing import NamedTuple

from card_data.model.kit import Entry
from card_data.model.units import RGB
from deckgen.drawing.face import Face
from deckgen.layout.tables import Strip
from deckgen.layout.templates.reading_order import Reading

# A card's front and back, as they are printed.
SidesOf = Callable[[Entry], tuple[Face, Face]]


class Piece(NamedTuple):
    """`space` goes above it, but not at the top of a column, where `header` does. `glued` keeps it with the next."""

    strip: Strip
    space: float = 0.0
    glued: bool = False
    header: Strip | None = None
    ends_column: bool = False


class Column(NamedTuple):
    """What a block is set in: its room, a type size, a colour, a direction, and the deck that it may show."""

    width: float
    height: float
    size: float
    color: RGB
    reading: Reading
    sides_of: SidesOf

    @property
    def small(self) -> float:
        """The type size of tables and notes."""
        return max(min(self.size, 8), self.size - 1)
