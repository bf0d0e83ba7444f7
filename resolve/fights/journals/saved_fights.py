"""Where fights are kept, and the order in which they were played."""

import json
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.home import data_folder
from card_data.reading.rosters.json_lines import has_too_many_values
from card_data.reading.rosters.links import refuse_link
from resolve.fights.journals.held_file import HeldFile

_PLAYED = "played.txt"
_ELSEWHERE = "elsewhere.txt"  # release 0.2's list of the journals in other folders, which has no order of play
_WAIT_SECONDS = 1


def fights_folder() -> Path:
    """Where a fight is kept unless its journal is named."""
    return data_folder() / "fights"


def is_in_fights_folder(journal: Path) -> bool:
    """Whether a journal lies there, and so was made on this computer."""
    return journal.parent.resolve() == fights_folder().resolve()


class PlayOrder:
    """A journal's place in the list of fights played, which has a line for each time that play passed to another."""

    def __init__(self, journal: Path) -> None:
        self._list = data_folder() / _PLAYED
        self._entry = os.fsencode(journal.name if is_in_fights_folder(journal) else journal.resolve()) + b"\n"
        self._size = -1  # of the list, when this journal was last put at its end

    def put_last(self) -> None:
        """A failure is passed over: the fight is safe without the list, and can be resumed by its name."""
        with suppress(OSError):
            if self._list.stat().st_size == self._size:
                return
        with suppress(OSError, InputError):
            refuse_link(self._list)
            with closing(HeldFile(self._list, _WAIT_SECONDS, Problem("locked", "The list is in use."))) as file:
                file.add(b"\n" * (self._list.read_bytes()[-1:] not in b"\n") + self._entry)
                self._size = file.size


def _listed(name: str) -> list[Path]:
    try:
        text = os.fsdecode((data_folder() / name).read_bytes())
    except (OSError, ValueError):
        return []
    return [fights_folder() / line for line in text.splitlines() if line]


def latest_first() -> Iterator[Path]:
    """The journals that are known. Only those of earlier releases, which come last, go by their files' times."""
    played = dict.fromkeys(reversed(_listed(_PLAYED)))
    yield from filter(os.path.isfile, played)
    earlier = filter(os.path.isfile, {*fights_folder().glob("*.jsonl"), *_listed(_ELSEWHERE)} - played.keys())
    yield from sorted(earlier, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def _is_practice(header: bytes) -> bool:
    try:
        return not has_too_many_values(header) and bool(json.loads(header).get("practice"))
    except (ValueError, AttributeError, RecursionError):
        return False


def latest(with_practice: bool = True) -> Path:
    """The fight that was played last, in the data folder or remembered there."""
    for path in latest_first():
        refuse_link(path)
        with path.open("rb") as file:
            header = file.readline(limits.JOURNAL_BYTES)
        if header.endswith(b"\n") and (with_practice or not _is_practice(header)):
            return path
    fix = "Start one with `resolve fight`, or name a journal that was kept elsewhere."
    raise InputError(Problem("file", "There is no fight here yet.", fix, str(fights_folder())))
