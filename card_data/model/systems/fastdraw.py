"""FastDraw's maneuvers, settings and fighters."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field

from card_data.common import limits
from card_data.common.errors import Remedy
from card_data.model.formula import Formula, FormulaError, check_names
from card_data.model.places import Table
from card_data.model.systems.book import Book, Flaw, Ground, Settings, Terms
from card_data.model.systems.cards import Fault, FightingCard
from card_data.model.systems.conditions import Condition
from card_data.model.systems.fighters import FightingTable
from card_data.model.systems.stats import Value
from card_data.model.systems.system import System
from card_data.model.types import Amount, AnyCase, FormulaValue, Model, Number, Positive, Words, fold

HIGHEST_DRAW = 99
UNCLEAR = ("unk", "?")  # FD4
RUN_MOVES = 2  # FD21
PICTURE_CARDS = {"ace": 1, "jack": 11, "queen": 12, "king": 13}  # FD2
_STAT_NAMES = {"react": "REACT", "str": "STR", "move": "Move", "fastdraw": "Fastdraw", "weapon": "Weapon", "gun": "Gun"}


def _codes(typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(code.upper() for code in typed))


class Maneuver(FightingCard):
    """A FastDraw card."""

    kind: Annotated[Literal["attack", "defend", "ready", "run", "help"], AnyCase] = Field(
        "attack", description="`ready` draws the gun, `run` goes twice the Move, and `help` is for an ally or oneself."
    )
    style: str = Field("", description="Martial Arts, Melee or Shootout.")
    test: Number = Field(0, description="Added to the total.")
    damage: FormulaValue = Field(Formula(), description='Such as "STR+1". "none" or 0 does no damage.')
    counters: Annotated[Words, AfterValidator(_codes)] = Field(
        (), description="Codes of the cards that it beats whatever the totals."
    )
    grip: Annotated[Literal["none", "take", "hold", "throw"], AnyCase] = Field(
        "none", description="`take` starts a grip. `hold` tightens and `throw` ends one, and both need one."
    )
    barred: bool = Field(False, description="Barred while grappled. Default: true for the `barred_styles`.")
    shot: bool = Field(False, description="Needs a drawn gun, reaches any range and lands first.")
    draws: bool = Field(False, description="A shot that needs no drawn gun, and leaves it drawn.")
    speed: Number = Field(0, description="Added to a shot's score in the order of fire.")
    needs_gun: bool = Field(False, description="It is no shot, but needs a drawn gun.")
    reach: Amount = Field(0, description="Metres that it goes beyond what the Move allows, closing or running.")
    bank: Amount | None = Field(None, description="What a `defend` card banks for a stop. Default: the setting.")

    @property
    def fires(self) -> bool:
        """Whether it is an attack with a gun."""
        return self.shot and self.kind == "attack"

    @property
    def has_gun(self) -> bool:
        """Whether it draws, aims or fires one."""
        return self.fires or self.needs_gun or self.kind == "ready"

    def idle_keys(self) -> Iterator[Fault]:
        yield from super().idle_keys()
        for key in ("draws", "speed"):
            if getattr(self, key) and not self.fires:
                yield key, f'"{key}" is for a shot.', Remedy("Add shot = true.", "Turn Shot on first.")
        if self.reach and (self.shot or self.kind not in ("attack", "run")):
            yield "reach", '"reach" is for a blow or a run.', "Remove it."
        if self.bank is not None and self.kind != "defend":
            yield (
                "bank",
                "Only a card that defends can bank.",
                Remedy('Add kind = "defend".', "Set its Kind to Defend, or clear Bank."),
            )
        if self.kind in ("help", "run") and (self.shot or self.grip != "none"):
            fix = Remedy("For a drawn gun, use needs_gun = true.", "Turn Shot off, and set Grip to None.")
            yield "kind", f'A "{self.kind}" card is no shot, and takes no grip.', fix

    def as_played(self) -> dict[str, object]:
        return {} if self.is_attack else {"damage": Formula(), "grip": "none", "shot": False}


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
    """FastDraw's `[rules]`. The defaults are for a journal that lacks the key: the kit gives every one (GR3)."""

    ties: Annotated[Literal["defender", "attacker"], AnyCase] = Field(
        description="Who wins a tie, also when a victim loosens a grip (FD3, FD12)."
    )
    illegal: Annotated[Literal["refuse", "defend"], AnyCase] = Field(
        description="An illegal maneuver is sent back, or becomes Defend. A typo is always sent back (FD4)."
    )
    initiative: Annotated[Literal["rating", "draw"], AnyCase] = Field(
        description="Added to REACT for the order of fire: the Fastdraw stat, or the draw (FD18)."
    )
    bank: Amount = Field(description="Advantage for stopping an attack (FD6).")
    defend_reduction: Amount = Field(description="Damage that a failed Defend takes off (FD7).")
    min_damage: Amount = Field(description="The least that a hit does, before PFb (FD7, FD20).")
    grip_bonus: Amount = Field(description="Added to a grappler's attacks (FD9).")
    grip_level: Positive = Field(description="The level of a new grip (FD9).")
    hold_level: Positive = Field(description="The level after a Hold (FD10).")
    loosen: Positive = Field(description="Levels that a victim's Defend takes off (FD12).")
    barred_styles: Words = Field(description="Styles that a grappled fighter cannot use (FD14).")
    distance: Amount = Field(description="Metres between enemies if the roster gives none (FD19).")
    ground: Ground = Field(
        "pairs", description="Everyone stands on one `line`, or `pairs` have ranges of their own (GR1, GR3)."
    )
    shots: Annotated[Literal["speed", "totals"], AnyCase] = Field(
        "totals", description="With `speed` a shot at a shooter must beat `steady`, and spoils theirs (FD18)."
    )
    steady: Number = Field(7, description="Added to a shooter's REACT, for a shot at them to beat (FD18).")
    fighter: FastDrawStats = Field(description="The default stats.")


