"""The words on each card of a PDF whose record is of format 1, found by the cut marks on its pages."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from deckgen.drawing.face import Face, Text, leaves
from deckgen.drawing.geometry import Rect
from deckgen.pdf.record import PageWords

_NEAR = 0.05
# What a change of typesetting may add or take away: spaces, and a hyphen that is not a minus.
_UNSAID = re.compile(r"[\s\xad\u200b-\u200f\u2060-\u2069\ufe00-\ufe0f\ufeff\ufffc\ufffe\x02]|[-‐‑](?!\d)")


def _said(texts: Sequence[str]) -> str:
    """Never empty, since that stands for a back that was not printed."""
    return "=" + _UNSAID.sub("", "".join(texts))


def words_on(face: Face) -> str:
    return _said([run.text for item in leaves(face.items) if isinstance(item, Text) for run in item.runs])


def cards_in(
    flip: str, pages: list[PageWords], sizes: Sequence[tuple[float, float]], with_backs: bool
) -> Counter[tuple[str, str]]:
    """The words of the front and the back of each card. They are all of one size, which must be among `sizes`."""
    found = (_cards_of_size(flip, pages, size, with_backs) for size in sorted(sizes, key=math.prod))
    return next(filter(None, found), Counter())


def _cards_of_size(
    flip: str, pages: list[PageWords], size: tuple[float, float], with_backs: bool
) -> Counter[tuple[str, str]]:
    if pages and pages[0].trim:
        pairs = zip(pages[::2], pages[1::2], strict=False)
        sized = (pair for pair in pairs if pair[0].trim and _near(pair[0].trim[2:], size))
        return Counter(
            (_said([w.text for w in front.words]), _said([w.text for w in back.words])) for front, back in sized
        )
    cards: Counter[tuple[str, str]] = Counter()
    for number in range(0, len(pages), 2 if flip else 1):
        page = pages[number]
        slots = _slots(page, size)
        fronts = _within(page, slots)
        if flip and number + 1 < len(pages):
            sideways = (flip == "long") != (page.width > page.height)
            backs = _within(pages[number + 1], _mirrored(page, slots, sideways), anywhere=True)
        elif with_backs:
            backs = _within(page, _mirrored(page, slots, _folds_sideways(page)))
        else:
            backs = [""] * len(slots)
        cards.update(zip(fronts, backs, strict=True))
    return cards


def _near(one: Sequence[float], other: Sequence[float]) -> bool:
    return all(abs(a - b) < _NEAR for a, b in zip(one, other, strict=True))


def _slots(page: PageWords, size: tuple[float, float]) -> list[Rect]:
    """The rectangles of this size that have a cross at each corner. A cross is a level arm, then an upright one."""
    arms = page.marks[0] if page.marks else []
    corners = [((x1 + x2) / 2, y) for (x1, y), (x2, _) in zip(arms[::4], arms[1::4], strict=False)]
    width, height = size
    return [
        Rect(x, y, width, height)
        for x, y in corners
        if all(
            any(_near(corner, wanted) for corner in corners)
            for wanted in ((x + width, y), (x, y + height), (x + width, y + height))
        )
    ]


def _folds_sideways(page: PageWords) -> bool:
    """The fold line is the third of the marks, after the crosses' white edges and their black lines."""
    line = page.marks[2] if len(page.marks) > 2 else []
    return len(line) == 2 and abs(line[0][0] - line[1][0]) < _NEAR


def _mirrored(page: PageWords, slots: list[Rect], sideways: bool) -> list[Rect]:
    if sideways:
        return [slot._replace(x=page.width - slot.right) for slot in slots]
    return [slot._replace(y=page.height - slot.bottom) for slot in slots]


def _within(page: PageWords, slots: list[Rect], anywhere: bool = False) -> list[str]:
    """Each slot's words. A printer's offset may have moved those of a page of backs `anywhere` near their slot."""
    found: list[list[str]] = [[] for _ in slots]
    for x, y, text in page.words if slots else ():
        outside = [max(slot.x - x, x - slot.right, slot.y - y, y - slot.bottom) for slot in slots]
        if min(outside) <= 0 or anywhere:
            found[outside.index(min(outside))].append(text)
    return [_said(texts) for texts in found]
