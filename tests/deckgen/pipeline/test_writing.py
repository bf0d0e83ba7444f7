"""Where files are written: never through a link out of the deck's folder, and with no litter."""

import os
import subprocess
import sys

import pytest
import systems
from printed import problems, refusal, write

import deckgen

CARD = '[[card]]\nname = "A"\n'


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def downloaded(tmp_path, monkeypatch):
    """A deck's folder, which is the working folder, and a folder of the user's own beside it."""
    write(tmp_path, CARD, "game/d.toml")
    for name in ("d.pdf", "001-A-front.png", "002-Photo.png", "fronts/002-Photo.png"):
        write(tmp_path, "precious", f"own/{name}")
    monkeypatch.chdir(tmp_path / "game")
    return tmp_path / "own"


def link(path, target):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    systems.link(path, target)


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("output", lambda: deckgen.build("d.toml")),
        ("output", lambda: deckgen.build("ki")),
        ("output", lambda: deckgen.calibrate()),
        ("output", lambda: deckgen.box("d.toml")),
        ("print", lambda: deckgen.build("d.toml", output="print/a4")),
        ("print", lambda: deckgen.pack("d.toml", output="../game/print")),
        ("output/d-png", lambda: deckgen.export("png", "d.toml")),
        ("output/d-png/fronts", lambda: deckgen.export("png", "d.toml")),
        ("output/d-tts", lambda: deckgen.export("tts", "d.toml")),
    ],
)
def test_a_link_that_came_with_a_deck_leads_nothing_outside(downloaded, path, command):
    link(path, downloaded)
    if path.endswith("fronts"):
        write(downloaded.parent, "fronts/002-Photo.png", "game/output/d-png/cards.csv")
    before = contents(downloaded)
    assert "link" in refusal(command)
    assert contents(downloaded) == before


def test_a_link_in_the_place_of_a_file_is_not_written_through(downloaded):
    link("output/d.pdf", downloaded / "d.pdf")
    assert "not replaced" in refusal(lambda: deckgen.build("d.toml"))
    assert (downloaded / "d.pdf").read_text() == "precious"


@pytest.mark.parametrize("name", ["deck.toml", "deck.csv"])
def test_a_deck_that_is_a_link_out_of_its_folder_is_refused(downloaded, name):
    link(name, write(downloaded, CARD if "toml" in name else "name\nA", name))
    link("near.toml", "d.toml")
    assert "link out of its folder" in refusal(lambda: deckgen.build(name))
    assert problems("near.toml") == problems(name, allow=[downloaded]) == []


def test_the_users_own_links_and_folders_work(downloaded):
    (downloaded / "d.pdf").unlink()
    link(downloaded.parent / "shortcut", downloaded)
    link(downloaded.parent / "games", downloaded.parent / "game")
    for source, output in (("d.toml", "../shortcut"), ("d.toml", "../own"), ("../games/d.toml", "../games/output")):
        assert deckgen.build(source, output=output).outputs[0].path.read_bytes().startswith(b"%PDF")


def test_what_a_killed_build_left_is_swept_and_a_running_one_is_left_alone(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    names = [f".{ended.pid}-0.part", f".{os.getpid()}-900000.part", f".{os.getpid()}-900001.part", "film.part"]
    for name in names:
        write(tmp_path, "half", f"out/{name}")
    for name in names[2:]:
        os.utime(tmp_path / "out" / name, (0, 0))
    deckgen.build(write(tmp_path, CARD), output=tmp_path / "out")
    assert set(os.listdir(tmp_path / "out")) == {"deck.pdf", names[1], "film.part"}
