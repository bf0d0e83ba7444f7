"""Lines that lean on the last one, and the ready-made foes."""

import json
from pathlib import Path

import pytest
from table_support import Table, cli, metatoy, roster_file, write

import resolve


@pytest.mark.parametrize("line", ["kdm", "+KDM", "ana kdm", "ana+power", "Ana: KDM"])
def test_ki_for_damage_joins_the_last_round(line):
    table = Table(Ana="fortitude=3", Bo="").play("KIK9 PUN1", line)
    assert (table.Bo.health, table.Ana.ki, table.json["round"]) == (5, 2, 1)
    table.refuses(line, "only once")
    assert table.play("undo").Bo.health == 6


def test_it_needs_a_hit_and_asks_whose():
    table = Table(Ana="fortitude=1", Bo="fortitude=1", Cy="").play("KIK9@cy PUN9@cy DEF1")
    table.refuses("kdm", "Ana or Bo", "ambiguous").refuses("cy kdm", "follows a hit")
    assert table.play("bo kdm", "kdm").each("health") == [10, 10, 3]
    table.play("hurt cy 1").refuses("kdm", "follows a hit")


def test_it_reaches_back_past_the_programs_turns():
    table = metatoy(Ana="fortitude=2", Orc="auto=true health=5").play("MEL 10 4", "kdm")
    assert (table.Orc.health, table.Ana.ki, table.Ana.health, table.json["over"]) == (0, 1, 8, True)


def test_fix_replaces_one_throw_and_keeps_its_target_and_the_others():
    table = Table(Ana="", Bo="", Cy="").play("KIK9@cy PUN5@ana DEF1", "fix ana:SLM4")
    assert table.each("health") == [7, 10, 6]
    assert table.play("fix bo:DEF2").each("health") == [10, 10, 6]
    table.refuses("fix bo:THR2", "nobody in a grip")
    assert table.play("undo", "undo").each("health") == [10, 10, 7]


def test_fix_of_one_throw_keeps_what_the_program_threw_and_what_was_dealt():
    def others(table):
        return [event["text"] for event in table.events("throw")[1:]]

    table = Table(Ana="", Bo="", Cy="auto=true").play("KIK9 PUN*")
    assert others(table) == others(table.play("fix ana:DEF3"))
    assert table.play("fix cy:DEF2").events("throw")[2]["amount"] == 5


def test_practice_deals_the_draws_that_are_left_out():
    runs = [cli("fight", roster_file(), *flag, "--json", stdin="KIK DEF4") for flag in (["--practice"], [])]
    totals = [event["amount"] for event in runs[0].json["events"] if event["type"] == "throw"]
    assert (4 <= totals[0] <= 16, totals[1], runs[1].status) == (True, 7, 2)


@pytest.mark.parametrize("line", ["save orc willpower 9", "save orc 9", "save Orc Might"])
def test_a_saving_throw_points_to_check_and_writes_nothing(line):
    metatoy().refuses(line, "check", "unreadable")
    assert [path.name for path in Path().iterdir()] == ["roster.toml"]


def test_save_keeps_conditions():
    table = Table().play("tag ana prone", "tag ana cursed 3", "save later")
    again = resolve.Fight(resolve.load_roster("later.toml")).play("status").to_json()
    assert again["fighters"]["Ana"]["conditions"] == table.Ana.conditions != {}


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_every_listed_foe_can_be_added_and_named_in_a_roster(system):
    foes = cli("foes", system, "--json").json["foes"]
    tables = "".join(f'[[fighter]]\nfoe = "{foe["name"].lower()}"\n' for foe in foes)
    roster = resolve.load_roster(
        write("r.toml", f'system = "{system}"\n[[fighter]]\nname = "Ana"\nside = "party"\n{tables}')
    )
    lines = "add Ana side=party\n" + "".join(f"add {foe['name']}\n" for foe in foes)
    added = cli("fight", "--system", system, "--seed", 1, "--json", stdin=lines).json["fighters"]
    assert (len(foes), roster.warnings) == (12, ())
    listed = resolve.Fight(roster, seed=1).play("status").to_json()["fighters"]
    for foe in foes:
        assert listed[foe["name"]] == added[foe["name"]]
        assert all(added[foe["name"]][key] == foe["stats"][key] for key in {"health", "def"} & foe["stats"].keys())
    assert max(map(len, cli("foes", system).out.splitlines())) < 80


def test_a_foe_joins_the_enemy_and_any_other_name_is_the_users_own():
    table = Table(Ana="side=party", Boxer="side=gang health=3")
    table.play("add 2 bruiser", "add bruiser", "add boxer", "add Hound health=9", "add Rex", "add Kim foe=hound str=1")
    assert list(zip(table.json["fighters"], table.each("health"), table.each("side"), table.each("auto"), strict=True))[
        2:
    ] == [
        *[(f"Bruiser{n}", 18, "gang", True) for n in (1, 2, 3)],
        ("Boxer2", 3, "gang", False),
        ("Hound", 9, "Hound", False),
        ("Rex", 10, "Rex", False),
        ("Kim", 4, "foes", True),
    ]
    table.refuses("add Lu foe=hond", "Hound", "unreadable").refuses("add Lu foe=wolf", "metatoy", "unreadable")
    assert Table(Ana="", Hound="").Hound.health == 10


def test_the_journal_holds_the_foe_itself():
    cli("fight", roster_file(), "--journal", "j.jsonl", stdin="add hound\nfix add drunk")
    lines = [json.loads(line)["line"] for line in Path("j.jsonl").read_text().splitlines()[1:]]
    assert ("move=10" in lines[0], "react=1" in lines[1]) == (True, True)


def test_fix_of_the_only_typed_throw_keeps_one_that_was_left_to_the_program():
    table = Table().play("auto DEF4")
    anas = table.events("throw")[0]["text"]
    throws = [event["text"] for event in table.play("fix bo:DEF9").events("throw")]
    assert (throws[0], "draw 9" in throws[1]) == (anas, True)


def test_a_number_of_foes_may_be_plural_and_is_never_taken_for_one_name():
    table = Table().play("add 2 hounds")
    assert list(table.json["fighters"])[2:] == ["Hound1", "Hound2"]
    table.refuses("add 3 wolves", "Wolf is Metatoy's", "unreadable")
    assert list(table.play("add Wolf count=2").json["fighters"])[4:] == ["Wolf1", "Wolf2"]


def test_a_target_with_no_mark_never_takes_the_next_throw():
    table = Table(Ana="", Bo="", Cy="")
    table.refuses("kik 9 cy, pun 3, def 2", "KIK9@cy", "ambiguous").refuses("kik 9 cy", "KIK9@cy", "ambiguous")
    assert "Cy throws Punch" in table.play("kik 9, cy pun 3, def 2").text


def test_ki_that_goes_on_no_throw_is_shown_its_own_line():
    Table(Ana="fortitude=2", Bo="", Cy="").play("hurt ana 10").refuses("ana KHP", "Type: ki ana KHP", "unreadable")
