"""One CMYK PDF/X-1a for DriveThruCards: back 1, front 1, back 2 and so on."""

from functools import cache

from card_data.common.errors import counted
from deckgen.drawing.face import Face
from deckgen.exports.flattening import flattened
from deckgen.exports.pixels import upright
from deckgen.exports.png import check_size
from deckgen.impose.pages import face_page, share_repeats
from deckgen.pdf.writer import Properties, write_pdf
from deckgen.pipeline.batch import Batch

_BLEED = 9.0


def export_drivethru(batch: Batch) -> None:
    proof = batch.made[0]
    check_size(batch, proof, "DriveThruCards", ("poker",))
    share_repeats(proof.copies)

    @cache
    def ready(face: Face, is_back: bool) -> Face:
        return upright(flattened(face, proof.images, _BLEED), is_back)

    faces = (ready(face, face is copy.back) for copy in proof.copies for face in (copy.back, copy.front))
    properties = Properties(proof.kit.name or proof.kit.stem, proof.kit.deck.author, _BLEED, press=True)
    data = write_pdf((face_page(face, _BLEED) for face in faces), properties, proof.images)
    summary = f"{counted(len(proof.copies), 'card')} as CMYK PDF/X-1a, back then front. Order one proof before more."
    batch.add(f"{proof.kit.stem}-drivethru.pdf", data, summary)
