"""Finds the pictures that a list names: in its workbook, in a folder below it, or where `fetch` saved them."""

import hashlib
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from card_data.common.errors import InputError, Mistake, excerpt
from card_data.common.files import PICTURE_ENDINGS
from card_data.common.folders import Folders
from card_data.reading.lists.albums import FETCHED, HIGHEST, Album, by_quality
from card_data.reading.lists.contents import is_address, is_picture, is_unread_picture
from card_data.reading.lists.sources.picture_folder import files_under
from card_data.reading.lists.sources.sheet import Picture
from card_data.reading.lists.vocabulary import matched

_TRIED = 20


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
    for level, folder in enumerate(own.parents[:HIGHEST], 1):
        places = ({os.path.normpath(start / path.lstrip("/")) for start in (own, folder)} for path in paths)
        found = sum(any(Path(each).is_relative_to(folder) and os.path.isfile(each) for each in two) for two in places)
        if 2 * found > len(paths):
            return "/".join([".."] * level)
    return None


def starts_paths(folder: Path, names: Sequence[str]) -> bool:
    """Whether most of these pictures lie below it, by their paths."""
    paths = [name.replace("\\", "/").lstrip("/") for name in names[:_TRIED] if ":" not in name and ".." not in name]
    return 2 * sum(os.path.isfile(folder / path) for path in paths) > len(names[:_TRIED])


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

    def in_start(self, file: str) -> str:
        return f"{self._start}/{file}".removeprefix("./")

    @cached_property
    def album(self) -> Album:
        """That of the folder `start`."""
        with suppress(Mistake):
            if folder := self._folders.find_folder(self._start, self._file):
                return Album.of(folder)
        return Album({})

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
            if namesake := self.album.exact([name]).get(name):
                return self.in_start(namesake)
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
            (min(files, key=by_quality) for files in found if len({f.rpartition(".")[0] for f in files}) == 1), None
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
