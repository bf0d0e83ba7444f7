"""Puts a list's questions to the person at the terminal, and remembers the answers."""

import sys
from collections.abc import Sequence
from pathlib import Path

from card_data.common.errors import Choice, InputError, Question
from card_data.reading.card_sources import LIST_ENDINGS
from card_data.reading.lists.choices import with_flags
from deckgen.cli.report import say
from deckgen.pipeline.options import Options
from deckgen.pipeline.sources import read_source


def settle(sources: Sequence[str], options: Options, afresh: bool) -> None:
    """With `afresh`, earlier answers are forgotten. In a pipe nothing is asked."""
    for source in (Path(source) for source in sources if source.lower().endswith(LIST_ENDINGS)):
        from card_data.reading.lists.questions.answers import Answer, forget, remember
        from card_data.reading.lists.questions.asking import MOST_QUESTIONS

        if afresh:
            forget(source)
        asked: set[str] = set()
        # One answer may settle the next question, or change what its choices give.
        while _is_attended() and len(asked) < MOST_QUESTIONS and (question := _next(source, options, asked)):
            choice = _ask(question)
            if choice is None:
                break
            asked.add(question.message)
            remember(source, Answer(question=question.message, map=choice.map, sheet=_sheets(options)))


def _sheets(options: Options) -> tuple[str, ...]:
    named = with_flags({}, options.map, options.sheet).get("sheet", ())
    return (named,) if isinstance(named, str) else tuple(named)


def _is_attended() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _next(source: Path, options: Options, asked: set[str]) -> Question | None:
    try:
        warnings = read_source(source, options).warnings
    except InputError:
        return None  # the build tells of it
    return next((each for each in warnings if isinstance(each, Question) and each.message not in asked), None)


def _ask(question: Question) -> Choice | None:
    """None at the end of the input."""
    say(f"{question.file}: {question.message}")
    choices = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    for number, choice in choices.items():
        say(f"  {number}. {choice.label}")
    while True:
        print(f"Type a number from 1 to {len(choices)}, or Enter for 1: ", end="", flush=True)
        try:
            typed = input().strip(" .") or "1"
        except EOFError:
            say("")
            return None
        worded = [choice for choice in question.choices if choice.label.casefold().startswith(typed.casefold())]
        if typed in choices or len(worded) == 1:
            return choices.get(typed) or worded[0]
