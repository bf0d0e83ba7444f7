"""One party, which grows (PT1) and is found again, and the story of it."""

import json
import os
import random
import shutil
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pytest
from printed import FIXTURES, read
from table_support import cli, write

import resolve
from resolve.fights.journals.held_file import HeldFile

HEROES = """system = "metatoy"
kit = "metatoy-spells"
[[fighter]]
name = "Ana"
class = "warrior"
health = 10
items = { gold = 5 }
[[fighter]]
name = "Bo"
knows = ["HLG"]
"""
FIGHT = 'party = "heroes.toml"\ndistance = "close"\n[[fighter]]\nname = "Orc"\nhealth = 30\n'


@pytest.fixture(autouse=True)
def _files():
    write("heroes.toml", HEROES)
    write("fight.toml", FIGHT)


def party(*lines, file="heroes.toml"):
    run = cli("party", file, "--json", stdin="\n".join([*lines, "status"]))
    assert run.status == 0, (run.out, run.err)
    return run.json["fighters"]


def fight(*lines, file="fight.toml", options=()):
    run = cli("fight", file, "--json", "--seed", 1, *options, stdin="\n".join([*lines, "status"]))
    assert run.status == 0, (run.out, run.err)
    return run.json["fighters"]


def health(hero):
    return hero["health"], hero["max_health"]


def edit(old, new):
    write("heroes.toml", Path("heroes.toml").read_text("utf-8").replace(old, new))


@pytest.mark.parametrize(
    ("lines", "after"),
    [
        (["set ana max_health 14"], 10),
        (["set ana max_health 14", "hurt ana 3"], 7),
        (["set ana max_health 4"], 10),
        (["set ana max_health 4", "hurt ana 3", "set ana max_health 10"], 7),
        (["set ana health 20", "hurt ana 3"], 10),
    ],
)
def test_pt1_a_stat_that_is_set_in_a_fight_is_for_that_fight_and_is_no_wound(lines, after):
    assert "for this fight" in cli("fight", "fight.toml", stdin="\n".join([*lines, "set ana agility 4"])).out
    assert (health(party()["Ana"]), party()["Ana"]["def"]) == ((after, 10), 8)


def test_pt1_all_that_is_done_between_fights_lasts_and_the_file_is_left_alone():
    party("hurt ana 4", "set ana max_health 14", "set ana agility +2", "level ana 3", "set bo knows +BLT", "remove bo")
    party("add Cy class=rogue health=7 agility=2", "rename ana Anna Lee", "give anna gold 20", "rename cy Cyan")
    heroes = fight()
    assert list(heroes) == ["Anna Lee", "Cyan", "Orc"]
    anna = heroes["Anna Lee"]
    assert (health(anna), anna["def"], anna["level"], anna["items"], heroes["Cyan"]["def"]) == (
        (15, 19),
        10,
        2,
        {"gold": 25},
        9,
    )
    assert "Healing, Bolt" in cli("party", "heroes.toml", stdin="add bo\nstatus").out.replace(
        "Bolt, Healing", "Healing, Bolt"
    )
    assert Path("heroes.toml").read_text("utf-8") == HEROES


def test_a_line_between_fights_is_undone_whole():
    before = party("note start")
    assert party("level party", "add Cy", "rename ana Ann", "remove bo", "undo", "undo", "undo", "undo") == before


def test_what_is_written_in_the_file_later_wins_for_that_fact_alone():
    party("set ana agility 3", "set ana might 4", "give ana gold 20", "give ana rope", "level ana 1")
    edit("health = 10", "health = 10\nagility = 2")
    edit("gold = 5", "gold = 100, torch = 1")
    ana = party()["Ana"]
    assert (ana["def"], ana["max_health"], ana["items"]) == (9, 13, {"gold": 100, "rope": 1, "torch": 1})


def test_pt3_what_a_fight_gives_and_uses_lasts_and_so_do_levels_and_deaths():
    party("give ana POT 2")
    fight("init 12 12", "POT", "hit bo 20 save 2", "hurt orc 30", "give party gold 10", "level party 2")
    heroes = party("heal party 1", "rest long")
    assert (heroes["Ana"]["items"], heroes["Ana"]["max_health"]) == ({"POT": 1, "gold": 15}, 14)
    assert (heroes["Bo"]["dead"], fight()["Bo"]["dead"], cli("party", "heroes.toml", "heal bo 1").status) == (
        True,
        True,
        2,
    )
    assert health(party("revive bo")["Bo"]) == health(fight()["Bo"]) == (1, 8)


