"""Metatoy's actions, settings and fighters."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from card_data.common import limits
from card_data.model.formula import Formula, parse_formula
from card_data.model.systems.base import (
    Book,
    FightingCard,
    FightingTable,
    Ground,
    RuleIds,
    Settings,
    System,
)
from card_data.model.systems.conditions import trait
from card_data.model.types import Amount, AnyCase, FormulaValue, Listed, Model, Number, Positive, UnlessRecorded, Whole

Band = Annotated[Literal["close", "short", "medium", "long"], AnyCase]
Attribute = Annotated[Literal["might", "agility", "intellect", "willpower"], AnyCase]

ATTRIBUTES = ("might", "agility", "intellect", "willpower")
TARGETS = {"easy": 5, "moderate": 7, "hard": 9, "tough": 11, "extreme": 13}  # MT1
MOST_ATTRIBUTE = 5
_WEAPONS = {"light_melee": "1d6-1", "medium_melee": "1d6", "heavy_melee": "1d6+1"}
_WEAPONS |= {"small_ranged": "1d6-1", "medium_ranged": "1d6"}
_GEAR: dict[str, int | Formula] = {"light_armour": 1, "medium_armour": 2, "small_shield": 1}  # MT16
_GEAR |= {name: parse_formula(dice, {}) for name, dice in _WEAPONS.items()}
BANDS = ("close", "short", "medium", "long")
_STAT_NAMES = {name: name.title() for name in ATTRIBUTES} | {"melee": "Melee weapon", "ranged": "Ranged weapon"}


class Action(FightingCard):
    """A Metatoy card."""

    kind: Annotated[
        Literal["attack", "grapple", "escape", "squeeze", "aim", "defend", "move", "note", "help"], AnyCase
    ] = Field("attack", description="What it does. A `note` logs the table's words; `help` is for an ally or oneself.")
    style: str = Field("", description="Such as Spell or Item, for a condition's `bars` and `only`.")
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
    needs: Number | None = Field(
        None, description="The number that its roll must meet: for `help`, which else has no roll, or in place of DEF."
    )

    @property
    def is_attack(self) -> bool:
        """Whether it is rolled against an enemy."""
        return self.kind in ("attack", "grapple", "squeeze")

    @property
    def is_rolled(self) -> bool:
        """Whether it has a roll."""
        return self.is_attack or self.kind == "escape" or (self.kind == "help" and self.needs is not None)

    def traits(self) -> set[str]:
        is_armed = any(stat in ("melee", "ranged") for _, stat in self.damage.stats)
        is_shot = self.kind == "attack" and self.range == "reach"
        kinds = {"attack": self.is_attack, "shot": is_shot, "weapon": is_armed, "move": self.kind == "move"}
        return {trait(self.code), trait(self.style), *(word for word, holds in kinds.items() if holds)}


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
    """Metatoy's `[rules]`. The default is for a journal that lacks the key: the kit gives every one (GR3)."""

    dice: Annotated[int, Field(ge=1, le=5), Whole, UnlessRecorded] = Field(
        description="Dice kept in a roll, up to 5 (MT1)."
    )
    sides: Annotated[int, Field(ge=1, le=20), Whole, UnlessRecorded] = Field(
        description="Sides of each, up to 20 (MT1)."
    )
    critical: Number = Field(description="A natural roll of this or more is a critical (MT1).")
    fumble: Number = Field(description="A natural roll of this or less is a fumble (MT1).")
    critical_multiplier: Positive = Field(description="What a critical multiplies damage by (MT1).")
    def_base: Number = Field(description="DEF before Agility and armour.")
    escape_base: Number = Field(description="Added to the grappler's Might for an escape (MT9).")
    save_target: Number = Field(description="The target of the Might save at 0 health (MT17).")
    save_health: Amount = Field(description="Health after a successful save (MT17).")
    hd_sides: Annotated[int, Field(ge=1, le=100), Whole, UnlessRecorded] = Field(
        description="Sides of a monster's hit die, up to 100."
    )
    hd_divisor: Positive = Field(description="A monster's bonus is its `hd` divided by this, rounded up.")
    heavy_armour: Positive = Field(description="Armour from which Agility rolls are at Disadvantage (MT16).")
    large_shield: Positive = Field(description="Shield from which Agility rolls are at Disadvantage (MT16).")
    moves: Moves = Field(description="Moves from Close to each distance (MT14).")
    distance: Band = Field(description="Where enemies start if the roster gives none (MT14).")
    ground: Ground = Field(
        "pairs", description="Everyone stands on one `line`, or `pairs` have ranges of their own (GR1, GR3)."
    )
    fighter: MetatoyStats = Field(description="The default stats.")


