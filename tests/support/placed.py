"""Finds where a PDF puts each face, from the clipping paths in its pages' own operators."""

import math
from typing import NamedTuple

import pikepdf
from printed import MM, read

# Each side says its name in the middle of a flat colour.
FLAT = """
[template.flat]
margin = 0
back = "flat"
box.ground = { kind = "shape", bleed = true, fill = "{color}" }
box.word = { text = "{name}", size = 6, align = "center", valign = "middle", line_height = 1 }
"""


class Placed(NamedTuple):
    """In millimetres from the page's top left. `corners` are the ends of the outline's lines and curves."""

    name: str
    corners: list
    is_round: bool
    up: tuple

    @property
    def box(self):
        xs, ys = zip(*self.corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def middle(self):
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2


def piece(name, size, shape="rectangle", more="", count=1):
    """A card whose front says F and its name, and whose back says B and its name."""
    keys = f'name = "F{name}."\nsize = "{size}"\nshape = "{shape}"\ntemplate = "flat"\ncount = {count}\n'
    return f'[[card]]\n{keys}back = {{ name = "B{name}.", template = "flat" }}\n{more}\n'


def placed_on(path):
    """Each page's size in millimetres, and the faces on it, each named by the words inside its outline."""
    with pikepdf.open(path) as pdf:
        return [
            ([side / MM for side in text.size], [_named(*clip, text) for clip in _clips(page)])
            for page, text in zip(pdf.pages, read(path), strict=True)
        ]


def _clips(page):
    depth, corners, is_round = 0, [], False
    for operands, operator in pikepdf.parse_content_stream(page):
        name = str(operator)
        depth += {"q": 1, "Q": -1}.get(name, 0)
        if name == "m":
            corners, is_round = [], False
        if name in ("m", "l", "c"):
            corners.append((float(operands[-2]) / MM, float(operands[-1]) / MM))
            is_round |= name == "c"
        if name == "W" and depth == 2:
            yield corners, is_round


def _named(corners, is_round, page):
    found = Placed("", corners, is_round, ())
    left, top, right, bottom = found.box
    x, y = found.middle
    across, down = (right - left) * 0.4, (bottom - top) * 0.4
    chars = [c for c in page.chars if abs(c.x / MM - x) < across and abs(c.y / MM - y) < down]
    angle = math.radians(chars[0].angle) if chars else 0
    up = round(-math.sin(angle)), round(-math.cos(angle))
    return found._replace(name="".join(char.text for char in chars), up=up)


def gap(one, other):
    """The least distance between two convex outlines, or less than 0 if they overlap."""
    axes = [(b[1] - a[1], a[0] - b[0]) for each in (one, other) if not each.is_round for a, b in edges(each)]
    for each, rest in ((one, other), (other, one)):
        if each.is_round:
            x, y = each.middle
            axes += [(x - a, y - b) for a, b in [rest.middle, *rest.corners] if (a, b) != (x, y)]
    spans = [(_span(one, axis), _span(other, axis)) for axis in axes]
    return max(max(b[0] - a[1], a[0] - b[1]) for a, b in spans)


def edges(face):
    return list(zip(face.corners, [*face.corners[1:], face.corners[0]], strict=True))


def _span(face, axis):
    x, y = (part / math.hypot(*axis) for part in axis)
    if face.is_round:
        middle, radius = face.middle[0] * x + face.middle[1] * y, (face.box[2] - face.box[0]) / 2
        return middle - radius, middle + radius
    along = [a * x + b * y for a, b in face.corners]
    return min(along), max(along)
