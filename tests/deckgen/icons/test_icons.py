"""Icons by name: the packs, a deck's own folders, the search, and the credit."""

import re
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from printed import build, ink, picture, problems, run, write
from systems import link

from card_data.common import limits
from card_data.common.errors import InputError
from deckgen.authoring.icon_search import find_icons
from deckgen.icons.library import IconLibrary
from deckgen.icons.search import _related
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.proof import proofs

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="10" height="10"/></svg>'
ALONE = """
{top}
[template.alone.box]
icon = {{ kind = "icon", width = 40, height = 40, color = "black" }}
[[card]]
name = "A"
template = "alone"
icon = "{icon}"
"""


def drawn(folder, icon, top=""):
    """The 40 mm square that the icon is given."""
    page = picture(build(write(folder, ALONE.format(icon=icon, top=top)), folder, layout="single"), dpi=50.8)
    left, upper = (page.width - 80) // 2, (page.height - 80) // 2
    return page.crop((left + 1, upper + 1, left + 79, upper + 79))


def same(one, other):
    return ImageChops.difference(one, other).getbbox() is None


def ink_of_list(folder, icon):
    cards = write(folder, f"Name,Icon,Text\nA,{icon},Run.\n", "cards.csv")
    return ink(picture(build(cards, folder, layout="single"), dpi=30))


def faults(folder, icon, top=""):
    return problems(write(folder, ALONE.format(icon=icon, top=top)))


def test_there_are_thousands_and_each_name_finds_its_own():
    library = IconLibrary()
    names = library.names()
    assert len(names) > 7900
    assert len({library.find(name) for name in names}) == len(names)


def test_an_icon_is_upright_and_fills_its_box(tmp_path):
    triangle = drawn(tmp_path, "mdi/triangle")
    assert ink(triangle.crop((0, 39, 78, 78))) > 2 * ink(triangle.crop((0, 0, 78, 39)))
    assert ink(drawn(tmp_path, "mdi/square")) > 0.85
    assert 0.1 < ink(drawn(tmp_path, "mdi/circle-outline")) < 0.4  # its hole is a hole


@pytest.mark.parametrize("spelling", ["Wizard Hat", "wizard_hat", "mdi:wizard-hat", "mdi-wizard-hat", "MDI/wizard-hat"])
def test_a_name_may_be_spelt_as_people_find_it(tmp_path, spelling):
    assert same(drawn(tmp_path, spelling), drawn(tmp_path, "wizard-hat"))


def test_a_built_in_name_keeps_its_picture(tmp_path):
    own = write(tmp_path, IconLibrary().find("sword").svg(), "copy.svg")
    write(tmp_path, SQUARE, "icons/sword.svg")
    assert same(drawn(tmp_path, "sword"), drawn(tmp_path, own.name))
    assert not same(drawn(tmp_path, "sword"), drawn(tmp_path, "mdi/sword"))
    assert ink(drawn(tmp_path, "icons/sword")) > 0.98


def test_they_serve_in_text_costs_backs_and_sheets(tmp_path):
    deck = """
    deck = { back = { icon = "hydra" } }
    sheet = [{ icon = "castle", block = [{ text = "{icon:rpg/anvil}" }] }]
    card = [{ name = "A", cost = "2{icon:snowflake}", text = "Slay a {icon:dragon}." }]
    """
    assert problems(write(tmp_path, deck)) == []
    assert len(problems(write(tmp_path, re.sub("hydra|castle|anvil|snowflake|dragon", r"zq\g<0>zq", deck)))) == 5


def test_a_named_folder_is_a_set_that_comes_first(tmp_path):
    write(tmp_path, SQUARE, "art/Set/lorc/Big Rock.svg")
    write(tmp_path, SQUARE, "art/Set/heart.svg")
    for name in ("big-rock", "mine/big-rock", "mine/lorc/big_rock", "heart"):
        assert ink(drawn(tmp_path, name, 'icons = { mine = "art/set" }')) > 0.98


