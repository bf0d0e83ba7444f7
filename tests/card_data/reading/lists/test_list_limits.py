"""Mangled lists give cards or our own errors, and those past a limit are refused. FUZZ_SECONDS runs for longer."""

import json
import re
from contextlib import suppress

import pytest
from fuzzing import rounds
from listed import LISTS, rezipped, xlsx
from printed import problems, write

import deckgen
from card_data.common import limits
from card_data.reading.lists.sources import separated
from card_data.reading.lists.sources.workbooks.number_formats import shown_number, shown_text
from card_data.reading.loader import read_kit

PIECES = [*',;\t|"\n\n\n 1x{}[]:-&*<>\\', "name", "text", "qty", "Total", "Answer", "Question", "color", "art", "back"]
PIECES += [
    "<b>",
    "</b>",
    "<li>",
    "<ol>",
    "&#0;",
    "&#xd800;",
    "#REF!",
    "TRUE",
    "a.png",
    "http://",
    "\ufdd2",
    "²",
    "火",
    "_",
]


def is_read(source):
    with suppress(deckgen.InputError):
        return bool(read_kit(source).entries)
    return False


def test_fuzz_text(tmp_path):
    read = 0
    for rng in rounds(600):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 40)))
        read += is_read(write(tmp_path, text, rng.choice(["c.csv", "c.csv", "c.tsv", "c.yaml"])))
    assert read > 150


def test_fuzz_trees(tmp_path):
    def tree(rng, depth):
        kind = rng.randrange(4) if depth else 0
        if kind == 0:
            return rng.choice([*PIECES, None, True, 1.5, "\ud800", "two words"])
        if kind == 1:
            return [tree(rng, depth - 1) for _ in range(rng.randint(0, 3))]
        return {rng.choice([*PIECES[-26:], "cards", "", "<<"]): tree(rng, depth - 1) for _ in range(rng.randint(0, 4))}

    sources = (write(tmp_path, json.dumps(tree(rng, 4)), rng.choice(["c.json", "c.yml"])) for rng in rounds(500))
    assert sum(map(is_read, sources)) > 100


def test_fuzz_number_formats():
    parts = [
        *'0#?.,%/;"\\_*@ 9-',
        "General",
        "E+",
        "[>1]",
        "[<>0]",
        "[h]",
        "h",
        "mm",
        "ss",
        "d",
        "AM/PM",
        "[$€-7]",
        "²",
    ]
    for rng in rounds(4000):
        style = "".join(rng.choices(parts, k=rng.randint(0, 9)))
        value = rng.choice([0, 1, -0.5, 1e-30, 1234.5678, -1e14, 1e99, 1e300, float("nan")])
        assert len(shown_number(value, style)) < 2000, style
        assert len(shown_text("a", style)) < 100


@pytest.mark.parametrize(
    "name", ["cells/cellpic.xlsx", "cells/floatpic.xlsx", "cells/rich.xlsx", "libreoffice/rich.ods"]
)
def test_fuzz_zipped_workbooks(tmp_path, name):
    read = 0
    for rng in rounds(40):

        def change(member, data, rng=rng):
            spots = list(re.finditer(rb'(?<=")\w*\d(?=")|(?<=>)\d+(?=<)', data)) if member.endswith("xml") else []
            if not spots or rng.random() < 0.5:
                return data
            spot = rng.choice(spots)
            value = rng.choice([b"", b"-1", b"0", b"99999999999", b"nan", b"XFD1048576", b"2"])
            return data[: spot.start()] + value + data[spot.end() :]

        read += is_read(write(tmp_path, rezipped(LISTS / name, change), "c.xlsx"))
    assert read > 5


def test_fuzz_xls(tmp_path):
    read = 0
    for rng in rounds(100):
        data = bytearray((LISTS / "libreoffice/rich.xls").read_bytes())
        for _ in range(3):
            data[rng.randrange(8, len(data))] = rng.choice([0, 1, 255, rng.randrange(256)])
        read += is_read(write(tmp_path, bytes(data), "c.xls"))
    assert read > 20


