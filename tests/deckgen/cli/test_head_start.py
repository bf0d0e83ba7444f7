"""What the command starts early on other cores never changes a result."""

import random
import threading
import zlib

from PIL import Image
from printed import picture, run, write

import deckgen
from deckgen.art import early
from deckgen.cli.head_start import head_start


def on_cores(cores, *arguments, folder):
    done = run("build", *arguments, "--paper", "a4", "-o", folder / "out", env={"DECKGEN_CORES": str(cores)})
    return done.returncode, done.stdout, done.stderr, [path.read_bytes() for path in sorted(folder.glob("out/*"))]


def noise(path, mode="RGB", seed=0, **options):
    Image.frombytes("RGBA", (900, 600), random.Random(seed).randbytes(2_160_000)).convert(mode).save(path, **options)


def test_pngs_of_every_kind_give_the_same_pdf_and_the_same_errors(tmp_path):
    turned = Image.Exif()
    turned[0x0112] = 6
    noise(tmp_path / "turned.png", exif=turned)
    noise(tmp_path / "jpeg.png", format="JPEG")
    for mode in ("RGBA", "P", "L"):
        noise(tmp_path / f"{mode}.png", mode)
    names = ["turned", "RGBA", "jpeg", "P", "L", "turned"]
    cards = "".join(
        f'[[card]]\nname = "A"\nart = "{name}.png"\nart_focus = "0% {n}0%"\n' for n, name in enumerate(names)
    )
    deck = write(tmp_path, cards)
    alone = on_cores(1, deck, folder=tmp_path)
    assert (alone[0], on_cores(2, deck, folder=tmp_path)) == (0, alone)
    (tmp_path / "turned.png").write_bytes((tmp_path / "turned.png").read_bytes()[:9000])
    alone = on_cores(1, deck, folder=tmp_path)
    assert ("damaged" in alone[2], on_cores(2, deck, folder=tmp_path)) == (True, alone)


def test_a_png_whose_only_flaw_is_its_last_checksum_still_prints(tmp_path):
    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    pixels = zlib.compress((b"\0" + b"\x80" * 900) * 900)
    header = chunk(b"IHDR", (900).to_bytes(4) * 2 + bytes([8, 0, 0, 0, 0]))
    chunks = [header, chunk(b"IDAT", pixels[:-4]), chunk(b"IDAT", bytes(4)), chunk(b"IEND", b"")]
    (tmp_path / "grey.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    deck = write(tmp_path, '[[card]]\nart = "grey.png"')
    pdf = on_cores(2, deck, "--layout", "single", folder=tmp_path)[3][0]
    assert picture(pdf).convert("L").getpixel((100, 100)) == 128


def test_only_a_decks_own_unchanged_pictures_are_handed_over(tmp_path, monkeypatch):
    deck = write(tmp_path, '[[card]]\nart = "../outside.png"\n[[card]]\nart = "own.png"', "deck/deck.toml")
    outside, own = tmp_path / "outside.png", tmp_path / "deck/own.png"
    noise(outside)
    noise(own, seed=1)
    monkeypatch.setenv("DECKGEN_CORES", "2")
    before = set(threading.enumerate())
    with head_start([str(deck)]):
        for thread in set(threading.enumerate()) - before:
            thread.join()
        assert early.take(outside.read_bytes()) is None
        assert early.take(own.read_bytes() + b" ") is None
        assert early.take(own.read_bytes()).tobytes() == Image.open(own).tobytes()


def test_a_large_deck_is_the_same_from_the_command_and_from_python(tmp_path):
    rng = random.Random(2)
    texts = (" ".join(rng.choices(["foe", "office", "wound", "two", "fire"], k=45)) for _ in range(700))
    deck = write(tmp_path, "".join(f'[[card]]\nname = "C{n}"\ntext = "{text}"\n' for n, text in enumerate(texts)))
    whole = deckgen.build(deck, output=tmp_path / "python").outputs[0].path.read_bytes()
    assert on_cores(3, deck, folder=tmp_path)[3] == [whole]
