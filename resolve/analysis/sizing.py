"""Sizing up a fight in any game: whom to attack, and what conditions and help are worth.

Worth is counted in points of damage. These are rules of thumb, measured by bench/tactics.py.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from card_data.model.formula import Formula
from card_data.model.systems.cards import FightingCard
from resolve.engine.conditions import borne, usual_time
from resolve.engine.effects import may_help
from resolve.engine.state import Fighter, Rules, State, default_target

ROUNDS_AHEAD = 3  # the most rounds of a condition that are counted on
# The damage that a fighter can expect to do in a round, less that which they can expect to take.
Prospects = Callable[[Fighter], float]


def average(formula: Formula, stats: Mapping[str, Any]) -> float:
    """What a sum comes to on average."""
    return formula.fixed(stats) + sum(count * (sides + 1) / 2 for count, sides in formula.dice)


def names(fighter: Fighter) -> tuple[str, ...]:
    """A fighter's conditions, without their times."""
    return tuple(name for name, _ in fighter.conditions) if fighter.conditions else ()


def untimed(fighter: Fighter) -> Fighter:
    """A fighter as a remembered choice sees them. It must not depend on which such moment came first."""
    return fighter._replace(conditions=tuple((name, None) for name, _ in fighter.conditions))


def _would_wake(rules: Rules, fighter: Fighter) -> bool:
    return any(condition.bars and "hurt" in condition.until for condition in borne(rules, fighter))


def enemy(state: State, fighters: Sequence[Fighter], seat: int, reach: int) -> int:
    """A fighter's usual target; but one who is within `reach` or nearer comes first, and one who sleeps comes last."""
    me = fighters[seat]
    target = me.target
    if target is None or fighters[target].team == me.team:
        target = default_target(fighters, seat, target)
        assert target is not None
    if state.apart(seat, target) <= reach and not fighters[target].conditions:
        return target
    taken = [ally.target for ally in fighters if ally.team == me.team and not ally.down]

    def rank(other: int) -> tuple[bool, int, bool, int]:
        sleeps = bool(fighters[other].conditions) and _would_wake(state.rules, fighters[other])
        return sleeps, max(state.apart(seat, other), reach), other != target, taken.count(other)

    return min((n for n, other in enumerate(fighters) if other.team != me.team and not other.down), key=rank)


def _held(rules: Rules, fighter: Fighter, name: str, rounds: int | None, prospects: Prospects) -> float:
    """What a condition is worth to a fighter who has no such condition yet. A burden is below 0."""
    condition = rules.conditions.get(name)
    if condition is None:
        return 0
    with_it = fighter._replace(conditions=(*fighter.conditions, (name, rounds)))
    each = prospects(with_it) - prospects(fighter) - average(condition.harm, {})
    return each * min(
        rounds or ROUNDS_AHEAD,
        1 if "attack" in condition.until else 2 if condition.until or condition.save else ROUNDS_AHEAD,
    )


def given(rules: Rules, fighter: Fighter, card: FightingCard, conditions: Iterable[str], prospects: Prospects) -> float:
    """What the conditions that a card gives are worth to the fighter who gets them."""
    new = (name for name in conditions if name not in names(fighter))
    return sum(_held(rules, fighter, name, card.lasts or usual_time(rules, name), prospects) for name in new)


def cleared(rules: Rules, fighter: Fighter, card: FightingCard, prospects: Prospects) -> float:
    """What losing the conditions that a card clears is worth to a fighter."""
    worth = 0.0
    for name, rounds in fighter.conditions:
        if name in card.clears:
            without = fighter._replace(conditions=tuple(held for held in fighter.conditions if held[0] != name))
            worth -= _held(rules, without, name, rounds, prospects)
    return worth


def _healed(state: State, seat: int, amount: float) -> float:
    """Healing is for those at half health or less, and for those who are down but not dead."""
    fighter = state.fighters[seat]
    if amount <= 0 or fighter.health * 2 > fighter.max_health or fighter.dead:
        return 0
    return min(amount, fighter.max_health - fighter.health) * (2 if fighter.down else 1)


def is_needed(state: State, seat: int, card: FightingCard) -> bool:
    """False if a help card is plainly worth nothing: it gives no condition, and no ally has one or is badly hurt."""
    team = state.fighters[seat].team
    allies = (ally for ally in state.fighters if ally.team == team)
    return bool(card.inflicts or card.gains) or any(a.conditions or a.health * 2 <= a.max_health for a in allies)


def help_worth(state: State, other: int, card: FightingCard, heals: float, prospects: Prospects) -> float:
    """What a help card is worth to one fighter if it succeeds. `heals` is its usual amount."""
    ally = state.fighters[other]
    effects = cleared(state.rules, ally, card, prospects) + given(state.rules, ally, card, card.inflicts, prospects)
    return _healed(state, other, heals) + (0 if ally.down else effects)


def best_help(state: State, seat: int, card: FightingCard, heals: float, prospects: Prospects) -> tuple[float, int]:
    """The most that a help card is worth, and on whom."""
    allies = may_help(state, seat, card)
    best, _, target = max((help_worth(state, each, card, heals, prospects), each == seat, each) for each in allies)
    return best, target
