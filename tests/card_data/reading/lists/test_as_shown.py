"""The cards say and show what the sheet does. The .ods and .xls files are LibreOffice's, saved from the .xlsx."""

import csv
import datetime
import hashlib
import io
import re
import subprocess
import sys

import pytest
from listed import LISTS, cards, flaws, png, report, rezipped, texts, xlsx
from printed import build, picture, problems, read, write

from card_data.reading.loader import read_kit

every_format = pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
with_pictures = pytest.mark.parametrize("ending", ["xlsx", "ods"])
COLORS = {(255, 0, 0): "red", (0, 128, 0): "green", (0, 255, 0): "lime", (0, 0, 255): "blue", (255, 255, 0): "yellow"}


def colors(source, folder):
    """For each front, the colours of its picture, in the order in which they are met from the top left."""
    pdf, found = build(source, folder, layout="single"), []
    for page in range(0, len(read(pdf)), 2):
        image = picture(pdf, page, dpi=30)
        pixels = [image.getpixel((x, y)) for y in range(image.height) for x in range(image.width)]
        found.append(" ".join(COLORS[pixel] for pixel in dict.fromkeys(pixels) if pixel in COLORS))
    return found


def changed(folder, source, old, new):
    def change(_, xml):
        return re.sub(old, new, xml)

    data = rezipped(source, change)
    assert data != rezipped(source, lambda _, xml: xml)
    return write(folder, data, "changed.xlsx")


@every_format
@pytest.mark.parametrize("name", ["hide", "sep"])
def test_a_count_of_0_that_shows_as_nothing_is_0(tmp_path, name, ending):
    found = texts(LISTS / f"zero-count/{name}.{ending}", tmp_path)
    assert found == ["Orc Does a thing Orc"] * 2 + ["Elf Does a thing Elf"]


def test_a_hidden_0_is_no_stat_and_makes_no_card(tmp_path):
    def prepare(book, sheet):
        hiding = book.add_format({"num_format": "#,###"})
        for row, cells in enumerate([(0, 1), (2, 0), (3, 1), (0, 0)], 1):
            sheet.write_row(row, 1, cells, hiding)

    source = xlsx(tmp_path / "c.xlsx", {"S": [["Name", "HP", "Amount"], ["A"], ["B"], ["C"]]}, prepare)
    assert texts(source, tmp_path) == ["A", "C HP 3"]


@every_format
def test_general_in_a_format_stands_for_the_text(tmp_path, ending):
    found = texts(LISTS / f"text-general/g.{ending}", tmp_path)
    assert [re.search(r"POWER (\S+)", text)[1] for text in found] == ["+2", "X", "-1"]


@every_format
def test_a_row_that_was_hidden_by_hand_is_left_out(tmp_path, ending):
    source = LISTS / f"hidden-and-dated/d.{ending}"
    rules = {"Orc": "Hits hard.", "Elf": "Shoots far.", "Imp": "Steals a coin."}
    assert texts(source, tmp_path) == [f"{name} CR 1/4 RANGE 2-3 {text}" for name, text in rules.items()]
    assert "Left out row 5 (hidden)." in report(source)


@every_format
def test_a_row_that_a_filter_hides_is_printed(tmp_path, ending):
    source = LISTS / f"filtered-rows/filter.{ending}"
    assert texts(source, tmp_path) == ["Orc Hits hard.", "Elf Shoots far.", "Imp Hits twice."]
    assert [(problem.line, "filter" in problem.message) for problem in problems(source, "warning")] == [(3, True)]


