"""The changes that a page may ask for, and the forms that it shows."""

from typing import Annotated, Literal

from pydantic import Field as Bounds

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from card_data.model.design.templates import BoxKind
from card_data.model.types import Model
from card_data.model.units import MM
from deckgen.drawing.face import Face
from deckgen.drawing.geometry import Rect
from deckgen.editor.changes import cards
from deckgen.editor.changes.boxes import Boxes
from deckgen.editor.changes.card_form import add_field, card_form
from deckgen.editor.changes.columns import columns_form
from deckgen.editor.changes.deck_form import deck_form, rules_form
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.dragging import dragged
from deckgen.editor.changes.fields import Section
from deckgen.editor.faces import Faces
from deckgen.editor.version import Gone, Version

_Millimetres = Annotated[float, Bounds(ge=-3000, le=3000)]


class Subject(Model):
    """What a form is about. That of a box may name the `card` and the `side` that it is seen on."""

    form: Literal["card", "deck", "rules", "columns", "box"]
    card: int = 0
    template: str = ""
    box: str = ""
    side: Literal["front", "back"] = "front"


class Typed(Model):
    """`was` is what the field held when the person began to change it. A `value` of None takes back an override."""

    do: Literal["set"]
    subject: Subject
    key: str
    value: Annotated[str, Bounds(max_length=limits.TEXT_CHARS)] | None
    was: str


class CardChange(Model):
    """`to` is the card whose place it takes. `words` name a new field, or the picture of a new card."""

    do: Literal["add", "copy", "remove", "move", "add field"]
    card: int = 0
    to: int = 0
    words: str = ""


class BoxChange(Model):
    """`edges` are how far the left, top, right and bottom move, as the box lies on that side of that card."""

    do: Literal["add box", "remove box", "restore box", "raise box", "lower box", "drag box"]
    template: str
    box: str = ""
    kind: BoxKind = "text"
    card: int = 0
    side: Literal["front", "back"] = "front"
    edges: tuple[_Millimetres, _Millimetres, _Millimetres, _Millimetres] = (0, 0, 0, 0)


Change = Typed | CardChange | BoxChange


class Clash(Mistake):
    """The file has another value than the one that the person set out to change."""

    kind = "clash"

    def __init__(self, theirs: str) -> None:
        super().__init__("This was changed in the file while you were changing it here.")
        self.theirs = theirs


def form_of(version: Version, faces: Faces, subject: Subject) -> list[Section]:
    design = faces.assets.design
    if subject.form == "card":
        return card_form(version, design, version.entry(subject.card))
    if subject.form == "box":
        trace = faces.trace(side_of(faces, subject.card, subject.side)) if subject.card in version.entries else None
        return Boxes(version, design, subject.template, trace.stencil if trace else None).form(subject.box)
    if subject.form == "deck":
        return deck_form(version, design)
    return rules_form(version) if subject.form == "rules" else columns_form(version)


def value_of(version: Version, faces: Faces, change: Typed) -> str:
    fields = (field for section in form_of(version, faces, change.subject) for field in section.fields)
    return next((field.value for field in fields if field.key == change.key), "")


def side_of(faces: Faces, card: int, side: str) -> Face:
    copy = faces.copies(card)[0]
    return copy.back if side == "back" else copy.front


def apply(change: Change, draft: Draft, faces: Faces) -> str:
    """Make the change in the draft, and say what it was. Raises `Mistake`."""
    if isinstance(change, Typed):
        return _type(change, draft, faces)
    if isinstance(change, CardChange):
        return _change_card(change, draft)
    return _change_box(change, draft, faces)


def _type(change: Typed, draft: Draft, faces: Faces) -> str:
    fields = (field for section in form_of(draft.version, faces, change.subject) for field in section.fields)
    field = next((field for field in fields if field.key == change.key), None)
    if field is None:
        raise Gone("This field is no longer in the deck.")
    if field.write is None:
        raise Mistake("This cannot be changed here.")
    if field.value not in (change.was, change.value):
        raise Clash(field.value)
    if field.value != change.value:
        field.write(draft, change.value)
    return f"the change to {field.label}"


def _change_card(change: CardChange, draft: Draft) -> str:
    if change.do == "add":
        cards.add_card(draft, draft.version.entries.get(change.card), change.words)
        return "adding a card"
    entry = draft.version.entry(change.card)
    if change.do == "add field":
        add_field(draft, entry, change.words)
        return "adding a field"
    if change.do == "copy":
        cards.copy_card(draft, entry)
        return f"copying {excerpt(entry.label)}"
    if change.do == "move":
        cards.move_card(draft, entry, draft.version.entry(change.to))
        return f"moving {excerpt(entry.label)}"
    cards.remove_card(draft, entry)
    return f"removing {excerpt(entry.label)}"


def _change_box(change: BoxChange, draft: Draft, faces: Faces) -> str:
    boxes, name = Boxes(draft.version, faces.assets.design, change.template), change.box
    if change.do == "add box":
        name = boxes.add(draft, change.kind)
    elif change.do == "remove box":
        boxes.remove(draft, name)
    elif change.do == "restore box":
        boxes.restore(draft, name)
    elif change.do == "drag box":
        face = side_of(faces, change.card, change.side)
        trace = faces.trace(face)
        if trace is None or trace.stencil.name != change.template or name not in trace.rects:
            raise Gone("This box is no longer on this card.")
        edges = [edge * MM for edge in change.edges]
        if keys := dragged(trace, Rect(0, 0, face.width, face.height), name, boxes.table(name), edges):
            Boxes(draft.version, faces.assets.design, change.template, trace.stencil).put(draft, name, keys)
    else:
        boxes.restack(draft, name, 1 if change.do == "raise box" else -1)
    return f"the change to the box {excerpt(name)}"
