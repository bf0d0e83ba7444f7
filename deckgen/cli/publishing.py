"""The commands that make files for other people: print services, buyers and translators."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from deckgen.cli.flags import (
    OUTPUT,
    Allow,
    Bleed,
    Flip,
    Folder,
    Ink,
    Language,
    Look,
    Map,
    Margin,
    Offset,
    Only,
    Paper,
    Players,
    Roster,
    Sheet,
    Skip,
    Source,
    Sources,
    options_from,
)
from deckgen.cli.meter import Meter
from deckgen.cli.report import show


def export(
    kind: Annotated[str, Argument(metavar="png|mpc|gamecrafter|drivethru|tts|cut", help="What to write.")],
    source: Source,
    output: Folder = OUTPUT,
    bleed: Bleed = "0",
    dpi: Annotated[int, Option(help="png: dots per inch.")] = 300,
    base_url: Annotated[str | None, Option(metavar="URL", help="tts: where you will upload the sheets.")] = None,
    paper: Paper = None,
    layout: Annotated[str, Option(metavar="duplex|fronts", help="cut: how the cards go on pages.")] = "duplex",
    flip: Flip = "long",
    offset: Offset = None,
    margin: Margin = "6.35mm",
    changed_since: Annotated[Path | None, Option(metavar="OLD.pdf", help="cut: just the cards that differ.")] = None,
    draft: Annotated[bool, Option("--draft", help="Export despite errors, and mark them on the cards.")] = False,
    ink: Ink = "full",
    players: Players = None,
    roster: Roster = None,
    only: Only = None,
    skip: Skip = None,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
    language: Language = None,
    look: Look = None,
) -> None:
    """Write files for a print service, a cutting machine or Tabletop Simulator."""
    from deckgen.exports.exporting import run_export
    from deckgen.pipeline.settings import with_saved_offset

    press = {"paper": paper, "layout": layout, "flip": flip, "offset": offset, "margin": margin}
    sheets = {**press, "changed_since": changed_since} if kind.lower() == "cut" else {}
    adjust = with_saved_offset if offset is None else None
    options = options_from(
        **sheets,
        draft=draft,
        bleed=bleed,
        ink=ink,
        players=players,
        roster=roster,
        only=only,
        skip=skip,
        allow=allow,
        language=language,
        look=look,
        map=mapping,
        sheet=sheet,
    )
    with Meter() as meter:
        result = run_export(kind, source, output, options, dpi, base_url, meter, adjust)
    show(result)


def box(
    source: Source,
    output: Folder = OUTPUT,
    sleeved: Annotated[bool, Option("--sleeved", help="Make room for cards in sleeves.")] = False,
    paper: Paper = None,
    margin: Margin = "6.35mm",
    ink: Ink = "full",
    players: Players = None,
    roster: Roster = None,
    only: Only = None,
    skip: Skip = None,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
    language: Language = None,
    look: Look = None,
) -> None:
    """Write a tuck box that fits the deck."""
    from deckgen.exports.tuckbox import box

    options = options_from(
        paper=paper,
        margin=margin,
        ink=ink,
        players=players,
        roster=roster,
        only=only,
        skip=skip,
        allow=allow,
        language=language,
        look=look,
        map=mapping,
        sheet=sheet,
    )
    show(box(source, output=output, options=options, sleeved=sleeved))


def pack(
    sources: Sources = None,
    output: Folder = OUTPUT,
    players: Players = None,
    skip: Skip = None,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
    language: Language = None,
    look: Look = None,
) -> None:
    """Write a print-and-play zip, ready to upload."""
    from deckgen.exports.packing import pack

    with Meter() as meter:
        result = pack(
            *sources or (),
            output=output,
            options=options_from(
                players=players, skip=skip, allow=allow, language=language, look=look, map=mapping, sheet=sheet
            ),
            progress=meter,
        )
    show(result)


def translate(
    source: Source,
    language: Annotated[str, Argument(metavar="LANGUAGE", help="A tag such as fr, de or pt-BR.")],
    look: Look = None,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
) -> None:
    """Write or update STEM.LANGUAGE.csv, for a translator to fill in."""
    from deckgen.exports.translation import translate

    show(translate(source, language, options=options_from(look=look, allow=allow, map=mapping, sheet=sheet)))
