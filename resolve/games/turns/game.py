"""The turn-based game as the engine sees it."""

from collections.abc import Mapping
from typing import Any

from card_data.model.formula import Formula
from resolve.engine.damage import Blow
from resolve.engine.dice import Dice
from resolve.engine.game import Choice, Game, Played, Player
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, State
from resolve.games.turns import autoplay
from resolve.games.turns.moves import SAVE, Check, Delay, Init, Reorder, Turn
from resolve.games.turns.rules import order, wounds
from resolve.games.turns.rules.aftermath import pass_for_the_helpless
from resolve.games.turns.rules.amounts import stats_of
from resolve.games.turns.rules.checks import make_check
from resolve.games.turns.rules.cup import Cup
from resolve.games.turns.rules.hand import actions_left, choice
from resolve.games.turns.rules.rolls import defence_of
from resolve.games.turns.rules.turns import take_turn
from resolve.games.turns.state import Flow, Poise, book_of


class TurnGame(Game):
    """One fighter at a time has a move and some actions."""

    opening = Flow()
    follow_ups = "Start a line with {code}, then the action."

    def fresh(self, stats: Mapping[str, Any]) -> Poise:
        return Poise()

    def play(self, scene: Scene, move: Turn | Init | Check | Delay | Reorder) -> None:
        if isinstance(move, Turn):
            take_turn(scene, move)
        elif isinstance(move, Init):
            order.roll_initiative(scene, move.numbers)
        elif isinstance(move, Delay):
            order.delay(scene, move.seat)
        elif isinstance(move, Reorder):
            order.reorder(scene, *move)
        else:
            make_check(scene, move)

    def advance(self, before: Played, request: Any, dice: Dice, player: Player) -> Played | None:
        return autoplay.advance(before, request, dice, player)

    def automatic(self, state: State, dice: Dice, player: Player) -> Turn | Init:
        seat = self.up(state)
        return Init() if seat is None else player.choose(state, [seat], dice)[0]

    def pending(self, state: State) -> Init | None:
        return None if state.own.ordered or state.rules.between else Init()

    def join(self, scene: Scene, seat: int, first_round: int = 0) -> None:
        order.join(scene, seat, first_round)

    def settle(self, scene: Scene) -> None:
        pass_for_the_helpless(scene)

    def hit(self, scene: Scene, seat: int, amount: int, saves: tuple[int, ...]) -> tuple[int, ...]:
        scene.rolls += 1
        cup = Cup(scene, tuple((SAVE, (number,)) for number in saves), ("referee", scene.rolls))
        wounds.land(cup, Blow(None, seat, amount, [("", amount, False)]))
        return tuple(number[0] for _, number in cup.calls)

    def revivable(self, fighter: Fighter, is_so: bool) -> Fighter:
        return fighter._replace(own=fighter.own._replace(just_fell=is_so))

    def may_revive(self, fighter: Fighter) -> bool:
        return bool(fighter.own.just_fell)

    def dies_at_0(self, scene: Scene, seat: int) -> bool:
        return book_of(scene.rules).rules.fall is not None and not scene.fighters[seat].in_party

    def value_of(self, scene: Scene, seat: int, stat: str) -> object:
        """In a fight, a derived stat is set to what it comes to. Otherwise, or with dice, it keeps its formula."""
        me = scene.fighters[seat]
        written = me.stats.get(stat, 1 if stat == "actions" else None)
        value = stats_of(book_of(scene.rules), me)(stat) if isinstance(written, Formula) else written
        return written if isinstance(value, Formula) or scene.rules.between else value

    def awaited(self, state: State) -> list[int]:
        seat = self.up(state)
        return [] if seat is None else [seat]

    movers = awaited

    def next_players(self, state: State) -> list[int]:
        return order.players(state)[:1] if order.up(state) else []

    def order(self, state: State) -> list[int]:
        return order.order(state)

    def up(self, state: State) -> int | None:
        return order.seat_up(state)

    def next_round(self, state: State) -> int:
        place = order.up(state)
        return place[1] if place else state.round + 1

    def choices(self, state: State, seat: int) -> list[Choice]:
        return [choice(state, seat, card) for card in book_of(state.rules).cards]

    def facts(self, state: State) -> dict[str, Any]:
        seat = self.up(state)
        left = None if seat is None else actions_left(state, seat)
        names = [state.fighters[each].name for each in self.order(state)]
        return {"order": names, "next": state.name(seat), "actions": left}

    def fighter_facts(self, state: State, seat: int) -> dict[str, Any]:
        me, band = state.fighters[seat], book_of(state.rules).band
        bands = {state.fighters[n].name: band(state.apart(seat, n)) for n in state.present if n != seat}
        aim = {"advantage": int(me.own.aim is not None), "drawn": False, "aim": state.name(me.own.aim)}
        return aim | {"def": defence_of(state.rules, me), "band": bands}


GAME = TurnGame()
