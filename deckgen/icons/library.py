"""Finds the icon that a name stands for. Nothing is listed or loaded until a name needs it."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import Mistake, Remedy, excerpt
from card_data.common.files import PICTURE_ENDINGS
from card_data.model.builtin import HOME
from card_data.model.design.icon_packs import PACKS, Pack, in_packs, names_of, tidy_name
from card_data.model.kit import Kit
from deckgen.icons.packs import svg_of
from deckgen.icons.search import likeliest

BESIDE = "icons"  # a folder of this name beside a deck is a set without being named


class OwnIcon(NamedTuple):
    """A user's picture, as the file `beside` would name it."""

    file: str
    beside: Path


class StockIcon(NamedTuple):
    """One that ships with the package, or comes from a `pack`. `name` is the same however it was asked for."""

    name: str
    pack: Pack | None = None

    def svg(self) -> bytes:
        if self.pack:
            return svg_of(self.pack, self.name.removeprefix(f"{self.pack.prefix}/"))
        return builtin_icons()[self.name].read_bytes()


@cache
def builtin_icons() -> dict[str, Path]:
    """Small icons go by their own names, and pictograms by `folder/name`."""
    paths = sorted((HOME / "art").glob("*/*.svg"))
    return {f"{path.parent.name}/{path.stem}".removeprefix("icons/"): path for path in paths}


class IconLibrary:
    """The icons that one kit can use: `own` is its `[icons]` table. With no kit, those that any deck has."""

    def __init__(self, kit: Kit | None = None, own: Mapping[str, str] | None = None) -> None:
        self._kit, self._own = kit, own or {}
        self._packs_used: set[Pack] = set()

    def credits(self) -> list[str]:
        """A sentence for each pack that an icon has been taken from."""
        return [pack.credit for pack in PACKS if pack in self._packs_used]

    def find(self, name: str) -> OwnIcon | StockIcon:
        """Raises `Mistake`."""
        found = self._lookup(name)
        if found is None:
            raise Mistake(f'There is no icon "{excerpt(name)}".', self._fix(tidy_name(name)))
        if isinstance(found, StockIcon) and found.pack:
            self._packs_used.add(found.pack)
        return found

    def is_own(self, name: str) -> bool:
        """Whether the name is that of a user's file."""
        try:
            return isinstance(self._lookup(name), OwnIcon)
        except Mistake:
            return False

    def names(self, with_packs: bool = True) -> list[str]:
        """Every icon once, by its shortest name, the deck's own first."""
        full = [name for name in self._own if name not in self._named_sets]
        full += [f"{prefix}/{name}" for prefix, icons in self._named_sets.items() for name in _paths(icons)]
        full += sorted(builtin_icons(), key=lambda name: "/" in name)
        if BESIDE not in self._named_sets:
            full += [f"{BESIDE}/{name}" for name in _paths(self._beside)]
        if with_packs:
            full += [f"{pack.prefix}/{name}" for pack in PACKS for name in names_of(pack)]
        shortest: dict[str, None] = {}
        for name in dict.fromkeys(full):
            bare = name.rpartition("/")[2]
            shortest[name if bare in shortest or name in builtin_icons() else bare] = None
        return list(shortest)

    def _lookup(self, written: str) -> OwnIcon | StockIcon | None:
        if self._kit and written in self._own and written not in self._named_sets:
            return OwnIcon(self._own[written], self._kit.place(("icons", written)).source.path)
        if self._kit and written.endswith(PICTURE_ENDINGS):
            return OwnIcon(written, self._kit.path)
        name = tidy_name(written)
        prefix, _, rest = name.partition("/")
        for key, icons in self._named_sets.items():
            if found := icons.get(rest if prefix == tidy_name(key) else name):
                return found
        if name in builtin_icons():
            return StockIcon(name)
        if found := self._beside.get(rest if prefix == BESIDE else name):
            return found
        if packed := in_packs(name):
            pack, bare = packed
            return StockIcon(f"{pack.prefix}/{bare}", pack)
        return None

    def _fix(self, name: str) -> str:
        word = name.rpartition("/")[2]
        search = f"To search, run: deckgen icons {word if re.fullmatch(r'[a-z0-9-]{1,30}', word) else 'WORD'}"
        # A slip in one of the few everyday names is likelier than part of a name among thousands.
        slips = get_close_matches(name[:80], self.names(with_packs=False), n=1, cutoff=0.85)
        likely = [f'"{each}"' for each in slips or likeliest(name, self._names)]
        guess = f"Did you mean {' or '.join(filter(None, [', '.join(likely[:-1]), likely[-1]]))}? " if likely else ""
        return Remedy(guess + search, f"{guess}Choose… beside it searches them.")

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(self.names())

    @cached_property
    def _named_sets(self) -> dict[str, dict[str, OwnIcon]]:
        """The folders under `[icons]`. One that cannot be read is a fault, or a pack would stand in for it unseen."""
        sets = {}
        for key, value in self._own.items():
            if self._kit and not value.lower().endswith(PICTURE_ENDINGS):
                beside = self._kit.place(("icons", key)).source.path
                if folder := self._kit.folders.find_folder(value, beside):
                    sets[key] = _listed(folder, value, beside)
                elif not Path(value).suffix and not (beside.parent / value).is_file():
                    message = f'[icons] names the folder "{excerpt(value, 80)}", and there is none.'
                    raise Mistake(message, f"Paths start from the folder of {beside.name}.", "missing file", (value,))
        return sets

    @cached_property
    def _beside(self) -> dict[str, OwnIcon]:
        if self._kit is None or self._kit.builtin:
            return {}
        try:
            folder = self._kit.folders.find_folder(BESIDE, self._kit.path)
        except Mistake:  # it leads out of the deck's folder, and the deck did not ask for it
            return {}
        return _listed(folder, BESIDE, self._kit.path) if folder else {}


def _listed(folder: Path, spelt: str, beside: Path) -> dict[str, OwnIcon]:
    """A folder's pictures by their paths in it, and then by their names alone. Each is confined when it is read."""
    files = sorted(_pictures(folder, spelt), key=lambda file: (len(file.parts), file.suffix.lower() != ".svg", file))
    icons: dict[str, OwnIcon] = {}
    for file in files:
        icons.setdefault(tidy_name(file.with_suffix("").as_posix()), OwnIcon(f"{spelt}/{file.as_posix()}", beside))
    for name, icon in list(icons.items()):
        icons.setdefault(name.rpartition("/")[2], icon)
    return icons


def _paths(icons: Mapping[str, OwnIcon]) -> list[str]:
    """One name for each file."""
    first: dict[OwnIcon, str] = {}
    for name, icon in icons.items():
        first.setdefault(icon, name)
    return list(first.values())


def _pictures(folder: Path, spelt: str) -> Iterator[Path]:
    seen = 0
    for parent, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith((".", "__MACOSX"))]
        seen += len(inner) + len(names)
        if seen > limits.ICON_FILES:
            message = f'The folder "{excerpt(spelt, 80)}" is past the limit of {limits.ICON_FILES:,} files.'
            raise Mistake(message, "Keep only icons in it.")
        for name in names:
            if name.lower().endswith(PICTURE_ENDINGS) and not name.startswith("."):
                yield Path(parent, name).relative_to(folder)
