"""One CMYK PDF/X-1a for DriveThruCards for each size of card: back 1, front 1, back 2 and so on."""

from dataclasses import replace
from functools import cache

from card_data.common.errors import counted
from deckgen.drawing.face import Face
from deckgen.exports.pixels import upright
from deckgen.exports.services.flattening import flattened
from deckgen.exports.services.png import Service, lots_for
from deckgen.impose.pages import face_page, share_repeats
from deckgen.pdf.writer import write_pdf
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.building import properties_of

_SERVICE = Service("DriveThruCards", 9.0, ("poker",), ("card",))


def export_drivethru(batch: Batch) -> None:
    proof, bleed = batch.made[0], _SERVICE.bleed
    lots = lots_for(_SERVICE, batch)
    share_repeats(proof.copies)

    @cache
    def ready(face: Face, is_back: bool) -> Face:
        return upright(flattened(face, proof.images, bleed), is_back)

    properties = replace(properties_of(proof), title=proof.kit.name or proof.kit.stem, bleed=bleed, press=True)
    for lot in lots:
        faces = (face for copy in lot.copies for face in (ready(copy.back, True), ready(copy.front, False)))
        data = write_pdf((face_page(face, bleed) for face in faces), properties, proof.images)
        size = f"-{lot.name}" if len(lots) > 1 else ""
        summary = f"{counted(len(lot.copies), 'card')} as CMYK PDF/X-1a, back then front. Order one proof before more."
        batch.add(f"{proof.kit.stem}-drivethru{size}.pdf", data, summary)
