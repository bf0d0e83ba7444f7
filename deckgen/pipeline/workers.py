"""Fresh Python processes that work ahead of a build, on the other cores.

Each gets its order in a file, and appends its results to a file of its own. The build takes whatever is ready, and
never waits, so a slow or dead worker costs only time.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

from card_data.common.cores import machine_cores

if TYPE_CHECKING:
    from subprocess import Popen

CORES_VARIABLE = "DECKGEN_CORES"
CARDS_EACH = 1500  # cards for each worker. With fewer, starting it takes as long as it saves
_MOST_WORKERS = 5  # by then, reading and writing take most of the time
_LINKED = 6  # results that share their objects. A longer chain sends less, but both sides hold all of it
_START = (
    "import gc, sys; gc.disable(); sys.path.insert(0, sys.argv[1]);"
    "from card_data.common.quick_start import skip_plugin_search; skip_plugin_search();"
    "from deckgen.pipeline import fronts, workers; workers.work(*sys.argv[2:])"
)
# Gives the results of one worker, from its number and the number of workers. It is pickled.
Order = Callable[[int, int], Iterable[object]]


def usable_cores() -> int:
    stated = os.environ.get(CORES_VARIABLE, "")
    return int(stated) if stated.isdecimal() else machine_cores()


class _Feed:
    """One worker's results, each after its length."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._count = file, 0

    def results(self) -> Iterator[Any]:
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
    """They are stopped, and their files removed, however the `with` block ends."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._folder: Path | None = None
        self._feeds: list[_Feed] = []
        self._processes: list[Popen[bytes]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.dismiss()
        self._stack.close()

    @property
    def count(self) -> int:
        return len(self._processes)

    def hire(self, wanted: int) -> None:
        """Starts more, if there are cores for them. With no room for files or processes, the build does it all."""
        with suppress(OSError):
            while self.count < min(wanted, usable_cores() - 1, _MOST_WORKERS):
                self._start()

    def _start(self) -> None:
        import subprocess
        from tempfile import TemporaryDirectory

        stack, number = self._stack, str(self.count)
        if self._folder is None:
            self._folder = Path(stack.enter_context(TemporaryDirectory(prefix="deckgen-", ignore_cleanup_errors=True)))
        (self._folder / number).touch()
        feed = _Feed(stack.enter_context((self._folder / number).open("rb", buffering=0)))
        # With -P, nothing is imported from a deck's folder. The user's own script is never run.
        command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]), str(self._folder), number]
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, creationflags=flags)
        self._processes.append(stack.enter_context(process))
        stack.callback(process.kill)
        self._feeds.append(feed)

    def give(self, order: Order) -> None:
        """The same order goes to all. The end of a worker's input tells it that the order is whole."""
        assert self._folder
        try:
            with (self._folder / "order").open("wb") as file:
                pickle.dump((order, self.count), file, pickle.HIGHEST_PROTOCOL)
        except OSError:
            self.dismiss()
        for process in self._processes:
            assert process.stdin
            process.stdin.close()

    def results(self) -> Iterator[Any]:
        """Those that are new."""
        for feed in self._feeds:
            yield from feed.results()

    def dismiss(self) -> None:
        """Stops them at once. Others can then be hired."""
        for process in self._processes:
            process.kill()
        self._folder, self._feeds, self._processes = None, [], []


def work(folder: str, number: str) -> None:
    """A worker's whole life."""
    if hasattr(os, "nice"):
        os.nice(5)  # on a busy machine, it must not slow the build that it serves
    sys.stdin.buffer.read()
    with Path(folder, "order").open("rb") as file:
        order, workers = pickle.load(file)
    packed = BytesIO()
    with Path(folder, number).open("ab", buffering=0) as results:
        for count, result in enumerate(order(int(number), workers)):
            if count % _LINKED == 0:
                pickler = pickle.Pickler(packed, pickle.HIGHEST_PROTOCOL)
            pickler.dump(result)
            results.write(packed.tell().to_bytes(8) + packed.getvalue())
            packed.seek(0)
            packed.truncate()
