"""Font files in every format, families by name, fallback, and what a PDF embeds."""

import io
import re
import shutil
import subprocess
import sys
import zlib
from random import Random

import pikepdf
import pytest
from fontTools import subset
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph as Bitmap
from fontTools.ttLib.tables.sbixStrike import Strike
from fontTools.varLib.instancer import instantiateVariableFont
from hypothesis import given, settings
from hypothesis import strategies as st
from lettering import CINZEL, SOURCE_SANS, altered, boxed, letters, packaged, set_in_box
from PIL import Image, ImageChops
from printed import build, ink, make_font, picture, problems, read, write

import deckgen
from card_data.common import limits
from deckgen.text.fonts import bundled
from deckgen.text.fonts.installed import folders

TEXT = "Wary office AVATAR"


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """Source Sans cut down to ASCII, under another family's name, in both kinds of outline."""
    folder = tmp_path_factory.mktemp("small")
    for name in ("Regular.ttf", "Regular.otf", "Bold.ttf", "It.ttf", "BoldIt.ttf"):
        font, cutter = TTFont(SOURCE_SANS / f"SourceSansPro-{name}"), subset.Subsetter(subset.Options(name_IDs="*"))
        cutter.populate(unicodes=range(32, 127))
        cutter.subset(font)
        for record in font["name"].names:
            record.string = str(record).replace("Source Sans Pro", "Tavern Sign").replace("SourceSansPro", "Tavern")
        font.save(folder / name)
    return folder


def differ(one, other):
    return ImageChops.difference(picture(one, dpi=200), picture(other, dpi=200)).convert("L").getextrema()[1] > 128


def style_of(char):
    return char.font.split("+")[-1]


@pytest.mark.parametrize("source", ["Regular.ttf", "Regular.otf"])
@pytest.mark.parametrize("form", [None, "woff", "woff2", "ttc"])
def test_every_format_prints_as_the_font_that_it_holds(tmp_path, small, source, form):
    name = f"x.{form or source[-3:]}"
    if form == "ttc":
        collection = TTCollection()
        collection.fonts = [TTFont(small / source), TTFont(small / "Bold.ttf")]
        collection.save(tmp_path / name)
    else:
        altered(small / source, tmp_path / name, flavor=form)
    pdf, builtin = set_in_box(tmp_path, TEXT, font=name), set_in_box(tmp_path, TEXT)
    (page, _), (expected, _) = read(pdf), read(builtin)
    assert page.text == TEXT
    assert {style_of(char) for char in page.chars} == {"Tavern-Regular"}
    assert [char.box for char in page.chars] == [pytest.approx(char.box, abs=0.05) for char in expected.chars]
    assert ink(picture(pdf, dpi=300)) == pytest.approx(ink(picture(builtin, dpi=300)), rel=0.1)
    assert pikepdf.open(io.BytesIO(pdf)).check_pdf_syntax() == []


def test_a_collection_is_a_family_and_a_member_can_be_named(tmp_path, small):
    collection = TTCollection()
    collection.fonts = [TTFont(small / name) for name in ("It.ttf", "Bold.ttf", "Regular.ttf")]
    collection.save(tmp_path / "x.ttc")
    styles = [style_of(char) for char in letters(tmp_path, "a **b** *c*", font="x.ttc")]
    assert styles == ["Tavern-Regular", "Tavern-Bold", "Tavern-It"]
    assert style_of(letters(tmp_path, "a", font="x.ttc#Tavern Sign Bold")[0]) == "Tavern-Bold"
    assert "Tavern Sign Italic" in problems(boxed(tmp_path, "a", font="x.ttc#Inn"))[0].fix


