"""Where cards land on paper."""

import re
from itertools import groupby, pairwise

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printed import (
    A4,
    FIXTURES,
    LETTER,
    MM,
    build,
    fronts,
    ink,
    nine_slots,
    picture,
    read,
    refusal,
    run,
    words,
    write,
)
from systems import settings_in

import deckgen

# Each side carries one word at a known spot, from which its whole rectangle follows.
MARKED = """
[deck]
size = "{size}"
template = "mark"
back.template = "mark"
[template.mark]
margin = 0
box.word = {{ text = "{{name}}", left = 4, top = 4, size = 6 }}
"""


def marked_deck(folder, size, count):
    cards = "".join(f'[[card]]\nname = "F{n}."\nback.name = "B{n}."\n' for n in range(count))
    return write(folder, MARKED.format(size=size) + cards)


def sides(page, card, origin):
    """Each side on a page: its left, its top and how far it is turned."""
    found, text = {}, "".join(char.text for char in page.chars)
    for match in re.finditer(r"([FB]\d+)\.", text):
        char = page.chars[match.start()]
        left, top = (
            (char.x + origin[0] - card[0], char.y + origin[1] - card[1])
            if char.angle
            else (char.x - origin[0], char.y - origin[1])
        )
        found[match[1]] = (left, top, char.angle)
    return found


def most_cards(card, paper, bleed, margin):
    return max(
        int((w - 2 * margin) / (card[0] + 2 * bleed) + 1e-6) * int((h - 2 * margin) / (card[1] + 2 * bleed) + 1e-6)
        for w, h in (paper, paper[::-1])
    )


