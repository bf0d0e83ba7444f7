"""Pictures, and a saved object that holds every piece, for Tabletop Simulator.

Each pile of cards is a deck, tokens and mats are tiles, standees are figurines, and the rulebook is a PDF.
"""

import json
import math
import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any
from urllib.parse import quote

from card_data.common.errors import Remedy, refusal
from card_data.model.units import MM
from deckgen.drawing.face import Face, Group, Page
from deckgen.drawing.geometry import Rect, turn
from deckgen.exports.pixels import pngs, safe_name, stretched, upright
from deckgen.exports.sizes import Lot, lots_of
from deckgen.exports.tables.setting import piles_in
from deckgen.impose.pages import share_repeats
from deckgen.impose.pieces import placed
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.building import sheets_pdf
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.paper.advice import pieces_counted
from deckgen.pipeline.progress import Progress

_Object = dict[str, Any]
_COLUMNS, _ROWS = 10, 7
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last slot is the face that others see in a hand
_MOST_PIXELS, _LEAST_PIXELS = 4096, 512
_TILE_TYPES = {"rectangle": 0, "hexagon": 1, "circle": 2}
# About how many of the game's units each object is from top to bottom, unscaled.
_CARD_UNITS, _TILE_UNITS, _FIGURINE_UNITS = 3.06, 2.0, 2.0
_POKER = 88.9 * MM
_THICKNESS = 0.1
_GAP, _ROW = 0.5, 24.0


def export_tts(batch: Batch, base_url: str | None, progress: Progress) -> None:
    if base_url is not None and not re.match(r"(?i)(https?|file)://\S+$", base_url):
        raise refusal(
            "--base-url is not a web address.", "Give the folder that the sheets go in: https://example.org/deck/"
        )
    proof = batch.made[0]
    share_repeats(proof.copies)
    lots = lots_of(proof.copies)
    # The deck's cards keep the game's usual size, and all else is to scale with them.
    table = _Table(batch, base_url, (lots[0].blank.height if lots[0].kind == "card" else _POKER) / _CARD_UNITS)
    objects: list[_Object] = []
    done = 0
    piles = [(pile.name, lot) for pile in piles_in(proof.kit, proof.copies) for lot in lots_of(pile.copies)]
    decks = [(name, lot) for name, lot in piles if lot.kind == "card"]
    for name, lot in [*decks, *(("", lot) for lot in lots if lot.kind != "card")]:
        for made, count in table.deck(lot, name if decks[1:] else proof.kit.name) if name else table.stacks(lot):
            objects += made
            progress("Rendering", done := done + count, len(proof.copies))
    if proof.sheets:
        objects.append(table.rulebook())
    saved = {"SaveName": proof.kit.name, "ObjectStates": objects}
    where = "It finds its pictures on this computer only."
    if base_url:
        where = "Upload the files beside it to that address."
    what = pieces_counted(proof.copies)
    if len(lots) == len(decks) == 1:
        what = f"A deck of {what}"
    to = f"to Tabletop Simulator's Saves/Saved Objects. {where}"
    summary = Remedy(f"{what}. Copy it {to}", f"{what}. Extract it, and copy the .json file {to}")
    batch.add(f"{table.folder}/{proof.kit.stem}.json", json.dumps(saved, indent=1).encode() + b"\n", summary)


