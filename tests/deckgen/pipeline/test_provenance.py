"""A command never replaces or deletes a file that the same source did not make."""

import io
import threading
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from printed import read, refusal, run, write
from systems import needs_windows

import deckgen
from card_data.common.files import write_files

COMMANDS = {
    "cards.pdf": deckgen.build,
    "cards-preview.png": deckgen.preview,
    "cards-box.pdf": deckgen.box,
    "cards-print-and-play.zip": deckgen.pack,
    "cards-png/cards.csv": lambda source: deckgen.export("png", source, dpi=30),
    "cards-drivethru.pdf": lambda source: deckgen.export("drivethru", source),
    "cards-tts/cards.json": lambda source: deckgen.export("tts", source),
    "cards-cut/cards-cut-1.svg": lambda source: deckgen.export("cut", source),
    "cards-cut/cards-cut-1.dxf": lambda source: deckgen.export("cut", source),
}


@pytest.fixture(autouse=True)
def _two_lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "name\nAsh", "a/cards.csv")
    write(tmp_path, "name\nBirch", "b/cards.csv")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(action):
    before = contents()
    said = refusal(action)
    assert contents() == before
    return said


@pytest.mark.parametrize("name", COMMANDS)
def test_neither_the_users_own_file_nor_another_decks_is_replaced(name):
    command, own = COMMANDS[name], write(Path("output"), "name,text\nMine,all mine", name)
    assert f"{own}: error: This file was not made by deckgen" in refused(lambda: command("a/cards.csv"))
    own.unlink()
    command("a/cards.csv")
    assert f"made from {Path('a/cards.csv').resolve()}" in refused(lambda: command("b/cards.csv"))


def test_a_deck_replaces_its_own_output_however_it_is_named(tmp_path, monkeypatch):
    deckgen.build("a/cards.csv")
    write(tmp_path, "name\nAspen", "a/cards.csv")
    monkeypatch.chdir("a")
    assert "Aspen" in read(deckgen.build("cards.csv", output=tmp_path / "output").outputs[0].path)[0].text


def test_once_the_other_decks_file_is_gone_its_place_is_free():
    deckgen.build("a/cards.csv").outputs[0].path.unlink()
    assert "Birch" in read(deckgen.build("b/cards.csv").outputs[0].path)[0].text


def test_a_toml_deck_goes_on_from_its_list_but_a_house_kit_is_not_the_built_in_one(tmp_path):
    deckgen.build("a/cards.csv", "ki")
    assert deckgen.build(write(tmp_path, 'rows = "cards.csv"', "a/cards.toml")).outputs
    write(tmp_path, 'extends = "ki"', "ki.toml")
    assert "made from ki" in refused(lambda: deckgen.build("ki.toml"))


@pytest.mark.parametrize("how", ["saved anew", "added to"])
def test_a_pdf_with_someones_notes_in_it_is_theirs(how):
    path = deckgen.build("a/cards.csv").outputs[0].path
    if how == "added to":
        path.write_bytes(path.read_bytes() + b"9 0 obj <</Subtype /Text>> endobj\ntrailer <<>>\n%%EOF\n")
    else:
        pikepdf.open(io.BytesIO(path.read_bytes())).save(path)
    assert "changed since" in refused(lambda: deckgen.build("a/cards.csv"))


def test_a_retouched_picture_is_neither_replaced_nor_swept_away(tmp_path):
    deckgen.export("png", "a/cards.csv", dpi=30)
    front, back = (tmp_path / f"output/cards-png/{side}s/001-Ash-{side}.png" for side in ("front", "back"))
    Image.new("RGB", (9, 9)).save(front)
    assert front.name in refused(lambda: deckgen.export("png", "a/cards.csv", dpi=30))
    write(tmp_path, "name\nAspen", "a/cards.csv")
    deckgen.export("png", "a/cards.csv", dpi=30)
    assert (front.exists(), back.exists()) == (True, False)


def test_the_command_refuses_with_a_fix(tmp_path):
    write(tmp_path, "name\nAsh", "rules.csv")
    mine = write(tmp_path, "%PDF-1.4 my rules", "rules.pdf")
    done = run("build", "rules.csv", "-o", ".")
    assert (done.returncode, "Move or delete" in done.stderr, mine.read_text()) == (2, True, "%PDF-1.4 my rules")


@needs_windows
def test_a_file_that_is_read_for_a_moment_is_still_replaced(tmp_path):
    path = write(tmp_path, "old", "cards.csv")
    with path.open() as reader:
        threading.Timer(0.3, reader.close).start()
        write_files({path: b"new"})
    assert path.read_text() == "new"


@needs_windows
@pytest.mark.parametrize("sharing", [1, 3, 7], ids=["to read", "to write", "to delete"])
def test_a_pdf_that_is_open_in_a_viewer_keeps_all_the_earlier_files(sharing):
    import _winapi

    deckgen.build("ki")
    before = contents()
    handle = _winapi.CreateFile("output/ki-sheets.pdf", _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        done = run("build", "ki", "--paper", "letter")
    finally:
        _winapi.CloseHandle(handle)
    assert (done.returncode, "ki-sheets.pdf" in done.stderr, "close it" in done.stderr) == (1, True, True)
    assert contents() == before
    assert run("build", "ki", "--paper", "letter").returncode == 0
