"""What is read back from a PDF that was printed earlier."""

from collections import Counter
from typing import NamedTuple

from deckgen.drawing.geometry import Rect

NOTE, FORMAT_1_NOTE, SHEETS_NOTE = "CardRecord", "CardFaces", "SheetRecord"
# How many cards there are of each front and back. A back of "" was not printed.
Printed = Counter[tuple[str, str]]


class Word(NamedTuple):
    """A run of text, and its middle."""

    x: float
    y: float
    text: str


class PageWords(NamedTuple):
    """Points from the top left. `marks` holds the points of each path in the form that is drawn last, if one is."""

    width: float
    height: float
    trim: Rect | None
    words: list[Word]
    marks: list[list[tuple[float, float]]]


# The edge that a PDF says to flip on, if any, and its pages.
Words = tuple[str, list[PageWords]]
