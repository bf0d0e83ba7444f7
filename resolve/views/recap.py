"""A fight told for its players: no arithmetic, no rules, and nobody's health but the heroes'."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from string import digits
from typing import NamedTuple

from card_data.model.roster import PARTY
from resolve.engine.events import DEAD, Event, Phrase
from resolve.engine.state import SURPRISED, Fighter, State, heroes_team
from resolve.notation.words import listing

# By hero: their share of health at each moment, or None while they are not there.
Health = dict[str, list[float | None]]


class Said(NamedTuple):
    """A sentence or a few; `is_note` if they are the referee's own."""

    text: str
    is_note: bool = False


class Episode(NamedTuple):
    """A fight, or what happened between two."""

    title: str
    lines: list[Said]


class Chapter(NamedTuple):
    """An evening."""

    title: str
    episodes: list[Episode]
    health: Health


class Recap(NamedTuple):
    title: str
    chapters: list[Chapter]
    health_word: str

    @property
    def caption(self) -> str:
        """Of each chart."""
        return f"The heroes’ {self.health_word}, round by round"


def _band(names: Iterable[str], everyone: Iterable[str] = ()) -> str:
    """Such as `Orc and Goblin × 4`. One of several alike has no number, since nobody remembers it."""
    stems, alike = Counter[str](), Counter(name.rstrip(digits) for name in everyone)
    for name in dict.fromkeys(names):
        stem = name.rstrip(digits)
        stems[stem if alike[stem] > 1 and stem else name] += 1
    return listing((f"{stem} × {count}" if count > 1 else stem for stem, count in stems.items()), "and")


def loot_words(gains: Iterable[tuple[str, str, int]]) -> list[str]:
    """Of each hero's name, item and count, which is below 0 for a loss."""
    parts: dict[tuple[str, bool], list[str]] = {}
    for name, item, count in gains:
        if count:
            parts.setdefault((name, count > 0), []).append(item if abs(count) == 1 else f"{abs(count):,} {item}")
    return [f"{name} {'got' if got else 'parted with'} {listing(each, 'and')}." for (name, got), each in parts.items()]


def _is_critical(event: Event) -> bool:
    return event.type == "hit" and any(isinstance(each, Phrase) and "critical" in each.words for each in event.details)


class _Round:
    """What a round is remembered for. Things that happened alike are told together."""

    def __init__(self, heroes: Sequence[str], everyone: Sequence[str]) -> None:
        self.heroes, self.others = heroes, [name for name in everyone if name not in heroes]
        self.told: dict[tuple[str, str], list[str]] = {}  # the words before and after some names
        self._blows: dict[str | None, Event] = {}  # the last to land on each fighter

    def _add(self, before: str, name: str | None, after: str = "") -> None:
        self.told.setdefault((before, after), []).append(name or "")

    def _who(self, name: str | None) -> str:
        return self._some([name or ""])

    def _some(self, names: Sequence[str]) -> str:
        """Such as `a Goblin`, where there are several."""
        words = _band(names, self.others)
        is_one_of_several = len(set(names)) == 1 and words != names[0]
        return f"{'an' if words[:1] in 'AEIOU' else 'a'} {words}" if is_one_of_several else words

    def take(self, event: Event) -> None:
        kind, actor = event.type, event.actor
        if kind == "hit" or (kind == "damage" and actor is None):
            self._blows[event.target] = event
        if _is_critical(event) and event.target != actor:
            self._add(f"{self._who(actor)} landed a critical on ", event.target)
        elif kind == "down" and actor in self.heroes:
            blow = self._blows.get(actor)
            by = f" to {self._who(blow.actor)}" if blow and blow.actor else ""
            self._add("", actor, f" fell{by}, and died" if event.condition == DEAD else f" fell{by}")
        elif kind == "down":
            blow = self._blows.get(actor)
            if blow and blow.actor:
                self._add(f"{self._who(blow.actor)} {'killed' if event.condition == DEAD else 'felled'} ", actor)
            else:
                self._add("", actor, " fell")
        elif after := {"fled": " fled", "yielded": " yielded", "join": " arrived", "revive": " got back up"}.get(kind):
            self._add("", actor, after)
        elif kind == "condition" and event.condition == SURPRISED:
            self._add("Surprise caught ", event.target)

    def words(self) -> str:
        told = (f"{before}{self._some(names)}{after}." for (before, after), names in self.told.items())
        return " ".join(re.sub("^a(?=n? )", "A", each) for each in told)


