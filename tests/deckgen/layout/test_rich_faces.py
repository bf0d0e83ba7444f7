"""Gradients, opacity, shadows, outlines, angles, shapes, pips and numbers, read back from the finished page."""

import math

import pikepdf
import pytest
from PIL import Image
from printed import MM, build, fronts, images, ink, picture, problems, read, write

import deckgen

WHITE, BLACK, RED, BLUE = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4">{}</svg>'
SQUARE = "left = 10, top = 10, width = 40, height = 40"


def deck(folder, *boxes, card="", top=""):
    """One 60 mm square card. Lengths are from its corner."""
    lines = ['deck.size = "60mm"', top, "template.t.margin = 0"]
    lines += [f"template.t.box.b{number} = {{ {box} }}" for number, box in enumerate(boxes)]
    return write(folder, "\n".join([*lines, '[[card]]\nname = "Hill"\ntemplate = "t"', card]))


def drawn(folder, *boxes, card="", **options):
    """The card at ten pixels to the millimetre."""
    return picture(build(deck(folder, *boxes, card=card), folder, layout="single", **options), dpi=254)


def at(image, x, y):
    return image.getpixel((round(x * 10), round(y * 10)))


def near(color, slack=8):
    return pytest.approx(color, abs=slack)


def kinds(source):
    return [problem.kind for problem in deckgen.check(source)]


@pytest.mark.parametrize(
    ("fill", "expected"),
    [
        ("linear-gradient(red, blue)", {(30, 20): (191, 0, 64), (15, 40): (64, 0, 191)}),
        ("linear-gradient(to left, red, blue)", {(40, 15): (191, 0, 64), (20, 45): (64, 0, 191)}),
        (
            "Linear-Gradient(90DEG, #f00 25%, rgb(0, 0, 255) 75%);",
            {(15, 30): RED, (30, 30): (128, 0, 128), (45, 30): BLUE},
        ),
        ("linear-gradient(to top right, red, blue)", {(15, 15): (128, 0, 128), (20, 40): (191, 0, 64)}),
        ("linear-gradient(0.5turn, red 0 50%, blue 50% 100%)", {(30, 29): RED, (30, 31): BLUE}),
        ("linear-gradient(red, lime, blue)", {(30, 30): (0, 255, 0), (30, 40): (0, 128, 128)}),
        ("linear-gradient(transparent, red)", {(30, 20): (255, 191, 191), (30, 40): (255, 64, 64)}),
        ("linear-gradient(black / 50%, tint(blue, 50%))", {(30, 10.3): (128, 128, 128), (30, 49.7): (128, 128, 255)}),
        ("radial-gradient(closest-side, red, blue)", {(30, 30): RED, (40, 30): (128, 0, 128), (12, 12): BLUE}),
        ("radial-gradient(circle at top left, red, blue)", {(30, 30): (128, 0, 128)}),
        ("#ff000080", {(30, 30): (255, 127, 127)}),
        ("rgba(0, 0, 255, 0.25)", {(30, 30): (191, 191, 255)}),
        ("red 50% black", {(30, 30): (128, 0, 0)}),
    ],
)
def test_a_fill_has_the_colours_that_css_gives_it(tmp_path, fill, expected):
    image = drawn(tmp_path, f'{SQUARE}, fill = "{fill}"')
    assert [at(image, *point) for point in expected] == [near(color) for color in expected.values()]
    assert at(image, 9, 30) == WHITE and images(tmp_path / "out/deck.pdf") == []


def test_a_gradient_takes_the_cards_colour_and_keeps_its_place_in_the_bleed(tmp_path):
    image = drawn(tmp_path, 'bleed = true, fill = "linear-gradient({color}, blue)"', card='color = "red"', bleed=3)
    assert [at(image, 1, y) for y in (1, 33, 65)] == [near(RED), near((128, 0, 128)), near(BLUE)]


def test_opacity_is_of_the_whole_box(tmp_path):
    box = f'{SQUARE}, fill = "red", stroke = "red", stroke_width = 4, opacity = 0.5'
    image = drawn(tmp_path, 'top = 30, fill = "blue"', box)
    assert [at(image, *point) for point in ((30, 20), (11, 20), (30, 40))] == [
        near((255, 128, 128)),
        near((255, 128, 128)),
        near((128, 0, 128)),
    ]


