"""The journal: one JSON object a line, only ever added to, and on disk before a result is shown."""

import json
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.files import read_bytes
from card_data.model.mechanics import KiBook
from card_data.reading.rosters.json_lines import numbered_lines
from resolve.fights.journals.first_line import Opening, expect, header_of, read_dice, read_opening, read_texts
from resolve.fights.journals.held_file import HeldFile, make_private
from resolve.fights.journals.saved_fights import PlayOrder, fights_folder, is_in_fights_folder

# Written after a line that was cut off, so that it is never taken for damage in the middle.
_TORN = {"torn": True}
_MOST_TORN = 1000  # lines together that cannot be read: each crash leaves one at most


class Record(NamedTuple):
    """One accepted line, the dice that the program rolled for it, and its choices for `auto` fighters.

    `check` sums up the outcome. In the Ki tracker, `rules` brings another kit into force.
    """

    line: str
    dice: dict[str, list[int]]
    auto: list[str]
    check: int | None = None
    rules: KiBook | None = None


class Contents(NamedTuple):
    """`records` come with their line numbers. `ending` is what must be written before the next one."""

    opening: Opening
    records: list[tuple[int, Record]]
    warnings: list[Problem]
    ending: bytes


def _encoded(record: dict[str, Any]) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _record(fields: Any, number: int) -> Record:
    if expect(fields, dict).get("n") != number:
        raise ValueError(number)
    rules = KiBook.model_validate(fields["rules"]) if "rules" in fields else None
    dice, auto = read_dice(fields.get("dice", {})), read_texts(fields.get("auto", []))
    return Record(expect(fields.get("line"), str), dice, auto, fields.get("check"), rules)


def damaged(path: Path, line: int, reason: str = "") -> InputError:
    """The error for a record that cannot be used."""
    fix = f"In a copy of the file, delete line {line} and all after it, then resume the copy."
    return InputError(
        Problem("journal", f"This line of the journal is damaged. {reason}".strip(), fix, str(path), line)
    )


def _records_in(unreadable: bytes) -> int:
    """How many records a line may have held. What is left of a note that a line was torn held none."""
    text = unreadable.strip(b"\0\r")
    return 0 if _encoded(_TORN).startswith(text) else max(1, text.count(b'{"n":'))


def read_journal(path: Path) -> Contents:
    """Everything in a journal. A last line that was cut off is passed over, with a warning."""
    data = read_bytes(path, limits.JOURNAL_BYTES)
    lines = numbered_lines(path, data)
    opening = read_opening(path, next(lines, (1, b""))[1])
    records: list[tuple[int, Record]] = []
    torn: int | None = None
    lost = 0  # the records that the unreadable lines since `torn` may have held
    for number, line in lines:
        if not line.strip():
            continue
        try:
            fields = json.loads(line.decode())
        except (ValueError, RecursionError):
            torn = torn or number
            if number - torn > _MOST_TORN:
                raise damaged(path, torn) from None
            lost += _records_in(line.removesuffix(b"\n"))
            continue
        if fields == _TORN:
            torn, lost = None, 0
            continue
        try:
            if torn:
                raise damaged(path, torn)
            records.append((number, _record(fields, len(records) + 1)))
        except ValueError:
            raise damaged(path, number, "It is out of order, or not a record.") from None
    ending, warnings = b"" if data.endswith(b"\n") else b"\n", []
    if torn and lost > 1:  # a crash cuts one record short, and no more
        raise damaged(path, torn)
    if torn:
        message = "The last line was torn off as it was being written, and is passed over."
        warnings.append(
            Problem("torn", message, "If you saw its result, type it again.", str(path), torn, severity="warning")
        )
        ending += _encoded(_TORN)
    return Contents(opening, records, warnings, ending)


class Journal:
    """A journal held open for writing. No other process can hold it until `close`.

    With an `order`, each write makes it the latest fight.
    """

    def __init__(self, path: Path, wait: float = 0) -> None:
        self.path = path
        self.count = 0
        self.ending = b""
        busy = "Another resolve has this journal in use."
        fix = "Quit it in the other window first; `resolve log` can read it meanwhile."
        if path.exists() and not path.is_file():
            raise InputError(Problem("file", "This is not a file.", "Name the journal itself.", str(path)))
        self._file = HeldFile(path, wait, Problem("locked", busy, fix, str(path)))
        self.order: PlayOrder | None = None
        if is_in_fights_folder(path):
            make_private(path.parent)  # and so every fight of an earlier release
            self.order = PlayOrder(path)

    @classmethod
    def in_data_folder(cls, system: str) -> "Journal":
        """A journal with a new name."""
        stem, folder = f"{datetime.now():%Y-%m-%d-%H%M%S}-{system}", fights_folder()
        folder.mkdir(parents=True, exist_ok=True)
        number = 1
        while True:
            path = folder / (f"{stem}-{number}.jsonl" if number > 1 else f"{stem}.jsonl")
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
                return cls(path)
            number += 1

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been written to it yet."""
        return not self._file.size

    def begin(self, opening: Opening) -> None:
        """Write the first line. A file that holds anything is left as it is."""
        if not self.is_empty:
            fix = "Go on with it by `resolve resume`, or choose another name."
            raise InputError(Problem("exists", "This file exists already, and is left as it is.", fix, str(self.path)))
        self._add(_encoded(header_of(opening, self.path)))

    def read(self) -> Contents:
        """What it holds. Further records go after those."""
        contents = read_journal(self.path)
        make_private(self.path)
        self.count, self.ending = len(contents.records), contents.ending
        return contents

    def append(self, record: Record, then: Callable[[], object] | None = None) -> None:
        """Put a record on disk, and `then` do what goes with it. If either fails, the file is as it was before."""
        rules = record.rules and record.rules.model_dump(mode="json")
        optional = {"dice": record.dice, "auto": record.auto, "rules": rules}
        fields = {"n": self.count + 1, "line": record.line, **{k: v for k, v in optional.items() if v}}
        self._add(self.ending + _encoded(fields | {"check": record.check}), then)
        self.count, self.ending = self.count + 1, b""

    def _add(self, data: bytes, then: Callable[[], object] | None = None) -> None:
        if self.order:
            self.order.put_last()
        self._file.add(data, then)

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()
