"""A deck that chooses no template is laid out for what it holds."""

import pytest
from PIL import Image, ImageChops
from printed import MM, POKER, assert_safe, build, fronts, picture, problems, write

import deckgen

RED = (255, 0, 0)
SHORT, LONG = "Draw two cards.", "Draw a card, and then put one back on the pile. " * 9
CLASSIC = 'deck.template = "classic"\n'


def cards(*texts, keys=""):
    return "".join(f'[[card]]\nname = "C{n}"\ntext = "{text}"\n{keys}\n' for n, text in enumerate(texts))


def size_of(page, letter):
    return next(char.size for char in page.chars if char.text == letter)


def paint(folder, size, name="art.png"):
    Image.new("RGB", size, RED).save(folder / name)


def red_box(source, folder, **options):
    """The width and height, in points, of the picture on the first card."""
    image = picture(build(source, folder, layout="single", **options), dpi=144)
    apart = ImageChops.difference(image, Image.new("RGB", image.size, RED)).convert("L")
    left, top, right, bottom = apart.point(lambda level: 255 * (level < 8)).getbbox()
    return (right - left) / 2, (bottom - top) / 2


def test_the_deck_shares_one_large_size_and_a_long_card_is_smaller(tmp_path):
    pages = fronts(write(tmp_path, cards(*[SHORT, "Draw.", f"{SHORT} {SHORT}"] * 3, LONG)), tmp_path)
    sizes = [size_of(page, "D") for page in pages]
    assert set(sizes[:-1]) == {15} and 7 <= sizes[-1] < 12
    assert pages[-1].text == f"C9 {LONG.strip()}"


def test_a_short_card_keeps_the_size_of_a_wordy_deck_even_when_printed_alone(tmp_path):
    deck = write(tmp_path, cards(SHORT, *[LONG] * 60))
    whole, alone = fronts(deck, tmp_path)[0], fronts(deck, tmp_path, only="C0")[0]
    assert [char[:-1] for char in whole.chars] == [char[:-1] for char in alone.chars]
    assert size_of(alone, "D") < 12


@pytest.mark.parametrize(("top", "options"), [(CLASSIC, {}), ("", {"look": "classic"})])
def test_a_chosen_template_is_left_as_it_is(tmp_path, top, options):
    assert size_of(fronts(write(tmp_path, top + cards(SHORT)), tmp_path, **options)[0], "D") == 9.5


def test_a_key_that_the_deck_sets_holds(tmp_path):
    top = "template.classic.box.text.size = 8\n"
    (page,) = fronts(write(tmp_path, top + cards(SHORT, keys="fields.power = 7")), tmp_path)
    assert size_of(page, "D") == 8 and size_of(page, "7") > 16


@pytest.mark.parametrize(
    "boxes",
    [
        'outline = { fill = "navy", layer = -1 }\ntext.color = "white"',
        'stats = { kind = "text", text = "Mine" }',
        'text = { kind = "table", text = "", rows = [["{text}"]] }',
    ],
)
def test_a_deck_may_recolour_a_box_or_change_its_kind(tmp_path, boxes):
    deck = write(tmp_path, f"[template.classic.box]\n{boxes}\n{cards(SHORT)}")
    assert SHORT in fronts(deck, tmp_path)[0].text and problems(deck, "warning") == []


def test_many_long_cards_do_not_keep_the_rest_small(tmp_path):
    pages = fronts(write(tmp_path, cards(*[SHORT] * 7, *[LONG * 2] * 3)), tmp_path)
    assert size_of(pages[0], "D") == 11 > size_of(pages[-1], "D")


def test_a_box_of_the_decks_own_is_not_covered(tmp_path):
    top = 'template.classic.box.mark = { text = "Mine", top = 36, height = 8 }\n'
    assert problems(write(tmp_path, top + '[[card]]\nname = "A"\n[[card]]\nname = "B"\nfields.x = 1'), "warning") == []


