"""Marks for the person with the scissors: cut marks, a fold line, a ruler and a line of advice."""

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE
from deckgen.drawing.face import Group, Item, Rect, Shape, Text, turn
from deckgen.impose.grid import Grid, behind
from deckgen.pdf.fonts import builtin_font, cut
from deckgen.pipeline.options import Press

RULER = 50 * MM
_STRIP = 2.6 * MM
_ARM = 1.2 * MM
_TICK = 4 * MM
_TYPE = 6.5


def label(words: str, x: float, y: float, size: float, align: float = 0, style: str = "Regular") -> Text:
    """One line of our own words. `align` is 0 to start at `x`, 0.5 to centre on it, and 1 to end there."""
    return Text([(x - align * label_width(words, size, style), y, cut(builtin_font(style)), size, BLACK, words)])


def label_width(words: str, size: float, style: str = "Regular") -> float:
    return sum(map(builtin_font(style).widths.__getitem__, words)) * size


def _block(grid: Grid, press: Press) -> Rect:
    """All that the cards of a full sheet cover."""
    rects = [*grid.slots, *(behind(slot, grid, press)[0] for slot in grid.slots if grid.fold)]
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    whole = Rect(left, top, max(r.right for r in rects) - left, max(r.bottom for r in rects) - top)
    return whole.inset(-press.bleed)


def cut_marks(grid: Grid, count: int, press: Press) -> list[Item]:
    """Ticks in the margins, and crosses at the corners, which outlast the first cut. For `count` cards."""
    slots, block, (width, height) = grid.slots[:count], _block(grid, press), grid.page
    xs = sorted({round(x, 3) for slot in slots for x in (slot.x, slot.right)})
    ys = sorted({round(y, 3) for slot in slots for y in (slot.y, slot.bottom)})
    corners = sorted({(round(x, 3), round(y, 3)) for s in slots for x in (s.x, s.right) for y in (s.y, s.bottom)})
    crosses = paths.lines(arm for x, y in corners for arm in ((x - _ARM, y, x + _ARM, y), (x, y - _ARM, x, y + _ARM)))
    ticks = [(x, block.y - _TICK, x, block.y) for x in xs] + [(x, block.bottom, x, block.bottom + _TICK) for x in xs]
    ticks += [(block.x - _TICK, y, block.x, y) for y in ys] + [(block.right, y, block.right + _TICK, y) for y in ys]
    # A white edge keeps a cross visible on a dark card.
    items: list[Item] = [
        Shape(crosses, stroke=WHITE, width=0.9),
        Shape(crosses + paths.lines(ticks), stroke=BLACK, width=0.3),
    ]
    if grid.fold:
        ends = (width / 2, 0, width / 2, height) if grid.fold == "vertical" else (0, height / 2, width, height / 2)
        items.append(Shape(paths.lines([ends]), stroke=BLACK, width=0.4, dash=(4, 3)))
    return [Group(items, clip=paths.rectangle(Rect(0, 0, width, height).inset(press.margin - 0.2)))]


def margin_note(grid: Grid, press: Press, notes: list[str]) -> list[Item]:
    """A ruler and as many of `notes` as fit, in the widest margin. Nothing if no margin has room."""
    block, (width, height) = _block(grid, press), grid.page
    below, beside = height - press.margin - block.bottom, block.x - press.margin
    if max(below, beside) < _STRIP:
        return []
    # It keeps clear of the cut ticks if it can.
    gap = min(_TICK + 0.5 * MM, max(below, beside) - _STRIP)
    if below >= beside:
        strip, angle = Rect(max(block.x, press.margin) + MM, block.bottom + gap, 0, _STRIP), 0
        length = width - press.margin - strip.x
    else:
        length = min(block.bottom, height - press.margin) - MM - press.margin
        strip, angle = Rect(block.x - gap - _STRIP, press.margin, _STRIP, length), 270
    if length < RULER:
        return []
    base = _STRIP - 0.3
    ticks = [
        (n * MM, base, n * MM, base - (2.2 if n % 10 == 0 else 1.5 if n % 5 == 0 else 0.8) * MM) for n in range(51)
    ]
    words = ""
    for note in ["This ruler is 50 mm (1.97 in) long at 100%", *notes]:
        longer = f"{words}  ·  {note}" if words else note
        if RULER + 2 * MM + label_width(longer, _TYPE) <= length:
            words = longer
    ruler = Shape(paths.lines([(0, base, RULER, base), *ticks]), stroke=BLACK, width=0.3)
    # Where the margin is narrow, the note covers the cut ticks on its side, which would read as part of the ruler.
    clear = Shape(paths.rectangle(Rect(-MM / 2, 0, RULER + 3 * MM + label_width(words, _TYPE), _STRIP)), WHITE)
    return [Group([clear, ruler, label(words, RULER + 2 * MM, base - 1.6, _TYPE)], turn(strip, angle))]
