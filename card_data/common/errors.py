"""Problems in a user's input: where they are, and how to mend them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, NamedTuple, Self

_MOST_CHOICES = 100
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def excerpt(text: object, most: int = 40) -> str:
    """The start of a user's value, on one line, for quoting in a message."""
    line = " ".join(str(text)[: most * 4].split())
    return line if len(line) <= most else line[: most - 1] + "…"


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is most likely a typo of, if any."""
    folded = {choice.casefold(): choice for choice in choices}
    found = get_close_matches(word[:80].casefold(), folded, n=1, cutoff=0.6)
    return folded[found[0]] if found else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """A fix for an unknown word: the likely one, or else the choices."""
    known = list(choices)
    if match := closest(word, known):
        return f'Did you mean "{match}"?'
    if not known:
        return "Remove it."
    listed = ", ".join(known[:_MOST_CHOICES])
    if len(known) > _MOST_CHOICES:
        listed += f", and {len(known) - _MOST_CHOICES:,} more"
    return f"Use one of: {listed}."


class Switch(NamedTuple):
    """What a button on a page sets: a key of the `card`, the `deck` or the `box` at fault, or a choice of `print`."""

    label: str
    of: Literal["card", "deck", "box", "print"]
    key: str
    value: str


class Remedy(str):
    """A fix that names a flag or a key. A page has neither, so it shows `on_page` in its place, and any `switch`."""

    on_page: str
    switch: Switch | None

    def __new__(cls, words: str, on_page: str = "", switch: Switch | None = None) -> Self:
        remedy = super().__new__(cls, words)
        remedy.on_page, remedy.switch = on_page, switch
        return remedy


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault. `kind` is a stable word for programs, such as `overflow` or `unknown-key`."""

    kind: str
    message: str
    fix: str = ""
    file: str | None = None
    line: int | None = None
    card: str | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        parts = [place, self.severity, self.card and f'"{excerpt(self.card)}"', f"{self.message} {self.fix}".strip()]
        return printable(": ".join(part for part in parts if part))


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question: what it gives, in words, and the value for `--map` that gives it."""

    label: str
    map: str


@dataclass(frozen=True, slots=True)
class Question(Problem):
    """What a list does not settle. The first choice is the one that is assumed."""

    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True, slots=True)
class Tick:
    """A `sheet`, a `column`, a folder of `pictures`, an `extra` or a `code`. It is `ticked` if the build assumes it.

    A column's `place` is a key of the card such as `name`, or `front` or `back`, or nothing if it has a lesser one.
    """

    kind: str
    label: str
    sample: str
    map: str
    ticked: bool
    place: str = ""


@dataclass(frozen=True, slots=True)
class Checklist(Question):
    """Besides its choices, any set of its `ticks` is an answer: their values for `--map`, with commas between."""

    ticks: tuple[Tick, ...] = ()


class Flaw(Problem):
    """A warning at home, where the rest of the deck is still worth printing. It stops a pack or an order."""


class Summary(Problem):
    """How a list was read. It is a warning to a program, and a plain line to a person."""

    def __str__(self) -> str:
        return printable(f"{self.file}: {self.message} {self.fix}".strip())


class FullSummary(Summary):
    """One that tells of more than columns, such as rows or sheets that are left out."""


class Mistake(ValueError):
    """A value that cannot be used, from code that does not know where it was written. `kind` is as in `Problem`.

    Mistakes with the same `cause` differ only in their `subjects`, such as the names of missing files.
    """

    kind = "value"

    def __init__(self, message: str, fix: str = "", cause: str = "", subjects: tuple[str, ...] = ()) -> None:
        super().__init__(message, fix)
        self.message, self.fix, self.cause, self.subjects = message, fix, cause, subjects

    def __str__(self) -> str:
        return f"{self.message} {self.fix}".strip()


class InputError(Exception):
    """The input cannot be used. `problems` holds everything that was found, warnings included."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def raise_errors(problems: Iterable[Problem]) -> None:
    """Raise `InputError` if any problem is an error."""
    found = tuple(problems)
    if any(problem.severity == "error" for problem in found):
        raise InputError(*found)


def refusal(message: str, fix: str = "") -> InputError:
    """An error in what was asked for, rather than in a file."""
    return InputError(Problem("option", message, fix))


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def first_few(words: Sequence[str], most: int) -> str:
    listed = ", ".join(words[:most])
    return f"{listed} and {len(words) - most:,} more" if len(words) > most else listed
