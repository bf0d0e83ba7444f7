"""Draws the pictures of the README and of looks.md: game.png, cards.png and looks.png."""

import io
import math
import tempfile
from pathlib import Path

from PIL import Image

import deckgen
from card_data.model.builtin import LOOKS
from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.cutouts import cut_out
from deckgen.drawing.face import Group, Page, Shape
from deckgen.drawing.geometry import Rect
from deckgen.exports.box.tuckbox import decks_in, design_box
from deckgen.exports.pixels import pngs
from deckgen.exports.preview import contact_sheet
from deckgen.exports.sizes import designs
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.proof import proofs

HERE = Path(__file__).parent
GAME = HERE.parents[1] / "examples" / "gloamwater" / "gloamwater.toml"


def laid_out(*sources):
    return proofs(sources, Options(), read_press(Options()))


def save(name, page, dpi, images):
    (png,) = pngs([page], dpi, images)
    Image.open(io.BytesIO(png)).convert("RGB").save(HERE / name, optimize=True)


def placed(face, x, y, degrees=0):
    """A piece on the table, with its shadow. Its middle is `x` and `y` millimetres from the corner."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    piece = [cut_out(face, -face.width / 2, -face.height / 2)]
    if face.shape == "rectangle":
        whole = Rect(-face.width / 2 + MM / 2, -face.height / 2 + MM, face.width, face.height)
        shadows = [Shape(paths.rectangle(whole.inset(-step), 3 * MM + step), (0, 0, 0)) for step in range(4)]
        piece[:0] = [Group([shadow], opacity=0.12) for shadow in shadows]
    return Group(piece, (cos, sin, -sin, cos, x * MM, y * MM))


def draw_game():
    """The example game, set out to play, all at one scale."""
    (game,) = laid_out(GAME)
    fronts = {copy.label: copy.front for copy in game.copies}
    backs = {copy.label: copy.back for copy in game.copies}
    box = design_box(game, decks_in(game)[0], False, []).faces["front"].face
    table = Rect(0, 0, 612 * MM, 274 * MM)
    items = [Shape(paths.rectangle(table), (226, 216, 200)), placed(fronts["Gloamwater"], 197, 137)]
    islands = ("Gull Bar", "Twin Palms", "The Needle", "Sun Gate", "Ember Isle", "World’s End")
    items += [placed(fronts[name], 96.5 + 50 * place, 119) for place, name in enumerate(islands)]
    items.append(placed(fronts["Voyage"], 45, 119))
    row = [backs["Skiff"], *(fronts[name] for name in ("Longship", "Lantern Junk", "Gilded Galleon")), backs["Kraken"]]
    items += [placed(face, x, 203.5) for face, x in zip(row, (57.5, 125.5, 193.5, 261.5, 336.5), strict=True)]
    items.append(placed(game.sheets[0].pages[0], 497, 160))
    items.append(placed(box, 434, 214, -6))
    hand = (("Far Light", 506, 216, -4), ("Kraken", 566, 219, 7))
    items += [placed(fronts[name], x, y, degrees) for name, x, y, degrees in hand]
    pearls = (("Pearl", 206, 80), ("Three Pearls", 228, 81), ("Pearl", 250, 80))
    items += [placed(fronts[name], x, y) for name, x, y in pearls]
    save("game.png", Page(table.width, table.height, items), 76, game.images)


def draw_kits():
    fastdraw, metatoy, ki = laid_out("fastdraw", "metatoy", "ki")
    chosen = [(fastdraw, "KIK"), (fastdraw, "DEF"), (fastdraw, "FDR"), (metatoy, "GRP"), (ki, "KPF")]
    faces = [next(copy.front for copy in proof.copies if copy.entry.card.code == code) for proof, code in chosen]
    save("cards.png", contact_sheet([*faces, fastdraw.copies[0].back], columns=6), 110, fastdraw.images)


def draw_looks():
    """A column for each look: two cards of its starter, and its back."""
    with tempfile.TemporaryDirectory() as folder:
        made = [laid_out(deckgen.new(Path(folder, look), look).outputs[0].path)[0] for look in LOOKS]
    faces = [designs(proof.copies)[number].front for number in (0, 1) for proof in made]
    faces += [proof.copies[0].back for proof in made]
    save("looks.png", contact_sheet(faces, columns=len(LOOKS)), 100, made[0].images)


draw_game()
draw_kits()
draw_looks()
