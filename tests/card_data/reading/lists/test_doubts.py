"""What a list does not settle is asked about."""

import pytest
from listed import cards, questions, says, texts
from printed import write

import deckgen


def test_a_second_form_of_the_text_is_asked_about(tmp_path):
    (asked,) = questions(write(tmp_path, "Name,Effect,Short effect\nAsh,Draw two cards.,+2\n", "c.csv"))
    assert asked.choices[1].map == "show=Name,Effect"


def test_a_first_line_that_alone_is_no_sentence_is_asked_about(tmp_path):
    lines = "Things to do on a wet day when all are bored\n" + "".join(f"Hop {n} times.\n" for n in range(9))
    (asked,) = questions(write(tmp_path, lines, "c.txt"))
    assert [choice.label for choice in asked.choices] == ["It is a card: 10 cards", "It is the header: 9 cards"]


def test_rows_of_values_with_no_name_are_asked_about(tmp_path):
    source = write(tmp_path, "Name,Qty,Suit,Power\nAsh,1,Leaf,1\n,2,Leaf,2\n,1,Root,3\n", "c.csv")
    assert [choice.label for choice in questions(source)[0].choices] == ["Yes: 4 cards", "No: 1 card"]
    assert texts(source, tmp_path)[-1] == "… SUIT Root POWER 3"
    deck = deckgen.new(tmp_path / "d", source).outputs[0].path
    assert cards(deck) == cards(source)


def test_blank_cards_with_a_count_are_asked_about(tmp_path):
    (asked,) = questions(write(tmp_path, "Name,Qty,Text\nAsh,1,Burn.\nElm,1,Grow.\n,6,\n", "c.csv"))
    assert [choice.label for choice in asked.choices] == ["No: 2 cards", "Yes: 8 cards"]


def test_the_side_of_a_year_is_asked_about(tmp_path):
    source = write(tmp_path, "Name,Year\nThe old mill burns,1702\nThe well runs dry,1811\n", "c.csv")
    (asked,) = questions(source)
    assert says(cards(source, mapping=asked.choices[1].map)[0]) == "The old mill burns -> 1702"


def test_numbers_under_the_cards_names_may_be_their_copies(tmp_path):
    (asked,) = questions(write(tmp_path, '{"Ash": 6, "Elm": 2, "Oak": 3}', "c.json"))
    assert [choice.label for choice in asked.choices] == ["No, one of each: 3 cards", "Yes: 11 cards"]


def test_a_second_header_is_asked_about(tmp_path):
    rows = "Name,Cost,Power\nCarta,Custo,Poder\n" + "".join(f"Ash {n},{n},2\n" for n in range(5))
    (question,) = questions(source := write(tmp_path, rows, "c.csv"))
    assert cards(source, mapping=[question.choices[1].map])[0].name == "Ash 0"


def test_a_sheet_of_scattered_cells_is_asked_about(tmp_path):
    rows = "Oak,,Wet\n,Fox,Dry\nElm,Fox,\n,Owl,Dry\nOak,,Wet\nAsh,Owl,\n"
    assert any("What makes a card?" in each.message for each in questions(write(tmp_path, rows, "c.csv")))


def test_a_colour_that_may_be_played_is_asked_about(tmp_path):
    rows = "Name,Gem color\n" + "".join(f"Mine {n},{'red' if n % 2 else 'blue'}\n" for n in range(6))
    assert "Gem color" in questions(write(tmp_path, rows, "c.csv"))[0].message


@pytest.mark.parametrize("mark", [":", "*", "::", "=", "#"])
def test_another_separator_is_offered(tmp_path, mark):
    rows = ["Name Luck Text", "Ash 1 Up;down", "Elm 2 Left;right", "Oak 3 In;out", "Yew 4 On;off"]
    source = write(tmp_path, "\n".join(rows).replace(" ", mark), "c.txt")
    said = next(each.map for each in questions(source)[0].choices if each.label.startswith("Yes"))
    found = cards(source, mapping=said)
    assert [(card.name, card.stats[0].value, card.text) for card in found][1] == ("Elm", "2", "Left;right")
    assert cards(deckgen.new(tmp_path / "d", source, options=deckgen.Options(map=said)).outputs[0].path) == found


def test_a_word_list_whose_answers_recur_is_asked_about(tmp_path):
    rows = "".join(f"Stance {a}{b},Seogi {a}\n" for a in "abcdefghijklmno" for b in "xyz")
    assert [each.message for each in questions(write(tmp_path, rows, "c.csv"))] == ["Which side does column B go on?"]


@pytest.mark.parametrize(
    "text",
    [
        "Title,Colour\nAsh,1\nElm,2\nOak,1\n",
        "text,worth,zone\nOld mill,1,NORTH\nDry well,2,NONE\nRed barn,3,NONE\n",
        "Id,Blauw,Geel\n"
        + "".join(f'{n},"{n} ash, {"elm, " * 9}oak","{n} rye, {"oat, " * 6}teff"\n' for n in range(4)),
        "Description,Action\nYou inherit.,PayOut 200 ;\nYou win.,PayOut 50 ;\n",
    ],
)
def test_a_guess_under_an_unknown_header_is_asked_about(tmp_path, text):
    assert any("What belongs" in each.message for each in questions(write(tmp_path, text, "c.csv")))


def test_a_group_that_prints_nowhere_is_asked_about(tmp_path):
    source = write(tmp_path, "Name,Group\nAsh,Luck\nElm,Chest\n", "c.csv")
    (asked,) = questions(source)
    found = [(card.group, card.type) for each in asked.choices for card in cards(source, mapping=each.map)[:1]]
    assert found == [("Luck", ""), ("Luck", "Luck")]
    made = deckgen.new(tmp_path / "d", source, options=deckgen.Options(map=asked.choices[1].map)).outputs[0].path
    assert [(card.group, card.type) for card in cards(made)] == [("Luck", "Luck"), ("Chest", "Chest")]


def test_a_first_line_that_is_the_files_name_is_asked_about(tmp_path):
    (asked,) = questions(write(tmp_path, "WHITE_LIES\nHappy days\nSlope day\nA nap\n", "white lies.txt"))
    assert "the header or a card" in asked.message
