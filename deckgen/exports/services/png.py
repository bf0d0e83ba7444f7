"""One PNG for each side of each card, plain or to a print service's measure."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from card_data.common.cells import guarded
from card_data.common.errors import Problem, Remedy, counted, refusal
from deckgen.drawing.face import Face
from deckgen.drawing.geometry import Rect
from deckgen.drawing.outlines import outline
from deckgen.drawing.paths import Path as Outline
from deckgen.exports.pixels import pngs, safe_name, upright
from deckgen.exports.sizes import Lot, left_out, lots_of
from deckgen.impose.pages import face_page
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.paper.advice import pieces_counted
from deckgen.pipeline.progress import Progress

MANIFEST = "cards.csv"
_AT_HOME = "Print them at home, or make a PNG of each card."
_OURS = re.compile(r"\b(?:front|back)s/[0-9]{3,}-[\w-]+\.png")


class Service(NamedTuple):
    """`known` are the sizes whose measurements are known, and `takes` the kinds of piece that it prints."""

    name: str
    bleed: float
    known: tuple[str, ...] = ("poker", "bridge", "tarot")
    takes: tuple[str, ...] = ("card", "token")


SERVICES = {"mpc": Service("MakePlayingCards", 36 * 72 / 300), "gamecrafter": Service("The Game Crafter", 9.0)}


def lots_for(service: Service, batch: Batch) -> list[Lot]:
    """Each size that the service prints, which is ordered apart. Warns of the rest. Raises `InputError`."""
    lots = lots_of(batch.made[0].copies)
    taken = [lot for lot in lots if lot.kind in service.takes]
    # Rectangles that are small or large are cards, in a deck that has no others.
    taken = taken or [lot for lot in lots if lot.blank.shape == "rectangle"]
    if not taken:
        message = f"The export for {service.name} takes none of these: {pieces_counted(batch.made[0].copies)}."
        raise refusal(message, Remedy("Use deckgen build, or export png.", _AT_HOME))
    if rest := [copy for lot in lots if lot not in taken for copy in lot.copies]:
        fix = Remedy("Print them with deckgen build, or export png.", _AT_HOME)
        batch.problems.append(left_out(rest, f"are not in the export for {service.name}", fix))
    if unknown := [lot.name for lot in taken if lot.name not in service.known]:
        message = f"The measurements of {service.name} are known for {', '.join(service.known)} cards, "
        message += f"and this deck has another size: {', '.join(unknown)}."
        batch.problems.append(Problem("size", message, "Check the files against their template.", severity="warning"))
    return taken


def export_png(batch: Batch, kind: str, bleed: float, dpi: int, progress: Progress) -> None:
    proof, service = batch.made[0], SERVICES.get(kind)
    folder = f"{proof.kit.stem}-{kind}"
    if service is None:
        _add_pictures(batch, folder, proof.copies, _Measure(bleed, dpi, False), progress)
    else:
        lots = lots_for(service, batch)
        for lot in lots:
            own = f"{folder}/{lot.name}" if len(lots) > 1 else folder
            _add_pictures(batch, own, lot.copies, _Measure(service.bleed, 300, True), progress)
    batch.stale = _earlier_files(batch, batch.folder / folder)


class _Measure(NamedTuple):
    """A service takes cards upright, and cuts shapes itself. For anyone else, what lies outside a shape is clear."""

    bleed: float
    dpi: int
    is_for_a_service: bool

    def side(self, face: Face, is_back: bool) -> Face:
        return upright(face, is_back) if self.is_for_a_service else face

    def edge(self, face: Face) -> Outline:
        if self.is_for_a_service or face.shape not in ("circle", "hexagon"):
            return ()
        return outline(face.shape, Rect(self.bleed, self.bleed, face.width, face.height), self.bleed)


def _add_pictures(batch: Batch, folder: str, copies: Sequence[Copy], measure: _Measure, progress: Progress) -> None:
    bleed, dpi, _ = measure
    sides = {
        (face.content(), face.shape, is_back): measure.side(face, is_back)
        for copy in copies
        for face, is_back in ((copy.front, False), (copy.back, True))
    }
    pages, edges = [face_page(face, bleed) for face in sides.values()], list(map(measure.edge, sides.values()))
    files = dict(zip(sides, pngs(pages, dpi, batch.made[0].images, bleed, progress, edges), strict=True))
    table, digits = io.StringIO(), max(3, len(str(len(copies))))
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["number", "code", "name", "front", "back"])
    for number, copy in enumerate(copies, 1):
        card = copy.entry.card
        start = f"{number:0{digits}}-{safe_name(card.name or card.code)}"
        names = f"fronts/{start}-front.png", f"backs/{start}-back.png"
        batch.add(f"{folder}/{names[0]}", files[copy.front.content(), copy.front.shape, False])
        batch.add(f"{folder}/{names[1]}", files[copy.back.content(), copy.back.shape, True])
        writer.writerow([number, guarded(card.code), guarded(card.name), *names])
    sizes = list({(round(page.width * dpi / 72), round(page.height * dpi / 72)) for page in pages})
    pixels = "{} × {} pixels".format(*sizes[0]) if len(sizes) == 1 else f"in {counted(len(sizes), 'size')}"
    summary = f"Lists {pieces_counted(copies)}, {pixels} at {dpi} dpi, in fronts/ and backs/. Equal numbers pair up."
    batch.add(f"{folder}/{MANIFEST}", table.getvalue().encode("utf-8-sig"), summary)


def _earlier_files(batch: Batch, folder: Path) -> list[Path]:
    """What the lists of an earlier export name, in the folder or in one for a size, and any list that is left over."""
    stale = []
    for old in (folder / MANIFEST, *sorted(folder.glob(f"*/{MANIFEST}"))):
        if listed := _OURS.findall(old.read_text("utf-8", "replace")) if old.is_file() else []:
            stale += [old, *(old.parent / name for name in listed)]
    kept = {str(path).casefold(): path for path in batch.files}
    # A name that differs only in case is the new file itself on Windows and macOS.
    return [path for path in stale if path not in batch.files and not _same(path, kept.get(str(path).casefold()))]


def _same(path: Path, other: Path | None) -> bool:
    return bool(other and other.exists() and path.exists() and path.samefile(other))
