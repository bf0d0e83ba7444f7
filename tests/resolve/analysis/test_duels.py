"""The armed deck's three duels, and best play with it."""

import pytest
from table_support import cli, kit, roster_file

import resolve

BLADES = {"PAR", "LNG", "FNT", "DSA"}
GUNS = {"SNP", "AIM", "COV", "FLK"}


@pytest.mark.parametrize(
    ("duel", "needed"), [("blades", {"DEF", "MEL", *BLADES}), ("guns", {"DEF", "FDR", "SHT", *GUNS}), ("all", set())]
)
def test_fd21_each_armed_duel_is_varied_and_of_a_good_length(duel, needed):
    data = cli("balance", "--cards", duel, "--json").json
    assert set(data["usage"]) == (needed or {card.code for card in resolve.load_roster("fastdraw").book.cards})
    assert max(data["usage"].values()) <= 0.45 and 3 <= data["rounds"] <= 9
    assert [code for code in needed if data["usage"][code] < 0.03] == []
    assert data["win"]["A"] == pytest.approx(0.5, abs=0.03)  # a tie in the order of fire goes to the earlier seat
    assert "unsettled" not in [flag["kind"] for flag in data["warnings"]]


def test_the_armed_deck_has_no_card_that_the_duels_miss():
    armed = {card.code for card in resolve.load_roster("fastdraw").book.cards if card.rule == "FD21"}
    assert armed == {"RUN", *BLADES, *GUNS}


def test_a_duel_can_take_more_cards_and_a_card_keeps_a_duels_name():
    roster = resolve.load_roster(roster_file(Ana="health=2", Bo="health=2"))
    assert set(resolve.balance(roster, cards=["Blades", "kick"]).usage) == {"DEF", "MEL", "KIK", *BLADES}
    roster = resolve.load_roster(roster_file(kits=[kit(GNS='name = "Guns"; damage = 4')]))
    assert set(resolve.balance(roster, cards=["guns"]).usage) == {"GNS"}
    assert "blades" in cli("balance", "--cards", "swords").err


def test_the_solver_says_what_it_leaves_out():
    cards = kit(AID='name = "Aid"; kind = "help"; heal = 3', HEX='name = "Hex"; damage = 3; note = "They sneeze."')
    result = resolve.balance(resolve.load_roster(roster_file(kits=[cards])), cards=["AID", "HEX", "DEF"])
    assert set(result.usage) == {"HEX", "DEF"}
    assert all(words in result.leaves_out for words in ("healing (AID)", "note on HEX", "running away", "Ki"))


def test_bleeding_ends_a_duel_that_nothing_else_would():
    roster = roster_file(Ana="health=3 conditions=bleeding", Bo="health=4")
    result = resolve.balance(resolve.load_roster(roster), cards=["DEF"])
    assert (result.win["Bo"], result.rounds) == (pytest.approx(1), pytest.approx(3))


def test_a_swordsman_runs_at_a_gunman_and_simulated_best_play_agrees():
    roster = resolve.load_roster(roster_file(distance=12, Ana="gun=0 health=7", Bo="weapon=0 str=1 health=5"))
    exact, played = resolve.balance(roster, cards=["all"]), resolve.simulate(roster, 800, seed=1, best_play=True)
    assert exact.usage_by_fighter["Ana"]["RUN"] > 0.03 and exact.usage_by_fighter["Ana"]["SNP"] == 0
    assert played.win == pytest.approx(exact.win, abs=0.05)
    assert played.rounds == pytest.approx(exact.rounds, abs=0.25)
