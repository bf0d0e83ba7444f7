"""The processes that share a simulation."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from multiprocessing import active_children

import pytest
from systems import needs_ctrl_c
from table_support import write

from resolve.analysis.workers import shared

BUSY = """
import os, time
from card_data.common import console
from resolve.analysis.workers import shared

def job():
    os.write(1, b"busy\\n")
    time.sleep(600)

def main():
    with shared(2) as results:
        print("started", flush=True)
        list(results([job] * 5))

if __name__ == "__main__":
    console.run(main)
"""


def test_results_and_errors_come_in_the_order_of_the_jobs():
    with shared(2) as results:
        assert list(results([partial(time.sleep, 0.2), *(partial(abs, -n) for n in range(3))])) == [None, 0, 1, 2]
        with pytest.raises(ValueError, match="first"):
            list(results([partial(int, "first"), partial(int, "second")]))
    assert active_children() == []


def test_a_process_that_dies_is_an_error_and_stops_the_rest():
    with pytest.raises(OSError, match="was stopped"), shared(2) as results:
        list(results([partial(time.sleep, 600), partial(os._exit, 1)]))
    assert active_children() == []


@needs_ctrl_c
@pytest.mark.parametrize("lines", [1, 3], ids=["starting", "busy"])
def test_ctrl_c_stops_every_process_at_once(lines):
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, write("busy.py", BUSY)], start_new_session=True, **pipes) as process:
        try:
            assert all(process.stdout.readline() for _ in range(lines))
            os.killpg(process.pid, signal.SIGINT)
            _, error = process.communicate(timeout=30)  # the pipes stay open while any of the processes lives
        finally:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, len(error.splitlines()), b"Stopped" in error) == (1, 1, True)
