"""The peer in tactics.py: the first release's tactics, which know only the first deck and spend no Ki."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from card_data.model.formula import Formula
from card_data.model.mechanics import Action, Maneuver
from card_data.model.systems.metatoy import ATTRIBUTES
from resolve.engine import game_of
from resolve.engine.core.commands import Act, Move, Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.game import Choice
from resolve.engine.core.state import Fighter, State, default_target
from resolve.engine.fastdraw.chances import fastdraw_chance
from resolve.engine.metatoy.chances import metatoy_chance
from resolve.engine.metatoy.hand import needs_close
from resolve.engine.metatoy.rolls import attribute, def_of
from resolve.errors import Illegal
from resolve.players.player import pick

FIRST_DECK = ("DEF", "GRP", "PUN", "KIK", "SWP", "SLM", "HLD", "THR", "MEL", "FDR", "SHT")
Menu = tuple[list[Maneuver], list[float]]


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


class SimpleTactics:
    """For one set of rules."""

    def __init__(self) -> None:
        # Keyed by the identity of a fighter's stats. Each entry holds on to them, so that no identity is reused.
        self._menus: dict[object, tuple[Menu, object]] = {}
        self._attacks: dict[tuple[int, int, int], tuple[Action | None, object]] = {}

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        fighters, throws = list(state.fighters), []
        for seat in seats:
            me = fighters[seat]
            locked = me.victim if me.grappled_by is None else me.grappled_by
            target = locked if locked is not None and fighters[locked].team != me.team else _enemy(fighters, seat)
            near = state.apart(seat, target) <= (me.stats["move"] if locked is None else 0)
            key = (id(me.stats), me.grappled_by is None, me.victim == target, me.drawn, near, me.conditions)
            if key not in self._menus:
                self._menus[key] = _menu(state, seat, me.victim == target, near), me.stats
            cards, weights = self._menus[key][0]
            place, draw = pick(state, seat, weights, dice)
            card = cards[place]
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
        rules, me = state.rules, state.fighters[seat]
        if me.grappled_by is not None:
            escape = next((card for card, _ in _actions(state, seat) if card.kind == "escape"), None)
            return Turn(Act(escape) if escape else None)
        target = _enemy(state.fighters, seat)
        if state.apart(seat, target):
            enemies = (n for n, other in enumerate(state.fighters) if other.team != me.team and not other.down)
            target = next((n for n in enemies if not state.apart(seat, n)), target)
        apart, against = state.apart(seat, target), def_of(rules, state.fighters[target])
        key = (id(me.stats), apart, against)
        if key not in self._attacks:
            self._attacks[key] = _best_attack(state, seat, target), me.stats
        card = self._attacks[key][0]
        if card is None:
            mover = next((card for card in rules.metatoy.cards if card.kind == "move" and apart > 1), None)
            return Turn(Act(mover, target) if mover else None, Move(target) if apart else None)
        closes = apart > (0 if needs_close(card) else rules.metatoy.moves(me.stats["reach"]))
        return Turn(Act(card, target), Move(target) if closes else None)

    def follow_up(self, state: State, seats: Sequence[int]) -> None:
        """See `Player`."""


def _actions(state: State, seat: int) -> list[tuple[Action, Choice]]:
    return [(choice.card, choice) for choice in game_of(state).legal(state, seat) if isinstance(choice.card, Action)]


def _menu(state: State, seat: int, at_victim: bool, near: bool) -> Menu:
    rules, book, me = state.rules, state.rules.fastdraw, state.fighters[seat]
    legal = [choice.card for choice in game_of(state).legal(state, seat) if isinstance(choice.card, Maneuver)]
    legal = [card for card in legal if card.code in FIRST_DECK]
    legal = [card for card in legal if at_victim or card.grip not in ("hold", "throw")]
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
        if takes and not at_victim and not grappled:
            shares.append((takes[0], 0.1))
    left = 1 - sum(share for _, share in shares)
    shares += [(card, left * weight / sum(weight for _, weight in worth)) for card, weight in worth]
    shares = shares or [(card, 1.0) for card in legal if card.grip == "none" or not me.in_grip][:1]
    if not shares:
        raise Illegal(f"This kit leaves {me.name} no card that the program can throw", rule="FD1")
    return [card for card, _ in shares], list(accumulate(share for _, share in shares))


def _best_attack(state: State, seat: int, target: int) -> Action | None:
    rules, me = state.rules, state.fighters[seat]
    apart, against = state.apart(seat, target), def_of(rules, state.fighters[target])
    settings = rules.metatoy.rules
    stats = {**me.stats, **{name: attribute(settings, me, name)[1] for name in ATTRIBUTES}}
    clumsy = me.stats["armour"] >= settings.heavy_armour or me.stats["shield"] >= settings.large_shield

    def worth(card: Action) -> float:
        name = max(card.roll, key=stats.__getitem__)
        hampered = (name == "agility" and clumsy) or apart - 1 > rules.metatoy.moves(me.stats["reach"])
        chance = metatoy_chance(settings, stats[name] + card.test, against, -1 if hampered else 0)
        return _average(card.damage, stats) * float(chance)

    usable = [
        card for card, own in _actions(state, seat) if card.kind == "attack" and target in own.targets + own.after_move
    ]
    best = max(usable, key=lambda card: (worth(card), needs_close(card)), default=None)
    return best if best and worth(best) > 0 else None
