"""Each FastDraw rule. Default fighters have REACT 3, STR 3, Move 5 and 10 health."""

import pytest
from table_support import Table, kit

TRIO = {"Ana": "", "Bo": "", "Cy": ""}
ATTACKER_WINS_TIES = [kit(rules='ties = "attacker"')]


def gripped(**options):
    """Ana holds Bo at level 1."""
    table = Table(**options)
    return table.play("GRP13@bo DEF1" + " DEF1" * (len(table.each("health")) - 2))


def test_fd1_every_standing_fighter_throws_once():
    table = Table(**TRIO).refuses("KIK7 DEF4", "Cy", "unreadable").refuses("KIK7 " * 4, "Too many", "unreadable")
    table.refuses("ana:KIK7 ana:PUN2 DEF4", "FD1")
    assert table.play("KIK7 DEF4 DEF2").json["round"] == 1


@pytest.mark.parametrize(("draw", "total"), [("A", 4), ("1", 4), ("10", 13), ("J", 14), ("Qs", 15), ("Kh", 16)])
def test_fd2_playing_cards_are_draws(draw, total):
    assert Table().play(f"PUN{draw} DEF1").events("throw")[0]["amount"] == total


@pytest.mark.parametrize("draw", [0, 14, 99])
def test_fd2_a_draw_that_no_card_shows_gets_the_range(draw):
    Table(kits=[kit(rules='illegal = "defend"')]).refuses(f"PUN{draw} DEF1", "1 to 13")


def test_fd3_a_total_is_react_draw_test_advantage_and_ki():
    table = Table(Ana="react=4 fortitude=1", Bo="").play("DEF9 PUN1", "SLM6+KCB DEF1")
    assert table.events("throw")[0]["amount"] == 4 + 6 - 2 + 1 + 2
    assert "REACT 4 + draw 6 − Slam 2† + advantage 1 + Ki 2† = 11" in table.text


def test_fd3_a_tie_fails_unless_the_kit_says_otherwise():
    assert Table().play("PUN5 KIK5").each("health") == [10, 10]
    assert Table(kits=ATTACKER_WINS_TIES).play("PUN5 KIK5").each("health") == [6, 7]


def test_fd3_the_targets_total_counts_whoever_they_attack():
    assert Table(**TRIO).play("PUN5@bo PUN9@cy PUN7@ana").each("health") == [7, 10, 7]


def test_fd3_results_land_together():
    table = Table(Ana="", Bo="health=1", Cy="").play("PUN9@bo PUN5@cy DEF1")
    assert (table.Bo.down, table.Cy.health) == (True, 8)


def test_fd3_an_ally_may_be_a_target_but_not_oneself_or_the_fallen():
    table = Table(Ana="side=a", Bo="side=a", Cy="side=b", Di="side=b").play("hurt di 10")
    table.refuses("PUN9@ana DEF1 DEF1", "themselves").refuses("PUN9@di DEF1 DEF1", "is down")
    assert table.play("PUN9@bo DEF1 DEF1").Bo.health == 8


def test_fd3_targets_spread_out_stay_and_move_on():
    table = Table(Ana="side=a", Bo="side=a", Cy="side=a", Thug="side=b count=2")
    assert table.play("PUN1 PUN1@thug1 PUN1 DEF9 DEF9").each("target")[:3] == ["Thug2", "Thug1", "Thug1"]
    assert table.play("DEF1 DEF1 DEF1 DEF9 DEF9", "PUN9 DEF1 DEF1 DEF1 DEF1").Thug2.health == 8
    assert table.play("hurt thug2 10", "PUN9 DEF1 DEF1 DEF1").Thug1.health == 8


@pytest.mark.parametrize("unclear", ["UNK9", "?9", "9 ?"])
def test_fd4_an_unclear_throw_is_a_defend(unclear):
    table = Table().play(f"PUN2 {unclear}")
    assert (table.Bo.advantage, table.events("unclear")[0]["rule"]) == (1, "FD4")


def test_fd4_an_illegal_maneuver_can_count_as_defend_but_a_typo_never_does():
    table = gripped(kits=[kit(rules='illegal = "defend"')]).refuses("PUN2 KIC9", "KIK", "unreadable")
    table.play("PUN2 KIK9")
    assert (table.Ana.health, table.Bo.grip) == (10, 0)
    assert "FD14" in table.events("illegal")[0]["text"]


