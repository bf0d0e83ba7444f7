"""The journal: one JSON object a line, only ever added to, and on disk before a result is shown."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt
from card_data.common.files import read_bytes
from card_data.model.formula import Formula
from card_data.model.mechanics import SYSTEMS, AnyBook, KiBook, system_of
from card_data.model.roster import Roster
from card_data.reading.rosters import make_roster
from resolve.fights.locking import hold

FORMAT = 1
HOME = "THROWDOWN_HOME"
# Written after a line that was cut off, so that it is never taken for damage in the middle.
_TORN = {"torn": True}


class Opening(NamedTuple):
    """How a fight began. `dice` are the rolls for monsters' health."""

    roster: Roster
    seed: int
    best_play: bool
    dice: dict[str, list[int]]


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


def data_folder() -> Path:
    """Where fights and the Ki tracker are kept."""
    if home := os.environ.get(HOME):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("throwdown-kit", appauthor=False)


def latest() -> Path:
    """The fight in the data folder that was played last."""
    folder = data_folder() / "fights"
    for path in sorted(folder.glob("*.jsonl"), key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True):
        with path.open("rb") as file:
            if file.readline().endswith(b"\n"):
                return path
    fix = "Start one with `resolve fight`, or name a journal that was kept elsewhere."
    raise InputError(Problem("file", "There is no fight here yet.", fix, str(folder)))


def _encoded(record: dict[str, Any]) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def _header(opening: Opening) -> dict[str, Any]:
    roster = opening.roster
    return {
        "format": FORMAT,
        "journal": "throwdown-kit",
        "started": datetime.now().astimezone().isoformat(timespec="seconds"),
        "system": roster.system,
        "seed": opening.seed,
        "best_play": opening.best_play,
        "kits": [str(kit.absolute() if kit.is_file() else kit) for kit in roster.kits],
        "distance": roster.distance,
        "fighters": [fighter.table() for fighter in roster.fighters],
        "dice": opening.dice,
        "rules": roster.book.model_dump(mode="json"),
        "ki_rules": roster.ki_book.model_dump(mode="json"),
    }


