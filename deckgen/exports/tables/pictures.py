"""A PNG of each face that a screen shows, cut to its shape."""

from deckgen.drawing.cutouts import cut_outline
from deckgen.drawing.face import Face
from deckgen.drawing.geometry import Rect
from deckgen.exports.pixels import pngs, stretched
from deckgen.pipeline.progress import Progress
from deckgen.pipeline.proof import Proof

_DPI, _LEAST, _MOST = 180, 240, 1600  # the last two are pixels along the longer side


def key_of(face: Face) -> str:
    return f"{face.content()}-{face.shape}"


def rulebook_pages(proof: Proof) -> list[Face]:
    return [page for sheet in proof.sheets for page in sheet.pages]


def pictures_of(proof: Proof, progress: Progress) -> dict[str, bytes]:
    """Both sides of each piece, and the rulebook's pages, by their keys."""
    faces = [*(face for copy in proof.copies for face in (copy.front, copy.back)), *rulebook_pages(proof)]
    different, pages = {key_of(face): face for face in faces}, []
    for face in different.values():
        longest = max(face.width, face.height)
        scale = min(max(_DPI / 72, _LEAST / longest), _MOST / longest)
        across, down = max(1, round(face.width * scale)), max(1, round(face.height * scale))
        pages.append(stretched([face], (face.width, face.height), across, down))
    edges = [
        cut_outline(face.shape, Rect(0, 0, page.width, page.height))
        if face.account or face.shape != "rectangle"
        else ()
        for face, page in zip(different.values(), pages, strict=True)
    ]
    return dict(zip(different, pngs(pages, 72, proof.images, 0, progress, edges), strict=True))
