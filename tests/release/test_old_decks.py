"""A deck that was written for a release prints as it did, though ready-made templates have taken more names."""

import pytest
from printed import fronts, read, write

import deckgen


@pytest.mark.parametrize("name", ["token", "spell", "trading", "mat", "box-front", "sheet-band"])
def test_a_decks_own_template_keeps_its_name_and_stays_on_its_cards(tmp_path, name):
    text = f'deck.name = "Harbour"\ntemplate.{name}.box.words.text = "Mine: {{name}}"\n'
    text += f'[[card]]\nname = "Gull"\ntemplate = "{name}"\n[[sheet]]\ntitle = "Tides"\nblock = [{{ text = "Sail." }}]'
    deck = write(tmp_path, text)
    assert [page.text for page in fronts(deck, tmp_path)] == ["Mine: Gull"]
    assert sorted(read(tmp_path / "out/deck-sheets.pdf")[0].text.split()) == ["Sail.", "Tides"]
    (box,) = read(deckgen.box(deck, output=tmp_path).outputs[0].path)
    assert "Mine: Harbour" not in box.text and "Harbour" in box.text


@pytest.mark.parametrize("header", ["Version", "Revision", "Released"])
def test_a_list_keeps_the_stamp_that_a_release_printed(tmp_path, header):
    (page,) = fronts(write(tmp_path, f"Name,Text,{header}\nFire,Burn a foe.,1.2\n", "cards.csv"), tmp_path)
    assert "1.2" in page.text
