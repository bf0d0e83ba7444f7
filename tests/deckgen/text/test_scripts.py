"""Every script is shaped, ordered, kept in its box, and copied back as it was typed."""

import shutil
import subprocess
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lettering import LEFT, TOP, boxed, ink_box, letters, row_texts, rows_of, set_in_box
from PIL import ImageOps
from printed import MM, build, picture, read, run, write

import deckgen

SAMPLES = {
    "ar": "يتلقى كل عدو قريب ضررا ولا يمكنه الحركة",
    "ar-EG": "بِسَيْفٍ وَدِرْعٍ نُقَاتِلُ",
    "fa": "هر دشمن نزدیک آسیب می‌بیند",
    "he": "כל אויב קרוב סופג נזק ואינו יכול לזוז",
    "hi": "किसी भी स्थिति में शत्रु को क्षति होती है",
    "bn": "প্রতিটি কাছের শত্রু ক্ষতি পায়",
    "ta": "ஒவ்வொரு எதிரியும் சேதம் பெறுகிறார்",
    "te": "ప్రతి శత్రువు నష్టం పొందుతాడు",
    "th": "ศัตรูทุกตัวที่อยู่ใกล้ ได้รับความเสียหาย น้ำ ปู่",
    "km": "សត្រូវទាំងអស់ ទទួលរងការខូចខាត",
    "my": "ရန်သူတိုင်းသည် ထိခိုက်မှုရရှိသည်",
    "am": "እያንዳንዱ ጠላት ጉዳት ይደርስበታል",
    "ka": "ყველა მტერი იღებს ზიანს",
    "zh": "每个附近的敌人 受到伤害，不能移动。",
    "ja": "近くの敵すべてに 「ダメージ」を与える。",
    "ko": "가까운 모든 적은 피해를 받습니다",
    "en": "Wary officers raise the fjord’s waffle†",
}


def unspaced(text):
    kept = (c for c in text if not c.isspace() and c not in "\u202a\u202b\u202c")
    return unicodedata.normalize("NFC", "".join(kept))


@pytest.mark.parametrize("language", SAMPLES)
def test_text_comes_back_from_pdfium(tmp_path, language):
    page = read(set_in_box(tmp_path, SAMPLES[language], language=language, width=40))[0]
    assert unspaced("".join(char.text for char in page.chars)) == unspaced(SAMPLES[language])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
@pytest.mark.parametrize("language", SAMPLES)
def test_text_comes_back_from_poppler(tmp_path, language):
    pdf = set_in_box(tmp_path, SAMPLES[language], language=language, width=40)
    done = subprocess.run(
        ["pdftotext", "-l", "1", "-enc", "UTF-8", "-", "-"], input=pdf, capture_output=True, check=True
    )
    assert (unspaced(done.stdout.decode()), done.stderr) == (unspaced(SAMPLES[language]), b"")


@st.composite
def texts(draw):
    languages = draw(st.lists(st.sampled_from(list(SAMPLES)), min_size=1, max_size=2))
    words = [word for language in languages for word in SAMPLES[language].split()] + ["+3", "(2d6)", "☖", "♥"]
    marked = st.builds(lambda word, mark: mark + word + mark, st.sampled_from(words), st.sampled_from(["", "", "**"]))
    return " ".join(draw(st.lists(marked, min_size=1, max_size=draw(st.sampled_from([3, 20, 60])))))


@settings(max_examples=100)
@given(
    text=texts(),
    width=st.integers(8, 53),
    height=st.integers(4, 78),
    align=st.sampled_from(["left", "center", "right", "justify"]),
    valign=st.sampled_from(["top", "middle", "bottom"]),
)
def test_in_every_script_each_word_is_inside_its_box_or_the_build_names_the_card(
    tmp_path_factory, text, width, height, align, valign
):
    folder = tmp_path_factory.mktemp("scripts")
    try:
        pdf = set_in_box(folder, text, width=width, height=height, align=align, valign=valign, size=12)
    except deckgen.InputError as error:
        assert {(problem.kind, problem.card) for problem in error.problems} == {("overflow", "N")}
        return
    left, top, right, bottom = ink_box(pdf)
    # A letter's side bearing may be a little less than nothing, and a pixel is half a point.
    assert min(left - LEFT, LEFT + width * MM - right) > -1.2
    assert min(top - TOP, TOP + height * MM - bottom) > -0.6
    copied = "".join(char.text for char in read(pdf)[0].chars)
    # PDFium mirrors the brackets of a right-to-left row once more.
    assert sorted(unspaced(copied).replace(")", "(")) == sorted(unspaced(text.replace("*", "").replace(")", "(")))


def gaps(pdf):
    """How many columns with no ink lie within the text."""
    dark = ImageOps.invert(picture(pdf, dpi=200).convert("L"))
    return dark.crop(dark.getbbox()).getprojection()[0].count(0)


def test_arabic_letters_join_even_across_a_change_of_style(tmp_path):
    assert gaps(set_in_box(tmp_path, "سلم", size=30)) == gaps(set_in_box(tmp_path, "س**لم**", size=30)) == 0
    assert gaps(set_in_box(tmp_path, "س\u200cل\u200cم", size=30)) > 0


