"""A typeface as its file describes it, and the choice of one from a family for a weight and a slope."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from deckgen.text.fonts.font import Font, open_blob

REGULAR, SEMIBOLD, BOLD, BLACK = 400, 600, 700, 900
WEIGHTS = {"regular": REGULAR, "semibold": SEMIBOLD, "bold": BOLD, "black": BLACK}
_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _WIDER_FAMILY = 1, 4, 6, 16
_RESTRICTED, _MAY_EMBED, _NO_SUBSETS, _BITMAPS_ONLY = 0x2, 0xC, 0x100, 0x200
_USUAL_SLANT = -12


def folded(name: str) -> str:
    """A name without the case, spaces and hyphens that people vary."""
    return re.sub(r"[\s_-]", "", name).casefold()


class Typeface:
    """One face of a file. A variable one gives many fonts. `key` stands for its content.

    `path` is the file of one that was bundled or installed.
    """

    def __init__(self, face: hb.Face, key: str, path: Path | None = None) -> None:
        self.face, self.key, self.path = face, key, path
        self._fonts: dict[tuple[tuple[str, float], ...], Font] = {}

    @cached_property
    def family(self) -> str:
        return str(self.face.get_name(_WIDER_FAMILY) or self.face.get_name(_FAMILY) or "")

    @cached_property
    def full_name(self) -> str:
        return str(self.face.get_name(_FULL_NAME) or self.family or "this font")

    @cached_property
    def family_names(self) -> frozenset[str]:
        """Folded, in every language."""
        return self._names(_FAMILY, _WIDER_FAMILY)

    @cached_property
    def own_names(self) -> frozenset[str]:
        return self._names(_FULL_NAME, _POSTSCRIPT_NAME)

    def _names(self, *kinds: int) -> frozenset[str]:
        entries = (entry for entry in self.face.list_names() if entry.name_id in kinds)
        return frozenset(folded(self.face.get_name(entry.name_id, entry.language) or "") for entry in entries)

    @cached_property
    def _licence(self) -> int:
        return int.from_bytes(self.face.reference_table("OS/2").data[8:10])

    @property
    def embeddable(self) -> bool:
        """Where old fonts set several flags, the most generous holds."""
        restricted = self._licence & _RESTRICTED and not self._licence & _MAY_EMBED
        return not restricted and not self._licence & _BITMAPS_ONLY

    @cached_property
    def _plain(self) -> hb.Font:
        return hb.Font(self.face)

    @cached_property
    def _axes(self) -> dict[str, tuple[float, float]]:
        return {axis.tag: (axis.min_value, axis.max_value) for axis in self.face.axis_infos}

    @cached_property
    def width(self) -> float:
        """In percent of normal."""
        return self._within("wdth", 100) if "wdth" in self._axes else self._style(hb.StyleTag.WIDTH)

    def _style(self, tag: int) -> float:
        return float(self._plain.get_style_value(tag))

    def _within(self, axis: str, wanted: float) -> float:
        low, high = self._axes[axis]
        return max(low, min(high, wanted))

    def weight_near(self, wanted: float) -> float:
        return self._within("wght", wanted) if "wght" in self._axes else self._style(hb.StyleTag.WEIGHT)

    def slopes(self, wanted: bool) -> bool:
        """Whether it is italic, when it is as near to what is wanted as it can be."""
        if "ital" in self._axes:
            return self._within("ital", wanted) > 0
        if "slnt" in self._axes:
            return self._within("slnt", _USUAL_SLANT if wanted else 0) != 0
        return bool(self._style(hb.StyleTag.ITALIC) or self._style(hb.StyleTag.SLANT_ANGLE))

    def maps(self, character: str) -> bool:
        return bool(self._plain.get_nominal_glyph(ord(character)))

    def font(self, weight: float = REGULAR, italic: bool = False) -> Font:
        """The weight is always pinned, since a variable font's default may be its thinnest."""
        wanted = {"wght": weight, "wdth": 100, "ital": float(italic), "slnt": _USUAL_SLANT if italic else 0}
        location = tuple((axis, self._within(axis, value)) for axis, value in wanted.items() if axis in self._axes)
        if location not in self._fonts:
            name = self.face.get_name(_POSTSCRIPT_NAME) or self.full_name
            whole = bool(self._licence & _NO_SUBSETS)
            self._fonts[location] = Font(self.face, self.key, name, dict(location), whole, self.path)
        return self._fonts[location]


def has_readable_tags(face: hb.Face) -> bool:
    """uharfbuzz raises an error wherever it meets a table or an axis whose name is not text."""
    try:
        return all(tag.isascii() for tag in (*face.table_tags, *(axis.tag for axis in face.axis_infos)))
    except UnicodeDecodeError:
        return False


def open_typefaces(path: Path) -> list[Typeface]:
    """The faces of a bundled or installed file, which is read only as far as it is used. None if it is no font."""
    try:
        blob = open_blob(path)
        key = f"{path.name}.{path.stat().st_size}"
    except OSError:
        return []
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    return [
        Typeface(face, f"{key}.{face.index}", path) for face in faces if face.glyph_count and has_readable_tags(face)
    ]


def named(typefaces: Iterable[Typeface], name: str) -> list[Typeface]:
    """The family of that name, or else the one face."""
    wanted, known = folded(name), list(typefaces)
    family = [typeface for typeface in known if wanted in typeface.family_names]
    return family or [typeface for typeface in known if wanted in typeface.own_names]


def nearest(family: Sequence[Typeface], weight: float, italic: bool) -> Typeface:
    """Normal width comes first, then the slope, then the weight, as in CSS."""

    def distance(typeface: Typeface) -> tuple[float, ...]:
        off = typeface.weight_near(weight) - weight
        wrong_way = off < 0 if weight > 500 else off > 100
        return abs(typeface.width - 100), typeface.slopes(italic) != italic, wrong_way, abs(off)

    return min(family, key=distance)


class Choice(NamedTuple):
    """A font, and what must be imitated in it."""

    typeface: Typeface
    font: Font
    slanted: bool = False
    thickened: bool = False


def choose(family: Sequence[Typeface], weight: float, italic: bool) -> Choice:
    """The family's own style if it has one, and otherwise an imitation."""
    typeface = nearest(family, weight, italic)
    usual = nearest(family, REGULAR, italic).weight_near(REGULAR)
    thickened = weight > REGULAR and typeface.weight_near(weight) < usual + 100
    return Choice(typeface, typeface.font(weight, italic), italic and not typeface.slopes(italic), thickened)
