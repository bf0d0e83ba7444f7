"""What every system's fighters, ready-made foes and classes have."""

from typing import Annotated, Any

from pydantic import Field

from card_data.common import limits
from card_data.model.systems.conditions import Borne
from card_data.model.systems.items import Items
from card_data.model.systems.pools import PoolAmounts
from card_data.model.types import Amount, FormulaValue, Model, Number, Positive, Whole, Words


class FighterTable(Model):
    """What a `[[fighter]]` may give in every system."""

    name: str = Field(
        max_length=limits.NAME_CHARS,
        description="No two may differ only in capitals, accents, spaces, hyphens or apostrophes.",
    )
    side: str = Field(
        "",
        max_length=limits.NAME_CHARS,
        description="`party` marks the heroes. Default: alone in FastDraw, and `enemies` in Metatoy.",
    )
    count: Annotated[int, Field(ge=0, le=limits.FIGHTERS), Whole] = Field(
        1, description="2 gives Thug1 and Thug2; 0 leaves them out."
    )
    auto: bool = Field(False, description="The program plays them.")
    fortitude: Amount | None = Field(None, description="Their pool of Ki. With a pool of 0 they play without Ki.")
    ki_bonus: Number | None = Field(None, description="Added to that pool.")
    pfb: Amount | None = Field(None, description="The shield that KPF switches on.")
    ki: Amount | None = Field(None, description="Ki left. Default: the whole pool.")


class FightingTable(FighterTable):
    """What a `[[fighter]]` may give in either fight."""

    at: Number | None = Field(
        None, description="Their place on the ground: metres, or in turns moves. Default: by side."
    )
    knows: Words | None = Field(None, description="The `special` cards that they can use.")
    conditions: Borne | None = Field(
        None, description='Those that they start with: `["prone"]`, or `{ bleeding = 2, cursed = true }`.'
    )
    spent: PoolAmounts | None = Field(None, description="What is gone from their pools: `{ mp = 2 }`.")
    items: Items | None = Field(None, description='What they carry: `{ gold = 20, POT = 2 }`, or `["rope"]`.')
    level: Amount | None = Field(None, description="Default: 1. It counts for Metatoy's spells.")
    hero_class: str | None = Field(
        None, alias="class", max_length=limits.NAME_CHARS, description="One of the game's `classes`."
    )
    arrives: Positive | None = Field(None, description="The round in which they join. Default: 1.")
    dead: bool | None = Field(None, description="They are out until `revive`.")


class Foe(Model):
    """A ready-made foe. `stats` are keys of a `[[fighter]]` table."""

    name: str
    about: str = ""
    icon: str = ""
    stats: dict[str, Any]


class HeroClass(Model):
    """One of a game's classes (MT19 to MT21)."""

    attributes: Words = Field((), description="The stats of which one is a new character's best.")
    health: FormulaValue = Field(description="The dice of a new character's health.")
    rest: FormulaValue = Field(description="The dice of health that a short rest gives back, and that a level adds.")
