"""Each Ki rule and each use, in both fights and in the tracker."""

import pytest
from table_support import Table, cli, kit, metatoy, roster_file, write

import resolve

USES = ["KRS", "KSK", "KST", "KCB", "KDM", "KPN", "KAC", "KHP", "KPF", "KOH", "KSF"]


def duel(**options):
    return Table(**{"Ana": "fortitude=5", "Bo": "fortitude=2"} | options)


def adept(**fighters):
    return metatoy(**{"Ana": "fortitude=6", "Orc": "health=30", "Rat": "health=30"} | fighters)


def test_ki1_the_pool_is_fortitude_plus_bonuses():
    table = Table(Ana="fortitude=2 ki_bonus=1", Bo="", Cy="fortitude=1 ki_bonus=-4")
    assert table.each("ki") == [3, 0, 0]
    table.refuses("ki bo KRS", "KI1").play("ki ana KRS KRS").refuses("PUN5+KCB+KDM DEF1 DEF1", "1 Ki left")


def test_ki2_two_ki_an_action_and_some_uses_once():
    table = duel().refuses("PUN5+KCB+KCB+KDM PUN6", "KI2").refuses("PUN9+KDM+KDM PUN6", "once")
    table.refuses("PUN9+KPN+KPN PUN6", "once").refuses("ki ana KRS KSK KST", "KI2").play("PUN5+KCB+KDM PUN6")
    assert (table.Ana.ki, table.Bo.health) == (3, 6)
    assert table.play("PUN1+KCB+KCB PUN6").events("throw")[0]["amount"] == 8


def test_ki2_a_kit_can_raise_the_limit_but_skill_stays_at_twice():
    table = duel(kits=[kit("ki", "limit = 3")]).refuses("ki ana KSK KSK KSK", "twice")
    assert table.play("PUN5+KCB+KCB+KDM PUN6").Ana.ki == 2


def test_ki3_a_rest_refills_every_pool():
    assert duel().play("ki ana KRS KRS", "ki bo KST", "rest").each("ki") == [5, 2]


@pytest.mark.parametrize(
    ("line", "ki"), [("PUN1+KDM+KPN DEF9", 5), ("GRP9+KDM DEF1", 5), ("DEF9+KDM PUN1", 5), ("PUN1+KCB DEF9", 4)]
)
def test_ki4_damage_and_penetration_cost_nothing_without_a_damaging_hit(line, ki):
    assert duel().play(line).Ana.ki == ki


def test_ki4_the_same_holds_in_metatoy():
    assert adept().play("MEL+KCB+KDM 3").Ana.ki == 5
    table = adept().refuses("DEF+KCB", "no roll").play("MEL+KCB+KDM 5 3")
    assert (table.Ana.ki, table.Orc.health) == (4, 26)


def test_ki4_penetration_cancels_one_point_of_the_first_reduction_only():
    assert duel().play("KIK9+KPN DEF1").Bo.health == 6
    assert duel().play("ki bo KPF", "KIK9+KPN PUN1").Bo.health == 8
    assert duel().play("ki bo KPF", "KIK9+KPN DEF1").Bo.health == 9
    assert (duel().play("KIK9+KPN PUN1").Bo.health, duel().play("KIK9+KPN PUN1").Ana.ki) == (6, 4)
    assert adept(Orc="shield=2").play("MEL+KPN 9 4").Orc.health == 5


@pytest.mark.parametrize("code", USES)
def test_ki4_what_can_be_spent_alone_in_a_fight(code):
    for table in (duel(), adept()):
        if code in ("KRS", "KSK", "KST", "KPF"):
            assert table.play(f"ki ana {code}").events("ki")[0]["amount"] == 1
        else:
            table.refuses(f"ki ana {code}", "KI4")


@pytest.mark.parametrize("code", ["KAC", "KOH", "KSF"])
def test_ki4_fastdraw_has_no_extra_actions(code):
    duel().refuses(f"PUN5+{code} DEF1", "FastDraw")


def test_ki4_any_time_uses_are_outside_the_limit():
    table = duel().play("PUN1+KCB+KCB+KPF KIK13")
    assert (table.Ana.ki, table.Ana.health) == (2, 9)


def test_ki4_revival_in_fastdraw():
    table = duel().play("hurt bo 99", "rest", "ki bo KHP")
    assert (table.Bo.health, table.Bo.down, table.Bo.ki, table.json["over"]) == (1, False, 1, False)


@pytest.mark.parametrize("save", [2, 12])
def test_ki4_revival_in_metatoy_voids_the_save_if_it_comes_at_once(save):
    table = adept(Ana="fortitude=1 health=1", Bo="side=party").play("pass", "pass", f"MEL@ana 9 3 {save}", "ki ana KHP")
    assert (table.Ana.health, table.Ana.down, table.json["next"]) == (1, False, "Rat")
    table.play("undo", "pass").refuses("ki ana KHP", "straight after")


