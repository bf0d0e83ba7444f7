"""The commands of a fight: undo, fix, the referee's rulings, and fighters whom the program plays."""

from collections import Counter
from pathlib import Path

import pytest
from table_support import Table, cli, metatoy, roster_file

import resolve


def test_undo_and_redo_go_all_the_way_and_restore_everything():
    table = Table(Ana="str=9 fortitude=2", Bo="health=3")
    states = [table.fight.state]
    for line in ("GRP9+KCB DEF1", "add Cy", "set cy react 1", "PUN9 PUN2 DEF3", "remove cy", "rest"):
        states.append(table.play(line).fight.state)
    assert [table.play("undo").fight.state for _ in states[1:]] == states[-2::-1]
    table.refuses("undo", "nothing to undo")
    assert [table.play("redo").fight.state for _ in states[1:]] == states[1:]
    table.refuses("redo", "nothing to redo").play("undo", "hurt ana 1").refuses("redo", "nothing to redo")


def test_looking_is_no_step_and_an_empty_line_does_nothing():
    table = Table().play("KIK9 DEF1", "status", "help", "log", "odds", "explain KIK", "", "undo")
    assert (table.Bo.health, table.json["round"]) == (10, 0)


def test_fix_replaces_the_last_line_shows_the_change_and_can_be_undone():
    table = Table().refuses("fix KIK9 DEF1", "no line").play("KIK2 DEF4").refuses("fix THR9 DEF4", "FD10")
    table.refuses("fix undo", "cannot stand in", "unreadable").play("fix KIK9 DEF4")
    assert (table.Bo.health, table.Bo.advantage, table.json["round"], table.fight.lines) == (7, 0, 1, ["KIK9 DEF4"])
    assert "Bo: health 10 → 7, advantage 1 → 0" in table.json["message"]
    assert table.play("undo").Bo.advantage == 1


@pytest.mark.parametrize("seed", range(6))
def test_fix_keeps_the_programs_dice_and_throws(seed):
    table = metatoy(seed=seed, Orc="health=50 def=0").play("MEL 9")
    damage = table.events("damage")[0]["amount"]
    assert table.play("fix MEL 2", "fix MEL 8").events("damage")[0]["amount"] == damage
    faces = table.play("fix MEL").text.split("(")[1].split(")")[0]
    assert f"({faces}, " in table.play("fix MEL+adv").text
    duel = Table(seed=seed, Ana="", Bo="auto=true")
    throws = {duel.play(line).events("throw")[1]["text"] for line in ("KIK9", "fix SWP1", "fix DEF13", "fix GRP5")}
    assert len(throws) == 1


def test_a_seed_repeats_a_fight_and_a_refused_line_does_not_disturb_it():
    def story(seed, noise=""):
        return cli("fight", "metatoy", "--seed", seed, stdin=f"init\n{noise}" + "auto\n" * 4).out

    assert story(7) == story(7, "MEL 13\n") != story(8)


def test_hurt_heal_and_set():
    table = Table(Ana="health=6 max_health=9 fortitude=2", Bo="fortitude=1").play(
        "ki bo KPF", "hurt bo 4", "heal ana 50"
    )
    assert table.each("health") == [9, 6]
    assert (table.play("set ana health 15").Ana.max_health, table.play("set ana max_health 4").Ana.health) == (15, 4)
    assert (table.play("ki ana KRS", "set ana fortitude 5").Ana.ki, table.play("set ana fortitude 1").Ana.ki) == (4, 1)
    table.refuses("set ana ki 2", "KI1").refuses("hurt bo 100001", "limit").refuses("release bo", "no grip")
    assert table.play("set bo health 0").json["winner"] == "Ana"
    assert table.play("set bo health 2", "set bo advantage 3", "set bo str 1", "DEF4 PUN2").Ana.health == 3


def test_hurt_skips_the_save():
    table = metatoy().play("hurt ana 8")
    assert (table.Ana.health, table.Ana.down, table.events("save")) == (0, True, [])


def test_pulling_a_pair_apart_ends_their_grip():
    assert Table().play("GRP9 DEF1", "range bo ana 2").Bo.grappled_by is None


