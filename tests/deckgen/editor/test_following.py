"""The editor follows the files that a deck uses, and makes from them what the commands make."""

import io
import subprocess
import sys
import zipfile

import pypdfium2
import pytest
from editing import DECK, eventually, png
from PIL import Image


def test_a_picture_is_drawn_when_it_arrives_and_when_it_changes(editor):
    editor.open({"a.toml": '[[card]]\nart = "scans/one.png"\n'})
    card = editor.card("scans/one.png")

    def middle():
        front = editor.ask("card", card=card)["fronts"][0]
        image = Image.open(io.BytesIO(editor.server.ask(f"/api/picture?name={front['picture']}&pixels=100").body))
        return tuple(round(value / 255) for value in image.getpixel((50, 70)))

    assert eventually(lambda: editor.deck["troubled"]) == {str(card): "error"}
    (editor.folder / "scans").mkdir()
    for color, seen in (("red", (1, 0, 0)), ("blue", (0, 0, 1))):
        (editor.folder / "scans" / "one.png").write_bytes(png(color, (750, 1050)))
        eventually(lambda seen=seen: middle() == seen)


def test_a_deck_that_is_broken_from_the_start_opens_once_it_is_mended(editor):
    path = editor.open({"a.toml": DECK + "oops\n"})
    assert (editor.deck["cards"], editor.deck["broken"][0]["place"]) == ([], "a.toml, line 20")
    path.write_text(DECK)
    assert len(eventually(lambda: editor.deck["cards"])) == 3
    path.unlink()
    eventually(lambda: editor.deck["broken"])
    assert len(editor.deck["cards"]) == 3


@pytest.mark.parametrize(
    ("what", "ending"),
    [
        ("pack", ".pdf"),
        ("tts", ".json"),
        ("cut", ".dxf"),
        ("mpc", ".png"),
        ("gamecrafter", ".png"),
        ("drivethru", ""),
        ("box", ""),
    ],
)
def test_each_kind_of_order_gives_one_download(editor, what, ending):
    editor.open({"a.toml": DECK + "count = 10\n", "json.py": "raise SystemExit('a file of the deck was run')"})
    job, made = editor.order(what, bleed="1mm", paper="letter")
    assert len(made["files"]) == 1, made
    data = editor.server.ask(f"/api/download?job={job}").body
    if ending:
        assert any(name.endswith(ending) for name in zipfile.ZipFile(io.BytesIO(data)).namelist())
    else:
        inches = (2.75, 3.75) if what == "drivethru" else (8.5, 11)
        assert sorted(pypdfium2.PdfDocument(data)[0].get_size()) == pytest.approx([72 * side for side in inches])
    assert (editor.folder / "output").exists() == (what == "tts")


def test_a_source_that_is_missing_is_refused_in_the_terminal(tmp_path):
    command = [sys.executable, "-m", "deckgen", "edit", "relics.toml", "--no-browser"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("relics.toml: error: Cannot read it")
