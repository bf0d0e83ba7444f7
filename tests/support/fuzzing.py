"""Seeded sources of mangled input. FUZZ_SECONDS runs each test for longer."""

import os
import random
import time


def rounds(quick):
    """Seeded random sources: a few in CI, or as many as there is time for."""
    end, seed = time.monotonic() + float(os.environ.get("FUZZ_SECONDS", 0)), 0
    while seed < quick or time.monotonic() < end:
        yield random.Random(seed := seed + 1)


def soup(rng, pieces, most):
    return "".join(rng.choices(pieces, k=rng.randint(0, most)))


def mangled(rng, data):
    """The bytes with a few changed, repeated or cut out."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        length = rng.choice([1, 1, 2, 4, 20])
        data[at : at + length] = rng.choice([b"", rng.randbytes(length), b"\xff" * length, data[at : at + length] * 2])
    return bytes(data)