@pytest.mark.parametrize(
    "shadow", ['"3 2 blue"', '"blue 3mm 2mm"', '[3, 2, "blue"]', '{ x = 3, y = 2, color = "blue" }']
)
def test_a_plate_casts_its_shadow(tmp_path, shadow):
    image = drawn(tmp_path, f'{SQUARE}, fill = "red", shadow = {shadow}')
    points = (30, 30), (52.5, 30), (30, 51.5), (53.5, 30), (30, 52.5), (11, 51)
    assert [at(image, *point) for point in points] == [RED, BLUE, BLUE, WHITE, WHITE, WHITE]


def test_a_blurred_shadow_fades(tmp_path):
    image = drawn(tmp_path, f'{SQUARE}, fill = "red", shadow = "0 0 5 black"')
    greys = [at(image, x, 30)[0] for x in (50.5, 52.5, 54.5, 56)]
    assert greys == sorted(set(greys)) and greys[-1] == 255


def count(image, color):
    return sum(number for number, each in image.getcolors(2**24) if each == color)


def test_letters_are_outlined_and_shadowed_and_still_copy_once(tmp_path):
    words = f'{SQUARE}, text = "{{name}}", size = 50, weight = "black", color = "red"'
    plain = drawn(tmp_path, words)
    image = drawn(tmp_path, f'{words}, text_stroke = "blue", text_stroke_width = 0.5, shadow = "0 15 lime"')
    assert count(image, RED) == pytest.approx(count(plain, RED), rel=0.02)
    inked, outlined = (
        each.crop((0, 0, 600, 290)).convert("L").point(lambda v: v < 250).getbbox() for each in (plain, image)
    )
    assert (outlined[0], outlined[1]) == pytest.approx((inked[0] - 5, inked[1] - 5), abs=1)
    assert count(image, (0, 255, 0)) > count(plain, RED)
    assert read(tmp_path / "out/deck.pdf")[0].text == "Hill"


def test_a_picture_with_see_through_parts_casts_the_shadow_of_its_shape(tmp_path):
    art = Image.new("RGBA", (600, 600))
    art.paste((255, 0, 0, 255), (0, 0, 300, 300))
    art.save(tmp_path / "a.png")
    image = drawn(tmp_path, f'{SQUARE}, art = "a.png", shadow = "5 5 blue"')
    assert [at(image, *point) for point in ((20, 20), (33, 33), (45, 45))] == [near(RED), near(BLUE), WHITE]


@pytest.mark.parametrize(("tracking", "points"), [("2", 2), ('"0.1em"', 2), ('"5%"', 1), ('"1mm"', MM)])
def test_letters_are_spaced(tmp_path, tracking, points):
    def step(keys):
        first, second, *_ = fronts(deck(tmp_path, f'{SQUARE}, text = "{{name}}", size = 20{keys}'), tmp_path)[0].chars
        return second.x - first.x

    assert step(f", tracking = {tracking}") - step("") == pytest.approx(points, abs=0.05)


def test_a_one_line_title_shrinks_rather_than_wrap(tmp_path):
    box = f'{SQUARE}, text = "The Hill of the Seven Kings", size = 20, lines = 1'
    chars = fronts(deck(tmp_path, box), tmp_path)[0].chars
    assert len({char.y for char in chars}) == 1 and 7 < chars[0].size < 11
    assert kinds(deck(tmp_path, f"{box}, min_size = 18")) == ["overflow"]


@pytest.mark.parametrize("degrees", [30, -15, 200])
def test_any_angle_tilts_the_words_and_their_plate_about_the_middle(tmp_path, degrees):
    box = f'left = 10, top = 25, width = 40, height = 10, fill = "red", text = "{{name}}", rotate = {degrees}'
    image = drawn(tmp_path, box)
    assert {char.angle for char in read(tmp_path / "out/deck.pdf")[0].chars} == {-degrees % 360}
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    assert (at(image, 30 + 19 * cos, 30 + 19 * sin), at(image, 30 + 21 * cos, 30 + 21 * sin)) == (RED, WHITE)


