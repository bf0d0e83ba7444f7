"""PDF/X-1a has no transparency, so a face that has any is merged into one picture under its text.

PDFium draws only RGB. Each face is drawn twice, with inks standing in for the channels, so no ink passes through RGB.
"""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from PIL import Image, ImageChops

from card_data.model.units import RGB
from deckgen.art.errors import ArtError
from deckgen.art.svg.rendering import DPI
from deckgen.drawing.colors import tint
from deckgen.drawing.face import Face, Group, Item, Picture, Shading, Shape, Text, is_see_through, pictures
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stop
from deckgen.drawing.pictures import Crop, Raster
from deckgen.exports.pixels import rendered
from deckgen.impose.pages import face_page
from deckgen.pdf.cmyk import color_to_cmyk
from deckgen.pdf.images import Images, Stream, Wanted, with_bleed

_COLORED, _BLACK = (0, 1, 2), (3, 3, 3)
_STEPS = 8


class _Plate(Images):
    """Gives pictures and colours with three of their inks as the darkness of red, green and blue."""

    def __init__(self, images: Images, inks: tuple[int, int, int]) -> None:
        super().__init__()
        self._images, self._inks = images, inks

    def stream(self, wanted: Wanted, cmyk: bool = False) -> Stream | ArtError:
        source = self._images.stream(wanted, cmyk=True)
        if not isinstance(source, Stream):
            return source
        bands = Image.frombytes("CMYK", (source.width, source.height), zlib.decompress(source.data)).split()
        plate = ImageChops.invert(Image.merge("RGB", [bands[ink] for ink in self._inks]))
        return source._replace(space="DeviceRGB", data=zlib.compress(plate.tobytes(), 0))

    def item(self, item: Item) -> Item:
        if isinstance(item, Group):
            return replace(item, items=[self.item(inner) for inner in item.items])
        if isinstance(item, Face):
            return Group([self.item(inner) for inner in item.items])
        if isinstance(item, Shape):
            stroke = item.stroke and item.stroke._replace(paint=self._color(item.stroke.paint))
            return replace(item, fill=item.fill and self._color(item.fill), stroke=stroke)
        if isinstance(item, Shading):
            return replace(item, gradient=item.gradient._replace(stops=tuple(self._stops(item.gradient.stops))))
        if isinstance(item, Text):
            # An emoji brings its own red, green and blue, which are right for the coloured inks alone.
            runs = (run for run in item.runs if self._inks == _COLORED or not run.cut.font.colored)
            return replace(item, runs=[run._replace(color=self._color(run.color)) for run in runs])
        return item

    def _stops(self, stops: tuple[Stop, ...]) -> Iterator[Stop]:
        """Inks do not mix as light does, so there are more of them."""
        for before, after in pairwise(stops):
            for share in (step / _STEPS for step in range(_STEPS + 1)):
                at = before.at + (after.at - before.at) * share
                opacity = before.opacity + (after.opacity - before.opacity) * share
                yield Stop(at, self._color(tint(after.color, share, before.color)), opacity)

    def _color(self, color: RGB) -> RGB:
        shares = color_to_cmyk(color)
        red, green, blue = (round(255 * (1 - shares[ink])) for ink in self._inks)
        return red, green, blue


def flattened(face: Face, images: Images, bleed: float) -> Face:
    """The face as it is if all of it is opaque. Opaque text, and all above the last see-through item, stay vectors."""

    def shows_through(item: Item) -> bool:
        if isinstance(item, Picture):
            stream = images.stream(with_bleed(item, bleed)[0], cmyk=True)
            return isinstance(stream, Stream) and bool(stream.alpha)
        return is_see_through(item) or any(map(shows_through, pictures([item])))

    if not shows_through(face):
        return face
    below, above = _split(face.items, shows_through, is_top=True)
    under = Face(face.width, face.height, below)
    colored, black = (_drawn(under, _Plate(images, inks), bleed) for inks in (_COLORED, _BLACK))
    inks = Image.merge("CMYK", (*colored.split(), black.getchannel(0)))
    merged = Raster(under.content(), inks.width, inks.height, zlib.compress(inks.tobytes(), 1), "inks")
    picture = Picture(Crop(merged), Rect(0, 0, face.width, face.height).inset(-bleed))
    return Face(face.width, face.height, [picture, *above], face.shared, shape=face.shape)


def _split(items: list[Item], shows_through: Callable[[Item], bool], is_top: bool) -> tuple[list[Item], list[Item]]:
    """What must be merged, and what can be drawn over that. If `is_top`, nothing see-through follows these items."""
    last = len(items)
    if is_top:
        last = max((index for index, item in enumerate(items) if shows_through(item)), default=-1)
    below: list[Item] = []
    above: list[Item] = []
    for index, item in enumerate(items):
        if index > last or isinstance(item, Text):
            above.append(item)
        elif isinstance(item, Face):
            under, over = _split(item.items, shows_through, index == last)
            below += under
            above += over
        elif isinstance(item, Group) and item.opacity == 1:
            under, over = _split(item.items, shows_through, index == last)
            below.append(replace(item, items=under))
            above.append(replace(item, items=over))
        else:
            below.append(item)
    return below, above


def _drawn(face: Face, plate: _Plate, bleed: float) -> Image.Image:
    page = face_page(Face(face.width, face.height, [plate.item(item) for item in face.items]), bleed)
    (image,) = rendered([page], DPI, plate, bleed)
    return ImageChops.invert(image)
