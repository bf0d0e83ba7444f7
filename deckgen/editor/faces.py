"""Lays out one version's cards as they are asked for, by the pipeline that prints them, and draws them."""

import io
from collections import OrderedDict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import FullSummary, InputError, Problem
from card_data.model.kit import Entry
from card_data.model.units import MM
from deckgen.art.errors import ArtError
from deckgen.drawing.face import Face, pictures
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.editor.store import is_inside
from deckgen.editor.version import Version
from deckgen.exports.pixels import rendered
from deckgen.impose.pages import face_page
from deckgen.layout.assets import Assets
from deckgen.layout.cards.faces import CardLayout
from deckgen.layout.checks.findings import summed_up
from deckgen.layout.checks.ledger import Ledger
from deckgen.layout.templates.composer import Composed
from deckgen.layout.templates.stencil import Stencil
from deckgen.pdf.images import Images, with_bleed
from deckgen.pipeline.copies import Copier, Copy
from deckgen.pipeline.proof import unquieted

BLEED = 3 * MM
MOST_PIXELS = 2400  # along a picture's longer side
OF_COLUMNS = ("columns", "unused-column")  # a list's report, which the page gives as a form
_KEPT_FACES, _DRAWN_AFRESH = 1500, 400


class Trace(NamedTuple):
    """How a face was put together."""

    stencil: Stencil
    rects: dict[str, Rect]
    faults: list[Fault]


class Faces:
    def __init__(self, version: Version) -> None:
        self._version, kit = version, version.kit
        self._problems: list[Problem] = []
        self.assets = Assets(kit, False, (), self._problems)
        self._layout = CardLayout(self.assets, draft=False)
        self._layout.watcher = self._note
        self._copier = Copier(self._layout)
        self._ledger = Ledger(version.kit)
        self._traces: dict[Face, Trace] = {}
        self._boxless: dict[int, list[Problem]] = {}
        self._named: dict[str, list[Problem]] = {}
        for problem in unquieted(kit, [*kit.faults, *kit.warnings]):
            if problem.kind not in OF_COLUMNS or isinstance(problem, FullSummary):
                self._named.setdefault(problem.card or "", []).append(problem)
        self.is_checked = False
        self.troubled: dict[int, str] = {}  # each card that has a problem, with the worst severity

    @cached_property
    def picture_folders(self) -> list[Path]:
        """Those that the cards name for their pictures, whether or not they exist."""
        kit = self._version.kit
        home = kit.path.parent
        named = {entry.card.art.rpartition("/")[0] for entry in kit.entries if entry.card.art and not kit.builtin}
        return [home / name for name in {"art", *named} if is_inside(home / name, home)]

    def _note(self, face: Face, stencil: Stencil, composed: Composed) -> None:
        self._traces[face] = Trace(stencil, composed.rects, composed.faults)

    def copies(self, card: int) -> list[Copy]:
        """The card, or the several that its text continues over. Raises `Gone`."""
        entry, found = self._version.entry(card), len(self._layout.findings)
        copies = self.copies_of(entry)
        own = [finding.problem for finding in self._layout.findings[found:] if finding.problem.kind == "template"]
        self._ledger.record(entry, [copy.front for copy in copies], copies[0].back)
        own += unquieted(self._version.kit, (finding.problem for finding in self._ledger.findings(entry)))
        self._boxless[card] = [*self._named.get(entry.label, ()), *own] if entry.label else own
        return copies

    def copies_of(self, entry: Entry) -> list[Copy]:
        player = int(entry.card.per_player)
        return self._copier.copies(entry, player, {"player": "1"} if player else {})

    def trace(self, face: Face) -> Trace | None:
        """None if its template is faulty, or if it is the blank back of a mat."""
        return self._traces.get(face)

    def faults(self, face: Face) -> list[Fault]:
        trace, quiet = self.trace(face), self._version.kit.deck.quiet
        return [each for each in trace.faults if not (each.warning and each.kind in quiet)] if trace else []

    def problems_of(self, card: int) -> list[Problem]:
        """Those of a card that has been laid out, which concern none of its boxes."""
        return self._boxless[card]

    def check(self) -> Iterator[None]:
        """Lay out every card, pausing after each."""
        try:
            yield from self._check()
        except InputError as error:
            self._problems += error.problems
        finally:
            self.is_checked = True

    def _check(self) -> Iterator[None]:
        for card in self._version.ids:
            copies = self.copies(card)
            sides = [*(copy.front for copy in copies), copies[0].back]
            are_warnings = [fault.warning for face in sides for fault in self.faults(face)]
            are_warnings += [problem.severity == "warning" for problem in self._boxless[card]]
            if are_warnings and self._version.entries[card].card.count:
                self.troubled[card] = "warning" if all(are_warnings) else "error"
            for copy in copies:
                if copy.front is not copy.back:
                    self._traces.pop(copy.front, None)
            yield
        self._problems += [*summed_up(self._ledger.findings()), *self._ledger.unused()]

    def deck_problems(self) -> list[Problem]:
        """Those that no card on the page shows."""
        kit = self._version.kit
        labels = {entry.label for entry in kit.entries} - {""}
        unplaced = [problem for label, own in self._named.items() if label not in labels for problem in own]
        found = [*unplaced, *self._problems, *self._layout.problems, *self.assets.typesetter.problems]
        return sorted(dict.fromkeys(unquieted(kit, found)), key=lambda problem: problem.severity)


class Pictures:
    """Faces by what is drawn on them, so that a browser asks again only for one that has changed."""

    def __init__(self) -> None:
        self._faces: OrderedDict[str, Face] = OrderedDict()
        self._images, self._drawn = Images(), 0

    def name(self, face: Face) -> str:
        name = face.content()
        self._faces[name] = face
        self._faces.move_to_end(name)
        if len(self._faces) > _KEPT_FACES:
            self._faces.popitem(last=False)
        return name

    def damage(self, face: Face) -> list[Fault]:
        """Of its pictures, which shows only when they are decoded."""
        streams = ((each, self._images.stream(with_bleed(each, 0)[0])) for each in pictures(face.items))
        return [
            Fault("art", f'"{each.crop.raster.label}": {stream.message}', stream.fix, box=each.box, rect=each.rect)
            for each, stream in streams
            if isinstance(stream, ArtError)
        ]

    def jpeg(self, name: str, pixels: int, with_its_bleed: bool) -> bytes | None:
        """`pixels` wide. None if the face has been forgotten."""
        if (face := self._faces.get(name)) is None:
            return None
        self._drawn += 1
        if self._drawn % _DRAWN_AFRESH == 0:
            self._images = Images()
        bleed = BLEED if with_its_bleed else 0
        page = face_page(face, bleed)
        dpi = 72 * min(min(max(16, pixels), MOST_PIXELS) / page.width, MOST_PIXELS / max(page.width, page.height))
        (image,) = rendered([page], dpi, self._images, bleed)
        file = io.BytesIO()
        image.save(file, "JPEG", quality=93, subsampling=0)
        return file.getvalue()
