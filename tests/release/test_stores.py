"""What release 0.2 stored opens whole: fights, a party, a served fight's seats, a translation and a PDF."""

import json
import shutil
from pathlib import Path

import pytest
from hosted import hosted
from printed import FIXTURES, read
from table_support import cli

import deckgen
import resolve

RELEASE = FIXTURES / "release-0.2"


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


def copy(folder):
    shutil.copytree(RELEASE / folder, ".", dirs_exist_ok=True)


def kept(name):
    return json.loads(Path(name).read_text("utf-8"))


def as_then(now, then):
    """Each fighter's values, without any key that has been added since."""
    return {name: {key: own[key] for key in then[name]} for name, own in now.items()}


def assert_replays(name):
    then, story = kept(f"{name}.json"), cli("log", f"{name}.jsonl", "--json")
    now = {key: story.json[key] for key in then}
    now["fighters"] = as_then(now["fighters"], then["fighters"])
    now["events"] = [[event[key] for key in ("type", "actor", "target", "amount")] for event in now["events"]]
    assert (now, story.err) == (then, "")


@pytest.mark.parametrize("name", ["armed", "spells", "dead-hero-healed", "no-gun"])
def test_a_journal_replays_event_for_event_and_goes_on(name):
    copy("fights")
    assert_replays(name)
    with resolve.Fight.resume(f"{name}.jsonl") as fight:
        for line in ("undo", "redo", "add Zed", "undo"):
            fight.play(line)
    assert_replays(name)


def test_a_party_is_as_it_was_left_and_its_fight_replays():
    copy("party")
    assert_replays("crypt")
    then, party = kept("heroes.json"), cli("party", "heroes.toml", "--json")
    assert (as_then(party.json["fighters"], then), party.err) == (then, "")
    next_fight = cli("fight", "crypt.toml", "--json", stdin="status").json["fighters"]
    assert {name: next_fight[name]["health"] for name in then} == {name: own["health"] for name, own in then.items()}


def test_a_served_fight_keeps_its_tokens_seats_and_waiting_pick():
    copy("served")
    then = kept("table.json")
    with hosted("--resume", "table.jsonl", seats=then.pop("seats")) as host:
        assert host.said["referee"] == kept(RELEASE / "served/table.seats.json")["referee"]
        state = host.state("Ana")
        state["fighters"] = as_then(state["fighters"], then["fighters"])
        assert {key: state[key] for key in then} == then
        assert "Ana throws Slam" in str(host.pick("Bo", "DEF4")["events"])


def test_a_translation_prints():
    copy("deck")
    (cards,) = deckgen.build("harbour.toml", options=deckgen.Options(language="pl")).outputs
    words = " ".join(read(cards.path)[0].text.split())
    assert "Złów 3 ryby." in words and "+2, by przepłynąć 4 mile." in words and "Net" in words


def test_a_pdf_still_says_which_cards_have_changed():
    copy("deck")
    options = deckgen.Options(changed_since="harbour.pdf", layout="single")
    assert deckgen.build("harbour.toml", options=options).outputs == ()
    deck = Path("harbour.toml")
    deck.write_text(deck.read_text("utf-8").replace("speed = 4", "speed = 5"), "utf-8")
    (cards,) = deckgen.build(deck, options=options).outputs
    assert [page.text.split()[0] for page in read(cards.path)[::2]] == ["Ferry"]
