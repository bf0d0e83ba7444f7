"""One typed line's worth of play: the request itself, and the program's own turns around it."""

from typing import Any, NamedTuple

from resolve.engine import apply, apply_with_ki
from resolve.engine.commands import Spend, Surprise
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.game import Played, Player
from resolve.engine.ki import reviver
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Illegal
from resolve.games.turns.moves import AutoTurn, Delay, Init, Reorder, Turn
from resolve.games.turns.rules import order
from resolve.games.turns.state import last_turn, open_turn

_Result = tuple[State, tuple[Event, ...]]


class Mark(NamedTuple):
    """The moment before a turn that the program took unasked, and how many of the line's events came before it."""

    seat: int
    state: State
    events: int


def advance(before: Played, request: Any, dice: Dice, player: Player) -> Played | None:
    """The `auto` fighters who are up before and after a request take their turns. The result's `own` are its marks.

    A line that belongs before the last of those turns, or that names one of their fighters, goes back to that moment.
    """
    state, mark = before.state, _mark_for(before, request)
    if not mark and not isinstance(request, Turn | AutoTurn | Init | Delay | Reorder):
        return None
    events: list[Event] = []
    undone = 0
    if mark:
        wording = "The program's turns from {actor}'s on are taken back, to be played again"
        state, undone = mark.state, len(before.events) - mark.events
        events.append(Event("rewind", "referee", state.fighters[mark.seat].name, None, None, False, wording, ()))
    if isinstance(request, AutoTurn | Turn | Delay | Reorder) and not state.own.ordered and not state.over:
        state, rolled = apply(state, Init(), dice)
        events += rolled
    if isinstance(request, AutoTurn):
        Scene(state, dice).check_open()
        seat = order.seat_up(state)
        assert seat is not None
        state, happened = _whole_turn(state, seat, dice, player, request.seat)
    elif isinstance(request, Turn):
        state, happened = _typed_turn(state, request, dice, player)
    else:
        state, happened = apply(state, request, dice)
    events += happened
    if isinstance(request, Turn) and request.act and request.act.card.kind == "note":
        return Played(state, tuple(events), undone)  # the referee has its effect to apply first
    last = last_turn(state)
    state, marks = _play_on(state, events, {last.seat} if last else set(), dice, player, wait=True)
    return Played(state, tuple(events), undone, marks)


def _whole_turn(state: State, seat: int, dice: Dice, player: Player, named: int | None = None) -> _Result:
    """The program takes all of a fighter's actions, but stops for a player who could get up."""
    events: tuple[Event, ...] = ()
    while True:
        turn = player.choose(state, [seat], dice)[0]._replace(seat=named)
        state, happened = apply_with_ki(state, turn, dice, player, seat)
        events += happened
        if not open_turn(state, seat) or order.seat_up(state) != seat or reviver(state) is not None:
            return state, events


def _play_on(
    state: State, events: list[Event], played: set[int], dice: Dice, player: Player, wait: bool
) -> tuple[State, tuple[Mark, ...]]:
    """Take the turns of the `auto` fighters who are up, one each. With `wait`, a player may first get up."""
    marks: list[Mark] = []
    while (up := order.seat_up(state)) is not None and state.fighters[up].auto and up not in played:
        if (wait or marks) and reviver(state) is not None:
            break
        marks.append(Mark(up, state, len(events)))
        played.add(up)
        state, happened = _whole_turn(state, up, dice, player)
        events += happened
    if marks and (last := last_turn(state)):  # no typed line continues one of these
        state = state._replace(own=state.own._replace(last=last._replace(card=None, auto=True)))
    return state, tuple(marks)


def _typed_turn(state: State, turn: Turn, dice: Dice, player: Player) -> _Result:
    """A line that names no `auto` fighter is a player's, so any of those who are still waiting go first."""
    up, last = order.seat_up(state), last_turn(state)
    named_auto = turn.seat is not None and state.fighters[turn.seat].auto
    is_begun_by_hand = turn.seat is None and up is not None and open_turn(state, up) and last and not last.auto
    if turn.extends or named_auto or up is None or not state.fighters[up].auto or is_begun_by_hand:
        return apply_with_ki(state, turn, dice, player)
    if not (players := order.players(state)):
        return apply_with_ki(state, turn, dice, player)
    events: list[Event] = []
    later, _ = _play_on(state, events, set(), dice, player, wait=False)
    named = turn._replace(seat=players[0]) if turn.seat is None else turn
    try:
        later, happened = apply_with_ki(later, named, dice, player)
    except Illegal as reason:
        first = state.fighters[up].name
        raise Illegal(f"The program plays {first} first: type auto to see that.", f"After it: {reason}") from None
    return later, (*events, *happened)


def _is_aid(request: Turn | AutoTurn) -> bool:
    return isinstance(request, Turn) and not request.extends and bool(request.act and request.act.card.kind == "help")


def _mark_for(before: Played, request: Any) -> Mark | None:
    marks: tuple[Mark, ...] = before.own
    if isinstance(request, Spend) and any(use.kind == "revive" for use in request.uses):
        fallen = (mark for mark in marks if mark.state.fighters[request.seat].own.just_fell)
        return None if before.state.fighters[request.seat].own.just_fell else next(fallen, None)
    if isinstance(request, Surprise):
        return marks[0] if marks and not marks[0].state.round else None
    if not isinstance(request, Turn | AutoTurn) or not marks or (before.state.over and _is_aid(request)):
        return None
    if isinstance(request, Turn) and request.extends:
        return marks[0]
    named = None if request.seat == order.seat_up(before.state) else request.seat
    return next((mark for mark in marks if mark.seat == named), None)
