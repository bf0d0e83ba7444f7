"""Tables, on a card or on a sheet."""

import math
from typing import NamedTuple

from card_data.common.errors import suggest
from card_data.model.design.templates import Tabular
from card_data.model.units import RGB
from card_data.wording.fields import Scope, is_unknown, names_in, no_such_field
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, dark, read_color, readable_on, tint
from deckgen.drawing.face import Item, Shape, moved
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.layout.column_widths import share_out
from deckgen.layout.job import Job
from deckgen.text.fitting import SMALLEST, set_text
from deckgen.text.measuring import Style, measure
from deckgen.text.wrapping import narrowest, widest

_FIGHTERS = ("fighters", "party", "others")


class Row(NamedTuple):
    """A row's markup, and the `color` of a card's first cell. Every other row is `shaded`, unless it says."""

    texts: tuple[str, ...]
    color: RGB | None = None
    shaded: bool | None = None


class Cells(NamedTuple):
    header: tuple[str, ...]
    rows: tuple[Row, ...]


class TableLook(NamedTuple):
    """`color` is that of the header and the rules, and `ink` that of an unshaded row. `padding` is in ems.

    `aligns` are those of the columns that have their own.
    """

    style: Style
    size: float
    color: RGB
    ink: RGB = BLACK
    padding: float = 0.22
    right_to_left: bool = False
    aligns: tuple[str, ...] = ()


class Strip(NamedTuple):
    """Something of full width, drawn from (0, 0)."""

    height: float
    items: list[Item]


def table_cells(job: Job, table: Tabular, faults: list[Fault]) -> Cells:
    """The header and the rows, with their fields filled in."""
    kit = job.assets.kit
    rows = [Row(tuple(map(job.scope.fill, row))) for row in table.rows]
    for scope in _scopes(job, table.each, faults):
        color = read_color(f"{scope.get('color')} dark") if scope.entry else None
        rows.append(Row(tuple(scope.fill(cell, "") for cell in table.row), color))
    for name in (name for cell in table.row for name in names_in(cell) if not name.isdigit()):
        if is_unknown(kit, name):
            faults.append(Fault("unknown-field", *no_such_field(kit, name), warning=True))
    rows += [Row(tuple(Scope(kit).fill(cell, "") for cell in table.row))] * (table.blank - len(rows))
    return Cells(tuple(map(job.scope.fill, table.header)), tuple(rows))


def _scopes(job: Job, each: str, faults: list[Fault]) -> list[Scope]:
    kit = job.assets.kit
    if not each:
        return []
    if each in _FIGHTERS:
        seats = (seat for seat in job.assets.seats if each == "fighters" or seat.in_party == (each == "party"))
        return [Scope(kit, given=seat.values) for seat in seats]
    groups = dict.fromkeys(entry.card.group.lower() for entry in kit.entries if entry.card.group)
    if each == "playable" and each not in groups:  # printed in this deck or not
        codes = {card.code for card in kit.book.cards} if kit.book else set()
        return [Scope(kit, entry) for entry in kit.entries if entry.mechanics and entry.mechanics.code in codes]
    if each != "cards" and each not in groups and each not in kit.tables.get("group", ()):
        faults.append(
            Fault("value", f'There is no group "{each}".', suggest(each, [*groups, "cards", "playable", *_FIGHTERS]))
        )
    return [Scope(kit, entry) for entry in kit.entries if entry.card.count and each in ("cards", *entry.groups)]


def draw_table(
    job: Job, name: str, table: Tabular, cells: Cells, width: float, look: TableLook
) -> tuple[list[Strip], list[Fault]]:
    """One strip for the header, if there is one, and one for each row."""
    setter, low_ink, size, color = job.assets.typesetter, job.assets.low_ink, look.size, look.color
    rows = [Row(cells.header), *cells.rows] if cells.header else list(cells.rows)
    count = max([1, *(len(row.texts) for row in rows)])
    rows = [row._replace(texts=row.texts + ("",) * (count - len(row.texts))) for row in rows]
    first_body = len(rows) - len(cells.rows)
    styles = [_styles(look, row, index < first_body) for index, row in enumerate(rows)]
    side = size * 0.4
    if table.widths:
        shares = [*table.widths, *[table.widths[-1]] * count][:count]
        widths = [share / sum(shares) * width - 2 * side for share in shares]
    else:
        widths = _fitted_widths(job, rows, styles, width - 2 * side * count, size)
    starts = [sum(widths[:column]) + side * (2 * column + 1) for column in range(count)]
    if look.right_to_left:
        starts = [width - start - own for start, own in zip(starts, widths, strict=True)]
    # A cell of a fixed width shrinks rather than break a name in two.
    least = min(size, SMALLEST) if table.widths else size
    strips, faults = [], list[Fault]()
    for index, row in enumerate(rows):
        is_header = index < first_body
        shaded = not table.grid and (index - first_body) % 2 == 1 if row.shaded is None else row.shaded
        if is_header:
            ink = dark(color) if low_ink else readable_on(color)
        else:
            ink = BLACK if shaded else look.ink
        drawn = []
        for column, text in enumerate(row.texts):
            room = Rect(starts[column], 0, widths[column], math.inf)
            own = row.color if row.color and column == 0 and ink == BLACK else ink
            drawn.append(set_text(setter, text, styles[index][column], room, size, least, own, box=name))
            faults += drawn[-1].faults
        height = max(size * look.style.line_height, *(cell.extent.height for cell in drawn)) + 2 * look.padding * size
        if not is_header:
            height = max(height, table.row_height)
        items: list[Item] = []
        if not low_ink and (is_header or shaded):
            items.append(Shape(paths.rectangle(Rect(0, 0, width, height)), color if is_header else tint(color, 0.09)))
        rules = []
        if low_ink or table.grid or index == len(rows) - 1:
            rules.append((0.0, height, width, height))
        if table.grid and not is_header:
            rules += [(x, 0, x, height) for x in (*sorted(start - side for start in starts), width)]
        if rules:
            items.append(Shape(paths.lines(rules), stroke=Stroke(color if is_header else tint(color, 0.45), 0.4)))
        items += [moved(cell.items, 0, (height - cell.extent.height) / 2) for cell in drawn if cell.extent.height]
        strips.append(Strip(height, items))
    return strips, faults


def _styles(look: TableLook, row: Row, is_header: bool) -> list[Style]:
    """The first column is never centred, and a card's code there is heavy."""
    style = look.style._replace(weight="bold") if is_header else look.style
    first = style._replace(align="start", weight="black" if row.color else style.weight)
    styles = [first, *[style] * (len(row.texts) - 1)]
    for column, align in enumerate(look.aligns[: len(styles)]):
        styles[column] = styles[column]._replace(align=align or styles[column].align)
    return styles


def _fitted_widths(job: Job, rows: list[Row], styles: list[list[Style]], room: float, size: float) -> list[float]:
    measured = [
        [measure(job.assets.typesetter, text, style, []) for text, style in zip(row.texts, own, strict=True)]
        for row, own in zip(rows, styles, strict=True)
    ]
    columns = list(zip(*measured, strict=True))
    needs, tight = ([max(map(of, column)) * size + 0.01 for column in columns] for of in (widest, narrowest))
    return share_out(room, needs, tight) if columns else []
