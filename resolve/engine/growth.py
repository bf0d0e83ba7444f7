"""A new level (MT21)."""

from card_data.common import limits
from card_data.model.formula import Formula
from resolve.engine import effects
from resolve.engine.events import Sum, Term, dice_name
from resolve.engine.scene import Scene
from resolve.engine.stats import write_stat
from resolve.errors import Illegal


def resting_dice(scene: Scene, seat: int) -> Formula | None:
    """Those of a fighter's class, if they have one."""
    kind = scene.rules.book.classes.get(scene.fighters[seat].stats.get("class", ""))
    return kind.rest if kind else None


def rolled(scene: Scene, dice: Formula) -> list[Term]:
    scene.rolls += 1
    return effects.rolled(scene, dice, ("referee", scene.rolls))


def _gain(scene: Scene, seat: int, die: int | None) -> list[Term]:
    """With no class, a number that is typed is the health itself."""
    dice = resting_dice(scene, seat)
    if die is None:
        return rolled(scene, dice) if dice else []
    if not dice or not dice.dice:
        return [("", die, False)]
    low, high = sum(count for count, _ in dice.dice), sum(count * sides for count, sides in dice.dice)
    if not low <= die <= high:
        message = f"{die} is impossible for {scene.fighters[seat].name}: {dice_name(dice.dice)} gives {low} to {high}"
        raise Illegal(message, "Type the die alone; the program adds the rest.", scene.cites.level)
    return [("die", die, False), *[("", dice.constant, False)] * bool(dice.constant)]


def level_up(scene: Scene, seat: int, die: int | None) -> None:
    effects.check_alive(scene, seat)
    old, book, rule = scene.fighters[seat], scene.rules.book, scene.cites.level
    terms, level = _gain(scene, seat, die), min(int(old.stats.get("level", 1)) + 1, limits.NUMBER)
    gain = effects.at_least_0(terms)
    write_stat(scene, seat, "level", str(level), lasts=True)
    if gain:
        write_stat(
            scene, seat, "max_health", str(min(scene.fighters[seat].max_health + gain, limits.NUMBER)), lasts=True
        )
    most = scene.fighters[seat].max_health
    scene.change(seat, grown=(old.grown[0] + 1, old.grown[1] + most - old.max_health))
    wording = "{actor} reaches level {amount}"
    if most != old.max_health:
        wording += ", and gains {0} {health}" + (" ({1})" if len(terms) > 1 else "") + ": {2} at most"
    elif book.classes:
        wording += ". With no class, their {health} stays as it is"
    if points := book.points_at(level):
        wording += f". They have {{3}} attribute point{'s' * (points != 1)} to place"
    scene.say("level", rule, seat, None, wording, most - old.max_health, Sum(terms), most, points, amount=level)
