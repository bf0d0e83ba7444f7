"""A list finds its pictures where its author left them."""

import pypdfium2
import pytest
import xlsxwriter
from listed import cards, png, questions, texts
from PIL import Image
from printed import build, write


def test_a_picture_in_several_formats_is_one_picture(tmp_path):
    (tmp_path / "art").mkdir()
    for name in ("ash.png", "ash.webp"):
        write(tmp_path / "art", png("red"), name)
    assert cards(write(tmp_path, "Name,Image\nAsh,ash.eps\n", "c.csv"))[0].art == "art/ash.png"


def test_a_picture_shrinks_before_its_card_becomes_two(tmp_path):
    write(tmp_path, png("red", (900, 600)), "ash.png")
    lines = "\n".join(["Burn."] * 20)
    assert len(texts(write(tmp_path, f'Name,Image,Text\nAsh,ash.png,"{lines}"\n', "c.csv"), tmp_path)) == 1


def test_a_taller_card_keeps_its_top(tmp_path):
    picture = Image.new("RGB", (500, 800), "white")
    picture.paste("red", (0, 0, 500, 40))
    picture.save(tmp_path / "ash.png")
    pdf = build(write(tmp_path, "Image\nash.png\n", "c.csv"), tmp_path, layout="single")
    with pypdfium2.PdfDocument(pdf) as document:
        colors = document[0].render().to_pil().convert("RGB").getcolors(100_000)
    assert sum(count for count, color in colors if color == (255, 0, 0)) > 500


def test_a_picture_on_the_web_that_lies_beside_the_list_is_used(tmp_path):
    write(tmp_path, png("red"), "art/old ash.png")
    rows = "Name,Image\nAsh,https://example.org/me/art/old%20ash.png\nElm,https://example.org/you/old%20ash.png\n"
    assert [card.art for card in cards(write(tmp_path, rows, "c.csv"))] == ["art/old ash.png", ""]


def test_the_folder_with_most_of_the_cards_pictures_is_offered(tmp_path):
    for name in ("a", "b", "c", "big/ash", "big/elm", "big/oak", "big/yew"):
        write(tmp_path, png("red"), f"img/{name}.png")
    (asked,) = questions(write(tmp_path, "Name,Type\nAsh,a\nElm,b\nOak,c\nYew,c\n", "c.csv"))
    assert "pictures=img/big" in asked.choices[1].map


def test_of_two_pictures_that_in_the_lists_own_folder_is_used(tmp_path):
    for folder in ("birds", "trees"):
        write(tmp_path, png("red"), f"{folder}/ash.png")
    assert cards(write(tmp_path, "Name,Image\nAsh,ash.png\n", "trees.csv"))[0].art == "trees/ash.png"


def test_another_programs_templates_are_no_art(tmp_path):
    for name in ("deed", "thing", "rule"):
        write(tmp_path, png("red"), f"{name}.png")
    source = write(tmp_path, "Name,Template,Text\nAsh,deed,Burn.\nElm,thing,Grow.\nOak,rule,Stand.\n", "c.csv")
    assert [card.art for card in cards(source)] == [""] * 3


def test_pictures_whose_names_share_a_first_word_are_offered(tmp_path):
    for name in ("ash", "elm", "old_oak"):
        write(tmp_path, png("red"), f"art/portrait_{name}.png")
    source = write(tmp_path, "Name,Text\nAsh,Burn.\nElm,Grow.\nOld oak,Stand.\n", "c.csv")
    assert cards(source, mapping=questions(source)[0].choices[1].map)[2].art == "art/portrait_old_oak.png"


@pytest.mark.parametrize("file", ["t0{n}_v2.png", "0{n}-{name}.png"])
def test_pictures_that_are_numbered_are_offered_beside_an_empty_column(tmp_path, file):
    (tmp_path / "art").mkdir()
    for n, name in enumerate(("ash", "elm", "oak")):
        write(tmp_path / "art", png("red"), file.format(n=n, name=name))
    source = write(tmp_path, "Name,ID,Art\nAsh,t00,\nElm,t01,\nOak,t02,\n", "c.csv")
    assert all(card.art for card in cards(source, mapping=[questions(source)[0].choices[1].map]))


