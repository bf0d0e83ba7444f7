"""The command's edges: output, exit statuses, encodings and faults."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from systems import PYTHON, WINDOWS, capped, needs_caps, needs_ctrl_c
from table_support import RESOLVE, cli, kit, roster_file, spawn, write

import resolve


def test_a_round_shows_its_arithmetic_and_saves_nothing(data_folder):
    run = cli("KIK7", "DEF4")
    assert "A's Kick (10) beats B's Defend (7): STR 3 + 1 − Defend 1 = 3 damage" in run.out
    assert (run.status, run.out, data_folder.exists()) == (0, cli("round", "kik", "7", "4def").out, False)


def test_the_json_of_a_round():
    (reply,) = cli("--json", "KIK7@c", "DEF4", "c:UNK2").replies
    assert reply.items() >= {"version": 1, "ok": True, "round": 1, "over": False, "winner": None}.items()
    damage = {"type": "damage", "rule": "FD7", "actor": "A", "target": "C", "amount": 3}
    assert any(event.items() >= damage.items() for event in reply["events"])
    state = {"health": 7, "down": False, "ki": 0, "pfb": 0, "advantage": 0, "grappled_by": None, "grip": 0}
    assert reply["fighters"]["C"].items() >= (state | {"drawn": False, "range": {"A": 0, "B": 0}}).items()


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ("KCIK7 DEF4", "unreadable", "Did you mean KIK"),
        ("fihgt", "unreadable", "resolve fight"),
        ("KIK7", "unreadable", "No throw for B"),
        ("ana:KIK7 DEF4", "unreadable", "--roster"),
        ("THR7 DEF4", "illegal", "FD10"),
        ("KIK7 " * 201, "illegal", "limit"),
        ("KIK7 DEF4 --roster metatoy", "illegal", "FastDraw"),
        ("KIK7 DEF4 --kit missing.toml", "unreadable", "missing.toml"),
        ("explain KIKK", "unreadable", "Did you mean KIK"),
        ("explain chess:DEF", "unreadable", "no kit"),
        ("fight --system chess", "unreadable", "fastdraw"),
        ("fight fastdraw --best-play", "illegal", "duel"),
    ],
)
def test_bad_input_exits_with_2_in_text_and_in_json(arguments, kind, words):
    text, data = cli(*arguments.split()), cli(*arguments.split(), "--json")
    assert (text.status, text.out, words in text.err, data.status) == (2, "", True, 2)
    assert (data.json["ok"], data.json["error_kind"], words in data.json["error"]) == (False, kind, True)


def test_explain_gives_the_cards_words_from_the_kit_in_force():
    assert "STR + 1" in cli("explain", "kick").out
    assert [card["system"] for card in cli("explain", "DEF", "--json").json["cards"]] == ["fastdraw", "metatoy"]
    assert [card["rule"] for card in cli("explain", "metatoy:DEF", "--json").json["cards"]] == ["MT12"]
    changed = cli("explain", "KIK", "--kit", write("house.toml", kit(KIK='damage = "STR+4"'))).out
    assert "STR + 4†" in changed and "house.toml" in changed


@pytest.mark.parametrize(
    "arguments", ["KIK7 DEF4", "odds KIK DEF", "fight r.toml", "simulate r.toml -n 5", "balance --roster r.toml"]
)
def test_every_result_names_a_kit_that_is_not_built_in(arguments):
    os.replace(roster_file(Ana="health=2", Bo="health=2"), "r.toml")
    options = [*arguments.split(), "--kit", write("house.toml", kit(KIK='damage = "STR+4"'))]
    assert "house.toml" in cli(*options, stdin="status").out
    assert cli(*options, "--json", stdin="status").json["kits"] == ["house.toml"]


def test_a_piped_fight_answers_each_line_and_exits_with_2_if_one_was_refused():
    run = cli("fight", roster_file(), "--json", stdin="KIK7 DEF4\n\n  \nnonsense\nstatus\nquit\nKIK7 DEF4")
    assert ([reply["ok"] for reply in run.replies], run.status) == ([True, False, True, True], 2)
    text = cli("fight", roster_file(), stdin="KIK7 DEF4\n" + "x" * 50_000 + "\nKIK7 DEF4")
    assert ("line 2" in text.err, "limit" in text.err, "Bo 4/10" in text.out) == (True, True, True)


def test_a_piped_fight_with_no_roster_is_made_of_add_lines():
    replies = cli("fight", "--json", stdin="KIK7 DEF4\nadd Ana str=5\nadd Bo\nKIK7 DEF4").replies
    assert ("add NAME" in replies[0]["error"], replies[-1]["fighters"]["Bo"]["health"]) == (True, 5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_as_windows_saves_them(encoding):
    run = cli(
        "fight", roster_file(**{"Zoë": "", "Bo": ""}), "--json", stdin="hurt Zoë 1\r\nhurt bo 2\r\n".encode(encoding)
    )
    assert (run.status, [fighter["health"] for fighter in run.json["fighters"].values()]) == (0, [9, 8])


def test_a_console_that_is_not_utf8():
    run = spawn(
        "fight", "fastdraw", input=b"SLM9 KIK9 PUN9\nodds\nundo", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (run.returncode, run.stderr, b"- Slam 2*" in run.stdout, b"\x1b" in run.stdout) == (0, b"", True, False)


@pytest.mark.parametrize(
    ("arguments", "also"), [(["KIK7", "DEF4"], {"typer", "resolve.fights.fight"}), (["fight", "fastdraw"], set())]
)
def test_a_command_imports_nothing_heavy_that_it_does_not_need(arguments, also):
    script = f"import sys; from resolve.cli import main; main({arguments}); print(*sys.modules)"
    loaded = set(subprocess.run([*PYTHON, "-c", script], input=b"", capture_output=True, check=True).stdout.split())
    heavy = {"numpy", "prompt_toolkit", "rich", "starlette", "uvicorn", "reportlab", "PIL", "deckgen", *also}
    assert b"resolve.engine" in loaded and not heavy & {name.decode() for name in loaded}


def test_the_prompt_plays_on_any_system_and_says_how_to_go_on():
    """With prompt_toolkit's own stand-in for a terminal, as Windows has no pseudo-terminal."""

    def at_prompt(keys, *arguments):
        with (
            create_pipe_input() as keyboard,
            create_app_session(keyboard, DummyOutput()),
            mock.patch("resolve.terminal.playing.is_terminal", return_value=True),
        ):
            keyboard.send_text(keys)
            return cli(*arguments).out.splitlines()[-1]

    assert at_prompt("KIK9 DEF1\rquit\r", "fight", roster_file(), "--journal", "j.jsonl").endswith("resolve resume")
    assert cli("log", "--json").json["fighters"]["Bo"]["health"] == 7
    cli("fight", roster_file())
    assert at_prompt("quit\r", "resume", "j.jsonl").endswith('resolve resume "j.jsonl"')


