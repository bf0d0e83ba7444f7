"""Shows a list's checklist at the terminal, and reads what is typed in answer."""

import re
from collections.abc import Iterator, Sequence

from card_data.common.errors import Mistake, Tick
from card_data.reading.lists.choices import JOINTS, joined

_HEADINGS = {"sheet": "Sheets", "column": "Columns", "pictures": "Pictures", "extra": "Also", "code": "Codes"}
_KEYS = {key: key for key in (*JOINTS, "art", "icon", "count")} | {"front": "question", "back": "answer"}
_RANGE = re.compile(r"([-+]|[a-z]+=|)([0-9]{1,6})(?:[-–]([0-9]{1,6}))?")
# A label runs on to the next thing that is said, or to its closing quote.
_NEXT = rf"[\s,;]++(?:[0-9]+ *=|[-+][0-9]|(?:{'|'.join(_KEYS)}) *= *[0-9])|[\s,;]*+$"
_LABEL = re.compile(rf'(?<![^\s,;])([0-9]{{1,6}}) *=(?: *"([^"]*)"|(.*?)(?={_NEXT}));?', re.IGNORECASE)
_WIDEST_LABEL = 32


def shown(ticks: Sequence[Tick]) -> Iterator[str]:
    labels = [f"{tick.label} → {tick.place}" if tick.place else tick.label for tick in ticks]
    width = min(_WIDEST_LABEL, max(map(len, labels)))
    for at, tick in enumerate(ticks):
        if at == 0 or tick.kind != ticks[at - 1].kind:
            yield f"  {_HEADINGS[tick.kind]}"
        yield f"  {at + 1:>3}. [{'x' if tick.ticked else ' '}] {labels[at]:<{width}}  {tick.sample}".rstrip()
    yield "Type all that belong, as in 2 5-7; or changes, as in -3 +4."
    if any(tick.kind == "column" for tick in ticks):
        yield "To label columns, end with such as 3=Attack 4=Hit points 5=Copies."
        yield f"To move a column, add such as back=3. Its places are {', '.join(_KEYS)}."
    if code := next((at for at, tick in enumerate(ticks, 1) if tick.kind == "code"), None):
        yield f"To say what a code stands for, end with such as {code}=gold, or {code}=\\n for a new line."


def as_map(ticks: Sequence[Tick], typed: str) -> str:
    """A bare number replaces the ticks of its own kind, so that sheets can be chosen without naming every column."""
    labels = [(int(number), (quoted or bare).strip()) for number, quoted, bare in _LABEL.findall(typed)]
    said = _numbers(_LABEL.sub(r" +\1 ", typed), len(ticks))
    only, added, removed = ({*said.pop(sign, ())} for sign in ("", "+", "-"))
    replaced = {ticks[at].kind for at in only} - {"code"}
    kept = {at for at, tick in enumerate(ticks) if tick.ticked and tick.kind not in replaced}
    chosen = [ticks[at] for at in sorted(kept.union(only, added, *said.values()) - removed)]
    if {"sheet", "column"}.intersection(tick.kind for tick in ticks) - {tick.kind for tick in chosen}:
        raise Mistake("That leaves nothing to print.")
    if sum(tick.kind == "pictures" for tick in chosen) > 1:
        raise Mistake("Choose one folder of pictures.")
    moves = (_move(place, [ticks[at] for at in numbers]) for place, numbers in said.items())
    if len(dict(labels)) < len(labels):
        raise Mistake("Give each column one label.")
    dropped = (f"legend={ticks[at].label} as" for at in sorted(removed) if ticks[at].kind == "code")
    named = (_label(ticks[n - 1], words) for n, words in labels)
    return ",".join([joined(tick.map for tick in chosen if tick.kind != "code"), *moves, *dropped, *named])


def _label(tick: Tick, words: str) -> str:
    if tick.kind not in ("column", "code"):
        raise Mistake("Only a column or a code has a label.")
    if not words or "=" in words:
        raise Mistake("Write each label as in 3=Attack, with a space before the next and no = inside it.")
    return (
        f"legend={tick.label} as {words}" if tick.kind == "code" else f"labels={tick.map.removeprefix('show=')}:{words}"
    )


def _numbers(typed: str, most: int) -> dict[str, list[int]]:
    """The ticks' indices, under the sign or the place that stands before them."""
    said: dict[str, list[int]] = {}
    closed = re.sub(r"(?<=[0-9]) +([-–]) +| *(=) *", r"\1\2", typed.lower())
    for word in closed.split():
        place = ""
        for match in map(_RANGE.fullmatch, filter(None, word.split(","))):
            if not match or not 1 <= int(match[2]) <= int(match[3] or match[2]) <= most:
                raise Mistake(f"Use numbers from 1 to {most}.")
            sign = match[1].removesuffix("=") or place
            place = sign if sign.isalpha() else ""
            said.setdefault(sign, []).extend(range(int(match[2]) - 1, int(match[3] or match[2])))
    return said


def _move(place: str, ticks: list[Tick]) -> str:
    if place not in _KEYS:
        raise Mistake(f"The places are {', '.join(_KEYS)}.")
    if any(tick.kind != "column" for tick in ticks):
        raise Mistake("Only a column has a place.")
    if len(ticks) > 1 and place not in ("front", "back", *JOINTS):
        raise Mistake(f"Only one column can be the {place}.")
    return f"{_KEYS[place]}={('+' if place in JOINTS else ',').join(tick.map.removeprefix('show=') for tick in ticks)}"