@pytest.mark.parametrize(("folder", "is_offered"), [("data", True), ("Downloads", False)])
@pytest.mark.parametrize("file", ["00{n}.png", "{suit}{rank}.png"])
def test_a_projects_pictures_are_offered_and_a_neighbours_are_not(tmp_path, folder, is_offered, file):
    (tmp_path / folder).mkdir()
    (art := tmp_path / "app/images").mkdir(parents=True)
    rows = [(n, "ABC"[n % 3], n // 3 + 5) for n in range(9)]
    for n, suit, rank in rows:
        write(art, png("red", (8, 8)), file.format(n=n + 1, suit=suit, rank=rank))
    lines = "".join(f"{n + 1},Imp {n},{suit},{rank}\n" for n, suit, rank in rows)
    source = write(tmp_path / folder, f"ID,Name,Suit,Rank\n{lines}", "c.csv")
    maps = [choice.map for each in questions(source) for choice in each.choices if "pictures=" in choice.map]
    assert bool(maps) == is_offered
    assert not maps or len({card.art for card in cards(source, mapping=maps)}) == 9


def test_paths_that_start_in_a_projects_folder_of_pictures_are_offered(tmp_path):
    (tmp_path / "data").mkdir()
    (art := tmp_path / "static/pictures/base").mkdir(parents=True)
    write(art, png("red", (8, 8)), "a1.png")
    source = write(tmp_path / "data", '[{"name": "Ash", "image": {"name": "base/a1.png", "alt": "A tree"}}]', "c.json")
    assert cards(source, mapping=[questions(source)[0].choices[1].map])[0].art == "../static/pictures/base/a1.png"


def test_pictures_in_a_folder_for_each_suit_are_offered_together_and_finished_cards_apart(tmp_path):
    names = {"ash": "red", "elm": "red", "oak": "blue", "yew": "blue", "fir": "grey", "box": "grey"}
    for name, suit in names.items():
        write(tmp_path, png("red", (8, 8)), f"art/{suit}/{name}.png")
        write(tmp_path, png("red", (8, 8)), f"cards.en/{name}.gif")
    source = write(tmp_path, "Name,Text\n" + "".join(f"{name},Grow.\n" for name in names), "c.csv")
    maps = [tick.map for tick in questions(source)[0].ticks if tick.kind == "pictures"]
    assert [cards(source, mapping=each)[2].art for each in maps] == ["cards.en/oak.gif", "art/blue/oak.png"]


def test_a_list_of_nothing_but_pictures_is_offered_their_folder(tmp_path):
    for path in ("img/a.png", "img/b.png", "old/a.png", "old/b.png"):
        write(tmp_path, png("red", (8, 8)), path)
    source = write(tmp_path, "src\na.png\nb.png\n", "c.csv")
    assert [card.art for card in cards(source, mapping=questions(source)[0].choices[1].map)] == [
        "img/a.png",
        "img/b.png",
    ]


def test_pasted_pictures_that_are_not_ticked_do_not_print(tmp_path):
    with xlsxwriter.Workbook(source := tmp_path / "c.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Rare"])
        sheet.write(1, 0, "Ash")
        sheet.insert_image(1, 1, write(tmp_path, png("red", (8, 8)), "mark.png"))
    assert [bool(cards(source, mapping=each)[0].art) for each in ("show=Name,Rare", "show=Name")] == [True, False]


@pytest.mark.parametrize(("drawn", "asked"), [(5, 1), (4, 0)])
def test_pictures_for_some_of_the_cards_are_offered(tmp_path, drawn, asked):
    names = [f"Imp {letter}" for letter in "abcdefghijklmnop"]
    for name in names[:drawn]:
        write(tmp_path, png("red", (8, 8)), f"art/{name}.png")
    assert (
        len(questions(write(tmp_path, "Name,Text\n" + "".join(f"{name},Bite.\n" for name in names), "c.csv"))) == asked
    )