@pytest.mark.parametrize(("criteria", "names"), [(b"", ["A"]), (b'<filters><filter val="A"/></filters>', ["A", "B"])])
def test_a_tables_filter_hides_rows_only_when_it_is_in_use(tmp_path, criteria, names):
    def prepare(book, sheet):
        sheet.add_table("A1:A3", {"columns": [{"header": "name"}]})
        sheet.set_row(2, options={"hidden": True})

    source = xlsx(tmp_path / "c.xlsx", {"S": [["name"], ["A"], ["B"]]}, prepare)
    column = b'<filterColumn colId="0"%b>%b</filterColumn>' % (b"" if criteria else b' hiddenButton="1"', criteria)
    source = changed(tmp_path, source, rb"(<autoFilter [^>]*)/>", rb"\1>%b</autoFilter>" % column)
    assert texts(source, tmp_path) == names


def test_a_list_of_hidden_rows_says_so(tmp_path):
    source = xlsx(
        tmp_path / "c.xlsx", {"S": [["name"], ["A"]]}, lambda _, sheet: sheet.set_row(1, options={"hidden": True})
    )
    assert len(problems(source)) == 1
    assert "row 2 (hidden)" in " ".join(each.message for each in problems(source) + problems(source, "warning"))


@every_format
def test_dates_match_libreoffice(ending):
    with (LISTS / "dates/as-shown.csv").open(encoding="utf-8") as file:
        shown = list(csv.reader(file))[1:]
    assert [[card.name, card.text] for card in cards(LISTS / f"dates/dates.{ending}")] == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [(16, "4-Jan"), (14, "2026-01-04"), ("[$-407]d. mmmm", "2026-01-04"), ("[$-407]d.m.yy", "4.1.26")],
)
def test_a_date_whose_look_is_not_in_the_file_is_year_month_and_day(tmp_path, code, shown):
    def prepare(book, sheet):
        sheet.write_datetime(1, 1, datetime.date(2026, 1, 4), book.add_format({"num_format": code}))

    assert texts(xlsx(tmp_path / "c.xlsx", {"S": [["name", "text"], ["A"]]}, prepare), tmp_path) == [f"A {shown}"]


@with_pictures
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cropped-in-excel/crop", ["red", "green", "blue"]),
        ("tall-rows/tall", ["red", "green", "blue"]),
        ("foot-of-row/foot", ["red", "lime", "blue"]),
        (
            "turned-pictures/turned",
            ["red lime blue yellow", "lime red yellow blue", "blue red yellow lime", "lime yellow"],
        ),
    ],
)
def test_each_card_has_the_picture_that_its_row_shows(tmp_path, name, expected, ending):
    assert colors(LISTS / f"{name}.{ending}", tmp_path) == expected


def test_a_picture_stays_in_a_row_that_has_grown_to_fit_its_text(tmp_path):
    def prepare(book, sheet):
        sheet.set_row(1, 90)
        sheet.insert_image(1, 1, "a.png", {"image_data": io.BytesIO(png("red", (110, 110))), "y_offset": 18})
        sheet.insert_textbox(5, 5, "A note")

    source = xlsx(tmp_path / "c.xlsx", {"S": [["name", "art"], ["A"], ["B"]]}, prepare)
    assert colors(changed(tmp_path, source, b' ht="90" customHeight="1"', b""), tmp_path) == ["red", ""]


def test_a_picture_that_is_cropped_to_nothing_is_named(tmp_path):
    (problem,) = problems(
        changed(tmp_path, LISTS / "cropped-in-excel/crop.xlsx", b't r="66667"', b't r="100000"'), "warning"
    )
    assert (problem.line, "cropped to nothing" in problem.message) == (2, True)


def addresses(source):
    return [address for _, address in read_kit(source).addresses]


@with_pictures
@pytest.mark.parametrize(("name", "stems"), [("joined", ["Orc", "Elf", "Imp"]), ("ref", [1, 2, 3])])
def test_each_image_formula_gives_its_own_picture(tmp_path, name, stems, ending):
    source = write(tmp_path, (LISTS / f"image-formula/{name}.{ending}").read_bytes(), f"c.{ending}")
    assert addresses(source) == [f"https://example.org/art/{stem}.png" for stem in stems]
    for address, color in zip(addresses(source), ["red", "lime", "blue"], strict=True):
        write(tmp_path, png(color), f"fetched/{hashlib.sha256(address.encode()).hexdigest()[:20]}.png")
    assert colors(source, tmp_path) == ["red", "lime", "blue"]


