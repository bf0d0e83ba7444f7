"""A game of several sizes and shapes, in each export, in its box and in a pack."""

import io
import json
import zipfile
from collections import Counter
from urllib.parse import urlparse
from urllib.request import url2pathname

import numpy
import pytest
from PIL import Image
from placed import FLAT, piece
from printed import MM, picture, read, refusal, write

import deckgen

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
CARDS = piece(0, "poker", more='color = "#ff0000"', count=12)
COINS = piece(1, "25mm", "circle", 'color = "#00ff00"', 3)
OTHERS = [
    piece(2, "poker", more="landscape = true"),
    piece(3, "tarot", count=2),
    piece(4, "30mm", "hexagon"),
    piece(5, "25x40mm", "standee", count=2),
    piece(6, "300x220mm", more='color = "#0000ff"'),
]
GAME = FLAT + CARDS + COINS + "".join(OTHERS)


def export(kind, folder, text=GAME, **more):
    return deckgen.export(kind, write(folder, text), output=folder / "out", **more)


def extent(image, color):
    ys, xs = numpy.nonzero((abs(numpy.asarray(image.convert("RGB")).astype(int) - color) < 10).all(axis=2))
    return xs.max() + 1 - xs.min(), ys.max() + 1 - ys.min(), len(xs)


def test_a_service_gets_each_size_apart_and_is_told_what_is_missing(tmp_path):
    result = export("gamecrafter", tmp_path)
    sizes = Counter((p.parents[1].name, Image.open(p).size) for p in (tmp_path / "out").glob("*/*/*/*.png"))
    assert sizes == {
        ("poker", (825, 1125)): 26,
        ("tarot", (900, 1500)): 4,
        ("25mm-circle", (370, 370)): 6,
        ("30mm-hexagon", (429, 484)): 2,
    }
    (missing,) = [problem.message for problem in result.problems if problem.kind == "left-out"]
    assert '2 standees and 1 mat ("F5.", "F6.")' in missing
    export("gamecrafter", tmp_path, FLAT + piece(0, "poker"))
    assert len([path for path in (tmp_path / "out").rglob("*") if path.is_file()]) == 3


def test_drivethru_gets_a_file_for_each_size_of_card(tmp_path):
    result = export("drivethru", tmp_path)
    found = {output.path.name: Counter(page.size for page in read(output.path)) for output in result.outputs}
    assert found == {"deck-drivethru-poker.pdf": {(198, 270): 26}, "deck-drivethru-tarot.pdf": {(216, 360): 4}}
    assert "4 tokens, 2 standees and 1 mat" in str(result.problems)
    assert "3 tokens" in refusal(lambda: export("drivethru", tmp_path, FLAT + COINS))


def test_a_round_png_is_clear_outside_its_bleed(tmp_path):
    export("png", tmp_path, FLAT + COINS, dpi=254, options=deckgen.Options(bleed=2))
    image = Image.open(next((tmp_path / "out").glob("*/fronts/*.png")))
    assert image.size == (290, 290)
    assert numpy.asarray(image)[..., 3].mean() / 255 == pytest.approx(numpy.pi / 4, abs=0.005)


