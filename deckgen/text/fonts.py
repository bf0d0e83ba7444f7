"""TrueType fonts: the width of each character that a font can print properly."""

import io
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path

from reportlab.pdfbase.ttfonts import TTFont

from card_data.common.errors import Mistake

# These need joining, reordering or right-to-left layout, and would come out wrong without a word.
UNSUPPORTED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True, eq=False)
class Font:
    """`widths` are in ems."""

    key: str
    widths: dict[str, float]
    source: TTFont


@dataclass(frozen=True, eq=False)
class Cut:
    """A font, perhaps slanted or thickened to stand in for a style that its family lacks."""

    key: str
    font: Font
    slanted: bool
    thickened: bool


@lru_cache(maxsize=256)
def cut(font: Font, slanted: bool = False, thickened: bool = False) -> Cut:
    return Cut(font.key + "/" * slanted + "+" * thickened, font, slanted, thickened)


def builtin_folder() -> Path:
    spec = find_spec("font_source_sans_pro")
    assert spec and spec.origin, "the font package is a dependency"
    return Path(spec.origin).parent / "files"


@cache
def builtin_font(style: str) -> Font:
    """A style of Source Sans Pro, such as `Regular` or `BoldIt`."""
    name = f"SourceSansPro-{style}"
    return _font(name, (builtin_folder() / f"{name}.ttf").read_bytes())


@lru_cache(maxsize=16)
def user_font(data: bytes) -> Font:
    """Read a font file's bytes. Raises `Mistake` with the cause and a fix."""
    if data.startswith(b"OTTO"):
        raise Mistake("It has PostScript (CFF) outlines, which cannot be embedded.", "Use the font's .ttf version.")
    if data.startswith((b"wOFF", b"wOF2")):
        raise Mistake("It is a web font (WOFF).", "Use the font's .ttf version.")
    key = blake2b(data, digest_size=4).hexdigest()
    try:
        font = _font(key, data)
        font.source.face.makeSubset(list(range(32, 127)))
    except Exception as error:  # a damaged font can break the parser in any way
        cause = "Its licence forbids embedding." if "embedding" in str(error) else "It is not a whole TrueType font."
        raise Mistake(cause, "Use another .ttf file.") from None
    # Two files may call themselves by one name, and a PDF tells its fonts apart by name.
    font.source.face.name += f"-{key}".encode()
    return font


def is_variable(font: Font) -> bool:
    return "fvar" in font.source.face.table


def _font(key: str, data: bytes) -> Font:
    source = TTFont(key, io.BytesIO(data), asciiReadable=True)
    face = source.face
    widths = {
        chr(code): face.charWidths[code] / 1000 for code, glyph in face.charToGlyph.items() if glyph and code > 31
    }
    for character in [*UNSUPPORTED.findall("".join(widths)), *"\x7f\xad\u200b\u200c\u200d\u200e\u200f\ufeff"]:
        widths.pop(character, None)
    if " " in widths:
        widths["\xa0"] = widths[" "]
    return Font(key, widths, source)
