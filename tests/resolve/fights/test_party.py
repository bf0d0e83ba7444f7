"""A party comes to each fight as the last one left it."""

import errno
import json
import os
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from rich_fights import rich_line
from table_support import FUZZ_SCALE, ROOT, cli, killed_in_a_stream, write

import resolve

HEROES = """
[[fighter]]
name = "Ana"
fortitude = 3
react = 5
[fighter.metatoy]
might = 3
health = 6

[[fighter]]
name = "Old Tom"
health = 14
"""
STORE = Path("heroes.party.jsonl")


@pytest.fixture(autouse=True)
def _files(data_folder):
    write("heroes.toml", HEROES)
    write("brawl.toml", 'party = "heroes.toml"\n[[fighter]]\nname = "Thug"\nside = "gang"')
    write("cave.toml", 'system = "metatoy"\nparty = "heroes.toml"\n[[fighter]]\nname = "Orc"')


def fight(lines, roster="brawl.toml", *options):
    run = cli("fight", roster, *options, "--json", stdin=lines)
    assert run.status == 0, run.out + run.err
    return run


def party(*words):
    run = cli("party", "heroes.toml", *words, "--json")
    assert run.status == 0, run.out + run.err
    return run.json["fighters"]


def healths():
    return [hero["health"] for hero in party().values()]


def opened(journal):
    made = resolve.Fight(resolve.load_roster("brawl.toml"))
    made.record(journal)
    return made


def test_wounds_ki_and_conditions_last_and_the_roster_is_never_written():
    fight("hurt ana 4\nki ana KRS KRS\ntag old cursed\ntag ana bleeding 3\nhurt thug 3")
    now = fight("status").json["fighters"]
    assert [(f["health"], f["max_health"], f["ki"], f["conditions"], f["side"]) for f in now.values()] == [
        (6, 10, 1, {"bleeding": 3}, "party"),
        (14, 14, 0, {"cursed": None}, "party"),
        (10, 10, 0, {}, "gang"),
    ]
    assert Path("heroes.toml").read_text() == HEROES


def test_simulate_reads_the_party_and_leaves_it():
    fight("hurt ana 10\nhurt old 13")
    kept = STORE.read_bytes()
    result = cli("simulate", "brawl.toml", "-n", 200, "--json").json
    assert (result["down"]["Ana"], result["win"]["party"] < 0.3, STORE.read_bytes()) == (1, True, kept)
    assert [fighter.stats["health"] for fighter in resolve.load_roster("heroes.toml").fighters] == [0, 1]


def test_one_party_plays_both_systems_with_the_same_wounds():
    fight("hurt ana 8\nhurt old 3\nki ana KRS")
    now = fight("hurt old 1\nhurt ana 1\nundo", "cave.toml").json["fighters"]
    assert [(f["health"], f["max_health"], f["ki"]) for f in now.values()][:2] == [(1, 6, 2), (10, 14, 0)]
    assert resolve.load_roster("cave.toml").fighters[0].stats["might"] == 3
    assert healths() == [2, 10]


def test_a_party_of_ki_alone_keeps_what_a_fight_did():
    write("heroes.toml", 'system = "ki"\n[[fighter]]\nname = "Ana"\nfortitude = 3')
    fight("hurt ana 4\ntag ana cursed")
    assert party("ana KCB")["Ana"]["ki"] == 2
    ana = fight("status").json["fighters"]["Ana"]
    assert (ana["health"], ana["ki"], ana["conditions"]) == (6, 2, {"cursed": None})


def test_undo_redo_and_fix_reach_it_even_after_a_resume():
    fight("hurt ana 4\nhurt ana 1\nundo")
    assert healths() == [6, 14]
    for line, wanted in (("redo", [5, 14]), ("fix hurt old 2", [6, 12]), ("undo\nundo\nundo", [10, 14])):
        assert (cli("resume", stdin=line).status, healths()) == (0, wanted)