@pytest.mark.parametrize(("keys", "letter", "least"), [("", "G", 24), ("fields.power = 7", "7", 50)])
def test_a_name_or_a_stat_is_large_when_it_is_all_there_is(tmp_path, keys, letter, least):
    (page,) = fronts(write(tmp_path, f'[[card]]\nname = "Goblin"\n{keys}'), tmp_path)
    char = next(char for char in page.chars if char.text == letter)
    assert char.size >= least and POKER[1] / 3 < char.y < POKER[1] * 0.7


def test_a_chosen_template_may_have_tiles(tmp_path):
    top = CLASSIC + "template.classic.box.stats = { tiles = true, size = 20 }\n"
    (page,) = fronts(write(tmp_path, top + cards(SHORT, keys='fields = { power = 7, home = "woods" }')), tmp_path)
    assert page.text == f"C0 POWER 7 HOME woods {SHORT}" and size_of(page, "7") == 20 > size_of(page, "w")


@pytest.mark.parametrize("size", [(400, 800), (1200, 500), (700, 700)])
@pytest.mark.parametrize("rows", ["Name,Image,Power\nGuard,art.png,3", f"Name,Image,Text\nGuard,art.png,{SHORT}"])
def test_a_picture_is_whole_and_takes_the_spare_room(tmp_path, size, rows):
    paint(tmp_path, size)
    width, height = red_box(write(tmp_path, rows, "cards.csv"), tmp_path)
    assert width / height == pytest.approx(size[0] / size[1], rel=0.03) and max(width, height) > 48 * MM


@pytest.mark.parametrize("key", ['art_fit = "cover"', 'art_focus = "top"'])
def test_a_deck_may_ask_for_a_crop(tmp_path, key):
    paint(tmp_path, (800, 2000))
    width, height = red_box(write(tmp_path, cards(SHORT, keys=f'art = "art.png"\n{key}')), tmp_path)
    assert width > 55 * MM and height > 45 * MM


def test_a_nameless_picture_of_another_shape_is_whole(tmp_path):
    paint(tmp_path, (800, 800))
    deck = write(tmp_path, '[[card]]\nart = "art.png"')
    width, height = red_box(deck, tmp_path)
    assert width == pytest.approx(height, abs=1) and problems(deck, "warning") == []


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("deck.toml", '[[card]]\nname = "Guard"\nart = "art.png"', ["name"]),
        ("cards.csv", "Name,Image,Power\nGuard,art.png,3", ["Name", "Power"]),
    ],
)
def test_a_whole_card_fills_it_and_what_is_left_off_is_named(tmp_path, name, text, told):
    paint(tmp_path, (750, 1050))
    source = write(tmp_path, text, name)
    assert red_box(source, tmp_path) == pytest.approx(POKER, abs=1) and fronts(source, tmp_path)[0].text == ""
    said = [problem.message for problem in problems(source, "warning") if problem.kind == "unshown"]
    assert len(said) == len(told) and all(any(word in message for message in said) for word in told)


def test_a_picture_of_the_cards_shape_hides_no_text(tmp_path):
    paint(tmp_path, (750, 1050))
    assert fronts(write(tmp_path, cards(SHORT, keys='art = "art.png"')), tmp_path)[0].text == f"C0 {SHORT}"


def test_flash_cards_grow_unless_their_template_was_named(tmp_path):
    picked = fronts(write(tmp_path, "Question,Answer\nUn,One\nDeux,Two", "cards.csv"), tmp_path)[0]
    named = fronts(write(tmp_path, 'deck.template = "phrase-short"\n' + cards("Un")), tmp_path)[0]
    assert size_of(picked, "U") > 40 and size_of(named, "U") == 26


EVERY_KIND = (
    """
[[card]]
name = "A name and nothing more"
code = "NAM"
cost = 3
type = "Relic"
[[card]]
name = "Flavour"
flavor = "The sea gives."
[[card]]
name = "Stats"
fields = { attack = 3, defence = 12, speed = 4, home = "Deep forest" }
[[card]]
name = "Icon"
icon = "sword"
text = "Strike twice."
[[card]]
name = "Picture"
art = "art.png"
fields = { attack = 3 }
[[card]]
name = "סיף"
text = "שלוף קלף"
fields = { attack = 3, defence = 1 }
[[card]]
name = "Long"
overflow = "continue"
"""
    + f'text = "{LONG * 4}"\n'
)


