"""Which picture in a folder is which card's."""

import pytest
from listed import cards, flaws, png, questions, report, sides
from printed import problems, write

import deckgen

TREES = ["Ash", "Ash Tree", "Birch", "Cedar", "Douglas Fir"]


def deck(folder, names, files):
    for file in files:
        write(folder, png("red", (8, 8)), f"art/{file}")
    return write(folder, "Name,Text\n" + "".join(f"{name},It grows.\n" for name in names), "c.csv")


def arts(source):
    offer = next(choice.map for choice in questions(source)[0].choices if "pictures" in choice.label)
    return [card.art.removeprefix("art/") for card in cards(source, mapping=offer)]


@pytest.mark.parametrize("form", ["{}", "portrait_{}", "wood_{}-Zu7i", "{}_v2", "0{at} {} final", "card{at}-{}"])
def test_a_name_may_stand_among_other_words(tmp_path, form):
    files = [form.format(name.lower().replace(" ", "_"), at=at) + ".png" for at, name in enumerate(TREES)]
    assert arts(deck(tmp_path, TREES, files)) == files


def test_a_card_never_takes_the_picture_of_a_longer_name_or_a_back(tmp_path):
    files = ["x_ash_tree.png", "x_birch.png", "x_cedar.png", "x_douglas_fir.png"]
    assert arts(deck(tmp_path, TREES, [*files, "x_ash_back.png"])) == ["", *files]


def test_a_misspelt_picture_is_used_and_named(tmp_path):
    names = [*TREES, "Willow 2"]
    source = deck(tmp_path, names, ["ash.png", "birch.png", "cedar.png", "duglas fir.png", "willow 3.png"])
    assert arts(source) == ["ash.png", "", "birch.png", "cedar.png", "duglas fir.png", ""]
    assert "duglas fir.png for Douglas Fir" in report(source, mapping="pictures=art")


def test_names_that_differ_only_by_a_sign_keep_their_own(tmp_path):
    files = ["c.png", "c#.png", "c++.png", "go.png"]
    assert arts(deck(tmp_path, ["C", "C#", "C++", "Go", "Go+"], files)) == [*files, "go.png"]


def test_a_picture_in_a_cell_is_the_art_of_its_side_or_an_icon(tmp_path):
    for name in ("leaf", "bark", "sun"):
        write(tmp_path, png("red", (80, 80)), f"{name}.png")
    rows = [
        "Which tree?<br><img src='leaf.png'>,Ash<div>![](bark.png)</div>",
        "<img src=leaf.png>,Elm",
        "What needs <img src=sun.png> most?,Oak<br><img src=gone.png>",
    ]
    source = write(tmp_path, "\n".join(["Front,Back", *rows]), "c.csv")
    found = [(card.art, card.back.art, "{icon:" in card.text) for card in cards(source)]
    assert found == [("leaf.png", "bark.png", False), ("leaf.png", "", False), ("", "", True)]
    assert sides(source, tmp_path) == [("Which tree?", "Ash"), ("", "Elm"), ("What needs most?", "Oak")]
    assert ["gone.png" in each.message for each in flaws(source)] == [True]
    assert not [each for each in problems(source, "warning") if each.kind == "unshown"]


def test_of_several_pictures_in_a_cell_the_first_is_the_art(tmp_path):
    for name in ("ash", "elm", "a, b", "treeback"):
        write(tmp_path, png("red", (80, 80)), f"{name}.png")
    source = write(tmp_path, 'Name,Image\nAsh,"ash,treeback"\nElm,elm.png; ash.png\nOak,"a, b.png"\n', "c.csv")
    found = [(card.art, card.back and card.back.art) for card in cards(source)]
    assert found == [("ash.png", "treeback.png"), ("elm.png", None), ("a, b.png", None)]
    assert "this row's others are left out" in report(source)


def test_the_column_that_names_most_pictures_is_used(tmp_path):
    keys = {"Ash": "ash", "Elm": "elm", "Oak": "oak", "2 of Yews": "yews_two", "3 of Yews": "yews_three"}
    source = deck(tmp_path, [], [f"{key}.png" for key in keys.values()])
    source.write_text("Name,Slug\n" + "".join(f"{name},{key}\n" for name, key in keys.items()))
    assert [card.art for card in cards(source, mapping="pictures=art,skip=Slug")] == [
        f"art/{k}.png" for k in keys.values()
    ]


def test_a_number_may_follow_a_start_that_has_others(tmp_path):
    source = deck(tmp_path, [], files := [f"f1s1_00{n}.png" for n in range(1, 6)])
    source.write_text("Id,Name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(TREES, 1)))
    assert arts(source) == files


def test_a_deck_made_from_the_list_keeps_the_pictures_that_stand_for_addresses(tmp_path):
    source = deck(tmp_path / "in", [], ["ash.png", "elm.png"])
    source.write_text("Name,Image\nAsh,https://example.org/1.png\nElm,https://example.org/2.png\n")
    made = deckgen.new(tmp_path / "d", source, options=deckgen.Options(map="pictures=art")).outputs[0].path
    assert [card.art for card in cards(made)] == ["art/ash.png", "art/elm.png"]


def test_no_card_takes_the_picture_of_one_that_is_called_nearly_so(tmp_path):
    wrong = ["C#", "-1", "11-2", "Knight", "Soldier II"]
    files = ["ash.png", "birch.png", "cedar.png", "dark_knight.png", "c.png", "+1.png", "1-12.png"]
    source = deck(tmp_path, ["Ash", "Birch", "Cedar", "Dark Knight", "C", "+1", "1-12", *wrong], files)
    for file in ("dark_knight_alt.png", "soldier_iii.png"):
        write(tmp_path, png("red", (8, 8)), f"art/{file}")
    assert arts(source) == [*files, *[""] * len(wrong)]
