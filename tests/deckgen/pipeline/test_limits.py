"""Decks from strangers, input past the limits, and a machine that fails."""

import errno
import os
import struct
import zipfile
import zlib
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from printed import build, make_font, problems, run, write
from systems import WINDOWS, capped, link, needs_caps

import deckgen
from card_data.common.console import describe

CARD = '[[card]]\nname = "A"\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7">{}</svg>'


@pytest.mark.parametrize(
    "text",
    [
        CARD + 'art = "../secret.png"',
        CARD + 'art = "{outside}/secret.png"',
        CARD + 'art = "link.png"',
        CARD + 'back.art = "..\\\\secret.png"',
        'icons.x = "../secret.png"\n' + CARD + 'icon = "x"',
        'deck.font = "../secret.ttf"\n' + CARD,
        'extends = "../secret.toml"',
        'rows = "../secret.csv"',
        'template.t.box.a = { kind = "art", art = "{pic}" }\n' + CARD + 'template = "t"\nfields.pic = "../secret.png"',
    ],
)
def test_a_deck_reads_outside_its_folder_only_if_allowed(tmp_path, text):
    Image.new("RGB", (900, 900)).save(tmp_path / "secret.png")
    make_font(tmp_path / "secret.ttf", "A")
    write(tmp_path, CARD, "secret.toml")
    write(tmp_path, "name\nA", "secret.csv")
    deck = write(tmp_path, text.replace("{outside}", tmp_path.as_posix()), "deck/deck.toml")
    if "link.png" in text:
        link(deck.parent / "link.png", tmp_path / "secret.png")
    (problem,) = problems(deck)
    assert "outside the deck's folder" in problem.message
    assert problems(deck, allow=[tmp_path]) == []


def test_a_rosters_kit_is_confined_too(tmp_path):
    Image.new("RGB", (900, 900)).save(tmp_path / "secret.png")
    write(tmp_path, 'extends = "fastdraw"\n[[card]]\ncode = "KIK"\nart = "../secret.png"', "got/house.toml")
    roster = write(tmp_path, 'kit = ["house.toml"]\n[[fighter]]\nname = "Ana"', "got/party.toml")
    assert ["outside" in problem.message for problem in problems("fastdraw", roster=roster)] == [True]
    assert problems("fastdraw", roster=roster, allow=[tmp_path]) == []


def test_cards_that_refer_to_each_other_are_worked_out_once(tmp_path):
    def card(n):
        parts = "".join(f"{{C{n - 1}.f{m}}}" for m in range(8)) * bool(n)
        return f'[[card]]\nname = "A"\ncode = "C{n}"\n' + "".join(f'fields.f{m} = "{parts}"\n' for m in range(8))

    assert problems(write(tmp_path, "".join(map(card, range(12))))) == []


@pytest.mark.parametrize(
    "svg",
    [
        SVG.format('<image href="../secret.png" width="5" height="7"/>'),
        SVG.format('<use href="other.svg#a"/>'),
        SVG.format('<image href="data:image/svg+xml;base64,AAAA"/>'),
        '<!DOCTYPE svg [<!ENTITY x SYSTEM "secret.txt">]>' + SVG.format("<text>&x;</text>"),
    ],
)
def test_an_svg_cannot_reach_outside_itself(tmp_path, svg):
    write(tmp_path, svg, "a.svg")
    (problem,) = problems(write(tmp_path, CARD + 'art = "a.svg"'))
    assert "outside itself" in problem.message or "entities" in problem.message


def huge_png(folder):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 50_000, 50_000, 8, 2, 0, 0, 0))
    write(
        folder, b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b""), "a.png"
    )
    return write(folder, CARD + 'art = "a.png"')


def zip_bomb(folder):
    with zipfile.ZipFile(folder / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 2**20))
    return folder / "a.xlsx"


def large_file(folder):
    with (folder / "a.toml").open("wb") as file:
        file.truncate(51 * 2**20)
    return folder / "a.toml"


def long_chain(folder):
    return [write(folder, f'extends = "{n - 1}.toml"' if n else CARD, f"{n}.toml") for n in range(13)][-1]


def svg_bomb(folder):
    groups = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(1, 10))
    write(folder, SVG.format('<rect id="g0"/>' + groups), "a.svg")
    return write(folder, CARD + 'art = "a.svg"')


