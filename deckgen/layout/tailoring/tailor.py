"""Decides which faces are altered, and from which cards of the deck."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

from card_data.model.kit import Kit
from card_data.model.places import merge
from card_data.reading.design import Design
from card_data.reading.ready_made import stock_table
from card_data.wording.fields import ExpansionError
from deckgen.layout.assets import Assets
from deckgen.layout.frames import RelationError
from deckgen.layout.job import Job
from deckgen.layout.tailoring.gauging import Contents
from deckgen.layout.tailoring.pattern import Alterations, Pattern, alter
from deckgen.layout.tailoring.titled import Titled
from deckgen.layout.tailoring.untitled import LARGEST, Back, Nameless, Phrased
from deckgen.layout.templates.composer import Composed, Composer
from deckgen.layout.templates.stencil import Stencil

SAMPLE = 40  # so many cards, evenly spread, stand for a larger deck
_PATTERNS: dict[str, type[Pattern]] = {"classic": Titled, "classic-wide": Titled, "picture": Nameless, "back": Back}
_PATTERNS |= dict.fromkeys(LARGEST, Phrased)
_EDGE_TO_EDGE = alter("picture", bleed=True, below="", width=None, height=None, min_height=None)


def picked_templates(kit: Kit) -> frozenset[str]:
    """Those that a card can have only because its list was read as prompts or flash cards."""
    if not kit.lists or any(column.role == "template" for each in kit.lists for column in each.columns):
        return frozenset()
    lists = {each.file for each in kit.lists}
    return frozenset(LARGEST).difference(_named([layer.data for layer in kit.layers if layer.path not in lists]))


def _named(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(name := value.get("template"), str):
        yield name.strip().lower()
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _named(inner)


def spread(count: int) -> Sequence[int]:
    """The places of a sample among so many."""
    return range(count) if count <= SAMPLE else [(2 * at + 1) * count // (2 * SAMPLE) for at in range(SAMPLE)]


def can_alter(design: Design, stencil: Stencil) -> bool:
    """Whether it is of a ready-made template that has a pattern, with the same parents and kinds of box as ever."""
    lineage = design.lineage(stencil.name)
    if stencil.name not in _PATTERNS or not design.stock.issuperset(lineage):
        return False
    if any(design.tables[name].get("extends", "") != stock_table(name).get("extends", "") for name in lineage):
        return False
    boxes = reduce(merge, (stock_table(name)["box"] for name in reversed(lineage)))
    return all(stencil.composer.boxes[name].kind == box.get("kind", "text") for name, box in boxes.items())


class Tailor:
    """Alters one stencil for the faces that have it. A key that the deck's own files set is never altered.

    An altered stencil has the fingerprints of the plain one.
    """

    def __init__(self, assets: Assets, stencil: Stencil, size: tuple[float, float], jobs: Sequence[Job]) -> None:
        self._stencil = stencil
        self._pattern = _PATTERNS[stencil.name](assets, stencil, size, list(_contents(stencil.composer, jobs)))
        self._altered: Callable[[Alterations], Stencil] = lru_cache(256)(self._alter)

    def compose(self, job: Job) -> tuple[Stencil, Composed]:
        for alterations in self._attempts(job):
            stencil = self._altered(alterations)
            composed = stencil.composer.compose(job)
            if all(fault.kind != "overflow" for fault in composed.faults):
                return stencil, composed
        if cramped := self._pattern.cramped(job):
            last = self._altered(cramped)
            tried = last.composer.compose(job)
            if all(fault.kind != "overflow" for fault in tried.faults):
                return last, tried
        return stencil, composed

    def _attempts(self, job: Job) -> Iterator[Alterations]:
        """A face that would overflow gives up its tiles, and then has all the room that the plain template gives."""
        yield (last := self._pattern.roomy(job))
        if ("stats", "tiles", True) in last:
            yield (last := tuple(each for each in last if each[0] != "stats"))
        if (tight := self._pattern.tight(job)) != last:
            yield tight

    def finished(self, job: Job) -> Stencil | None:
        """The stencil for a picture that is a whole card already, if this face has one."""
        if self._pattern.own or not self._pattern.is_finished(job):
            return None
        hidden = tuple((box, "when", "never") for box in self._stencil.composer.boxes if box != "picture")
        return self._altered(hidden + _EDGE_TO_EDGE)

    def _alter(self, alterations: Alterations) -> Stencil:
        changes: dict[str, dict[str, Any]] = {}
        as_written: dict[str, dict[str, Any]] = {}
        for box, key, value in alterations:
            written = self._stencil.written(key)
            if (box, written) not in self._pattern.own:
                changes.setdefault(box, {})[key] = as_written.setdefault(box, {})[written] = value
        if changes:
            with suppress(RelationError):  # the deck's own relations may run the other way
                return self._stencil._replace(composer=self._stencil.composer.altered(changes), altered=as_written)
        return self._stencil


def _contents(composer: Composer, jobs: Sequence[Job]) -> Iterator[Contents]:
    for job in jobs:
        with suppress(ExpansionError):  # a fault where it is laid out
            yield composer.contents(job)
