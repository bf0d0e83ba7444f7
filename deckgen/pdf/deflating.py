"""Deflates a document's streams on another core, while its later pages are painted."""

import zlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

_LEVEL = 3
# A thread waits up to 5 ms for its turn between two streams, so one thread cannot keep up with small ones.
_THREADS = 4
_SMALL = 2048
_AT_FIRST = 2**19  # bytes that are deflated in line, so that a small document starts no thread


class Deflater:
    def __init__(self) -> None:
        self._pool, self._total = ThreadPoolExecutor(_THREADS), 0

    def deflate(self, content: bytes) -> Callable[[], bytes]:
        """Gives a function that waits for the result."""
        self._total += len(content)
        if len(content) < _SMALL or self._total < _AT_FIRST:
            data = zlib.compress(content, _LEVEL)
            return lambda: data
        work: Future[bytes] = self._pool.submit(zlib.compress, content, _LEVEL)
        return work.result

    def close(self) -> None:
        self._pool.shutdown()
