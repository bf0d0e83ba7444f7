"""What the page is told of the deck, its cards and its templates. Lengths are in millimetres."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from card_data.common.errors import InputError, Mistake, excerpt
from card_data.model.builtin import LOOKS
from card_data.model.kit import Entry
from card_data.model.units import MM
from deckgen.drawing.face import Face
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import SAFE, Rect
from deckgen.editor.changes.answers import questions_of
from deckgen.editor.changes.boxes import Boxes
from deckgen.editor.changes.card_keys import keys_of
from deckgen.editor.changes.fields import Json
from deckgen.editor.deck import OpenDeck
from deckgen.editor.faces import BLEED, Faces, Pictures
from deckgen.editor.folders import house_kits, translations_in
from deckgen.editor.wording import fix_json, problem_json
from deckgen.layout.frames import RELATIONS
from deckgen.pipeline.looks import PLAINER, with_template
from deckgen.pipeline.options import local_paper

_MOST_PROBLEMS = 100
_OF_TEMPLATES = ("template", "unknown-field", "unknown-key", "unshown")


def _mm(rect: Rect) -> list[float]:
    return [round(length / MM, 3) for length in rect]


def _fault_json(fault: Fault) -> Json:
    said = fix_json(fault.message, fault.fix) | {"kind": fault.kind, "box": fault.box, "field": fault.field}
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
        "broken": [problem_json(problem, in_the_file=True) for problem in deck.broken[:_MOST_PROBLEMS]],
        "undo": history.done[-1].label if history.done else "",
        "redo": history.undone[-1].label if history.undone else "",
        "paper": local_paper(),
    }
    said |= {"cards": [], "problems": [], "troubled": {}, "languages": [], "system": "", "houses": []}
    if deck.version is None or deck.faces is None:
        return said
    kit, size = deck.version.kit, deck.version.kit.deck.card_size
    return said | {
        "name": kit.name,
        "system": kit.system or "",
        "listed": any(reading.columns for reading in kit.lists),
        "players": any(entry.card.per_player for entry in kit.entries),
        "languages": list(translations_in(deck.folder, kit.path.stem)),
        "aspect": size[0] / size[1],
        "cards": [[card, each.label, each.card.group, each.card.count] for card, each in deck.version.entries.items()],
        "locked": not all(map(deck.version.is_editable, kit.lists)),
        "questions": len(questions_of(kit)),
        "houses": [path.name for path in house_kits(deck.folder, deck.source)] if isinstance(deck.source, str) else [],
        "checked": deck.is_checked,
        "touched": deck.touched,
        "troubled": deck.faces.troubled,
        "problems": _deck_problems(deck.faces),
    }


def _deck_problems(faces: Faces) -> list[Json]:
    """One of the rulebook's names that `screen`."""
    found = [problem for problem in faces.deck_problems() if problem.kind != "empty"][:_MOST_PROBLEMS]
    return [problem_json(each) | {"screen": "rulebook" * (each in faces.sheet_problems)} for each in found]


def sides_json(deck: OpenDeck, pictures: Pictures, card: int, is_thorough: bool = False) -> Json:
    """A card's faces. Only a thorough look decodes its pictures."""
    faces = deck.readable()[1]
    copies = faces.copies(card)

    def shown(face: Face) -> Json:
        return face_json(face, faces, pictures, pictures.damage(face) if is_thorough else ())

    problems = [problem_json(problem) for problem in faces.problems_of(card)]
    back, *later = map(shown, dict.fromkeys(copy.back for copy in copies))
    return {"fronts": [shown(copy.front) for copy in copies], "back": back, "later_backs": later, "problems": problems}


def card_json(deck: OpenDeck, pictures: Pictures, card: int) -> Json:
    version = deck.readable()[0]
    entry = version.entry(card)
    row = version.row_of(entry)
    return sides_json(deck, pictures, card, is_thorough=True) | {
        "id": card,
        "label": entry.label,
        "locked": bool(row and not version.is_editable(row.reading)),
        "group": entry.card.group,
    }