def test_no_label_is_used_twice_and_reinforcements_are_like_their_kin():
    table = Table(distance=4, Ana="", Thug="count=2 side=gang health=6").play("hurt thug2 1", "remove thug2")
    table.refuses("add Thug2", "is taken").refuses("add ana", "is taken").play("add thug", "add Thug count=2 health=9")
    assert list(table.json["fighters"]) == ["Ana", "Thug1", "Thug3", "Thug4", "Thug5"]
    assert (table.each("health"), table.Thug3.side, table.Thug3.range["Ana"]) == ([10, 6, 6, 9, 9], "gang", 4)
    assert table.play('add Old Tom side="the law" auto').json["fighters"]["Old Tom"]["auto"]
    assert table.play("add Rex auto").Rex.auto
    table.refuses("add Rat count=200", "limit").play("add Thug count=5").refuses("add Thug1", "is taken")
    assert table.play("add ana count=1").events("join")[0]["actor"] == "Ana2"


@pytest.mark.parametrize("taken", range(7))
@pytest.mark.parametrize("change", ["add Imp", "add Cy side=party", "remove ana", "remove orc", "remove rat"])
def test_joining_or_leaving_mid_round_skips_nobody(taken, change):
    table = metatoy(Bo="side=party", Rat="").play(*["pass"] * taken)
    due = table.json["next"]
    table.play(change)
    order, turns = table.json["order"], []
    for _ in range(len(order) * 2):
        turns.append(table.json["next"])
        table.play("pass")
    assert Counter(turns) == Counter(order * 2)
    assert turns[0] == due or due not in order


def test_auto_fighters_need_no_throw_unless_one_names_them():
    table = Table(Thug="count=2 side=gang auto=true", Ana="")
    assert len(table.play("KIK7").events("throw")) == 3
    assert table.play("thug2:DEF13 DEF13").events("throw")[1]["amount"] == 16
    assert len(table.play("auto auto auto").events("throw")) == 3
    table.refuses("KIK7 DEF4", "name them", "unreadable")


def test_metatoy_auto_fighters_take_their_turns_at_once():
    table = metatoy(distance="short", Ana="health=99", Orc="auto=true count=2").play("DEF")
    assert (table.json["next"], table.Ana.range) == ("Ana", {"Orc1": 0, "Orc2": 0})
    assert len(table.events("hit") + table.events("miss")) == 2


def test_a_follow_up_goes_in_before_the_programs_turns():
    table = metatoy(Ana="fortitude=1 def=0 health=99", Orc="auto=true health=4", Rat="auto=true").play("MEL@orc 9 2")
    rat = [event for event in table.json["events"] if event["actor"] == "Rat"]
    table.play("KOH MEL 9 2")
    assert (table.Orc.down, table.Ana.health) == (True, 99 - sum(e["amount"] for e in rat if e["type"] == "damage"))
    assert "Orc's Melee" not in table.fight.log()


def test_naming_an_auto_fighter_takes_their_turn_over():
    table = metatoy(Ana="health=99 def=0", Orc="auto=true").play("pass", "orc: DEF")
    assert (table.Ana.health, table.each("def")[1], table.json["next"], table.json["round"]) == (99, 10, "Ana", 1)


def test_the_program_waits_for_a_spells_effect_and_for_a_revival():
    table = metatoy(Orc="auto=true", Rat="auto=true").play("SPL fireball")
    assert (table.json["next"], table.play("hurt orc 8").json["next"], table.play("auto").json["next"]) == (
        "Orc",
        "Rat",
        "Ana",
    )
    brute = "auto=true might=5 melee=9"
    table = metatoy(Ana="fortitude=1 def=0", Bo="side=party", Orc=brute, Rat=brute).play("pass", "pass")
    assert (table.Ana.down, table.json["next"], table.play("ki ana KHP").Ana.down) == (True, "Rat", False)


def test_a_saved_roster_gives_the_same_fighters_and_never_overwrites():
    table = metatoy(Ana="fortitude=3 melee=1d8+1", Orc="hd=2", **{'Ō "ni"': "health=8"})
    table.play("hurt ana 3", "ki ana KRS", "save party").refuses("save party.toml", "exists")
    again = resolve.Fight(resolve.load_roster("party.toml")).play("status").to_json()
    assert again["fighters"] == table.now()["fighters"]


