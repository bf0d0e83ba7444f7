"""Fights as a release played them, and the form in which later results are compared with those.

`python tests/support/recorded.py tests/fixtures/release-N/fights` records the installed release.
"""

import gzip
import json
import os
import random
import shutil
import sys
import tempfile
import zlib
from pathlib import Path

from table_support import cli, kit, random_line, random_roster, roster_file, write

import resolve

FIGHTER_KEYS = "health max_health down side auto target ki ki_pool pfb advantage grappled_by grip holding drawn range"
FIGHTER_KEYS += " def aim band"
HOUSE = kit(
    rules='ties = "attacker"; illegal = "defend"; initiative = "draw"; bank = 2',
    KIK='damage = "STR+1d4"',
    ELB='name = "Elbow"; style = "Martial Arts"; damage = "STR+1"; test = -1; counters = ["GRP"]',
    HIT='name = "Roll"; damage = "2"',
    RUN='name = "Parry"; damage = "3"',
)
# Each journal's name, the roster that it starts from, the options of `resolve fight`, and its lines.
JOURNALS = {
    "brawl": (
        lambda: "fastdraw",
        [],
        "KIK9 GRPQ MEL7+KCB|auto auto auto|fix PUN3 auto SWPK|undo|redo|hurt boss 2|add Thug|auto auto auto|"
        "set ana react +2|ki oni KPF|auto auto auto|undo|rest|auto auto auto",
    ),
    "shootout": (
        lambda: roster_file(
            distance=20,
            Sword="side=gang health=30",
            Gun="side=gang fastdraw=3 health=20 fortitude=3",
            Sheriff="side=law fastdraw=1 health=25",
            Deputy="side=law health=20 auto=true",
        ),
        [],
        "MEL9@sheriff FDR5 FDR3|MEL4 SHT8@sheriff SHTK@gun|MEL4 SHT9+KDM SHT2@gun|MEL9 DEF4+away DEF3+away|"
        "MEL9@deputy DEF4+away DEF3+away deputy:DEF2|range sword deputy 3|"
        "GRPK@deputy SHT2 SHT2|fix GRPK@sheriff SHT7 SHT7",
    ),
    "house-kit": (
        lambda: roster_file(kits=[HOUSE], Ana="health=40", Note="health=40"),
        [],
        "KIK7 DEF7|elbow 2 GRPK|THR9 PUN2|hit 9 def 2|roll 9 def 2|run 9 parry 2|note: PUN9 KIK2|undo|KIK9 DEF1",
    ),
    "best-play": (
        lambda: roster_file(Ana="health=6", Bo="health=6 auto=true"),
        ["--best-play"],
        "DEF9|DEFK|fix DEFQ|heal ana 6|GRP9|undo|auto",
    ),
    "ambush": (
        lambda: "metatoy",
        [],
        "init 8 9 3|toward orc MEL 8 4|RNG@goblin1+KCB 9|fix RNG@goblin2 9 3|auto|auto|undo|SPL light|auto|auto|auto",
    ),
    "dungeon": (
        lambda: roster_file(
            "metatoy",
            distance="medium",
            Ana="side=party fortitude=6 might=3 health=20",
            Orc="hd=4",
            Rat="auto=true health=9",
        ),
        [],
        "init 12|AIM@orc|KAC DEF|toward ana MOV@ana|RNG@orc 7 2|KSF RNG@rat 9 1|GRP@ana 11|ESC 12 away orc|"
        "set orc def +2|pass|range ana orc close|MEL@orc 4 1|KOH MEL 9",
    ),
}
TRACKER = "add Ana fortitude=3|add Old Tom fortitude=2 pfb=4|ana KCB KDM|old KPF|hit old 5|undo|hit old 2|rest|ana KRS"
COMMANDS = [
    "KIK7 DEF4",
    "THR7 DEF4",
    "explain KIK",
    "odds KIK DEF",
    "odds RNG+adv",
    "balance --cards PUN,DEF,SWP --roster small.toml",
    "simulate small.toml -n 20",
    "ki add Ana fortitude=3",
]
SITTINGS = {
    "fastdraw": "KIK9 GRPQ MEL7|status|odds|odds KIK DEF|explain KIK|undo",
    "metatoy": "init 12 12 12|toward orc MEL 8 4|odds|undo",
}
# Below these keys stand names and codes, which are values and not keys of the interface.
BY_NAME = {"fighters", "range", "band", "win", "usage", "interval", "lengths", "down", "stats", "ki"}


