"""A plain command line is read without the option parser, and must mean just what it means to the parser."""

import random
import subprocess
import sys
from functools import wraps

import pytest
import typer
from printed import write

from deckgen.cli import flags
from deckgen.cli.commands import COMMANDS
from deckgen.cli.parser import app_of
from deckgen.cli.plain_line import read_plainly

VALUES = ["a.toml", "b c", "3", "-1.5,2", "007", "٣", "--json", "x=y", "-", "--", "-h", "", "1e3", "*.csv", "--nope"]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.__name__)
def test_it_gives_the_arguments_that_the_parser_gives(command, monkeypatch):
    calls = []
    stand_in = wraps(command)(lambda **arguments: calls.append(arguments))
    monkeypatch.setitem(flags._taken, stand_in, flags._taken.get(command, ()))
    parser = typer.main.get_command(app_of([stand_in]))
    names = [flag for each in parser.commands[command.__name__].params for flag in each.opts if flag[0] == "-"]
    rng, read = random.Random(command.__name__), 0
    for _ in range(400):
        words = []
        for _ in range(rng.randint(0, 4)):
            words += rng.choices(names or ["a"], k=rng.random() < 0.6) + rng.choices(VALUES[: rng.choice([3, 99])])
        if (arguments := read_plainly(command, words)) is not None:
            parser.main([command.__name__, *words], standalone_mode=False)
            assert calls.pop() == arguments, words
            read += 1
    assert read > 15


def test_a_plain_deck_is_built_without_the_parser_or_the_game_systems(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "A"')
    command = [sys.executable, "-X", "importtime", "-m", "deckgen", "build", deck.name, "--paper", "a4"]
    said = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "deckgen.pipeline.building" in imported
    assert not imported & {"typer", "card_data.model.mechanics", "numpy", "fontTools"}
