"""The program's FastDraw throws."""

from bisect import bisect_right
from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from card_data.model.systems.fastdraw import Maneuver
from resolve.analysis import spending
from resolve.analysis.sizing import average, best_help, enemy, names, untimed
from resolve.engine.commands import Spend
from resolve.engine.dice import Dice
from resolve.engine.state import Fighter, State
from resolve.errors import Illegal
from resolve.games.fastdraw.moves import Throw
from resolve.games.fastdraw.rules.throws import barrier
from resolve.games.fastdraw.state import book_of
from resolve.games.fastdraw.tactics.matchup import Arms, Side, chance, mix
from resolve.games.fastdraw.tactics.styles import equipped

_STATS = ("react", "str", "move", "fastdraw", "weapon", "gun", "knows")
_FRAIL = 4  # a target with this much health or less is worth a lighter, surer blow
_FAR = 8  # in Moves: any greater distance is played as this one
_MOST_MENUS = 20_000
_SCALE = 1_000_000


class Menu(NamedTuple):
    """Cards and their running weights."""

    cards: list[Maneuver]
    weights: list[float]


def _look(fighter: Fighter) -> Hashable:
    """All of a fighter that their menu, or their enemy's, depends on."""
    grip = fighter.grappled_by is None, fighter.victim is None
    return (
        *map(fighter.stats.get, _STATS),
        fighter.own.drawn,
        *grip,
        names(fighter),
        fighter.max_health,
        fighter.spent,
        fighter.items,
    )


def pick(state: State, seat: int, weights: Sequence[float], dice: Dice) -> tuple[int, int]:
    """A place among some running weights, and a blind draw."""
    draws, coming = book_of(state.rules).draws, state.round + 1
    point = (dice.roll(1, _SCALE, (coming, seat, "card"))[0] - 0.5) / _SCALE * weights[-1]
    return bisect_right(weights, point), draws[dice.roll(1, len(draws), (coming, seat, "draw"))[0] - 1]


def idle(state: State, seat: int, dice: Dice) -> Throw:
    """A throw for a round in which there is nobody to fight."""
    if (card := book_of(state.rules).defend) is None:
        raise Illegal(f"This kit leaves {state.fighters[seat].name} no card to wait with", rule="EN3")
    return Throw(seat, card, pick(state, seat, [1], dice)[1])


def finished(state: State, seat: int, card: Maneuver, draw: int, target: int) -> Throw:
    """A card as a throw at an enemy, on the better stat and with the Ki that it is worth."""
    me = state.fighters[seat]
    if card.kind != "attack":
        uses = spending.guard(state, seat) if me.ki else ()
        return Throw(seat, card, draw, target if card.kind == "run" else None, uses)
    foe, uses = state.fighters[target], ()
    if me.ki:
        lead = me.stats["react"] + card.test + me.own.bank - foe.stats["react"]
        short = foe.health + foe.pfb - average(card.damage, me.stats) if card.damage else inf
        in_reach = card.shot or state.apart(seat, target) <= me.stats["move"] + card.reach
        uses = (
            spending.for_attack(state, seat, chance(state.rules, lead), short)
            if in_reach
            else spending.guard(state, seat)
        )
    if me.victim == target and card.grip != "none":
        gain = me.stats["str"] - me.stats["react"] - max(0, foe.stats["str"] - foe.stats["react"])
        return Throw(seat, card, draw, target, uses, stat="str" if gain > 0 else None)
    return Throw(seat, card, draw, target, uses)


class Thrower:
    """Works out a menu for each kind of moment when it first meets it. It is never shown a throw."""

    def __init__(self) -> None:
        self._menus: dict[Hashable, Menu] = {}
        self._arms: dict[Hashable, Arms] = {}
        self._remedies: list[Maneuver] | None = None

    def follow_up(self, state: State, seats: Sequence[int]) -> Spend | None:
        """See `Player`."""
        return spending.revival(state, seats)

    def choose(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        fighters, throws = list(state.fighters), []
        for seat in seats:
            me = fighters[seat]
            if state.coming and state.is_unopposed(seat):
                throws.append(idle(state, seat, dice))
                continue
            target = me.victim if me.grappled_by is None else me.grappled_by
            if target is None or fighters[target].team == me.team:
                target = enemy(state, fighters, seat, me.stats["move"])
            if self._remedies != [] and (aid := self.first_aid(state, seat, target, dice)):
                throws.append(aid)
                continue
            menu = self._menu(state, seat, target)
            place, draw = pick(state, seat, menu.weights, dice)
            throws.append(finished(state, seat, menu.cards[place], draw, target))
            if target != me.target:
                fighters[seat] = me._replace(target=target)
        return throws

    def _arms_of(self, state: State, fighter: Fighter) -> Arms:
        key = tuple(map(fighter.stats.get, _STATS))
        if key not in self._arms:
            self._arms[key] = Arms(equipped(state.rules, fighter))
        return self._arms[key]

    def _sides(self, state: State, seat: int, target: int) -> tuple[Side, Side]:
        me, foe = state.fighters[seat], state.fighters[target]
        holds, held = me.victim == target, me.grappled_by == target
        me = untimed(me)._replace(health=me.max_health)
        foe = untimed(foe)._replace(health=_FRAIL if foe.health <= _FRAIL else foe.max_health)
        mine = Side(state.rules, me, foe, holds, held, self._arms_of(state, me))
        return mine, Side(state.rules, foe, me, held, holds, self._arms_of(state, foe))

    def _menu(self, state: State, seat: int, target: int) -> Menu:
        me, foe, apart = state.fighters[seat], state.fighters[target], state.apart(seat, target)
        if apart:
            move = me.stats["move"]
            apart = 0 if apart <= min(move, foe.stats["move"]) and not me.in_grip else min(apart, _FAR * max(move, 1))
        answered = foe.target in (None, seat) or foe.grappled_by == seat
        grip = me.victim == target, me.grappled_by == target
        key = (_look(me), _look(foe), apart, answered, grip, foe.health <= _FRAIL)
        if (menu := self._menus.get(key)) is None:
            shares = mix(*self._sides(state, seat, target), apart, answered)
            if not shares:
                raise Illegal(f"This kit leaves {me.name} no card that the program can throw", rule="FD1")
            if len(self._menus) > _MOST_MENUS:
                self._menus.clear()
            weights = list(accumulate(share for _, share in shares))
            menu = self._menus[key] = Menu([option.card for option, _ in shares], weights)
        return menu

    def first_aid(self, state: State, seat: int, target: int, dice: Dice) -> Throw | None:
        """A card that heals, or that helps an ally, if that is worth more than an attack on `target`."""
        rules, me = state.rules, state.fighters[seat]
        if self._remedies is None:
            helps = (card for card in book_of(rules).cards if card.kind == "help")
            self._remedies = [
                card for card in helps if card.heal or card.clears or (card.inflicts and (card.special or card.item))
            ]
        cards = [card for card in self._remedies if not barrier(rules, me, card)]
        if not cards:
            return None
        mine, theirs = self._sides(state, seat, target)
        apart = state.apart(seat, target)

        def prospects(ally: Fighter) -> float:
            return mine.prospects(theirs, ally, apart)

        found = [best_help(state, seat, card, average(card.heal, me.stats), prospects) for card in cards]
        worth, helped = max(found)
        unhit = 1 - chance(rules, 0) if state.fighters[target].target in (None, seat) else 1
        if worth * unhit <= mine.pace:
            return None
        uses = spending.guard(state, seat) if me.ki else ()
        return Throw(seat, cards[found.index((worth, helped))], pick(state, seat, [1], dice)[1], helped, uses)
