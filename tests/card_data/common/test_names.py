"""A file's name as people mistype it at a terminal, above all on Windows."""

import sys

import pytest
from printed import problems, run, write

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="Only Windows refuses this")
LIST = "Name,Text\nRope,Ten metres.\n"


@pytest.mark.parametrize(
    ("there", "typed", "fix"),
    [
        ("My cards.csv", "cards.csv", 'If you mean "My cards.csv", type it so, in double quotes.'),
        ("My cards.csv", "cards.csv'", 'If you mean "My cards.csv", type it so, in double quotes.'),
        ("cards.csv.csv", "cards.csv", "There is a cards.csv.csv, whose ending your computer may hide."),
        ("cards.csv", "cards", "There is a cards.csv, whose ending"),
        ("cards.csv.txt", "cards.csv", "Notepad adds .txt"),
        ("postcards.csv", "cards.csv", "Check the name."),
    ],
)
def test_the_file_that_was_meant_is_named(tmp_path, there, typed, fix):
    write(tmp_path, LIST, there)
    assert fix in run("check", typed, cwd=tmp_path).stdout


@on_windows
def test_a_list_that_another_program_holds_is_not_called_misnamed(tmp_path):
    import _winapi

    source = write(tmp_path, LIST, "cards.csv")
    handle = _winapi.CreateFile(str(source), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        (problem,) = problems(source)
    finally:
        _winapi.CloseHandle(handle)
    assert "open in another program" in problem.fix


@on_windows
def test_a_backslash_that_swallowed_its_closing_quote_is_explained(tmp_path):
    write(tmp_path, LIST, "cards.csv")
    said = run("build", "cards.csv", "-o", 'My cards"', cwd=tmp_path).stderr
    assert ("before a closing quote" in said, ".." in said) == (True, False)
