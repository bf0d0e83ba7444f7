"""`build` asks at a terminal, and every command then goes by the answer."""

import json
import os
import re
import subprocess

import pytest
from editing import editor_in, eventually
from listed import LISTS, cards, questions, report, texts, xlsx
from printed import FIXTURES, run, write
from systems import PYTHON

import deckgen
from card_data.reading.lists.questions.answers import answers_path


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return write(tmp_path, (LISTS / "headerless-count/cards.csv").read_bytes(), "cards.csv")


@pytest.fixture
def answered(source):
    write(answers_path(source).parent, (FIXTURES / "answers-v1.json").read_bytes(), answers_path(source).name)
    return source


def at_terminal(typed, *arguments):
    master, slave = pytest.importorskip("pty").openpty()
    os.write(master, typed)
    status = subprocess.run([*PYTHON, "-m", "deckgen", *arguments], stdin=slave, stdout=slave, timeout=120).returncode
    said = os.read(master, 9999).decode()
    os.close(master)
    os.close(slave)
    assert status == 0
    return said


def test_it_asks_once_and_again_on_request(source, tmp_path):
    said = at_terminal(b"7\n2\n", "build", "cards.csv")
    assert ("2. Yes: 23 cards" in said, said.count("Type a number")) == (True, 2)
    saved, known = (
        json.loads(path.read_bytes())
        for path in (*(tmp_path / "home/answers").rglob("*.json"), FIXTURES / "answers-v1.json")
    )
    assert saved == known | {"list": os.path.realpath(source)}
    said = at_terminal(b"", "build", "cards.csv")
    assert ("Type a number" in said, "23 cards" in said) == (False, True)
    assert "Type a number" in at_terminal(b"\n", "build", "cards.csv", "--ask")
    assert (len(texts(source, tmp_path)), questions(source)) == (4, [])


@pytest.fixture
def book(source, tmp_path):
    foes = [["Name", "Text", "Pos x", "Sheet tint", "Notes"], ["Rat", "Bite.", 12, "pale", "weak"]]
    return xlsx(tmp_path / "book.xlsx", {"Foes": foes, "Loot": [["Name", "Worth"], ["Gem", 5]]})


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (b"\n", ["Rat POS X 12 SHEET TINT pale Bite."]),
        (b"2\n", ["Gem WORTH 5"]),
        (b"3-4\n", ["Rat Bite."]),
        (b"1, 2 3 - 4 8\n", ["Rat Bite.", "Gem WORTH 5"]),
        (b"-5-6 +7\n", ["Rat NOTES weak Bite."]),
        (b"10\n4-3\nall\n-1\n2 4\n1 3\n", ["Rat"]),
        (b"1-4 8 9\n", ["Rat Foes Bite.", "Gem WORTH 5 Loot"]),
        (b"side=3\nname=1\nart=3,4\nname=3 text=3\n3 Name = 6\n", ["pale NAME Rat"]),
        (b"3 back=4,6\n", ["Rat"]),
    ],
)
def test_sheets_and_columns_are_ticked_in_one_go(book, tmp_path, typed, printed):
    said = at_terminal(typed, "build", "book.xlsx")
    assert re.search(r"2\. \[ \] Loot +1 row, such as Gem", said)
    assert re.search(r"6\. \[x\] Sheet tint \(Foes\) +pale", said)
    assert (said.count("What belongs"), said.count("Your answer")) == (1, typed.count(b"\n"))
    assert (texts(book, tmp_path), questions(book)) == (printed, [])


def test_map_adds_to_what_was_ticked(book, tmp_path):
    at_terminal(b"3-4\n", "build", "book.xlsx")
    assert [texts(book, tmp_path, map=each) for each in ("keep=Notes", "skip=Text", "show=Name,Pos x")] == [
        ["Rat NOTES weak Bite."],
        ["Rat"],
        ["Rat POS X 12"],
    ]


def test_the_editor_prints_a_list_that_has_ticks(book):
    with editor_in(book.parent, book.name) as editor:
        assert editor.ask("question")["question"].startswith(("Which sheets", "What belongs"))
        assert "1 card on" in json.dumps(editor.order("cards")[1])


