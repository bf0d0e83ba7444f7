"""A journal or a party's store as lines of JSON, within the limits."""

import io
from collections.abc import Iterator
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError, Problem


def numbered_lines(path: Path, data: bytes, start: int = 0) -> Iterator[tuple[int, bytes]]:
    """Each line from the byte `start`, with its number and its ending. Raises `InputError`."""
    first = data.count(b"\n", 0, start) + 1
    if first + data.count(b"\n", start) - 1 > limits.JOURNAL_LINES:
        raise _past(f"The file is past the limit of {limits.JOURNAL_LINES:,} lines.", path, limits.JOURNAL_LINES + 1)
    file = io.BytesIO(data)
    file.seek(start)
    for number, line in enumerate(file, first):
        if has_too_many_values(line):
            raise _past(f"This line is past the limit of {limits.JOURNAL_VALUES:,} values.", path, number)
        yield number, line


def has_too_many_values(line: bytes) -> bool:
    """Judged by its punctuation, since a value takes many times its bytes once it is read."""
    return len(line) > limits.JOURNAL_VALUES and sum(map(line.count, b",[{")) > limits.JOURNAL_VALUES


def _past(message: str, path: Path, line: int) -> InputError:
    return InputError(
        Problem("limit", message, f"Keep a copy, then delete line {line} and all after it.", str(path), line)
    )
