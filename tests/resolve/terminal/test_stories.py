"""`log -o` replaces its own work, and nobody else's."""

from pathlib import Path

import pytest
from table_support import Table, cli, roster_file


def test_an_untouched_story_is_replaced_even_by_another_fights():
    for lines in ("KIK9 DEF1", "PUN9 DEF1"):
        cli("fight", roster_file(), stdin=lines)
        assert cli("log", "-o", "story.md").status == 0
    assert Path("story.md").read_text("utf-8") == cli("log").out


@pytest.mark.parametrize(
    ("old", "new"), [("## As it", "Bo owes Ana a drink.\n\n## As it"), ("| Bo |", "| Bo, drunk |")]
)
def test_a_story_with_notes_is_left_as_it_is(old, new):
    cli("fight", roster_file(), stdin="KIK9 DEF1")
    cli("log", "-o", "story.md")
    edited = Path("story.md").read_text("utf-8").replace(old, new)
    Path("story.md").write_text(edited, "utf-8")
    run = cli("log", "-o", "story.md")
    assert (run.status, "edited" in run.err, Path("story.md").read_text("utf-8")) == (2, True, edited)


def test_a_round_has_one_heading_even_if_ki_took_back_its_first_turn():
    table = Table("metatoy", distance="close", Ana="side=party fortitude=1", Orc="health=20")
    table.play("init 2", "pass", "tag orc asleep", "DEF", "KAC MEL 9 2", "pass")
    assert table.fight.log().count("## Round 2") == 1
