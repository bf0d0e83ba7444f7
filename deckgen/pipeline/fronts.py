"""Lays out a deck's fronts in order, and shares a large deck among the cores.

The build takes the first share, and a worker each of the others. A worker leaves out any card that has a fault or
continues, and the build does that one itself. The bytes of the PDF never depend on who did what.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from card_data.model.kit import Kit
from card_data.reading.toml.document import Document
from deckgen.drawing.face import Face
from deckgen.layout.assets import Assets
from deckgen.layout.cards.faces import CardLayout, ReadyFront
from deckgen.layout.fighters.seats import Seat
from deckgen.pdf.images import Images
from deckgen.pdf.lettering import Codebook, Lettering
from deckgen.pdf.writer import Writer
from deckgen.pipeline.choosing import Turn
from deckgen.pipeline.workers import usable_cores, worker

CARDS_EACH = 1000  # the fewest that are worth a core of their own
_HEAD_START = 600  # cards that the build lays out while a worker starts
_MOST_CORES = 6  # by then, reading and writing take most of the time


class _Share(NamedTuple):
    """Fronts by their place in the share, with the files that they read and the codes that they were lettered in."""

    fronts: dict[int, ReadyFront]
    files: set[Path]
    codebook: Codebook


def _lay_out(
    kit: Kit, low_ink: bool, seats: tuple[Seat, ...], picked: frozenset[str], turns: Sequence[Turn], is_lettered: bool
) -> _Share | None:
    """A worker's job."""
    layout = CardLayout(Assets(kit, low_ink, seats, []), draft=False, picked=picked)
    lettering, fronts = Writer(Images(), 0).lettering, {}
    for place, turn in enumerate(turns):
        if front := layout.ready_front(turn.entry, turn.values):
            fronts[place] = front
            if is_lettered:
                front.face.items = lettering.ahead(front.face.items)
        if layout.assets.has_pictures or layout.problems or layout.assets.typesetter.problems:
            return None  # these belong to no one card, so the build must meet them itself
    return _Share(fronts, layout.assets.files, lettering.codebook())


def _order(layout: CardLayout, turns: Sequence[Turn], is_lettered: bool) -> Callable[[], _Share | None]:
    """Where the cards were written matters only to faults, and would take as long to send as the cards."""
    assets, kit = layout.assets, layout.assets.kit
    bare = {id(entry): entry._replace(places=()) for entry in kit.entries}
    layers = tuple(Document(layer.path, "", {**layer.data, "card": []}) for layer in kit.layers)
    kit = replace(kit, entries=tuple(bare.values()), layers=layers)
    turns = [turn._replace(entry=bare[id(turn.entry)]) for turn in turns]
    return partial(_lay_out, kit, assets.low_ink, assets.seats, layout.picked, turns, is_lettered)


def is_large(turns: Sequence[Turn]) -> bool:
    """Only a large deck of words gains from workers. Pictures have threads of their own."""
    return len(turns) >= 2 * CARDS_EACH and not any(turn.entry.card.art for turn in turns)


def all_fronts(
    layout: CardLayout, turns: Sequence[Turn], lettering: Lettering | None
) -> Generator[tuple[Turn, list[Face]], None, None]:
    """Each card with its fronts. Any `lettering` takes the words of those that a worker could have made.

    The workers are stopped when it is closed.
    """
    cores = max(1, min(usable_cores(), _MOST_CORES, len(turns) // CARDS_EACH)) if is_large(turns) else 1
    each = (len(turns) - _HEAD_START) // cores
    own = len(turns) - each * (cores - 1)
    shares = [turns[own + number * each :][:each] for number in range(cores - 1)]
    with ExitStack() as stack:
        results = [stack.enter_context(worker(_order(layout, share, bool(lettering)))) for share in shares]
        yield from _fronts(layout, turns[:own], lettering, None)
        for share, result in zip(shares, results, strict=True):
            yield from _fronts(layout, share, lettering, result())


def _fronts(
    layout: CardLayout, turns: Sequence[Turn], lettering: Lettering | None, made: _Share | None
) -> Iterator[tuple[Turn, list[Face]]]:
    """What was `made` is passed over in the rare case that it gave some glyph another code than the build would."""
    ready = {}
    if made and (not lettering or lettering.adopt(made.codebook)):
        ready = made.fronts
        layout.assets.read_elsewhere.update(made.files)
    for place, turn in enumerate(turns):
        if place in ready:
            yield turn, [layout.adopt(ready[place])]
            continue
        findings = len(layout.findings)
        fronts = layout.fronts(turn.entry, turn.values)
        if lettering and len(fronts) == 1 and len(layout.findings) == findings:
            fronts[0].items = lettering.ahead(fronts[0].items)
        yield turn, fronts