def limit_of(source):
    (problem,) = problems(source)
    assert problem.kind == "limit"
    return problem.message


def never(*arguments):
    raise deckgen.InputError(deckgen.Problem("read", "It was read row by row."))


def test_too_many_rows_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(separated, "_records", never)
    assert "100,000 cards" in limit_of(write(tmp_path, "name,text\n" + '"A","x, y"\n' * 101_000, "c.csv"))
    rows = b"<broken" + b"<row><c><v>1</v></c></row>" * 101_000 + b"</sheetData>"
    data = rezipped(xlsx(tmp_path / "c.xlsx", {"S": [["name"]]}), lambda _, xml: xml.replace(b"</sheetData>", rows))
    assert "100,000 cards" in limit_of(write(tmp_path, data, "c.xlsx"))


def test_cells_of_many_lines_are_not_many_rows(tmp_path):
    assert is_read(write(tmp_path, "name,text\n" + ('A,"' + "x\n" * 1100 + '"\n') * 100, "c.csv"))


def test_what_expands_is_refused(tmp_path):
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))
    assert "cells" in limit_of(write(tmp_path, bomb, "c.yaml"))
    assert "100,000,000 characters" in limit_of(write(tmp_path, f"- &a {'x' * 100_000}\n" + "- *a\n" * 5000, "c.yaml"))
    for name, depth in (("c.json", 50_000), ("c.json", 30), ("c.yaml", 500), ("c.yaml", 5000)):
        assert "nest" in limit_of(write(tmp_path, "[" * depth + "]" * depth, name))
    assert "columns" in limit_of(write(tmp_path, json.dumps([{f"k{n}": n} for n in range(501)] * 3 + [1]), "c.json"))
    for repeat, said in ((b"<table:table-row ", "cards"), (b"<table:table-cell ", "columns")):
        many = repeat + b'table:number-%s-repeated="999999999" ' % (b"rows" if said == "cards" else b"columns")

        def change(_, xml, repeat=repeat, many=many):
            return xml.replace(repeat, many, 1)

        assert said in limit_of(write(tmp_path, rezipped(LISTS / "libreoffice/rich.ods", change), "c.ods"))


def test_a_workbook_may_declare_no_entities(tmp_path):
    def change(_, xml):
        return xml.replace(b"<sst ", b'<!DOCTYPE s [<!ENTITY e "x">]><sst ')

    (problem,) = problems(write(tmp_path, rezipped(LISTS / "cells/rich.xlsx", change), "c.xlsx"))
    assert "not a whole workbook" in problem.message


def test_too_many_tables_are_refused(tmp_path):
    lists = {f"l{n}": [{"name": "A"}] for n in range(limits.LIST_SHEETS + 1)}
    assert "sheets or tables" in limit_of(write(tmp_path, json.dumps(lists), "c.json"))