def test_help_lists_every_command():
    listed = cli("--help").out
    assert all(word in listed for word in ("round", "fight", "resume", "log", "explain", "ki", "odds", "balance"))
    assert ("--best-play" in cli("help", "fight").out, cli().out, cli("fight", "--jurnal").status) == (True, listed, 2)


def one_line(status, error, words):
    assert (status, len(error.splitlines()), words in error.decode()) == (1, 1, True), error


def talking():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen([*RESOLVE, "fight", roster_file(), "--json"], bufsize=0, **pipes)
    process.stdin.write(b"hurt bo 1\n")
    assert process.stdout.readline()
    return process


@needs_ctrl_c
def test_ctrl_c_gives_one_line_and_loses_nothing():
    with talking() as process:
        process.send_signal(signal.SIGINT)
        one_line(process.wait(60), process.stderr.read(), "Stopped")
    assert cli("log", "--json").json["fighters"]["Bo"]["health"] == 9


def test_a_closed_pipe_gives_one_line_and_loses_nothing():
    with talking() as process:
        process.stdout.close()
        process.stdin.write(b"status\n")
        one_line(process.wait(60), process.stderr.read(), "closed")
    assert cli("log", "--json").json["fighters"]["Bo"]["health"] == 9


@needs_caps
def test_a_disk_that_fills_up_mid_line_leaves_the_journal_whole():
    cli("fight", roster_file(Ana="", Bo="health=999"), "--journal", "j.jsonl")
    room = Path("j.jsonl").stat().st_size + 200
    run = spawn(
        "resume", "j.jsonl", "--json",
        input=b"hurt bo 1\n" * 50,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=capped("FSIZE", room),
    )  # fmt: skip
    one_line(run.returncode, run.stderr, "j.jsonl")
    after = cli("log", "j.jsonl", "--json")
    assert (999 - after.json["fighters"]["Bo"]["health"], after.err) == (run.stdout.count(b"\n"), "")


def test_a_folder_that_cannot_be_written_to_gives_one_line(monkeypatch):
    monkeypatch.setenv("THROWDOWN_HOME", str(Path(write("blocked", "")).absolute()))
    for arguments in (["fight", "fastdraw"], ["fight", "fastdraw", "--journal", "blocked/j.jsonl"], ["ki", "rest"]):
        run = cli(*arguments)
        one_line(run.status, run.err.encode(), "blocked")


