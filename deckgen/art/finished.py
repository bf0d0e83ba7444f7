"""Recognises a picture of a whole card by its shape: which way round it lies, and what bleed it already has."""

from collections.abc import Iterator
from typing import NamedTuple

from card_data.model.units import MM
from deckgen.art.vector import Vector
from deckgen.drawing.geometry import Rect
from deckgen.drawing.pictures import Raster

# The bleeds that card pictures are usually made with: MakePlayingCards', an eighth of an inch, and 3 mm.
_USUAL_BLEEDS = (36 * 72 / 300, 9.0, 3 * MM)
# These change a card's proportions so little, or give such common ones, that only an exact size in pixels tells.
_RARER_BLEEDS = (1.5 * MM, 2 * MM, 5 * MM, 18.0)
# What vendors sell as poker, bridge, tarot and mini cards, in millimetres.
_USUAL_CARDS = (
    (63.5, 88.9),
    (63, 88),
    (57.15, 88.9),
    (57, 89),
    (57, 87),
    (56, 87),
    (69.85, 120.65),
    (70, 120),
    (44.45, 63.5),
    (44, 63),
)
MOST_LOST = 0.15  # of a picture that is meant as the whole card
_ALIKE = 0.025  # cards whose sides differ by no more are the same size to their designer
_SAME_SHAPE = 0.002
_SLIVER = 0.015
_DPIS = (300, 600, 800, 1200)


class Bleed(NamedTuple):
    """How far a picture reaches past its box, at each side and at the top and bottom."""

    across: float = 0
    down: float = 0

    def round(self, rect: Rect) -> Rect:
        return Rect(rect.x - self.across, rect.y - self.down, rect.width + 2 * self.across, rect.height + 2 * self.down)


def _cards_like(rect: Rect) -> Iterator[tuple[float, float]]:
    yield rect.width, rect.height
    for short, long in _USUAL_CARDS:
        width, height = (short * MM, long * MM) if rect.width < rect.height else (long * MM, short * MM)
        if abs(width / rect.width - 1) <= _ALIKE and abs(height / rect.height - 1) <= _ALIKE:
            yield width, height


def own_bleed(art: Vector | Raster, rect: Rect) -> Bleed:
    """The bleed that a picture seems to have been made with, for this card or one of nearly its size."""
    is_pixels = isinstance(art, Raster) and not art.scalable
    guesses = []
    for width, height in _cards_like(rect):
        for bleed in (0.0, *_USUAL_BLEEDS, *_RARER_BLEEDS):
            across, down = width + 2 * bleed, height + 2 * bleed
            mismatch = abs(art.width / art.height * down / across - 1)
            misses = (max(abs(art.width * 72 / dpi - across), abs(art.height * 72 / dpi - down)) for dpi in _DPIS)
            # A square has the same proportions with any bleed, so there only its size in pixels can tell.
            is_exact = is_pixels and min(misses) < 0.3
            if is_exact or (mismatch < _SAME_SHAPE and bleed not in _RARER_BLEEDS):
                found = Bleed(bleed * rect.width / width, bleed * rect.height / height)
                guesses.append(((not is_exact, round(mismatch, 4)), found))
    return min(guesses, key=lambda guess: guess[0])[1] if guesses else Bleed()


def share_lost(art: Vector | Raster, rect: Rect) -> float:
    """How much of a picture is cropped when it covers the rectangle."""
    ratio = art.width / art.height * rect.height / rect.width
    return 1 - min(ratio, 1 / ratio)


def lies_sideways(art: Vector | Raster, rect: Rect, stated_bleed: float | None) -> bool:
    """Whether the picture has the shape of this card turned, and not of the card as it is."""
    if (art.width - art.height) * (rect.width - rect.height) >= 0:
        return False
    return is_whole_card(art, Rect(0, 0, rect.height, rect.width), stated_bleed) and share_lost(art, rect) > _SLIVER


def is_whole_card(art: Vector | Raster, rect: Rect, stated_bleed: float | None) -> bool:
    """Whether the picture has the shape of this card, with or without bleed."""
    bleed = own_bleed(art, rect) if stated_bleed is None else Bleed(stated_bleed, stated_bleed)
    return min(share_lost(art, bleed.round(Rect(0, 0, *size))) for size in _cards_like(rect)) <= _SLIVER