def test_fd5_a_stopped_attack_does_nothing():
    table = Table().play("KIK4 DEF7")
    assert (table.Bo.health, table.events("miss")[0]["rule"]) == (10, "FD5")


def test_fd6_banks_add_up_and_one_attack_spends_them_all():
    table = Table().play("PUN2 DEF9", "KIK5 DEF5")
    assert (table.Bo.health, table.Bo.advantage) == (10, 2)
    table.play("PUN6 PUN5")
    assert (table.Ana.health, table.Bo.advantage) == (7, 0)


def test_fd6_the_bank_is_spent_on_a_miss_and_does_nothing_for_defend_or_fastdraw():
    table = Table().play("PUN2 DEF9", "PUN6 DEF5")
    assert (table.Bo.health, table.Bo.advantage) == (8, 1)
    assert table.play("DEF1 FDR1").Bo.advantage == 1
    assert table.play("DEF13 PUN1").Bo.advantage == 0


@pytest.mark.parametrize(("line", "health"), [("PUN1@cy PUN1@cy DEF5", 10), ("PUN1@cy PUN9@cy DEF5", 8)])
def test_fd6_one_point_a_round_even_if_another_attack_lands(line, health):
    table = Table(**TRIO).play(line)
    assert (table.Cy.advantage, table.Cy.health) == (1, health)


def test_fd6_a_grappled_defender_banks_nothing_even_on_getting_free():
    table = gripped().play("PUN1 DEF9")
    assert (table.Bo.advantage, table.Bo.grip) == (0, 0)


def test_fd7_a_beaten_defend_takes_one_less_but_at_least_one():
    table = Table().play("KIK7 DEF4")
    assert (table.each("health"), table.events("damage")[0]["rule"]) == ([10, 7], "FD7")
    assert "STR 3 + 1 − Defend 1 = 3 damage" in table.text
    assert Table(Ana="str=1", Bo="").play("PUN9 DEF2").Bo.health == 9


def test_fd8_two_defends_bank_nothing_and_moves_away_add():
    assert Table().play("UNK9 defend 3h", "7def DEFA", "?2 4 defend").each("advantage") == [0, 0]
    assert Table().play("DEF5+away DEF5").Ana.range == {"Bo": 5}
    assert Table(Ana="move=2", Bo="").play("DEF5+away DEF5+away").Bo.range == {"Ana": 7}


def test_fd8_where_pairs_have_ranges_only_from_enemies_who_defend():
    table = Table(kits=[kit(rules='ground = "pairs"')], Ana="side=a", Bo="side=a", Cy="side=b", Di="side=b")
    table.play("DEF5+away DEF5 DEF5 PUN1@bo")
    assert table.Ana.range == {"Bo": 0, "Cy": 5, "Di": 0}


def test_fd8_not_when_attacked_attacking_or_left_in_a_grip():
    assert Table(**TRIO).play("DEF9+away DEF5 PUN1@ana").Ana.range["Bo"] == 0
    assert Table().play("PUN1+away DEF5").Ana.range["Bo"] == 0
    assert gripped().play("DEF9+away DEF1+away").Ana.range["Bo"] == 0
    assert gripped().play("DEF1 DEF9+away").Ana.range["Bo"] == 5


def test_fd9_a_grip_does_no_damage_and_adds_one_to_attacks_only():
    table = gripped()
    assert (table.Bo.health, table.Bo.grappled_by, table.Bo.grip) == (10, "Ana", 1)
    assert table.play("GRP9 PUN1", "PUN5 PUN5").events("throw")[0]["amount"] == 9
    assert table.play("PUN5 PUN5").Bo.health == 4
    assert table.play("DEF5 DEF1").events("throw")[0]["amount"] == 8
    assert table.play("release ana", "PUN5 PUN5").events("throw")[0]["amount"] == 8


def test_fd10_hold_and_throw_need_ones_own_victim():
    Table().refuses("THR9 DEF3", "FD10").refuses("HLD9 DEF3", "FD10")
    table = gripped(**TRIO).refuses("HLD9@cy DEF3 DEF3", "FD10").play("PUN1@cy PUN1 DEF3", "HLD9 PUN1 DEF3")
    assert (table.Bo.grip, table.Bo.health, table.Cy.health) == (2, 7, 10)


