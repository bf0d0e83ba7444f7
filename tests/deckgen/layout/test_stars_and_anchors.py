"""Stars that are no emphasis, emphasis inside emphasis, and boxes that hang on a hidden one."""

import pytest
from printed import MM, fronts, write

FIELDS = 'deck.fields = { rust = "**Rust**", ash = "*Ash*" }\n'


@pytest.mark.parametrize(
    "text", ["Pay [*] to draw. Discard a [*] card.", "Pay (*) or (*).", "Has [*/*] and [**], not [**].", 'A "*" or "*"']
)
def test_a_star_that_is_a_symbol_prints(tmp_path, text):
    source = write(tmp_path, f"Name\tText\nComet\t{text}", "cards.tsv")
    assert fronts(source, tmp_path)[0].text == f"Comet {text}"


@pytest.mark.parametrize(
    ("text", "words", "bold", "italic"),
    [
        ("**{rust} 2:** lose a plate.", "Rust 2: lose a plate.", "Rust2:", ""),
        ("*(With {rust} on.)* **Gain {rust}**", "(With Rust on.) Gain Rust", "RustGainRust", "(WithRuston.)"),
        ("**Gain {rust} now** or not", "Gain Rust now or not", "GainRustnow", ""),
        ("**({rust})** and **{rust}**", "(Rust) and Rust", "(Rust)Rust", ""),
        ("*{ash} falls* on *the {ash}* too", "Ash falls on the Ash too", "", "AshfallstheAsh"),
    ],
)
def test_emphasis_nests(tmp_path, text, words, bold, italic):
    (page,) = fronts(write(tmp_path, f'{FIELDS}[[card]]\nname = "A"\ntext = "{text}"'), tmp_path)
    chars = [char for char in page.chars[1:] if char.text != " "]
    assert page.text.replace(" ", "") == f"A{words}".replace(" ", "")
    assert ["".join(char.text for char in chars if face in char.font) for face in ("Bold", "It")] == [bold, italic]


@pytest.mark.parametrize(
    ("flavor", "text", "moves"),
    [
        ("bottom = 30, height = 6", 'top = 0, above = "flavor", bottom = 1, valign = "bottom"', (0, 6)),
        ("top = 40, height = 6", 'above = "flavor", valign = "bottom"', (0, 6)),
        ("top = 20, height = 6", 'below = "flavor"', (0, -6)),
        ("left = 15, width = 12", 'after = "flavor"', (-12, 0)),
    ],
)
def test_a_box_takes_the_place_of_a_hidden_one(tmp_path, flavor, text, moves):
    boxes = f'flavor = {{ {flavor}, text = "{{flavor}}" }}\ntext = {{ {text}, text = "{{text}}" }}'
    cards = '[[card]]\nname = "A"\ntext = "X"\nflavor = "f"\n[[card]]\nname = "B"\ntext = "X"'
    pages = fronts(write(tmp_path, f'deck.template = "t"\n[template.t.box]\n{boxes}\n{cards}'), tmp_path)
    beside, alone = (next(char for char in page.chars if char.text == "X") for page in pages)
    assert ((alone.x - beside.x) / MM, (alone.y - beside.y) / MM) == pytest.approx(moves, abs=0.01)
