"""A turn-based game's settings and cards together, and what they make of a fighter."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import Field, create_model

from card_data.common import limits
from card_data.model.formula import TARGET, Formula, FormulaError, as_formula, check_names
from card_data.model.places import Table
from card_data.model.systems.book import Book, Flaw, Terms
from card_data.model.systems.cards import Fault, FightingCard, Playable
from card_data.model.systems.conditions import Test
from card_data.model.systems.fighters import FighterTable, FightingTable, HeroClass
from card_data.model.systems.stats import Stats, Value
from card_data.model.systems.system import System
from card_data.model.systems.turns import doubts, flaws
from card_data.model.systems.turns.actions import BANDS, Action
from card_data.model.systems.turns.settings import Band, TurnCites, TurnRules
from card_data.model.types import AnyFormula, Positive, StatValue, Whole

MOVES = {"toward": False, "towards": False, "away": True}  # whether each leads away
PASS = "pass"


@lru_cache(maxsize=16)
def _fighter_table(stats: tuple[str, ...], has_hit_dice: bool) -> type[FighterTable]:
    """A stat may have any name, so each is only the alias of a field."""
    kinds: dict[str, Any] = dict.fromkeys((*stats, "actions"), StatValue)
    kinds |= {"max_health": Positive, "health_dice": AnyFormula, "reach": Band}
    if has_hit_dice:
        kinds["hd"] = Annotated[int, Field(ge=1, le=limits.DICE), Whole]
    own = (name for name in kinds if name not in FightingTable.model_fields)
    fields: dict[str, Any] = {f"stat{n}": (kinds[name] | None, Field(None, alias=name)) for n, name in enumerate(own)}
    return create_model("Fighter", __base__=FightingTable, **fields)


def _label(name: str) -> str:
    return name.upper() if len(name) < 4 and name.isascii() else name.replace("_", " ").capitalize()


class TurnBook(Book):
    """Distances are in moves from Close."""

    game: ClassVar[str] = "turns"
    unsided: ClassVar[str] = "enemies"
    rules: TurnRules
    cards: tuple[Action, ...]

    @property
    def cites(self) -> TurnCites:
        return self.rules.cites

    @property
    def terms(self) -> Terms:
        return Terms("each turn is lost", "rolls")

    @property
    def fighting_cards(self) -> Sequence[Action]:
        return self.cards

    @property
    def has_grips(self) -> bool:
        return any(card.kind == "grapple" for card in self.cards)

    @property
    def stat_names(self) -> Mapping[str, str]:
        names = [*(name for name in self.rules.fighter if name != "reach"), *["hd"] * bool(self.rules.hd_sides)]
        return {name: self.rules.labels.get(name) or _label(name) for name in names}

    @property
    def saved_names(self) -> Mapping[str, str]:
        return self.rules.formerly

    @property
    def health_label(self) -> str:
        return self.rules.labels.get("health", "")

    def spellings(self, own: str = "", theirs: str = "their ") -> dict[str, str]:
        """How each name in a formula is printed. The user's stats follow `own`, and the target's `theirs`."""
        labels = {**self.stat_names, "max_health": f"maximum {self.health_word}"}
        names = {name: own + label for name, label in labels.items()}
        names |= {TARGET + name: theirs + label for name, label in labels.items()}
        return names | {name: str(value) for name, value in self.numbers.items()}

    @property
    def classes(self) -> Mapping[str, HeroClass]:
        return self.rules.classes

    def points_at(self, level: int) -> int:
        return 0 if level % 2 else self.rules.level_points

    @property
    def difficulties(self) -> Mapping[str, int]:
        return self.rules.difficulties

    @property
    def numbers(self) -> Mapping[str, Value]:
        return self.rules.numbers

    @property
    def fighter_table(self) -> type[FighterTable]:
        return _fighter_table(tuple(self.rules.fighter), bool(self.rules.hd_sides))

    @property
    def attributes(self) -> Sequence[str]:
        """Those that the kit names, or else the stats that are rolled, or else all that are plain numbers."""
        if self.rules.attributes:
            return self.rules.attributes
        plain = [name for name, value in self.rules.fighter.items() if type(value) is int and name not in flaws.OWN]
        tests = [*(each for card in self.cards for each in card.roll), *(c.save.roll for c in self.cards if c.save)]
        rolled = {name.removeprefix(TARGET) for formula in tests for name in formula.names}
        return [name for name in plain if name in rolled] or plain

    @property
    def weapons(self) -> Collection[str]:
        if self.rules.weapons is not None:
            return self.rules.weapons
        return [name for name, value in self.rules.fighter.items() if isinstance(value, Formula) and value.dice_count]

    @property
    def defence(self) -> str | None:
        """The stat that most attacks must meet, if there is one and it has no dice."""
        usual = self.rules.usual
        needs = [self.rules.needs, *(self.needs_of(card) for card in self.cards if card.is_attack)]
        lone = [name for each in needs if each and (name := each.lone_stat) and name.startswith(TARGET)]
        names = [name for name in (each.removeprefix(TARGET) for each in lone) if isinstance(usual(name), int)]
        return max(names, key=names.count, default=None)

    @property
    def sample_stats(self) -> str:
        names = [name for name in self.attributes if type(self.rules.fighter[name]) is int][:2]
        return " ".join([*(f"{name}={self.rules.fighter[name] + 2}" for name in names), "health=12"])

    @property
    def party_lacks(self) -> str:
        rules = self.rules
        things = ["rolls initiative"] * isinstance(rules.initiative, Test) + ["saves at 0 health"] * bool(rules.fall)
        return " or ".join(things)

    def needs_of(self, card: Action) -> Formula | None:
        """What a card's roll is compared with; None if it has no roll (OG2)."""
        if card.needs is not None:
            return card.needs if isinstance(card.needs, Formula) else None
        if card.kind == "escape" and self.rules.escape is not None:
            return self.rules.escape
        return self.rules.needs if card.is_attack or card.kind == "escape" else None

    def reduction_of(self, card: Action | None) -> Formula:
        """What is taken off a card's damage, or off the referee's (OG5)."""
        if card is None or card.reduce is None:
            return self.rules.reduce
        return card.reduce if isinstance(card.reduce, Formula) else Formula()

    def is_rolled(self, card: Playable) -> bool:
        return isinstance(card, Action) and self.needs_of(card) is not None

    def traits(self, card: FightingCard) -> set[str]:
        assert isinstance(card, Action)
        is_armed = any(name in self.weapons for name in card.damage.names)
        is_shot = card.kind == "attack" and card.range != "close"
        kinds = {"attack": card.is_attack, "shot": is_shot, "weapon": is_armed, "move": card.kind == "move"}
        return super().traits(card) | {word for word, holds in kinds.items() if holds}

    def hit_dice_bonus(self, stats: Mapping[str, Any]) -> int | None:
        """What a monster with `hd` adds to its rolls in place of any attribute."""
        return -(-int(stats["hd"]) // self.rules.hd_divisor) if self.rules.hd_sides and "hd" in stats else None

    def health_dice(self, stats: Mapping[str, Any]) -> Formula | None:
        if "health" in stats:
            return None
        return stats.get("health_dice") or Formula(((1, (stats["hd"], self.rules.hd_sides or 1)),))

    def completed(self, stats: Table, given: Collection[str]) -> Table:
        stats = dict(stats)
        if "health" in given or "max_health" in given:
            stats.pop("health_dice", None)
        elif "health_dice" in given or (self.rules.hd_sides and "hd" in given):
            del stats["health"]
        if isinstance(stats.get("health"), Formula) and ("health" in given or "max_health" not in given):
            value = Stats({key: each for key, each in stats.items() if key != "max_health"}, self.numbers)("health")
            if isinstance(value, Formula):
                stats["health_dice"] = value
                return {key: each for key, each in stats.items() if key not in ("health", "max_health")}
            stats["health"] = max(1, value)
        return super().completed(stats, given)

    def stat_faults(self, stats: Mapping[str, Any], given: Collection[str]) -> Iterator[Fault]:
        values, known = Stats(stats, self.numbers), [*self.stat_names, *self.numbers, "max_health"]
        formulas = [key for key, value in stats.items() if isinstance(value, Formula)]
        for key in sorted(formulas, key=lambda key: key not in given):
            try:
                check_names(stats[key], known, self.stat_labelled)
                values(key)
            except FormulaError as error:
                yield key, f'"{key}": {error.message}', error.fix
                return
        if isinstance(health := stats.get("health"), int) and health < 0:
            yield "health", f'"health" is "{health}".', "It must be 0 or more."
        if "actions" in stats and values("actions") not in range(1, limits.ACTIONS + 1):
            yield "actions", f'"actions" comes to {values("actions")}.', f"Use 1 to the limit of {limits.ACTIONS}."

    def doubts(self, given: Mapping[str, Any]) -> Iterator[Fault]:
        rules = self.rules
        for key in (key for key in rules.attributes if type(given.get(key)) is int):
            is_used_otherwise = any(
                key in as_formula(each).names for each in rules.fighter.values() if each not in BANDS
            )
            if rules.most_attribute is not None and not 0 <= given[key] <= rules.most_attribute:
                message = (
                    f'"{key}" is {given[key]}, and {self.title}\'s attributes run from 0 to {rules.most_attribute}.'
                )
                yield key, message, "It is used as given."
            elif self.hit_dice_bonus(given) and not is_used_otherwise and given[key] != rules.fighter[key]:
                message = f'"{key}" is not rolled, because a monster with "hd" rolls that instead.'
                yield key, message, "Give one or the other."

    def printed_stats(self, stats: Mapping[str, Any]) -> Mapping[str, Any]:
        dice, values = self.health_dice(stats), Stats(stats, self.numbers)
        if dice:
            values = Stats(stats, self.numbers, values.number(dice))
        shown = {key: values(key) if isinstance(value, Formula) else value for key, value in stats.items()}
        return shown | {"health": dice, "max_health": dice} if dice else shown

    def sheet_stats(self, stats: Mapping[str, Any]) -> Mapping[str, int]:
        bonus, dice = self.hit_dice_bonus(stats), self.health_dice(stats)
        shown = {} if bonus is None else dict.fromkeys(self.rules.attributes, bonus)
        return shown | {"most_health": dice.total(lambda count, sides: count * sides)} if dice else shown

    def flaws(self) -> Iterator[Flaw]:
        yield from (in_settings := list(flaws.in_settings(self.rules, self.edition)))
        if any(flaw.keys[1] == "fighter" and not flaw.warning for flaw in in_settings):
            return  # no formula can be worked out
        yield from super().flaws()
        known = [*self.stat_names, "max_health"]
        yield from flaws.in_formulas(self.rules, self.cards, self.conditions, known, self.stat_labelled)
        yield from doubts.in_whose_stats(self.rules, self.cards, self.conditions, known)
        yield from doubts.in_cards(self.rules, self.cards)

    def band(self, moves: int) -> str:
        """The name of the distance that is this many moves from Close."""
        return next((band for band in BANDS if moves <= self.moves(band)), BANDS[-1])

    def moves(self, band: str) -> int:
        """The moves from Close to a distance."""
        return 0 if band == "close" else int(getattr(self.rules.moves, band))

    def read_distance(self, text: str | None) -> int:
        word = str(self.rules.distance if text is None else text).strip().lower()
        if word in BANDS:
            return self.moves(word)
        if re.fullmatch("[0-9]{1,9}", word) and int(word) <= self.moves("long"):
            return int(word)
        raise ValueError(f"Use close, short, medium or long, or 0 to {self.moves('long')} moves from Close.")

    def write_distance(self, distance: int) -> int | str:
        band = self.band(distance)
        return band if self.moves(band) == distance else distance

    def distance_name(self, distance: int) -> str:
        return self.band(distance).title()


class Turns(System[TurnBook]):
    """One fighter at a time has a move and some actions."""

    card = Action
    settings = TurnRules
    book = TurnBook
    commands = ("init", "check", "delay", "order")
    ki_starts_lines = True

    def hides(self, name: str, commands: Collection[str]) -> bool:
        return name in (PASS, *MOVES, *commands)
