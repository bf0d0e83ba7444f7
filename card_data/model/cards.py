"""What a deck file says about its cards, apart from their mechanics."""

import math
import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, WithJsonSchema

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from card_data.common.files import PICTURE_ENDINGS
from card_data.model.finishes import Focus, WarningKinds
from card_data.model.types import AnyCase, Model, Whole, Words
from card_data.model.units import CARD_SIZES, MM, PAPERS, parse_color, parse_points, parse_size

_NAVY = "#2f4b7c"
LEAST_CARD, _LEAST_MAT = 34.9 * MM, 179.9 * MM
_SHAPES = {"round": "circle", "circular": "circle", "hex": "hexagon", "hexagonal": "hexagon"}
_SHAPES |= {"square": "rectangle", "rect": "rectangle", "rectangular": "rectangle"}


def _color(text: str) -> str:
    if text:
        parse_color(text)
    return text


def _text(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return value.isoformat() if hasattr(value, "isoformat") else value


def _path(text: str) -> str:
    if any(character < " " for character in text):
        raise Mistake("A backslash in double quotes turned into a control character.", "Use / in paths: art/fire.png.")
    return text.strip().replace("\\", "/")


def language_tag(text: str) -> str:
    tag = text.strip().replace("_", "-")
    if tag and not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,4}", tag):
        raise Mistake(f'"{excerpt(text)}" is not a language tag.', 'Write one such as "fr", "ar", "ja" or "zh-TW".')
    language, dash, rest = tag.partition("-")
    return language.lower() + dash + rest


def shape_word(value: Any) -> Any:
    word = value.strip().lower() if isinstance(value, str) else value
    return _SHAPES.get(word, word) if isinstance(word, str) else value


def _back(value: Any) -> Any:
    if isinstance(value, str):
        is_picture = value.lower().endswith(PICTURE_ENDINGS)
        return {"art" if is_picture else "name": value}
    return value


LENGTH_SCHEMA = WithJsonSchema({"type": ["string", "number"]})
Points = Annotated[float, PlainValidator(lambda value: parse_points(value)), LENGTH_SCHEMA]
CardSize = Annotated[
    tuple[float, float], PlainValidator(lambda value: parse_size(value, CARD_SIZES | PAPERS)), LENGTH_SCHEMA
]
Color = Annotated[str, AfterValidator(_color)]
Text = Annotated[str, BeforeValidator(_text), WithJsonSchema({"type": ["string", "number", "boolean", "array"]})]
FileName = Annotated[str, AfterValidator(_path)]
Fit = Annotated[Literal["cover", "contain"], AnyCase]
Language = Annotated[str, AfterValidator(language_tag)]
PieceShape = Literal["rectangle", "circle", "hexagon", "standee"]
CutShape = Annotated[PieceShape, BeforeValidator(shape_word)]
Overflow = Annotated[Literal["error", "continue"], AnyCase]

Each = Annotated[Literal["", "fighters", "party", "others", "foes", "conditions"], AnyCase]


class Stat(Model):
    """A labelled value in a stat row. It shows only if its value is not empty."""

    label: str = Field(description="The small heading.")
    value: str = Field(description="The large value, such as `{damage}`.")


def _stat(value: Any) -> Any:
    return {"label": value.replace("_", " "), "value": f"{{{value}}}"} if isinstance(value, str) else value


Stats = tuple[Annotated[Stat, BeforeValidator(_stat)], ...]


class Look(Model):
    """What a front or a back shows."""

    name: str = Field("", description="The title. A back's default is the deck's name.")
    type: str = Field("", description="A line under the title, such as `Level 3 evocation`.")
    cost: str = Field("", description="A number or a few characters for the corner.")
    text: str = Field("", description="The rules text, with markup.")
    flavor: str = Field("", description="A line of story, in italics.")
    color: Color = Field("", description="Such as `#b8322a` or `teal`.")
    art: FileName = Field(
        "", description="A PNG, JPEG, WebP, GIF, BMP or SVG file, relative to the file that names it."
    )
    art_fit: Fit | None = Field(None, description="`cover` crops the art to fill its box; `contain` shows it all.")
    art_bleed: Points | None = Field(None, description="Bleed that the art already has. Default: judged by its shape.")
    art_focus: Focus | None = Field(None, description="The point of the art to keep in view: `30% 20%`, or `top`.")
    icon: str = Field("", description="An icon's name, or its file. It is drawn in the card's colour.")
    template: str = Field("", description="The template that lays it out.")
    stats: Stats | None = Field(
        None, description="The stat row: stats, or names of fields. Default: up to six short `fields`."
    )
    fields: dict[str, Text] = Field(
        default_factory=dict,
        description="Your own keys, for use as `{key}`. One that starts with `_` need not be shown.",
    )


Back = Annotated[Look, BeforeValidator(_back)]


