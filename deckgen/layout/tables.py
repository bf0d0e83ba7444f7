"""Tables, on a card or on a sheet."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from card_data.common.errors import suggest
from card_data.model.templates import Tabular
from card_data.model.units import RGB
from card_data.wording.fields import Scope, is_unknown, names_in, no_such_field
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, LEAST_CONTRAST, WHITE, contrast, dark, read_color, readable_on, tint
from deckgen.drawing.face import Item, Rect, Shape, moved
from deckgen.layout.stats import share_out
from deckgen.layout.studio import Pen
from deckgen.text.fitting import Drawn, set_text
from deckgen.text.measuring import Style, measure
from deckgen.text.wrapping import narrowest, widest

_FIGHTERS = ("fighters", "party", "others")


class Cells(NamedTuple):
    """A row's markup, and the `color` of a card's first cell. Every other row is `shaded`, unless it says."""

    texts: list[str]
    color: RGB | None = None
    shaded: bool | None = None


class Strip(NamedTuple):
    """Something of full width, drawn from (0, 0)."""

    height: float
    items: list[Item]


def table_cells(pen: Pen, table: Tabular) -> tuple[list[str], list[Cells]]:
    """The header and the rows, with their fields filled in."""
    rows = [Cells([pen.scope.fill(cell) for cell in row]) for row in table.rows]
    for scope in _scopes(pen, table.each):
        color = read_color(f"{scope.get('color')} dark") if scope.entry else None
        rows.append(Cells([scope.fill(cell, "") for cell in table.row], color))
    empty = Scope(kit := pen.studio.kit)
    for name in (name for cell in table.row for name in names_in(cell) if not name.isdigit()):
        if is_unknown(kit, name):
            pen.fault("unknown-field", *no_such_field(kit, name), warning=True)
    rows += [Cells([empty.fill(cell, "") for cell in table.row])] * (table.blank - len(rows))
    return [pen.scope.fill(cell) for cell in table.header], rows


def _scopes(pen: Pen, each: str) -> Iterator[Scope]:
    kit = pen.studio.kit
    if each in _FIGHTERS:
        seats = (seat for seat in pen.studio.seats if each == "fighters" or seat.in_party == (each == "party"))
        yield from (Scope(kit, given=seat.values) for seat in seats)
    elif each:
        groups = dict.fromkeys(entry.card.group.lower() for entry in kit.entries if entry.card.group)
        if each != "cards" and each not in groups and each not in kit.tables.get("group", ()):
            pen.fault("value", f'There is no group "{each}".', suggest(each, [*groups, "cards", *_FIGHTERS]))
        yield from (Scope(kit, e) for e in kit.entries if e.card.count and each in ("cards", *e.groups))


def draw_table(
    pen: Pen,
    table: Tabular,
    cells: tuple[list[str], list[Cells]],
    width: float,
    size: float,
    color: RGB,
    style: Style,
    padding: float = 0.22,
    body_ink: RGB = BLACK,
) -> list[Strip]:
    """One strip for the header, if there is one, and one for each row. `padding` is in ems."""
    header, body = cells
    count = max(len(header), *(len(row.texts) for row in body), 1) if body else len(header)
    rows = [
        row._replace(texts=[*row.texts, *[""] * (count - len(row.texts))])
        for row in [Cells(header)] * bool(header) + body
    ]
    side, low_ink = size * 0.4, pen.studio.low_ink

    def style_of(row: int, column: int) -> Style:
        is_header = header and row == 0
        weight = "bold" if is_header else "black" if rows[row].color and column == 0 else style.weight
        return style._replace(weight=weight, align=style.align if column else "left")

    if table.widths:
        shares = [*table.widths, *[table.widths[-1]] * count][:count]
        widths = [share / sum(shares) * width - 2 * side for share in shares]
    else:
        columns = [[measure(pen, row.texts[c], style_of(r, c)) for r, row in enumerate(rows)] for c in range(count)]
        needs, tight = ([max(map(of, column)) * size + 0.01 for column in columns] for of in (widest, narrowest))
        widths = share_out(width - 2 * side * count, needs, tight) if count else []
    starts = [sum(widths[:column]) + side * (2 * column + 1) for column in range(count)]
    strips = []
    for index, row in enumerate(rows):
        is_header = bool(header) and index == 0
        shaded = not table.grid and (index - bool(header)) % 2 == 1 if row.shaded is None else row.shaded
        ink = (dark(color) if low_ink else readable_on(color)) if is_header else BLACK if shaded else body_ink
        # A cell of a fixed width shrinks rather than break a name in two.
        least = min(size, 6.0) if table.widths else size
        drawn = [
            set_text(
                pen,
                text,
                style_of(index, c),
                Rect(starts[c], 0, widths[c], math.inf),
                size,
                least,
                ink if c or ink != BLACK else row.color or ink,
            )
            for c, text in enumerate(row.texts)
        ]
        height = max(size * style.line_height, *(cell.extent.height for cell in drawn)) + 2 * padding * size
        height = max(height, table.row_height * (not is_header))
        items: list[Item] = []
        if not low_ink and (is_header or shaded):
            items.append(Shape(paths.rectangle(Rect(0, 0, width, height)), color if is_header else tint(color, 0.09)))
        rules = [(0.0, height, width, height)] * (low_ink or table.grid or index == len(rows) - 1)
        if table.grid and not is_header:
            rules += [(x, 0, x, height) for x in (*(start - side for start in starts), width)]
        if rules:
            items.append(Shape(paths.lines(rules), stroke=color if is_header else tint(color, 0.45), width=0.4))
        items += [moved(cell.items, 0, (height - cell.extent.height) / 2) for cell in drawn if cell.extent.height]
        strips.append(Strip(height, items))
    return strips


def fit_table(
    pen: Pen,
    table: Tabular,
    cells: tuple[list[str], list[Cells]],
    rect: Rect,
    tallest: float,
    sizes: tuple[float, ...],
    color: RGB,
    style: Style,
) -> Drawn:
    """A table in a box, at the largest of `sizes` that fits. It is never taller than `tallest`."""
    room, height, size, before = min(rect.height, tallest), math.inf, sizes[-1], len(pen.faults)
    # A light colour was chosen for a dark ground, where black would not show.
    ink = color if contrast(color, WHITE) < LEAST_CONTRAST else BLACK
    strips: list[Strip] = []
    for size in sizes if len(cells[1]) * sizes[-1] * style.line_height <= room else ():
        del pen.faults[before:]
        strips = draw_table(pen, table, cells, rect.width, size, dark(color), style, 0.2, ink)
        if (height := sum(strip.height for strip in strips)) <= room and len(pen.faults) == before:
            break
    if height > room:
        pen.fault("overflow", f'The table overflows the box "{pen.box}", even at {size:g} pt.', "Use fewer rows.")
    tops = list(accumulate((strip.height for strip in strips), initial=rect.y))
    items: list[Item] = [moved(strip.items, rect.x, top) for strip, top in zip(strips, tops, strict=False)]
    return Drawn(items, rect._replace(height=tops[-1] - rect.y), size)
