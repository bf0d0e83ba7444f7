"""Input past each limit, and small input that asks for a great deal, in processes capped in memory and processor time.

A refusal must say what is listed for it and give a fix, with no traceback, and leave its files as they were. A server
must answer with a 4xx and go on. `python bench/excesses.py [WORD]...` prints each case, or those that a word names.
"""

import http.client
import io
import json
import os
import re
import resource
import shutil
import struct
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import brotli
import psutil

MIB, M = 2**20, 1_000_000
BUDGET_SECONDS, BUDGET_MIB = 2, 500
CAP_SECONDS, CAP_BYTES = 10, 1024 * MIB
FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
ACCEPTED = ""  # in place of what a refusal says: the input is within the limits, and must be as cheap as a refusal
DUEL = '[[fighter]]\nname = "Ana"\nside = "party"\n[[fighter]]\nname = "Bo"\nside = "foes"\n'
# A file's content, the size of one that is all zeros, or what makes its content.
Content = str | bytes | int | Callable[[], str | bytes]


class Outcome(NamedTuple):
    name: str
    seconds: float
    mebibytes: float
    said: str
    fault: str


def numbered(pattern: str, count: int) -> str:
    return "".join(pattern.replace("#", str(number)) for number in range(count))


def zipped(parts: dict[str, str | bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def xlsx(rows: str = "", strings: str = "", styles: str = "", sheets: int = 1) -> bytes:
    links = {"worksheet": "sheet", "sharedStrings": "strings", "styles": "styles"}
    named = "".join(f'<Relationship Id="{to}" Type="x/{kind}" Target="{to}.xml"/>' for kind, to in links.items())
    parts = {
        "xl/workbook.xml": "<workbook>" + numbered('<sheet name="S#" id="sheet"/>', sheets) + "</workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{named}</Relationships>",
        "xl/sheet.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        "xl/strings.xml": f"<sst>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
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
ONE, SHARED = "<c><v>1</v></c>", '<row><c t="s"><v>0</v></c></row>'
USES = '<g id="0"/>' + "".join(f'<g id="{n + 1}">' + f'<use href="#{n}"/>' * 9 + "</g>" for n in range(12))
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
PHRASES = "source,translation,where\n"
WITH_ART = {"deck.toml": '[[card]]\nname = "A"\nart = "FILE"'}
WITH_FONT = {"deck.toml": '[deck]\nfont = "FILE"\n[[card]]\nname = "A"\ntext = "B"'}
PLAIN = {"deck.toml": '[[card]]\nname = "A"'}

# A command and the files that it needs; then for each case its file, the content, and what the refusal says.
COMMANDS: list[tuple[str, dict[str, Content], list[tuple[str, Content, str]]]] = [
    ("deckgen build FILE", {}, [
        ("count.toml", '[[card]]\nname = "A"\ncount = 1000000000', "100,000"),
        ("dice.toml", 'extends = "metatoy"\n[[card]]\ncode = "UNA"\ndamage = "100000000d20"', "100"),
        ("large.csv", 51 * MIB, "50 MiB"),
        ("rows.csv", lambda: "name\n" + "AB\n" * 4_900_000, "100,000 cards"),
        ("lines.csv", lambda: "name\n" + "AB\n" * 16 * M, "5,000,000 lines"),
        ("columns.csv", lambda: "name,text\n" + "AB," * 16 * M, "500 columns"),
        ("quoted.csv", lambda: "name,text\n" + ("AB," * 10_000 + '"\n",') * 1600, "500 columns"),
        ("cells.csv", lambda: "name,text\n" + ("AB," * 499 + "C\n") * 30_000, "5,000,000 cells"),
        ("ragged.csv", lambda: "name,cost" + numbered(",c#", 498) + "\nA,1" * 99_000, "5,000,000 cells"),
        ("cell.csv", lambda: 'name,text\nA,"' + "word " * 9 * M, "characters"),
        ("markup.tsv", lambda: "name\ttext\nA\t" + "<b>é</b> {x} " * 3 * M, "1,000,000 characters"),
        ("name.json", lambda: json.dumps([{"name": "<i>a</i> b" * 4 * M}]), "characters"),
        ("header.tsv", lambda: "name\t" + "aB é" * 9 * M + "\nA\tB", "characters"),
        ("cyrillic.csv", lambda: ("имя,текст\n" + "Меч,Удар\n" * 4 * M).encode("cp1251"), "100,000 cards"),
        ("tables.csv", "name,text\nA,B\n\n" + numbered("name,text,cost#\nA,B,1\n\n", 20_000), "1,000 sheets"),
        ("copies.csv", "name,count\n" + "A,99999\n" * 1000, "100,000"),
        ("continued.csv", "name,text\nA," + "a\\n" * 6000, "limit of 50"),
        ("numbers.json", lambda: "[" + "10," * 16 * M + "1]", "limit"),
        ("lists.json", lambda: "[" + "[]," * 16 * M + "[]]", "limit"),
        ("records.json", lambda: "[" + "{}," * 4 * M + "{}]", "limit"),
        ("cards.json", lambda: "[" + '{"name":"A"},' * 1_500_000 + "{}]", "limit"),
        ("deep.json", "[" * M, "limit of 20"),
        ("keys.json", lambda: "{" + '"k":"v",' * 2 * M + '"k":"v"}', "100,000 cards"),
        ("comments.json", lambda: "//\n" * 16 * M + "[" * 30, "limit"),
        ("cards.jsonl", lambda: '{"name":"A"}\n' * M, "100,000 cards"),
        ("aliases.yaml", ALIASES, "5,000,000 cells"),
        ("deep.yaml", "[" * M, "limit of 20"),
        ("values.yaml", lambda: ("- [" + "a," * 499 + "a]\n") * 40_000, "5,000,000 cells"),
        ("cards.yaml", lambda: "cards:\n" + "  - name: A\n    text: B\n" * M, "100,000 cards"),
        ("unpacked.xlsx", lambda: xlsx(strings=" " * 101 * MIB), "100 MiB"),
        ("rows.xlsx", lambda: xlsx(f"<row>{ONE}</row>" * 3 * M), "100,000 cards"),
        ("empty-rows.xlsx", lambda: xlsx("<row/>" * 15 * M), "limit"),
        ("cells.xlsx", lambda: xlsx(f"<row>{ONE * 500}</row>" * 10_100), "5,000,000 cells"),
        ("columns.xlsx", lambda: xlsx(f"<row>{ONE * 4 * M}</row>"), "limit"),
        ("sparse.xlsx", lambda: xlsx('<row><c r="SF1"><v>1</v></c></row>' * 99_000), "5,000,000 cells"),
        ("sheets.xlsx", lambda: xlsx(sheets=100_000), "1,000 sheets"),
        ("styles.xlsx", lambda: xlsx(styles="<xf/>" * 19 * M), "limit"),
        ("strings.xlsx", lambda: xlsx(strings="<si/>" * 19 * M), "limit"),
        ("nested.xlsx", lambda: xlsx("<a>" * 9 * M + "</a>" * 9 * M), "limit"),
        ("attribute.xlsx", lambda: xlsx(f'<row a="{"a" * 90 * M}"/>'), "limit"),
        ("shared.xlsx", lambda: xlsx(SHARED * 99_000, f"<si><t>{'a ' * 9000}</t></si>"), "characters"),
        ("runs.xlsx", lambda: xlsx(SHARED * 99_000, f"<si>{'<r><t/></r>' * 50_000}</si>"), "empty"),
        ("merged.xlsx", lambda: xlsx(f"<row>{ONE}</row>" * 9000 + '<mergeCell ref="A1:A9000"/>' * 999), "cells"),
        ("hidden.xlsx", lambda: xlsx('<col hidden="1" min="1" max="9999"/>' * 900_000), "cells"),
        ("members.xlsx", lambda: zipped(dict.fromkeys(map(str, range(200_001)), "")), "200,000 files"),
        ("rows.ods", lambda: ods(rows=10**9), "100,000 cards"),
        ("columns.ods", lambda: ods(columns=10**9), "500 columns"),
        ("cells.ods", lambda: ods(rows=99_000, columns=500), "5,000,000 cells"),
        ("repeated.ods", lambda: ods("a " * 9000, rows=99_000), "characters"),
        ("spaces.ods", lambda: ods('a<text:s text:c="100"/>' * 4 * M), "limit"),
        ("empty-rows.ods", lambda: ods(more="<table:table-row/>" * 5 * M), "limit"),
        ("sparse.xls", lambda: xls(20_000, 255), "5,000,000 cells"),
        ("shared.xls", lambda: xls(6000, 0, "a " * 9000), "characters"),
        ("sheets.xls", lambda: xls(1, 0, sheets=1001), "1,000 sheets"),
    ]),
    ("deckgen build cards", {}, [
        ("cards/pixels.png", png(50_000), "64"),
        ("cards/{0..20} x9999.png", png(8), "100,000"),
        ("cards/{0..201000}.png", "", "100,000 cards"),
    ]),
    ("deckgen build deck.toml", WITH_ART, [
        ("large.png", 51 * MIB, "50 MiB"),
        ("large.svg", svg(" " * 6 * MIB), "5 MiB"),
        ("shapes.svg", svg("<g/>" * M), "20,000 shapes"),
        ("uses.svg", svg(USES), "20,000 shapes"),
        ("entities.svg", svg("&b;", '<!DOCTYPE s [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>'), "entities"),
        ("tails.svg", svg(f"<desc/>{'a' * 20}" * 190_000), ACCEPTED),
        ("filters.svg", svg(f"<filter>{'<feFlood/>' * 201}</filter>"), "200 filter steps"),
    ]),
    ("deckgen build deck.toml", WITH_FONT, [
        ("large.ttf", 201 * MIB, "200 MiB"),
        ("faces.ttc", b"ttcf\0\1\0\0\xff\xff\xff\xff" + bytes(999), "fonts"),
        ("unpacked.woff", lambda: woff(300), "200 MiB"),
        ("unpacked.woff2", lambda: woff2(300), "200 MiB"),
    ]),
    ("deckgen build deck.toml", {"deck.toml": '[[card]]\nname = "A"\nicon = "own"'}, [
        ("icons/{0..20001}.svg", "", "20,000 files"),
    ]),
    ("deckgen build deck.toml --changed-since FILE", PLAIN, [
        ("large.pdf", 1025 * MIB, "1024 MiB"),
        ("zeros.pdf", 900 * MIB, "not a PDF"),
        ("pages.pdf", lambda: first_release_pdf(500_000), "200,000 pages"),
    ]),
    ("deckgen translate deck.toml fr", PLAIN, [
        ("large/deck.fr.csv", 51 * MIB, "50 MiB"),
        ("lines/deck.fr.csv", lambda: PHRASES + '"a","b",""\n' * 4 * M, "1,000,000 lines"),
        ("empty-lines/deck.fr.csv", lambda: "\n" * 48 * M + "a", "limit"),
        ("columns/deck.fr.csv", lambda: PHRASES + "ab," * 16 * M, "500 columns"),
        ("ragged/deck.fr.csv", PHRASES[:-1] + ",n" * 400 + "\n" + "a\n" * 900_000, "cells"),
        ("cell/deck.fr.csv", lambda: PHRASES + "A," + "b" * 48 * M, "characters"),
    ]),
    ("deckgen export cut FILE", {}, [
        ("count.toml", '[[card]]\nname = "A"\ncount = 1000000000', "100,000"),
        ("size.toml", '[deck]\nsize = "9000x9000mm"\n[[card]]\nname = "A"', "1500"),
    ]),
    ("deckgen fetch FILE --allow-private", {}, [
        ("pictures.csv", "name,art\n" + numbered("A#,HERE/#.png\n", 5001), "5,000"),
        ("endless.csv", "name,art\n" + numbered("A#,HERE/endless/#.png\n", 8), "50 MiB"),
    ]),
    ("deckgen fetch HERE/FILE --allow-private", {}, [
        ("stated", "", "50 MiB"),
        ("endless", "", "50 MiB"),
        ("redirect", "", "10 times"),
    ]),
    ("resolve party FILE", {}, [
        ("large.toml", 2 * MIB, "1 MiB"),
        ("count.toml", '[[fighter]]\nname = "A"\ncount = 100000', "200"),
        ("heroes.toml", numbered('[[fighter]]\nname = "A#"\n', 30_000), "200"),
    ]),
    ("resolve party p.toml rest", {"p.toml": DUEL}, [
        ("large/p.party.jsonl", 201 * MIB, "200 MiB"),
        ("lines/p.party.jsonl", lambda: party("\n" * 190 * M + "x\n"), "limit"),
        ("line/p.party.jsonl", lambda: party("[" + "[]," * 60 * M + "0]\n"), "limit"),
        ("heroes/p.party.jsonl", party("".join(
            f'{{"n":{n},"heroes":{{"h{n}":{{}}}}}}\n' for n in range(1, 30_000))), ACCEPTED),
    ]),
    ("resolve party FILE heal ana 1000d1000", {}, [("dice.toml", DUEL, "100 dice")]),
    ("resolve resume FILE", {}, [
        ("large.jsonl", 201 * MIB, "200 MiB"),
        ("zeros.jsonl", 199 * MIB, "journal"),
        ("lines.jsonl", lambda: journal("xy\n" * 60 * M), "limit"),
        ("torn.jsonl", lambda: journal("xy\n" * M), "damaged"),
        ("line.jsonl", lambda: journal("[" + "[]," * 60 * M + "0]\n"), "limit"),
        ("fighters.jsonl", journal(fighters=[{"name": "A", "count": 100_000}] * 10_000), "damaged"),
        ("typed.jsonl", journal(json.dumps({"n": 1, "line": "roll " + "1d6+" * M})), "10,000 characters"),
    ]),
    ("resolve serve f.jsonl --resume --no-browser --port 0", {"f.jsonl": journal()}, [
        ("large/f.seats.json", 2 * MIB, "1 MiB"),
        ("phones/f.seats.json", lambda: stored("served-v1.seats.json", phones=[{}] * 250_000), "damaged"),
    ]),
]  # fmt: skip

# Lines for the prompt of a Metatoy fight, and for the referee's page.
LINES = [
    ("roll 100000000d20", "100"),
    ("roll 1d99999999", "1,?000"),
    ("roll " + "100d1000+" * 20 + "1", "100"),
    ("roll " + "1+" * 400 + "1d6", "200"),
    ("check ana might 99999999999", "100,000"),
    ("check ana might" + "+adv" * 2000 + " 9", "1,000 characters"),
    ("tag ana prone 99999999999", "100,000"),
    ("tag ana " + "x" * 900, "60"),
    ("hit bo 99999999999", "100,000"),
    ("hit bo 1000d1000", "100"),
    ("hit " + "1d1+" * 240 + "x", "hit"),
    ("note " + "x" * 5000, "1,000 characters"),
    ("note " + "x" * 500_000, "10,000 characters"),
    ("add Rat count=100000", "200"),
    ("fix " * 2400, "fix|fight"),
]

LONG, VAST = "x" * 900_000, 10**30
ROUTES = ["deck", "start", "faces", "card", "form", "search", "template", "looks", "chances", "icons", "art", "gallery"]
ROUTES += ["picture", "job", "page", "download", "open", "new", "change", "undo", "redo", "order", "offset"]
TYPED = {"do": "set", "subject": {"form": "card", "card": 1}, "was": ""}
# A path, its body or None for a GET, and what the refusal says. A number is a length that is stated and not sent.
EDITOR: list[tuple[str, Any, str]] = [
    *((f"/api/{name}", 2 * MIB, "1 MiB") for name in ROUTES),
    *((f"/api/{name}", 51 * MIB, "50 MiB") for name in ("upload", "drop")),
    *((f"/api/{name}", {"words": LONG}, "20,000 characters") for name in ("search", "icons", "new")),
    *((f"/api/{name}?card={VAST}", None, "card") for name in ("card", "template", "looks", "chances")),
    *((f"/api/{name}?job={VAST}&page={VAST}", None, "files") for name in ("job", "page", "download")),
    *((f"/api/{name}", {"name": "x" * 19_000}, "limit|no file") for name in ("open", "art")),
    *((f"/api/{name}{'x' * 9000}", png(8), "picture|folder") for name in ("upload?name=", "drop?name=a.png&folder=")),
    ("/api/deck", b"[" * M, "request"),
    ("/api/deck", partial(iter, [bytes(MIB)] * 2), "1 MiB"),
    ("/api/faces", {"cards": [0] * 300_000}, ACCEPTED),
    ("/api/faces", {"cards": ["x"] * 200_000}, "request"),
    ("/api/search", {"words": "a " * 9000}, ACCEPTED),
    ("/api/icons", {"words": "ab " * 6000}, ACCEPTED),
    (f"/api/picture?name=FACE&pixels={10**400}", None, ACCEPTED),
    ("/api/change", {"change": TYPED | {"key": "count", "value": "1000000000"}}, "100,000"),
    ("/api/change", {"change": TYPED | {"key": "text", "value": LONG}}, "20,000 characters"),
    ("/api/offset", {"choices": {"offset": "9999,9999"}}, "10"),
    ("/api/upload?name=a.png", png(50_000), "64"),
    ("/api/upload?name=a.svg", svg(USES).encode(), "20,000 shapes"),
    ("/api/drop?name=a.yaml", ALIASES.encode(), "5,000,000 cells"),
    ("/api/drop?name=a.ods", lambda: ods(rows=99_000, columns=500), "5,000,000 cells"),
    ("/api/drop?name=a.csv", lambda: b"AB\n" * 4 * M, "100,000 cards"),
    *((path, 2 * MIB, "1 MiB") for path in ("/", "/events", "/static/TOKEN/main.js")),
]  # fmt: skip
MOVE, PLAN = {"revision": 0}, {"revision": 0, "system": "fastdraw"}
POSTS = ("join", "pick", "ki", "free", "line", "late", "settings", "fight")
TABLE: list[tuple[str, Any, str]] = [
    *((f"/api/{name}", 2 * MIB, "1 MiB") for name in (*POSTS, "state", "page", "events", "cards", "setup")),
    *((path, 2 * MIB, "1 MiB") for path in ("/", "/static/TOKEN/invitation", "/static/TOKEN/fonts/Bold")),
    *((f"/api/{name}", b"[" * M, "request") for name in POSTS),
    *((f"/api/{name}", MOVE | {"fighter": LONG}, "10,000 characters") for name in ("join", "free", "late")),
    *(("/api/line", MOVE | {"line": line}, says) for line, says in LINES if not line.startswith("check")),
    ("/api/line", partial(iter, [bytes(MIB)] * 2), "1 MiB"),
    ("/api/line", MOVE | {"line": "KIK7 " * 1900}, "throw"),
    ("/api/pick", MOVE | {"throw": LONG}, "10,000 characters"),
    ("/api/pick", MOVE | {"throw": "KIK" + "+KCB" * 2400}, "Ki"),
    ("/api/ki", MOVE | {"use": LONG}, "10,000 characters"),
    ("/api/settings", {"address": LONG}, "not at"),
    ("/api/fight", PLAN | {"heroes": ["A"] * 200_000}, "200"),
    ("/api/fight", PLAN | {"heroes": [LONG]}, "limit"),
    ("/api/fight", PLAN | {"foes": {"drunk": 200, "gunhand": 200}}, "200"),
    ("/api/fight", PLAN | {"distance": "9" * 900_000}, "distance|limit"),
    ("/static/TOKEN/pictures/" + "9" * 5000, None, "Not Found"),
]


def capped(command: str, folder: Path, seconds: int = CAP_SECONDS, **streams: Any) -> psutil.Popen:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    home = {"THROWDOWN_HOME": f"{folder}-data", "DECKGEN_CACHE": f"{folder}-cache", "XDG_CONFIG_HOME": f"{folder}-data"}
    words = [sys.executable, "-P", "-m", *command.split()]
    return psutil.Popen(words, cwd=folder, env=os.environ | home, preexec_fn=cap, text=True, **streams)


def peak(process: psutil.Popen) -> tuple[int, float, float]:
    """Waits for it. Its exit status, its processor time, and the most memory that it held, in MiB."""
    _, ended, usage = os.wait4(process.pid, 0)
    mebibytes = usage.ru_maxrss / (MIB if sys.platform == "darwin" else 1024)
    return os.waitstatus_to_exitcode(ended), usage.ru_utime + usage.ru_stime, mebibytes


def fault_in(said: str, says: str, is_refused: bool) -> str:
    if "Traceback" in said:
        return "a traceback"
    if is_refused == (says == ACCEPTED):
        return "refused" if is_refused else "not refused"
    if not re.search(says, said):
        return f'it does not say "{says}"'
    if "limit" in said and not re.search(r"limit.*[.?] \w", said):
        return "it gives no fix"
    return ""


def put(folder: Path, name: str, content: Content, here: str = "") -> None:
    """A name with `{0..N}` in it stands for so many files."""
    path, data = folder / name, content() if callable(content) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    if many := re.search(r"\{0\.\.(\d+)\}", name):
        for number in range(int(many[1])):
            each = str(path).replace(many[0], str(number))
            if number % 1000:  # a link is many times quicker to make
                os.link(str(path).replace(many[0], str(number - 1)), each)
            else:
                Path(each).write_bytes(data or b"")
    elif isinstance(data, int):
        with path.open("wb") as file:
            file.truncate(data)
    else:
        path.write_bytes(data if isinstance(data, bytes) else data.replace("HERE", here).encode())


def files_in(folder: Path) -> dict[str, tuple[int, int]]:
    paths = (os.path.join(top, name) for top, _, names in os.walk(folder) for name in names)
    return {path: (stat.st_size, stat.st_mtime_ns) for path in paths for stat in [os.stat(path)]}


def contents_of(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Excessive(BaseHTTPRequestHandler):
    """Answers `fetch` with a start, and then the same bytes for as long as it listens."""

    def do_GET(self) -> None:
        start, again = {
            "stated": (b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", b"a"),
            "endless": (b"HTTP/1.1 200 OK\r\n\r\n", b"a"),
            "redirect": (b"HTTP/1.1 302 Found\r\nLocation: /redirect\r\n\r\n", b"a"),
        }[self.path.split("/")[1]]
        with suppress(OSError):
            self.wfile.write(start)
            while True:
                self.wfile.write(again * 2**16)


def commands(work: Path, is_wanted: Callable[[str], bool]) -> Iterator[Outcome]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Excessive) as server, ExitStack() as stack:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        here, folder = f"http://127.0.0.1:{server.server_port}", work / "excess"
        for command, beside, cases in COMMANDS:
            for label, content, says in cases:
                name = f"{command.partition(' ')[0]} {command.split()[1]}, {label}"
                if not is_wanted(name):
                    continue
                file = label if label.startswith(("cards/", "icons/")) else label.rpartition("/")[2]
                put(folder, file, content, here)
                for other, text in beside.items():
                    put(folder, other, text.replace("FILE", file))
                before = files_in(folder)
                with tempfile.TemporaryFile("w+") as output:
                    typed = command.replace("FILE", file).replace("HERE", here)
                    process = capped(typed, folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
                    status, seconds, mebibytes = peak(process)
                    output.seek(0)
                    said = output.read()
                fault = fault_in(said, says, status != 0) if status in (0, 1, 2) else f"it ended with {status}"
                if status and files_in(folder) != before:
                    fault = "its files changed"
                yield Outcome(name, seconds, mebibytes, said, fault)
                shutil.rmtree(folder)


class Running:
    """A prompt or a server, which takes one case after another. Its memory is known only for them all."""

    def __init__(self, command: str, folder: Path) -> None:
        self.name, self.folder, self._errors = " ".join(command.split()[:2]), folder, Path(f"{folder}-errors")
        with self._errors.open("w") as errors:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
            self.process = capped(f"{command} --json", folder, 6 * CAP_SECONDS, bufsize=1, **pipes)

    def type(self, line: str) -> tuple[bool, str]:
        self.process.stdin.write(f"{line}\n")
        answer = json.loads(self.process.stdout.readline())
        return not answer["ok"], answer.get("error", "")

    def tried(self, name: str, says: str, attempt: Callable[[], tuple[bool, str]]) -> Outcome:
        before, started = contents_of(self.folder), sum(self.process.cpu_times()[:4])
        is_refused, said = attempt()
        seconds = sum(self.process.cpu_times()[:4]) - started
        fault = fault_in(said, says, is_refused)
        if is_refused and contents_of(self.folder) != before:
            fault = "its files changed"
        return Outcome(f"{self.name}, {name[:40]}", seconds, 0, said, fault)

    def ended(self) -> Outcome:
        self.process.terminate()
        mebibytes, said = peak(self.process)[2], self._errors.read_text()
        return Outcome(f"{self.name}, all its cases", 0, mebibytes, said, fault_in(said, ACCEPTED, False))


@contextmanager
def running(command: str, folder: Path, text: str) -> Iterator[Running]:
    put(folder, "start.toml", text)
    each = Running(command, folder)
    try:
        yield each
    finally:
        with suppress(psutil.Error):
            each.process.kill()


def ask(port: int, token: str, path: str, body: Any = None) -> tuple[int, bytes]:
    headers, body = {"Authorization": f"Bearer {token}"}, body() if callable(body) else body
    if isinstance(body, int):
        headers, body = headers | {"Content-Length": str(body)}, b""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path.replace("TOKEN", token), data, headers)
        response = connection.getresponse()
        return response.status, response.read()


def refused(port: int, token: str, path: str, body: Any) -> tuple[bool, str]:
    """Whether it was refused with a 4xx by a server that still serves, and in what words."""
    status, answer = ask(port, token, path, body)
    if status >= 500 or ask(port, token, "/")[0] != 200:
        sys.exit(f"{path[:40]} was answered with {status}, and that was no 4xx or was the last answer.")
    if status < 400:
        return False, ""
    return True, "{error} {fix}".format_map({"fix": ""} | json.loads(answer))


def ordered(port: int, token: str, choices: dict[str, object]) -> tuple[bool, str]:
    """An order is taken at once, and is refused by the process that prints it."""
    job = json.loads(ask(port, token, "/api/order", {"order": {"what": "cards", "choices": choices}})[1])["job"]
    while not any((made := json.loads(ask(port, token, "/api/job", {"job": job})[1])).values()):
        time.sleep(0.1)
    return not made["files"], " ".join(f"{each['message']} {each['fix']}" for each in made["problems"])


def crowded(port: int, token: str, path: str, count: int) -> tuple[bool, str]:
    """Asks until it is refused. Streams are left open meanwhile."""
    with ExitStack() as stack:
        for _ in range(count):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)))
            connection.request("GET", f"{path}?token={token}")
            response = connection.getresponse()
            if response.status == 429:
                return True, json.load(response)["error"]
            if not path.endswith("events"):
                connection.close()
    return False, ""


def prompt(work: Path) -> Iterator[Outcome]:
    with running("resolve fight start.toml --journal f.jsonl", work / "prompt", f'system = "metatoy"\n{DUEL}') as fight:
        for number in range(50):
            fight.type(f"tag bo mark{number}")
        fight.type("add Rat count=198 side=rats health=100000")
        for line, says in (*LINES, ("tag bo more", "50"), ("add Bat", "200"), ("hit rats 100d1000", ACCEPTED)):
            yield fight.tried(line, says, partial(fight.type, line))
        yield fight.ended()


def editor(work: Path) -> Iterator[Outcome]:
    with running("deckgen edit start.toml --port 0 --no-browser", work / "editor", PLAIN["deck.toml"]) as server:
        url = urlsplit(json.loads(server.process.stdout.readline())["url"])
        port, token = url.port, parse_qs(url.query)["token"][0]
        face = re.search(rb'"picture": "([^"]+)"', ask(port, token, "/api/card?card=1")[1])[1].decode()
        for path, body, says in EDITOR:
            yield server.tried(path, says, partial(refused, port, token, path.replace("FACE", face), body))
        for choices, says in (
            ({"players": VAST}, "100"),
            ({"bleed": "9999"}, "10 mm"),
            ({"paper": "9x9999mm"}, "1500"),
        ):
            yield server.tried(f"/api/order {choices}", says, partial(ordered, port, token, choices))
        yield server.tried("open pages", "250 open pages", partial(crowded, port, token, "/events", 251))
        yield server.ended()


def table(work: Path) -> Iterator[Outcome]:
    with running("resolve serve start.toml --port 0 --no-browser --journal f.jsonl", work / "table", DUEL) as server:
        said = json.loads(server.process.stdout.readline())
        url = urlsplit(said["url"])
        port, referee = url.port, parse_qs(url.query)["token"][0]
        seat = json.loads(ask(port, said["join"], "/api/join", {"fighter": "ana"})[1])["token"]
        tokens = {"/api/join": said["join"], "/api/pick": seat, "/api/ki": seat}
        for path, body, says in TABLE:
            yield server.tried(path, says, partial(refused, port, tokens.get(path, referee), path, body))
        yield server.tried("open pages", "250 open pages", partial(crowded, port, seat, "/api/events", 251))
        yield server.tried("requests", "200 requests", partial(crowded, port, referee, "/api/none", 5000))
        yield server.ended()


def outcomes(work: Path, words: list[str]) -> Iterator[Outcome]:
    yield from commands(work, lambda name: not words or any(word in name for word in words))
    for part in (prompt, editor, table):
        if not words or part.__name__ in words:
            yield from part(work)


def rows(work: Path) -> Iterator[tuple[str, float, float, str, float]]:
    tried = list(outcomes(work, []))
    if faults := [f"{each.name}: {each.fault}\n{each.said[-500:]}" for each in tried if each.fault]:
        sys.exit("\n".join(faults))
    slowest, largest = max(tried, key=lambda each: each.seconds), max(tried, key=lambda each: each.mebibytes)
    count = sum(not each.name.endswith("all its cases") for each in tried)
    yield f"Slowest of {count} excesses (`{slowest.name}`), against the budget", slowest.seconds, BUDGET_SECONDS, "s", 1
    yield f"Largest of them (`{largest.name}`), against the budget", largest.mebibytes, BUDGET_MIB, "MiB", 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, seconds, mebibytes, said, fault in outcomes(Path(scratch), sys.argv[1:]):
            is_over = seconds > BUDGET_SECONDS or mebibytes > BUDGET_MIB
            verdict = fault or ("over the budget" if is_over else "ok")
            print(f"{name:46} {seconds:5.2f} s {mebibytes:4.0f} MiB  {verdict}: {said.strip()[-150:]!r}", flush=True)
