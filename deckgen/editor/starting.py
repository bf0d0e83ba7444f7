"""The start page: the built-in kits, the ready-made looks, and the decks that are in the folder."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from card_data.common.errors import Mistake
from card_data.model.builtin import GAMES, LOOKS, SHIPPED
from card_data.model.units import MM
from deckgen.authoring import starter
from deckgen.drawing.face import Face
from deckgen.editor.changes.fields import Json
from deckgen.editor.faces import Faces, Pictures
from deckgen.editor.folders import decks_in
from deckgen.editor.splicing.toml_values import written
from deckgen.editor.store import Versions, free_path, is_inside, save, writable
from deckgen.editor.version import read_version
from deckgen.exports.pixels import safe_name
from deckgen.pipeline.options import Options
from deckgen.pipeline.sources import read_source

_EMPTY = "format = 1\n\n[deck]\nname = {name}\n"


def start_json(folder: Path, pictures: Pictures) -> Json:
    def shown(name: str, source: str | Path, look: str = "") -> Json:
        title, count, faces = _sample(source, look)
        cards = [
            {"picture": pictures.name(face), "width": face.width / MM, "height": face.height / MM} for face in faces
        ]
        return {"name": name, "title": title, "count": count, "faces": cards}

    starters, blank = Path(starter.__file__).with_name("starters"), starter.BLANK_GAME
    return {
        "folder": str(folder),
        "kits": [shown(kit, kit) for kit in SHIPPED if kit not in GAMES],
        "looks": [shown(look, starters / "looks" / f"{look}.csv", look) for look in LOOKS],
        "games": [*(shown(game, game) for game in GAMES), shown(blank, starters / f"{blank}.toml")],
        "decks": [
            {"path": path.relative_to(folder).as_posix(), "changed": path.stat().st_mtime} for path in decks_in(folder)
        ],
    }


@cache
def _sample(source: str | Path, look: str) -> tuple[str, int, list[Face]]:
    """Its name, its number of different cards, and the fronts of a few."""
    version = read_version(source, (), None)
    if look:
        version = replace(version, kit=read_source(source, Options(look=look)))
    faces, cards = Faces(version), [card for card, entry in version.entries.items() if entry.card.count]
    return version.kit.name, len(cards), [faces.copies(card)[0].front for card in cards[:3]]


def source_named(name: str, folder: Path) -> str | Path:
    """A built-in kit, or a file or a folder of pictures inside the folder. Raises `Mistake`."""
    if name in SHIPPED:
        return name
    path = Path(os.path.abspath(folder / name.replace("\0", "")))
    if not is_inside(path, folder) or path == folder or not path.exists():
        raise Mistake("There is no such deck in this folder.")
    return path


def new_folder(name: str, folder: Path) -> Path:
    """A path inside the folder that nothing has yet."""
    path = free_path(folder / safe_name(name, "deck"))
    writable(path, folder)
    return path


def new_deck(start: str, name: str, folder: Path) -> Path:
    """In a folder of its own: an empty deck, one in a ready-made look with a few cards, or a copy of a game."""
    if start not in ("", *LOOKS, *GAMES, starter.BLANK_GAME):
        raise Mistake("There is no such look.")
    name = " ".join(name.split()) or "My deck"
    home = new_folder(name, folder)
    if start:
        return starter.new(home, start, title=name).outputs[0].path
    path = home / f"{home.name}.toml"
    save({path: Versions(None, _EMPTY.format(name=written(name)).encode("utf-8", "replace"))}, folder)
    return path
