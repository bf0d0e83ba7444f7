"""What a deck holds. Each chance is checked by dealing every hand."""

import json
from fractions import Fraction
from itertools import combinations

import pytest
from printed import run, write

LIST = """\
Name,Type,Cost,Speed,Count,Text,Pile
Wolf,Beast,2,3,4,{burn 2},Market
Fox,beast,1,5,3,Hides.,Market
Hex,Spell,4,,2,{burn 1} {Fly},Market
Coin,Money,0,,5,Pays.,Start
"""
DECK = 'rows = "cards.csv"\nkeyword.burn.text = "Deal {n}."\nkeyword.fly.name = "Flying"\n'
DECK += '[[card]]\nname = "Chip"\nshape = "circle"\nsize = "20mm"\ncount = 9\n'
CARDS = ["Wolf"] * 4 + ["Fox"] * 3 + ["Hex"] * 2 + ["Coin"] * 5


@pytest.fixture
def deck(tmp_path):
    write(tmp_path, LIST, "cards.csv")
    return write(tmp_path, DECK)


def test_counts_are_in_copies_and_leave_out_tokens(deck):
    counts = json.loads(run("stats", deck, "--json").stdout)["counts"]
    assert [counts[key] for key in ("type", "keyword", "speed", "pile")] == [
        {"Beast": 7, "Spell": 2, "Money": 5},
        {"Burn": 6, "Flying": 2},
        {"3": 4, "5": 3},
        {"Market": 9, "Start": 5},
    ]
    assert "Cost (mean 1.36)\n  0 5 █████\n  1 3 ███\n  2 4 ████\n  3 0\n  4 2 ██\n" in run("stats", deck).stdout


@pytest.mark.parametrize(
    ("asked", "wanted", "cards"),
    [
        (["--want", "Type=BEAST"], {"Wolf", "Fox"}, CARDS),
        (["--want", "keyword=burn", "--want", "cost<=2"], {"Wolf"}, CARDS),
        (["--want", "type=Spell", "--want", "type=Money"], {"Hex", "Coin"}, CARDS),
        (["--want", "speed > 3", "--pile", "market"], {"Fox"}, CARDS[:9]),
    ],
)
def test_the_chance_is_exact(deck, asked, wanted, cards):
    hands = list(combinations(cards, 3))
    said = json.loads(run("stats", deck, "--hand", 3, "--json", *asked).stdout)
    assert Fraction(said["chance"]) == Fraction(sum(not wanted.isdisjoint(hand) for hand in hands), len(hands))


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (["--want", "tpye=Beast"], '"type"'),
        (["--want", "type=Baest"], '"Beast"'),
        (["--want", "Beast"], "names no value"),
        (["--want", "cost<two"], "no number"),
        (["--want", "cost=1", "--hand", 15], "from 1 to 14"),
        (["--pile", "Markte"], '"Market"'),
    ],
)
def test_a_slip_is_named(deck, asked, words):
    done = run("stats", deck, *asked)
    assert (done.returncode, words in done.stderr, done.stdout) == (2, True, "")


def test_the_largest_hand_has_an_exact_chance_and_a_larger_is_refused(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "A"\ncount = 1\n[[card]]\nname = "B"\ncount = 99999')
    assert json.loads(run("stats", deck, "--want", "name=A", "--hand", 500, "--json").stdout)["chance"] == "1/200"
    assert "limit of 500" in run("stats", deck, "--want", "name=A", "--hand", 501).stderr


def test_flash_cards_are_one_pile_even_if_two_share_an_answer(tmp_path):
    listed = write(tmp_path, "Question,Answer\nOne?,Un\nA?,Un\nTwo?,Deux\nThree?,Trois\nFour?,Quatre\n", "french.csv")
    assert json.loads(run("stats", listed, "--json").stdout)["counts"]["pile"] == {"French": 5}


def test_a_stat_keeps_its_capitals_and_its_keyword_has_no_reminder(tmp_path):
    cards = (f'[[card]]\nname = "Imp {n}"\nfields = {{ FX = "{{burn {n}}}" }}\n' for n in (1, 2))
    deck = write(tmp_path, 'keyword.burn.text = "Deal {n}."\n' + "".join(cards))
    assert "FX\n  Burn 1 1 █\n  Burn 2 1 █" in " ".join(run("stats", deck).stdout.split("\xa0"))
