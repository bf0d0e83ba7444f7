"""One FastDraw fighter against another for one round: what each pair of cards is worth, and a good mix of them."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, exp
from operator import mul
from typing import NamedTuple

from card_data.model.systems.fastdraw import Maneuver
from resolve.analysis.sizing import average, cleared, given
from resolve.engine.conditions import against_of, barred_by, refusal, test_of
from resolve.engine.state import Fighter, Rules
from resolve.games.fastdraw.rules.chances import beats
from resolve.games.fastdraw.rules.shots import speed, steady
from resolve.games.fastdraw.rules.throws import barrier
from resolve.games.fastdraw.state import book_of
from resolve.games.fastdraw.tactics.styles import Cards

# In rounds of the fighter's own best damage.
_BANKED_POINT = 0.15
_GRIP = {"take": 1.1, "hold": 0.1, "throw": -0.3, "none": 0.0}
_LOOSENING = 0.5
_FORESEEN = 0.7  # what is left of an edge that the foe can see coming
_BLUR = 0.07  # a card that is this much worse than the best is thrown about a third as often
_RETHINKS = 10
_RARE = 0.02


@lru_cache(maxsize=4096)  # a quarter of a FastDraw simulation
def _chance(draws: tuple[int, ...], lead: int, blind: bool) -> float:
    """That a draw and a `lead` come to more than another draw or, if that is not `blind`, to more than 0."""
    theirs = draws if blind else (0,)
    return sum(mine + lead > other for mine in draws for other in theirs) / (len(draws) * len(theirs))


def chance(rules: Rules, lead: int, blind: bool = True) -> float:
    """That an attack succeeds with a lead before the draws."""
    return _chance(book_of(rules).draws, lead + beats(book_of(rules).rules, 0, 0), blind)


class Option(NamedTuple):
    """A card in hand. It is worth `anyway`, and if it succeeds its `damage` and its `effects` besides."""

    card: Maneuver
    total: int
    step: int
    damage: float
    effects: float
    anyway: float


@dataclass
class Arms:
    """The cards of fighters with the same stats, and the rates that have been worked out for them."""

    hand: Cards
    rates: dict[Hashable, float] = field(default_factory=dict)


class Side:
    """One of the two, as they stand to the other. `holds` and `held` are the ends of a grip between them."""

    def __init__(self, rules: Rules, me: Fighter, foe: Fighter, holds: bool, held: bool, arms: Arms) -> None:
        self.rules, self.me, self.foe, self.holds, self.held = rules, me, foe, holds, held
        self.hand, self._rates = arms.hand, arms.rates
        self.attacks = [card for card in self.hand if card.kind == "attack" and card.damage and card.grip == "none"]
        usually = me._replace(conditions=())
        self.blows, self.shots = self.rate(usually, foe, shot=False), self.rate(usually, foe, shot=True)
        self.pace = max(self.blows, self.shots, 0.5)

    def hurts(self, card: Maneuver) -> float:
        """The usual damage of a card, less what would be wasted on the last of the hits that the foe can take."""
        if not card.damage:
            return 0
        usual = max(average(card.damage, self.me.stats), book_of(self.rules).rules.min_damage)
        return self.foe.health / ceil(self.foe.health / usual) if usual > 0 else 0

    def rate(self, me: Fighter, foe: Fighter, shot: bool) -> float:
        """The damage to expect of the best blow or shot, for the two in some other conditions."""
        key = (shot, me.conditions, me.victim is None, foe.conditions, foe.stats["react"], self.foe.health)
        if key not in self._rates:
            self._rates[key] = self._best_rate(me, foe, shot)
        return self._rates[key]

    def _best_rate(self, me: Fighter, foe: Fighter, shot: bool) -> float:
        best = 0.0
        for card in self.attacks:
            if card.shot == shot and not ((card.special or me.conditions) and refusal(self.rules, me, card)):
                lead = self._total(me, foe, card) - foe.stats["react"]
                lead -= test_of(self.rules, foe, book_of(self.rules).defend) if foe.conditions else 0
                best = max(best, self.hurts(card) * chance(self.rules, lead))
        return best

    def _total(self, me: Fighter, foe: Fighter, card: Maneuver) -> int:
        total: int = me.stats["react"] + card.test + (test_of(self.rules, me, card) if me.conditions else 0)
        if card.kind == "attack":
            total += book_of(self.rules).rules.grip_bonus if me.victim is not None else 0
            total += against_of(self.rules, foe, card) if foe.conditions else 0
        return total

    def prospects(self, other: "Side", me: Fighter, apart: int) -> float:
        """This side's damage in a round less the other's, were `me` in this side's place."""

        def rate(side: Side, by: Fighter, at: Fighter) -> float:
            blows = side.rate(by, at, shot=False) if apart <= by.stats["move"] else 0
            return max(blows, side.rate(by, at, shot=True) if by.own.drawn or not blows else 0)

        return rate(self, me, other.me) - rate(other, other.me, me)

    def options(self, other: "Side", apart: int) -> list[Option]:
        """The cards that can be thrown at the foe to some purpose."""
        legal = [card for card in self.hand if not barrier(self.rules, self.me, card)]
        legal = legal or [card for card in book_of(self.rules).cards if not barrier(self.rules, self.me, card)]
        legal = [card for card in legal if self._can_aim(card)]
        useful = [card for card in legal if not self._is_idle(card, apart)]
        return [self._option(other, card, apart) for card in useful or legal]

    def _can_aim(self, card: Maneuver) -> bool:
        if card.grip == "take":
            return self.held or self.me.grappled_by is None
        return card.grip == "none" or self.holds

    def _is_idle(self, card: Maneuver, apart: int) -> bool:
        if card.kind == "attack" and not card.shot and apart > self._step(card) + self.foe.stats["move"]:
            return any(other.kind == "run" and not barrier(self.rules, self.me, other) for other in self.hand)
        idle = {"ready": self.me.own.drawn, "run": not apart, "help": not card.inflicts}
        return idle.get(card.kind, False) and not card.gains

    def _option(self, other: "Side", card: Maneuver, apart: int) -> Option:
        rules, me, foe = self.rules, self.me, self.foe

        def mine(fighter: Fighter) -> float:
            return self.prospects(other, fighter, apart)

        def theirs(fighter: Fighter) -> float:
            return other.prospects(self, fighter, apart)

        if card.kind in ("attack", "defend"):
            effects = -given(rules, foe, card, card.inflicts, theirs)
        else:
            effects = given(rules, me, card, card.inflicts, mine)
        if card.kind == "attack":
            effects -= cleared(rules, foe, card, theirs)
            effects += 0 if self.holds and card.grip == "take" else _GRIP[card.grip] * self.pace
        elif card.kind == "defend":
            bank = book_of(rules).rules.bank if card.bank is None else card.bank
            effects += self.pace * (_LOOSENING if me.grappled_by is not None else _BANKED_POINT * bank)
        anyway, step = given(rules, me, card, card.gains, mine), self._step(card)
        anyway *= _FORESEEN if anyway > 0 else 1
        if not me.own.drawn and (card.kind == "ready" or card.draws):
            gun = self.shots * min(self._rounds_away(apart), 1) + 2 * max(0, self.shots - self.blows)
            effects, anyway = (effects + gun, anyway) if card.kind == "ready" else (effects, anyway + gun)
        nearer = self._rounds_away(apart) - self._rounds_away(apart - step)
        anyway += nearer * max(self.blows - self.shots, 0)
        return Option(card, self._total(me, foe, card), step, self.hurts(card), effects, anyway)

    def _step(self, card: Maneuver) -> int:
        if card.shot or card.kind not in ("attack", "run") or self.me.in_grip:
            return 0
        if self.me.conditions and barred_by(self.rules, self.me, "move", "all"):
            return 0
        return int(self.me.stats["move"] * (2 if card.kind == "run" else 1) + card.reach)

    def _rounds_away(self, apart: int) -> float:
        """The rounds that pass before a blow can land."""
        move = self.me.stats["move"]
        return 0 if apart <= move else 0.5 + (apart - move) / (2 * move or 0.5)


