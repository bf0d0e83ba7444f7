"""Lays out one version's cards as they are asked for, by the pipeline that prints them, and draws them."""

import io
from collections import OrderedDict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import FullSummary, InputError, Problem, Question
from card_data.model.kit import Entry
from card_data.model.units import MM
from deckgen.art.errors import ArtError
from deckgen.drawing.face import Face, pictures
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.editor.store import is_inside
from deckgen.editor.version import Gone, Version
from deckgen.exports.box.tuckbox import TuckBox, boxed_lots, design_box
from deckgen.exports.pixels import rendered
from deckgen.impose.pages import face_page
from deckgen.layout.assets import Assets
from deckgen.layout.cards.faces import CardLayout
from deckgen.layout.checks.findings import summed_up
from deckgen.layout.checks.ledger import Ledger
from deckgen.layout.sheets.pages import SheetPages
from deckgen.layout.templates.composer import Composed
from deckgen.layout.templates.stencil import Stencil
from deckgen.pdf.images import Images, with_bleed
from deckgen.pipeline.choosing import printing_order
from deckgen.pipeline.copies import Copier, Copy
from deckgen.pipeline.options import Options, local_paper, read_press
from deckgen.pipeline.proof import Asked, Proof, lay_out_sheets_of, unquieted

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
    """`unreadable` are the faults in what is written, as against those of a card that is laid out."""

    def __init__(self, version: Version) -> None:
        self._version, kit = version, version.kit
        self._problems: list[Problem] = []
        self.assets = Assets(kit, False, (), self._problems)
        self.unreadable = [problem for problem in (*kit.faults, *self._problems) if problem.severity == "error"]
        self.sheet_problems: list[Problem] = []
        self._prints: dict[int, tuple[str, ...]] = {}
        self._layout = CardLayout(self.assets, draft=False)
        self._layout.watcher = self._note
        self._copier = Copier(self._layout)
        self._ledger = Ledger(version.kit)
        self._traces: dict[Face, Trace] = {}
        self._boxless: dict[int, list[Problem]] = {}
        self._named: dict[str, list[Problem]] = {}
        for problem in unquieted(kit, [*kit.faults, *kit.warnings]):
            is_a_form = problem.kind in OF_COLUMNS and not isinstance(problem, FullSummary)
            if not is_a_form and not isinstance(problem, Question):
                self._named.setdefault(problem.card or "", []).append(problem)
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
        self._ledger.record(entry, [copy.front for copy in copies], [copy.back for copy in copies])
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

    def _check(self) -> Iterator[None]:
        for card in self._version.ids:
            copies = self.copies(card)
            sides = [face for copy in copies for face in (copy.front, copy.back)]
            are_warnings = [fault.warning for face in sides for fault in self.faults(face)]
            are_warnings += [problem.severity == "warning" for problem in self._boxless[card]]
            if are_warnings and self._version.entries[card].card.count:
                self.troubled[card] = "warning" if all(are_warnings) else "error"
            self._keep_print(card, copies)
            yield
        self._problems += [*summed_up(self._ledger.findings()), *self._ledger.unused()]
        yield
        self.sheet_problems = [problem for sheet in self.sheets for problem in sheet.problems]
        self._problems += self.sheet_problems

    def _keep_print(self, card: int, copies: list[Copy]) -> None:
        self._prints[card] = tuple(face.content() for copy in copies for face in (copy.back, copy.front))
        for copy in copies:
            if copy.front is not copy.back:
                self._traces.pop(copy.front, None)

    def print_of(self, card: int) -> tuple[str, ...]:
        """What changes whenever either side of a card does."""
        if card not in self._prints:
            self._keep_print(card, self.copies(card))
        return self._prints[card]

    def _proof(self) -> Proof:
        return Proof(self._version.kit, self._layout, Images(), Asked())

    @cached_property
    def sheets(self) -> list[SheetPages]:
        """On the paper of the user's region."""
        if not self.assets.design.sheets or (self._version.kit.system and not self._version.kit.book):
            return []
        return lay_out_sheets_of(self._proof(), read_press(Options(paper=local_paper())))[0]

    @cached_property
    def tuck_box(self) -> tuple[TuckBox | None, list[Problem]]:
        """That of the largest deck of cards, if there are any."""
        proof, kit, problems = self._proof(), self._version.kit, list[Problem]()
        for turn in printing_order(kit, proof.asked.choice.entries(kit), (), proof.asked.players):
            count = min(turn.entry.card.count, limits.CARDS - len(proof.copies))
            proof.copies += self._copier.copies(turn.entry, turn.player, turn.values) * max(0, count)
        lots = boxed_lots(proof)
        return design_box(proof, lots[0], False, problems) if lots else None, problems

    def side(self, card: int, side: str) -> tuple[Face, Trace | None]:
        """The front or the back of a card, or a face of the box such as `box-left`. Raises `Gone`."""
        if side in ("front", "back"):
            copy = self.copies(card)[0]
            return (face := copy.back if side == "back" else copy.front), self.trace(face)
        if (box := self.tuck_box[0]) is None:
            raise Gone("There are no cards to make a box for.")
        panel = box.faces[side.removeprefix("box-")]
        if panel.stencil:
            self._traces[panel.face] = Trace(panel.stencil, panel.rects, list(panel.faults))
        return panel.face, self.trace(panel.face)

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
