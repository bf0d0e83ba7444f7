"""A rich SVG is drawn in a process of its own: once, within limits, and no longer than the build wants it."""

import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import ImageStat
from printed import build, picture, problems, write

from card_data.common import limits
from deckgen.art.placing import place_icon
from deckgen.art.raster import pixels
from deckgen.art.svg.reading import read_svg
from deckgen.drawing.geometry import Rect

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">{}</svg>'
FILTERED = '<filter id="f">{}</filter><rect width="100" height="140" filter="url(#f)"/>'
ENDLESS = FILTERED.format('<feMorphology operator="dilate" radius="40"/>')
HUGE = (
    '<pattern id="p" width="10000" height="10000" patternUnits="userSpaceOnUse"><rect width="9" height="9"/></pattern>'
    '<rect width="99" height="99" fill="url(#p)"/>'
)
CARD = '[[card]]\nname = "Costly"\nart = "a.svg"\ntemplate = "t"\n'
OVER_ART = '[template.t.box]\np = { kind = "art", bleed = true }\nn = { text = "{name}" }\n'


def deck(folder, body, cards=CARD):
    write(folder, SVG.format(body), "a.svg")
    return write(folder, cards + OVER_ART)


@pytest.fixture
def children(monkeypatch):
    """Each process that is started."""
    started = []

    class Watched(subprocess.Popen):
        def __init__(self, *arguments, **keywords):
            super().__init__(*arguments, **keywords)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    return started


def test_a_slow_filter_is_refused_by_name_after_one_try(tmp_path, monkeypatch, children):
    monkeypatch.setattr(limits, "SVG_SECONDS", 1)
    (problem,) = problems(deck(tmp_path, ENDLESS + "<g/>"))
    assert (problem.card, problem.line) == ("Costly", 3)
    assert problem.message.startswith('"a.svg": Drawing it goes past the limit of 1 second')
    # A small drawing for the contrast check may have been quick enough.
    assert [bool(child.poll()) for child in children] in ([True], [False, True])


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS does not limit a process's memory")
def test_a_huge_pattern_is_refused_by_name(tmp_path):
    (problem,) = problems(deck(tmp_path, HUGE))
    assert problem.message == '"a.svg": Drawing it goes past the limit of 2,048 MiB of memory.'


def test_noise_is_drawn_once_for_every_card_and_crop_and_once_small_for_the_contrast_check(tmp_path, children):
    noise = FILTERED.format('<feTurbulence type="fractalNoise" baseFrequency=".3" numOctaves="2"/>')
    cards = CARD + CARD.replace("Costly", "Other") + 'color = "teal"\nart_fit = "contain"\n'
    source = deck(tmp_path, noise, cards)
    build(source, tmp_path, bleed="3mm")
    card = picture(build(source, tmp_path, layout="single")).crop((50, 150, 200, 300))
    assert min(ImageStat.Stat(card).stddev) > 4
    assert len(children) == 2


def test_a_script_needs_no_main_guard_and_a_decks_folder_is_not_imported_from(tmp_path):
    deck(tmp_path / "deck", FILTERED.format('<feFlood flood-opacity=".5"/>'))
    write(tmp_path, "raise SystemExit(9)", "deck/resvg_py.py")
    script = write(tmp_path, 'import deckgen\nprint("once")\ndeckgen.build("deck.toml")', "script.py")
    done = subprocess.run([sys.executable, script], cwd=tmp_path / "deck", capture_output=True, text=True, check=True)
    assert done.stdout == "once\n"
    assert picture(tmp_path / "deck/output/deck.pdf").getpixel((150, 300)) == pytest.approx((127,) * 3, abs=3)


@pytest.mark.skipif(sys.platform != "linux", reason="finds the child in /proc")
@pytest.mark.parametrize("cards", [CARD, '[[card]]\nart = "a.svg"\n'], ids=["in layout", "on a thread"])
def test_ctrl_c_stops_the_drawing(tmp_path, cards):
    def is_drawing(pid):
        stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return int(stat[1]) == process.pid and b"child.py" in Path(f"/proc/{pid}/cmdline").read_bytes()

    def drawers():
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                if is_drawing(pid):
                    yield pid

    # With no time limit to end it, only the signal can.
    start = (
        "from card_data.common import limits; limits.SVG_SECONDS = 100; from deckgen.cli.commands import main; main()"
    )
    command = [sys.executable, "-c", start, "build", deck(tmp_path, ENDLESS, cards), "-o", tmp_path / "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            while not (found := list(drawers())) and process.poll() is None:
                time.sleep(0.05)
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            _, said = process.communicate(timeout=30)
        finally:
            process.kill()
    assert said.strip().endswith(b"Stopped. Earlier files are as they were.")
    assert not Path(f"/proc/{found[0]}").exists()
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "style",
    ["g g g g g g g g g g rect{fill:red}", "*{" + "fill:red;" * 30_000 + "}"],
    ids=["a long selector", "many declarations"],
)
def test_a_style_sheet_that_would_take_hours_is_refused(tmp_path, style):
    (problem,) = problems(deck(tmp_path, f"<style>{style}</style>" + "<g>" * 60 + "<rect/>" + "</g>" * 60))
    assert problem.message.startswith('"a.svg": Its style sheet is past the limit')


def test_a_picture_gives_the_same_pixels_after_it_is_pickled():
    markup = SVG.format(FILTERED.format('<feFlood flood-color="currentColor"/>')).encode()
    placed = place_icon(read_svg(markup, "a.svg"), Rect(0, 0, 50, 70), (0, 128, 0))
    crop = pickle.loads(pickle.dumps(placed)).crop
    assert crop == placed.crop
    assert pixels(crop, 50, 70).getpixel((99, 99)) == pytest.approx((0, 128, 0), abs=2)