def with_formula(folder, formula):
    sheets = {"S": [["name", "art", "_id"], ["Red Fox", formula, 7]], "My site": [["https://example.org/"]]}
    return xlsx(folder / "c.xlsx", sheets)


@pytest.mark.parametrize(
    ("formula", "names"),
    [
        ("=IMAGE('My site'!$A$1 & C2 & \".png\", 4, 50, 50)", ["7.png"]),
        ('=IMAGE(CONCATENATE("https://example.org/",LOWER(SUBSTITUTE(A2," ","_")),".png"),,1)', ["red_fox.png"]),
        ('=IFERROR(IMAGE("https://example.org/"&A2),"")', ["Red%20Fox"]),
        ('=IF(C2="","",IMAGE("https://example.org/"&C2))', ["7"]),
        ('=IF(D2<>"",IMAGE(D2),"")', []),
    ],
)
def test_an_image_formula_is_worked_out(tmp_path, formula, names):
    source = with_formula(tmp_path, formula)
    assert (addresses(source), problems(source)) == ([f"https://example.org/{name}" for name in names], [])


@pytest.mark.parametrize("formula", ["=IMAGE(VLOOKUP(A2,E1:F9,2))", '=IMAGE("https://example.org/"&C2+1)'])
def test_an_image_formula_that_cannot_be_worked_out_is_named(tmp_path, formula):
    (problem,) = flaws(with_formula(tmp_path, formula))
    assert (problem.line, "=IMAGE(D2)" in problem.fix) == (2, True)


def test_an_image_formula_that_was_filled_down_follows_its_row(tmp_path):
    source = changed(tmp_path, LISTS / "image-formula/ref.xlsx", rb"<f>_xlfn.IMAGE\(D[34]\)", b'<f t="shared" si="0">')
    source = changed(tmp_path, source, b"<f>", b'<f t="shared" ref="C2:C4" si="0">')
    assert addresses(source) == [f"https://example.org/art/{number}.png" for number in (1, 2, 3)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'<family val="2"/>', b'<family val="34"/>'),
        (b'<color theme="1"/>', b'<color rgb="red"/>'),
        (b"<fill>.*?</fill>", b"<fill/>"),
        (b"<workbookView ", b'<workbookView WindowWidth="1" '),
        (b"<sheetView ", b'<sheetView unheardOf="1" '),
        (b"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", rb"purl.oclc.org/ooxml/\1"),
        (b"(<t[^>]*>x)(_x005F.*?</t>)", rb"\1</t><r><t>\2</r>"),
        (b"<dimension [^>]*>", b'<dimension ref="A1"/>'),
        (rb' r="[A-Z]?[0-9]+"', b""),
        (rb"<(/?)(?=(row|c|v|sheetData)\b)", rb"<\1x:"),
    ],
)
def test_other_programs_ways_of_writing_a_workbook(tmp_path, old, new):
    source = xlsx(tmp_path / "c.xlsx", {"S": [["name", "text"], ["A", "x_x0041_ _x005F_\ry"]]})
    source = changed(tmp_path, source, rb"<worksheet xmlns=(\S+)", rb"<worksheet xmlns=\1 xmlns:x=\1")
    (card,) = cards(changed(tmp_path, source, old, new))
    assert (card.name, card.text) == ("A", "x_x0041_ _x005F_\ny")


@pytest.mark.parametrize("name", ["camel-case/camel.csv", "libreoffice/rich.ods", "libreoffice/rich.xls"])
def test_only_an_xlsx_file_loads_openpyxl(name):
    code = "import sys, deckgen; deckgen.check(sys.argv[1]); print('openpyxl' in sys.modules)"
    command = [sys.executable, "-c", code, str(LISTS / name)]
    assert subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=True).stdout.strip() == b"False"