def test_tilted_words_that_leave_the_card_are_an_error(tmp_path):
    box = 'left = 4, top = 4, width = 52, height = 6, text = "A long line of words from one side to the other"'
    assert (kinds(deck(tmp_path, box)), kinds(deck(tmp_path, f"{box}, rotate = 30"))) == ([], ["overflow"])


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ('shape = "triangle"', 800),
        ('shape = "diamond"', 800),
        ('shape = "ellipse"', math.pi * 400),
        ('shape = "hexagon"', 1.5 * math.sqrt(3) * 400),
        ('shape = "polygon", points = 8', 4 * math.sin(math.pi / 4) * 400),
        ('shape = "star", points = 4, inner = 0.5', 4 * 20 * 10 * math.sin(math.pi / 4)),
        ('points = "0 0, 100 0, 100 25, 0 75"', 800),
        ("points = [[0, 0], [50, 0], [0, 50]]", 200),
    ],
)
@pytest.mark.parametrize("content", ['fill = "black"', 'art = "a.png"', 'art = "a.svg"'])
def test_a_shape_and_the_art_in_it_cover_its_area(tmp_path, shape, area, content):
    Image.new("RGB", (900, 600)).save(tmp_path / "a.png")
    write(tmp_path, SVG.format('<rect width="4" height="4"/>'), "a.svg")
    assert ink(drawn(tmp_path, f"{SQUARE}, {shape}, {content}")) * 3600 == pytest.approx(area, rel=0.02)


def test_a_quarter_turn_turns_a_shape(tmp_path):
    image = drawn(tmp_path, f'{SQUARE}, shape = "triangle", fill = "red", rotate = 180')
    assert (at(image, 13, 11), at(image, 13, 49)) == (RED, WHITE)


def test_a_polygons_side_along_the_edge_runs_into_the_bleed(tmp_path):
    image = drawn(tmp_path, 'bleed = true, points = "0 0, 100 0, 0 100", fill = "red"', bleed=3)
    assert [at(image, *point) for point in ((1, 30), (30, 1), (1, 1), (50, 50))] == [RED, RED, RED, WHITE]


def test_an_outline_lies_over_the_art(tmp_path):
    Image.new("RGB", (600, 600), "red").save(tmp_path / "a.png")
    image = drawn(tmp_path, f'{SQUARE}, art = "a.png", shape = "circle", stroke = "blue", stroke_width = 2')
    assert [at(image, x, 30) for x in (9.5, 10.5, 12)] == [BLUE, BLUE, near(RED)]


@pytest.mark.parametrize(
    ("box", "card", "seen"),
    [("", "", "lime"), (', focus = "left"', "", "red"), (', focus = "left"', 'art_focus = "95% 50%"', "blue")],
)
def test_the_focal_point_stays_in_view(tmp_path, box, card, seen):
    art = Image.new("RGB", (1800, 600), "lime")
    art.paste("red", (0, 0, 600, 600))
    art.paste("blue", (1200, 0, 1800, 600))
    art.save(tmp_path / "a.png")
    image = drawn(tmp_path, f'{SQUARE}, kind = "art"{box}', card=f'art = "a.png"\n{card}')
    assert at(image, 30, 30) == near(Image.new("RGB", (1, 1), seen).getpixel((0, 0)))


def pips(folder, cost):
    write(folder, SVG.format('<rect width="4" height="4"/>'), "dot.svg")
    box = 'left = 5, top = 5, width = 50, height = 5, icon = "dot", repeat = "{cost}", align = "right"'
    return build(deck(folder, box, card=f'cost = "{cost}"', top='icons.dot = "dot.svg"'), folder, layout="single")


@pytest.mark.parametrize("cost", [0, 1, 4, 12])
def test_pips_are_as_many_as_the_number(tmp_path, cost):
    image = picture(pips(tmp_path, cost), dpi=254)
    row = "".join("#" if image.getpixel((x, 52))[0] < 128 else " " for x in range(600))
    assert len(row.split()) == cost and len(row.rstrip()) == pytest.approx(550 if cost else 0, abs=2)


@pytest.mark.parametrize("cost", ["X", "2 gp", "500"])
def test_an_amount_that_cannot_be_pips_is_written(tmp_path, cost):
    assert read(pips(tmp_path, cost))[0].text == cost