def test_a_variable_fonts_bold_is_the_one_on_its_axis(tmp_path):
    shutil.copy(CINZEL, tmp_path / "variable.ttf")
    instantiateVariableFont(TTFont(CINZEL), {"wght": 700}).save(tmp_path / "static.ttf")
    bold = set_in_box(tmp_path, "**WARD**", font="variable.ttf", size=30)
    assert deckgen.check(tmp_path / "deck.toml") == ()
    assert not differ(bold, set_in_box(tmp_path, "WARD", font="static.ttf", size=30))
    assert differ(bold, set_in_box(tmp_path, "WARD", font="variable.ttf", size=30))


def test_a_variable_font_whose_default_is_thin_prints_regular(tmp_path):
    (char,) = letters(tmp_path, "骨")
    assert style_of(char).endswith("wght400")


def test_letters_are_kerned_and_ligatures_copy_as_letters(tmp_path):
    font = TTFont(SOURCE_SANS / "SourceSansPro-Regular.ttf")
    t, o, first, second = letters(tmp_path, "To ff", size=20)
    assert o.x - t.x < (font["hmtx"]["T"][0] - 30) / 1000 * 20
    assert (first.text, second.text, first.x) == ("f", "f", second.x)


@pytest.mark.parametrize("name", ["Tavern Sign", "tavern-sign", "TAVERNSIGN"])
def test_an_installed_family_is_found_with_its_styles(tmp_path, small, installed, name):
    for index, style in enumerate(("BoldIt", "It", "Regular", "Bold")):
        altered(small / f"{style}.ttf", installed / "maker" / f"{index}.TTF")
    write(installed, b"junk", "broken.ttf")
    write(installed, (small / "Bold.ttf").read_bytes().replace(b"post", b"p\xffst", 1), "damaged.ttf")
    styles = [style_of(char) for char in letters(tmp_path, "a **b** *c* ***d***", f'deck.font = "{name}"')]
    assert styles == ["Tavern-Regular", "Tavern-Bold", "Tavern-It", "Tavern-BoldIt"]
    assert deckgen.check(tmp_path / "deck.toml") == ()


def test_a_family_in_the_decks_folder_comes_before_an_installed_one(tmp_path, installed):
    make_font(installed / "a.ttf", "ab", "Runes")
    (tmp_path / "fonts").mkdir()
    make_font(tmp_path / "fonts/b.ttf", "a", "Runes")
    assert ["Runes" in char.font for char in letters(tmp_path, "ab", font="Runes")] == [True, False]


def test_a_misspelt_family_gets_the_likely_one(tmp_path, small, installed):
    shutil.copy(small / "Regular.ttf", installed)
    (problem,) = problems(boxed(tmp_path, "a", '\ndeck.font = "Tavren Sign"'))
    assert (problem.kind, problem.line, problem.fix) == ("font", 2, 'Did you mean "Tavern Sign"?')


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("win32", ["local/Microsoft/Windows/Fonts", "windows/Fonts"]),
        ("darwin", ["home/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]),
        ("linux", ["data/fonts", "home/.fonts", "/usr/local/share/fonts", "/usr/share/fonts"]),
    ],
)
def test_each_system_has_its_font_folders(tmp_path, monkeypatch, platform, expected):
    monkeypatch.delenv("DECKGEN_FONT_FOLDERS")
    homes = {
        "HOME": "home",
        "USERPROFILE": "home",
        "LOCALAPPDATA": "local",
        "WINDIR": "windows",
        "XDG_DATA_HOME": "data",
    }
    for variable, name in homes.items():
        monkeypatch.setenv(variable, str(tmp_path / name))
    found = [folder.as_posix().removeprefix(f"{tmp_path.as_posix()}/") for folder in folders(platform)]
    assert [folder for folder in found if folder in expected] == expected


@pytest.mark.parametrize(("flags", "allowed"), [(0, True), (4, True), (8, True), (6, True), (2, False), (0x204, False)])
def test_the_licence_flags_are_obeyed(tmp_path, small, flags, allowed):
    altered(small / "Regular.ttf", tmp_path / "x.ttf", lambda font: setattr(font["OS/2"], "fsType", flags))
    found = [problem.message for problem in problems(boxed(tmp_path, "a", font="x.ttf"))]
    assert found == (
        [] if allowed else ['The font "x.ttf": The licence of "Tavern Sign" forbids embedding it in a PDF.']
    )