class FastDrawFighter(FightingTable):
    """A FastDraw `[[fighter]]`."""

    react: Number | None = Field(None, description="FastDraw: added to every total.")
    strength: Number | None = Field(None, alias="str", description="FastDraw: how hard they hit.")
    move: Amount | None = Field(None, description="FastDraw: metres in a round.")
    health: Amount | None = Field(None, description="Health left. With 0 and a `max_health`, they start down.")
    max_health: Positive | None = Field(None, description="Their most health. Given alone, either key sets both.")
    fastdraw: Number | None = Field(None, description="FastDraw: speed with a gun.")
    weapon: Number | None = Field(
        None, description="FastDraw: added to Melee's damage. With 0, the program throws no Melee card."
    )
    gun: Number | None = Field(None, description="FastDraw: Shoot's damage. With 0, they have no gun.")
    drawn: bool | None = Field(None, description="FastDraw: their gun is out.")


class FastDrawBook(Book):
    """`draws` holds one number for each draw card of a player. Distances are in metres."""

    game: ClassVar[str] = "fastdraw"
    system: str = "fastdraw"
    title: str = "FastDraw"
    rules: FastDrawRules
    cards: tuple[Maneuver, ...]
    draws: tuple[int, ...] = Field(min_length=1)

    @property
    def defend(self) -> Maneuver | None:
        """The card that an unclear throw counts as (FD4)."""
        return next((card for card in self.cards if card.kind == "defend"), None)

    @property
    def other_names(self) -> Mapping[str, Maneuver]:
        return dict.fromkeys(UNCLEAR, self.defend) if self.defend else {}

    @property
    def terms(self) -> Terms:
        return Terms(f"{self.defend.name if self.defend else 'defending'} only", "totals")

    @property
    def fighting_cards(self) -> Sequence[Maneuver]:
        return self.cards

    @property
    def stat_names(self) -> Mapping[str, str]:
        return _STAT_NAMES

    @property
    def numbers(self) -> Mapping[str, Value]:
        return {"run_moves": RUN_MOVES, **PICTURE_CARDS}

    @property
    def fighter_table(self) -> type[FastDrawFighter]:
        return FastDrawFighter

    @property
    def sample_stats(self) -> str:
        return "react=4 str=4 fortitude=2"

    def traits(self, card: FightingCard) -> set[str]:
        assert isinstance(card, Maneuver)
        is_armed = card.has_gun or any(stat in ("weapon", "gun") for _, stat in card.damage.stats)
        kinds = {"attack": card.is_attack, "shot": card.fires, "weapon": is_armed, "move": card.kind == "run"}
        return super().traits(card) | {word for word, holds in kinds.items() if holds}

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        for card in self.cards:
            for key in ("damage", "heal"):
                try:
                    check_names(getattr(card, key), _STAT_NAMES)
                except FormulaError as error:
                    yield Flaw(card.code, (key,), "formula", error.message, error.fix)
        for pool in (pool for pool in self.pools if pool.blood):
            yield Flaw(
                "",
                ("pool", pool.name, "blood"),
                "value",
                '"blood" is for a game that is played in turns.',
                "Remove it.",
            )
        for condition in self.conditions:
            for key in ("rolls", "attacks_at", "multiplies", "save"):
                if getattr(condition, key) != Condition.model_fields[key].default:
                    message, fix = f'"{key}" is for a game that is played in turns.', 'Use "test" or "against".'
                    yield Flaw("", ("condition", condition.name, key), "value", message, fix)

    def read_distance(self, text: str | None) -> int:
        word = str(self.rules.distance if text is None else text).strip().lower()
        number = re.fullmatch(r"([0-9]{1,9}) *(m|metres?|meters?)?", word)
        if number and int(number[1]) <= limits.NUMBER:
            return int(number[1])
        raise ValueError(f"Use whole metres, from 0 to the limit of {limits.NUMBER:,}.")

    def distance_name(self, distance: int) -> str:
        return f"{distance} m"