class MetatoyBook(Book):
    """Metatoy's settings and actions."""

    system: ClassVar[str] = "metatoy"
    rules: MetatoyRules
    cards: tuple[Action, ...]

    def band(self, moves: int) -> str:
        """The name of the distance that is this many moves from Close (MT14)."""
        return next((band for band in BANDS if moves <= self.moves(band)), BANDS[-1])

    def moves(self, band: str) -> int:
        """The moves from Close to a distance."""
        return 0 if band == "close" else int(getattr(self.rules.moves, band))


class MetatoyFighter(FightingTable):
    """A Metatoy `[[fighter]]`."""

    might: Number | None = None
    agility: Number | None = None
    intellect: Number | None = None
    willpower: Number | None = None
    defence: Number | None = Field(None, alias="def")
    health: Amount | None = None
    max_health: Positive | None = None
    hd: Annotated[int, Field(ge=1, le=limits.DICE), Whole] | None = None
    melee: FormulaValue | None = None
    ranged: FormulaValue | None = None
    reach: Band | None = None
    armour: Amount | None = None
    shield: Amount | None = None


def defence(stats: Mapping[str, Any], book: MetatoyBook) -> int:
    """A Metatoy fighter's DEF: as given, or else from Agility and armour."""
    return int(stats["def"] if "def" in stats else book.rules.def_base + stats["agility"] + stats["armour"])


def hit_dice_bonus(hd: int, rules: MetatoyRules) -> int:
    """What a Metatoy monster adds to its rolls in place of any attribute."""
    return -(-hd // rules.hd_divisor)


class Metatoy(System[MetatoyBook]):
    """Distances are in moves from Close."""

    name = MetatoyBook.system
    title = "Metatoy"
    card = Action
    settings = MetatoyRules
    book = MetatoyBook
    fighter = MetatoyFighter
    stat_names = _STAT_NAMES
    sample_stats = "might=3 armour=1 fortitude=2"
    cites = RuleIds(round="MT15", target="MT4", grip="MT8", lost_grip="MT8", range="MT14", down="MT17")
    takes_turns = True
    constants = MappingProxyType({"most_attribute": MOST_ATTRIBUTE, **_GEAR})
    has_characters = True
    unsided = "enemies"

    def read_distance(self, book: MetatoyBook, text: str | None) -> int:
        word = str(book.rules.distance if text is None else text).strip().lower()
        if word in BANDS:
            return book.moves(word)
        if re.fullmatch("[0-9]{1,9}", word) and int(word) <= book.moves("long"):
            return int(word)
        raise ValueError(f"Use close, short, medium or long, or 0 to {book.moves('long')} moves from Close.")

    def write_distance(self, book: MetatoyBook, distance: int) -> int | str:
        band = book.band(distance)
        return band if book.moves(band) == distance else distance

    def distance_name(self, book: MetatoyBook, distance: int) -> str:
        return book.band(distance).title()

    def printed_stats(self, book: MetatoyBook, stats: Mapping[str, Any]) -> Mapping[str, Any]:
        shown = {**stats, "def": defence(stats, book)}
        if "health" not in stats:
            shown["health"] = shown["max_health"] = f"{stats['hd']}d{book.rules.hd_sides}"
        return shown

    def doubts(self, book: MetatoyBook, given: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
        for key in (key for key in ATTRIBUTES if key in given):
            if not 0 <= given[key] <= MOST_ATTRIBUTE:
                yield (
                    key,
                    f'"{key}" is {given[key]}, and Metatoy\'s attributes run from 0 to {MOST_ATTRIBUTE}.',
                    "It is used as given.",
                )
            elif "hd" in given and key != "agility" and given[key] != getattr(book.rules.fighter, key):
                message = f'"{key}" is not rolled, because a monster with "hd" rolls that instead.'
                yield key, message, "Give one or the other."
