"""Finer breaks, justified and spaced letters, the raised dagger and struck-out words."""

from itertools import pairwise

import pytest
from fontTools.ttLib import TTFont
from lettering import LEFT, SOURCE_SANS, boxed, ink_box, letters, row_texts, rows_of, set_in_box
from printed import MM, build, picture, problems

from card_data.common import limits
from card_data.wording import markup

SYLLABLES = ["Nebel", "wald", "wächter", "zunft", "meister", "prüfungs", "urkunden", "halter"]
FRENCH = "Piochez une carte : gagnez « deux points de vie » aussitôt ou perdez 10 % de tout !"


@pytest.mark.parametrize("width", [16, 25, 40])
def test_a_soft_hyphen_is_a_break_and_shows_only_there(tmp_path, width):
    pdf = set_in_box(tmp_path, "\xad".join(SYLLABLES), width=width)
    *rows, last = row_texts(pdf)
    assert rows
    assert all(row.endswith(tuple(f"{syllable}-" for syllable in SYLLABLES)) and row.count("-") == 1 for row in rows)
    assert "".join(rows).replace("-", "") + last == "".join(SYLLABLES)
    assert ink_box(pdf)[2] <= LEFT + width * MM + 0.5
    assert {round(char.size) for row in rows_of(pdf) for char in row} == {10}


@pytest.mark.parametrize("width", range(17, 45, 3))
@pytest.mark.parametrize("text", [FRENCH, f"☖ {FRENCH}"])
def test_french_punctuation_stays_with_its_word(tmp_path, text, width):
    rows = row_texts(set_in_box(tmp_path, text, width=width))
    assert not any(row[0] in ":»!%" or row[-1] == "«" for row in rows)
    assert "".join(rows) == text.replace(" ", "")


def test_german_guillemets_leave_their_spaces_free(tmp_path):
    assert row_texts(set_in_box(tmp_path, "Sagen »Halt« sofort", width=13)) == ["Sagen", "»Halt«", "sofort"]


@pytest.mark.parametrize("icon", ["{icon:shield}", "♥", "☖"])
def test_a_number_stays_with_its_icon(tmp_path, icon):
    layouts = {
        tuple(row.strip("♥☖").replace("♥", "").replace("☖", "") for row in row_texts(pdf))
        for width in range(10, 20)
        for pdf in [set_in_box(tmp_path, f"Gain +1 {icon}.", width=width)]
    }
    assert layouts == {("Gain", "+1."), ("Gain+1.",)}


def test_a_glued_space_breaks_before_the_text_would_overflow(tmp_path):
    box = {"width": 14, "height": 9, "min_size": 10}
    assert row_texts(set_in_box(tmp_path, "no mmm ! go", **box)) == ["nommm", "!go"]
    assert row_texts(set_in_box(tmp_path, "no mmm ! go", **box | {"height": 20})) == ["no", "mmm!", "go"]


def test_a_glued_space_breaks_before_a_growing_box_would_run_into_another(tmp_path):
    below = 'template.u = { extends = "t", box.b = { text = "end", below = "a", bottom = 70, left = 5, size = 10 } }'
    deck = boxed(tmp_path, "no mmm ! go", below, width=14, height="auto", min_size=10)
    deck.write_text(deck.read_text().replace('template = "t"', 'template = "u"'))
    assert row_texts(build(deck, tmp_path, layout="single").read_bytes()) == ["nommm", "!go", "end"]


def test_kerning_that_widens_a_line_does_not_make_it_overflow(tmp_path):
    text, font = "(f) of? " * 4 + "f’", TTFont(SOURCE_SANS / "SourceSansPro-Regular.ttf")
    unkerned = sum(font["hmtx"][font.getBestCmap()[ord(character)]][0] for character in text) / 100
    assert letters(tmp_path, text)[-1].box[2] > LEFT + unkerned + 0.5
    chars = letters(tmp_path, text, width=unkerned / MM + 0.01, height=5, min_size=10)
    assert chars[-1].box[2] <= LEFT + unkerned


