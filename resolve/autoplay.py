"""One typed line's worth of play: the request itself, and the program's own throws and turns around it."""

from collections.abc import Sequence
from typing import NamedTuple

from resolve.engine import apply, order
from resolve.engine.commands import Init, Round, Spend, Throw, Turn
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Illegal, Unreadable
from resolve.notation.lines import Request
from resolve.notation.throws import Showdown, make_throw, read_typed, write_throw
from resolve.notation.turns import AutoTurn, read_turn, write_turn
from resolve.tactics import Player


class Mark(NamedTuple):
    """The moment before a turn that the program took unasked, and how many of the line's events came before it."""

    seat: int
    state: State
    events: int


class Played(NamedTuple):
    """`undone` counts the last events of the line before that this line took back."""

    state: State
    events: tuple[Event, ...] = ()
    marks: tuple[Mark, ...] = ()
    undone: int = 0


def advance(before: Played, request: Request, dice: Dice, player: Player) -> Played:
    """Play a request. In Metatoy, the `auto` fighters who are up before and after it take their turns.

    A line that belongs before the last of those turns, or that names one of their fighters, goes back to that moment.
    """
    state = before.state
    if isinstance(request, Showdown):
        chosen = player.throws(state, request.autos, dice) if request.autos else []
        return Played(*apply(state, Round((*request.throws, *chosen)), dice))
    mark = _mark_for(before, request)
    if not mark and not isinstance(request, Turn | AutoTurn | Init):
        return Played(*apply(state, request, dice))
    events: list[Event] = []
    undone = 0
    if mark:
        wording = "The program's turns from {actor}'s on are taken back, to be played again"
        state, undone = mark.state, len(before.events) - mark.events
        events.append(Event("rewind", "referee", state.fighters[mark.seat].name, None, None, False, wording, ()))
    if isinstance(request, AutoTurn | Turn) and not state.ordered and not state.over:
        state, rolled = apply(state, Init(), dice)
        events += rolled
    if isinstance(request, AutoTurn):
        Scene(state, dice).check_open()
        state, happened = apply(state, player.turn(state, _who_is_up(state))._replace(seat=request.seat), dice)
    elif isinstance(request, Turn):
        state, happened = _typed_turn(state, request, dice, player)
    else:
        state, happened = apply(state, request, dice)
    events += happened
    if isinstance(request, Turn) and request.act and request.act.card.kind == "note":
        return Played(state, tuple(events), (), undone)  # the referee has its effect to apply first
    state, marks = _play_on(state, events, {state.last.seat} if state.last else set(), dice, player, wait=True)
    return Played(state, tuple(events), marks, undone)


def _play_on(
    state: State, events: list[Event], played: set[int], dice: Dice, player: Player, wait: bool
) -> tuple[State, tuple[Mark, ...]]:
    """Take the turns of the `auto` fighters who are up, one each. With `wait`, a player may first get up."""
    marks: list[Mark] = []
    while (place := order.up(state)) and state.fighters[place[0]].auto and place[0] not in played:
        if (wait or marks) and reviver(state) is not None:
            break
        marks.append(Mark(place[0], state, len(events)))
        played.add(place[0])
        state, happened = apply(state, player.turn(state, place[0]), dice)
        events += happened
    if marks and state.last:
        state = state._replace(last=state.last._replace(card=None, auto=True))  # no typed line continues one of these
    return state, tuple(marks)


def _typed_turn(state: State, turn: Turn, dice: Dice, player: Player) -> tuple[State, tuple[Event, ...]]:
    """A line that names no `auto` fighter is a player's, so any of those who are still waiting go first."""
    place, seats = order.up(state), order.order(state)
    named_auto = turn.seat is not None and state.fighters[turn.seat].auto
    if turn.extends or named_auto or not place or not state.fighters[place[0]].auto:
        return apply(state, turn, dice)
    waiting = (state.fighters[seat] for seat in seats[seats.index(place[0]) :] + seats)
    whose = next((state.fighters.index(f) for f in waiting if not f.auto and not f.down), None)
    if whose is None:
        return apply(state, turn, dice)
    events: list[Event] = []
    later, _ = _play_on(state, events, set(), dice, player, wait=False)
    try:
        later, happened = apply(later, turn if turn.seat is not None else turn._replace(seat=whose), dice)
    except Illegal as reason:
        first = state.fighters[place[0]].name
        raise Illegal(f"The program plays {first} first: type auto to see that. After it: {reason}") from None
    return later, (*events, *happened)


def _who_is_up(state: State) -> int:
    place = order.up(state)
    assert place is not None
    return place[0]


def _mark_for(before: Played, request: Request) -> Mark | None:
    if isinstance(request, Spend) and any(use.kind == "revive" for use in request.uses):
        fallen = (mark for mark in before.marks if mark.state.fighters[request.seat].just_fell)
        return None if before.state.fighters[request.seat].just_fell else next(fallen, None)
    if not isinstance(request, Turn | AutoTurn) or not before.marks:
        return None
    if isinstance(request, Turn) and request.extends:
        return before.marks[0]
    place = order.up(before.state)
    named = request.seat if not place or place[0] != request.seat else None
    return next((mark for mark in before.marks if mark.seat == named), None)


def reviver(state: State) -> int | None:
    """A player's fighter who is down and could spend Ki to get up now."""
    cost = min((use.cost for use in state.rules.ki.cards if use.kind == "revive"), default=None)
    for seat, fighter in enumerate(state.fighters):
        in_time = fighter.just_fell if state.rules.system == "metatoy" else fighter.down
        if in_time and cost is not None and fighter.ki >= cost and not fighter.auto and not fighter.gone:
            return seat
    return None


class Recorder:
    """A player whose choices are written down in the notation."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.choices: list[str] = []

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        throws = self.player.throws(state, seats, dice)
        self.choices += [write_throw(state, throw) for throw in throws]
        return throws

    def turn(self, state: State, seat: int) -> Turn:
        """See `Player`."""
        turn = self.player.turn(state, seat)
        self.choices.append(write_turn(state, turn))
        return turn


class Replayer:
    """A player who repeats recorded choices, so that new tactics cannot change an old fight."""

    def __init__(self, choices: Sequence[str]) -> None:
        self.choices = list(choices)

    def _next(self) -> str:
        if not self.choices:
            raise Unreadable("A choice of the program's is missing.")
        return self.choices.pop(0)

    def throws(self, state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
        """See `Player`."""
        return [make_throw(state, seat, typed) for seat in seats for typed in read_typed(state, self._next())]

    def turn(self, state: State, seat: int) -> Turn:
        """See `Player`."""
        turn = read_turn(state, self._next())
        if isinstance(turn, AutoTurn):
            raise Unreadable("A choice of the program's is missing.")
        return turn
