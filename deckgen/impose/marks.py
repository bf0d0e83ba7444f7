"""Marks for the person with the scissors: cut marks, a fold line, and room for a ruler."""

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, GREY, WHITE
from deckgen.drawing.face import Group, Item, Shape
from deckgen.drawing.geometry import Matrix, Rect, turn
from deckgen.drawing.outlines import outline
from deckgen.drawing.paints import Stroke
from deckgen.impose import registration
from deckgen.impose.grid import Grid, around, behind
from deckgen.impose.plan import Patch, Pattern
from deckgen.impose.press import Press

RULER = 50 * MM
STRIP = 2.6 * MM
_ARM = 1.2 * MM
_TICK = 4 * MM
_LINE = 0.3


def _block(grid: Grid, press: Press) -> Rect:
    """All that the pieces of a full sheet cover."""
    return around([grid.room, behind(grid.room, grid, press)[0]]) if grid.fold else grid.room


def sheet_marks(pattern: Pattern, press: Press) -> list[Item]:
    """Cards have ticks and crosses, and every other piece a line round it. A machine needs only its own marks."""
    grid, (first, *others) = pattern
    if press.machine:
        return registration.registration_marks(grid.page, press.margin)
    width, height = grid.page
    items = _card_marks(pattern, press) if first.shape == "rectangle" else _guides(first, press)
    if grid.fold:
        ends = (width / 2, 0, width / 2, height) if grid.fold == "vertical" else (0, height / 2, width, height / 2)
        items.append(Shape(paths.lines([ends]), stroke=Stroke(BLACK, 0.4, dash=(4, 3))))
    for patch in others:
        items += _guides(patch, press)
    if partings := [patch.parting for patch in others if patch.parting]:
        items.append(Shape(paths.lines(partings), stroke=Stroke(GREY, 0.8)))
    return [Group(items, clip=paths.rectangle(Rect(0, 0, width, height).inset(press.margin - 0.2)))]


def _card_marks(pattern: Pattern, press: Press) -> list[Item]:
    """Ticks in the margins, and crosses at the corners, which outlast the first cut."""
    slots, block = pattern.patches[0].slots, _block(pattern.grid, press)
    xs = sorted({round(x, 3) for slot in slots for x in (slot.x, slot.right)})
    ys = sorted({round(y, 3) for slot in slots for y in (slot.y, slot.bottom)})
    corners = sorted({(round(x, 3), round(y, 3)) for s in slots for x in (s.x, s.right) for y in (s.y, s.bottom)})
    crosses = paths.lines(arm for x, y in corners for arm in ((x - _ARM, y, x + _ARM, y), (x, y - _ARM, x, y + _ARM)))
    ticks = [(x, block.y - _TICK, x, block.y) for x in xs]
    # A tick beyond other pieces would invite a cut through them.
    if all(slot.y < ys[-1] for slot in pattern.slots):
        ticks += [(x, block.bottom, x, block.bottom + _TICK) for x in xs]
    ticks += [(block.x - _TICK, y, block.x, y) for y in ys]
    if not any(slot.y < y < slot.bottom for patch in pattern.patches[1:] for slot in patch.slots for y in ys):
        ticks += [(block.right, y, block.right + _TICK, y) for y in ys]
    # A white edge keeps a cross visible on a dark card.
    return [Shape(crosses, stroke=Stroke(WHITE, 0.9)), Shape(crosses + paths.lines(ticks), stroke=Stroke(BLACK, _LINE))]


def _guides(patch: Patch, press: Press) -> list[Item]:
    """A line just outside each piece, so that none of it is left on a true cut. In a dark bleed it has a white edge."""

    def lines(out: float) -> paths.Path:
        return paths.joined(outline(patch.shape, slot, out) for slot in patch.slots)

    if not press.bleed:
        return [Shape(lines(_LINE / 2 if patch.shape == "circle" else 0), stroke=Stroke(BLACK, _LINE))]
    return [Shape(lines(0.45), stroke=Stroke(WHITE, 0.9)), Shape(lines(_LINE / 2), stroke=Stroke(BLACK, _LINE))]


def note_room(grid: Grid, press: Press) -> tuple[Matrix, float] | None:
    """A strip in the widest margin, as its transform and its length. None if no margin has room for a ruler."""
    block, (width, height) = _block(grid, press), grid.page
    if press.machine:
        frame = registration.frame(grid.page, press.margin)
        clear = registration.LENGTH + 3 * MM
        length = frame.width - 2 * clear
        return (turn(Rect(frame.x + clear, frame.bottom + 0.8 * MM, 0, STRIP), 0), length) if length >= RULER else None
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
