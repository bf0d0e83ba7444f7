"""Pictures that are a finished card: their bleed, their corners and which way round they lie."""

# ruff: noqa: E501
import pytest
from PIL import Image, ImageDraw
from printed import build, images, picture, problems, write

import deckgen

RED, BLUE, TAN, BLACK, WHITE = (220, 30, 30), (30, 30, 220), (200, 165, 90), (0, 0, 0), (255, 255, 255)
CARD = '[[card]]\nart = "a.png"\n'


def near(color):
    return pytest.approx(color, abs=14)


def exported(folder, deck=CARD, kind="mpc", side="front", **options):
    deckgen.export(kind, write(folder, deck), output=folder / "out", options=deckgen.Options(**options))
    (path,) = (folder / "out").glob(f"*-{kind}/{side}s/*.png")
    return Image.open(path).convert("RGB")


def with_bleed(size, bleed):
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (bleed, bleed, size[0] - bleed, size[1] - bleed))
    return image


@pytest.mark.parametrize(
    ("card", "size", "bleed"),
    [
        ("poker", (816, 1110), 36),
        ("poker", (815, 1110), 35),
        ("poker", (1632, 2220), 72),
        ("poker", (2176, 2960), 96),
        ("poker", (1088, 1480), 48),
        ("poker", (791, 1087), 24),
        ("poker", (900, 1200), 75),
        ("63x88mm", (822, 1122), 36),
        ("63x88mm", (825, 1125), 38),
        ("bridge", (744, 1122), 35),
        ("tarot", (898, 1488), 35),
    ],
)
def test_a_vendors_bleed_is_cut_off_at_the_trim(tmp_path, card, size, bleed):
    with_bleed(size, bleed).save(tmp_path / "a.png")
    image = exported(tmp_path, f'deck.size = "{card}"\n{CARD}', "png", bleed="0.1in")
    width, height = image.size
    for inset, color in ((23, RED), (33, BLUE)):
        edges = (inset, 400), (width - 1 - inset, 400), (400, inset), (400, height - 1 - inset)
        assert [image.getpixel(at) for at in edges] == [near(color)] * 4


@pytest.mark.parametrize("size", [(744, 1039), (745, 1040), (672, 936), (768, 1024), (800, 1100)])
def test_a_picture_with_no_bleed_loses_none(tmp_path, size):
    with_bleed(size, 12).save(tmp_path / "a.png")
    assert exported(tmp_path, kind="png").getpixel((375, 5)) == near(RED)


def rounded(ground, radius=36, size=(745, 1040), border=BLACK):
    """A card with a border of 30 pixels, and smooth corners."""
    large = Image.new("RGBA", (size[0] * 2, size[1] * 2), ground)
    pen = ImageDraw.Draw(large)
    pen.rounded_rectangle((0, 0, large.width - 1, large.height - 1), radius * 2, border)
    pen.rectangle((60, 60, large.width - 61, large.height - 61), TAN)
    return large.reduce(2)


@pytest.mark.parametrize(
    ("name", "ground", "radius", "mode"),
    [
        ("a.png", (0, 0, 0, 0), 36, "RGBA"),
        ("a.png", (255, 255, 255, 0), 20, "RGBA"),
        ("a.png", WHITE, 60, "RGB"),
        ("a.jpg", WHITE, 36, "RGB"),
        ("a.jpg", WHITE, 36, "CMYK"),
    ],
)
def test_rounded_corners_and_the_bleed_take_the_borders_colour(tmp_path, name, ground, radius, mode):
    rounded(ground, radius).convert(mode).save(tmp_path / name, quality=90)
    image = exported(tmp_path, CARD.replace("a.png", name))
    assert image.getpixel((80, 80)) == near(TAN)
    image.paste(BLACK, (60, 60, 822 - 60, 1122 - 60))
    assert max(image.tobytes()) < 30


