"""FastDraw as the rest of the program sees it."""

from resolve.engine.core.commands import Init, Round, Turn
from resolve.engine.core.effects import may_help
from resolve.engine.core.game import Choice, Game
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State, default_target
from resolve.engine.fastdraw.rounds import play_round
from resolve.engine.fastdraw.throws import barrier, forced_target
from resolve.errors import Illegal


class FastDrawGame(Game):
    """Every standing fighter throws, and one test settles the round."""

    move = Round
    settable = ("advantage", "grip", "side", "auto")

    def play(self, scene: Scene, command: Round | Turn | Init) -> None:
        if not isinstance(command, Round):
            raise Illegal("FastDraw has no initiative or turns: everyone throws at the same moment", rule="FD1")
        play_round(scene, command.throws)

    def awaited(self, state: State) -> list[int]:
        return [] if state.over else [seat for seat in state.standing if not state.fighters[seat].auto]

    def choices(self, state: State, seat: int) -> list[Choice]:
        me, others = state.fighters[seat], tuple(other for other in state.standing if other != seat)
        choices = []
        for card in state.rules.fastdraw.cards:
            if refusal := barrier(state.rules, me, card):
                choices.append(Choice(card, refusal))
            elif card.kind == "help":
                choices.append(Choice(card, None, may_help(state.fighters, seat, card)))
            elif card.kind == "run":
                choices.append(Choice(card, None, tuple(other for other in state.present if other != seat)))
            elif card.kind != "attack":
                choices.append(Choice(card))
            else:
                only = forced_target(me, card)
                choices.append(Choice(card, None, others if only is None else (only,)))
        return choices

    def targets(self, state: State) -> dict[int, int]:
        """All throw at once, so each counts those before them."""
        fighters, found = list(state.fighters), {}
        for seat in state.standing:
            if (target := default_target(fighters, seat)) is not None:
                found[seat] = target
                fighters[seat] = fighters[seat]._replace(target=target)
        return found

    def target_may_change(self, state: State, seat: int) -> bool:
        me = state.fighters[seat]
        teams = [state.fighters[other].team for other in state.standing if other != seat]
        allies = teams.count(me.team)
        return me.target is None and allies > 0 and len(teams) - allies > 1

    def edge(self, state: State, seat: int) -> int:
        me = state.fighters[seat]
        return me.bank + (0 if me.victim is None else state.rules.fastdraw.rules.grip_bonus)


GAME = FastDrawGame()
