"""Embeds a font as a Type 0 font that holds only the glyphs that were used, and says what text each stands for."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from operator import itemgetter

from deckgen.drawing.glyphs import Font, Glyph, Subset, Word
from deckgen.drawing.memo import Memo
from deckgen.pdf.document import Document, Reference, number

# Codes are made of the bytes that need no escaping in a string.
_BYTES = [byte for byte in range(256) if byte not in b"\n\r()\\"]
_MOST_CODES = len(_BYTES) ** 2 - 2  # an odd number, so that twice each glyph's number gives another
_BLOCK = 100  # the most entries in one block of a CMap
_MOST_TEXT = 256  # UTF-16 units that one code may stand for
_SYMBOLIC, _ITALIC = 4, 64
_IDENTITY = {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0}
# The code of each pair of a glyph and its text.
Codes = dict[tuple[int, str], int]


class Uneven(Exception):
    """The word has a glyph that is moved from its place, or one that stands for no text of its own."""


class EmbeddedFont:
    """Gives a code to each pair of a glyph and its text, as it is first used.

    A pair has a usual code, which it gets unless another took it first. So two processes nearly always agree.

    `strings` gives a word as the inside of a `TJ` array's string, or raises `Uneven`.
    The text of a coloured font is invisible, and is carried by the glyph `stand_in` of another font.
    """

    def __init__(self, font: Font, name: str, stand_in: tuple[Font, int] | None = None) -> None:
        self.font, self.name, self._stand_in = font, name, stand_in
        self.codes: Codes = {}
        self._taken: set[int] = set()
        self._spare = map(_code_at, reversed(range(_MOST_CODES)))
        even = Memo(self._even_string)
        self.strings: Memo[Word, str] = Memo(lambda word: "".join([even[glyph] for glyph in word.glyphs]))

    def code(self, glyph: Glyph) -> str:
        key = glyph.id, glyph.text
        code = self.codes.get(key) or self._new_code(*key)
        return code.to_bytes(2).decode("latin-1")

    def _new_code(self, glyph: int, text: str) -> int:
        if len(self.codes) == _MOST_CODES:
            return next((code for (known, _), code in self.codes.items() if known == glyph), _code_at(0))
        code = _usual_code(glyph, text)
        while code in self._taken:
            code = next(self._spare)
        self.take({(glyph, text): code})
        return code

    def would_give(self, codes: Codes) -> bool:
        """Whether these pairs would get these codes here, in whatever order they came."""
        for key, code in codes.items():
            if key in self.codes:
                if self.codes[key] != code:
                    return False
            elif code != _usual_code(*key) or code in self._taken:
                return False
        return True

    def take(self, codes: Codes) -> None:
        self.codes |= codes
        self._taken.update(codes.values())

    def _even_string(self, glyph: Glyph) -> str:
        if glyph.dx or glyph.dy or not glyph.text:
            raise Uneven
        kerning = self.font.advance(glyph.id) - glyph.advance
        return f"{self.code(glyph)}){kerning}(" if kerning else self.code(glyph)

    def embed(self, document: Document) -> Reference:
        """Call it once the last glyph has been used."""
        codes = dict(sorted(self.codes.items(), key=itemgetter(1)))
        source = self._stand_in[0] if self._stand_in else self.font
        drawn = {code: self._stand_in[1] if self._stand_in else glyph for (glyph, _), code in codes.items()}
        subset = source.subset(set(drawn.values()))
        ids = {code: subset.ids[glyph] for code, glyph in drawn.items()}
        widths = {code: self.font.advance(glyph) for (glyph, _), code in codes.items()}
        tag = "".join(chr(65 + byte % 26) for byte in blake2b(subset.data + self.name.encode(), digest_size=6).digest())
        name = f"/{tag}+{self.font.name}"
        inner: dict[str, object] = {"Type": "/Font", "BaseFont": name, "CIDSystemInfo": _IDENTITY}
        inner["FontDescriptor"] = _descriptor(document, name, subset)
        encoding: object = "/Identity-H"
        if subset.is_cff:
            # A CFF font has no table from codes to glyphs, so a CMap leads to its own numbers.
            inner |= {"Subtype": "/CIDFontType0", "W": _widths({ids[code]: widths[code] for code in ids})}
            entries = [f"<{code:04X}> {glyph}" for code, glyph in ids.items()]
            cmap = _cmap(f"{tag}-H", "Identity", 1, "cidchar", entries)
            encoding = document.add_stream(cmap, Type="/CMap", CMapName=f"/{tag}-H", CIDSystemInfo=_IDENTITY)
        else:
            table = bytearray(2 * max(ids, default=0) + 2)
            for code, glyph in ids.items():
                table[2 * code : 2 * code + 2] = glyph.to_bytes(2)
            inner |= {
                "Subtype": "/CIDFontType2",
                "W": _widths(widths),
                "CIDToGIDMap": document.add_stream(bytes(table)),
            }
        texts = [f"<{code:04X}> <{utf_16(text[: _MOST_TEXT // 2])}>" for (_, text), code in codes.items() if text]
        to_unicode = document.add_stream(_cmap("Adobe-Identity-UCS", "UCS", 2, "bfchar", texts))
        outer = {"Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": encoding, "ToUnicode": to_unicode}
        return document.add(outer | {"DescendantFonts": [document.add(inner)]})


def _code_at(place: int) -> int:
    high, low = divmod(place + 1, len(_BYTES))
    return _BYTES[high] << 8 | _BYTES[low]


def _usual_code(glyph: int, text: str) -> int:
    """A glyph often stands for two texts, such as a space and a no-break space."""
    return _code_at((2 * glyph + (not text.isascii())) % _MOST_CODES)


def utf_16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex().upper()


def _widths(widths: dict[int, int]) -> str:
    stretches: dict[int, list[str]] = {}  # of codes that follow each other
    for code in sorted(widths):
        if code - 1 not in widths:
            stretch = stretches[code] = []
        stretch.append(str(widths[code]))
    return "[" + "\n".join(f"{first} [{' '.join(stretch)}]" for first, stretch in stretches.items()) + "]"


def _descriptor(document: Document, name: str, subset: Subset) -> Reference:
    keys: dict[str, object] = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": _SYMBOLIC | (_ITALIC if subset.italic_angle else 0),
        "FontBBox": subset.bounds,
        "ItalicAngle": number(subset.italic_angle),
        "Ascent": subset.ascent,
        "Descent": subset.descent,
        "CapHeight": subset.cap_height,
        "StemV": 80,  # required, but of use only to a reader that lacks the font
    }
    if subset.is_cff:
        keys["FontFile3"] = document.add_stream(subset.data, Subtype="/CIDFontType0C")
    else:
        keys["FontFile2"] = document.add_stream(subset.data, Length1=len(subset.data))
    return document.add(keys)


def _blocks(kind: str, entries: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(entries), _BLOCK):
        block = entries[start : start + _BLOCK]
        yield from (f"{len(block)} begin{kind}", *block, f"end{kind}")


def _cmap(name: str, ordering: str, cmap_type: int, kind: str, entries: Sequence[str]) -> bytes:
    lines = [
        "/CIDInit /ProcSet findresource begin",
        "12 dict begin",
        "begincmap",
        f"/CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 0 >> def",
        f"/CMapName /{name} def",
        f"/CMapType {cmap_type} def",
        *_blocks("codespacerange", ["<0000> <FFFF>"]),
        *_blocks(kind, entries),
        "endcmap",
        "CMapName currentdict /CMap defineresource pop",
        "end",
        "end",
    ]
    return "\n".join(lines).encode()
