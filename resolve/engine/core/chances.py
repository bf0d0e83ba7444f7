"""The exact chance of each total of some dice."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache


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
