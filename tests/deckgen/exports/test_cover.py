"""The box and the pack's cover show a back that the deck has."""

import io
import zipfile

import pytest
from PIL import Image
from printed import read, write

import deckgen

GROUPS = 'deck.name = "Stock"\ngroup.a.back = "Dragons"\ngroup.b.back = "Knights"\n'


def cards(*keys):
    return "".join(f'[[card]]\nname = "N{number}"\n{key}\n' for number, key in enumerate(keys))


@pytest.mark.parametrize(
    ("deck", "shown"),
    [
        (GROUPS + cards('group = "a"', 'group = "b"', 'group = "b"'), "Knights"),
        (GROUPS + cards('group = "a"', 'group = "b"'), "Dragons"),
        (GROUPS + cards('group = "a"', 'group = "b"', ""), "Stock"),
        ('deck.back = "Own"\n' + GROUPS + cards('group = "a"', 'group = "b"'), "Own"),
        ('deck.name = "Stock"\n' + cards('back = "Paris"', 'back = "Rome"'), "Stock"),
    ],
)
def test_the_box_wears_the_back_that_stands_for_the_deck(tmp_path, deck, shown):
    plain = 'template.box-front.box.title.when = "never"\ntemplate.box-back.box.name.when = "never"\n'
    (page,) = read(deckgen.box(write(tmp_path, plain + deck), output=tmp_path).outputs[0].path)
    large = "".join(char.text for char in page.chars if char.size > 10 and char.angle == 0)
    assert {word for word in ("Stock", "Dragons", "Knights", "Own", "Paris") if word in large} == {shown}


def test_the_packs_cover_shows_the_groups_back(tmp_path):
    Image.new("RGB", (750, 1050), (0, 255, 0)).save(tmp_path / "green.png")
    deck = write(tmp_path, 'group.a.back = "green.png"\n' + cards('group = "a"', 'group = "a"'))
    with zipfile.ZipFile(deckgen.pack(deck, output=tmp_path).outputs[0].path) as pack:
        cover = Image.open(io.BytesIO(pack.read("cover.png"))).convert("RGB")
    green = sum(count for count, (r, g, b) in cover.getcolors(2**24) if g > 240 and r < 20 and b < 20)
    assert green > 0.03 * cover.width * cover.height