def _ending(state: State, team: str) -> str:
    rounds = f"{state.round} round{'s' * (state.round != 1)}" if state.round else "a moment"
    if not state.over:
        return f"After {rounds}, it was not yet decided."
    if state.winner is None:
        return f"After {rounds}, nobody was left standing."
    has_won = state.fighters[state.standing[0]].team == team
    if team == PARTY:
        return f"The party {'won' if has_won else 'lost'}, after {rounds}."
    return f"The win went to {state.winner}, after {rounds}."


def _spoils(first: State, last: State, heroes: Sequence[Fighter]) -> list[str]:
    began, label = {fighter.name: dict(fighter.items) for fighter in first.fighters}, last.rules.book.item_label
    gains = []
    for hero in (hero for hero in heroes if hero.name in began):
        had, has = began[hero.name], dict(hero.items)
        gains += [(hero.name, label(name), has.get(name, 0) - had.get(name, 0)) for name in has | had]
    levels = [f"{hero.name} reached level {hero.stats['level']}." for hero in heroes if hero.grown[0]]
    return [*loot_words(gains), *levels]


def episode_of(first: State, events: Sequence[Event], last: State, spoils: Sequence[str] | None = None) -> Episode:
    """A fight in a line for each round in which something turned. Its `spoils` are by default those that it shows."""
    team, everyone = heroes_team(last), [fighter.name for fighter in last.fighters]
    long_dead = {fighter.name for fighter in first.fighters if fighter.dead} & {f.name for f in last.fighters if f.dead}
    everyone = [name for name in everyone if name not in long_dead]
    heroes = [fighter for fighter in last.fighters if fighter.team == team and fighter.name not in long_dead]
    names, lines, number = [hero.name for hero in heroes], list[Said](), 0
    now, is_over, arriving = _Round(names, everyone), False, list[Event]()
    now.told = (
        {("Surprise caught ", ""): caught}
        if (caught := [f.name for f in first.fighters if (SURPRISED, 1) in f.conditions])
        else {}
    )

    def flush() -> None:
        if now.told:
            when = "Afterwards: " if is_over else f"Round {number}: " if number else ""
            lines.append(Said(when + now.words()))
            now.told = {}

    for event in events:
        if (event.type == "round" and event.amount != number) or event.type == "over":
            flush()
            number, is_over = event.amount or number, event.type == "over"
            while arriving:
                now.take(arriving.pop(0))
        elif event.type == "join" and event.rule == "EN3":  # they are seated as the round before theirs ends
            arriving.append(event)
        elif event.type == "note" and event.actor is None:
            flush()
            lines.append(Said(event.text, True))
        elif event.type != "join" or number:
            now.take(event)
    flush()
    lines.append(Said(" ".join([_ending(last, team), *(_spoils(first, last, heroes) if spoils is None else spoils)])))
    foes = [name for name in everyone if name not in names]
    return Episode(f"{listing(names, 'and')} against {_band(foes, foes) or 'nobody'}", lines)


def health_of(states: Sequence[State]) -> list[dict[str, float]]:
    """The heroes' shares of health as a fight began, and at the end of each round."""
    team, ends = heroes_team(states[-1]), {state.round: state for state in states if state.round}
    ends |= {state.round: state for state in reversed(states) if state.over and state.round}  # before any healing
    moments = [states[0], *ends.values()]
    dead = {f.name for f in states[0].fighters if f.dead}
    shown = ([f for f in state.fighters if f.team == team and not f.gone] for state in moments)
    return [{f.name: f.health / f.max_health for f in each if not (f.dead and f.name in dead)} for each in shown]


def charted(moments: Sequence[dict[str, float]], most: int = 40) -> Health:
    """Of very many moments, each hero's worst in each stretch."""
    step = -(-len(moments) // most) or 1
    stretches = [moments[at : at + step] for at in range(0, len(moments), step)]
    names = dict.fromkeys(name for moment in moments for name in moment)
    return {name: [min((m[name] for m in each if name in m), default=None) for each in stretches] for name in names}
