"""A fight as Markdown."""

import re
from collections.abc import Sequence

from card_data.common.errors import printable
from card_data.model.roster import ki_pool
from resolve.engine.events import Event
from resolve.engine.state import State, side_name
from resolve.views.display import HOUSE_NOTE, conditions_of, has_ki, out_as


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, also at the start of a list item."""
    plain = re.sub(r"([\\`*_\[\]<>|#~&$])", r"\\\1", printable(text))
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", plain)


def _fighters(state: State) -> list[str]:
    rows = []
    for seat in state.present:
        me = state.fighters[seat]
        health = f"{me.health}/{me.max_health}" + (f", {out_as(me)}" if me.down else "")
        rows.append(
            [me.name, side_name(state, seat), health, f"{me.ki}/{ki_pool(me.stats)}", ", ".join(conditions_of(me))]
        )
    shown = [0, 1, 2, *[3] * has_ki(state)] if state.rules.system.fights else [0, 3]
    if any(row[4] for row in rows):
        shown.append(4)
    head = [["Fighter", "Side", escaped(state.rules.book.health_label or "Health"), "Ki", "Conditions"], ["---"] * 5]
    cells = [*head, *([escaped(cell) for cell in row] for row in rows)]
    return [f"| {' | '.join(row[at] for at in shown)} |" for row in cells] if rows else []


def _with_its_line(number: int, line: str, events: Sequence[Event]) -> list[Event]:
    """A line's events, with the line itself before them, but under any round that it begins."""
    at = int(bool(events) and events[0].type == "round")
    typed = [Event("line", "referee", None, None, number, False, "{0}", (line,))] if line else []
    return [*events[:at], *typed, *events[at:]]


def story(first: State, lines: Sequence[tuple[int, str, Sequence[Event]]], last: State) -> str:
    """Who began, what happened round by round, and how things stand."""
    rules = last.rules
    blocks = [[f"# A {escaped(rules.book.title)} fight" if rules.system.fights else "# The party's Ki"]]
    if rules.kits:
        blocks.append([f"Kit in force: {escaped(', '.join(rules.kits))}"])
    blocks += [_fighters(first), []]
    latest_round = None
    events = [event for each in lines for event in _with_its_line(*each)]
    for event in events:
        if event.type == "line":
            blocks += [[f"*\\#{event.amount}: {escaped(event.text)}*"], []]
        elif event.type == "round":
            if event.amount != latest_round:  # a round begins twice if Ki took back a turn that had passed
                blocks += [[f"## {event.text}"], []]
            latest_round = event.amount
        elif event.type == "note" and event.actor is None:
            blocks += [[f"> {escaped(event.text)}"], []]
        elif event.type != "rewind":
            text = f"**{escaped(event.text)}**" if event.type in ("down", "over") else escaped(event.text)
            blocks[-1].append(f"- {text}" if event.rule == "referee" else f"- {text} ({escaped(event.rule)})")
    blocks += [["## The end" if last.over else "## As it stands"], _fighters(last)]
    if any(event.house for event in events):
        blocks.append([HOUSE_NOTE])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