def test_en2_pt4_one_who_fled_is_in_the_party_and_can_be_healed_between_fights():
    fight("hurt ana 6", "flee ana")
    heroes = party("bo: HLG@ana 4")
    assert (health(heroes["Ana"]), heroes["Ana"]["left"], fight()["Bo"]["pools"]) == ((8, 10), None, {"mp": 2})


def test_health_that_follows_from_a_stat_follows_it():
    write("heroes.toml", 'kit = "d20"\n[[fighter]]\nname = "Ana"\ncon = 1\n')
    assert health(party("hurt ana 2", "set ana con 3")["Ana"]) == health(fight()["Ana"]) == (14, 16)


def test_a_hero_who_has_grown_and_is_renamed_by_hand_is_asked_about():
    party("level ana 4")
    edit('"Ana"', '"Anna"')
    for run in (cli("fight", "fight.toml"), cli("party", "heroes.toml", "rest")):
        assert (run.status, "rename ana anna" in run.err, "remove ana" in run.err) == (2, True, True)
    assert party("rename ana anna")["Anna"]["max_health"] == fight()["Anna"]["max_health"] == 16


def test_a_renamed_file_finds_its_store():
    party("hurt ana 3")
    os.rename("heroes.toml", "band.toml")
    write("fight.toml", FIGHT.replace("heroes", "band"))
    assert "Ana 7/10" in cli("simulate", "fight.toml", "-n", 5).out
    assert fight("hurt ana 1")["Ana"]["health"] == party(file="band.toml")["Ana"]["health"] == 6
    assert [path.name for path in Path().glob("*.party.jsonl")] == ["band.party.jsonl"]


@pytest.mark.parametrize("lines", [[], ["hurt ana 3"]])
def test_a_fight_finds_a_party_whose_folder_has_moved(lines):
    os.mkdir("old")
    for name in ("heroes.toml", "fight.toml"):
        shutil.move(name, "old")
    party("rest", file="old/heroes.toml")
    fight(*lines, file="old/fight.toml")
    os.rename("old", "new")
    assert "warning" not in cli("resume", stdin="hurt bo 2").err
    assert party(file="new/heroes.toml")["Bo"]["health"] == 6


@pytest.mark.parametrize("copy", ["heroes.party (Ana's conflicted copy 2026-01-02).jsonl", "heroes.party-LAPTOP.jsonl"])
@pytest.mark.parametrize(("answer", "left"), [(1, 7), (2, 4)])
def test_a_conflicted_copy_is_asked_about(copy, answer, left):
    party("hurt ana 1")
    start = Path("heroes.party.jsonl").read_bytes()
    shutil.copy("heroes.party.jsonl", copy)
    party("hurt ana 5")  # a copy that is only behind is no rival
    os.replace("heroes.party.jsonl", copy)
    Path("heroes.party.jsonl").write_bytes(start)
    shutil.move(copy, "elsewhere")
    party("hurt ana 2")
    shutil.move("elsewhere", copy)
    run = cli("fight", "fight.toml")
    assert (run.status, "hurt ana 2" in run.err, "hurt ana 5" in run.err, "keep 1" in run.err) == (2, True, True, True)
    assert cli("party", "heroes.toml", "keep", answer).status == 0
    assert (fight()["Ana"]["health"], len(list(Path().glob("*.aside1")))) == (left, 1)


def test_carry_reaches_the_same_party():
    plain = write(
        "plain.toml", 'system = "metatoy"\n[[fighter]]\nname = "Ana"\nside = "party"\n[[fighter]]\nname = "Imp"\n'
    )
    fight("hurt ana 3")
    assert health(fight("hurt ana 1", file=plain, options=["--carry"])["Ana"]) == health(party()["Ana"]) == (6, 10)


def test_carry_with_no_store_keeps_what_a_store_would():
    plain = write(
        "plain.toml", 'system = "metatoy"\n[[fighter]]\nname = "Ana"\nside = "party"\n[[fighter]]\nname = "Imp"\n'
    )
    fight("give ana gold 3", "level ana 2", "set ana agility 5", file=plain)
    fight("give ana gold 4", "hit ana 20 save 2", file=plain, options=["--carry"])
    ana = fight(file=plain, options=["--carry"])["Ana"]
    assert (ana["items"], ana["max_health"], ana["def"], ana["dead"]) == ({"gold": 7}, 10, 8, True)


