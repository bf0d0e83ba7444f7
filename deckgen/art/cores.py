"""How many cores a command may use."""

import os

CORES_VARIABLE = "DECKGEN_CORES"


def usable_cores() -> int:
    stated = os.environ.get(CORES_VARIABLE, "")
    if stated.isdecimal():
        return int(stated)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
