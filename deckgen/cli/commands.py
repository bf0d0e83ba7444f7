"""The `deckgen` command. Each subcommand imports only what it needs."""

import gc
import json
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from card_data.common import console
from card_data.common.errors import Problem
from deckgen.cli.meter import Meter
from deckgen.cli.report import say, show, show_check

if TYPE_CHECKING:
    from deckgen.pipeline.batch import Result
    from deckgen.pipeline.options import Options

app = typer.Typer(
    help="Print-ready cards from TOML or a spreadsheet. To start: deckgen build, or deckgen new my-deck.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_SOURCE = "fastdraw, metatoy, ki, a TOML deck, a list (CSV, workbook, JSON, YAML) or a folder of pictures."
Source = Annotated[str, Argument(metavar="SOURCE", help=_SOURCE)]
Sources = Annotated[list[str] | None, Argument(metavar="[SOURCE]...", help=f"{_SOURCE} Default: the three kits.")]
Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
Paper = Annotated[
    str | None, Option(help="a4, letter, legal, a3, a5, a6, tabloid, or such as 200x300mm. Default: your region's.")
]
Flip = Annotated[str, Option(metavar="long|short", help="The edge that a two-sided sheet turns on.")]
Bleed = Annotated[str, Option(metavar="LENGTH", help="Print this far past each card's edge, such as 3mm.")]
Offset = Annotated[str | None, Option(metavar="X,Y", help="Move the backs right and down, in mm. See calibrate.")]
Margin = Annotated[str, Option(metavar="LENGTH", help="The edge of the paper that the printer cannot reach.")]
Ink = Annotated[str, Option(metavar="full|low", help="low draws line art.")]
Players = Annotated[
    int | None, Option(metavar="N", help="Sets of per-player cards. Default: 2, or the roster's players.")
]
Roster = Annotated[Path | None, Option(metavar="FILE", help="Fill in trackers and sheets from this roster.")]
Only = Annotated[
    list[str] | None, Option(metavar="CODES", help="Just these codes, groups or names, with commas between.")
]
Skip = Annotated[list[str] | None, Option(metavar="CODES", help="Leave out these codes, groups or names.")]
Allow = Annotated[list[Path] | None, Option(metavar="FOLDER", help="Let the deck read this folder as well as its own.")]
Map = Annotated[
    list[str] | None,
    Option("--map", metavar="KEY=COLUMN", help="Say what a list's columns are: name=Spell,text=Effect."),
]
Sheet = Annotated[
    list[str] | None, Option(metavar="NAME|all", help="The sheets of a workbook to print, each as a group.")
]
Language = Annotated[str | None, Option(metavar="TAG", help="The edition in this language, such as fr. See translate.")]
Look = Annotated[
    str | None, Option(metavar="NAME", help="trading, full-art, spell, item, party, or any other template.")
]
OUTPUT = Path("output")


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


def command(function: Callable[..., None]) -> Callable[..., None]:
    """A subcommand whose every failure is a message, not a traceback."""

    @wraps(function)
    def guarded(**arguments: Any) -> None:
        console.run(lambda: function(**arguments))

    return app.command()(guarded)


def _options(**given: Any) -> "Options":
    from deckgen.pipeline.options import Options, local_paper

    if "paper" in given:
        given["paper"] = given["paper"] or local_paper()
    return Options(**{key: value for key, value in given.items() if value is not None})


@command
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
    options, images = (
        _options(
            **press, **cards, ink=ink, draft=draft, allow=allow, language=language, look=look, map=mapping, sheet=sheet
        ),
        Images(),
    )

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


@command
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
            options=_options(
                paper=paper, ink=ink, roster=roster, allow=allow, language=language, look=look, map=mapping, sheet=sheet
            ),
        ),
        as_json,
    ):
        raise SystemExit(2)


@command
def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make it in.")],
    kit: Annotated[
        str | None,
        Option("--from", metavar="KIT|LOOK|LIST", help="Start from a kit, a look or a list."),
    ] = None,
    mapping: Map = None,
    sheet: Sheet = None,
) -> None:
    """Make a commented starter deck."""
    from deckgen.exports.starter import new

    show(new(folder, kit, options=_options(map=mapping, sheet=sheet)))


@command
def fetch(
    source: Annotated[str, Argument(metavar="SOURCE|URL", help="A list or a deck, or the web address of a list.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="DIR", help="Where to save. Default: beside the list, or here.")
    ] = None,
    allow_private: Annotated[
        bool, Option("--allow-private", help="Fetch from this computer and private networks too.")
    ] = False,
    allow: Allow = None,
    mapping: Map = None,
    sheet: Sheet = None,
) -> None:
    """Save a published Google Sheet, and the pictures that a list gives as web addresses."""
    from deckgen.fetching.saving import fetch

    options = _options(allow=allow, map=mapping, sheet=sheet)
    with Meter() as meter:
        result = fetch(source, output=output, options=options, allow_private=allow_private, progress=meter)
    if result.outputs:
        show(result)
    else:
        say("\n".join(problem.message for problem in result.problems))


@command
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

    options = _options(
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


@command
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
    options = _options(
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


@command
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

    options = _options(paper=paper, flip=flip, offset=offset)
    if save and offset is None:
        raise refusal("--save needs the offset that you read.", "Add it, as in --offset 1.5,-0.5.")
    show(calibrate(output=output, options=options, landscape=landscape))
    if save:
        path = save_offset(options, landscape=landscape)
        say(f"Saved the offset in {path}. Duplex builds with this flip and orientation now use it.")


@command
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

    options = _options(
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


@command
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
            options=_options(
                players=players, skip=skip, allow=allow, language=language, look=look, map=mapping, sheet=sheet
            ),
            progress=meter,
        )
    show(result)


@command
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

    show(translate(source, language, options=_options(look=look, allow=allow, map=mapping, sheet=sheet)))


@command
def icons(
    words: Annotated[list[str] | None, Argument(metavar="[WORD]...", help="Default: list the built-in icons.")] = None,
    picture: Annotated[bool, Option("--picture", help="Also write a picture of them.")] = False,
    deck: Annotated[str | None, Option(metavar="SOURCE", help="Search this deck's own icons too.")] = None,
    output: Folder = OUTPUT,
    allow: Allow = None,
) -> None:
    """Find icons by a word."""
    from deckgen.cli.icon_list import show_icons

    show_icons(" ".join(words or ()), deck, output if picture or output != OUTPUT else None, allow or ())


@command
def schema() -> None:
    """Print the JSON Schema of a deck file, for editors."""
    from card_data.reading.schema import schema

    print(json.dumps(schema(), indent=2))


def _parse_and_run() -> None:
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
    try:
        console.run(_parse_and_run)
    finally:
        gc.freeze()