def test_ki4_one_more_action_once_a_round_as_the_first_ki_of_it():
    table = adept().refuses("KAC DEF", "KI4").play("MEL+KCB+KCB 9 1").refuses("KAC MEL+KCB+KDM 9 1", "KI2")
    table.refuses("KAC away orc DEF", "no free move").play("KAC MEL+KDM 9 1")
    assert (table.Orc.health, table.Ana.ki, table.json["next"], table.events("advantage")) == (27, 2, "Orc", [])
    table.refuses("KAC DEF", "this round").play("pass", "pass", "DEF", "KAC MOV@orc+away")
    assert (table.each("def")[0], table.Ana.range["Orc"]) == (10, 1)


def test_ki4_offhand_follows_a_close_attack_and_counts_toward_it():
    adept().play("RNG 9 1").refuses("KOH MEL 9 2", "MEL or UNA")
    adept().play("MEL+KCB+KCB 9 1").refuses("KOH MEL 9 2", "KI2")
    adept().refuses("MEL+KOH 9 1", "next line")
    table = adept().play("UNA+KCB 9 1").refuses("KOH RNG 9 2", "KI4").refuses("KOH MEL+KDM 9 2", "KI2")
    table.play("KOH MEL@orc 9 2")
    assert (table.Orc.health, table.Ana.ki, table.events("advantage")[0]["amount"]) == (27, 4, -1)


def test_ki4_spray_fire_needs_another_target_and_keeps_no_aim():
    adept().play("MEL 9 1").refuses("KSF RNG@rat 9 2", "RNG")
    table = adept().play("AIM@rat", "pass", "pass", "RNG@orc 9 1").refuses("KSF RNG@orc 9 2", "another target")
    table.play("KSF RNG 9 2")
    assert (table.Rat.health, table.events("advantage")[0]["amount"]) == (28, -1)
    assert adept().play("AIM@orc", "KAC RNG@orc 9 1").events("advantage") == []


def test_ki5_pfb_wears_down_and_another_ki_recharges_it():
    table = duel().play("ki bo KPF", "KIK9 PUN2", "KIK9 PUN2")
    assert (table.Bo.health, table.Bo.pfb, table.Bo.ki) == (7, 1, 1)
    assert table.play("GRP9 PUN2", "PUN1 DEF13").Bo.pfb == 1
    assert table.play("ki bo KPF", "hurt bo 1", "rest").Bo.pfb == 3


def test_ki5_hits_at_the_same_moment_go_in_seat_order():
    table = Table(Ana="str=1", Bo="str=5", Cy="fortitude=1").play("ki cy KPF", "bo:PUN9@cy ana:PUN9@cy PUN1")
    assert ([event["amount"] for event in table.events("damage")], table.Cy.pfb) == ([0, 3], 1)


def test_ki5_in_metatoy_it_comes_after_the_shield():
    table = adept(Orc="fortitude=1 shield=1").play("ki orc KPF", "MEL 9 6")
    assert (table.Orc.health, table.Orc.pfb) == (6, 2)


@pytest.mark.parametrize("code", USES)
def test_the_tracker_takes_every_use_and_remembers(code):
    assert cli("ki", "add", "Old Tom", "fortitude=3").status == 0
    assert cli("ki", "old", "tom", code).status == 0
    assert cli("ki", "--json").json["fighters"]["Old Tom"]["ki"] == 2


def test_the_tracker_keeps_the_limit_pfb_rests_and_undo():
    lines = "add Ana fortitude=4\nana KCB KCB KDM\nki ana KPF\nhit ana 5\nana KCB+KDM\nundo\nrest\nremove ana\nadd Ana"
    replies = cli("ki", "--json", stdin=lines).replies
    assert replies[1]["error_kind"] == "illegal"
    assert replies[3]["events"][0]["amount"] == 2
    pools = [(r["fighters"]["Ana"]["ki"], r["fighters"]["Ana"]["pfb"]) for r in replies[2:7]]
    assert pools == [(3, 3), (3, 2), (1, 2), (3, 2), (4, 0)]
    assert replies[-1]["fighters"]["Ana"]["ki_pool"] == 0
    assert cli("ki", "ana", "KCB").status == 2


def test_the_tracker_takes_a_roster_and_keeps_a_kit():
    roster = roster_file(Ana="fortitude=4", Bo="")
    cli("ki", "--roster", roster, "ana", "KCB")
    assert cli("ki", "--roster", roster, "--json").json["fighters"] == {"Ana": {"ki": 3, "ki_pool": 4, "pfb": 0}}
    cli("ki", "--kit", write("wide.toml", kit("ki", "limit = 3")))
    reply = cli("ki", "ana", "KCB", "KCB", "KCB", "--json").json
    assert (reply["fighters"]["Ana"]["ki"], reply["kits"]) == (0, ["wide.toml"])
    assert cli("ki", "--kit", "ki", "--json").json["kits"] == []


def test_two_parties_keep_apart():
    with resolve.ki_tracker("other.jsonl") as other:
        other.play("add Bo fortitude=1")
    assert cli("ki", "--json").json["fighters"] == {}
    assert list(cli("ki", "--journal", "other.jsonl", "--json").json["fighters"]) == ["Bo"]