def test_a_store_of_format_2_still_opens():
    shutil.copy(FIXTURES / "party-v2.party.jsonl", "heroes.party.jsonl")
    heroes = party()
    assert (list(heroes), heroes["Anna"]["items"], health(heroes["Anna"]), heroes["Cy"]["dead"]) == (
        ["Anna", "Cy"],
        {"gold": 25},
        (11, 15),
        True,
    )


class Killed(BaseException):
    """The process ends here, and tidies nothing."""


def test_random_campaigns_with_kills_match_a_simple_model():
    real_write, real_cut, checked = HeldFile._write, HeldFile.cut, 0
    for seed in range(6):
        rng = random.Random(seed)
        os.makedirs(f"c{seed}")
        file, roster = write(f"c{seed}/heroes.toml", HEROES), write(f"c{seed}/fight.toml", FIGHT)
        model = {"Ana": {"health": 10, "most": 10, "gold": 5, "level": 1, "dead": False}}
        model["Bo"] = {"health": 8, "most": 8, "gold": 0, "level": 1, "dead": False}

        def step(in_fight, rng=rng, model=model):
            """A line, and how the heroes are once it has been played."""
            after = json.loads(json.dumps(model))
            name, n = rng.choice(list(after)), rng.randint(1, 6)
            me, kind = after[name], rng.choice(["hurt", "heal", "gold", "level", "die", "set", "who", "rest"])
            if me["dead"]:
                me |= {"dead": False, "health": 1}
                return f"revive {name}", after
            if kind in ("hurt", "heal"):
                me["health"] = max(0, me["health"] - n) if kind == "hurt" else min(me["most"], me["health"] + n)
                return f"{kind} {name} {n}", after
            if kind == "level":
                gain = n + 2 * name.startswith("Ana")
                me |= {
                    "level": me["level"] + 1,
                    "most": me["most"] + gain,
                    "health": me["health"] and me["health"] + gain,
                }
                return f"level {name} {n}", after
            if kind == "die" and me["health"]:
                me |= {"dead": True, "health": 0}
                return f"hit {name} 900 save 2", after
            if kind == "set":
                return f"set {name} might {n % 3}", after
            if kind == "who" and not in_fight and n > 3:
                after[new := f"N{rng.randint(0, 10**6)}x"] = {
                    "health": n,
                    "most": n,
                    "gold": 0,
                    "level": 1,
                    "dead": False,
                }
                return f"add {new} health={n}", after
            if kind == "who" and not in_fight:
                after[f"{name}y"] = after.pop(name)
                return f"rename {name} {name}y", after
            if kind == "rest":
                for each in (each for each in after.values() if not each["dead"]):
                    each["health"] = each["most"]
                return "rest long", after
            me["gold"] += n
            return f"give {name} gold {n}", after

        def as_kept(file=file):
            keys = {"health": "health", "most": "max_health", "level": "level", "dead": "dead"}
            heroes = party(file=file).items()
            return {
                name: {k: me[key] for k, key in keys.items()} | {"gold": me["items"].get("gold", 0)}
                for name, me in heroes
            }

        for evening in range(4):
            journal = f"c{seed}/{evening}.jsonl"
            assert cli("fight", roster, "--journal", journal).status == 0
            for in_fight in [True] * 5 + [False] * 4:
                command = ("resume", journal) if in_fight else ("party", file)
                line, after = step(in_fight)
                writes, cut = [rng.choice([1, 2, 9, 9])], rng.choice([0, 0.5, 1])

                def dying(held, data, writes=writes, cut=cut):
                    writes[0] -= held.path.suffix == ".jsonl"
                    real_write(held, data if writes[0] else data[: int(len(data) * cut)])
                    if not writes[0]:
                        raise Killed

                def cutting(held, size, writes=writes):
                    if writes[0]:
                        real_cut(held, size)

                possible = [dict(model), after]
                with mock.patch.multiple(HeldFile, _write=dying, cut=cutting), suppress(Killed):
                    assert (run := cli(*command, stdin=line)).status == 0, (line, run.err)
                    possible = [after]
                assert cli(*command, stdin="status").status == 0
                now = as_kept()
                assert now in possible, (seed, line)
                model.clear()
                model.update(now)
                checked += len(possible) - 1
    assert checked > 30


