"""Random fights that use the ground, conditions, effects and the referee's every command."""

from table_support import kit, random_line, roster_file

import resolve

_CONDITIONS = """
[condition]
ablaze = { harm = "1d3", lasts = 2 }
sighted = { test = 2, only = ["attack"], until = ["attack"] }
"""
_CARDS = {
    "ZAP": 'name = "Zap"; damage = "1"; inflicts = ["stunned", "ablaze"]; gains = "prone"; heal = 1',
    "ZAD": 'name = "Zest"; kind = "help"; heal = "1d4"; clears = "ablaze"; gains = "sighted"',
    "ZLP": 'name = "Lull"; inflicts = "asleep"; special = true',
    "ZPA": 'name = "Zigzag"; kind = "defend"; inflicts = "disarmed"',
}
NAMES = ["stunned", "prone", "cover", "bleeding", "disarmed", "asleep", "ablaze", "on fire"]


def rich_roster(rng, system):
    fighters = {}
    for seat, name in enumerate(["Ana", "Bo", "Big Jo", "Note", "Ōni"][: rng.randint(2, 5)]):
        side = ["party", "foes"][seat] if seat < 2 else rng.choice(["party", "foes"])
        extras = [f"at={rng.randint(-2, 2)}", "knows=ZLP", "drawn=true" if system == "fastdraw" else "shield=1"]
        own = " ".join(extra for extra in extras if rng.random() < 0.5)
        fighters[name] = f"side={side} health={rng.randint(6, 25)} fortitude={rng.randint(0, 5)} {own}"
    ground = f'ground = "{rng.choice(["line", "line", "pairs"])}"'
    return resolve.load_roster(roster_file(system, [kit(system, ground, **_CARDS) + _CONDITIONS], 1, **fighters))


def rich_line(rng, view):
    """A line that is likely, but not sure, to be legal."""
    names = [name.replace(" ", "") for name in view["fighters"]] or ["nobody"]
    one, group = rng.choice(names), rng.choice([*names, "party", "foes", "all", ", ".join(names[:2])])
    if rng.random() < 0.25:
        return rng.choice(
            [
                f"tag {group} {rng.choice(NAMES)} {rng.choice(['', '1', '3'])}",
                f"tag {one} {rng.choice(NAMES)}",
                f"untag {group}",
                f"untag {one} {rng.choice(NAMES)}",
                f"{rng.choice(['hit', 'hurt', 'heal'])} {group} {rng.choice(['2', 'd4', '2d3-3'])}",
                f"set {one} {rng.choice(['at', 'health', 'fortitude'])} {rng.randint(-3, 3):+}",
                f"set {one} knows {rng.choice('+-')}ZLP",
                f"check {one} agility+adv-1 9",
                "roll 2d6+1",
                f"note {one} shouts {{0}}",
            ]
        )
    line = random_line(rng, view)
    for old in ("PUN", "SWP", "SLM", "UNA", "SQZ", "AIM"):
        if rng.random() < 0.6:
            line = line.replace(old, rng.choice([*_CARDS, "RUN" if view["system"] == "fastdraw" else "ZAD"]))
    return line.replace("+KCB", rng.choice(["+KCB", "+2", "+KCB-1"]))