def test_the_party_carries_its_health_and_ki_into_the_next_fight():
    roster = roster_file(Ana="side=party fortitude=3", Thug="side=gang")
    cli("fight", roster, stdin="hurt ana 4\nhurt thug 10\nki ana KRS KRS")
    fighters = cli("fight", roster, "--carry", "--json", stdin="status").json["fighters"]
    assert [(f["health"], f["max_health"], f["ki"]) for f in fighters.values()] == [(6, 10, 1), (10, 10, 0)]


def test_the_log_is_markdown_in_which_names_stay_text():
    cli("fight", roster_file(**{"[a](b) <i>|*": "", "Bo": ""}), stdin="KIK9 DEF1\nPUN9 DEF1\nundo\nSLM9 DEF1")
    story = cli("log").out
    assert story.startswith("# A FastDraw fight") and story.count("## Round") == 2
    assert r"- \[a\](b) \<i\>\|\*'s Kick (12) beats Bo's Defend (4)" in story
    assert "Punch" not in story and "† marks" in story
    assert cli("log", "--json").json["log"] == story
    assert [cli("log", "-o", name).status for name in ("story.md", "story.md", "roster.toml")] == [0, 0, 2]
    assert Path("story.md").read_text("utf-8") == story


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_status_help_and_results_fit_80_columns(system):
    names = {f"{'Wilhelmina 長い名前 ' * 3}{n}": f"side=regiment{n % 2} health=1000 fortitude=10" for n in range(4)}
    for roster in (system, roster_file(system, **names)):
        lines = [
            "auto auto auto auto"
            if system == "fastdraw" and roster != system
            else "auto auto auto"
            if system == "fastdraw"
            else "auto"
        ] * 6
        run = cli("fight", roster, "--seed", 2, stdin="\n".join(["help", "odds", *lines, "status"]))
        wide = [line for line in run.out.splitlines() if len(line) + sum("぀" < c < "ꀀ" for c in line) > 80]
        assert wide == []
        assert ("toward" in run.out, "KIK7" in run.out) == (system == "metatoy", system == "fastdraw")


@pytest.mark.parametrize("seed", range(6))
def test_a_players_first_line_is_never_played_as_a_monsters_turn(seed):
    table = Table("metatoy", distance="close", seed=seed, Ana="side=party health=40", Orc="auto=true").play("MEL 9 6")
    assert table.Orc.health == 2


def test_monsters_who_waited_for_a_spell_go_before_the_next_players_line():
    table = Table("metatoy", distance="close", Ana="side=party health=40", Bo="side=party health=40", Orc="auto=true")
    table.play("init 12 2", "SPL light", "MEL 9 6")
    assert [event["actor"] for event in table.json["events"] if event["type"] in ("hit", "miss")] == ["Orc", "Bo"]
    assert (table.Orc.health, table.json["next"]) == (2, "Ana")
    table.play("SPL light").refuses("ESC", "type auto")


def test_a_monster_with_ki_gets_up_before_the_program_plays_on():
    table = metatoy(Ana="health=40", Orc="auto=true health=1 fortitude=1", Gob="auto=true")
    table.play("MEL@orc 9 6")
    assert (table.Orc.health, table.Orc.down, table.json["next"]) == (1, False, "Ana")
    assert [event["actor"] for event in table.json["events"] if event["type"] in ("hit", "miss")][1:] == ["Orc", "Gob"]


def test_a_follow_up_that_comes_too_late_says_who_has_played():
    metatoy(Ana="fortitude=3 health=40", Orc="auto=true").play("MEL 9 1", "hurt orc 1").refuses(
        "KOH MEL", "Orc has played"
    )


def test_fleeing_from_one_enemy_keeps_the_target():
    table = metatoy(Gob="").play("RNG@orc 9 1", "pass", "pass", "MOV@gob+away")
    assert table.Ana.target == "Orc"


def test_any_move_ends_a_pin_even_toward_the_victim():
    table = metatoy().play("GRP 12", "pass").refuses("toward orc SQZ 9 1", "Moving ends")
    assert table.play("MOV@orc").Orc.grip == 0


def test_the_panel_marks_a_target_that_allies_could_still_change():
    table = Table(Ana="side=a", Bo="side=a", Cy="side=b", Di="side=b")
    assert table.now()["message"].count("?") == 4
    assert table.play("DEF5 PUN9 DEF2 DEF2").now()["message"].count("?") == 3
