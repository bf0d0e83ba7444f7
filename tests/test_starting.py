"""A deck may be a download, with Python files beside it. Nothing that is started runs them."""

import os
import re
import subprocess
import sys

import pytest
from printed import ROOT, write

TRAPS = [
    "random",
    "json",
    "typing",
    "re",
    "pickle",
    "subprocess",
    "typer",
    "pydantic",
    "sitecustomize",
    "multiprocessing",
]
GRADIENT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><linearGradient id="g"><stop stop-color="red"/>'
GRADIENT += '<stop offset="1"/></linearGradient><rect width="5" height="7" fill="url(#g)"/></svg>'


@pytest.mark.parametrize("start", [["-P", "-m"], ["-m"]], ids=["as documented", "without -P"])
def test_python_files_beside_a_deck_are_not_run(tmp_path, start):
    for name in TRAPS:
        write(tmp_path, f"open({str(tmp_path / 'ran')!r}, 'a').write('{name} ')", f"{name}.py")
    write(tmp_path, GRADIENT, "a.svg")
    write(tmp_path, '[[card]]\nname = "A"\nart = "a.svg"', "art.toml")
    write(tmp_path, "name\n" + "".join(f"C{n}\n" for n in range(2000)), "large.csv")
    for command in (
        "deckgen build art.toml large.csv --layout fronts",
        "deckgen build art.toml --changed-since output/art.pdf",
        "resolve KIK7 DEF4",
        "resolve simulate fastdraw --fights 600",
    ):
        done = subprocess.run([sys.executable, *start, *command.split()], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr
    assert not (tmp_path / "ran").exists(), (tmp_path / "ran").read_text()


def test_the_manual_starts_nothing_with_the_current_folder_on_the_path():
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")))
    assert re.findall(r"(?<!-P) -m (?:deckgen|resolve)", manual) == []


def test_what_is_redirected_is_utf_8(tmp_path):
    write(tmp_path, "name\nA", "Łucja.csv")
    write(tmp_path, '[[fighter]]\nname = "Łucja"\n[[fighter]]\nname = "Bo"', "two.toml")
    env = {key: value for key, value in os.environ.items() if key not in ("PYTHONIOENCODING", "PYTHONUTF8")}
    for command in (["deckgen", "build", "Łucja.csv"], ["resolve", "KIK7", "DEF4", "--roster", "two.toml"]):
        done = subprocess.run([sys.executable, "-P", "-m", *command], cwd=tmp_path, env=env, capture_output=True)
        assert "Łucja".encode() in done.stdout
