"""What a kit means in play: its settings, and what each playable card does.

Every number comes from the kit's TOML. A `Rulebook` is all that a fight needs, and it survives a trip
through JSON, so that a journal can keep the rules in force.
"""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from card_data.model.formula import Formula
from card_data.model.types import Amount, AnyCase, FormulaValue, Listed, Model, Number, Positive, Words

Band = Annotated[Literal["close", "short", "medium", "long"], AnyCase]
Attribute = Annotated[Literal["might", "agility", "intellect", "willpower"], AnyCase]

# The stats that a card's formula may use in each system, and how each is printed.
STAT_NAMES = {
    "fastdraw": {
        "react": "REACT",
        "str": "STR",
        "move": "Move",
        "fastdraw": "Fastdraw",
        "weapon": "Weapon",
        "gun": "Gun",
    },
    "metatoy": {
        "might": "Might",
        "agility": "Agility",
        "intellect": "Intellect",
        "willpower": "Willpower",
        "melee": "Melee weapon",
        "ranged": "Ranged weapon",
    },
    "ki": {},
}


class Playable(Model):
    """What every card that can be typed has."""

    code: str
    name: str
    rule: str = Field("", description="The id of the rule that the card states, such as FD16.")
    house: Words = Field((), description="The card's keys that are house rules, and so carry †.")


class Maneuver(Playable):
    """A FastDraw card."""

    kind: Annotated[Literal["attack", "defend", "ready"], AnyCase] = Field(
        "attack", description="`ready` draws the gun."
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


class Action(Playable):
    """A Metatoy card."""

    kind: Annotated[Literal["attack", "grapple", "escape", "squeeze", "aim", "defend", "move", "note"], AnyCase] = (
        Field("attack", description="What the action does. A `note` only logs the table's words.")
    )
    roll: Annotated[tuple[Attribute, ...], Listed] = Field(
        ("might",), min_length=1, description="The attribute that it rolls; of several, the highest."
    )
    test: Number = Field(0, description="Added to the roll.")
    damage: FormulaValue = Field(Formula(), description='Dice, attributes, or the fighter\'s "melee" or "ranged" dice.')
    range: Annotated[Literal["close", "reach"], AnyCase] = Field(
        "close", description="`reach` makes a ranged attack: any distance, at Disadvantage beyond the fighter's reach."
    )
    bonus: Number = Field(0, description="What a `defend` action adds to DEF.")
    barred: bool = Field(True, description="Barred while pinned.")


class KiUse(Playable):
    """A Ki card."""

    kind: Annotated[
        Literal["note", "bonus", "damage", "penetration", "action", "revive", "shield", "offhand", "spray"], AnyCase
    ] = Field("note", description="What it does in a fight. A `note` is only logged.")
    cost: Amount = Field(1, description="Ki spent.")
    amount: Number = Field(0, description="The size of the effect.")
    once: bool = Field(False, description="At most once in an action.")
    most: Amount = Field(0, description="At most this many times in an action. 0 leaves it to the limit.")
    when: Annotated[Literal["before", "after roll", "after acting", "any time", "in turn"], AnyCase] = Field(
        "before", description="When it is spent. `any time` uses are outside the limit."
    )


class Settings(Model):
    """What every system's `[rules]` has."""

    house: Words = Field(description="The settings that are house rules, and so carry †.")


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
    """FastDraw's `[rules]`."""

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
    fighter: FastDrawStats = Field(description="The default stats.")


class MetatoyStats(Model):
    """A Metatoy fighter who gives no stats."""

    might: Number
    agility: Number
    intellect: Number
    willpower: Number
    health: Positive
    melee: FormulaValue
    ranged: FormulaValue
    reach: Band
    armour: Amount
    shield: Amount


class Moves(Model):
    """Moves from Close to each distance."""

    short: Positive
    medium: Positive
    long: Positive


class MetatoyRules(Settings):
    """Metatoy's `[rules]`."""

    dice: Positive = Field(le=5, description="Dice kept in a roll (MT1).")
    sides: Positive = Field(le=20, description="Sides of each (MT1).")
    critical: Number = Field(description="A natural roll of this or more is a critical (MT1).")
    fumble: Number = Field(description="A natural roll of this or less is a fumble (MT1).")
    critical_multiplier: Positive = Field(description="What a critical multiplies damage by (MT1).")
    def_base: Number = Field(description="DEF before Agility and armour.")
    escape_base: Number = Field(description="Added to the grappler's Might for an escape (MT9).")
    save_target: Number = Field(description="The target of the Might save at 0 health (MT17).")
    save_health: Amount = Field(description="Health after a successful save (MT17).")
    hd_sides: Positive = Field(le=100, description="Sides of a monster's hit die.")
    hd_divisor: Positive = Field(description="A monster's bonus is its `hd` divided by this, rounded up.")
    heavy_armour: Positive = Field(description="Armour from which Agility rolls are at Disadvantage (MT16).")
    large_shield: Positive = Field(description="Shield from which Agility rolls are at Disadvantage (MT16).")
    moves: Moves = Field(description="Moves from Close to each distance (MT14).")
    distance: Band = Field(description="Where enemies start if the roster gives none (MT14).")
    fighter: MetatoyStats = Field(description="The default stats.")


class KiStats(Model):
    """The Ki of a fighter who gives no stats."""

    fortitude: Amount
    ki_bonus: Number
    pfb: Amount


class KiRules(Settings):
    """Ki's `[rules]`."""

    limit: Positive = Field(description="The most Ki in one action (KI2).")
    pfb_wear: Amount = Field(description="What each hit takes off active PFb (KI5).")
    fighter: KiStats = Field(description="The default stats.")


class Book(Model):
    """What every system's rules have. `kit` is the user's file that they come from, or None if built in."""

    kit: str | None = None


class FastDrawBook(Book):
    """`draws` holds one number for each draw card of a player."""

    rules: FastDrawRules
    cards: tuple[Maneuver, ...]
    draws: tuple[int, ...]


class MetatoyBook(Book):
    """Metatoy's settings and actions."""

    rules: MetatoyRules
    cards: tuple[Action, ...]


class KiBook(Book):
    """Ki's settings and uses."""

    rules: KiRules
    cards: tuple[KiUse, ...]


AnyBook = FastDrawBook | MetatoyBook | KiBook

SYSTEMS: dict[str, tuple[type[Playable], type[Settings], type[AnyBook]]] = {
    "fastdraw": (Maneuver, FastDrawRules, FastDrawBook),
    "metatoy": (Action, MetatoyRules, MetatoyBook),
    "ki": (KiUse, KiRules, KiBook),
}
HIGHEST_DRAW = 99


@cache
def mechanic_keys(system: str | None) -> tuple[str, ...]:
    """The keys that a system adds to a card."""
    if system is None:
        return ()
    keys = tuple(key for key in SYSTEMS[system][0].model_fields if key not in ("code", "name"))
    return (*keys, "draw") if system == "fastdraw" else keys
