"""Finds the pictures that a list names: in its workbook, in a folder below it, or where `fetch` saved them."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from card_data.common.errors import InputError, Mistake, excerpt
from card_data.common.files import PICTURE_ENDINGS
from card_data.common.folders import Folders
from card_data.reading.lists.contents import is_address, is_picture, is_unread_picture
from card_data.reading.lists.sources.picture_folder import files_under
from card_data.reading.lists.sources.sheet import Picture
from card_data.reading.lists.vocabulary import matched, vocabulary, words_of

FETCHED = "fetched"
_TRIED, _HIGHEST, _MOST_LISTED = 20, 3, 20_000
_MOST_FOLDERS, _MOST_INNER = 100, 20
_MADE = (FETCHED, "output", "node_modules", "__MACOSX", "__pycache__", "venv")  # by a program, and by no author


def fetched_stem(address: str) -> str:
    """The name, without its ending, under which a picture from the web is kept in the folder `FETCHED`."""
    return hashlib.sha256(address.encode()).hexdigest()[:20]


def fetched_name(folder: Path, address: str) -> str | None:
    """The picture's name from a list's folder, if it has been fetched."""
    names = (f"{FETCHED}/{fetched_stem(address)}{ending}" for ending in PICTURE_ENDINGS)
    return next((name for name in names if os.path.isfile(folder / name)), None)


def folder_above(file: Path, names: Sequence[str]) -> str | None:
    """The nearest folder above a list, as `..` or `../..`, that has most of these pictures. No file is opened."""
    own = Path(os.path.abspath(file)).parent
    paths = [name.replace("\\", "/") for name in names[:_TRIED] if ":" not in name and name[:2] not in ("//", "\\\\")]
    for level, folder in enumerate(own.parents[:_HIGHEST], 1):
        places = ({os.path.normpath(start / path.lstrip("/")) for start in (own, folder)} for path in paths)
        found = sum(any(Path(each).is_relative_to(folder) and os.path.isfile(each) for each in two) for two in places)
        if 2 * found > len(paths):
            return "/".join([".."] * level)
    return None


def starts_paths(folder: Path, names: Sequence[str]) -> bool:
    """Whether most of these pictures lie below it, by their paths."""
    paths = [name.replace("\\", "/").lstrip("/") for name in names[:_TRIED] if ":" not in name and ".." not in name]
    return 2 * sum(os.path.isfile(folder / path) for path in paths) > len(names[:_TRIED])


def by_stem(folder: Path) -> dict[str, str]:
    """The pictures in a folder, by their names as headers match: `Fire-Bolt.png` is under firebolt.

    A name that it lacks may be in one of the folders in it, as when each suit has its own. In two, it is in neither.
    """
    inner = [
        (key, f"{name}/{file}")
        for name in _folders_in(folder)[:_MOST_INNER]
        for key, file in _own(folder / name).items()
    ]
    times = Counter(key for key, _ in inner)
    return {key: file for key, file in inner if times[key] == 1} | _own(folder)


def stems_near(file: Path, folders: Iterable[str]) -> dict[str, str]:
    """The names of all the pictures in a list's `picture_folders`, which leave out most of those in its own."""
    found = [by_stem(file.parent), *(_own(file.parent / folder) for folder in folders)]
    return {key: key for stems in found for key in stems}


def _own(folder: Path) -> dict[str, str]:
    with suppress(OSError), os.scandir(folder) as entries:
        names = sorted(entry.name for entry in islice(entries, _MOST_LISTED))
        stems = {name.rpartition(".")[0]: name for name in names if name.lower().endswith(PICTURE_ENDINGS)}
        return {_key(stem): name for stem, name in (*_unprefixed(stems), *stems.items())}
    return {}


def _by_quality(file: str) -> tuple[bool, str]:
    return file.lower().endswith((".gif", ".bmp")), file


def _key(stem: str) -> str:
    """A number is the same however many noughts it starts with."""
    return matched(re.sub("(?<![0-9])0+(?=[0-9])", "", stem))


