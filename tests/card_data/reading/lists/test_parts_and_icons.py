"""Several columns make one value, and another set's icons have stand-ins."""

import json

import pytest
from listed import cards, flaws, listed, png, questions, report, texts
from printed import build, picture, problems, write

import deckgen
from deckgen.cli.ticking import as_map

PEOPLE = "Surname,Given,Trade,Rank,Start,End\nLo,Ada,Smith,Old,It was,so.\nYu,,Cook,New,It is,not.\n"
FOES = "Name,{},Text\nRat,{}ninja-mask{},Hide.\nBat,{}dragon-breath{},Burn.\nImp,{}zzyx-qux{},Laugh.\n"


def foes(folder, header="Icon", start="", end=""):
    return write(folder, FOES.format(header, *(start, end) * 3), "c.csv")


def test_several_columns_make_a_name_a_type_or_a_text(tmp_path):
    source, said = write(tmp_path, PEOPLE, "c.csv"), "name=Given+Surname,type=Rank+Trade,text=Start+End"
    assert texts(source, tmp_path, map=said) == ["Ada Lo Old · Smith It was so.", "Yu New · Cook It is not."]
    assert "unshown" not in [each.kind for each in problems(source, "warning", map=said)]
    deck = deckgen.new(tmp_path / "d", source, options=deckgen.Options(map=said)).outputs[0].path
    assert cards(deck) == cards(source, mapping=said)


def test_the_checklist_joins_columns(tmp_path):
    source = write(tmp_path, PEOPLE, "c.csv")
    said = as_map(questions(source)[-1].ticks, "name=2,1 flavor=5,6")
    first = cards(source, mapping=said)[0]
    assert (first.name, first.flavor) == ("Ada Lo", "It was\nso.")
    assert "Given, Surname → name" in report(source, mapping=said)


def test_a_part_that_is_not_there_is_an_error(tmp_path):
    (found,) = problems(write(tmp_path, PEOPLE, "c.csv"), "error", map="name=Given+Family")
    assert found.message == 'There is no column "Given+Family".'


@pytest.mark.parametrize(
    ("header", "start", "end"),
    [("Icon", "", ""), ("Icône", "", ""), ("Illustration", "", ""), ("icon", "lorc/", ".svg")],
)
def test_icons_of_like_names_stand_in_and_are_named(tmp_path, header, start, end):
    source = foes(tmp_path, header, start, end)
    assert [card.icon.removeprefix("rpg/") for card in cards(source)] == ["mdi/ninja", "dragon-breath", ""]
    assert f"mdi/ninja for {start}ninja-mask{end}" in report(source)
    assert [flaw.card for flaw in flaws(source)] == ["Imp"]
    assert texts(source, tmp_path) == ["Rat Hide.", "Bat Burn.", "Imp Laugh."]
    assert cards(deckgen.new(tmp_path / "d", source).outputs[0].path) == cards(source)


def test_a_lists_own_icons_need_no_stand_in(tmp_path):
    for name in ("ninja-mask", "zzyx-qux"):
        write(tmp_path, png("red"), f"icons/{name}.png")
    assert [card.icon for card in cards(foes(tmp_path))] == ["ninja-mask", "dragon-breath", "zzyx-qux"]


def test_a_file_of_one_creature_is_one_card(tmp_path):
    text = "name: Eel\nhp: 4\nweapon:\n  name: Bite\n  damage: 2\nmoves:\n- Slip away\n- Coil up\n"
    (card,) = listed(tmp_path, text, "c.yaml")
    assert card.startswith("Eel | hp=4")
    assert "Slip away, Coil up" in card


def test_lists_of_one_name_are_told_apart_by_the_key_above(tmp_path):
    tree = {side: {"chiefs": [{"name": f"{side} {n}", "pay": n} for n in (1, 2)]} for side in ("Hill", "Dale")}
    found = cards(write(tmp_path, json.dumps(tree), "c.json"))
    assert [card.type for card in found] == ["Hill chiefs"] * 2 + ["Dale chiefs"] * 2


def test_a_name_that_a_lists_own_icons_lack_is_no_error(tmp_path):
    write(tmp_path, png("red"), "icons/ninja-mask.png")
    assert texts(foes(tmp_path, "Icone"), tmp_path) == ["Rat Hide.", "Bat Burn.", "Imp Laugh."]


def test_a_vague_word_is_no_stand_in(tmp_path):
    source = write(tmp_path, "Name,Symbol,Text\nRat,ninja-mask,Hide.\nBat,vole-head,Fly.\n", "c.csv")
    assert [card.icon for card in cards(source)] == ["mdi/ninja", ""]


def test_further_pictures_can_be_ticked_and_join_the_stats(tmp_path):
    for name, color in (("ash", "red"), ("elm", "red"), ("gem", "blue")):
        write(tmp_path, png(color, (400, 300)), f"art/{name}.png")
    source = write(tmp_path, "Name,Image,Prize\nAsh,art/ash.png,art/gem.png\nElm,art/elm.png,art/lost.png\n", "c.csv")
    said = questions(source)[0].choices[1].map
    assert texts(source, tmp_path, map=said) == ["Ash PRIZE", "Elm"]
    assert [flaw.line for flaw in flaws(source, mapping=said)] == [3]
    page = picture(build(source, tmp_path, layout="single", map=said), dpi=100).convert("RGB")
    assert (0, 0, 255) in [color for _, color in page.getcolors(100_000)]
    deck = deckgen.new(tmp_path / "d", source, options=deckgen.Options(map=said)).outputs[0].path
    assert texts(deck, tmp_path) == ["Ash PRIZE", "Elm"]
