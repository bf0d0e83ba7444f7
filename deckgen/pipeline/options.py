"""The choices of a build, as a user gives them and as numbers."""

import locale
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from card_data.common import limits
from card_data.common.errors import Mistake, Problem, excerpt, raise_errors, suggest
from card_data.model.units import MM, PAPERS, parse_length, parse_points, parse_size
from deckgen.drawing.geometry import MOST_BLEED
from deckgen.impose.press import Press

T = TypeVar("T")
LAYOUTS = ("duplex", "fronts", "fold", "single")
PARTIAL = ("only", "copies", "changed_since")
MOST_OFFSET = 10 * MM
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "DO", "SV", "NI")


@dataclass(frozen=True, kw_only=True)
class Options:
    """One field for each option of `deckgen build`, with the same meaning. A bare number is in millimetres.

    Unlike the command, this never reads the locale or a saved offset.
    """

    paper: str = "a4"
    layout: str = "duplex"
    flip: str = "long"
    bleed: str | float = 0
    offset: str | tuple[float, float] = (0, 0)
    margin: str | float = 6.35
    ink: str = "full"
    players: int | None = None
    roster: str | Path | None = None
    only: Sequence[str] = ()
    copies: int | None = None
    skip: Sequence[str] = ()
    changed_since: str | Path | None = None
    draft: bool = False
    allow: Sequence[str | Path] = ()
    map: str | Sequence[str] = ()
    sheet: str | Sequence[str] = ()
    language: str | None = None
    look: str | None = None
    version: str | None = None


def is_partial(options: Options) -> bool:
    """Whether it asks for a few of the cards. Their file must not replace the whole deck's, and has no sheets."""
    return any(getattr(options, key) for key in PARTIAL)


def local_paper() -> str:
    """The paper that the user's region buys."""
    names = [os.environ.get(key, "") for key in ("LC_ALL", "LC_PAPER", "LANG")]
    if os.name == "nt":
        import ctypes

        names.append(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), ""))  # type: ignore[attr-defined]
    country = re.match(r"[a-z]+[_-]([A-Z]{2})", next(filter(None, names), ""))
    return "letter" if country and country[1] in _LETTER_COUNTRIES else "a4"


def read_offset(given: str | tuple[float, float]) -> tuple[float, float]:
    """An offset in points. Raises `Mistake`."""
    parts = re.split(r"\s*;\s*" if ";" in given else r"\s*,\s*|\s+", given.strip()) if isinstance(given, str) else given
    if len(parts) != 2:
        raise Mistake(f'"{excerpt(given)}" is not two numbers.', "Write millimetres right, then down: 1.5,-0.5.")
    x, y = (parse_length(part if isinstance(part, str) else f"{part:f}") for part in parts)
    if x.share or y.share or max(abs(x.points), abs(y.points)) > MOST_OFFSET + 1e-6:
        raise Mistake(f"It is past the limit of {MOST_OFFSET / MM:g} mm.", "Check the paper size and the flip edge.")
    return x.points, y.points


def read_press(options: Options) -> Press:
    """Check every option. Raises `InputError`."""
    problems: list[Problem] = []

    def read(name: str, parse: Callable[[], T], fallback: T) -> T:
        try:
            return parse()
        except Mistake as error:
            problems.append(Problem("option", f"--{name}: {error.message}", error.fix))
            return fallback

    def choice(name: str, given: str, choices: Sequence[str]) -> str:
        if given.lower() not in choices:
            problems.append(Problem("option", f'--{name} cannot be "{excerpt(given)}".', suggest(given, choices)))
        return given.lower()

    def length(given: str | float) -> float:
        return parse_points(given if isinstance(given, str) else f"{given:f}")

    paper = read("paper", lambda: parse_size(options.paper, PAPERS), (1.0, 1.0))
    name = options.paper.strip().title() if options.paper.strip().lower() in PAPERS else options.paper.strip()
    press = Press(
        (min(paper), max(paper)),
        name,
        choice("layout", options.layout, LAYOUTS),
        choice("flip", options.flip, ("long", "short")),
        read("bleed", lambda: length(options.bleed), 0.0),
        read("offset", lambda: read_offset(options.offset), (0.0, 0.0)),
        read("margin", lambda: length(options.margin), 0.0),
    )
    choice("ink", options.ink, ("full", "low"))
    if 0 < press.bleed < MM / 2 and not str(options.bleed)[-1].isalpha():
        problems.append(
            Problem("option", f"--bleed {options.bleed} may be meant as inches.", "Add its unit: in or mm.")
        )
    if press.bleed > MOST_BLEED + 1e-6:
        problems.append(Problem("limit", f"--bleed is past the limit of {MOST_BLEED / MM:g} mm.", "3mm is usual."))
    if options.players is not None and not 1 <= options.players <= limits.PLAYERS:
        problems.append(
            Problem("limit", f"--players runs from 1 to the limit of {limits.PLAYERS}.", "Use one of those.")
        )
    if options.copies is not None and options.copies < 1:
        problems.append(Problem("option", "--copies must be 1 or more.", "Leave it out to print them all."))
    raise_errors(problems)
    return press
