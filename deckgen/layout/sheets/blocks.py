"""Turns each block of a sheet into strips that can flow down columns."""

import math
from collections.abc import Iterator

from card_data.common.errors import excerpt
from card_data.model.design.sheets import Block
from card_data.model.design.templates import CONTENT_KEYS
from card_data.wording.fields import tidy_daggers
from card_data.wording.keywords import glossary
from card_data.wording.pipe_tables import split_at_tables
from deckgen.drawing import paths
from deckgen.drawing.colors import dark, tint
from deckgen.drawing.face import Item, Shape
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.layout.boxes.text_tables import GAP, table_strips
from deckgen.layout.checks.unshown import foreign_keys
from deckgen.layout.job import Job
from deckgen.layout.sheets import figures
from deckgen.layout.sheets.odds_table import chance_cells
from deckgen.layout.sheets.paragraphs import KEPT_WHOLE, paragraphs
from deckgen.layout.sheets.strips import Column, Piece
from deckgen.layout.sheets.worked import worked_round
from deckgen.layout.tables import Strip, TableLook, draw_table, table_cells
from deckgen.text.fitting import set_text
from deckgen.text.measuring import Style

_BODY = Style()
_MOST_TICKS = 1000
_WORDS = ("heading", "text", "note")
# The keys whose content each kind of block prints.
_KEYS = {
    "text": _WORDS,
    "heading": _WORDS,
    "keywords": _WORDS,
    "table": (*_WORDS, *CONTENT_KEYS["table"]),
    "ticks": (*_WORDS, "count"),
    "diagram": (*_WORDS, "box"),
    "chances": (*_WORDS, "bonuses", "targets"),
    "round": (*_WORDS, "throws"),
    "art": (*_WORDS, "art"),
    "cards": (*_WORDS, "cards", "caption"),
    "break": (),
}


def block_pieces(job: Job, block: Block, column: Column) -> tuple[list[Piece], list[Fault]]:
    """The block at one width and type size."""
    faults, size = _unprinted(block), column.size
    if block.kind == "break":
        return [Piece(Strip(0, []), ends_column=True)], faults
    heading, text = job.scope.fill(block.heading), job.scope.fill(block.text)
    if job.assets.kit.system:
        text = tidy_daggers(text)
    if block.kind == "heading" and not heading:
        heading, text = text, ""
    if block.kind == "keywords":
        text += f"\n\n{job.scope.fill(glossary(job.assets.kit.keywords))}"
    if block.kind == "round":
        worked = worked_round(job.assets.kit, block.throws, faults)
        if not worked:
            return [], faults
        text += f"\n\n{worked}"
    pieces = [_heading(job, heading, column, faults)] if heading else []
    pieces += _words(job, text, column, size, faults)
    body = _body(job, block, column, faults)
    if pieces and body:
        pieces[-1], body[0] = pieces[-1]._replace(glued=True), body[0]._replace(space=size * 0.15)
    pieces += body
    if note := _words(job, job.scope.fill(block.note), column, column.small, faults):
        if pieces:
            pieces[-1] = pieces[-1]._replace(glued=True)
        pieces += [note[0]._replace(space=size * 0.3), *note[1:]]
    if pieces:
        pieces[0] = pieces[0]._replace(space=size * 0.85)
    return pieces, faults


def worded(block: Block) -> Iterator[tuple[str, str]]:
    """Each key and text that the block must print once. Those that its kind never prints are told of by themselves."""
    keys = _KEYS[block.kind]
    yield from ((key, getattr(block, key)) for key in (*_WORDS, "caption") if key in keys)
    if "rows" in keys:
        yield from (("table", cell) for row in (block.header, *block.rows) for cell in row)
    if "box" in keys:
        yield from (
            ("diagram", box.text)
            for box in block.box.values()
            if box.kind == "text" and not box.when and not box.inside
        )


