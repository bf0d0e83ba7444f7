"""A fight at one moment. Fighters are known by seat: their index, which never changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from card_data.model import roster
from card_data.model.mechanics import AnyBook, AnySystem, KiBook, KiUse, Playable, system_of
from card_data.model.roster import PARTY, name_key
from card_data.model.systems.book import Cites
from card_data.model.systems.cards import FightingCard
from card_data.model.systems.conditions import ALL, Condition
from card_data.model.systems.pools import Amounts
from card_data.model.words import CommandWord, commands_of
from resolve.engine.events import Voice

SURPRISED = "surprised"


def _by_word(cards: Sequence[Playable]) -> dict[str, Any]:
    words = {name_key(card.name): card for card in cards} | {name_key(card.code): card for card in cards}
    return {word: card for word, card in words.items() if word}


@dataclass(frozen=True)
class Rules:
    """The books in force: one system's, and Ki's. What is done `between` fights lasts."""

    book: AnyBook
    ki: KiBook
    between: bool = False

    @cached_property
    def system(self) -> AnySystem:
        """The system that the book belongs to."""
        return system_of(self.book)

    @cached_property
    def cites(self) -> Cites:
        return self.book.cites

    @cached_property
    def marks(self) -> bool:
        return self.book.marks

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.marks, self.book.health_word)

    @cached_property
    def cards(self) -> dict[str, Any]:
        """The system's cards, by the typed form of each code and name."""
        return _by_word(self.book.cards)

    @cached_property
    def ki_cards(self) -> dict[str, KiUse]:
        """The uses of Ki, by the typed form of each code and name."""
        return _by_word(self.ki.cards)

    @cached_property
    def cheapest_ki(self) -> dict[str, KiUse]:
        """The cheapest use of Ki of each kind."""
        return {use.kind: use for use in sorted(self.ki.cards, key=lambda use: use.cost)[::-1]}

    @cached_property
    def commands(self) -> dict[str, CommandWord]:
        """The commands that the system has, by their words."""
        return commands_of(self.system)

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        """The conditions that the kit gives mechanics, by name."""
        own = {condition.name: condition for condition in self.book.conditions}
        if self.system.fights and self.book.edition > 2:
            own.setdefault(SURPRISED, Condition.model_validate({"name": SURPRISED, "bars": ALL, "lasts": 1}))
        return own

    @cached_property
    def cards_with_effects(self) -> frozenset[str]:
        """The codes of the cards that help, or that do anything of CN4's."""
        cards = self.book.fighting_cards
        return frozenset(card.code for card in cards if card.has_effects or card.gains or card.kind == "help")

    @cached_property
    def _traits(self) -> dict[str, set[str]]:
        return {card.code: self.book.traits(card) for card in self.book.fighting_cards}

    def traits(self, card: FightingCard) -> set[str]:
        """The words by which a condition can name a card."""
        return self._traits[card.code]

    @cached_property
    def on_a_line(self) -> bool:
        """Whether fighters have places on one line, or else ranges by the pair (GR1, GR3)."""
        return getattr(self.book.rules, "ground", "line") == "line"

    def condition_words(self, name: str) -> str:
        """A condition as it reads after "is"."""
        return self.conditions[name].words if name in self.conditions else name

    def distance_name(self, distance: int) -> str:
        """A range as the table would say it."""
        return self.book.distance_name(distance)

    @cached_property
    def kits(self) -> tuple[str, ...]:
        """The kits in force that are not built in."""
        return tuple(dict.fromkeys(kit for kit in (self.book.kit, self.ki.kit) if kit))


# Each name, in order, with its rounds left; None is until it is taken off.
Conditions = tuple[tuple[str, int | None], ...]