def _unprefixed(stems: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Without a first word that many share, as in `portrait_ash`. Of `b07_ash`, either half is enough."""
    parts = {name: re.split("[-_ ]", stem, maxsplit=1) for stem, name in stems.items()}
    times, ends = (Counter(words[at] for words in parts.values()) for at in (0, -1))
    for name, (first, *rest) in sorted(parts.items(), key=lambda pair: times[pair[1][0]]):
        is_number = first[-1:].isdecimal()
        if rest and is_number and times[first] == 1 and len(first) > 2:
            yield first, name
        if rest and ((is_number and ends[rest[0]] == 1) or times[first] > max(2, len(parts) / 4)):
            yield rest[0], name


def called(stems: dict[str, str], words: str) -> str | None:
    """Of what `by_stem` found, the picture for a card's name, or for a path in some other folder."""
    return next((stems[name] for name in _keys(words[:300]) if name in stems), None)


@lru_cache(maxsize=8192)
def _keys(words: str) -> list[str]:
    last = re.split(r"[/\\]", words)[-1]
    names = (words, last.rpartition(".")[0] if is_picture(last) else last, words.partition("(")[0])
    return list(filter(None, map(_key, names)))


def picture_folders(file: Path) -> list[str]:
    """The list's own, then those in it or up to three above with a name such as art or src, and all below them.

    A list in such a folder is itself a part of a project, so that its neighbours count whatever they are called.
    """
    own, found = Path(os.path.abspath(file)).parent, list[str]()
    for level, folder in enumerate([own, *own.parents[:_HIGHEST]]):
        if level and Path(os.path.expanduser("~")).is_relative_to(folder):
            break
        is_inside = level < 2 and _is_of_a_project(own.name)
        names = (name for name in _folders_in(folder) if is_inside or _is_of_a_project(name))
        found += ("../" * level + name for name in names if not own.is_relative_to(folder / name))
    for path in found:
        if len(found) < _MOST_FOLDERS:
            found += (f"{path}/{name}" for name in _folders_in(file.parent / path)[:_MOST_INNER])
    return [".", *found[:_MOST_FOLDERS]]


def _is_of_a_project(name: str) -> bool:
    return vocabulary().has_word("project_folders", name) and len(words_of(name)) < 3


def _folders_in(folder: Path) -> list[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        names = (each.name for each in islice(entries, _MOST_LISTED) if each.name[0] != "." and each.is_dir())
        return sorted(
            (name for name in names if name not in _MADE), key=lambda name: (not _is_of_a_project(name), name)
        )
    return []


class Pictures:
    """`addresses` collects every web address that was asked for. Paths may also `start` from another folder."""

    def __init__(self, file: Path, folders: Folders, start: str = "") -> None:
        self._file, self._folders, self._start = file, folders, start
        self._found: dict[str, str | None] = {}
        self.addresses: dict[str, None] = {}
        self.icons: dict[str, str] = {}

    def find(self, cell: str) -> str | None:
        """The name by which layout can read it, or None if it is not there."""
        if isinstance(cell, Picture):
            return str(cell)
        if cell not in self._found:
            self._found[cell] = self._fetched(cell) if is_address(cell) else self._on_disk(cell)
        return self._found[cell]

    def as_icon(self, cell: str) -> str | None:
        """A name by which it can stand among words, and which is the same in every build."""
        if file := self.find(cell):
            self.icons[name := f"p{fetched_stem(file)[:10]}"] = file
            return name
        return None

    def named(self, words: str) -> str | None:
        """The picture in the folder `start` that is called so."""
        file = called(self._at_start, words)
        return file and f"{self._start}/{file}".removeprefix("./")

    @cached_property
    def _at_start(self) -> dict[str, str]:
        with suppress(Mistake):
            if folder := self._folders.find_folder(self._start, self._file):
                return by_stem(folder)
        return {}

    def _fetched(self, address: str) -> str | None:
        self.addresses[address] = None
        return fetched_name(self._file.parent, address) or self._published(address)

    def _published(self, address: str) -> str | None:
        """A picture with the list whose folder and name end the address, as when both were put on the web."""
        path, own = unquote(re.split("[?#]", address)[0]).casefold(), Path(os.path.abspath(self._file)).parent.name
        files = self._nearby.get(path.rpartition("/")[2], [])
        return next((f for f in files if path.endswith(f"/{f if '/' in f else f'{own}/{f}'}".casefold())), None)

    def _on_disk(self, name: str) -> str | None:
        path = name.replace("\\", "/")
        if self._start and not is_unread_picture(name):
            with suppress(Mistake):
                self._folders.find(there := f"{self._start}/{path.lstrip('/')}", self._file)
                return there
            if namesake := self.named(name):
                return namesake
        if path.startswith(("/", "..")) or ":" in path:
            with suppress(Mistake):
                self._folders.find(name, self._file)
                return name
        elif os.path.lexists(self._file.parent / path) and not is_unread_picture(name):
            return name
        # Lists often leave out the folder or the ending, or name the folder of another machine.
        last = path.rpartition("/")[2]
        keys = (path, last, last.rpartition(".")[0]) if is_picture(name) else (path, last)
        found = (self._likeliest(self._nearby.get(key.casefold(), [])) for key in keys)
        # The same picture may be there in several formats.
        return next(
            (min(files, key=_by_quality) for files in found if len({f.rpartition(".")[0] for f in files}) == 1), None
        )

    def _likeliest(self, files: list[str]) -> list[str]:
        """Of pictures with one name, those in a folder that is named after the list, if there are any."""
        return [file for file in files if matched(Path(file).parent.name) == matched(self._file.stem)] or files

    def fault(self, name: str) -> Mistake:
        """Why a picture was not found."""
        if is_unread_picture(name):
            kind = name.rpartition(".")[2].upper()
            return Mistake(f'"{excerpt(name, 80)}" cannot be printed: {kind} is not read.', "Save it as PNG or SVG.")
        try:
            self._folders.find(f"{self._start}{name}" if self._start and name[:1] == "/" else name, self._file)
        except Mistake as error:
            return error
        return Mistake(f'There is no file "{excerpt(name, 80)}".', "Spell it as the file is spelt.")

    @cached_property
    def _nearby(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        with suppress(InputError):
            for file in files_under(self._file.parent):
                if file.lower().endswith(PICTURE_ENDINGS):
                    path, name = file.casefold(), file.rpartition("/")[2].casefold()
                    for key in {path, name, name.rpartition(".")[0]}:
                        found.setdefault(key, []).append(file)
        return found
