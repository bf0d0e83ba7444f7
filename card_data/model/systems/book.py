"""What every system's rules have, and what the rest of the program may ask of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from card_data.model.builtin import KITS
from card_data.model.formula import Formula, FormulaError, check_names
from card_data.model.places import KeyPath, Table
from card_data.model.systems.cards import Fault, FightingCard, Playable
from card_data.model.systems.conditions import Condition, trait
from card_data.model.systems.fighters import FighterTable, FightingTable, Foe, HeroClass
from card_data.model.systems.items import item_name
from card_data.model.systems.pools import Pool
from card_data.model.systems.stats import Stats, Value
from card_data.model.types import AnyCase, Model, Words, name_key

Ground = Annotated[Literal["line", "pairs"], AnyCase]
EDITION = 3
_NO_STATS = ("name", "side", "count", "auto", "spent", "health_dice", "items", "arrives", "dead")


class Flaw(NamedTuple):
    """A fault that only the whole of a kit's rules shows: at the `keys` of a card, or else of the file."""

    card: str
    keys: KeyPath
    kind: str
    message: str
    fix: str
    warning: bool = False


class Settings(Model):
    """What every system's `[rules]` has."""

    house: Words = Field((), description="The settings that are house rules, and so carry †.")


class Cites(Model):
    """The id of the rule that is cited for each step that the fights share."""

    round: str = "FD1"
    target: str = "FD3"
    grip: str = "FD13"
    lost_grip: str = "FD20"
    range: str = "FD19"
    down: str = "FD20"
    pool: str = "OG8"
    health: str = "OG1"
    rest: str = "PT2"
    level: str = "PT1"


class Terms(NamedTuple):
    """How a system's conditions are worded: what `bars = ["all"]` leaves, and what a bonus is added to."""

    helpless: str
    tests: str


