"""What every system's cards have."""

from collections.abc import Iterator

from pydantic import Field

from card_data.common.errors import Remedy
from card_data.model.formula import Formula
from card_data.model.systems.conditions import ConditionNames
from card_data.model.systems.pools import Amounts, PoolAmounts, Refill
from card_data.model.types import FormulaValue, Model, Positive, Words

# A key, what is wrong with it, and the fix.
Fault = tuple[str, str, str]


class Playable(Model):
    """What every card that can be typed has."""

    code: str
    name: str
    rule: str = Field("", description="The id of the rule that the card states, such as FD16 or MT5.")
    house: Words = Field((), description="The card's keys that are house rules, and so carry †.")

    def idle_keys(self) -> Iterator[Fault]:
        """Keys that it would print, and that its kind could never apply."""
        return iter(())

    def as_played(self) -> dict[str, object]:
        """Keys that its kind passes over, each with the value that it is played by, and so must be printed with."""
        return {}


class FightingCard(Playable):
    """What a card of either fight may do, besides its system's own business (CN4)."""

    kind: str
    style: str
    test: int
    damage: Formula
    barred: bool
    inflicts: ConditionNames = Field((), description="Conditions that it gives its target when it succeeds.")
    clears: ConditionNames = Field((), description="Conditions that it takes off its target when it succeeds.")
    gains: ConditionNames = Field((), description="Conditions that it gives its user, whether or not it succeeds.")
    lasts: Positive | None = Field(None, description="The rounds of the conditions that it gives. Default: their own.")
    heal: FormulaValue = Field(
        Formula(), description="Health given back when it succeeds: to its target if it helps, or else to its user."
    )
    note: str = Field("", description="Shown when it succeeds, for the table to apply.")
    special: bool = Field(False, description="Only for fighters whose `knows` lists it.")
    item: bool = Field(False, description="Only for whoever has one among their `items`. It uses one up.")
    spends: PoolAmounts = Field((), description="What it takes from pools, hit or miss, such as `{ mana = 2 }`.")
    uses: Positive | None = Field(None, description="How often each fighter can use it, until its `refill`.")
    refill: Refill = Field("fight", description="When its `uses` come back: as a pool's `refill`.")

    @property
    def has_effects(self) -> bool:
        """Whether its success does any of these things."""
        return bool(self.inflicts or self.clears or self.heal or self.note)

    @property
    def is_attack(self) -> bool:
        """Whether it is used against an enemy."""
        return self.kind == "attack"

    @property
    def is_limited(self) -> bool:
        """Whether using it takes anything."""
        return bool(self.spends or self.uses or self.item)

    @property
    def costs(self) -> Amounts:
        """What it takes from each pool, its own included."""
        return (*self.spends, (self.code.lower(), 1)) if self.uses else self.spends

    def idle_keys(self) -> Iterator[Fault]:
        if self.damage and self.kind in ("help", "run"):
            yield (
                "kind",
                f'A "{self.kind}" card does no damage.',
                Remedy('Write damage = "none", or make it an attack.', "Clear its Damage, or set its Kind to Attack."),
            )
        if self.lasts and not (self.inflicts or self.gains):
            yield "lasts", '"lasts" is the time of the conditions that a card gives.', 'Add "inflicts" or "gains".'
        if self.refill != "fight" and not self.uses:
            yield "refill", '"refill" is for a card\'s own uses.', 'Add "uses", or give the pool its own "refill".'
