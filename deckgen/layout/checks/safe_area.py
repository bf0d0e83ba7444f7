"""The part of a piece in which words survive a crooked cut."""

from card_data.model.cards import LEAST_CARD, PieceShape
from card_data.model.units import MM
from deckgen.drawing.coverage import fills
from deckgen.drawing.geometry import SAFE, Rect, within
from deckgen.drawing.outlines import outline

_TOKEN_SHARE = 0.06  # of a token's width; a small piece is cut with more care than a card, and has no room to spare
_LEAST = 1 * MM
_SLACK = 0.05
_LEADING = 0.15  # of a line's type size: its box is taller than its letters, which matters inside a curve


class SafeArea:
    """`distance` is how far words keep from the cut."""

    def __init__(self, shape: PieceShape, card: Rect, distance: float = SAFE) -> None:
        self._is_round = shape in ("circle", "hexagon")
        if shape != "rectangle" or max(card.width, card.height) < LEAST_CARD:
            distance = min(distance, max(_LEAST, _TOKEN_SHARE * min(card.width, card.height)))
        self.distance = distance
        self._shape, self._card = shape, card
        self._inner = card.inset(distance - _SLACK)

    def holds(self, words: Rect, size: float) -> bool:
        return within(words, self._inner) and (not self._is_round or self._inside(words, size, self.distance))

    def is_on_the_piece(self, words: Rect, size: float) -> bool:
        return within(words, self._card.inset(-_SLACK)) and (not self._is_round or self._inside(words, size, 0))

    def _inside(self, words: Rect, size: float, distance: float) -> bool:
        path, spare = outline(self._shape, self._card, _SLACK - distance), min(_LEADING * size, words.height / 2)
        return all(fills(path, x, y) for x in (words.x, words.right) for y in (words.y + spare, words.bottom - spare))