def test_tabletop_simulator_gets_each_piece_as_what_it_is(tmp_path):
    objects = json.loads(export("tts", tmp_path).outputs[0].path.read_text())["ObjectStates"]
    poker, tarot = (each for each in objects if each["Name"] == "DeckCustom")
    assert [card["SidewaysCard"] for card in poker["ContainedObjects"]] == [False] * 12 + [True]
    assert not poker["CustomDeck"].keys() & tarot["CustomDeck"].keys()
    assert (poker["Transform"]["scaleZ"], tarot["Transform"]["scaleZ"]) == pytest.approx((1, 120.65 / 88.9), abs=0.001)
    rest = [each for each in objects if each["Name"] != "DeckCustom"]
    kinds = Counter((o["Nickname"], o["Name"], o["CustomImage"].get("CustomTile", {}).get("Type")) for o in rest)
    assert kinds == {
        ("F1.", "Custom_Tile", 2): 3,
        ("F4.", "Custom_Tile", 1): 1,
        ("F5.", "Figurine_Custom", None): 2,
        ("F6.", "Custom_Tile", 0): 1,
    }
    named = {each["Nickname"]: each for each in rest}
    assert named["F6."]["Transform"]["scaleZ"] / named["F1."]["Transform"]["scaleZ"] == pytest.approx(
        220 / 25, abs=0.01
    )
    for name, color, shape in (("F1.", GREEN, 1), ("F6.", BLUE, 300 / 220)):
        urls = named[name]["CustomImage"]
        front, back = (Image.open(url2pathname(urlparse(urls[k]).path)) for k in ("ImageURL", "ImageSecondaryURL"))
        assert front.getpixel((3, 3)) == color != back.getpixel((3, 3))
        assert front.width / front.height == pytest.approx(shape, abs=0.002)
    assert len({tuple(each["Transform"][f"pos{axis}"] for axis in "XYZ") for each in objects}) == len(objects)


def test_a_preview_shows_pieces_to_scale_and_the_mat_apart(tmp_path):
    pieces, mat = (Image.open(o.path) for o in deckgen.preview(write(tmp_path, GAME), output=tmp_path).outputs)
    (card, _, _), (coin, _, area) = extent(pieces, RED), extent(pieces, GREEN)
    assert coin / card == pytest.approx(25 / 63.5, abs=0.01)
    assert area / coin**2 == pytest.approx(numpy.pi / 4, abs=0.03)
    assert extent(mat, BLUE)[2] > 0.4 * mat.width * mat.height


def test_a_box_holds_only_the_deck(tmp_path):
    result = deckgen.box(write(tmp_path, GAME), output=tmp_path)
    assert f"65.5 × 90.9 × {13 * 0.32 + 2:.1f} mm box for 13 cards" in result.outputs[0].summary
    assert "2 cards, 4 tokens, 2 standees and 1 mat" in result.problems[0].message
    assert "no cards" in refusal(lambda: deckgen.box(write(tmp_path, FLAT + COINS), output=tmp_path))


def test_each_face_of_the_box_has_its_template(tmp_path):
    faces = ("front", "back", "left", "right", "top", "bottom")
    templates = "".join(
        f'[template.box-{face}.box.words]\ntext = "{number}{{box.count}}"\nalign = "center"\nvalign = "middle"\n'
        for number, face in enumerate(faces)
    )
    result = deckgen.box(write(tmp_path, templates + '[[card]]\nname = "A"\ncount = 88'), output=tmp_path)
    (page,) = read(result.outputs[0].path)
    at = {faces[int(c.text)]: c for c in page.chars if c.text in "012345" and c.size == pytest.approx(9)}
    assert not result.problems
    assert sum(char.text == "8" for char in page.chars) == 12
    assert [at[face].angle for face in faces] == [0, 0, 90, 270, 180, 0]
    assert at["back"].x < at["left"].x < at["front"].x < at["right"].x
    assert at["top"].y < at["back"].y < at["bottom"].y


def test_the_ready_made_box_shows_the_decks_facts_and_art(tmp_path):
    Image.new("RGB", (800, 1100), GREEN).save(tmp_path / "lid.png")
    facts = 'tagline = "Mind the gap", blurb = "Dig deep.", players = "2–5", time = "20 min", box_art = "lid.png"'
    deck = write(tmp_path, f'deck = {{ name = "Mines", author = "Us", fields = {{ {facts} }} }}\n{FLAT}{CARDS}')
    result = deckgen.box(deck, output=tmp_path)
    assert not result.problems
    assert tmp_path / "lid.png" in result.inputs
    path = result.outputs[0].path
    assert all(words in read(path)[0].text for words in ("Mines", "Mind the gap", "Dig deep.", "2–5", "20 min", "F0."))
    assert extent(picture(path, 0, 72), GREEN)[0] == pytest.approx(65.5 * MM, abs=2)


