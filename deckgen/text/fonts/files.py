"""Reads a font file of any format, and says what is wrong with one that cannot be used."""

import io
import logging
import struct
import sys
import zlib
from array import array
from functools import lru_cache
from hashlib import blake2b

import brotli
import uharfbuzz as hb

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from deckgen.text.fonts.typeface import Typeface, has_readable_tags

_MOST_FACES = 200
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_NEEDED = ("head", "maxp", "hhea", "hmtx", "cmap")
_OUTLINES = ("glyf", "CFF ", "CFF2")
_AGAIN = "Download it again."
_OTHER_FORMAT = "Use its .ttf, .otf or .woff2 version."
_LOOKALIKES = {
    (b"PK\3\4",): ("It is a ZIP archive.", "Unpack it, and name the font inside."),
    (b"%!PS", b"%!Font", b"\x80\1"): ("It is a PostScript Type 1 font.", _OTHER_FORMAT),
    (b"<",): ("It is a web page or an SVG, not a font.", "Download the font itself, not the page that shows it."),
    (b"version https://git-lfs",): ("It is a Git LFS pointer, not the font itself.", "Run git lfs pull."),
    (b"\0\5\x16\7",): ("It is a companion file that macOS makes.", 'Name the file without "._" in front.'),
    (b"MZ",): ("It is a Windows bitmap font or a program.", _OTHER_FORMAT),
}


@lru_cache(maxsize=16)
def read_font(data: bytes) -> tuple[Typeface, ...]:
    """Each typeface in a user's file: a collection has several. Raises `Mistake`."""
    key = blake2b(data, digest_size=4).hexdigest()
    if data.startswith((b"wOFF", b"wOF2")):
        data = _unpack(data)
    if not data.startswith(_SIGNATURES):
        raise _not_a_font(data)
    starts = _directories(data)
    blob, checked = hb.Blob(data), set[tuple[int, int]]()
    typefaces = []
    for index, start in enumerate(starts):
        _check_tables(data, start, index, checked)
        face = hb.Face(blob, index)
        _check_face(face)
        typefaces.append(Typeface(face, f"{key}.{index}"))
    return tuple(typefaces)


def check_licence(typeface: Typeface) -> None:
    """Raises `Mistake` if the font's own flags say that a PDF may not carry it."""
    if not typeface.embeddable:
        message = f'The licence of "{excerpt(typeface.full_name)}" forbids embedding it in a PDF.'
        raise Mistake(message, "Use another font, or ask its maker for a version that allows embedding.")


