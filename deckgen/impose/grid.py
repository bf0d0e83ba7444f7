"""Where pieces of one kind go on a full sheet, and where their backs must go to land behind them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from card_data.model.units import MM
from deckgen.drawing.geometry import Rect
from deckgen.impose import registration
from deckgen.impose.lattice import Anchor, slots_in
from deckgen.impose.pieces import Blank, Piece, blank_of
from deckgen.impose.press import Press

_FOLD_GAP = 2 * MM
_FOR_THE_RULER = 3.2 * MM
_SMALL = 0.1  # of the paper
_CENTRED = (0.5, 0.5)


class Grid(NamedTuple):
    """`slots` are the fronts' trim rectangles, in reading order, and `room` what they and any others may cover.

    `fold` is `vertical`, `horizontal` or empty.
    """

    page: tuple[float, float]
    slots: tuple[Rect, ...]
    room: Rect
    fold: str = ""

    @property
    def landscape(self) -> bool:
        return self.page[0] > self.page[1]


class _Room(NamedTuple):
    page: tuple[float, float]
    rect: Rect
    anchor: Anchor = _CENTRED
    fold: str = ""


def plan_grid(blank: Blank, press: Press, page: tuple[float, float] | None = None) -> Grid:
    """The grid that holds the most pieces, which may be none. Upright paper and upright pieces win a tie.

    The paper is turned to suit the pieces; or, if its `page` is settled, the pieces are turned to suit that.
    """
    pages = [page] if page else [press.paper, press.paper[::-1]]
    blanks = [blank, blank.turned] if page else [blank]
    rooms = list(_rooms(pages, blank, press))
    grids = (_grid(room, each, press.bleed) for each in blanks for room in rooms)
    return max(grids, key=lambda grid: len(grid.slots))


def is_tiled(piece: Piece, press: Press) -> bool:
    """Whether it is a mat that is larger than one sheet."""
    return piece.is_mat and not plan_grid(blank_of(piece.front), press).slots


def _grid(room: _Room, blank: Blank, bleed: float) -> Grid:
    """Cards keep their margins for cut marks. Other pieces leave what they do not need to any that follow."""
    if blank.shape != "rectangle":
        anchor = (0, 0) if blank.shape == "standee" else (0.5, 0)
        return Grid(room.page, slots_in(room.rect, blank, bleed, anchor), room.rect, room.fold)
    slots = slots_in(room.rect, blank, bleed, room.anchor)
    return Grid(room.page, slots, around(slots).inset(-bleed) if slots else room.rect, room.fold)


def _rooms(pages: Sequence[tuple[float, float]], blank: Blank, press: Press) -> Iterator[_Room]:
    if press.machine:
        yield from (_Room(page, rect) for page in pages for rect in registration.rooms(page, press.margin))
        return
    areas = [(page, Rect(0, 0, *page).inset(press.margin)) for page in pages]
    if blank.shape != "rectangle":
        # A ruler is worth a few small pieces, but not a large one.
        ruled = [(page, narrower) for page, area in areas for narrower in _beside_a_ruler(area)]
        areas = ruled if blank.area < _SMALL * press.paper[0] * press.paper[1] else ruled + areas
    if press.layout != "fold" or blank.shape == "standee":
        yield from (_Room(page, area) for page, area in areas)
        return
    for gap in (_FOLD_GAP, 0.0):
        for page, area in areas:
            yield _Room(page, area._replace(height=area.height / 2 - gap), (0.5, 1), "horizontal")
            yield _Room(page, area._replace(width=area.width / 2 - gap), (1, 0.5), "vertical")


def _beside_a_ruler(area: Rect) -> tuple[Rect, Rect]:
    inner = area.inset(_FOR_THE_RULER)
    return area._replace(y=inner.y, height=inner.height), area._replace(x=inner.x, width=inner.width)


def behind(slot: Rect, grid: Grid, press: Press) -> tuple[Rect, int]:
    """Where a slot's back goes, and how far it is turned if its front is upright."""
    if grid.fold:
        sideways, (right, down) = grid.fold == "vertical", (0.0, 0.0)
    else:
        sideways, (right, down) = (press.flip == "long") != grid.landscape, press.offset
    if sideways:
        return slot._replace(x=grid.page[0] - slot.right + right, y=slot.y + down), 0
    return slot._replace(x=slot.x + right, y=grid.page[1] - slot.bottom + down), 180


def around(rects: Iterable[Rect]) -> Rect:
    """The least rectangle that holds them all."""
    lefts, tops, rights, bottoms = zip(*((rect.x, rect.y, rect.right, rect.bottom) for rect in rects), strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
