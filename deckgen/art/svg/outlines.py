"""The geometry of an SVG: lengths, transforms, viewports, and each shape as a path.

Whatever cannot be read here raises `ValueError`, and the picture is left to resvg.
"""

import math
import re
from collections.abc import Iterator
from functools import reduce
from typing import Any
from xml.etree.ElementTree import Element

from deckgen.art.extents import IDENTITY
from deckgen.drawing import paths
from deckgen.drawing.geometry import Matrix, Rect
from deckgen.drawing.paths import Path, Step

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_LENGTH = re.compile(rf"\s*({_NUMBER})(px|pt|pc|mm|cm|in|%|)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_TRANSFORM = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([-+0-9.eE,\s]*)\)\s*")
_LONGEST_TRANSFORM = 500
_PATH_DATA = re.compile(r"\s*[Mm][-+0-9.eE,\sMmLlHhVvCcSsQqTtAaZz]*")


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def length(text: str, whole: float = math.nan) -> float:
    """In the SVG's own units. A percentage is of `whole`."""
    found = _LENGTH.fullmatch(text)
    if not found:
        raise ValueError(text)
    return float(found[1]) * (whole / 100 if found[2] == "%" else _PIXELS[found[2]])


def times(outer: Matrix, inner: Matrix) -> Matrix:
    """The transform that applies `inner` first."""
    a, b, c, d, e, f = outer
    g, h, i, j, x, y = inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * x + c * y + e, b * x + d * y + f


def transform(text: str) -> Matrix:
    if len(text) > _LONGEST_TRANSFORM or _TRANSFORM.sub("", text).strip():
        raise ValueError(text)
    return reduce(times, (_one_transform(name, numbers(inside)) for name, inside in _TRANSFORM.findall(text)), IDENTITY)


def _one_transform(name: str, values: list[float]) -> Matrix:
    match name, values:
        case "matrix", [a, b, c, d, e, f]:
            return a, b, c, d, e, f
        case "translate", [x, *rest] if len(rest) < 2:
            return 1, 0, 0, 1, x, rest[0] if rest else 0
        case "scale", [x, *rest] if len(rest) < 2:
            return x, 0, 0, rest[0] if rest else x, 0, 0
        case "rotate", [degrees, *centre] if len(centre) in (0, 2):
            cos, sin, (x, y) = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), centre or (0, 0)
            return cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y
        case "skewX", [degrees]:
            return 1, 0, math.tan(math.radians(degrees)), 1, 0, 0
        case "skewY", [degrees]:
            return 1, math.tan(math.radians(degrees)), 0, 1, 0, 0
    raise ValueError(name)


def view_box(element: Element) -> Rect | None:
    box = numbers(element.get("viewBox", ""))
    return Rect(*box) if len(box) == 4 and min(box[2:]) > 0 else None


def fitted(box: Rect, port: Rect, aspect: str) -> Matrix:
    """The transform that shows a viewBox in a viewport, by its `preserveAspectRatio`."""
    across, down = port.width / box.width, port.height / box.height
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    left = 0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5
    top = 0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5
    x = port.x + (port.width - box.width * across) * left - box.x * across
    y = port.y + (port.height - box.height * down) * top - box.y * down
    return across, 0, 0, down, x, y


def outline(element: Element, port: Rect) -> Path:
    """One of `SHAPES` as a path. Percentages are of `port`."""
    import svgelements

    def across(name: str) -> float:
        return length(element.get(name, "0"), port.width)

    def down(name: str) -> float:
        return length(element.get(name, "0"), port.height)

    if element.tag == "path":
        data = element.get("d", "")
        if data.strip() and not _PATH_DATA.fullmatch(data):
            raise ValueError(data)
        return tuple(_steps(svgelements.Path(data)))
    if element.tag == "line":
        return paths.line((across("x1"), down("y1")), (across("x2"), down("y2")))
    if element.tag in ("polyline", "polygon"):
        points = numbers(element.get("points", ""))
        line = paths.line(*zip(points[::2], points[1::2], strict=False))
        return line + paths.CLOSE if line and element.tag == "polygon" else line
    if element.tag == "circle":
        rx = ry = length(element.get("r", "0"), math.hypot(port.width, port.height) / math.sqrt(2))
    else:
        rx = across("rx") if "rx" in element.attrib else down("ry")
        ry = down("ry") if "ry" in element.attrib else rx
    if element.tag != "rect":
        return tuple(_steps(svgelements.Ellipse(across("cx"), down("cy"), rx, ry))) if min(rx, ry) > 0 else ()
    rect = Rect(across("x"), down("y"), across("width"), down("height"))
    if min(rect.width, rect.height) <= 0:
        return ()
    if min(rx, ry) <= 0:
        return paths.rectangle(rect)
    return tuple(_steps(svgelements.Rect(*rect, min(rx, rect.width / 2), min(ry, rect.height / 2))))


def _steps(shape: Any) -> Iterator[Step]:
    import svgelements

    for part in shape.segments(transformed=False):
        if isinstance(part, svgelements.Move):
            yield Step("move", (*part.end,))
        elif isinstance(part, svgelements.Close):
            yield Step("close")
        elif isinstance(part, svgelements.QuadraticBezier):
            near, far = (end + (part.control - end) * (2 / 3) for end in (part.start, part.end))
            yield Step("curve", (*near, *far, *part.end))
        elif isinstance(part, svgelements.CubicBezier):
            yield Step("curve", (*part.control1, *part.control2, *part.end))
        elif isinstance(part, svgelements.Arc) and part.sweep:
            for curve in part.as_cubic_curves():
                yield Step("curve", (*curve.control1, *curve.control2, *curve.end))
        else:
            yield Step("line", (*part.end,))  # an arc with no radius is a line too
