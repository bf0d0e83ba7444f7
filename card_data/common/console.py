"""What both commands do at their edge: safe output, one-line failures and exit statuses."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from card_data.common.errors import InputError, printable

_PLAIN = {"−": "-", "–": "-", "—": "-", "†": "*", "×": "x", "→": "->", "…": "...", "·": "-", "’": "'", "‘": "'"}
_PLAIN |= {"“": '"', "”": '"', "•": "*", "█": "#", "░": ".", "±": "+/-", "≥": ">=", "™": "(TM)", "°": " deg"}
_FIXES = {
    errno.ENOSPC: "Free some disk space and try again.",
    errno.EROFS: "Choose a folder that can be written to.",
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EBUSY),
        "If it is open in another program, close it; or choose a folder that can be written to.",
    ),
}


def _plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    return "".join(_PLAIN.get(c) or ascii(c)[1:-1] for c in characters), error.end


def describe(error: OSError) -> str:
    """A failure of the machine as one line, with what to do about it."""
    place = f"{error.filename}: " if error.filename else ""
    fix = _FIXES.get(error.errno or 0, "")
    if error.errno == errno.EINVAL and any(mark in place for mark in '<>"|?*'):
        fix = 'A name cannot have any of < > " | ? * in it. Leave out any \\ before a closing quote.'
    return printable(f"error: {place}{str(error.strerror or error).rstrip('.')}. {fix}".strip())


def is_terminal(stream: TextIO) -> bool:
    """Whether a person is watching this stream on a screen that can redraw a line."""
    return stream.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")


def _reopen_closed_streams() -> None:
    """A program that was started with a stream closed has None for it. What it would say there is dropped."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115 (it lasts until exit)


def _suit_windows() -> None:
    """Its classic console shows colour codes raw, and what is redirected is in a code page that lacks most names."""
    from colorama import just_fix_windows_console

    just_fix_windows_console()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and "PYTHONIOENCODING" not in os.environ:
            stream.reconfigure(encoding="utf-8")


def run(program: Callable[[], object]) -> None:
    """Run a command line program. Bad input exits with 2 and any other failure with 1, without a traceback."""
    _reopen_closed_streams()
    if sys.platform == "win32":
        _suit_windows()
    codecs.register_error("plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    try:
        try:
            program()
        finally:
            sys.stdout.flush()
    except InputError as error:
        message, status = str(error), 2
    except KeyboardInterrupt:
        message, status = "Stopped. Earlier files are as they were.", 1
    except OSError as error:
        # On Windows, writing to a closed pipe is an invalid argument.
        closed = isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and not error.filename)
        message, status = "error: the output was closed before the end." if closed else describe(error), 1
        if not error.filename:
            # Python flushes standard output again on its way out, and would complain a second time.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        return
    with suppress(OSError):
        print(message, file=sys.stderr)
    sys.exit(status)