def test_cards_are_numbered_in_the_decks_order_whichever_are_printed(tmp_path):
    text = 'deck.text = "{card.number}/{deck.total}"\n'
    for name, keys in (("A", "count = 2"), ("Cut", "count = 0"), ("Big", 'size = "tarot"'), ("B", ""), ("C", "")):
        text += f'[[card]]\nname = "{name}"\n{keys}\n'
    source = write(tmp_path, text)
    assert deckgen.check(source) == ()
    assert sorted(page.text for page in fronts(source, tmp_path)) == ["A 1/3", "A 1/3", "B 2/3", "Big 1/1", "C 3/3"]
    assert [page.text for page in fronts(source, tmp_path, only=["C"])] == ["C 3/3"]


TITLE = 'left = 10, top = 10, width = 40, height = 40, text = "{name}", size = 14'
TO_BLACK = 'fill = "linear-gradient(white 30%, black 70%)"'


@pytest.mark.parametrize(
    ("boxes", "is_poor"),
    [
        ([TO_BLACK, f'{TITLE}, color = "white"'], True),
        ([TO_BLACK, f'{TITLE}, color = "white", valign = "bottom"'], False),
        ([TO_BLACK, f'{TITLE}, color = "black", valign = "bottom"'], True),
        (['fill = "black", opacity = 0.1', f'{TITLE}, color = "white"'], True),
        (['fill = "black"', 'fill = "white / 10%"', f'{TITLE}, color = "white"'], False),
        ([f'{TITLE}, color = "black", opacity = 0.2'], True),
        ([f'{TITLE}, color = "white", text_stroke = "black"'], False),
        ([f'{TITLE}, color = "white", text_stroke = "#eee"'], True),
        (['shape = "triangle", fill = "black"', f'{TITLE}, color = "white"'], True),
        (['art = "night.svg"', f'{TITLE}, color = "black"'], True),
        (['art = "night.svg"', f'{TITLE}, color = "black", valign = "bottom"'], False),
        (['art = "night.svg", rotate = 180', f'{TITLE}, color = "black"'], False),
        (['art = "night.svg", opacity = 0.1', f'{TITLE}, color = "black"'], False),
    ],
)
def test_the_contrast_check_sees_what_is_really_behind_the_words(tmp_path, boxes, is_poor):
    write(tmp_path, SVG.format('<rect width="4" height="2" fill="#112"/>'), "night.svg")
    assert kinds(deck(tmp_path, *boxes)) == (["contrast"] if is_poor else [])


@pytest.mark.parametrize(
    ("valign", "region", "letters"), [("top", (0, 0, 600, 170), 0), ("bottom", (0, 430, 600, 600), 255)]
)
def test_an_automatic_colour_suits_the_place_where_the_words_fall(tmp_path, valign, region, letters):
    image = drawn(tmp_path, TO_BLACK, f'{TITLE}, weight = "black", valign = "{valign}"')
    assert image.crop(region).convert("L").histogram()[letters] > 500


def test_quiet_takes_a_warning_away_from_one_box_or_the_deck_and_never_an_error(tmp_path):
    pale, edge = f'{TITLE}, color = "#eee"', 'left = 1, top = 1, text = "Edge"'
    assert sorted(kinds(deck(tmp_path, pale, edge))) == ["contrast", "safe-area"]
    assert kinds(deck(tmp_path, f'{pale}, quiet = "contrast"', f'{edge}, quiet = "contrast"')) == ["safe-area"]
    assert kinds(deck(tmp_path, pale, edge, top='deck.quiet = ["Safe area", "contrast"]')) == []
    assert kinds(deck(tmp_path, TITLE, TITLE)) == ["overlap"]
    assert kinds(deck(tmp_path, f'{TITLE}, quiet = "overlap"', TITLE)) == []
    full = 'width = 5, height = 2, text = "{name}", quiet = "overflow"'
    assert kinds(deck(tmp_path, full, top='deck.quiet = "overflow"')) == ["overflow"]


RICH = (
    'bleed = true, fill = "radial-gradient(navy, black)"',
    'top = 30, fill = "linear-gradient(transparent, red)"',
    f'{SQUARE}, shape = "star", fill = "gold", shadow = "1 1 1 black", opacity = 0.8, rotate = 10',
    f'{TITLE}, color = "white", text_stroke = "black", shadow = "0.5 0.5"',
    'left = 10, top = 52, height = 4, text = "Faint", color = "white", opacity = 0.9',
)