def _hit(side: Side, mine: Option, theirs: Option, apart: int) -> float | None:
    """The chance that an option succeeds as an attack, or None if it is none or is out of reach."""
    card, answer = mine.card, theirs.card
    if card.kind != "attack" or (not card.shot and apart > mine.step + theirs.step):
        return None
    counters, countered = answer.code in card.counters, card.code in answer.counters
    if counters != countered:
        return float(counters)
    if card.shot and (fixed := steady(book_of(side.rules).rules, side.foe.stats, card, answer)) is not None:
        return chance(side.rules, mine.total - fixed, blind=False)
    return chance(side.rules, mine.total - theirs.total)


def _gain(side: Side, mine: Option, theirs: Option, hit: float | None, struck: float | None) -> float:
    kind, rules = mine.card.kind, book_of(side.rules).rules
    if kind == "defend":
        return mine.anyway + (0 if struck is None else (1 - struck) * mine.effects)
    if kind != "attack":
        return mine.anyway + (1 - (struck or 0)) * mine.effects
    if not hit:
        return mine.anyway
    damage = mine.damage
    if damage and theirs.card.kind == "defend":
        damage = max(damage - rules.defend_reduction, rules.min_damage)
    if struck and mine.card.shot and theirs.card.shot:  # the slower shot may be spoiled
        lead = speed(rules, side.me.stats, mine.card, 0) - speed(rules, side.foe.stats, theirs.card, 0)
        hit *= 1 - struck * (0.5 if not lead else lead < 0)
    return mine.anyway + hit * (damage + mine.effects)


