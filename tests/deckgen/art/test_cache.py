"""Drawings of rich SVGs are kept between builds, and nothing that happens to them does harm."""

import os
import shutil

import pytest
from PIL import Image
from printed import build, picture, refusal, run, write

from card_data.common import limits
from deckgen.art import cache

SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 4"><filter id="f"><feGaussianBlur stdDeviation=".1"/>
</filter><rect width="6" height="4" fill="{}" filter="url(#f)"/></svg>"""


@pytest.fixture
def built(tmp_path):
    """Builds a card in a fresh process, and gives its PDF."""
    write(tmp_path, '[[card]]\nname = "A"\nart = "a.svg"')
    write(tmp_path, SVG.format("red"), "a.svg")

    def build():
        env = {"DECKGEN_CACHE": str(tmp_path / "cache")}
        done = run("build", "deck.toml", "--layout", "single", cwd=tmp_path, env=env)
        assert (done.returncode, done.stderr) == (0, "")
        return (tmp_path / "output/deck.pdf").read_bytes()

    return build


def test_a_second_build_draws_nothing_and_a_changed_picture_is_drawn_again(tmp_path, built):
    first = built()
    kept = {path: path.stat().st_ino for path in (tmp_path / "cache/pictures").iterdir()}
    for path in kept:
        os.utime(path, (0, 0))
    assert built() == first
    assert {path: path.stat().st_ino for path in kept} == kept and any(path.stat().st_mtime for path in kept)
    write(tmp_path, SVG.format("blue"), "a.svg")
    assert picture(built()).getpixel((125, 175)) == pytest.approx((0, 0, 255), abs=4)


def test_a_damaged_or_deleted_cache_changes_nothing(tmp_path, built):
    first = built()
    for damage in (lambda data: data[:-9], lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:]):
        for path in (tmp_path / "cache/pictures").iterdir():
            path.write_bytes(damage(path.read_bytes()))
        assert built() == first
    shutil.rmtree(tmp_path / "cache")
    write(tmp_path, "a file where the folder should be", "cache")
    assert built() == first


def test_the_cache_keeps_to_its_limit_by_dropping_the_longest_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE", str(tmp_path))
    monkeypatch.setattr(limits, "CACHE_BYTES", 4500)
    theirs = write(tmp_path, "x" * 9000, "pictures/holiday.png")
    keys = [cache.key_of(bytes([number])) for number in range(5)]
    for number, key in enumerate(keys[:4]):
        cache.keep(key, bytes(1000))
        os.utime(tmp_path / f"pictures/{key}.picture", (number, number))
    assert cache.recall(keys[0])
    cache.keep(keys[4], bytes(1000))
    assert [bool(cache.recall(key)) for key in keys] == [True, False, True, True, True] and theirs.exists()


def test_a_photograph_that_is_saved_again_during_a_build_is_not_taken_for_the_old_one(tmp_path, monkeypatch):
    deck = write(tmp_path, '[[card]]\nname = "A"\nart = "a.png"')
    Image.new("RGB", (900, 600), "red").save(tmp_path / "a.png")

    def saved_meanwhile(path):
        Image.new("RGB", (900, 600), "blue").save(path)
        return path.read_bytes()

    with monkeypatch.context() as patch:
        patch.setattr("deckgen.art.files.read_bytes", saved_meanwhile)
        assert "changed while the cards were being made" in refusal(lambda: build(deck, tmp_path))
    assert picture(build(deck, tmp_path, layout="single")).getpixel((125, 130)) == pytest.approx((0, 0, 255), abs=4)
