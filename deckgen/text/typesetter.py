"""The fonts and icons that one kit's words are set in."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from card_data.common.errors import InputError, Mistake, Problem, excerpt, suggest
from card_data.common.files import read_bytes
from card_data.model.places import KeyPath, Place
from card_data.model.templates import Family
from card_data.model.units import RGB
from card_data.reading.design import Design
from deckgen.drawing.face import Item
from deckgen.drawing.geometry import Rect
from deckgen.text.fonts import Cut, Font, builtin_font, cut, is_variable, user_font

# Draws an icon within a rectangle, in a colour.
Icon = Callable[[Rect, RGB], Item]
_WEIGHTS = {"regular": "Regular", "semibold": "Semibold", "bold": "Bold", "black": "Black"}
_LIGHTER = {"black": "semibold", "bold": "semibold"}


class Typesetter:
    """Reads each font once. `problems` collects what is wrong with them, and `files` those that were read.

    `icon` gives an icon by its name, or raises `Mistake`.
    """

    def __init__(self, design: Design, low_ink: bool, icon: Callable[[str], Icon]) -> None:
        self._design, self._kit, self._low_ink, self.icon = design, design.kit, low_ink, icon
        self.problems: list[Problem] = []
        self.files: set[Path] = set()
        self.cuts = cache(self._cuts)
        self._font = cache(self._read_font)

    def _cuts(self, names: tuple[str, ...], weight: str, italic: bool) -> tuple[Cut, ...]:
        """The fonts to try for each character, in order."""
        if self._low_ink:
            weight = _LIGHTER.get(weight, weight)
        chain = [self._user_cut(name, weight != "regular", italic) for name in (*names, *self._kit.deck.font)]
        style = _WEIGHTS[weight]
        if italic:
            # The italics hold Latin only, so Greek and Cyrillic come from the upright font, slanted.
            chain.append(cut(builtin_font(style.removeprefix("Regular") + "It")))
        return (*filter(None, chain), cut(builtin_font(style), italic))

    def _user_cut(self, name: str, bold: bool, italic: bool) -> Cut | None:
        family = self._design.fonts.get(name.lower())
        if family is None and "." not in name:
            fix = suggest(name, self._design.fonts) if self._design.fonts else "Name its .ttf file instead."
            message = f'There is no font "{excerpt(name)}" in [fonts].'
            self.problems.append(self._design.font_place(name).problem("font", message, fix))
            return None
        if family is None:
            font = self._font(name, None)
            return cut(font, italic, bold) if font else None
        style, is_bold, is_italic = _nearest_style(family, bold, italic)
        font = self._font(getattr(family, style), ("fonts", name.lower(), style))
        return cut(font, italic and not is_italic, bold and not is_bold) if font else None

    def _read_font(self, name: str, keys: KeyPath | None) -> Font | None:
        place: Place = self._kit.place(keys) if keys else self._design.font_place(name)
        try:
            path = self._kit.folders.find(name, place.source.path)
            self.files.add(path)
            font = user_font(read_bytes(path))
        except InputError as error:
            self.problems.extend(error.problems)
            return None
        except Mistake as error:
            self.problems.append(place.problem("font", f'The font "{excerpt(name, 80)}": {error.message}', error.fix))
            return None
        if is_variable(font):
            message = f'"{name}" is a variable font, and prints in its default weight only.'
            self.problems.append(place.warning("font", message, "Use its static .ttf files."))
        return font


def _nearest_style(family: Family, bold: bool, italic: bool) -> tuple[str, bool, bool]:
    for style, is_bold, is_italic in (("bold_italic", True, True), ("bold", True, False), ("italic", False, True)):
        if getattr(family, style) and is_bold <= bold and is_italic <= italic:
            return style, is_bold, is_italic
    return "regular", False, False
