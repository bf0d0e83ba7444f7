"""A card's picture: a file inside its kit's folder, a built-in one, or an icon from a pack."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from card_data.common import limits
from card_data.common.errors import Mistake
from card_data.common.files import read_bytes
from card_data.common.folders import folders_for
from card_data.model.builtin import HOME
from card_data.model.design.icon_packs import Pack, folder_of, in_packs, names_of, tidy_name
from card_data.model.kit import Kit

_SVG = "image/svg+xml"
_TYPES = {".svg": _SVG, ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".webp": "image/webp"}
_TYPES |= {".gif": "image/gif", ".bmp": "image/bmp"}
_STOCK = HOME / "art"
_SECOND_TONE = b'"#999"'  # in the built-in pictures, this stands for a tint of the card's colour
_BESIDE = "icons"

Source = Path | tuple[Pack, str]


class Picture(NamedTuple):
    """`color` is the card's, in which an icon is drawn."""

    source: Source
    color: str

    def read(self) -> tuple[bytes, str]:
        """Its bytes and their media type. Raises `InputError`."""
        if not isinstance(self.source, Path):
            return _glyph(*self.source, self.color), _SVG
        kind = _TYPES[self.source.suffix.lower()]
        if kind != _SVG:
            return read_bytes(self.source), kind
        data = read_bytes(self.source, limits.SVG_BYTES).replace(b"currentColor", self.color.encode())
        if self.source.is_relative_to(_STOCK):
            data = data.replace(_SECOND_TONE, f'"{self.color}66"'.encode())
        return data, kind


def own_file(name: str, written_in: Path) -> Path | None:
    """A picture inside the folder of the file that names it, with links followed."""
    try:
        path = folders_for(written_in, ()).find(name, written_in).resolve()
    except Mistake:
        return None
    return path if path.suffix.lower() in _TYPES else None


def icon(kit: Kit, written: str) -> Source | None:
    """What an icon's name stands for, in the order that the printed card looks."""
    return next(filter(None, _icons(kit, written)), None) if written else None


def _icons(kit: Kit, written: str) -> Iterator[Source | None]:
    name, table = tidy_name(written), kit.tables.get("icons")
    own = {key: value for key, value in table.items() if isinstance(value, str)} if isinstance(table, dict) else {}
    if written in own:
        yield own_file(own[written], kit.place(("icons", written)).source.path)
    yield own_file(written, kit.path)
    for key, folder in own.items():
        yield from _in_folder(folder, name.removeprefix(f"{tidy_name(key)}/"), kit.place(("icons", key)).source.path)
    if re.fullmatch(r"[\w-]+(/[\w-]+)?", name):
        yield from (path for path in (_STOCK / f"{name}.svg", _STOCK / "icons" / f"{name}.svg") if path.is_file())
    yield from _in_folder(_BESIDE, name.removeprefix(f"{_BESIDE}/"), kit.path)
    yield in_packs(name)


def _in_folder(folder: str, name: str, written_in: Path) -> Iterator[Path | None]:
    return (own_file(f"{folder}/{name}{suffix}", written_in) for suffix in _TYPES)


def _glyph(pack: Pack, name: str, color: str) -> bytes:
    folder = folder_of(pack)
    assert folder is not None
    with TTFont(folder / "fonts" / pack.font, lazy=True) as font:
        glyphs = font.getGlyphSet()
        outline, extent = SVGPathPen(glyphs), BoundsPen(glyphs)
        for pen in (outline, extent):
            glyphs[font.getBestCmap()[names_of(pack)[name]]].draw(pen)
    left, bottom, right, top = extent.bounds or (0, 0, 1, 1)
    margin = (top - bottom) / 6
    box = f"{left - margin:g} {-top - margin:g} {right - left + 2 * margin:g} {top - bottom + 2 * margin:g}"
    path = f'<path fill="{color}" transform="scale(1 -1)" d="{outline.getCommands()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{path}</svg>'.encode()
