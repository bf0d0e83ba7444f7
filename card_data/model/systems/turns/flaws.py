"""Mistakes in a turn-based game that no one key shows."""

from collections.abc import Iterator, Sequence

from card_data.common import limits
from card_data.common.errors import suggest
from card_data.model.formula import TARGET, Formula, FormulaError, Labelled, check_names
from card_data.model.places import KeyPath
from card_data.model.spelling import plain_key
from card_data.model.systems.book import EDITION, Flaw
from card_data.model.systems.conditions import Condition, Test
from card_data.model.systems.turns.actions import BANDS, Action
from card_data.model.systems.turns.settings import MARGIN, TurnRules

_MOST_TIMES = 10
_KI = ("fortitude", "ki_bonus", "pfb")
# The stats that every such game gives a meaning.
OWN = ("health", "actions", "reach", *_KI)


def _at(keys: KeyPath, message: str, fix: str, kind: str = "value", warning: bool = False) -> Flaw:
    return Flaw("", ("rules", *keys), kind, message, fix, warning)


def in_settings(rules: TurnRules, edition: int) -> Iterator[Flaw]:
    """In the dice, and in the stats."""
    if edition == EDITION:
        yield from _in_dice(rules)
    for name, value in rules.fighter.items():
        if (name == "reach") != (value in BANDS):
            fix = '"reach", and no other stat, is "close", "short", "medium" or "long".'
            yield _at(("fighter", name), f'"{name}" is "{value}".', fix)
        elif name in _KI and (type(value) is not int or (value < 0 and name != "ki_bonus")):
            yield _at(("fighter", name), f'"{name}" is one of Ki\'s stats.', "Use a number, or choose another name.")
        elif name in rules.numbers:
            yield _at(("fighter", name), f'"{name}" is one of the game\'s numbers too.', "Rename one of them.")
        elif name == "health" and type(value) is int and value < 1:
            yield _at(("fighter", name), f'"health" is "{value}".', "It must be 1 or more.")
        elif name == "actions" and type(value) is int and not 0 < value <= limits.ACTIONS:
            yield _at(("fighter", name), f'"actions" is "{value}".', f"Use 1 to the limit of {limits.ACTIONS}.")
        elif name == "fortitude" and "ki_bonus" not in rules.fighter:
            message = '"fortitude" gives every fighter that much Ki to spend.'
            fix = 'If you mean it to, add ki_bonus = 0. For a stat of your own, name it "fort", with any label.'
            yield _at(("fighter", name), message, fix, warning=True)
    for name, kind in rules.classes.items():
        for key in (key for key in ("health", "rest") if getattr(kind, key).stats):
            yield _at(("classes", name, key), f'"{key}" has a stat in it.', 'Use dice and a number, such as "1d6 + 2".')
        for stat in (stat for stat in kind.attributes if stat not in rules.fighter):
            yield _at(("classes", name, "attributes"), f'"{stat}" is not a stat.', suggest(stat, rules.fighter))
    saved_as = [rules.formerly.get(name, name) for name in rules.fighter]
    for name, first in rules.formerly.items():
        if name not in rules.fighter:
            yield _at(("formerly", name), f'"{name}" is not a stat.', suggest(name, rules.fighter))
        elif saved_as.count(first) > 1:
            message = f'Saved parties know "{name}" as "{first}", so no other stat can have that name.'
            yield _at(("formerly", name), message, "Give the other another name.")
    for name, label in rules.labels.items():
        if (other := plain_key(label)) != name and other in rules.fighter and other not in rules.labels:
            message = f'"{name}" is printed as "{label}", and "{other}" is another stat.'
            yield _at(("labels", name), message, f'If they are one, keep only "{name}" among the stats.', warning=True)
    named = [("attributes", rules.attributes), ("weapons", rules.weapons or ()), ("labels", tuple(rules.labels))]
    for key, names in (*named, *(("burdens", burden.rolls) for burden in rules.burdens)):
        for name in (name for name in names if name not in (*rules.fighter, "hd")):
            yield _at((key,), f'"{key}" names "{name}", which is not a stat.', suggest(name, rules.fighter))