@pytest.mark.parametrize(
    "arguments", ["fight --jurnal x", "simulate", "simulate metatoy -n many", "KIK7 DEF4 --seed", ""]
)
def test_a_usage_error_under_json_prints_json(arguments):
    run = cli("--json") if not arguments else cli(*arguments.split()[:1], "--json", *arguments.split()[1:])
    assert (run.status, len(run.replies), run.json["ok"], run.json["error_kind"]) == (2, 1, False, "unreadable")
    assert "--help" in run.json["fix"]


def test_a_refusal_has_its_rule_and_its_fix_as_fields():
    run = cli("fight", roster_file(Ana="fortitude=1", Bo=""), "--json", stdin="ki ana KRS KRS")
    assert (run.json["rule"], run.json["fix"]) == ("KI1", "A rest refills it.")
    assert run.json["error"] == "Ana has 1 Ki left and needs 2 (KI1). A rest refills it."


def test_a_dagger_in_a_name_is_no_house_rule():
    run = cli("fight", roster_file(**{"Ana†": "", "Bo": ""}), stdin="KIK9 PUN2")
    story = cli("log", "--json").json
    assert (any(event["house"] for event in story["events"]), "marks a house" in run.out + story["log"]) == (
        False,
        False,
    )
    for event in cli("SLM9", "SWP2", "--json").json["events"]:
        assert event["house"] == ("†" in event["text"])


def test_progress_is_for_a_terminal_only():
    assert cli("simulate", "metatoy", "-n", 200).err == cli("balance", "--cards", "PUN,DEF").err == ""


@pytest.mark.skipif(WINDOWS, reason="it takes a POSIX shell to start a program with a stream closed")
@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&-"])
def test_a_closed_stream_gives_no_traceback(closed):
    script = f'"$@" fight fastdraw {closed}; "$@" simulate metatoy -n 3 {closed}; "$@" log --json {closed}'
    run = subprocess.run(["sh", "-c", script, "sh", *RESOLVE], input=b"status", capture_output=True, timeout=120)
    assert b"Traceback" not in run.stderr
    assert closed == ">&-" or json.loads(run.stdout.splitlines()[-1])["ok"]
    assert b"The latest fight" not in run.stdout


def test_no_process_of_a_simulation_imports_from_the_working_folder(tmp_path):
    """The installed command is a script in another folder, and has no -P to pass on."""
    for name in ("multiprocessing", "signal", "pickle", "random", "selectors"):
        write(f"{name}.py", "open('ran', 'w').close()")
    (tmp_path / "bin").mkdir()
    script = "import resolve\nif __name__ == '__main__':\n"
    script += "    print(resolve.simulate(resolve.load_roster('fastdraw'), 1300, workers=2).to_json()['fights'])"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    run = subprocess.run([sys.executable, write("bin/run.py", script)], capture_output=True, env=environment)
    assert (run.stdout.strip(), (tmp_path / "ran").exists()) == (b"1300", False)


def test_a_system_that_the_roster_is_not_for_is_refused():
    assert cli("fight", "metatoy", "--system", "Metatoy").status == 0
    for command in ("fight", "serve"):
        run = cli(command, roster_file(), "--system", "metatoy")
        assert (run.status, "leave out --system" in run.err) == (2, True)


@pytest.mark.parametrize(
    "ask",
    [
        lambda roster, kits: resolve.settle("KIK7 DEF4", roster, kits),
        lambda roster, kits: resolve.odds("KIK DEF", roster, kits),
        lambda roster, kits: resolve.balance(roster, kits, cards=["KIK"]),
        lambda roster, kits: resolve.ki_tracker(None, roster, kits).close(),
    ],
)
def test_a_kit_beside_a_roster_that_lacks_it_is_refused(ask):
    house = [write("house.toml", kit(KIK='damage = "STR+3"'))]
    ask(resolve.load_roster(roster_file(), house), house)
    with pytest.raises(resolve.Refused, match="load_roster"):
        ask(resolve.load_roster(roster_file()), house)


def test_odds_of_a_code_in_both_games_are_for_the_game_that_the_kit_changes():
    kits = {"fastdraw": kit(MEL='damage = "STR+9"'), "metatoy": kit("metatoy", MEL="test = 1")}
    for system, text in kits.items():
        assert cli("odds", "MEL", "--kit", write("house.toml", text), "--json").json["system"] == system
    assert cli("odds", "RNG", "--kit", write("house.toml", kits["fastdraw"]), "--json").json["system"] == "metatoy"
