"""Fresh Python processes that do a share of a build's work, on the other cores."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from card_data.common.cores import machine_cores

T = TypeVar("T")
# Unlike multiprocessing, this never runs the caller's script again, and imports nothing from a deck's folder.
_WORKER = """
import gc, pickle, sys
gc.disable()
sys.path.insert(0, sys.argv[1])
sys.stdout.buffer.write(pickle.dumps(pickle.loads(sys.stdin.buffer.read())(), pickle.HIGHEST_PROTOCOL))
"""


def usable_cores() -> int:
    stated = os.environ.get("DECKGEN_CORES", "")
    return int(stated) if stated.isdecimal() else machine_cores()


@contextmanager
def worker(order: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Gives a function that waits for the order's result, or gives None if the worker failed. The order is pickled."""
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError:
        yield lambda: None
        return

    def result() -> T | None:
        assert process.stdout
        with suppress(EOFError, pickle.UnpicklingError):
            made: T = pickle.load(process.stdout)
            return made
        return None

    with process:
        try:
            assert process.stdin
            with suppress(OSError), process.stdin:
                pickle.dump(order, process.stdin, pickle.HIGHEST_PROTOCOL)
            yield result
        finally:
            process.kill()
