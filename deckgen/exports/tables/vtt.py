"""One file for VirtualTabletop: a zip of the room's widgets, with its pictures named as its server names them."""

import json
import zlib
from typing import Any

from card_data.model.units import MM
from deckgen.drawing.face import Face
from deckgen.exports.about import about_game
from deckgen.exports.archive import zipped
from deckgen.exports.cover import cover_page
from deckgen.exports.pixels import pngs
from deckgen.exports.tables.pictures import key_of, pictures_of, rulebook_pages
from deckgen.exports.tables.setting import Pile, setting_of
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.paper.advice import pieces_counted
from deckgen.pipeline.progress import Progress

_Widget = dict[str, Any]
_VERSION = 16  # of its file format, which later servers bring up to date
_ROOM = 1600, 1000
_RIM = 4  # between a holder and its cards
_SIDE = 150  # the column for the rules
_MOST_SCALE = 2.2  # pixels to a millimetre


def _asset(data: bytes) -> str:
    """Its checksum counts as signed."""
    return f"assets/{int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)}_{len(data)}"


class _Room:
    def __init__(self, pictures: dict[str, bytes], scale: float) -> None:
        self.widgets: dict[str, _Widget] = {}
        self._addresses, self._scale = {key: f"/{_asset(data)}" for key, data in pictures.items()}, scale

    def add(self, name: str, **keys: Any) -> str:
        self.widgets[name] = {"id": name, **keys}
        return name

    def image(self, face: Face) -> str:
        return self._addresses[key_of(face)]

    def _size(self, width: float, height: float) -> _Widget:
        return {"width": round(width * self._scale), "height": round(height * self._scale)}

    def _place(self, pile: Pile) -> _Widget:
        return {"x": round(pile.x * self._scale), "y": round(pile.y * self._scale)}

    def cards(self, name: str, pile: Pile) -> None:
        """A holder of cards that lie face down, over a button that gathers and shuffles them."""
        size, place = self._size(*pile.size), self._place(pile)
        outer = {side: length + 2 * _RIM for side, length in size.items()}
        holder = self.add(name, type="holder", **place, **outer, onEnter={"activeFace": 0})
        types: dict[tuple[str, str], _Widget] = {}
        stack = self.add(f"{name}-pile", type="pile", parent=holder, x=_RIM, y=_RIM, **size) if pile.copies[1:] else ""
        for number, copy in enumerate(pile.copies):
            own = {"front": self.image(copy.front), "back": self.image(copy.back), "title": copy.label}
            own |= self._size(copy.front.width / MM, copy.front.height / MM)
            kind = types.setdefault((own["front"], own["back"]), own | {"key": f"card{len(types) + 1}"})["key"]
            where = {"parent": stack} if stack else {"parent": holder, "x": _RIM, "y": _RIM}
            self.add(f"{name}-{number + 1}", type="card", deck=f"{name}-deck", cardType=kind, z=number + 1, **where)
        shown = [{"value": side, "width": "width", "height": "height"} for side in ("back", "front")]
        objects = [
            {"type": "image", "x": 0, "y": 0, "color": "transparent", "dynamicProperties": each} for each in shown
        ]
        self.add(
            f"{name}-deck",
            type="deck",
            parent=holder,
            cardDefaults=size | {"enlarge": round(560 / max(size.values()), 1)},
            cardTypes={each.pop("key"): each for each in types.values()},
            faceTemplates=[{"objects": [each]} for each in objects],
        )
        steps = [{"func": "RECALL", "holder": holder}, {"func": "FLIP", "holder": holder, "face": 0}]
        steps.append({"func": "SHUFFLE", "holder": holder})
        under = {"x": place["x"], "y": place["y"] + outer["height"] + 2, "width": outer["width"], "height": 30}
        self.add(
            f"{name}-shuffle", type="button", **under, text=f"Gather {pile.name}", borderRadius=6, clickRoutine=steps
        )

    def pieces(self, name: str, pile: Pile) -> None:
        """A click turns a token over. A mat stays where it is, under all else."""
        for number, copy in enumerate(pile.copies, 1):
            keys = self._place(pile) | self._size(copy.front.width / MM, copy.front.height / MM) | {"z": number}
            sides = dict.fromkeys(
                self.image(face) for face in (copy.front, copy.back) if face.items or face is copy.front
            )
            keys |= {"movable": False, "layer": -4} if pile.kind == "mat" else {"layer": 2}
            self.add(f"{name}-{number}", **keys, faces=[{"image": each} for each in sides])


def export_vtt(batch: Batch, progress: Progress) -> None:
    proof = batch.made[0]
    setting, deck = setting_of(proof.kit, proof.copies), proof.kit.deck
    pages, pictures = rulebook_pages(proof), pictures_of(proof, progress)
    tallest = max((pile.size[1] for pile in setting.piles if pile.kind == "card"), default=0)
    scale = min((_ROOM[0] - _SIDE) / setting.width, (_ROOM[1] - 40) / (setting.height + tallest), _MOST_SCALE)
    room = _Room(pictures, scale)
    for number, pile in enumerate(setting.piles, 1):
        (room.cards if pile.kind == "card" else room.pieces)(f"{pile.kind}s{number}", pile)
    if tallest:
        height = round(tallest * scale) + 4 * _RIM
        place = {"x": 20, "y": _ROOM[1] - height - 10, "width": _ROOM[0] - 40, "height": height}
        offsets = {"dropOffsetX": 2 * _RIM, "dropOffsetY": 2 * _RIM, "stackOffsetX": round(height * 0.45)}
        room.add(
            "hand",
            type="holder",
            **place,
            **offsets,
            childrenPerOwner=True,
            onEnter={"activeFace": 1},
            text="Your hand",
        )
    if pages:  # they grow under the pointer, and a click turns the page
        width, height = _SIDE - 20, round((_SIDE - 20) * pages[0].height / pages[0].width)
        place = {"x": _ROOM[0] - _SIDE, "y": 20, "width": width, "height": height}
        room.add(
            "rules",
            **place,
            enlarge=round(960 / max(width, height), 1),
            faces=[{"image": room.image(each)} for each in pages],
        )
    (cover,) = pngs([cover_page([proof])], 36, proof.images)
    about = about_game(proof.kit)
    info = {"name": deck.name, "image": f"/{_asset(cover)}", "description": about["blurb"], "variant": deck.version}
    info |= {"players": about["players"].replace("–", "-"), "language": deck.language}
    info["attribution"] = "\n".join(filter(None, (deck.author, deck.license, about["credits"])))
    state = {"_meta": {"version": _VERSION, "info": info}, **room.widgets}
    files = {
        "0.json": json.dumps(state, indent=1).encode(),
        **{_asset(data): data for data in (cover, *pictures.values())},
    }
    summary = f"{pieces_counted(proof.copies)}. In a room at VirtualTabletop, add it on the Game Shelf."
    batch.add(f"{proof.kit.stem}.vtt", zipped(files), summary)
