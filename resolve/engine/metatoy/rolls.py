"""A Metatoy roll (MT1, MT2), with the table's own dice or the program's."""

from collections.abc import Sequence
from typing import NamedTuple

from card_data.model.mechanics import METATOY, Action, MetatoyRules
from card_data.model.systems.metatoy import defence, hit_dice_bonus
from resolve.engine.core import conditions
from resolve.engine.core.dice import Key
from resolve.engine.core.events import DiceLabel, Phrase, Phrases, Sum, Term, dice_name, signed
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import Fighter, Rules
from resolve.engine.metatoy.chances import succeeds
from resolve.errors import Illegal

# Why a roll has Advantage (1) or Disadvantage (-1).
Edge = tuple[int, Phrase]


class Cup:
    """The numbers typed with one action, handed out in order. When they run out, the program rolls."""

    __slots__ = ("key", "numbers", "scene")

    def __init__(self, scene: Scene, numbers: Sequence[int], key: Key) -> None:
        self.scene, self.numbers, self.key = scene, list(numbers), key

    def take(self, dice: Sequence[tuple[int, int]], purpose: str, advantage: int = 0) -> tuple[int, tuple[int, ...]]:
        """The total of some (count, sides) dice, and their faces if the program rolled them."""
        if self.numbers:
            number = self.numbers.pop(0)
            low, high = sum(count for count, _ in dice), sum(count * sides for count, sides in dice)
            if not low <= number <= high:
                raise Illegal(
                    f"{number} is impossible for the {purpose}: {dice_name(dice)} gives {low} to {high}",
                    "Type the dice alone; the program adds the modifiers.",
                    "MT1",
                )
            return number, ()
        total = 0
        faces: tuple[int, ...] = ()
        for index, (count, sides) in enumerate(dice):
            part, shown = self.scene.dice.roll(count, sides, (*self.key, purpose, index), advantage)
            total, faces = total + part, faces + shown
        return total, faces


class Roll(NamedTuple):
    """`verdict` notes a critical or a fumble."""

    success: bool
    critical: bool
    total: int
    working: Sum
    verdict: Phrase


def attribute(rules: MetatoyRules, fighter: Fighter, name: str) -> Term:
    """What a fighter adds for an attribute: a monster with `hd` adds a share of that instead."""
    if "hd" in fighter.stats:
        return "HD", hit_dice_bonus(fighter.stats["hd"], rules), "hd_divisor" in rules.house
    return METATOY.stat_names[name], fighter.stats[name], False


def def_of(rules: Rules, fighter: Fighter) -> int:
    """A fighter's DEF now, with Defend (MT12)."""
    return defence(fighter.stats, rules.metatoy) + fighter.guard


def roll(
    cup: Cup,
    seat: int,
    purpose: str,
    name: str,
    target: int,
    extras: Sequence[Term] = (),
    edges: Sequence[Edge] = (),
    card: Action | None = None,
) -> Roll:
    """Roll an attribute against a target number."""
    scene = cup.scene
    rules, fighter = scene.rules.metatoy.rules, scene.fighters[seat]
    if name == "agility":
        if fighter.stats["armour"] >= rules.heavy_armour:
            edges = [*edges, (-1, Phrase("heavy armour"))]
        elif fighter.stats["shield"] >= rules.large_shield:
            edges = [*edges, (-1, Phrase("a large shield"))]
    advantage = _weigh(scene, seat, edges) if edges else 0
    dice = ((rules.dice, rules.sides),)
    natural, faces = cup.take(dice, purpose, advantage)
    terms: tuple[Term, ...] = (attribute(rules, fighter, name), *extras)
    if fighter.conditions:
        terms += tuple(conditions.test_terms(scene.rules, fighter, card))
    bonus = sum(value for _, value, _ in terms)
    success, critical = succeeds(rules, natural, bonus, target), natural >= rules.critical
    verdict = ", a critical" if critical else ", a fumble" if natural <= rules.fumble else ""
    if overrules := success != (natural + bonus >= target):
        verdict += " that always succeeds" if success else " that always fails"
    working = Sum(((DiceLabel(dice, faces), natural, False), *terms))
    return Roll(success, critical, natural + bonus, working, Phrase(verdict, overrules))


def _weigh(scene: Scene, seat: int, edges: Sequence[Edge]) -> int:
    net = sum(size for size, _ in edges)
    advantage = max(-1, min(1, net))
    reasons = Phrases(Phrase(f"{'+' if size > 0 else ''}{signed(size)} {why.words}", why.house) for size, why in edges)
    wording = (
        "{actor} has Disadvantage ({0}): one more die, and the highest is dropped",
        "{actor}'s Advantage and Disadvantage cancel ({0})",
        "{actor} has Advantage ({0}): one more die, and the lowest is dropped",
    )[advantage + 1]
    scene.say("advantage", "MT2", seat, None, wording, reasons, amount=advantage)
    return advantage
