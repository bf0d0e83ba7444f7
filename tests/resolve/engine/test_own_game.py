"""OG1 to OG8, in games of one's own."""

import random
from contextlib import suppress

import pytest
from invariants import check
from own_games import game, keep, keep_files, own
from table_support import Table, cli, kit

import resolve

GAMES = ["d20", "roll-under", "dice-pool"]


def test_og1_a_derived_stat_follows_the_others_unless_it_is_given():
    table = keep(Orc="side=foes agility=4", Rat="side=foes agility=4 guard=9")
    assert table.each("def") == [11, 14, 9]
    assert table.play("set orc agility 6", "set rat agility 6").each("def") == [11, 16, 9]


@pytest.mark.parametrize(
    ("formula", "damage"),
    [
        ("a + 2 * b", 13),
        ("(a + 2) * b", 27),
        ("a / 2", 3),
        ("min(a, b) + max(a, 9)", 12),
        ("target.a - b", 2),
        ("b - a", 0),
        ("10 + (0 - a) / 2", 6),
        ("a / (b - 3)", 0),
        ("A + B", 10),
    ],
)
def test_og1_formulas(formula, damage):
    table = own(game("", "health = 50; a = 7; b = 3", ZAP=f'damage = "{formula}"'), Orc="a=5")
    assert table.play("ZAP").Orc.health == 50 - damage


@pytest.mark.parametrize(
    ("succeeds", "hits"), [("at least", [10, 11]), ("above", [11]), ("at most", [9, 10]), ("below", [9])]
)
def test_og2_each_comparison_and_a_bonus_always_helps(succeeds, hits):
    text = game(f'succeeds = "{succeeds}"; needs = 10', HIT="damage = 1")
    assert [die for die in (9, 10, 11) if own(text).play(f"HIT {die}").events("hit")] == hits
    assert all(own(text).play(f"HIT+2 {die}").events("hit") for die in (9, 10, 11))


def test_og2_an_opposed_roll_with_ties_to_the_defender():
    text = game('succeeds = "above"', "parry = 3", HIT='roll = 2; needs = "1d20 + target.parry"; damage = "1d6"')
    assert [own(text).play(f"HIT {die} 4 vs 10").Orc.health for die in (11, 12)] == [10, 6]
    assert own(text).play("HIT 12 vs 10 4").Orc.health == 6


def test_og3_a_pool_is_typed_as_its_successes():
    table = own(game("counts = 5; needs = 2", "aim = 3", HIT='roll = "aim"; damage = "1 + margin"'))
    assert table.refuses("HIT 4", "0 to 3 successes").play("HIT+1 4").Orc.health == 7
    assert table.play("HIT 1").Ana.health == 10


def test_og4_a_game_has_no_criticals_but_its_own():
    assert own(game("needs = 25", HIT="damage = 3")).play("HIT 20").Orc.health == 10
    text = game("needs = 25; critical = [19, 20]; fumble = 1; critical_multiplier = 3", HIT="damage = 3")
    assert [own(text).play(line).Orc.health for line in ("HIT 19", "HIT 18", "HIT+30 1", "HIT+30 2")] == [1, 10, 10, 7]


def test_og5_a_critical_rolls_the_dice_again_and_armour_comes_last():
    assert keep(Orc="side=foes health=30 armour=1").play("SWD@orc 20 15").Orc.health == 30 - (15 + 2 - 1)
    table = keep(Orc="side=foes armour=2", Rat="side=foes armour=2").play("FLM@orc,rat 11 save 10 9")
    assert table.each("health") == [12, 12 - (5 - 2), 12 - (11 - 2)]


@pytest.mark.parametrize(
    ("initiative", "order"),
    [('"seats"', "Ana Orc Bo"), ('"sides"', "Ana Bo Orc"), ('"speed"', "Orc Bo Ana"), ('"0 - speed"', "Ana Orc Bo")],
)
def test_og6_initiative(initiative, order):
    table = own(game(f"initiative = {initiative}", "speed = 2", HIT="damage = 1"), Ana="speed=1", Bo="side=party")
    assert table.json["order"] == order.split()


