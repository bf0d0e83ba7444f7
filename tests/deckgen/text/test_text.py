"""Markup, fonts and fitting."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printed import A4, FIXTURES, MM, assert_safe, build, fronts, make_font, picture, problems, read, words, write

import deckgen

TEMPLATES = ["classic", "framed", "plain", "prompt", "picture"]
SIZES = ["poker", "bridge", "tarot", "mini", "square", "euro"]


def one_card(folder, head="", **keys):
    keys = {"name": "N"} | keys
    return write(
        folder, f"{head}\n[[card]]\n" + "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in keys.items())
    )


def body(folder, text, head="", **keys):
    return fronts(one_card(folder, head, text=text, **keys), folder)[0].chars[1:]


WORD = st.text("abcmwWMiljgy0189ŻółćΩμЖяệ.,!?&<>()'\"/;%#@=+_|", min_size=1, max_size=14) | st.text(
    "Wm", min_size=1, max_size=45
)
PHRASE = st.lists(WORD, min_size=1, max_size=4).map(" ".join)


@settings(max_examples=150)
@given(
    name=PHRASE,
    text=st.integers(1, 130).flatmap(lambda n: st.lists(WORD, min_size=n // 2, max_size=n)),
    extras=st.dictionaries(st.sampled_from(["type", "flavor"]), st.lists(WORD, min_size=1, max_size=40).map(" ".join)),
    template=st.sampled_from(TEMPLATES),
    size=st.sampled_from(SIZES),
    landscape=st.booleans(),
    icon=st.sampled_from(["", "flame"]),
)
def test_every_word_is_inside_its_card_or_the_build_names_the_card(
    tmp_path_factory, name, text, extras, template, size, landscape, icon
):
    folder = tmp_path_factory.mktemp("words")
    head = f'deck = {{ size = "{size}", landscape = {json.dumps(landscape)} }}'
    deck = one_card(folder, head, name=name, text=" ".join(text), template=template, icon=icon, **extras)
    try:
        (page,) = fronts(deck, folder)
    except deckgen.InputError as error:
        assert {(p.kind, p.card) for p in error.problems if p.severity == "error"} == {("overflow", name)}
        return
    assert_safe(page)
    printed = page.text.replace(" ", "").replace("µ", "μ").replace("\u2126", "Ω")
    assert all(part.replace(" ", "") in printed for part in (name, "".join(text), *extras.values()))
    assert min(char.size for char in page.chars) >= 5.99


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_every_ready_made_template_works_at_every_size(tmp_path, size, landscape):
    write(
        tmp_path,
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3"/></svg>',
        "a.svg",
    )
    card = 'name = "Chain Lightning"\ncost = 3\ntype = "Evocation"\n'
    card += 'text = "Deal **3** damage to each foe near the last."\nflavor = "Stand back."\n'
    cards = "".join(
        f'[[card]]\ncode = "C{n}{m}"\ntemplate = "{template}"\n{card}{picture}\n'
        for n, template in enumerate(TEMPLATES)
        for m, picture in enumerate(["", 'art = "a.svg"', 'icon = "bolt"\nfields = { range = "Short" }'])
    )
    deck = write(tmp_path, f'deck = {{ size = "{size}", landscape = {json.dumps(landscape)} }}\n{cards}')
    for ink in ("full", "low"):
        found = deckgen.check(deck, options=deckgen.Options(ink=ink))
        assert [problem.kind for problem in found] == ["unshown"] * 2  # prompt and picture have no stat row
    for page in fronts(deck, tmp_path):
        assert_safe(page)
        assert (page.size[0] > page.size[1]) == (landscape and size != "square")
        assert all(part in page.text for part in ("Chain Lightning", "Evocation", "near the last.", "Stand back."))


@pytest.mark.parametrize(
    "text",
    [
        "Spell & Trap, HP <5",
        '<img src="/etc/passwd"/> <b>x</b> <attack> a<b &amp;',
        "2 * 3 * 4 and 2*3*4, */* or 5*",
        "{{icon_weapon:large}} {T}: add {2}{R} {",
        "-1 to hit (or \\n) 100% _so_ #1 [x](y) `z`",
        "**unclosed",
        "Give {players} a {nevermore}",
    ],
)
def test_other_text_prints_as_typed(tmp_path, text):
    assert words(body(tmp_path, text)) == text


def test_each_marker_can_be_written_literally(tmp_path):
    chars = body(tmp_path, r"\*a\* \*\*b\*\* \{cost} \{icon:heart} \\" + "\n\\- c\n1\\. d", cost=1)[1:]
    assert words(chars) == "*a* **b** {cost} {icon:heart} \\ - c 1. d"
    assert {char.font.split("-")[-1] for char in chars} == {"Regular"}


def test_a_name_is_never_markup(tmp_path):
    assert fronts(one_card(tmp_path, name="- *A* {cost} \\"), tmp_path)[0].text == "- *A* {cost} \\"


def test_bold_and_italic(tmp_path):
    chars = [char for char in body(tmp_path, "a **b** *c* ***d*** **e *f***") if char.text != " "]
    styles = {char.text: char.font.split("-")[-1] for char in chars}
    assert styles == {"a": "Regular", "b": "Bold", "c": "It", "d": "BoldIt", "e": "Bold", "f": "BoldIt"}


def test_paragraphs_and_lists(tmp_path):
    chars = body(tmp_path, "A\nB\n\nC\n- D" + " word" * 12 + " E\n2. F")
    at = {char.text: char for char in chars}
    assert at["C"].y - at["B"].y > at["B"].y - at["A"].y > 0
    assert at["•"].x == at["A"].x == at["2"].x < at["D"].x
    assert min(char.x for char in chars if char.text == "w") == pytest.approx(at["D"].x)


def test_fields_and_conditions(tmp_path):
    text = "{School} {deck.name} {OTH.cost} {power}\n{if school = fire}Hot\n{if not school or cost}Cold"
    deck = write(
        tmp_path,
        f'deck = {{ name = "D", fields = {{ power = 9 }} }}\n[[card]]\nname = "A"\ntext = {json.dumps(text)}\n'
        'fields = { school = "Fire" }\n[[card]]\nname = "B"\ncode = "OTH"\ncost = 4',
    )
    assert fronts(deck, tmp_path)[0].text == "A Fire D 4 9 Hot"


def test_icons_and_suits_are_drawn_in_the_line(tmp_path):
    def drawn(text):
        return picture(build(one_card(tmp_path, text=text), tmp_path, layout="single")).tobytes()

    assert drawn("a ♥ b") == drawn("a {icon:heart} b") != drawn("a {icon:spade} b")


@pytest.mark.parametrize("marker", ["", "*", "**", "***"])
def test_european_languages_and_vietnamese_work_in_every_style(tmp_path, marker):
    text = "Zażółć gęślą Příliš žluťoučký Tiếng Việt ở đây Ξεσκεπάζω Съешь ещё їґ"
    assert words(body(tmp_path, f"{marker}{text}{marker}")) == text


def test_decomposed_accents_are_joined(tmp_path):
    assert words(body(tmp_path, "Vie\u0323\u0302t")) == "Việt"


def test_japanese_wraps_in_a_named_font_and_never_starts_a_line_with_a_stop(tmp_path):
    text = "敵に、「火」を与える。" * 9
    make_font(tmp_path / "jp.ttf", set(text))
    chars = body(tmp_path, f"{text} Latin", 'deck.font = "jp.ttf"')
    lines = {}
    for char in chars:
        lines[round(char.y)] = lines.get(round(char.y), "") + char.text
    assert "".join(lines.values()).replace(" ", "") == text + "Latin"
    assert len(lines) > 5
    assert not any(line[0] in "、。」" or line[-1] == "「" for line in lines.values())


def test_fonts_are_tried_in_order(tmp_path):
    make_font(tmp_path / "one.ttf", "a", "One")
    make_font(tmp_path / "bold.ttf", "a", "Heavy")
    make_font(tmp_path / "two.ttf", "ab", "Two")
    head = 'deck.font = ["Mine", "two.ttf"]\nfonts.mine = { regular = "one.ttf", bold = "bold.ttf" }'
    fonts = [char.font for char in body(tmp_path, "abc**a**", head)]
    assert [name in font for name, font in zip(["One", "Two", "SourceSans", "Heavy"], fonts, strict=True)] == [True] * 4


def test_text_shrinks_to_its_minimum_and_no_further(tmp_path):
    sizes = [body(tmp_path, "word " * count)[0].size for count in (5, 130, 180)]
    assert sizes[0] == pytest.approx(15)
    assert sizes[0] > sizes[1] > sizes[2] >= 7
    assert [problem.kind for problem in problems(one_card(tmp_path, text="word " * 300))] == ["overflow"]


def test_art_gives_way_to_long_text(tmp_path):
    short, long = (body(tmp_path, "word " * count, icon="flame")[0].y for count in (5, 150))
    assert long < short - 5 * MM


def test_a_template_inherits_binds_and_hides(tmp_path):
    deck = write(
        tmp_path,
        """
