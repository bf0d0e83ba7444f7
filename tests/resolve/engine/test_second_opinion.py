"""Crowded FastDraw rounds, settled a second time by a plain model that shares no code with the engine."""

import copy
import random

import pytest
from table_support import Table, kit

BONUS = {"PUN": 0, "KIK": 1, "SWP": -1, "SLM": 2, "HLD": 0, "THR": 3, "MEL": 2}
KEYS = ("health", "down", "ki", "pfb", "advantage", "grappled_by", "grip", "drawn", "range", "at")


def victim_of(fighters, name):
    return next((other for other, them in fighters.items() if them["grappled_by"] == name), None)


def free(fighter):
    fighter.update(grappled_by=None, grip=0)


def random_throw(rng, fighters, name):
    me, victim = fighters[name], victim_of(fighters, name)
    cards = ["DEF", "DEF", "GRP", "GRP", "PUN", "SWP", *["HLD", "THR"] * bool(victim)]
    runs = ["RUN"] * (me["at"] is not None and not victim and not me["grappled_by"])
    card = rng.choice(
        cards + ([] if me["grappled_by"] else ["KIK", "SLM", "MEL", "FDR", *["SHT"] * 2 * me["drawn"]]) + runs
    )
    anyone = rng.choice([other for other, them in fighters.items() if other != name and not them["down"]])
    target = {"DEF": None, "FDR": None, "HLD": victim, "THR": victim, "GRP": me["grappled_by"] or anyone}.get(
        card, anyone
    )
    extras = rng.sample(["KCB", "KDM", "KPN"], min(me["ki"], rng.choice([0, 0, 1, 2])))
    extras += rng.choice([[], ["str"], ["react"]]) + ["away"] * (card in ("DEF", "RUN") and rng.random() < 0.5)
    return card, rng.randint(4, 9), target, extras


