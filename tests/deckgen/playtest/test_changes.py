"""What changed between two builds, and what is printed again."""

import json
import shutil
from pathlib import Path

import pytest
from editing import png
from printed import read, refusal, run, write

import deckgen
from card_data.common import limits
from card_data.common.home import data_folder

FIXTURES = Path(__file__).parents[2] / "fixtures"
DECK = """\
[deck]
version = "1"
template = "t"
[template.t]
extends = "classic"
box.foot = { text = "{card.number}/{deck.total} v{deck.version}", bottom = 0, height = 4, size = 7 }
[[card]]
name = "Wolf"
cost = 2
count = 3
text = "It bites."
[[card]]
name = "Fox"
count = 2
text = "It hides."
[[card]]
name = "Owl"
text = "It watches."
"""
BEAR = '[[card]]\nname = "Bear"\ncount = 2\ntext = "It sleeps."\n'


def build(deck, **options):
    return deckgen.build(deck, output=deck.parent / "out", options=deckgen.Options(**options))


def changes(deck, *more):
    done = run("changes", deck, "--json", "-o", deck.parent / "out", *more)
    return json.loads(done.stdout)


def edits(said):
    return [tuple(each.values()) for each in said["changed"]]


def test_two_rounds_of_changes_with_plain_builds_between(tmp_path):
    build(deck := write(tmp_path, DECK), version="First")
    write(tmp_path, second := DECK.replace("cost = 2", "cost = 3").replace("count = 2", "count = 1") + BEAR)
    build(deck)
    write(tmp_path, second := second.replace('"Owl"', '"Barn Owl"').replace('"1"', '"2"'))
    build(deck)
    said = changes(deck)
    assert edits(said) == [("Wolf", "cost", "2", "3"), ("Fox", "count", 2, 1), ("Barn Owl", "name", "Owl", "Barn Owl")]
    assert (said["since"], said["added"], said["removed"]) == ("First", ["Bear"], [])
    assert (said["print"], said["take_out"]) == ({"Wolf": 3, "Barn Owl": 1, "Bear": 2}, {"Wolf": 3, "Fox": 1, "Owl": 1})
    notes = " ".join(page.text for page in read(tmp_path / "out" / "deck-changes.pdf"))
    assert (notes.count("It bites."), notes.count("It sleeps."), "cost 2 → 3" in notes) == (2, 1, True)

    (reprint,) = build(deck, changed_since="first", version="Second").outputs
    assert "It has 3 × Wolf, Barn Owl, 2 × Bear." in reprint.summary
    write(tmp_path, second.replace(BEAR, ""))
    told = run("changes", deck, "-o", tmp_path / "out").stdout
    assert told.startswith("Since Second:\nRemoved: Bear\nTake out of their sleeves: 2 × Bear\n")
    assert changes(deck, "--since", "First")["removed"] == []


def test_since_a_pdf_an_older_copy_or_the_decks_own_version(tmp_path):
    older = write(tmp_path, DECK, "older.toml")
    shutil.copy(build(deck := write(tmp_path, DECK)).outputs[0].path, pdf := tmp_path / "printed.pdf")
    for cost in "34":
        build(write(tmp_path, DECK.replace("cost = 2", f"cost = {cost}").replace('"1"', '"2"')))
    assert [edits(changes(deck, "--since", old)) for old in (pdf, older, "1")] == [[("Wolf", "cost", "2", "4")]] * 3
    assert edits(changes(deck)) == [("Wolf", "cost", "3", "4")]
    assert "no version of this deck" in changes(deck, "--since", "Third")["problems"][0]["message"]
    assert "has not been built" in changes(older)["problems"][0]["message"]


def test_a_picture_that_was_painted_over_and_a_list_that_was_sorted(tmp_path):
    write(tmp_path, png("red"), "a.png")
    build(listed := write(tmp_path, "Name,Text,Art\nWolf,Bites.,a.png\nFox,Hides.,\n", "deck.csv"))
    write(tmp_path, png("blue"), "a.png")
    write(tmp_path, "Name,Text,Art\nFox,Hides.,\nWolf,Bites.,a.png\n", "deck.csv")
    said = changes(listed)
    assert (edits(said), said["print"]) == ([("Wolf", "look", "", "")], {"Wolf": 1})


def test_a_kits_rule(tmp_path):
    build(kit := write(tmp_path, 'extends = "fastdraw"\n'))
    write(tmp_path, 'extends = "fastdraw"\n[[card]]\ncode = "KIK"\ndamage = "STR+4"\n')
    assert ("Kick", "damage", "STR+1", "STR+4") in edits(changes(kit))


