"""The commands for the time between two playtests."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from typer import Option

from card_data.common.errors import InputError
from card_data.common.waiting import waiting
from deckgen.cli.flags import LISTS, OUTPUT, READING, Folder, Source, options_from, takes
from deckgen.cli.meter import Meter
from deckgen.cli.report import say, show, show_check

_Json = Annotated[bool, Option("--json", help="Print the answer as JSON.")]
_SINCE = "A version's name, a PDF built here, or an older copy of the deck."


@contextmanager
def _errors_as_json(as_json: bool) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not as_json:
            raise
        show_check(error.problems, as_json)
        raise SystemExit(2) from None


@takes("paper", *READING)
def changes(
    source: Source,
    output: Folder = OUTPUT,
    since: Annotated[str | None, Option(metavar="OLD", help=_SINCE)] = None,
    as_json: _Json = False,
    **given: Any,
) -> None:
    """Say what differs from an earlier build, and write STEM-changes.pdf."""
    from deckgen.playtest.changes import changes

    with _errors_as_json(as_json), Meter() as meter:
        found = changes(source, since, output, options_from(**given), meter)
    if as_json:
        print(json.dumps(found.as_json()))
        return
    say("\n".join(found.lines()))
    if found.result.outputs:
        show(found.result)


@takes(*LISTS, "language")
def stats(
    source: Source,
    hand: Annotated[int | None, Option(metavar="N", help="The cards in a hand. Default: 5.")] = None,
    want: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="The card that is hoped for.")] = None,
    pile: Annotated[str | None, Option(metavar="NAME", help="Count just this pile.")] = None,
    as_json: _Json = False,
    **given: Any,
) -> None:
    """Count what the deck holds, and give the chance of drawing a card."""
    from card_data.common.errors import refusal
    from deckgen.pipeline.sources import read_edition
    from deckgen.playtest.stats import Holdings

    with _errors_as_json(as_json):
        with waiting():
            held = Holdings(read_edition(source, options_from(**given)), pile)
        if as_json:
            print(json.dumps(held.as_json(want or (), hand)))
            return
        if hand is not None and not want:
            raise refusal("--hand needs the card that is hoped for.", "Add it, as in --want type=Beast.")
        say("\n".join([*held.lines(), *([f"\n{held.chance_words(want, hand)}"] if want else [])]))
