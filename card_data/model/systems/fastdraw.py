"""FastDraw's maneuvers, settings and fighters."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from card_data.common import limits
from card_data.model.formula import Formula
from card_data.model.places import Table
from card_data.model.systems.base import (
    Book,
    FightingCard,
    FightingTable,
    Ground,
    Settings,
    System,
)
from card_data.model.systems.conditions import trait
from card_data.model.types import Amount, AnyCase, FormulaValue, Model, Number, Positive, Words, fold

RUN_MOVES = 2  # FD21
PICTURE_CARDS = {"ace": 1, "jack": 11, "queen": 12, "king": 13}  # FD2
_STAT_NAMES = {"react": "REACT", "str": "STR", "move": "Move", "fastdraw": "Fastdraw", "weapon": "Weapon", "gun": "Gun"}


class Maneuver(FightingCard):
    """A FastDraw card."""

    kind: Annotated[Literal["attack", "defend", "ready", "run", "help"], AnyCase] = Field(
        "attack", description="`ready` draws the gun, `run` goes twice the Move, and `help` is for an ally or oneself."
    )
    style: str = Field("", description="Martial Arts, Melee or Shootout.")
    test: Number = Field(0, description="Added to the total.")
    damage: FormulaValue = Field(Formula(), description='Such as "STR+1". "none" or 0 does no damage.')
    counters: Words = Field((), description="Codes of the cards that it beats whatever the totals.")
    grip: Annotated[Literal["none", "take", "hold", "throw"], AnyCase] = Field(
        "none", description="`take` starts a grip. `hold` tightens and `throw` ends one, and both need one."
    )
    barred: bool = Field(False, description="Barred while grappled. Default: true for the `barred_styles`.")
    shot: bool = Field(False, description="Needs a drawn gun, reaches any range and lands first.")
    draws: bool = Field(False, description="A shot that needs no drawn gun, and leaves it drawn.")
    speed: Number = Field(0, description="Added to a shot's score in the order of fire.")
    needs_gun: bool = Field(False, description="It is no shot, but needs a drawn gun.")
    reach: Amount = Field(0, description="Metres that it goes beyond what the Move allows, closing or running.")
    bank: Amount | None = Field(None, description="What a `defend` card banks for a stop. Default: the setting.")

    @property
    def fires(self) -> bool:
        """Whether it is an attack with a gun."""
        return self.shot and self.kind == "attack"

    def traits(self) -> set[str]:
        has_gun = self.fires or self.needs_gun or self.kind == "ready"
        is_armed = has_gun or any(stat in ("weapon", "gun") for _, stat in self.damage.stats)
        kinds = {"attack": self.kind == "attack", "shot": self.fires, "weapon": is_armed, "move": self.kind == "run"}
        return {trait(self.code), trait(self.style), *(word for word, holds in kinds.items() if holds)}


class FastDrawStats(Model):
    """A FastDraw fighter who gives no stats."""

    react: Number
    str: Number
    move: Amount
    health: Positive
    fastdraw: Number
    weapon: Number
    gun: Number
    drawn: bool


class FastDrawRules(Settings):
    """FastDraw's `[rules]`. The defaults are for a journal that lacks the key: the kit gives every one (GR3)."""

    ties: Annotated[Literal["defender", "attacker"], AnyCase] = Field(description="Who wins a tie (FD3).")
    illegal: Annotated[Literal["refuse", "defend"], AnyCase] = Field(description="An illegal maneuver (FD4).")
    initiative: Annotated[Literal["rating", "draw"], AnyCase] = Field(description="Added to REACT to fire (FD18).")
    bank: Amount = Field(description="Advantage for stopping an attack (FD6).")
    defend_reduction: Amount = Field(description="Damage that a failed Defend takes off (FD7).")
    min_damage: Amount = Field(description="The least that a hit does, before PFb (FD7, FD20).")
    grip_bonus: Amount = Field(description="Added to a grappler's attacks (FD9).")
    grip_level: Positive = Field(description="The level of a new grip (FD9).")
    hold_level: Positive = Field(description="The level after a Hold (FD10).")
    loosen: Positive = Field(description="Levels that a victim's Defend takes off (FD12).")
    barred_styles: Words = Field(description="Styles that a grappled fighter cannot use (FD14).")
    distance: Amount = Field(description="Metres between enemies if the roster gives none (FD19).")
    ground: Ground = Field(
        "pairs", description="Everyone stands on one `line`, or `pairs` have ranges of their own (GR1, GR3)."
    )
    shots: Annotated[Literal["speed", "totals"], AnyCase] = Field(
        "totals", description="With `speed` a shot at a shooter must beat `steady`, and spoils theirs (FD18)."
    )
    steady: Number = Field(7, description="Added to a shooter's REACT, for a shot at them to beat (FD18).")
    fighter: FastDrawStats = Field(description="The default stats.")


class FastDrawBook(Book):
    """`draws` holds one number for each draw card of a player."""

    system: ClassVar[str] = "fastdraw"
    rules: FastDrawRules
    cards: tuple[Maneuver, ...]
    draws: tuple[int, ...]


HIGHEST_DRAW = 99


class FastDrawFighter(FightingTable):
    """A FastDraw `[[fighter]]`."""

    react: Number | None = None
    strength: Number | None = Field(None, alias="str")
    move: Amount | None = None
    health: Amount | None = None
    max_health: Positive | None = None
    fastdraw: Number | None = None
    weapon: Number | None = None
    gun: Number | None = None
    drawn: bool | None = None


class FastDraw(System[FastDrawBook]):
    """Distances are in metres."""

    name = FastDrawBook.system
    title = "FastDraw"
    card = Maneuver
    settings = FastDrawRules
    book = FastDrawBook
    fighter = FastDrawFighter
    stat_names = _STAT_NAMES
    sample_stats = "react=4 str=4 fortitude=2"
    has_draws = True
    constants = MappingProxyType({"run_moves": RUN_MOVES, **PICTURE_CARDS})

    def card_defaults(self, table: Table, settings: Table, published: Mapping[str, Any]) -> Table:
        """A built-in card whose style is only put in other words stays barred as it was (FD14)."""
        styles = settings.get("barred_styles")
        barred = {fold(str(style)) for style in (styles if isinstance(styles, list) else str(styles).split(","))}
        own = {fold(str(table.get("style", "")))}
        if table["code"] in published and own.isdisjoint(fold(card.style) for card in published.values()):
            own.add(fold(published[table["code"]].style))
        return {"barred": bool(own & barred - {""}) or fold(str(table.get("kind", ""))) == "run"}

    def read_distance(self, book: FastDrawBook, text: str | None) -> int:
        word = str(book.rules.distance if text is None else text).strip().lower()
        number = re.fullmatch(r"([0-9]{1,9}) *(m|metres?|meters?)?", word)
        if number and int(number[1]) <= limits.NUMBER:
            return int(number[1])
        raise ValueError(f"Use whole metres, from 0 to the limit of {limits.NUMBER:,}.")

    def distance_name(self, book: FastDrawBook, distance: int) -> str:
        return f"{distance} m"
