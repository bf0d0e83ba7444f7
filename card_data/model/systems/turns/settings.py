"""The `[rules]` of a turn-based game (OG1 to OG6)."""

import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from card_data.model.formula import FUNCTIONS, NAME, Formula
from card_data.model.spelling import plain_key
from card_data.model.systems.book import Cites, Ground, Settings
from card_data.model.systems.conditions import Test
from card_data.model.systems.fighters import HeroClass
from card_data.model.systems.stats import Stats
from card_data.model.systems.turns.actions import BANDS
from card_data.model.types import (
    Amount,
    AnyCase,
    AnyFormula,
    Listed,
    Model,
    Number,
    Positive,
    StatValue,
    UnlessRecorded,
    Whole,
    any_formula,
    as_written,
    stat_value,
)

Band = Annotated[Literal["close", "short", "medium", "long"], AnyCase]
Order = Literal["seats", "sides"]
MARGIN = "margin"
# These mean something else in a roster, in a formula or after a card.
_TAKEN = {"name", "side", "count", "auto", "foe", "at", "knows", "conditions", "spent", "ki", "max_health", "about"}
_TAKEN |= {"icon", "health_dice", "number", "party", "target", MARGIN, *FUNCTIONS, "adv", "dis", "away", "blood"}
_TAKEN |= {"items", "class", "arrives", "dead"}


def _stat_name(name: str) -> str:
    if name in _TAKEN:
        raise Mistake(f'"{name}" means something else in a roster or a formula.', "Choose another name.")
    if not re.fullmatch(NAME, name) or len(name) > limits.NAME_CHARS:
        raise Mistake(
            f'"{excerpt(name)}" could not stand in a formula.', "Use letters, digits and _, with a letter first."
        )
    return name


def _usual(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) and value.strip().lower() in BANDS else stat_value(value)


def _naturals(value: Any) -> Any:
    return [value] if isinstance(value, int) else value


def _initiative(value: Any) -> Any:
    if isinstance(value, dict):
        return Test.model_validate(value)
    word = value.strip().lower() if isinstance(value, str) else value
    return word if word in ("seats", "sides") or isinstance(value, Test) else any_formula(value)


def _dumped(value: Any) -> Any:
    return value.model_dump(mode="json") if isinstance(value, Test) else as_written(value)


StatName = Annotated[str, AfterValidator(_stat_name)]
StatNames = Annotated[tuple[Annotated[str, AfterValidator(plain_key)], ...], Listed]
Usual = Annotated[
    Any, PlainValidator(_usual), PlainSerializer(as_written), WithJsonSchema({"type": ["string", "integer"]})
]
Naturals = Annotated[
    tuple[Number, ...], BeforeValidator(_naturals), Listed, WithJsonSchema({"type": ["integer", "array"]})
]
Initiative = Annotated[
    Order | Formula | Test,
    PlainValidator(_initiative),
    PlainSerializer(_dumped),
    WithJsonSchema({"type": ["string", "object"]}),
]


class Moves(Model):
    """Moves from Close to each distance."""

    short: Positive = 1
    medium: Positive = 2
    long: Positive = 3


class Burden(Model):
    """Gear that puts some rolls at Disadvantage."""

    name: str = Field(description='Such as "heavy armour".')
    stat: AnyFormula = Field(description="The stat that measures it.")
    starts: AnyFormula = Field(description="The value from which it hinders.")
    rolls: StatNames = Field(description="The stats whose rolls it hinders.")


class TurnCites(Cites):
    """The id of the rule that is cited for each step."""

    round: str = "OG6"
    target: str = "OG7"
    grip: str = "OG2"
    lost_grip: str = "OG2"
    range: str = "GR1"
    down: str = "OG5"
    test: str = "OG2"
    advantage: str = "OG4"
    order: str = "OG6"
    turn: str = "OG6"
    blow: str = "OG2"
    shot: str = "OG2"
    escape: str = "OG2"
    squeeze: str = "OG2"
    save: str = "OG7"
    damage: str = "OG5"


