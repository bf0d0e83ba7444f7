"""SVG pictures. Flat-coloured shapes stay vectors; anything richer is rendered to pixels."""

import io
import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from card_data.common import limits
from card_data.model.units import RGB
from deckgen.art.raster import ArtError, Raster, read_raster
from deckgen.drawing.colors import tint
from deckgen.drawing.face import Face, Shape
from deckgen.drawing.paints import Cap, Join, Stroke
from deckgen.drawing.paths import Step
from deckgen.text.fonts import builtin_folder

_FLAT_TAGS = {"svg", "g", "path", "circle", "ellipse", "rect", "line", "polyline", "polygon", "title", "desc"}
_RICH = re.compile(r"opacity|url\(|dasharray|marker|clip|mask|filter|rgba|hsla|blend|paint-order|visibility")
_HEX_ALPHA = re.compile(r"#(?:[0-9a-fA-F]{4}){1,2}\b")
_MOST_FILTERS, _MOST_OCTAVES = 200, 10
_CAPS: dict[str, Cap] = {"round": "round", "square": "square"}
_JOINS: dict[str, Join] = {"round": "round", "bevel": "bevel"}
_SVG = "{http://www.w3.org/2000/svg}"
_CURRENT: RGB = (1, 2, 3)  # stands for `currentColor` until the card's colour is known


@dataclass(frozen=True, eq=False)
class Vector:
    """Shapes within a width and height of its own units."""

    width: float
    height: float
    shapes: tuple[Shape, ...]


