"""`preview`: a contact sheet of a deck's faces. Also the cover picture of a pack."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from card_data.common.errors import counted, refusal
from card_data.model.units import MM, RGB
from deckgen.drawing import paths
from deckgen.drawing.colors import WHITE, tint
from deckgen.drawing.face import Face, Group, Item, Page, Shape, moved
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.exports.pixels import pngs
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import Proof, proofs
from deckgen.pipeline.sources import Source

_TABLE = (217, 219, 224)
_GAP = 5 * MM
_PER_SHEET = 72
_DPI = 130
_MOST_PIXELS = 5000
COVER = (1260, 1000)


def preview(
    source: Source, *, output: str | Path = "output", options: Options | None = None, progress: Progress = quiet
) -> Result:
    """Write `STEM-preview.png`: each different front, then each back, with any faults marked as in a draft."""
    options = replace(options or Options(), draft=True)
    batch = Batch(Path(output), proofs([source], options, read_press(options), progress))
    proof = batch.made[0]
    faces = [*distinct_fronts(proof), *dict.fromkeys(copy.back for copy in proof.copies)]
    faces = faces or [page for sheet in proof.sheets for page in sheet.pages]
    if not faces:
        raise refusal("There are no cards to show.", "Check each count, --only and --skip.")
    parts = [faces[start : start + _PER_SHEET] for start in range(0, len(faces), _PER_SHEET)]
    pages = [contact_sheet(part) for part in parts]
    dpi = min(_DPI, _MOST_PIXELS * 72 / max(pages[0].width, pages[0].height))
    for number, (part, data) in enumerate(zip(parts, pngs(pages, dpi, proof.images, 0, progress), strict=True), 1):
        ending = f"-{number}" if number > 1 else ""
        batch.add(f"{proof.kit.stem}-preview{ending}.png", data, f"{counted(len(part), 'face')}.")
    return batch.write()


def distinct_fronts(proof: Proof) -> list[Face]:
    """One front for each card, whoever it belongs to."""
    fronts: dict[tuple[int, int], Face] = {}
    for copy in proof.copies:
        fronts.setdefault((id(copy.entry), copy.part), copy.front)
    return list(fronts.values())


def _card(face: Face, x: float, y: float) -> Item:
    """A face as it looks cut out, with rounded corners."""
    outline = paths.rectangle(Rect(0, 0, face.width, face.height), 3 * MM)
    return moved(
        [Group([Shape(outline, WHITE), face], clip=outline), Shape(outline, stroke=Stroke((170, 173, 180), 0.4))], x, y
    )


def contact_sheet(faces: Sequence[Face], columns: int | None = None) -> Page:
    across, down = max(face.width for face in faces) + _GAP, max(face.height for face in faces) + _GAP
    columns = columns or min(len(faces), math.ceil(math.sqrt(len(faces) * 1.5 * down / across)))
    size = columns * across + _GAP, math.ceil(len(faces) / columns) * down + _GAP
    cards = [_card(face, _GAP + n % columns * across, _GAP + n // columns * down) for n, face in enumerate(faces)]
    return Page(*size, [Shape(paths.rectangle(Rect(0, 0, *size)), _TABLE), *cards])


def fan(faces: Sequence[Face], color: RGB, title: list[Item]) -> Page:
    """A hand of cards under a title, in the 630 × 500 shape that shop pages ask for."""
    whole = Rect(0, 0, *COVER)
    width, height = COVER
    items: list[Item] = [
        Shape(paths.rectangle(whole), color),
        Shape(paths.rays(whole), tint(WHITE, 0.07, color)),
        *title,
    ]
    for index, face in enumerate(faces):
        scale, place = min(430 / face.width, 600 / face.height), index - (len(faces) - 1) / 2
        cos, sin = (scale * f(math.radians(9 * place)) for f in (math.cos, math.sin))
        x, y = width / 2 + 155 * place, height / 2 + 70 + 16 * place**2
        items.append(Group([_card(face, -face.width / 2, -face.height / 2)], (cos, sin, -sin, cos, x, y)))
    return Page(width, height, items)
