"""Processes that share a simulation's fights.

The standard pools will not do: one cannot stop a job that is running, and the other waits for ever if a process dies.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import get_context
from typing import Any, TypeVar

T = TypeVar("T")
_SAFE_PATH = "PYTHONSAFEPATH"


@contextmanager
def _for_workers() -> Iterator[None]:
    """What a process inherits as it starts. It ignores Ctrl-C, so that only this one answers."""
    with ExitStack() as undo:
        undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        if sys.platform == "win32":
            from ctypes import windll

            windll.kernel32.SetConsoleCtrlHandler(None, True)
            undo.callback(windll.kernel32.SetConsoleCtrlHandler, None, False)
        if not os.environ.get(_SAFE_PATH):
            # A process is spawned by `python -c`, which would look for its first imports in the working folder.
            os.environ[_SAFE_PATH] = "1"
            undo.callback(os.environ.pop, _SAFE_PATH)
        yield


def _work(pipe: Any) -> None:
    """Answer each job with its result or its error, for as long as the other end is there."""
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                answer = job()
            except Exception as error:
                answer = error
            pipe.send(answer)


def _results(pipes: list[Any], jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
    from multiprocessing.connection import wait

    waiting, busy = enumerate(jobs), dict[Any, int]()
    early, due = dict[int, T | Exception](), 0
    while True:
        try:
            for pipe, (number, job) in zip([pipe for pipe in pipes if pipe not in busy], waiting, strict=False):
                pipe.send(job)
                busy[pipe] = number
            if not busy:
                return
            ready: list[Any] = wait(list(busy))
            early |= {busy.pop(pipe): pipe.recv() for pipe in ready}
        except (EOFError, OSError):
            raise OSError("A process that shared the fights was stopped") from None
        while due in early:
            if isinstance(answer := early.pop(due), Exception):
                raise answer
            yield answer
            due += 1


@contextmanager
def shared(workers: int) -> Iterator[Callable[[Iterable[Callable[[], T]]], Iterator[T]]]:
    """Gives a function that does jobs on so many processes, and gives their results in order.

    The processes are killed at the end, whatever they are doing.
    """
    context, pipes = get_context("spawn"), []
    with ExitStack() as ending:
        with _for_workers():
            for _ in range(workers):
                ours, theirs = context.Pipe()
                pipes.append(ending.enter_context(ours))
                process = context.Process(target=_work, args=(theirs,), daemon=True)
                with theirs:
                    process.start()
                ending.callback(process.join)
                ending.callback(process.kill)
        yield partial(_results, pipes)
