"""The prompt, through a real pseudo-terminal."""

import os
import re
import select
import struct
import subprocess
import time

import pytest
from table_support import RESOLVE, cli, roster_file

pty, fcntl, termios = (
    pytest.importorskip(name, reason="Windows has no pseudo-terminal of this kind, and Wine no real console")
    for name in ("pty", "fcntl", "termios")
)
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Terminal:
    def __init__(self, *arguments, rows=40, **environment):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, 80, 0, 0))
        usual = {key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "LINES", "COLUMNS")}
        env = usual | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8", "PROMPT_TOOLKIT_NO_CPR": "1"} | environment
        self.process = subprocess.Popen([*RESOLVE, *arguments], stdin=slave, stdout=slave, stderr=slave, env=env)
        os.close(slave)
        self.raw, self.read_to = b"", 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def sees(self, *texts):
        """Wait for each text in turn. Spaces do not count, as the cursor may jump over them."""
        deadline = time.monotonic() + 60
        for text in texts:
            wanted = "".join(text.split())
            while True:
                shown = "".join(ESCAPE.sub("", self.raw.decode(errors="replace")).split())
                if (at := shown.find(wanted, self.read_to)) >= 0:
                    self.read_to = at + len(wanted)
                    break
                assert time.monotonic() < deadline, f"no {text!r} in {shown[self.read_to :]!r}"
                if select.select([self.master], [], [], 1)[0]:
                    self.raw += os.read(self.master, 65536)
        return self

    def types(self, keys):
        os.write(self.master, keys.encode())
        return self

    def leaves(self, keys="\x04"):
        self.types(keys).sees("resolve resume")
        return self.process.wait(60)


def test_from_no_file_to_a_saved_fight():
    with Terminal("fight") as terminal:
        terminal.sees("The party>").types("Ōni str=4 fortitude=2, [bold] recat=1\r").sees('"react"', "recat=1")
        terminal.types("\x7f" * 7 + "\r").sees("Against them").types("2 Thug\r").sees("(y/N)>").types("\r")
        terminal.sees("save them in").types("gang\r").sees("> Ōni party 10/10 2/2 - Thug1", "> [bold]", "Thug2>")
        terminal.types("kick 9+kcb DEF1\r").sees("So far", "Thug1>").types("DEF2\r").sees("Thug2>").types("DEF3\r")
        terminal.sees(": 4 damage", "Thug1 foes 6/10", "Thug2>")
        assert terminal.leaves("quit\r") == 0
    piped = cli("fight", "gang.toml", "--journal", "j.jsonl", "--json", stdin="kick 9+kcb DEF1 DEF2 DEF3")
    assert cli("log", "--json").json["fighters"] == piped.json["fighters"]


def test_editing_completion_history_and_fix():
    with Terminal("fight", roster_file(**{"Ana": "", "Old Tom": "health=30"})) as terminal:
        terminal.sees("Ana, Old Tom>").types("\r").sees("Ana, Old Tom>")
        terminal.types("KIK9 DEFF\r").sees("Did you mean DEF", "Ana, Old Tom> KIK9 DEFF")
        terminal.types("\x7f1\r").sees("27/30", "Old Tom>").types("\x1b[A").sees("KIK9 DEF1")
        terminal.types("\r").sees("24/30", "Old Tom>").types("swe\t").sees("WP").types("9@ol\t").sees("dtom")
        terminal.types(" DEF1\r").sees("23/30", "Old Tom>").types("fix\r").sees("fix SWP9@oldtom DEF1")
        terminal.types("3\r").sees("health 23 → 24", "Old Tom>").types("half a line").sees("half a line")
        terminal.types("\x03").sees("Old Tom>").types("help\r").sees("KIK7 DEF4", "Old Tom>")
        terminal.types("\x03").sees("To leave, type quit.", "Old Tom>")
        assert terminal.leaves("quit\r") == 0
    with Terminal("resume") as terminal:
        terminal.sees("24/30", "Old Tom>").types("undo\r").sees("health 24 → 23", "Old Tom>")
        assert terminal.leaves() == 0


@pytest.mark.parametrize("plain", [False, True])
def test_colour_unless_no_color_and_plain_marks_on_a_narrow_code_page(plain):
    options = {"NO_COLOR": "1", "PYTHONIOENCODING": "cp437"} if plain else {}
    with Terminal("fight", roster_file(), **options) as terminal:
        terminal.sees("Ana, Bo>").types("SLM9 DEF1\r").sees("hits", "Ana, Bo>")
        terminal.types("why\r").sees("- Slam 2*" if plain else "− Slam 2†", "Ana, Bo>")
        terminal.leaves()
    assert bool(re.search(rb"\x1b\[[0-9;]*[39][0-8][0-9;]*m", terminal.raw)) != plain


def test_metatoy_shows_who_is_up_and_a_small_window_packs_the_fighters():
    with Terminal("fight", "metatoy", "--seed", "3", rows=10) as terminal:
        terminal.sees("type init", "Old Tom>").types("init 8 9 3\r")
        terminal.sees("> Ana 10/10, Ki 3, at Orc Short | Old Tom 8/8", "Ana>").types("toward orc MEL 8 4\r")
        terminal.sees("hits Orc: 5 damage", "Orc 3/8", "Old Tom>")
        assert terminal.leaves() == 0


def test_a_dumb_terminal_shows_the_fighters_and_gets_no_escape_codes():
    with Terminal("fight", TERM="dumb") as terminal:
        terminal.sees("The party>").types("Ana, Bo\r").sees("alone)>").types("\r").sees("none)>").types("\r")
        terminal.sees("10/10", "Ana, Bo>").types("KIK9 DEF1\r").sees("7/10", "Ana, Bo>")
        terminal.types("THR9 DEF1\r").sees("FD10", "Ana, Bo>")
        assert terminal.leaves("quit\r") == 0
    assert b"\x1b" not in terminal.raw


def test_the_solver_shows_its_progress():
    with Terminal("balance", "--roster", roster_file(Ana="health=2", Bo="health=2"), "--cards", "PUN,DEF") as terminal:
        terminal.sees("Playing every round", "%", "With best play")
