"""Shares a run of pieces out among sheets.

Each size and shape has sheets of its own, the deck's cards first. Others fill what those leave empty, but only where
no cut for the first pieces runs through them: inside an empty slot, or beyond one straight cut that is made first.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from card_data.common.errors import InputError, Remedy, excerpt, refusal
from card_data.model.cards import PieceShape
from card_data.model.units import MM
from deckgen.drawing.geometry import Rect
from deckgen.impose.grid import Grid, around, plan_grid
from deckgen.impose.lattice import slots_in
from deckgen.impose.pieces import Blank, Piece, Segment, blank_of
from deckgen.impose.press import Press
from deckgen.impose.tiles import Tiling, plan_tiles

_CLEAR = 2.5 * MM  # between a cut and any piece that it is not meant for


class Patch(NamedTuple):
    """Pieces of one size and shape on one sheet. `parting` is any cut that parts them from those before."""

    shape: PieceShape
    slots: tuple[Rect, ...]
    parting: Segment | None = None


class Pattern(NamedTuple):
    """Where a sheet's pieces lie. `grid` is that of the first patch, were the sheet full of those."""

    grid: Grid
    patches: tuple[Patch, ...]

    @property
    def slots(self) -> list[Rect]:
        return [slot for patch in self.patches for slot in patch.slots]


class Sheet(NamedTuple):
    """One sheet of paper, with a piece for each of its slots."""

    pattern: Pattern
    pieces: list[Piece]


class Plan(NamedTuple):
    """Every page is `page`: a two-sided printer could turn a mixture of upright and sideways sheets either way."""

    page: tuple[float, float]
    sheets: list[Sheet]
    mats: list[Tiling]

    @property
    def paper_used(self) -> int:
        """Sheets of paper."""
        return len(self.sheets) + sum(len(mat.sheets) for mat in self.mats)


class _Spare(NamedTuple):
    """Empty room, and the cut that would part it from the rest of the sheet."""

    rect: Rect
    parting: Segment | None = None


@dataclass
class _Open:
    """A sheet that may take more pieces."""

    grid: Grid
    patches: list[Patch]
    pieces: list[Piece]
    spare: list[_Spare] = field(default_factory=list)


def plan_sheets(pieces: Sequence[Piece], press: Press) -> Plan:
    """Raises `InputError` if a piece that is no mat does not fit the paper."""
    kinds = _by_blank(pieces)
    page = next((grid.page for blank in kinds if (grid := plan_grid(blank, press)).slots), None)
    sheets: list[_Open] = []
    mats: list[Tiling] = []
    for blank, waiting in kinds.items():
        grid = plan_grid(blank, press, page if sheets or mats else None)
        if not grid.slots:
            if card := next((piece for piece in waiting if not piece.is_mat), None):
                raise _too_large(card, blank, press)
            tiled = plan_tiles(waiting, press, page)
            mats, page = mats + tiled, tiled[0].page
            continue
        for sheet in sheets:
            # A sheet that is folded and glued takes no standee, and a sheet of standees no card to be glued.
            if sheet.spare and bool(sheet.grid.fold) == bool(grid.fold):
                waiting = _fill(sheet, blank, waiting, press.bleed)
        size = len(grid.slots)
        sheets += [_begun(grid, blank, waiting[at : at + size], press) for at in range(0, len(waiting), size)]
    done = [Sheet(Pattern(sheet.grid, tuple(sheet.patches)), sheet.pieces) for sheet in sheets]
    return Plan(page or press.paper, done, mats)


def _by_blank(pieces: Sequence[Piece]) -> dict[Blank, list[Piece]]:
    """The size of card that covers most paper, then the others from large to small. Sideways cards join upright."""
    kinds: dict[Blank, list[Piece]] = defaultdict(list)
    for piece in pieces:
        kinds[blank_of(piece.front).upright].append(piece)
    order = sorted(kinds, key=lambda blank: -blank.area)
    if cards := [blank for blank in order if blank.is_card and not kinds[blank][0].is_mat]:
        order.insert(0, max(cards, key=lambda blank: blank.area * len(kinds[blank])))
    return {blank_of(kinds[blank][0].back): kinds[blank] for blank in order}


def _begun(grid: Grid, blank: Blank, pieces: list[Piece], press: Press) -> _Open:
    used = grid.slots[: len(pieces)]
    sheet = _Open(grid, [Patch(blank.shape, used)], pieces)
    if len(used) == len(grid.slots) and blank.shape == "rectangle":
        return sheet
    room, taken = grid.room, around(used).inset(-press.bleed)
    if press.machine and blank.is_card:
        last = around(slot for slot in used if slot.y == used[-1].y).inset(-press.bleed)
        sheet.spare = _around(last, room)
    elif blank.is_card:
        # Cuts between cards run the length of the sheet, so what lies beside a card keeps within one slot.
        beside = [slot for slot in grid.slots[len(used) :] if slot.y == used[-1].y]
        sheet.spare = [_Spare(slot.inset(_CLEAR)) for slot in beside] + _around(taken, room)[-1:]
    else:
        sheet.spare = _around(taken, room)
    return sheet


def _around(taken: Rect, room: Rect) -> list[_Spare]:
    """What is left of a room, to the right of some pieces and below them. Either may have no size."""
    x, y = taken.right + _CLEAR, taken.bottom + _CLEAR
    beside = Rect(x + _CLEAR, taken.y, room.right - x - _CLEAR, taken.height)
    below = Rect(room.x, y + _CLEAR, room.width, room.bottom - y - _CLEAR)
    return [_Spare(beside, (x, taken.y, x, min(y, room.bottom))), _Spare(below, (room.x, y, room.right, y))]


def _fill(sheet: _Open, blank: Blank, pieces: list[Piece], bleed: float) -> list[Piece]:
    """Put as many as fit in the sheet's spare room, and return the rest."""
    left: list[_Spare] = []
    for spare in sheet.spare:
        slots = max((slots_in(spare.rect, each, bleed, (0, 0)) for each in (blank, blank.turned)), key=len)
        slots = slots[: len(pieces)]
        if not slots:
            left.append(spare)
            continue
        sheet.patches.append(Patch(blank.shape, slots, spare.parting))
        sheet.pieces, pieces = sheet.pieces + pieces[: len(slots)], pieces[len(slots) :]
        left += _around(around(slots).inset(-bleed), spare.rect)
    sheet.spare = left
    return pieces


def _too_large(piece: Piece, blank: Blank, press: Press) -> InputError:
    size = f"{blank.width / MM:.4g} × {blank.height / MM:.4g} mm"
    if blank.shape == "standee":
        what = f'The standee "{excerpt(piece.label)}", which is {size} unfolded,'
    else:
        what = f"A {size} card beside its back" if press.layout == "fold" else f"A {size} card"
    if press.bleed and not press.machine:
        what = f"{what.removesuffix(',')}, with {press.bleed / MM:.3g} mm of bleed,"
    where = "between a cutting machine's marks" if press.machine else f"inside a {press.margin / MM:.3g} mm margin"
    message = f"{what} does not fit on {press.paper_name} paper {where}."
    return refusal(
        message,
        Remedy(
            "Use larger paper, or a smaller --margin or --bleed. Cards are never shrunk.",
            "Choose larger Paper, or less Bleed or Paper margin. Cards are never shrunk.",
        ),
    )
