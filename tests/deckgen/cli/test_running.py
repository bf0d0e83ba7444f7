"""The command as a process: progress, closed streams, Ctrl-C and --watch."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from printed import read, run, write
from systems import PYTHON, WINDOWS, needs_ctrl_c

from deckgen.cli.meter import Meter

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7">{}</svg>'


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def start(*arguments, **keywords):
    command = [*PYTHON, "-m", "deckgen", *map(str, arguments)]
    keywords = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | keywords
    return subprocess.Popen(command, encoding="utf-8", **keywords)


@needs_ctrl_c
def test_a_long_build_shows_progress_and_ctrl_c_gives_one_line(tmp_path):
    deck = write(tmp_path, "".join(f'[[card]]\nname = "C{n}"\ntext = "{"a b " * 200}"\n' for n in range(40_000)))
    write(tmp_path, "earlier", "out/deck.pdf")
    process = start("build", deck, "-o", tmp_path / "out")
    assert " of " in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1].splitlines()[-1].startswith("Stopped")
    assert (process.returncode, contents(tmp_path / "out")) == (1, {"deck.pdf": b"earlier"})


def test_a_closed_pipe_gives_one_line():
    reader, writer = os.pipe()
    os.close(reader)
    process = start("schema", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1].count("\n"), process.returncode) == (1, 1)


@pytest.mark.parametrize(
    ("arguments", "closed", "status"),
    [(["build", "ki"], [1], 0), (["schema"], [1], 0), (["--help"], [1], 0), (["check", "none.toml"], [0, 1, 2], 2)],
)
@pytest.mark.skipif(WINDOWS, reason="a process cannot close its child's streams on Windows")
def test_a_stream_that_was_never_open_gives_no_traceback(tmp_path, arguments, closed, status):
    done = run(*arguments, cwd=tmp_path, preexec_fn=lambda: [os.close(stream) for stream in closed])
    assert (done.returncode, done.stderr) == (status, "")
    assert (tmp_path / "output/ki.pdf").exists() == ("build" in arguments)


@pytest.mark.parametrize(("arguments", "said"), [(["--jsno"], "--jsno"), (["--paper"], "--paper")])
def test_a_usage_error_under_json_is_json(arguments, said):
    done = run("check", "--json", *arguments)
    reply = json.loads(done.stdout)
    assert (done.returncode, reply["ok"], [problem["kind"] for problem in reply["problems"]]) == (2, False, ["option"])
    assert said in reply["problems"][0]["message"]


@pytest.mark.parametrize(
    ("terminal", "name", "expected"),
    [
        (False, "xterm", "Slow: 3 of 10 (30%)\nSlow: 8 of 10 (80%)\nSlow: 10 of 10 (100%)\n"),
        (True, "dumb", "Slow: 3 of 10 (30%)\nSlow: 8 of 10 (80%)\nSlow: 10 of 10 (100%)\n"),
    ],
)
def test_off_a_terminal_only_a_slow_task_shows_progress_and_it_ends(monkeypatch, capsys, terminal, name, expected):
    from deckgen.cli import meter

    clock = [0.0]
    monkeypatch.setenv("TERM", name)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(meter.time, "monotonic", lambda: clock[0])
    with meter.Meter() as progress:
        for task, step in [("Quick", 0.125)] * 9 + [("Slow", 1), ("Quick", 0.125)]:
            for done in range(1, 11):
                clock[0] += step
                progress(task, done, 10)
    assert capsys.readouterr().err == expected


@contextmanager
def watching(deck, output, **keywords):
    """Gives a function that waits for some words and the end of that build, and returns the first card's text."""
    process = start("build", deck, "--watch", "--layout", "single", "-o", output, stderr=subprocess.STDOUT, **keywords)

    def until(said):
        assert any(said in line for line in process.stdout)
        assert any("Watching" in line for line in process.stdout)
        return read(output / "deck.pdf")[0].text

    timer = threading.Timer(120, process.kill)
    timer.start()
    try:
        yield until
        if not WINDOWS:
            process.send_signal(signal.SIGINT)
            assert process.wait() == 0
    finally:
        timer.cancel()
        process.kill()
        process.communicate()


def test_watch_survives_a_broken_save(tmp_path):
    with watching(write(tmp_path, '[[card]]\nname = "One"'), tmp_path) as until:
        assert until("Built") == "One"
        write(tmp_path, '[[card]]\nname = "Two')
        assert until("deck.toml:2") == "One"
        write(tmp_path, '[[card]]\nname = "Three"\nart = "late.svg"\nart_fit = "contain"')
        assert until("late.svg") == "One"
        write(tmp_path, SVG.format('<rect width="5" height="7"/>'), "late.svg")
        assert until("Built") == "Three"


@pytest.mark.parametrize("swapped", ["game", "game/rows"])
@pytest.mark.parametrize("how", ["moved", "deleted"])
def test_watch_follows_a_folder_that_is_swapped(tmp_path, swapped, how):
    if WINDOWS and swapped == "game":
        pytest.skip("Windows lets nobody move the folder that a program runs in")
    for folder, name in (("game", "One"), ("new/game", "Two")):
        write(tmp_path / folder, 'rows = "rows/cards.csv"')
        write(tmp_path / folder, f"name\n{name}", "rows/cards.csv")

    def until_it_says(words):
        while until("Built") != words:
            pass

    with watching("deck.toml", tmp_path / "out", cwd=tmp_path / "game") as until:
        assert until("Built") == "One"
        if how == "moved":
            (tmp_path / swapped).rename(tmp_path / "old")
        else:
            shutil.rmtree(tmp_path / swapped)
        (tmp_path / "new" / swapped).rename(tmp_path / swapped)
        until_it_says("Two")
        write(tmp_path, "name\nThree", "game/rows/cards.csv")
        until_it_says("Three")


def test_on_a_terminal_a_long_wait_before_any_count_says_so_and_is_wiped(monkeypatch, capsys):
    monkeypatch.setattr("card_data.common.waiting.PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with Meter():
        for timer in (each for each in threading.enumerate() if isinstance(each, threading.Timer)):
            timer.join(10)
    assert capsys.readouterr().err == "\rWorking...\r          \r"
