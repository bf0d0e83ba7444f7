"""Random fights, seeded: what must hold after every line."""

import random

import pytest
from invariants import check
from table_support import random_line, random_roster

import resolve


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