@pytest.mark.parametrize("top", ["", 'deck.size = "mini"', 'deck.size = "tarot"', "deck.landscape = true"])
@pytest.mark.parametrize("ink", ["full", "low"])
def test_every_kind_of_card_keeps_its_words_at_any_size(tmp_path, top, ink):
    paint(tmp_path, (1200, 900))
    deck, plain = write(tmp_path, top + EVERY_KIND), write(tmp_path, CLASSIC + top + EVERY_KIND, "plain.toml")
    pages = fronts(deck, tmp_path, ink=ink)
    letters = [[sorted(page.text.replace(" ", "")) for page in each] for each in (pages, fronts(plain, tmp_path))]
    assert letters[0] == letters[1] and problems(deck, "warning", ink=ink) == []
    for page in pages:
        assert_safe(page)


def test_the_layout_is_no_reason_to_reprint(tmp_path):
    paint(tmp_path, (1200, 900))
    paint(tmp_path, (750, 1050), "whole.png")
    text = EVERY_KIND + '[[card]]\nname = "Whole"\nart = "whole.png"\n'
    earlier = build(write(tmp_path, CLASSIC + text), tmp_path)
    deck = write(tmp_path, text + cards(SHORT))
    result = deckgen.build(deck, output=tmp_path / "new", options=deckgen.Options(changed_since=earlier))
    assert result.outputs[0].summary.startswith("1 ")


@pytest.mark.parametrize(("paint", "is_dark"), [("white", True), ("yellow", False)])
def test_a_white_drawing_has_a_dark_ground(tmp_path, paint, is_dark):
    dot = f'<circle cx="5" cy="5" r="1" fill="{paint}"/>'
    write(tmp_path, f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{dot}</svg>', "a.svg")
    page = picture(build(write(tmp_path, "Name,Image,Text\nAsh,a.svg,Burn.", "c.csv"), tmp_path, layout="single"))
    assert (page.convert("L").getpixel((page.width // 4, page.height // 3)) < 128) == is_dark


@pytest.mark.parametrize("words", [2, 6])
def test_labels_too_long_for_tiles_do_not_cost_the_text_its_size(tmp_path, words):
    rows = f"Name,Text,Difficulty,Goal,{'Requirement ' * words}blue,Reward,Paid\n"
    rows += "".join(f"C{n},Win.,easy,pair,,cash,4\n" for n in range(9)) + "D,Win.,hard,triple,3,steal,3"
    pages = fronts(write(tmp_path, rows, "cards.csv"), tmp_path)
    assert size_of(pages[-1], ".") == size_of(pages[0], ".")


def test_among_worded_cards_a_picture_of_the_cards_shape_hides_no_name(tmp_path):
    paint(tmp_path, (750, 1050))
    rows = f"Name,Image,Text\nAsh,art.png,{SHORT}\nElm,art.png,{SHORT}\nLife,art.png,"
    assert fronts(write(tmp_path, rows, "cards.csv"), tmp_path)[2].text == "Life"


@pytest.mark.parametrize(("pictures", "is_whole"), [(4, True), (1, False)])
def test_a_picture_for_each_back_is_shown_whole_and_one_for_all_fills_them(tmp_path, pictures, is_whole):
    for number in range(pictures):
        paint(tmp_path, (1500, 1000), f"{number}.png")
    deck = write(tmp_path, "".join(f'[[card]]\nname = "C{n}"\nback.art = "{n % pictures}.png"\n' for n in range(4)))
    back = picture(build(deck, tmp_path, layout="single"), page=1, dpi=144)
    left, top, right, bottom = back.getchannel("G").point(lambda level: 255 * (level < 8)).getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(1.5 if is_whole else POKER[0] / POKER[1], abs=0.02)
    assert (problems(deck, "warning") == []) == is_whole
