"""The commands that help to write a deck."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from deckgen.cli.flags import LISTS, OUTPUT, Folder, options_from, takes
from deckgen.cli.meter import Meter
from deckgen.cli.report import say, show


@takes("map", "sheet")
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make it in.")],
    kit: Annotated[
        str | None,
        Option(
            "--from",
            metavar="KIT|LOOK|LIST",
            help="Start from a kit, a game (d20, or game for a blank one), a look or a list.",
        ),
    ] = None,
    **given: Any,
) -> None:
    """Make a commented starter deck."""
    from deckgen.authoring.starter import new

    show(new(folder, kit, options=options_from(**given)))


@takes(*LISTS)
def fetch(
    source: Annotated[str, Argument(metavar="SOURCE|URL", help="A list or a deck, or the web address of a list.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="Where to save. Default: beside the list, or here.")
    ] = None,
    allow_private: Annotated[
        bool, Option("--allow-private", help="Fetch from this computer and private networks too.")
    ] = False,
    **given: Any,
) -> None:
    """Save a published Google Sheet, and the pictures that a list gives as web addresses."""
    from deckgen.fetching.saving import fetch

    options = options_from(**given)
    with Meter() as meter:
        result = fetch(source, output=output, options=options, allow_private=allow_private, progress=meter)
    if result.outputs:
        show(result)
    else:
        say("\n".join(problem.message for problem in result.problems))


@takes("allow")
def icons(
    words: Annotated[list[str] | None, Argument(metavar="[WORD]...", help="Default: list the built-in icons.")] = None,
    picture: Annotated[bool, Option("--picture", help="Also write a picture of them.")] = False,
    deck: Annotated[str | None, Option(metavar="SOURCE", help="Search this deck's own icons too.")] = None,
    output: Folder = OUTPUT,
    **given: Any,
) -> None:
    """Find icons by a word."""
    from deckgen.cli.icon_list import show_icons

    show_icons(" ".join(words or ()), deck, output if picture or output != OUTPUT else None, given["allow"] or ())


def schema() -> None:
    """Print the JSON Schema of a deck file, for editors."""
    from card_data.reading.schema import schema

    print(json.dumps(schema(), indent=2))
