"""Turns a face's items into PDF drawing operators."""

from collections.abc import Callable
from functools import cache, lru_cache

from card_data.model.units import RGB
from deckgen.drawing.face import Face, Group, Item, Lettered, Picture, Shading, Shape, Text
from deckgen.drawing.geometry import MOST_BLEED
from deckgen.drawing.paints import Gradient
from deckgen.drawing.paths import Path
from deckgen.pdf.cmyk import color_to_cmyk
from deckgen.pdf.document import Document, Reference, number
from deckgen.pdf.images import Images, Stream, with_bleed
from deckgen.pdf.lettering import Lettering
from deckgen.pdf.shadings import color_shading, opacity_shading

_RESOURCES = {"X": "XObject", "S": "Shading", "G": "ExtGState"}
_EVERYWHERE = [-16000, -16000, 16000, 16000]
_VERBS = {"move": "m", "line": "l", "curve": "c", "close": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


@lru_cache(maxsize=1024)
def _path(path: Path) -> str:
    return "".join(" ".join([*map(number, points), _VERBS[verb], ""]) for verb, points in path)


class Painter:
    """Draws into one document, and stores each repeated face and each picture in it once."""

    def __init__(self, document: Document, images: Images, bleed: float, cmyk: bool) -> None:
        self._document, self._images, self._bleed, self.cmyk = document, images, bleed, cmyk
        self._names: dict[object, str] = {}
        self._references: dict[str, Reference] = {}
        self._used: set[str] = set()
        self._resources = cache(self._resource_reference)
        self._shape = cache(self._shape_operators)
        self.color: Callable[[RGB], str] = cache(self._color_operator)
        self._matrix = lru_cache(4096)(
            lambda matrix: " ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in matrix)
        )
        self.lettering = Lettering(document, self, document.add({}))

    def paint(self, items: list[Item]) -> tuple[bytes, Reference]:
        """The operators for some items, and the resources that they use."""
        outer, self._used = self._used, set()
        operators: list[str] = []
        self._items(items, operators)
        names, self._used = tuple(sorted(self._used)), outer
        return "\n".join(operators).encode("latin-1"), self._resources(names)

    def finish(self) -> None:
        """Embeds the fonts, once everything is painted."""
        self.lettering.finish()

    def path(self, path: Path) -> str:
        return _path(path)

    def use(self, key: object, store: Callable[[], Reference]) -> str:
        """The operator that draws a form or an image. `store` adds it to the document, the first time."""
        return f"/{self._named('X', key, store)} Do"

    def _named(self, kind: str, key: object, store: Callable[[], Reference]) -> str:
        """The name of a resource, which starts with the letter of its kind."""
        if key not in self._names:
            reference = store()
            self._names[key] = f"{kind}{len(self._names)}"
            self._references[self._names[key]] = reference
        self._used.add(self._names[key])
        return self._names[key]

    def _resource_reference(self, names: tuple[str, ...]) -> Reference:
        resources: dict[str, object] = {"Font": self.lettering.resource}
        for letter, kind in _RESOURCES.items():
            if own := {name: self._references[name] for name in names if name[0] == letter}:
                resources[kind] = own
        return self._document.add(resources)

    def _items(self, items: list[Item], out: list[str]) -> None:
        for item in items:
            if type(item) is Text:
                self.lettering.draw(item.runs, out)
            elif type(item) is Lettered:
                out.append(item.token)
            elif type(item) is Shape:
                out.append(self._shape(item))
            elif type(item) is Group:
                clip = f"{self.path(item.clip)}W n " if item.clip else ""
                out.append(f"q {clip}{self._matrix(item.matrix)} cm")
                if item.opacity == 1:
                    self._items(item.items, out)
                else:
                    out.append(self._faded(item))
                out.append("Q")
            elif type(item) is Face:
                if item.shared:
                    out.append(self._form(item))
                else:
                    self._items(item.items, out)
            elif type(item) is Picture:
                out.append(self._picture(item))
            elif type(item) is Shading:
                out.append(self._shading(item))
            else:
                raise TypeError(f"A {type(item).__name__} cannot be painted.")

    def _faded(self, group: Group) -> str:
        """A group is see-through as a whole, so that its parts do not show through each other."""
        add, opacity = self._document.add, round(group.opacity, 4)
        state = self._named("G", opacity, lambda: add({"ca": opacity, "CA": opacity}))
        content, resources = self.paint(group.items)
        form = self.use((content, resources), lambda: self._layer(content, resources, {}))
        return f"/{state} gs {form}"

    def _layer(self, content: bytes, resources: object, keys: dict[str, object]) -> Reference:
        group = {"S": "/Transparency", **keys}
        return self._document.add_stream(
            content, Type="/XObject", Subtype="/Form", BBox=_EVERYWHERE, Group=group, Resources=resources
        )

    def _shading(self, shading: Shading) -> str:
        add, gradient = self._document.add, shading.gradient
        look = gradient.radial, gradient.stops
        name = self._named("S", ("colors", look), lambda: add(color_shading(gradient, self.cmyk)))
        mask = ""
        if not gradient.is_opaque:
            mask = f"/{self._named('G', ('mask', look), lambda: self._mask(gradient))} gs "
        return f"q {self.path(shading.path)}W n {self._matrix(gradient.matrix)} cm {mask}/{name} sh Q"

    def _mask(self, gradient: Gradient) -> Reference:
        greys = self._layer(b"/S sh", {"Shading": {"S": opacity_shading(gradient)}}, {"CS": "/DeviceGray"})
        return self._document.add({"SMask": {"S": "/Luminosity", "G": greys}})

    def _color_operator(self, color: RGB) -> str:
        if self.cmyk:
            operator = " ".join(map(number, color_to_cmyk(color))) + " k"
        elif max(color) == min(color):
            operator = f"{number(color[0] / 255)} g"  # a home printer then uses its black ink alone
        else:
            operator = " ".join(number(channel / 255) for channel in color) + " rg"
        return operator

    def _shape_operators(self, shape: Shape) -> str:
        if not (shape.fill or shape.stroke):
            return ""
        state = [self.color(shape.fill)] if shape.fill else []
        if stroke := shape.stroke:
            dash = " ".join(map(number, stroke.dash))
            line = f"{number(stroke.width)} w {_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j [{dash}] 0 d"
            state += [self.color(stroke.paint).upper(), line]
        paint = "S"
        if shape.fill:
            paint = ("B" if stroke else "f") + ("*" if shape.even_odd else "")
        return f"{' '.join(state)} {self.path(shape.path)}{paint}"

    def _form(self, face: Face) -> str:
        def store() -> Reference:
            content, resources = self.paint(face.items)
            box = [-MOST_BLEED, -MOST_BLEED, face.width + MOST_BLEED, face.height + MOST_BLEED]
            return self._document.add_stream(content, Type="/XObject", Subtype="/Form", BBox=box, Resources=resources)

        return self.use(face.content(), store)

    def _picture(self, picture: Picture) -> str:
        wanted, rect = with_bleed(picture, self._bleed)
        image = self._images.stream(wanted, self.cmyk)
        if not isinstance(image, Stream):
            return ""  # only a draft gets this far with a damaged picture
        matrix = " ".join(map(number, (rect.width, 0, 0, -rect.height, rect.x, rect.bottom)))
        return f"q {matrix} cm {self.use(wanted, lambda: self._image(image))} Q"

    def _image(self, image: Stream) -> Reference:
        keys: dict[str, object] = {"Type": "/XObject", "Subtype": "/Image", "BitsPerComponent": 8}
        keys |= {"Width": image.width, "Height": image.height}
        if image.alpha:
            keys["SMask"] = self._document.add_stream(image.alpha, "FlateDecode", ColorSpace="/DeviceGray", **keys)
        return self._document.add_stream(image.data, image.filter, ColorSpace=f"/{image.space}", **keys)
