"""The option parser: help, mistakes, and whatever else `plain_line` leaves to it."""

import inspect
import sys
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from card_data.common import console
from card_data.common.errors import Problem
from deckgen.cli.flags import Argument, Command, Parameter, parameters_of
from deckgen.cli.report import say, show_check


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"deckgen {version('throwdown-kit')}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Options that come before the subcommand."""


def app_of(commands: Iterable[Command]) -> typer.Typer:
    app = typer.Typer(
        help="Print-ready cards from TOML or a spreadsheet. To start: deckgen build, or deckgen new my-deck.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top)
    for command in commands:
        app.command(command.__name__, help=command.__doc__)(_for_typer(command))
    return app


def _for_typer(command: Command) -> Command:
    """Its every failure is a message, and no traceback."""

    def guarded(**arguments: Any) -> None:
        console.run(lambda: command(**arguments))

    parameters = [_declared(parameter) for parameter in parameters_of(command)]
    guarded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(guarded)["__signature__"] = inspect.Signature(parameters)
    return guarded


def _declared(parameter: Parameter) -> inspect.Parameter:
    name, kind, default, typed = parameter
    if isinstance(typed, Argument):
        how = typer.Argument(metavar=typed.metavar, help=typed.help)
    else:
        how = typer.Option(*parameter.flags, metavar=typed.metavar, help=typed.help)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, how])


def parse_and_run(commands: Iterable[Command]) -> None:
    try:
        app_of(commands)(prog_name="deckgen")
    except SystemExit as stop:
        # The parser has told a person what was wrong with the command. A program that asked for JSON is told too.
        if isinstance(stop.__context__, typer.TyperException) and stop.code and "--json" in sys.argv[1:]:
            message = getattr(stop.__context__, "format_message", stop.__context__.__str__)()
            show_check([Problem("option", message, "See deckgen check --help.")], as_json=True)
        raise
