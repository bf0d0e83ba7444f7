"""What prints at home with a warning is no pack and no order."""

import csv
import io
import re

import pytest
from printed import build, problems, refusal, write

import deckgen

COMMANDS = ["pack", "mpc", "gamecrafter", "drivethru"]
WITHOUT_PICTURES = {
    "missing": ("Name,Image\nA,a.png\nB,b.png\nC,c.png", "None of the pictures"),
    "unfetched": ("Name,Image\nA,https://example.invalid/a.png", "deckgen fetch"),
}


def make(command, source, **options):
    keywords = {"output": source.parent / "sent", "options": deckgen.Options(**options)}
    return deckgen.pack(source, **keywords) if command == "pack" else deckgen.export(command, source, **keywords)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("case", WITHOUT_PICTURES)
def test_a_list_without_its_pictures_is_refused_even_if_the_deck_is_quiet_about_it(tmp_path, command, case):
    text, said = WITHOUT_PICTURES[case]
    source = write(tmp_path, text, "c.csv")
    assert problems(source) == [] and build(source, tmp_path).exists()
    assert said in refusal(lambda: make(command, source))
    if case == "unfetched":
        assert said in refusal(lambda: make(command, write(tmp_path, 'rows = "c.csv"\ndeck.quiet = ["not-fetched"]')))
    assert not (tmp_path / "sent").exists()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("row", "said"), [("B,lots,", "The count is"), ("B,1,b.png", "There is no file")])
def test_one_bad_row_or_missing_picture_is_refused_even_if_the_deck_is_quiet(tmp_path, command, row, said):
    write(tmp_path, f"Name,Qty,Image\nA,1,\n{row}", "c.csv")
    deck = write(tmp_path, 'rows = "c.csv"\ndeck.quiet = ["value", "art"]')
    assert problems(deck) == [] and build(deck, tmp_path).exists()
    assert f'c.csv:3: error: "B": {said}' in refusal(lambda: make(command, deck))


def test_a_column_that_is_put_aside_names_no_pictures(tmp_path):
    assert make("drivethru", write(tmp_path, "Name,_Image\nA,a.png\nB,b.png\nC,c.png", "c.csv")).outputs


@pytest.mark.parametrize("command", COMMANDS)
def test_a_draft_with_faults_is_refused(tmp_path, command):
    deck = write(tmp_path, f'[[card]]\nname = "Long"\ntext = "{"word " * 2000}"')
    assert "overflows" in refusal(lambda: make(command, deck, draft=True))


@pytest.mark.parametrize("name", ["a;=2+2;", "=1+1", "x\t@SUM(A1)", 'a;"-2+3', "a,=1"])
def test_no_cell_of_the_manifest_is_a_formula_by_any_separator(tmp_path, name):
    result = make("png", write(tmp_path, f"[[card]]\nname = '{name}'"))
    text = result.outputs[0].path.read_text("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1][2].replace("'", "") == name
    assert [cell for cell in re.split("[,;\t\n]", text) if re.match('"*[=+@-]', cell)] == []
