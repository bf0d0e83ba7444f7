"""Turns a kit's cards into fronts and backs, and their faults into problems with a file and a line."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import Problem, Remedy, Switch, excerpt, suggest
from card_data.model.cards import Card, Format, Look
from card_data.model.kit import Entry
from card_data.model.places import KeyPath, Table, merge
from card_data.model.types import field_key
from card_data.wording.fields import ExpansionError, Scope
from deckgen.drawing.face import Face, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import SAFE
from deckgen.layout.assets import Assets
from deckgen.layout.cards.continuing import TooManyParts, continued
from deckgen.layout.cards.draft_marks import mark_faults
from deckgen.layout.cards.numbering import CardNumbers
from deckgen.layout.cards.preface import preface_for
from deckgen.layout.checks.findings import Finding
from deckgen.layout.checks.unshown import account_of, check_names
from deckgen.layout.job import Job
from deckgen.layout.tailoring.tailor import Tailor, can_alter, picked_templates, spread
from deckgen.layout.templates.composer import Composed
from deckgen.layout.templates.reading_order import Reading, reading_of
from deckgen.layout.templates.stencil import Stencil, cut_stencil

_BACK: KeyPath = ("back",)


class _Side(NamedTuple):
    """One side of a card. `start` leads to its keys among the card's, and `values` are those that the build sets."""

    entry: Entry
    look: Look
    start: KeyPath
    piece: Format
    values: Mapping[str, str]


class ReadyFront(NamedTuple):
    """A front with no fault that another layout made."""

    face: Face
    bleeds: bool


