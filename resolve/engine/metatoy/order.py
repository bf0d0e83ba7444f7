"""Metatoy's initiative, and whose turn it is (MT3, MT15)."""

from collections.abc import Sequence

from card_data.model.systems.metatoy import defence
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
from resolve.engine.metatoy.rolls import Cup, roll
from resolve.errors import Illegal

FIRST, ENEMIES, LAST = range(3)


def order(state: State) -> list[int]:
    """The seats in the order in which they act."""
    return sorted(state.present, key=lambda seat: state.fighters[seat].group)


def up(state: State) -> tuple[int, int] | None:
    """The seat whose turn is next and the round that it falls in; None before initiative, or after the end."""
    if not state.ordered or state.over:
        return None
    done = state.last and (state.last.passed or (state.last.group, state.last.seat))
    first = waiting = None
    for seat, fighter in enumerate(state.fighters):
        if fighter.down:
            continue
        place = (fighter.group, seat)
        if first is None or place < first:
            first = place
        if done and place > done and fighter.first_round <= state.round and (waiting is None or place < waiting):
            waiting = place
    assert first is not None
    return (waiting[1], state.round) if waiting else (first[1], state.round + 1)


def roll_for(scene: Scene, seat: int, numbers: Sequence[int] = ()) -> None:
    """Place one player character before or after the enemies."""
    enemies = [f for f in scene.fighters if not f.in_party and not f.down]
    target = max((defence(enemy.stats, scene.rules.metatoy) for enemy in enemies), default=0)
    result = roll(Cup(scene, numbers, (0, seat)), seat, "initiative", "agility", target)
    scene.change(seat, group=FIRST if result.success else LAST)
    wording = "{actor}'s initiative: {0} = {amount} against DEF {1}{2}: acts {3}"
    details = (result.working, target, result.verdict, "first" if result.success else "last")
    scene.say("initiative", "MT3", seat, None, wording, *details, amount=result.total)


def roll_initiative(scene: Scene, numbers: Sequence[int] = ()) -> None:
    """Settle the order for the whole fight."""
    if scene.round:
        raise Illegal(
            "The order holds for the whole fight once a turn is taken", "To roll again, undo to there.", rule="MT3"
        )
    rollers = [seat for seat in scene.start.standing if scene.fighters[seat].in_party]
    if len(numbers) > len(rollers):
        names = ", ".join(scene.fighters[seat].name for seat in rollers) or 'nobody has side = "party"'
        raise Illegal(f"init takes one number for each player character, both dice added up: {names}", rule="MT3")
    for seat, fighter in enumerate(scene.start.fighters):
        scene.change(seat, group=LAST if fighter.in_party else ENEMIES)
    for index, seat in enumerate(rollers):
        roll_for(scene, seat, numbers[index : index + 1])
    scene.ordered = True
    names = ", ".join(scene.fighters[seat].name for seat in order(scene.now()))
    scene.say("order", "MT3", None, None, "The order is {0}", names)


def join(scene: Scene, seat: int) -> None:
    """Give a newcomer a place. Whoever was up stays up."""
    if not scene.ordered:
        return
    if scene.fighters[seat].in_party:
        roll_for(scene, seat)
    if scene.last and up(scene.start) and up(scene.now()) == (seat, scene.round):
        scene.change(seat, first_round=scene.round + 1)
