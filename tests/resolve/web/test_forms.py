"""A move is tapped together from the inputs that the server describes, in any game."""

import random

import pytest
from hosted import hosted
from own_games import CAST, KEEP
from table_support import cli, roster_file


def tapped_at_random(host, rng, asked):
    for _ in range(rng.randint(1, 6)):
        form = host.ask("/api/form", asked, host.token("referee"))
        assert form.status == 200, form.body
        if not form.json["inputs"]:
            break
        one = rng.choice(form.json["inputs"])
        ways = [option["then"] for option in one["options"] if option["then"] is not None]
        asked["answers"][one["name"]] = rng.choice(ways or [["2"], ["3+4"], ["x"], [""]])
    return host.ask("/api/form", asked, host.token("referee")).json


@pytest.mark.parametrize("game", ["fastdraw", "metatoy", "d20", "roll-under", "dice-pool"])
def test_a_form_is_whole_if_and_only_if_its_move_is_taken_and_the_fight_replays(game):
    rng, taken = random.Random(game), 0
    with hosted(game, "--journal", "j.jsonl") as host:
        for _ in range(40):
            page, state = host.get("/api/page"), host.state()
            if state["over"] or not state["waiting"]:
                host.post("ruling", ruling="undo" if state["over"] else "play on")
                continue
            name = state["waiting"][0]
            card = rng.choice(page["hands"][name.lower().replace(" ", "").replace("ō", "o")]["cards"])["code"]
            asked = {"fighter": name, "card": card, "answers": {}}
            is_whole = tapped_at_random(host, rng, asked)["is_whole"]
            host.post("move", status=200 if is_whole else 422, **asked)
            taken += is_whole
        fighters = host.state()["fighters"]
    story = cli("log", "j.jsonl", "--json")
    assert (story.json["fighters"], story.err, taken > 10) == (fighters, "", True)


def test_a_phone_names_several_targets_and_is_asked_for_each_roll():
    with hosted(roster_file("turns", [KEEP], **CAST)) as host:
        host.join("Ana").line("init 20 10 2")
        answers = {"target": ["orc", "rat"], "real": ["real"], "damage1": ["4+4+3"], "save1": ["10"], "save2": ["9"]}
        asked = {"fighter": "Ana", "card": "FLM", "answers": answers}
        form = host.ask("/api/form", asked, host.token("Ana")).json
        labels = [each["label"] for each in form["inputs"] if each["kind"] == "dice"]
        assert labels == ["Damage: 3d6", "Orc’s save: 1d20", "Rat’s save: 1d20"]
        host.post("move", "Ana", 403, **asked | {"fighter": "Orc"})
        fighters = host.post("move", "Ana", **asked)["fighters"]
        assert [fighter["health"] for fighter in fighters.values()] == [12, 7, 1]


def test_one_tap_names_all_the_foes_who_stand():
    def all_foes(card):
        form = host.ask("/api/form", {"fighter": "Ana", "card": card, "answers": {}}, host.token("Ana")).json
        return [option["then"] for option in form["inputs"][0]["options"] if option["label"] == "All foes"]

    with hosted(roster_file("turns", [KEEP], **CAST)) as host:
        host.join("Ana").line("init 20 10 2")
        assert (all_foes("FLM"), all_foes("SWD")) == ([["orc", "rat"]], [])
        host.line("hurt rat 99")
        assert all_foes("FLM") == []


def test_the_order_leaves_out_the_dead():
    with hosted(roster_file("turns", [KEEP], **CAST)) as host:
        host.line("hurt rat 99")
        assert "The order is Ana, Orc" in [event["text"] for event in host.line("init 20 10")["events"]]