def settle(old, stats, throws, tie):
    new = copy.deepcopy(old)
    card, draw, target, extras = ({name: throw[n] for name, throw in throws.items()} for n in range(4))

    line, at = next(iter(old.values()))["at"] is not None, {name: me["at"] for name, me in old.items()}
    sides = [me["side"] for me in old.values()]

    def away(name, other):
        rank = {n: (at[n], sides.index(old[n]["side"]), n) for n in (name, other)}
        return 1 if rank[name] > rank[other] else -1

    moments = [dict(at)]
    for name in throws if line else ():
        aim, speed = target[name], 10 if card[name] == "RUN" else 5
        if card[name] == "RUN" and "away" in extras[name]:
            at[name] += speed * away(name, aim)
        elif aim and card[name] != "SHT" and not old[name]["grappled_by"] and not victim_of(old, name):
            at[name] += max(-speed, min(speed, at[aim] - at[name]))
        moments.append(dict(at))

    def on_str(name):
        return "str" in extras[name] and card[name] in ("GRP", "HLD", "THR") and target[name] == victim_of(old, name)

    total = {}
    for name in throws:
        react, strength, holder = stats[name]["react"], stats[name]["str"], old[name]["grappled_by"]
        base = strength if on_str(name) else react
        if holder and on_str(holder):
            base = strength if "str" in extras[name] else react if "react" in extras[name] else max(react, strength)
        total[name] = base + draw[name] - 2 * (card[name] == "SLM") + 2 * ("KCB" in extras[name])
        new[name]["ki"] -= "KCB" in extras[name]
        if (aim := target[name]) and card[name] != "RUN":
            total[name] += old[name]["advantage"] + bool(victim_of(old, name))
            new[name]["advantage"] = 0
            if not line and card[name] != "SHT" and not holder and not victim_of(old, name):
                new[name]["range"][aim] = new[aim]["range"][name] = max(0, new[name]["range"][aim] - 5)

    shooters = [name for name in throws if card[name] == "SHT"]
    shooters.sort(key=lambda name: (-stats[name]["react"] - stats[name]["fastdraw"], -draw[name]))
    void, landed, failed = set(), [], []
    for name in shooters + [name for name in throws if target[name] and card[name] not in ("SHT", "RUN")]:
        aim = target[name]
        reaches = any(then[name] == then[aim] for then in moments) if line else not new[name]["range"][aim]
        spoiled = line and name in shooters and name in map(target.get, landed)
        if name in void or spoiled or (name not in shooters and not reaches):
            continue
        duel = line and name in shooters and aim in shooters
        hit = total[name] + tie > (stats[aim]["react"] + 7 if duel else total[aim])
        if aim not in void and (card[name], card[aim]) == ("KIK", "SWP"):
            hit = False
        if aim not in void and (card[name], card[aim], target[aim]) == ("SWP", "KIK", name):
            hit = True
        (landed if hit else failed).append(name)
        if hit and card[name] != "GRP":
            damage = 5 if card[name] == "SHT" else max(1, stats[name]["str"] + BONUS[card[name]])
            more, pierce = "KDM" in extras[name], "KPN" in extras[name]
            new[name]["ki"] -= more + pierce
            defends = card[aim] == "DEF"
            damage = max(1, damage + more - (defends and not pierce))
            damage = max(0, damage - max(0, new[aim]["pfb"] - (pierce and not defends)))
            new[aim].update(health=max(0, new[aim]["health"] - damage), pfb=max(0, new[aim]["pfb"] - 1))
            if name in shooters and not new[aim]["health"]:
                void.add(aim)

    for name in throws.keys() - void:
        holder = old[name]["grappled_by"]
        if card[name] == "FDR" and name not in map(target.get, landed):
            new[name]["drawn"] = True
        if card[name] == "DEF" and not holder and name in map(target.get, failed):
            new[name]["advantage"] += 1
        if card[name] == "DEF" and holder and total[name] >= total[holder] + tie:
            new[name]["grip"] -= 1
            new[name]["grappled_by"] = holder if new[name]["grip"] else None
    for name in landed:
        if card[name] == "HLD":
            new[target[name]]["grip"] = 2
        if card[name] == "THR":
            free(new[target[name]])
    seized = {}
    for aim in throws:
        best = max((n for n in landed if card[n] == "GRP" and target[n] == aim), key=total.get, default=None)
        if best and new[aim]["grappled_by"] != best:
            seized[aim] = best
    for me in new.values():
        if me["grappled_by"] in seized.values():
            free(me)
    for aim, name in seized.items():
        new[aim].update(grappled_by=name, grip=1)
    for aim, name in seized.items() if line else ():
        if name not in seized:
            at[name] = at[aim]
    for me in new.values():
        me["down"] = not me["health"]
        if me["down"] or me["grappled_by"] in seized or (me["grappled_by"] and not new[me["grappled_by"]]["health"]):
            free(me)

    steps = {}
    for name in throws:
        busy = name in map(target.get, landed + failed) or new[name]["grappled_by"] or victim_of(new, name)
        foes = [n for n in throws if n not in void and card[n] == "DEF" and old[n]["side"] != old[name]["side"]]
        if not foes or busy or card[name] != "DEF" or "away" not in extras[name]:
            continue
        if line:
            steps[name] = 5 * away(name, min(foes, key=lambda other: abs(at[other] - at[name])))
        for other in () if line else foes:
            new[name]["range"][other] = new[other]["range"][name] = new[name]["range"][other] + 5
    if line:
        at = {name: place + steps.get(name, 0) for name, place in at.items()}
        for name, me in new.items():
            me.update(at=at[name], range={other: abs(at[other] - at[name]) for other in me["range"]})
    return new


@pytest.mark.parametrize(
    ("ties", "older"), [("defender", ""), ("attacker", ""), ("attacker", 'ground = "pairs"; shots = "totals"')]
)
def test_the_engine_agrees_with_a_plain_model(ties, older):
    rounds = 0
    for seed in range(70):
        rng = random.Random(seed)
        stats = {
            name: {key: rng.randint(0, 4) for key in ("react", "str", "fastdraw")}
            for name in "abcde"[: rng.randint(2, 5)]
        }
        cast = {
            name: " ".join(f"{key}={n}" for key, n in own.items())
            + f" side=s{seat % 3} fortitude=6 health={rng.randint(3, 14)}"
            for seat, (name, own) in enumerate(stats.items())
        }
        table = Table(
            kits=[kit(rules=f'ties = "{ties}"; {older}')],
            distance=rng.choice([0, 0, 7]),
            **cast,
        )
        table.play("ki a KPF", "set b drawn true")
        while not table.json["over"]:
            old = table.json["fighters"]
            throws = {name: random_throw(rng, old, name) for name, me in old.items() if not me["down"]}
            line = " ".join(
                f"{c}{d}{f'@{t}' * bool(t)}{''.join(f'+{x}' for x in xs)}" for c, d, t, xs in throws.values()
            )
            ours, theirs = table.play(line).json["fighters"], settle(old, stats, throws, ties == "attacker")
            for key in KEYS:
                assert {n: me[key] for n, me in ours.items()} == {n: me[key] for n, me in theirs.items()}, (
                    seed,
                    line,
                    key,
                )
            rounds += 1
    assert rounds > 600
