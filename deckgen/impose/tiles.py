"""A mat that is larger than the paper, as tiles that overlap.

Each tile is trimmed on its left and top, and glued over its neighbours' overlaps. The joining marks lie in those
overlaps, so none shows on the finished mat.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem, Remedy, refusal
from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE
from deckgen.drawing.face import Face, Group, Item, Shape, moved
from deckgen.drawing.geometry import Matrix, Rect, turn
from deckgen.drawing.outlines import outline
from deckgen.drawing.paints import Stroke
from deckgen.impose.pieces import Piece, Segment, placed
from deckgen.impose.press import Press

OVERLAP = 10 * MM
_EDGE = 1.0  # points round a tile, for the line to cut along
_NOTE = 4 * MM
_LEAST = 50 * MM
_ARROW = 3 * MM


class Tile(NamedTuple):
    """`part` is what shows of it on the finished mat, whose corner is (0, 0). Rows and columns count from 0."""

    row: int
    column: int
    part: Rect


class Tiling(NamedTuple):
    """One side of a mat. `view` is the page as the mat is read, which may be `page` on its side.

    The tiles of a long, low mat lie several to a sheet, one under another.
    """

    piece: Piece
    is_back: bool
    page: tuple[float, float]
    view: tuple[float, float]
    rows: int
    columns: int
    tiles: list[Tile]
    per_sheet: int

    @property
    def sheets(self) -> list[list[Tile]]:
        return [self.tiles[start : start + self.per_sheet] for start in range(0, len(self.tiles), self.per_sheet)]

    @property
    def face(self) -> Face:
        return self.piece.back if self.is_back else self.piece.front

    @property
    def matrix(self) -> Matrix:
        """From the view to the page."""
        return turn(Rect(0, 0, *self.page), 0 if self.view == self.page else 90)


def tile_name(row: int, column: int) -> str:
    """Rows have letters and columns numbers, as in B3."""
    laps, letter = divmod(row, 26)
    return f"{chr(ord('A') + letter) * (laps + 1)}{column + 1}"


def plan_tiles(mats: Sequence[Piece], press: Press, page: tuple[float, float] | None) -> list[Tiling]:
    """The fewest sheets for each. A back is a mat of its own, if it was designed. Raises `InputError`."""
    if min(press.paper) - 2 * press.margin < _LEAST:
        message = f"A mat does not fit on {press.paper_name} paper inside a {press.margin / MM:.3g} mm margin."
        raise refusal(
            message,
            Remedy("Use larger paper, or a smaller --margin.", "Choose larger Paper, or a narrower Paper margin."),
        )
    tilings, total = [], 0
    for mat in mats:
        has_back = press.layout != "fronts" and not mat.has_stock_back
        for is_back in (False, True) if has_back else (False,):
            views = (press.paper, press.paper[::-1])
            ways = [_tiled(mat, is_back, page or view, view, press) for view in views]
            tilings.append(min(ways, key=lambda way: (len(way.sheets), len(way.tiles), way.view != page)))
            page, total = tilings[-1].page, total + len(tilings[-1].sheets)
            if total > limits.MAT_TILES:
                message = f"Pieces larger than the paper would be tiled past the limit of {limits.MAT_TILES:,} sheets."
                raise InputError(Problem("limit", message, "Check the unit of their size, and their count."))
    return tilings


def _room(view: tuple[float, float], press: Press, place: int = 0, of: int = 1) -> Rect:
    """For one of the tiles on a sheet. Its note lies under this."""
    room = Rect(0, 0, *view).inset(press.margin + _EDGE)
    return room._replace(y=room.y + place * room.height / of, height=room.height / of - _NOTE)


def _tiled(mat: Piece, is_back: bool, page: tuple[float, float], view: tuple[float, float], press: Press) -> Tiling:
    face, room = mat.back if is_back else mat.front, _room(view, press)
    across, down = _spans(face.width, room.width, press.bleed), _spans(face.height, room.height, press.bleed)
    tiles = [
        Tile(row, column, Rect(x, y, width, height))
        for row, (y, height) in enumerate(down)
        for column, (x, width) in enumerate(across)
    ]
    per_sheet = max(1, int((room.height + _NOTE) / (down[-1][1] + 2 * _NOTE)))
    return Tiling(mat, is_back, page, view, len(down), len(across), tiles, min(per_sheet, len(tiles)))


def _spans(length: float, room: float, bleed: float) -> list[tuple[float, float]]:
    """Where each tile starts along one side, and how much of it shows. All take the same paper."""
    whole = length + 2 * bleed
    count = max(1, math.ceil((whole - OVERLAP) / (room - OVERLAP) - 1e-9))
    step = (whole - OVERLAP) / count
    return [(index * step - bleed, step + OVERLAP if index == count - 1 else step) for index in range(count)]


class Caption(NamedTuple):
    """Where a tile's overlap names the tile that covers it."""

    words: str
    matrix: Matrix


