"""The `deckgen` command. Each subcommand imports what it needs as it runs, so that none waits for another's."""

import gc
import sys
from functools import wraps
from typing import Annotated, Any

import typer

from card_data.common import console
from card_data.common.errors import Problem
from card_data.common.starting import start_quickly
from deckgen.cli import editing, making, playtesting, printing, publishing
from deckgen.cli.flags import Command
from deckgen.cli.report import say, show_check

_COMMANDS: tuple[Command, ...] = (
    printing.build,
    printing.check,
    editing.edit,
    making.new,
    making.fetch,
    printing.preview,
    playtesting.changes,
    playtesting.stats,
    publishing.export,
    printing.calibrate,
    publishing.box,
    publishing.pack,
    publishing.translate,
    making.icons,
    making.schema,
)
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
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Options that come before the subcommand."""


def _guarded(command: Command) -> Command:
    """Its failures become messages here, before typer can word them in its own way."""

    @wraps(command)
    def guarded(**arguments: Any) -> None:
        console.run(lambda: command(**arguments))

    return guarded


for _command in _COMMANDS:
    app.command()(_guarded(_command))


def _run() -> None:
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
    start_quickly()
    try:
        console.run(_run)
    finally:
        gc.freeze()
