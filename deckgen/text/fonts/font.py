"""One style of a typeface: which characters it has, the shapes of its glyphs, and a subset to embed."""

import re
import struct
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from card_data.common.errors import InputError, Problem
from deckgen.drawing import paths
from deckgen.drawing.glyphs import EM, Bitmap, Layer, Subset
from deckgen.drawing.memo import Memo
from deckgen.text.fonts.artwork import artwork, outline

# A PDF places each glyph itself, and needs none of these.
_UNUSED_TABLES = ("GSUB", "GPOS", "GDEF", "BASE", "MATH", "STAT", "kern", "vhea", "vmtx", "VORG", "VVAR")


def open_blob(path: Path) -> hb.Blob:
    """A file that is read only as far as it is used."""
    try:
        return hb.Blob.from_file_path(path)
    except hb.HarfBuzzError:
        return hb.Blob(path.read_bytes())  # on Windows, HarfBuzz cannot open every name


def _reopen(source: Path | bytes, index: int, *made_of: Any) -> "Font":
    return Font(hb.Face(open_blob(source) if isinstance(source, Path) else source, index), *made_of)


class Font:
    """`location` pins a variable font's axes. A font whose licence forbids subsets is embedded `whole`."""

    def __init__(
        self, face: hb.Face, key: str, name: str, location: dict[str, float], whole: bool, path: Path | None
    ) -> None:
        style = "".join(f"-{axis}{value:g}" for axis, value in location.items() if value and axis != "wdth")
        self.key, self._path, self._made_of = key + style, path, (key, name, location, whole, path)
        self.name = (re.sub(r"[^A-Za-z0-9.-]", "", name)[:60] or "Font") + style
        self.colored = bool(face.has_color_layers or face.has_color_paint or face.has_color_png)
        self.is_emoji = "emoji" in name.lower()
        self._face, self._location, self._whole = face, location, whole
        self.harfbuzz, self._exact = hb.Font(face), hb.Font(face)
        self.harfbuzz.scale = EM, EM
        self.harfbuzz.set_variations(location)
        self._exact.set_variations(location)
        self.has = cache(self._has)
        self.bare_widths = Memo(self._bare_width)
        self.ink = cache(self._ink)

    def __reduce__(self) -> tuple[object, ...]:
        """For another process, which opens a bundled or installed file for itself."""
        return _reopen, (self._path or self._face.blob.data, self._face.index, *self._made_of)

    def _has(self, character: str) -> bool:
        """Many display fonts map the letters that they lack to a blank, which would print as nothing."""
        glyph = self.harfbuzz.get_nominal_glyph(ord(character))
        if not glyph or unicodedata.category(character) == "Cc":
            return False
        if self.colored or not unicodedata.category(character).startswith(("L", "N", "P", "S")):
            return True
        extents = self._exact.get_glyph_extents(glyph)
        return bool(extents and extents.width) or character in "\u2800\u3164\u115f\u1160\uffa0"  # blank by design

    def _bare_width(self, character: str) -> float:
        """In ems, with no kerning."""
        glyph = self._exact.get_nominal_glyph(ord(character)) or 0
        return float(self._exact.get_glyph_h_advance(glyph) / self._face.upem)

    def _ink(self, glyph: int) -> tuple[int, int]:
        """The top and the bottom of a glyph."""
        extents = self.harfbuzz.get_glyph_extents(glyph)
        return (extents.y_bearing, extents.y_bearing + extents.height) if extents else (0, 0)

    def advance(self, glyph: int) -> int:
        return int(self.harfbuzz.get_glyph_h_advance(glyph))

    def outline(self, glyph: int) -> paths.Path:
        return outline(self.harfbuzz, glyph)

    def artwork(self, glyph: int) -> tuple[Layer, ...] | Bitmap:
        return artwork(self.harfbuzz, glyph)

    def _reduced(self, wanted: hb.SubsetInput) -> tuple[hb.Face, dict[int, int]]:
        """A static font with only what is wanted, and its glyphs' new numbers. Raises `InputError` for damage."""
        wanted.flags |= hb.SubsetFlags.DOWNGRADE_CFF2 | hb.SubsetFlags.NO_HINTING
        if self._face.has_var_data:
            wanted.pin_all_axes_to_default(self._face)
            for axis, value in self._location.items():
                wanted.pin_axis_location(self._face, axis, value)
        try:
            plan = hb.SubsetPlan(self._face, wanted)
            small = hb.Face(plan.execute().blob)
        except (RuntimeError, MemoryError):
            raise self._damage() from None
        return small, dict(plan.old_to_new_glyph_mapping.items())

    def _damage(self) -> InputError:
        message = f'The font "{self.name}" is damaged: its letters cannot be copied into a PDF.'
        return InputError(Problem("font", message, "Download it again, or use another font."))

    def as_file(self, characters: str) -> tuple[str, bytes]:
        """A font file that can set these characters, and the name of its family."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(hb.Set(map(ord, f"{characters} ")))
        small, _ = self._reduced(wanted)
        return small.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or "", small.blob.data

    def subset(self, glyphs: Collection[int]) -> Subset:
        """Raises `InputError` if the font turns out to be damaged."""
        wanted = hb.SubsetInput()
        wanted.glyph_set.update(hb.Set(range(self._face.glyph_count) if self._whole else glyphs))
        wanted.drop_table_tag_set.update(hb.Set(int.from_bytes(tag.encode()) for tag in _UNUSED_TABLES))
        wanted.flags = hb.SubsetFlags.CFF_IDENTITY_CHARSET | hb.SubsetFlags.NO_LAYOUT_CLOSURE
        small, ids = self._reduced(wanted)
        if not {"glyf", "CFF "}.intersection(small.table_tags) or not ids.keys() >= set(glyphs):
            raise self._damage()
        is_cff = "glyf" not in small.table_tags
        box = struct.unpack_from(">4h", self._face.reference_table("head").data, 36)
        left, bottom, right, top = (round(edge * EM / self._face.upem) for edge in box)
        extents = self.harfbuzz.get_font_extents("ltr")
        return Subset(
            small.reference_table("CFF ").data if is_cff else small.blob.data,
            is_cff,
            ids,
            (left, bottom, right, top),
            extents.ascender,
            extents.descender,
            self.harfbuzz.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT),
            self.harfbuzz.get_style_value(hb.StyleTag.SLANT_ANGLE),
        )
