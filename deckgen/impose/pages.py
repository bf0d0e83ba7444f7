"""Turns a run of cards into pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Protocol

from deckgen.drawing import paths
from deckgen.drawing.face import Face, Group, Item, Page
from deckgen.drawing.geometry import Rect, turn
from deckgen.impose.grid import Grid, behind
from deckgen.impose.marks import cut_marks
from deckgen.impose.press import Press


class Copy(Protocol):
    """One card to print. `player` is 0 for a card that is nobody's."""

    @property
    def front(self) -> Face: ...
    @property
    def back(self) -> Face: ...
    @property
    def label(self) -> str: ...
    @property
    def player(self) -> int: ...


def placed(face: Face, trim: Rect, bleed: float, degrees: int = 0) -> Item:
    """A face in its slot, cut off at the edge of its bleed."""
    return Group([face], turn(trim, degrees), paths.rectangle(trim.inset(-bleed)))


def face_page(face: Face, bleed: float, bookmark: str = "") -> Page:
    """A page that is one face and its bleed."""
    trim = Rect(bleed, bleed, face.width, face.height)
    return Page(face.width + 2 * bleed, face.height + 2 * bleed, [placed(face, trim, bleed)], bookmark, bleed)


def share_repeats(copies: Sequence[Copy]) -> None:
    for face, uses in Counter(face for copy in copies for face in (copy.front, copy.back)).items():
        face.shared = face.shared or uses > 1


def single_pages(copies: Sequence[Copy], bleed: float) -> Iterator[Page]:
    """Front, then back."""
    share_repeats(copies)
    for copy in copies:
        yield face_page(copy.front, bleed, copy.label)
        yield face_page(copy.back, bleed)


def sheet_pages(copies: Sequence[Copy], grid: Grid, press: Press, note: list[Item]) -> Iterator[Page]:
    """Each sheet's fronts, then for duplex its backs. Backs carry no marks, which would tell them apart."""
    share_repeats(copies)
    size = len(grid.slots)

    @cache
    def marks(count: int) -> Face:
        return Face(*grid.page, cut_marks(grid, count, press) + note, shared=True)

    backs = [behind(slot, grid, press) for slot in grid.slots]
    for number, start in enumerate(range(0, len(copies), size), 1):
        sheet = copies[start : start + size]
        front = [placed(copy.front, slot, press.bleed) for copy, slot in zip(sheet, grid.slots, strict=False)]
        back = []
        if press.layout != "fronts":
            back = [placed(c.back, slot, press.bleed, angle) for c, (slot, angle) in zip(sheet, backs, strict=False)]
        names = " to ".join(dict.fromkeys((sheet[0].label, sheet[-1].label)))
        bookmark = f"Sheet {number}: {names}"
        if sheet[0].player:
            bookmark += f" (player {sheet[0].player})"
        yield Page(*grid.page, [*front, *(back if grid.fold else ()), marks(len(sheet))], bookmark)
        if press.layout == "duplex":
            yield Page(*grid.page, back)
