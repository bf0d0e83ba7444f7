"""A PDF that a release printed still says which cards have changed since."""

import shutil
import sys
import zlib

import pikepdf
import pytest
from printed import FIXTURES, read, refusal, write

import deckgen

HARBOUR = FIXTURES / "release-0.1" / "reprint"
FORMAT_1 = ["duplex", "fronts", "fold", "single", "short"]


def since(folder, pdf, *changes):
    """The first word of each card that is printed, and the warnings."""
    shutil.copy(HARBOUR / "light.svg", folder)
    text = (HARBOUR / "deck.toml").read_text("utf-8")
    for before, after in changes:
        assert before in text
        text = text.replace(before, after)
    options = deckgen.Options(changed_since=pdf, layout="single")
    result = deckgen.build(write(folder, text), output=folder / "out", options=options)
    pages = [page for output in result.outputs for page in read(output.path)[::2]]
    names = [next(word for word in page.text.split() if word.isalpha()) for page in pages]
    return names, " ".join(map(str, result.problems))


@pytest.mark.parametrize("layout", FORMAT_1)
def test_format_1_is_compared_by_its_words_and_says_so(tmp_path, layout):
    names, said = since(tmp_path, HARBOUR / f"{layout}.pdf", ('"#5b3d91"', '"maroon"'))
    assert names == []
    assert "only its words were compared" in said and "colours" in said


@pytest.mark.parametrize("layout", FORMAT_1)
def test_format_1_finds_new_words_a_new_back_and_one_more_copy(tmp_path, layout):
    changes = [("speed = 4", "speed = 5"), ("count = 6", "count = 7"), ('"Weather"', '"Sky"')]
    names, _ = since(tmp_path, HARBOUR / f"{layout}.pdf", *changes)
    assert names == (["Ferry", "Net"] if layout == "fronts" else ["Ferry", "Storm", "Net"])


def test_a_reprint_after_format_1_remembers_every_card(tmp_path):
    change = ("**one** fish", "**two** fish")
    assert since(tmp_path, HARBOUR / "duplex.pdf", change)[0] == ["Gull", "Gull"]
    assert since(tmp_path, tmp_path / "out/deck-reprint.pdf", change) == ([], "")


def test_a_reprint_of_format_1_says_which_cards_it_cannot_vouch_for(tmp_path):
    names, said = since(tmp_path, HARBOUR / "reprint.pdf", ("Catch 2", "Catch 3"))
    assert names == ["Gull", "Gull", "Ferry", "Lighthouse", "Storm"]
    assert "11 cards printed before it" in said


def test_format_1_with_cards_of_another_size(tmp_path):
    names, said = since(tmp_path, HARBOUR / "duplex.pdf", ("[deck]", '[deck]\nsize = "tarot"'))
    assert len(names) == 11 and "none could be compared" in said


def test_format_2_is_compared_by_its_fingerprints(tmp_path):
    assert since(tmp_path, FIXTURES / "record-v2.pdf") == ([], "")
    assert since(tmp_path, FIXTURES / "record-v2.pdf", ('"#5b3d91"', '"maroon"')) == (["Storm"], "")


@pytest.mark.skipif(sys.platform != "linux", reason="macOS and Wine do not hold a process to a limit of memory")
def test_format_1_whose_drawing_unpacks_to_a_gigabyte_is_refused(tmp_path):
    packer = zlib.compressobj(9)
    start = packer.compress(b"q Q " * 2**18) + packer.flush(zlib.Z_FULL_FLUSH)
    mebibyte = packer.compress(b"q Q " * 2**18) + packer.flush(zlib.Z_FULL_FLUSH)
    with pikepdf.open(HARBOUR / "duplex.pdf") as pdf:
        pdf.pages[0].Contents.write(start + mebibyte * 1024, filter=pikepdf.Name.FlateDecode)
        pdf.save(tmp_path / "vast.pdf", stream_decode_level=pikepdf.StreamDecodeLevel.none)
    assert "past the limit" in refusal(lambda: since(tmp_path, tmp_path / "vast.pdf"))


def test_format_1_with_too_many_pages_is_refused(tmp_path):
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count 200001/Kids[%s]>>" % (b"3 0 R " * 200_001)]
    objects += [b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>", b"<</CardFaces0(a:b:1)>>"]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    pdf = write(tmp_path, b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R/Info 4 0 R>>\n%%EOF", "long.pdf")
    assert "200,000 pages" in refusal(lambda: since(tmp_path, pdf))


def test_format_3_knows_its_sheets(tmp_path):
    options = deckgen.Options(changed_since=FIXTURES / "record-v3.pdf")
    deck = write(tmp_path, (FIXTURES / "print/reprint-rules/d.toml").read_text("utf-8") + "[[sheet]]", "d.toml")
    (sheets,) = deckgen.build(deck, output=tmp_path, options=options).outputs
    assert "2 again" in sheets.summary
