"""Flows a sheet's blocks down its columns and over its pages."""

from itertools import groupby

from card_data.common import limits
from card_data.model.design.sheets import Block, Sheet
from card_data.model.units import MM
from deckgen.drawing.face import Item, moved
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.layout.job import Job
from deckgen.layout.sheets.blocks import block_pieces
from deckgen.layout.sheets.strips import Column, Piece

_GUTTER = 6 * MM


def flow(job: Job, sheet: Sheet, body: Rect, top: float, whole: Column) -> tuple[list[list[Item]], list[Fault]]:
    """Each page's items, and the faults, whose `field` is the number of their block.

    The first page starts at `top`. `whole` is a column as wide as the body.
    """
    pages: list[list[Item]] = [[]]
    faults: list[Fault] = []
    blocks = [(n, block) for n, block in enumerate(sheet.block) if not block.when or job.scope.holds(block.when)]
    for spans, section in groupby(blocks, key=lambda numbered: numbered[1].span):
        count = 1 if spans else sheet.columns
        width = (body.width - _GUTTER * (count - 1)) / count
        lefts = [body.x + index * (width + _GUTTER) for index in range(count)]
        if whole.reading.right_to_left:
            lefts.reverse()
        pieces: list[Piece] = []
        for number, block in section:
            own, found = _pieces(job, block, whole._replace(width=width))
            pieces += own
            faults += [fault._replace(field=str(number)) for fault in found]
        while pieces:
            if pages[-1]:
                top += pieces[0].space
            columns, rest = _fill(pieces, count, body.bottom - top, force=top == body.y)
            if not rest:
                columns = _balanced(pieces, count, body.bottom - top, columns)
            ends = [_stack(column, left, top, pages[-1]) for left, column in zip(lefts, columns, strict=False)]
            pieces, top = rest, body.y if rest else max([top, *ends])
            if rest:
                pages.append([])
            if len(pages) > limits.SHEET_PAGES:
                return [], [Fault("limit", f"The sheet is past the limit of {limits.SHEET_PAGES} pages.", "Split it.")]
    return pages, faults


def _pieces(job: Job, block: Block, column: Column) -> tuple[list[Piece], list[Fault]]:
    faults: list[Fault] = []
    pieces, own = block_pieces(job, block, column._replace(color=job.color(block.color, faults) or column.color))
    if any(piece.strip.height + (piece.header.height if piece.header else 0) > column.height for piece in pieces):
        own.append(
            Fault(
                "overflow", "A row, a picture or a diagram is taller than the page.", "Shorten it, or use larger paper."
            )
        )
    return pieces, faults + own


def _stack(column: list[Piece], x: float, y: float, page: list[Item]) -> float:
    """Add a column's pieces to the page, and return where they end."""
    for index, piece in enumerate(column):
        if index:
            y += piece.space
        elif piece.header:
            page.append(moved(piece.header.items, x, y))
            y += piece.header.height
        page.append(moved(piece.strip.items, x, y))
        y += piece.strip.height
    return y


def _fill(pieces: list[Piece], count: int, height: float, force: bool = False) -> tuple[list[list[Piece]], list[Piece]]:
    """As many pieces as fit in `count` columns, and the rest. With `force`, no column is left empty."""
    columns: list[list[Piece]] = []
    start = 0
    while len(columns) < count and start < len(pieces):
        header = pieces[start].header
        used, end, good = (header.height if header else 0) - pieces[start].space, start, start
        while end < len(pieces) and (used := used + pieces[end].space + pieces[end].strip.height) <= height + 0.01:
            end += 1
            if not pieces[end - 1].glued or end == len(pieces):
                good = end
            if pieces[end - 1].ends_column:
                break
        if good == start and force:
            good = max(end, start + 1)
        columns.append(pieces[start:good])
        start = good
    return columns, pieces[start:]


def _balanced(pieces: list[Piece], count: int, height: float, columns: list[list[Piece]]) -> list[list[Piece]]:
    """The shortest columns that still hold everything."""
    low = 0.0
    while count > 1 and height - low > 0.5:
        middle = (low + height) / 2
        shorter, rest = _fill(pieces, count, middle)
        if rest:
            low = middle
        else:
            height, columns = middle, shorter
    return columns
