"""Lists in JSON and YAML, and folders of pictures."""

import json

import pytest
from listed import cards, listed, png, report
from printed import build, picture, refusal, write

import deckgen
from card_data.reading.loader import read_kit

A, B = {"name": "A", "text": "x"}, {"name": "B", "text": "y"}
BOTH = ["A | x", "B | y"]
TREES = {
    "under a key": ({"version": 2, "tags": ["a", "b"], "cards": [A, B]}, BOTH),
    "deep down": ({"data": {"results": [A, B]}}, BOTH),
    "by name": ({"A": {"text": "x"}, "B": {"text": "y"}}, BOTH),
    "by id": ({"c1": A, "c2": B}, BOTH),
    "name and text": ({"A": "Draw two.", "B": "Rest."}, ["A | Draw two.", "B | Rest."]),
    "a word list": ({"ir": "to go", "ver": "to see"}, ["ir -> to go", "ver -> to see"]),
    "rows": ([["name", "text"], ["A", "x"], ["B", "y"]], BOTH),
    "sets": ([{"name": "Base", "cards": [A]}, {"name": "More", "cards": [B]}], ["A | Base | x", "B | More | y"]),
    "suits": (
        {
            "order": ["Cups", "Old coins", "Rods"],
            "suits": {"Cups": {"2": "Drink up", "K": "Pour out"}, "Rods": {"2": "Hit it", "K": "Sit down"}},
        },
        ["2 | Cups | Drink up", "K | Cups | Pour out", "2 | Rods | Hit it", "K | Rods | Sit down"],
    ),
    "under kinds and names": (
        {"gear": [{"hat": [{"A": {"text": "x"}}]}, {"boot": None}, {"ring": [{"B": {"text": "y"}}]}]},
        ["A | hat | x", "B | ring | y"],
    ),
    "wrapped": ([{"pk": "", "fields": A}, {"pk": "", "fields": B}], BOTH),
    "one card": (A, ["A | x"]),
    "prompts": (
        {"black": [{"text": "Why ___?"}], "white": ["A goose.", "Soup."]},
        ["black | Why ___?", "white | A goose.", "white | Soup."],
    ),
    "values": ([{"name": "A", "hp": 1.5, "rare": True, "odd": False, "no": None}], ["A | hp=1.5 | rare=yes"]),
    "nested": (
        [{"name": "A", "desc": ["One.", "Two."], "uses": ["V", "S"], "school": {"name": "Fire", "url": "/f"}}],
        ["A | uses=V, S | school=Fire | One.\nTwo."],
    ),
    "abilities": ([{"name": "A", "abilities": [{"name": "Bite", "desc": "Hurts."}]}], ["A | Bite: Hurts."]),
    "keys that differ": ([A, {"text": "y", "cost": 2, "name": "B"}], ["A | x", "B | (2) | y"]),
}


@pytest.mark.parametrize("name", ["c.json", "c.yaml"])
@pytest.mark.parametrize(("tree", "expected"), TREES.values(), ids=TREES)
def test_records_are_found_wherever_they_are(tmp_path, tree, expected, name):
    assert listed(tmp_path, json.dumps(tree, indent=1), name) == expected


def test_json_as_people_write_it(tmp_path):
    assert listed(tmp_path, f"{json.dumps(A)}\n{json.dumps(B)}\n", "c.jsonl") == BOTH
    assert listed(tmp_path, '[ // mine\n{"name": "A", "text": "x, ] // y",},\n]', "c.json") == ["A | x, ] // y"]
    assert listed(tmp_path, f"```json\n{json.dumps([A, B])}\n```\n", "c.json") == BOTH
    assert listed(tmp_path, json.dumps([A, B]), "misnamed.txt") == BOTH


def test_yaml_values_stay_as_typed_and_anchors_merge(tmp_path):
    text = "- &a {name: No, level: 1.10, time: 1:30}\n- {<<: *a, name: 007}\n- name: !!python/name:os.system x\n"
    assert listed(tmp_path, text, "c.yml") == ["No | level=1.10 | time=1:30", "007 | level=1.10 | time=1:30", "x"]


def test_keys_outside_the_cards_are_reported_and_lists_are_groups(tmp_path):
    source = write(tmp_path, json.dumps({"version": 2, "spells": [A], "foes": [B]}), "c.json")
    assert [card.group for card in cards(source)] == ["spells", "foes"]
    assert "left out: version" in report(source)
    assert [card.name for card in cards(source, sheets="foes")] == ["B"]


@pytest.mark.parametrize(
    ("name", "text", "line", "said"),
    [
        ("c.json", '[\n{"name": "A", "x": {"y": "}"}},\n\n{"name": "B",\n "count": -1}]', 4, "count"),
        ("c.yaml", "- name: A\n\n- name: B\n  count: -1\n", 3, "count"),
        ("c.json", '[\n{"name": "A"\n"text": 1}]', 3, "not valid JSON"),
        ("c.yaml", "- name: A\n  text: a: b\n", 2, "not valid YAML"),
        ("c.yaml", "- &a [*a]\n", 1, "names no anchor"),
    ],
)
def test_a_fault_names_its_line(tmp_path, name, text, line, said):
    problem = deckgen.check(write(tmp_path, text, name))[-1]
    assert (problem.line, said in problem.message) == (line, True)


def folder(tmp_path, *names):
    for name in names:
        write(tmp_path, png("red", (5, 7)), f"deck/{name}")
    found = cards(tmp_path / "deck")
    return [f"{card.art} {card.back.art if card.back else '-'} {card.count}".replace("deck/", "") for card in found]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["10.png", "2.png", "Back.PNG"], ["2.png Back.PNG 1", "10.png Back.PNG 1"]),
        (["a_front.png", "a_back.png", "b x3.png"], ["a_front.png a_back.png 1", "b x3.png - 3"]),
        (
            ["fronts/1.png", "fronts/2.png", "backs/2.png", "backs/1.png"],
            [f"fronts/{n}.png backs/{n}.png 1" for n in "12"],
        ),
        (["front/a.png", "back/blue.png"], ["front/a.png back/blue.png 1"]),
        (["x/a.png", "x/back.png", "y/b.png", "cardBack.png"], ["x/a.png x/back.png 1", "y/b.png cardBack.png 1"]),
        (["foe 1.png", "foe back.png", "Strike back.png"], ["foe 1.png foe back.png 1", "Strike back.png - 1"]),
    ],
)
def test_a_folders_pictures_find_their_backs(tmp_path, names, expected):
    assert folder(tmp_path, *names) == expected


def test_a_folder_prints_its_pictures(tmp_path, monkeypatch):
    for name, color in (("a x2.png", "red"), ("back.png", "blue"), ("notes.pdf", "lime")):
        write(tmp_path, png(color), f"deck/{name}")
    monkeypatch.chdir(tmp_path / "deck")
    pdf = build(".", tmp_path, layout="single")
    assert [picture(pdf, page, 20).getpixel((20, 30)) for page in range(4)] == [(255, 0, 0), (0, 0, 255)] * 2
    assert (pdf.name, "notes.pdf" in report(".")) == ("deck.pdf", True)


def test_a_folder_that_holds_a_deck_names_it(tmp_path):
    write(tmp_path, png("red"), "spells/art.png")
    write(tmp_path, "", "spells/spells.toml")
    assert "spells.toml" in refusal(lambda: read_kit(tmp_path / "spells"))
