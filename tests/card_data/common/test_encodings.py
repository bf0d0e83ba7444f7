"""Files in the encodings that Excel and Notepad save in."""

import shutil

import pytest
from printed import FIXTURES, fronts, problems, write
from table_support import cli

FOLDER = FIXTURES / "encodings"
LISTS = {
    "mac_roman": ("mac-roman", "Épée", "It’s a café — naïve."),
    "cp1255": ("Windows-1255", "לוחם", "נקודות"),
    "cp1257": ("Windows-1257", "žalos", "Gydo sąjungininką."),
    "cp1250-b": ("Windows-1250", "Łucznik", "Zadaje 2 obrażenia"),
    "cp1254": ("Windows-1254", "Kılıç", "Düşmana 2 hasar verir."),
    "czech": ("Windows-1250", "Název", "Zruš příští útok."),
}


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", LISTS)
def test_a_list_prints_its_own_letters_and_the_report_shows_a_word(tmp_path, name):
    encoding, word, phrase = LISTS[name]
    source = shutil.copy(FOLDER / f"{name}.csv", tmp_path)
    assert phrase in " ".join(page.text for page in fronts(source, tmp_path))
    (told,) = (problem.message for problem in problems(source, "warning") if problem.kind == "encoding")
    assert f'{encoding}: "{word}"' in told


def test_a_roster_is_read_and_reported_too():
    run = cli("fight", FOLDER / "roster.toml", "--json", stdin="status")
    assert list(run.json["fighters"]) == ["Łucja", "Bo"]
    assert 'Windows-1250: "Łucja"' in run.err


def test_a_pipe_is_read_and_reported_too():
    run = cli("fight", "--json", stdin="add Łucja\r\nadd Żaneta\r\nnote może się bronić".encode("cp1250"))
    assert list(run.json["fighters"]) == ["Łucja", "Żaneta"]
    assert 'Windows-1250: "Łucja"' in run.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_only_utf_8_goes_unmentioned(tmp_path, encoding):
    deck = write(tmp_path, '[[card]]\r\nname = "Épée"\r\ntext = "Très légère."\r\n'.encode(encoding))
    assert fronts(deck, tmp_path)[0].text == "Épée Très légère."
    told = [(problem.line, '"Épée"' in problem.message) for problem in problems(deck, "warning")]
    assert told == ([] if encoding.startswith("utf-8") else [(2, True)])


@pytest.mark.parametrize("start", ["# coding: cp1251", "# <meta charset='koi8-r'> +ADw- ~{x~}"])
def test_utf_8_is_never_taken_for_something_else(tmp_path, start):
    assert fronts(write(tmp_path, f'{start}\n[[card]]\nname = "Fée"'), tmp_path)[0].text == "Fée"


def test_an_accent_far_into_a_file_counts(tmp_path):
    text = "# plain words\n" * 30_000 + '[[card]]\nname = "Épée"\ntext = "Très légère, et déjà prête."'
    assert fronts(write(tmp_path, text.encode("cp1252")), tmp_path)[0].text == "Épée Très légère, et déjà prête."