class Book(Model):
    """What every system's rules have. `kit` is the user's file that they come from, or None if built in.

    A fight is played by the `edition` that it began with. In the first, `set ana react +2` sets the stat to 2. Before
    the third, a fighter with no gun can fire one, the helpless keep their grip, dice that no roll needs are let by,
    and the dead can be healed.
    """

    game: ClassVar[str]  # the folder of `resolve.games` that plays it
    unsided: ClassVar[str] = ""  # the side of all who name none; if empty, each of them is alone
    system: str
    title: str
    kit: str | None = None
    edition: int = 1
    conditions: tuple[Condition, ...] = ()
    pools: tuple[Pool, ...] = ()
    foes: tuple[Foe, ...] = ()

    @property
    def marks(self) -> bool:
        """Whether it is someone else's game, in which † tells a house rule from the designer's."""
        return self.system in KITS

    @property
    def cites(self) -> Cites:
        return Cites()

    @property
    def terms(self) -> Terms:
        return Terms("", "")

    @property
    def fighting_cards(self) -> Sequence[FightingCard]:
        return ()

    @property
    def other_names(self) -> Mapping[str, Any]:
        """Words that stand for a card, and are neither its code nor its name."""
        return {}

    @property
    def has_grips(self) -> bool:
        """Whether anyone can be held."""
        return True

    @property
    def stat_names(self) -> Mapping[str, str]:
        """The stats that a formula may use, and how each is printed."""
        return {}

    @property
    def saved_names(self) -> Mapping[str, str]:
        """What a party's store calls each stat that has been renamed."""
        return {}

    @property
    def health_label(self) -> str:
        """The game's own word for health, if it has one."""
        return ""

    @property
    def health_word(self) -> str:
        """Health, as it reads in a sentence."""
        return self.health_label or "health"

    def stat_labelled(self, typed: str) -> str | None:
        """The stat that is printed as this word, and has another name."""
        key = name_key(typed)
        return next((name for name, label in self.stat_names.items() if name_key(label) == key and name != typed), None)

    @property
    def classes(self) -> Mapping[str, HeroClass]:
        return {}

    def points_at(self, level: int) -> int:
        """The attribute points that a level brings."""
        return 0

    def item_named(self, typed: str) -> str:
        """An item card's code, or else any other item's name. Raises `Mistake`."""
        key, cards = name_key(typed), [card for card in self.fighting_cards if card.item]
        named = (card.code for card in cards if key in (name_key(card.code), name_key(card.name)))
        return next(named, None) or item_name(typed)

    def item_label(self, name: str) -> str:
        """How an item is printed."""
        return next((card.name for card in self.fighting_cards if card.code == name), name)

    @property
    def difficulties(self) -> Mapping[str, int]:
        """Target numbers by name."""
        return {}

    @property
    def numbers(self) -> Mapping[str, Value]:
        """The kit's own numbers, for formulas and for `{rules.NAME}` in a text."""
        return {}

    @property
    def fighter_table(self) -> type[FighterTable]:
        """What a `[[fighter]]` may give."""
        return FighterTable

    @property
    def stat_keys(self) -> list[str]:
        """The stats that a fighter can give, the system's own first."""
        keys = [field.alias or name for name, field in self.fighter_table.model_fields.items()]
        shared = (*FightingTable.model_fields, "class")
        keys.sort(key=lambda key: (key in shared, key not in FighterTable.model_fields))
        return [key for key in keys if key not in _NO_STATS]

    @property
    def sample_stats(self) -> str:
        return "fortitude=2"

    @property
    def party_lacks(self) -> str:
        """What cannot happen in a fight in which nobody is on the side `party`."""
        return ""

    def traits(self, card: FightingCard) -> set[str]:
        """The folded words by which a condition's `bars` and `only` can name a card."""
        return {trait(card.code), trait(card.style)}

    def is_rolled(self, card: Playable) -> bool:
        """Whether a card has a roll of its own."""
        return False

    def health_dice(self, stats: Mapping[str, Any]) -> Formula | None:
        """What a fighter who has no health yet rolls for it."""
        return None

    def completed(self, stats: Table, given: Collection[str]) -> Table:
        """A fighter's stats with their health settled. Those `given` are their own. Raises `Mistake`."""
        if "max_health" in given and "health" not in given:
            stats = stats | {"health": stats["max_health"]}
        return {"max_health": stats["health"]} | stats if "health" in stats else stats

    def stat_faults(self, stats: Mapping[str, Any], given: Collection[str]) -> Iterator[Fault]:
        """What is wrong with a fighter's stats, taken together."""
        return iter(())

    def doubts(self, given: Mapping[str, Any]) -> Iterator[Fault]:
        """Each stat that is allowed, but unlikely to be meant."""
        return iter(())

    def printed_stats(self, stats: Mapping[str, Any]) -> Mapping[str, Any]:
        """A fighter's stats, with those that follow from the others worked out."""
        return stats

    def sheet_stats(self, stats: Mapping[str, Any]) -> Mapping[str, int]:
        """What a printed sheet shows in place of some of those, and `most_health` if that is rolled."""
        return {}

    def pool_sizes(self, stats: Mapping[str, Any], most_health: int | None = None) -> dict[str, int]:
        """A fighter's pools: those that they have a card to spend, and those that no card spends."""
        if not self.pools:
            return {}
        known, values = stats.get("knows", ()), Stats(stats, self.numbers, most_health)
        spenders = [card for card in self.fighting_cards if card.costs]
        spent = {name for card in spenders for name, _ in card.costs}
        own = {name for card in spenders if not card.special or card.code in known for name, _ in card.costs}
        pools = (pool for pool in self.pools if pool.name in own or pool.name not in spent)
        return {pool.name: max(0, values.number(pool.size)) for pool in pools}

    def pool_label(self, name: str) -> str:
        """How a pool is printed."""
        return next((pool.label for pool in self.pools if pool.name == name), "") or name.replace("_", " ")

    def flaws(self) -> Iterator[Flaw]:
        """What is wrong with the rules, taken together."""
        for pool in self.pools:
            try:
                check_names(pool.size, [*self.stat_names, *self.numbers, "health", "max_health"], self.stat_labelled)
            except FormulaError as error:
                yield Flaw("", ("pool", pool.name, "size"), "formula", error.message, error.fix)
            if pool.size.dice_count:
                yield Flaw("", ("pool", pool.name, "size"), "formula", "A pool's size has no dice.", "Use a number.")

    def read_distance(self, text: str | None) -> int:
        """A distance as a number, or the kit's own for None. Raises `ValueError` with the fix."""
        return 0

    def write_distance(self, distance: int) -> int | str:
        """A distance as a roster would give it."""
        return distance

    def distance_name(self, distance: int) -> str:
        """A distance as the table would say it."""
        return str(distance)