def _not_a_font(data: bytes) -> Mistake:
    if not data:
        return Mistake("The file is empty.", _AGAIN)
    start = data[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    for signatures, (message, fix) in _LOOKALIKES.items():
        if start.startswith(signatures):
            return Mistake(message, fix)
    if data[34:36] == b"LP":
        return Mistake("It is an Embedded OpenType (.eot) font.", _OTHER_FORMAT)
    return Mistake("It is not a font.", "Name a .ttf, .otf, .ttc, .woff or .woff2 file.")


def _damaged(how: str) -> Mistake:
    return Mistake(f"It is damaged: {how}.", _AGAIN)


def _unpack(data: bytes) -> bytes:
    """A web font as a plain one. HarfBuzz would take it for a font of no glyphs."""
    from fontTools.ttLib import sfnt

    if len(data) < 44 or int.from_bytes(data[8:12]) > len(data):
        raise _damaged("the file is cut short")
    if data[4:8] == b"ttcf":
        raise Mistake("It is a collection packed as a web font.", "Use its .ttc version.")
    try:
        _check_unpacked_size(data)
        reader, plain = sfnt.SFNTReader(io.BytesIO(data)), io.BytesIO()
        writer = sfnt.SFNTWriter(plain, len(reader.tables), reader.sfntVersion)
        for tag in sorted(reader.tables):
            writer[tag] = reader[tag]
        writer.close()
    except Mistake:
        raise
    except Exception:  # damage can break the decoder in any way
        raise _damaged("its compressed data cannot be unpacked") from None
    return plain.getvalue()


def _check_unpacked_size(data: bytes) -> None:
    """Unpacks a little at a time, since the size that a file states may be untrue."""
    from fontTools.ttLib.woff2 import WOFF2DirectoryEntry

    count, size = int.from_bytes(data[12:14]), 0
    if data.startswith(b"wOFF"):
        for _, start, length, unpacked, _ in struct.iter_unpack(">4sIIII", data[44 : 44 + 20 * count]):
            if length >= unpacked:
                size += length
            elif size <= limits.FONT_BYTES:
                size += len(zlib.decompressobj().decompress(data[start : start + length], limits.FONT_BYTES + 1 - size))
    else:
        file = io.BytesIO(data)
        file.seek(48)
        for _ in range(count):
            WOFF2DirectoryEntry().fromFile(file)
        decoder, packed = brotli.Decompressor(), file.read(int.from_bytes(data[20:24]))
        while size <= limits.FONT_BYTES and (part := decoder.process(packed, output_buffer_limit=2**20)):
            size, packed = size + len(part), b""
    if size > limits.FONT_BYTES:
        raise Mistake(f"Unpacked, it is past the limit of {limits.FONT_BYTES // 2**20} MiB.", "Use a smaller font.")


def _directories(data: bytes) -> list[int]:
    """Where each typeface's list of tables starts."""
    if not data.startswith(b"ttcf"):
        return [0]
    count = int.from_bytes(data[8:12])
    if len(data) < 12 + 4 * min(count, _MOST_FACES):
        raise _damaged("the file is cut short")
    if not 0 < count <= _MOST_FACES:
        raise _damaged(f"it claims to hold {count:,} fonts")
    return list(struct.unpack_from(f">{count}I", data, 12))


def _check_tables(data: bytes, start: int, index: int, checked: set[tuple[int, int]]) -> None:
    end = start + 12 + 16 * int.from_bytes(data[start + 4 : start + 6])
    if end > len(data):
        raise _damaged("the file is cut short")
    tables = {
        tag.decode("latin-1"): (checksum, offset, length)
        for tag, checksum, offset, length in struct.iter_unpack(">4sIII", data[start + 12 : end])
    }
    # A signature is of no use here, and tools that strip it often leave its entry behind.
    if any(offset + length > len(data) for tag, (_, offset, length) in tables.items() if tag != "DSIG"):
        raise _damaged("the file is cut short")
    for tag in _NEEDED:
        if tag not in tables:
            raise _damaged(f'it has no "{tag}" table')
    for tag in _OUTLINES:
        if tag in tables and tables[tag][1:] not in checked:
            checksum, offset, length = tables[tag]
            checked.add((offset, length))
            # Many sound fonts have a wrong checksum, so that is only a reason to look closer.
            if _checksum(data[offset : offset + length]) != checksum and not _outlines_are_sound(data, index):
                raise _damaged("the shapes of its letters cannot be read")


def _checksum(table: bytes) -> int:
    numbers = array("I", table + bytes(-len(table) % 4))
    if sys.byteorder == "little":
        numbers.byteswap()
    return sum(numbers) % 2**32


def _outlines_are_sound(data: bytes, index: int) -> bool:
    from fontTools.pens.basePen import NullPen
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        font = TTFont(io.BytesIO(data), fontNumber=index)
        if "glyf" in font:
            # A stretch of zeros, as a broken download leaves, reads as glyphs that take up room and have no shape.
            raw = [glyph.data for glyph in font["glyf"].glyphs.values() if hasattr(glyph, "data")]
            if any(len(glyph) > 24 and not any(glyph) for glyph in raw):
                return False
        for glyph in font.getGlyphSet().values():
            glyph.draw(NullPen())
    except Exception:  # damage can break the parser in any way
        return False
    return True


def _check_face(face: hb.Face) -> None:
    if not has_readable_tags(face):
        raise _damaged("its list of tables cannot be read")
    if not face.glyph_count:
        raise _damaged("it has no glyphs")
    if not 16 <= int.from_bytes(face.reference_table("head").data[18:20]) <= 16384:
        raise _damaged('its "head" table cannot be read')
    if not face.unicodes:
        raise Mistake("It has no readable table of which character each glyph is.", "Use a Unicode version of it.")
    if face.has_color_png or face.has_color_paint or face.has_color_layers:
        return
    font = hb.Font(face)
    extents = map(font.get_glyph_extents, range(face.glyph_count))
    if any(extent and extent.width for extent in extents):
        return
    if face.has_color_svg:
        raise Mistake("Its glyphs are SVG pictures, which cannot be printed.", "Use its COLR or plain version.")
    if {"EBDT", "bdat"}.intersection(face.table_tags):
        raise Mistake("It is a bitmap font, made for screens.", "Use a font with outlines.")
    raise _damaged("the shapes of its letters cannot be read")
