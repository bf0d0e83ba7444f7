"""Marks for the person with the scissors: cut marks, a fold line, and room for a ruler."""

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE
from deckgen.drawing.face import Group, Item, Shape
from deckgen.drawing.geometry import Matrix, Rect, turn
from deckgen.drawing.paints import Stroke
from deckgen.impose.grid import Grid, behind
from deckgen.impose.press import Press

RULER = 50 * MM
STRIP = 2.6 * MM
_ARM = 1.2 * MM
_TICK = 4 * MM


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
        Shape(crosses, stroke=Stroke(WHITE, 0.9)),
        Shape(crosses + paths.lines(ticks), stroke=Stroke(BLACK, 0.3)),
    ]
    if grid.fold:
        ends = (width / 2, 0, width / 2, height) if grid.fold == "vertical" else (0, height / 2, width, height / 2)
        items.append(Shape(paths.lines([ends]), stroke=Stroke(BLACK, 0.4, dash=(4, 3))))
    return [Group(items, clip=paths.rectangle(Rect(0, 0, width, height).inset(press.margin - 0.2)))]


def note_room(grid: Grid, press: Press) -> tuple[Matrix, float] | None:
    """A strip in the widest margin, as its transform and its length. None if no margin has room for a ruler."""
    block, (width, height) = _block(grid, press), grid.page
    below, beside = height - press.margin - block.bottom, block.x - press.margin
    if max(below, beside) < STRIP:
        return None
    # It keeps clear of the cut ticks if it can.
    gap = min(_TICK + 0.5 * MM, max(below, beside) - STRIP)
    if below >= beside:
        strip, angle = Rect(max(block.x, press.margin) + MM, block.bottom + gap, 0, STRIP), 0
        length = width - press.margin - strip.x
    else:
        length = min(block.bottom, height - press.margin) - MM - press.margin
        strip, angle = Rect(block.x - gap - STRIP, press.margin, STRIP, length), 270
    return (turn(strip, angle), length) if length >= RULER else None