def played_two_evenings():
    turns = ["surprise orc", "init 12 12", "MEL@orc 12 3", "pass", "pass", "pass", "MEL@bo 12 6 2"]
    fight(*turns, "note *the* <b>roof</b> falls", "flee orc", "give ana gold 20")
    party("level ana 4", "add Cy", "remove bo", "note they bury Bo")
    store = Path("heroes.party.jsonl")
    lines = [json.loads(line) for line in store.read_text("utf-8").splitlines()]
    write(
        store, "".join(json.dumps(line | ({"at": "2020-03-02T01:30"} if "n" in line else {})) + "\n" for line in lines)
    )
    fight("init 12 12", "hurt orc 29", "MEL@orc 9 3")


def test_a_recap_tells_what_mattered_and_no_arithmetic():
    played_two_evenings()
    text = cli("recap", "heroes.toml").out
    told = ["Evening 1: 1 March 2020", "Ana and Bo against Orc", "Surprise caught Orc", "Ana landed a critical on Orc"]
    told += ["Bo fell to Orc, and died", "roof", "Orc fled", "Ana got 20 gold", "they bury Bo", "Ana reached level 2"]
    told += ["Evening 2", "Ana killed Orc", "The party won, after 1 round"]
    places = [text.find(words) for words in told]
    assert -1 not in places and places == sorted(places), text
    assert "Cy joined the party" in text and "Bo left the party" in text
    assert [mark for mark in ("MT1", "†", " = ", " + ", "24", "/30") if mark in text.partition("Evening 2")[0]] == []
    assert len([line for line in cli("recap").out.splitlines() if line]) <= 7


def test_a_recap_as_a_page_and_in_print_keeps_words_as_words():
    played_two_evenings()
    assert [cli("recap", "heroes.toml", "-o", name).status for name in ("r.html", "r.pdf", "r.docx")] == [0, 0, 2]
    page, pages = Path("r.html").read_text("utf-8"), read("r.pdf")
    assert ("&lt;b&gt;roof" in page, page.count("<svg"), "http" in page.replace("http://www.w3.org", "")) == (
        True,
        2,
        False,
    )
    assert (len(pages), "*the* <b>roof</b> falls" in pages[0].text) == (2, True)
    write("r.html", "mine")
    assert (cli("recap", "-o", "r.html").status, Path("r.html").read_text("utf-8")) == (2, "mine")


def test_simulate_opens_with_a_verdict_and_counts_every_fall():
    write("fight.toml", FIGHT.replace("health = 30", "health = 12\nmight = 4\nmelee = 30"))
    party("set ana fortitude 1", "set ana pfb 0", "set ana health 10")
    result = resolve.simulate(resolve.load_roster("fight.toml"), 300).to_json()
    assert str(cli("simulate", "fight.toml", "-n", 300).out).split("\n")[0][:20] == result["verdict"][:20]
    assert 0 < result["dead"]["Ana"] < result["down"]["Ana"] and result["cost"]["Ana"]["Ki"] > 0
    assert set(result["cost"]["Bo"]) == {"health", "Ki", "MP"}


def test_a_party_is_begun_and_fights_with_no_file_written_by_hand():
    assert "new metatoy" in cli("party", "band.toml").err
    assert cli("party", "band.toml", "new", "metatoy", stdin="add Cy class=magic-user health=5").status == 0
    party("give cy potion", "long rest", file="band.toml")
    fight("add wolf", "hurt cy 2", file="band.toml")
    cy = party(file="band.toml")["Cy"]
    assert (cy["class"], cy["items"], health(cy)) == ("magic user", {"POT": 1}, (3, 5))
    assert cli("party", "band.toml", "new", "metatoy").status == 2


def test_between_fights_a_fix_keeps_its_dice_and_is_undone_as_in_a_fight():
    gold = [party(line)["Ana"]["items"]["gold"] for line in ("give ana gold 20", "fix give ana gold 2", "undo", "redo")]
    assert [*gold, party("undo", "undo")["Ana"]["items"]["gold"]] == [25, 7, 25, 7, 5]
    party("set ana max_health 900", "rest long")
    assert party("hurt ana 9d20")["Ana"]["health"] == party("fix hurt ana 9d20+1")["Ana"]["health"] + 1


