"""Colour profiles, and the inks that reach a press."""

import colorsys
import struct

import pikepdf
import pytest
from PIL import Image
from printed import build, images, picture, write

import deckgen

SIZE = (750, 1050)
D50 = (0.9642, 1, 0.8249)
PRIMARIES = (0.4361, 0.2225, 0.0139), (0.3851, 0.7169, 0.0971), (0.1431, 0.0606, 0.7141)


def linear_profile(space):
    """An ICC profile in which a value is in proportion to light. It has sRGB's primaries, and says so in its name."""

    def xyz(values):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(value * 65536) for value in values))

    straight, name = b"curv" + bytes(8), b"Linear sRGB\0"
    tags = {b"wtpt": xyz(D50), b"desc": b"desc\0\0\0\0" + struct.pack(">I", len(name)) + name + bytes(80)}
    if space == b"GRAY":
        tags[b"kTRC"] = straight
    else:
        for letter, primary in zip((b"r", b"g", b"b"), PRIMARIES, strict=True):
            tags |= {letter + b"XYZ": xyz(primary), letter + b"TRC": straight}
    start, table, body = 132 + 12 * len(tags), b"", b""
    for tag, data in tags.items():
        table += tag + struct.pack(">II", start + len(body), len(data))
        body += data
    header = struct.pack(">I4xI4s4s4s12x4s28x", start + len(body), 0x02100000, b"mntr", space, b"XYZ ", b"acsp")
    return (header + xyz(D50)[8:]).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def srgb(light):
    return 255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055)


@pytest.mark.parametrize(
    ("mode", "space", "name"),
    [
        *((mode, b"RGB ", "a.png") for mode in ("RGB", "RGBA", "P", "P with alpha", "L")),
        *((mode, b"GRAY", "a.png") for mode in ("L", "LA", "L with a clear grey", "I;16")),
        ("L", b"GRAY", "a.jpg"),
    ],
)
def test_a_profile_is_applied_in_every_mode(tmp_path, mode, space, name):
    color = (64, 64, 64) if mode[0] in "LI" else (128, 64, 16)
    image, keys = Image.new("RGBA", SIZE, color), {}
    image.paste((0, 0, 0, 0), (0, 800, 750, 1050))
    if mode == "I;16":
        image = Image.new(mode, SIZE, 64 * 257)
    elif mode.startswith("P"):
        image = (image.convert("RGB") if mode == "P" else image).quantize()
    elif mode == "L with a clear grey":
        image, keys = image.convert("L"), {"transparency": 0}
    else:
        image = image.convert(mode)
    image.save(tmp_path / name, icc_profile=linear_profile(space), **keys)
    card = picture(build(write(tmp_path, f'[[card]]\nart = "{name}"'), tmp_path, layout="single"))
    assert card.getpixel((100, 100)) == pytest.approx([srgb(value / 255) for value in color], abs=3)
    if "A" in mode or "with" in mode:
        assert card.getpixel((100, 320)) == (255, 255, 255)


def test_the_shadows_of_a_16_bit_grey_keep_their_steps(tmp_path):
    Image.new("I;16", SIZE, 100).save(tmp_path / "a.png", icc_profile=linear_profile(b"GRAY"))
    card = picture(build(write(tmp_path, '[[card]]\nart = "a.png"'), tmp_path, layout="single"))
    assert card.getpixel((100, 100)) == pytest.approx([srgb(100 / 65535)] * 3, abs=1)


def for_press(folder, deck, **options):
    result = deckgen.export("drivethru", write(folder, deck), output=folder / "out", options=deckgen.Options(**options))
    return result.outputs[0].path


def inks(image, at):
    assert image.mode == "CMYK"
    return pytest.approx([ink / 2.55 for ink in image.getpixel(at)], abs=1.5)


# What the art has, and what is printed: the last is 360% ink, and keeps its black.
BANDS = {
    (0, 0, 0, 100): (0, 0, 0, 100),
    (60, 40, 40, 100): (60, 40, 40, 100),
    (100, 0, 0, 0): (100, 0, 0, 0),
    (50, 40, 40, 0): (50, 40, 40, 0),
    (100, 100, 80, 80): (57, 57, 46, 80),
}
VEILED = """
[template.t.box]
p = { kind = "art", bleed = true }
s = { kind = "shape", fill = "#ff0000", left = 20, top = 40, width = 20, height = 10 }
v = { art = "veil.png", left = 20, top = 0, width = 20, height = 10 }
"""