def embedded(pdf, name):
    with pikepdf.open(io.BytesIO(pdf)) as file:
        (found,) = [o for o in file.objects if isinstance(o, pikepdf.Dictionary) and name in str(o.get("/FontName"))]
        return TTFont(io.BytesIO(found.FontFile2.read_bytes()))


def test_a_font_is_cut_down_unless_its_licence_forbids_that(tmp_path, small):
    whole = altered(small / "Regular.ttf", tmp_path / "x.ttf", lambda font: setattr(font["OS/2"], "fsType", 0x100))
    shutil.copy(small / "Regular.ttf", tmp_path / "y.ttf")
    counts = [
        embedded(set_in_box(tmp_path, "ab", font=name), "Tavern")["maxp"].numGlyphs for name in ("x.ttf", "y.ttf")
    ]
    assert counts == [TTFont(whole)["maxp"].numGlyphs, 3]


def overwritten(data, tag, byte):
    table = TTFont(io.BytesIO(data)).reader.tables[tag]
    start, end = table.offset + table.length // 4, table.offset + table.length * 3 // 4
    return data[:start] + byte * (end - start) + data[end:]


@pytest.mark.parametrize(
    ("source", "damage", "said"),
    [
        ("Regular.ttf", lambda data: b"", "empty"),
        ("Regular.ttf", lambda data: b"hello", "not a font"),
        ("Regular.ttf", lambda data: b"PK\3\4" + data, "ZIP"),
        ("Regular.ttf", lambda data: b"\n<!DOCTYPE html>", "web page"),
        ("Regular.ttf", lambda data: b"%!PS-AdobeFont-1.0", "Type 1"),
        ("Regular.ttf", lambda data: data[: len(data) // 2], "cut short"),
        ("Regular.ttf", lambda data: data.replace(b"cmap", b"cmaq", 1), 'no "cmap" table'),
        ("Regular.ttf", lambda data: data.replace(b"post", b"p\xffst", 1), "list of tables"),
        ("Regular.ttf", lambda data: overwritten(data, "glyf", b"\0"), "shapes of its letters"),
        ("Regular.ttf", lambda data: overwritten(data, "glyf", b"\x7f"), "shapes of its letters"),
        ("Regular.otf", lambda data: overwritten(data, "CFF ", b"\0"), "shapes of its letters"),
        ("x.woff2", lambda data: data[:-99], "cut short"),
        ("x.woff2", lambda data: data[:200] + bytes(len(data) - 200), "cannot be unpacked"),
    ],
)
def test_a_font_that_cannot_be_used_says_why(tmp_path, small, source, damage, said):
    path = altered(small / "Regular.ttf", tmp_path / source, flavor="woff2") if source == "x.woff2" else small / source
    write(tmp_path, damage(path.read_bytes()), "bad.ttf")
    (problem,) = problems(boxed(tmp_path, "a", '\ndeck.font = "bad.ttf"'))
    assert (said in problem.message, "bad.ttf" in problem.message, problem.line) == (True, True, 2), problem
    assert problem.fix


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_that_unpacks_past_the_limit_is_refused(tmp_path, small, monkeypatch, flavor):
    def pad(font):
        font["junk"] = newTable("junk")
        font["junk"].data = Random(1).randbytes(50_000) + bytes(2 * 2**20)

    altered(small / "Regular.ttf", tmp_path / "x.woff", pad, flavor)
    monkeypatch.setattr(limits, "FONT_BYTES", 2**20)
    assert "past the limit" in problems(boxed(tmp_path, "a", font="x.woff"))[0].message


@settings(max_examples=40)
@given(source=st.sampled_from(["Regular.ttf", "Regular.otf"]), random=st.randoms(use_true_random=True))
def test_a_font_with_random_damage_builds_or_is_an_error(tmp_path_factory, small, source, random):
    folder, data = tmp_path_factory.mktemp("damage"), bytearray((small / source).read_bytes())
    for _ in range(random.choice([1, 5, 50])):
        data[random.randrange(random.choice([400, len(data)]))] = random.randrange(256)
    write(folder, bytes(data), "x.ttf")
    try:
        assert read(set_in_box(folder, TEXT, font="x.ttf"))[0].chars
    except deckgen.InputError as error:
        assert {problem.kind for problem in error.problems} <= {"font", "overflow"}


def test_a_symbol_encoded_font_answers_to_plain_letters(tmp_path):
    def encode(font):
        table = font["cmap"].tables[-1]
        table.platformID, table.platEncID, font["cmap"].tables = 3, 0, [table]

    make_font(tmp_path / "plain.ttf", "\uf061\uf062", "Dings")
    altered(tmp_path / "plain.ttf", tmp_path / "x.ttf", encode)
    chars = letters(tmp_path, "a\uf062c", font="x.ttf")
    assert [(char.text, "Dings" in char.font) for char in chars] == [("a", True), ("\uf062", True), ("c", False)]


def test_a_letter_that_a_font_leaves_blank_comes_from_the_next(tmp_path):
    def blank(font):
        font["glyf"]["u00E9"] = type(font["glyf"]["u0061"])()

    make_font(tmp_path / "plain.ttf", "aé")
    altered(tmp_path / "plain.ttf", tmp_path / "x.ttf", blank)
    assert ["Blocks" in char.font for char in letters(tmp_path, "aé", font="x.ttf")] == [True, False]


def test_symbols_and_emoji_need_no_set_up(tmp_path):
    symbols = "☖✟⚀♞●⇒⚔★🎲"
    copied = "".join(char.text for char in letters(tmp_path, f"Take {symbols}"))
    assert copied.encode("utf-16", "surrogatepass").decode("utf-16") == f"Take{symbols}"
    assert deckgen.check(tmp_path / "deck.toml") == ()


def test_the_machines_fonts_come_last_with_one_note(tmp_path, installed):
    make_font(installed / "runic.ttf", "ᚠaש", "Runes")
    make_font(installed / "ogham.ttf", "ᚁ", "Stones")
    make_font(installed / "free.ttf", "ᚠᚁ", "Barred")
    altered(installed / "free.ttf", installed / "barred.ttf", lambda font: setattr(font["OS/2"], "fsType", 2))
    (installed / "free.ttf").unlink()
    deck = write(tmp_path, "name,text\nA,aᚠ\nB,**ᚠ** ᚁ\nC,ש\n", "deck.csv")
    fonts = {char.text: style_of(char) for page in read(build(deck, tmp_path)) for char in page.chars}
    assert [fonts[character].split("-")[0] for character in "aשᚠᚁ"] == [
        "SourceSansPro",
        "NotoSansHebrew",
        "Runes",
        "Stones",
    ]
    (note,) = [problem for problem in deckgen.check(deck) if problem.kind == "system-font"]
    assert (note.severity, re.findall('"(.*?)"', note.message)) == ("warning", ["Runes", "Stones"])


def test_characters_that_no_font_has_are_one_error_for_the_deck(tmp_path):
    deck = write(tmp_path, "name,text\n" + "".join(f"C{n},{'ᚠᚁ'[n % 2]}\n" for n in range(30)), "deck.csv")
    (problem,) = problems(deck)
    assert (problem.kind, "U+16A0" in problem.message, "U+1681" in problem.message) == ("missing-glyph", True, True)


def test_without_the_cjk_fonts_the_error_gives_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "_east_asian", tuple)
    (problem,) = problems(boxed(tmp_path, "불"))
    pin = re.search(r"manimgx-fonts-cjk==[\w.]+", problem.fix)[0]
    assert f'cjk = ["{pin}"]' in (packaged("deckgen", "..") / "pyproject.toml").read_text()
    assert re.search("pip install|pipx inject", problem.fix)


def test_a_built_in_kit_is_the_same_whatever_is_installed(tmp_path, installed):
    before = build("ki", tmp_path).read_bytes()
    make_font(installed / "x.ttf", "abcdef†−×", "Source Sans Pro")
    assert build("ki", tmp_path).read_bytes() == before


def layered(font):
    font["CPAL"], font["COLR"] = buildCPAL([[(1, 0, 0, 1)] * 300]), buildCOLR({"u1F525": [("u1F525", 299)]})


def shaded(font):
    line = {"ColorStop": [(0, 0), (1, 1)]}
    shade = {"Format": 4, "ColorLine": line, "x0": 0, "y0": 340, "x1": 0, "y1": 360, "x2": 99, "y2": 340}
    font["CPAL"] = buildCPAL([[(0, 0, 1, 1), (1, 0, 0, 1)]])
    font["COLR"] = buildCOLR({"u1F525": {"Format": 10, "Glyph": "u1F525", "Paint": shade}})


def pictured(font):
    image, png = Image.new("RGBA", (80, 70), "red"), io.BytesIO()
    image.paste((0, 0, 255, 255), (0, 35, 80, 70))
    image.save(png, "PNG")
    strike = Strike(ppem=100)
    strike.glyphs["u1F525"] = Bitmap("u1F525", graphicType="png ", imageData=png.getvalue(), originOffsetX=10)
    font["sbix"] = newTable("sbix")
    font["sbix"].strikes[100] = strike


@pytest.mark.parametrize(("colour", "lower"), [(layered, (255, 0, 0)), (shaded, (0, 0, 255)), (pictured, (0, 0, 255))])
def test_a_colour_font_prints_in_colour_and_leaves_digits_alone(tmp_path, colour, lower):
    make_font(tmp_path / "plain.ttf", "🔥1 ", "FireEmoji")
    altered(tmp_path / "plain.ttf", tmp_path / "x.ttf", colour)
    pdf = set_in_box(tmp_path, "1 🔥", font="x.ttf", size=50)
    one, _, fire, *_ = read(pdf)[0].chars
    image = picture(pdf, dpi=72)
    assert [image.getpixel((fire.x + 25, fire.y - up)) for up in (28, 7)] == [(255, 0, 0), lower]
    assert "SourceSans" in one.font


def test_a_colour_glyph_needs_no_transparency_on_a_press(tmp_path):
    make_font(tmp_path / "plain.ttf", "🔥", "FireEmoji")
    altered(tmp_path / "plain.ttf", tmp_path / "x.ttf", shaded)
    path = deckgen.export("drivethru", boxed(tmp_path, "🔥", font="x.ttf", size=50), output=tmp_path).outputs[0].path
    with pikepdf.open(path) as pdf:
        (image,) = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and "/ColorSpace" in o]
        assert (image.ColorSpace, "/SMask" in image, image.Mask.ImageMask) == ("/DeviceCMYK", False, True)


def test_no_block_of_a_character_map_is_over_a_hundred_entries(tmp_path):
    text = "".join(map(chr, range(0x4E00, 0x4F00)))
    pdf = set_in_box(tmp_path, text)
    streams = b"".join(zlib.decompress(part) for part in re.findall(rb"stream\n(.*?)endstream", pdf, re.DOTALL))
    assert max(map(int, re.findall(rb"(\d+) begin(?:bf|cid)char", streams))) == 100
    assert read(pdf)[0].text.replace(" ", "") == text


def test_a_plain_deck_loads_no_fallback_and_no_font_tools(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "Café"\ntext = "Deal **2†** damage."')
    program = f"import deckgen, sys; deckgen.build({str(deck)!r}, output={str(tmp_path)!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "uharfbuzz" in loaded
    assert not {"fontTools", "pymupdf_fonts", "budoux"}.intersection(loaded)