def test_after_any_line_the_party_is_as_the_fight_has_them():
    rng = random.Random(3)
    write("heroes.toml", HEROES.replace("health = 14", "health = 14\nfortitude = 2"))
    for number in range(3):
        with opened(f"{number}.jsonl") as played:
            for _ in range(25):
                line = rich_line(rng, played.play("").to_json())
                if not line.removeprefix("fix ").startswith(("set", "remove")):
                    with suppress(resolve.Refused):
                        played.play(line)
            fought = played.play("").to_json()["fighters"]
        for name, hero in party().items():
            assert [hero[key] for key in ("health", "ki", "conditions")] == [
                fought[name][key] for key in ("health", "ki", "conditions")
            ]
    assert len(STORE.read_text().splitlines()) > 10


def test_practice_and_a_fight_that_is_not_recorded_leave_it():
    fight("hurt ana 4")
    assert fight("hurt ana 1", "brawl.toml", "--practice").json["fighters"]["Ana"]["health"] == 5
    cli("resume", stdin="hurt ana 1")
    resolve.Fight(resolve.load_roster("brawl.toml")).play("hurt ana 1")
    cli("round", "--roster", "brawl.toml", "DEF1", "DEF1", "KIK13")
    assert healths() == [6, 14]


@pytest.mark.parametrize("since", [("fight", "brawl.toml"), ("party", "heroes.toml")])
def test_an_old_fight_never_overwrites_what_came_after(since):
    fight("hurt ana 4", "brawl.toml", "--journal", "old.jsonl")
    cli(*since, stdin="hurt old 2")
    for _ in range(2):
        run = cli("resume", "old.jsonl", stdin="undo\nhurt old 9")
        assert (run.status, "moved on" in run.err, healths()) == (0, True, [6, 12])


def test_nor_does_an_earlier_copy_of_a_journal():
    fight("hurt ana 1", "brawl.toml", "--journal", "j.jsonl")
    shutil.copy("j.jsonl", "copy.jsonl")
    cli("resume", "j.jsonl", stdin="hurt ana 2")
    assert ("moved on" in cli("resume", "copy.jsonl", stdin="hurt old 1").err, healths()) == (True, [7, 14])


def test_two_fights_at_once_each_keep_the_heroes_whom_they_changed_first():
    with opened("a.jsonl") as first, opened("b.jsonl") as second:
        first.play("hurt ana 4")
        second.play("hurt old 2")
        for _ in range(2):  # each change that the party does not keep says so
            assert "Ana changed elsewhere" in second.play("hurt ana 1").to_json()["message"]
        first.play("hurt ana 1")
        second.play("hurt old 1")
    assert healths() == [5, 11]


def test_a_hero_who_sits_out_or_leaves_stays_as_they_were():
    fight("hurt ana 4\nhurt old 2\nremove old")
    write("solo.toml", Path("brawl.toml").read_text() + '\n[[fighter]]\nname = "ana"\ncount = 0')
    assert list(fight("hurt old 1\nrest", "solo.toml").json["fighters"]) == ["Old Tom", "Thug"]
    assert healths() == [6, 11]


def test_a_level_keeps_the_wounds_and_health_written_since_wins():
    fight("hurt ana 4\nki ana KRS\nhurt old 14")
    write("heroes.toml", HEROES.replace("fortitude = 3", "fortitude = 5\nhealth = 12").replace("14", "20"))
    assert [(hero["health"], hero["ki"]) for hero in party().values()] == [(8, 4), (0, 0)]
    write("heroes.toml", HEROES.replace("health = 14", "health = 3\nmax_health = 14"))
    assert healths() == [6, 3]
    fight("hurt old 1")
    assert healths() == [6, 2]


def test_a_renamed_hero_is_noticed_and_can_go_on():
    fight("hurt old 5")
    write("heroes.toml", HEROES.replace("Old Tom", "old-tóm"))
    assert healths() == [10, 9]
    write("heroes.toml", HEROES.replace("Old Tom", "Sir Thomas"))
    assert "rename oldtom sirthomas" in cli("party", "heroes.toml").err
    assert party("rename", "old tom", "sir")["Sir Thomas"]["health"] == 9
    assert cli("party", "heroes.toml").err == ""


