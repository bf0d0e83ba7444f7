"""`box`: a tuck box for a deck, dressed in the deck's own back."""

from pathlib import Path

from card_data.common.errors import counted, refusal
from card_data.model.units import MM
from card_data.wording.markup import escape
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, GREY, WHITE, dark, read_color, readable_on
from deckgen.drawing.face import Group, Item, Page, Shape, moved
from deckgen.drawing.geometry import Rect, turn, unturned
from deckgen.drawing.paints import Stroke
from deckgen.exports.cover import cover_face
from deckgen.impose.net import Net, inside, net
from deckgen.impose.press import Press
from deckgen.pdf.writer import Properties, write_pdf
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.proof import Proof, proofs
from deckgen.pipeline.sources import Source
from deckgen.text.fitting import SMALLEST, set_text
from deckgen.text.labels import label, label_width
from deckgen.text.measuring import Style

_KEY = "Cut the solid lines. Score and fold the dashed ones. Glue the flap inside the far side. Print at 100%."
_KEY_ROOM = 5 * MM


def box(
    source: Source, *, output: str | Path = "output", options: Options | None = None, sleeved: bool = False
) -> Result:
    """Write `STEM-box.pdf`, sized for the cards that `build` prints with the same options."""
    options = options or Options()
    press = read_press(options)
    batch = Batch(Path(output), proofs([source], options, press))
    proof = batch.made[0]
    data, pieces = box_pdf(proof, press, sleeved)
    size = " × ".join(f"{side / MM:.1f}" for side in inside(proof.kit.deck.card_size, len(proof.copies), sleeved))
    cards = counted(len(proof.copies), "sleeved card" if sleeved else "card")
    summary = (
        f"A {size} mm box for {cards}, on {counted(pieces, 'sheet')} of {press.paper_name}. Print at 100%, one-sided."
    )
    batch.add(f"{proof.kit.stem}-box.pdf", data, summary)
    return batch.write()


def box_pdf(proof: Proof, press: Press, sleeved: bool = False) -> tuple[bytes, int]:
    """The PDF and its number of pieces: one if that fits the paper, else two. Raises `InputError`."""
    if not proof.copies:
        raise refusal("There are no cards to make a box for.", "Check each count, --only and --skip.")
    size = inside(proof.kit.deck.card_size, len(proof.copies), sleeved)
    for pieces in ([("back", "left", "front", "right")], [("back", "left"), ("front", "right")]):
        pages = [page for walls in pieces if (page := _page(proof, net(size, walls), press))]
        if len(pages) == len(pieces):
            properties = Properties(f"{proof.kit.name}: tuck box", proof.kit.deck.author)
            return write_pdf(pages, properties, proof.images), len(pages)
    message = (
        f"A box {size[2] / MM:.0f} mm deep, for {len(proof.copies):,} cards, does not fit on {press.paper_name} paper."
    )
    raise refusal(message, "Use larger paper, or box fewer cards with --players or --only.")


def _page(proof: Proof, piece: Net, press: Press) -> Page | None:
    for width, height in (press.paper, press.paper[::-1]):
        spare = width - 2 * press.margin - piece.width, height - 2 * press.margin - piece.height
        if min(spare) >= 0:
            lines = [
                Shape(piece.folds, stroke=Stroke(WHITE, 0.9)),
                Shape(piece.folds, stroke=Stroke(GREY, 0.5, dash=(3, 2))),
                Shape(piece.cuts, stroke=Stroke(BLACK, 0.6)),
            ]
            items: list[Item] = [
                moved([*_dress(proof, piece), *lines], (width - piece.width) / 2, (height - piece.height) / 2)
            ]
            if spare[1] / 2 >= _KEY_ROOM and label_width(_KEY, 8) < width - 2 * press.margin:
                items.append(label(_KEY, width / 2, (height + piece.height) / 2 + _KEY_ROOM - 3, 8, 0.5))
            return Page(width, height, items, "Tuck box")
    return None


def _dress(proof: Proof, piece: Net) -> list[Item]:
    assets = proof.layout.assets
    color = read_color(proof.kit.deck.color) or GREY
    ink = dark(color) if assets.low_ink else readable_on(color)
    items: list[Item] = []
    for name, panel in piece.panels.items():
        if name in ("front", "back"):
            face = cover_face(proof) if name == "front" else proof.copies[0].front
            wide = face.width > face.height
            width, height = (face.height, face.width) if wide else (face.width, face.height)
            spot = Rect(panel.x + (panel.width - width) / 2, panel.y + (panel.height - height) / 2, width, height)
            items.append(Group([face], turn(spot, 90 if wide else 0), paths.rectangle(spot)))
            continue
        if name != "glue" and not assets.low_ink:
            items.append(Shape(paths.rectangle(panel), color))
        angle = {"left": 270, "right": 90, "top": 180, "bottom": 0, "glue": 270}[name]
        room = unturned(panel, angle).inset(MM)
        words, most = ("Glue", 8) if name == "glue" else (escape(proof.kit.name), 20)
        style = Style(weight="black", align="center", line_height=1.1)
        drawn = set_text(
            assets.typesetter, words, style, room, most, SMALLEST, GREY if name == "glue" else ink, "middle"
        )
        if not drawn.faults:  # a thin box has no room for its name on the edges
            items.append(Group(drawn.items, turn(panel, angle)))
    return items
