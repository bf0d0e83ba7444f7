"""A line's events in a few words: each exchange once, in the order in which they happened. `why` has the working."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from resolve.engine.events import DEAD, Event
from resolve.engine.state import State
from resolve.views.display import Line, clip, condition_name, width, wrap
from resolve.views.wording import wording_of

# These are working, or the panel shows them.
_LEFT_TO_WHY = ("round", "throw", "stat", "initiative", "health", "save")
# These go first when room is short.
_MINOR = (
    "move",
    "ki",
    "pool",
    "pfb",
    "advantage",
    "out_of_reach",
    "pass",
    "standoff",
    "release",
    "aim",
    "defend",
    "draw",
)
_WEIGHTY = ("down", "fled", "yielded", "join", "revive", "over")
_TITLES = {
    "out_of_reach": "Not in reach yet",
    "move": "Moved",
    "draw": "Drew",
    "aim": "Aimed",
    "defend": "Defending",
    "pass": "No turn",
    "ki": "Spent Ki",
    "pool": "Spent",
}
_MORE = "… type why for the rest"


@dataclass
class _Exchange:
    """An attack, and what came of it."""

    attack: Event
    landed: bool
    damage: int | None = None
    effects: list[str] = field(default_factory=list)
    fell: bool = False
    house: bool = False


class _Telling:
    def __init__(self, events: Sequence[Event], state: State) -> None:
        self.state, self.wording = state, wording_of(state)
        self.exchanges: list[_Exchange] = []
        self.others: list[Event] = []
        self.places: dict[int, int] = {}  # by the identity of an event
        self._saver: str | None = None
        for place, event in enumerate(events):
            self.places[id(event)] = place
            if not self._take(event) and event.type not in _LEFT_TO_WHY:
                self.others.append(event)
            self._saver = event.actor if event.type == "save" else None

    def _in_order(self, lines: Iterable[tuple[Event, Line]]) -> list[Line]:
        return [line for _, line in sorted(lines, key=lambda each: self.places[id(each[0])])]

    def _last_hit(self, actor: str | None, target: str | None) -> _Exchange | None:
        """The latest attack that landed on a target, by anyone if `actor` is None."""
        hits = (each for each in reversed(self.exchanges) if each.landed and each.attack.target == target)
        return next((each for each in hits if actor in (None, each.attack.actor)), None)

    def _was_harmed(self, name: str | None) -> bool:
        """Whether a condition has cost a fighter health, so that their fall is no attacker's doing."""
        return any(event.type == "damage" and event.target == name for event in self.others)

    def _take(self, event: Event) -> bool:
        """Make an event part of an exchange, if it is one."""
        if event.type == "order":
            return event.actor is not None
        if event.type == "down" and (hit := self._last_hit(None, event.actor)) and not self._was_harmed(event.actor):
            hit.fell = True
            is_dead = event.condition == DEAD
            hit.effects += ["save failed" if is_dead else "save made"] * (self._saver == event.actor)
            hit.effects.append("dead" if is_dead else "unconscious" if event.amount else "down")
            return True
        if event.type in ("saved", "unsaved") and (hit := self._last_hit(event.target, event.actor)):
            hit.effects.append("save made" if event.type == "saved" else "save failed")
            return True
        if event.type in ("spoiled", "void") and (hit := self._last_hit(None, event.actor)):
            hit.effects += [] if event.type == "void" else ["shot spoiled"]
            return True
        if event.type == "damage" and event.actor is None and event.rule != "CN2" and self.state.rules.system.fights:
            self.exchanges.append(_Exchange(event, True, event.amount))  # the referee's own
            return True
        if event.actor is None or event.target is None:
            return False
        hit = self._last_hit(event.actor, event.target)
        if event.type == "miss" and event.rule == "CN4":  # help that fails is no attack
            return False
        if event.type in ("hit", "miss"):
            self.exchanges.append(_Exchange(event, event.type == "hit", house=event.house))
        elif event.type == "damage" and hit and hit.damage is None:
            hit.damage, hit.house = event.amount, hit.house or event.house
        elif event.type == "damage":
            self.exchanges.append(_Exchange(event, True, event.amount, house=event.house))
        elif event.type == "condition" and hit and event.condition:
            hit.effects += [condition_name(event.condition, event.amount)] * ("dead" not in hit.effects)
        elif event.type == "grip" and hit:
            hit.effects.append(self.wording.gripped(event))
        else:
            return False
        return True

    def _attack(self, exchange: _Exchange) -> str:
        attack = exchange.attack
        if attack.actor is None:
            return attack.target or ""
        return self.wording.attack(attack, exchange.landed, self.state)

    def hits(self) -> list[tuple[Event, Line]]:
        lines = []
        for exchange in self.exchanges:
            if exchange.landed:
                damage = [] if exchange.damage is None else [f"{exchange.damage} damage"]
                text = ": ".join(filter(None, (self._attack(exchange), ", ".join([*damage, *exchange.effects]))))
                lines.append((exchange.attack, ("alarm" if exchange.fell else "strong", text + " †" * exchange.house)))
        return lines

    def misses(self) -> list[_Exchange]:
        """Those that the hits have not told already."""
        told = {(each.attack.actor, each.attack.target) for each in self.exchanges if each.landed}
        misses = []
        for exchange in self.exchanges:
            attack = exchange.attack
            answered = (attack.target, attack.actor) in told and self.wording.is_answered(attack)
            if not exchange.landed and not answered:
                told.add((attack.actor, attack.target))
                misses.append(exchange)
        return misses

    def roomy(self) -> list[Line]:
        """A line for each thing."""
        misses = [(exchange.attack, ("", self._attack(exchange))) for exchange in self.misses()]
        others = [(event, (_style(event), event.without_rule_ids().text)) for event in self.others]
        return self._in_order([*self.hits(), *misses, *others])

    def weighty(self) -> list[Line]:
        """What is never left out."""
        others = [(event, (_style(event), event.text)) for event in self.others if event.type in _WEIGHTY]
        return self._in_order([*self.hits(), *others])

    def tight(self) -> list[Line]:
        """A line for each hit and for whatever else matters, and the rest run together."""
        matters = _alike_together([event for event in self.others if event.type not in _MINOR])
        misses = [_who_at_whom(each.attack) for each in self.misses()]
        minor = [f"Missed: {', '.join(misses)}."] if misses else []
        short = {event.actor for event in self.others if event.type == "out_of_reach"}  # they moved, if they could
        for kind, title in _TITLES.items():
            actors = (event.actor for event in self.others if event.type == kind)
            if names := dict.fromkeys(clip(name or "", 12) for name in actors if kind != "move" or name not in short):
                minor.append(f"{title}: {', '.join(names)}.")
        return [*self._in_order([*self.hits(), *matters]), *([("quiet", " ".join(minor))] if minor else [])]


