"""How a command declares its arguments and options, and those that several share."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar, get_args

if TYPE_CHECKING:
    from deckgen.pipeline.options import Options

Command = Callable[..., None]
_C = TypeVar("_C", bound=Command)


class Argument(NamedTuple):
    metavar: str
    help: str


class Option(NamedTuple):
    """With no `names`, it is named after its parameter. One that is on or off has no `metavar`."""

    metavar: str | None
    help: str
    names: tuple[str, ...] = ()


_SOURCE = "fastdraw, metatoy, ki, a TOML deck, a list (CSV, workbook, JSON, YAML) or a folder of pictures."
Source = Annotated[str, Argument("SOURCE", _SOURCE)]
Sources = Annotated[list[str] | None, Argument("[SOURCE]...", f"{_SOURCE} Default: the built-in kits.")]
Folder = Annotated[Path, Option("DIR", "The folder to write to.", ("--output", "-o"))]
OUTPUT = Path("output")

_Text, _Texts = str | None, list[str] | None
# Each is a field of `Options`: its type, its default, and how it is typed.
_SHARED: dict[str, tuple[Any, object, Option]] = {
    "paper": (
        _Text,
        None,
        Option("NAME", "a4, letter, legal, a3, a5, a6, tabloid, or such as 200x300mm. Default: your region's."),
    ),
    "layout": (str, "duplex", Option("duplex|fronts|fold|single", "How the cards go on pages.")),
    "flip": (str, "long", Option("long|short", "The edge that a two-sided sheet turns on.")),
    "bleed": (str, "0", Option("LENGTH", "Print this far past each card's edge, such as 3mm.")),
    "offset": (_Text, None, Option("X,Y", "Move the backs right and down, in mm. See calibrate.")),
    "margin": (str, "6.35mm", Option("LENGTH", "The edge of the paper that the printer cannot reach.")),
    "ink": (str, "full", Option("full|low", "low draws line art.")),
    "players": (int | None, None, Option("N", "Sets of per-player cards. Default: 2, or the roster's players.")),
    "roster": (Path | None, None, Option("FILE", "Fill in trackers and sheets from this roster.")),
    "only": (_Texts, None, Option("CODES", "Just these codes, groups or names, with commas between.")),
    "skip": (_Texts, None, Option("CODES", "Leave out these codes, groups or names.")),
    "changed_since": (Path | None, None, Option("OLD.pdf", "Just the cards that differ from it.")),
    "draft": (bool, False, Option(None, "Go on despite errors, and mark them on the cards.")),
    "allow": (list[Path] | None, None, Option("FOLDER", "Let the deck read this folder as well as its own.")),
    "map": (_Texts, None, Option("KEY=COLUMN", "Say what a list's columns are: name=Spell,text=Effect.")),
    "sheet": (_Texts, None, Option("NAME|all", "The sheets of a workbook to print, each as a group.")),
    "language": (_Text, None, Option("TAG", "The edition in this language, such as fr. See translate.")),
    "look": (_Text, None, Option("NAME", "trading, full-art, spell, item, party, or any other template.")),
}
CHOOSING = ("roster", "only", "skip")
LISTS = ("allow", "map", "sheet")
READING = (*LISTS, "language", "look")
_taken: dict[Command, tuple[str, ...]] = {}


def takes(*shared: str) -> Callable[[_C], _C]:
    """Gives a command these shared options. They reach it as `**given`, which is for `options_from`."""

    def note(command: _C) -> _C:
        _taken[command] = shared
        return command

    return note


class Parameter(NamedTuple):
    """`default` is `REQUIRED` if it has none."""

    name: str
    type: Any
    default: object
    typed: Argument | Option

    @property
    def flags(self) -> tuple[str, ...]:
        if isinstance(self.typed, Argument):
            return ()
        return self.typed.names or (f"--{self.name.replace('_', '-')}",)


REQUIRED = inspect.Parameter.empty


def parameters_of(command: Command) -> list[Parameter]:
    parameters = []
    for own in inspect.signature(command).parameters.values():
        if own.kind is not own.VAR_KEYWORD:
            kind, typed = get_args(own.annotation)
            parameters.append(Parameter(own.name, kind, own.default, typed))
    return parameters + [Parameter(name, *_SHARED[name]) for name in _taken.get(command, ())]


def options_from(**given: Any) -> "Options":
    from deckgen.pipeline.options import Options, local_paper

    if "paper" in given:
        given["paper"] = given["paper"] or local_paper()
    return Options(**{key: value for key, value in given.items() if value is not None})
