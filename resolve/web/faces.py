"""The cards in play as their kit prints them: name, colour, words and picture."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Mistake
from card_data.common.files import read_bytes
from card_data.common.folders import folders_for
from card_data.model.builtin import HOME
from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import KiUse, Playable
from card_data.model.roster import Roster
from card_data.model.units import parse_color
from card_data.reading.decks import in_play
from card_data.reading.loader import load_system
from card_data.wording.explain import explain
from resolve.views.reply import Json

_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}
_PLAIN = "#2f4b7c"
_STOCK = HOME / "art"
_SECOND_TONE = b'"#999"'  # in the built-in pictures, this stands for a tint of the card's colour


class Picture(NamedTuple):
    """A card's picture, and the colour that it is drawn in."""

    path: Path
    color: str

    def read(self) -> tuple[bytes, str]:
        """Its bytes and their media type. Raises `InputError`."""
        suffix = self.path.suffix.lower()
        if suffix != ".svg":
            return read_bytes(self.path), _TYPES[suffix]
        data = read_bytes(self.path, limits.SVG_BYTES).replace(b"currentColor", self.color.encode())
        if self.path.is_relative_to(_STOCK):
            data = data.replace(_SECOND_TONE, f'"{self.color}66"'.encode())
        return data, _TYPES[suffix]


class Faces:
    """A page asks for a picture by its place in `pictures`, so no request ever names a file."""

    def __init__(self, roster: Roster) -> None:
        self.pictures: list[Picture] = []
        self.json: Json = {
            "cards": self._faces(roster, roster.system, roster.book.cards),
            "ki": self._faces(roster, roster.ki_book.system, roster.ki_book.cards),
            "ki_limit": roster.ki_book.rules.limit,
            "draws": sorted(set(dict(roster.book).get("draws", ()))),
        }

    def _faces(self, roster: Roster, system: str, cards: tuple[Playable, ...]) -> Json:
        try:
            kit = in_play(load_system(system, roster.kits))
        except InputError:  # a recorded fight goes on without its kit's file
            kit = in_play(load_system(system))
        return {card.code: self._face(kit, card) for card in cards}

    def _face(self, kit: Kit, card: Playable) -> Json:
        face: Json = {"code": card.code, "name": card.name, "kind": dict(card)["kind"], "color": _PLAIN}
        face |= {"stats": [], "text": "", "picture": None, "cover": False}
        if isinstance(card, KiUse):
            face |= {"cost": card.cost, "amount": card.amount, "most": 1 if card.once else card.most}
        entry = kit.by_code.get(card.code.upper())
        if entry is None:
            return face
        face["color"] = "#" + bytes(parse_color(entry.card.color or kit.deck.color)).hex()
        if entry.mechanics == card:  # or else the kit has changed, and its words are not the rule in force
            with suppress(InputError):
                words = explain(kit, card.code)
                face |= {"stats": words.stats, "text": words.text}
        art = _own_file(entry.card.art, kit.place(("art",), entry).source.path) if entry.card.art else None
        if path := art or _icon(kit, entry):
            face |= {"picture": len(self.pictures), "cover": bool(art) and entry.card.art_fit != "contain"}
            self.pictures.append(Picture(path, face["color"]))
        return face


def _own_file(name: str, written_in: Path) -> Path | None:
    """A picture inside the folder of the file that names it, with links followed."""
    try:
        path = folders_for(written_in, ()).find(name, written_in).resolve()
    except Mistake:
        return None
    return path if path.suffix.lower() in _TYPES else None


def _icon(kit: Kit, entry: Entry) -> Path | None:
    name, own = entry.card.icon, kit.tables.get("icons", {})
    if isinstance(own, dict) and isinstance(own.get(name), str):
        return _own_file(own[name], kit.place(("icons", name)).source.path)
    if not re.fullmatch(r"[\w-]+(/[\w-]+)?", name):
        return None
    paths = (_STOCK / f"{name.lower()}.svg", _STOCK / "icons" / f"{name.lower()}.svg")
    return next((path for path in paths if path.is_file()), None)
