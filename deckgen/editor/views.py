"""What the page is told of the deck, its cards and its templates. Lengths are in millimetres."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from card_data.common.errors import Problem
from card_data.model.builtin import LOOKS
from card_data.model.kit import Entry
from card_data.model.units import MM
from deckgen.drawing.face import Face
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import SAFE, Rect
from deckgen.editor.changes.applying import side_of
from deckgen.editor.changes.boxes import Boxes
from deckgen.editor.changes.draft import is_editable, row_of
from deckgen.editor.changes.fields import Json
from deckgen.editor.deck import OpenDeck
from deckgen.editor.faces import BLEED, Faces, Pictures
from deckgen.layout.frames import RELATIONS
from deckgen.pipeline.looks import with_template
from deckgen.pipeline.options import local_paper

_PLAINER = ("classic", "framed", "plain", "prompt")
_MOST_PROBLEMS = 100


def problem_json(problem: Problem) -> Json:
    place = Path(problem.file).name if problem.file else ""
    if place and problem.line:
        place += f", line {problem.line}"
    said = {key: getattr(problem, key) for key in ("kind", "message", "fix", "severity")}
    return said | {"place": place, "card": problem.card or ""}


def _mm(rect: Rect) -> list[float]:
    return [round(length / MM, 3) for length in rect]


def _fault_json(fault: Fault) -> Json:
    said = {"kind": fault.kind, "message": fault.message, "fix": fault.fix, "box": fault.box, "field": fault.field}
    return said | {"severity": "warning" if fault.warning else "error", "rect": fault.rect and _mm(fault.rect)}


def face_json(face: Face, faces: Faces, pictures: Pictures, more: Iterable[Fault] = ()) -> Json:
    shown = {"picture": pictures.name(face), "width": face.width / MM, "height": face.height / MM, "shape": face.shape}
    return shown | {"problems": [_fault_json(fault) for fault in (*faces.faults(face), *more)]}


def deck_json(deck: OpenDeck) -> Json:
    history = deck.history
    said: Json = {
        "serial": deck.serial,
        "revision": deck.revision,
        "name": Path(deck.source).stem,
        "file": Path(deck.source).name if isinstance(deck.source, Path) else "",
        "broken": [problem_json(problem) for problem in deck.broken[:_MOST_PROBLEMS]],
        "undo": history.done[-1].label if history.done else "",
        "redo": history.undone[-1].label if history.undone else "",
        "paper": local_paper(),
    }
    said |= {"cards": [], "problems": [], "troubled": {}, "languages": [], "system": ""}
    if deck.version is None or deck.faces is None:
        return said
    kit, size = deck.version.kit, deck.version.kit.deck.card_size
    return said | {
        "name": kit.name,
        "system": kit.system or "",
        "listed": any(reading.columns for reading in kit.lists),
        "players": any(entry.card.per_player for entry in kit.entries),
        "languages": _languages(deck.folder, kit.path.stem),
        "aspect": size[0] / size[1],
        "cards": [[card, each.label, each.card.group, each.card.count] for card, each in deck.version.entries.items()],
        "checked": deck.faces.is_checked,
        "troubled": deck.faces.troubled,
        "problems": [problem_json(problem) for problem in deck.faces.deck_problems()[:_MOST_PROBLEMS]],
    }


def _languages(folder: Path, stem: str) -> list[str]:
    """Those that have a file of translations beside the deck."""
    names = os.listdir(folder) if folder.is_dir() else []
    parts = (name.rsplit(".", 2) for name in sorted(names))
    return [part[1] for part in parts if len(part) == 3 and (part[0], part[2]) == (stem, "csv")]


def sides_json(deck: OpenDeck, pictures: Pictures, card: int, is_thorough: bool = False) -> Json:
    """A card's faces. Only a thorough look decodes its pictures."""
    faces = deck.readable()[1]
    copies = faces.copies(card)

    def shown(face: Face) -> Json:
        return face_json(face, faces, pictures, pictures.damage(face) if is_thorough else ())

    problems = [problem_json(problem) for problem in faces.problems_of(card)]
    return {"fronts": [shown(copy.front) for copy in copies], "back": shown(copies[0].back), "problems": problems}


def card_json(deck: OpenDeck, pictures: Pictures, card: int) -> Json:
    version = deck.readable()[0]
    entry = version.entry(card)
    row = row_of(version, version.own_place(entry))
    return sides_json(deck, pictures, card, is_thorough=True) | {
        "id": card,
        "label": entry.label,
        "locked": bool(row and not is_editable(row[0], version.files[row[0].file])),
        "plays": entry.mechanics is not None,
    }


def found(deck: OpenDeck, words: str) -> list[int]:
    """The cards that have every one of the words, anywhere."""
    wanted = words.casefold().split()
    texts = ((card, _all_words(entry).casefold()) for card, entry in deck.readable()[0].entries.items())
    return [card for card, text in texts if all(word in text for word in wanted)]


def _all_words(entry: Entry) -> str:
    card = entry.card
    return " ".join([entry.label, card.code, card.group, card.type, card.text, card.flavor, *card.fields.values()])


def template_json(deck: OpenDeck, pictures: Pictures, card: int, side: str) -> Json:
    """The template of one side of a card, with where each box lies on it."""
    version, faces = deck.readable()
    face, design, entry = side_of(faces, card, side), faces.assets.design, version.entry(card)
    trace = faces.trace(face)
    written = (entry.card.template or "classic").lower() if side == "front" else "back"
    name = trace.stencil.name if trace else written if written in design.tables else "classic"
    boxes, piece = Boxes(version, design, name), version.kit.format_of(entry.card)
    alike = {
        other: each
        for other, each in version.entries.items()
        if each.card.template == entry.card.template and version.kit.format_of(each.card) == piece
    }

    def box_json(box: str) -> Json:
        table = boxes.tables[box]
        return {
            "name": box,
            "kind": boxes.kind(box),
            "rect": _mm(trace.rects[box]) if trace and box in trace.rects else None,
            "removed": table.get("when") == "never",
            "changed": box in boxes.own,
            "hangs": {key: str(table[key]) for key in RELATIONS if table.get(key)},
        }

    return {
        "name": name,
        "face": face_json(face, faces, pictures),
        "boxes": [box_json(box) for box in reversed(boxes.order())],
        "bleed": BLEED / MM,
        "safe": SAFE / MM,
        "margin": trace.stencil.margin / MM if trace else 0,
        "users": len(alike),
        "longest": max(alike, key=lambda other: len(_all_words(alike[other]))),
    }


def looks_json(deck: OpenDeck, pictures: Pictures, card: int) -> list[Json]:
    """The card in each ready-made look, and first with none chosen."""
    version, entry = deck.readable()[0], deck.readable()[0].entry(card)
    current = version.kit.deck.template.lower()
    faces = Faces(replace(version, kit=with_template(version.kit, "")))  # its faults are not the deck's
    looks = []
    for name in dict.fromkeys(("", *_PLAINER, *LOOKS, current)):
        look = entry.card.model_copy(update={"template": name}) if name or current else entry.card
        face = faces.copies_of(entry._replace(card=look))[0].front
        shown: Json = face_json(face, faces, pictures) | {"problems": []}
        looks.append({"name": name, "face": shown, "chosen": name == current})
    return looks
