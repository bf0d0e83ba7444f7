"""One CMYK PDF/X-1a for DriveThruCards: back 1, front 1, back 2 and so on."""

from dataclasses import replace
from functools import cache

from card_data.common.errors import counted
from deckgen.art.raster import DPI, Crop, Raster
from deckgen.drawing.face import Face, Group, Item, Picture, Text, pictures
from deckgen.drawing.geometry import Rect
from deckgen.exports.pixels import rendered, upright
from deckgen.exports.png import check_size
from deckgen.impose.pages import face_page, share_repeats
from deckgen.pdf.images import Images, Stream, with_bleed
from deckgen.pdf.writer import Properties, write_pdf
from deckgen.pipeline.batch import Batch

_BLEED = 9.0


def export_drivethru(batch: Batch) -> None:
    proof = batch.made[0]
    check_size(batch, proof, "DriveThruCards", ("poker",))
    share_repeats(proof.copies)

    @cache
    def ready(face: Face, is_back: bool) -> Face:
        return upright(_flattened(face, proof.images), is_back)

    faces = (ready(face, face is copy.back) for copy in proof.copies for face in (copy.back, copy.front))
    properties = Properties(proof.kit.name or proof.kit.stem, proof.kit.deck.author, _BLEED, press=True)
    data = write_pdf((face_page(face, _BLEED) for face in faces), properties, proof.images)
    summary = f"{counted(len(proof.copies), 'card')} as CMYK PDF/X-1a, back then front. Order one proof before more."
    batch.add(f"{proof.kit.stem}-drivethru.pdf", data, summary)


def _flattened(face: Face, images: Images) -> Face:
    """PDF/X-1a has no transparency, and the press wants 300 dpi: such art is merged with what lies under the text."""

    def is_ready(picture: Picture) -> bool:
        wanted, _ = with_bleed(picture, _BLEED)
        stream = images.stream(wanted)
        return not isinstance(stream, Stream) or (not stream.alpha and stream.width >= wanted.width * DPI / 72 - 1)

    if all(map(is_ready, pictures(face.items))):
        return face
    under = Face(face.width, face.height, _only(face.items, text=False))
    page = face_page(under, _BLEED)
    size = round(page.width * DPI / 72), round(page.height * DPI / 72)
    merged = Raster(under.content(), *size, lambda _: next(rendered([page], DPI, images, _BLEED)))
    picture = Picture(Crop(merged, (0, 0, 1, 1)), Rect(0, 0, face.width, face.height).inset(-_BLEED))
    return Face(face.width, face.height, [picture, *_only(face.items, text=True)], face.shared)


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
