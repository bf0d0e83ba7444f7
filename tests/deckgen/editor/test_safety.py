"""The editor stays inside its folder, checks what it is given, and leaves whole files however it is stopped."""

import http.client
import os
import random
import threading
import tomllib
from contextlib import suppress

import pytest
from editing import DECK, editor_in, png
from systems import link

from card_data.common import limits

KILLS = min(100, 2 * int(os.environ.get("FUZZ_SCALE", "1")))
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><path d="M0 0h9v9z"/></svg>'


def test_every_route_needs_the_token(editor):
    for path in ("/", "/events", "/api/deck", "/api/picture", "/static/0/main.js"):
        assert editor.server.ask(path, token="").status == 401
    assert editor.server.ask("/api/undo").status == 400  # nothing is changed by a GET


def test_what_is_too_long_or_too_large_is_no_fault_of_the_server(editor):
    editor.open({"relics.toml": DECK})
    assert editor.post("open", name="x" * 5000).status == 422
    assert "limit of 20,000 characters" in editor.post("search", words="x" * 20_001).json["error"]
    picture = editor.ask("card", card=editor.card("Rope"))["back"]["picture"]
    assert editor.post("picture", name=picture, pixels=10**400).status == 200


def test_nothing_outside_the_folder_is_opened_or_shown(editor, tmp_path):
    (tmp_path / "secret.toml").write_text(DECK)
    (tmp_path / "secret.png").write_bytes(png())
    editor.open({"relics.toml": DECK})
    for name in ("secret.toml", "secret.png"):
        link(editor.folder / name, tmp_path / name)
    for name in (str(tmp_path / "secret.toml"), f"../{tmp_path.name}/secret.toml", f"{editor.folder.name}/secret.toml"):
        assert editor.post("open", name=name).status == 422
        assert editor.post("art", name=name.replace(".toml", ".png")).status == 422
    assert editor.post("art", name="secret.png").status == 422
    assert editor.ask("gallery") == []
    assert not [deck for deck in editor.ask("start")["decks"] if "secret" in deck["path"]]


def test_no_write_goes_through_a_link_that_leads_out(editor, tmp_path):
    path = editor.open({"relics.toml": DECK})
    rope = editor.about("Rope")
    link(editor.folder / "art", tmp_path)
    assert editor.upload("a.png", png()).status == 422
    assert editor.upload("a.png", png(), "drop", folder=f"{editor.folder.name}/art").status == 422
    path.rename(tmp_path / "moved.toml")
    link(path, tmp_path / "moved.toml")
    assert editor.attempt(rope, "cost", "2").status == 409
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("moved.toml", DECK)]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.png", b"<html>"), ("a.png", png()[:900]), ("a.exe", png()), ("a.svg", b"<svg"), ("a.toml", b"x = 1")],
    ids=["no picture", "cut short", "another ending", "broken SVG", "TOML"],
)
def test_an_upload_that_is_no_picture_leaves_nothing_behind(editor, name, data):
    editor.open({"relics.toml": DECK})
    before = set(editor.root.rglob("*"))
    assert editor.upload(name, data).status == 422
    assert editor.upload(name, data, "drop", words="new").status == 422
    assert editor.upload("a.xlsx", data, "drop", words="new").status == 422
    assert set(editor.root.rglob("*")) == before


def test_an_upload_has_a_limit_a_safe_name_and_replaces_nothing(editor):
    editor.open({"relics.toml": DECK})
    assert editor.server.ask("/api/upload", b"", **{"Content-Length": str(limits.FILE_BYTES + 1)}).status == 413
    given = [("../../a.png", png()), ("C:\\x\\a.png", png("blue")), ("a.png", png()), ("con.png", png())]
    names = [editor.upload(*each).json["name"] for each in given]
    assert names == ["art/a.png", "art/a-2.png", "art/a.png", "art/_con.png"]
    assert (editor.folder / "art/a.png").read_bytes() == png()


def test_an_svg_reaches_the_browser_only_as_pixels(editor):
    editor.open({"relics.toml": DECK})
    picture = editor.ask("art", name=editor.upload("a.svg", SVG).json["name"])["picture"]
    answer = editor.server.ask(f"/api/picture?name={picture}")
    assert (answer.headers["content-type"], answer.body[:2]) == ("image/jpeg", b"\xff\xd8")


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_kill_leaves_the_last_answered_change_or_the_next(tmp_path, seed):
    path, padding = tmp_path / "relics.toml", "# padding\n" * 5000
    path.write_text(DECK + padding)
    answered = 1
    with editor_in(tmp_path, path.name) as editor, suppress(OSError, http.client.HTTPException):
        rope = editor.about("Rope")
        threading.Timer(random.Random(seed).uniform(0.05, 0.4), editor.server.process.kill).start()
        while True:
            assert editor.attempt(rope, "cost", str(answered + 1), was=str(answered)).status == 200
            answered += 1
    cost = tomllib.loads(path.read_text())["card"][1]["cost"]
    assert cost in (answered, answered + 1)
    assert path.read_text() == DECK.replace("cost = 1", f"cost = {cost}") + padding