def _in_dice(rules: TurnRules) -> Iterator[Flaw]:
    low, high = (0, limits.DICE) if rules.counts else (rules.dice, rules.dice * rules.sides)
    if high > limits.TEST_DICE_TOTAL:
        message = f"{rules.dice}d{rules.sides} is past the limit for a test: a sum of {limits.TEST_DICE_TOTAL}."
        yield _at(("dice",), message, "Use fewer dice, or smaller ones.", "limit")
        return
    if rules.critical_damage == "dice" and rules.critical_multiplier > _MOST_TIMES:
        message = f"That rolls the dice more than the limit of {_MOST_TIMES} times."
        yield _at(("critical_multiplier",), message, "Use a smaller number.", "limit")
    if rules.counts and rules.counts > rules.sides:
        yield _at(("counts",), f"No d{rules.sides} shows {rules.counts} or more.", "Lower it, or raise sides.")
    if rules.counts and rules.low_is_good:
        yield _at(("succeeds",), "In a pool, more successes are better.", 'Use "at least" or "above".')
    for key in () if rules.and_beyond else ("critical", "fumble"):
        for natural in getattr(rules, key):
            if not low <= natural <= high or (not rules.counts and not rules.dice):
                # Only a warning, since a page changes the dice, the sides and this one at a time.
                message = f"The dice of a test never come to {natural}, so that is never a {key}."
                fix = f"Give the {key} a number from {low} to {high}, or change dice and sides."
                yield _at((key,), message, fix if high else f"Remove the {key}, or give the test dice.", warning=True)
            elif key == "fumble" and natural in rules.critical:
                yield _at((key,), f"{natural} is both a critical and a fumble.", "Keep it as one of them.")


def _tests(keys: KeyPath, test: Test | None) -> list[tuple[KeyPath, Formula]]:
    return [((*keys, "roll"), test.roll), ((*keys, "needs"), test.needs)] if test else []


def in_formulas(
    rules: TurnRules, cards: Sequence[Action], conditions: Sequence[Condition], stats: Sequence[str], labelled: Labelled
) -> Iterator[Flaw]:
    """An unknown stat, a circle, or more dice than the limit for a fighter of the usual stats."""
    usual, own = rules.usual, [*stats, *rules.numbers]
    both = [*own, *(TARGET + name for name in stats)]

    def check(card: str, keys: KeyPath, formula: object, known: Sequence[str]) -> Iterator[Flaw]:
        if isinstance(formula, Formula):
            try:
                check_names(formula, known, labelled)
                formula.filled(lambda name: usual(name.removeprefix(TARGET)))
            except FormulaError as error:
                yield Flaw(card, keys, "formula", error.message, error.fix)

    in_stats = [
        flaw for name, each in rules.numbers.items() for flaw in check("", ("rules", "numbers", name), each, ())
    ]
    for name, value in rules.fighter.items():
        in_stats += check("", ("rules", "fighter", name), value, own)
    if in_stats:  # each formula that uses that stat would tell of it again
        yield in_stats[0]
        return
    settings: list[tuple[KeyPath, object]] = [((key,), getattr(rules, key)) for key in ("needs", "reduce", "escape")]
    for keys, formula in (*settings, *_tests(("fall",), rules.fall)):
        yield from check("", ("rules", *keys), formula, both)
    if isinstance(rules.initiative, Test):
        for keys, formula in _tests(("rules", "initiative"), rules.initiative):
            yield from check("", keys, formula, both)
    yield from check("", ("rules", "initiative"), rules.initiative, own)
    for place, burden in enumerate(rules.burdens):
        for key in ("stat", "starts"):
            yield from check("", ("rules", "burdens", place, key), getattr(burden, key), own)
    for condition in conditions:
        for keys, formula in _tests(("condition", condition.name, "save"), condition.save):
            yield from check("", keys, formula, both)
    for card in cards:
        plain: list[tuple[KeyPath, object]] = [(("needs",), card.needs), (("reduce",), card.reduce)]
        for keys, formula in (*plain, *((("roll",), each) for each in card.roll), *_tests(("save",), card.save)):
            yield from check(card.code, keys, formula, both)
        for key in ("damage", "heal"):
            yield from check(card.code, (key,), getattr(card, key), [*both, MARGIN])
