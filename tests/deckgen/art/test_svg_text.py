"""Text inside an SVG is set in the fonts that a card's text is, or is reported."""

import pytest
from PIL import ImageChops, ImageOps
from printed import build, ink, make_font, picture, problems, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 250 350" font-size="50">{}</svg>'
CARD = '[[card]]\nart = "a.svg"\n'


def deck(folder, body, top=""):
    write(folder, SVG.format(body), "a.svg")
    return write(folder, top + CARD)


def drawn(folder, body, top=""):
    """The card in grey, with a pixel for each of the SVG's units."""
    return picture(build(deck(folder, body, top), folder, layout="single")).convert("L").crop((0, 0, 250, 350))


def line(words, keys=""):
    return f'<text x="0" y="100" {keys}>{words}</text>'


def is_block(card, left):
    """Whether the test font's square stands in the em that starts there."""
    return card.crop((left + 7, 67, left + 43, 98)).getextrema()[1] < 20


def test_the_decks_font_comes_first_and_the_built_in_one_fills_in(tmp_path):
    make_font(tmp_path / "blocks.ttf", "AB")
    card = drawn(tmp_path, line("ABO", 'font-family="sans-serif"'), 'deck.font = "blocks.ttf"\n')
    assert [is_block(card, left) for left in (0, 50, 100)] == [True, True, False]
    assert ink(card.crop((100, 60, 135, 105))) > 0.1


@pytest.mark.parametrize("keys", ["font-family=\"Missing, 'Blocks'\"", 'style="font: 50px/2 Blocks, serif"'])
def test_a_family_that_the_svg_names_is_found_beside_the_deck(tmp_path, keys):
    make_font(tmp_path / "blocks.ttf", "AB")
    card = drawn(tmp_path, line('A<tspan font-family="serif">A</tspan>', keys))
    assert [is_block(card, left) for left in (0, 50)] == [True, False]
    assert problems(tmp_path / "deck.toml", "warning") == []


def test_bold_within_a_line_is_bold(tmp_path):
    plain, bold = (drawn(tmp_path, line(f'H<tspan x="100" font-weight="{weight}">H</tspan>')) for weight in (400, 700))
    assert ink(bold.crop((90, 0, 250, 350))) > 1.3 * ink(plain.crop((90, 0, 250, 350))) > 0
    assert not ImageChops.difference(plain, bold).crop((0, 0, 90, 350)).getbbox()


@pytest.mark.parametrize("pair", ["♞♜", "火水", "אב", "كم"])
def test_other_scripts_and_symbols_print_as_themselves(tmp_path, pair):
    one, other = (drawn(tmp_path, line(character)) for character in pair)
    assert ImageOps.invert(one).getbbox() and ImageOps.invert(other).getbbox()
    assert ink(ImageOps.invert(ImageChops.difference(one, other))) > 0.001


@pytest.mark.parametrize(
    ("body", "severity", "said"),
    [
        (line("A&#xe001;"), "error", "No font has (U+E001)"),
        (line("Fire كرة"), "error", "garbled"),
        (line("A" * 20_001), "error", "limit of 20,000"),
        (line("A", 'font-family="Papyrus Deluxe"'), "warning", '"Papyrus Deluxe", which was not found'),
    ],
    ids=["missing", "mixed", "long", "family"],
)
def test_what_cannot_be_set_as_written_is_reported(tmp_path, body, severity, said):
    (problem,) = problems(deck(tmp_path, body), severity)
    assert '"a.svg"' in problem.message and said in problem.message
    assert problem.line == 2


def test_hidden_text_is_not_checked(tmp_path):
    assert problems(deck(tmp_path, line("A") + f'<g display="none">{line("&#xe001;")}</g>')) == []
