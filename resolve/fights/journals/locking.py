"""Holding a file against other processes. The system lets go when the file is closed, or its process dies."""

import errno
import os
import sys
import time

# Windows locks bytes, and bars readers from them too, so the byte that is locked lies past the end of any journal.
_FAR_BYTE = 2**30
_HELD = (errno.EACCES, errno.EAGAIN, errno.EDEADLK)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, _FAR_BYTE, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def hold(descriptor: int, wait: float) -> bool:
    """Take an open file's lock, waiting some seconds for it. False if another process keeps it."""
    deadline = time.monotonic() + wait
    while True:
        try:
            _lock(descriptor)
        except OSError as error:
            if error.errno not in _HELD:
                return True  # some network folders have no locks, and a fight there is better than none
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.02)
        else:
            return True
