"""Random fights, seeded: what must hold after every line."""

import random
import re

import pytest
from table_support import random_line, random_roster

import resolve


def check(view):
    fighters = view["fighters"]
    for name, me in fighters.items():
        assert 0 <= me["health"] <= me["max_health"]
        assert 0 <= me["ki"] <= me["ki_pool"]
        assert min(me["pfb"], me["advantage"], *me["range"].values(), 0) == 0
        assert me["down"] or me["health"]
        assert not me["down"] or not me["health"] or view["system"] == "metatoy"
        assert all(fighters[other]["range"][name] == apart for other, apart in me["range"].items())
        assert me["target"] is None or not fighters[me["target"]]["down"]
        assert (me["grip"] > 0) == (me["grappled_by"] is not None)
        if holder := me["grappled_by"]:
            assert (fighters[holder]["holding"], me["range"][holder], me["holding"]) == (name, 0, None)
            assert not me["down"] and not fighters[holder]["down"]
        if me["holding"]:
            assert fighters[me["holding"]]["grappled_by"] == name
    assert view["over"] == (len({me["side"] for me in fighters.values() if not me["down"]}) < 2)
    if view["system"] == "metatoy":
        assert sorted(view["order"]) == sorted(fighters)
        assert view["over"] if view["next"] is None else not fighters[view["next"]]["down"]
    for event in view["events"]:
        assert re.fullmatch(r"(FD|MT|KI)\d+|referee", event["rule"])
        assert "None" not in event["text"] and "{" not in event["text"]
        if event["type"] == "throw":
            terms = re.findall(r"(−?) ?(?:[A-Za-z]+ )?(\d+)", event["text"].rpartition(": ")[2].partition(" =")[0])
            assert sum(-int(n) if sign else int(n) for sign, n in terms) == event["amount"]


def play_at_random(seed, system, lines=80):
    rng = random.Random(seed)
    accepted = 0
    with resolve.Fight(random_roster(rng, system), seed=seed) as fight:
        path, view = fight.record(), fight.play("status").to_json()
        for _ in range(lines):
            line, before = random_line(rng, view), fight.state
            try:
                view = fight.play(line).to_json()
            except resolve.Refused:
                assert fight.state == before
                continue
            accepted += 1
            check(view)
            if line != "undo" and rng.random() < 0.2:
                after = fight.state
                assert (fight.play("undo").state, fight.play("redo").state) == (before, after)
        replayed = resolve.Fight.resume(path, read_only=True)
        assert (replayed.state, replayed.log(), replayed.warnings) == (fight.state, fight.log(), [])
        again = resolve.Fight(fight.roster, seed=seed)
        for line in fight.lines:
            again.play(line)
        assert again.state == fight.state
    return accepted


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_random_fights_keep_their_invariants(system):
    assert sum(play_at_random(seed, system) for seed in range(40)) > 1000