class TurnRules(Settings):
    """The `[rules]` of a turn-based game. A key of `numbers` may also stand by itself."""

    dice: Annotated[int, Field(ge=0, le=limits.DICE), Whole, UnlessRecorded] = Field(
        1, description="Dice in a test. With `counts` the default is 0."
    )
    sides: Annotated[int, Field(ge=1, le=100), Whole, UnlessRecorded] = Field(
        20, description="Sides of each, up to 100. With `counts` the default is 6."
    )
    counts: Positive | None = Field(None, description="Makes the test a pool, in which dice of this or more count.")
    succeeds: Annotated[Literal["at least", "above", "at most", "below"], AnyCase] = Field(
        "at least", description="How a test must compare with the number that it needs."
    )
    needs: AnyFormula | None = Field(None, description="What an attack needs, unless its card says. Dice oppose it.")
    critical: Naturals = Field((), max_length=100, description="Natural rolls that always succeed: one, or a list.")
    fumble: Naturals = Field((), max_length=100, description="Natural rolls that always fail: one, or a list.")
    and_beyond: bool = Field(False, description="Better rolls than a `critical`, and worse than a `fumble`, are too.")
    critical_multiplier: Positive = Field(2, description="What a critical multiplies damage by.")
    critical_damage: Annotated[Literal["total", "dice"], AnyCase] = Field(
        "total", description="With `dice`, a critical rolls the damage dice that many times instead."
    )
    reduce: AnyFormula = Field(Formula(), description='Taken off all damage, such as "target.armour".')
    initiative: Initiative = Field(
        "seats",
        description="A formula that each rolls, `seats`, `sides`, or `{ roll, needs }` for the party to act first.",
    )
    escape: AnyFormula | None = Field(None, description="What escaping a pin needs. `target` is the grappler.")
    fall: Test | None = Field(None, description="A save at 0 health for the party. With one, all others die there.")
    save_health: Amount = Field(1, description="Health after that save succeeds.")
    hd_sides: Annotated[int, Field(ge=1, le=100), Whole, UnlessRecorded] | None = Field(
        None, description="Lets a monster give `hd`: it has that many dice of health, of these sides, up to 100."
    )
    hd_divisor: Positive = Field(1, description="It rolls `hd` divided by this, rounded up, in place of any attribute.")
    burdens: tuple[Burden, ...] = Field((), max_length=limits.STATS, description="Gear that hinders some rolls.")
    moves: Moves = Field(default_factory=Moves, description="How many moves from Close each distance is.")
    distance: Band = Field("close", description="Where enemies start if the roster gives none.")
    ground: Ground = Field(
        "line", description="Everyone stands on one `line`, or `pairs` have ranges of their own (GR1, GR3)."
    )
    attributes: StatNames = Field((), description="The stats that sheets show first, and that `hd` stands in for.")
    most_attribute: Amount | None = Field(None, description="A roster is warned of an attribute outside 0 to this.")
    classes: dict[str, HeroClass] = Field(
        default_factory=dict, max_length=30, description="By name: each with `health`, `rest` and any `attributes`."
    )
    new_attributes: Naturals = Field((), max_length=limits.STATS, description="What a new character shares out.")
    level_points: Amount = Field(0, description="The attribute points of each even level.")
    weapons: StatNames | None = Field(None, description="Stats that make a card a `weapon`. Default: those of dice.")
    difficulties: dict[str, Number] = Field(
        default_factory=dict, max_length=30, description="Target numbers by name, for `check` and the rules page."
    )
    labels: dict[str, str] = Field(
        default_factory=dict, description="How stats are printed, where not as they are named."
    )
    formerly: dict[StatName, StatName] = Field(
        default_factory=dict,
        max_length=limits.STATS,
        description='The first name of a stat that you rename, by which saved parties know it: `{ soul = "spirit" }`.',
    )
    numbers: dict[StatName, StatValue] = Field(
        default_factory=dict, max_length=limits.STATS, description="The game's own numbers by name, for any formula."
    )
    cites: TurnCites = Field(default_factory=TurnCites, description="The ids of the rules that a fight cites.")
    fighter: dict[StatName, Usual] = Field(
        default_factory=dict,
        max_length=limits.STATS,
        description="The stats, and their defaults. `actions` is how many a turn has.",
    )

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        if table.get("counts") is not None:
            table = {"dice": 0, "sides": 6} | table
        if isinstance(fighter := table.get("fighter", {}), dict) and "health" not in fighter:
            table = table | {"fighter": {"health": 10} | fighter}
        if not isinstance(numbers := table.get("numbers"), dict):
            return table
        loose = {key: table[key] for key in numbers if key in table and key not in cls.model_fields}
        return {key: value for key, value in table.items() if key not in loose} | {"numbers": numbers | loose}

    @property
    def usual(self) -> Stats:
        """The stats of a fighter who is given none."""
        return Stats(self.fighter, self.numbers)

    @property
    def low_is_good(self) -> bool:
        return self.succeeds in ("at most", "below")

    def is_critical(self, natural: int) -> bool:
        return self._is_among(natural, self.critical, -1 if self.low_is_good else 1)

    def is_fumble(self, natural: int) -> bool:
        return self._is_among(natural, self.fumble, 1 if self.low_is_good else -1) and not self.is_critical(natural)

    def _is_among(self, natural: int, named: tuple[int, ...], way: int) -> bool:
        return any((natural - each) * way >= 0 for each in named) if self.and_beyond else natural in named

    def margin(self, total: int, needs: int) -> int:
        """How far a total is on the good side of its number."""
        return needs - total if self.low_is_good else total - needs

    def meets(self, total: int, needs: int) -> bool:
        """Whether a total compares as it must (OG2)."""
        return self.margin(total, needs) >= (self.succeeds in ("above", "below"))

    def passes(self, natural: int, total: int, needs: int) -> bool:
        """Whether a test succeeds, with criticals and fumbles (OG4)."""
        return self.is_critical(natural) or (not self.is_fumble(natural) and self.meets(total, needs))