def is_svg(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") or data.startswith((b"\xff\xfe<", b"\xfe\xff\0<"))


@lru_cache(maxsize=256)
def read_svg(data: bytes, label: str) -> Vector | Raster:
    """Raises `ArtError` for a file that is broken, past a limit, or refers to anything outside itself."""
    root = _tree(data)
    try:
        return _convert(root, data, label)
    except ArtError:
        raise
    except Exception:  # the readers raise all sorts for a malformed path or length
        raise ArtError("This SVG cannot be drawn.", "Save it again as plain SVG, or as PNG.") from None


def _tree(data: bytes) -> ElementTree.Element:
    if len(data) > limits.SVG_BYTES:
        raise ArtError(f"It is past the limit of {limits.SVG_BYTES // 2**20} MiB for an SVG.", "Save it as PNG.")
    # Illustrator names its namespaces with entities. One that refers to another could grow without end.
    for entity in re.findall(rb"<!ENTITY[^>]*>", data.replace(b"\0", b"")):
        if not re.fullmatch(rb'<!ENTITY\s+\w+\s+"[^"&%<]{0,100}"\s*>', entity):
            raise ArtError("It defines XML entities.", "Save it again as plain SVG.")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ArtError(f"It is not whole SVG ({error}).", "Save it again.") from None
    if root.tag not in ("svg", f"{_SVG}svg"):
        raise ArtError("It is not a PNG, JPEG, WebP or SVG picture.", "Save it as one of those.")
    filters = [element for element in root.iter() if element.tag.startswith((f"{_SVG}fe", "fe"))]
    octaves = (re.fullmatch(r"\s*([0-9]{1,2})\s*", element.get("numOctaves", "1")) for element in filters)
    if len(filters) > _MOST_FILTERS or not all(found and int(found[1]) <= _MOST_OCTAVES for found in octaves):
        raise ArtError(
            f"It is past the limit of {_MOST_FILTERS} filter steps, or {_MOST_OCTAVES} octaves.", "Save it as PNG."
        )
    named = {element.get("id"): element for element in root.iter()}
    waiting, drawn = [(root, 0)], 0
    while waiting:
        element, depth = waiting.pop()
        if (drawn := drawn + 1) > limits.SVG_ELEMENTS or depth > 5 * limits.NESTING:
            raise ArtError(
                f"It is past the limit of {limits.SVG_ELEMENTS:,} shapes, or nests too deep.", "Save it as PNG."
            )
        waiting += [(child, depth + 1) for child in element]
        for key, target in element.items():
            if key.rpartition("}")[2] != "href" or element.tag.endswith("}a"):
                continue
            if target.startswith("#") and "mage" not in element.tag:
                waiting += [(named[target[1:]], depth + 1)] if target[1:] in named else []
            else:
                _check_embedded(target)
    return root


def _check_embedded(target: str) -> None:
    from base64 import b64decode

    embedded = re.match(r"data:image/(?:png|jpe?g|webp);base64,", target)
    if not embedded:
        raise ArtError("It links to a file or address outside itself.", "Embed the picture, or save it as PNG.")
    try:
        data = b64decode(target[embedded.end() :] + "==")
    except ValueError:
        raise ArtError("A picture inside it is damaged.", "Save it again.") from None
    read_raster(data, "")


def _convert(root: ElementTree.Element, data: bytes, label: str) -> Vector | Raster:
    import svgelements

    box = [float(part) for part in re.split(r"[\s,]+", root.get("viewBox", "").strip()) if part]
    if not box:
        box = [0, 0, *(float(svgelements.Length(root.get(key)).value(ppi=96)) for key in ("width", "height"))]
    if len(box) != 4 or not all(0 < side < 1e7 for side in box[2:]):
        raise ArtError("It has no size.", "Give it a viewBox.")
    width, height = box[2:]
    root.attrib.update(viewBox=" ".join(map(str, box)), width=str(width), height=str(height))
    if root.tag == "svg":
        root.set("xmlns", _SVG[1:-1])
    markup = ElementTree.tostring(root, encoding="unicode")
    flat = all(element.tag.removeprefix(_SVG) in _FLAT_TAGS for element in root.iter()) and not _RICH.search(markup)
    if not flat or root.find(f".//{_SVG}svg") is not None or _HEX_ALPHA.search(markup):
        digest = blake2b(data, digest_size=10).hexdigest()
        return Raster(digest, width, height, lambda size: _render(markup, size), scalable=True, label=label)
    parsed = svgelements.SVG.parse(io.StringIO(markup), color="#{:02x}{:02x}{:02x}".format(*_CURRENT), on_error="raise")
    shapes = (_shape(element) for element in parsed.elements() if isinstance(element, svgelements.Shape))
    return Vector(width, height, tuple(shape for shape in shapes if shape.path))


def _shape(element: Any) -> Shape:
    import svgelements

    steps = []
    for part in element.segments():
        if isinstance(part, svgelements.Move):
            steps.append(Step("move", (*part.end,)))
        elif isinstance(part, svgelements.Close):
            steps.append(Step("close"))
        elif isinstance(part, svgelements.Line):
            steps.append(Step("line", (*part.end,)))
        elif isinstance(part, svgelements.QuadraticBezier):
            near, far = (end + (part.control - end) * (2 / 3) for end in (part.start, part.end))
            steps.append(Step("curve", (*near, *far, *part.end)))
        else:
            curves = part.as_cubic_curves() if isinstance(part, svgelements.Arc) else [part]
            steps += [Step("curve", (*curve.control1, *curve.control2, *curve.end)) for curve in curves]
    path, values = tuple(steps), element.values
    if not all(math.isfinite(value) for step in path for value in step.points):
        raise ValueError(path)
    fill, stroke = (
        None if paint is None or paint.value is None or not paint.alpha else (paint.red, paint.green, paint.blue)
        for paint in (element.fill, element.stroke)
    )
    cap, join = _CAPS.get(values.get("stroke-linecap"), "butt"), _JOINS.get(values.get("stroke-linejoin"), "miter")
    width = float(element.implicit_stroke_width or 0)
    outline = Stroke(stroke, width, cap, join) if stroke and width else None
    return Shape(path, fill, outline, values.get("fill-rule") == "evenodd")


def _render(markup: str, size: tuple[int, int]) -> Image.Image:
    import resvg_py

    scale = min(1.0, 6000 / max(size))
    family = "Source Sans Pro"
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=markup,
            width=max(1, round(size[0] * scale)),
            height=max(1, round(size[1] * scale)),
            dpi=96,
            skip_system_fonts=True,
            font_dirs=[str(builtin_folder())] if "text" in markup else [],
            font_family=family,
            serif_family=family,
            sans_serif_family=family,
            cursive_family=family,
            fantasy_family=family,
            monospace_family=family,
        )
    except ValueError:
        raise ArtError("This SVG cannot be drawn.", "Save it again as plain SVG, or as PNG.") from None
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


@lru_cache(maxsize=1024)
def drawing(vector: Vector, color: RGB, tinted: bool, outline: float = 0, strength: float = 1) -> Face:
    """The vector with `currentColor` as `color`. If `tinted`, its greys become tints of that colour too.

    With an `outline` width, filled shapes are drawn as lines.
    """

    def paint(own: RGB) -> RGB:
        if own != _CURRENT and not (tinted and max(own) == min(own)):
            return tint(own, strength)
        return tint(color, strength * (1 if own == _CURRENT else (1 - own[0] / 255) ** 0.85))

    def painted(shape: Shape) -> Shape:
        fill = shape.fill and paint(shape.fill)
        stroke = shape.stroke and shape.stroke._replace(paint=paint(shape.stroke.paint))
        if outline and (line := stroke or (fill and Stroke(fill))):
            return replace(shape, fill=None, stroke=line._replace(width=outline, join="round"))
        return replace(shape, fill=fill, stroke=stroke)

    return Face(vector.width, vector.height, [painted(shape) for shape in vector.shapes], shared=True)