class FastDraw(System[FastDrawBook]):
    """Everyone shows a maneuver and a draw card at once."""

    card = Maneuver
    settings = FastDrawRules
    book = FastDrawBook
    secret_backs = True
    numbered_keys = ("draw",)

    def card_defaults(self, table: Table, settings: Table, published: Mapping[str, Any]) -> Table:
        """A built-in card whose style is only put in other words stays barred as it was (FD14)."""
        styles = settings.get("barred_styles")
        barred = {fold(str(style)) for style in (styles if isinstance(styles, list) else str(styles).split(","))}
        own = {fold(str(table.get("style", "")))}
        if table["code"] in published and own.isdisjoint(fold(card.style) for card in published.values()):
            own.add(fold(published[table["code"]].style))
        return {"barred": bool(own & barred - {""}) or fold(str(table.get("kind", ""))) == "run"}

    def book_parts(self, numbers: Sequence[int]) -> Table:
        """A kit that prints no draw cards is played with ordinary playing cards."""
        return {"draws": tuple(sorted(numbers or range(1, PICTURE_CARDS["king"] + 1)))}

    def hides(self, name: str, commands: Collection[str]) -> bool:
        return name in UNCLEAR

    def clashes(self, words: Collection[str]) -> Iterator[tuple[str, str, str]]:
        """A, J, Q and K are draws, may touch either end of a card, and may be followed by a suit."""
        readings = {word: (word, f"the card {word.upper()}") for word in words}
        for word in [UNCLEAR[0], *words]:
            for draw in "ajqk":
                meaning = f"{word.upper()} with a draw of {draw.upper()}"
                for typed in (draw + word, word + draw, *(word + draw + suit for suit in "shdc")):
                    other, first = readings.setdefault(typed, (word, meaning))
                    if other != word:
                        yield other, word, f'Typing "{typed.upper()}" would be ambiguous: {first}, or {meaning}.'