class CardLayout:
    """Lays out the cards of one kit.

    `findings` collects the faults of its faces, and `problems` those of their templates.
    `marked` is set once a draft has a fault marked on it, and `bleeds` once anything reaches a card's edge.
    `watcher` is told how each face was put together.
    `picked` are the templates that a list's reader chose, for a kit that no longer says where its cards were written.
    """

    def __init__(self, assets: Assets, draft: bool, picked: frozenset[str] | None = None) -> None:
        self.assets, self._kit, self._draft = assets, assets.kit, draft
        self.findings: list[Finding] = []
        self.problems: list[Problem] = []
        self.marked = self.bleeds = False
        self.watcher: Callable[[Face, Stencil, Composed], None] | None = None
        self._stencil = cache(partial(cut_stencil, assets, problems=self.problems))
        self.picked = picked_templates(assets.kit) if picked is None else picked
        self._tailor = cache(self._find_tailor)
        self._usual_back = cache(self._find_usual_back)
        self._template_for = cache(assets.kit.deck.template_for)
        self._numbers = CardNumbers(assets.kit)
        self._backs: dict[object, list[Face]] = {}
        self._backdrops: dict[str, Face] = {}

    def fronts(self, entry: Entry, values: Mapping[str, str]) -> list[Face]:
        """The card's front, or several if its text continues."""
        card, piece = entry.card, self._kit.format_of(entry.card)
        side = _Side(entry, card, (), piece, {**self._numbers.of(entry), **values})
        return self._faces(side, self._front_template(card, piece), self._continues(card))

    def _continues(self, card: Card) -> bool:
        return (card.overflow or self._kit.deck.overflow) == "continue"

    def ready_front(self, entry: Entry, values: Mapping[str, str]) -> ReadyFront | None:
        """The card's front, for another layout of the same kit to `adopt`. None if it has a fault or continues."""
        self.findings, self.bleeds = [], False
        self._backdrops.clear()  # what is shared is for the other layout to say
        face, *more = self.fronts(entry, values)
        return None if more or self.findings else ReadyFront(face, self.bleeds)

    def adopt(self, front: ReadyFront) -> Face:
        """Leaves this layout as if it had made the front itself."""
        self.bleeds |= front.bleeds
        self._share(front.face.items)
        return front.face

    def _share(self, items: Sequence[Item]) -> None:
        """A backdrop that a second face has too is stored once in a PDF, whichever process drew it."""
        if items and isinstance(backdrop := items[0], Face):
            if first := self._backdrops.get(backdrop.content()):
                first.shared = backdrop.shared = True
            else:
                self._backdrops[backdrop.content()] = backdrop

    def backs(self, entry: Entry, own: Look | None) -> list[Face]:
        """The deck's back, changed by a card's `own`, or several if that one's text continues.

        Nothing of the card reaches it but its size and shape.
        """
        deck, continues = self._kit.deck, bool(own and own.text) and self._continues(entry.card)
        piece = self._kit.format_of(entry.card)
        keys = own.model_dump_json(exclude_unset=True) if own else ""
        folder = self._kit.place(("back", "art"), entry).source.path if own and own.art else None
        key = piece, keys, folder, entry.card.language if own else "", continues
        if key not in self._backs:
            look = _merged_back(deck.name, deck.back if piece.shape == deck.shape else None, own)
            if own is None:
                entry = entry._replace(
                    card=entry.card.model_copy(update={"group": "", "back": None}), places=(), home=""
                )
            side = _Side(entry, look, _BACK, piece, {})
            self._backs[key] = self._faces(side, look.template or self._usual_back(piece), continues)
        return self._backs[key]

    def stencils_of(self, entry: Entry) -> list[Stencil | None]:
        """What lays out a card's front, and then whatever may lay out its back. A faulty or unknown one is None."""
        card, deck, tables = entry.card, self._kit.deck, self.assets.design.tables
        piece = self._kit.format_of(card)
        backs = [look.template for look in (card.back, deck.back) if look and look.template]
        names = [name.lower() for name in (self._front_template(card, piece), self._usual_back(piece), *backs)]
        return [self._stencil(name, piece, SAFE, Reading()) if name in tables else None for name in names]

    def _front_template(self, card: Card, piece: Format) -> str:
        """A token, a standee or a mat does not take the template that a deck of cards gives its cards."""
        usual, own = self._template_for(piece), card.template
        if usual and usual in self.assets.design.tables:
            is_odd = piece != self._kit.usual_format
            if not own or (is_odd and own == self._kit.deck.template):
                return usual
        return own or ("classic" if card.name else "picture")

    def _find_usual_back(self, piece: Format) -> str:
        """It goes with the commonest front of that size, and never with a card's own, which it would give away."""
        tables = self.assets.design.tables
        cards = (entry.card for entry in self._kit.entries if self._kit.format_of(entry.card) == piece)
        for front, _ in Counter(self._front_template(card, piece).lower() for card in cards).most_common(1):
            if front in tables and (stencil := self._stencil(front, piece, SAFE, Reading())) and stencil.back:
                return stencil.back
        shaped = f"{self._template_for(piece)}-back"
        return shaped if shaped in tables else "back"

    def _faces(self, side: _Side, template: str, continues: bool) -> list[Face]:
        name, reading = self._known(template.lower(), side), self._reading(side)
        stencil = self._stencil(name, side.piece, SAFE, reading)
        if stencil is None:
            return [Face(*side.piece.size, [], shape=side.piece.shape)]
        job_with = partial(self._job, side, stencil)
        job = job_with({})
        tailor = self._tailor(name, side.piece, side.start, reading) if self._is_open(side.look) else None
        try:
            if tailor and (finished := tailor.finished(job)):
                return [self._whole_picture(side, finished, stencil)]
            stencil, whole = tailor.compose(job) if tailor else (stencil, stencil.composer.compose(job))
            faces = [(job, whole)]
            if continues and any(fault.kind == "overflow" for fault in whole.faults):
                faces = _in_parts(stencil, job_with, whole) or faces
            elif whole.faults and not side.start:
                is_card = not self._template_for(side.piece)
                whole.faults[:] = [_with_hint(fault, is_card) for fault in whole.faults]
            faces[0][1].faults.extend(check_names(job.scope))
        except ExpansionError as error:
            fault = Fault("limit", str(error), "Remove the reference.", field="text")
            faces = [(job, Composed([], [fault], {}, {}, False))]
        for _, composed in faces:
            if composed.faults:
                self.findings += self._findings(composed.faults, side, stencil.name)
        return [self._finished(stencil, side.piece, *face) for face in faces]

    def _is_open(self, look: Look) -> bool:
        """Whether nobody chose its template."""
        return look.template in self.picked if look.template else not self._kit.builtin

    def _find_tailor(self, template: str, piece: Format, start: KeyPath, reading: Reading) -> Tailor | None:
        """It goes by every card of the deck that has this template and size, whichever of them are printed now."""
        stencil, kit = self._stencil(template, piece, SAFE, reading), self._kit
        if stencil is None or not can_alter(self.assets.design, stencil):
            return None
        alike = []
        for entry in kit.entries:
            card = entry.card
            look = card.back if start else card
            if not (look and card.count and self._is_open(look) and kit.format_of(card) == piece):
                continue
            if template == (look.template or self._usual_back(piece) if start else self._front_template(card, piece)):
                alike.append((entry, look))
        jobs = [self._job(_Side(*alike[at], start, piece, {}), stencil, {}) for at in spread(len(alike))]
        return Tailor(self.assets, stencil, piece.size, jobs)

    def _whole_picture(self, side: _Side, finished: Stencil, plain: Stencil) -> Face:
        """Its fingerprint is that of the card with its words. The ledger names those, but for a TOML card's name."""
        job, worded = self._job(side, finished, {}), self._job(side, plain, {})
        composed = finished.composer.compose(job)
        self.findings += self._findings(composed.faults, side, finished.name)
        face = self._finished(finished, side.piece, job, composed)
        if not (self._draft and composed.faults):
            face.fingerprint = plain.fingerprint(worded, plain.composer.contents(worded), False)
        face.account = face.account and face.account._replace(template="picture")
        if not self._kit.cells_of(side.entry):
            message = "The picture is a whole card, so it fills the card and the name is not printed."
            fault = Fault(
                "unshown",
                message,
                Remedy(
                    'To print both, add art_fit = "contain".', "", Switch("Print both", "card", "art_fit", "contain")
                ),
                True,
                field="art",
            )
            self.findings += self._findings([fault], side, finished.name)
        return face

    def _reading(self, side: _Side) -> Reading:
        """A back is in the deck's language, unless it is the card's own."""
        own = "" if side.start and side.entry.card.back is None else side.entry.card.language
        return reading_of(side.look, own or self._kit.deck.language)

    def _known(self, template: str, side: _Side) -> str:
        tables = self.assets.design.tables
        if template in tables:
            return template
        message, fix = f'There is no template "{excerpt(template)}".', suggest(template, tables)
        problem = self._kit.problem((*side.start, "template"), "template", message, fix, side.entry)
        self.findings.append(Finding(problem))
        return "back" if side.start else "classic"

    def _job(self, side: _Side, stencil: Stencil, changed: Mapping[str, str]) -> Job:
        entry, look, start, ((width, height), shape), values = side

        def folder_of(field: str, box: str) -> Path:
            if field and not (field in stencil.defaults and field not in look.model_fields_set):
                return self._kit.place((*start, *_keys(look, field)), entry).source.path
            keys = ("defaults", field) if field else ("box", box, "art")
            return self.assets.design.place(stencil.name, keys).source.path

        given = {"low_ink": "yes" if self.assets.low_ink else "", "landscape": "yes" if width > height else ""}
        given |= {"card.shape": shape, **values, **changed}
        preface = "" if start else preface_for(self._kit, entry, stencil)
        scope = Scope(self._kit, None if start else entry, look, given, stencil.defaults, preface)
        return Job(self.assets, scope, folder_of, stencil.stats)

    def _finished(self, stencil: Stencil, piece: Format, job: Job, composed: Composed) -> Face:
        items, marked = composed.items, self._draft and bool(composed.faults)
        if marked:
            items = items + mark_faults(self.assets.typesetter, composed.faults, piece.size[0])
        self._share(items)
        self.marked |= marked
        self.bleeds |= composed.bleeds and not self._template_for(piece)
        fingerprint = stencil.fingerprint(job, composed.contents, marked)
        face = Face(*piece.size, items, fingerprint=fingerprint, shape=piece.shape)
        if scope := job.scope.steadied():
            steady = job._replace(scope=scope)
            face.steady = stencil.fingerprint(steady, stencil.composer.contents(steady), marked)
        face.account = account_of(job.scope, stencil.name, stencil.composer.boxes, composed.contents, composed.items)
        if self.watcher:
            self.watcher(face, stencil, composed)
        return face

    def _findings(self, faults: Sequence[Fault], side: _Side, template: str) -> list[Finding]:
        entry, look, start = side.entry, side.look, side.start
        findings, design = [], self.assets.design
        for fault in faults:
            message = f"On the back: {fault.message}" if start else fault.message
            place = None if fault.field else design.place(template, ("box", fault.box))
            if place is None or design.is_stock(place):
                keys = (*start, *_keys(look, fault.field))
                problem = self._kit.problem(keys, fault.kind, message, fault.fix, entry, fault.warning)
            elif fault.warning:
                problem = place.warning(fault.kind, message, fault.fix, entry.label)
            else:
                problem = place.problem(fault.kind, message, fault.fix, entry.label)
            findings.append(Finding(problem, fault.cause, fault.subjects, id(entry.card)))
        return findings