def _alike_together(events: Sequence[Event]) -> list[tuple[Event, Line]]:
    """A line for each event, but one for a condition that several fighters gain or lose."""
    groups: dict[object, list[Event]] = {}
    for place, event in enumerate(events):
        is_condition = event.type in ("condition", "condition_end")
        groups.setdefault((event.type, event.condition, event.amount) if is_condition else place, []).append(event)
    lines = []
    for first, *alike in groups.values():
        text = first.without_rule_ids().text
        if alike:
            names = ", ".join(clip(event.target or "", 12) for event in (first, *alike))
            title = "Now" if first.type == "condition" else "No longer"
            text = f"{title} {condition_name(first.condition or '', first.amount)}: {names}" + " †" * first.house
        lines.append((first, (_style(first), text)))
    return lines


def _who_at_whom(attack: Event) -> str:
    return f"{clip(attack.actor or '', 12)} at {clip(attack.target or '', 12)}"


def _style(event: Event) -> str:
    return {"over": "strong", "down": "alarm", "damage": "strong", "fled": "strong", "yielded": "strong"}.get(
        event.type, "quiet" if event.type in _MINOR else ""
    )


def _wrapped(lines: Sequence[Line], columns: int) -> list[Line]:
    return [(style, part) for style, text in lines for part in wrap(text, columns, rest="  ")]


def _run_together(lines: Sequence[Line], columns: int) -> list[Line]:
    packed: list[Line] = []
    for style, text in lines:
        if packed and width(packed[-1][1]) + 3 + width(text) <= columns:
            packed[-1] = (packed[-1][0], f"{packed[-1][1]} | {text}")
        else:
            packed.append((style, text))
    return _wrapped(packed, columns)


def telling(events: Sequence[Event], state: State, columns: int, rows: int) -> list[Line]:
    """What a line led to, in at most `rows` lines. `state` is the fight after it.

    No hit, fall or flight is left out.
    """
    told = _Telling(events, state)
    if not told.exchanges and not told.others:
        return _wrapped([("", event.text) for event in events if event.type != "round"], columns)
    tight = told.tight()
    for lines in (_wrapped(told.roomy(), columns), _wrapped(tight, columns), _run_together(tight, columns)):
        if len(lines) <= rows:
            return lines
    weighty = _run_together(told.weighty(), columns)
    return lines if len(weighty) + 1 >= len(lines) else [*(weighty or lines[: rows - 1]), ("hint", _MORE)]


def sentences(events: Sequence[Event], state: State, most: int) -> list[Line]:
    """As `telling`, for a page that wraps its own lines. Past `most` of them, the minor things are run together."""
    told = _Telling(events, state)
    told.others = [event for event in told.others if (event.type, event.rule) != ("ignored", "CN1")]  # a typing hint
    lines = told.roomy() or [("", event.text) for event in events if event.type != "round"]
    return lines if len(lines) <= most else told.tight() or lines
