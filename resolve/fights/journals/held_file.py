"""A file that one process holds, and adds to so that a kill or a full disk leaves it whole."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import Problem
from card_data.common.locking import open_locked
from card_data.reading.rosters.json_lines import has_too_many_values
from resolve.errors import Illegal


def make_private(path: Path) -> None:
    """Leave a file or a folder to its owner alone. Some disks have no permissions, and only the owner can set them."""
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & 0o700)


class HeldFile:
    """No other process can hold it until `close`. If one still does after `wait` seconds, `busy` is raised."""

    def __init__(self, path: Path, wait: float, busy: Problem) -> None:
        self.path = path
        self._stuck: OSError | None = None
        self._file = open_locked(path, wait, busy)

    @property
    def size(self) -> int:
        """Its length in bytes."""
        return os.fstat(self._file.fileno()).st_size

    def cut(self, size: int) -> None:
        """Drop whatever lies past `size` bytes."""
        self._file.truncate(size)

    def add(self, data: bytes, then: Callable[[], object] | None = None) -> None:
        """Put bytes on disk, and `then` do what goes with them. If either fails, the file is as it was."""
        if self._stuck:
            raise self._stuck
        size = self.size
        self._check_readable(size, data)
        if not size:
            make_private(self.path)
        try:
            self._write(data)
            if not size:
                self._keep_name()
            if then:
                then()
        except BaseException:
            try:
                self.cut(size)
            except OSError as worse:
                self._stuck = OSError(worse.errno, worse.strerror, str(self.path))
            raise

    def _check_readable(self, size: int, data: bytes) -> None:
        """Nothing is written that would keep the file from opening again."""
        if size + len(data) > limits.JOURNAL_BYTES:
            message = f"{self.path.name} would be past the limit of {limits.JOURNAL_BYTES // 2**20} MiB."
            raise Illegal(message, "Move it aside, and start a new one.")
        if has_too_many_values(data):
            message = f"A line of {self.path.name} would be past the limit of {limits.JOURNAL_VALUES:,} values."
            raise Illegal(message, "Use a kit with fewer cards.")

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from None

    def _keep_name(self) -> None:
        """A new file's name is on disk only when its folder is. Windows needs no such step."""
        with suppress(OSError):
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()
