"""Plain words are set by a quick way, which must put every letter where the general one does."""

import random

import pytest
from printed import build, read, write

from deckgen.text import fitting

WORDS = ["a", "To", "foe", "office", "AVATAR", "well-known", "2d6+1", "extraordinarily", "naïve", "Жук", "end."]


def test_both_ways_place_every_letter_alike(tmp_path, monkeypatch):
    rng, parts = random.Random(4), []
    for number in range(150):
        align, valign = rng.choice(["left", "center", "right", "justify"]), rng.choice(["top", "middle", "bottom"])
        parts.append(
            f'[template.t{number}.box.words]\ntext = "{{text}}"\nalign = "{align}"\nvalign = "{valign}"\n'
            f"width = {rng.randint(15, 55)}\nheight = {rng.randint(8, 60)}\nsize = {rng.randint(7, 16)}\n"
            f"lines = {rng.choice([0, 0, 1, 3])}\ntracking = {rng.choice([0, 0, 0.7])}\n"
            f'[[card]]\nname = "A"\ntemplate = "t{number}"\n'
            f'text = "{" ".join(rng.choices(WORDS, k=rng.choice([1, 2, 5, 12, 30])))}"\n'
        )
    deck = write(tmp_path, "".join(parts))

    def letters():
        pages = read(build(deck, tmp_path, layout="single", draft=True))[::2]
        return [[(char.text, char.size, char.x, char.y) for char in page.chars] for page in pages]

    quick, taken = fitting.set_plain, []
    monkeypatch.setattr(fitting, "set_plain", lambda *given: taken.append(quick(*given)) or taken[-1])
    quickly = letters()
    monkeypatch.setattr(fitting, "set_plain", lambda *given: None)
    assert quickly == [[pytest.approx(char, abs=0.003) for char in page] for page in letters()]
    assert sum(drawn is not None for drawn in taken) > 70
