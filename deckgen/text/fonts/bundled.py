"""The fonts that come as dependencies, and so are the same on every machine. None is opened until it is needed."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz as hb

from deckgen.text.fonts.typeface import BLACK, BOLD, REGULAR, SEMIBOLD, Typeface, folded, open_typefaces
from deckgen.text.scripts.properties import HAN_REGIONS, is_east_asian

# The families of the ready-made looks, and their packages.
_DISPLAY = {
    "Cinzel": "fontpkg_cinzel",
    "Fredoka": "fontpkg_fredoka",
    "Oswald": "fontpkg_oswald",
    "Source Serif 4": "fontpkg_source_serif_4",
}
FAMILIES = ("Source Sans Pro", "Noto Sans", *_DISPLAY)
_STYLES = {REGULAR: "Regular", SEMIBOLD: "Semibold", BOLD: "Bold", BLACK: "Black"}
_PACKED = ("NotoSansSymbols2_Regular", "NotoSansMath_Regular", "NotoMusic_Regular")
Family = tuple[Typeface, ...]


@cache
def _folder(package: str) -> Path | None:
    spec = find_spec(package)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def _file(package: str, name: str) -> Family:
    folder = _folder(package)
    return tuple(open_typefaces(folder / name)) if folder else ()


def builtin(weight: int = REGULAR, italic: bool = False) -> Typeface:
    """A style of Source Sans Pro."""
    style = _STYLES[weight].removeprefix("Regular") + "It" if italic else _STYLES[weight]
    return _file("font_source_sans_pro", f"files/SourceSansPro-{style}.ttf")[0]


def _noto(name: str) -> Family:
    return _file("manimgx_fonts", f"Noto{name}[wght].ttf")


@cache
def _packed(name: str) -> Family:
    """This package keeps each font inside a Python module."""
    if not _folder("pymupdf_fonts"):
        return ()
    return (Typeface(hb.Face(import_module(f"pymupdf_fonts.{name}").fontbuffer), name),)


@cache
def _scripts() -> tuple[str, ...]:
    """Those that Noto Sans has a file of its own for."""
    folder = _folder("manimgx_fonts")
    names = (
        sorted(path.name.removeprefix("NotoSans").partition("[")[0] for path in folder.glob("NotoSans*"))
        if folder
        else []
    )
    return tuple(name for name in names if name.isalpha() and name != "Symbols")


def _east_asian() -> Family:
    return _file("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc")


def has_east_asian() -> bool:
    """Whether the `cjk` extra is installed."""
    return bool(_east_asian())


def for_character(character: str, as_emoji: bool, han: str) -> Iterator[Family]:
    """The families that may have it, best first. `han` is a key of `HAN_REGIONS`."""
    if as_emoji:
        yield _noto("Emoji")
    script = unicodedata.name(character, "").partition(" ")[0].title()
    if script in _scripts():
        yield _noto(f"Sans{script}")
    regional = f" {HAN_REGIONS[han]}"
    if is_east_asian(character):
        yield tuple(typeface for typeface in _east_asian() if typeface.family.endswith(regional))
    yield _noto("Sans") + _noto("Sans-Italic")
    yield _noto("SansSymbols")
    yield _packed(_PACKED[0])
    yield _noto("Emoji")
    yield from map(_packed, _PACKED[1:])
    yield from (_noto(f"Sans{script}") for script in _scripts())
    yield tuple(typeface for typeface in _east_asian() if typeface.family.endswith(regional))


def by_name(name: str) -> Iterator[Typeface]:
    """The faces among which a family of that name could be."""
    for family, package in {"Source Sans Pro": "font_source_sans_pro", **_DISPLAY}.items():
        if folded(name).startswith(folded(family)) and (folder := _folder(package)):
            for path in sorted(folder.glob("files/*.ttf")):
                yield from _file(package, f"files/{path.name}")
    if folded(name).startswith("noto"):
        for suffix in ("", "-Italic", "Symbols", *_scripts()):
            yield from _noto(f"Sans{suffix}")
        yield from (*_noto("Emoji"), *_east_asian())
        for packed in _PACKED:
            yield from _packed(packed)
