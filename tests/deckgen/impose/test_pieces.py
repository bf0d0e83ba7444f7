"""Tokens, standees and mats on paper."""

import math
import re
from itertools import combinations

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat
from placed import FLAT, edges, gap, piece, placed_on
from printed import MM, build, picture, problems, read, refusal, write

import deckgen

KINDS = {
    "poker": ("63.5x88.9mm", "rectangle", ""),
    "sideways": ("63.5x88.9mm", "rectangle", "landscape = true"),
    "tarot": ("69.85x120.65mm", "rectangle", ""),
    "tile": ("20x30mm", "rectangle", ""),
    "coin": ("25mm", "circle", ""),
    "disc": ("48mm", "circle", ""),
    "hex": ("30mm", "hexagon", ""),
    "flat hex": ("30mm", "hexagon", "landscape = true"),
}


def mixed(folder, counts):
    kinds = [KINDS[kind] for kind, count in counts.items() for _ in range(count)]
    return write(folder, FLAT + "".join(piece(number, *kind) for number, kind in enumerate(kinds))), kinds


@settings(max_examples=30)
@given(
    counts=st.dictionaries(st.sampled_from(list(KINDS)), st.integers(1, 11), min_size=1, max_size=4),
    paper=st.sampled_from(["a4", "letter", "a3"]),
    layout=st.sampled_from(["duplex", "duplex", "fold"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=st.sampled_from([0, 1, 3]),
    offset=st.tuples(*[st.sampled_from([0, 0.5, -1.25, 3])] * 2),
)
def test_every_piece_is_whole_and_has_its_own_back_behind_it(
    tmp_path_factory, counts, paper, layout, flip, bleed, offset
):
    folder = tmp_path_factory.mktemp("mixed")
    deck, kinds = mixed(folder, counts)
    pages = placed_on(build(deck, folder, paper=paper, layout=layout, flip=flip, bleed=bleed, offset=offset))
    ((width, height),) = {tuple(size) for size, _ in pages}
    found = {face.name: (number, face) for number, (_, faces) in enumerate(pages) for face in faces}
    assert len(found) == sum(len(faces) for _, faces in pages) == 2 * len(kinds)
    for _, faces in pages:
        assert all(gap(one, other) > -0.01 for one, other in combinations(faces, 2))
    for number, (size, shape, _) in enumerate(kinds):
        (page, front), (back_page, back) = found[f"F{number}."], found[f"B{number}."]
        left, top, right, bottom = front.box
        assert min(left, top, width - right, height - bottom) >= 6.35 - 0.01
        assert min(right - left, bottom - top) == pytest.approx(
            float(re.match(r"[\d.]+", size)[0]) + 2 * bleed, abs=0.01
        )
        assert (front.is_round, len(front.corners) == 6) == (shape == "circle", shape == "hexagon")
        if layout == "duplex":
            assert (page % 2, back_page) == (0, page + 1)
            like_a_book, moved = (flip == "long") == (height >= width), offset
        else:
            assert back_page == page
            like_a_book, moved = abs(front.middle[1] - back.middle[1]) < 0.01, (0, 0)
        seen = [(width - x, y) if like_a_book else (x, height - y) for x, y in front.corners]
        for x, y in back.corners:
            assert min(math.dist((x - moved[0], y - moved[1]), corner) for corner in seen) < 0.02
        assert back.up == ((-front.up[0], front.up[1]) if like_a_book else (front.up[0], -front.up[1]))


def test_circles_are_packed_closer_than_squares_would_be(tmp_path):
    deck = write(tmp_path, FLAT + piece(0, "25mm", "circle", count=100))
    (_, faces), _ = placed_on(build(deck, tmp_path, layout="fronts"))
    assert len(faces) > int((197.3 + 1.5) / 26.5) * int((284.3 + 1.5) / 26.5)
    assert min(gap(one, other) for one, other in combinations(faces, 2)) == pytest.approx(1.5, abs=0.01)


@pytest.mark.parametrize("more", ["", "landscape = true"])
@pytest.mark.parametrize("bleed", [0, 2])
def test_a_straight_cut_along_any_edge_of_a_hexagon_spoils_no_other(tmp_path, more, bleed):
    deck = write(tmp_path, FLAT + piece(0, "30mm", "hexagon", more, count=60))
    faces = placed_on(build(deck, tmp_path, layout="fronts", bleed=bleed))[0][1]
    assert len(faces) * (30 + 2 * bleed) ** 2 * math.sqrt(3) / 2 > 0.55 * 197.3 * 284.3
    corners = numpy.array([face.corners for face in faces])
    for start, end in (edge for face in faces for edge in edges(face)):
        normal = numpy.array([end[1] - start[1], start[0] - end[0]]) / math.dist(start, end)
        beyond = (corners - start) @ normal
        assert ((beyond.min(axis=1) > -0.05) | (beyond.max(axis=1) < 0.05)).all()


def test_a_token_has_a_round_bleed_and_a_round_guide(tmp_path):
    deck = write(tmp_path, FLAT + piece(0, "30mm", "circle", 'color = "#ffff00"'))
    path = build(deck, tmp_path, bleed=3)
    x, y = placed_on(path)[0][1][0].middle
    image = picture(path, 0, 508).crop([round(20 * n) for n in (x - 20, y - 20, x + 20, y + 20)])
    for angle in range(0, 360, 25):

        def at(radius, angle=angle):
            return image.getpixel([round(400 + 20 * radius * f(math.radians(angle))) for f in (math.cos, math.sin)])

        assert (at(14.7), at(17.7), at(18.3)) == ((255, 255, 0), (255, 255, 0), (255, 255, 255))
        assert min(at(radius)[0] for radius in (15, 15.05, 15.1)) < 100


@pytest.mark.parametrize("cards", [1, 4, 6, 8])
def test_tokens_fill_a_sheet_of_cards_where_no_cut_reaches_them(tmp_path, cards):
    alone = placed_on(build(mixed(tmp_path, {"poker": cards})[0], tmp_path, layout="fronts"))[0][1]
    ((_, faces),) = placed_on(build(mixed(tmp_path, {"poker": cards, "coin": 4})[0], tmp_path, layout="fronts"))
    assert faces[:cards] == alone
    assert len(faces) == cards + 4
    foot = max(card.box[3] for card in alone)
    for left, top, right, bottom in (token.box for token in faces[cards:]):
        assert all(not top - 2 < y < bottom + 2 for card in alone for y in card.box[1::2])
        assert top > foot + 2 or all(not left - 2 < x < right + 2 for card in alone for x in card.box[::2])


def test_a_sideways_card_has_the_back_of_those_that_it_is_shuffled_with(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "Wide"\nlandscape = true\n[[card]]\nname = "Tall"')
    path = build(deck, tmp_path, layout="single")
    assert len({page.size for page in read(path)}) == 1
    assert ImageChops.difference(picture(path, 1), picture(path, 3)).getbbox() is None
    alone = build(deck, tmp_path, layout="single", only=["Wide"])
    assert max(ImageStat.Stat(ImageChops.difference(picture(alone, 1), picture(path, 3))).mean) < 0.5


def test_a_back_can_repeat_its_front(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "Dazed"\nshape = "circle"\nsize = "25mm"\nback.template = "same"')
    assert [page.text for page in read(build(deck, tmp_path, layout="single"))] == ["Dazed", "Dazed"]


def test_a_tokens_back_shows_the_name_that_it_is_given(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "Ready"\nshape = "hexagon"\nsize = "25mm"\nback = "Spent"')
    assert [page.text for page in read(build(deck, tmp_path, layout="single"))] == ["Ready", "Spent"]


@pytest.mark.parametrize("layout", ["duplex", "fronts", "fold"])
def test_a_standee_folds_at_its_head_and_has_a_base(tmp_path, layout):
    path = build(write(tmp_path, FLAT + piece(0, "30x50mm", "standee", count=2)), tmp_path, layout=layout)
    (_, (standee, _)), *others = placed_on(path)
    assert [faces for _, faces in others] == ([[]] if layout == "duplex" else [])
    left, top, right, bottom = standee.box
    base = (bottom - top) / 2 - 50
    assert right - left == pytest.approx(30, abs=0.01)
    assert 50 / 4 < base < 50 / 2
    chars = read(path)[0].within(*(n * MM for n in (left, top, 30, bottom - top)))
    sides = {c.text: (c.angle, c.y / MM - standee.middle[1]) for c in chars if c.text in "FB"}
    assert sides == {"F": (0, pytest.approx(25, abs=1.5)), "B": (180, pytest.approx(-25, abs=1.5))}
    assert "Fold on the dashed line, glue, then cut" not in read(path)[0].text


def test_a_reprint_sees_a_new_shape_and_a_standees_back(tmp_path):
    text = FLAT + piece(0, "poker") + piece(1, "25mm", "circle") + piece(2, "25x40mm", "standee")
    first = build(write(tmp_path, text), tmp_path, layout="fronts")

    def changed(text):
        options = deckgen.Options(layout="fronts", changed_since=first)
        outputs = deckgen.build(write(tmp_path, text), output=tmp_path, options=options).outputs
        return [name for output in outputs for name in re.findall(r"F\d", read(output.path)[0].text)]

    assert changed(text) == []
    assert changed(text.replace("circle", "hexagon")) == ["F1"]
    assert changed(text.replace('"B2."', '"Other"').replace('"B0."', '"Other"')) == ["F2"]


def gradient_mat(folder, size):
    """Red tells how far across a point is, and green how far down."""
    ramp = Image.linear_gradient("L").resize((900, round(900 * size[1] / size[0])))
    across = Image.linear_gradient("L").rotate(90).resize(ramp.size)
    Image.merge("RGB", (across, ramp, Image.new("L", ramp.size, 128))).save(folder / "mat.png")
    keys = f'name = "Moor"\nart = "mat.png"\nsize = "{size[0]}x{size[1]}mm"\ntemplate = "bare"'
    return write(folder, f'template.bare.box.art = {{ kind = "art", bleed = true }}\n[[card]]\n{keys}')


@pytest.mark.parametrize(("size", "rows", "columns"), [((500, 350), 2, 2), ((700, 180), 1, 3), ((260, 600), 4, 1)])
def test_a_mats_tiles_overlap_and_join_into_the_whole(tmp_path, size, rows, columns):
    deck = gradient_mat(tmp_path, size)
    path = build(deck, tmp_path, layout="fronts")
    pages, tiles = read(path), {}
    for number, page in enumerate(pages):
        name = re.search(r"Moor: ([A-Z])(\d)", page.text)
        image = picture(path, number, 50.8)  # 2 pixels to the millimetre
        art = image.getchannel("B").point(lambda blue: 255 * (abs(blue - 128) < 6))
        solid = numpy.asarray(art) > 0
        ys, xs = (numpy.flatnonzero(solid.mean(axis=axis) > 0.25) for axis in (1, 0))
        assert min(xs[0], ys[0], image.width - xs[-1], image.height - ys[-1]) >= 6.35 * 2 - 1
        box = (xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)
        red, green, _ = ImageStat.Stat(image.crop(box), art.crop(box)).mean
        middle = red / 255 * size[0], green / 255 * size[1]
        tiles[ord(name[1]) - 65, int(name[2]) - 1] = (box[2] - box[0]) / 2, (box[3] - box[1]) / 2, middle, page.text
    last_row, last_column = max(tiles)
    step = (size[0] - 10) / (last_column + 1), (size[1] - 10) / (last_row + 1)
    assert (last_row + 1, last_column + 1, len(tiles)) == (rows, columns, rows * columns)
    for (row, column), (width, height, middle, text) in tiles.items():
        assert (width, height) == pytest.approx((step[0] + 10, step[1] + 10), abs=2)
        assert middle == pytest.approx(((column + 0.5) * step[0] + 5, (row + 0.5) * step[1] + 5), abs=4)
        assert (f"{chr(65 + row)}{column + 2} goes here" in text) == (column < last_column)
        assert (f"{chr(66 + row)}{column + 1} goes here" in text) == (row < last_row)


def test_the_tiles_of_a_long_track_share_a_sheet(tmp_path):
    path = build(gradient_mat(tmp_path, (750, 50)), tmp_path, layout="fronts")
    (page,) = read(path)
    assert re.findall(r"Moor: (A\d)", page.text) == ["A1", "A2", "A3"]
    blue = numpy.asarray(picture(path, 0, 50.8).getchannel("B")).astype(int)
    # The joining marks and the lines to cut along cover a little.
    assert 0.96 < (abs(blue - 128) < 6).sum() / 4 / ((750 + 2 * 10) * 50) < 1


def test_a_tiled_mat_has_a_back_only_if_it_is_given_one(tmp_path):
    mat = '[[card]]\nname = "Card"\n[[card]]\nname = "Moor"\nsize = "350x250mm"\n'
    pages = read(build(write(tmp_path, mat), tmp_path))
    assert [bool(page.chars) for page in pages] == [True, True, True, False, True, False]
    pages = read(build(write(tmp_path, mat + 'back = "Night"'), tmp_path))
    assert ["Moor, back" in page.text for page in pages[2::2]] == [False, False, True, True]


def test_a_size_in_the_wrong_unit_is_not_tiled_without_end(tmp_path):
    deck = write(tmp_path, 'deck.size = "63x88cm"\n[[card]]\nname = "A"\ncount = 500')
    assert [problem.kind for problem in problems(deck)] == ["limit"]


def test_a_card_is_never_tiled(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "A"\nsize = "120x170mm"')
    assert "does not fit" in refusal(lambda: build(deck, tmp_path, paper="a6"))


@pytest.mark.parametrize("ink", ["full", "low"])
def test_the_ready_made_pieces_have_no_faults(tmp_path, ink):
    Image.new("RGB", (700, 900), "teal").save(tmp_path / "art.png")
    sizes = [
        ("circle", "16mm"),
        ("circle", "20mm"),
        ("circle", "50mm"),
        ("hexagon", "25mm"),
        ("standee", "25x40mm"),
        ("standee", "40x60mm"),
    ]
    looks = ["", 'icon = "skull"', "cost = 12", 'icon = "skull"\ncost = 2', 'art = "art.png"\ncost = 2']
    cards = [
        f'[[card]]\nname = "Stunned"\nshape = "{shape}"\nsize = "{size}"\ncolor = "{color}"\n{look}\n'
        for shape, size in sizes
        for look in looks
        for color in ("gold", "navy")
    ]
    cards.append('[[card]]\nname = "Moor"\nsize = "400x300mm"\ntype = "Map"\ntext = "Start here."\nicon = "sun"')
    deck = write(tmp_path, "".join(cards))
    assert problems(deck, ink=ink) + problems(deck, "warning", ink=ink) == []
