"""Reads the arguments with typer, and gives the help and the version."""

from collections.abc import Callable
from functools import partial, wraps
from importlib.metadata import version
from typing import Annotated

import typer
from typer import Option

from resolve.errors import Unreadable
from resolve.terminal.subcommands import COMMANDS


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"resolve (throwdown-kit) {version('throwdown-kit')}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Settle fights from the codes on the cards. Try: resolve KIK7 DEF4"""


def parse(arguments: list[str], as_json: bool) -> partial[int | None] | None:
    """The call that the arguments ask for. It is made outside typer, which would hide Ctrl-C and a closed pipe."""
    calls: list[partial[int | None]] = []

    def noted(command: Callable[..., int | None]) -> Callable[..., None]:
        return wraps(command)(lambda **options: calls.append(partial(command, **options)))

    name = arguments[0].lower() if arguments else "help"
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    if name in ("help", "-h", "--help", "--version"):
        program = "resolve"
        arguments = [*arguments[1:2], "--help"] if name == "help" else arguments
        app.callback()(_top)
        for word, command in COMMANDS.items():
            app.command(word)(noted(command))
    else:
        name, arguments = (name, arguments[1:]) if name in COMMANDS else ("round", arguments)
        program = f"resolve {name}"
        app.command()(noted(COMMANDS[name]))
    try:
        typer.main.get_command(app).main(arguments, program, windows_expand_args=False, standalone_mode=not as_json)
    except typer.TyperException as error:
        raise Unreadable(error.format_message(), f"See: {program} --help") from None
    except SystemExit as stop:
        if stop.code:
            raise
    return calls[0] if calls else None
