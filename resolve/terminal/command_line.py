"""From the arguments to the command that they name, and from its refusal to an exit status."""

import sys
from functools import partial
from typing import Any

from card_data.common.errors import InputError
from resolve.errors import Refused, Unreadable
from resolve.terminal.output import print_json, warn
from resolve.terminal.results import SUBCOMMANDS, print_round
from resolve.views.reply import refusal


def _call(arguments: list[str]) -> partial[Any] | None:
    """A plain round is settled without loading typer and the other commands, which would add a fifth to it."""
    words = [argument for argument in arguments if argument != "--json"]
    if words and words[0].lower() not in SUBCOMMANDS and not any(word.startswith("-") for word in words):
        return partial(print_round, words, None, (), None, as_json=words != arguments)
    from resolve.terminal.arguments import parse

    return parse(arguments, as_json=words != arguments)


def _faulty_file(error: InputError) -> dict[str, Any]:
    first = next(problem for problem in error.problems if problem.severity == "error")
    return refusal(Unreadable(str(error))) | {"fix": first.fix}


def run(arguments: list[str]) -> None:
    try:
        call = _call(arguments)
        status = call() if call else 0
    except (Refused, InputError) as error:
        if "--json" in arguments:
            print_json(refusal(error) if isinstance(error, Refused) else _faulty_file(error))
        if isinstance(error, InputError):
            raise
        warn([f"error: {error}"])
        status = 2
    if status:
        sys.exit(status)
