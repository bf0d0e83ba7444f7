"""One small list for each way in which a list has gone wrong, read back from its PDF."""

import csv

import pytest
from listed import LISTS, flaws, texts
from printed import build, fronts, images, problems, read, write

PRINTS = {
    "two-tables/d.csv": ["Sword Cuts", "Axe Chops", "Fireball 3 Burns"],
    "card-called-name/d.csv": [
        "Age How old are you?",
        "Home Where do you live?",
        "Name What are you called?",
        "Job What do you do?",
    ],
    "no-header/d.csv": ["Sword Item Cuts", "Orc Monster Bites", "Fire Spell Burns"],
    "last-row-total/d.csv": ["Eclipse A Partial", "Eclipse B Total"],
    "count-header/deck.csv": ["Ash Ward Block one hit."] * 3,
    "no-name-column/party.csv": ["A goose in a waistcoat."],
    "no-name-column/es.csv": ["Bruma Roba una carta."],
    "semicolons/bare.csv": ["Brume Pioche une carte."],
    "semicolons/deck.csv": ["Brume Pioche une carte."],
    "camel-case/camel.csv": ["Ash Ward It holds."],
    "camel-case/camel.xlsx": ["Ash Ward EXTRA x Block.", "Birch Bolt EXTRA x Zap."],
    "camel-case/bare.tsv": ["Ash Ward 1 Block.", "Birch Bolt 2 Zap. Zap again."],
    "near-headers/d.csv": ["A ATK+ 1 ATK- 2"],
    "tsv-quotes/merged.tsv": ['Ash Ward "Never again', "Birch Bolt Draw one.", 'Cedar Step Move 6"', "Dogwood Rest."],
    "tsv-quotes/speech.tsv": ['Ash Ward "Run," she said.'],
    "blank-body/deck.csv": ["Ash Ward HP 3 Draw two cards, then put one card from your hand under the deck."],
    "filler-rows/deck.csv": ["Ash Ward Block."],
    "url-art/deck.csv": ["Ash Ward"],
    "json-yaml/deck.json": ["Ash Ward Block."],
    "json-yaml/deck.yml": ["Ash Ward Block."],
    "cells/notes-err.xlsx": ["Bolt Zap"],
    "libreoffice/notes-err.ods": ["Bolt Zap"],
    "libreoffice/notes-err.xls": ["Bolt Zap"],
}


def in_any_order(text):
    return sorted(text.split())


@pytest.mark.parametrize("name", PRINTS)
def test_it_prints_these_cards(tmp_path, name):
    assert list(map(in_any_order, texts(LISTS / name, tmp_path))) == list(map(in_any_order, PRINTS[name]))


@pytest.mark.parametrize("word", ["Amount", "Anzahl", "Cantidad", "Quantité", "枚数", "Кол-во"])
def test_other_words_for_a_count(tmp_path, word):
    text = (LISTS / "count-header/deck.csv").read_text("utf-8").replace("Duplication", word)
    assert texts(write(tmp_path, text, "c.csv"), tmp_path) == ["Ash Ward Block one hit."] * 3


@pytest.mark.parametrize("name", ["quiz.csv", "sides.csv"])
def test_a_flash_card_has_its_answer_on_the_back(tmp_path, name):
    pages = read(build(LISTS / "no-name-column" / name, tmp_path, layout="single"))
    assert [page.text for page in pages] == ["Which moon is blue?", "Orrel"]


def test_long_text_continues_in_a_list_and_stops_a_toml_deck(tmp_path):
    source = write(tmp_path, (LISTS / "long-text/deck.csv").read_bytes(), "c.csv")
    *parts, last = texts(source, tmp_path)
    with source.open(encoding="utf-8") as file:
        whole = list(csv.reader(file))[1][1]
    starts = [f"Ash Ward {number}/{len(parts)} " for number in range(1, len(parts) + 1)]
    assert " ".join(part.removeprefix(start) for part, start in zip(parts, starts, strict=True)) == whole.strip()
    assert (len(parts) > 1, last) == (True, "Birch Bolt Zap.")
    assert [problem.kind for problem in problems(write(tmp_path, 'rows = "c.csv"'))] == ["overflow"]


