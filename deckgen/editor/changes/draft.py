"""The files as one change leaves them, before any is written."""

from pathlib import Path
from typing import Any

from card_data.common.errors import Mistake
from card_data.common.files import PICTURE_ENDINGS
from card_data.model.kit import Entry
from card_data.model.lists import Reading
from card_data.model.places import KeyPath, Place
from deckgen.authoring.list_starter import deck_for_list
from deckgen.editor.splicing.csv_file import CsvFile
from deckgen.editor.splicing.toml_file import TomlFile
from deckgen.editor.splicing.toml_values import written
from deckgen.editor.store import Versions, free_path
from deckgen.editor.version import Version
from deckgen.pipeline.options import Options

_HOUSE_KIT = """\
# A house kit. It starts from the built-in one, and lists only what differs.
# To play by it, give resolve: --kit {file}
format = 1
extends = {kit}
"""
_SHORTHANDS = {"back": "name", "rows": "file"}


def is_editable(reading: Reading, data: bytes) -> bool:
    """Whether a list is separated text, whatever it is called. Any other kind is never rewritten."""
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    is_by_row = not reading.is_keyed and not reading.shape
    return reading.file.suffix.lower() in (".csv", ".tsv", ".txt") and not is_workbook and is_by_row


def made_elsewhere(path: Path) -> Mistake:
    fix = "Edit it in the program that made it, and save: the cards here will follow."
    return Mistake(f"{path.name} is never rewritten here.", fix)


def spelt_out(key: str | int, value: Any) -> Any:
    """The table that `back = "Cursed"` or `rows = "cards.csv"` stands for."""
    if key not in _SHORTHANDS or not isinstance(value, str):
        return value
    return {"art" if value.lower().endswith(PICTURE_ENDINGS) else _SHORTHANDS[str(key)]: value}


class Draft:
    """`source` is what is open afterwards: the first change that needs a TOML deck makes one."""

    def __init__(self, version: Version, source: str | Path, folder: Path) -> None:
        self.version, self.kit, self.source, self.folder = version, version.kit, source, folder
        self._deck = version.deck_file
        self._open: dict[Path, TomlFile | CsvFile] = {}

    def files(self) -> dict[Path, Versions]:
        both = {path: Versions(self.version.files.get(path), file.as_bytes()) for path, file in self._open.items()}
        return {path: versions for path, versions in both.items() if versions.before != versions.after}

    def toml(self, path: Path | None = None) -> TomlFile:
        """The deck's own file, or one that it extends."""
        path = path or self.deck_path()
        if path not in self._open:
            self._open[path] = TomlFile(self.version.files[path])
        file = self._open[path]
        assert isinstance(file, TomlFile)
        return file

    def csv(self, reading: Reading) -> CsvFile:
        data = self.version.files[reading.file]
        if not is_editable(reading, data):
            raise made_elsewhere(reading.file)
        if reading.file not in self._open:
            self._open[reading.file] = CsvFile(reading.file, data)
        file = self._open[reading.file]
        assert isinstance(file, CsvFile)
        return file

    def deck_path(self) -> Path:
        if self._deck is None:
            if self.kit.builtin or not (self.kit.lists or self.kit.path.is_dir()):
                self._deck = free_path(self.folder / f"house-{self.kit.path.stem}.toml")
                text = _HOUSE_KIT.format(file=self._deck.name, kit=written(self.kit.path.stem))
            else:
                self._deck = free_path(self.folder / f"{self.kit.path.stem}.toml")
                text = deck_for_list(self.kit.path, self._deck, Options())[0]
            self._open[self._deck], self.source = TomlFile(text.encode("utf-8", "replace")), self._deck
        return self._deck

    def card_table(self, entry: Entry) -> tuple[Path, KeyPath]:
        """The `[[card]]` that the user's changes to a card go in. A built-in card is given one."""
        if place := self.version.own_place(entry):
            return place.source.path, place.keys
        path = self.deck_path()
        if self.kit.path.is_dir():
            return path, entry.places[0].keys
        if not entry.card.code:
            raise Mistake("This built-in card has no code, so a house kit cannot change it.", "Change a copy of it.")
        position = self.card_count(path)
        self.toml(path).add_item("card", position, {"code": entry.card.code})
        return path, ("card", position)

    def card_count(self, path: Path) -> int:
        cards = self.toml(path).get(("card",)) or []
        return len(cards) if isinstance(cards, list) else 1

    def put(self, keys: KeyPath, value: Any, path: Path | None = None) -> None:
        """A value of None removes the key."""
        file = self.toml(path)
        for length in range(1, len(keys)):
            short = file.get(keys[:length])
            if (table := spelt_out(keys[length - 1], short)) is not short:
                file.put(keys[:length], table)
        if value is None:
            file.drop(keys)
        else:
            file.put(keys, value)


def row_of(version: Version, place: Place | None) -> tuple[Reading, int] | None:
    """The table and the line of a card that is a row of a list."""
    if place is None:
        return None
    tables = [reading for reading in version.kit.lists if reading.file == place.source.path]
    if not tables:
        return None
    # Rows become cards table by table, and tables on other sheets or side by side have the same lines.
    position = place.keys[1]
    assert isinstance(position, int)
    for reading in tables:
        made = len(reading.card_lines) + sum(row.reason == "no copies" for row in reading.left_out)
        if position < made:
            break
        position -= made
    return reading, place.source.line(place.keys) or 0