def drawn_json(deck: OpenDeck, pictures: Pictures, card: int, pixels: int) -> Json | None:
    """A card with the picture of its first front. None if it cannot be drawn, which is no fault of a change."""
    try:
        shown = card_json(deck, pictures, card)
        front = shown["fronts"][0]
        jpeg = pictures.jpeg(front["picture"], pixels, with_its_bleed=False) or b""
    except (Mistake, InputError):
        return None
    front["drawn"] = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
    return shown


def found(deck: OpenDeck, words: str) -> list[int]:
    """The cards that have every one of the words, anywhere."""
    wanted = words.casefold().split()
    texts = ((card, _all_words(entry).casefold()) for card, entry in deck.readable()[0].entries.items())
    return [card for card, text in texts if all(word in text for word in wanted)]


def _all_words(entry: Entry) -> str:
    card = entry.card
    return " ".join([entry.label, card.code, card.group, card.type, card.text, card.flavor, *card.fields.values()])


def _template_of(entry: Entry, side: str) -> str:
    look = entry.card if side == "front" else entry.card.back
    return look.template.lower() if look else ""


def template_json(deck: OpenDeck, pictures: Pictures, card: int, side: str) -> Json:
    """The template of one side of a card or of the box, with where each box lies on it."""
    version, faces = deck.readable()
    (face, trace), design, entry = faces.side(card, side), faces.assets.design, version.entry(card)
    written = (entry.card.template or "classic").lower() if side == "front" else side
    name = trace.stencil.name if trace else written if written in design.tables else "classic"
    boxes, piece = Boxes(version, design, name), version.kit.format_of(entry.card)
    alike = {
        other: each
        for other, each in version.entries.items()
        if _template_of(each, side) == _template_of(entry, side) and version.kit.format_of(each.card) == piece
    }
    told = [*faces.problems_of(card), *faces.deck_problems()] if side in ("front", "back") else faces.tuck_box[1]
    marked = {problem["message"] for problem in face_json(face, faces, pictures)["problems"]}
    problems = [problem_json(each) for each in told if each.kind in _OF_TEMPLATES and each.message not in marked]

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
        "problems": problems[:_MOST_PROBLEMS],
        "users": len(alike),
        "group": entry.card.group if any(each.card.group != entry.card.group for each in alike.values()) else "",
        "longest": max(alike, key=lambda other: len(_all_words(alike[other]))),
    }


def looks_json(deck: OpenDeck, pictures: Pictures, card: int) -> Json:
    """The card in each look that suits it, and first with none chosen.

    A look can be for the card, its group or the deck. The last of the `scopes` is the widest that reaches this card.
    """
    version, entry = deck.readable()[0], deck.readable()[0].entry(card)
    kit, group, piece = version.kit, entry.card.group, version.kit.format_of(entry.card)
    is_own = bool(keys_of(version, entry).own_value("template"))
    is_of_the_group = "template" in kit.tables.get("group", {}).get(group.lower(), {})
    as_piece = kit.deck.template_for(piece) if piece != kit.usual_format else ""
    scopes: list[Json] = [{"label": "This card", "subject": {"form": "card", "card": card}, "key": "template"}]
    if group and not is_own:
        scopes.append(
            {
                "label": f"Its group, {excerpt(group, 20)}",
                "subject": {"form": "group", "name": group},
                "key": "template",
            }
        )
    if not (is_own or is_of_the_group or as_piece):
        scopes.append({"label": "The deck", "subject": {"form": "deck"}, "key": "deck.template"})
    current = entry.card.template.lower() if is_own or is_of_the_group or not as_piece else ""
    kin = (each.card.template.lower() for each in kit.entries if kit.format_of(each.card) == piece)
    own = [name for name in kin if name in kit.tables.get("template", {})]
    faces = Faces(replace(version, kit=with_template(kit, "")))  # its faults are not the deck's
    looks = []
    for name in dict.fromkeys(("", *own, *([] if as_piece else [*PLAINER, *LOOKS]), current)):
        look = entry.card.model_copy(update={"template": name}) if name or current else entry.card
        face = faces.copies_of(entry._replace(card=look))[0].front
        shown: Json = face_json(face, faces, pictures) | {"problems": []}
        looks.append({"name": name, "face": shown, "chosen": name == current})
    return {"looks": looks, "scopes": scopes}