def test_breaks_break_the_line_and_are_told_of_once(tmp_path):
    source = LISTS / "html-breaks/deck.csv"
    (page,) = fronts(source, tmp_path)
    assert page.text == "Ash Ward Block one hit. Then draw. Then rest."
    assert len({round(char.y) for char in page.chars}) == 4
    assert [problem.kind for problem in problems(source, "warning")] == ["html"]


def test_many_rows_with_one_cause_get_one_note(tmp_path):
    (note,) = problems(LISTS / "filler-rows/deck.csv", "warning")
    assert "rows 3–5 (no name and no text)" in note.message
    rows = "".join(f"Card {n},https://example.invalid/{n}.png\n" for n in range(40))
    (note,) = problems(write(tmp_path, "name,picture\n" + rows, "c.csv"), "warning")
    assert ("40 rows" in note.message, "deckgen fetch" in note.fix) == (True, True)
    (error,) = problems(write(tmp_path, "name,qty\n" + "".join(f"C{n},{n}.5\n" for n in range(300)), "c.csv"))
    assert (error.line, error.card, "300 rows (rows 2–301)" in error.message) == (2, "C0", True)


def test_three_hundred_chinese_names_build_or_get_one_message():
    assert len(problems(LISTS / "error-flood/deck.csv")) <= 1


def test_all_sheets_print_as_one_deck(tmp_path):
    source = LISTS / "many-sheets/deck.xlsx"
    assert texts(source, tmp_path) == ["Ash Ward"]
    assert "--sheet all" in problems(source, "warning")[0].fix
    assert texts(source, tmp_path, sheet="all") == ["Ash Ward", "Birch Bolt"]
    assert texts(source, tmp_path, sheet=["bolts", "Wards"]) == ["Birch Bolt", "Ash Ward"]
    assert texts(source, tmp_path, sheet="all", only=["Bolts"]) == ["Birch Bolt"]


@pytest.mark.parametrize("name", ["cells/formats.xlsx", "libreoffice/formats.ods", "libreoffice/formats.xls"])
def test_numbers_print_as_libreoffice_shows_them(tmp_path, name):
    with (LISTS / "cells/formats-as-shown.csv").open(encoding="utf-8") as file:
        shown = [" ".join(f"{name} {text}".split()) for name, text in csv.reader(file)]
    unspaced = [text.replace(" ", "") for text in texts(LISTS / name, tmp_path)]
    assert unspaced == [text.replace(" ", "") for text in shown[1:]]


def test_an_uncalculated_zero_and_german_errors_are_named(tmp_path):
    (problem,) = problems(LISTS / "cells/formula.xlsx")
    assert (problem.line, '"cost" is a formula' in problem.message) == (2, True)
    (problem,) = flaws(LISTS / "cells/de.csv")
    assert (problem.line, problem.card, "rows 5–6" in problem.message) == (5, "Fehl", True)
    assert texts(LISTS / "cells/de.csv", tmp_path) == ["Blitz SELTEN yes a;b c"] * 2 + ["Äxte x"]


@pytest.mark.parametrize("name", ["cells/floatpic.xlsx", "cells/cellpic.xlsx", "libreoffice/floatpic.ods"])
def test_a_pasted_picture_is_the_art(tmp_path, name):
    source = write(tmp_path, (LISTS / name).read_bytes(), f"list/c.{name.rpartition('.')[2]}")
    pdf = build(source, tmp_path, layout="single")
    assert (len(images(pdf)), read(pdf)[0].text) == (1, "Bolt Zap")
    assert list(source.parent.iterdir()) == [source]


def test_a_picture_in_an_xls_file_is_told_of():
    assert "art" in [problem.kind for problem in problems(LISTS / "libreoffice/floatpic.xls", "warning")]
