"""The `resolve` command. A plain round needs no option parser, and starts without one."""

import gc
import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from card_data.common import console
from card_data.common.errors import InputError, closest
from resolve.errors import Refused, Unreadable

if TYPE_CHECKING:
    from card_data.model.roster import Roster

_SUBCOMMANDS = ("round", "fight", "resume", "log", "explain", "ki", "odds", "balance", "simulate", "help")


def print_result(result: Any, as_json: bool) -> None:
    """Print anything that has `to_json` and `__str__`."""
    from resolve.table.output import print_json, print_lines

    if as_json:
        print_json(result.to_json())
    else:
        print_lines(str(result).split("\n"))


def print_round(
    throws: Sequence[str], roster: "Roster | None", kits: Sequence[str], seed: int | None, as_json: bool
) -> None:
    """Settle one round and print it."""
    from resolve.single import settle

    try:
        reply = settle(" ".join(throws), roster, kits, seed=seed)
    except Unreadable as error:
        likely = closest(throws[0], _SUBCOMMANDS) if throws[0].isalpha() else None
        if likely and f'"{throws[0]}"' in str(error):
            raise Unreadable(f"{error} Or did you mean the command `resolve {likely}`?") from None
        raise
    print_result(reply, as_json)


def _is_round(arguments: list[str]) -> bool:
    return bool(arguments) and arguments[0].lower() not in _SUBCOMMANDS


def _call(arguments: list[str]) -> partial[Any] | None:
    throws = [argument for argument in arguments if argument != "--json"]
    if _is_round(throws) and not any(argument.startswith("-") for argument in throws):
        return partial(print_round, throws, None, (), None, as_json=throws != arguments)
    from resolve.subcommands import parse

    return parse(arguments)


def _run(arguments: list[str]) -> None:
    if not (call := _call(arguments)):
        return
    try:
        status = call()
    except (Refused, InputError) as error:
        from resolve.reply import refusal
        from resolve.table.output import print_json, warn

        if call.keywords["as_json"]:
            print_json(refusal(error.kind if isinstance(error, Refused) else "unreadable", str(error)))
        if isinstance(error, InputError):
            raise
        warn([f"error: {error}"])
        status = 2
    if status:
        sys.exit(status)


def main(arguments: Sequence[str] | None = None) -> None:
    """The entry point. Without `arguments` it is the whole process, and reads its own."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    brief = arguments is None and (_is_round(words) or words[:1] == ["round"])
    if brief:  # one round ends long before collecting garbage could pay
        gc.disable()
    console.run(lambda: _run(words))
    if brief:
        gc.freeze()
