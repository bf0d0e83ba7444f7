"""A list's own codes are asked about, and print as what the user says that they stand for."""

import pytest
from editing import editor_in
from listed import cards, listed, questions, report, says, texts
from printed import problems, write

import deckgen
from card_data.reading.lists.questions.answers import Answer, remember
from deckgen.cli.ticking import as_map

HIVE = "Name,Suit,Text\nDrone,1,Gain 2$G. :N Rest.\nLarva,2,Pay $G$G. :N Grow.\nCrab,1,Take $Gold.\nMoth,2,Fly.\n"
DECODED = [
    "Drone | Suit=Wasps | Gain 2 gold.\nRest.",
    "Larva | Suit=Bees | Pay gold gold.\nGrow.",
    "Crab | Suit=Wasps | Take $Gold.",
    "Moth | Suit=Bees | Fly.",
]
LEGEND = r"legend=$G as gold,:N as \n,1 in Suit as Wasps,2 in Suit as Bees"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "home"))
    return write(tmp_path, HIVE, "c.csv")


def lines(source, **flags):
    return ["\n".join(map(str.strip, says(card).split("\n"))) for card in cards(source, **flags)]


def test_one_answer_says_what_the_codes_stand_for(source, tmp_path):
    (asked,) = questions(source)
    assert "the codes $G" in asked.message
    assert [tick.label for tick in asked.ticks[3:]] == ["$G", ":N", "1 in Suit", "2 in Suit"]
    remember(source, Answer(question=asked.message, map=as_map(asked.ticks, r"4=gold 5=\n 6=Wasps 7=Bees")))
    assert (lines(source), questions(source)) == (DECODED, [])
    assert "Gain 2 gold." in texts(source, tmp_path)[0]
    assert not [each for each in problems(source, "warning") if each.kind in ("unshown", "cell")]
    assert lines(deckgen.new(tmp_path / "d", source).outputs[0].path) == DECODED


def test_ticks_as_they_stand_change_nothing_and_an_unticked_code_is_left_out(source):
    (asked,) = questions(source)
    assert "Pay $G$G." in lines(source)[1]
    assert lines(source, mapping=",".join(tick.map for tick in asked.ticks)) == lines(source)
    assert lines(source, mapping=as_map(asked.ticks, "1-3")) == lines(source)
    assert lines(source, mapping=as_map(asked.ticks, "-5"))[0] == "Drone | Suit=1 | Gain 2$G. Rest."


def test_a_code_may_stand_for_an_icon_or_for_words_with_a_comma(source):
    drone = cards(source, mapping="legend=$G as {icon:coin},:N as Then, as ever,legend=1 in B as A, B")[0]
    assert (drone.text[:18], drone.stats[0].value) == ("Gain 2{icon:coin}.", "A, B")


def test_a_code_that_no_card_has_is_named(source):
    assert "legend: $g, 3 in Suit." in report(source, mapping="legend=$g as gold,3 in Suit as Ants,:N as")


@pytest.mark.parametrize("mapping", ["legend=$G", "legend= as gold"])
def test_a_slip_in_map_is_an_error(source, mapping):
    (found,) = problems(source, "error", map=mapping)
    assert "legend" in found.message + found.fix


def test_words_in_brackets_and_flash_cards_get_no_question(tmp_path):
    assert listed(tmp_path, text := "Name,Text\nA,Gain [Milk].\nB,Lose [Milk].\nC,Keep [Milk].\n")
    assert not questions(write(tmp_path, text, "c.csv"))
    assert not questions(write(tmp_path, "Question,Answer\nWhat is $x?,$x is one.\nAnd $x$x?,Two.\n", "f.csv"))


def test_the_editor_keeps_the_legend_in_the_deck_and_leaves_the_list_alone(source, tmp_path):
    with editor_in(tmp_path, "c.csv") as editor:
        editor.do("answer", maps=["show=Name", "show=Suit", "show=Text", LEGEND])
    assert (lines(tmp_path / "c.toml"), source.read_text()) == (DECODED, HIVE)


def test_an_inner_key_can_be_left_out_or_labelled(tmp_path):
    text = '[{"name": "Mori", "abilities": [{"text": "Strike", "type": 2, "rng": 3}, {"text": "Hide", "type": 1}]}]'
    source = write(tmp_path, text, "c.json")
    (asked,) = questions(source)
    assert [tick.label for tick in asked.ticks[2:]] == ["type in abilities", "rng in abilities"]
    assert lines(source, mapping=as_map(asked.ticks, "-3 4=reach")) == ["Mori | Strike, reach 3\nHide"]
    assert not [each for each in problems(source, "warning", map=as_map(asked.ticks, "-3")) if each.kind == "unshown"]


def test_a_code_is_no_part_of_a_word_a_number_or_a_marker(tmp_path):
    text = "Name,Text\nA,Получите 2З. Затем ход.\nB,Gäbe G für 12 und 1.\nC,{color:red}red{/color}\n"
    found = cards(write(tmp_path, text, "c.csv"), mapping="legend=З as золота,G as Gold,1 as eins,red as rot")
    wanted = ["Получите 2 золота. Затем ход.", "Gäbe Gold für 12 und eins.", "{color:red}rot{/color}"]
    assert [card.text for card in found] == wanted


def test_a_colour_follows_what_its_code_stands_for(tmp_path):
    source = write(tmp_path, "Name,Color\nAsh,B\nElm,R\nOak,B\nYew,R\n", "c.csv")
    brown = cards(write(tmp_path, "Name,Color\nAsh,Braun\n", "d.csv"))[0].color
    assert cards(source, mapping="legend=B in Color as Braun")[0].color == brown


def test_a_flag_overrules_one_code_of_an_answer_and_keeps_the_rest(source):
    remember(source, Answer(question="What belongs?", map=LEGEND))
    assert lines(source, mapping="legend=$G as silver")[0] == "Drone | Suit=Wasps | Gain 2 silver.\nRest."