class TileView(NamedTuple):
    """A tile as it is read. `note` is the strip under it."""

    items: list[Item]
    captions: list[Caption]
    note: Rect


def draw_tile(mat: Tiling, tile: Tile, place: int, press: Press) -> TileView:
    """`place` counts down the tile's sheet from 0."""
    room, part, face = _room(mat.view, press, place, mat.per_sheet), tile.part, mat.face
    has_right, has_below = tile.column < mat.columns - 1, tile.row < mat.rows - 1
    printed = part._replace(
        width=part.width + (OVERLAP if has_right else 0), height=part.height + (OVERLAP if has_below else 0)
    )
    whole, face.shared = Rect(0, 0, face.width, face.height), True
    edge = outline(face.shape, whole, 0.15)
    items: list[Item] = [
        Group([placed(face, whole, press.bleed)], clip=paths.rectangle(printed)),
        Group([Shape(edge, stroke=Stroke(BLACK, 0.3))], clip=paths.rectangle(printed.inset(-0.5))),
        Shape(paths.lines(_trims(tile, printed)), stroke=Stroke(BLACK, 0.3)),
    ]
    x, y = room.middle[0] - printed.middle[0], room.middle[1] - printed.middle[1]
    captions = []
    laps = [
        (has_right, Rect(part.right, part.y, OVERLAP, part.height), 270, tile_name(tile.row, tile.column + 1)),
        (has_below, Rect(part.x, part.bottom, part.width, OVERLAP), 0, tile_name(tile.row + 1, tile.column)),
    ]
    for is_there, strip, degrees, name in laps:
        if is_there:
            length = max(strip.width, strip.height)
            a, b, c, d, e, f = matrix = turn(strip, degrees)
            items.append(Group(_joining_marks(length), matrix))
            along, down = length / 2, OVERLAP / 2 + MM
            captions.append(Caption(name, (a, b, c, d, x + e + a * along + c * down, y + f + b * along + d * down)))
    return TileView([moved(items, x, y)], captions, Rect(room.x, room.bottom + _EDGE, room.width, _NOTE))


def _trims(tile: Tile, printed: Rect) -> Iterator[Segment]:
    """Just outside the edges that are cut off before gluing."""
    left, top = printed.x - 0.15, printed.y - 0.15
    if tile.column:
        yield left, top, left, printed.bottom
    if tile.row:
        yield left, top, printed.right, top


def _joining_marks(length: float) -> list[Item]:
    """Along an overlap whose top is the join: arrows that point to it, and a plate for the neighbour's name."""
    tips = (length * 0.08, length * 0.25, length * 0.75, length * 0.92)
    arrows = paths.joined(paths.polygon([(x, 0.8), (x + _ARROW / 2, _ARROW), (x - _ARROW / 2, _ARROW)]) for x in tips)
    join = paths.line((0, 0.6), (length, 0.6))
    plate = Rect(length / 2 - 11 * MM, OVERLAP / 2 - 2.2 * MM, 22 * MM, 4.6 * MM)
    return [
        Shape(join, stroke=Stroke(WHITE, 0.4)),
        Shape(join, stroke=Stroke(BLACK, 0.4, dash=(4, 3))),
        Shape(arrows, BLACK, Stroke(WHITE, 0.4, join="round")),
        Shape(paths.rectangle(plate, MM), WHITE),
    ]
