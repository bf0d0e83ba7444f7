"""A word on the terminal during long work that cannot say how far it has come."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from card_data.common.console import is_terminal

PATIENCE = 1.0  # seconds of work before anything shows
_WORDS = "Working..."


@contextmanager
def waiting() -> Iterator[None]:
    """It is wiped at the end. Print nothing meanwhile."""
    shown = False

    def show() -> None:
        nonlocal shown
        shown = True
        print(f"\r{_WORDS}", end="", file=sys.stderr, flush=True)

    if not is_terminal(sys.stderr):
        yield
        return
    timer = Timer(PATIENCE, show)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        if shown:
            print(f"\r{'':{len(_WORDS)}}\r", end="", file=sys.stderr, flush=True)
