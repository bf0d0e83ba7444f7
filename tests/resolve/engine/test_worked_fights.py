"""Whole fights whose outcomes were worked out from the rules, played through the command."""

import json
import tomllib

import pytest
from table_support import ROOT, cli, write

CASES = tomllib.loads((ROOT / "tests" / "fixtures" / "worked-fights.toml").read_text("utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_fight(case):
    lines = [f'system = "{case.get("system", "fastdraw")}"']
    if "kit" in case:
        lines.append(f'kit = "{write("kit.toml", case["kit"])}"')
    for fighter in case.get("fighter", [{"name": "Ana"}, {"name": "Bo"}]):
        lines += ["[[fighter]]", *(f"{key} = {json.dumps(value)}" for key, value in fighter.items())]
    replies = cli("fight", write("r.toml", "\n".join(lines)), "--json", stdin="\n".join(case["lines"])).replies
    assert len(replies) == len(case["lines"])
    assert [n for n, reply in enumerate(replies, 1) if not reply["ok"]] == case.get("refused", [])
    last = [reply for reply in replies if reply["ok"]][-1]["fighters"]
    assert {name: {key: last[name][key] for key in own} for name, own in case["expect"].items()} == case["expect"]
