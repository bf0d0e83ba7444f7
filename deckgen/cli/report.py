"""What `deckgen` says on the terminal."""

import json
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from card_data.common.errors import Problem, printable

if TYPE_CHECKING:
    from deckgen.pipeline.batch import Result

_PATIENCE = 1.0  # seconds of work before progress shows


def say(text: str) -> None:
    print(printable(text), flush=True)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def show(result: "Result") -> None:
    for problem in result.problems:
        complain(str(problem))
    for output in result.outputs:
        say(f"Wrote {output.path}\n  {output.summary}")
    if not result.outputs:
        say("No card has changed, so nothing was written.")
    elif errors := sum(problem.severity == "error" for problem in result.problems):
        say(f"This is a draft with {errors} error{'s' * (errors > 1)}. Do not print it on card stock.")


def show_check(problems: Sequence[Problem], as_json: bool) -> bool:
    """Print the problems. True if none is an error."""
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print(json.dumps({"version": 1, "ok": not errors, "problems": [asdict(problem) for problem in problems]}))
        return not errors
    for problem in problems:
        say(str(problem))
    warnings = len(problems) - errors
    counts = f"{errors} error{'s' * (errors != 1)}, {warnings} warning{'s' * (warnings != 1)}."
    say(counts if problems else "No problems found.")
    return not errors


class Meter:
    """Shows progress on standard error once the work has lasted a while: in place on a terminal, else in lines."""

    def __init__(self) -> None:
        self._next = time.monotonic() + _PATIENCE
        self._terminal, self._shown = sys.stderr.isatty(), 0

    def __call__(self, task: str, done: int, total: int) -> None:
        if (now := time.monotonic()) < self._next:
            return
        self._next = now + (0.1 if self._terminal else 2)
        line = printable(f"{task}: {done:,} of {total:,} ({done * 100 // total}%)")
        sys.stderr.write(f"\r{line:{self._shown}}" if self._terminal else f"{line}\n")
        sys.stderr.flush()
        self._shown = len(line) if self._terminal else 0

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._shown:
            sys.stderr.write(f"\r{'':{self._shown}}\r")
