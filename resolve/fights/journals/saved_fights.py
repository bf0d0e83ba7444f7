"""Where fights are kept, and the order in which they were played."""

import json
import os
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Any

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


def _header(path: Path) -> dict[str, Any] | None:
    """What a journal's first line holds, if it can be read. None if it was cut off."""
    with path.open("rb") as file:
        line = file.readline(limits.JOURNAL_BYTES)
    if not line.endswith(b"\n"):
        return None
    with suppress(ValueError, RecursionError):
        if not has_too_many_values(line) and isinstance(fields := json.loads(line), dict):
            return fields
    return {}


def journals_by_id(folder: Path) -> dict[str, Path]:
    """Those that keep a party, and are known here or lie in its `folder`."""
    found: dict[str, Path] = {}
    for path in chain(folder.glob("*.jsonl"), folder.glob("*/*.jsonl"), latest_first()):
        with suppress(OSError, KeyError, TypeError):
            found.setdefault((_header(path) or {})["party"]["fight"], path)
    return found


def latest(with_practice: bool = True) -> Path:
    """The fight that was played last, in the data folder or remembered there."""
    for path in latest_first():
        refuse_link(path)
        if (header := _header(path)) is not None and (with_practice or not header.get("practice")):
            return path
    fix = "Start one with `resolve fight`, or name a journal that was kept elsewhere."
    raise InputError(Problem("file", "There is no fight here yet.", fix, str(fights_folder())))
