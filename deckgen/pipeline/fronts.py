"""Lays out a deck's fronts in order, and shares a large deck among the cores.

The build starts from the deck's beginning and its workers from the end, until they meet. A worker leaves out any card
that has a fault or continues, and the build does that one itself. The bytes of the PDF never depend on who did what.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from card_data.model.kit import Entry, Kit
from card_data.reading.toml.document import Document
from deckgen.drawing.face import Face
from deckgen.layout.assets import Assets
from deckgen.layout.cards.faces import CardLayout, ReadyFront
from deckgen.layout.fighters.seats import Seat
from deckgen.pdf.images import Images
from deckgen.pdf.lettering import Codebook, Lettering
from deckgen.pdf.writer import Writer
from deckgen.pipeline.choosing import Turn
from deckgen.pipeline.workers import CARDS_EACH, Workers

LARGE_DECK = 300  # cards. Fewer are not worth sharing, even with a worker that has already started
_BATCH = 25  # cards


class _Batch(NamedTuple):
    """Fronts by their place in the deck. `files` and `codebook` are all that this `worker` has used so far."""

    worker: int
    start: int
    fronts: dict[int, ReadyFront]
    files: set[Path]
    codebook: Codebook


@dataclass
class _Order:
    kit: Kit
    low_ink: bool
    seats: tuple[Seat, ...]
    turns: Sequence[tuple[int, Mapping[str, str]]]  # each card's place among the kit's, and its values
    is_lettered: bool
    batch: int

    def __call__(self, worker: int, workers: int) -> Iterator[_Batch]:
        layout = CardLayout(Assets(self.kit, self.low_ink, self.seats, []), draft=False)
        lettering = Writer(Images(), 0).lettering
        for start in range(0, len(self.turns), self.batch)[::-1][worker::workers]:
            fronts = {}
            for place, (index, values) in enumerate(self.turns[start : start + self.batch], start):
                if front := layout.ready_front(self.kit.entries[index], values):
                    fronts[place] = front
                    if self.is_lettered:
                        front.face.items = lettering.ahead(front.face.items)
            if layout.assets.has_pictures or layout.problems or layout.assets.typesetter.problems:
                return  # these belong to no one card, so the build must meet them itself
            yield _Batch(worker, start, fronts, layout.assets.files, lettering.codebook())


def _order(assets: Assets, turns: Sequence[Turn], is_lettered: bool) -> _Order:
    """Where the cards were written matters only to faults, and would take as long to send as the cards."""
    kit = assets.kit
    indices = {id(entry): index for index, entry in enumerate(kit.entries)}
    entries = tuple(Entry(card, mechanics, (), draw, home) for card, mechanics, _, draw, home in kit.entries)
    layers = tuple(Document(layer.path, "", {**layer.data, "card": []}) for layer in kit.layers)
    wanted = [(indices[id(turn.entry)], turn.values) for turn in turns]
    bare = replace(kit, entries=entries, layers=layers)
    return _Order(bare, assets.low_ink, assets.seats, wanted, is_lettered, _BATCH)


def is_large(turns: Sequence[Turn]) -> bool:
    """Only a large deck of words gains from workers. Pictures have threads of their own."""
    return len(turns) >= LARGE_DECK and not any(turn.entry.card.art for turn in turns)


def all_fronts(
    layout: CardLayout, turns: Sequence[Turn], lettering: Lettering | None, workers: Workers
) -> Generator[tuple[Turn, list[Face]], None, None]:
    """Each card with its fronts. Any `lettering` takes the words of those that a worker could have made.

    The workers are dismissed when it is closed.
    """
    assets, is_shared = layout.assets, is_large(turns)
    if is_shared:
        workers.hire(len(turns) // CARDS_EACH)
    if is_shared and workers.count:
        workers.give(_order(assets, turns, bool(lettering)))
    else:
        workers.dismiss()
    waiting: dict[int, _Batch] = {}
    ready: Mapping[int, ReadyFront] = {}
    try:
        for place, turn in enumerate(turns):
            if place % _BATCH == 0:
                waiting |= {batch.start: batch for batch in workers.results()}
                if place in waiting and all(start in waiting for start in range(place, len(turns), _BATCH)):
                    workers.dismiss()
                    ready, waiting = _taken(list(waiting.values()), layout, lettering), {}
            if place in ready:
                yield turn, [layout.adopt(turn.entry, ready[place])]
                continue
            findings = len(layout.findings)
            fronts = layout.fronts(turn.entry, turn.values)
            if lettering and len(fronts) == 1 and len(layout.findings) == findings:
                fronts[0].items = lettering.ahead(fronts[0].items)
            yield turn, fronts
    finally:
        workers.dismiss()


def _taken(batches: list[_Batch], layout: CardLayout, lettering: Lettering | None) -> dict[int, ReadyFront]:
    """None of their fronts, in the rare case that they gave some glyph another code than the build would."""
    latest = {batch.worker: batch for batch in batches}.values()
    if lettering and not lettering.adopt(batch.codebook for batch in latest):
        return {}
    layout.assets.read_elsewhere.update(*(batch.files for batch in latest))
    return {place: front for batch in batches for place, front in batch.fronts.items()}