def _merged_back(name: str, decks: Look | None, own: Look | None) -> Look:
    keys: Table = {"name": name}
    for look in filter(None, (decks, own)):
        keys = merge(keys, {key: getattr(look, key) for key in look.model_fields_set})
    if own and own.name and not own.art:
        keys["art"] = ""  # the deck's picture would hide the name that this card asks for
    return Look.model_construct(**keys)


def _in_parts(
    stencil: Stencil, job_with: Callable[[Mapping[str, str]], Job], whole: Composed
) -> list[tuple[Job, Composed]]:
    """The faces that an overflowing one continues over. If there would be too many, its faults say so."""
    try:
        parts = [(job_with(part.values), part.changes) for part in continued(stencil.composer, job_with, whole)]
    except TooManyParts:
        fix = f"It would continue past the limit of {limits.CONTINUED_CARDS} cards. Shorten it, or split it."
        whole.faults[:] = [fault._replace(fix=fix) if fault.kind == "overflow" else fault for fault in whole.faults]
        return []
    return [(job, stencil.composer.compose(job, changes)) for job, changes in parts]


def _with_hint(fault: Fault, is_card: bool) -> Fault:
    if fault.kind == "overflow" and fault.field and not is_card:
        return fault._replace(fix="Shorten it, or give the piece a larger size.")
    if fault.kind == "overflow" and fault.field == "text":
        words = f'{fault.fix} To go on to more cards, add overflow = "continue".'
        switch = Switch("Let long text go on to more cards", "deck", "deck.overflow", "continue")
        return fault._replace(fix=Remedy(words, "Shorten it, or choose a larger Size for the deck.", switch))
    return fault


def _keys(look: Look, field: str) -> KeyPath:
    """Where a card holds a field."""
    own = next((key for key in look.fields if field_key(key) == field.removeprefix("fields.")), None)
    return (field,) if own is None or field in look.model_fields_set else ("fields", own)
