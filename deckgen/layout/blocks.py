"""Turns each block of a sheet into strips that can flow down columns."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.mechanics import FastDrawBook, MetatoyBook
from card_data.model.templates import Block
from card_data.model.units import RGB
from card_data.wording.fields import signed, tidy_daggers
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, dark, tint
from deckgen.drawing.face import Item, Rect, Shape
from deckgen.layout.composer import Composer
from deckgen.layout.frames import RelationError
from deckgen.layout.studio import Pen
from deckgen.layout.tables import Cells, Strip, draw_table, table_cells
from deckgen.layout.worked import worked_round
from deckgen.text.fitting import draw_rows, set_text
from deckgen.text.measuring import Style, measure
from deckgen.text.wrapping import wrap

_BODY = Style()
_KEPT_WHOLE = 8  # a text or a paragraph of up to this many lines is never split
_MOST_TICKS = 1000
_WAYS = {"Plain": 0, "Advantage": 1, "Disadvantage": -1}


class Piece(NamedTuple):
    """`space` goes above it, but not at the top of a column, where `header` does. `glued` keeps it with the next."""

    strip: Strip
    space: float = 0.0
    glued: bool = False
    header: Strip | None = None
    ends_column: bool = False


def block_pieces(pen: Pen, block: Block, width: float, size: float, color: RGB) -> list[Piece]:
    """The block at one width and type size."""
    if block.kind == "break":
        return [Piece(Strip(0, []), ends_column=True)]
    heading, text = pen.scope.fill(block.heading), pen.scope.fill(block.text)
    if pen.studio.kit.system:
        text = tidy_daggers(text)
    if block.kind == "heading":
        heading, text = heading or text, text * bool(heading)
    if block.kind == "round":
        worked = worked_round(pen, block.throws)
        if not worked:
            return []
        text += f"\n\n{worked}"
    pieces = [_heading(pen, heading, width, size, color)] if heading else []
    pieces += _paragraphs(pen, text, width, size)
    body: list[Piece] = []
    if block.kind in ("table", "chances"):
        cells = table_cells(pen, block) if block.kind == "table" else _chances(pen, block)
        style = _BODY._replace(align="center", line_height=1.15) if block.kind == "chances" else _BODY
        body = _table(draw_table(pen, block, cells, width, max(min(size, 8), size - 1), color, style), bool(cells[0]))
    elif block.kind == "ticks":
        body = _ticks(pen, block, width, size, color)
    elif block.kind == "diagram":
        body = _diagram(pen, block, width)
    if pieces and body:
        pieces[-1], body[0] = pieces[-1]._replace(glued=True), body[0]._replace(space=size * 0.15)
    pieces += body
    if note := list(_paragraphs(pen, pen.scope.fill(block.note), width, max(min(size, 8), size - 1))):
        pieces[-1:] = [piece._replace(glued=True) for piece in pieces[-1:]]
        pieces += [note[0]._replace(space=size * 0.3), *note[1:]]
    return [pieces[0]._replace(space=size * 0.85), *pieces[1:]] if pieces else []


def _heading(pen: Pen, text: str, width: float, size: float, color: RGB) -> Piece:
    drawn = set_text(pen, text, Style(weight="black"), Rect(0, 0, width, math.inf), size * 1.25, size, dark(color))
    middle, start = drawn.extent.height - size * 0.65, drawn.extent.right + size * 0.6
    rule = [Shape(paths.line((start, middle), (width, middle)), stroke=tint(dark(color), 0.4))] * (start < width)
    return Piece(Strip(drawn.extent.height + size * 0.15, [*drawn.items, *rule]), glued=True)


def _paragraphs(pen: Pen, text: str, width: float, size: float) -> Iterator[Piece]:
    rows, _, broken = wrap(measure(pen, text, _BODY), width / size, _BODY.line_height)
    if broken:
        pen.fault("overflow", f'"{excerpt(broken)}" is wider than the column.', "Put a space or a hyphen in it.")
    counts = Counter(id(line) for line, *_ in rows)
    height, bottom = _BODY.line_height * size, 0.0
    for number, (line, start, end, top, indent) in enumerate(rows, 1):
        drawn = draw_rows([(line, start, end, 0, indent)], Rect(0, 0, width, height), size, _BODY, BLACK)
        in_paragraph = end < len(line.text) and (counts[id(line)] <= _KEPT_WHOLE or not start)
        yield Piece(Strip(height, drawn.items), top * size - bottom, in_paragraph or number < len(rows) <= _KEPT_WHOLE)
        bottom = top * size + height


def _table(strips: list[Strip], has_header: bool) -> list[Piece]:
    header, short = strips[0] if has_header else None, len(strips) <= _KEPT_WHOLE
    return [
        Piece(strip, 0, (short or index < 2) and index < len(strips) - 1, header if index else None)
        for index, strip in enumerate(strips)
    ]


def _percent(chance: Fraction) -> str:
    """Never 0 or 100 for what can happen, or can fail."""
    return str(round(chance * 100) if chance in (0, 1) else min(99, max(1, math.floor(chance * 100 + Fraction(1, 2)))))


def _chances(pen: Pen, block: Block) -> tuple[list[str], list[Cells]]:
    from resolve.chances import fastdraw_chance, metatoy_chance

    book = pen.studio.kit.book
    if isinstance(book, FastDrawBook):
        header = ["Lead", *(signed(lead) if lead else "0" for lead in block.bonuses)]
        return header, [Cells(["**Hit**", *(f"{_percent(fastdraw_chance(book, lead))}%" for lead in block.bonuses)])]
    if not isinstance(book, MetatoyBook):
        pen.fault("value", "A table of chances needs rules.", 'Start the file with extends = "metatoy" or "fastdraw".')
        return [], []
    rows = []
    for name, target in block.targets.items():
        for way, advantage in _WAYS.items():
            chances = (f"{_percent(metatoy_chance(book.rules, bonus, target, advantage))}%" for bonus in block.bonuses)
            cells = ["", way, *chances] if advantage else [f"{target} {name}", way, *chances]
            rows.append(Cells([f"**{cell}**" if not advantage else cell for cell in cells], shaded=not advantage))
    return ["Target", "Roll", *(f"Bonus {signed(bonus)}" for bonus in block.bonuses)], rows


def _ticks(pen: Pen, block: Block, width: float, size: float, color: RGB) -> list[Piece]:
    written = pen.scope.fill(block.count, "").strip("† ")
    if not (written.isdecimal() and len(written) < 9 and int(written) <= _MOST_TICKS):
        pen.fault("value", f'"count" is "{excerpt(written)}".', f"Use a whole number up to the limit of {_MOST_TICKS}.")
        return []
    side = min(size * 1.5, max(width, 1) / 5.8)
    pitch, five = side * 1.2, side * 6.6
    in_row = max(5, int((width + side * 0.8) / five) * 5)
    pieces = []
    for start in range(0, int(written), in_row):
        places = (divmod(index, 5) for index in range(min(in_row, int(written) - start)))
        outline = "".join(paths.rectangle(Rect(a * five + b * pitch, 0.5, side, side), 2) for a, b in places)
        items: list[Item] = [Shape(outline, stroke=tint(dark(color), 0.7), width=0.7)]
        pieces.append(Piece(Strip(pitch, items)))
    return pieces


def _diagram(pen: Pen, block: Block, width: float) -> list[Piece]:
    try:
        composer = Composer(block.box, (width, block.height), 0, safe=0)
    except RelationError as error:
        pen.fault("template", *error.args[2:])
        return []
    return [Piece(Strip(block.height, composer.compose(pen)))]