def test_og6_several_actions_share_one_move():
    text = game("", "actions = 2", HIT="damage = 1", BIG="damage = 3; takes = 2", JAB="damage = 1; takes = 0")
    table = own(text, "short").play("toward orc HIT")
    assert (table.json["next"], table.json["actions"]) == ("Ana", 1)
    table.refuses("HIT away", "one move").refuses("BIG", "takes 2 actions").play("JAB").refuses("JAB", "already")
    assert (table.play("HIT").json["next"], table.Orc.health) == ("Orc", 7)
    assert (table.play("BIG").json["next"], table.play("HIT", "pass").json["next"]) == ("Ana", "Orc")


def test_og7_each_target_has_a_test_and_damage_is_rolled_once():
    table = own(game("needs = 10", HIT='damage = "1d6"; targets = 2'), Rat="side=foes", Imp="side=foes")
    table.refuses("HIT@foes", "2 targets at most")
    assert table.play("HIT@orc,imp 12 15 4").each("health") == [10, 6, 10, 6]
    assert table.play("pass", "pass", "pass", "HIT@orc,rat 3 15 2").each("health") == [10, 6, 8, 6]


def test_og7_a_save_keeps_off_conditions():
    card = 'targets = "any"; damage = 4; inflicts = "dazed"; save = { needs = 11 }'
    table = own(game(more="[condition.dazed]; lasts = 2", HEX=card), Rat="side=foes").play("HEX@foes save 11 10")
    assert (table.each("health"), table.each("conditions")) == ([10, 10, 6], [{}, {}, {"dazed": 2}])


def test_og8_a_pool_is_spent_barred_undone_and_refilled():
    table = keep().play("FLM@rat 3 save 20", "pass", "pass").refuses("FLM@orc", "has 1 mana")
    assert (table.Ana.pools, table.Orc.pools, table.play("rest").Ana.pools) == ({"mana": 1}, {}, {"mana": 1})
    assert [table.play(line).Ana.pools["mana"] for line in ("rest long", "undo", "set ana mana 2")] == [3, 1, 2]


def test_og8_pools_and_uses_work_in_fastdraw_and_a_miss_spends_them():
    cards = kit(ZAP='name = "Zap"; damage = 2; uses = 1', BAM='name = "Bam"; damage = 2; spends = { grit = 2 }')
    table = Table(kits=[cards + '\n[pool.grit]\nsize = "str"\n']).play("ZAP1 DEF9", "BAM1 DEF9")
    assert table.refuses("ZAP9 DEF1", "no use").refuses("BAM9 DEF1", "has 1 grit").Ana.pools == {"grit": 1, "ZAP": 0}


def test_a_party_keeps_its_pools_from_fight_to_fight():
    def mana():
        return cli("fight", "fight.toml", "--json", stdin="status").json["fighters"]["Ana"]["pools"]["mana"]

    assert cli("fight", keep_files(), stdin="init 20 1\nFLM@orc").status == 0
    assert mana() == 1
    assert (cli("party", "heroes.toml", "rest", "long").status, mana()) == (0, 3)


@pytest.mark.parametrize("name", GAMES)
def test_random_lines_keep_a_shipped_game_whole_and_it_replays(name):
    accepted = 0
    for seed in range(6):
        rng, roster = random.Random(seed), resolve.load_roster(name)
        with resolve.Fight(roster, seed=seed) as fight:
            path = fight.record()
            for _ in range(60):
                names = list(fight.play("").to_json()["fighters"])
                whom = ",".join(each.replace(" ", "") for each in rng.sample(names, rng.choice([1, 1, 2])))
                card = rng.choice(roster.book.cards).code + rng.choice(["", f"@{whom}", "@foes", "+adv", "+blood"])
                dice = rng.choice(["", "", " 2", " 3 4", " save 2", " 2+3"])
                lines = [card + dice, f"toward {card}", "auto", "auto", "pass", "undo", "heal all 9", "rest long"]
                with suppress(resolve.Refused):
                    view = fight.play(rng.choice([*lines, f"odds {card}"][: 8 + (rng.random() < 0.2)])).to_json()
                    accepted += 1
                    assert "†" not in str(view) and "metatoy" not in str(view).lower()
                    check(view) if "events" in view else None
        again = resolve.Fight.resume(path, read_only=True)
        assert (again.state, again.warnings) == (fight.state, [])
    assert accepted > 150


