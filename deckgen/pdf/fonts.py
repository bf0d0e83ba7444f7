"""Embeds a font as a Type 0 font that holds only the glyphs that were used, and says what text each stands for."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

from deckgen.drawing.glyphs import Font, Glyph, Subset, Word
from deckgen.drawing.memo import Memo
from deckgen.pdf.document import Document, Reference, number

# Codes are made of the bytes that need no escaping in a string.
_BYTES = [byte for byte in range(256) if byte not in b"\n\r()\\"]
_MOST_CODES = len(_BYTES) ** 2
_BLOCK = 100  # the most entries in one block of a CMap
_MOST_TEXT = 256  # UTF-16 units that one code may stand for
_SYMBOLIC, _ITALIC = 4, 64
_IDENTITY = {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0}


class Uneven(Exception):
    """The word has a glyph that is moved from its place, or one that stands for no text of its own."""


class EmbeddedFont:
    """Gives a code to each pair of a glyph and its text, as it is first used.

    `strings` gives a word as the inside of a `TJ` array's string, or raises `Uneven`.
    The text of a coloured font is invisible, and is carried by the glyph `stand_in` of another font.
    """

    def __init__(self, font: Font, name: str, stand_in: tuple[Font, int] | None = None) -> None:
        self.font, self.name, self._stand_in = font, name, stand_in
        self._codes: dict[tuple[int, str], int] = {}
        self._even = Memo(self._even_string)
        self.strings: Memo[Word, str] = Memo(lambda word: "".join(map(self._even.__getitem__, word.glyphs)))

    def code(self, glyph: Glyph) -> str:
        key = glyph.id, glyph.text
        if key not in self._codes and len(self._codes) >= _MOST_CODES - 1:
            key = next((known for known in self._codes if known[0] == glyph.id), next(iter(self._codes)))
        if key not in self._codes:
            high, low = divmod(len(self._codes) + 1, len(_BYTES))
            self._codes[key] = _BYTES[high] << 8 | _BYTES[low]
        return self._codes[key].to_bytes(2).decode("latin-1")

    def _even_string(self, glyph: Glyph) -> str:
        if glyph.dx or glyph.dy or not glyph.text:
            raise Uneven
        kerning = self.font.advance(glyph.id) - glyph.advance
        return f"{self.code(glyph)}){kerning}(" if kerning else self.code(glyph)

    def embed(self, document: Document) -> Reference:
        """Call it once the last glyph has been used."""
        source = self._stand_in[0] if self._stand_in else self.font
        drawn = {code: self._stand_in[1] if self._stand_in else glyph for (glyph, _), code in self._codes.items()}
        subset = source.subset(set(drawn.values()))
        ids = {code: subset.ids[glyph] for code, glyph in drawn.items()}
        widths = {code: self.font.advance(glyph) for (glyph, _), code in self._codes.items()}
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
            table = b"".join(ids.get(code, 0).to_bytes(2) for code in range(max(ids, default=0) + 1))
            inner |= {"Subtype": "/CIDFontType2", "W": _widths(widths), "CIDToGIDMap": document.add_stream(table)}
        texts = [f"<{code:04X}> <{utf_16(text[: _MOST_TEXT // 2])}>" for (_, text), code in self._codes.items() if text]
        to_unicode = document.add_stream(_cmap("Adobe-Identity-UCS", "UCS", 2, "bfchar", texts))
        outer = {"Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": encoding, "ToUnicode": to_unicode}
        return document.add(outer | {"DescendantFonts": [document.add(inner)]})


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
