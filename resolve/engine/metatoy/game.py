"""Metatoy as the rest of the program sees it."""

from typing import Any

from resolve.engine.core.commands import Check, Init, Round, Turn
from resolve.engine.core.damage import Blow
from resolve.engine.core.events import Phrase, Term
from resolve.engine.core.game import Choice, Game
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
from resolve.engine.metatoy import order, wounds
from resolve.engine.metatoy.aftermath import pass_for_the_helpless
from resolve.engine.metatoy.hand import choice
from resolve.engine.metatoy.rolls import Cup, def_of, roll
from resolve.engine.metatoy.turns import take_turn
from resolve.errors import Illegal


class MetatoyGame(Game):
    """One fighter at a time has a move and an action."""

    move = Turn
    settable = ("side", "auto")
    holds, held = "pins {name}", "pinned by {name}"

    def play(self, scene: Scene, command: Round | Turn | Init) -> None:
        if isinstance(command, Round):
            raise Illegal("Metatoy has no throws: fighters take turns", rule="MT4")
        if isinstance(command, Init):
            order.roll_initiative(scene, command.numbers)
        else:
            take_turn(scene, command)

    def join(self, scene: Scene, seat: int) -> None:
        order.join(scene, seat)

    def settle(self, scene: Scene) -> None:
        pass_for_the_helpless(scene)

    def hit(self, scene: Scene, blow: Blow, saves: tuple[int, ...]) -> tuple[int, ...]:
        scene.rolls += 1
        cup = Cup(scene, saves, ("referee", scene.rolls))
        wounds.land(cup, blow)
        return tuple(cup.numbers)

    def check(self, scene: Scene, check: Check) -> None:
        scene.rolls += 1
        cup = Cup(scene, check.numbers, ("referee", scene.rolls))
        extras: list[Term] = [("referee", check.modifier, False)] if check.modifier else []
        edges = [(check.edge, Phrase("referee"))] if check.edge else []
        result = roll(cup, check.seat, "roll", check.attribute, check.target, extras, edges)
        wording = "{actor} {0} a check of {1}: {2} = {amount} against {3}{4}"
        details = ("makes" if result.success else "fails", check.attribute.title(), result.working, check.target)
        scene.say("check", "MT1", check.seat, None, wording, *details, result.verdict, amount=result.total)

    def awaited(self, state: State) -> list[int]:
        seat = self.up(state)
        return [] if seat is None else [seat]

    def awaits_order(self, state: State) -> bool:
        return not state.ordered

    def order(self, state: State) -> list[int]:
        return order.order(state)

    def up(self, state: State) -> int | None:
        place = order.up(state)
        return place[0] if place else None

    def next_round(self, state: State) -> int:
        place = order.up(state)
        return place[1] if place else state.round + 1

    def choices(self, state: State, seat: int) -> list[Choice]:
        return [choice(state, seat, card) for card in state.rules.metatoy.cards]

    def defence(self, state: State, seat: int) -> int:
        return def_of(state.rules, state.fighters[seat])

    def facts(self, state: State) -> dict[str, Any]:
        return {"order": [state.fighters[seat].name for seat in self.order(state)], "next": state.name(self.up(state))}

    def fighter_facts(self, state: State, seat: int) -> dict[str, Any]:
        band = state.rules.metatoy.band
        bands = {state.fighters[n].name: band(state.apart(seat, n)) for n in state.present if n != seat}
        own = {"def": self.defence(state, seat), "aim": state.name(state.fighters[seat].aim), "band": bands}
        return super().fighter_facts(state, seat) | own


GAME = MetatoyGame()
