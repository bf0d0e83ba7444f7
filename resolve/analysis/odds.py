"""The exact odds of one FastDraw exchange or one Metatoy action."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from card_data.model.mechanics import KiUse
from card_data.model.roster import ki_pool
from resolve.engine.core.commands import Throw, Turn
from resolve.engine.core.conditions import borne
from resolve.engine.core.dice import SeededDice
from resolve.engine.core.events import Event
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import Fighter, State, default_target
from resolve.engine.fastdraw.throws import forced_target
from resolve.errors import Illegal, Unreadable
from resolve.notation.throws import Typed, make_throw, read_typed, seat_named
from resolve.players.outcomes import Outcome, outcomes, round_outcomes
from resolve.views.display import kit_lines, table, wrap
from resolve.views.reply import Json, envelope

_TOLD = {
    "damage": "{actor} does {amount} damage to {target}",
    "advantage": "{actor} banks advantage",
    "grip": "{actor} has {target} in a grip",
    "loosen": "{actor} loosens the grip",
    "release": "{target} is free",
    "draw": "{actor}'s gun is drawn",
    "out_of_reach": "{actor} cannot reach {target}",
    "down": "{actor} is down",
    "spoiled": "{actor}'s shot is spoiled",
    "heal": "{target} regains {amount} health",
    "revive": "{actor} is back up",
    "condition": "{target} is {condition}",
    "condition_end": "{target} is no longer {condition}",
}
_HARM = "{target} loses {amount} health to a condition"
_SUCCESSES = ("hit", "damage", "help")


class Chances(NamedTuple):
    """One fighter's part: that their action succeeds, the damage that it does on average, that they go down."""

    hit: Fraction
    damage: Fraction
    down: Fraction


