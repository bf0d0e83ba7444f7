"""Lays out a sheet: a title band, blocks that flow over columns and pages, and a footer."""

import math
from itertools import groupby
from pathlib import Path

from card_data.common import limits
from card_data.model.places import KeyPath
from card_data.model.templates import Block, Sheet
from card_data.model.units import MM, RGB
from card_data.wording.fields import ExpansionError, Scope
from card_data.wording.markup import plain
from deckgen.art.raster import ArtError
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, GREY, dark, readable_on
from deckgen.drawing.face import Face, Item, Rect, Shape, moved
from deckgen.layout.blocks import Piece, block_pieces
from deckgen.layout.fields import check_names
from deckgen.layout.pictures import place_icon
from deckgen.layout.studio import Pen, Studio
from deckgen.text.fitting import SMALLEST, set_text, sizes
from deckgen.text.measuring import Style

_MARGIN = 11 * MM
_GUTTER = 6 * MM
_BAND = 16 * MM


class _TooLong(Exception):
    """The sheet has more pages than it may."""


def lay_out_sheet(
    studio: Studio, sheet: Sheet, start: KeyPath, paper: tuple[float, float], margin: float
) -> tuple[str, list[Face]]:
    """A sheet's title and pages. Its faults go to the studio's problems, at the keys that `start` leads to."""
    kit = studio.kit
    size = (max(paper), min(paper)) if sheet.landscape else (min(paper), max(paper))
    given = {
        "low_ink": "yes" * studio.low_ink,
        "roster.others": "yes" * any(not seat.in_party for seat in studio.seats),
    }

    def folder_of(field: str, box: str) -> Path:
        return kit.place(("deck", "fields") if field else start).source.path

    pen = Pen(studio, Scope(kit, given=given), folder_of)
    title, pages = kit.name, []
    try:
        title = pen.scope.fill(sheet.title or "{deck.name}")
        pages = _pages(pen, sheet, title, size, max(margin, _MARGIN))
    except ExpansionError as error:
        pen.fault("limit", str(error), "Remove the reference.")
    except _TooLong:
        pen.fault("limit", f"The sheet is past the limit of {limits.SHEET_PAGES} pages.", "Split it.")
    check_names(pen)
    if sheet.pages and len(pages) > sheet.pages:
        pen.source = ""
        pen.fault("pages", f"The sheet takes {len(pages)} pages on this paper.", "Larger paper takes fewer.", True)
    for fault in dict.fromkeys(pen.faults):
        keys = (*start, "block", int(fault.field)) if fault.field.isdigit() else start
        message = f'On the sheet "{plain(title)}": {fault.message}'
        studio.problems.append(kit.problem(keys, fault.kind, message, fault.fix, warning=fault.warning))
    return plain(title), pages


def _pages(pen: Pen, sheet: Sheet, title: str, size: tuple[float, float], margin: float) -> list[Face]:
    frame, color = Rect(0, 0, *size).inset(margin), pen.color(sheet.color) or GREY
    pen.box = "footer"
    room = Rect(0, 0, frame.width, math.inf)
    footer = set_text(pen, pen.scope.fill(sheet.footer), Style(), room, 7, 7, GREY)
    furniture = [
        *_band(pen, sheet, title, frame, color),
        moved(footer.items, frame.x, frame.bottom - footer.extent.height),
    ]
    body = Rect(frame.x, frame.y + _BAND + 3 * MM, frame.width, frame.height - _BAND - 5 * MM - footer.extent.height)
    before = len(pen.faults)
    for type_size in sizes(sheet.size, min(sheet.size, sheet.min_size) if sheet.pages else sheet.size):
        del pen.faults[before:]
        pages = _flow(pen, sheet, body, type_size, color)
        if len(pages) <= sheet.pages and all(fault.kind != "overflow" for fault in pen.faults[before:]):
            break
    if type_size < SMALLEST:
        pen.fault("type-too-small", f"The type is too small to read: {type_size:g} pt.", "Raise its size.", True)
    return [Face(*size, furniture + items) for items in pages]


def _band(pen: Pen, sheet: Sheet, title: str, frame: Rect, color: RGB) -> list[Item]:
    low_ink, band = pen.studio.low_ink, frame._replace(height=_BAND)
    outline, ink = paths.rectangle(band, 2.5 * MM), dark(color) if low_ink else readable_on(color)
    items: list[Item] = [Shape(outline, stroke=ink, width=0.6) if low_ink else Shape(outline, color)]
    words = Rect(band.x + 4 * MM, band.y + 1 * MM, band.width - 8 * MM, band.height - 2 * MM)
    if sheet.icon:
        plate = Rect(band.right - 25 * MM, band.y + 1.2 * MM, 23.8 * MM, _BAND - 2.4 * MM)
        words = words._replace(width=words.width - plate.width)
        try:
            icon = place_icon(pen.studio.icon(sheet.icon.lower()), plate.inset(1), dark(color), low_ink)
            items += [Shape(paths.rectangle(plate, 1.6 * MM), (255, 255, 255)), icon]
        except ArtError as error:
            pen.fault("art", str(error))
    pen.box = "title"
    if subtitle := pen.scope.fill(sheet.subtitle):
        below = Rect(words.x, words.bottom - 5.6 * MM, words.width, 5.4 * MM)
        items += set_text(
            pen, subtitle, Style(line_height=1), below, 10, SMALLEST, BLACK if low_ink else ink, "middle"
        ).items
        words = words._replace(height=words.height - 5 * MM)
    return items + set_text(pen, title, Style(weight="black", line_height=1), words, 20, 8, ink, "middle").items


def _flow(pen: Pen, sheet: Sheet, body: Rect, size: float, color: RGB) -> list[list[Item]]:
    pages: list[list[Item]] = [[]]
    top = body.y
    blocks = [
        (index, block) for index, block in enumerate(sheet.block) if not block.when or pen.scope.holds(block.when)
    ]
    for spans, section in groupby(blocks, key=lambda numbered: numbered[1].span):
        count = 1 if spans else sheet.columns
        width = (body.width - _GUTTER * (count - 1)) / count
        pieces = [piece for index, block in section for piece in _pieces(pen, index, block, width, size, color, body)]
        while pieces:
            if top > body.y:
                top += pieces[0].space
            columns, rest = _fill(pieces, count, body.bottom - top, force=top == body.y)
            if not rest:
                columns = _balanced(pieces, count, body.bottom - top, columns)
            bottom = top
            for place, column in enumerate(columns):
                x, y = body.x + place * (width + _GUTTER), top
                for index, piece in enumerate(column):
                    y += piece.space if index else 0
                    for strip in (piece.header, piece.strip) if piece.header and not index else (piece.strip,):
                        pages[-1].append(moved(strip.items, x, y))
                        y += strip.height
                bottom = max(bottom, y)
            pieces, top = rest, body.y if rest else bottom
            if rest:
                pages.append([])
                if len(pages) > limits.SHEET_PAGES:
                    raise _TooLong
    return pages


def _pieces(pen: Pen, index: int, block: Block, width: float, size: float, color: RGB, body: Rect) -> list[Piece]:
    before, pen.box = len(pen.faults), block.kind
    pieces = block_pieces(pen, block, width, size, pen.color(block.color) or color)
    if any(piece.strip.height + (piece.header.height if piece.header else 0) > body.height for piece in pieces):
        pen.fault("overflow", "A row or a diagram is taller than the page.", "Shorten it, or use larger paper.")
    pen.faults[before:] = [fault._replace(field=str(index)) for fault in pen.faults[before:]]
    return pieces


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
