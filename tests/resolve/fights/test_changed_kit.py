"""A campaign whose kit is edited: nothing that a saved hero holds is lost or changed in silence."""

import re
from pathlib import Path

import pytest
from hosted import hosted
from own_games import KEEP
from table_support import cli, write

MORE = """
[rules.classes]
knight = { health = "9", rest = "1d8" }
[condition.cursed]
test = -2
[[card]]
code = "POT"
name = "Potion"
kind = "help"
item = true
heal = 3
"""
GROWN = [
    "add Ana brawn=4 knows=FLM class=knight",
    "set ana guard 12+agility",
    "set ana agility 3",
    "give ana POT 2",
    "give ana rope",
    "tag ana cursed",
    "set ana mana 1",
]
NAMES = [
    ("brawn", "might"),
    ("agility", "speed"),
    ("mana", "magic"),
    ("cursed", "hexed"),
    ("POT", "ELX"),
    ("FLM", "FIR"),
    ("knight", "paladin"),
]


@pytest.fixture(autouse=True)
def _campaign():
    write("keep.toml", KEEP + MORE)
    assert cli("party", "band.toml", "new", "keep.toml").status == 0
    write("fight.toml", 'party = "band.toml"\n[[fighter]]\nname = "Orc"\n')
    party(*GROWN)


def party(*lines):
    run = cli("party", "band.toml", stdin="\n".join([*lines, "status"]))
    assert run.status == 0, run.err
    return " ".join(run.out[run.out.rindex("Hero  ") :].split())


def edit(old, new, file="keep.toml"):
    text = Path(file).read_text("utf-8")
    assert old in text
    write(file, text.replace(old, new))


def refusal(*arguments):
    run = cli(*arguments, stdin="status")
    assert run.status == 2
    return run.err


@pytest.mark.parametrize(("old", "new"), NAMES)
def test_a_new_name_is_asked_about_and_the_value_goes_with_it(old, new):
    before, story = party(), cli("recap", "band.toml").out
    edit(old, new)
    assert f"rename {old} " in refusal("fight", "fight.toml")
    assert f'"{old}"' in refusal("party", "band.toml", "rest", "long")
    party(f"rename {old} {new}", "undo")
    assert f'"{old}"' in refusal("simulate", "fight.toml")
    assert party("redo").lower() == re.sub(rf"\b{old}\b", new, before.lower())
    assert cli("fight", "fight.toml", stdin="status").status == 0
    assert cli("recap", "band.toml").out == story


def test_to_take_the_edit_back_is_an_answer_too():
    before = party()
    edit("brawn", "might")
    refusal("party", "band.toml", "give", "ana", "gold")
    edit("might", "brawn")
    assert party() == before


def test_a_stat_that_is_gone_waits_in_case_it_comes_back():
    edit("brawn", "might")
    assert "Might 2" in party("remove brawn", "give ana gold")
    edit("might", "brawn")
    assert "Brawn 4" in party()


@pytest.mark.parametrize(("old", "new"), NAMES)
def test_what_is_gone_for_good_is_asked_about_once(old, new):
    edit(old, new)
    assert not re.search(rf"(?i)\b{old}\b", party(f"remove {old}", "hurt ana 1"))
    assert not cli("fight", "fight.toml", stdin="status").err


def test_a_half_typed_or_harmful_answer_changes_nothing():
    edit("brawn", "might")
    assert "Use one of: might" in refusal("party", "band.toml", "rename", "brawn")
    assert "written over" in refusal("party", "band.toml", "rename", "brawn", "agility")
    assert "Might 4" in party("rename brawn to might")
    refusal("party", "band.toml", "rename", "brawn", "might")


def test_a_hero_of_the_file_keeps_what_was_raised_and_used():
    write("band.toml", 'kit = "keep.toml"\n[[fighter]]\nname = "Bo"\nbrawn = 3\nitems = { POT = 3 }\n')
    party("set bo brawn 5", "take bo POT")
    edit("brawn", "might")
    edit("POT", "ELX")
    edit("brawn = 3", "", "band.toml")
    assert "Write ELX there first" in refusal("party", "band.toml", "rename", "POT", "ELX")
    edit("POT", "ELX", "band.toml")
    bo = party("rename brawn might", "rename pot elx").partition("Bo:")[2].partition("Ana:")[0]
    assert "Might 5" in bo and "Potion × 2" in bo


def test_formerly_needs_no_answer_and_reaches_into_formulas():
    edit("agility", "speed")
    edit("[rules]", '[rules]\nformerly = { speed = "agility" }')
    assert "Guard 17" in party("set ana speed 5")


def test_a_word_that_becomes_a_card_is_used_up():
    edit(
        '[[card]]\ncode = "POT"',
        '[[card]]\ncode = "ROP"\nname = "Rope"\nkind = "note"\nitem = true\n[[card]]\ncode = "POT"',
    )
    assert "rope" not in party("take ana rope").lower()