def _expect(value: Any, kind: type, each: Callable[[Any], object] = bool) -> Any:
    """The value, if it is of a kind and `each` takes all its items."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if type(value) is not kind:
        raise ValueError(value)
    for item in items:
        each(item)
    return value


def _dice(value: Any) -> dict[str, list[int]]:
    return dict(_expect(value, dict, lambda faces: _expect(faces, list, lambda face: _expect(face, int))))


def _texts(value: Any) -> list[str]:
    return list(_expect(value, list, lambda text: _expect(text, str)))


def _opening(path: Path, line: bytes) -> Opening:
    try:
        header = json.loads(line)
        version = header["format"] if header["journal"] == "throwdown-kit" else None
    except (ValueError, KeyError, TypeError, RecursionError):
        version = None
    if version is None:
        fix = "Name the .jsonl file that `resolve fight` wrote."
        raise InputError(
            Problem("journal", "This is not a fight's journal, or it was cut off at once.", fix, str(path))
        )
    if version != FORMAT:
        message = f"The journal is in format {excerpt(version)}, and this release reads format {FORMAT}."
        raise InputError(Problem("format", message, "Upgrade throwdown-kit.", str(path), 1))
    try:
        book_type = SYSTEMS[header["system"]].book
        book, ki = book_type.model_validate(header["rules"]), KiBook.model_validate(header["ki_rules"])
        _check_book(book)
        tables = _expect(header["fighters"], list, lambda table: _expect(table, dict))
        roster = make_roster(book, ki, tables, str(header["distance"]))
        roster = replace(roster, kits=tuple(map(Path, _texts(header["kits"]))), warnings=())
        return Opening(roster, _expect(header["seed"], int), bool(header["best_play"]), _dice(header["dice"]))
    except (ValueError, KeyError, TypeError, InputError):
        message = "The journal's first line, which holds the rules and the fighters, is damaged."
        raise InputError(Problem("journal", message, "Use a copy from before it was changed.", str(path), 1)) from None


def _check_book(book: AnyBook) -> None:
    """What the kit loader made sure of, and the models alone do not."""
    system = system_of(book)
    if system.has_draws and not dict(book)["draws"]:
        raise ValueError("draws")
    formulas = [value for card in book.cards for _, value in card if isinstance(value, Formula)]
    if any(name not in system.stat_names for formula in formulas for _, name in formula.stats):
        raise ValueError("damage")


def _record(fields: Any, number: int) -> Record:
    if _expect(fields, dict).get("n") != number:
        raise ValueError(number)
    rules = KiBook.model_validate(fields["rules"]) if "rules" in fields else None
    dice, auto = _dice(fields.get("dice", {})), _texts(fields.get("auto", []))
    return Record(_expect(fields.get("line"), str), dice, auto, fields.get("check"), rules)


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
    first, *lines = data.split(b"\n")
    opening = _opening(path, first)
    records: list[tuple[int, Record]] = []
    torn: int | None = None
    lost = 0  # the records that the unreadable lines since `torn` may have held
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        try:
            fields = json.loads(line.decode())
        except (ValueError, RecursionError):
            torn = torn or number
            lost += _records_in(line)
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
    """A journal held open for writing. No other process can hold it until `close`."""

    def __init__(self, path: Path, wait: float = 0) -> None:
        self.path = path
        self.count = 0
        self.ending = b""
        self._stuck: OSError | None = None
        if path.exists() and not path.is_file():
            raise InputError(Problem("file", "This is not a file.", "Name the journal itself.", str(path)))
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("ab", buffering=0)
        if not hold(self._file.fileno(), wait):
            self._file.close()
            fix = "Quit it in the other window first; `resolve log` can read it meanwhile."
            raise InputError(Problem("locked", "Another resolve has this journal in use.", fix, str(path)))

    @classmethod
    def in_data_folder(cls, system: str) -> "Journal":
        """A journal with a new name."""
        stem, folder = f"{datetime.now():%Y-%m-%d-%H%M%S}-{system}", data_folder() / "fights"
        folder.mkdir(parents=True, exist_ok=True)
        number = 1
        while True:
            path = folder / (f"{stem}-{number}.jsonl" if number > 1 else f"{stem}.jsonl")
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                return cls(path)
            number += 1

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been written to it yet."""
        return not os.fstat(self._file.fileno()).st_size

    def begin(self, opening: Opening) -> None:
        """Write the first line. A file that holds anything is left as it is."""
        if not self.is_empty:
            fix = "Go on with it by `resolve resume`, or choose another name."
            raise InputError(Problem("exists", "This file exists already, and is left as it is.", fix, str(self.path)))
        self._write(_encoded(_header(opening)))
        with suppress(OSError):  # the file's name is on disk only when its folder is; Windows needs no such step
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def read(self) -> Contents:
        """What it holds. Further records go after those."""
        contents = read_journal(self.path)
        self.count, self.ending = len(contents.records), contents.ending
        return contents

    def append(self, record: Record) -> None:
        """Put a record on disk. After an `OSError` the file is as it was before."""
        rules = record.rules and record.rules.model_dump(mode="json")
        optional = {"dice": record.dice, "auto": record.auto, "rules": rules}
        fields = {"n": self.count + 1, "line": record.line, **{k: v for k, v in optional.items() if v}}
        self._write(self.ending + _encoded(fields | {"check": record.check}))
        self.count, self.ending = self.count + 1, b""

    def _write(self, data: bytes) -> None:
        if self._stuck:
            raise self._stuck
        size = os.fstat(self._file.fileno()).st_size
        try:
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
        except BaseException as error:
            try:
                self._file.truncate(size)
            except OSError as worse:
                self._stuck = OSError(worse.errno, worse.strerror, str(self.path))
            if isinstance(error, OSError):
                raise OSError(error.errno, error.strerror, str(self.path)) from None
            raise

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()
