"""Mangled effects, fonts, SVGs, translations and old PDFs give a whole PDF or our own errors, and nothing else."""

import json
import re
from contextlib import suppress

import pikepdf
from fuzzing import mangled, rounds, soup
from printed import FIXTURES, build, make_font, write

import deckgen

COLORS = ["red", "transparent", "#0008", "{color} dark", "tint(blue, 5%)", "rgba(1,2,3,.5)", "teal / 50%", "none", ""]
PLACES = ["", "", " 0", " 50%", " 50%", " 100%", " -20%", " 400%", " 10% 90%", " 99999%", " .001%"]
WAYS = ["", "to top, ", "to left right, ", "9999turn, ", "circle, ", "closest-side at 0 0, ", "at -500% 50%, ", "at, "]
NUMBERS = ["0", "1", "-1", "0.001", "3", "45", "100", "359.9", "99999", "true", '""', '"5%"', '"1em"', "[1, 2]", "{}"]
SHAPES = ["circle", "ellipse", "star", "polygon", "triangle", "hexagon", "rays", "arrow", "rectangle"]
CONTENTS = [
    'text = "Ab {icon:star} ١٢"',
    'icon = "star"',
    'art = "a.svg"',
    'kind = "shape"',
    "last = 3",
    'rows = [["a"]]',
]
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><style>.a{fill:oklch(.6 .2 30);opacity:.5}</style>
<clipPath id="c"><circle r="4"/></clipPath><path id="p" class="a" d="M1 1H8A3 3 0 0 1 1 8z" clip-path="url(#c)"/>
<use href="#p" transform="rotate(9) scale(.5)" stroke="red" stroke-dasharray="1 2"/></svg>"""


def built(source, folder, **options):
    """1 if it gives a PDF, which must be whole and hold only numbers that a reader can take; 0 if it is refused."""
    with suppress(deckgen.InputError), pikepdf.open(build(source, folder, layout="single", **options)) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream) and "/BBox" in each]
        for content in [*streams, *(page.Contents for page in pdf.pages)]:
            assert not re.search(rb"(?:^|\s)-?(nan|inf|[0-9.]+e[-+][0-9]+)\s", content.read_bytes())
        assert pdf.check_pdf_syntax() == []
        return 1
    return 0


def gradient(rng):
    stops = ", ".join(rng.choice(COLORS) + rng.choice(PLACES) for _ in range(rng.randint(1, 4)))
    text = f"{rng.choice(['linear', 'radial'])}-gradient({rng.choice(WAYS)}{stops})"
    return json.dumps(text if rng.random() < 0.9 else mangled(rng, text.encode()).decode("latin-1").replace("\x7f", ""))


def effect(rng):
    return rng.choice(
        [
            f"fill = {gradient(rng)}",
            f"fill = {gradient(rng)}",
            f'shadow = "{soup(rng, ["1 ", "-2 ", "0 ", ".5mm "], 3)}{rng.choice(COLORS)}"',
            f'shape = "{rng.choice(SHAPES)}"',
            f'points = "{soup(rng, ["0 0,", "100 0,", "50 50,", "0 100,", "999 -999,"], 5)}0 0"',
            f'{rng.choice(["stroke", "text_stroke"])} = "{rng.choice(COLORS)}"',
            f"{rng.choice(['rotate', 'opacity', 'tracking', 'lines', 'repeat', 'focus'])} = {rng.choice(NUMBERS)}",
            f"{rng.choice(['width', 'height', 'points', 'inner', 'shadow', 'padding'])} = {rng.choice(NUMBERS)}",
            "bleed = true",
        ]
    )


def test_fuzz_effects(tmp_path):
    write(tmp_path, SVG, "a.svg")
    good = 0
    for rng in rounds(150):
        keys = {line.split()[0]: line for line in (rng.choice(CONTENTS), *(effect(rng) for _ in range(3)))}
        text = f"template.t.box.a = {{ {', '.join(keys.values())} }}\ntemplate.t.box.b.text = 'Over'\n"
        text += f'[[card]]\nname = "A"\ntemplate = "t"\nshape = "{rng.choice(["rectangle", "circle"])}"'
        good += built(write(tmp_path, text), tmp_path, draft=True, ink=rng.choice(["full", "full", "low"]))
    assert good > 50


def test_fuzz_fonts(tmp_path):
    make_font(tmp_path / "whole.ttf", "AB ")
    deck, whole = (
        write(tmp_path, 'deck.font = "a.ttf"\n[[card]]\nname = "AB BA"'),
        (tmp_path / "whole.ttf").read_bytes(),
    )
    good = 0
    for rng in rounds(60):
        at = rng.randrange(len(whole))
        write(tmp_path, rng.choice([mangled(rng, whole), whole[:at] + rng.randbytes(2) + whole[at + 2 :]]), "a.ttf")
        good += built(deck, tmp_path)
    assert good > 5


def test_fuzz_svgs(tmp_path):
    deck, words = write(tmp_path, '[[card]]\nname = "A"\nicon = "a.svg"'), re.split(r"([\w.#]+)", SVG)
    good = 0
    for rng in rounds(40):
        changed = list(words)
        changed[rng.randrange(1, len(words), 2)] = rng.choice([*words[1::2], "1e30", "-1", "nan", "50%", ""])
        write(tmp_path, "".join(changed), "a.svg")
        good += built(deck, tmp_path)
    assert good > 5


def test_fuzz_translations(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "Ox"\ncost = 2\ntext = "Pay {cost} {icon:coin}."')
    whole = 'source,translation,where\nOx,Bœuf,x\n"Pay {cost} {icon:coin}.","Payez {cost} {icon:coin}.",y\n'.encode()
    good = 0
    for rng in rounds(60):
        write(tmp_path, mangled(rng, whole), "deck.fr.csv")
        good += built(deck, tmp_path, language="fr")
        with suppress(deckgen.InputError):
            deckgen.translate(deck, "fr")
    assert good > 5


def test_fuzz_earlier_pdfs(tmp_path):
    deck, folder = write(tmp_path, '[[card]]\nname = "New"'), FIXTURES / "release-0.1" / "reprint"
    good = 0
    for rng in rounds(20):
        whole = (folder / rng.choice(["duplex.pdf", "fold.pdf", "single.pdf"])).read_bytes()
        good += built(deck, tmp_path, changed_since=write(tmp_path, mangled(rng, whole), "old.pdf"))
    assert good > 2
