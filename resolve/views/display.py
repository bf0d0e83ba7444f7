"""Results as text for a terminal or a pipe. A line is a list of (style, text), so users' text is never markup."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from card_data.common.errors import printable
from card_data.model.mechanics import AnyBook
from card_data.model.roster import ki_pool
from resolve.engine import game_of
from resolve.engine.events import Event
from resolve.engine.state import Fighter, State

Line = tuple[str, str]
WIDTH = 80
HOUSE_NOTE = "† marks a house rule of this kit, not the designer's."
_STYLES = {"round": "strong", "over": "strong", "down": "alarm", "damage": "strong", "throw": "quiet", "ki": "quiet"}


def width(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def clip(text: str, columns: int) -> str:
    """Text cut to fit, in the middle, so that `Thug1` and `Thug2` still differ."""
    if width(text) <= columns:
        return text
    head, tail = text[: min(columns, len(text) - 2)], text[-2:]
    while head and width(f"{head}…{tail}") > columns:
        head = head[:-1]
    return f"{head}…{tail}"


def wrap(text: str, columns: int = WIDTH - 1, first: str = "", rest: str = "") -> list[str]:
    """Text broken at spaces, with a prefix for the first line and one for the rest."""
    lines, line, empty = [], first, True
    for word in re.split(" (?!†$)", printable(text)):  # a mark at the end stays with its word
        if not empty and width(line) + 1 + width(word) > columns:
            lines.append(line)
            line, empty = rest, True
        line, empty = line + word if empty else f"{line} {word}", False
    return [*lines, line]


def table(rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Rows in columns. Those in `right` are aligned to the right."""
    rows, right = [[printable(cell) for cell in row] for row in rows], set(right)
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def padded(at: int, cell: str) -> str:
        space = " " * (widths[at] - width(cell))
        return space + cell if at in right else cell + space

    return ["  ".join(padded(at, cell) for at, cell in enumerate(row)).rstrip() for row in rows]


def bar(share: float, columns: int = 30) -> str:
    """A share as the bar of a chart."""
    return "█" * round(share * columns)


def event_lines(events: Iterable[Event], columns: int = WIDTH - 1) -> list[Line]:
    """Each event behind the id of its rule."""
    lines: list[Line] = []
    for event in events:
        tag = "" if event.type == "round" else f"{'' if event.rule == 'referee' else event.rule:<5}"
        lines += [(_STYLES.get(event.type, ""), line) for line in wrap(event.text, columns, tag, " " * 7)]
    return lines


def condition_name(name: str, rounds: int | None) -> str:
    """A condition, with its rounds left."""
    return name if rounds is None else f"{name} {rounds}"


def conditions_of(fighter: Fighter) -> list[str]:
    """Each of a fighter's conditions."""
    return [condition_name(name, rounds) for name, rounds in fighter.conditions]


def has_ki(state: State) -> bool:
    """Whether Ki is worth showing: in a game of one's own, only if somebody has any."""
    return state.rules.marks or any(ki_pool(fighter.stats) for fighter in state.fighters)


def kit_lines(kits: Sequence[str]) -> list[str]:
    """Names any kit in force that is not built in."""
    return [printable(f"Kit in force: {', '.join(kits)}")] if kits else []


def change_lines(found: Sequence[Mapping[str, Any]], book: AnyBook) -> list[str]:
    """What an undo, a redo or a fix changed: one line for each fighter."""

    def shown(value: object) -> str:
        if isinstance(value, dict):
            return "+".join(condition_name(name, rounds) for name, rounds in value.items()) or "none"
        return {True: "yes", False: "no"}[value] if isinstance(value, bool) else "none" if value is None else str(value)

    parts: dict[str, list[str]] = {}
    on_a_line = any(change["key"] == "at" for change in found)  # there, every range follows from the places
    for change in found:
        key, before, after = change["key"], change["before"], change["after"]
        if key == "present":
            parts[change["fighter"]] = ["is here" if after else "is gone"]
        elif key in ("items", "pools"):
            counts = ((name, before.get(name, 0), after.get(name, 0)) for name in before | after)
            parts.setdefault(change["fighter"], []).extend(
                f"{name} {was} → {now}" for name, was, now in counts if was != now
            )
        elif key != "target" and not (on_a_line and "other" in change):
            word = {"health": book.health_word, "max_health": f"max {book.health_word}"}.get(key, key)
            text = f"{word.replace('_', ' ')} {shown(before)} → {shown(after)}"
            parts.setdefault(change["fighter"], []).append(text)
    return [f"  {name}: {', '.join(texts)}" for name, texts in parts.items()]


def summary(state: State) -> list[str]:
    """Everyone's health on one line, and who is next."""
    fighters = [state.fighters[seat] for seat in state.present]
    if not state.rules.system.fights:
        return []
    parts = [
        f"{f.name} {(f.left or ('dead' if f.dead else 'down')) if f.down else f'{f.health}/{f.max_health}'}".replace(
            " ", "\xa0"
        )
        for f in fighters
    ]
    text = f"{state.rules.book.health_label or 'Health'}: " + ", ".join(parts)
    if (up := game_of(state).up(state)) is not None:
        text += f". Next:\xa0{state.fighters[up].name}"
    return [line.replace("\xa0", " ") for line in wrap(text, rest="  ")] if parts else []


def out_as(fighter: Fighter) -> str:
    """In a word, why a fighter is out of the fight."""
    return "dead" if fighter.dead else (fighter.left or "unconscious") if fighter.health else "down"
