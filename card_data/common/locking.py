"""Holding a file against other processes. The system lets go when the file is closed, or its process dies."""

import errno
import os
import sys
import time
from io import FileIO
from pathlib import Path

from card_data.common.errors import InputError, Problem

if sys.platform == "win32":
    import msvcrt

    # Windows locks bytes, and bars readers from them too, so the byte that is locked lies past the end of any file.
    _FAR_BYTE = 2**30

    def _lock(descriptor: int) -> None:
        os.lseek(descriptor, _FAR_BYTE, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


_HELD = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)


def open_locked(path: Path, wait: float, busy: Problem) -> FileIO:
    """A file, open for adding to, that no other caller can open so until it is closed. A new one is the owner's alone.

    If another still holds it after `wait` seconds, `busy` is raised. A lock stays with its file and not with the name,
    so to guard a file that is replaced whole, lock another that never is.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    file = FileIO(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600))
    try:
        deadline = time.monotonic() + wait
        while _is_held(file):
            if time.monotonic() >= deadline:
                raise InputError(busy)
            time.sleep(0.02)
    except BaseException:
        file.close()
        raise
    return file


def _is_held(file: FileIO) -> bool:
    try:
        _lock(file.fileno())
    except OSError as error:
        return error.errno in _HELD  # some network folders have no locks, and to work there unguarded beats not at all
    return False