def test_fd10_a_hold_takes_two_defends_to_leave_and_a_renewal_keeps_its_level():
    table = gripped().play("HLD9 DEF3", "GRP9 DEF3")
    assert (table.Bo.health, table.Bo.grip) == (8, 2)
    assert (table.play("PUN2 DEF9").Bo.grip, table.Bo.advantage) == (1, 0)
    assert table.play("PUN2 DEF9").Bo.grappled_by is None


def test_fd10_only_a_successful_throw_ends_the_grip():
    table = gripped()
    assert table.play("THR1 PUN9").Bo.grip == 1
    assert (table.play("THR9 PUN1").Bo.grip, table.Bo.health) == (0, 4)


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("THR4+str PUN7", [11, 12]),
        ("HLD4+str PUN7+react", [11, 10]),
        ("GRP4+str DEF7+str", [11, 12]),
        ("PUN4+str PUN7+str", [8, 10]),
        ("THR4 PUN7+str", [8, 10]),
    ],
)
def test_fd11_str_keeps_a_grapple_going(line, totals):
    table = gripped(Ana="str=6", Bo="str=5 health=20").play(line)
    assert [event["amount"] for event in table.events("throw")] == totals


def test_fd11_not_on_a_new_grapple_and_a_weak_victim_keeps_react():
    assert Table(Ana="str=6", Bo="").play("GRP4+str DEF5").Bo.grip == 0
    table = gripped(Ana="str=6", Bo="str=1 health=20").play("THR4+str PUN7")
    assert (table.events("throw")[1]["amount"], table.Bo.health, table.Bo.grip) == (10, 11, 0)


def test_fd12_defend_loosens_on_a_total_as_high_as_the_grapplers():
    assert gripped().play("PUN5 DEF5").Bo.grip == 1
    assert gripped().play("PUN5 DEF6").Bo.grip == 0
    assert gripped().play("DEF5 DEF5").Bo.grip == 0
    assert gripped(**TRIO).play("PUN5@cy DEF6 DEF1").Bo.grip == 0
    assert gripped(kits=ATTACKER_WINS_TIES).play("DEF5 DEF5").Bo.grip == 1


def test_fd13_a_grappler_may_strike_others_and_a_new_grip_replaces_the_old():
    table = gripped(**TRIO).play("PUN9@cy PUN1 DEF1")
    assert (table.Cy.health, table.Bo.grappled_by) == (8, "Ana")
    assert table.play("GRP9@cy PUN1 DEF1").each("grappled_by") == [None, None, "Ana"]
    assert table.play("DEF9 GRP9@cy DEF1").each("grappled_by") == [None, None, "Bo"]


@pytest.mark.parametrize(
    ("line", "holder", "level"),
    [("GRP8@bo DEF1 GRP9@bo", "Ana", 2), ("GRP7@bo DEF1 GRP9@bo", "Cy", 1), ("GRP9@bo DEF1 GRP9@bo", "Ana", 2)],
)
def test_fd13_the_highest_grapple_takes_hold_and_then_the_earlier_seat(line, holder, level):
    table = gripped(**TRIO).play("HLD9 DEF1 DEF1", line)
    assert (table.Bo.grappled_by, table.Bo.grip) == (holder, level)


def test_fd13_the_newly_grappled_let_go():
    assert gripped().play("PUN1 GRP9").each("grappled_by") == ["Bo", None]
    assert Table(**TRIO).play("GRP9@bo GRP5@cy DEF1").each("grappled_by") == [None, "Ana", None]
    assert Table(kits=ATTACKER_WINS_TIES).play("GRP5 GRP5").each("grappled_by") == [None, None]


def test_fd13_a_victim_grapples_only_the_grappler():
    table = gripped(**TRIO).refuses("DEF1 GRP9@cy DEF1", "FD13")
    assert table.play("DEF9 PUN1@cy DEF9", "DEF1 GRP9 DEF1").Ana.grappled_by == "Bo"


