"""Lays out a large deck's fronts on the other cores.

Each worker is a fresh Python that gets the kit in a file, starts from the deck's end, and appends fronts to a file of
its own. The build starts from the beginning and takes whatever is ready when it gets there. It never waits, so a slow
or dead worker costs only time. A worker leaves out any card with a fault, and the build finds that for itself.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from card_data.model.kit import Entry, Kit
from deckgen.layout.assets import Assets
from deckgen.layout.cards import CardLayout, ReadyFront
from deckgen.layout.seats import Seat

CORES_VARIABLE = "DECKGEN_CORES"
_MOST_WORKERS = 5  # by then, reading and writing take most of the time
_BATCH = 100  # cards
_LINKED = 6  # batches that share their words and fonts. A longer chain sends less, but both sides hold all of it
_START = (
    "import gc, sys; gc.disable(); sys.path.insert(0, sys.argv[1]);"
    "from card_data.common.quick_start import skip_plugin_search; skip_plugin_search();"
    "from deckgen.pipeline.workers import work; work(*sys.argv[2:])"
)
# A card, and the values that the build sets for this copy of it.
Wanted = tuple[Entry, Mapping[str, str]]


class _Order(NamedTuple):
    kit: Kit
    low_ink: bool
    seats: tuple[Seat, ...]
    wanted: Sequence[Wanted]
    workers: int
    batch: int


class _Batch(NamedTuple):
    """Fronts by their place in the deck, and the files that were read for them."""

    fronts: dict[int, ReadyFront]
    files: set[Path]


def worker_count(most: int) -> int:
    stated = os.environ.get(CORES_VARIABLE, "")
    if stated.isdecimal():
        cores = int(stated)
    else:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(0, min(cores - 1, most, _MOST_WORKERS))


class _Feed:
    """One worker's batches, each after its length."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._count = file, 0

    def batches(self) -> Iterator[_Batch]:
        """Those that are whole, and were not given before."""
        while True:
            start, length = self._file.tell(), self._file.read(8)
            if len(length) < 8 or os.fstat(self._file.fileno()).st_size < start + 8 + int.from_bytes(length):
                self._file.seek(start)
                return
            if self._count % _LINKED == 0:
                self._unpickler = pickle.Unpickler(self._file)
            self._count += 1
            yield self._unpickler.load()


class Workers:
    """`files` are those that they read."""

    def __init__(self) -> None:
        self.files: set[Path] = set()
        self._feeds: list[_Feed] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._have_met = False
        self._ready: dict[int, ReadyFront] = {}

    def front(self, place: int) -> ReadyFront | None:
        """The front at that place in the deck, if a worker has laid it out. Ask for the places in order."""
        if place % _BATCH == 0 and not self._have_met:
            for feed in self._feeds:
                for fronts, files in feed.batches():
                    self._ready |= fronts
                    self.files |= files
            self._have_met = place in self._ready
            if self._have_met:
                for process in self._processes:
                    process.kill()  # all that they could still do is behind the build
        return self._ready.pop(place, None)

    def start(self, order: _Order, stack: ExitStack) -> None:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="deckgen-", ignore_cleanup_errors=True)))
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        for number in range(order.workers):
            results = folder / str(number)
            results.touch()
            self._feeds.append(_Feed(stack.enter_context(results.open("rb", buffering=0))))
            # With -P, nothing is imported from a deck's folder. The user's own script is never run.
            command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]), str(folder), str(number)]
            quiet = subprocess.DEVNULL
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, creationflags=flags)
            self._processes.append(stack.enter_context(process))
            stack.callback(process.kill)
        # This overlaps their imports. The end of a worker's input tells it that the order is whole.
        with (folder / "order").open("wb") as file:
            pickle.dump(order, file, pickle.HIGHEST_PROTOCOL)
        for process in self._processes:
            assert process.stdin
            process.stdin.close()


@contextmanager
def working_ahead(assets: Assets, wanted: Sequence[Wanted], count: int) -> Iterator[Workers]:
    """They are stopped, and their files removed, however the block ends."""
    workers = Workers()
    with ExitStack() as stack:
        with suppress(OSError):  # with no room for files or processes, the build does it all
            workers.start(_Order(assets.kit, assets.low_ink, assets.seats, wanted, count, _BATCH), stack)
        yield workers


def work(folder: str, number: str) -> None:
    """A worker's whole life."""
    if hasattr(os, "nice"):
        os.nice(5)  # on a busy machine, it must not slow the build that it serves
    sys.stdin.buffer.read()
    with Path(folder, "order").open("rb") as file:
        kit, low_ink, seats, wanted, workers, batch = pickle.load(file)
    layout, packed = CardLayout(Assets(kit, low_ink, seats, []), draft=False), BytesIO()
    with Path(folder, number).open("ab", buffering=0) as results:
        for count, start in enumerate(list(reversed(range(0, len(wanted), batch)))[int(number) :: workers]):
            if count % _LINKED == 0:
                pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
            places = range(start, min(start + batch, len(wanted)))
            fronts = {place: front for place in places if (front := layout.ready_front(*wanted[place]))}
            if layout.assets.has_pictures or layout.problems or layout.assets.typesetter.problems:
                return  # these belong to no one card, so the build must meet them itself
            pickler.dump(_Batch(fronts, layout.assets.files))
            results.write(packed.tell().to_bytes(8) + packed.getvalue())
            packed.seek(0)
            packed.truncate()
