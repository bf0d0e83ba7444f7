"""A card of a turn-based game."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from card_data.common import limits
from card_data.common.errors import Mistake, Remedy
from card_data.model.formula import Formula
from card_data.model.systems.cards import Fault, FightingCard
from card_data.model.systems.conditions import Test
from card_data.model.types import WRITTEN, AnyCase, AnyFormula, Number, Whole, any_formula

BANDS = ("close", "short", "medium", "long")
NONE: Literal["none"] = "none"
Actions = Annotated[int, Field(ge=0, le=limits.ACTIONS), Whole]


def _choices(value: Any) -> Any:
    """A comma inside brackets belongs to its formula."""
    if isinstance(value, str):
        return [value] if "(" in value else [part for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, int) else value


def _needs(value: Any) -> Formula | Literal["none"]:
    return NONE if isinstance(value, str) and value.strip().lower() == NONE else any_formula(value)


def _targets(value: Any) -> int | Literal["any"]:
    word = str(value).strip().lower()
    if word == "any":
        return "any"
    if not re.fullmatch("[0-9]{1,9}", word) or not 0 < int(word) <= limits.FIGHTERS:
        raise Mistake(f'It must be a number from 1 to {limits.FIGHTERS}, or "any".')
    return int(word)


Needs = Annotated[Formula | Literal["none"], PlainValidator(_needs), PlainSerializer(str), WRITTEN]
Targets = Annotated[int | Literal["any"], PlainValidator(_targets), PlainSerializer(lambda value: value), WRITTEN]


class Save(Test):
    """The test that each target of a card makes (OG7). `target` is whoever makes it."""

    roll: AnyFormula = Field(Formula(), description='What is added to the dice, such as "target.agility".')
    damage: Annotated[Literal["none", "half", "full"], AnyCase] = Field(
        "none", description="What a success leaves of it."
    )


class Action(FightingCard):
    """A card of a turn-based game."""

    kind: Annotated[
        Literal["attack", "grapple", "escape", "squeeze", "aim", "defend", "move", "note", "help"], AnyCase
    ] = Field("attack", description="What it does. A `note` logs the table's words; `help` is for an ally or oneself.")
    style: str = Field("", description="Such as Spell or Item, for a condition's `bars` and `only`.")
    roll: Annotated[tuple[AnyFormula, ...], BeforeValidator(_choices)] = Field(
        (), max_length=limits.STATS, description="What is added to the dice: a stat or a formula; of a list, the best."
    )
    test: Number = Field(0, description="A bonus to the roll.")
    needs: Needs | None = Field(
        None, description="What the roll is compared with, or `none`. Default: the kit's, but for `help` none."
    )
    damage: AnyFormula = Field(Formula(), description='Such as "1d8 + brawn". `margin` is how far the roll won by.')
    heal: AnyFormula = Field(
        Formula(), description="Health given back when it succeeds: to its target if it helps, or else to its user."
    )
    reduce: Needs | None = Field(None, description="What is taken off its damage, or `none`. Default: the kit's.")
    range: Annotated[Literal["close", "reach", "short", "medium", "long"], AnyCase] = Field(
        "close", description="How far an attack carries. `reach` is any distance, at Disadvantage beyond the fighter's."
    )
    targets: Targets = Field(1, description="How many fighters it can name: a number, or `any`. Damage is rolled once.")
    save: Save | None = Field(None, description="A test for each target, which keeps off its conditions and damage.")
    takes: Actions = Field(1, description="How many of the turn's actions it takes. With 0, it is free once a turn.")
    grants: Actions = Field(0, description="Further actions for its target's next turn, or for its user at once.")
    bonus: Number = Field(0, description="How much harder a `defend` action makes attacks at its user.")
    barred: bool = Field(True, description="Barred while pinned.")

    @property
    def is_attack(self) -> bool:
        return self.kind in ("attack", "grapple", "squeeze")

    @property
    def needs_close(self) -> bool:
        """Whether it works only at Close."""
        return self.kind == "grapple" or (self.is_attack and self.range == "close")

    @property
    def most_targets(self) -> int:
        return limits.FIGHTERS if self.targets == "any" else self.targets

    @property
    def has_effects(self) -> bool:
        return super().has_effects or bool(self.grants)

    def idle_keys(self) -> Iterator[Fault]:
        yield from super().idle_keys()
        if self.needs is not None and not (self.is_attack or self.kind in ("help", "escape")):
            yield (
                "needs",
                f'A "{self.kind}" card has no number to meet.',
                Remedy('Remove "needs", or use kind = "help".', "Clear Needs, or set its Kind to Help."),
            )
        if self.targets != 1 and self.kind not in ("attack", "help"):
            yield "targets", f'A "{self.kind}" card has one target at most.', 'Remove "targets".'
        if self.grants and self.kind != "help":
            yield (
                "grants",
                '"grants" is for a card that helps.',
                Remedy('Add kind = "help".', "Set its Kind to Help, or clear Grants."),
            )
        if self.save and not self.is_attack:
            yield (
                "save",
                "Only an attack can be saved against.",
                Remedy('Remove "save", or use kind = "attack".', "Clear Save: needs, or set its Kind to Attack."),
            )
        elif self.save and self.save.damage == "half" and not self.damage:
            yield "save", "The save halves damage, and the card does none.", 'Add "damage".'
        elif self.save and self.save.damage == "full" and not (self.has_effects or self.kind == "grapple"):
            yield "save", "The save leaves all the damage, and the card does nothing else.", 'Add "inflicts".'
        if self.reduce is not None and not self.damage:
            yield "reduce", '"reduce" is for a card that does damage.', 'Add "damage".'

    def as_played(self) -> dict[str, object]:
        may_roll = self.is_attack or self.kind == "escape" or (self.kind == "help" and self.needs is not None)
        played: dict[str, object] = {} if self.is_attack else {"damage": Formula()}
        played |= {} if may_roll and self.needs != NONE else {"test": 0}
        played |= {} if self.kind == "defend" else {"bonus": 0}
        played |= {"range": "close"} if self.kind == "grapple" or (self.range in BANDS and not self.is_attack) else {}
        return played | ({"barred": True} if self.kind == "move" else {})