@pytest.mark.parametrize("card", ["KIK", "SLM", "FDR", "MEL", "SHT"])
def test_fd14_what_a_victim_cannot_throw(card):
    table = gripped(Ana="", Bo="drawn=true").refuses(f"PUN5 {card}9", "FD14")
    assert table.play("PUN5 PUN5").Bo.health == 7


def test_fd14_a_kick_thrown_as_the_grip_closes_still_lands():
    assert Table(**TRIO).play("GRP9@bo KIK5@cy PUN1@ana").Cy.health == 6


@pytest.mark.parametrize(("card", "damage"), [("PUN", 4), ("KIK", 5), ("SWP", 3), ("SLM", 6), ("MEL", 7), ("SHT", 5)])
def test_fd15_fd16_each_cards_damage(card, damage):
    assert Table(Ana="str=4 weapon=3 drawn=true", Bo="").play(f"{card}9 PUN1").Bo.health == 10 - damage


def test_fd17_sweep_counters_kick_whatever_the_totals():
    assert Table().play("KIKK SWPA").each("health") == [8, 10]
    assert Table(**TRIO).play("KIK13@bo SWP1@cy DEF5").each("health") == [10, 10, 10]
    assert Table(**TRIO).play("KIK13@cy SWP1@ana PUN5@ana").each("health") == [10, 10, 6]


def test_fd17_a_users_card_counters_and_two_that_counter_each_other_go_by_totals():
    elbow = 'name = "Elbow"; style = "Martial Arts"; damage = "STR+1"; test = -1; counters = ["GRP"]'
    assert Table(kits=[kit(ELB=elbow)]).play("elbow1 GRP13").each("health") == [10, 6]
    assert Table(kits=[kit(KIK='counters = ["SWP"]')]).play("KIK9 SWP2").each("health") == [10, 6]
    assert Table(kits=[kit(PUN='counters = ["DEF"]')]).play("PUN1 DEF13").Bo.health == 8


def test_fd18_the_gun_is_drawn_unless_an_attack_succeeds():
    assert Table().refuses("SHT9 DEF1", "FD18").play("FDR9 PUN1").Ana.drawn
    assert not Table().play("FDR1 PUN9").Ana.drawn
    assert not Table().play("FDR1 GRP9").Ana.drawn
    assert Table(distance=500).play("FDR1 DEF1", "SHT9 DEF1").Bo.health == 6


def test_fd18_the_faster_gun_drops_the_slower_before_it_fires():
    table = Table(Bo="side=gang health=5 fortitude=1", Ana="side=law fastdraw=2 fortitude=1", Cy="side=law")
    table.play("FDR5 FDR5 DEF5", "SHT7@cy+KCB SHT8@bo+KCB DEF2")
    assert (table.Bo.down, table.Bo.ki, table.Cy.health, table.Cy.advantage) == (True, 0, 10, 0)


@pytest.mark.parametrize(
    ("setting", "line", "cy"),
    [("rating", "SHT9@bo SHT5@cy DEF1", 6), ("draw", "SHT9@bo SHT5@cy DEF1", 10)],
)
def test_fd18_initiative_goes_by_the_rating_or_the_draw(setting, line, cy):
    gunmen = {"Ana": "drawn=true", "Bo": "drawn=true health=5 fastdraw=1", "Cy": ""}
    assert Table(kits=[kit(rules=f'initiative = "{setting}"')], **gunmen).play(line).Cy.health == cy


@pytest.mark.parametrize(("line", "survivor"), [("SHT5 SHT5", "Ana"), ("SHT5+KCB SHT6", "Bo")])
def test_fd18_ties_go_to_the_higher_draw_and_then_the_earlier_seat(line, survivor):
    gunman = "drawn=true health=5 fortitude=1 react=3"
    table = Table(
        kits=[*ATTACKER_WINS_TIES, kit(rules="steady = 5"), kit("ki", KCB="amount = 1")], Ana=gunman, Bo=gunman
    )
    assert table.play(line).json["winner"] == survivor


def test_fd18_the_shot_down_neither_strike_nor_counter_nor_feed_a_bank():
    cast = {"Ana": "drawn=true", "Bo": "health=5", "Cy": ""}
    assert Table(**cast).play("SHT9@bo PUN5@cy DEF1").Cy.health == 10
    assert Table(**cast).play("SHT9@bo PUN5@cy DEF9").Cy.advantage == 0
    table = Table(**cast).play("SHT9@bo SWP5@cy KIK2@bo")
    assert (table.Cy.health, table.events("miss")[0]["rule"]) == (10, "FD3")


