"""A list that is also open in a second editor, or in a spreadsheet program."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest
from editing import editor_in
from printed import fronts, write


def test_two_editors_lose_no_change(tmp_path):
    source = write(tmp_path, "Name,Text\n" + "".join(f"C{n},old\n" for n in range(60)), "game/c.csv")

    def type_into(editor, numbers):
        subjects = {n: editor.about(f"C{n}") for n in numbers}
        key = next(key for key, field in editor.fields(subjects[numbers[0]]).items() if field["value"] == "old")
        return [editor.attempt(subject, key, f"new {n}", "old").status for n, subject in subjects.items()]

    with (
        editor_in(source.parent, "c.csv") as one,
        editor_in(source.parent, "c.csv") as other,
        ThreadPoolExecutor() as pool,
    ):
        answers = list(pool.map(type_into, (one, other), (range(30), range(30, 60))))
    assert answers == [[200] * 30] * 2
    assert source.read_text().splitlines()[1:] == [f"C{n},new {n}" for n in range(60)]


def test_what_a_spreadsheet_would_work_out_is_saved_as_text_and_prints_as_typed(tmp_path):
    source = write(tmp_path, "Name,Text\nAsh,old\n", "game/c.csv")
    saved = {"=1+1": "'=1+1", "+2 to hit": "'+2 to hit", "1/4": "'1/4", "'=1": "''=1", "a;=1": "a;'=1", "-2": "-2"}
    with editor_in(source.parent, "c.csv") as editor:
        subject = editor.about("Ash")
        key = next(key for key, field in editor.fields(subject).items() if field["value"] == "old")
        for typed, cell in saved.items():
            editor.set(subject, key, typed)
            assert list(csv.reader(source.read_text().splitlines()))[1] == ["Ash", cell]
            assert (editor.fields(subject)[key]["value"], fronts(source, tmp_path)[0].text) == (typed, f"Ash {typed}")


@pytest.mark.parametrize(("what", "is_made"), [("cards", True), ("mpc", False), ("png", False), ("box", False)])
def test_a_draft_is_only_of_the_sheets_that_it_was_asked_for(tmp_path, what, is_made):
    source = write(tmp_path, f'[[card]]\nname = "Long"\ntext = "{"word " * 2000}"', "game/d.toml")
    with editor_in(source.parent, "d.toml") as editor:
        assert bool(editor.order(what, draft=True)[1]["files"]) == is_made
