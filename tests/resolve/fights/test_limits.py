"""Stored files and typed lines past a limit are refused with a fix, and nothing is lost."""

import json
import tracemalloc
from pathlib import Path

import pytest
from table_support import cli, roster_file, write

from card_data.common import limits

PARTY = '{"format": 1, "party": "throwdown-kit"}\n'
EXCESSES = pytest.mark.parametrize(
    ("piece", "times", "said"), [("\n", 5_000_001, "5,000,000 lines"), ("[],", 250_001, "500,000 values")]
)


@EXCESSES
def test_a_journal_past_a_limit_is_refused_and_left_alone(piece, times, said):
    cli("fight", roster_file(), "--journal", "j.jsonl")
    text = Path("j.jsonl").read_text() + piece * times
    write("j.jsonl", text)
    run = cli("resume", "j.jsonl")
    assert (run.status, said in run.err, "Keep a copy" in run.err) == (2, True, True)
    assert len(Path("j.jsonl").read_text("utf-8")) == len(text)


@EXCESSES
def test_a_store_past_a_limit_is_refused_and_left_alone(piece, times, said):
    write("heroes.toml", '[[fighter]]\nname = "Ana"')
    write("heroes.party.jsonl", PARTY + piece * times)
    run = cli("party", "heroes.toml", "rest")
    assert (run.status, said in run.err, "Keep a copy" in run.err) == (2, True, True)
    assert len(Path("heroes.party.jsonl").read_text("utf-8")) == len(PARTY + piece * times)


def test_a_store_takes_memory_by_its_records_and_not_by_their_square():
    write("heroes.toml", '[[fighter]]\nname = "Ana"')
    records = (json.dumps({"n": n, "heroes": {f"Hero{n}": {}, "Ana": {"wounds": 3}}}) for n in range(1, 3001))
    write("heroes.party.jsonl", PARTY + "\n".join(records))
    tracemalloc.start()
    try:
        run = cli("party", "heroes.toml", "--json")
        most = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert run.json["fighters"]["Ana"]["health"] == 7
    assert most < 50 * 2**20


def test_a_journal_never_grows_too_large_to_resume(monkeypatch):
    cli("fight", roster_file(), "--journal", "j.jsonl", stdin="hurt ana 1")
    monkeypatch.setattr(limits, "JOURNAL_BYTES", Path("j.jsonl").stat().st_size + 10)
    assert "would be past the limit" in cli("resume", "j.jsonl", stdin="hurt ana 2").err
    assert cli("resume", "j.jsonl", "--json", stdin="status").json["fighters"]["Ana"]["health"] == 9


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hit bo 100001", "100,000. Use a smaller number."),
        ("note " + "x" * 1000, "1,000 characters. Shorten it."),
        ("note " + "x" * 10_000, "10,000 characters. Shorten it."),
        ("add Rat count=199", "Add fewer"),
    ],
    ids=["number", "command", "line", "fighters"],
)
def test_a_line_past_a_limit_is_told_a_fix(line, said):
    assert said in cli("fight", roster_file(), stdin=line).err


def test_a_roster_of_thousands_is_refused_before_its_fighters_are_read():
    write("many.toml", "".join(f'[[fighter]]\nname = "A{n}"\n' for n in range(1000)))
    assert "It lists 1,000 fighters, which is past the limit of 200" in cli("party", "many.toml").err
