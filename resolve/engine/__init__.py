"""The rules. Nothing here reads, writes or keeps anything: the dice are handed in."""

from functools import cache
from importlib import import_module

from resolve.engine.core.commands import Command, Init, Round, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.events import Event
from resolve.engine.core.game import Game
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State


@cache
def _game(system: str) -> Game:
    game: Game = import_module(f"resolve.engine.{system}.game").GAME  # a fight loads no rules but its own
    return game


def game_of(state: State) -> Game:
    """How a state's system is played."""
    return _game(state.rules.system.name)


def apply(state: State, command: Command, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    """The state after a command, and what happened on the way. Raises `Illegal` if the rules forbid it."""
    game, scene = game_of(state), Scene(state, dice)
    if isinstance(command, (Round, Turn, Init)):
        game.play(scene, command)
    else:
        from resolve.engine.core.referee import carry_out  # a single round needs none of it

        carry_out(game, scene, command)
    game.settle(scene)
    return scene.finish()