def test_a_new_card_or_version_reprints_no_other_and_a_lowered_count_is_told(tmp_path):
    old = build(write(tmp_path, DECK)).outputs[0].path
    (told,) = build(write(tmp_path, DECK[: DECK.rindex("[[card]]")]), changed_since=old).problems
    assert told.message == "No longer in the deck: Owl."
    deck = write(tmp_path, DECK.replace("[[card]]", f"{BEAR}[[card]]", 1).replace('"1"', '"2"'))
    assert read(build(deck, changed_since=old, layout="fronts").outputs[0].path)[0].text.count("/4 v2") == 2
    write(tmp_path, DECK.replace("count = 3", "count = 1"))
    done = run("build", deck, "--changed-since", old, "-o", tmp_path / "out")
    assert ("Take out of their sleeves: 2 × Wolf." in done.stderr, "No card has changed" in done.stdout) == (
        True,
        False,
    )


@pytest.mark.parametrize("name", ["record-v3-numbered.pdf", "record-v4.pdf"])
def test_a_printed_deck_that_has_numbers_is_still_known(tmp_path, name):
    assert build(write(tmp_path, DECK), changed_since=FIXTURES / name).outputs == ()


def test_the_record_is_bounded_keeps_what_was_named_and_reads_format_1(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BUILDS_KEPT", 2)
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "home"))
    build(deck := write(tmp_path, DECK), version="First")
    for cost in "3456":
        build(write(tmp_path, DECK.replace("cost = 2", f"cost = {cost}")))
    (folder,) = (data_folder() / "builds").iterdir()
    assert (len(list(folder.iterdir())), changes(deck)["since"]) == (3, "First")
    stored = (FIXTURES / "build-v1.json").read_text().replace('"DECK"', json.dumps(str(deck)))
    write(folder, stored, "named-stored.json")
    assert edits(changes(deck, "--since", "Stored")) == [("Wolf", "cost", "2", "6")]
    assert "whole deck" in refusal(lambda: build(deck, version="Half", only=["Wolf"]))


def test_a_reprint_is_what_is_in_the_sleeves_and_a_name_is_given_once(tmp_path):
    build(deck := write(tmp_path, DECK), version="First")
    write(tmp_path, DECK.replace("cost = 2", "cost = 3"))
    assert "already" in refusal(lambda: build(deck, version="first"))
    build(deck, changed_since="First")
    assert edits(changes(deck)) == []
    write(tmp_path, DECK.replace("[deck]", '[deck]\nback.color = "teal"'))
    assert edits(changes(deck)) == [("Wolf", "cost", "3", "2"), ("Fox", "back", "", ""), ("Owl", "back", "", "")]


def test_namesakes_are_told_apart_and_a_bad_row_is_not_taken_for_a_removed_card(tmp_path):
    listed = "Name,Cost,Count,Text\nWolf,2,3,Bites.\nWolf,3,1,Howls.\nFox,1,2,Hides.\n"
    build(deck := write(tmp_path, listed, "deck.csv"))
    write(tmp_path, "Name,Cost,Count,Text\nFox,1,2,Hides.\nWolf,4,1,Howls.\nWolf,1,3,Bites.\n", "deck.csv")
    assert edits(changes(deck)) == [('Wolf ("Howls.")', "cost", "3", "4"), ('Wolf ("Bites.")', "cost", "2", "1")]
    write(tmp_path, listed.replace("2,3", "2,3o"), "deck.csv")
    for said in (changes(deck), json.loads(run("stats", deck, "--json").stdout)):
        assert (said["ok"], said["problems"][0]["line"]) == (False, 2)


def test_a_reprint_is_for_as_many_players_as_its_version(tmp_path):
    deck = write(tmp_path, own := DECK + "per_player = true\n")
    build(deck, version="One", players=5)
    write(tmp_path, own.replace("It watches.", "It hoots."))
    assert "It has 5 × Owl." in build(deck, changed_since="One").outputs[0].summary
    assert "It has 3 × Owl." in build(deck, changed_since="One", players=3).outputs[0].summary


def test_a_lost_card_is_printed_without_its_other_copies(tmp_path):
    deck = write(tmp_path, DECK)
    run("build", deck, "--only", "Wolf,Owl", "--copies", "2", "-o", tmp_path / "out")
    (front, _) = read(tmp_path / "out" / f"{deck.stem}-reprint.pdf")
    assert [front.text.count(words) for words in ("It bites.", "It hides.", "It watches.")] == [2, 0, 1]
    assert build(deck, copies=1).outputs[0].path.name == f"{deck.stem}-reprint.pdf"
    with pytest.raises(deckgen.InputError, match="1 or more"):
        build(deck, copies=0)


def test_a_card_with_a_warning_is_not_changed_by_that(tmp_path):
    deck = write(tmp_path, DECK.replace("It bites.", "It costs {cots}."))
    assert build(deck, version="One").problems
    shutil.copy(deck, tmp_path / "old.toml")
    assert changes(deck)["changed"] == changes(deck, "--since", tmp_path / "old.toml")["changed"] == []
