"""The answer to a line, and its JSON."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from card_data.model.roster import ki_pool
from resolve.display import HOUSE_NOTE, event_lines, kit_lines, summary
from resolve.engine import order
from resolve.engine.events import Event
from resolve.engine.rolls import def_of
from resolve.engine.state import State, side_name

VERSION = 1
Json = dict[str, Any]


def envelope(system: str, kits: Sequence[str]) -> Json:
    """The keys that every result starts with."""
    return {"version": VERSION, "ok": True, "system": system, "kits": list(kits)}


def refusal(kind: str, message: str) -> Json:
    """The JSON of a refused line."""
    return {"version": VERSION, "ok": False, "error_kind": kind, "error": message}


class Reply(NamedTuple):
    """What an accepted line led to.

    `message` holds what is not an event, such as help or what an undo took back, and `extra` any more JSON keys.
    """

    state: State
    events: tuple[Event, ...] = ()
    message: str = ""
    extra: Mapping[str, Any] | None = None
    command: str = ""

    def to_json(self) -> Json:
        """The reply as `--json` prints it."""
        state = self.state
        result = envelope(state.rules.system, state.rules.kits) | {
            "round": state.round,
            "over": state.over,
            "winner": state.winner,
        }
        result["events"] = [_event(event) for event in self.events]
        result["fighters"] = {state.fighters[seat].name: _fighter(state, seat) for seat in state.present}
        if state.rules.system == "metatoy":
            place = order.up(state)
            result["order"] = [state.fighters[seat].name for seat in order.order(state)]
            result["next"] = state.fighters[place[0]].name if place else None
        if self.message:
            result["message"] = self.message
        return result | dict(self.extra or {})

    def __str__(self) -> str:
        told = [text for _, text in event_lines(self.events)] + self.message.split("\n") * bool(self.message)
        marked = any("†" in event.text for event in self.events)
        closing = [*summary(self.state), *[HOUSE_NOTE] * marked] if self.events else []
        return "\n".join([*kit_lines(self.state.rules.kits), *told, *closing])


def _event(event: Event) -> Json:
    named = {key: getattr(event, key) for key in ("type", "rule", "actor", "target", "amount", "text")}
    return named | {"house": "†" in named["text"]}


def _fighter(state: State, seat: int) -> Json:
    me, rules = state.fighters[seat], state.rules

    def name(other: int | None) -> str | None:
        return None if other is None else state.fighters[other].name

    ki = {"ki": me.ki, "ki_pool": ki_pool(me.stats), "pfb": me.pfb}
    if rules.system == "ki":
        return ki
    apart = {other.name: n for other, n in zip(state.fighters, state.ranges[seat], strict=True) if not other.gone}
    del apart[me.name]
    result = {"health": me.health, "max_health": me.max_health, "down": me.down, **ki}
    result |= {"advantage": me.bank + (me.aim is not None), "grip": me.grip, "drawn": me.drawn, "auto": me.auto}
    named = {"grappled_by": name(me.grappled_by), "holding": name(me.victim), "target": name(me.target)}
    common: Json = {**result, **named, "side": side_name(state, seat), "range": apart}
    if rules.system == "metatoy":
        bands = {other: rules.band(moves) for other, moves in apart.items()}
        common |= {"def": def_of(rules, me), "aim": name(me.aim), "band": bands}
    return common


def changes(before: State, after: State) -> list[Json]:
    """Each value that differs between two states, by fighter."""
    old, new = (Reply(state).to_json()["fighters"] for state in (before, after))
    found: list[Json] = []
    for name in {**old, **new}:
        if name not in old or name not in new:
            found.append({"fighter": name, "key": "present", "before": name in old, "after": name in new})
            continue
        pairs = [(key, old[name][key], new[name][key]) for key in new[name] if key not in ("range", "band", "holding")]
        measure = "band" if "band" in new[name] else "range"
        later = list(new)[list(new).index(name) + 1 :] if old[name].get(measure) != new[name].get(measure) else []
        pairs += [(f"range to {n}", old[name][measure][n], new[name][measure][n]) for n in later if n in old]
        found += [{"fighter": name, "key": key, "before": a, "after": b} for key, a, b in pairs if a != b]
    return found
