"""A face: what is drawn on one side of a card or a page. Every PDF and export draws these.

Lengths are in points, from the top left corner, with y running down.
"""

import marshal
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from card_data.model.units import MM, RGB

if TYPE_CHECKING:
    from deckgen.art.raster import Crop
    from deckgen.pdf.fonts import Cut

SAFE = 3.2 * MM
MOST_BLEED = 10 * MM
Matrix = tuple[float, float, float, float, float, float]
# Text in one font: x, baseline, font, size, colour, characters.
Run = tuple[float, float, "Cut", float, RGB, str]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by) if by else self


@dataclass(eq=False, slots=True)
class Shape:
    """`path` is in PDF's notation: `x y m`, `x y l`, `x1 y1 x2 y2 x y c` and `h`."""

    path: str
    fill: RGB | None = None
    stroke: RGB | None = None
    width: float = 0.5
    even_odd: bool = False
    cap: int = 0
    join: int = 0
    dash: tuple[float, ...] = ()

    def content(self) -> Any:
        return self.path, self.fill, self.stroke, self.width, self.even_odd, self.cap, self.join, self.dash


@dataclass(eq=False, slots=True)
class Text:
    runs: list[Run]

    def content(self) -> Any:
        return [(x, y, cut.key, size, color, words) for x, y, cut, size, color, words in self.runs]


@dataclass(eq=False, slots=True)
class Picture:
    """Pixels that fill `rect`. `bleeds` says which of its left, top, right and bottom sides run into the bleed."""

    crop: "Crop"
    rect: Rect
    bleeds: tuple[bool, ...] = (False,) * 4

    def content(self) -> Any:
        return self.crop.content(), tuple(self.rect), self.bleeds


@dataclass(eq=False, slots=True)
class Group:
    """Items under a transform. `clip` is a path, outside the transform."""

    items: "list[Item]"
    matrix: Matrix = (1, 0, 0, 1, 0, 0)
    clip: str = ""

    def content(self) -> Any:
        return [item.content() for item in self.items], self.matrix, self.clip


@dataclass(eq=False, slots=True)
class Face:
    """Also an item. One that is `shared` appears in many places, and is stored once in a PDF."""

    width: float
    height: float
    items: "list[Item]"
    shared: bool = False
    _digest: str = field(default="", repr=False)

    def content(self) -> str:
        """A hash that changes whenever the printed face would."""
        if not self._digest:
            # Version 2 of marshal has no back references, so equal values always give equal bytes.
            content = marshal.dumps((self.width, self.height, [item.content() for item in self.items]), 2)
            self._digest = blake2b(content, digest_size=6).hexdigest()
        return self._digest


Item = Shape | Text | Picture | Group | Face


def moved(items: list[Item], x: float, y: float) -> Group:
    return Group(items, (1, 0, 0, 1, x, y))


def turn(rect: Rect, degrees: int) -> Matrix:
    """The transform that puts content drawn from (0, 0) into `rect`, turned clockwise."""
    if degrees == 90:
        return 0, 1, -1, 0, rect.right, rect.y
    if degrees == 180:
        return -1, 0, 0, -1, rect.right, rect.bottom
    if degrees == 270:
        return 0, -1, 1, 0, rect.x, rect.bottom
    return 1, 0, 0, 1, rect.x, rect.y
