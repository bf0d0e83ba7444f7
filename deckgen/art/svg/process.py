"""Runs resvg in a child process, which can be stopped, and whose end does not take the build with it."""

import marshal
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from card_data.common import limits
from card_data.common.errors import counted
from deckgen.art.errors import ArtError, undrawable
from deckgen.art.svg import child

# On Windows, Ctrl-C is not noticed during a wait, so every wait is a short one.
POLL_SECONDS = 0.1
_PATIENCE = 6  # the limit is of processor time; a busy machine gets this many times as long by the clock
_FIX = "Simplify its filters and patterns, or save it as PNG."
_cores = threading.Semaphore(os.cpu_count() or 1)
_thread = threading.local()

# The child is kept out of the terminal's group: on Ctrl-C it is stopped from here, and is not taken to have failed.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    _OUT_OF_TIME = 1816  # ERROR_NOT_ENOUGH_QUOTA
else:
    _APART = {"process_group": 0}
    _OUT_OF_TIME = -signal.SIGXCPU


def stop_on(event: threading.Event) -> None:
    """Once the event is set, whatever this thread draws ends at once in `CancelledError`."""
    _thread.stop = event


def _check_stop() -> None:
    if hasattr(_thread, "stop") and _thread.stop.is_set():
        raise CancelledError


@contextmanager
def holding(lock: "threading.Lock | threading.Semaphore") -> Iterator[None]:
    """Like `with lock`, but the wait can be stopped."""
    while not lock.acquire(timeout=POLL_SECONDS):
        _check_stop()
    try:
        yield
    finally:
        lock.release()


def run_resvg(arguments: dict[str, Any], seconds: int) -> bytes | ArtError:
    """The PNG that `resvg_py.svg_to_bytes` gives for these arguments, or why there is none."""
    spec = find_spec("resvg_py")
    assert spec and spec.origin, "resvg-py is a dependency"
    request = marshal.dumps((str(Path(spec.origin).parents[1]), seconds, limits.SVG_MEMORY_BYTES, arguments))
    with holding(_cores):
        status, png = _run(request, seconds * _PATIENCE)
    if status == 0:
        return png
    if status == _OUT_OF_TIME:
        return ArtError(f"Drawing it goes past the limit of {counted(seconds, 'second')}.", _FIX)
    if status in (1, child.REFUSED):
        return undrawable()
    return ArtError(f"Drawing it goes past the limit of {limits.SVG_MEMORY_BYTES // 2**20:,} MiB of memory.", _FIX)


def _run(request: bytes, patience: float) -> tuple[int, bytes]:
    # With -I and -S, nothing is imported from a deck's folder or from the user's own script.
    command, pipe = [sys.executable, "-I", "-S", child.__file__], subprocess.PIPE
    deadline = time.monotonic() + patience
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, **_APART) as process:
        try:
            assert process.stdin
            with suppress(OSError), process.stdin:  # if it has ended already, its status says why
                process.stdin.write(request)
            process.stdin = None
            while time.monotonic() < deadline:
                _check_stop()
                with suppress(subprocess.TimeoutExpired):
                    png, _ = process.communicate(timeout=POLL_SECONDS)
                    return process.returncode, png
            return _OUT_OF_TIME, b""
        finally:
            process.kill()
            process.wait()