[deck]
template = "child"
[template.base]
margin = 0
defaults = { rank = "Common" }
box.a = { text = "{name}", left = "1in", top = "36pt", height = 10 }
box.b = { text = "Rare!", when = "rank = rare", below = "a", left = 10, height = 10 }
box.c = { text = "{rank}", below = "b", left = 10, height = 10 }
[template.child]
extends = "base"
box.a.size = 12
box.t = { kind = "table", left = 5, right = 5, bottom = 5, height = "auto", header = ["H"], rows = [["{name}"]] }
[[card]]
name = "X"
[[card]]
name = "Y"
fields.rank = "Rare"
""",
    )
    plain, rare = fronts(deck, tmp_path)
    assert (plain.text, rare.text) == ("X Common H X", "Y Rare! Rare H Y")
    assert (plain.chars[0].x, plain.chars[0].size) == pytest.approx((72, 12))
    assert rare.chars[6].y - plain.chars[1].y == pytest.approx(10 * MM, abs=0.01)


def test_a_sheet_flows_over_columns_and_pages(tmp_path):
    rows = json.dumps([[f"r{n}x", "cell"] for n in range(250)])
    deck = write(
        tmp_path,
        f'[[sheet]]\ntitle = "T"\ncolumns = 2\n[[sheet.block]]\ntext = "{"prose " * 1500}"\n'
        f'[[sheet.block]]\nheader = ["Head", "er"]\nrows = {rows}',
    )
    pages = read(build(deck, tmp_path))
    text = " ".join(page.text for page in pages)
    assert text.count("prose") == 1500
    assert [word for word in text.split() if word.endswith("x")] == [f"r{n}x" for n in range(250)]
    assert pages[-1].text.count("Head") == 2
    assert all(min(c.box[0], c.box[1], A4[0] - c.box[2], A4[1] - c.box[3]) > 6.35 * MM for p in pages for c in p.chars)


def test_a_deck_of_format_1_still_opens(tmp_path):
    crown = "CRN Hollow Crown 3 Headwear WEIGHT 2 lb Third Age Pay 3 . 1 2 3 4"
    pages = read(build(FIXTURES / "deck-v1.toml", tmp_path, layout="single"))
    key = ["Bent Key Opens one wrong door.", "Relics Relics"]
    assert [page.text for page in pages] == [crown, "Cursed Cursed"] * 2 + key * 2
    assert "All relics Name Text Bent Key" in read(tmp_path / "out/deck-v1-sheets.pdf")[0].text


def test_a_condition_in_a_colour_holds_for_each_card(tmp_path):
    box = 'template.t.box.a = { kind = "shape", fill = "{if rare}red\\n{if not rare}blue" }\ndeck.template = "t"\n'
    path = build(
        write(tmp_path, box + '[[card]]\nname = "A"\nfields.rare = true\n[[card]]\nname = "B"'),
        tmp_path,
        layout="single",
    )
    assert [picture(path, page).getpixel((99, 99)) for page in (0, 2)] == [(255, 0, 0), (0, 0, 255)]


def test_a_table_shows_on_a_dark_card(tmp_path):
    boxes = 'template.t.box = { a = { kind = "shape", fill = "black" }, b = { rows = [["WWW"]], size = 30 } }\n'
    image = picture(build(write(tmp_path, boxes + '[[card]]\nname = "A"\ntemplate = "t"'), tmp_path, layout="single"))
    assert image.convert("L").crop((20, 20, 200, 60)).getextrema() == (0, 255)


def test_a_backs_fields_merge_with_the_decks(tmp_path):
    head = 'deck.back = { template = "prompt", name = "B", text = "{a} {b}", fields = { a = 1, b = 2 } }\n'
    assert (
        read(build(write(tmp_path, head + '[[card]]\nname = "A"\nback.fields.a = 3'), tmp_path, layout="single"))[
            1
        ].text
        == "B 3 2"
    )


def test_a_boxs_font_is_beside_the_file_that_names_it(tmp_path):
    write(tmp_path, 'template.classic.box.name.font = "L.ttf"\n[[card]]\nname = "A"', "base/base.toml")
    make_font(tmp_path / "base/L.ttf", "A")
    assert "Blocks" in fronts(write(tmp_path, 'extends = "base/base.toml"\ndeck.name = "D"'), tmp_path)[0].chars[0].font


def test_a_field_that_only_a_faulty_template_prints_is_not_called_unused(tmp_path):
    deck = 'template.t.box.a = { text = "{hit}", size = "x" }\n[[card]]\nname = "A"\ntemplate = "t"\nfields.hit = 1'
    assert [problem.severity for problem in deckgen.check(write(tmp_path, deck))] == ["error"]
