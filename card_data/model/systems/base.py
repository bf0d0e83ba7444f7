"""What every system's cards, settings and fighters have."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from card_data.common import limits
from card_data.model.formula import Formula
from card_data.model.places import Table
from card_data.model.systems.conditions import Borne, Condition, ConditionNames, trait
from card_data.model.types import Amount, AnyCase, FormulaValue, Model, Number, Positive, Whole, Words


class Playable(Model):
    """What every card that can be typed has."""

    code: str
    name: str
    rule: str = Field("", description="The id of the rule that the card states, such as FD16 or MT5.")
    house: Words = Field((), description="The card's keys that are house rules, and so carry †.")


class FightingCard(Playable):
    """What a card of either fight may do, besides its system's own business (CN4)."""

    inflicts: ConditionNames = Field((), description="Conditions that it gives its target when it succeeds.")
    clears: ConditionNames = Field((), description="Conditions that it takes off its target when it succeeds.")
    gains: ConditionNames = Field((), description="Conditions that it gives its user, whether or not it succeeds.")
    lasts: Positive | None = Field(None, description="The rounds of the conditions that it gives. Default: their own.")
    heal: FormulaValue = Field(
        Formula(), description="Health given back when it succeeds: to its target if it helps, or else to its user."
    )
    note: str = Field("", description="Shown when it succeeds, for the table to apply.")
    special: bool = Field(False, description="Only for fighters whose `knows` lists it.")

    @property
    def has_effects(self) -> bool:
        """Whether its success does any of these things."""
        return bool(self.inflicts or self.clears or self.heal or self.note)

    def traits(self) -> set[str]:
        """The folded words by which a condition's `bars` and `only` can name it."""
        return {trait(self.code)}


Ground = Annotated[Literal["line", "pairs"], AnyCase]
EDITION = 2


class Settings(Model):
    """What every system's `[rules]` has."""

    house: Words = Field(description="The settings that are house rules, and so carry †.")


class Book(Model):
    """What every system's rules have. `kit` is the user's file that they come from, or None if built in.

    A journal of the first `edition` has no such key. There, `set ana react +2` sets the stat to 2.
    """

    system: ClassVar[str]
    kit: str | None = None
    edition: int = 1
    conditions: tuple[Condition, ...] = ()


class FighterTable(Model):
    """What a `[[fighter]]` may give in every system."""

    name: str = Field(max_length=limits.NAME_CHARS)
    side: str = Field("", max_length=limits.NAME_CHARS)
    count: Annotated[int, Field(ge=0, le=limits.FIGHTERS), Whole] = 1
    auto: bool = False
    fortitude: Amount | None = None
    ki_bonus: Number | None = None
    pfb: Amount | None = None
    ki: Amount | None = None


class FightingTable(FighterTable):
    """What a `[[fighter]]` may give in either fight."""

    at: Number | None = None
    knows: Words | None = None
    conditions: Borne | None = None


class RuleIds(NamedTuple):
    """The rule that a system cites for each step that the systems share."""

    round: str = "FD1"
    target: str = "FD3"
    grip: str = "FD13"
    lost_grip: str = "FD20"
    range: str = "FD19"
    down: str = "FD20"


B = TypeVar("B", bound=Book)


class System(Generic[B]):
    """One game: the models of its files, and the traits that code outside its folder may go by."""

    name: str
    title: str
    card: type[Playable]
    settings: type[Settings]
    book: type[B]
    fighter: type[FighterTable] = FighterTable
    stat_names: Mapping[str, str] = {}  # the stats that a card's formula may use, and how each is printed
    constants: Mapping[str, int | Formula] = {}  # the numbers that no kit can change, for `{rules.NAME}` in a text
    sample_stats = "fortitude=2"
    cites = RuleIds()
    fights = True  # false for a tracker, which has no sides, health or rounds
    takes_turns = False  # fighters act one at a time
    has_draws = False  # every move is shown with a draw card
    has_characters = False  # the side `party` plays by rules of its own
    unsided = ""  # the side of all who name none; if empty, each of them is alone

    @cached_property
    def card_keys(self) -> tuple[str, ...]:
        """The keys that the system adds to a card."""
        keys = tuple(key for key in self.card.model_fields if key not in ("code", "name"))
        return (*keys, "draw") if self.has_draws else keys

    @cached_property
    def stat_keys(self) -> list[str]:
        """The stats that a fighter can give, the system's own first."""
        keys = [field.alias or name for name, field in self.fighter.model_fields.items()]
        keys.sort(key=lambda key: (key in FightingTable.model_fields, key not in FighterTable.model_fields))
        return [key for key in keys if key not in ("name", "side", "count", "auto")]

    def card_defaults(self, table: Table, settings: Table, published: Mapping[str, Any]) -> Table:
        """Keys that a card takes from the settings. `published` holds the built-in cards, by code."""
        return {}

    def read_distance(self, book: B, text: str | None) -> int:
        """A distance as a number, or the kit's own for None. Raises `ValueError` with the fix."""
        return 0

    def write_distance(self, book: B, distance: int) -> int | str:
        """A distance as a roster would give it."""
        return distance

    def distance_name(self, book: B, distance: int) -> str:
        """A distance as the table would say it."""
        return str(distance)

    def printed_stats(self, book: B, stats: Mapping[str, Any]) -> Mapping[str, Any]:
        """A fighter's stats, with those that follow from the others."""
        return stats

    def doubts(self, book: B, given: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
        """The key, the message and the fix of each stat that is allowed, but unlikely to be meant."""
        return iter(())
