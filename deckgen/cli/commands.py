"""The `deckgen` command. Each subcommand imports only what it needs."""

import gc
import sys

from card_data.common import console
from card_data.common.quick_start import skip_plugin_search
from deckgen.cli import editing, making, printing, publishing
from deckgen.cli.flags import Command
from deckgen.cli.plain_line import read_plainly

COMMANDS: tuple[Command, ...] = (
    printing.build,
    printing.check,
    editing.edit,
    making.new,
    making.fetch,
    printing.preview,
    publishing.export,
    printing.calibrate,
    publishing.box,
    publishing.pack,
    publishing.translate,
    making.icons,
    making.schema,
)


def _run() -> None:
    named = [command for command in COMMANDS if sys.argv[1:2] == [command.__name__]]
    if named and (arguments := read_plainly(named[0], sys.argv[2:])) is not None:
        named[0](**arguments)
        return
    from deckgen.cli.parser import parse_and_run

    parse_and_run(named or COMMANDS)


def main() -> None:
    # A build makes millions of small objects and hardly a cycle. Searching them, now or at exit, only costs time.
    gc.disable()
    skip_plugin_search()
    try:
        console.run(_run)
    finally:
        gc.freeze()
