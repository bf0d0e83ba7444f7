"""What can be typed, and what a line that cannot be read is told."""

import pytest
from table_support import Table, kit, metatoy

KNEE = [kit(FKN='name = "Flying Knee"; damage = "STR+1"')]


@pytest.mark.parametrize(
    "line",
    [
        "KIK7 DEF4",
        "kik-7 def-4",
        "7kik 4def",
        "kick 7h defend 4s",
        "7 KIK DEF 4 d",
        "KIK7♥, DEF4♠️",
        "bo:DEF4 KIK7",
        "BO : 4 def  a:kick7@b",
        "KIK@bo 7 UNK4",
        "KIK7 @ bo\tDEF4",
        "ＫＩＫ７\u00a0DEF4",
        "flying knee 7 DEF4",
        "7flying-knee DEF4",
        "Flying Knee7h@bo 4?",
        "flyingknee7 DEF4",
    ],
)
def test_spellings_of_one_round(line):
    table = Table(kits=KNEE).play(line)
    assert ([event["amount"] for event in table.events("throw")], table.each("health")) == ([10, 7], [10, 7])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("KCIK7 DEF4", "Did you mean KIK"),
        ("kic7 DEF4", "Did you mean KIK"),
        ("KIK DEF4", "KIK has no draw"),
        ("KIK7 4", "has no card"),
        ("KIK7DEF4", "Put a space"),
        ("KIK1.3 DEF4", "two numbers"),
        ("7h KIK DEF4", "suit"),
        ("KIK7x DEF4", "KIK"),
        ("KIK7@boo DEF4", "Did you mean Bo"),
        ("KIK7@bo@ana DEF4", "one target"),
        ("KIK7@ ", "name is missing"),
        ("KIK7+KBC DEF4", "Did you mean KCB"),
        ("KIK7 KCB DEF4", "+KCB"),
        ("@bo KIK7 DEF4", "no throw"),
        ("ana:", "no throw"),
        ("udno", "Did you mean undo"),
        ("undo 2", "alone"),
        ("hurt bo", "hurt NAMES AMOUNT"),
        ("hurt bo -3", "hurt NAMES AMOUNT"),
        ("set bo recat 4", '"react"'),
        ("add Cy recat=4", '"react"'),
        ("add Cy react 4", "react=4"),
        ("set " + "str " * 300, "limit"),
        ("add Cy react=fast", "whole number"),
        ("range ana bo far", "metres"),
        ("KIK7 " * 3000, "limit"),
    ],
)
def test_an_unreadable_line_gets_a_suggestion(line, words):
    Table().refuses(line, words, "unreadable")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("dan", "Dan"),
        ("DANI", "Daniel"),
        ("oldtom", "Old Tom"),
        ("old tom", "Old Tom"),
        ("old-tom", "Old Tom"),
        ("oni", "Ōni"),
        ("[bold]", "[bold]"),
        ("thug1", "Thug1"),
        ("t10", "Thug10"),
        ("thug 3", "Thug3"),
        ("c", "C++"),
    ],
)
def test_names_match_loosely_and_stay_as_typed(typed, name):
    names = ["Dan", "Daniel", "Old Tom", "Ōni", "[bold]", "C++"]
    table = Table(Ana="", **dict.fromkeys(names, "auto=true"), Thug="count=10 auto=true")
    assert table.play(f"hurt {typed} 3").events("damage")[0]["target"] == name
    if typed != "thug 3":
        assert table.play(f"ana:KIK7@{typed}").events("throw")[0]["target"] == name


def test_an_ambiguous_name_gets_the_choices_and_a_name_that_left_is_not_its_neighbour():
    table = Table(Dan="", Daniel="", Thug="count=10").refuses("hurt da 1", "Dan or Daniel", "ambiguous")
    table.play("remove thug1").refuses("hurt thug1 1", "has left").refuses("hurt t1 1", "has left")


def test_commands_take_names_of_several_words():
    table = Table(**{"Old Tom": "fortitude=3", "Big Gun": ""})
    table.play("range old tom big gun 7 m", "set big gun gun 9", "set old tom max health 20", "ki old tom force block")
    tom = table.json["fighters"]["Old Tom"]
    assert (tom["range"], tom["max_health"], tom["pfb"]) == ({"Big Gun": 7}, 20, 3)
    assert table.play("set big drawn yes", "old tom: FDR1 SHT9").events("damage")[0]["amount"] == 6


@pytest.mark.parametrize(
    "line",
    [
        "toward oldtom MEL@oldtom 8 4",
        "TOWARD old tom melee@old tom 8, 4",
        "towards o mel 8 4",
        "toward MEL 8 4",
        "ana: toward @old MEL @old +might 8 4",
    ],
)
def test_spellings_of_one_turn(line):
    table = Table("metatoy", Ana="side=party", **{"Old Tom": ""}).play("init 12", line)
    assert table.each("health") == [8, 4]


def test_a_number_after_a_name_is_a_die_unless_the_name_needs_it():
    assert metatoy(Orc="count=2").play("MEL@orc2 9 2").each("health") == [8, 8, 6]
    numbered = Table("metatoy", distance="close", Ana="side=party", **{"Orc 1": "", "Orc 2": ""}).play("init 12")
    assert numbered.play("MEL@orc 2 9 2").each("health") == [8, 8, 6]
    assert metatoy(**{"Orc 2": ""}).play("MEL@orc 2 4").events("miss")[0]["target"] == "Orc"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("MLE 8", "Did you mean MEL"),
        ("MEL8", "between spaces"),
        ("MEL 8-1", "not a die"),
        ("8 MEL", "action first"),
        ("DEF 8", "no roll"),
        ("MEL 8 4 7 2", "more numbers"),
        ("MEL+away 8", "away NAME"),
        ("KOH", "then a space and the action"),
        ("twoard orc", "Did you mean toward"),
        ("init x", "init N"),
    ],
)
def test_an_unreadable_turn_gets_a_suggestion(line, words):
    metatoy().refuses(line, words, "unreadable")


def test_a_note_may_start_with_ki_a_target_or_a_colon():
    table = metatoy(Ana="fortitude=1").play("SPL@orc +KST +2 to hit")
    assert (table.Ana.ki, table.events("note")[0]["text"]) == (0, "Ana uses Spell on Orc: +2 to hit")
    assert table.play("USE: a rope").events("note")[0]["text"].endswith(": a rope")
