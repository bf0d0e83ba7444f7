"""The ready-made looks: at every size, with any amount of text, from a bare spreadsheet."""

import json
import re

import pytest
from PIL import Image
from printed import assert_safe, build, fronts, ink, picture, problems, read, refusal, run, write

import deckgen
from card_data.model.builtin import LOOKS

SIZES = ["poker", "bridge", "tarot", "mini", "square", "euro"]
WORDS = [f"word{number}" for number in range(170)]
LONG = " ".join(f"{word}." if number % 17 == 16 else word for number, word in enumerate(WORDS)).replace(".", "s.")
CARDS = f"""
[[card]]
name = "Bare"

[[card]]
name = "Warden of the Old Grove"
type = "Creature · Beast"
cost = 3
icon = "leaf"
color = "#f2d13b"
text = "**Guard.** Your other beasts get +1 {{icon:heart}}."
flavor = "It was here first."
fields = {{ attack = 12, health = 10, rarity = "Rare" }}

[[card]]
name = "Wish"
code = "WSH"
cost = "X"
color = "#151515"
art = "art.png"
text = {json.dumps(LONG)}
"""
TRADING = "Name,Cost,ATK,HP,Rarity,Speed,Text\nDrake,2,7,8,Rare,9,Flies.\nWisp,0,1,,Common,4,Glows.\n"


def deck(folder, look, size="poker", landscape=False):
    Image.new("RGB", (1000, 1400), "white").save(folder / "art.png")
    top = f'[deck]\nname = "Embers of Vael"\ntemplate = "{look}"\nsize = "{size}"\noverflow = "continue"\n'
    return write(folder, f"{top}landscape = {str(landscape).lower()}\n{CARDS}")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(
    ("size", "landscape", "ink_used"),
    [
        *((size, False, "full") for size in SIZES),
        ("poker", True, "full"),
        ("mini", True, "low"),
        ("poker", False, "low"),
    ],
)
def test_a_look_holds_at_every_size(tmp_path, look, size, landscape, ink_used):
    assert deckgen.check(deck(tmp_path, look, size, landscape), options=deckgen.Options(ink=ink_used)) == ()


@pytest.mark.parametrize("look", LOOKS)
def test_no_word_is_lost_and_the_back_comes_with_it(tmp_path, look):
    path = build(deck(tmp_path, look), tmp_path, layout="single")
    pages = read(path)
    assert re.findall(r"word[0-9]+", " ".join(page.text for page in pages)) == WORDS
    for part in ("warden", "beast", "guard", "here first", "12", "10", "rare"):
        assert part in pages[2].text.lower()
    for page in pages:
        assert_safe(page)
    assert "embers" in pages[1].text.lower() and all("SourceSans" not in char.font for char in pages[1].chars)
    assert 0.03 < ink(picture(path, 1, 50)) < 0.25


@pytest.mark.parametrize("look", LOOKS)
def test_low_ink_takes_little(tmp_path, look):
    assert ink(picture(build(deck(tmp_path, look), tmp_path, layout="single", ink="low"), 2, 50)) < 0.12


@pytest.mark.parametrize("back", ["trading-back-dark", "full-art-back-dark", "spell-back-dark"])
def test_a_dark_back(tmp_path, back):
    source = write(tmp_path, f'deck.back.template = "{back}"\n[[card]]\nname = "A"')
    assert problems(source, "warning") == [] and ink(picture(build(source, tmp_path, layout="single"), 1, 30)) > 0.6


@pytest.mark.parametrize("by_column", [False, True])
def test_a_spreadsheet_alone_fills_the_badges_once(tmp_path, by_column):
    rows = TRADING.replace("Text\n", "Text,Template\n").replace(".\n", ".,Trading\n") if by_column else TRADING
    drake, wisp = fronts(write(tmp_path, rows, "cards.csv"), tmp_path, look=None if by_column else "Trading")
    assert sorted(drake.text.split()) == sorted(["Drake", "SPEED", "9", "Flies.", "7", "8", "RARE", "1/2"])
    assert sorted(wisp.text.split()) == sorted(["Wisp", "0", "SPEED", "4", "Glows.", "1", "COMMON", "2/2"])


def test_each_point_of_cost_is_a_pip(tmp_path):
    path = build(
        write(tmp_path, "Name,Cost\n" + "".join(f"A,{n}\n" for n in range(1, 7)), "c.csv"),
        tmp_path,
        look="trading",
        layout="single",
    )
    for cost in range(1, 7):
        page = picture(path, 2 * cost - 2, 254)
        row = "".join("#" if page.getpixel((x, 67))[0] > 150 else " " for x in range(400, 600))
        assert len(row.split()) == cost


def test_the_flag_gives_way_to_a_cards_own_template(tmp_path):
    source = write(
        tmp_path, 'deck.template = "plain"\n[[card]]\nname = "Aa"\n[[card]]\nname = "Bb"\ntemplate = "prompt"'
    )
    first, second = fronts(source, tmp_path, look="Full Art")
    assert "Oswald" in first.chars[0].font and "Oswald" not in second.chars[0].font


def test_a_wrong_look_is_refused(tmp_path):
    cards = write(tmp_path, TRADING, "cards.csv")
    assert '"trading"' in refusal(lambda: build(cards, tmp_path, look="trade"))
    assert "full-art" in run("preview", cards, "--look", "zzz", cwd=tmp_path).stderr


@pytest.mark.parametrize("look", LOOKS)
def test_a_starter_builds_cleanly(tmp_path, look):
    source = deckgen.new(tmp_path / "my deck", look).outputs[0].path
    assert {problem.kind for problem in deckgen.check(source)} <= {"columns"}
    assert len(fronts(source, tmp_path)) >= 3
