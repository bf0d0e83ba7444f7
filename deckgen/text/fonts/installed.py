"""The fonts that are installed on this machine. They are looked at only when nothing else will do."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from deckgen.text.fonts.typeface import REGULAR, Typeface, folded, open_typefaces
from deckgen.text.scripts.properties import HAN_REGIONS, is_east_asian

FOLDERS_VARIABLE = "DECKGEN_FONT_FOLDERS"
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_DRAWABLE = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
# Sans-serif families of Windows, macOS and Linux that have each region's forms of the Han characters.
_HAN_FAMILIES = {
    "ja": ("Yu Gothic", "Meiryo", "Hiragino Sans", "Hiragino Kaku Gothic ProN", "IPAexGothic", "MS PGothic"),
    "ko": ("Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic", "Gulim"),
    "zh-hans": ("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC", "WenQuanYi Micro Hei", "SimHei"),
    "zh-hant": ("Microsoft JhengHei", "PingFang TC", "Heiti TC"),
    "zh-hk": ("PingFang HK", "Microsoft JhengHei", "Heiti TC"),
}
_GENERAL_FAMILIES = ("Segoe UI", "Segoe UI Symbol", "Nirmala UI", "Apple Symbols", "DejaVu Sans", "Arial Unicode MS")


def folders(platform: str = sys.platform) -> tuple[Path, ...]:
    """Where fonts are installed, the user's own first."""
    if FOLDERS_VARIABLE in os.environ:
        return tuple(Path(folder) for folder in os.environ[FOLDERS_VARIABLE].split(os.pathsep) if folder)
    home = Path(os.path.expanduser("~"))
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local")
        return local / "Microsoft/Windows/Fonts", Path(os.environ.get("WINDIR") or "C:/Windows") / "Fonts"
    if platform == "darwin":
        downloaded = sorted(Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*"))
        return home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts"), *downloaded
    own = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    shared = [*os.environ.get("XDG_DATA_DIRS", "").split(":"), "/usr/local/share", "/usr/share"]
    found = [own / "fonts", home / ".fonts", *(Path(folder) / "fonts" for folder in shared if folder)]
    return tuple(dict.fromkeys([*found, *_fontconfig_folders()]))


def _fontconfig_folders() -> Iterator[Path]:
    for settings in (Path("/etc/fonts/fonts.conf"), Path("/etc/fonts/local.conf")):
        with suppress(OSError):
            yield from map(Path, re.findall(r"<dir>(/[^<]+)</dir>", settings.read_text("utf-8", "replace")))


def _font_files(roots: Iterable[Path]) -> Iterator[Path]:
    """In the same order on every run. Links are followed, but no folder is entered twice."""
    seen = set()
    for root in roots:
        for folder, inner, names in os.walk(root, followlinks=True):
            if (real := os.path.realpath(folder)) in seen:
                inner.clear()
                continue
            seen.add(real)
            inner.sort()
            yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES))


@lru_cache(maxsize=8192)
def _open(path: Path, changed: int) -> list[Typeface]:
    typefaces = open_typefaces(path)
    return [typeface for typeface in typefaces if _DRAWABLE.intersection(typeface.face.table_tags)]


def scan() -> list[Typeface]:
    """Every installed face. A font that was installed since the last scan is found."""
    typefaces = []
    for path in _font_files(folders()):
        with suppress(OSError):
            if path.is_file():
                typefaces += _open(path, path.stat().st_mtime_ns)
    # macOS keeps fonts for its own use under names that start with a dot.
    return [typeface for typeface in typefaces if typeface.family and not typeface.family.startswith(".")]


def for_character(typefaces: list[Typeface], character: str, han: str) -> Iterator[list[Typeface]]:
    """The families that have it and may be embedded, best first."""
    if unicodedata.category(character) in ("Co", "Cc"):
        return  # a private character is a different picture in every font
    families: dict[str, list[Typeface]] = {}
    for typeface in typefaces:
        # The last resort "has" every character, as a box.
        if typeface.maps(character) and typeface.embeddable and "lastresort" not in folded(typeface.family):
            families.setdefault(typeface.family, []).append(typeface)
    liked: tuple[str, ...] = _GENERAL_FAMILIES
    if is_east_asian(character):
        region = HAN_REGIONS[han]
        liked = (f"Noto Sans CJK {region}", f"Noto Sans {region}", f"Source Han Sans {region}", *_HAN_FAMILIES[han])

    def rank(name: str) -> tuple[object, ...]:
        usual = min(abs(typeface.weight_near(REGULAR) - REGULAR) for typeface in families[name])
        place = liked.index(name) if name in liked else len(liked)
        return place, not name.startswith("Noto Sans"), "Sans" not in name, usual, name

    for name in sorted(families, key=rank):
        yield families[name]
