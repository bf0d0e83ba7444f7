"""The two tests of success that the engine applies, and their exact chances."""

from fractions import Fraction

from card_data.model.mechanics import MetatoyRules
from resolve.engine.core.chances import roll_chances


def succeeds(rules: MetatoyRules, natural: int, bonus: int, target: int) -> bool:
    """Whether a Metatoy roll succeeds (MT1). `natural` is the kept dice added up."""
    return natural >= rules.critical or (natural > rules.fumble and natural + bonus >= target)


def metatoy_chance(rules: MetatoyRules, bonus: int, target: int, advantage: int) -> Fraction:
    """The chance that a roll succeeds. `advantage` is 1, 0, or -1 for Disadvantage."""
    rolls = roll_chances(rules.dice, rules.sides, advantage)
    return sum((chance for natural, chance in rolls if succeeds(rules, natural, bonus, target)), Fraction())