@pytest.mark.parametrize(
    "text", ["Each foe in **short** range takes two damage. ", "敵に火を与える", "כל אויב קרוב סופג נזק "]
)
def test_justified_rows_fill_the_box_but_for_the_last(tmp_path, text):
    *rows, last = (
        (min(char.box[0] for char in row), max(char.box[2] for char in row))
        for row in rows_of(set_in_box(tmp_path, text * 4, align="justify", width=45))
    )
    assert len(rows) > 1
    assert rows == [pytest.approx((LEFT, LEFT + 45 * MM), abs=1.6)] * len(rows)
    assert last[1] - last[0] < 42 * MM


def test_a_dagger_is_small_and_raised_unless_it_stands_alone(tmp_path):
    *_, two, dagger = letters(tmp_path, "STR + 2†")
    assert dagger.size < 0.75 * two.size
    assert dagger.box[3] < two.y - 1.5
    assert dagger.box[1] < two.box[1]
    assert letters(tmp_path, "†")[0].size == pytest.approx(10)


def test_tracking_parts_letters_and_ligatures_and_keeps_a_word_centred(tmp_path):
    plain, spaced = (letters(tmp_path, "HHH", align="center", tracking=tracking) for tracking in (0, 2))
    assert [b.x - a.x for a, b in zip(plain, spaced, strict=True)] == pytest.approx([-2, 0, 2], abs=0.02)
    assert all(b.x > a.x + 2 for a, b in pairwise(letters(tmp_path, "fft", tracking=2)))


def test_tracking_leaves_joined_letters_joined(tmp_path):
    assert ink_box(set_in_box(tmp_path, "سلم", tracking=3)) == ink_box(set_in_box(tmp_path, "سلم"))


def test_a_limit_on_lines_shrinks_the_text_and_then_is_an_error(tmp_path):
    text = "The Long and Winding Road Home"
    (row,) = rows_of(set_in_box(tmp_path, text, size=20, lines=1))
    assert 7 < row[0].size < 12
    assert [problem.kind for problem in problems(boxed(tmp_path, text * 3, lines=1))] == ["overflow"]


def test_struck_words_have_a_line_through_them_on_every_row(tmp_path):
    pdf = set_in_box(tmp_path, markup.styled([("l l ", 0), ("l l l l l l", markup.STRIKE)]), size=30, width=25)
    image = picture(pdf, dpi=144).convert("L")
    struck = [
        image.getpixel((2 * b.x - 6, 2 * (b.y - 0.28 * 30))) < 100 for row in rows_of(pdf) for _, b in pairwise(row)
    ]
    assert struck == [False, False, True, True, True, True]


@pytest.mark.parametrize("part", ["*a* ", "*א* b ", "(א", "1 ♥ ", "a\u0301", "\xada", "ก", "x" * 50])
def test_a_text_at_the_limit_is_shaped_in_proportion_to_its_length(tmp_path, monkeypatch, part):
    from deckgen.text.shaping import Shaper

    shaped, shape = [], Shaper.shape
    monkeypatch.setattr(Shaper, "shape", lambda self, text, *rest: shaped.append(text) or shape(self, text, *rest))
    found = problems(boxed(tmp_path, part * (limits.TEXT_CHARS // len(part))))
    assert [problem.kind for problem in found] == ["overflow"]
    assert sum(map(len, shaped)) < 3 * limits.TEXT_CHARS


def test_a_word_that_must_break_keeps_its_conjuncts_whole(tmp_path):
    for width in range(12, 20):
        deck = boxed(tmp_path, "क्षि" * 9, width=width, size=20, min_size=20)
        rows = row_texts(build(deck, tmp_path, layout="single", draft=True))
        assert len(rows) > 2 and [row for row in rows if row.endswith("्")] == []
