"""The benchmark's decks, as TOML for deckgen and as JSON and a template for Typst."""

import json
import math
import random
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter
from xlsxwriter import Workbook

VOCABULARY = 15_000
LETTERS = "eeeeeeeeeeeettttttttttaaaaaaaaoooooooiiiiiiinnnnnnnssssssrrrrrrhhhhhllllddddcccuuummffppggwwyybvk"
COLORS = ["#b8322a", "#1d5a96", "#1e7355", "#96600a", "#5b3d91", "#17656e", "#4a5563"]

TYPST = """
#set page(paper: "a4", margin: (x: 9.75mm, y: 15.1mm))
#set text(font: "Source Sans Pro", size: 8.5pt)
#let card(c) = box(width: 63.5mm, height: 88.9mm, inset: 3.5mm)[
  #block(width: 100%, height: 11mm, fill: rgb(c.color), radius: (top: 2.5mm), inset: 2mm, below: 2mm)[
    #set text(fill: white, weight: "black", size: 12pt)
    #c.code #h(1mm) #c.name #h(1fr) #c.cost
  ]
  #if "art" in c { image(c.art, width: 100%, height: 24mm, fit: "cover") }
  #c.text
]
#for sheet in json("cards.json").chunks(9) {
  pagebreak(weak: true)
  grid(columns: 3, ..sheet.map(card))
}
"""


def _photo(path: Path, rng: random.Random, size: tuple[int, int] = (1500, 1000)) -> None:
    """Soft shapes with grain, which compress about as badly as a painting does."""
    shapes = Image.frombytes("RGB", (15, 10), rng.randbytes(450)).resize(size, Image.Resampling.BICUBIC)
    grain = Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1])).filter(ImageFilter.BoxBlur(0.6))
    ImageChops.blend(shapes, grain, 0.3).save(path)


def _words(rng: random.Random) -> Callable[[int], str]:
    """Gives made-up words of English letters, by Zipf's law: the nth is a nth as common as the first, and longer."""
    words: dict[str, None] = {}
    while len(words) < VOCABULARY:
        length = max(2, round(rng.gauss(2 + 0.55 * math.log(len(words) + 1), 1)))
        words["".join(rng.choices(LETTERS, k=length))] = None
    listed, weights = list(words), list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    return lambda count: " ".join(rng.choices(listed, cum_weights=weights, k=count))


def write_deck(folder: Path, count: int, pictures: int = 0) -> None:
    """Poker cards, each with its own title, cost, code and 60 words, and a colour."""
    rng = random.Random(count)
    words = _words(rng)
    folder.mkdir()
    for number in range(pictures):
        _photo(folder / f"art{number}.png", rng)
    cards = [
        {
            "code": f"C{number}",
            "name": words(2).title(),
            "cost": rng.randint(0, 9),
            "color": rng.choice(COLORS),
            "text": words(60).capitalize() + ".",
        }
        | ({"art": f"art{number % pictures}.png"} if pictures else {})
        for number in range(count)
    ]
    tables = ("[[card]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in card.items()) for card in cards)
    (folder / "deck.toml").write_text('[deck]\nname = "Bench"\n\n' + "\n".join(tables))
    (folder / "cards.json").write_text(json.dumps(cards))
    (folder / "deck.typ").write_text(TYPST)


def write_photographs(folder: Path) -> None:
    """Twenty cards, each with a photograph as large as a phone takes. A last byte makes each file differ."""
    folder.mkdir()
    _photo(first := folder / "0.png", random.Random(20), (3000, 4000))
    for number in range(1, 20):
        (folder / f"{number}.png").write_bytes(first.read_bytes() + bytes([number]))
    (folder / "deck.toml").write_text("".join(f'[[card]]\nname = "Card {n}"\nart = "{n}.png"\n' for n in range(20)))


FRAME = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 635 889">
<filter id="paper"><feTurbulence type="fractalNoise" baseFrequency="0.04" numOctaves="5" seed="{seed}"/>
<feDiffuseLighting lighting-color="#f4e9d0" surfaceScale="2"><feDistantLight azimuth="45" elevation="60"/>
</feDiffuseLighting></filter>
<rect width="635" height="889" filter="url(#paper)"/>
<rect x="12" y="12" width="611" height="865" rx="30" fill="none" stroke="{color}" stroke-width="24"/></svg>"""
FRAMED = """
[deck]
name = "Framed"
template = "framed-art"

[template.framed-art.box]
frame = { kind = "art", bleed = true }
name = { text = "{name}", top = 2, height = 10, size = 14, weight = "black", align = "center" }
text = { text = "{text}", below = "name", left = 2, right = 2 }
"""


def write_framed(folder: Path) -> None:
    """Sixty cards on four SVG frames that have a noise filter."""
    words = _words(random.Random(60))
    folder.mkdir()
    for number in range(4):
        (folder / f"frame{number}.svg").write_text(FRAME.format(seed=number, color=COLORS[number]))
    cards = (f'[[card]]\nname = "{words(2)}"\ntext = "{words(40)}"\nart = "frame{n // 15}.svg"\n' for n in range(60))
    (folder / "deck.toml").write_text(FRAMED + "".join(cards))


ARABIC = str.maketrans("etaoinsrhldcumfpgwybvk", "الميونرتبعهدفقسكحجشصطز")


def write_kind(folder: Path, kind: str, count: int) -> None:
    """A deck of one kind of input, for the tenfold comparisons. Its file is named `deck`, with the kind's ending."""
    words = _words(random.Random(count))
    length = 400 if kind == "long.csv" else 30
    rows = [[f"{words(2)} {n}", str(n % 9), ". ".join(words(10) for _ in range(length // 10))] for n in range(count)]
    if kind == "arabic.csv":
        rows = [[cell.translate(ARABIC) for cell in row] for row in rows]
    header, path = ["Name", "Level", "Text"], folder / f"deck{Path(kind).suffix}"
    folder.mkdir()
    if path.suffix == ".csv":
        path.write_text("".join(",".join(row) + "\n" for row in [header, *rows]), "utf-8")
    elif path.suffix == ".json":
        path.write_text(json.dumps([dict(zip(header, row, strict=True)) for row in rows]))
    elif path.suffix == ".yaml":
        path.write_text(
            "".join(f'- Name: "{name}"\n  Level: {level}\n  Text: "{text}"\n' for name, level, text in rows)
        )
    elif path.suffix == ".xlsx":
        with Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([header, *rows]):
                sheet.write_row(number, 0, row)
    elif kind == "tokens.toml":
        cards = (f'[[card]]\nname = "T{n}"\nshape = "{("circle", "hexagon")[n % 2]}"\n' for n in range(count))
        path.write_text('deck.size = "25mm"\n' + "".join(cards))
    else:
        cards = (f'[[card]]\nname = "{name}"\ncost = {level}\ntext = "{text}"\n' for name, level, text in rows)
        path.write_text('deck.template = "trading"\n' + "".join(cards))
