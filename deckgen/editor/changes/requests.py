"""The changes that a page may ask for."""

from typing import Annotated, Literal

from pydantic import Field

from card_data.common import limits
from card_data.model.design.sheets import BlockKind
from card_data.model.design.templates import BoxKind
from card_data.model.types import Model

_Millimetres = Annotated[float, Field(ge=-3000, le=3000)]
_Words = Annotated[str, Field(max_length=limits.TEXT_CHARS)]
_Name = Annotated[str, Field(max_length=limits.NAME_CHARS)]
_Place = Annotated[int, Field(ge=0)]
# Of a card, or of the box.
Side = Literal["front", "back", "box-front", "box-back", "box-left", "box-right", "box-top", "box-bottom"]
Part = Literal["field", "group", "stat", "pool", "condition", "foe", "keyword"]


class Subject(Model):
    """What a form is about. That of a box may name the `card` and the `side` that it is seen on."""

    form: Literal[
        "card",
        "deck",
        "columns",
        "box",
        "group",
        "tuck box",
        "sheet",
        "block",
        "rules",
        "stat",
        "pool",
        "condition",
        "foe",
        "keywords",
    ]
    card: int = 0
    template: str = ""
    box: str = ""
    side: Side = "front"
    name: str = ""
    sheet: _Place = 0
    block: _Place = 0


class Typed(Model):
    """`was` is what the field held when the person began to change it. A `value` of None takes back an override."""

    do: Literal["set"]
    subject: Subject
    key: str
    value: _Words | None
    was: str


class Cells(Model):
    """Each of the `cells` is a card, a key, its value and what it was. The `rows` are new cards, after `card`."""

    do: Literal["cells"]
    cells: tuple[tuple[int, str, _Words, str], ...] = Field((), max_length=limits.CELLS_AT_ONCE)
    rows: tuple[dict[str, _Words], ...] = Field((), max_length=limits.CARDS)
    card: int = 0


class CardChange(Model):
    """`to` is the card whose place it takes, and `art` the picture of a new card. Several `cards` can be removed."""

    do: Literal["add", "copy", "remove", "move"]
    card: int = 0
    cards: tuple[int, ...] = Field((), max_length=limits.CARDS)
    to: int = 0
    art: str = ""
    group: _Name | None = None


class PartChange(Model):
    """Of something that has a name. `kind` is that of a new group's pieces, and `card` the one in view."""

    do: Literal["add part", "rename part", "remove part"]
    what: Part
    name: str = ""
    to: _Name = ""
    kind: str = "cards"
    card: int = 0


class BoxChange(Model):
    """`edges` are how far the left, top, right and bottom move, as the box lies on that side of that card."""

    do: Literal["add box", "remove box", "restore box", "raise box", "lower box", "drag box", "part template"]
    template: str
    box: str = ""
    kind: BoxKind = "text"
    card: int = 0
    side: Side = "front"
    edges: tuple[_Millimetres, _Millimetres, _Millimetres, _Millimetres] = (0, 0, 0, 0)


class SheetChange(Model):
    """A block has no name, so `was` is the title that it was listed by. A new one takes the place `block`."""

    do: Literal["add sheet", "remove sheet", "add block", "remove block", "move block"]
    sheet: _Place = 0
    block: _Place = 0
    to: _Place = 0
    kind: BlockKind = "text"
    was: str = ""


class ListChange(Model):
    """`maps` are an answer to a list's question."""

    do: Literal["answer", "copy list"]
    maps: tuple[_Words, ...] = Field((), max_length=3 * limits.COLUMNS)


Change = Annotated[
    Typed | Cells | CardChange | PartChange | BoxChange | SheetChange | ListChange, Field(discriminator="do")
]
