"""`deckgen edit`."""

import json
from typing import Annotated, Any

from typer import Argument, Option

from deckgen.cli.flags import takes

_SOURCE = "A built-in kit, a TOML deck, a list or a folder of pictures. Default: a start page for this folder."


@takes("allow")
def edit(
    source: Annotated[str | None, Argument(metavar="[SOURCE]", help=_SOURCE)] = None,
    port: Annotated[int | None, Option(metavar="N", help="The port to listen on. 0 picks one.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the address as JSON.")] = False,
    **given: Any,
) -> None:
    """See the cards, change them and print them, in a browser."""
    from deckgen.editor import server

    def say(url: str) -> None:
        words = f"The editor is at {url}\nEach change is saved as you make it. Press Ctrl-C here to stop."
        print(json.dumps({"url": url}) if as_json else words, flush=True)

    server.edit(source, given["allow"] or (), port, not no_browser, say)
