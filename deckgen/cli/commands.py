"""The `deckgen` command. Each subcommand imports only what it needs."""

import gc
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer import Option

from card_data.common import console
from card_data.common.errors import Problem
from card_data.common.quick_start import skip_plugin_search
from deckgen.cli import editing, making, printing, publishing
from deckgen.cli.report import say, show_check

app = typer.Typer(
    help="Print-ready cards from TOML or a spreadsheet. To start: deckgen build, or deckgen new my-deck.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"deckgen {version('throwdown-kit')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    """Options that come before the subcommand."""


def command(function: Callable[..., None]) -> None:
    """Add a subcommand whose every failure is a message, not a traceback."""

    @wraps(function)
    def guarded(**arguments: Any) -> None:
        console.run(lambda: function(**arguments))

    app.command()(guarded)


command(printing.build)
command(printing.check)
command(editing.edit)
command(making.new)
command(making.fetch)
command(printing.preview)
command(publishing.export)
command(printing.calibrate)
command(publishing.box)
command(publishing.pack)
command(publishing.translate)
command(making.icons)
command(making.schema)


def _parse_and_run() -> None:
    # Preparing each command's options takes a millisecond or two, so a named one is prepared alone.
    named = [each for each in app.registered_commands if each.callback and sys.argv[1:2] == [each.callback.__name__]]
    app.registered_commands = named or app.registered_commands
    try:
        app(prog_name="deckgen")
    except SystemExit as stop:
        # The parser has told a person what was wrong with the command. A program that asked for JSON is told too.
        if isinstance(stop.__context__, typer.TyperException) and stop.code and "--json" in sys.argv[1:]:
            message = getattr(stop.__context__, "format_message", stop.__context__.__str__)()
            show_check([Problem("option", message, "See deckgen check --help.")], as_json=True)
        raise


def main() -> None:
    # A build makes millions of small objects and hardly a cycle. Searching them, now or at exit, only costs time.
    gc.disable()
    skip_plugin_search()
    try:
        console.run(_parse_and_run)
    finally:
        gc.freeze()
