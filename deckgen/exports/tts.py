"""Sheets of faces, and a saved object, for Tabletop Simulator."""

import json
import math
import re
from hashlib import blake2b
from typing import Any
from urllib.parse import quote

from card_data.common.errors import counted, refusal
from deckgen.drawing.face import Face, Group, Page
from deckgen.drawing.geometry import Rect
from deckgen.exports.pixels import pngs, safe_name
from deckgen.impose.pages import share_repeats
from deckgen.impose.pieces import placed
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.progress import Progress

_COLUMNS, _ROWS = 10, 7
_PER_SHEET = _COLUMNS * _ROWS - 1  # the last slot is the face that others see in a hand
_MOST_PIXELS = 4096
_TRANSFORM = {
    "posX": 0,
    "posY": 1,
    "posZ": 0,
    "rotX": 0,
    "rotY": 180,
    "rotZ": 180,
    "scaleX": 1,
    "scaleY": 1,
    "scaleZ": 1,
}


def export_tts(batch: Batch, base_url: str | None, progress: Progress) -> None:
    if base_url is not None and not re.match(r"(?i)(https?|file)://\S+$", base_url):
        raise refusal(
            "--base-url is not a web address.", "Give the folder that the sheets go in: https://example.org/deck/"
        )
    proof = batch.made[0]
    share_repeats(proof.copies)
    folder = f"{proof.kit.stem}-tts"
    designs = list({(copy.front.content(), copy.back.content()): copy for copy in proof.copies}.items())

    def address(name: str, faces: list[Face], columns: int, rows: int) -> str:
        (data,) = pngs([_sheet(faces, columns, rows)], 72, proof.images)
        # The game keeps pictures by address for ever, so a changed sheet needs a new name.
        name = f"{safe_name(proof.kit.stem, 'deck')}-{name}-{blake2b(data, digest_size=4).hexdigest()}.png"
        batch.add(f"{folder}/{name}", data)
        return (
            f"{base_url.rstrip('/')}/{quote(name)}" if base_url else (batch.folder / folder / name).absolute().as_uri()
        )

    sheets: dict[str, Any] = {}
    ids: dict[tuple[str, str], int] = {}
    for number, start in enumerate(range(0, len(designs), _PER_SHEET), 1):
        part = designs[start : start + _PER_SHEET]
        ids |= {key: number * 100 + slot for slot, (key, _) in enumerate(part)}
        columns = min(_COLUMNS, max(2, math.ceil(math.sqrt((len(part) + 1) * _COLUMNS / _ROWS))))
        rows = max(2, math.ceil((len(part) + 1) / columns))
        backs = [copy.back for _, copy in part]
        unique = len({back.content() for back in backs}) > 1
        sheets[str(number)] = {
            "FaceURL": address(f"faces-{number}", [copy.front for _, copy in part], columns, rows),
            "BackURL": address(f"backs-{number}", backs, columns, rows) if unique else address("back", backs[:1], 1, 1),
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": unique,
        }
        progress("Rendering", start + len(part), len(designs))
    cards = []
    for copy in proof.copies:
        card_id = ids[copy.front.content(), copy.back.content()]
        own = {str(card_id // 100): sheets[str(card_id // 100)]}
        cards.append(
            {
                "Name": "Card",
                "Nickname": copy.entry.card.name,
                "CardID": card_id,
                "Transform": _TRANSFORM,
                "CustomDeck": own,
            }
        )
    deck: dict[str, Any] = {
        "Name": "DeckCustom",
        "Nickname": proof.kit.name,
        "Transform": _TRANSFORM,
        "CustomDeck": sheets,
    }
    deck |= {"DeckIDs": [card["CardID"] for card in cards], "ContainedObjects": cards}
    # The game has no deck of one card.
    saved = {"SaveName": proof.kit.name, "ObjectStates": [deck if len(cards) > 1 else cards[0]]}
    where = (
        "Upload the PNG files beside it to that address."
        if base_url
        else "It finds its pictures on this computer only."
    )
    summary = f"A deck of {counted(len(cards), 'card')}. Copy it to Tabletop Simulator's Saves/Saved Objects. {where}"
    batch.add(f"{folder}/{proof.kit.stem}.json", json.dumps(saved, indent=1).encode() + b"\n", summary)


def _sheet(faces: list[Face], columns: int, rows: int) -> Page:
    """A page of one point to the pixel, so that each slot is a whole number of pixels."""
    width, height = faces[0].width, faces[0].height
    scale = min(300 / 72, _MOST_PIXELS / columns / width, _MOST_PIXELS / rows / height)
    across, down = int(width * scale + 1e-6), int(height * scale + 1e-6)
    slots = [
        placed(face, Rect(n % columns * width, n // columns * height, width, height), 0) for n, face in enumerate(faces)
    ]
    return Page(across * columns, down * rows, [Group(slots, (across / width, 0, 0, down / height, 0, 0))])
