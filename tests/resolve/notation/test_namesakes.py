"""Cards and fighters that have the name of a command."""

import pytest
from table_support import Table, kit, metatoy, roster_file

import resolve
from card_data.model.words import COMMANDS

NAMES = [*COMMANDS, "auto", "pass", "toward", "away", "unk", "adv", "str"]


def is_warned_of(system, text):
    return any("does not play" in p.message for p in resolve.load_roster(roster_file(system, [text])).warnings)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "ki"])  # KI with a king would be KIK
def test_a_maneuver_is_thrown_by_its_name_or_else_its_kit_warns(name):
    text = kit(ZZZ=f'name = "{name.title()}"; damage = "7"')
    if is_warned_of("fastdraw", text):
        assert name in ("add", "auto", "unk")
    else:
        assert Table(kits=[text]).play(f"{name} 9 PUN 2").Bo.health == 3


@pytest.mark.parametrize("name", NAMES)
def test_an_action_is_taken_by_its_name_or_else_its_kit_warns(name):
    text = kit("metatoy", ZZZ=f'name = "{name.title()}"; damage = "7"')
    if is_warned_of("metatoy", text):
        assert name not in ("heal", "hurt", "hit", "set", "range", "release", "save")
    else:
        assert metatoy([text]).play(f"{name} 9").Orc.health == 1


def test_the_command_still_works_beside_its_namesake():
    table = Table(kits=[kit(ZZZ='name = "Heal"; damage = "7"')]).play("heal 9 PUN2", "heal bo 2")
    assert table.Bo.health == 5
    table.refuses("heal 9", "No throw for Bo", "unreadable").refuses("heal cy 2", "Nobody is called", "unreadable")


def test_a_fighter_in_the_tracker_may_have_a_commands_name():
    with resolve.ki_tracker("ki.jsonl") as tracker:
        tracker.play("add Set fortitude=3")
        assert [tracker.play(line).to_json()["fighters"]["Set"]["ki"] for line in ("set KCB", "set set ki 1")] == [2, 1]
