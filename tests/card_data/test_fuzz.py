"""Mangled input gives a deck or our own errors, and nothing else. FUZZ_SECONDS runs each test for longer."""

import re
from contextlib import suppress

import pytest
from fuzzing import rounds, soup
from printed import FIXTURES, ROOT, build, read, write

import deckgen
from card_data.model.formula import FormulaError, parse_formula
from card_data.wording.markup import escape, is_plain, parse, plain

MARKUP = [
    *"*\\{}-•1.) \n\t:a火\u0301\xa0",
    "**",
    "{icon:heart}",
    "{if ",
    "{cost}",
    "not ",
    "{boxes:",
    "{text}",
    " or ",
    "=",
]
VALUES = [
    "0",
    "-1",
    "1e99",
    "nan",
    "0.001",
    "9999",
    "true",
    '""',
    '"x"',
    '"{name}"',
    '"50%"',
    '"auto"',
    "[]",
    "[[]]",
    "[1]",
    "{}",
]
VALUES += [
    "{a=1}",
    "1979-05-27",
    '"\\u0000"',
    '"name"',
    '"table"',
    '"track"',
    '"stats"',
    '"art"',
    '"²"',
    '"none"',
    '["x"]',
]


def test_fuzz_formulas():
    parsed = 0
    for rng in rounds(5000):
        text = soup(rng, [*"+-−d0169 ²٣(*", "STR", "1d6", "9" * 30], 7)
        with suppress(FormulaError):
            formula = parse_formula(text, ["str"])
            assert parse_formula(str(formula), ["str"]) == formula, text
            parsed += 1
    assert parsed > 500


def test_fuzz_escaped_markup_reads_back_as_typed():
    for rng in rounds(5000):
        text = soup(rng, MARKUP, 12)
        assert plain(escape(text)) == "\n".join(filter(None, map(str.strip, text.split("\n")))), text


def test_fuzz_the_quick_path_agrees_with_the_parser():
    texts = [text for rng in rounds(5000) if is_plain(text := soup(rng, MARKUP, 4))]
    assert len(texts) > 100
    assert [parse(text) for text in texts] == [[([(text, 0)], "", False)] for text in texts]


def survives(deck, folder):
    with suppress(deckgen.InputError):
        return bool(read(build(deck, folder, draft=True, layout="single", players=1)))
    return False


def test_fuzz_markup_on_a_card(tmp_path):
    built = 0
    for rng in rounds(100):
        name, text = soup(rng, MARKUP, 4), soup(rng, MARKUP, 25)
        built += survives(write(tmp_path, f"[[card]]\ncost = 2\nname = '''N{name}'''\ntext = '''{text}'''"), tmp_path)
    assert built > 30


def test_fuzz_spreadsheets(tmp_path):
    built = 0
    for rng in rounds(150):
        text = "name,count,text\n" * rng.randint(0, 1) + soup(
            rng, [*',;\t"\n\n 1x@', "name", "qty", "Total", "color", "sep="], 25
        )
        built += survives(write(tmp_path, text, "c.csv"), tmp_path)
    assert built > 10


@pytest.mark.parametrize(
    "source",
    [
        "tests/fixtures/deck-v1.toml",
        "card_data/kits/ki.toml",
        "card_data/kits/metatoy.toml",
        "card_data/kits/fastdraw.toml",
    ],
)
def test_fuzz_decks(tmp_path, source):
    write(tmp_path, (FIXTURES / "deck-v1.csv").read_bytes(), "deck-v1.csv")
    whole = (ROOT / source).read_text("utf-8")
    spots = list(re.finditer(r'(\w+) = ("[^"\n]+"|[-\d.]+|true|false|\[[^]\n]*\]|\{[^{}\n]*\}(?=\n))', whole))
    built = 0
    for rng in rounds(25):
        text = whole
        for spot in sorted(rng.sample(spots, 2), key=lambda spot: -spot.start()):
            key = rng.choice([spot[1]] * 4 + [rng.choice(spots)[1]])
            text = f"{text[: spot.start()]}{key} = {rng.choice(VALUES)}{text[spot.end() :]}"
        deck = write(tmp_path, text)
        with suppress(deckgen.InputError):
            built += bool(deckgen.build(deck, output=tmp_path, options=deckgen.Options(draft=True, players=1)).outputs)
    assert built > 3