@pytest.mark.parametrize("line", ["give ana bo gold 5", "give ana 5 gold to bo", "give ana gold 5 bo"])
def test_a_heros_name_is_never_taken_for_an_item(line):
    assert (cli("party", "heroes.toml", line).status, party()["Ana"]["items"]) == (2, {"gold": 5})


def test_what_the_party_does_not_keep_is_told_each_time_and_is_in_no_recap():
    with resolve.Fight(resolve.load_roster("fight.toml")) as played:
        played.record()
        assert "for this fight" in played.play("add Eve side=party").message
        party("give ana rope")
        assert ["keeps that instead" in played.play(line).message for line in ("hurt ana 1", "give ana ruby")] == [
            True
        ] * 2
        played.play("flee orc")
    told = cli("recap", "heroes.toml").out
    assert ("rope" in told, "ruby" in told) == (True, False)


def test_a_recap_tells_an_arrival_in_its_own_round_and_one_of_several_as_such():
    write("fight.toml", f'{FIGHT}[[fighter]]\nname = "Imp"\ncount = 2\narrives = 2')
    fight("init 12 12", "pass", "pass", "pass", "pass", "flee imp2")
    assert "Round 2: Imp × 2 arrived. An Imp fled." in cli("recap").out


def test_a_ready_made_foe_in_a_roster_joins_the_partys_enemies():
    write("gang.toml", 'fighter = [{name = "Ana", side = "party"}, {foe = "hound"}, {name = "Thug", side = "gang"}]')
    assert fight(file="gang.toml")["Hound"]["side"] == "gang"


@pytest.mark.parametrize("name", ["Cyan", "CY"])
def test_a_hero_who_is_renamed_keeps_their_seat_and_their_story(name):
    party("add Cy health=5", "add Di")
    fight("init 12 12 12 12", "pass", "flee orc")
    party("level cy 3", "rename cy Sy", "rename ana Ann", f"rename sy {name}", "hurt di 1")
    assert list(fight("init 12 12 12 12", "pass")) == ["Ann", "Bo", name, "Di", "Orc"]
    told = cli("recap", "heroes.toml").out
    assert f"Ana became Ann. Cy became {name}. {name} reached level 2." in told
    assert [row.split()[0] for row in told.partition("round by round:")[2].splitlines() if row] == [
        "Ann",
        "Bo",
        name,
        "Di",
    ]


def test_quotes_that_the_shell_takes_off_still_count():
    lines = [("add", "Old Cy", "class=magic user", "health=4"), ("give", "cy", "sword +1"), ("give", "cy", "20 gold")]
    assert [cli("party", "heroes.toml", *words).status for words in lines] == [0] * 3
    assert (party()["Old Cy"]["class"], party()["Old Cy"]["items"]) == ("magic user", {"sword +1": 1, "gold": 20})


@pytest.mark.parametrize("command", [("party", "heroes.toml"), ("fight", "fight.toml")])
def test_a_ruling_that_starts_with_its_name_is_shown_the_right_way_round(command):
    told = cli(*command, stdin="ana gives rope\nbo: hurt 3").err
    assert ("Type: give ana rope" in told, "Type: hurt bo 3" in told) == (True, True)


def test_a_kit_says_which_system_a_fight_with_no_roster_is_in():
    assert cli("fight", "--kit", "ki", "--kit", "metatoy-spells", "--json", stdin="add Cy").json["system"] == "metatoy"


def test_the_dead_are_listed_after_those_who_play():
    party("hit ana 99 save 2")
    rows = cli("fight", "fight.toml", stdin="status").out.partition("Fighter")[2].splitlines()
    assert rows[3].split()[0] == "Ana"


def test_a_class_without_its_equals_sign_is_not_taken_for_a_name():
    assert "add Cy class=warrior" in cli("party", "heroes.toml", "add Cy warrior").err
    assert "Cy warrior" not in party()


@pytest.mark.parametrize("line", ["use potion", "USE pot", "use Healing Potion"])
def test_a_note_that_names_a_card_in_hand_points_to_the_card(line):
    party("give ana POT")
    told = cli("fight", "fight.toml", stdin=f"init 12 12\n{line}\nuse potion of the witch")
    assert (told.err.count("Type POT"), "of the witch" in told.out) == (1, True)
