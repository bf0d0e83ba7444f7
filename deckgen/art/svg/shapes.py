"""Turns an SVG into the shapes of a face, if all that it draws is in flat colours."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from card_data.common import limits
from card_data.model.units import RGB
from deckgen.art.errors import NotFlatError
from deckgen.art.extents import mapped, rectangle_of
from deckgen.art.svg import outlines
from deckgen.art.svg.colors import CURRENT
from deckgen.art.svg.document import by_id
from deckgen.art.svg.outlines import length, times
from deckgen.art.svg.strokes import stroke_of
from deckgen.art.svg.styles import reference
from deckgen.art.vector import CURRENT_COLOR, Part
from deckgen.drawing import paths
from deckgen.drawing.face import Group, Shape
from deckgen.drawing.geometry import Matrix, Rect, within
from deckgen.drawing.paths import Path

_INHERITED = {
    "fill": "#000000",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "clip-rule": "nonzero",
    "color": CURRENT,
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "paint-order": "normal",
    "visibility": "visible",
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "none"),
}
# With any other value, these need pixels.
_PLAIN = {
    "filter": ("none",),
    "mask": ("none",),
    "mix-blend-mode": ("normal",),
    "transform-origin": ("0 0", "0px 0px"),
    "background-color": ("transparent", "none"),
    "systemLanguage": (),
}
_MOST_LAYERS = 500  # that are see-through: each is slow for a printer
_MOST_PATH_CHARS = 2 * limits.SVG_BYTES  # with each `use` written out


class _State(NamedTuple):
    """What an element inherits. Percentages are of `port`."""

    style: Mapping[str, str]
    matrix: Matrix
    port: Rect


def flat_parts(root: Element, box: Rect, frame: Rect) -> list[Part]:
    """What the SVG draws, with its viewBox moved to `frame`. Raises `ValueError` if that is not flat."""
    if "transform" in root.attrib:
        raise NotFlatError
    return list(_Walk(root, frame).parts(root, _State(_INHERITED, outlines.fitted(box, frame, "none"), box)))


def _share(text: str) -> float:
    return round(min(1, max(0, length(text, 1))) * 255) / 255


class _Walk:
    def __init__(self, root: Element, frame: Rect) -> None:
        self._root, self._named, self._frame = root, by_id(root), frame
        self._read = self._layers = 0

    def parts(self, element: Element, outer: _State, user: Element | None = None) -> Iterator[Part]:
        """`user` is the `use` that draws the element, if one does."""
        tag = element.tag
        is_drawn = tag in outlines.SHAPES or tag in ("svg", "g", "a", "switch", "use", "text", "image")
        if not (is_drawn or (tag == "symbol" and user is not None)) or element.get("display") == "none":
            return
        if not (opacity := _share(element.get("opacity", "1"))):
            return
        if any(name in element.attrib and element.get(name) not in plain for name, plain in _PLAIN.items()):
            raise NotFlatError
        state = _within(element, outer)
        inner = self._content(element, state, user)
        if (linked := reference(element.get("clip-path", ""))) and linked[0] in self._named:
            inner = self._clipped(inner, self._clip(self._named[linked[0]], state))
        elif not linked and element.get("clip-path", "none") != "none":
            raise NotFlatError
        yield from self._faded(inner, opacity)

    def _content(self, element: Element, state: _State, user: Element | None) -> Iterator[Part]:
        if element.tag in outlines.SHAPES:
            if state.style["visibility"] not in ("hidden", "collapse"):
                yield from self._shape(self._outline(element, state), state, element.tag != "line")
        elif element.tag == "image" or (element.tag == "text" and "".join(element.itertext()).strip()):
            raise NotFlatError
        elif element.tag == "use":
            if (used := self._named.get(element.get("href", "")[1:])) is not None:
                yield from self.parts(used, _shifted(element, state), element)
        elif element.tag in ("svg", "symbol") and element is not self._root:
            yield from self._viewport(element, state, user)
        else:
            children = list(element)
            if element.tag == "switch":
                children = [child for child in children if "requiredExtensions" not in child.attrib][:1]
            for child in children:
                yield from self.parts(child, state)

    def _outline(self, element: Element, state: _State) -> Path:
        self._read += len(element.get("d", "")) + len(element.get("points", ""))
        if self._read > _MOST_PATH_CHARS:
            raise NotFlatError
        return outlines.outline(element, state.port)

    def _viewport(self, element: Element, state: _State, user: Element | None) -> Iterator[Part]:
        sizes = {"width": "100%", "height": "100%", **element.attrib, **(user.attrib if user is not None else {})}
        across, down = state.port.width, state.port.height
        x, y = length(element.get("x", "0"), across), length(element.get("y", "0"), down)
        port = Rect(x, y, length(sizes["width"], across), length(sizes["height"], down))
        if min(port.width, port.height) <= 0:
            return
        box = outlines.view_box(element) or Rect(0, 0, port.width, port.height)
        matrix = times(state.matrix, outlines.fitted(box, port, element.get("preserveAspectRatio", "")))
        inner = (part for child in element for part in self.parts(child, _State(state.style, matrix, box)))
        if element.get("overflow") in ("visible", "auto"):
            yield from inner
        else:
            yield from self._clipped(inner, mapped(paths.rectangle(port), state.matrix))

    def _clip(self, clip: Element, state: _State) -> Path:
        """The outline of a clip path that is one shape."""
        if clip.tag != "clipPath" or clip.get("clipPathUnits") == "objectBoundingBox" or len(clip) != 1:
            raise NotFlatError
        chain, state = [clip, clip[0]], _within(clip[0], _within(clip, state))
        if clip[0].tag == "use" and (used := self._named.get(clip[0].get("href", "")[1:])) is not None:
            chain, state = [*chain, used], _within(used, _shifted(clip[0], state))
        odd = {"clip-path", "display", "visibility", "transform-origin"}
        if chain[-1].tag not in outlines.SHAPES or any(odd & element.attrib.keys() for element in chain):
            raise NotFlatError
        path = mapped(self._outline(chain[-1], state), state.matrix)
        if not path or (state.style["clip-rule"] == "evenodd" and sum(step.verb == "move" for step in path) > 1):
            raise NotFlatError
        return path

    def _clipped(self, parts: Iterator[Part], clip: Path) -> Iterator[Part]:
        rect = rectangle_of(clip)
        if rect and within(self._frame.inset(self._frame.width / 1000), rect):
            yield from parts
        elif inside := list(parts):
            yield Group([*inside], clip=clip)

    def _shape(self, path: Path, state: _State, has_inside: bool) -> Iterator[Part]:
        style, (a, b, c, d, _, _) = state.style, state.matrix
        scale = math.sqrt(abs(a * d - b * c))
        if len(path) < 2 or not scale:
            return
        if any(style[name] != "none" for name in style if name.startswith("marker")):
            raise NotFlatError
        fill, fill_opacity = self._paint("fill", style) if has_inside else (None, 0)
        line, line_opacity = self._paint("stroke", style)
        stroke = stroke_of(line, path, style, state.port, scale) if line else None
        placed, even_odd = mapped(path, state.matrix), style["fill-rule"] == "evenodd"
        is_even = math.isclose(a * a + b * b, c * c + d * d, rel_tol=0.01) and abs(a * c + b * d) < 0.01 * scale**2
        is_under = style["paint-order"].replace("markers", "").split()[:1] == ["stroke"]
        if fill and stroke and is_even and not is_under and fill_opacity == line_opacity == 1:
            yield Shape(placed, fill, stroke, even_odd)
            return
        layers: list[Iterator[Part]] = []
        if fill:
            layers.append(self._faded([Shape(placed, fill, None, even_odd)], fill_opacity))
        if stroke and is_even:
            layers.append(self._faded([Shape(placed, None, stroke)], line_opacity))
        elif stroke:
            # A stretched shape is drawn with a stretched pen.
            pen = (a / scale, b / scale, c / scale, d / scale, *state.matrix[4:])
            stretched = Group([Shape(mapped(path, (scale, 0, 0, scale, 0, 0)), None, stroke)], pen)
            layers.append(self._faded([stretched], line_opacity))
        for layer in reversed(layers) if is_under else layers:
            yield from layer

    def _faded(self, parts: Iterable[Part], opacity: float) -> Iterator[Part]:
        if opacity == 1:
            yield from parts
        elif inside := list(parts):
            self._layers += 1
            if self._layers > _MOST_LAYERS:
                raise NotFlatError
            yield Group([*inside], opacity=opacity)

    def _paint(self, kind: str, style: Mapping[str, str]) -> tuple[RGB | None, float]:
        """The colour of the fill or the stroke, and its opacity."""
        paint, opacity = style[kind], _share(style[f"{kind}-opacity"])
        if not opacity:
            return None, 0
        if linked := reference(paint):
            paint = self._swatch(self._named[linked[0]]) if linked[0] in self._named else linked[1] or "none"
        if paint == CURRENT:
            paint = style["color"]
        if paint == CURRENT:
            return CURRENT_COLOR, opacity
        if paint == "none":
            return None, 0
        red, green, blue, alpha = bytes.fromhex(paint[1:].ljust(8, "f"))
        return (red, green, blue) if alpha else None, opacity * alpha / 255

    def _swatch(self, gradient: Element) -> str:
        """The colour of a gradient that has only one, which is how Inkscape writes a named colour."""
        while not len(gradient) and gradient.get("href", "")[1:] in self._named:
            gradient = self._named[gradient.attrib["href"][1:]]
        stops = {(stop.get("stop-color", "#000000"), _share(stop.get("stop-opacity", "1"))) for stop in gradient}
        if not gradient.tag.endswith("Gradient") or [opacity for _, opacity in stops] != [1]:
            raise NotFlatError
        return stops.pop()[0]


def _within(element: Element, outer: _State) -> _State:
    own = {name: value for name, value in element.items() if name in _INHERITED}
    matrix = times(outer.matrix, outlines.transform(element.get("transform", "")))
    return _State({**outer.style, **own}, matrix, outer.port)


def _shifted(use: Element, state: _State) -> _State:
    x, y = length(use.get("x", "0"), state.port.width), length(use.get("y", "0"), state.port.height)
    return state._replace(matrix=times(state.matrix, (1, 0, 0, 1, x, y)))
