"""Builds decks, and reads the finished PDFs back with libraries that did not write them."""

import ctypes
import math
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import pikepdf
import pypdfium2
import pytest
from PIL import ImageStat
from pypdfium2 import raw
from systems import PYTHON

import deckgen

MM = 72 / 25.4
POKER = (63.5 * MM, 88.9 * MM)
A4 = (210 * MM, 297 * MM)
LETTER = (612, 792)
ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
ELBOW = """
extends = "fastdraw"

[rules]
ties = "attacker"

[[card]]
code = "KIK"
damage = "STR+4"

[[card]]
code = "ELB"
name = "Elbow"
style = "Martial Arts"
damage = "STR+1"
test = -1
counters = ["GRP"]
"""


class Char(NamedTuple):
    """Points from the page's top left. `x` and `y` are the origin, and `angle` is in degrees."""

    text: str
    box: tuple
    x: float
    y: float
    size: float
    angle: int
    font: str


class Page(NamedTuple):
    size: tuple
    chars: list

    def within(self, left, top, width, height):
        return [c for c in self.chars if left <= c.x <= left + width and top <= c.y <= top + height]

    @property
    def text(self):
        return words(self.chars)


def words(chars):
    """The text in drawing order, with a space wherever the pen jumps. A raised dagger is no jump."""
    text, last = "", None
    for char in chars:
        leeway = 0.3 * max(char.size, last.size) if last and "†" in (char.text, last.text) else 1
        if last and (
            (abs(char.y - last.y) > leeway and not char.angle % 180)
            or (not char.angle and char.box[0] - last.box[2] > char.size * 0.45)
        ):
            text += " "
        text, last = text + char.text, char
    return " ".join(text.split())


def read(path):
    pages = []
    for page in pypdfium2.PdfDocument(path if isinstance(path, bytes) else Path(path).read_bytes()):
        text, height, chars = page.get_textpage(), page.get_height(), []
        for index in range(text.count_chars()):
            if raw.FPDFText_IsGenerated(text, index):
                continue
            x, y, matrix, font = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), ctypes.create_string_buffer(99)
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            raw.FPDFText_GetMatrix(text, index, matrix)
            raw.FPDFText_GetFontInfo(text, index, font, 99, None)
            left, bottom, right, top = text.get_charbox(index)
            size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b)
            angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
            # PDFium reports a hyphen at the end of a line as a control character.
            letter = "-" if raw.FPDFText_IsHyphen(text, index) else chr(raw.FPDFText_GetUnicode(text, index))
            box = (left, height - top, right, height - bottom)
            chars.append(Char(letter, box, x.value, height - y.value, size, angle, font.value.decode()))
        pages.append(Page(page.get_size(), chars))
    return pages


def picture(path, page=0, dpi=100):
    data = path if isinstance(path, bytes) else Path(path).read_bytes()
    return pypdfium2.PdfDocument(data)[page].render(scale=dpi / 72).to_pil().convert("RGB")


def ink(image):
    """The share of full coverage."""
    return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255


def nine_slots(paper):
    """Nine poker cards, butted and centred."""
    left, top = (paper[0] - 3 * POKER[0]) / 2, (paper[1] - 3 * POKER[1]) / 2
    return [(left + column * POKER[0], top + row * POKER[1], *POKER) for row in range(3) for column in range(3)]


def assert_safe(page):
    """Every letter of a page that is one card lies 3.2 mm inside it."""
    for char in page.chars:
        if char.text.strip():
            left, top, right, bottom = char.box
            assert min(left, top, page.size[0] - right, page.size[1] - bottom) >= 3.2 * MM - 0.01, char


def images(path):
    """Each picture in a PDF, without the masks."""
    pdf = pikepdf.open(path)
    found = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
    masks = {o.SMask.objgen for o in found if "/SMask" in o}
    return [pikepdf.PdfImage(o).as_pil_image() for o in found if o.objgen not in masks]


def write(folder, text, name="deck.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def build(source, folder, **options):
    """The path of the first file that a build writes."""
    return deckgen.build(source, output=folder / "out", options=deckgen.Options(**options)).outputs[0].path


def fronts(source, folder, **options):
    """One page for the front of each card."""
    return read(build(source, folder, layout="single", **options))[::2]


def problems(source, severity="error", **options):
    return [p for p in deckgen.check(source, options=deckgen.Options(**options)) if p.severity == severity]


def refusal(action):
    with pytest.raises(deckgen.InputError) as caught:
        action()
    return str(caught.value)


def run(*arguments, program="deckgen", env=None, **keywords):
    command = [*PYTHON, "-m", program, *map(str, arguments)]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", env=env, check=False, **keywords
    )


def make_font(path, characters, name="Blocks"):
    """A TrueType font in which each character is a square one em wide."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 700), (900, 700), (900, 0)):
        pen.lineTo(corner)
    pen.closePath()
    square, glyphs = pen.glyph(), {ord(c): f"u{ord(c):04X}" for c in characters}
    order = [".notdef", *glyphs.values()]
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(glyphs)
    font.setupGlyf(dict.fromkeys(order, square))
    font.setupHorizontalMetrics(dict.fromkeys(order, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name, "fullName": name})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(path)