def test_the_corners_of_a_card_with_no_border_carry_its_picture_on(tmp_path):
    card = Image.new("RGB", (750, 1050), RED)
    card.paste(BLUE, (0, 525, 750, 1050))
    card.putalpha(rounded((0, 0, 0, 0), size=card.size).getchannel("A"))
    card.save(tmp_path / "a.png")
    image = exported(tmp_path)
    assert [image.getpixel(at) for at in ((36, 36), (790, 30), (36, 1086), (821, 1121))] == [near(RED)] * 2 + [
        near(BLUE)
    ] * 2


@pytest.mark.parametrize(
    "rich", ["", '<circle r="1" cx="30" cy="40" style="mix-blend-mode:multiply"/>'], ids=["vector", "pixels"]
)
def test_an_svg_with_rounded_corners(tmp_path, rich):
    shapes = '<rect width="63" height="88" rx="3"/><rect x="2" y="2" width="59" height="84" fill="#c8a55a"/>'
    write(tmp_path, f'<svg viewBox="0 0 63 88">{shapes}{rich}</svg>', "a.svg")
    image = exported(tmp_path, CARD.replace("png", "svg"))
    assert [image.getpixel(at) for at in ((0, 400), (36, 36), (786, 1086), (80, 80))] == [near(BLACK)] * 3 + [near(TAN)]


@pytest.mark.parametrize("shape", ["disc", "squares", "white border"])
def test_white_that_is_part_of_the_design_stays(tmp_path, shape):
    image = Image.new("RGB", (750, 1050), WHITE)
    pen = ImageDraw.Draw(image)
    if shape == "disc":
        pen.ellipse((0, 0, 749, 1049), BLUE)
    elif shape == "squares":
        pen.rectangle((30, 0, 719, 1049), BLUE)
        pen.rectangle((0, 30, 749, 1019), BLUE)
    else:
        pen.rounded_rectangle((10, 10, 739, 1039), 36, BLUE)
    image.save(tmp_path / "a.png")
    assert exported(tmp_path, kind="png").getpixel((4, 4)) == near(WHITE)


