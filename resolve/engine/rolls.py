"""A Metatoy roll (MT1, MT2), with the table's own dice or the program's."""

from collections.abc import Sequence
from typing import NamedTuple

from card_data.model.mechanics import STAT_NAMES, MetatoyRules
from card_data.model.roster import defence, hit_dice_bonus
from resolve.chances import succeeds
from resolve.engine.dice import Key
from resolve.engine.events import Sum, Term
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, Rules
from resolve.errors import Illegal

# Why a roll has Advantage (1) or Disadvantage (-1).
Edge = tuple[int, str]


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
                    f"{number} is impossible for the {purpose}: {dice_name(dice)} gives {low} to {high} (MT1). "
                    "Type the dice alone; the program adds the modifiers."
                )
            return number, ()
        total = 0
        faces: tuple[int, ...] = ()
        for index, (count, sides) in enumerate(dice):
            part, shown = self.scene.dice.roll(count, sides, (*self.key, purpose, index), advantage)
            total, faces = total + part, faces + shown
        return total, faces


def dice_name(dice: Sequence[tuple[int, int]]) -> str:
    """Such as `2d6`."""
    return "+".join(f"{count}d{sides}" for count, sides in dice)


class DiceLabel(NamedTuple):
    """Names some dice in a sum: the table's own, or the faces that the program rolled."""

    dice: Sequence[tuple[int, int]]
    faces: tuple[int, ...]

    def __str__(self) -> str:
        if self.faces:
            return f"rolled ({', '.join(map(str, self.faces))})" if len(self.faces) > 1 else "rolled"
        return "dice" if sum(count for count, _ in self.dice) > 1 else "die"


class Roll(NamedTuple):
    """`verdict` notes a critical or a fumble."""

    success: bool
    critical: bool
    total: int
    working: Sum
    verdict: str


def attribute(rules: MetatoyRules, fighter: Fighter, name: str) -> Term:
    """What a fighter adds for an attribute: a monster with `hd` adds a share of that instead."""
    if "hd" in fighter.stats:
        return "HD", hit_dice_bonus(fighter.stats["hd"], rules), "hd_divisor" in rules.house
    return STAT_NAMES["metatoy"][name], fighter.stats[name], False


def def_of(rules: Rules, fighter: Fighter) -> int:
    """A fighter's DEF now, with Defend (MT12)."""
    return defence(fighter.stats, rules.metatoy) + fighter.guard


def roll(
    cup: Cup, seat: int, purpose: str, name: str, target: int, extras: Sequence[Term] = (), edges: Sequence[Edge] = ()
) -> Roll:
    """Roll an attribute against a target number."""
    scene = cup.scene
    rules, fighter = scene.rules.metatoy.rules, scene.fighters[seat]
    if name == "agility":
        if fighter.stats["armour"] >= rules.heavy_armour:
            edges = [*edges, (-1, "heavy armour")]
        elif fighter.stats["shield"] >= rules.large_shield:
            edges = [*edges, (-1, "a large shield")]
    advantage = _weigh(scene, seat, edges) if edges else 0
    dice = ((rules.dice, rules.sides),)
    natural, faces = cup.take(dice, purpose, advantage)
    terms = (attribute(rules, fighter, name), *extras)
    bonus = sum(value for _, value, _ in terms)
    success, critical = succeeds(rules, natural, bonus, target), natural >= rules.critical
    verdict = ", a critical" if critical else ", a fumble" if natural <= rules.fumble else ""
    if success != (natural + bonus >= target):
        verdict += " that always succeeds†" if success else " that always fails†"
    return Roll(success, critical, natural + bonus, Sum(((DiceLabel(dice, faces), natural, False), *terms)), verdict)


def _weigh(scene: Scene, seat: int, edges: Sequence[Edge]) -> int:
    net = sum(size for size, _ in edges)
    advantage = max(-1, min(1, net))
    reasons = ", ".join(f"{size:+} {why}".replace("-", "−", 1) for size, why in edges)
    wording = (
        "{actor} has Disadvantage ({0}): one more die, and the highest is dropped",
        "{actor}'s Advantage and Disadvantage cancel ({0})",
        "{actor} has Advantage ({0}): one more die, and the lowest is dropped",
    )[advantage + 1]
    scene.say("advantage", "MT2", seat, None, wording, reasons, amount=advantage)
    return advantage