class Card(Look):
    """One `[[card]]`. A `[group.NAME]` gives defaults for the same keys."""

    code: str = Field("", description="A short code. It is unique, and `extends` merges cards by it.")
    count: Annotated[int, Field(ge=0, le=limits.CARDS), Whole] = Field(1, description="Copies; 0 leaves it out.")
    group: str = Field("", description="For `--only`, `--skip` and `[group.NAME]`.")
    pile: str = Field("", description="The stack that it starts in on a virtual table. Default: one for each back.")
    reminders: bool | None = Field(None, description="Print its keywords' reminders. Default: the deck's.")
    per_player: bool = Field(False, description="Print it for each of `--players`.")
    per_fighter: bool = Field(False, description="With `--roster`, print it for each fighter.")
    each: Each = Field(
        "", description="One for each of the `fighters`, `party` or `others`, or a kit's `foes` or `conditions`."
    )
    blank: int = Field(0, ge=0, le=limits.FIGHTERS, description="With `each`: add blank ones, up to this many in all.")
    summary: str = Field("", description="The card in a few words, for tables.")
    source: Annotated[Literal["", "book", "house"], AnyCase] = Field("", description="`book` takes the † off it.")
    size: CardSize | None = Field(None, description="Its own size, as under `[deck]`.")
    landscape: bool | None = Field(
        None, description="Turn it on its side. Default: the deck's, unless it has a `size`."
    )
    shape: CutShape | None = Field(None, description="The outline that is cut. Default: the deck's.")
    language: Language = Field("", description="The language of its words. Default: the deck's.")
    overflow: Overflow | None = Field(None, description="What text that does not fit does. Default: the deck's.")
    back: Back | None = Field(None, description="Its back, where that differs from the deck's.")


class Deck(Model):
    """The `[deck]` table."""

    name: str = Field("", description="Default: the file's name.")
    author: str = Field("", description="For the PDF's properties and the print-and-play pack.")
    version: Text = Field("", description="For the pack.")
    license: str = Field("", description="For the pack.")
    credits: Text = Field("", description="For the pack, and for sheets as `{deck.credits}`.")
    size: CardSize = Field(
        "poker",
        validate_default=True,
        description="`poker`, `bridge`, `tarot`, `mini`, `square`, `euro`, or such as `a3`, `63x88mm` or `25mm`.",
    )
    landscape: bool = Field(False, description="Turn the cards on their side.")
    shape: CutShape = Field("rectangle", description="The outline that is cut. A hexagon's size is across its flats.")
    font: Words = Field(
        (), description="Installed families, font files or names from `[fonts]`, to try before the built-in fonts."
    )
    language: Language = Field(
        "", description="A tag such as `fr` or `ar`. It chooses letter forms, direction and line breaks."
    )
    group: str = Field("", description="The group of cards that name none.")
    template: str = Field(
        "", description="The template of cards that name none. Default: `classic`, laid out for what they hold."
    )
    color: Annotated[Color, AfterValidator(lambda color: color or _NAVY)] = Field(
        _NAVY, description="The colour of cards and backs that name none."
    )
    text: str = Field("", description="The text of cards that have none, such as `{effect}`.")
    icon: str = Field("", description="The default for cards.")
    stats: Stats | None = Field(None, description="The default for cards, such as `['level', 'range']`.")
    art_fit: Fit | None = Field(None, description="The default for cards.")
    art_bleed: Points | None = Field(None, description="The default for cards.")
    overflow: Overflow = Field(
        "error", description="Text that does not fit is an `error`, or may `continue` on further cards."
    )
    reminders: bool = Field(True, description="Print each keyword's reminder after it.")
    cover: Words = Field((), description="The cards on the pack's cover, by name or code. Default: a few that differ.")
    quiet: WarningKinds = Field((), description="Kinds of warning that you have seen and accept, such as `safe-area`.")
    fields: dict[str, Text] = Field(default_factory=dict, description="Values that every card and sheet can use.")
    back: Back | None = Field(None, description="The back of every card.")

    @property
    def card_size(self) -> tuple[float, float]:
        """Width and height in points, as the card is read."""
        return _as_read(self._size_for(self.shape), self.landscape, self.shape)

    def _size_for(self, shape: PieceShape) -> tuple[float, float]:
        """Of a piece that gives none. A circle or a hexagon is regular, unless the deck's own is drawn out."""
        is_stated = shape == self.shape and "size" in self.model_fields_set
        if shape in ("circle", "hexagon") and not is_stated:
            return min(self.size), min(self.size)
        return self.size

    def format_of(self, card: Card) -> "Format":
        shape = card.shape or self.shape
        landscape = (self.landscape and not card.size) if card.landscape is None else card.landscape
        return Format(_as_read(card.size or self._size_for(shape), landscape, shape), shape)

    def template_for(self, piece: "Format") -> str:
        """`token`, `standee` or `mat`, by a piece's shape and size. Empty for a card."""
        if piece.shape == "standee":
            return "standee"
        longest = max(piece.size)
        if piece.shape != "rectangle":
            return "mat" if longest >= _LEAST_MAT else "token"
        if longest == max(self.size):
            return ""
        if longest >= _LEAST_MAT:
            return "mat"
        return "token" if longest < LEAST_CARD else ""


class Format(NamedTuple):
    """A piece's width and height in points, as it is read, and its outline."""

    size: tuple[float, float]
    shape: PieceShape = "rectangle"


def _as_read(size: tuple[float, float], landscape: bool, shape: PieceShape) -> tuple[float, float]:
    if shape == "hexagon" and size[0] == size[1]:
        size = size[0], size[0] * 2 / math.sqrt(3)
    return (max(size), min(size)) if landscape else size