def test_the_lines_between_fights():
    fight("hurt ana 10\ntag old stunned 2\ntag old cursed")
    assert party("ana", "KHP")["Ana"] | {"health": 1, "ki": 2, "down": False} == party()["Ana"]
    assert party("ana KCB KDM")["Ana"]["ki"] == 0
    rested = party("rest")
    assert (rested["Ana"]["ki"], rested["Ana"]["health"], rested["Old Tom"]["conditions"]) == (3, 1, {"cursed": None})
    party("heal party 5")
    party("ana KPF")
    assert (party("hit ana 5")["Ana"]["health"], party()["Ana"]["pfb"]) == (4, 2)
    assert [party(line)["Ana"]["health"] for line in ("undo", "redo", "fix hit ana 4", "set ana health 9")] == [
        6,
        4,
        5,
        9,
    ]
    assert fight("status").json["fighters"]["Ana"]["pfb"] == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("undo", "in a fight"),
        ("redo", "nothing to redo"),
        ("set ana react quick", "quick"),
        ("add Ana", "taken"),
        ("hurrt ana 3", '"hurrt" is no name or command. Did you mean hurt?'),
        ("anna KCB", "Did you mean Ana?"),
        ("range ana old 4", "only in a fight"),
        ("KIK7 DEF4", "only in a fight"),
        ("rename bo ana", "Nobody"),
        ("rename old tom ana", "is taken"),
    ],
)
def test_a_refused_line_leaves_the_store(line, words):
    fight("hurt ana 1")
    kept, run = STORE.read_bytes(), cli("party", "brawl.toml", line)
    assert (run.status, words in run.err, STORE.read_bytes()) == (2, True, kept), run.err


def test_looking_writes_nothing():
    assert "Old Tom" in cli("party", "heroes.toml").out
    assert [cli("party", "heroes.toml", line).status for line in ("help", "log", "why", "nonsense")] == [0, 0, 0, 2]
    fight("status")
    assert not STORE.exists()


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('party = "hero.toml"', 'bad.toml:1: error: The party is missing. There is no file "hero.toml". Did you mean'),
        ('party = "brawl.toml"', "bad.toml:1"),
        ('party = "heroes.toml"\n[[fighter]]\nname = "Ana"\nside = "gang"', "bad.toml:3"),
        ('party = "odd.toml"\n[[fighter]]\nname = "Bo"', "odd.toml:4"),
    ],
)
def test_a_fault_is_told_in_the_file_that_has_it(text, place):
    write("odd.toml", '\n[[fighter]]\nname = "Ana"\nreact = "quick"')
    run = cli("fight", write("bad.toml", text))
    assert (run.status, place in run.err) == (2, True), run.err


def test_a_moved_folder_keeps_its_own_party(tmp_path, monkeypatch):
    fight("hurt ana 1", "brawl.toml", "--journal", "fights/j.jsonl")
    shutil.copytree(tmp_path, copy := tmp_path / "copy", ignore=shutil.ignore_patterns("copy"))
    assert (cli("resume", copy / "fights/j.jsonl", stdin="hurt ana 2").err, healths()) == ("", [9, 14])
    monkeypatch.chdir(copy)
    assert healths() == [7, 14]
    for folder in (copy, tmp_path):
        for name in ("heroes.toml", STORE):
            os.remove(folder / name)
    assert "is gone" in cli("resume", "fights/j.jsonl", stdin="hurt ana 2").err


def test_a_kill_at_any_byte_of_the_store_is_mended_by_resume():
    fight("hurt ana 1\nhurt ana 2", "brawl.toml", "--journal", "j.jsonl")
    whole = STORE.read_bytes()
    for cut in range(0, len(whole), 11):
        STORE.write_bytes(whole[:cut])
        assert healths()[0] == [10, 10, 9][whole[: cut + 1].count(b"\n") % 3] or cut == len(whole) - 1
        assert (cli("resume", "j.jsonl").err, healths()) == ("", [7, 14])


def test_fuzzed_kills_lose_no_acknowledged_line():
    write("heroes.toml", HEROES.replace("14", "100000"))
    fight("hurt ana 1", "brawl.toml", "--journal", "j.jsonl")
    rng, health = random.Random(1), 100_000
    for command in [("resume", "j.jsonl")] * 2 * FUZZ_SCALE + [("party", "heroes.toml")] * FUZZ_SCALE:
        acknowledged = killed_in_a_stream(command, b"hurt old 1\n", rng)
        if command[0] == "resume":
            assert health - healths()[1] >= acknowledged
            cli(*command)
        assert acknowledged and health - healths()[1] in (acknowledged, acknowledged + 1)
        health = healths()[1]


