"""Two tables that differ only in a secret must look the same to everyone who is not to know it."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from hosted import draws, hosted
from rich_fights import rich_line, rich_roster
from table_support import FUZZ_SCALE, roster_file

CAST = {"Ana": "side=party fortitude=3 drawn=true", "Bo": "side=gang", "Cy": "side=gang", "Rex": "side=gang auto=true"}
QUESTIONS = ["status", "odds", "odds ana", "why", "log", "help", "fix", "KIK1 KIK2 KIK3 KIK4 KIK5", "ana KDM"]
RULINGS = [
    "note hm",
    "hurt cy 1",
    "tag ana disarmed",
    "tag ana stunned",
    "set ana ki 0",
    "hurt cy 99",
    "add Di",
    "undo",
]


def all_that_others_see(throws):
    seen = []
    with hosted(roster_file(**CAST), "--seed", 1) as host:
        host.join("Ana", "Bo")

        def look():
            for who in ("referee", "table", "join", "Bo"):
                seen.extend([host.state(who), host.get("/api/page", who)])

        for ruling in RULINGS:
            for throw in throws:
                host.pick("Ana", throw)
            look()
            seen.extend(host.line(line, None) for line in QUESTIONS)
            seen.extend(host.pick("Bo", throw, None) for throw in ("SHT", "SWP@ana", "GRP@ana"))
            seen.append(host.line(ruling))
            look()
            if ruling.split()[0] in ("tag", "set") or ruling == "hurt cy 99":
                host.line("undo")
        host.pick("Ana", throws[-1])
        host.post("free", fighter="Ana")
        seen.append(host.join("Ana").state("Ana"))
        seen.append(Path(host.said["journal"]).read_text().splitlines()[1:])
    return re.sub(r"[0-9a-f]{32}|127\.0\.0\.1:\d+", "", json.dumps(seen, indent=0)).splitlines()


def test_nothing_that_anyone_else_can_ask_depends_on_a_pick():
    quiet = all_that_others_see(["DEF"])
    assert quiet == all_that_others_see(["KIK3@bo", "SHT13@cy+KCB+KDM"])
    assert sum('"revision": 9' in line for line in quiet) > 0


def test_a_ruling_keeps_picks_unless_it_changes_what_could_be_thrown():
    with hosted(roster_file(**CAST)) as host:
        host.join("Ana", "Bo").pick("Ana", "DEF")
        host.pick("Bo", "DEF")
        assert host.line("hurt ana 2")["waiting"] == ["Cy"]
        assert host.line("tag ana disarmed")["waiting"] == ["Ana", "Cy"]
        assert "pick again" in host.get("/api/page", "Ana")["notice"]


def test_what_the_referee_threw_is_not_shown_to_whoever_takes_the_seat():
    with hosted(roster_file(**CAST)) as host:
        assert host.line("bo:SLM9")["picks"]["Bo"]["card"] == "SLM"
        assert host.join("Bo").state("Bo")["picks"] == {}
        assert "SLM" not in Path(host.said["journal"]).with_suffix(".seats.json").read_text()


def dealt(*seed, changes=(), undo=False):
    found = []
    with hosted(roster_file(), *seed, seeded=False) as host:
        host.join("Ana", "Bo")
        for _ in range(8):
            for throw in (*changes, "DEF"):
                own = host.pick("Ana", throw)["picks"]["Ana"]
            assert own["draw"] is None
            found += draws(host.pick("Bo", "DEF*")).values()
            if undo:
                host.line("undo")
    return found


def test_a_dealt_draw_is_blind_and_no_change_of_pick_brings_another():
    assert dealt("--seed", 5) == dealt("--seed", 5, changes=["KIK", "PUN9", "SLM*"]) != dealt() != dealt()


def test_a_round_that_was_seen_and_undone_is_dealt_afresh():
    found = Counter(dealt("--seed", 5, undo=True))
    assert len(found) > 5 and set(found) <= set(range(1, 14))


def test_the_seeds_are_too_long_to_search_for():
    with hosted(roster_file(), seeded=False) as host:
        journal = Path(host.said["journal"])
    seeds = json.loads(journal.read_text())["seed"], json.loads(journal.with_suffix(".seats.json").read_text())["deal"]
    assert min(seeds) > 2**64


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_hidden_health_is_in_no_state_event_or_working(system):
    """Only the enemies have health from 7,000 up, so any such number is a leak."""
    for seed in range(FUZZ_SCALE):
        rng = random.Random(seed)
        rich_roster(rng, system)
        cast = {"Ana": "side=party health=300", "Bo": "side=foes health=7900 fortitude=2"}
        with hosted(roster_file(system, [Path("kit0.toml").read_text()], **cast)) as host:
            host.post("settings", hide_health=True)
            host.join("Ana").post("join", "join", 422, fighter="Bo")
            lines = ["add Cy side=foes health=7800", "hurt foes 3", "hit bo 2d6", "heal bo 1d4", "tag bo bleeding"]
            lines += ["set bo health -5", "set cy max_health 7950", "undo", "redo", "set bo health 7990", *[None] * 50]
            leaks = 0
            for line in lines:
                answer = host.line(line or rich_line(rng, host.state()), None)
                leaks += bool(re.search(r"\b7\d\d\d\b", str(answer.get("events"))))
                for who in ("Ana", rng.choice(["table", "join"])):
                    page = host.get("/api/page", who) | {"invitation": None}
                    assert not re.search(r"\b7\d\d\d\b", json.dumps([page, host.state(who)])), line
            assert leaks > 8
            host.line("add Friend side=party")
            host.line("add Foe side=foes health=7000")
            assert host.state("table")["fighters"]["Friend"]["health"]
            host.post("settings", hide_health=False)
            assert host.state("table")["fighters"]["Foe"]["health"] == 7000


def test_a_monsters_rolled_health_is_hidden_too():
    with hosted(roster_file("metatoy", Ana="side=party", Orc="hd=3")) as host:
        assert "health" in {event["type"] for event in host.state("table")["events"]}
        host.post("settings", hide_health=True)
        assert host.state("table")["events"] == host.get("/api/page", "table")["story"] == []


def test_a_seed_reaches_the_fights_that_are_set_up_on_the_page():
    def rolled(*seed):
        with hosted(*seed, seeded=False) as host:
            host.post("fight", system="metatoy", heroes=["Ana"], foes={"Kobold": 1})
            return [event["text"] for event in host.line("roll 20d100")["events"]]

    assert rolled("--seed", 5) == rolled("--seed", 5) != rolled() != rolled()
