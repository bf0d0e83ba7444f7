"""The working copy of a state while one command is applied, and the steps that the games share."""

from typing import Any

from card_data.common import limits
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.state import Fighter, State
from resolve.errors import Illegal

_FIELD_AT = {name: at for at, name in enumerate(Fighter._fields)}


class Scene:
    """`start` is the state before the command. Nothing in it is changed."""

    __slots__ = (
        "asked",
        "cites",
        "coming",
        "dice",
        "events",
        "fighters",
        "given",
        "own",
        "ranges",
        "rolls",
        "round",
        "rules",
        "start",
    )

    def __init__(self, state: State, dice: Dice) -> None:
        self.start = state
        self.dice = dice
        self.rules = state.rules
        self.cites = state.rules.cites
        self.fighters = list(state.fighters)
        self.ranges = list(state.ranges)
        self.round = state.round
        self.own = state.own
        self.rolls = state.rolls
        self.coming = state.coming
        self.given: dict[tuple[int, str], int | None] = {}  # the conditions given in this round or turn, by seat
        self.events: list[Event] = []
        self.asked: list[Any] | None = None  # in a trial, gathers the rolls that the move comes to

    def now(self) -> State:
        """The state as it stands."""
        fighters, ranges = tuple(self.fighters), tuple(self.ranges)
        return State(self.rules, self.start.distance, fighters, ranges, self.round, self.own, self.rolls, self.coming)

    def finish(self) -> tuple[State, tuple[Event, ...]]:
        """The new state and its events, which end with the fight's own end if this was it."""
        state = self.now()
        if state.over and not self.start.over:
            wording = "The fight is over: {0} won" if state.winner else "The fight is over: nobody stands"
            self.say("over", self.cites.down, None, None, wording, state.winner)
        return state, tuple(self.events)

    def say(
        self,
        kind: str,
        rule: str,
        actor: int | None,
        target: int | None,
        wording: str,
        *details: object,
        amount: int | None = None,
        house: bool = False,
        condition: str | None = None,
    ) -> None:
        """Record an event. `wording` is a format string; a user's own text goes only in `details`."""
        doer = None if actor is None else self.fighters[actor].name
        other = None if target is None else self.fighters[target].name
        self.events.append(Event(kind, rule, doer, other, amount, house, wording, details, condition, self.rules.voice))

    def change(self, seat: int, **fields: Any) -> None:
        """Set fields of one fighter."""
        values = list(self.fighters[seat])  # quicker than `_replace`, which a simulation feels
        for name, value in fields.items():
            values[_FIELD_AT[name]] = value
        self.fighters[seat] = Fighter._make(values)

    def change_own(self, seat: int, **fields: Any) -> None:
        """Set fields of what a fighter's game keeps of them."""
        self.change(seat, own=self.fighters[seat].own._replace(**fields))

    def apart(self, seat: int, other: int) -> int:
        """The range between two fighters."""
        if self.ranges:
            return self.ranges[seat][other]
        return abs(self.fighters[seat].at - self.fighters[other].at)

    def away(self, seat: int, other: int) -> int:
        """The way along the line that leads a fighter away from another: 1 or -1 (GR2)."""
        me, them = self.fighters[seat], self.fighters[other]
        if me.at != them.at:
            return 1 if me.at > them.at else -1
        teams = [fighter.team for fighter in self.fighters]
        return 1 if (teams.index(me.team), seat) > (teams.index(them.team), other) else -1

    def place(self, seat: int, at: int) -> None:
        """Put a fighter at a place on the line, or at the end of it that is nearest."""
        self.change(seat, at=max(-limits.NUMBER, min(at, limits.NUMBER)))

    def set_range(self, seat: int, other: int, distance: int) -> None:
        """Put a fighter this far from another, on the side where they are (GR2)."""
        if self.rules.on_a_line:
            self.place(seat, self.fighters[other].at + (self.away(seat, other) * distance if distance else 0))
            return
        distance = min(distance, limits.NUMBER)
        for a, b in ((seat, other), (other, seat)):
            row = self.ranges[a]
            self.ranges[a] = (*row[:b], distance, *row[b + 1 :])

    def enter_round(self, number: int) -> None:
        """Begin a round, unless it is the one being played."""
        if number != self.round:
            self.round = number
            self.say("round", self.cites.round, None, None, "Round {amount}", amount=number)

    def check_open(self) -> None:
        """Refuse a throw or a turn in a fight that is over."""
        if self.start.over:
            rule = self.cites.down
            if self.rules.between:
                raise Illegal("That has a meaning only in a fight.", "Type help for what a party takes.")
            if not self.round:
                raise Illegal("A fight needs two sides", "Type: add NAME side=SIDE, or: set NAME side SIDE", rule=rule)
            raise Illegal("The fight is over", "To go on, undo, heal someone, or add a fighter.", rule=rule)

    def check_target(self, seat: int, target: int, may_be_down: bool = False) -> None:
        """Refuse oneself as a target, and anyone who is down."""
        me, other, rule = self.fighters[seat], self.fighters[target], self.cites.target
        if target == seat:
            raise Illegal(f"{me.name} cannot target themselves", rule=rule)
        if other.gone or (other.down and not may_be_down):
            raise Illegal(f"{other.name} {other.plight}, so {me.name} cannot target them", rule=rule)

    def take_grip(self, holder: int, victim: int, level: int) -> None:
        """Start a grip, which replaces the holder's old one and any other on the victim."""
        rule = self.cites.grip
        if (old := self.fighters[holder].victim) not in (None, victim):
            self.end_grip(old, rule, "{actor} lets go of {target} to take a new hold")
        if self.fighters[victim].grappled_by not in (None, holder):
            self.end_grip(victim, rule, "{actor} loses hold of {target} to {0}", self.fighters[holder].name)
        self.change(holder, victim=victim)
        self.change(victim, grappled_by=holder, grip=level)

    def end_grip(self, victim: int | None, rule: str, wording: str, *details: object, house: bool = True) -> None:
        """Free a victim, if they are held. In `wording`, the actor is the holder."""
        if victim is not None and (holder := self.fighters[victim].grappled_by) is not None:
            self.change(holder, victim=None)
            self.change(victim, grappled_by=None, grip=0)
            self.say("release", rule, holder, victim, wording, *details, house=house)

    def take_out(self, seat: int) -> None:
        """Put a fighter down: their grips end, and nobody targets them any longer."""
        for victim in (self.fighters[seat].victim, seat):
            self.end_grip(victim, self.cites.lost_grip, "{actor}'s hold on {target} ends")
        self.change(seat, down=True)
        for other, fighter in enumerate(self.fighters):
            if fighter.target == seat:
                self.change(other, target=None)
