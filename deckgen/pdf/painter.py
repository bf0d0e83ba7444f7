"""Turns a face's items into PDF drawing operators."""

import re
import zlib
from functools import cache, lru_cache
from typing import Any

from reportlab.pdfbase import pdfdoc

from card_data.model.units import RGB
from deckgen.drawing.face import Face, Group, Item, Picture, Shape, Text
from deckgen.drawing.geometry import MOST_BLEED
from deckgen.drawing.paths import Path
from deckgen.pdf.cmyk import color_to_cmyk
from deckgen.pdf.images import Images, Stream, Wanted, with_bleed
from deckgen.text.fonts import Cut

_ESCAPED = re.compile(r"[()\\]")
_SLANT = "0.2"
_VERBS = {"move": "m", "line": "l", "curve": "c", "close": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def number(value: float) -> str:
    """A length to a thousandth of a point, without needless digits."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=1024)
def _path(path: Path) -> str:
    return "".join(" ".join([*map(number, points), _VERBS[verb], ""]) for verb, points in path)


def stream(content: bytes, filter_name: str = "", **keys: Any) -> Any:
    """A PDF stream. Content that names no filter is deflated here."""
    keys["Filter"] = f"/{filter_name or 'FlateDecode'}"
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(keys), content if filter_name else zlib.compress(content, 3))


class Painter:
    """Draws into one document, and stores each repeated face and each picture in it once."""

    def __init__(self, document: Any, images: Images, bleed: float, cmyk: bool) -> None:
        self._document, self._images, self._bleed, self._cmyk = document, images, bleed, cmyk
        self._objects: dict[str | Wanted, str] = {}
        self._references: dict[str, Any] = {}
        self._used: set[str] = set()
        self._resources = cache(self._resource_reference)
        self._shape = cache(self._shape_operators)
        self._color = cache(self._color_operator)
        self._subset = cache(self._subset_name)
        self._short = lru_cache(4096)(number)
        self._matrix = lru_cache(4096)(
            lambda matrix: " ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in matrix)
        )

    def paint(self, items: list[Item]) -> tuple[bytes, Any]:
        """The operators for some items, and the resources that they use."""
        outer, self._used = self._used, set()
        operators: list[str] = []
        self._items(items, operators)
        names, self._used = tuple(sorted(self._used)), outer
        return "\n".join(operators).encode("latin-1"), self._resources(names)

    def _resource_reference(self, names: tuple[str, ...]) -> Any:
        resources: dict[str, Any] = {"Font": pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)}
        if names:
            resources["XObject"] = pdfdoc.PDFDictionary({name: self._references[name] for name in names})
        return self._document.Reference(pdfdoc.PDFDictionary(resources))

    def _items(self, items: list[Item], out: list[str]) -> None:
        for item in items:
            if type(item) is Text:
                self._text(item, out)
            elif type(item) is Shape:
                out.append(self._shape(item))
            elif type(item) is Group:
                clip = f"{_path(item.clip)}W n " if item.clip else ""
                out.append(f"q {clip}{self._matrix(item.matrix)} cm")
                self._items(item.items, out)
                out.append("Q")
            elif type(item) is Face:
                if item.shared:
                    out.append(self._form(item))
                else:
                    self._items(item.items, out)
            elif type(item) is Picture:
                out.append(self._picture(item))

    def _color_operator(self, color: RGB, stroke: bool = False) -> str:
        if self._cmyk:
            operator = " ".join(map(number, color_to_cmyk(color))) + " k"
        elif max(color) == min(color):
            operator = f"{number(color[0] / 255)} g"  # a home printer then uses its black ink alone
        else:
            operator = " ".join(number(channel / 255) for channel in color) + " rg"
        return operator.upper() if stroke else operator

    def _shape_operators(self, shape: Shape) -> str:
        if not (shape.fill or shape.stroke):
            return ""
        state = [self._color(shape.fill)] if shape.fill else []
        if stroke := shape.stroke:
            dash = " ".join(map(number, stroke.dash))
            line = f"{number(stroke.width)} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j [{dash}] 0 d"
            state += [self._color(stroke.paint, True), line]
        paint = "S"
        if shape.fill:
            paint = ("B" if stroke else "f") + ("*" if shape.even_odd else "")
        return f"{' '.join(state)} {_path(shape.path)}{paint}"

    def _subset_name(self, cut: Cut, subset: int, size: float) -> str:
        source = cut.font.source
        source.splitString(" ", self._document)
        return f"{source.getSubsetInternalName(subset, self._document)} {number(size)} Tf"

    def _text(self, text: Text, out: list[str]) -> None:
        out.append("BT")
        short, font, ink = self._short, None, None
        for x, y, cut, size, color, words in text.runs:
            if color != ink:
                out.append(self._color(ink := color))
            if cut.thickened:
                out.append(f"{self._color(color, True)} {number(size / 30)} w [] 0 d 2 Tr")
            place = f"1 0 {_SLANT if cut.slanted else 0} -1 {short(x)} {short(y)} Tm"
            if words.isascii():
                # ASCII keeps its own codes in the first subset of every font.
                if (cut, 0, size) != font:
                    out.append(self._subset(*(font := (cut, 0, size))))
                if "(" in words or ")" in words or "\\" in words:
                    words = _ESCAPED.sub(r"\\\g<0>", words)
                out.append(f"{place}({words})Tj")
            else:
                out.append(place)
                for subset, codes in cut.font.source.splitString(words, self._document):
                    out.append(f"{self._subset(*(font := (cut, subset, size)))}<{codes.hex()}>Tj")
            if cut.thickened:
                out.append("0 Tr")
        out.append("ET")

    def _use(self, key: str | Wanted) -> str:
        self._used.add(self._objects[key])
        return f"/{self._objects[key]} Do"

    def _store(self, key: str | Wanted, stored: Any) -> None:
        self._objects[key] = f"X{len(self._objects)}"
        self._references[self._objects[key]] = self._document.Reference(stored)

    def _form(self, face: Face) -> str:
        if face.content() not in self._objects:
            content, resources = self.paint(face.items)
            box = pdfdoc.PDFArray([-MOST_BLEED, -MOST_BLEED, face.width + MOST_BLEED, face.height + MOST_BLEED])
            self._store(
                face.content(), stream(content, Type="/XObject", Subtype="/Form", BBox=box, Resources=resources)
            )
        return self._use(face.content())

    def _picture(self, picture: Picture) -> str:
        wanted, rect = with_bleed(picture, self._bleed)
        if wanted not in self._objects:
            image = self._images.stream(wanted, self._cmyk)
            if not isinstance(image, Stream):
                return ""  # only a draft gets this far with a damaged picture
            keys = {"Type": "/XObject", "Subtype": "/Image", "Width": image.width, "Height": image.height}
            keys["BitsPerComponent"] = 8
            if image.alpha:
                mask = stream(image.alpha, "FlateDecode", ColorSpace="/DeviceGray", **keys)
                keys["SMask"] = self._document.Reference(mask)
            self._store(wanted, stream(image.data, image.filter, ColorSpace=f"/{image.space}", **keys))
        matrix = " ".join(map(number, (rect.width, 0, 0, -rect.height, rect.x, rect.bottom)))
        return f"q {matrix} cm {self._use(wanted)} Q"