def _favouring(worths: list[float], blur: float) -> list[float]:
    best = max(worths)
    weights = [exp((worth - best) / blur) for worth in worths]
    total = sum(weights)
    return [weight / total for weight in weights]


def mix(me: Side, foe: Side, apart: int, answered: bool) -> list[tuple[Option, float]]:
    """Options with their shares. If the foe's throw is not `answered` at this fighter, only their own gain counts.

    Each side in turn leans toward its best replies to all that the other has leant toward so far.
    """
    mine, theirs = me.options(foe, apart), foe.options(me, apart)
    if not mine or not theirs:
        return [(option, 1.0) for option in mine]
    table = []
    for x in mine:
        row = []
        for y in theirs:
            hit, struck = _hit(me, x, y, apart), _hit(foe, y, x, apart)
            row.append(_gain(me, x, y, hit, struck) - _gain(foe, y, x, struck, hit))
        table.append(row)
    columns, blur = list(zip(*table, strict=True)), _BLUR * max(me.pace, foe.pace)
    my_mix, their_mix = [1 / len(mine)] * len(mine), [1 / len(theirs)] * len(theirs)
    for step in range(_RETHINKS):
        weight = 2 / (step + 3)
        reply = _favouring([-sum(map(mul, column, my_mix)) for column in columns], blur)
        their_mix = [old + weight * (new - old) for old, new in zip(their_mix, reply, strict=True)]
        reply = _favouring([sum(map(mul, row, their_mix)) for row in table], blur)
        my_mix = [old + weight * (new - old) for old, new in zip(my_mix, reply, strict=True)]
    if not answered:
        busy = [y._replace(step=0) for y in theirs]
        gains = [[_gain(me, x, y, _hit(me, x, y, apart), None) for y in busy] for x in mine]
        my_mix = _favouring([sum(map(mul, row, their_mix)) for row in gains], _BLUR * me.pace)
    least = min(_RARE, max(my_mix))
    return [(option, share) for option, share in zip(mine, my_mix, strict=True) if share >= least]