def test_a_line_that_the_store_cannot_take_is_not_played(monkeypatch):
    with opened("j.jsonl") as played:
        played.play("hurt ana 1")
        files, sync = [path.read_bytes() for path in (STORE, Path("j.jsonl"))], os.fsync

        def full(descriptor):
            if os.path.samestat(os.fstat(descriptor), STORE.stat()):
                raise OSError(errno.ENOSPC, "No space left on device")
            sync(descriptor)

        with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
            patch.setattr(os, "fsync", full)
            played.play("hurt ana 5")
        assert [path.read_bytes() for path in (STORE, Path("j.jsonl"))] == files
        played.play("hurt ana 2")
    assert (healths(), cli("log", "j.jsonl", "--json").json["lines"]) == ([7, 14], ["hurt ana 1", "hurt ana 2"])


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [('"format": 2', '"format": 3', "Upgrade"), ('"n":1', '"n":', "jsonl:2"), ('"wounds":3', '"wounds":-3', "jsonl:3")],
)
def test_a_damaged_or_newer_store_is_refused_and_left(old, new, words):
    fight("hurt ana 1\nhurt ana 2")
    text = STORE.read_text().replace(old, new)
    STORE.write_text(text)
    for run in (cli("fight", "brawl.toml", stdin="hurt ana 1"), cli("party", "heroes.toml", "rest")):
        assert (run.status, words in run.err, STORE.read_text()) == (2, True, text)
    assert "cannot be read" in cli("resume", stdin="hurt ana 1").err


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_a_store_of_format_1_still_opens(ending):
    STORE.write_bytes((ROOT / "tests" / "fixtures" / "party-v1.party.jsonl").read_bytes().replace(b"\n", ending))
    assert json.loads(STORE.read_text().splitlines()[0])["format"] == 1
    assert [(hero["health"], hero["ki"], hero["conditions"]) for hero in party().values()] == [
        (8, 1, {"bleeding": 3}),
        (0, 0, {"cursed": None}),
    ]
    assert party("undo")["Ana"]["health"] == 6


def test_carry_does_not_heal_whoever_sat_fights_out():
    def roster(*names):
        heroes = "".join(f'[[fighter]]\nname = "{name}"\nside = "party"\nfortitude = 2\n' for name in names)
        return write("r.toml", f'{heroes}[[fighter]]\nname = "Thug"')

    fight("hurt ana 4\nki ana KRS\ntag ana cursed\nhurt bo 2\nhurt cy 1\nremove cy", roster("Ana", "Bo", "Cy"))
    for _ in range(2):
        fight("hurt bo 1", roster("Bo"), "--carry")
    fight("hurt bo 5", roster("Bo"), "--carry", "--practice")
    now = fight("status", roster("Ana", "Bo", "Cy"), "--carry").json["fighters"]
    assert ([f["health"] for f in now.values()], now["Ana"]["ki"]) == ([6, 6, 9, 10], 1)
    assert now["Ana"]["conditions"] == {"cursed": None}


def test_resume_knows_of_a_journal_kept_elsewhere(tmp_path, monkeypatch):
    cli("fight", "fastdraw", stdin="hurt ana 1")
    cli("fight", "fastdraw", "--journal", "kept/j.jsonl", stdin="hurt ana 2")
    monkeypatch.chdir("kept")
    assert cli("resume", "--json", stdin="status").json["fighters"]["Ana"]["health"] == 8
    os.remove("j.jsonl")
    assert cli("log", "--json").json["fighters"]["Ana"]["health"] == 9


def test_a_party_with_nobody_in_it_is_refused(tmp_path):
    (tmp_path / "nobody.toml").write_text("")
    (tmp_path / "raid.toml").write_text('party = "nobody.toml"\n[[fighter]]\nfoe = "boxer"\n')
    with pytest.raises(resolve.InputError, match=r"raid\.toml:1.*has nobody in it"):
        resolve.load_roster(tmp_path / "raid.toml")
