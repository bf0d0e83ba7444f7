"""What every system's cards, settings and fighters have."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from card_data.common import limits
from card_data.common.errors import Remedy
from card_data.model.builtin import KITS
from card_data.model.formula import Formula, FormulaError, check_names
from card_data.model.places import KeyPath, Table
from card_data.model.systems.conditions import Borne, Condition, ConditionNames, trait
from card_data.model.systems.items import Items, item_name
from card_data.model.systems.pools import Amounts, Pool, PoolAmounts, Refill
from card_data.model.systems.stats import Stats, Value
from card_data.model.types import Amount, AnyCase, FormulaValue, Model, Number, Positive, Whole, Words, name_key

# A key, what is wrong with it, and the fix.
Fault = tuple[str, str, str]


class Flaw(NamedTuple):
    """A fault that only the whole of a kit's rules shows: at the `keys` of a card, or else of the file."""

    card: str
    keys: KeyPath
    kind: str
    message: str
    fix: str
    warning: bool = False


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


Ground = Annotated[Literal["line", "pairs"], AnyCase]
EDITION = 3
_NO_STATS = ("name", "side", "count", "auto", "spent", "health_dice", "items", "arrives", "dead")


class Settings(Model):
    """What every system's `[rules]` has."""

    house: Words = Field((), description="The settings that are house rules, and so carry †.")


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


B = TypeVar("B", bound=Book)


class System(Generic[B]):
    """One game: the models of its files, and the words of its notation that no card may take."""

    card: type[Playable]
    settings: type[Settings]
    book: type[B]
    fights = True  # false for a tracker, which has no sides, health or rounds
    commands: tuple[str, ...] = ()  # the command words that it alone has
    secret_backs = False  # its cards are laid face down, so their backs must not tell them apart
    numbered_keys: tuple[str, ...] = ()  # a card with one of these is a number, and no move
    ki_starts_lines = False  # so no card may have the code of a use of Ki

    @cached_property
    def card_keys(self) -> tuple[str, ...]:
        """The keys that the system adds to a card."""
        return (*(key for key in self.card.model_fields if key not in ("code", "name")), *self.numbered_keys)

    def card_defaults(self, table: Table, settings: Table, published: Mapping[str, Any]) -> Table:
        """Keys that a card takes from the settings. `published` holds the built-in cards, by code."""
        return {}

    def book_parts(self, numbers: Sequence[int]) -> Table:
        """What its book makes of the kit's numbered cards, one number for each copy."""
        return {}

    def hides(self, name: str, commands: Collection[str]) -> bool:
        """Whether a card of this name could not be played by it. `commands` are the words that stand alone."""
        return False

    def clashes(self, words: Collection[str]) -> Iterator[tuple[str, str, str]]:
        """Each pair of these codes and names that something typed could mean both of, and what to say of it."""
        return iter(())
