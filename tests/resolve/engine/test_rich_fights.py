"""Random fights with every kind of line, sound or mangled: what must hold after each. FUZZ_SCALE lengthens them."""

import os
import random

import pytest
from invariants import check
from rich_fights import rich_line, rich_roster

import resolve
from resolve.fights.fight import Fight
from resolve.notation.lines import read_line

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
PIECES = [*'-+−,"@: ', "-2", "+0", "d6", "all", "and", "forever", "tag", "jo", "9" * 12, "{", "\x1b", "="]


def mangled(rng, line):
    at = rng.randint(0, len(line))
    return line[:at] + rng.choice(["", *PIECES]) + line[at + rng.randint(0, 3) :]


@pytest.mark.parametrize("system", ["fastdraw", "metatoy"])
def test_every_line_leaves_a_sound_fight_that_can_be_undone_asked_for_and_resumed(system):
    kinds = set()
    for seed in range(14 * SCALE):
        rng = random.Random(seed)
        roster = rich_roster(rng, system)
        asked = Fight(roster, seed=seed)
        with Fight(roster, seed=seed) as fight:
            path, view = fight.record(), fight.play("").to_json()
            for _ in range(70):
                line, before, revision = rich_line(rng, view), fight.state, fight.revision
                line = mangled(rng, line) if rng.random() < 0.2 else line
                if "auto" in line or "fix" in line or "save" in line:
                    continue
                try:
                    reply = fight.play(line)
                except resolve.Refused:
                    assert fight.state == before, line
                    continue
                view = reply.to_json()
                check(view)
                assert "\x1b" not in str(reply), line
                kinds |= {event["type"] for event in view["events"]}
                if fight.revision > revision:
                    assert asked.submit(read_line(before, line.strip())).state == reply.state, line
            again = Fight.resume(path, read_only=True)
            assert (again.state, again.log(), again.warnings) == (fight.state, fight.log(), [])
    assert kinds >= {"condition", "condition_end", "help", "heal", "roll", "note", "place"}
