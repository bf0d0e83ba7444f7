"""The arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

if TYPE_CHECKING:
    from deckgen.pipeline.options import Options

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


def options_from(**given: Any) -> "Options":
    from deckgen.pipeline.options import Options, local_paper

    if "paper" in given:
        given["paper"] = given["paper"] or local_paper()
    return Options(**{key: value for key, value in given.items() if value is not None})
