"""Turns a kit's cards into fronts and backs, and their faults into problems with a file and a line."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from card_data.common.errors import Problem, excerpt, suggest
from card_data.model.cards import Look
from card_data.model.kit import Entry
from card_data.model.places import KeyPath, Table, merge
from card_data.model.types import field_key
from card_data.wording.fields import ExpansionError, Scope
from deckgen.drawing.face import Face
from deckgen.drawing.faults import Fault
from deckgen.layout.assets import Assets
from deckgen.layout.composer import Composed
from deckgen.layout.continuing import continued
from deckgen.layout.draft import mark_faults
from deckgen.layout.findings import Finding
from deckgen.layout.job import Job
from deckgen.layout.stencil import Stencil, cut_stencil
from deckgen.layout.unshown import FieldLedger, check_shown

_BACK: KeyPath = ("back",)


class CardLayout:
    """Lays out the cards of one kit.

    `findings` collects the faults of its faces, and `problems` those of their templates. `fields` knows which fields
    were shown. `marked` is set once a draft has a fault marked on it, and `bleeds` once anything reaches an edge.
    """

    def __init__(self, assets: Assets, draft: bool) -> None:
        self.assets, self._kit, self._draft = assets, assets.kit, draft
        self.findings: list[Finding] = []
        self.problems: list[Problem] = []
        self.fields = FieldLedger()
        self.marked = self.bleeds = False
        self._size = width, height = assets.kit.deck.card_size
        self._given = {"low_ink": "yes" if assets.low_ink else "", "landscape": "yes" if width > height else ""}
        self._stencil = cache(partial(cut_stencil, assets, size=self._size, problems=self.problems))
        self._backs: dict[str, Face] = {}

    def fronts(self, entry: Entry, values: Mapping[str, str]) -> list[Face]:
        """The card's front, or several if its text continues."""
        card = entry.card
        template = card.template or ("classic" if card.name else "picture")
        overflow = card.overflow or self._kit.deck.overflow
        return self._faces(entry, card, template, values, (), continues=overflow == "continue")

    def back(self, entry: Entry, own: Look | None) -> Face:
        """The deck's back, changed by a card's `own`. Nothing else of the card reaches it."""
        deck = self._kit.deck
        key = own.model_dump_json(exclude_unset=True) if own else ""
        if own and own.art:
            key += str(self._kit.place(("back", "art"), entry).source.path)
        if key not in self._backs:
            keys: Table = {"name": deck.name}
            for look in filter(None, (deck.back, own)):
                keys = merge(keys, {name: getattr(look, name) for name in look.model_fields_set})
            if own and own.name and not own.art:
                keys["art"] = ""  # the deck's picture would hide the name that this card asks for
            look = Look.model_construct(**keys)
            if own is None:
                entry = entry._replace(card=entry.card.model_copy(update={"group": ""}), places=(), home="")
            (self._backs[key],) = self._faces(entry, look, look.template or "back", {}, _BACK)
        return self._backs[key]

    def _faces(
        self,
        entry: Entry,
        look: Look,
        template: str,
        values: Mapping[str, str],
        start: KeyPath,
        continues: bool = False,
    ) -> list[Face]:
        stencil = self._stencil(self._known(template.lower(), entry, start))
        if stencil is None:
            return [Face(*self._size, [])]
        job_with = partial(self._job, entry, look, stencil, start, values)
        job = job_with({})
        try:
            whole = stencil.composer.compose(job)
            faces = [(job, whole)]
            if continues and any(fault.kind == "overflow" for fault in whole.faults):
                parts = [(job_with(part.values), part.changes) for part in continued(stencil.composer, job_with, whole)]
                faces = [(each, stencil.composer.compose(each, changes)) for each, changes in parts] or faces
            elif not start:
                whole.faults[:] = map(_with_hint, whole.faults)
            faces[0][1].faults.extend(check_shown(job.scope, stencil.name, stencil.composer.boxes))
        except ExpansionError as error:
            fault = Fault("limit", str(error), "Remove the reference.", field="text")
            faces = [(job, Composed([], [fault], {}, False))]
        self.fields.record(entry, job.scope)
        for _, composed in faces:
            if composed.faults:
                self.findings += self._findings(composed.faults, entry, look, stencil.name, start)
        return [self._finished(stencil, *face) for face in faces]

    def _known(self, template: str, entry: Entry, start: KeyPath) -> str:
        tables = self.assets.design.tables
        if template in tables:
            return template
        message, fix = f'There is no template "{excerpt(template)}".', suggest(template, tables)
        problem = self._kit.problem((*start, "template"), "template", message, fix, entry)
        self.findings.append(Finding(problem))
        return "back" if start else "classic"

    def _job(
        self,
        entry: Entry,
        look: Look,
        stencil: Stencil,
        start: KeyPath,
        values: Mapping[str, str],
        changed: Mapping[str, str],
    ) -> Job:
        def folder_of(field: str, box: str) -> Path:
            if field and not (field in stencil.defaults and field not in look.model_fields_set):
                return self._kit.place((*start, *_keys(look, field)), entry).source.path
            keys = ("defaults", field) if field else ("box", box, "art")
            return self.assets.design.place(stencil.name, keys).source.path

        given = {**self._given, **values, **changed}
        scope = Scope(self._kit, None if start else entry, look, given, stencil.defaults)
        return Job(self.assets, scope, folder_of, stencil.stats)

    def _finished(self, stencil: Stencil, job: Job, composed: Composed) -> Face:
        items, marked = composed.items, self._draft and bool(composed.faults)
        if marked:
            items = items + mark_faults(self.assets.typesetter, composed.faults, self._size[0])
        self.marked |= marked
        self.bleeds |= composed.bleeds
        return Face(*self._size, items, fingerprint=stencil.fingerprint(job, composed.contents, marked))

    def _findings(
        self, faults: Sequence[Fault], entry: Entry, look: Look, template: str, start: KeyPath
    ) -> list[Finding]:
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
            findings.append(Finding(problem, fault.cause, fault.subjects))
        return findings


def _with_hint(fault: Fault) -> Fault:
    if fault.kind == "overflow" and fault.field == "text":
        return fault._replace(fix=f'{fault.fix} To go on to more cards, add overflow = "continue".')
    return fault


def _keys(look: Look, field: str) -> KeyPath:
    """Where a card holds a field."""
    own = next((key for key in look.fields if field_key(key) == field.removeprefix("fields.")), None)
    return (field,) if own is None or field in look.model_fields_set else ("fields", own)