def test_low_ink_drops_the_decoration_and_keeps_the_words_dark(tmp_path):
    image = drawn(tmp_path, *RICH, ink="low")
    assert ink(image) < 0.03 and read(tmp_path / "out/deck.pdf")[0].text == "Hill Faint"
    assert image.crop((100, 100, 200, 160)).convert("L").getextrema()[0] < 30


def test_pdf_x_has_no_transparency_and_looks_the_same(tmp_path):
    source = deck(tmp_path, *RICH)
    plain = picture(build(source, tmp_path, layout="single", bleed="9pt"), dpi=30)
    path = deckgen.export("drivethru", source, output=tmp_path).outputs[0].path
    with pikepdf.open(path) as pdf:
        text = "".join(repr(each if not isinstance(each, pikepdf.Stream) else each.stream_dict) for each in pdf.objects)
    assert not any(word in text for word in ('"/SMask"', '"/ca"', "/Transparency", "/DeviceRGB"))
    flat = picture(path, page=1, dpi=30)
    difference = [abs(a - b) for a, b in zip(plain.convert("L").tobytes(), flat.convert("L").tobytes(), strict=True)]
    assert sum(difference) / len(difference) < 30 and "Hill" in read(path)[1].text


def test_an_opaque_gradient_stays_a_vector_in_pdf_x(tmp_path):
    path = deckgen.export("drivethru", deck(tmp_path, TO_BLACK), output=tmp_path).outputs[0].path
    assert images(path) == [] and picture(path, 1).getpixel((120, 220)) == near((35, 31, 32), 40)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('fill = "linear-gradient(red)"', "from 2"),
        ('fill = "linear-gradient(to nowhere, red, blue)"', "direction"),
        ('fill = "linear-gradient(to left right, red, blue)"', "both ways"),
        ('fill = "linear-gradient(red, bleu)"', '"bleu" is not a colour'),
        ('fill = "radial-gradient(at home, red, blue)"', "not a place"),
        ('fill = "conic-gradient(red, blue)"', "linear-gradient("),
        ('quiet = "contrats"', '"contrast"?'),
        ("opacity = 60", "0 to 1"),
        ('shadow = "1 2 3 4 black"', "not a shadow"),
        ('fill = "red", shadow = "1 1 bleck"', '"bleck" is not a colour'),
        ('rotate = "left"', "degrees"),
        ("tracking = 100", "0.1em"),
        ("points = 2", "3 to 100"),
        ('focus = "the face"', "30% 20%"),
    ],
)
def test_a_bad_value_gets_its_line_and_a_fix(tmp_path, keys, said):
    (problem,) = problems(deck(tmp_path, f"{SQUARE}, {keys}"))
    assert problem.line == 4 and problem.fix and said in str(problem)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('fill = "hsl(120, 100%, 25%)"', 'fill = "#008000"'),
        (
            'fill = "linear-gradient(hsl(0deg 100% 50%), hsla(240, 100%, 50%, 0.5))"',
            'fill = "linear-gradient(red, blue / 50%)"',
        ),
        ('fill = "red", shadow = "4px 8px 0 0 rgba(0, 0, 0, 0.5)"', 'fill = "red", shadow = "3pt 6pt black / 50%"'),
        ('fill = "red", shape = "Hex"', 'fill = "red", shape = "hexagon"'),
        ('fill = "red", shape = "star", points = "7"', 'fill = "red", shape = "star", points = 7'),
        ('text = "Hill", weight = 700, valign = "center"', 'text = "**Hill**", valign = "middle"'),
        ('icon = "star", repeat = "cost"', 'icon = "star", repeat = 3'),
    ],
)
def test_other_ways_to_write_a_value(tmp_path, written, meant):
    one, other = (drawn(tmp_path, f"{SQUARE}, {keys}", card="cost = 3") for keys in (written, meant))
    assert ink(one) > 0
    assert one.tobytes() == other.tobytes()


@pytest.mark.parametrize(
    ("keys", "fix"),
    [
        ("bold = true", 'weight = "bold"'),
        ("font_size = 12", "size = 12"),
        ('border = "red"', "stroke = "),
        ("x = 3", "left = "),
        ("quiet = true", '"safe-area"'),
        ('quiet = "all"', '"safe-area"'),
    ],
)
def test_a_key_from_another_tool_is_answered_with_ours(tmp_path, keys, fix):
    (problem,) = problems(deck(tmp_path, f'{SQUARE}, text = "Hill", {keys}'))
    assert fix in problem.fix