class Fighter(NamedTuple):
    """`team` is shared by allies. One who is removed is `gone` and `down`, and keeps the seat and the name.

    One who has fled or yielded is still present, but is `down` too, since they can neither act nor be attacked.
    `own` is all that only their game knows of them.
    """

    name: str
    side: str
    team: str
    auto: bool
    stats: Mapping[str, Any]
    health: int
    max_health: int
    ki: int
    down: bool = False
    gone: bool = False
    pfb: int = 0
    target: int | None = None
    grappled_by: int | None = None
    grip: int = 0
    victim: int | None = None
    at: int = 0
    conditions: Conditions = ()
    givers: tuple[tuple[str, int], ...] = ()  # whose card gave each condition that a save can end
    pools: Amounts = ()  # the size of each
    spent: Amounts = ()
    primed: tuple[KiUse, ...] = ()  # Ki that waits for the next check or save (KI6)
    items: Amounts = ()
    dead: bool = False
    left: str = ""  # fled, or yielded
    grown: tuple[int, int] = (0, 0)  # the levels gained here, and the health that they brought
    trimmed: int = 0  # health that went with a lower maximum, and is no wound
    stated: tuple[str, ...] = ()  # the stats typed between fights, which last even if they are the kit's defaults
    own: Any = None

    @property
    def has_fallen(self) -> bool:
        """Whether they are down, as the table would say it."""
        return self.down and not (self.left and self.health)

    @property
    def plight(self) -> str:
        """Why they are out of the fight, to follow their name."""
        return "is dead" if self.dead else f"has {self.left}" if self.left else "is down"

    def holds(self, card: FightingCard) -> bool:
        """Whether a card is in their hand."""
        is_known = not card.special or card.code in self.stats.get("knows", ())
        return is_known and (not card.item or card.code in dict(self.items))

    @property
    def in_party(self) -> bool:
        """Whether this is a player character."""
        return self.team == PARTY

    @property
    def in_grip(self) -> bool:
        """Whether they hold someone or are held."""
        return self.grappled_by is not None or self.victim is not None


class State(NamedTuple):
    """`ranges` is empty where fighters are on a line. `own` is all that only the game knows of the fight."""

    rules: Rules
    distance: int
    fighters: tuple[Fighter, ...] = ()
    ranges: tuple[tuple[int, ...], ...] = ()
    round: int = 0
    own: Any = None
    rolls: int = 0  # the referee's rolls so far, so that each has dice of its own
    coming: tuple[roster.Fighter, ...] = ()  # those who arrive in a later round (EN3)

    def apart(self, seat: int, other: int) -> int:
        """The range between two fighters."""
        if self.ranges:
            return self.ranges[seat][other]
        return abs(self.fighters[seat].at - self.fighters[other].at)

    def at(self, seat: int) -> int | None:
        """A fighter's place on the line, if there is one."""
        return self.fighters[seat].at if self.rules.on_a_line else None

    def name(self, seat: int | None) -> str | None:
        """The name of whoever has a seat, if it is one."""
        return None if seat is None else self.fighters[seat].name

    @property
    def present(self) -> list[int]:
        """The seats of all who have not left."""
        return [seat for seat, fighter in enumerate(self.fighters) if not fighter.gone]

    @property
    def standing(self) -> list[int]:
        """The seats of all who can act."""
        return [seat for seat, fighter in enumerate(self.fighters) if not fighter.down]

    @property
    def over(self) -> bool:
        """Whether at most one side stands (FD20), and nobody is still to come."""
        if self.coming:
            return False
        team = None
        for fighter in self.fighters:
            if not fighter.down:
                if team is not None and fighter.team != team:
                    return False
                team = fighter.team
        return self.rules.system.fights

    def is_unopposed(self, seat: int) -> bool:
        """Whether a fighter has no enemy who stands, as while reinforcements are awaited."""
        team = self.fighters[seat].team
        return all(other.down or other.team == team for other in self.fighters)

    def stays_dead(self, seat: int) -> bool:
        """Whether healing passes a fighter by (MT17)."""
        return self.fighters[seat].dead and self.rules.book.edition > 2

    @property
    def winner(self) -> str | None:
        """The side left standing, or the name of a fighter who has none."""
        if not self.over or not self.standing:
            return None
        return side_name(self, self.standing[0])


def side_name(state: State, seat: int) -> str:
    """What a fighter's side is called: as it was first spelt."""
    team = state.fighters[seat].team
    first = next(fighter for fighter in state.fighters if fighter.team == team)
    if side := first.side or state.rules.book.unsided:
        return side
    namesake = any(fighter.side == first.name for fighter in state.fighters)
    return f"{first.name} (alone)" if namesake else first.name


def heroes_team(state: State) -> str:
    """The party; or else the side of the first whom the program does not play."""
    ranked = sorted(state.fighters, key=lambda fighter: (not fighter.in_party, fighter.auto))
    return ranked[0].team if ranked else PARTY


def default_target(fighters: Sequence[Fighter], seat: int, avoid: int | None = None) -> int | None:
    """The fighter's present target, or else the standing enemy whom the fewest allies target."""
    me = fighters[seat]
    if me.target is not None and me.target != avoid:
        return me.target
    taken = [ally.target for ally in fighters if ally.team == me.team and not ally.down]
    enemies = [n for n, other in enumerate(fighters) if other.team != me.team and not other.down and n != avoid]
    return min(enemies, key=taken.count, default=None)
