"""Makes small files of each format that ask for a great deal."""

import io
import json
import struct
import zlib
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import brotli

MIB, M = 2**20, 1_000_000
FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"


def numbered(pattern: str, count: int) -> str:
    return "".join(pattern.replace("#", str(number)) for number in range(count))


def zipped(parts: dict[str, str | bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def xlsx(rows: str = "", strings: str = "", styles: str = "", sheets: int = 1, after: str = "") -> bytes:
    site = "http://schemas.openxmlformats.org"
    spaces = f'xmlns="{site}/spreadsheetml/2006/main" xmlns:r="{site}/officeDocument/2006/relationships"'
    links = {"worksheet": "sheet", "sharedStrings": "strings", "styles": "styles"}
    named = "".join(f'<Relationship Id="{to}" Type="x/{kind}" Target="{to}.xml"/>' for kind, to in links.items())
    listed = numbered('<sheet name="S#" sheetId="#" r:id="sheet"/>', sheets)
    parts = {
        "xl/workbook.xml": f"<workbook {spaces}><sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{named}</Relationships>",
        "xl/sheet.xml": f"<worksheet {spaces}><sheetData>{rows}</sheetData>{after}</worksheet>",
        "xl/strings.xml": f"<sst {spaces}>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet {spaces}>{styles}</styleSheet>",
    }
    return zipped(parts)


def ods(text: str = "A", rows: int = 1, columns: int = 1, more: str = "") -> bytes:
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    return zipped({"content.xml": f'<d xmlns:table="t" xmlns:text="x"><table:table>{row}{more}</table:table></d>'})


def xls(rows: int, column: int, text: str = "A", sheets: int = 1) -> bytes:
    import xlwt

    book, file = xlwt.Workbook(), io.BytesIO()
    for sheet in (book.add_sheet(f"S{number}") for number in range(sheets)):
        for row in range(rows):
            sheet.write(row, column, text)
    book.save(file)
    return file.getvalue()


def png(side: int) -> bytes:
    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    head, pixels = struct.pack(">2I5B", side, side, 1, 0, 0, 0, 0), zlib.compress(bytes((side // 8 + 1) * 100))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + head) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


def gif(side: int, frame: int = 1, before: bytes = b"", frames: int = 1) -> bytes:
    picture = b"," + struct.pack("<4HB", 0, 0, frame, frame, 0) + b"\2\2\x44\1\0"
    return b"GIF89a" + struct.pack("<2H3B", side, side, 0x80, 0, 0) + bytes(6) + before + picture * frames + b";"


def bmp(width: int, height: int, runs: bytes = b"", colours: int = 2) -> bytes:
    head = struct.pack("<I2i2H6I", 40, width, height, 1, 8, bool(runs), len(runs), 0, 0, colours, 0)
    return b"BM" + struct.pack("<3I", 62 + len(runs), 0, 62) + head + b"\1\2\3\0" * 2 + runs


def svg(inside: str, before: str = "") -> str:
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>'


def woff(mebibytes: int) -> bytes:
    packer = zlib.compressobj(1)
    table = b"".join(packer.compress(bytes(MIB)) for _ in range(mebibytes)) + packer.flush()
    head = struct.pack(">4s4sIH30x", b"wOFF", b"\0\1\0\0", 64 + len(table), 1)
    return head + struct.pack(">4s4I", b"glyf", 64, len(table), mebibytes * MIB, 0) + table


def woff2(mebibytes: int) -> bytes:
    packer = brotli.Compressor(quality=1)
    table = b"".join(packer.process(bytes(MIB)) for _ in range(mebibytes)) + packer.finish()
    return struct.pack(">4s4sIH6xI24x", b"wOF2", b"\0\1\0\0", 50 + len(table), 1, len(table)) + b"\0\1" + table


def first_release_pdf(pages: int) -> bytes:
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (pages, b"3 0 R " * pages),
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>",
        b"<</CardFaces0(a:b:1)>>",
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R/Info 4 0 R>>\n%%EOF"


def stored(fixture: str, rest: str = "", **changes: object) -> str:
    """The first line of a stored file, with other values and other lines after it."""
    return json.dumps(json.loads((FIXTURES / fixture).read_text().partition("\n")[0]) | changes) + "\n" + rest


journal, party = partial(stored, "journal-v2-fastdraw.jsonl"), partial(stored, "party-v1.party.jsonl")
