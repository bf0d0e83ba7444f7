"""What a token, a standee or a mat shows when the deck gives it no template."""

import json

import pytest
from PIL import Image
from printed import MM, build, fronts, picture, read, write

import deckgen


def card(keys, name="Marsh"):
    return f'[[card]]\nname = "{name}"\n{keys}\n'


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
@pytest.mark.parametrize("more", ["", 'icon = "drop"', 'art = "a.png"', "cost = 2"])
def test_a_token_prints_its_text(tmp_path, shape, more):
    Image.new("RGB", (400, 400), "green").save(tmp_path / "a.png")
    source = write(tmp_path, card(f'shape = "{shape}"\nsize = "25mm"\ntext = "Lose a turn, or pay."\n{more}'))
    assert deckgen.check(source) == ()
    assert fronts(source, tmp_path)[0].text.removeprefix("2 " if "cost" in more else "") == "Marsh Lose a turn, or pay."


@pytest.mark.parametrize(
    ("deck", "keys", "size"),
    [
        ("", 'shape = "circle"', (63.5, 63.5)),
        ("", 'shape = "hexagonal"', (63.5, 73.32)),
        ('shape = "round"', "", (63.5, 63.5)),
        ('size = "mini"', 'shape = "circle"', (44.45, 44.45)),
        ('shape = "circle"\nsize = "30x40mm"', "", (30, 40)),
        ("", 'size = "A3"\nlandscape = true', (420, 297)),
        ("", "size = [60, 80]", (60, 80)),
        ("", 'size = "2 by 3 in"', (50.8, 76.2)),
    ],
)
def test_the_size_of_a_piece(tmp_path, deck, keys, size):
    (front,) = fronts(write(tmp_path, f"[deck]\n{deck}\n" + card(keys)), tmp_path)
    assert [side / MM for side in front.size] == pytest.approx(size, abs=0.02)


def test_a_standee_keeps_its_head(tmp_path):
    figure = Image.new("RGB", (400, 1000), "white")
    figure.paste("red", (0, 0, 400, 100))
    figure.save(tmp_path / "a.png")
    source = write(tmp_path, card('shape = "standee"\nsize = "25x40mm"\nart = "a.png"'))
    page = picture(build(source, tmp_path, layout="single"), dpi=254)
    red = sum(count for count, (r, g, _) in page.getcolors(2**24) if r > 200 and g < 100) / 100
    assert red == pytest.approx(2 * 12.4 * 3.1, rel=0.06)  # square millimetres: a tenth of 31 mm, on both sides


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
@pytest.mark.parametrize("landscape", ["true", "false"])
def test_a_mat_of_any_shape_holds_its_words(tmp_path, shape, landscape):
    keys = f'shape = "{shape}"\nsize = "200mm"\nlandscape = {landscape}\ntemplate = "mat"\ntext = "{"Go on. " * 30}"'
    assert deckgen.check(write(tmp_path, card(keys, "The Great Marsh"))) == ()


def test_the_decks_text_and_stats_are_for_its_cards(tmp_path):
    text = '[deck]\ntext = "Spell: {effect}"\nstats = ["level"]\n[group.own]\ntext = "Kept"\n'
    text += card('fields = { effect = "Zap", level = 3 }', "Bolt") + card('size = "25mm"\nshape = "circle"', "Coin")
    text += card('size = "280x190mm"', "Board") + card('size = "30mm"\nshape = "circle"\ngroup = "own"', "Tile")
    source = write(tmp_path, text)
    assert deckgen.check(source) == ()
    said = {page.text for page in fronts(source, tmp_path)}
    assert said == {"Bolt LEVEL 3 Spell: Zap", "Coin", "Board", "Tile Kept"}


def test_a_small_square_token_needs_no_wider_margin_than_a_round_one(tmp_path):
    assert deckgen.check(write(tmp_path, card('size = "20mm"\ntemplate = "token"', "Chit"))) == ()


@pytest.mark.parametrize("size", ["30x30mm", "127x190mm"])
def test_a_deck_of_very_small_or_large_cards_is_still_a_deck(tmp_path, size):
    source = write(tmp_path, f'[deck]\nsize = "{size}"\n' + card("count = 2", "A"))
    (saved,) = deckgen.export("tts", source, output=tmp_path).outputs
    assert [thing["Name"] for thing in json.loads(saved.path.read_text())["ObjectStates"]] == ["DeckCustom"]
    assert "2 cards" in saved.summary


def test_small_pieces_with_captions_stay_in_the_row_of_a_rulebook(tmp_path):
    text = card("", "A") + card("", "B") + "".join(card('shape = "circle"\nsize = "15mm"', name) for name in "CDEF")
    text += '[[sheet]]\n[[sheet.block]]\nkind = "cards"\ncaption = "×"'
    deckgen.build(write(tmp_path, text), output=tmp_path)
    captions = [char.y for char in read(tmp_path / "deck-sheets.pdf")[0].chars if char.text == "×"]
    assert captions == pytest.approx([captions[0]] * 6)


def test_a_small_square_is_a_token_and_a_large_circle_a_mat(tmp_path):
    text = card('size = "20mm"\nback = { name = "Used" }', "Chit") + card(
        'size = "190mm"\nshape = "circle"\ntype = "Bog"'
    )
    source = write(tmp_path, text)
    assert deckgen.check(source) == ()
    assert [page.text for page in read(build(source, tmp_path, layout="single"))] == ["Chit", "Used", "Marsh Bog", ""]


@pytest.mark.parametrize(("template", "is_advised"), [("classic", False), ("framed", True)])
def test_tokens_alone_do_not_call_for_a_bleed_that_costs_cards_their_room(tmp_path, template, is_advised):
    source = write(tmp_path, card(f'template = "{template}"') + card('shape = "circle"\nsize = "25mm"', "Coin"))
    assert ("--bleed" in deckgen.build(source, output=tmp_path).outputs[0].summary) == is_advised


def test_a_piece_is_not_sent_to_a_cards_template(tmp_path):
    text = card(f'shape = "circle"\nsize = "25mm"\ntext = "{"Go on. " * 30}"')
    text += card('shape = "standee"\nsize = "25x40mm"\ntext = "Moves 2"', "Ranger")
    overflow, unshown = deckgen.check(write(tmp_path, text))
    assert (overflow.kind, overflow.fix) == ("overflow", "Shorten it, or give the piece a larger size.")
    assert (unshown.kind, "add a box" in unshown.fix) == ("unshown", True)
