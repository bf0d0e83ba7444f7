"""The first game."""

from table_support import cli

from resolve.terminal.learn import LESSONS


def test_each_lesson_shows_what_its_moral_says(data_folder):
    rounds = cli("learn", "--json", stdin="kick 9\ndef\n2swp\ngrp11\n\n").replies
    pupil, sensei = ([reply["fighters"][name] for reply in rounds] for name in ("Pupil", "Sensei"))
    assert [f["health"] for f in sensei] == [20 - 4, 16, 16 - 2, 14, 14 - (6 - 1)]
    assert [(f["health"], f["advantage"], f["ki"]) for f in pupil][1:3] == [(20, 1, 2), (20, 0, 2)]
    assert ([f["grip"] for f in sensei], pupil[-1]["ki"]) == ([0, 0, 0, 1, 0], 1)
    mine, theirs = (event["amount"] for event in rounds[-1]["events"] if event["type"] == "throw")
    assert (mine - 2, data_folder.exists()) == (theirs, False)


def test_wrong_input_is_answered_and_changes_nothing():
    run = cli("learn", stdin="kcik9\nTHR9\nPUN13\nhurt sensei 20\nundo\nexplain swp\n\x1b[2J\nKIK9 DEF4\nKIK9\nquit")
    assert (run.status, run.err, "\x1b" in run.out) == (0, "", False)
    for words in ("Did you mean KIK", "nobody in a grip", "Sensei 17/20", "taken back", "Sensei 16/20", "2 of 5"):
        assert words in " ".join(run.out.split())
    assert "3 of 5" not in run.out


def test_the_bout_is_played_to_its_end_and_all_fits_80_columns():
    run = cli("learn", "--seed", 1, stdin="\n" * len(LESSONS) + "odds\nnope\n" + "PUN\nDEF\n" * 40)
    assert ("The fight is over" in run.out, "resolve fight fastdraw" in run.out) == (True, True)
    assert max(map(len, run.out.splitlines())) < 80
    assert cli("learn").status == 0
