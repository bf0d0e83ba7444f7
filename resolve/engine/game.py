"""How a game is played. Each has one such object, and code outside its folder asks that, never its name."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from card_data.model.systems.cards import FightingCard
from resolve.engine.commands import Move
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, State, default_target
from resolve.errors import Illegal


@cache
def part_of(game: str, module: str) -> Any:
    """The object in one module of a game's folder, which has that module's name in capitals."""
    return getattr(import_module(f"resolve.games.{game}.{module}"), module.upper())


class Choice(NamedTuple):
    """A card in a fighter's hand, with the reason if they cannot play it now.

    `targets` are the seats that it can be aimed at, and is empty for a card that takes none. `after_move` are those
    that only a free move would bring in reach.
    """

    card: FightingCard
    refusal: Illegal | None = None
    targets: tuple[int, ...] = ()
    after_move: tuple[int, ...] = ()


class Player(Protocol):
    """Whoever chooses for the fighters that are left to the program."""

    def choose(self, state: State, seats: Sequence[int], dice: Dice) -> list[Any]:
        """What each of these fighters does next, in the game's own terms."""

    def follow_up(self, state: State, seats: Sequence[int]) -> Move | None:
        """What one of these fighters, who stood before the latest move, spends Ki on after it."""


class Played(NamedTuple):
    """What a line led to. `undone` counts the last events of the line before that it took back. `own` is the game's."""

    state: State
    events: tuple[Event, ...] = ()
    undone: int = 0
    own: tuple[Any, ...] = ()


class Game:
    """The answers here are those of a game in which nobody fights."""

    opening: Any = None  # a new state's `own`
    settable: tuple[str, ...] = ()  # what `set` can change besides the stats
    follow_ups = "It has no place in this game."  # how to use Ki for more of a move; {code} is the use's

    def fresh(self, stats: Mapping[str, Any]) -> Any:
        """A new fighter's `own`."""

    def play(self, scene: Scene, move: Any) -> None:
        """Apply a move."""
        raise Illegal(f"That is no move in {scene.rules.book.title}.")

    def advance(self, before: Played, request: Any, dice: Dice, player: Player) -> Played | None:
        """A line's request with the program's own moves around it; None if it is only to be applied."""
        return None

    def automatic(self, state: State, dice: Dice, player: Player) -> Move:
        """The next move of a fight that the program plays by itself."""
        raise NotImplementedError

    def pending(self, state: State) -> Move | None:
        """What the program will settle before the next move, unless a line does so first."""
        return None

    def join(self, scene: Scene, seat: int, first_round: int = 0) -> None:
        """Give a newcomer a place in the order of play."""

    def settle(self, scene: Scene) -> None:
        """Play whatever follows a command by itself."""

    def hit(self, scene: Scene, seat: int, amount: int, saves: tuple[int, ...]) -> tuple[int, ...] | None:
        """Damage from outside the fight, with the game's reductions; the `saves` unused. None if it has none."""
        return None

    def revivable(self, fighter: Fighter, is_so: bool) -> Fighter:
        """A fighter who has just gone down, or for whom that moment is past."""
        return fighter

    def may_revive(self, fighter: Fighter) -> bool:
        """Whether it is still in time for Ki to get a fighter up."""
        return fighter.has_fallen

    def dies_at_0(self, scene: Scene, seat: int) -> bool:
        """Whether a fighter who has no health left is dead, with no save."""
        return False

    def value_of(self, scene: Scene, seat: int, stat: str) -> object:
        """What a stat or a `settable` is now, for `set` to add to."""
        return scene.fighters[seat].stats.get(stat)

    def set_own(self, scene: Scene, seat: int, stat: str, number: int) -> None:
        """Set one of `settable`."""

    def restated(self, scene: Scene, seat: int, stat: str) -> None:
        """Follow a stat that `set` has changed."""

    def checked(self, fighter: Fighter) -> int:
        """What of a fighter's `own` goes into a journal's checksum."""
        return 0

    def awaited(self, state: State) -> list[int]:
        """The seats whose moves the next line gives."""
        return []

    def order(self, state: State) -> list[int]:
        """The seats of all who are present, in the order of play."""
        return state.present

    def up(self, state: State) -> int | None:
        """The seat whose move comes next, if it is one fighter's alone."""
        return None

    def movers(self, state: State) -> list[int]:
        """The seats for whom a card can be played now."""
        return [] if state.over else state.standing

    def next_players(self, state: State) -> list[int]:
        """The fighters whom a typed move with no name would be for."""
        return self.awaited(state)

    def next_round(self, state: State) -> int:
        """The round that the next move falls in."""
        return state.round + 1

    def choices(self, state: State, seat: int) -> list[Choice]:
        """Every card of the kit, as it stands for a fighter's next move."""
        return []

    def legal(self, state: State, seat: int) -> list[Choice]:
        """The choices that the rules allow."""
        return [choice for choice in self.choices(state, seat) if choice.refusal is None]

    def targets(self, state: State) -> dict[int, int]:
        """Whom each standing fighter would attack if they named nobody."""
        found = {seat: default_target(state.fighters, seat) for seat in state.standing}
        return {seat: target for seat, target in found.items() if target is not None}

    def target_may_change(self, state: State, seat: int) -> bool:
        """Whether a fighter's entry in `targets` depends on what their allies do in the same move."""
        return False

    def facts(self, state: State) -> dict[str, Any]:
        """What the game adds to a fight's JSON."""
        return {}

    def fighter_facts(self, state: State, seat: int) -> dict[str, Any]:
        """What the game adds to a fighter's JSON."""
        return {}


def game_of(moment: State | Scene) -> Game:
    """How a fight's game is played."""
    game: Game = part_of(moment.rules.book.game, "game")
    return game
