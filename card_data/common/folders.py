"""The folders that a deck may read from, and finding a file in them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from card_data.common.errors import Mistake, closest, excerpt


@dataclass(frozen=True)
class Folders:
    """The folders that a deck may read from. None stands for any."""

    allowed: tuple[Path, ...] | None

    def find(self, name: str, beside: Path) -> Path:
        """The file that `beside` names. Raises `Mistake` if it is missing or out of bounds."""
        if any(character < " " for character in name):
            raise Mistake("A backslash in double quotes turned into a control character.", "Use / in paths.")
        path = beside.parent / name.replace("\\", "/")
        # The spelling is judged before the disk is touched: on Windows, looking up //host/share uses the network.
        self._confine(name, Path(os.path.abspath(path)))
        path = _any_case(path)
        self._confine(name, Path(os.path.realpath(path)))
        if not os.path.isfile(path):
            match = os.path.isdir(path.parent) and closest(path.name, sorted(os.listdir(path.parent)))
            fix = f'Did you mean "{match}"?' if match else f"Paths start from the folder of {beside.name}."
            raise Mistake(f'There is no file "{excerpt(name, 80)}".', f"{fix}")
        return path

    def _confine(self, name: str, path: Path) -> None:
        if self.allowed is not None and not any(path.is_relative_to(folder) for folder in self.allowed):
            raise Mistake(
                f'"{excerpt(name, 80)}" is outside the deck\'s folder.',
                "Copy it in, or permit it with --allow FOLDER.",
            )


ANYWHERE = Folders(None)


def folders_for(path: Path, allow: Iterable[str | Path]) -> Folders:
    """A deck may read its own folder, and those that the user allows."""
    spellings = (os.path.abspath, os.path.realpath)
    return Folders(tuple(Path(spell(folder)) for folder in (path.parent, *allow) for spell in spellings))


def _any_case(path: Path) -> Path:
    """Decks made on Windows spell file names in any case."""
    if os.path.lexists(path) or path.parent == path or len(path.parts) > 100:
        return path
    folder = _any_case(path.parent)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    from unicodedata import normalize

    matches = [name for name in names if normalize("NFC", name).casefold() == path.name.casefold()]
    return folder / (matches[0] if len(matches) == 1 else path.name)
