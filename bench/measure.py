"""Measures whole processes, in pairs that take turns so that both see the same machine."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def once(command: Command, status: int = 0, lines: bytes = b"") -> Cost:
    """Wall time and peak memory. Any other exit status than `status` stops the benchmark."""
    with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as said:
        typed.write(lines)
        typed.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=typed, stdout=subprocess.DEVNULL, stderr=said)
        _, ended, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(ended)
        if process.returncode != status:
            said.seek(0)
            sys.exit(f"{command} ended with {process.returncode}:\n{said.read().decode()[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def memory(command: Command) -> float:
    """The sum of the peaks of a process and all that it starts, in MiB. Watching takes time, so it is a run apart."""
    peaks: dict[int, int] = {}
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                for each in (process, *process.children(recursive=True)):
                    peaks[each.pid] = max(peaks.get(each.pid, 0), each.memory_info().rss)
            time.sleep(0.002)
    return sum(peaks.values()) / 2**20


def forget_pictures() -> None:
    shutil.rmtree(os.environ["DECKGEN_CACHE"], ignore_errors=True)


def cold(command: Command) -> Cost:
    forget_pictures()
    return once(command)


def paired(ours: Command, peer: Command, runs: int) -> tuple[Cost, Cost]:
    """The medians of each, after one run to warm the system's caches. Our cache of pictures starts empty each time."""
    costs = [(cold(ours), cold(peer)) for _ in range(runs + 1)][1:]
    first, second = (Cost(*map(median, zip(*side, strict=True))) for side in zip(*costs, strict=True))
    return first, second