class Odds(NamedTuple):
    """`fighters` is in the order of the question, and `outcomes` has the likeliest first."""

    question: str
    fighters: dict[str, Chances]
    outcomes: list[tuple[str, Fraction]]
    system: str
    kits: tuple[str, ...]

    @property
    def first(self) -> Chances:
        """The chances of the fighter who was asked about first."""
        return next(iter(self.fighters.values()))

    def to_json(self) -> Json:
        """Every chance as a fraction in lowest terms. `hit` and `damage` are the first fighter's."""
        each = {name: {key: str(n) for key, n in own._asdict().items()} for name, own in self.fighters.items()}
        listed = [{"text": text, "chance": str(chance)} for text, chance in self.outcomes]
        first = {"hit": str(self.first.hit), "damage": str(self.first.damage)}
        answer = {"question": self.question, **first, "fighters": each, "outcomes": listed}
        return envelope(self.system, self.kits) | answer

    def __str__(self) -> str:
        rows = [[name, percent(c.hit), f"{float(c.damage):.2f}", percent(c.down)] for name, c in self.fighters.items()]
        lines = [*kit_lines(self.kits), *wrap(self.question)]
        lines += [*table([["", "Hits", "Average damage", "Goes down"], *rows], (1, 2, 3)), ""]
        for text, chance in self.outcomes[:24]:
            lines += wrap(text, first=f"{percent(chance):>6}  ", rest=" " * 8)
        if rest := self.outcomes[24:]:
            lines.append(f"{percent(sum(chance for _, chance in rest)):>6}  {len(rest)} rarer outcomes")
        return "\n".join(lines)


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal, which never rounds to certainty or to none."""
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{float(chance):.1%}"


def _phrase(event: Event, state: State) -> str:
    wording, facts = _TOLD[event.type], event._asdict()
    if event.type == "grip" and state.rules.system.takes_turns:
        wording = "{actor} pins {target}"
    elif event.type == "damage" and event.actor is None:
        wording = _HARM
    elif event.condition in state.rules.conditions:
        facts["condition"] = state.rules.conditions[event.condition].reads or event.condition
    return wording.format(**facts)


def _told(events: Sequence[Event], state: State) -> str:
    """What came of a move. A condition that only runs out is no outcome of it."""
    turns = state.rules.system.takes_turns
    told = [
        _phrase(event, state)
        for event in events
        if event.type in _TOLD
        and not (turns and event.type == "advantage")
        and not (event.type == "condition_end" and event.rule == "CN3")
    ]
    missed = any(event.type == "miss" for event in events)
    return "; ".join(told) or ("a miss" if turns and missed else "nothing lands")


def _tally(state: State, question: str, seats: Sequence[int], found: Iterable[Outcome]) -> Odds:
    sums = {state.fighters[seat].name: [Fraction()] * 3 for seat in seats}
    kinds: defaultdict[str, Fraction] = defaultdict(Fraction)
    for chance, _, events in found:
        kinds[_told(events, state)] += chance
        for name in {event.actor for event in events if event.type in _SUCCESSES} & sums.keys():
            sums[name or ""][0] += chance
        for event in events:
            if event.actor in sums and event.type in ("damage", "down"):
                place, size = (1, event.amount or 0) if event.type == "damage" else (2, 1)
                sums[event.actor][place] += chance * size
    ranked = sorted(kinds.items(), key=lambda kind: -kind[1])
    question += _in_force(state, dict.fromkeys(seats))
    return Odds(
        question, {name: Chances(*own) for name, own in sums.items()}, ranked, state.rules.system.name, state.rules.kits
    )


def _target(state: State, throw: Throw) -> int | None:
    if throw.target is not None:
        return throw.target
    only = forced_target(state.fighters[throw.seat], throw.card)
    return only if only is not None else default_target(state.fighters, throw.seat)


def _extras(uses: Iterable[KiUse], modifier: int) -> str:
    spent = "".join(f" + {use.code}" for use in uses)
    return f" at {modifier:+}{spent}" if modifier else spent


def _in_force(state: State, seats: Iterable[int]) -> str:
    """The conditions that the figures take in, to follow the question."""
    held = [
        f"{state.fighters[seat].name} is {condition.reads or condition.name}"
        for seat in seats
        for condition in borne(state.rules, state.fighters[seat])
    ]
    return f" ({'; '.join(held)})" if held else ""


def _left_out(fighter: Fighter) -> Fighter:
    return fighter._replace(down=True, conditions=())


def throw_odds(state: State, asked: Sequence[Throw]) -> Odds:
    """The odds of some throws. Whoever else is caught up in them defends, and the rest are left out."""
    Scene(state, SeededDice(0)).check_open()
    throws = {t.seat: t._replace(target=_target(state, t)) if t.card.kind in ("attack", "run") else t for t in asked}
    drawn_in = [throw.target for throw in throws.values()] + [state.fighters[seat].grappled_by for seat in throws]
    if len({state.fighters[seat].team for seat in (*throws, *drawn_in) if seat is not None}) < 2:
        team = state.fighters[asked[0].seat].team
        drawn_in.append(next(seat for seat in state.standing if state.fighters[seat].team != team))
    for seat in drawn_in:  # the list grows as it is read
        if seat is not None and seat not in throws and not state.fighters[seat].down:
            if state.rules.defend is None:
                raise Illegal(f"This kit has no card that defends, so give {state.fighters[seat].name} a throw.")
            throws[seat] = Throw(seat, state.rules.defend, 0)
            drawn_in.append(state.fighters[seat].grappled_by)
    cast = tuple(f if seat in throws or f.down else _left_out(f) for seat, f in enumerate(state.fighters))
    question = " against ".join(
        f"{state.fighters[seat].name}'s {t.card.name}{f' {t.draw}' if t.draw else ''}{_extras(t.ki, t.modifier)}"
        for seat, t in throws.items()
    )
    return _tally(state, question, list(throws), round_outcomes(state._replace(fighters=cast), list(throws.values())))


def line_odds(state: State, line: str) -> Odds:
    """The odds of a FastDraw line whose draws may be left out. Of two throws, the second is the target's."""
    Scene(state, SeededDice(0)).check_open()
    typed = read_typed(state, line, need_draws=False)
    if not typed or any(throw.card in (None, "auto") for throw in typed):
        raise Unreadable("Name a card for each fighter, as in: odds KIK DEF")
    if any(throw.draw == 0 for throw in typed):
        raise Illegal("There is no draw card 0", "Leave the draw out to cover them all.", rule="FD2")
    named = {id(throw): seat for seat, throw in seat_named(state, typed).items()}
    free = [seat for seat in state.standing if seat not in named.values()]
    free.sort(key=lambda seat: state.fighters[seat].auto)
    throws: list[Throw] = []

    def seat_for(throw: Typed) -> int:
        if id(throw) in named:
            return named[id(throw)]
        if len(typed) == 2 and throws and (target := _target(state, throws[0])) in free:
            return target
        if not free:
            raise Unreadable(f"Too many throws: there are {len(state.standing)} standing fighters", rule="FD1")
        return free.pop(0)

    for throw in typed:
        throws.append(make_throw(state, seat_for(throw), throw))
    if len(throws) == 2 and throws[1].target is None and not state.fighters[throws[1].seat].in_grip:
        throws[1] = throws[1]._replace(target=None if throws[1].card.kind == "help" else throws[0].seat)
    return throw_odds(state, throws)


def turn_odds(state: State, turn: Turn) -> Odds:
    """The odds of the Metatoy turn of whoever is up."""
    if turn.act is None:
        raise Unreadable("Name an action, as in: odds MEL")
    found = list(outcomes(state, turn))
    last = found[0][1].last
    assert last is not None
    me, question = state.fighters[last.seat], f"{turn.act.card.name}{_extras(turn.act.ki, turn.act.modifier)}"
    if last.target is not None and last.target != last.seat:
        band = state.rules.distance_name(found[0][1].apart(last.seat, last.target))
        question += f" at {state.fighters[last.target].name}, {band}"
    edge = next((event.amount for event in found[0][2] if event.type == "advantage"), 0)
    question += ("", ", with Advantage", ", with Disadvantage")[edge or 0]
    seats = [seat for seat in (last.seat, last.target) if seat is not None]
    return _tally(state, f"{me.name}'s {question}", seats, found)


def with_ki_to_spare(state: State) -> State:
    """The state with enough Ki for any one action, for stand-ins who have none."""
    stats = {"fortitude": state.rules.ki.rules.limit + sum(use.cost for use in state.rules.ki.cards), "ki_bonus": 0}
    fighters = tuple(f._replace(stats={**f.stats, **stats}, ki=ki_pool(stats)) for f in state.fighters)
    return state._replace(fighters=fighters)
