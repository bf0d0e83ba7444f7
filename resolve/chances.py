"""The two tests of success that the engine applies, and their exact chances."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from card_data.model.mechanics import FastDrawBook, FastDrawRules, MetatoyRules


def beats(rules: FastDrawRules, attack: int, defence: int) -> bool:
    """Whether an attacker's total wins against the target's (FD3)."""
    return attack > defence or (attack == defence and rules.ties == "attacker")


def succeeds(rules: MetatoyRules, natural: int, bonus: int, target: int) -> bool:
    """Whether a Metatoy roll succeeds (MT1). `natural` is the kept dice added up."""
    return natural >= rules.critical or (natural > rules.fumble and natural + bonus >= target)


def _sums(count: int, low: int, high: int) -> Counter[int]:
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, weight in before.items():
            for face in range(low, high + 1):
                ways[total + face] += weight
    return ways


@lru_cache(maxsize=256)
def roll_chances(count: int, sides: int, advantage: int = 0) -> tuple[tuple[int, Fraction], ...]:
    """Each total of `count` kept dice, with its chance. An `advantage` of 1 or -1 adds a die and drops one (MT2)."""
    if not advantage:
        return tuple((total, Fraction(n, sides**count)) for total, n in sorted(_sums(count, 1, sides).items()))
    ways: Counter[int] = Counter()
    for lowest in range(1, sides + 1):
        for total, n in (_sums(count + 1, lowest, sides) - _sums(count + 1, lowest + 1, sides)).items():
            best = total - lowest
            # The worst dice are the best dice with every face turned over.
            ways[best if advantage > 0 else count * (sides + 1) - best] += n
    return tuple((total, Fraction(n, sides ** (count + 1))) for total, n in sorted(ways.items()))


def metatoy_chance(rules: MetatoyRules, bonus: int, target: int, advantage: int) -> Fraction:
    """The chance that a roll succeeds. `advantage` is 1, 0, or -1 for Disadvantage."""
    rolls = roll_chances(rules.dice, rules.sides, advantage)
    return sum((chance for natural, chance in rolls if succeeds(rules, natural, bonus, target)), Fraction())


def fastdraw_chance(book: FastDrawBook, lead: int) -> Fraction:
    """The chance that an attack succeeds when the attacker's total leads by `lead` before the draws."""
    draws = Counter(book.draws).items()
    wins = sum(m * n for mine, m in draws for theirs, n in draws if beats(book.rules, lead + mine, theirs))
    return Fraction(wins, len(book.draws) ** 2)
