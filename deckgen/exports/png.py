"""One PNG for each side of each card, plain or to a print service's measure."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import Problem, counted
from card_data.model.units import CARD_SIZES, parse_size
from deckgen.exports.pixels import pngs, safe_name, upright
from deckgen.impose.pages import face_page
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.progress import Progress
from deckgen.pipeline.proof import Proof

MANIFEST = "cards.csv"
_OURS = re.compile(r"\b(?:front|back)s/[0-9]{3,}-[\w-]+\.png")


class Service(NamedTuple):
    name: str
    bleed: float


SERVICES = {"mpc": Service("MakePlayingCards", 36 * 72 / 300), "gamecrafter": Service("The Game Crafter", 9.0)}


def check_size(batch: Batch, proof: Proof, service: str, known: tuple[str, ...]) -> None:
    size = sorted(proof.kit.deck.size)
    if not any(
        all(abs(a - b) < 0.1 for a, b in zip(size, parse_size(name, CARD_SIZES), strict=True)) for name in known
    ):
        message = (
            f"The measurements of {service} are known for {', '.join(known)} cards, and this deck is another size."
        )
        batch.problems.append(Problem("size", message, "Check the files against their template.", severity="warning"))


def export_png(batch: Batch, kind: str, bleed: float, dpi: int, progress: Progress) -> list[Path]:
    """Add the files, and return those that an earlier export left and this one does not replace."""
    proof, service = batch.made[0], SERVICES.get(kind)
    if service:
        bleed, dpi = service.bleed, 300
        check_size(batch, proof, service.name, ("poker", "bridge", "tarot"))
    sides = {(face.content(), is_back): face for c in proof.copies for is_back, face in enumerate((c.front, c.back))}
    pages = [
        face_page(upright(face, bool(is_back)) if service else face, bleed) for (_, is_back), face in sides.items()
    ]
    files = dict(zip(sides, pngs(pages, dpi, proof.images, bleed, progress), strict=True))
    folder, digits = f"{proof.kit.stem}-{kind}", max(3, len(str(len(proof.copies))))
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["number", "code", "name", "front", "back"])
    for number, copy in enumerate(proof.copies, 1):
        card = copy.entry.card
        start = f"{number:0{digits}}-{safe_name(card.name or card.code)}"
        names = f"fronts/{start}-front.png", f"backs/{start}-back.png"
        batch.add(f"{folder}/{names[0]}", files[copy.front.content(), 0])
        batch.add(f"{folder}/{names[1]}", files[copy.back.content(), 1])
        writer.writerow([number, _inert(card.code), _inert(card.name), *names])
    pixels = f"{round(pages[0].width * dpi / 72)} × {round(pages[0].height * dpi / 72)}"
    summary = f"Lists {counted(len(proof.copies), 'card')}, {pixels} pixels at {dpi} dpi, in fronts/ and backs/."
    batch.add(f"{folder}/{MANIFEST}", table.getvalue().encode("utf-8-sig"), f"{summary} Equal numbers pair up.")
    old = batch.folder / folder / MANIFEST
    listed = _OURS.findall(old.read_text("utf-8", "replace")) if old.is_file() else []
    kept = {str(path).casefold(): path for path in batch.files}
    stale = (old.parent / name for name in listed)
    # A name that differs only in case is the new file itself on Windows and macOS.
    return [path for path in stale if path not in batch.files and not _same(path, kept.get(str(path).casefold()))]


def _same(path: Path, other: Path | None) -> bool:
    return bool(other and other.exists() and path.exists() and path.samefile(other))


def _inert(text: str) -> str:
    """A spreadsheet program would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
