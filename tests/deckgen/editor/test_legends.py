"""What a list's codes stand for outlives the editor's changes to the list."""

import json

import pytest
from printed import read

import deckgen

SUITS = "Name,Suit,Text\nDrone,1,Gain $G.\nLarva,2,Grow.\nCrab,1,Hide.\nMoth,2,Fly.\n"


def deck(file, legend):
    return f'[rows]\nfile = "{file}"\nguess = true\nlegend = {{ "$G" = "gold", {legend} }}\n'


def printed(path):
    built = deckgen.build(path, output=path.parent / "out")
    assert not [problem for problem in built.problems if "legend" in problem.message]
    return read(built.outputs[0].path)[0].text


@pytest.mark.parametrize("name", ["Suit", "suit", "column B"])
def test_codes_follow_their_column_and_go_with_it(editor, name):
    path = editor.open({"a.toml": deck("a.csv", f'"1 in {name}" = "Hearts"'), "a.csv": SUITS})
    for old, new in (("Suit", "House"), ("House", "Lives in")):
        editor.part("rename", "field", old, new)
        assert f"Drone {new.upper()} Hearts Gain gold." in printed(path)
    editor.part("remove", "field", "Lives in")
    assert "Drone Gain gold." in printed(path)
    editor.ask("undo")
    assert "Drone LIVES IN Hearts Gain gold." in printed(path)


def test_an_editable_copy_keeps_the_labels_of_inner_keys(editor):
    records = [{"name": name, "cost": {"g": 1, "w": 2}, "text": "Gain $G."} for name in ("Imp", "Elf")]
    path = editor.open({"a.toml": deck("a.json", '"g in cost" = "Grain"'), "a.json": json.dumps(records)})
    before = printed(path)
    editor.do("copy list")
    assert (printed(path), before.count("Grain 1, w 2")) == (before, 2)
