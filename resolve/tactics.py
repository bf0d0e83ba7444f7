"""How the program plays a fighter. It is given the state at the start of a round, so it cannot see any throw."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, Protocol

from card_data.model.formula import Formula
from card_data.model.mechanics import Action, Maneuver
from card_data.model.roster import ATTRIBUTES
from resolve.chances import fastdraw_chance, metatoy_chance
from resolve.engine.actions import needs_close
from resolve.engine.commands import Act, Move, Throw, Turn
from resolve.engine.dice import Dice
from resolve.engine.rolls import attribute, def_of
from resolve.engine.state import Fighter, Rules, State, default_target
from resolve.engine.throws import barrier, forced_target
from resolve.errors import Illegal

TACTICS = {
    "fastdraw": (
        "Each fighter keeps to one enemy, or to the other end of their grip. With a drawn gun they shoot; out of "
        "reach, they draw it. Otherwise they defend one round in ten (one in two if grappled), grapple one in ten, "
        "and else pick an attack at random, favouring those that do the most damage on average. Nobody spends Ki."
    ),
    "metatoy": (
        "Each fighter keeps to one enemy, and turns to another who is Close if that one is not. They make the attack "
        "with the best average damage, moving in first if it helps, and try to escape when pinned. Nobody aims, "
        "defends, grapples, casts or spends Ki."
    ),
}
_SCALE = 1_000_000
Menu = tuple[list[Maneuver], list[float]]


class Player(Protocol):
    """Whoever chooses for the fighters that are left to the program."""

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """A FastDraw throw for each seat."""

    def turn(self, state: State, seat: int) -> Turn:
        """The Metatoy turn of the fighter who is up."""


def pick(state: State, seat: int, menu: Menu, dice: Dice) -> tuple[Maneuver, int]:
    """A card from a menu of cards and their running weights, and a blind draw."""
    (cards, weights), draws = menu, state.rules.fastdraw.draws
    point = (dice.roll(1, _SCALE, (state.round + 1, seat, "card"))[0] - 0.5) / _SCALE * weights[-1]
    return cards[bisect_right(weights, point)], draws[dice.roll(1, len(draws), (state.round + 1, seat, "draw"))[0] - 1]


def _average(formula: Formula, stats: Mapping[str, Any]) -> float:
    value: float = formula.constant + sum(count * (sides + 1) / 2 for count, sides in formula.dice)
    for sign, name in formula.stats:
        value += sign * (_average(stats[name], {}) if isinstance(stats[name], Formula) else stats[name])
    return value


def _enemy(fighters: Sequence[Fighter], seat: int) -> int:
    me = fighters[seat]
    friend = me.target if me.target is not None and fighters[me.target].team == me.team else None
    target = default_target(fighters, seat, friend)
    assert target is not None
    return target


class Tactics:
    """The quick tactics that `TACTICS` describes, for one set of rules."""

    def __init__(self) -> None:
        # Keyed by the identity of a fighter's stats. Each entry holds on to them, so that no identity is reused.
        self._menus: dict[tuple[int, bool, bool, bool, bool], tuple[Menu, object]] = {}
        self._attacks: dict[tuple[int, int, int], tuple[Action | None, object]] = {}

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        fighters, throws = list(state.fighters), []
        for seat in seats:
            me = fighters[seat]
            locked = me.victim if me.grappled_by is None else me.grappled_by
            target = locked if locked is not None and fighters[locked].team != me.team else _enemy(fighters, seat)
            near = state.ranges[seat][target] <= (me.stats["move"] if locked is None else 0)
            key = (id(me.stats), me.grappled_by is None, me.victim == target, me.drawn, near)
            if key not in self._menus:
                self._menus[key] = _menu(state.rules, me, me.victim == target, near), me.stats
            card, draw = pick(state, seat, self._menus[key][0], dice)
            if card.kind != "attack":
                throws.append(Throw(seat, card, draw))
                continue
            if target != me.target:
                fighters[seat] = me._replace(target=target)
            strong = me.victim == target and card.grip != "none" and me.stats["str"] > me.stats["react"]
            throws.append(Throw(seat, card, draw, target, stat="str" if strong else None))
        return throws

    def turn(self, state: State, seat: int) -> Turn:
        """See `Player`."""
        rules, me, ranges = state.rules, state.fighters[seat], state.ranges[seat]
        if me.grappled_by is not None:
            escape = next((card for card in rules.metatoy.cards if card.kind == "escape" and not card.barred), None)
            return Turn(Act(escape) if escape else None)
        target = _enemy(state.fighters, seat)
        if ranges[target]:
            beside = (n for n, f in enumerate(state.fighters) if not ranges[n] and f.team != me.team and not f.down)
            target = next(beside, target)
        apart, against = ranges[target], def_of(rules, state.fighters[target])
        key = (id(me.stats), apart, against)
        if key not in self._attacks:
            self._attacks[key] = _best_attack(rules, me, apart, against), me.stats
        card = self._attacks[key][0]
        if card is None:
            mover = next((card for card in rules.metatoy.cards if card.kind == "move" and apart > 1), None)
            return Turn(Act(mover, target) if mover else None, Move(target) if apart else None)
        closes = apart > (0 if needs_close(card) else rules.moves(me.stats["reach"]))
        return Turn(Act(card, target), Move(target) if closes else None)


def _menu(rules: Rules, me: Fighter, at_victim: bool, near: bool) -> Menu:
    book = rules.fastdraw
    legal = [c for c in book.cards if not barrier(me, c) and (at_victim or c.grip not in ("hold", "throw"))]
    hurting = [card for card in legal if card.kind == "attack" and card.damage and card.grip != "take"]
    shots = [card for card in hurting if card.shot]
    can_shoot = not me.drawn and any(card.shot and _average(card.damage, me.stats) > 0 for card in book.cards)
    ready = [card for card in legal if card.kind == "ready" and can_shoot and not near]
    if ready:
        return ready[:1], [1.0]
    worth = [
        (card, (max(_average(card.damage, me.stats), 1) * max(float(fastdraw_chance(book, card.test)), 0.01)) ** 3)
        for card in shots or hurting
    ]
    shares: list[tuple[Maneuver, float]] = []
    if not shots and near:
        grappled = me.grappled_by is not None
        if rules.defend in legal and rules.defend:
            shares.append((rules.defend, 0.5 if grappled else 0.1))
        takes = [card for card in legal if card.kind == "attack" and card.grip == "take"]
        if takes and not at_victim and forced_target(me, takes[0]) is None:
            shares.append((takes[0], 0.1))
    left = 1 - sum(share for _, share in shares)
    shares += [(card, left * weight / sum(weight for _, weight in worth)) for card, weight in worth]
    shares = shares or [(card, 1.0) for card in legal if forced_target(me, card) is None][:1]
    if not shares:
        raise Illegal(f"This kit leaves {me.name} no card that the program can throw (FD1)")
    return [card for card, _ in shares], list(accumulate(share for _, share in shares))


def _best_attack(rules: Rules, me: Fighter, apart: int, against: int) -> Action | None:
    settings = rules.metatoy.rules
    stats = {**me.stats, **{name: attribute(settings, me, name)[1] for name in ATTRIBUTES}}
    clumsy = me.stats["armour"] >= settings.heavy_armour or me.stats["shield"] >= settings.large_shield

    def worth(card: Action) -> float:
        name = max(card.roll, key=stats.__getitem__)
        hampered = (name == "agility" and clumsy) or apart - 1 > rules.moves(me.stats["reach"])
        chance = metatoy_chance(settings, stats[name] + card.test, against, -1 if hampered else 0)
        return _average(card.damage, stats) * float(chance)

    usable = [card for card in rules.metatoy.cards if card.kind == "attack" and (apart <= 1 or not needs_close(card))]
    best = max(usable, key=lambda card: (worth(card), needs_close(card)), default=None)
    return best if best and worth(best) > 0 else None
