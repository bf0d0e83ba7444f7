"""What there is to say about a list's rows. Many rows with one cause are one message."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from card_data.common import limits
from card_data.common.errors import Flaw, Problem, Remedy, Switch, first_few

_MOST_PLACES = 5

_FETCH = Switch("Fetch the pictures from the web", "print", "make", "fetch")


class _Cause(NamedTuple):
    """A `row` is left out and a `flaw` is printed. Neither stops a build at home, unless the deck is a kit."""

    severity: Literal["error", "row", "flaw", "warning"]
    kind: str
    message: str
    fix: str = ""


_CAUSES = {
    "no name": _Cause("row", "missing-key", "The card has no name.", "Give it one, or remove the row."),
    "untitled": _Cause(
        "warning", "missing-key", "The row has no name, and prints without one.", "Give it one, or remove it."
    ),
    "more cells": _Cause(
        "row",
        "row",
        'The row has more cells than the header: "{value}" is left over.',
        "Put double quotes round text that holds the separator.",
    ),
    "closed up": _Cause(
        "flaw",
        "row",
        'The row has more cells than the header, so "{value}" is added to its last column.',
        "Put double quotes round text that holds the separator.",
    ),
    "no namesake": _Cause(
        "warning", "art", 'No picture in "{value}" was found for it.', "Name each picture's file after its card."
    ),
    "unpictured": _Cause("warning", "art", 'No picture is named after "{value}", so the card has none.'),
    "only a key": _Cause("warning", "row", 'The row has no words, and no picture is named "{value}". It is left out.'),
    "rejoined": _Cause(
        "warning",
        "cell",
        "The row has more cells than the header, so a separator before a space or in brackets is taken for text.",
        "To be sure, put double quotes round that text.",
    ),
    "unreadable": _Cause(
        "row",
        "cell",
        '"{value}" is a formula that has no saved result, or whose result is an error.',
        "Open the file in a spreadsheet program, mend it if need be, and save it.",
    ),
    "unreadable detail": _Cause(
        "flaw",
        "cell",
        '"{value}" is a formula that has no saved result, or whose result is an error. The card prints without it.',
        "Mend it in a spreadsheet program, or start that column's header with _.",
    ),
    "unknown image": _Cause(
        "flaw",
        "cell",
        'The address in the IMAGE formula under "{value}" cannot be worked out.',
        "Work it out in another column, and name that cell, as in =IMAGE(D2).",
    ),
    "long row": _Cause(
        "row",
        "limit",
        f"Together, its texts are past the limit of {limits.TEXT_CHARS:,} characters.",
        "Leave some columns out.",
    ),
    "doubtful count": _Cause("row", "value", 'The count "{value}" can be read in two ways.', "Use digits only."),
    "bad count": _Cause(
        "row",
        "value",
        'The count is "{value}".',
        Remedy(
            "It must be a whole number, 0 or more. If the column is no number of copies, add --map count=",
            "It must be a whole number. If the column is no number of copies, say so under Columns.",
        ),
    ),
    "large count": _Cause(
        "error", "limit", f"The count {{value}} is past the limit of {limits.CARDS:,}.", "Use a smaller number."
    ),
    "cut row": _Cause(
        "flaw", "row", 'The row runs far past the table, and its cells from "{value}" on are left out.', "Remove them."
    ),
    "no picture": _Cause("flaw", "art", "{value} The card prints without it."),
    "only a picture": _Cause("row", "art", "{value}"),
    "no icon": _Cause(
        "flaw",
        "art",
        'There is no icon "{value}", so the card has none.',
        Remedy("Find one with: deckgen icons", "Use Choose… beside Icon."),
    ),
    "no template": _Cause(
        "flaw", "template", 'There is no template "{value}", so the card has the usual one.', "Mend its name."
    ),
    "no color": _Cause(
        "warning", "cell", '"{value}" is not a colour, so the card has the usual one.', 'Write it like "#b8322a".'
    ),
    "date": _Cause(
        "warning",
        "cell",
        "{value} is a date, and prints like that.",
        "If you typed something like 1/4, format the column as text and type it again.",
    ),
    "filtered row": _Cause(
        "warning",
        "cell",
        "Rows that a filter hides are printed too.",
        "To leave a card out, give it a count of 0, or clear the filter and hide its row.",
    ),
    "struck": _Cause("warning", "cell", "The name is struck out, and prints so.", "A count of 0 leaves a card out."),
    "html": _Cause("warning", "html", "HTML and a typed \\n print as what they stand for."),
    "tags": _Cause(
        "warning", "html", "Another program's tags, such as [b], \\emph or {{{{…}}}}, print as what they stand for."
    ),
    "bars": _Cause("warning", "html", "A | in a text starts a new line."),
    "control": _Cause("warning", "html", "Control characters, which show as nothing, are left out."),
    "sound": _Cause("warning", "html", "Sounds are left out."),
    "not counts": _Cause("warning", "columns", "{value} holds words, so it is not the number of copies."),
    "not pictures": _Cause("warning", "columns", "{value} names no picture in the list's folder, and prints as words."),
    "placeholder": _Cause(
        "warning", "cell", "Another program's {{{{…}}}} prints as typed.", "For an icon, write such as {icon:heart}."
    ),
    "found nearby": _Cause("warning", "art", 'The picture is not where the list says, and "{value}" is used.'),
    "spare picture": _Cause("warning", "art", "A card has one picture, and this row's others are left out."),
    "not fetched": _Cause(
        "warning",
        "not-fetched",
        "A picture is a web address that has not been fetched, and is left out.",
        'To get them, run: deckgen fetch "{file}"',
    ),
}
_STAND_INS = {
    "icon": (
        "Icons of like names stand in for those that are not here: {}.",
        'To have the very ones, put their files in a folder "icons" beside the list.',
    ),
    "picture": ("Pictures of like names are used: {}.", "If one is wrong, name the right one's file after its card."),
}


def places(lines: Iterable[int], noun: str = "row") -> str:
    """Such as `rows 2–40, 44 and 7 more`."""
    numbers = sorted(set(lines))
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    shown = runs[:_MOST_PLACES]
    text = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in shown)
    if more := len(numbers) - sum(last - first + 1 for first, last in shown):
        text += f" and {more:,} more"
    return f"{noun} {text}" if len(numbers) == 1 else f"{noun}s {text}"


class _Note(NamedTuple):
    sheet: str
    card: str
    value: str
    fix: str
    lines: list[int]


class Notes:
    """Set `sheet` to the one that is being read, where a deck has several."""

    def __init__(self, file: Path, is_lenient: bool) -> None:
        self._file, self._is_lenient, self.sheet = file, is_lenient, ""
        self._notes: dict[tuple[str, str], _Note] = {}
        self._unprinted: dict[str, dict[str, None]] = {}
        self._stand_ins: dict[str, dict[str, str]] = {}

    def add(self, cause: str, line: int, card: str = "", value: str = "", fix: str = "") -> None:
        # A fault is mended where it stands, so each sheet has its own.
        key = cause, self.sheet if _CAUSES[cause].severity != "warning" else ""
        lines = self._notes.setdefault(key, _Note(self.sheet, card, value, fix, [])).lines
        if not lines or lines[-1] != line:
            lines.append(line)

    def unprinted(self, value: str, column: str) -> None:
        """A cell that says only that there is nothing to say."""
        self._unprinted.setdefault(value, {})[column] = None

    def stood_in(self, kind: Literal["icon", "picture"], written: str, other: str) -> None:
        self._stand_ins.setdefault(kind, {})[written] = other

    def problems(self) -> Iterator[Problem]:
        for (cause, _), (sheet, card, value, own_fix, lines) in self._notes.items():
            severity, kind, message, fix = _CAUSES[cause]
            message = message.format(value=value)
            if severity == "row" and self._is_lenient:
                message += f" Row {lines[0]} is not printed."
            if sheet and kind != "html":
                message = f'Sheet "{sheet}": {message}'
            if len(lines) > 1 and kind != "html":
                message += f" That goes for {len(lines):,} rows ({places(lines)})."
            if cause == "not fetched":
                fix = Remedy(fix.format(file=self._file), "", _FETCH)
            said = kind, message, own_fix or fix, str(self._file), lines[0]
            if severity == "error" or (severity == "row" and not self._is_lenient):
                yield Problem(*said, card or None)
            else:
                yield (Problem if severity == "warning" else Flaw)(*said, card or None, "warning")
        for kind, others in self._stand_ins.items():
            pairs = first_few([f"{other} for {written}" for written, other in others.items()], _MOST_PLACES)
            yield Problem(
                "art", _STAND_INS[kind][0].format(pairs), _STAND_INS[kind][1], str(self._file), severity="warning"
            )
        if self._unprinted:
            cells = "; ".join(f'"{value}" under {", ".join(columns)}' for value, columns in self._unprinted.items())
            yield Problem("columns", f"Printed as nothing: {cells}.", "", str(self._file), severity="warning")
