"""What layout draws with: a kit's fonts and pictures, and a note of what goes wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.common.files import read_bytes
from card_data.model.builtin import HOME
from card_data.model.kit import Kit
from card_data.model.places import KeyPath
from card_data.model.templates import Family
from card_data.model.units import RGB
from card_data.reading.design import Design, read_design
from card_data.wording.fields import Scope
from deckgen.art.raster import ArtError, Raster, read_raster
from deckgen.art.vector import Vector, is_svg, read_svg
from deckgen.drawing.colors import GREY, read_color
from deckgen.drawing.face import Rect
from deckgen.pdf.fonts import Cut, Font, builtin_font, cut, is_variable, user_font

if TYPE_CHECKING:
    from deckgen.layout.fighters import Seat

_WEIGHTS = {"regular": "Regular", "semibold": "Semibold", "bold": "Bold", "black": "Black"}
_LIGHTER = {"black": "semibold", "bold": "semibold"}


@cache
def builtin_icons() -> dict[str, Path]:
    """Small icons go by their own names, and pictograms by `folder/name`."""
    paths = sorted((HOME / "art").glob("*/*.svg"))
    return {f"{path.parent.name}/{path.stem}".removeprefix("icons/"): path for path in paths}


class Studio:
    """One kit's fonts and pictures, each read once. `files` collects every file that was read."""

    def __init__(self, kit: Kit, low_ink: bool, seats: "tuple[Seat, ...]", problems: list[Problem]) -> None:
        self.kit, self.low_ink, self.seats, self.problems = kit, low_ink, seats, problems
        self.design: Design = read_design(kit, problems)
        self.files: set[Path] = set()
        self.bleeds = False  # whether anything runs to a card's edge
        self.cuts = cache(self._cuts)
        self.icon = cache(self._icon)
        self.picture = cache(self._picture)
        self._font = cache(self._read_font)

    def _picture(self, name: str, beside: Path) -> Vector | Raster:
        """The picture that the file `beside` names. Raises `ArtError`."""
        try:
            path = self.kit.folders.find(name, beside)
            self.files.add(path)
            data = read_bytes(path)
        except InputError as error:
            raise ArtError(f'"{name}": {error.problems[0].message} {error.problems[0].fix}') from None
        except ValueError as error:
            raise ArtError(str(error)) from None
        try:
            return read_svg(data, name) if is_svg(data) else read_raster(data, name)
        except ArtError as error:
            raise ArtError(f'"{name}": {error}') from None

    def _icon(self, name: str) -> Vector | Raster:
        """An icon of the kit's, or a built-in one. Raises `ArtError`."""
        if name in self.design.icons:
            return self.picture(self.design.icons[name], self.kit.place(("icons", name)).source.path)
        if name not in builtin_icons():
            fix = suggest(name, [*self.design.icons, *sorted(builtin_icons(), key=lambda known: "/" in known)])
            raise ArtError(f'There is no icon "{excerpt(name)}". {fix}')
        return read_svg(builtin_icons()[name].read_bytes(), name)

    def _cuts(self, names: tuple[str, ...], weight: str, italic: bool) -> tuple[Cut, ...]:
        """The fonts to try for each character, in order."""
        if self.low_ink:
            weight = _LIGHTER.get(weight, weight)
        chain = [self._user_cut(name, weight != "regular", italic) for name in (*names, *self.kit.deck.font)]
        style = _WEIGHTS[weight]
        if italic:
            # The italics hold Latin only, so Greek and Cyrillic come from the upright font, slanted.
            chain.append(cut(builtin_font(style.removeprefix("Regular") + "It")))
        return (*filter(None, chain), cut(builtin_font(style), italic))

    def _user_cut(self, name: str, bold: bool, italic: bool) -> Cut | None:
        family, keys = self.design.fonts.get(name.lower()), ("fonts", name.lower())
        if family is None:
            keys = ("deck", "font")
            if "." not in name:
                fix = suggest(name, self.design.fonts) if self.design.fonts else "Name its .ttf file instead."
                self.problems.append(
                    self.kit.problem(keys, "font", f'There is no font "{excerpt(name)}" in [fonts].', fix)
                )
                return None
            family = Family.model_construct(regular=name)
        styles = [
            ("bold_italic", True, True),
            ("bold", True, False),
            ("italic", False, True),
            ("regular", False, False),
        ]
        style, is_bold, is_italic = next(
            s for s in styles if s[0] == "regular" or (getattr(family, s[0]) and s[1] <= bold and s[2] <= italic)
        )
        font = self._font(getattr(family, style), (*keys, style))
        return cut(font, italic and not is_italic, bold and not is_bold) if font else None

    def _read_font(self, name: str, keys: KeyPath) -> Font | None:
        try:
            # A box may name a font too, and the file is then beside the one that wrote that box.
            writers = [
                layer.path for layer in self.kit.layers if keys[0] == "deck" and Path(name).name in str(layer.data)
            ]
            path = self.kit.folders.find(name, writers[-1] if writers else self.kit.place(keys).source.path)
            self.files.add(path)
            font = user_font(read_bytes(path))
        except InputError as error:
            self.problems.extend(error.problems)
            return None
        except ValueError as error:
            self.problems.append(self.kit.problem(keys, "font", f'The font "{excerpt(name, 80)}": {error}', ""))
            return None
        if is_variable(font):
            message = f'"{name}" is a variable font, and prints in its default weight only.'
            self.problems.append(self.kit.problem(keys, "font", message, "Use its static .ttf files.", warning=True))
        return font


class Fault(NamedTuple):
    """A problem within one face. `box` is the box that has it, and `field` the card key to blame, if any."""

    kind: str
    message: str
    fix: str
    warning: bool
    box: str
    field: str
    rect: Rect | None


@dataclass(slots=True)
class Pen:
    """The layout of one face. `box`, `source` (a field) and `rect` say what is being drawn, for any fault."""

    studio: Studio
    scope: Scope
    # The file that wrote a field, or else the given box: art is found from there.
    folder_of: Callable[[str, str], Path]
    faults: list[Fault] = field(default_factory=list)
    box: str = ""
    source: str = ""
    rect: Rect | None = None

    def fault(self, kind: str, message: str, fix: str = "", warning: bool = False) -> None:
        self.faults.append(Fault(kind, message, fix, warning, self.box, self.source, self.rect))

    def color(self, written: str) -> RGB | None:
        """A colour as a template writes it, such as `{color} 15%`."""
        text = self.scope.fill(written, "")
        try:
            # `{tone} 15%` with no tone is no colour.
            return None if text[:1] == " " and written[:1] == "{" else read_color(text)
        except ValueError as error:
            self.fault("value", str(error))
            return GREY