def test_fd19_attackers_close_and_two_who_close_add():
    table = Table().play("DEF5+away DEF5+away", "KIK9 DEF2")
    assert (table.Bo.health, table.Bo.advantage, table.Bo.range) == (10, 0, {"Ana": 5})
    assert table.play("KIK9 DEF2").Bo.health == 7
    assert Table(distance=10).play("KIK9 PUN2").Bo.health == 6
    assert Table(distance=11).play("KIK9 PUN2").Bo.range == {"Ana": 1}


def test_fd19_out_of_reach_spends_the_bank_and_is_no_attack():
    table = Table(**TRIO).play("DEF9 PUN1@ana DEF1", "range ana bo 20", "PUN1@bo DEF9+away DEF1")
    assert (table.Ana.advantage, table.Bo.advantage, table.Bo.range) == (0, 0, {"Ana": 10, "Cy": 5})


def test_fd19_nobody_closes_from_a_grip_and_allies_start_together():
    table = gripped(**TRIO).play("range ana cy 3", "range bo cy 3", "PUN9@cy PUN9@cy DEF1")
    assert (table.Cy.health, table.Cy.range) == (10, {"Ana": 3, "Bo": 3})
    assert Table(distance=8, Ana="side=a", Bo="side=A", Cy="").Ana.range == {"Bo": 0, "Cy": 8}


def test_fd20_the_order_of_damage():
    table = Table(Ana="str=0 fortitude=2", Bo="fortitude=1 pfb=1")
    assert table.play("SWP9+KDM PUN1").Bo.health == 8
    assert table.play("SWP9+KDM DEF1").Bo.health == 7
    assert table.play("ki bo KPF", "SWP9 DEF1").Bo.health == 7


def test_fd20_the_fight_ends_and_standing_someone_up_reopens_it():
    table = gripped(Ana="str=20", Bo="").play("PUN9 DEF1")
    assert (table.Bo.health, table.Bo.down, table.Bo.grip, table.Ana.holding) == (0, True, 0, None)
    assert (table.json["over"], table.json["winner"]) == (True, "Ana")
    table.refuses("PUN9 DEF1", "FD20").refuses("PUN9", "FD20").play("heal bo 99")
    assert (table.Bo.health, table.json["over"], table.json["winner"]) == (10, False, None)


def test_fd20_when_all_fall_nobody_wins():
    table = Table(kits=ATTACKER_WINS_TIES, Ana="health=1", Bo="health=1").play("PUN5 PUN5")
    assert (table.json["over"], table.json["winner"]) == (True, None)


def test_the_engine_takes_every_number_from_the_kit():
    rules = "bank = 3; defend_reduction = 2; grip_bonus = 4; grip_level = 3; hold_level = 5; loosen = 2; min_damage = 2"
    table = Table(kits=[kit(rules=rules, KIK='damage = "STR+4"')], Ana="", Bo="health=30")
    assert table.play("KIK9 DEF1").Bo.health == 25
    assert "STR 3 + 4† − Defend 2†" in table.text
    assert table.play("SWP9 DEF1").Bo.health == 23
    assert table.play("PUN1 DEF9").Bo.advantage == 3
    assert table.play("GRP9 DEF1").Bo.grip == 3
    assert (table.play("HLD9 DEF1").Bo.grip, table.events("throw")[0]["amount"]) == (5, 16)
    assert table.play("DEF1 DEF9").Bo.grip == 3


def test_a_card_is_what_its_fields_say_whatever_its_code():
    swapped = kit(DEF='kind = "attack"; damage = "2d1+STR"', PUN='kind = "defend"; damage = "none"')
    assert Table(kits=[swapped]).play("DEF9 UNK1").Bo.health == 6


def test_published_rules_carry_no_dagger_and_house_rules_do():
    assert "†" not in Table().play("KIK7 DEF4").text
    assert Table().play("SLM9 DEF4").events("damage")[0]["house"]
    assert Table(distance=3).play("KIK7 DEF4").events("move")[0]["text"].endswith("†")
