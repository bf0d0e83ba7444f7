"""Reading files within their limits, and writing them so that a failure leaves the old ones whole."""

import os
import re
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

from card_data.common import limits
from card_data.common.errors import InputError, Problem, Remedy

if sys.platform == "win32":
    from card_data.common import windows

_PART = re.compile(r"\.([0-9]{1,10})-[0-9]+\.part")
_PARTS_MADE = count()
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp")
FONT_ENDINGS = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_ABANDONED = 3600  # seconds after which an unfinished file is deleted, even if its process's number is in use
_PATIENCE = 2 if sys.platform == "win32" else 0  # seconds: a virus scanner looks at each new file for a moment
_T = TypeVar("_T")
_SUPPOSED: ContextVar[Mapping[str, bytes] | None] = ContextVar("supposed", default=None)


@contextmanager
def supposing(files: Mapping[Path, bytes]) -> Iterator[None]:
    """Read as if these had been written, so that a change can be judged before it is saved."""
    before = _SUPPOSED.set({os.path.realpath(path): data for path, data in files.items()})
    try:
        yield
    finally:
        _SUPPOSED.reset(before)


def supposed(path: Path) -> bytes | None:
    files = _SUPPOSED.get()
    return files.get(os.path.realpath(path)) if files else None


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """A user's file, refused if it is missing, unreadable or too large."""
    if (data := supposed(path)) is not None:
        return data
    with _opened(path, most) as file:
        return file.read()


def check_readable(path: Path, most: int) -> None:
    """The same refusals, for a file that a library will read only parts of."""
    with _opened(path, most):
        pass


@contextmanager
def _opened(path: Path, most: int) -> Iterator[BinaryIO]:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(Problem("file", "This is not a file.", "Name the file itself.", str(path)))
        if status.st_size > most:
            message = f"The file is past the limit of {most // 2**20} MiB."
            raise InputError(Problem("limit", message, "Make it smaller.", str(path)))
        with _patiently(lambda: path.open("rb")) as file:
            yield file
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(Problem("file", f"Cannot read it: {reason}.", _how_to_read(path, error), str(path))) from None


def _how_to_read(path: Path, error: Exception) -> str:
    if isinstance(error, PermissionError):
        return "If it is open in another program, close it; or make a copy that you may read."
    return (isinstance(error, FileNotFoundError) and meant_instead(path)) or "Check the name."


def meant_instead(path: Path) -> str:
    """A fix that names the file which a missing one was probably meant for, if there is such."""
    with suppress(OSError):
        for name in sorted(os.listdir(path.parent)):
            if name == f"{path.name}.txt":
                return f"There is a {name}: Notepad adds .txt unless you save as All files. Rename that."
            if name.rpartition(".")[0] == path.name:
                return f"There is a {name}, whose ending your computer may hide. Name that."
            # A terminal splits a name at its spaces, and Windows' does so even within single quotes.
            if f" {name}".endswith(" " + path.name.strip("'")):
                return Remedy(f'If you mean "{name}", type it so, in double quotes.', "Check the name.")
    return ""


def _patiently(action: Callable[[], _T]) -> _T:
    """On Windows, reading a file and replacing it shut each other out, and a watcher reads just when we write."""
    end = time.monotonic() + _PATIENCE
    while time.monotonic() < end:
        with suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _sweep(folder: Path) -> None:
    """Delete the unfinished files that a killed run left behind."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if part := _PART.fullmatch(name):
                with suppress(OSError):
                    age = time.time() - (folder / name).lstat().st_mtime
                    if age > _ABANDONED or not _is_running(int(part[1])):
                        (folder / name).unlink()


def _is_running(process: int) -> bool:
    if sys.platform == "win32":
        return windows.is_running(process)
    try:
        os.kill(process, 0)
    except PermissionError:
        return True
    except (OSError, OverflowError):
        return False
    return True


def _check_replaceable(path: Path) -> None:
    """A file may be read-only, or open in a viewer. That must show before any other is replaced."""
    if sys.platform == "win32":
        windows.check_replaceable(path)
    else:
        path.open("r+b").close()


def write_files(files: Mapping[Path, bytes], private: bool = False, check: Callable[[], None] = lambda: None) -> None:
    """Write them all, or leave every earlier file as it was. An `OSError` names the file that failed.

    Only their owner may read `private` files. `check` may raise, at the last moment before any is replaced.
    """
    for folder in {path.parent for path in files}:
        _sweep(folder)
    staged: dict[Path, Path] = {}

    def put(path: Path, is_first: bool) -> None:
        if is_first:
            check()
        with _blamed_on(path):
            staged[path].replace(path)

    try:
        for path, data in files.items():
            with _blamed_on(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = path.with_name(f".{os.getpid()}-{next(_PARTS_MADE)}.part")
                staged[path].unlink(missing_ok=True)  # a link of that name would be written through
                with open(staged[path], "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        for path in filter(Path.exists, files):
            with _blamed_on(path):
                _patiently(partial(_check_replaceable, path))
        for number, path in enumerate(staged):
            _patiently(partial(put, path, number == 0))
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink()