def _words(job: Job, text: str, column: Column, size: float, faults: list[Fault]) -> list[Piece]:
    """A text, with any tables in it."""
    pieces: list[Piece] = []
    for part in split_at_tables(text):
        if isinstance(part, str):
            own = paragraphs(job, part, column.width, size, faults)
        else:
            look = TableLook(_BODY, column.small, column.color, right_to_left=column.reading.right_to_left)
            strips, found = table_strips(job, "text", part, column.width, look)
            faults += found
            own = _rows(strips, any(part.header))
        pieces += [own[0]._replace(space=size * GAP), *own[1:]] if pieces and own else own
    return pieces


def _unprinted(block: Block) -> list[Fault]:
    lost = foreign_keys((key for key in block.model_fields_set if getattr(block, key)), block.kind, _KEYS)
    return [
        Fault("unshown", f"A {block.kind} block does not print its {key}.", f"Give the {key} a block of its own.", True)
        for key in lost
    ]


def _body(job: Job, block: Block, column: Column, faults: list[Fault]) -> list[Piece]:
    if block.kind in ("table", "chances"):
        return _table(job, block, column, faults)
    if block.kind == "ticks":
        return _ticks(job, block, column, faults)
    if block.kind == "diagram":
        return figures.diagram(job, block.box, column, block.height, faults)
    if block.kind == "art":
        return figures.picture(job, block, column, faults)
    if block.kind == "cards":
        return figures.cards(job, block, column, faults)
    return []


def _heading(job: Job, text: str, column: Column, faults: list[Fault]) -> Piece:
    width, size, ink = column.width, column.size, dark(column.color)
    room = Rect(0, 0, width, math.inf)
    drawn = set_text(job.assets.typesetter, text, Style(weight="black"), room, size * 1.25, size, ink, box="heading")
    faults += drawn.faults
    items, middle = list(drawn.items), drawn.extent.height - size * 0.65
    # The rule runs from the words to the far edge, whichever side they start on.
    for start, end in ((0.0, drawn.extent.x - size * 0.6), (drawn.extent.right + size * 0.6, width)):
        if start < end:
            items.append(Shape(paths.line((start, middle), (end, middle)), stroke=Stroke(tint(ink, 0.4))))
    return Piece(Strip(drawn.extent.height + size * 0.15, items), glued=True)


def _table(job: Job, block: Block, column: Column, faults: list[Fault]) -> list[Piece]:
    if block.kind == "chances":
        cells, style = chance_cells(job.assets.kit, block, faults), _BODY._replace(align="center", line_height=1.15)
    else:
        cells, style = table_cells(job, block, faults), _BODY
    look = TableLook(style, column.small, column.color, right_to_left=column.reading.right_to_left)
    strips, own = draw_table(job, block.kind, block, cells, column.width, look)
    faults += own
    return _rows(strips, bool(cells.header))


def _rows(strips: list[Strip], has_header: bool) -> list[Piece]:
    header, short = strips[0] if has_header else None, len(strips) <= KEPT_WHOLE
    return [
        Piece(strip, 0, (short or index < 2) and index < len(strips) - 1, header if index else None)
        for index, strip in enumerate(strips)
    ]


def _ticks(job: Job, block: Block, column: Column, faults: list[Fault]) -> list[Piece]:
    written = job.scope.fill(block.count, "").strip("† ")
    if not (written.isdecimal() and len(written) < 9 and int(written) <= _MOST_TICKS):
        fix = f"Use a whole number up to the limit of {_MOST_TICKS}."
        faults.append(Fault("value", f'"count" is "{excerpt(written)}".', fix))
        return []
    side = min(column.size * 1.5, max(column.width, 1) / 5.8)
    pitch, five = side * 1.2, side * 6.6
    in_row = max(5, int((column.width + side * 0.8) / five) * 5)
    pieces = []
    for start in range(0, int(written), in_row):
        places = (divmod(index, 5) for index in range(min(in_row, int(written) - start)))
        outline = paths.joined(paths.rectangle(Rect(a * five + b * pitch, 0.5, side, side), 2) for a, b in places)
        items: list[Item] = [Shape(outline, stroke=Stroke(tint(dark(column.color), 0.7), 0.7))]
        pieces.append(Piece(Strip(pitch, items)))
    return pieces
