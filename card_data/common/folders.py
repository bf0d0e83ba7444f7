"""The folders that a deck may read from, and finding a file in them."""

import os
import time
from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from card_data.common.errors import InputError, Mistake, Problem, Remedy, closest, excerpt
from card_data.common.files import supposed

_MOST_COMPARED = 12  # of a large folder's names, those next to a missing one in the alphabet are compared with it
_MOST_PARTS = 100


@dataclass(frozen=True)
class Folders:
    """The folders that a deck may read from. None stands for any."""

    allowed: tuple[Path, ...] | None

    def find(self, name: str, beside: Path) -> Path:
        """The file that `beside` names. Raises `Mistake` if it is missing or out of bounds."""
        path = self._confined(name, beside)
        if not os.path.isfile(path) and supposed(path) is None:
            match = _listing(path.parent).likeliest(path.name)
            fix = f'Did you mean "{match}"?' if match else f"Paths start from the folder of {beside.name}."
            raise Mistake(f'There is no file "{excerpt(name, 80)}".', fix, "missing file", (name,))
        return path

    def find_folder(self, name: str, beside: Path) -> Path | None:
        """The folder that `beside` names, if there is one. Raises `Mistake` if it is out of bounds."""
        path = self._confined(name, beside)
        return path if os.path.isdir(path) else None

    def with_also(self, folder: Path) -> "Folders":
        return self if self.allowed is None else Folders(self.allowed + _spellings([folder]))

    def check_link(self, path: Path) -> None:
        """A file that the user named may have come with a download, and be a link to one of their own."""
        if os.path.islink(path):
            try:
                self._confine(path.name, Path(os.path.realpath(path)))
            except Mistake:
                message = f"This is a link out of its folder, to {os.path.realpath(path)}."
                raise InputError(Problem("file", message, "If you mean that file, name it.", str(path))) from None

    def _confined(self, name: str, beside: Path) -> Path:
        if any(character < " " for character in name):
            raise Mistake("A backslash in double quotes turned into a control character.", "Use / in paths.")
        path = beside.parent / name.replace("\\", "/")
        # The spelling is judged before the disk is touched: on Windows, looking up //host/share uses the network.
        self._confine(name, Path(os.path.abspath(path)))
        path = _any_case(path)
        self._confine(name, Path(os.path.realpath(path)))
        return path

    def _confine(self, name: str, path: Path) -> None:
        if self.allowed is not None and not any(path.is_relative_to(folder) for folder in self.allowed):
            message = f'"{excerpt(name, 80)}" is outside the deck\'s folder.'
            raise Mistake(
                message,
                Remedy("Copy it in, or permit it with --allow FOLDER.", "Choose the file again, which copies it in."),
                "outside",
                (name,),
            )


ANYWHERE = Folders(None)


def folders_for(path: Path, allow: Iterable[str | Path]) -> Folders:
    """A deck may read its own folder, and those that the user allows."""
    return Folders(_spellings([path.parent, *allow]))


def _spellings(folders: Iterable[str | Path]) -> tuple[Path, ...]:
    return tuple(Path(spell(folder)) for folder in folders for spell in (os.path.abspath, os.path.realpath))


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


class _Listing:
    """A folder's names, ready to be searched once for each card."""

    def __init__(self, names: Iterable[str]) -> None:
        self.spellings: dict[str, list[str]] = {}
        for name in sorted(names):
            self.spellings.setdefault(_folded(name), []).append(name)
        self._forwards = sorted(self.spellings)
        self._backwards = sorted(name[::-1] for name in self.spellings)

    def likeliest(self, name: str) -> str | None:
        """A typo leaves either the start or the end of a name as it was."""
        folded = _folded(name)
        near = [*_around(self._forwards, folded), *(each[::-1] for each in _around(self._backwards, folded[::-1]))]
        match = closest(folded, near)
        return match and self.spellings[match][0]


def _around(ordered: list[str], name: str) -> list[str]:
    start = max(0, min(bisect(ordered, name) - _MOST_COMPARED // 2, len(ordered) - _MOST_COMPARED))
    return ordered[start : start + _MOST_COMPARED]


def _listing(folder: Path) -> _Listing:
    try:
        status = folder.stat()
        # A folder's time may not change twice within one tick of its clock, so a fresh one is read again soon.
        fresh = int(time.time() * 20) if time.time() - status.st_mtime < 3 else 0
        return _listing_at(os.path.abspath(folder), (status.st_ino, status.st_mtime_ns, status.st_size, fresh))
    except (OSError, ValueError):
        return _Listing(())


@lru_cache(maxsize=64)
def _listing_at(folder: str, version: object) -> _Listing:
    return _Listing(os.listdir(folder))


def _any_case(path: Path) -> Path:
    """Decks made on Windows spell file names in any case."""
    if os.path.lexists(path) or path.parent == path or len(path.parts) > _MOST_PARTS:
        return path
    folder = _any_case(path.parent)
    matches = _listing(folder).spellings.get(_folded(path.name), [])
    return folder / (matches[0] if len(matches) == 1 else path.name)
