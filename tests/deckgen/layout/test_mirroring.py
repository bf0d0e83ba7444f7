"""A right-to-left card mirrors its ready-made template."""

import pikepdf
import pytest
from printed import POKER, build, fronts, write

HEBREW = 'name = "חרב"\ntext = "מכה חזקה"\n'
REST = 'code = "SW"\ncost = 7\nstats = [{ label = "A", value = "1" }, { label = "B", value = "2" }]\n'


def places(folder, text):
    """Where each character is, as a share of the card's width."""
    return {char.text: char.x / POKER[0] for char in fronts(write(folder, text), folder)[0].chars}


@pytest.mark.parametrize(
    ("text", "is_mirrored"),
    [
        (f"[[card]]\n{HEBREW}{REST}", True),
        (f'deck.language = "he"\n[[card]]\nname = "Ox"\ntext = "-"\n{REST}', True),
        (f'[[card]]\nname = "Ox"\nlanguage = "ar-EG"\ntext = "-"\n{REST}', True),
        (f'deck.language = "he"\n[[card]]\nname = "Ox"\nlanguage = "en"\n{REST}', False),
        (f'[[card]]\nname = "Ox"\ntext = "From חרב"\n{REST}', False),
        (f'template.t.extends = "classic"\n[[card]]\ntemplate = "t"\n{HEBREW}{REST}', True),
    ],
)
def test_the_code_the_cost_and_the_stats_change_sides(tmp_path, text, is_mirrored):
    at = places(tmp_path, text)
    assert [at["S"] > 0.5, at["7"] < 0.5, at["1"] > at["2"]] == [is_mirrored] * 3


def test_a_template_of_your_own_stays_as_drawn_and_its_text_starts_on_the_right(tmp_path):
    boxes = (
        'box.a = { text = "{cost}", left = 0, top = 0, width = 9, height = 9 }\nbox.b = { text = "{name}", top = 20 }'
    )
    at = places(tmp_path, f'[template.t]\n{boxes}\n[[card]]\ntemplate = "t"\nname = "חרב"\ncost = 7')
    assert at["7"] < 0.25 and at["ח"] > 0.85


def test_the_language_is_the_pdfs(tmp_path):
    with pikepdf.open(build(write(tmp_path, 'deck.language = "pt_BR"\n[[card]]\nname = "A"'), tmp_path)) as pdf:
        assert pdf.Root.Lang == "pt-BR"
