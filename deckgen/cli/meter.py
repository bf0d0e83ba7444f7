"""Shows how far a long task has come."""

import sys
import time
from contextlib import ExitStack

from card_data.common.console import is_terminal
from card_data.common.errors import printable
from card_data.common.waiting import PATIENCE, waiting

_REDRAW = 0.1
_LOG_PATIENCE = 2.0  # seconds that one task must last to get a line in a log
_LOG_PAUSE = 5.0


class Meter:
    """Progress on standard error. On a terminal it is one line, which is wiped at the end.

    In a log or a pipe only a task that is slow by itself gets lines, and its last one says that it is done.
    """

    def __init__(self) -> None:
        self._terminal = is_terminal(sys.stderr)
        self._next = time.monotonic() + PATIENCE
        self._reading = ExitStack()  # what comes before the first count
        self._task, self._done, self._shown = "", 0, 0

    def __call__(self, task: str, done: int, total: int) -> None:
        now = time.monotonic()
        if not self._terminal and (task != self._task or done < self._done):
            self._next, self._shown = now + _LOG_PATIENCE, 0
        self._task, self._done = task, done
        if self._terminal:
            is_due = now >= self._next
        else:
            is_due = bool(self._shown) if done == total else now >= self._next
        if not is_due:
            return
        self._reading.close()
        line = printable(f"{task}: {done:,} of {total:,} ({done * 100 // max(total, 1)}%)")
        sys.stderr.write(f"\r{line:{self._shown}}" if self._terminal else f"{line}\n")
        sys.stderr.flush()
        self._next, self._shown = now + (_REDRAW if self._terminal else _LOG_PAUSE), len(line)

    def __enter__(self) -> "Meter":
        self._reading.enter_context(waiting())
        return self

    def __exit__(self, *exception: object) -> None:
        self._reading.close()
        if self._terminal and self._shown:
            sys.stderr.write(f"\r{'':{self._shown}}\r")
            sys.stderr.flush()
