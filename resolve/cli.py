"""The `resolve` command. A plain round needs no option parser, and starts without one."""

import gc
import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from card_data.common import console
from card_data.common.errors import InputError
from card_data.common.quick_start import skip_plugin_search
from resolve.errors import Refused, Unreadable
from resolve.terminal.results import SUBCOMMANDS, print_round


def _is_round(arguments: list[str]) -> bool:
    return bool(arguments) and arguments[0].lower() not in SUBCOMMANDS


def _call(arguments: list[str]) -> partial[Any] | None:
    throws = [argument for argument in arguments if argument != "--json"]
    if _is_round(throws) and not any(argument.startswith("-") for argument in throws):
        return partial(print_round, throws, None, (), None, as_json=throws != arguments)
    from resolve.terminal.subcommands import parse

    return parse(arguments, as_json=throws != arguments)


def _faulty_file(error: InputError) -> dict[str, Any]:
    from resolve.views.reply import refusal

    first = next(problem for problem in error.problems if problem.severity == "error")
    return refusal(Unreadable(str(error))) | {"fix": first.fix}


def _run(arguments: list[str]) -> None:
    try:
        call = _call(arguments)
        status = call() if call else 0
    except (Refused, InputError) as error:
        from resolve.terminal.output import print_json, warn
        from resolve.views.reply import refusal

        if "--json" in arguments:
            print_json(refusal(error) if isinstance(error, Refused) else _faulty_file(error))
        if isinstance(error, InputError):
            raise
        warn([f"error: {error}"])
        status = 2
    if status:
        sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> None:
    """The entry point. Without `arguments` it is the whole process, and reads its own."""
    if arguments is None:
        skip_plugin_search()
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the solver's matrices are small, and threads only wait
    words = list(sys.argv[1:] if arguments is None else arguments)
    brief = arguments is None and (_is_round(words) or words[:1] == ["round"])
    if brief:  # one round ends long before collecting garbage could pay
        gc.disable()
    console.run(lambda: _run(words))
    if brief:
        gc.freeze()