def test_a_condition_that_was_only_ever_a_word_is_no_question():
    assert "muddy" in party("tag ana muddy", "rest long")


def test_a_house_kit_may_be_left_out_but_not_changed_in_silence():
    write("house.toml", 'extends = "fastdraw"\n[condition.cursed]\ntest = -2\n')
    write("gang.toml", '[[fighter]]\nname = "Ana"\n')
    assert cli("party", "gang.toml", "--kit", "house.toml", "tag", "ana", "cursed").status == 0
    assert cli("party", "gang.toml", "hurt", "ana", "1").status == 0
    edit("cursed", "hexed", "house.toml")
    assert "rename cursed " in refusal("fight", "gang.toml", "--kit", "house.toml")


def test_carrying_says_what_no_longer_counts():
    write("duel.toml", 'kit = "keep.toml"\n[[fighter]]\nname = "Cy"\nside = "party"\n[[fighter]]\nname = "Orc"\n')
    cli("fight", "duel.toml", stdin="tag cy cursed")
    edit("cursed", "hexed")
    assert '"cursed" is no longer in the game' in cli("fight", "duel.toml", "--carry", stdin="status").err


def test_the_referees_page_asks_too():
    with hosted("band.toml") as host:
        edit("brawn", "might")
        assert "Click Party" in host.post("fight", status=422, system="turns")["error"]
        asked = host.get("/api/parties")["parties"][0]["question"]
        assert (asked["old"], asked["choices"]["might"]) == ("brawn", "Might")
        host.post("follow", party="band.toml", old="brawn", new="might")
        host.post("follow", status=422, party="band.toml", old="brawn", new="")
        host.post("camp", party="band.toml")
    assert "Might 4" in party()


def test_a_party_is_not_begun_twice():
    assert "Choose a name that is free" in refusal("party", "band.toml", "new", "keep.toml")


def test_a_stat_that_was_typed_does_not_follow_its_default():
    party("add Bo brawn=2 health=12", "set bo wits 1", "give bo rope")
    for old, new in (("brawn = 2", "brawn = 5"), ("wits = 1", "wits = 5"), ("armour = 0", "armour = 5")):
        edit(old, new)
    edit("health = 12", "health = 20")
    assert "Bo 12/12" in party() and "Bo: Brawn 2, Agility 1, Wits 1, Armour 5" in party()


def test_a_bonus_leaves_a_stat_following_the_others():
    assert "Guard 15" in party("add Bo", "set bo guard +1", "set bo agility 4").partition("Bo:")[2]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("add Bo knows=FLM,SWD,brawn=3 wits=2", "Bo joins"),
        ("add Bo side=party,Cy", "is not stat=N"),
        ("add Bo brawn=", "No value follows"),
        ("set ana knows -FLN", 'Did you mean "FLM"'),
        ("set ana knows +FLM", "from FLM to FLM\n"),
        ("set ana knows SWD", "from FLM to SWD"),
        ("add Bo\ngive bo flame wave", "only an item"),
    ],
)
def test_a_slip_with_a_hero_is_told(line, told):
    run = cli("party", "band.toml", stdin=line)
    assert told in run.out + run.err


def test_a_fight_in_progress_takes_foes_while_its_kit_is_edited():
    with hosted("fight.toml") as host:
        edit("brawn", "might")
        assert host.get("/api/setup")["systems"]


def test_a_fight_in_another_game_refills_no_pool():
    cli("party", "mages.toml", "new", "metatoy", stdin="add Ana knows=BLT\nset ana mp 1")
    write("saloon.toml", 'system = "fastdraw"\nparty = "mages.toml"\n[[fighter]]\nname = "Thug"\n')
    assert cli("fight", "saloon.toml", stdin="hurt ana 1").status == 0
    assert cli("party", "mages.toml", "--json").json["fighters"]["Ana"]["pools"] == {"mp": 1}


def test_a_roster_that_keeps_an_items_old_code_is_warned():
    write("duel.toml", 'kit = "keep.toml"\n[[fighter]]\nname = "Cy"\nitems = { POT = 2, rope = 1 }\n')
    assert not cli("fight", "duel.toml", stdin="status").err
    edit("POT", "ELX")
    assert "ELX" in cli("fight", "duel.toml", stdin="status").err


def test_an_item_keeps_its_name_through_a_saved_roster():
    cli("fight", "fight.toml", stdin="give ana silver key\ngive ana boxes 2\nsave later.toml")
    items = cli("fight", "later.toml", "--json", stdin="status").json["fighters"]["Ana"]["items"]
    assert items == {"POT": 2, "boxes": 2, "rope": 1, "silver key": 1}


def test_an_undone_stat_is_told():
    assert "Brawn 6 → 4" in cli("party", "band.toml", stdin="set ana brawn 6\nundo").out
