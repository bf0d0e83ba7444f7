"""One typed line's worth of play: the request itself, and the program's own throws and turns around it."""

from typing import NamedTuple

from resolve.engine import apply, game_of
from resolve.engine.core.commands import Init, Round, Spend, Throw, Turn
from resolve.engine.core.dice import Dice
from resolve.engine.core.events import Event
from resolve.engine.core.ki import reviver
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
from resolve.errors import Illegal
from resolve.notation.requests import AutoTurn, Request, Showdown
from resolve.players.player import Player


class Mark(NamedTuple):
    """The moment before a turn that the program took unasked, and how many of the line's events came before it."""

    seat: int
    state: State
    events: int


class Played(NamedTuple):
    """`undone` counts the last events of the line before that this line took back. `throws` are a round's."""

    state: State
    events: tuple[Event, ...] = ()
    marks: tuple[Mark, ...] = ()
    undone: int = 0
    throws: tuple[Throw, ...] = ()


def advance(before: Played, request: Request, dice: Dice, player: Player) -> Played:
    """Play a request. In Metatoy, the `auto` fighters who are up before and after it take their turns.

    A line that belongs before the last of those turns, or that names one of their fighters, goes back to that moment.
    """
    state, game = before.state, game_of(before.state)
    if isinstance(request, Showdown):
        chosen = player.throws(state, request.autos, dice) if request.autos else []
        throws = (*request.throws, *chosen)
        return Played(*_move(state, Round(throws), dice, player), throws=throws)
    mark = _mark_for(before, request)
    if not mark and not isinstance(request, Turn | AutoTurn | Init):
        return Played(*apply(state, request, dice))
    events: list[Event] = []
    undone = 0
    if mark:
        wording = "The program's turns from {actor}'s on are taken back, to be played again"
        state, undone = mark.state, len(before.events) - mark.events
        events.append(Event("rewind", "referee", state.fighters[mark.seat].name, None, None, False, wording, ()))
    if isinstance(request, AutoTurn | Turn) and game.awaits_order(state) and not state.over:
        state, rolled = apply(state, Init(), dice)
        events += rolled
    if isinstance(request, AutoTurn):
        Scene(state, dice).check_open()
        seat = game.awaited(state)[0]
        state, happened = _move(state, player.turn(state, seat)._replace(seat=request.seat), dice, player, seat)
    elif isinstance(request, Turn):
        state, happened = _typed_turn(state, request, dice, player)
    else:
        state, happened = apply(state, request, dice)
    events += happened
    if isinstance(request, Turn) and request.act and request.act.card.kind == "note":
        return Played(state, tuple(events), (), undone)  # the referee has its effect to apply first
    state, marks = _play_on(state, events, {state.last.seat} if state.last else set(), dice, player, wait=True)
    return Played(state, tuple(events), marks, undone)


def _move(
    before: State, move: Round | Turn, dice: Dice, player: Player, chosen_for: int | None = None
) -> tuple[State, tuple[Event, ...]]:
    """A round or a turn, and the Ki that the program spends after it.

    That is to get an `auto` fighter back up, or for more of a turn that it has just `chosen_for` a fighter.
    """
    state, events = apply(before, move, dice)
    seats = before.standing
    while True:
        left = ((seat, state.fighters[seat]) for seat in seats)
        able = [seat for seat, f in left if f.ki and (f.auto if f.down else seat == chosen_for)]
        more = player.follow_up(state, able) if able else None
        if more is None:
            return state, events
        state, happened = apply(state, more, dice)
        events += happened


def _play_on(
    state: State, events: list[Event], played: set[int], dice: Dice, player: Player, wait: bool
) -> tuple[State, tuple[Mark, ...]]:
    """Take the turns of the `auto` fighters who are up, one each. With `wait`, a player may first get up."""
    marks: list[Mark] = []
    while (up := game_of(state).up(state)) is not None and state.fighters[up].auto and up not in played:
        if (wait or marks) and reviver(state) is not None:
            break
        marks.append(Mark(up, state, len(events)))
        played.add(up)
        state, happened = _move(state, player.turn(state, up), dice, player, up)
        events += happened
    if marks and state.last:
        state = state._replace(last=state.last._replace(card=None, auto=True))  # no typed line continues one of these
    return state, tuple(marks)


def _typed_turn(state: State, turn: Turn, dice: Dice, player: Player) -> tuple[State, tuple[Event, ...]]:
    """A line that names no `auto` fighter is a player's, so any of those who are still waiting go first."""
    game = game_of(state)
    up, seats = game.up(state), game.order(state)
    named_auto = turn.seat is not None and state.fighters[turn.seat].auto
    if turn.extends or named_auto or up is None or not state.fighters[up].auto:
        return _move(state, turn, dice, player)
    waiting = (state.fighters[seat] for seat in seats[seats.index(up) :] + seats)
    whose = next((state.fighters.index(f) for f in waiting if not f.auto and not f.down), None)
    if whose is None:
        return _move(state, turn, dice, player)
    events: list[Event] = []
    later, _ = _play_on(state, events, set(), dice, player, wait=False)
    try:
        later, happened = _move(later, turn if turn.seat is not None else turn._replace(seat=whose), dice, player)
    except Illegal as reason:
        first = state.fighters[up].name
        raise Illegal(f"The program plays {first} first: type auto to see that.", f"After it: {reason}") from None
    return later, (*events, *happened)


def _mark_for(before: Played, request: Request) -> Mark | None:
    if isinstance(request, Spend) and any(use.kind == "revive" for use in request.uses):
        fallen = (mark for mark in before.marks if mark.state.fighters[request.seat].just_fell)
        return None if before.state.fighters[request.seat].just_fell else next(fallen, None)
    if not isinstance(request, Turn | AutoTurn) or not before.marks:
        return None
    if isinstance(request, Turn) and request.extends:
        return before.marks[0]
    named = None if request.seat == game_of(before.state).up(before.state) else request.seat
    return next((mark for mark in before.marks if mark.seat == named), None)
