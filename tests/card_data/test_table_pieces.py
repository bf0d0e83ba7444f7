"""The add-ons for the table, and `each` on a card or a sheet, read back from their PDFs."""

import pytest
from printed import build, fronts, read, write
from table_support import cli

import deckgen

HEROES = '[[fighter]]\nname = "Ōni *Red*"\nhealth = 14\nfortitude = 4\n[[fighter]]\nname = "Bo"'
FIGHT = """
system = "{system}"
party = "heroes.toml"
kit = "house.toml"
[[fighter]]
name = "Thug"
side = "gang"
count = 2
fortitude = 1
"""
HOUSE = 'extends = "{system}"\nrules.fighter.health = 13\n[condition.hexed]\ntest = -4\n'


def words(page):
    return " ".join(page.text.split())


def roster(folder, system, more=""):
    write(folder, HEROES, "heroes.toml")
    write(folder, HOUSE.format(system=system) + more, "house.toml")
    return write(folder, FIGHT.format(system=system), "fight.toml")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["fastdraw-table", "metatoy-table", "ki-table"])
def test_an_add_on_builds_with_no_warning_with_a_roster_or_without(name, paper):
    for cast in (None, name.removesuffix("-table").replace("ki", "metatoy")):
        assert deckgen.check(name, options=deckgen.Options(paper=paper, roster=cast)) == ()


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_each_of_the_party_has_a_sheet_as_the_last_fight_left_them(tmp_path, monkeypatch, system):
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "data"))
    path = roster(tmp_path, system)
    assert cli("fight", path, stdin="hurt oni 5\nki oni KRS\ntag oni hexed 3").status == 0
    build(f"{system}-table", tmp_path, roster=path)
    oni, bo, *others = map(words, read(tmp_path / f"out/{system}-table-sheets.pdf"))
    assert all(part in oni for part in ("Ōni *Red*", "Health: 9 of 14", "Ki: 3 of 4", "hexed (3)", "Hexed: −4"))
    assert ("Health: 13 of 13" in bo, any("Notes" in page for page in others)) == (True, False)


def test_standees_targets_and_foe_cards_share_the_fighters_numbers(tmp_path):
    path = roster(tmp_path, "fastdraw")

    def pieces(group):
        return [words(page) for page in fronts("fastdraw-table", tmp_path, roster=path, only=[group], players=3)]

    standees, targets, foes = pieces("standees"), pieces("targets"), pieces("foes")
    for number, name in enumerate(["Ōni *Red*", "Bo", "Thug1", "Thug2", ""], 1):
        assert standees[number - 1].startswith(f"{number} {name}".strip())
        assert [name in text and text.split()[0] == str(number) for text in targets].count(True) == 3
    assert (len(standees), len(targets), len(foes)) == (14, 27, 18)
    assert all(part in foes[1] for part in ("THUG2", "4", "Health 13")) and "GRANDMASTER" in foes[-1]


def test_target_cards_have_one_back(tmp_path):
    pages = read(build("fastdraw-table", tmp_path, roster="fastdraw", only=["targets"], layout="single"))
    assert len({page.text for page in pages[1::2]}) == 1 < len({page.text for page in pages[::2]})


def test_tokens_and_the_second_deck_follow_the_rosters_kit(tmp_path):
    path = roster(tmp_path, "fastdraw", '[[card]]\ncode = "RUN"\nname = "Ram"\ndamage = "9"')
    tokens = [words(page) for page in fronts("fastdraw-table", tmp_path, roster=path, only=["tokens"])]
    assert (tokens.count("Hexed"), tokens.count("Stunned")) == (3, 3)
    build("fastdraw-table", tmp_path, roster=path)
    assert "Ram 9†" in words(read(tmp_path / "out/fastdraw-table-sheets.pdf")[-1])
    usual, ours = (
        {page.text.split()[0] for page in fronts("fastdraw-armed", tmp_path, roster=r)} for r in (None, path)
    )
    assert ours == usual - {"RUN"}


def test_each_player_has_a_whole_summary_of_ki(tmp_path):
    pages = fronts("ki-table", tmp_path, players=3, only=["KSM"])
    assert [all(code in page.text for code in ("KRS", "KCB", "KSF")) for page in pages] == [True] * 3


@pytest.mark.parametrize("side", ["party", "law"])
def test_an_enemy_is_not_under_the_party_on_the_ki_sheet(tmp_path, side):
    cast = f'[[fighter]]\nname = "Ana"\nside = "{side}"\n[[fighter]]\nname = "Thug"\nside = "gang"\nfortitude = 2'
    build("ki", tmp_path, roster=write(tmp_path, cast, "roster.toml"))
    party, others = words(read(tmp_path / "out/ki-sheets.pdf")[0]).split("The others")
    assert ("Ana" in party, "Thug" in party, "Thug" in others) == (True, False, True)


def test_any_deck_may_have_a_card_for_each_fighter(tmp_path):
    deck = write(
        tmp_path, '[[card]]\nname = "Badge"\ntext = "{fighter.number} {fighter.name}"\neach = "others"\nblank = 6'
    )
    texts = [words(page) for page in fronts(deck, tmp_path, roster="metatoy")]
    assert texts == ["Badge 4 Orc", *(f"Badge {n + 4} Goblin{n}" for n in range(1, 5)), "Badge 9"]


def test_a_lists_columns_named_each_and_blank_are_fields(tmp_path):
    (page,) = fronts(write(tmp_path, "Name,Each,Blank\nRope,2 gp,no", "shop.csv"), tmp_path)
    assert "2 gp" in page.text
