"""The example game builds whole, with no warning."""

import re
import shutil
import zipfile
from collections import Counter

import pytest
from printed import MM, ROOT, images, read
from translated import pseudo, translated

import deckgen

FOLDER = ROOT / "examples" / "gloamwater"
GAME = FOLDER / "gloamwater.toml"


def test_every_piece_is_printed_as_vectors(tmp_path):
    result = deckgen.build(GAME, output=tmp_path, options=deckgen.Options(layout="single"))
    assert result.problems == ()
    pieces, rules = (output.path for output in result.outputs)
    widths = Counter(round(page.size[0] / MM, 1) for page in read(pieces))
    assert [widths[width] // 2 for width in (63.5, 20, 30, 40)] == [60, 36, 1, 12]
    assert images(pieces) == []
    first, second = read(rules)
    assert "limp home" in first.text and "Dusk Chaser" in second.text


@pytest.mark.parametrize("options", [{"paper": "letter"}, {"ink": "low"}])
def test_it_is_clean_for_other_printers(options):
    assert deckgen.check(GAME, options=deckgen.Options(**options)) == ()


def test_its_box(tmp_path):
    result = deckgen.box(GAME, output=tmp_path)
    assert result.problems == () and "serpents" in read(result.outputs[0].path)[0].text


def test_its_pack_credits_the_icons_that_it_uses(tmp_path):
    result = deckgen.pack(GAME, output=tmp_path)
    assert result.problems == ()
    text = " ".join(page.text for page in read(zipfile.ZipFile(result.outputs[0].path).read("Read-me-first.pdf")))
    assert "Pictogrammers" in text and "RPG Awesome" not in text


def test_an_edition_of_it_keeps_no_word(tmp_path):
    game = shutil.copytree(FOLDER, tmp_path / "game") / GAME.name
    translated(game, pseudo, "uk")
    options = deckgen.Options(language="uk", layout="single", draft=True)
    result = deckgen.build(game, output=tmp_path, options=options)
    assert {problem.kind for problem in result.problems} <= {"overflow", "pages"}
    pages = [page for output in result.outputs for page in read(output.path)]
    assert re.findall("[A-Za-z]+", " ".join(page.text for page in pages)) == []
