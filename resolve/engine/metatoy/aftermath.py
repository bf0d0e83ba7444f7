"""What follows a Metatoy turn by itself (CN2, CN3), and how that makes way for what Ki adds to the turn (KI4)."""

from operator import attrgetter

from card_data.model.systems.conditions import ALL
from resolve.engine.core import conditions, effects
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import Aftermath, Conditions, LastTurn
from resolve.engine.metatoy import order

_conditions_of = attrgetter("conditions")


def _wear(scene: Scene, seat: int, began_with: Conditions) -> tuple[str, ...]:
    """The conditions that a turn began with do their harm and count down. The result is those that ran out."""
    effects.harm(scene, seat, began_with)
    if not scene.fighters[seat].health:
        effects.settle_health(scene, seat, 0, stands=False)
    return conditions.count_down(scene, seat, began_with)


def end_turn(scene: Scene, last: LastTurn, began_with: Conditions) -> None:
    """End a turn, and make it the one just taken."""
    if not began_with:
        scene.last = last
        return
    before = tuple(scene.fighters)
    scene.last = last._replace(lapsed=_wear(scene, last.seat, began_with))
    if scene.fighters[last.seat].health < before[last.seat].health:
        harm = Aftermath(last.seat, scene.round, before, tuple(scene.fighters))
        scene.last = scene.last._replace(aftermath=(harm,), harmed_by=began_with, given=tuple(scene.given.items()))


def pass_for_the_helpless(scene: Scene) -> None:
    """The turns of those whom a condition bars from everything pass by themselves, one each at most."""
    passed: set[int] = set()
    while any(map(_conditions_of, scene.fighters)) and (place := order.up(scene.now())):
        seat, me = place[0], scene.fighters[place[0]]
        if seat in passed or not (name := conditions.barred_by(scene.rules, me, ALL)):
            return
        passed.add(seat)
        round_before, before = scene.round, tuple(scene.fighters)
        scene.enter_round(place[1])
        scene.change(seat, guard=0, aim=None)
        scene.say("pass", "CN2", seat, None, "{actor} is {0}, and their turn passes", name, house=True)
        scene.given.clear()
        _wear(scene, seat, me.conditions)
        last = scene.last or LastTurn(seat, me.group)
        this = Aftermath(seat, round_before, before, tuple(scene.fighters))
        scene.last = last._replace(passed=(me.group, seat), aftermath=(*last.aftermath, this))


def take_back(scene: Scene, last: LastTurn) -> tuple[LastTurn, Conditions]:
    """A turn without its aftermath, and the conditions for `end_turn` if its end is to be played again.

    It all stands if the referee has since changed anyone whom it changed.
    """
    if not last.aftermath:
        return last, ()
    fighters = list(scene.fighters)
    for step in reversed(last.aftermath):
        for seat, (before, after) in enumerate(zip(step.before, step.after, strict=True)):
            if before == after:
                continue
            if fighters[seat] != after:
                return last, ()
            fighters[seat] = before
    first = last.aftermath[0]
    scene.fighters, scene.round = fighters, first.round
    scene.given.update(last.given)
    what = "the harm at the end of {actor}'s turn" if last.harmed_by else "{actor}'s turn"
    scene.say("rewind", "KI4", first.seat, None, f"This comes before {what}, which is taken back")
    lapsed = () if last.harmed_by else last.lapsed
    return last._replace(passed=None, aftermath=(), harmed_by=(), given=(), lapsed=lapsed), last.harmed_by