# Where a file ends in a syntax error, only a count made before it is parsed can name the limit.
TEXTS = {
    "lines.csv": (lambda: "name" + "\n" * 5_000_001 + "A", "5,000,000 lines"),
    "columns.csv": (lambda: "name,text\n" + "A," * 200_000 + '"', "500 columns"),
    "quoted.csv": (lambda: "name,text\n" + ("A," * 1000 + '"\n",') * 200 + '"', "500 columns"),
    "cells.csv": (lambda: 'name,text\n"A"B"\n' + ("A," * 499 + "B\n") * 10_001, "5,000,000 cells"),
    "short-rows.csv": (lambda: "name,cost" + ",note" * 498 + "\n" + "A,1\n" * 10_002, "5,000,000 cells"),
    "cell.tsv": (lambda: "name\t_private\nA\t" + "a" * 1_000_001, "1,000,000 characters"),
    "values.json": (lambda: "[" + "0," * 5_000_001, "5,000,000 cells"),
    "keys.json": (lambda: "{" + '"k":0,' * 101_000, "100,000 cards"),
    "objects.json": (lambda: "[" + "{}," * 1_000_001, "1,000,000 objects"),
    "short-rows.json": (
        lambda: json.dumps([{"name": "A"}] * 10_001 + [{"name": "B"} | {f"k{n}": n for n in range(499)}]),
        "5,000,000 cells",
    ),
    "values.yaml": (lambda: "}" + "0," * 5_000_001, "5,000,000 cells"),
    "second.yaml": (lambda: "tags: }\n  - a\ncards:\n" + "  - name: A\n" * 101_000, "100,000 cards"),
    "cards.yaml": (lambda: "cards: }\n" + "  - name: A\n    text: B\n" * 101_000, "100,000 cards"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_past_a_limit_is_refused_by_it(tmp_path, name):
    text, said = TEXTS[name]
    assert said in limit_of(write(tmp_path, text(), name))


def test_short_lists_at_one_indent_are_not_one_long_list(tmp_path):
    text = "".join(f"card{n}:\n  name: A\n  tags:\n" + "  - x\n" * 1000 for n in range(101))
    assert len(read_kit(write(tmp_path, text, "c.yaml")).entries) == 101


@pytest.mark.parametrize(
    ("before", "piece", "times", "said"),
    [
        (b"</sheetData>", b"<row/>", 1_900_000, "1,000,000 empty XML elements"),
        (b"</row>", b"<c/>", 18_000_000, "3,000,000 XML elements"),
        (b"</cellXfs>", b"<xf/>", 1_000_001, "1,000,000 empty XML elements"),
        (b"</row>", b"<c></c>", 500_001, "500,000 XML elements in one row"),
        (b"</sst>", b"<si></si>", 4_900_000, "3,000,000 XML elements"),
        (b"<sheetData>", b'<col hidden="1" min="1" max="500"/>', 20_000, "500 columns"),
        (b"</sheetData>", b"<!--" + b"a" * 999, 5000, "4 MiB"),
        (b"</sheets>", b'<sheet name="S"/>', 1000, "1,000 sheets"),
        (b"</t>", b"a", 5 * 2**20, "4 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_workbook_of_too_much_xml_is_refused(tmp_path, before, piece, times, said):
    book = xlsx(tmp_path / "c.xlsx", {"S": [["name"]]})
    data = rezipped(book, lambda _, xml: xml.replace(before, piece * times + before))
    assert said in limit_of(write(tmp_path, data, "c.xlsx"))


@pytest.mark.parametrize(
    "rest",
    [
        lambda: b"".join(b'<row r="%d" ht="20"/>' % line for line in range(3, 2**20 + 1)) + b"</sheetData>",
        lambda: (
            b"".join(b'<row r="%d">%b</row>' % (n, b'<c r="A%d" s="0"/>' % n * 26) for n in range(3, 50_000))
            + b"</sheetData>"
        ),
        lambda: b'<row r="1048576"><c r="SF1048576"><v>1</v></c></row></sheetData>',
        lambda: b'</sheetData><mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>',
        lambda: b'</sheetData><hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>',
    ],
    ids=["formatted rows", "formatted cells", "far corner", "merged", "linked"],
)
def test_a_vast_but_empty_sheet_is_read(tmp_path, rest):
    book, end = xlsx(tmp_path / "c.xlsx", {"S": [["name"], ["A"]]}), rest()
    source = write(tmp_path, rezipped(book, lambda _, xml: xml.replace(b"</sheetData>", end)), "c.xlsx")
    assert [entry.card.name for entry in read_kit(source).entries] == ["A"]


def test_a_text_counts_each_time_that_a_workbook_uses_it(tmp_path):
    book = xlsx(tmp_path / "c.xlsx", {"S": [["name", "text"], *[["A", "word " * 3500]] * 6000]})
    assert "100,000,000 characters" in limit_of(book)


def test_a_workbook_of_too_many_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_FILES", 5)
    assert "limit of 5 files" in limit_of(xlsx(tmp_path / "c.xlsx", {"S": [["name"], ["A"]]}))
