"""Exact odds: the outcomes of a move, summed up and told."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from card_data.model.mechanics import KiUse
from card_data.model.roster import ki_pool
from resolve.analysis.outcomes import Outcome
from resolve.engine.conditions import borne
from resolve.engine.events import Event
from resolve.engine.state import State
from resolve.views.display import kit_lines, table, wrap
from resolve.views.reply import Json, envelope
from resolve.views.wording import wording_of

_TOLD = {
    "damage": "{actor} does {amount} damage to {target}",
    "release": "{target} is free",
    "down": "{actor} is down",
    "heal": "{target} regains {amount} {health}",
    "revive": "{actor} is back up",
    "condition": "{target} is {condition}",
    "condition_end": "{target} is no longer {condition}",
}
_HARM = "{target} loses {amount} {health} to a condition"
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
    saved: Fraction = Fraction()  # that it hits, and its target saves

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


def _phrase(event: Event, wording: str, state: State) -> str:
    facts = event._asdict()
    if event.type == "damage" and event.actor is None:
        wording = _HARM
    elif event.condition:
        facts["condition"] = state.rules.condition_words(event.condition)
    return wording.format(**facts, health=event.voice.health)


def _told(events: Sequence[Event], state: State) -> str:
    """What came of a move. A condition that only runs out is no outcome of it."""
    own = wording_of(state)
    known = _TOLD | dict(own.outcomes)
    matters = (each for each in events if each.type in known and (each.type, each.rule) != ("condition_end", "CN3"))
    told = "; ".join(_phrase(event, known[event.type], state) for event in matters)
    return told or (own.no_effect if any(event.type == "miss" for event in events) else "nothing lands")


def tally(state: State, question: str, seats: Sequence[int], found: Iterable[Outcome]) -> Odds:
    """The odds of some outcomes, for the fighters in these seats."""
    sums = {state.fighters[seat].name: [Fraction()] * 3 for seat in seats}
    kinds: defaultdict[str, Fraction] = defaultdict(Fraction)
    saved = Fraction()
    for chance, _, events in found:
        if any(event.type == "saved" for event in events):
            saved += chance
        kinds[_told(events, state)] += chance
        for name in {event.actor for event in events if event.type in _SUCCESSES} & sums.keys():
            sums[name or ""][0] += chance
        for event in events:
            if event.actor in sums and event.type in ("damage", "down"):
                place, size = (1, event.amount or 0) if event.type == "damage" else (2, 1)
                sums[event.actor][place] += chance * size
    ranked = sorted(kinds.items(), key=lambda kind: -kind[1])
    question += _in_force(state, dict.fromkeys(seats))
    fighters = {name: Chances(*own) for name, own in sums.items()}
    return Odds(question, fighters, ranked, state.rules.book.system, state.rules.kits, saved)


def with_extras(uses: Iterable[KiUse], modifier: int) -> str:
    """What follows a card's name in a question."""
    spent = "".join(f" + {use.code}" for use in uses)
    return f" at {modifier:+}{spent}" if modifier else spent


def _in_force(state: State, seats: Iterable[int]) -> str:
    """The conditions that the figures take in, to follow the question."""
    held = [
        f"{state.fighters[seat].name} is {condition.words}"
        for seat in seats
        for condition in borne(state.rules, state.fighters[seat])
    ]
    return f" ({'; '.join(held)})" if held else ""


def with_ki_to_spare(state: State) -> State:
    """The state with enough Ki for any one action, for stand-ins who have none."""
    stats = {"fortitude": state.rules.ki.rules.limit + sum(use.cost for use in state.rules.ki.cards), "ki_bonus": 0}
    fighters = tuple(f._replace(stats={**f.stats, **stats}, ki=ki_pool(stats)) for f in state.fighters)
    return state._replace(fighters=fighters)
