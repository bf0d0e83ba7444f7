"""A Markdown table in a text prints as a table."""

import pytest
from printed import assert_safe, build, fronts, problems, read, write

BARRED = "Roll:\n| d4 | Result |\n|---|---|\n| 1 | Frog |\n| 2 | Newt |"
BARE = "Roll:\nd4 | Result\n--- | ---\n1 | Frog\n2 | Newt"
LABELLED = BARRED.replace("Roll:\n", "Roll: ")
WORDS = "Roll: d4 Result 1 Frog 2 Newt"


def deck(folder, text, keys=""):
    return write(folder, f"[[card]]\nname = 'Wand'\ntext = '''{text}'''\n{keys}")


def assert_columns(page):
    rows = page.chars[[char.text for char in page.chars].index("4") :]
    frog, newt, one, two = (next(char for char in rows if char.text == letter) for letter in "FN12")
    assert (frog.x, frog.y, two.x) == pytest.approx((newt.x, one.y, one.x), abs=0.01) and newt.y > frog.y
    assert WORDS in page.text and "|" not in page.text


@pytest.mark.parametrize("text", [BARRED, BARE, LABELLED])
def test_a_table_in_a_cell(tmp_path, text):
    source = write(tmp_path, f'Name,Text\nWand,"{text}"', "cards.csv")
    assert_columns(fronts(source, tmp_path)[0])
    assert [problem for problem in problems(source, "warning") if problem.kind != "columns"] == []


@pytest.mark.parametrize("template", ["classic", "plain", "prompt", "picture", "trading", "full-art", "spell"])
def test_a_table_under_any_template(tmp_path, template):
    source = deck(tmp_path, f"{BARRED}\nThen draw.", f"template = '{template}'")
    (page,) = fronts(source, tmp_path)
    assert_columns(page)
    assert_safe(page)
    assert "Newt Then draw." in page.text and problems(source, "warning") == []


def test_a_table_on_a_sheet(tmp_path):
    source = write(tmp_path, f"[[sheet]]\ntitle = 'Wands'\n[[sheet.block]]\ntext = '''{BARRED}'''")
    (page,) = read(build(source, tmp_path))
    assert WORDS in page.text and "|" not in page.text


def test_cells_take_markup_and_colons_align_them(tmp_path):
    (page,) = fronts(deck(tmp_path, "| Is | Pay |\n|--|--:|\n| **x** \\| y | 7 |\n| z | 1008 |"), tmp_path)
    x, seven, eight = (next(char for char in page.chars if char.text == letter) for letter in "x78")
    assert page.text == "Wand Is Pay x | y 7 z 1008" and "Bold" in x.font
    assert seven.x == pytest.approx(eight.x, abs=0.3)


def test_bars_with_no_rule_are_words(tmp_path):
    assert fronts(deck(tmp_path, "Hit | Miss\nWin | Lose"), tmp_path)[0].text == "Wand Hit | Miss Win | Lose"


def test_a_long_table_is_an_error_or_continues_under_its_header(tmp_path):
    rows = [f"{n} | Go on. Take {n} more." for n in range(100, 160)]
    text = "\n".join(["Die | Result", "--|--", *rows])
    assert [problem.kind for problem in problems(deck(tmp_path, text))] == ["overflow"]
    pages = fronts(deck(tmp_path, text, "overflow = 'continue'"), tmp_path)
    bodies = [page.text.split(" Die Result ")[1] for page in pages]
    assert len(pages) > 1 and " ".join(bodies) == " ".join(rows).replace(" |", "")


def test_a_table_that_is_too_wide_prints_a_line_for_each_row(tmp_path):
    heads = ["Familiarity", "Catastrophe", "Neighbourhood", "Wilderness", "Destination", "Remembrance"]
    source = deck(tmp_path, "\n".join([" | ".join(heads), "|".join(["--"] * 6), "Seen | 1 | 2 | 3 | 4 | 5"]))
    said = "; ".join(f"{head}: {cell}" for head, cell in zip(heads, ["Seen", *"12345"], strict=True))
    assert said in fronts(source, tmp_path)[0].text and not problems(source, "warning")
