"""A workbook's cells as they look: formats, runs, pictures and sheets."""

import csv
import datetime
import io
import random

import pytest
import python_calamine
from listed import LISTS, cards, listed, png, report, says, texts, xlsx
from printed import build, fronts, images, picture, problems, read, write

from card_data.reading.lists.sources.opening import open_list
from card_data.reading.loader import read_kit
from card_data.wording.markup import BOLD, ITALIC, STRIKE, parse


def spans(text):
    return [span for line in parse(text) for span in line.spans]


def test_hundreds_of_numbers_match_libreoffice(tmp_path):
    with (LISTS / "libreoffice/numbers-as-shown.csv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    # LibreOffice drops this format's minus sign, and leaves a space after the other's.
    rows = [row for row in rows if not (row[0].startswith("-") and row[0].endswith(('turns"', "?0.0?")))]

    def prepare(book, sheet):
        for index, (name, _) in enumerate(rows, 1):
            value, _, style = name.partition(" as ")
            sheet.write_number(index, 1, float(value), book.add_format({"num_format": style}))

    source = xlsx(tmp_path / "c.xlsx", {"S": [["name", "text"], *([name] for name, _ in rows)]}, prepare)
    assert len(rows) > 450
    assert [(card.name, card.text) for card in cards(source)] == [(name, " ".join(text.split())) for name, text in rows]


def same_value(cell, value):
    if isinstance(value, bool):
        return cell == str(value).upper()
    if isinstance(value, int | float):
        return float(cell.exact) == pytest.approx(value)
    if isinstance(value, datetime.date):
        return cell == f"{value.day}-{value:%b}"
    is_time = not isinstance(value, str) or value.startswith("PT")
    return ":" in cell if is_time else cell == value.strip()


def test_values_agree_with_calamine(tmp_path):
    rng = random.Random(4)
    values = [None, None, True, False, 0, -3, 2.5, 1e20, "a b", " é<&>\"'", "two\nlines", "火", "_x0041_", "7"]
    sheets = {f"S{n}": [[rng.choice(values) for _ in range(30)] for _ in range(20)] for n in range(3)}
    paths = [xlsx(tmp_path / "c.xlsx", sheets), *LISTS.glob("*/formats.*"), *LISTS.glob("*/deck.xlsx")]
    compared = 0
    for path in paths:
        theirs = python_calamine.load_workbook(str(path))
        for sheet in open_list(path, []).sheets:
            rows = theirs.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            ours = {(row.line - 1, at): cell for row in sheet.rows for at, cell in enumerate(row.cells) if cell}
            for line, at in ((line, at) for line, row in enumerate(rows) for at in range(len(row))):
                cell, value = ours.pop((line, at), ""), rows[line][at]
                is_hidden_by_format = "formats" in path.name and not cell
                if not is_hidden_by_format and cell.isprintable():
                    assert same_value(cell, value), (path.name, line, at)
                    compared += 1
            assert not ours
    assert compared > 1500


@pytest.mark.parametrize("name", ["cells/rich.xlsx", "libreoffice/rich.ods", "libreoffice/rich.xls"])
def test_runs_merges_and_hidden_cells(name):
    bolt, first, second, _ = cards(LISTS / name)
    assert spans(bolt.text) == [("Deal ", 0), ("3", STRIKE), ("4", BOLD), (" damage", 0)]
    assert (first.text, second.text, bolt.stats) == ("shared", "shared", ())
    assert "Secret (hidden)" in report(LISTS / name)
    assert "row 3 (hidden)" in report(LISTS / name)


def test_bold_reaches_the_page(tmp_path):
    (card,) = cards(LISTS / "struck-text/deck.xlsx")
    assert [span for span in spans(card.text) if span[1]] == [("Haste", BOLD), ("3", STRIKE)]
    (page,) = fronts(LISTS / "struck-text/deck.xlsx", tmp_path)
    assert "".join(char.text for char in page.chars if char.font.endswith("Bold")) == "Haste"


def test_a_stroke_reaches_the_page(tmp_path):
    pdf = build(LISTS / "struck-text/deck.xlsx", tmp_path, layout="single")
    image, scale = picture(pdf, dpi=600).convert("L"), 600 / 72

    def is_crossed(digit):
        left, top, right, bottom = (
            round(edge * scale) for edge in next(c for c in read(pdf)[0].chars if c.text == digit).box
        )
        middle = range(top + (bottom - top) // 4, bottom - (bottom - top) // 4)
        return any(all(image.getpixel((x, y)) < 128 for x in range(left, right)) for y in middle)

    assert (is_crossed("3"), is_crossed("2")) == (True, False)


def test_a_style_that_a_whole_column_has_is_no_emphasis(tmp_path):
    def prepare(book, sheet):
        bold, italic, struck = (book.add_format({key: True}) for key in ("bold", "italic", "font_strikeout"))
        for row in (1, 2, 3):
            sheet.write(row, 2, "Kind", bold)
        sheet.write(1, 1, "Slanted", italic)
        sheet.write(2, 0, "Gone", struck)
        sheet.write_rich_string(3, 3, struck, "3", bold, "2")

    rows = [["name", "text", "type", "qty"], ["A"], ["", "x"], ["C", "y"]]
    first, second, third = cards(xlsx(tmp_path / "c.xlsx", {"S": rows}, prepare))
    assert (spans(first.text), first.type) == ([("Slanted", ITALIC)], "Kind")
    assert (spans(second.name), third.count) == ([("Gone", STRIKE)], 2)
    assert "struck out" in report(tmp_path / "c.xlsx")


def test_each_row_gets_the_picture_that_lies_on_it(tmp_path):
    def prepare(book, sheet):
        sheet.insert_image(0, 5, "logo.png", {"image_data": io.BytesIO(png("black", (20, 20)))})
        sheet.insert_image(1, 0, "a.png", {"image_data": io.BytesIO(png("red"))})
        sheet.insert_image(2, 3, "b.png", {"image_data": io.BytesIO(png("lime")), "y_offset": 19})
        sheet.embed_image(4, 1, "c.png", {"image_data": io.BytesIO(png("blue"))})

    source = xlsx(tmp_path / "c.xlsx", {"S": [["name", "text"], ["A", "x"], ["B", "y"], ["C", "z"], ["D"]]}, prepare)
    kit = read_kit(source)
    held = [kit.pictures.get(entry.card.art) for entry in kit.entries]
    assert held == [png("red"), None, png("lime"), png("blue")]
    colors = {image.convert("RGB").getpixel((5, 5)) for image in images(build(source, tmp_path))}
    assert colors == {(255, 0, 0), (0, 255, 0), (0, 0, 255)}


def test_a_calculated_zero_is_a_zero(tmp_path):
    def prepare(book, sheet):
        sheet.write_formula(1, 1, "=1-1", None, 0)
        sheet.write_formula(2, 1, "=1+1", None, 2)

    source = xlsx(tmp_path / "c.xlsx", {"S": [["name", "cost"], ["A"], ["B"]]}, prepare)
    assert [card.cost for card in cards(source)] == ["0", "2"]


@pytest.mark.parametrize("name", ["cells/rich.xlsx", "libreoffice/rich.ods", "libreoffice/rich.xls"])
def test_a_misnamed_workbook_is_read_for_what_it_is(tmp_path, name):
    assert listed(tmp_path, (LISTS / name).read_bytes())[0] == "Bolt | Deal 34 damage"


def test_text_named_xls_is_text(tmp_path):
    assert listed(tmp_path, "name\ttext\nA\tx\n", "c.xls") == ["A | x"]


def test_sheets_with_different_columns_make_one_deck(tmp_path):
    sheets = {
        "Read me": [["These are the cards."]],
        "Spells": [["Zauber", "Wirkung"], ["Funke", "Brennt."]],
        "Foes": [["Name", "HP", "Qty"], ["Rat", 2, 2]],
        "Sums": [["Resource", "Share"], ["Wood", 0.4], ["Stone", 0.6]],
    }
    source = xlsx(tmp_path / "c.xlsx", sheets)
    assert texts(source, tmp_path) == ["Rat HP 2"] * 2
    found = cards(source, sheets="Spells, foes")
    assert [(says(card), card.group) for card in found] == [("Funke | Brennt.", "Spells"), ("Rat | HP=2", "Foes")]
    assert [card.group for card in cards(source, sheets="all")] == ["Spells", "Foes"]
    assert "left out: Read me, Sums" in report(source, sheets="all")
    deck = write(tmp_path, '[rows]\nfile = "c.xlsx"\nsheet = "all"\n[group.foes]\ntype = "Foe"')
    assert texts(deck, tmp_path) == ["Funke Brennt."] + ["Rat Foe HP 2"] * 2
    (problem,) = problems(source, sheet="Spels")
    assert problem.fix == 'Did you mean "Spells"?'
