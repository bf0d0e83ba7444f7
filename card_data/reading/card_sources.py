"""Where a deck's cards come from outside its TOML: a list, or a folder of pictures.

Their readers are imported when they are needed, which a round at the table never does.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from card_data.common.errors import InputError, Mistake, Problem, suggest
from card_data.common.files import PICTURE_ENDINGS
from card_data.common.folders import Folders
from card_data.model.builtin import HOME
from card_data.model.games import mechanic_keys, system_named
from card_data.model.places import Place, Table
from card_data.reading.toml.document import Document
from card_data.reading.toml.validation import validate

if TYPE_CHECKING:
    from card_data.reading.lists.reader import CardList

_TEXT = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".yaml", ".yml")
LIST_ENDINGS = (*_TEXT, ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def list_as_deck(path: Path) -> Document:
    """The deck that a list stands for when it is built directly."""
    return Document(path, "", {"rows": {"file": path.name, "guess": True}, "deck": {"overflow": "continue"}})


def folder_as_deck(folder: Path, problems: list[Problem]) -> Document:
    """The deck that a folder of pictures stands for. As in any deck, its files are named from beside its path."""
    from card_data.reading.lists.sources.picture_folder import files_under, read_picture_folder

    has_pictures = any(file.lower().endswith(PICTURE_ENDINGS) for file in files_under(folder))
    decks = [file for file in sorted(folder.iterdir()) if file.suffix.lower() in (".toml", *LIST_ENDINGS)]
    # Beside finished fronts, a list only tells of them. Beside other pictures, it is the deck and they are its art.
    is_deck = any(file.suffix.lower() != ".txt" for file in decks) and not (folder / "fronts").is_dir()
    if is_deck or not has_pictures:
        fix = suggest(folder.name, map(str, decks)) if decks else "Name a deck's file, or a folder of card pictures."
        raise InputError(Problem("file", "This is a folder.", fix, str(folder)))
    path = Path(os.path.abspath(folder)) if folder.name in ("", "..") else folder
    cards = []
    for front, back, copies, group in read_picture_folder(folder, problems):
        card = {"art": f"{path.name}/{front}", "count": copies, "group": group}
        cards.append(card | {"back": {"art": f"{path.name}/{back}"}} if back else card)
    return Document(path, "", {"card": cards})


def read_rows(
    layer: Document,
    table: Table,
    layers: Sequence[tuple[Document, Table]],
    system: str | None,
    folders: Folders,
    problems: list[Problem],
) -> "CardList":
    """The cards of one layer's `[rows]`. `layers` holds every layer with its tables."""
    from card_data.model.rows import Rows
    from card_data.reading.lists.choices import Setting, deck_gives, deck_mentions
    from card_data.reading.lists.questions.asking import read_list
    from card_data.reading.looks import templates_named

    found: list[Problem] = []
    rows = validate(Rows, table, lambda keys, *fault: Place(layer, ("rows", *keys)).problem(*fault), found)
    if rows is None:
        raise InputError(*problems, *found)
    try:
        path = folders.find(rows.file, layer.path) if layer.text else layer.path
    except Mistake as error:
        raise InputError(*problems, Place(layer, ("rows", "file")).problem("file", error.message, error.fix)) from None
    own = [tables for each, tables in layers if each.path.parent != HOME]
    setting = Setting(rows, mechanic_keys(system), deck_mentions(own), deck_gives(own), not layer.text)
    setting.templates, setting.has_icons = templates_named(own), any("icons" in tables for tables in own)
    if system:
        fields = system_named(system).card.model_fields
        setting.switches = frozenset(key for key, each in fields.items() if each.annotation is bool)
    return read_list(path, setting, folders, problems)
