"""Draws boxes.png: the `classic` template with its boxes named, from their places in a real layout."""

from pathlib import Path
from tempfile import TemporaryDirectory

from card_data.model.units import MM
from card_data.reading.loader import read_kit
from card_data.wording.fields import Scope
from deckgen.drawing import paths
from deckgen.drawing.face import Item, Page, Shape, moved
from deckgen.drawing.geometry import SAFE, Rect
from deckgen.drawing.paints import Stroke
from deckgen.exports.pixels import pngs
from deckgen.layout.assets import Assets
from deckgen.layout.job import Job
from deckgen.layout.templates.composer import Composer
from deckgen.pdf.images import Images
from deckgen.text.labels import label

CARD = """
[[card]]
name = "Frost Ward"
code = "FRW"
cost = 2
color = "steelblue"
icon = "shield"
type = "Abjuration"
stats = [{ label = "Range", value = "Touch" }, { label = "Lasts", value = "1 round" }]
text = "Block the next **2** damage."
flavor = "Cold comfort."
fields = { footer = "Common" }
"""
# Each box, how it is placed, its side of the picture, and how far down its label goes.
NAMED = [
    ("code", 'inside = "band"', -1, 8),
    ("band", "top = 0, height = 11", -1, 18),
    ("panel", "holds the icon, if there is no art", -1, 31),
    ("type", 'below = "panel", height = "auto"', -1, 47),
    ("text", 'below = "stats", above = "flavor"', -1, 67),
    ("name", 'after = "code", before = "cost"', 1, -3),
    ("cost", 'inside = "band", right = 1.5', 1, 10),
    ("stats", 'below = "type"', 1, 54),
    ("flavor", 'above = "footer"', 1, 74),
    ("footer", "bottom = 1.1", 1, 84),
]
PINK, GREY, SIDE, TOP = (214, 0, 110), (120, 124, 132), 58 * MM, 11 * MM


def main() -> None:
    with TemporaryDirectory() as folder:
        Path(folder, "card.toml").write_text(CARD)
        kit = read_kit(Path(folder, "card.toml"))
    assets, card = Assets(kit, False, (), []), Rect(0, 0, *kit.deck.card_size)
    template = assets.design.template("classic", [])
    job = Job(assets, Scope(kit, kit.entries[0], given={"low_ink": "", "landscape": ""}), lambda *_: kit.path)
    composed = Composer(template.box, kit.deck.card_size, template.margin).compose(job)
    items: list[Item] = [
        Shape(paths.rectangle(card.inset(-3 * MM)), (232, 234, 238)),
        Shape(paths.rectangle(card), (255, 255, 255), Stroke(GREY, 0.7)),
        *composed.items,
    ]
    for name, how, side, down in NAMED:
        rect, y = composed.rects[name], down * MM
        x = card.right + 7 * MM if side > 0 else -7 * MM
        end = rect.right if side > 0 else rect.x, min(max(y, rect.y), rect.bottom)
        outline = paths.rectangle(rect) + paths.line((x - side * MM, y), end)
        align = 0 if side > 0 else 1
        items += [Shape(outline, stroke=Stroke(PINK, 0.5)), label(name, x, y + 2, 10, align, "Bold")]
        items.append(label(how, x, y + 12, 8.5, align))
    note = f"The grey band is the bleed. Its inner edge is the trim. Words keep {SAFE / MM:g} mm inside that."
    items.append(label(note, card.width / 2, card.bottom + 8.5 * MM, 8.5, 0.5))
    page = Page(card.width + 2 * SIDE, card.height + 2 * TOP, [moved(items, SIDE, TOP - 2 * MM)])
    Path(__file__).with_name("boxes.png").write_bytes(pngs([page], 130, Images())[0])


if __name__ == "__main__":
    main()
