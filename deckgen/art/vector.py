"""A picture of flat shapes, and how it is coloured for a card."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from card_data.model.units import RGB
from deckgen.art.edges import LEAST_RADIUS, MOST_RADIUS
from deckgen.art.extents import bounds, mapped, rectangle_of
from deckgen.art.tinting import is_neutral, is_pale, is_white, shades
from deckgen.drawing import paths
from deckgen.drawing.colors import tint
from deckgen.drawing.face import Face, Group, Item, Shape, leaves
from deckgen.drawing.geometry import Rect, within
from deckgen.drawing.paints import Stroke

CURRENT_COLOR: RGB = (-1, -1, -1)  # stands for `currentColor` until the card's colour is known
Part = Shape | Group


@dataclass(frozen=True, eq=False)
class Vector:
    """Shapes, some in clipped, stretched or see-through groups, within a width and height of its own units."""

    width: float
    height: float
    parts: tuple[Part, ...]

    @property
    def frame(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @cached_property
    def is_white(self) -> bool:
        """Whether it can be seen only on a dark ground."""
        return {paint != CURRENT_COLOR and is_white(paint) for paint in _paints(self.parts)} == {True}

    @cached_property
    def spills(self) -> bool:
        """Whether it draws outside its frame, as an editor's page may."""
        room = self.frame.inset(-max(self.width, self.height) / 200)
        return not all(within(extent, room) for extent in _extents(self.parts))


def _extents(parts: Iterable[Item]) -> Iterator[Rect]:
    for part in parts:
        if isinstance(part, Shape):
            yield bounds(part.path).inset(-part.stroke.width / 2 if part.stroke else 0)
        elif isinstance(part, Group):
            yield from (bounds(mapped(paths.rectangle(inner), part.matrix)) for inner in _extents(part.items))


def _paints(parts: Iterable[Part]) -> set[RGB]:
    shapes = [shape for shape in leaves(parts) if isinstance(shape, Shape)]
    return {shape.fill for shape in shapes if shape.fill} | {shape.stroke.paint for shape in shapes if shape.stroke}


def _painted(part: Item, paint: Callable[[RGB], RGB], outline: float = 0) -> Item:
    if isinstance(part, Group):
        return replace(part, items=[_painted(inner, paint, outline) for inner in part.items])
    assert isinstance(part, Shape)
    fill = part.fill and paint(part.fill)
    stroke = part.stroke and part.stroke._replace(paint=paint(part.stroke.paint))
    if outline and (line := stroke or (fill and Stroke(fill))):
        return replace(part, fill=None, stroke=line._replace(width=outline, join="round"))
    return replace(part, fill=fill, stroke=stroke)


@lru_cache(maxsize=1024)
def art_face(vector: Vector, color: RGB, strength: float = 1) -> Face:
    """The vector in its own colours, with `currentColor` as `color`."""

    def paint(own: RGB) -> RGB:
        return tint(color if own == CURRENT_COLOR else own, strength)

    return Face(vector.width, vector.height, [_painted(part, paint) for part in vector.parts], shared=True)


@lru_cache(maxsize=1024)
def icon_face(vector: Vector, color: RGB, outline: float = 0) -> Face:
    """The vector with its blacks and greys in `color`. With an `outline` width, filled shapes are drawn as lines."""
    parts = vector.parts
    if (outline or is_pale(color)) and _is_on_a_square(vector):
        parts = parts[1:]  # in a pale colour or in outline, the square would swallow what is on it
    paints = _paints(parts)
    is_monochrome = all(map(is_neutral, paints))
    shade = shades([_level(own) for own in paints] if is_monochrome else [0], color)

    def paint(own: RGB) -> RGB:
        return shade(_level(own)) if is_monochrome or max(own) == min(own) else own

    items = [_painted(part, paint, outline) for part in parts]
    if vector.spills:
        items = [Group(items, clip=paths.rectangle(vector.frame.inset(-outline / 2)))]
    return Face(vector.width, vector.height, items, shared=True)


def _level(color: RGB) -> int:
    return max(0, round(sum(color) / 3))


def _is_on_a_square(vector: Vector) -> bool:
    """Whether it is white on a dark square that fills its frame, or dark on a white one."""
    if len(vector.parts) < 2 or not isinstance(ground := vector.parts[0], Shape) or not ground.fill:
        return False
    rect, others = rectangle_of(ground.path), _paints(vector.parts[1:])
    if not rect or not within(vector.frame.inset(vector.width / 200), rect):
        return False
    is_plain = all(map(is_neutral, (ground.fill, *others)))
    return is_plain and all(is_white(other) != is_white(ground.fill) for other in others)


def border_color(vector: Vector) -> RGB | None:
    """The colour at the edge of a drawing of a whole card, if that has rounded corners."""
    side, color = min(vector.width, vector.height), None
    for part in vector.parts:
        if not isinstance(part, Shape) or not within(vector.frame.inset(side / 100), next(_extents([part]))):
            continue
        edge = bounds(part.path)
        ends = [complex(*step.points[-2:]) for step in part.path if step.points]
        corners = [complex(x, y) for x in (edge.x, edge.right) for y in (edge.y, edge.bottom)]
        gaps = [min(abs(end - corner) for end in ends) / side for corner in corners]
        is_rounded = all(LEAST_RADIUS * 0.4 <= gap <= MOST_RADIUS for gap in gaps)
        if not is_rounded:
            return None
        color = part.stroke.paint if part.stroke else part.fill
    return color