def test_a_spreadsheet_has_the_icons_beside_it(tmp_path):
    write(tmp_path, SQUARE, "icons/glorp.svg")
    assert ink_of_list(tmp_path, "glorp") > ink_of_list(tmp_path, "") + 0.05


def test_a_spreadsheet_has_the_icons_of_the_packs(tmp_path):
    assert ink_of_list(tmp_path, "Wizard Hat") > ink_of_list(tmp_path, "") + 0.03


def test_a_missing_folder_is_not_replaced_by_a_pack(tmp_path):
    fault = faults(tmp_path, "castle", 'icons = { mine = "nowhere" }')[0]
    assert '"nowhere"' in fault.message


def test_a_folder_outside_the_decks_is_refused(tmp_path):
    write(tmp_path, SQUARE, "secret/plans.svg")
    found = faults(tmp_path / "deck", "plan", 'icons = { mine = "../secret" }')
    assert "outside" in found[0].message and "plans" not in str(found)
    (fault,) = problems(tmp_path / "deck" / "deck.toml", allow=[tmp_path / "secret"])
    assert fault.fix.startswith('Did you mean "plans"')


def test_a_link_out_of_the_folder_is_refused(tmp_path):
    secret = write(tmp_path, SQUARE, "secret.svg")
    (tmp_path / "deck" / "icons").mkdir(parents=True)
    link(tmp_path / "deck" / "icons" / "glorp.svg", secret)
    assert "outside" in faults(tmp_path / "deck", "glorp")[0].message


def test_a_folder_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ICON_FILES", 2)
    for name in "abc":
        write(tmp_path, SQUARE, f"set/{name}.svg")
    assert "limit" in faults(tmp_path, "a", 'icons = { mine = "set" }')[0].message


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("swrod", "sword"), ("haert", "heart"), ("dragons", "dragon"), ("hat-wizard", "wizard-hat"), ("mana", "drop")],
)
def test_a_wrong_name_gets_a_short_suggestion(tmp_path, typed, meant):
    (fault,) = faults(tmp_path, typed)
    assert f'"{meant}"' in fault.fix and len(fault.fix) < 140 and fault.line


def test_the_search_puts_the_plainest_first():
    assert find_icons("sword").names[0] == "sword"
    assert {"sword-cross", "broadsword", "crossed-swords"} <= set(find_icons("Swords").names)
    assert find_icons("fire shield").names[0] == "fire-shield"
    assert "heart" in find_icons("healing").names
    with pytest.raises(InputError, match="No icon"):
        find_icons("zzqzzq")


def test_every_related_name_is_an_icon():
    assert {name for names in _related().values() for name in names} - set(IconLibrary().names()) == set()


def test_the_command_lists_them_and_draws_them(tmp_path):
    done = run("icons", "dragon", "--picture", cwd=tmp_path)
    assert done.returncode == 0 and {"dragon", "dragon-wing"} <= set(done.stdout.split())
    assert ink(Image.open(tmp_path / "output" / "icons-dragon.png")) > 0.03


@pytest.mark.parametrize(("icon", "credited"), [("sword", []), ("castle", ["Apache"]), ("hydra", ["Open Font"])])
def test_only_a_pack_that_is_used_is_credited(tmp_path, icon, credited):
    (proof,) = proofs([write(tmp_path, ALONE.format(icon=icon, top=""))], Options(), read_press(Options()))
    assert re.findall("Apache|Open Font", " ".join(proof.layout.assets.icons.credits())) == credited


def test_no_pack_is_read_for_a_built_in_icon(tmp_path):
    script = (
        "import sys, deckgen; opened = []\n"
        "sys.addaudithook(lambda event, given: opened.append(str(given[0])) if event == 'open' else None)\n"
        "for deck in sys.argv[1:]: deckgen.check(deck); print(any('glyphmap' in name for name in opened))"
    )
    decks = [write(tmp_path, ALONE.format(icon=icon, top=""), f"{icon}.toml") for icon in ("sword", "castle")]
    said = subprocess.run([sys.executable, "-c", script, *decks], capture_output=True, text=True, check=True)
    assert said.stdout.split() == ["False", "True"]
