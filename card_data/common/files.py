"""Reading text as people save it, and writing files so that a failure leaves the old ones whole."""

import codecs
import os
import re
import stat
import sys
import time
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from card_data.common import limits
from card_data.common.errors import InputError, Problem

_PART = re.compile(r"\.([0-9]{1,10})-[0-9]+\.part")
_PARTS_MADE = count()
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".svg")
_ABANDONED = 3600  # seconds after which an unfinished file is deleted, even if its process's number is in use
_QUERY_LIMITED_INFORMATION, _ACCESS_DENIED = 0x1000, 5


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """A user's file, refused if it is missing, unreadable or too large."""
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
        with path.open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        fix = "Check the name."
        if os.path.isfile(f"{path}.txt"):
            fix = f"There is a {path.name}.txt: Notepad adds .txt unless you save as All files. Rename that."
        raise InputError(Problem("file", f"Cannot read it: {reason}.", fix, str(path))) from None


def read_text(path: Path) -> tuple[str, str]:
    """A user's text with plain newlines and composed accents, and the encoding that it was in."""
    data = read_bytes(path)
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data[1:64:2].count(0) > len(data[:64]) // 4:
        encodings = ["utf-16-le"]
    elif data[0:64:2].count(0) > len(data[:64]) // 4:
        encodings = ["utf-16-be"]
    else:
        encodings = ["utf-8-sig", "windows-1252"]
    for encoding in encodings:
        if encoding == "windows-1252" and re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xa6]", data):
            line = data.decode("utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
            message = "The file is UTF-8, but this line has a character in another encoding."
            raise InputError(Problem("file", message, "Type its accents and quotes again.", str(path), line))
        with suppress(UnicodeError):
            text = data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
            if "\0" in text:
                line = text.partition("\0")[0].count("\n") + 1
                raise InputError(
                    Problem("file", "This is not text: it has a NUL character.", "Save it as UTF-8.", str(path), line)
                )
            return unicodedata.normalize("NFC", text.lstrip("\ufeff")), encoding
    raise InputError(Problem("file", "This is not text in a known encoding.", "Save it as UTF-8.", str(path)))


def not_utf_8(path: Path) -> Problem:
    """The warning for a file whose encoding had to be guessed."""
    message = "The file is not UTF-8, and was read as Windows-1252."
    return Problem("encoding", message, "If accents look wrong, save it as UTF-8.", str(path), severity="warning")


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
    if sys.platform == "win32":  # where os.kill would end the process, whatever the signal
        import ctypes

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        handle = kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, process)
        if handle:
            kernel.CloseHandle(handle)
        return bool(handle) or ctypes.get_last_error() == _ACCESS_DENIED
    try:
        os.kill(process, 0)
    except PermissionError:
        return True
    except (OSError, OverflowError):
        return False
    return True


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write them all, or leave every earlier file as it was. An `OSError` names the file that failed."""
    for folder in {path.parent for path in files}:
        _sweep(folder)
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with _blamed_on(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.exists():
                    # Windows refuses this while a viewer holds the file: find out before any is replaced.
                    path.open("r+b").close()
                staged[path] = path.with_name(f".{os.getpid()}-{next(_PARTS_MADE)}.part")
                staged[path].unlink(missing_ok=True)  # a link of that name would be written through
                with staged[path].open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        for path, part in staged.items():
            with _blamed_on(path):
                part.replace(path)
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink()
