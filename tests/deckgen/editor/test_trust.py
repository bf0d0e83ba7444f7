"""Every change is saved whole or refused whole, touches what it names, and can be taken back."""

import json
import random
import re

import pytest
from editing import DECK, LIST, eventually, png
from own_games import KEEP
from printed import read

import deckgen
from card_data.reading.loader import read_kit

BOOK = '[[sheet]]\n[[sheet.block]]\nheading = "Finds"\ncards = ["Rope", "Lamp"]\n'
WORDS = [
    "",
    "3",
    "Rope",
    "a, b",
    'Say "so"',
    "Two\nlines",
    "STR+",
    "1d6",
    "{name}",
    "#12",
    "teal",
    "=1+1",
    "é",
    "x " * 50,
]
DECKS = {
    "toml": {"relics.toml": DECK + BOOK},
    "list": {"loot.csv": LIST},
    "both": {
        "both.toml": f'rows = "loot.csv"\n{DECK}{BOOK}',
        "loot.csv": "Name,Text,Range\nAxe,Hews.,1\nBow,Flies.,9\n",
    },
    "game": {"keep.toml": KEEP},
    "house": {"house.toml": 'extends = "ki"\n'},
}


def any_change(editor, rng):
    """A change, and the cards that it names, or None if it is for the whole deck."""
    deck, word = editor.deck, rng.choice(WORDS)
    card, other = (rng.choice(deck["cards"])[0] for _ in range(2))
    kind = rng.choice(["card"] * 5 + ["form", "form", "cells", "whole", "part"])
    if kind in ("card", "form"):
        forms = [{"form": name} for name in ("deck", "tuck box", "columns", "rules", "stat", "sheet", "block")]
        subject = {"form": "card", "card": card} if kind == "card" else rng.choice(forms)
        if fields := editor.post("form", subject=subject).status == 200 and list(editor.fields(subject).values()):
            field = rng.choice(fields)
            value = rng.choice([word, *(choice for choice, _ in field["choices"])])
            change = {"do": "set", "subject": subject, "key": field["key"], "value": value, "was": field["value"]}
            return change, {card} if kind == "card" else None
    if kind == "cells":
        table = editor.ask("table")
        picks = [(rng.choice(table["rows"]), rng.randrange(len(table["columns"]))) for _ in range(3)]
        cells = {(row[0], table["columns"][at]["key"]): (rng.choice(WORDS), row[1][at]) for row, at in picks}
        rows = [{"name": f"N{rng.random()}"}] * rng.randint(0, 1)
        change = {"do": "cells", "cells": [[*key, *value] for key, value in cells.items()], "rows": rows, "card": card}
        return change, {card for card, _ in cells}
    if kind == "part":
        what, name = rng.choice(
            [
                ("field", "Range"),
                ("field", "charges"),
                ("field", "Rarity"),
                ("group", "cursed"),
                ("stat", "wits"),
                ("pool", "mana"),
            ]
        )
        do = rng.choice(["add", "rename", "remove"])
        return {
            "do": f"{do} part",
            "what": what,
            "name": name,
            "to": rng.choice([name, "Zeal", word[:9]]),
            "card": card,
        }, None
    return {
        "do": rng.choice(["add", "copy", "move", *["remove"] * (len(deck["cards"]) > 2)]),
        "card": card,
        "to": other,
    }, {card}


@pytest.mark.parametrize("name", DECKS)
def test_fuzz_random_changes_keep_the_deck_whole_touch_what_they_name_and_undo_exactly(editor, name):
    rng, saved = random.Random(name), 0
    editor.open(DECKS[name])
    for _ in range(40):
        (change, named), files, faces = any_change(editor, rng), editor.files(), editor.pictures()
        cells = dict(editor.ask("table")["rows"]), [each["key"] for each in editor.ask("table")["columns"]]
        answer = editor.post("change", change=change)
        assert answer.status in (200, 410, 422), (change, answer.body)
        if answer.status != 200 or not answer.json["step"]:
            assert editor.files() == files, change
            continue
        saved += 1
        after, now = editor.files(), editor.pictures()
        read_kit(editor.folder / editor.deck["file"])
        if change["do"] == "set":
            assert change["key"] in editor.fields(change["subject"]) or change["subject"]["form"] == "columns", change
        printed = {card for card, _, _, copies in editor.deck["cards"] if copies}
        altered = {card for card in faces.keys() & printed if faces[card] != now[card]} - (named or set())
        assert altered == set(editor.touched()) - (named or set()), change
        table = editor.ask("table")
        for card, row in table["rows"] if named and change.get("key") != "code" else ():
            if card in cells[0] and card not in named:
                was = dict(zip(cells[1], cells[0][card], strict=True))
                assert all(
                    was.get(each["key"], cell) == cell for each, cell in zip(table["columns"], row, strict=True)
                ), change
        editor.ask("undo")
        assert editor.files() == files, change
        editor.ask("redo")
        assert editor.files() == after, change
    assert saved >= 10