@pytest.mark.parametrize("how", ["as it is", "too small", "flattened"])
def test_cmyk_art_keeps_its_inks_into_the_bleed(tmp_path, how):
    art = Image.new("CMYK", SIZE)
    for n, band in enumerate(BANDS):
        art.paste(tuple(round(ink * 2.55) for ink in band), (0, 210 * n, 750, 1050))
    art.reduce(2 if how == "too small" else 1).save(tmp_path / "a.jpg", quality=100)
    Image.new("RGBA", (300, 150), (255, 255, 255, 128)).save(tmp_path / "veil.png")
    deck = '[[card]]\nart = "a.jpg"\n' + (f'template = "t"\n{VEILED}' if how == "flattened" else "")
    (image,) = images(for_press(tmp_path, deck))
    assert image.size == (825, 1125)
    for n, expected in enumerate(BANDS.values()):
        assert inks(image, (5, 140 + 210 * n)) == expected
        assert inks(image, (700, 140 + 210 * n)) == expected
    assert max(map(sum, zip(*(band.tobytes() for band in image.split()), strict=True))) <= 2.4 * 255
    if how == "flattened":
        assert inks(image, (390, 130)) == (0, 0, 0, 50)
        assert inks(image, (390, 600)) == (0, 100, 100, 0)


def test_opacity_and_gradients_are_merged_in_inks_under_what_stays_a_vector(tmp_path):
    boxes = """
    [template.t.box]
    fade = { kind = "shape", fill = "linear-gradient(to right, cyan, red)", left = 0, top = 0, width = 50, height = 9 }
    veil = { kind = "shape", fill = "black", opacity = 0.5, left = 0, top = 5, width = 50, height = 10 }
    top = { kind = "shape", fill = "#ff00ff", left = 0, top = 30, width = 50, height = 10 }
    """
    path = for_press(tmp_path, f'[[card]]\nname = "A"\ntemplate = "t"\n[template.t]\nmargin = 0{boxes}')
    (image,) = images(path)

    def at(x, y):
        return round((x + 3.175) * 300 / 25.4), round((y + 3.175) * 300 / 25.4)

    assert inks(image, at(25, 2)) == (0, 0, 0, 50)  # halfway is grey, which no blend of the ends' inks gives
    assert inks(image, at(25, 7)) == (0, 0, 0, 75)
    assert inks(image, at(25, 12)) == (0, 0, 0, 50)
    assert inks(image, at(25, 35)) == (0, 0, 0, 0)
    assert picture(path, 1, dpi=300).getpixel(at(25, 35))[1] < 60


def test_cmyk_art_is_faded_in_low_ink(tmp_path):
    Image.new("CMYK", SIZE, (0, 0, 0, 255)).save(tmp_path / "a.jpg")
    (image,) = images(for_press(tmp_path, '[[card]]\nart = "a.jpg"', ink="low"))
    assert inks(image, (400, 400)) == (0, 0, 0, 25)


def fill_of(folder, color):
    """The inks of a box in that colour."""
    box = f'[template.t.box]\ns = {{ kind = "shape", fill = "rgb{color}" }}\n'
    with pikepdf.open(for_press(folder, f'{box}[[card]]\nname = "A"\ntemplate = "t"')) as pdf:
        steps = pikepdf.parse_content_stream(pdf.pages[1])
        (fill,) = (step.operands for step in steps if str(step.operator) == "k")
        return [float(share) for share in fill]


@pytest.mark.parametrize("color", [(40, 60, 45), (10, 30, 15), (20, 60, 30), (60, 40, 38), (16, 20, 40), (90, 104, 90)])
def test_a_dark_colour_keeps_its_hue_in_a_box_and_in_a_picture(tmp_path, color):
    fill = fill_of(tmp_path, color)
    *left, black = (1 - share for share in fill)
    (hue, saturation, _), wanted = colorsys.rgb_to_hsv(*left), colorsys.rgb_to_hsv(*color)
    assert hue == pytest.approx(wanted[0], abs=0.01)
    assert saturation > 0.7 * wanted[1]
    assert black == pytest.approx(max(color) / 255, abs=0.01)
    Image.new("RGB", SIZE, color).save(tmp_path / "a.png")
    (image,) = images(for_press(tmp_path, '[[card]]\nart = "a.png"'))
    assert inks(image, (400, 400)) == [100 * share for share in fill]


@pytest.mark.parametrize("color", [(0, 0, 0), (35, 31, 32), (88, 92, 102), (77, 82, 91), (200, 200, 200)])
def test_the_greys_of_text_are_black_ink_alone(tmp_path, color):
    *colored, black = fill_of(tmp_path, color)
    assert colored == [0, 0, 0]
    assert black == pytest.approx(1 - min(color) / 255, abs=0.13)
