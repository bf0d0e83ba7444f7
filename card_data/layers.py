"""A file and the files that it extends, and where each merged value was written."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from card_data import limits
from card_data.document import Document, KeyPath, Table, read_toml
from card_data.errors import InputError, Problem, closest, excerpt, suggest

HOME = Path(__file__).parent
KITS = ("fastdraw", "metatoy", "ki")


class Source(Protocol):
    """A TOML file or a spreadsheet."""

    @property
    def path(self) -> Path: ...
    @property
    def data(self) -> Table: ...
    def line(self, keys: KeyPath) -> int | None: ...


class Place(NamedTuple):
    """A table or a value in a file."""

    source: Source
    keys: KeyPath

    def problem(self, kind: str, message: str, fix: str, card: str | None = None) -> Problem:
        return Problem(kind, message, fix, str(self.source.path), self.source.line(self.keys), card)


def written_at(places: Iterable[Place], keys: KeyPath) -> Place | None:
    """Of the tables that were merged, most specific first, the one that holds the most of `keys`."""
    best, depth = None, -1
    for source, start in places:
        node: Any = source.data
        found = -len(start)
        for key in (*start, *keys):
            try:
                node = node[key]
            except (KeyError, IndexError, TypeError):
                break
            found += 1
        if found > depth:
            best, depth = Place(source, (*start, *keys)), found
    return best


def merge(base: Table, top: Table) -> Table:
    """Tables merge; everything else, lists included, is replaced."""
    merged = base | top
    for key in base.keys() & top.keys():
        if type(base[key]) is dict and type(top[key]) is dict:
            merged[key] = merge(base[key], top[key])
    return merged


@dataclass(frozen=True)
class Folders:
    """The folders that a deck may read from. None stands for any."""

    allowed: tuple[Path, ...] | None

    def find(self, name: str, beside: Path) -> Path:
        """The file that `beside` names. Raises `ValueError` if it is missing or out of bounds."""
        if any(character < " " for character in name):
            raise ValueError("A backslash in double quotes turned into a control character. Use / in paths.")
        path = beside.parent / name.replace("\\", "/")
        # The spelling is judged before the disk is touched: on Windows, looking up //host/share uses the network.
        self._confine(name, Path(os.path.abspath(path)))
        path = _any_case(path)
        self._confine(name, Path(os.path.realpath(path)))
        if not os.path.isfile(path):
            match = os.path.isdir(path.parent) and closest(path.name, sorted(os.listdir(path.parent)))
            fix = f'Did you mean "{match}"?' if match else f"Paths start from the folder of {beside.name}."
            raise ValueError(f'There is no file "{excerpt(name, 80)}". {fix}')
        return path

    def _confine(self, name: str, path: Path) -> None:
        if self.allowed is not None and not any(path.is_relative_to(folder) for folder in self.allowed):
            raise ValueError(
                f'"{excerpt(name, 80)}" is outside the deck\'s folder. Copy it in, or permit it with --allow FOLDER.'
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


@cache
def builtin(name: str) -> Document:
    """One of the TOML files that ship with the package."""
    return read_toml(HOME / f"{name}.toml")


def read_layers(top: Document, folders: Folders) -> list[Document]:
    """The file and all that it extends, base first."""
    layers = [top]
    while (parent := layers[0].data.get("extends")) is not None:
        place = Place(layers[0], ("extends",))
        if not isinstance(parent, str):
            raise InputError(place.problem("value", '"extends" must be one name.', 'Write extends = "fastdraw".'))
        if parent.strip().lower() in KITS:
            layers.insert(0, builtin(parent.strip().lower()))
            continue
        try:
            path = folders.find(parent, layers[0].path)
        except ValueError as error:
            unknown_kit = "." not in parent
            message = f'There is no built-in kit "{excerpt(parent)}".' if unknown_kit else str(error)
            raise InputError(place.problem("file", message, suggest(parent, KITS) if unknown_kit else "")) from None
        if any(path.samefile(layer.path) for layer in layers):
            message = f'"extends" goes round in a cycle, back to {path.name}.'
            raise InputError(place.problem("limit", message, "Remove one of the links."))
        if len(layers) > limits.EXTENDS_DEPTH:
            message = f'"extends" goes past the limit of {limits.EXTENDS_DEPTH} files deep.'
            raise InputError(place.problem("limit", message, "Join some of the files."))
        layers.insert(0, read_toml(path))
    return layers
