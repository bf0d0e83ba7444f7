"""The ground (GR1 to GR3), and moving on it in both systems."""

from table_support import Table, kit, metatoy


def test_gr1_sides_start_apart_in_the_order_of_their_first_seats_unless_placed():
    table = Table(distance=8, Ana="side=a", Bo="side=b", Cy="side=a", Di="", Ed="side=b at=-3")
    assert (table.each("at"), table.Ed.range) == ([0, 8, 0, 16, -3], {"Ana": 3, "Bo": 11, "Cy": 3, "Di": 19})


def test_gr1_a_newcomer_stands_with_the_first_of_their_side_who_is_up():
    table = Table(distance=8, Ana="side=a", Thug="side=b count=2 at=30").play("set thug2 at 40", "hurt thug1 10")
    table.play("add Thug", "add Rex side=b at=2", "add Sam side=c", "hurt ana 10", "add Tom side=a")
    assert table.each("at") == [0, 30, 40, 40, 2, 16, 0]


def test_gr2_range_keeps_a_fighter_on_their_own_side_of_the_other():
    table = Table(Ana="side=a", Bo="side=b", Cy="side=a")
    assert table.play("range bo ana 4").each("at") == [0, 4, 0]
    assert table.play("range cy ana 3").each("at") == [0, 4, 3]
    assert table.play("set cy at 4", "range cy bo 6").each("at") == [0, 4, -2]
    assert table.play("set ana at 9", "range ana bo 1").each("at") == [5, 4, -2]
    assert table.play("set ana at -5").Ana.at == -5


def test_gr2_whoever_is_in_a_grip_goes_along():
    table = Table(Ana="side=a", Bo="side=b", Cy="side=b").play("GRP9@bo DEF1 DEF1")
    assert table.play("range ana cy 3").each("at") == [-3, -3, 0]
    assert (table.play("set bo at 7").each("at"), table.Bo.grappled_by) == ([7, 7, 0], "Ana")
    assert (table.play("range bo ana 2").each("at"), table.Bo.grappled_by) == ([7, 9, 0], None)


def test_gr3_pairs_have_no_places_but_a_rosters_at_sets_the_first_ranges():
    table = Table(kits=[kit(rules='ground = "pairs"')], distance=4, Ana="side=a", Bo="side=b", Cy="side=b at=20")
    assert (table.each("at"), table.Ana.range) == ([None] * 3, {"Bo": 4, "Cy": 20})
    assert table.refuses("set ana at 3", "GR3").play("range ana bo 9").Ana.range == {"Bo": 9, "Cy": 20}


def test_fd8_backing_away_is_from_the_nearest_defending_enemy_judged_before_anyone_moves():
    cast = {"Ana": "side=a at=0", "Bo": "side=b at=2", "Cy": "side=b at=-3", "Di": "side=b at=-1"}
    assert Table(**cast).play("DEF5+away DEF5 DEF5 FDR5").each("at") == [-5, 2, -3, -1]
    assert Table(**cast).play("DEF5+away FDR5 DEF5+away DEF5+away").each("at") == [5, 2, -8, -6]
    tied = Table(Ana="side=a at=0", Bo="side=b at=-2", Cy="side=b at=2")
    assert tied.play("DEF5+away DEF5 DEF5").Ana.at == 5


def test_fd19_each_moves_toward_where_the_target_now_stands():
    table = Table(distance=8).play("PUN9 PUN2")
    assert (table.each("at"), table.Bo.health) == ([5, 5], 7)
    chase = Table(Ana="side=a at=0", Bo="side=b at=3", Cy="side=a at=20").play("PUN9@bo PUN2@cy DEF1")
    assert (chase.each("at"), chase.Bo.health) == ([3, 8, 20], 7)
    late = Table(Bo="side=b at=3", Ana="side=a at=0", Cy="side=a at=20").play("PUN2@cy PUN9@bo DEF1")
    assert (late.each("at"), late.Bo.health, late.events("out_of_reach")[1]["amount"]) == ([8, 5, 20], 10, 3)


def test_fd19_a_new_grip_brings_the_grappler_to_the_victim():
    table = Table(Ana="side=a", Bo="side=b", Cy="side=a at=9").play("GRP9@bo PUN2@cy DEF1")
    assert (table.each("at"), table.Bo.grappled_by) == ([5, 5, 9], "Ana")


def test_fd19_a_lunge_closes_further():
    lunge = kit(ZLG='name = "Leap"; damage = "1"; reach = 3')
    table = Table(kits=[lunge], distance=8).play("ZLG9 DEF1")
    assert (table.Ana.at, table.Bo.health) == (8, 9)


def test_fd21_run_goes_twice_the_move_and_is_no_attack():
    table = Table(distance=16).play("set ana advantage 1", "RUN9 DEF1")
    assert (table.Ana.at, table.Ana.advantage, table.Bo.advantage, table.Bo.health) == (10, 1, 0, 10)
    assert table.play("RUN9 DEF1").Ana.at == 16
    assert (table.play("RUN1+away PUN9").each("at"), table.Ana.health) == ([6, 11], 7)


def test_fd21_run_is_barred_at_both_ends_of_a_grip_and_a_friend_is_no_target():
    Table().play("GRP9 DEF1").refuses("RUN9 DEF1", "FD21").refuses("DEF1 RUN9", "FD21")
    table = Table(Ana="side=a", Bo="side=b", Cy="side=a at=7").play("PUN1 DEF9 DEF1", "RUN5@cy DEF1 DEF1")
    assert (table.Ana.at, table.Ana.target) == (7, "Bo")


def test_mt14_a_move_is_one_step_on_the_line_and_stops_at_close_and_long():
    table = metatoy(distance="short", Bo="side=party", Rat="at=-1")
    places = [table.play("away orc", *["pass"] * 3).Ana.at for _ in range(3)]
    assert (places, table.Ana.band) == ([-1, -2, -2], {"Orc": "long", "Bo": "medium", "Rat": "short"})
    assert table.play("toward rat MOV@rat").Ana.at == -1
    assert (table.play("pass", "pass", "away ana").Rat.at, table.play("set rat at 9").Rat.band["Ana"]) == (0, "long")
