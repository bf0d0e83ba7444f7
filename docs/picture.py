"""Draws cards.png, the picture in the README."""

import io
from pathlib import Path

from PIL import Image

from deckgen.exports.contact import contact_sheet
from deckgen.exports.pixels import pngs
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.proof import proofs

fastdraw, metatoy, ki = proofs((), Options(), read_press(Options()))
chosen = [(fastdraw, "KIK"), (fastdraw, "DEF"), (fastdraw, "FDR"), (metatoy, "GRP"), (ki, "KPF")]
faces = [next(copy.front for copy in proof.copies if copy.entry.card.code == code) for proof, code in chosen]
(png,) = pngs([contact_sheet([*faces, fastdraw.copies[0].back], columns=6)], 110, fastdraw.images)
Image.open(io.BytesIO(png)).save(Path(__file__).with_name("cards.png"), optimize=True)
