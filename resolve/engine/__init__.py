"""The rules. Nothing here reads, writes or keeps anything: the dice are handed in."""

from resolve.engine import metatoy, order, referee
from resolve.engine.commands import Command, Init, Round, Turn
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.fastdraw import play_round
from resolve.engine.scene import Scene
from resolve.engine.state import State


def apply(state: State, command: Command, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    """The state after a command, and what happened on the way. Raises `Illegal` if the rules forbid it."""
    scene = Scene(state, dice)
    if isinstance(command, Round):
        play_round(scene, command.throws)
    elif isinstance(command, Turn):
        metatoy.take_turn(scene, command)
    elif isinstance(command, Init):
        order.roll_initiative(scene, command.numbers)
    else:
        referee.carry_out(scene, command)
    return scene.finish()