@pytest.mark.parametrize("name", GAMES)
def test_a_shipped_games_example_can_be_lost_but_is_mostly_won(name):
    wins = cli("simulate", name, "--fights", 200, "--json").json["win"]
    assert 0.6 < wins["party"] < 0.99


@pytest.mark.parametrize(
    ("card", "other", "setting", "is_used"),
    [
        ('damage = "2d6"', "", "status", True),
        ('damage = "2d6"; needs = 20', "", "status", False),
        ('damage = "2d6"; save = { needs = 2 }', "", "status", False),
        ('kind = "help"; heal = 9', "", "hurt ana 8", True),
        ('kind = "help"; heal = 9', "", "status", False),
        ('inflicts = "out"', "might=9", "status", True),
        ('kind = "help"; grants = 3', "", "status", True),
    ],
)
def test_the_tactics_use_a_card_when_it_pays(card, other, setting, is_used):
    more = '[condition.out]; bars = ["all"]; lasts = 3'
    text = game("", "might = 2", more, HIT='damage = "might"', ODD=f"special = true; uses = 1; {card}")
    table = own(text, Ana="knows=ODD", Orc=f"side=foes {other}").play(setting, "auto")
    assert (table.Ana.pools["ODD"] == 0) == is_used


def test_the_tactics_spend_a_pool_on_a_crowd_and_not_on_a_friend():
    table = keep(Bo="side=party agility=-30").play("auto")
    assert (table.Ana.pools, [event["target"] for event in table.events("damage")]) == ({"mana": 1}, ["Orc", "Rat"])


@pytest.mark.parametrize(
    "dice", ["12 9 3 vs 4 19 2", "12 vs 4 9 vs 19 3 vs 2", "vs 4 12 19 9 3 2", "12 9 3 vs 4 vs 19 vs 2"]
)
def test_numbers_after_vs_go_to_the_rolls_as_they_come(dice):
    text = game('needs = "1d20"; reduce = "1d4"', HIT='damage = "1d6"; targets = 2')
    table = own(text, Rat="side=foes").play(f"HIT@orc,rat {dice}")
    assert (table.each("health"), table.events("ignored")) == ([10, 9, 10], [])


def test_a_save_may_keep_off_only_a_cards_conditions():
    text = game(HEX='damage = 4; inflicts = "dazed"; save = { needs = 11, damage = "full" }')
    orcs = [own(text).play(f"HEX save {die}").Orc for die in (11, 10)]
    assert [(orc.health, list(orc.conditions)) for orc in orcs] == [(6, []), (6, ["dazed"])]


def test_one_who_is_hit_while_unconscious_saves_again():
    table = own(game("fall = { needs = 10 }", HIT="damage = 1")).play("hit ana 20 save 10", "hit ana 3 save 10")
    assert (table.Ana.health, table.play("hit ana 3 save 9").Ana.health) == (1, 0)


@pytest.mark.parametrize("seed", range(1, 5))
def test_og7_foes_are_those_of_whoever_the_programs_initiative_puts_first(seed):
    text = game('initiative = "1d20"', HIT='targets = "any"; damage = 1')
    table = Table("turns", [text], seed=seed, Ana="side=party", Orc="side=horde", Rat="side=horde")
    first = table.json["next"]
    assert table.play("HIT@foes").each("health") == ([10, 9, 9] if first == "Ana" else [9, 10, 10])
    assert table.fight.lines == [f"{first.lower()}: HIT@foes"]


@pytest.mark.parametrize(
    ("bare", "full"),
    [
        ("swd rat 15 3", "SWD@rat 15 3"),
        ("sword 15 3 rat", "SWD@rat 15 3"),
        ("swd rat+adv 15 3 away rat", "SWD@rat+adv 15 3 away rat"),
        ("flm foes 9 save 4 17", "FLM@foes 9 save 4 17"),
        ("flm orc, rat 9 save 4 17", "FLM@orc,rat 9 save 4 17"),
    ],
)
def test_a_name_after_the_action_is_its_target(bare, full):
    assert keep().play(bare).json == keep().play(full).json


def test_a_number_that_may_be_a_part_of_a_bare_name_is_asked_about():
    with pytest.raises(resolve.Refused, match="SWD@rat2"):
        keep().play("add Rat count=1").play("swd rat 2 8")
