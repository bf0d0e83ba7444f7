"""What follows a turn by itself (CN2, CN3, CN5), and how that makes way for what Ki adds to the turn (KI4)."""

from operator import attrgetter

from card_data.model.systems.conditions import ALL
from resolve.engine import conditions, effects
from resolve.engine.game import game_of
from resolve.engine.scene import Scene
from resolve.engine.seating import arrive
from resolve.engine.state import Conditions
from resolve.games.turns.moves import Calls
from resolve.games.turns.rules import order
from resolve.games.turns.rules.amounts import Values
from resolve.games.turns.rules.cup import Cup
from resolve.games.turns.rules.rolls import save
from resolve.games.turns.state import Aftermath, LastTurn, book_of, keep_turn, last_turn

_conditions_of = attrgetter("conditions")


def _shake_off(cup: Cup, seat: int, began_with: Conditions) -> tuple[str, ...]:
    scene, book, ended = cup.scene, book_of(cup.scene.rules), []
    for name, _ in began_with:
        me, condition = scene.fighters[seat], scene.rules.conditions.get(name)
        if not (condition and condition.save) or me.down or dict(me.conditions).get(name, 1) == 1:
            continue  # it is gone, or about to run out
        giver = scene.fighters[dict(me.givers).get(name, seat)]
        result, against = save(cup, seat, condition.save, Values(book, giver, me))
        wording = "{actor}'s save, to be no longer {0}: {1} = {amount} against {2}{3}"
        details = (condition.words, result.working, against, result.verdict)
        scene.say("save", "CN5", seat, None, wording, *details, amount=result.total, house=True)
        if result.success:
            conditions.end(scene, seat, name, "CN5", ", having saved")
            ended.append(name)
    return tuple(ended)


def _wear(scene: Scene, seat: int, began_with: Conditions, calls: Calls = ()) -> tuple[str, ...]:
    """The conditions that a turn began with do their harm, meet any save and count down. The result is those ended."""
    effects.harm(scene, seat, began_with)
    if not scene.fighters[seat].health:
        effects.settle_health(scene, seat, 0, stands=False)
    cup = Cup(scene, calls, (scene.round, seat, "end"))
    ended = _shake_off(cup, seat, began_with)
    cup.empty(seat)
    return ended + conditions.count_down(scene, seat, began_with)


def end_line(cup: Cup, last: LastTurn) -> None:
    """Keep a turn open if it has actions left, or else end it."""
    scene, began_with = cup.scene, last.began_with
    if last.left and not scene.now().over:
        keep_turn(scene, last._replace(given=tuple(scene.given.items())))
    elif not began_with:
        keep_turn(scene, last._replace(left=0) if last.left else last)
    else:
        before, given = tuple(scene.fighters), tuple(scene.given.items())
        last = last._replace(
            left=0, lapsed=_wear(scene, last.seat, began_with, tuple(cup.calls)), began_with=(), given=()
        )
        if scene.fighters[last.seat].health < before[last.seat].health:
            harm = Aftermath(last.seat, scene.round, before, tuple(scene.fighters))
            last = last._replace(aftermath=(harm,), began_with=began_with, given=given)
        keep_turn(scene, last)
        return
    cup.empty(last.seat)


def pass_for_the_helpless(scene: Scene) -> None:
    """The turns of those whom a condition bars from everything pass by themselves, one each at most."""
    passed: set[int] = set()
    while any(map(_conditions_of, scene.fighters)) and (place := order.up(scene.now())):
        seat, me = place[0], scene.fighters[place[0]]
        if seat in passed or not (name := conditions.barred_by(scene.rules, me, ALL)):
            return
        passed.add(seat)
        round_before, before = scene.round, tuple(scene.fighters)
        last = last_turn(scene) or LastTurn(seat, order.slot(me, seat, place[1]))
        is_cut_short = bool(last.left) and last.seat == seat and not last.passed
        scene.enter_round(place[1])
        scene.change_own(seat, guard=me.own.guard if is_cut_short else 0, aim=None, granted=0)
        scene.say("pass", "CN2", seat, None, "{actor} is {0}, and their turn passes", name, house=True)
        scene.given.clear()
        _wear(scene, seat, last.began_with if is_cut_short else me.conditions)
        if is_cut_short:
            last = last._replace(left=0, card=None, began_with=(), given=())
        this = Aftermath(seat, round_before, before, tuple(scene.fighters))
        keep_turn(scene, last._replace(passed=order.slot(me, seat, place[1]), aftermath=(*last.aftermath, this)))
        arrive(game_of(scene), scene)


def take_back(scene: Scene, last: LastTurn) -> LastTurn:
    """A turn without its aftermath. It has its `began_with` if its end is to be played, or played again.

    It all stands if the referee has since changed anyone whom it changed.
    """
    if not last.aftermath:
        return last
    fighters = list(scene.fighters)
    for step in reversed(last.aftermath):
        for seat, (before, after) in enumerate(zip(step.before, step.after, strict=False)):
            if before == after:
                continue
            if fighters[seat] != after:
                return last._replace(began_with=(), given=())
            fighters[seat] = before
    first = last.aftermath[0]
    scene.fighters, scene.round = fighters, first.round
    what = "the harm at the end of {actor}'s turn" if last.began_with else "{actor}'s turn"
    scene.say("rewind", "KI4", first.seat, None, f"This comes before {what}, which is taken back")
    return last._replace(passed=None, aftermath=(), lapsed=() if last.began_with else last.lapsed)
