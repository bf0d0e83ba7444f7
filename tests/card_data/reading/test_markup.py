"""Which stars are emphasis, and the emphasis that a cell brings with it."""

import pytest
from printed import fronts, write

from card_data.wording.markup import BOLD, ICON, ITALIC, STRIKE, escape_but_icons, is_plain, parse, plain, styled


def test_stars_that_stand_for_letters_print_as_typed(tmp_path):
    text = "Rating: *** of *****, 2*3, f**k and s**t"
    assert fronts(write(tmp_path, f'name,text\nA,"{text}"\n', "d.csv"), tmp_path)[0].text == f"A {text}"


@pytest.mark.parametrize(
    "text", ["f***ing s***ty", "a**hole and sh** too", "d**n/h**l", "2**3 + 4**5", "F**K THAT S**T", "b*tch, c*nt"]
)
def test_stars_inside_words_do_not_pair_across_words(text):
    assert [line.spans for line in parse(text)] == [[(text, 0)]]


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("un**believ**able", ["believ"]),
        ("**F**ire and **I**ce", ["F", "I"]),
        ("**two word**s", ["two word"]),
        ("Deal**3 damage**", ["3 damage"]),
        ("d**n it, **really**", ["really"]),
        ("**say d**n twice**", ["say d**n twice"]),
        ("火**の 玉**だ", ["の 玉"]),
    ],
)
def test_emphasis_beside_and_inside_words(text, bold):
    assert [words for words, style in parse(text)[0].spans if style == BOLD] == bold


def test_runs_keep_their_styles_inside_words_and_over_lines():
    text = styled([("Deal ", 0), ("3", STRIKE), ("4", BOLD), ("x\n- *a* {icon:gem}", BOLD | STRIKE), ("s", ITALIC)])
    first, second = parse(text)
    assert first.spans == [("Deal ", 0), ("3", STRIKE), ("4", BOLD), ("x", BOLD | STRIKE)]
    assert second.bullet == "•"
    assert second.spans[-2:] == [("gem", BOLD | STRIKE | ICON), ("s", ITALIC)]
    assert not is_plain(styled([("a", BOLD)]))
    assert plain(styled([("a", STRIKE), ("b", 0)])) == "ab"


def test_a_cost_keeps_all_but_its_icons_as_typed():
    assert parse(escape_but_icons("*2* {W}{icon:gem}"))[0].spans == [("*2* {W}", 0), ("gem", ICON)]
