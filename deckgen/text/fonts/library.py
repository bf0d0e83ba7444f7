"""Finds the fonts that a kit names: a family from `[fonts]`, a file, or a family by its own name."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, Problem, closest, excerpt
from card_data.common.files import FONT_ENDINGS, read_bytes
from card_data.model.design.templates import Family
from card_data.model.places import Place
from card_data.reading.design import Design
from deckgen.text.fonts import bundled, installed
from deckgen.text.fonts.files import check_licence, read_font
from deckgen.text.fonts.typeface import BOLD, REGULAR, Choice, Typeface, choose, folded, named
from deckgen.text.scripts.properties import HAN_REGIONS

_MOST_BESIDE = 200  # font files in a deck's folder that are searched for a family
_STYLES = (("bold_italic", True, True), ("bold", True, False), ("italic", False, True))


class Library:
    """Reads each font once. `problems` collects what is wrong with them, and `files` those that were read."""

    def __init__(self, design: Design) -> None:
        self._design, self._kit = design, design.kit
        self.problems: list[Problem] = []
        self.files: set[Path] = set()
        self._faces = cache(self._find)

    @cached_property
    def installed(self) -> list[Typeface]:
        return installed.scan()

    def choice(self, name: str, weight: int, italic: bool, han: Callable[[], str]) -> Choice | None:
        """The font for a name in a `font` key, or None if it has a problem. `han` gives a key of `HAN_REGIONS`."""
        family = self._design.fonts.get(name.lower())
        if family is None:
            style, is_bold, is_italic, written, keys = "", False, False, name, None
        else:
            style, is_bold, is_italic = _nearest_style(family, weight > REGULAR, italic)
            written, keys = getattr(family, style), ("fonts", name.lower(), style)
        if not (faces := self._faces(written, keys)):
            return None
        choice = choose(_one_family(faces, han), max(weight, BOLD) if is_bold else weight, italic)
        # The deck's word for a file's style counts for more than the file's own.
        choice = choice._replace(slanted=choice.slanted and not is_italic, thickened=choice.thickened and not is_bold)
        try:
            check_licence(choice.typeface)
        except Mistake as error:
            self._report(written, keys, error)
            return None
        return choice

    def is_stock(self, name: str) -> bool:
        """Whether only a ready-made template names it."""
        place = self._design.font_place(name)
        is_unnamed = place.keys == ("deck", "font") and name not in self._kit.deck.font
        return is_unnamed or self._design.is_stock(place)

    def has_family(self, name: str) -> bool:
        if name.lower() in self._design.fonts:
            return True
        beside = self._place(name, None).source.path
        try:
            return not _is_file_name(name, beside) and any(face.embeddable for face in self._family(name, beside))
        except Mistake:
            return False

    def _place(self, name: str, keys: tuple[str, ...] | None) -> Place:
        return self._kit.place(keys) if keys else self._design.font_place(name)

    def _report(self, name: str, keys: tuple[str, ...] | None, error: Mistake) -> None:
        problem = self._place(name, keys).problem("font", f'The font "{excerpt(name, 80)}": {error.message}', error.fix)
        if problem not in self.problems:
            self.problems.append(problem)

    def _find(self, name: str, keys: tuple[str, ...] | None) -> Sequence[Typeface]:
        beside = self._place(name, keys).source.path
        try:
            return self._in_file(name, beside) if _is_file_name(name, beside) else self._family(name, beside)
        except InputError as error:
            self.problems.extend(error.problems)
        except Mistake as error:
            self._report(name, keys, error)
        return ()

    def _in_file(self, name: str, beside: Path) -> Sequence[Typeface]:
        """`Songs.ttc#Song Light` picks from a collection."""
        file, member = name, ""
        if "#" in name and name.rpartition("#")[0].lower().endswith(FONT_ENDINGS):
            file, _, member = name.rpartition("#")
        path = self._kit.folders.find(file, beside)
        self.files.add(path)
        faces = read_font(read_bytes(path, limits.FONT_BYTES))
        if member and not named(faces, member):
            held = ", ".join(dict.fromkeys(excerpt(face.full_name) for face in faces))
            raise Mistake(f'It holds no "{excerpt(member)}".', f"Use one of: {held}.")
        return named(faces, member) if member else faces

    def _family(self, name: str, beside: Path) -> Sequence[Typeface]:
        """Files that travel with the deck come first, then the bundled fonts, then the machine's."""
        is_ready_made = name in bundled.FAMILIES and self.is_stock(name)
        nearby = {} if is_ready_made else dict(self._beside(beside, name))
        if found := named(nearby, name):
            self.files.update(nearby[face] for face in found)
            return found
        if found := named(bundled.by_name(name), name) or named(self.installed, name):
            return found
        known = [*self._design.fonts, *(face.family for face in (*nearby, *self.installed)), *bundled.FAMILIES]
        match = closest(name, known)
        fix = f'Did you mean "{match}"?' if match else "Install it, or put its file in the deck's folder."
        raise Mistake("No font of that name is installed, beside the deck, or in [fonts].", fix)

    def _beside(self, source: Path, family: str) -> Iterator[tuple[Typeface, Path]]:
        """The faces in a file's own folder, and anywhere in its `fonts` folder."""
        for name in _font_names(source.parent)[:_MOST_BESIDE]:
            if name.lower().endswith((".woff", ".woff2")) and folded(family) not in folded(name):
                continue  # these are slow to unpack
            # A faulty file is an error only if the deck names it.
            with suppress(Mistake, InputError):
                path = self._kit.folders.find(name, source)
                yield from ((face, path) for face in read_font(read_bytes(path, limits.FONT_BYTES)))


def _font_names(home: Path) -> list[str]:
    names = []
    for folder, inner, files in os.walk(home):
        if Path(folder) == home:
            inner[:] = [name for name in inner if name.lower() in ("font", "fonts")]
        inner.sort()
        names += [
            os.path.relpath(Path(folder, file), home) for file in sorted(files) if file.lower().endswith(FONT_ENDINGS)
        ]
    return names


def _is_file_name(name: str, beside: Path) -> bool:
    """A family's name may have a dot in it too, as "Dr. Sugiyama" has."""
    ending = name.rpartition("#")[0] or name
    if "/" in name or "\\" in name or ending.lower().endswith(FONT_ENDINGS) or not name.isprintable():
        return True
    suffix = Path(name).suffix[1:]
    return (suffix.isalpha() and len(suffix) <= 5) or os.path.isfile(beside.parent / name)


def _one_family(faces: Sequence[Typeface], han: Callable[[], str]) -> Sequence[Typeface]:
    """A collection's first family, or the one for the deck's language if it has one for each region."""
    families = list(dict.fromkeys(face.family for face in faces))
    if len(families) == 1:
        return faces
    regional = [family for family in families if family.rpartition(" ")[2] in HAN_REGIONS.values()]
    suited = [family for family in regional if family.endswith(HAN_REGIONS[han()])]
    return [face for face in faces if face.family == (suited or families)[0]]


def _nearest_style(family: Family, bold: bool, italic: bool) -> tuple[str, bool, bool]:
    for style, is_bold, is_italic in _STYLES:
        if getattr(family, style) and is_bold <= bold and is_italic <= italic:
            return style, is_bold, is_italic
    return "regular", False, False
