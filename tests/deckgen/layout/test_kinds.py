"""What must hold of every kind of box, and of every ready-made template."""

import tomllib
from pathlib import Path

import pytest
from PIL import Image
from printed import build, picture, read, write

import deckgen

# A box of each kind that shows the field `n`, which is 1 or 2.
BOXES = {
    "text": 'text = "{n}"',
    "art": 'art = "{n}.png"',
    "icon": 'icon = "star", repeat = "{n}"',
    "shape": 'fill = "black {n}0%"',
    "stats": 'stats = ["n"]',
    "track": 'last = "{n}"',
    "table": 'rows = [["{n}"]]',
}


@pytest.mark.parametrize("kind", deckgen.schema()["$defs"]["Box"]["properties"]["kind"]["enum"])
def test_each_card_shows_its_own_value(tmp_path, kind):
    for number, color in ((1, "red"), (2, "blue")):
        Image.new("RGB", (400, 400), color).save(tmp_path / f"{number}.png")
    head = f'deck.template = "t"\ntemplate.t.box.a = {{ kind = "{kind}", width = 30, height = 20, {BOXES[kind]} }}\n'
    deck = write(tmp_path, head + "".join(f'[[card]]\nname = "A"\nfields.n = {n}\n' for n in (1, 2, 1)))
    pdf = build(deck, tmp_path, layout="single")
    first, second, third = (picture(pdf, page).tobytes() for page in (0, 2, 4))
    assert first == third != second


def test_every_template_in_the_built_in_files_can_be_named(tmp_path):
    files = (Path(deckgen.__file__).parents[1] / "card_data/kits").glob("templates*/*.toml")
    files = [*files, Path(deckgen.__file__).parents[1] / "card_data/kits/templates.toml"]
    names = [name for file in files for name in tomllib.loads(file.read_text("utf-8"))["template"]]
    deck = write(tmp_path, "".join(f'[[card]]\nname = "A"\ntemplate = "{name}"\n' for name in [*names, "nope"]))
    unknown = [problem.message for problem in deckgen.check(deck) if problem.kind == "template"]
    assert (len(names) > 40, unknown) == (True, ['There is no template "nope".'])


def test_a_cards_colour_on_a_gradient_does_not_depend_on_the_cards_before_it(tmp_path):
    head = (
        'deck.template = "t"\n[template.t.box]\n'
        'ground = { bleed = true, fill = "linear-gradient(to right, black, white 40%)" }\n'
        'name = { text = "{name}", top = 5, height = 10, size = 12, color = "auto" }\n'
    )
    names = [wide * "M" + narrow * "i" for wide in range(3, 9) for narrow in range(4)]

    def faces(order):
        deck = write(tmp_path, head + "".join(f'[[card]]\nname = "{name}"\n' for name in order))
        pdf = build(deck, tmp_path, layout="single")
        return {name: picture(pdf, 2 * number, dpi=40).tobytes() for number, name in enumerate(order)}

    forwards, backwards = faces(names), faces(names[::-1])
    assert [name for name in names if forwards[name] != backwards[name]] == []


def test_a_template_on_a_card_of_twice_the_size_has_all_its_lengths_doubled(tmp_path):
    def corner(size):
        box = 'text = "{name}", left = 5, top = 5, width = 30, height = 20, padding = 3, tracking = 2'
        head = f'deck.size = "{size}"\n[template.t]\nfits = "50x70mm"\nbox.a = {{ {box} }}\n'
        deck = write(tmp_path, head + '[[card]]\nname = "HH"\ntemplate = "t"\n')
        return [char.x for char in read(build(deck, tmp_path, layout="single"))[0].chars]

    assert corner("100x140mm") == pytest.approx([2 * x for x in corner("50x70mm")], abs=0.1)
