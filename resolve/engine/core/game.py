"""How a system is played. Each has one such object, and code outside its folder asks that, never its name."""

from typing import Any, NamedTuple

from card_data.model.mechanics import Action, Maneuver
from resolve.engine.core.commands import Check, Init, Round, Spend, Turn
from resolve.engine.core.damage import Blow, deal
from resolve.engine.core.effects import settle_health
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State, default_target
from resolve.errors import Illegal


class Choice(NamedTuple):
    """A card in a fighter's hand, with the reason if they cannot play it now.

    `targets` are the seats that it can be aimed at, and is empty for a card that takes none. `after_move` are those
    that only the turn's free move would bring in reach.
    """

    card: Maneuver | Action
    refusal: Illegal | None = None
    targets: tuple[int, ...] = ()
    after_move: tuple[int, ...] = ()


class Game:
    """The answers here are those of a game in which nobody fights."""

    move: type[Round] | type[Turn] | type[Spend] = Spend  # what a line is, if it starts with no command's word
    settable: tuple[str, ...] = ()  # what `set` can change besides the stats
    holds, held = "holds {name}", "grip {level} by {name}"  # the two ends of a grip

    def play(self, scene: Scene, command: Round | Turn | Init) -> None:
        """Apply a move."""
        raise Illegal(f"That is no move in {scene.rules.system.title}.")

    def join(self, scene: Scene, seat: int) -> None:
        """Give a newcomer a place in the order of play."""

    def settle(self, scene: Scene) -> None:
        """Play whatever follows a command by itself."""

    def hit(self, scene: Scene, blow: Blow, saves: tuple[int, ...]) -> tuple[int, ...]:
        """Damage from outside the fight, with the system's reductions and saves. The result is the `saves` unused."""
        is_blocked = scene.fighters[blow.target].pfb > 0
        wording = "{target} is hit: {0} = {amount} damage" if is_blocked else "{target} is hit for {amount} damage"
        if not scene.rules.system.fights:
            deal(scene, blow, "KI5", wording)
            return saves
        health = deal(scene, blow, scene.cites.down, wording + ", {1} left")
        settle_health(scene, blow.target, health, stands=False)
        return saves

    def check(self, scene: Scene, check: Check) -> None:
        """A test outside the fight."""
        raise Illegal(f"{scene.rules.system.title} has no such test.", "For any dice, type: roll 2d6")

    def awaited(self, state: State) -> list[int]:
        """The seats whose throws, or whose turn, the next line gives."""
        return []

    def awaits_order(self, state: State) -> bool:
        """Whether an `Init` is still to come."""
        return False

    def order(self, state: State) -> list[int]:
        """The seats of all who are present, in the order of play."""
        return state.present

    def up(self, state: State) -> int | None:
        """Where fighters take turns: the seat whose turn is next."""
        return None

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

    def edge(self, state: State, seat: int) -> int:
        """What a fighter's next attack adds to its total."""
        return 0

    def defence(self, state: State, seat: int) -> int | None:
        """The number that an attack on a fighter must meet, where that is known before the move."""
        return None

    def facts(self, state: State) -> dict[str, Any]:
        """What the system adds to a fight's JSON."""
        return {}

    def fighter_facts(self, state: State, seat: int) -> dict[str, Any]:
        """What the system adds to a fighter's JSON."""
        return {"at": state.at(seat), "conditions": dict(state.fighters[seat].conditions)}