@pytest.mark.parametrize("size", ["mini", "tarot", "square", "20mm"])
@pytest.mark.parametrize("ink", ["full", "low"])
def test_the_ready_made_box_suits_any_deck(tmp_path, size, ink):
    name = "The Extraordinarily Long Chronicle of the Lighthouse Keepers"
    text = f'{FLAT}[deck]\nname = "{name}"\ncolor = "yellow"\nauthor = "Us"\nsize = "{size}"\n{piece(0, size, count=2)}'
    result = deckgen.box(write(tmp_path, text), output=tmp_path, options=deckgen.Options(ink=ink))
    assert {problem.kind for problem in result.problems} == ({"unshown"} if size == "20mm" else set())


def packed(folder, text):
    with zipfile.ZipFile(deckgen.pack(write(folder, text), output=folder).outputs[0].path) as archive:
        return {name.removeprefix("deck/A4/deck-A4-"): archive.read(name) for name in archive.namelist()}


def on_a4(files):
    return {name.removesuffix(".pdf") for name in files if name.startswith(("colour", "low-ink"))}


def test_a_pack_leaves_out_what_makes_no_sense(tmp_path):
    Image.new("RGB", (750, 1050), RED).save(tmp_path / "art.png")
    files = packed(tmp_path, '[[card]]\nart = "art.png"\ncount = 10\n[[card]]\nname = "Moor"\nsize = "400x300mm"')
    assert on_a4(files) == {"colour-duplex", "colour-fold", "colour-mats", "colour-box"}
    assert len(read(files["colour-duplex.pdf"])) == 4
    words = read(files["Read-me-first.pdf"])[0].text
    assert ("odd pages" in words, "tile" in words, "low-ink" in words, "standee" in words) == (True, True, False, False)
    standees = on_a4(packed(tmp_path, FLAT + piece(0, "25x40mm", "standee", "per_player = true", 12)))
    assert standees == {f"{ink}-{part}" for ink in ("colour", "low-ink") for part in ("fronts", "one-player-fronts")}
    flash = on_a4(packed(tmp_path, FLAT + "".join(piece(n, "poker", more="per_player = true") for n in range(4))))
    assert {name for name in flash if "colour" in name} == {"colour-duplex", "colour-fold", "colour-one-player-fold"}


def test_a_packs_cover_shows_pieces_to_scale(tmp_path):
    cover = Image.open(io.BytesIO(packed(tmp_path, FLAT + CARDS + COINS)["cover.png"]))
    assert extent(cover, GREEN)[2] / extent(cover, RED)[2] == pytest.approx(numpy.pi * 12.5**2 / 63.5 / 88.9, rel=0.05)


def test_a_pack_reports_every_fault_before_it_makes_a_file(tmp_path):
    faults = (
        '[template.flat.box.oops]\nwhen = "low_ink"\nicon = "nothing"\n[template.box-top.box.a]\nart = "gone.png"\n'
    )
    tasks = []
    said = refusal(
        lambda: deckgen.pack(
            write(tmp_path, FLAT + faults + CARDS), output=tmp_path, progress=lambda task, *_: tasks.append(task)
        )
    )
    assert "In low ink" in said
    assert "On the box's top" in said
    assert {task.split()[0] for task in tasks} == {"Laying"}


def test_a_badge_on_the_box_lies_over_its_hand_of_cards(tmp_path):
    badge = '[template.box-front.box.badge]\nwidth = 10\nheight = 10\nfill = "#00ff00"\n'
    (box,) = deckgen.box(write(tmp_path, FLAT + badge + CARDS), output=tmp_path).outputs
    page = picture(box.path, dpi=101.6)
    assert extent(page, GREEN)[2] == pytest.approx(40 * 40, rel=0.1)
    assert extent(page, RED)[2] > 40 * 40
