"""The rules. Nothing here reads, writes or keeps anything: the dice are handed in."""

from card_data.model.mechanics import FASTDRAW, KI, METATOY
from resolve.engine.core.commands import Command, Init, Round, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.events import Event
from resolve.engine.core.game import Game
from resolve.engine.core.referee import carry_out
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
from resolve.engine.fastdraw import game as fastdraw
from resolve.engine.ki import game as ki
from resolve.engine.metatoy import game as metatoy

_GAMES: dict[str, Game] = {FASTDRAW.name: fastdraw.GAME, METATOY.name: metatoy.GAME, KI.name: ki.GAME}


def game_of(state: State) -> Game:
    """How a state's system is played."""
    return _GAMES[state.rules.system.name]


def apply(state: State, command: Command, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    """The state after a command, and what happened on the way. Raises `Illegal` if the rules forbid it."""
    game, scene = game_of(state), Scene(state, dice)
    if isinstance(command, (Round, Turn, Init)):
        game.play(scene, command)
    else:
        carry_out(game, scene, command)
    game.settle(scene)
    return scene.finish()