class _Table:
    """Makes the objects, and lays them out side by side. `unit` is one of the game's units, in points."""

    def __init__(self, batch: Batch, base_url: str | None, unit: float) -> None:
        self._batch, self._proof, self._base_url, self._unit = batch, batch.made[0], base_url, unit
        self.folder = f"{self._proof.kit.stem}-tts"
        self._sheets = 0
        self._pictures: dict[tuple[str, str], str] = {}
        self._x = self._z = self._depth = 0.0

    def deck(self, lot: Lot, name: str) -> Iterator[tuple[list[_Object], int]]:
        """Any objects that are ready, with how many more pieces are done. A sideways card lies upright in its slot."""
        designs = list(_alike(lot.copies).items())
        sheets: dict[str, _Object] = {}
        ids: dict[tuple[str, str], int] = {}
        for start in range(0, len(designs), _PER_SHEET):
            part = designs[start : start + _PER_SHEET]
            self._sheets += 1
            ids |= {key: self._sheets * 100 + slot for slot, (key, _) in enumerate(part)}
            sheets[str(self._sheets)] = self._card_sheet([copies[0] for _, copies in part])
            yield [], sum(len(copies) for _, copies in part)
        scale = lot.blank.height / self._unit / _CARD_UNITS
        transform = self._place(lot.blank.width, lot.blank.height, scale) | {"rotZ": 180}
        cards: list[_Object] = []
        for copy in lot.copies:
            card_id = ids[copy.front.content(), copy.back.content()]
            card = {"Name": "Card", "Nickname": copy.entry.card.name, "CardID": card_id, "Transform": transform}
            card["SidewaysCard"] = copy.front.width > copy.front.height
            cards.append(card | {"CustomDeck": {str(card_id // 100): sheets[str(card_id // 100)]}})
        deck: _Object = {"Name": "DeckCustom", "Nickname": name, "Transform": transform}
        deck |= {"SidewaysCard": all(card["SidewaysCard"] for card in cards), "CustomDeck": sheets}
        deck |= {"DeckIDs": [card["CardID"] for card in cards], "ContainedObjects": cards}
        yield [deck if len(cards) > 1 else cards[0]], 0  # the game has no deck of one card

    def _card_sheet(self, copies: Sequence[Copy]) -> _Object:
        columns = min(_COLUMNS, max(2, math.ceil(math.sqrt((len(copies) + 1) * _COLUMNS / _ROWS))))
        rows = max(2, math.ceil((len(copies) + 1) / columns))
        fronts, backs = [upright(c.front, False) for c in copies], [upright(c.back, True) for c in copies]
        unique = len({back.content() for back in backs}) > 1
        sheet = {"FaceURL": self._address(f"faces-{self._sheets}", _sheet(fronts, columns, rows))}
        if unique:
            sheet["BackURL"] = self._address(f"backs-{self._sheets}", _sheet(backs, columns, rows))
        else:
            sheet["BackURL"] = self._address("back", _sheet(backs[:1], 1, 1))
        return sheet | {"NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": unique}

    def stacks(self, lot: Lot) -> Iterator[tuple[list[_Object], int]]:
        """Copies of a tile lie in a pile. Figurines each have a place."""
        for copies in _alike(lot.copies).values():
            copy, face = copies[0], copies[0].front
            image: _Object = {"ImageURL": self._picture(copy, face), "ImageScalar": 1, "WidthScale": 0}
            image["ImageSecondaryURL"] = self._picture(copy, copy.back if copy.back.items else face)
            thing: _Object = {"Nickname": copy.entry.card.name, "CustomImage": image}
            if lot.kind == "standee":
                scale = face.height / self._unit / _FIGURINE_UNITS
                places = [self._place(face.width, face.width, scale) | {"scaleY": round(scale, 4)} for _ in copies]
                thing["Name"] = "Figurine_Custom"
            else:
                height = max(face.width, face.height) if face.shape == "hexagon" else face.height
                first = self._place(face.width, height, height / self._unit / _TILE_UNITS)
                first["rotY"] -= _tile_turn(face)
                places = [first | {"posY": round(1 + 2 * _THICKNESS * n, 2)} for n in range(len(copies))]
                image["CustomTile"] = {"Type": _TILE_TYPES[face.shape], "Thickness": _THICKNESS, "Stretch": True}
                image["CustomTile"]["Stackable"] = lot.kind == "token"
                thing["Name"] = "Custom_Tile"
            yield [thing | {"Transform": place} for place in places], len(copies)

    def _place(self, width: float, height: float, scale: float) -> _Object:
        """The next free spot, in rows. The first is the middle of the table."""
        across, down = width / self._unit, height / self._unit
        if not self._depth:
            self._x, self._z = -across / 2, down / 2
        elif self._x + across > _ROW:
            self._x, self._z, self._depth = 0.0, self._z - self._depth - _GAP, 0.0
        x, z, scale = round(self._x + across / 2, 3), round(self._z - down / 2, 3), round(scale, 4)
        self._x, self._depth = self._x + across + _GAP, max(self._depth, down)
        position = {"posX": x, "posY": 1, "posZ": z, "rotX": 0, "rotY": 180, "rotZ": 0}
        return position | {"scaleX": scale, "scaleY": 1, "scaleZ": scale}

    def _picture(self, copy: Copy, face: Face) -> str:
        key = face.content(), face.shape
        if key not in self._pictures:
            self._pictures[key] = self._address(safe_name(copy.label, "piece"), _alone(face))
        return self._pictures[key]

    def _address(self, name: str, page: Page) -> str:
        return self._file(name, pngs([page], 72, self._proof.images)[0], "png")

    def rulebook(self) -> _Object:
        page = self._proof.sheets[0].pages[0]
        address = self._file("rules", sheets_pdf(self._proof), "pdf")
        shown = {"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
        place = self._place(page.width / 2, page.height / 2, 1)
        return {"Name": "Custom_PDF", "Nickname": "Rules", "Transform": place, "CustomPDF": shown}

    def _file(self, name: str, data: bytes, ending: str) -> str:
        # The game keeps pictures by address for ever, so a changed sheet needs a new name.
        name = f"{safe_name(self._proof.kit.stem, 'deck')}-{name}-{blake2b(data, digest_size=4).hexdigest()}.{ending}"
        self._batch.add(f"{self.folder}/{name}", data)
        if self._base_url:
            return f"{self._base_url.rstrip('/')}/{quote(name)}"
        return (self._batch.folder / self.folder / name).absolute().as_uri()


def _alike(copies: Sequence[Copy]) -> dict[tuple[str, str], list[Copy]]:
    designs: dict[tuple[str, str], list[Copy]] = {}
    for copy in copies:
        designs.setdefault((copy.front.content(), copy.back.content()), []).append(copy)
    return designs


def _tile_turn(face: Face) -> int:
    """The game's hexagon has its points at the sides."""
    return 90 if face.shape == "hexagon" and face.height > face.width else 0


def _alone(face: Face) -> Page:
    """One face, at one point to the pixel. The game cuts out its shape, and a hexagon's from a square."""
    width, height = face.width, face.height
    spot = Rect(0, 0, width, height)
    if face.shape == "hexagon":
        width = height = max(face.width, face.height)
        flats = min(face.width, face.height)
        spot = Rect(0, (height - flats) / 2, width, flats)
    longest = max(width, height)
    scale = min(max(300 / 72, _LEAST_PIXELS / longest), _MOST_PIXELS / longest)
    across, down = max(1, int(width * scale + 1e-6)), max(1, int(height * scale + 1e-6))
    return stretched([Group([face], turn(spot, _tile_turn(face)))], (width, height), across, down)


def _sheet(faces: list[Face], columns: int, rows: int) -> Page:
    """A page of one point to the pixel, so that each slot is a whole number of pixels."""
    width, height = faces[0].width, faces[0].height
    scale = min(300 / 72, _MOST_PIXELS / columns / width, _MOST_PIXELS / rows / height)
    across, down = int(width * scale + 1e-6), int(height * scale + 1e-6)
    slots = [
        placed(face, Rect(n % columns * width, n // columns * height, width, height), 0) for n, face in enumerate(faces)
    ]
    return Page(across * columns, down * rows, [Group(slots, (across / width, 0, 0, down / height, 0, 0))])