def test_a_pipe_builds_the_first_choice_and_prints_the_question_last(source, tmp_path):
    command = [*PYTHON, "-m", "deckgen", "build", source]
    said = subprocess.run(command, input=b"2\n", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True).stdout
    *earlier, last = said.splitlines()
    assert (b"4 cards" in earlier[-1], b"number of copies?" in last, b'--map "count=A"' in last) == (True, True, True)
    assert not (tmp_path / "home/answers").exists()


def test_every_command_goes_by_the_answer_and_says_so(answered, tmp_path):
    assert (len(texts(answered, tmp_path)), questions(answered)) == (23, [])
    assert "As you answered: count=A" in run("check", answered).stdout
    assert "As you answered" in str(deckgen.export("tts", answered, output=tmp_path / "tts").problems)
    assert cards(deckgen.new(tmp_path / "d", answered).outputs[0].path) == cards(answered)


@pytest.mark.parametrize("mapping", ["count=", "stats=A", "cost=A"])
def test_map_overrules_the_answer(answered, tmp_path, mapping):
    assert len(texts(answered, tmp_path, map=mapping)) == 4


def test_an_answer_about_one_sheet_is_not_used_for_another(source, tmp_path):
    rows = [["Bread", "Heal one.", 3], ["Rope", "Climb up.", 2]]
    book = xlsx(tmp_path / "book.xlsx", {"One": rows, "Two": rows})
    at_terminal(b"yes\n", "build", "book.xlsx", "--sheet", "Two")
    assert [len(texts(book, tmp_path, sheet=name)) for name in ("One", "Two")] == [2, 5]


def test_the_answer_outlasts_new_rows_but_not_new_columns(answered, tmp_path):
    answered.write_bytes(answered.read_bytes() + b"2,Cap,Keep dry\n")
    assert len(texts(answered, tmp_path)) == 25
    answered.write_bytes(b"".join(b"5," + line for line in answered.read_bytes().splitlines(keepends=True)))
    assert (len(texts(answered, tmp_path)), "columns have changed" in report(answered)) == (5, True)
    assert "number of copies" in questions(answered)[-1].message


@pytest.mark.parametrize("change", [(b'"format": 1', b'"format": 2'), (b"{", b""), (b"count=A", b"nonsense")])
def test_answers_that_cannot_be_read_are_named_and_can_be_forgotten(answered, tmp_path, change):
    path = answers_path(answered)
    path.write_bytes(path.read_bytes().replace(*change))
    assert (len(texts(answered, tmp_path)), "cannot be read" in report(answered)) == (4, True)
    assert (run("build", answered, "--ask").returncode, path.exists()) == (0, False)


def test_the_editor_shows_the_question_and_prints_by_the_answer(source):
    with editor_in(source.parent, source.name) as editor:
        assert "number of copies?" in editor.ask("question")["question"]
        assert eventually(lambda: "starts a new line" in json.dumps(editor.deck))
        assert "4 cards on" in json.dumps(editor.order("cards")[1])
    write(answers_path(source).parent, (FIXTURES / "answers-v1.json").read_bytes(), answers_path(source).name)
    with editor_in(source.parent, source.name) as editor:
        assert eventually(lambda: "As you answered" in json.dumps(editor.deck))
        assert "23 cards on" in json.dumps(editor.order("cards")[1])


def test_labels_are_asked_for_until_they_can_be_used_and_again_on_request(source, tmp_path):
    source.write_text("Ash,700,200\nElm,100,900\nOak,300,500\n")
    said = at_terminal(b"4=Luck\n2=Luck 3=luck\n2=Hit points 3=Luck\n", "build", "cards.csv")
    assert ("from 1 to 3" in said, "Two columns" in said) == (True, True)
    assert texts(source, tmp_path)[0] == "Ash HIT POINTS 700 LUCK 200"
    at_terminal(b"2=Wit -3\n", "build", "cards.csv", "--ask")
    assert texts(source, tmp_path)[0] == "Ash WIT 700"
