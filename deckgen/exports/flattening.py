"""PDF/X-1a has no transparency, so a face that has any is merged into one picture under its text.

PDFium draws only RGB. Each face is drawn twice, with inks standing in for the channels, so no ink passes through RGB.
"""

import zlib
from collections.abc import Callable
from dataclasses import replace

from PIL import Image, ImageChops

from card_data.model.units import RGB
from deckgen.art.errors import ArtError
from deckgen.art.raster import DPI
from deckgen.drawing.face import Face, Group, Item, Picture, Shape, Text, pictures
from deckgen.drawing.geometry import Rect
from deckgen.drawing.pictures import Crop, Raster
from deckgen.exports.pixels import rendered
from deckgen.impose.pages import face_page
from deckgen.pdf.cmyk import color_to_cmyk
from deckgen.pdf.images import Images, Stream, Wanted, with_bleed

_COLORED, _BLACK = (0, 1, 2), (3, 3, 3)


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

    def color(self, color: RGB) -> RGB:
        shares = color_to_cmyk(color)
        red, green, blue = (round(255 * (1 - shares[ink])) for ink in self._inks)
        return red, green, blue


def flattened(face: Face, images: Images, bleed: float) -> Face:
    """The face as it is if all its pictures are opaque."""
    streams = (images.stream(with_bleed(picture, bleed)[0], cmyk=True) for picture in pictures(face.items))
    if not any(isinstance(stream, Stream) and stream.alpha for stream in streams):
        return face
    under = Face(face.width, face.height, _only(face.items, text=False))
    colored, black = (_drawn(under, _Plate(images, inks), bleed) for inks in (_COLORED, _BLACK))
    inks = Image.merge("CMYK", (*colored.split(), black.getchannel(0)))
    merged = Raster(under.content(), inks.width, inks.height, zlib.compress(inks.tobytes(), 1), "inks")
    picture = Picture(Crop(merged), Rect(0, 0, face.width, face.height).inset(-bleed))
    return Face(face.width, face.height, [picture, *_only(face.items, text=True)], face.shared)


def _drawn(face: Face, plate: _Plate, bleed: float) -> Image.Image:
    page = face_page(Face(face.width, face.height, _recolored(face.items, plate.color)), bleed)
    (image,) = rendered([page], DPI, plate, bleed)
    return ImageChops.invert(image)


def _recolored(items: list[Item], paint: Callable[[RGB], RGB]) -> list[Item]:
    changed: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            item = replace(item, items=_recolored(item.items, paint))
        elif isinstance(item, Shape):
            stroke = item.stroke and item.stroke._replace(paint=paint(item.stroke.paint))
            item = replace(item, fill=item.fill and paint(item.fill), stroke=stroke)
        changed.append(item)
    return changed


def _only(items: list[Item], text: bool) -> list[Item]:
    """The text alone, or all but the text."""
    kept: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            kept.append(replace(item, items=_only(item.items, text)))
        elif isinstance(item, Face):
            kept += _only(item.items, text)
        elif isinstance(item, Text) == text:
            kept.append(item)
    return kept