def test_devanagari_puts_the_short_i_before_its_consonant(tmp_path):
    def stem(text):
        """Whether a full upright stroke stands at the very left."""
        dark = ImageOps.invert(picture(set_in_box(tmp_path, text, size=40), dpi=72).convert("L"))
        dark = dark.crop(dark.getbbox())
        return any(dark.crop((x, dark.height // 2, x + 1, dark.height)).getextrema()[0] > 128 for x in range(8))

    assert (stem("टि"), stem("टी")) == (True, False)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("אב +3 גד", "דג+3בא"),
        ("אב −2 גד 4+ הו", "וה4+דג−2בא"),
        ("אב STR + 2† גד", "דגSTR+2†בא"),
        ("אב 2d6+1 גד.", ".דג2d6+1בא"),
        ("אב Fire Ball, גד!", "!דג,FireBallבא"),
        ("Say אב גד to him.", "Sayדגבאtohim."),
        ("אב ל-3 גד", "דג3-לבא"),
        ("אב \u2066A גד B\u2069 הו זח", "חזוהAדגBבא"),
        ("دو +3 در", "رد+3ود"),
    ],
)
def test_mixed_directions_are_ordered_as_a_reader_expects(tmp_path, text, seen):
    assert "".join(char.text for char in sorted(letters(tmp_path, text), key=lambda char: char.x)) == seen


def test_brackets_open_toward_their_words(tmp_path):
    def lean(text):
        """Which way the leftmost glyph's tips point."""
        dark = ImageOps.invert(picture(set_in_box(tmp_path, text, size=40)).convert("L"))
        dark = dark.crop(dark.getbbox())
        return dark.crop((0, dark.height - 3, 15, dark.height)).getbbox()[0] > 3

    assert (lean("(אב)"), lean(")אב(")) == (True, False)


def test_right_to_left_rows_start_at_the_right_with_their_bullets(tmp_path):
    first, second = rows_of(set_in_box(tmp_path, "- " + "אבג " * 14))
    bullet = max(first, key=lambda char: char.x)
    assert (bullet.text, bullet.box[2]) == ("•", pytest.approx(LEFT + 53 * MM, abs=1))
    edges = [max(char.box[2] for char in row if char.text != "•") for row in (first, second)]
    assert edges[0] == pytest.approx(edges[1], abs=0.01)
    assert edges[0] < bullet.box[0]


def test_english_on_a_right_to_left_card_keeps_its_full_stop(tmp_path):
    chars = sorted(letters(tmp_path, "Go on.", language="he"), key=lambda char: char.x)
    assert "".join(char.text for char in chars) == "Goon."


@pytest.mark.parametrize(
    ("language", "region"), [("ja", "jp"), ("ko", "kr"), ("zh", "sc"), ("zh-TW", "tc"), ("zh-HK", "hk")]
)
def test_the_language_picks_the_han_forms(tmp_path, language, region):
    assert f"CJK{region}" in letters(tmp_path, "直", language=language)[0].font


def test_japanese_and_chinese_forms_differ(tmp_path):
    one, other = (picture(set_in_box(tmp_path, "直", language=language)).tobytes() for language in ("ja", "zh"))
    assert one != other


@pytest.mark.parametrize(("text", "region"), [("敵を倒す", "jp"), ("敌人受伤", "sc"), ("敵人這個", "tc"), ("적", "kr")])
def test_with_no_language_the_whole_deck_decides_the_han_forms(tmp_path, text, region):
    page = read(build(write(tmp_path, f"name,text\n直,\nB,{text}\n", "deck.csv"), tmp_path, layout="single"))[0]
    assert f"CJK{region}" in page.chars[0].font


def test_thai_breaks_between_words(tmp_path):
    words = ["ศัตรู", "ทุก", "ตัว", "ไม่", "สามารถ", "เดิน", "ได้"]
    ends = {"".join(words[:count]) for count in range(len(words) + 1)}
    for width in (17, 21, 26):
        rows = row_texts(set_in_box(tmp_path, "".join(words), width=width, min_size=10))
        assert len(rows) > 1
        assert {"".join(rows[:count]) for count in range(len(rows) + 1)} <= ends


def test_korean_breaks_at_spaces_and_within_a_word_only_if_it_must(tmp_path):
    assert row_texts(set_in_box(tmp_path, "가까운 모든적은 피해를", width=20)) == ["가까운", "모든적은", "피해를"]
    assert row_texts(set_in_box(tmp_path, "가나다라마바사아", width=15, min_size=10)) == ["가나다라", "마바사아"]


@pytest.mark.parametrize("width", range(15, 32, 4))
def test_japanese_keeps_stops_brackets_and_numbers_with_their_words(tmp_path, width):
    rows = row_texts(set_in_box(tmp_path, "敵に+12点、「ショック」を与える。" * 3, width=width))
    assert not any(row[0] in "、。」ョッ12" or row[-1] in "「+" for row in rows)
    assert all(len(row) >= width * MM // 10 - 3 for row in rows[:-1])


@pytest.mark.parametrize("width", [18, 22, 25, 29])
def test_a_number_in_wide_figures_is_not_broken(tmp_path, width):
    rows = row_texts(set_in_box(tmp_path, "敵に５００の傷と１２０点" * 2, width=width))
    assert not any(row[0] in "０２" for row in rows)


def test_capitals_follow_the_language(tmp_path):
    assert row_texts(set_in_box(tmp_path, "iz ılık", language="tr", caps=True)) == ["İZILIK"]
    assert row_texts(set_in_box(tmp_path, "ξίφος", language="el", caps=True)) == ["ΞΙΦΟΣ"]


def test_the_same_deck_gives_the_same_bytes_in_another_process(tmp_path):
    deck = boxed(tmp_path, " ".join(text.split()[0] for text in SAMPLES.values()) + " 🎲 ☖")
    done = run("build", deck, "-o", tmp_path / "other", env={"PYTHONHASHSEED": "7", "LANG": "sr_RS.UTF-8"})
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "other/deck.pdf").read_bytes() == build(deck, tmp_path).read_bytes()
