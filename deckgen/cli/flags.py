"""The arguments and options that several commands share."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Option

if TYPE_CHECKING:
    from deckgen.pipeline.options import Options

Command = Callable[..., None]
_C = TypeVar("_C", bound=Command)


_SOURCE = "A kit such as fastdraw or d20, a TOML deck, a list (CSV, workbook, JSON, YAML) or a folder of pictures."
Source = Annotated[str, Argument(metavar="SOURCE", help=_SOURCE)]
Sources = Annotated[list[str] | None, Argument(metavar="[SOURCE]...", help=f"{_SOURCE} Default: the built-in kits.")]
Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write to.")]
OUTPUT = Path("output")

_Text, _Texts = str | None, list[str] | None
# Each is a field of `Options`: its type, its default, and how it is typed.
_SHARED: dict[str, tuple[Any, object, Any]] = {
    "paper": (
        _Text,
        None,
        Option(
            metavar="NAME", help="a4, letter, legal, a3, a5, a6, tabloid, or such as 200x300mm. Default: your region's."
        ),
    ),
    "layout": (str, "duplex", Option(metavar="duplex|fronts|fold|single", help="How the cards go on pages.")),
    "flip": (str, "long", Option(metavar="long|short", help="The edge that a two-sided sheet turns on.")),
    "bleed": (str, "0", Option(metavar="LENGTH", help="Print this far past each card's edge, such as 3mm.")),
    "offset": (_Text, None, Option(metavar="X,Y", help="Move the backs right and down, in mm. See calibrate.")),
    "margin": (str, "6.35mm", Option(metavar="LENGTH", help="The edge of the paper that the printer cannot reach.")),
    "ink": (str, "full", Option(metavar="full|low", help="low draws line art.")),
    "players": (
        int | None,
        None,
        Option(metavar="N", help="Sets of per-player cards. Default: 2, or the roster's players."),
    ),
    "roster": (Path | None, None, Option(metavar="FILE", help="Fill in trackers and sheets from this roster.")),
    "only": (_Texts, None, Option(metavar="CODES", help="Just these codes, groups or names, with commas between.")),
    "copies": (int | None, None, Option(metavar="N", help="At most this many of each card.")),
    "skip": (_Texts, None, Option(metavar="CODES", help="Leave out these codes, groups or names.")),
    "changed_since": (_Text, None, Option(metavar="OLD", help="Just the cards that differ from this PDF or version.")),
    "version": (
        _Text,
        None,
        Option(metavar="NAME", help="Remember this build by a name, for changes to compare with."),
    ),
    "draft": (bool, False, Option("--draft", help="Go on despite errors, and mark them on the cards.")),
    "allow": (
        list[Path] | None,
        None,
        Option(metavar="FOLDER", help="Let the deck read this folder as well as its own."),
    ),
    "map": (_Texts, None, Option(metavar="KEY=COLUMN", help="Say what a list's columns are: name=Spell,text=Effect.")),
    "sheet": (_Texts, None, Option(metavar="NAME|all", help="The sheets of a workbook to print, each as a group.")),
    "language": (_Text, None, Option(metavar="TAG", help="The edition in this language, such as fr. See translate.")),
    "look": (_Text, None, Option(metavar="NAME", help="trading, full-art, spell, item, party, or any other template.")),
}
CHOOSING = ("roster", "only", "skip")
LISTS = ("allow", "map", "sheet")
READING = (*LISTS, "language", "look")


def takes(*shared: str) -> Callable[[_C], _C]:
    """Gives a command these shared options. They reach it as `**given`, which is for `options_from`."""

    def extend(command: _C) -> _C:
        parameters = [own for own in signature(command).parameters.values() if own.kind is not own.VAR_KEYWORD]
        for name in shared:
            kind, default, option = _SHARED[name]
            parameters.append(
                Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])
            )
        vars(command)["__signature__"] = Signature(parameters)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return extend


def options_from(**given: Any) -> "Options":
    from deckgen.pipeline.options import Options, local_paper

    if "paper" in given:
        given["paper"] = given["paper"] or local_paper()
    return Options(**{key: value for key, value in given.items() if value is not None})