def outcome(reply):
    """What a reply says happened, without its words or any key that the first release did not have."""
    fighters = {
        name: {key: own[key] for key in FIGHTER_KEYS.split() if key in own} for name, own in reply["fighters"].items()
    }
    events = [[event[key] for key in ("type", "actor", "target", "amount")] for event in reply["events"]]
    rest = {key: reply[key] for key in ("round", "over", "winner", "order", "next") if key in reply}
    return rest | {"fighters": fighters, "events": events}


def answer(fight, line):
    """A line's outcome as a checksum, or the kind of its refusal."""
    try:
        return zlib.crc32(json.dumps(outcome(fight.play(line).to_json())).encode())
    except resolve.Refused as reason:
        return reason.kind


def key_paths(value, path=""):
    """Every dotted key in some JSON."""
    if isinstance(value, list):
        return {found for item in value for found in key_paths(item, path)}
    found = {path} - {""}
    for key, inner in value.items() if isinstance(value, dict) else ():
        named = path.rpartition(".")[2] in BY_NAME or "usage_by_fighter" in path
        found |= key_paths(inner, f"{path}.{'*' if named else key}".lstrip("."))
    return found


def json_keys():
    os.replace(roster_file(Ana="health=3", Bo="health=3"), "small.toml")
    keys = {command: sorted(key_paths(cli(*command.split(), "--json").json)) for command in COMMANDS}
    for system, lines in SITTINGS.items():
        replies = cli("fight", system, "--seed", 1, "--json", stdin=lines.replace("|", "\n")).replies
        keys |= {f"{system}: {n}": sorted(key_paths(r)) for n, r in zip(lines.split("|"), replies, strict=True)}
        keys[f"{system}: log"] = sorted(key_paths(cli("log", "--json").json))
    return keys


def random_fight(system, seed):
    """A fight in which the program chooses nothing, since its tactics are free to improve."""
    rng = random.Random(seed)
    random_roster(rng, system)
    files = {name: Path(name).read_text("utf-8") for name in ("roster.toml", "kit0.toml")}
    text = files["roster.toml"].replace("auto = true", "")
    if system == "fastdraw":
        text = text.replace("distance = 1", "distance = 7").replace("distance = 3", "distance = 12")
    files["roster.toml"] = text
    fight, lines = resolve.Fight(resolve.load_roster(write("roster.toml", text)), seed=seed), []
    while len(lines) < 50:
        line = random_line(rng, fight.play("").to_json())
        if "auto" not in line and (result := answer(fight, line)) not in ("unreadable", "ambiguous"):
            lines.append([line, result])
    return {"system": system, "seed": seed, "files": files, "lines": lines}


def record(folder):
    folder.mkdir(parents=True)

    def keep(name, run):
        assert run.status == 0, (name, [reply for reply in run.replies if not reply["ok"]])
        shutil.move("j.jsonl", folder / f"{name}.jsonl")
        story = cli("log", folder / f"{name}.jsonl", "--json").json
        (folder / f"{name}.json").write_text(json.dumps(outcome(story) | {"lines": story["lines"]}) + "\n")

    for name, (roster, options, lines) in JOURNALS.items():
        options = [*options, "--seed", 1, "--journal", "j.jsonl", "--json"]
        keep(name, cli("fight", roster(), *options, stdin=lines.replace("|", "\n")))
    keep("tracker", cli("ki", "--journal", "j.jsonl", "--json", stdin=TRACKER.replace("|", "\n")))
    (folder / "keys.json").write_text(json.dumps(json_keys(), indent=1) + "\n")
    fights = [random_fight(system, seed) for system in SITTINGS for seed in range(60)]
    (folder / "random.json.gz").write_bytes(gzip.compress(json.dumps(fights).encode(), mtime=0))


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["THROWDOWN_HOME"] = scratch
        os.chdir(scratch)
        record(target)
        os.chdir(target)