def test_a_rule_that_is_half_typed_is_never_saved_and_keeps_its_field(editor):
    path = editor.open({"house.toml": 'extends = "fastdraw"\n'})
    kick = editor.about("Kick")
    statuses = [editor.attempt(kick, "damage", "STR+3"[:letters]).status for letters in range(1, 6)]
    assert (statuses, 'damage = "STR+3"' in path.read_text()) == ([422, 422, 200, 422, 200], True)
    path.write_text(path.read_text().replace("STR+3", "S"))
    eventually(lambda: editor.fields(kick)["damage"]["value"] == "S")
    editor.set(kick, "damage", "STR")
    assert read_kit(path).name


def test_an_undo_takes_back_the_change_that_it_names(editor):
    path = editor.open({"relics.toml": DECK})
    step = editor.do("remove", card=editor.card("Rope"))["step"]
    editor.set(editor.about("Lamp"), "name", "Lantern")
    editor.ask("undo", step=step)
    assert path.read_text() == DECK.replace("Lamp", "Lantern")
    step = editor.do("copy", card=editor.card("Rope"))["step"]
    editor.set(editor.about("Rope 2"), "cost", "9")
    kept, answer = path.read_text(), editor.post("undo", step=step)
    assert (answer.status, "Later changes" in answer.json["error"], path.read_text()) == (422, True, kept)


def test_a_download_is_withdrawn_when_the_deck_changes(editor):
    editor.open({"relics.toml": DECK})
    job, _ = editor.order("png")
    assert editor.post("download", job=job).status == 200
    editor.set(editor.about("Rope"), "cost", "9")
    assert editor.post("download", job=job).status == 410


def test_an_export_holds_no_picture_of_an_earlier_one(editor):
    editor.open({"relics.toml": DECK})
    sizes = []
    for cost in "12":
        editor.set(editor.about("Rope"), "cost", cost)
        sizes.append(editor.post("download", job=editor.order("tts")[0]).body.count(b"PK\x03\x04"))
    assert sizes[0] == sizes[1] < len(list(editor.folder.glob("output/*/*")))


def test_each_page_keeps_to_its_own_deck(editor):
    first, serial = editor.open({"relics.toml": DECK}), editor.deck["serial"]
    rope, second = editor.card("Rope"), editor.open({"relics.toml": DECK})
    editor.ask("change", serial=serial, change={"do": "remove", "card": rope})
    assert ("Rope" in first.read_text(), second.read_text()) == (False, DECK)


def printed_words(editor):
    built = deckgen.build(editor.folder / editor.deck["file"], output=editor.folder / "out")
    return " ".join(" ".join(page.text for page in read(built.outputs[0].path)).split())


@pytest.mark.parametrize("name", ["toml", "both"])
def test_a_long_value_in_a_field_prints_and_so_do_the_short_ones(editor, name):
    editor.open(DECKS[name] | {"relics.toml": DECK + 'fields.weight = "9 oz"'} if name == "toml" else DECKS[name])
    card, key, other = ("Lamp", "fields.weight", "2 lb") if name == "toml" else ("Axe", "fields.Range", "9")
    editor.set(
        editor.about(card),
        key,
        long := "As much as a grown bear can carry up a steep hill, and a little more besides on feast days",
    )
    assert (long in (words := printed_words(editor)), other in words.split("Bow")[-1], "{" in words) == (
        True,
        True,
        False,
    )


def test_one_changed_cell_never_changes_what_a_column_is(editor):
    editor.open({"loot.csv": "Thing,Hue,Does\nRope,red,It is long and thin.\nLamp,blue,It shines in the dark.\n"})
    roles = [field["value"] for field in editor.fields({"form": "columns"}).values()]
    key = next(key for key, field in editor.fields(editor.about("Rope")).items() if field["value"] == "red")
    editor.set(
        editor.about("Rope"), key, "A colour that nobody has a name for, and that changes with the weather. " * 2
    )
    assert [field["value"] for field in editor.fields({"form": "columns"}).values()] == roles


def test_no_page_is_told_of_a_flag_or_a_key(editor):
    cards = (
        f'[[card]]\nname = "Far"\nicon = "swrd"\ntext = "{"Too long. " * 300}"\n[[card]]\nname = "A"\nart = "a.png"\n'
    )
    said = []
    for files in (
        {"a.toml": f'deck.template = "framed"\n{cards}{BOOK}', "a.png": png(size=(630, 880))},
        *DECKS.values(),
    ):
        editor.open(files)
        card = editor.deck["cards"][0][0]
        forms = [
            {"form": name, "card": card, "template": "classic", "box": "text"}
            for name in ("card", "deck", "box", "rules", "tuck box")
        ]
        said += [eventually(lambda: editor.deck["checked"] and editor.deck)["problems"], editor.ask("card", card=card)]
        said += [[field["help"] for form in forms for field in editor.fields(form).values()]]
    editor.open(
        {
            "a.toml": f'deck.template = "framed"\n{DECK.replace("[deck]", "[deck.fields]")}'.replace(
                'deck.template = "framed"', ""
            ).replace("text =", 'template = "framed"\ntext =')
        }
    )
    said += [editor.order("cards")[1], editor.order("cards", paper="a6", bleed="3mm", margin="30")[1]]
    assert re.findall(r".{0,40}(?:--[a-z]|[a-z] = |\[deck\]|\[rows\]|deckgen |TOML).{0,40}", json.dumps(said)) == []
    assert said[-2]["files"][0]["switch"]["key"] == "bleed"
