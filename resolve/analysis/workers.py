"""Processes that share a simulation's fights."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
_SAFE_PATH = "PYTHONSAFEPATH"
_DEAF = (signal.SIGINT, signal.SIG_IGN)


@contextmanager
def shared(workers: int) -> Iterator[Callable[[Iterable[Callable[[], T]]], Iterator[T]]]:
    """Gives a function that does jobs on so many processes, and gives their results in order."""

    def results(jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        # Workers inherit the ignoring of Ctrl-C where they can, so that only this process answers it.
        waiting, previous = iter(jobs), signal.signal(*_DEAF)
        try:
            futures = [pool.submit(job) for job in islice(waiting, workers)]
        finally:
            signal.signal(signal.SIGINT, previous)
        futures += [pool.submit(job) for job in waiting]
        return (future.result() for future in futures)

    # A process is spawned by `python -c`, which would look for its first imports in the working folder.
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, _DEAF)
    try:
        yield results
    except BrokenExecutor:
        raise OSError("A process that shared the fights was stopped") from None
    finally:
        pool.shutdown(cancel_futures=True)
        if before is None:
            del os.environ[_SAFE_PATH]
        else:
            os.environ[_SAFE_PATH] = before
