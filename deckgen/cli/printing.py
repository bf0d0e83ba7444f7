"""The commands that lay a deck out to print it or to look at it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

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
from deckgen.cli.report import say, show, show_check

if TYPE_CHECKING:
    from deckgen.pipeline.batch import Result


def build(
    sources: Sources = None,
    output: Folder = OUTPUT,
    paper: Paper = None,
    layout: Annotated[str, Option(metavar="duplex|fronts|fold|single", help="How the cards go on pages.")] = "duplex",
    flip: Flip = "long",
    bleed: Bleed = "0",
    offset: Offset = None,
    margin: Margin = "6.35mm",
    ink: Ink = "full",
    players: Players = None,
    roster: Roster = None,
    only: Only = None,
    skip: Skip = None,
    changed_since: Annotated[Path | None, Option(metavar="OLD.pdf", help="Just the cards that differ from it.")] = None,
    draft: Annotated[bool, Option("--draft", help="Build despite errors, and mark them on the cards.")] = False,
    watch: Annotated[bool, Option("--watch", help="Build again at every save.")] = False,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
    language: Language = None,
    look: Look = None,
) -> None:
    """Write STEM.pdf (cards) and STEM-sheets.pdf (full pages)."""
    from deckgen.pdf.images import Images
    from deckgen.pipeline.building import run_build
    from deckgen.pipeline.settings import with_saved_offset

    press = {"paper": paper, "layout": layout, "flip": flip, "bleed": bleed, "offset": offset, "margin": margin}
    cards = {"players": players, "roster": roster, "only": only, "skip": skip, "changed_since": changed_since}
    reading = {"allow": allow, "map": mapping, "sheet": sheet, "language": language, "look": look}
    options, images = options_from(**press, **cards, **reading, ink=ink, draft=draft), Images()

    def once() -> "Result":
        with Meter() as meter:
            return run_build(
                sources or (), output, options, meter, with_saved_offset if offset is None else None, images
            )

    if watch:
        from deckgen.cli.watching import keep_building

        keep_building(once, sources or (), [*filter(None, [roster]), *(allow or ())], output)
    else:
        show(once())


def check(
    sources: Sources = None,
    as_json: Annotated[bool, Option("--json", help="Print the problems as JSON.")] = False,
    paper: Paper = None,
    ink: Ink = "full",
    roster: Roster = None,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
    language: Language = None,
    look: Look = None,
) -> None:
    """Report every problem at once, without building."""
    from deckgen.pipeline.building import check

    if not show_check(
        check(
            *sources or (),
            options=options_from(
                paper=paper, ink=ink, roster=roster, allow=allow, language=language, look=look, map=mapping, sheet=sheet
            ),
        ),
        as_json,
    ):
        raise SystemExit(2)


def preview(
    source: Source,
    output: Folder = OUTPUT,
    ink: Ink = "full",
    roster: Roster = None,
    only: Only = None,
    skip: Skip = None,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
    language: Language = None,
    look: Look = None,
) -> None:
    """Write a picture of every card, with any faults marked."""
    from deckgen.exports.contact import preview

    options = options_from(
        ink=ink,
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
        result = preview(source, output=output, options=options, progress=meter)
    show(result)


def calibrate(
    output: Folder = OUTPUT,
    paper: Paper = None,
    flip: Flip = "long",
    landscape: Annotated[bool, Option("--landscape", help="For decks that print on landscape sheets.")] = False,
    offset: Offset = None,
    save: Annotated[bool, Option("--save", help="Keep --offset as the default of build.")] = False,
) -> None:
    """Write a page that shows how far your printer moves the backs."""
    from card_data.common.errors import refusal
    from deckgen.exports.calibration import calibrate
    from deckgen.pipeline.settings import save_offset

    options = options_from(paper=paper, flip=flip, offset=offset)
    if save and offset is None:
        raise refusal("--save needs the offset that you read.", "Add it, as in --offset 1.5,-0.5.")
    show(calibrate(output=output, options=options, landscape=landscape))
    if save:
        path = save_offset(options, landscape=landscape)
        say(f"Saved the offset in {path}. Duplex builds with this flip and orientation now use it.")