def endless_filter(folder):
    write(folder, SVG.format('<filter id="f"><feTurbulence numOctaves="100000"/></filter>'), "a.svg")
    return write(folder, CARD + 'art = "a.svg"')


LAUGHS = "".join(f'fields.f{n} = "{f"{{f{n - 1}}}" * 10}"\n' for n in range(1, 15))
PAST = {
    "count": CARD + "count = 1000000000",
    "copies": (CARD + "count = 60000\n") * 2,
    "dice": 'extends = "metatoy"\n[[card]]\ncode = "UNA"\ndamage = "100000000d20"',
    "text": CARD + f'text = "{"a " * 10_001}"',
    "nesting": "a = " + "[" * 30 + "]" * 30,
    "deep nesting": "a = " + "[" * 9000 + "]" * 9000,
    "digits": CARD + "count = " + "9" * 9000,
    "fields that grow": CARD + f'text = "{{f14}}"\nfields.f0 = "ha"\n{LAUGHS}',
    "a field that is itself": CARD + 'text = "{text}"',
    "a cycle": 'extends = "deck.toml"',
    "pixels": huge_png,
    "a workbook": zip_bomb,
    "a file": large_file,
    "extends": long_chain,
    "an svg": svg_bomb,
    "a filter": endless_filter,
}


@pytest.mark.parametrize("deck", PAST.values(), ids=PAST)
def test_input_past_a_limit_is_refused_and_the_limit_named(tmp_path, deck):
    found = problems(deck(tmp_path) if callable(deck) else write(tmp_path, deck))
    assert found
    assert all("limit" in problem.message or "cycle" in problem.message for problem in found)


def test_54000_cards_build(tmp_path):
    deck = write(tmp_path, "".join(f'[[card]]\nname = "C{n}"\ncount = 100\n' for n in range(540)))
    with pikepdf.open(build(deck, tmp_path, layout="fronts")) as pdf:
        assert len(pdf.pages) == 6000


def earlier_build(folder):
    deckgen.build("ki", output=folder, options=deckgen.Options(players=1))
    return contents(folder)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@needs_caps
def test_a_disk_that_fills_up_gives_one_line_and_keeps_earlier_files(tmp_path):
    before = earlier_build(tmp_path)
    done = run("build", "ki", "-o", tmp_path, preexec_fn=capped("FSIZE", 9000), env={"PYTHONDONTWRITEBYTECODE": "1"})
    (line,) = [line for line in done.stderr.splitlines() if "%" not in line]
    assert (done.returncode, "ki.pdf" in line, contents(tmp_path)) == (1, True, before)


@pytest.mark.skipif(WINDOWS, reason="there, a file is really held open, in test_provenance.py")
@pytest.mark.parametrize(
    ("code", "said"), [(errno.EACCES, "close it"), (errno.EROFS, "folder"), (errno.ENOSPC, "space")]
)
def test_a_file_that_cannot_be_replaced_stops_all_the_others(tmp_path, monkeypatch, code, said):
    before, real_open = earlier_build(tmp_path), Path.open

    def held(path, mode="r", *rest, **keywords):
        if path.name == "ki-sheets.pdf" and "+" in mode:
            raise OSError(code, os.strerror(code))
        return real_open(path, mode, *rest, **keywords)

    monkeypatch.setattr(Path, "open", held)
    with pytest.raises(OSError, match=r"ki-sheets\.pdf") as caught:
        deckgen.build("ki", output=tmp_path)
    assert said in describe(caught.value)
    assert contents(tmp_path) == before


def test_an_output_folder_that_is_a_file(tmp_path):
    done = run("build", "ki", "-o", write(tmp_path, "mine", "file"))
    assert (done.returncode, "Traceback" in done.stderr, (tmp_path / "file").read_text()) == (2, False, "mine")


@pytest.mark.parametrize(
    ("start", "each", "count", "words"),
    [
        (CARD, '[keyword.k#]\ntext = "a"\n', 1001, "limit of 1,000 keywords"),
        (f'system = "turns"\n{CARD}code = "HIT"\n[rules.fighter]\n', "s# = 1\n", 101, "limit of 100 entries"),
    ],
)
def test_too_many_of_a_kind_are_refused_by_their_limit(tmp_path, start, each, count, words):
    deck = write(tmp_path, start + "".join(each.replace("#", str(n)) for n in range(count)))
    assert words in problems(deck)[0].message
