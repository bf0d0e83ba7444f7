"""The deck as it was read at one moment, with a number for each card that lasts from one reading to the next."""

import os
import stat
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import Flaw, InputError, Mistake
from card_data.common.files import PICTURE_ENDINGS, read_bytes
from card_data.model.kit import Entry, Kit
from card_data.model.lists import Reading
from card_data.model.places import Place
from card_data.reading.card_sources import LIST_ENDINGS
from card_data.reading.lists.reader import CardList
from card_data.reading.loader import read_kit
from deckgen.editor.store import is_built_in
from deckgen.pipeline.plain_pieces import with_plain_pieces

Stamp = tuple[int, int, int, int] | frozenset[str] | None
_USABLE = (".toml", *LIST_ENDINGS, *PICTURE_ENDINGS, ".ttf", ".otf", ".ttc", ".woff", ".woff2")
_NUMBERS = count(1)
_TRIES = 4


class Gone(Mistake):
    """What a change was meant for is no longer in the deck."""

    kind = "gone"


class Row(NamedTuple):
    """Where a card is in a list, and its cells as they are written there."""

    reading: Reading
    line: int
    cells: list[str]

    def cell(self, position: int) -> str:
        return self.cells[position] if position < len(self.cells) else ""


@dataclass(frozen=True)
class Version:
    """`files` are the bytes of the user's TOML and lists that it was read from. `ids` go with the kit's entries."""

    kit: Kit
    files: dict[Path, bytes]
    ids: tuple[int, ...]
    marks: tuple[str, ...]

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return dict(zip(self.ids, self.kit.entries, strict=True))

    def entry(self, card: int) -> Entry:
        if card not in self.entries:
            raise Gone("This card is no longer in the deck.")
        return self.entries[card]

    @property
    def deck_file(self) -> Path | None:
        """The user's own TOML, which a list, a folder of pictures and a built-in kit do not have."""
        path = self.kit.path
        return path if path in self.files and all(each.file != path for each in self.kit.lists) else None

    def own_place(self, entry: Entry) -> Place | None:
        """The latest of the user's files to say anything of the card."""
        return next((place for place in entry.places if place.source.path in self.files), None)

    def row_of(self, entry: Entry) -> Row | None:
        place = self.own_place(entry)
        if place is None or not isinstance(place.source, CardList):
            return None
        # Rows become cards table by table, and tables on other sheets or side by side have the same lines.
        row = place.source.written[position := int(place.keys[1])]
        for reading in place.source.readings:
            made = len(reading.card_lines) + sum(each.reason == "no copies" for each in reading.left_out)
            if position < made:
                break
            position -= made
        return Row(reading, row.line, row.cells)

    def is_editable(self, reading: Reading) -> bool:
        """Whether a list is separated text with a row for each card. Any other kind is never rewritten."""
        is_workbook = self.files.get(reading.file, b"").startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
        is_by_row = not reading.is_keyed and not reading.shape and reading.file in self.files
        return reading.file.suffix.lower() in (".csv", ".tsv", ".txt") and not is_workbook and is_by_row


def refuse_left_out(before: Version, after: Version) -> None:
    """Raises `Mistake` with the reason, if the later one leaves out a row for a fault that is new."""
    told = {problem.message for problem in before.kit.warnings}
    for problem in after.kit.warnings:
        if isinstance(problem, Flaw) and problem.message not in told:
            raise Mistake(problem.message, problem.fix)


def stamp_of(path: Path) -> Stamp:
    """What changes when the file does."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return _names_in(path, stamp) if stat.S_ISDIR(status.st_mode) else stamp


@lru_cache(maxsize=256)
def _names_in(folder: Path, _: Stamp) -> Stamp:
    """Of the files that a deck could use. A PDF that is downloaded into its folder is no change to it."""
    try:
        return frozenset(name for name in os.listdir(folder) if name.lower().endswith(_USABLE))
    except OSError:
        return None


def read_version(source: str | Path, allow: Sequence[Path], earlier: Version | None) -> Version:
    """Raises `InputError`. A file that is saved while it is being read is read again."""
    paths = list(earlier.files) if earlier else [Path(source)]
    for _ in range(_TRIES):
        before = _contents(paths)
        kit = with_plain_pieces(read_kit(source, allow))
        paths = [*(layer.path for layer in kit.layers), *(each.file for each in kit.lists)]
        files = _contents(path for path in dict.fromkeys(paths) if not is_built_in(path))
        if files.items() <= before.items():
            break
    marks = tuple(repr([place.value for place in each.places]) for each in kit.entries)
    return Version(kit, files, _ids(kit, marks, earlier), marks)


def _contents(paths: Iterable[Path]) -> dict[Path, bytes]:
    found = {}
    for path in paths:
        with suppress(InputError):
            found[path] = read_bytes(path)
    return found


def _ids(kit: Kit, marks: Sequence[str], earlier: Version | None) -> tuple[int, ...]:
    """A card keeps its number if it is unchanged, or has its code or its name, or else has changed where it stood."""
    if earlier is None:
        return tuple(next(_NUMBERS) for _ in marks)
    ids: dict[int, int] = {}
    old, new = deque(range(len(earlier.marks))), deque(range(len(marks)))
    for end, take in ((0, deque.popleft), (-1, deque.pop)):
        while old and new and earlier.marks[old[end]] == marks[new[end]]:
            ids[take(new)] = earlier.ids[take(old)]
    keys: list[Callable[[Kit, Sequence[str], int], str]] = [
        lambda _, own, at: own[at],
        lambda own, _, at: own.entries[at].card.code,
        lambda own, _, at: own.entries[at].label,
    ]
    for key in keys:
        waiting: defaultdict[str, deque[int]] = defaultdict(deque)
        for at in old:
            waiting[key(earlier.kit, earlier.marks, at)].append(at)
        for at in new:
            if (word := key(kit, marks, at)) and waiting[word]:
                ids[at] = earlier.ids[waiting[word].popleft()]
        taken = set(ids.values())
        old, new = deque(at for at in old if earlier.ids[at] not in taken), deque(at for at in new if at not in ids)
    if old == new:
        ids |= {at: earlier.ids[at] for at in new}
    return tuple(ids.get(at) or next(_NUMBERS) for at in range(len(marks)))