@settings(max_examples=120)
@given(
    card=st.sampled_from([(63.5, 88.9), (88.9, 63.5)]) | st.tuples(st.integers(25, 160), st.integers(25, 179)),
    paper=st.sampled_from([(210, 297), (215.9, 279.4), (148, 210), (297, 420), (200, 200), (100, 330)]),
    layout=st.sampled_from(["duplex", "duplex", "fold"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=st.sampled_from([0, 0, 1, 3, 3.175]),
    offset=st.tuples(*[st.sampled_from([0, 0.5, -1.25, 3])] * 2),
    count=st.integers(1, 14),
)
def test_every_back_lands_behind_its_own_front(tmp_path_factory, card, paper, layout, flip, bleed, offset, count):
    folder = tmp_path_factory.mktemp("sheet")
    deck = marked_deck(folder, "{}x{}mm".format(*card), count)
    options = {"paper": "{}x{}mm".format(*paper), "layout": layout, "flip": flip, "bleed": bleed, "offset": offset}
    needs = [card] if layout == "duplex" else [(2 * card[0] + 2 * bleed, card[1]), (card[0], 2 * card[1] + 2 * bleed)]
    if not any(most_cards(need, paper, bleed, 6.35) for need in needs):
        assert "does not fit" in refusal(lambda: build(deck, folder, **options))
        return
    first = fronts(deck, folder)[0].chars[0]
    pages, size = read(build(deck, folder, **options)), (card[0] * MM, card[1] * MM)
    sheets = [sides(page, size, (first.x, first.y)) for page in pages]
    width, height = pages[0].size
    assert sorted((width, height)) == pytest.approx([side * MM for side in paper], abs=0.01)
    if layout == "duplex":
        assert len(sheets[0]) == min(count, most_cards(card, paper, bleed, 6.35))
    for n in range(count):
        index = next(index for index, sheet in enumerate(sheets) if f"F{n}" in sheet)
        left, top, angle = sheets[index][f"F{n}"]
        assert angle == 0
        assert min(left, top, width - left - size[0], height - top - size[1]) >= (6.35 + bleed) * MM - 0.01
        if layout == "duplex":
            assert index % 2 == 0
            x, y, turned = sheets[index + 1][f"B{n}"]
            x, y = x - offset[0] * MM, y - offset[1] * MM
            # The sheet turns like a book's page if the edge that it flips on runs up and down.
            assert turned == (0 if (flip == "long") == (height >= width) else 180)
        else:
            x, y, turned = sheets[index][f"B{n}"]
            assert abs(y - top) > size[1] - 0.01 if turned else abs(x - left) > size[0] - 0.01
        expected = (left, height - top - size[1]) if turned else (width - left - size[0], top)
        assert (x, y) == pytest.approx(expected, abs=0.05 * MM)


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_part_filled_page_keeps_its_slots(tmp_path, paper, size, flip):
    front, back = read(build(marked_deck(tmp_path, "poker", 11), tmp_path, paper=paper, flip=flip))[2:]
    slots = nine_slots(size)
    assert [words(front.within(*slot)) for slot in slots] == ["F9.", "F10.", *[""] * 7]
    behind = ["", "B10.", "B9.", *[""] * 6] if flip == "long" else [*[""] * 6, "B9.", "B10.", ""]
    assert [words(back.within(*slot)) for slot in slots] == behind
    assert f"flip on the {flip} edge" in front.text
    assert all(min(c.box[0], c.box[1], size[0] - c.box[2], size[1] - c.box[3]) >= 6.35 * MM - 0.1 for c in front.chars)


def test_crosses_show_on_dark_cards_and_the_ruler_is_true(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "A"\ncount = 9\ntemplate = "framed"\ncolor = "black"')
    image = picture(build(deck, tmp_path), dpi=508).convert("L")  # 20 pixels to the millimetre
    x, y = (round(side / MM * 20) for side in nine_slots(A4)[4][:2])
    assert image.crop((x - 20, y - 20, x + 20, y + 20)).getextrema()[1] > 200
    assert image.crop((x + 30, y + 30, x + 50, y + 50)).getextrema()[1] < 20
    strip = image.crop((0, round(286.5 * 20), round(61.5 * 20), (290 * 20))).point(lambda value: 255 * (value < 128))
    left, _, right, _ = strip.getbbox()
    assert (right - left) / 20 == pytest.approx(50, abs=0.2)


def test_backs_carry_nothing_that_tells_them_apart(tmp_path):
    image = picture(build(write(tmp_path, '[[card]]\nname = "A"'), tmp_path), page=1, dpi=72)
    left, top, width, height = nine_slots(A4)[2]
    image.paste("white", [round(n) for n in (left + 8, top + 8, left + width - 8, top + height - 8)])
    assert ink(image) == 0


def test_single_pages_have_bleed_and_boxes(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "A"\ntemplate = "framed"\ncolor = "#ff0000"\nback = "Z"')
    path = build(deck, tmp_path, layout="single", bleed="1/8in")
    with pikepdf.open(path) as pdf:
        for page in pdf.pages:
            assert list(page.MediaBox) == list(page.BleedBox) == [0, 0, 198, 270]
            assert list(page.TrimBox) == [9, 9, 189, 261]
    assert [page.text for page in read(path)] == ["A", "Z Z"]
    assert picture(path).getpixel((1, 1)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("bridge", (57.15, 88.9)),
        ("tarot", (69.85, 120.65)),
        ("mini", (44.45, 63.5)),
        ("63x88mm", (63, 88)),
        ("2 x 3 in", (50.8, 76.2)),
    ],
)
def test_card_sizes_are_exact(tmp_path, name, size):
    (page,) = fronts(write(tmp_path, f'deck.size = "{name}"\n[[card]]\nname = "A"'), tmp_path)
    assert page.size == pytest.approx([side * MM for side in size], abs=0.001)


def test_an_offset_on_letter_warns_that_it_may_clip(tmp_path):
    deck = marked_deck(tmp_path, "poker", 9)
    for paper, kinds in (("letter", ["offset"]), ("a4", [])):
        result = deckgen.build(deck, output=tmp_path, options=deckgen.Options(paper=paper, offset="0,2"))
        assert [problem.kind for problem in result.problems] == kinds


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ({"paper": "a44"}, '"a4"'),
        ({"layout": "duplx"}, '"duplex"'),
        ({"bleed": "-3mm"}, "negative"),
        ({"bleed": float("nan")}, "not a length"),
        ({"bleed": "0.125"}, "inches"),
        ({"bleed": "3in"}, "limit"),
        ({"offset": "1,2,3"}, "two numbers"),
        ({"offset": "40,0"}, "limit"),
        ({"margin": "100mm"}, "does not fit"),
        ({"players": 0}, "--players"),
    ],
)
def test_a_bad_option_is_refused_with_the_reason(tmp_path, option, said):
    assert said in refusal(lambda: build("ki", tmp_path, **option))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("drift", [(0, 0), (1.5, -2), (-7, 0.5)])
def test_the_calibration_page_reads_the_offset_that_undoes_a_drift(tmp_path, drift):
    path = deckgen.calibrate(output=tmp_path).outputs[0].path
    front = picture(path, 0, 254).convert("L")  # 10 pixels to the millimetre
    assert max(front.getpixel((1050, 700)), front.getpixel((1900, 1485))) < 128
    with pikepdf.open(path) as pdf:
        steps = [(str(step.operator), step.operands) for step in pikepdf.parse_content_stream(pdf.pages[1])]
    dashes = [[float(n) / MM for n in (*a[1], *b[1])] for a, b in pairwise(steps) if (a[0], b[0]) == ("m", "l")]
    numbers = []
    for _, label in groupby(
        (c for c in read(path)[1].chars if c.size == pytest.approx(7)), key=lambda c: round(c.y, 1)
    ):
        chars = list(label)
        middle = (chars[0].box[0] + chars[-1].box[2]) / 2 / MM - 105, (chars[0].y - 2.3) / MM - 148.5
        numbers.append((middle, float(words(chars).replace("−", "-"))))
    # A printer that moves the back by `drift` puts the front's lines at minus that on the back's own scales.
    for axis in (0, 1):
        dash = next(d for d in dashes if d[axis] == d[axis + 2] == pytest.approx(-drift[axis], abs=0.01))
        along = (dash[1 - axis] + dash[3 - axis]) / 2
        beside = [(abs(at[1 - axis] - along), value) for at, value in numbers if abs(at[axis] - dash[axis]) < 6]
        assert min(beside)[1] == -drift[axis]


def test_a_saved_offset_moves_the_backs_and_never_reaches_a_pack(tmp_path):
    deck, env = marked_deck(tmp_path, "poker", 1), settings_in(tmp_path / "config")

    def back(*flags):
        done = run("build", deck, "-o", tmp_path, *flags, env=env)
        char = read(tmp_path / "deck.pdf")[1].chars[0]
        return char.x / MM, char.y / MM, done.stderr

    x, y, _ = back()
    run("pack", deck, "-o", tmp_path / "before", env=env)
    assert run("calibrate", "--offset", "-1.5,2", "--save", "-o", tmp_path, env=env).returncode == 0
    assert back()[:2] == pytest.approx((x - 1.5, y + 2), abs=0.01)
    assert back("--offset", "0,0")[:2] == pytest.approx((x, y))
    assert "calibrate --flip short" in back("--flip", "short")[2]
    run("pack", deck, "-o", tmp_path / "after", env=env | {"LANG": "en_US.UTF-8", "TZ": "Asia/Tokyo"})
    assert len({(tmp_path / when / "deck-print-and-play.zip").read_bytes() for when in ("before", "after")}) == 1


def test_printer_settings_of_format_1_still_open(tmp_path):
    write(tmp_path, (FIXTURES / "printer-v1.toml").read_bytes(), "throwdown-kit/printer.toml")
    assert "Backs moved by 1.5,-0.5 mm" in run("build", "ki", "-o", tmp_path, env=settings_in(tmp_path)).stdout


def test_sheets_go_on_a4_when_the_card_stock_is_too_small_for_them(tmp_path):
    cards, sheets = deckgen.build("metatoy", output=tmp_path, options=deckgen.Options(paper="4x6in")).outputs
    on_a4 = read(deckgen.build("metatoy", output=tmp_path / "a4").outputs[1].path)
    assert sorted(read(cards.path)[0].size) == [288, 432]
    assert [page.size for page in read(sheets.path)] == [page.size for page in on_a4]
    assert on_a4[0].size == pytest.approx(A4, abs=0.01)
    assert "A4" in sheets.summary


@pytest.mark.parametrize(("paper", "size"), [("a4", A4), ("letter", LETTER)])
def test_the_margins_note_never_covers_a_card(tmp_path, paper, size):
    deck = write(tmp_path, '[[card]]\nname = "A"\ncount = 9\ntemplate = "framed"\ncolor = "black"')
    image = picture(build(deck, tmp_path, paper=paper), dpi=144)
    left, top, width, height = nine_slots(size)[6]
    edges = [(left + 1, top + height / 2), (left + width / 2, top + height - 1)]
    assert [image.getpixel((round(2 * x), round(2 * y))) for x, y in edges] == [(0, 0, 0)] * 2
