"""Tells the faults of many cards briefly: those with one cause become one problem."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from card_data.common.errors import Problem, excerpt, first_few

_FEW = 3  # so many cards are each told of by themselves
_NAMED = 5
_MOST_CHARACTERS = 12


class Finding(NamedTuple):
    """A problem, with the `cause` and `subjects` of its `Fault`. Without a cause, its words stand for one.

    `owner` is the same for all findings of one card.
    """

    problem: Problem
    cause: str = ""
    subjects: tuple[str, ...] = ()
    owner: int = 0


def summed_up(findings: Iterable[Finding]) -> list[Problem]:
    """One problem for each cause that more than a few cards share, at the first of them."""
    groups: dict[object, dict[Problem, Finding]] = defaultdict(dict)
    for finding in findings:
        problem = finding.problem
        if problem.kind == "missing-glyph":
            cause: object = problem.fix
        elif problem.kind == "overflow":
            cause = problem  # each needs an edit of its own
        else:
            cause = finding.cause or problem.message
        groups[problem.kind, problem.severity, cause].setdefault(problem, finding)
    problems = []
    for group in groups.values():
        found = list(group.values())
        if len(found) > (1 if found[0].problem.kind == "missing-glyph" else _FEW):
            problems.append(_as_one(found))
        else:
            problems += group
    return problems


def _as_one(found: Sequence[Finding]) -> Problem:
    first = found[0].problem
    message = first.message
    subjects = list(dict.fromkeys(subject for finding in found for subject in finding.subjects))
    if first.kind == "missing-glyph" and subjects:
        message = f"No font has {first_few([_character(subject) for subject in subjects], _MOST_CHARACTERS)}."
    firsts: dict[object, tuple[str, int | None]] = {}
    for problem, _, _, owner in found:
        if problem.card:
            firsts.setdefault(owner or (problem.card, problem.line), (problem.card, problem.line))
    places = dict.fromkeys(firsts.values())
    cards = [f'"{excerpt(card)}"' + (f" (line {line})" if line and line != first.line else "") for card, line in places]
    if len(cards) > 1:
        message += f" {len(cards):,} cards have this problem: {first_few(cards, _NAMED)}."
    return replace(first, message=message)


def _character(character: str) -> str:
    code = " ".join(f"U+{ord(each):04X}" for each in character)
    return f"{character} ({code})" if character.isprintable() else f"({code})"
