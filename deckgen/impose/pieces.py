"""What is printed, and the shape of the paper that each piece is cut from."""

from typing import NamedTuple, Protocol

from card_data.model.cards import PieceShape
from card_data.model.units import MM
from deckgen.drawing.face import Face, Group, Item
from deckgen.drawing.geometry import Rect, turn
from deckgen.drawing.outlines import outline

Segment = tuple[float, float, float, float]  # a line, from one point to another
MAT_SIDE = 180 * MM  # a piece with a side this long is a mat
_CARD_SIDE = 35 * MM  # a rectangle with a shorter side than this is a token
_LEAST_BASE, _BASE_SHARE = 10 * MM, 0.36


class Piece(Protocol):
    """One card, token, standee or mat to print. `player` is 0 for one that is nobody's.

    A back is `stock` if the deck designed none for it. It may be the front's size turned a quarter.
    """

    @property
    def front(self) -> Face: ...
    @property
    def back(self) -> Face: ...
    @property
    def label(self) -> str: ...
    @property
    def player(self) -> int: ...
    @property
    def is_mat(self) -> bool: ...
    @property
    def has_stock_back(self) -> bool: ...


class Blank(NamedTuple):
    """The paper that a piece is cut from. A standee's holds both of its sides and its base."""

    width: float
    height: float
    shape: PieceShape = "rectangle"

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def is_card(self) -> bool:
        return self.shape == "rectangle" and min(self.width, self.height) >= _CARD_SIDE

    @property
    def turned(self) -> "Blank":
        return Blank(self.height, self.width, self.shape)

    @property
    def upright(self) -> "Blank":
        """The same for a piece and for one that is its size on its side."""
        return self.turned if self.width > self.height else self


def base_depth(height: float) -> float:
    """Each flap of a standee's base. Its sides then lean about ten degrees, and it does not topple."""
    return max(_LEAST_BASE, _BASE_SHARE * height)


def blank_of(face: Face) -> Blank:
    if face.shape == "standee":
        return Blank(face.width, 2 * (face.height + base_depth(face.height)), "standee")
    return Blank(face.width, face.height, face.shape)


def quarter_turn(face: Face, slot: Rect) -> int:
    """90 if the face must lie on its side to fill the slot, and else 0."""
    return 0 if abs(face.width - slot.width) < 0.01 else 90


def placed(face: Face, trim: Rect, bleed: float, degrees: int = 0) -> Item:
    """A face in its slot, cut off at the edge of its bleed."""
    return Group([face], turn(trim, degrees), outline(face.shape, trim, bleed))
