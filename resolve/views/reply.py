"""The answer to a line, and its JSON."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from card_data.model.roster import ki_pool, listed_stats
from resolve.engine import game_of, pools
from resolve.engine.events import Event
from resolve.engine.state import State, side_name
from resolve.errors import Refused
from resolve.views.display import HOUSE_NOTE, change_lines, event_lines, kit_lines, summary

VERSION = 1
Json = dict[str, Any]


def envelope(system: str, kits: Sequence[str]) -> Json:
    """The keys that every result starts with."""
    return accepted(system=system, kits=list(kits))


def accepted(**facts: Any) -> Json:
    """The JSON of any other result."""
    return {"version": VERSION, "ok": True, **facts}


def refusal(reason: Refused) -> Json:
    """The JSON of a refused line. `error` is the whole of what a person is told, the fix included."""
    told = {"error_kind": reason.kind, "error": str(reason), "fix": reason.fix, "rule": reason.rule or None}
    return {"version": VERSION, "ok": False, **told}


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
        result = envelope(state.rules.book.system, state.rules.kits) | {
            "round": state.round,
            "over": state.over,
            "winner": state.winner,
        }
        result["events"] = [event_json(event) for event in self.events]
        result["fighters"] = {state.fighters[seat].name: _fighter(state, seat) for seat in state.present}
        if state.coming:
            result["coming"] = {entry.name: entry.stats["arrives"] for entry in state.coming}
        result |= game_of(state).facts(state)
        if self.message:
            result["message"] = self.message
        return result | dict(self.extra or {})

    def __str__(self) -> str:
        lines = [*kit_lines(self.state.rules.kits), *(text for _, text in event_lines(self.events))]
        if self.message:
            lines.append(self.message)
        if self.events:
            lines += summary(self.state)
        if any(event.house for event in self.events):
            lines.append(HOUSE_NOTE)
        return "\n".join(lines)


def event_json(event: Event) -> Json:
    """An event as `--json` prints it."""
    return {key: getattr(event, key) for key in ("type", "rule", "actor", "target", "amount", "text", "house")}


def _fighter(state: State, seat: int) -> Json:
    me, name = state.fighters[seat], state.name
    ki = {"ki": me.ki, "ki_pool": ki_pool(me.stats), "pfb": me.pfb}
    if not state.rules.system.fights:
        return ki
    apart = {name(other): state.apart(seat, other) for other in state.present if other != seat}
    result: Json = {"health": me.health, "max_health": me.max_health, "down": me.has_fallen, **ki}
    result |= {"dead": me.dead, "left": me.left or None, "items": dict(me.items)}
    result |= {"level": me.stats.get("level", 1), "class": me.stats.get("class")}
    result |= {"grip": me.grip, "auto": me.auto, "at": state.at(seat), "conditions": dict(me.conditions)}
    codes = {card.code.lower(): card.code for card in state.rules.book.fighting_cards if card.uses} if me.pools else {}
    result["pools"] = {codes.get(pool, pool): amount for pool, amount in pools.left(me).items()}
    result |= {"grappled_by": name(me.grappled_by), "holding": name(me.victim), "target": name(me.target)}
    return result | {"side": side_name(state, seat), "range": apart} | game_of(state).fighter_facts(state, seat)


def rewritten(before: State, after: State, told: str) -> tuple[str, Json]:
    """The message and the JSON keys for an undo, a redo or a fix."""
    found = changes(before, after)
    book = after.rules.book
    lines = change_lines(found, book) or change_lines(_stat_changes(before, after), book)
    return "\n".join([told, *(lines or ["  Nobody's numbers changed."])]), {"changes": found}


def _stat_changes(before: State, after: State) -> list[Json]:
    """Those that a fight's JSON does not hold."""
    old, new = (
        {me.name: listed_stats(state.rules.book, me.stats) for me in state.fighters} for state in (before, after)
    )
    return [
        {"fighter": name, "key": label, "before": was, "after": now}
        for name in new
        if name in old
        for key, (label, _) in (old[name] | new[name]).items()
        if (was := old[name].get(key, ("", None))[1]) != (now := new[name].get(key, ("", None))[1])
    ]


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
        found += [{"fighter": name, "key": key, "before": a, "after": b} for key, a, b in pairs if a != b]
        for other in (other for other in later if other in old):
            was, now = old[name][measure][other], new[name][measure][other]
            if was != now:
                found.append({"fighter": name, "key": f"range to {other}", "before": was, "after": now, "other": other})
    return found