def marked(size, bleed=0):
    """Blue, with a red square at the top left."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (bleed, bleed, bleed + 100, bleed + 100))
    return image


def red_corners(image, inset=8):
    right, bottom = image.width - inset, image.height - inset
    corners = {"top left": (inset, inset), "top right": (right, inset), "bottom right": (right, bottom)}
    corners["bottom left"] = inset, bottom
    return [name for name, at in corners.items() if image.getpixel(at) == near(RED)]


@pytest.mark.parametrize(("size", "bleed"), [((1050, 750), 0), ((1039, 744), 0), ((1110, 816), 36), ((1125, 825), 38)])
def test_a_landscape_card_is_turned_to_fit(tmp_path, size, bleed):
    marked(size, bleed).save(tmp_path / "a.png")
    assert red_corners(exported(tmp_path, kind="png")) == ["top right"]
    assert problems(tmp_path / "deck.toml", "warning") == []


def test_turned_pictures_reach_a_service_as_a_landscape_deck_does(tmp_path):
    marked((1050, 750)).save(tmp_path / "a.png")
    marked((1050, 750)).rotate(-90, expand=True).save(tmp_path / "cw.png")
    marked((1050, 750)).rotate(90, expand=True).save(tmp_path / "ccw.png")
    deck = f'{CARD}back.art = "a.png"'
    portraits = 'deck.landscape = true\n[[card]]\nart = "cw.png"\nback.art = "ccw.png"'
    for each in (deck, f"deck.landscape = true\n{deck}", portraits):
        sides = [red_corners(exported(tmp_path, each, side=side), 44) for side in ("front", "back")]
        assert sides == [["top right"], ["bottom left"]]


@pytest.mark.parametrize("keys", ['art_fit = "cover"', 'name = "Words"\ntemplate = "picture"'])
def test_a_stated_fit_or_words_keep_a_picture_upright(tmp_path, keys):
    image = Image.new("RGB", (1470, 1050), BLUE)
    image.paste(RED, (0, 0, 1470, 100))
    image.save(tmp_path / "a.png")
    assert red_corners(exported(tmp_path, CARD + keys, "png")) == ["top left", "top right"]
    assert problems(tmp_path / "deck.toml", "warning") == []


@pytest.mark.parametrize(("size", "lost"), [((1200, 1200), "29%"), ((1920, 1080), "60%"), ((800, 1200), "")])
def test_heavy_cropping_of_a_whole_card_is_warned_of(tmp_path, size, lost):
    marked(size).save(tmp_path / "a.png")
    deck = write(tmp_path, CARD + '\ntemplate = "picture"')
    found = [(p.kind, p.line, lost in p.message) for p in problems(deck, "warning")]
    assert found == ([("cropped", 2, True)] if lost else [])


CORNERS = {0: "top left", 90: "top right", 180: "bottom right", 270: "bottom left"}
MARKED = '<svg viewBox="0 0 {0} {1}"><rect width="{0}" height="{1}" fill="#1e1edc"/><path d="M0 0h9v9H0z" fill="#dc1e1e"/></svg>'


def one_box(box, margin=0):
    return f'icons.a = "a.svg"\n[template.t]\nmargin = {margin}\n[template.t.box]\nb = {{ {box} }}\n[[card]]\nname = "A"\ntemplate = "t"\n'


@pytest.mark.parametrize("degrees", CORNERS)
@pytest.mark.parametrize("content", ['icon = "a"', 'art = "a.svg", bleed = true', 'art = "a.png", bleed = true'])
def test_rotate_turns_icons_and_art_with_its_bleed(tmp_path, content, degrees):
    width, height = (70, 50) if degrees % 180 else (50, 70)
    write(tmp_path, MARKED.format(width, height), "a.svg")
    marked((width * 15, height * 15)).save(tmp_path / "a.png")
    image = exported(tmp_path, one_box(f"{content}, rotate = {degrees}"))
    assert red_corners(image, 44) == [CORNERS[degrees]]
    assert red_corners(image, 3) == ([CORNERS[degrees]] if "bleed" in content else [])


@pytest.mark.parametrize("degrees", CORNERS)
@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_turned_art_bleeds_only_where_it_meets_the_edge(tmp_path, name, degrees):
    write(tmp_path, MARKED.format(50, 50).replace("dc1e1e", "1e1edc"), "a.svg")
    Image.new("RGB", (750, 750), BLUE).save(tmp_path / "a.png")
    box = f'art = "{name}", bleed = true, left = 0, top = 0, width = 40, height = 40, rotate = {degrees}'
    image = exported(tmp_path, one_box(box))
    places = (2, 300), (300, 2), (500, 500), (520, 300), (300, 520)
    assert [image.getpixel(at) for at in places] == [near(BLUE)] * 3 + [WHITE] * 2


@pytest.mark.parametrize(("degrees", "tip"), [(0, "right"), (90, "down"), (180, "left"), (270, "up")])
def test_rotate_turns_an_arrow(tmp_path, degrees, tip):
    box = f'shape = "arrow", stroke = "black", stroke_width = "2pt", left = 10, top = 10, width = 30, height = 30, rotate = {degrees}'
    image = exported(tmp_path, one_box(box), "png").convert("L").crop((118, 118, 472, 472))
    halves = {"left": (0, 0, 177, 354), "right": (177, 0, 354, 354), "up": (0, 0, 354, 177), "down": (0, 177, 354, 354)}
    assert max(halves, key=lambda half: sum(image.crop(halves[half]).histogram()[:128])) == tip


def test_a_circle_with_bleed_is_round(tmp_path):
    deck = 'deck.size = "25x25mm"\n' + one_box('shape = "circle", fill = "#dc1e1e", bleed = true')
    path = build(write(tmp_path, deck), tmp_path, layout="single", bleed="2mm")
    image = picture(path, dpi=254)  # 10 pixels to the millimetre
    assert [image.getpixel(at) for at in ((145, 145), (23, 145), (145, 266), (50, 50), (240, 240))] == [RED] * 3 + [
        WHITE
    ] * 2
    assert images(path) == []
