"""The resolver's pages name every rule, option and setting."""

import re
from pathlib import Path

from table_support import ROOT, Table, cli, write

import deckgen
import resolve
from card_data.model.mechanics import FIGHTING, SYSTEMS
from card_data.model.systems.conditions import Condition
from resolve.terminal.results import SUBCOMMANDS

USUAL = {"stunned", "prone", "cover", "bleeding", "disarmed", "asleep"}
KITS = (ROOT / "docs/reference/kits.md").read_text("utf-8")
OWN_GAME = (ROOT / "docs/own-game.md").read_text("utf-8")


def test_every_rule_has_tests_of_its_own_and_a_line_in_the_docs():
    ids = {
        f"{game}{n}"
        for game, count in (("FD", 21), ("MT", 22), ("KI", 6), ("GR", 3), ("CN", 5), ("OG", 8), ("EN", 4), ("PT", 4))
        for n in range(1, count + 1)
    }
    sources = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    tested = {word.upper() for name in re.findall(r"def test_(\w+)", sources) for word in name.split("_")}
    assert ids - tested == set()
    assert (
        set(
            re.findall(
                r"^\| ((?:FD|MT|KI|GR|CN|OG|EN|PT)\d+) ", (ROOT / "docs/reference/rules.md").read_text("utf-8"), re.M
            )
        )
        == ids
    )


def test_the_reference_names_the_whole_api_and_its_example_runs(capsys):
    reference = (ROOT / "docs/reference/resolve.md").read_text("utf-8")
    assert [name for name in resolve.__all__ if f"`{name}" not in reference or not getattr(resolve, name)] == []
    (example,) = re.findall(r"```python\n(.*?)```", reference, re.S)
    exec(example, {})
    assert capsys.readouterr().out.split() == re.findall(r"# (\S+)$", example, re.M)


def test_the_reference_names_every_option():
    reference = (ROOT / "docs/reference/resolve.md").read_text("utf-8")
    commands = re.findall(r"^  (\w+)  ", cli("--help").out.partition("Commands:")[2], re.M)
    options = {option for command in commands for option in re.findall(r"--[a-z-]+", cli(command, "--help").out)}
    assert set(commands) == set(SUBCOMMANDS) - {"help"}
    assert [option for option in options if option not in reference] == []


def test_the_reference_names_every_setting_and_every_key_of_a_condition_or_a_card():
    keys = {*Condition.model_fields} - {"name"} | {key for name in FIGHTING for key in SYSTEMS[name].card_keys}
    for roster in map(resolve.load_roster, FIGHTING):
        keys |= {*dict(roster.book.rules), *dict(roster.ki_book.rules)}
    assert [key for key in keys if f"`{key}`" not in (ROOT / "docs/reference/keys.md").read_text("utf-8")] == []
    assert [name for name in USUAL if KITS.count(f"\n{name} = ") != len(FIGHTING)] == []


def test_the_house_kit_plays():
    (example,) = re.findall(r"```toml\n(.*?)```", KITS, re.S)
    assert cli("SLM7", "PUN6", "--kit", write("house.toml", example), "--json").json["fighters"]["B"]["health"] == 4
    assert Table(kits=[example], Ana="knows=DAZ", Bo="").play("DAZ9 DEF1").Bo.conditions == {"dazed": 2}


def test_the_rosters_load():
    page = (ROOT / "docs/reference/rosters.md").read_text("utf-8")
    for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", page, re.S):
        write(name, text)
    assert [each.name for each in resolve.load_roster("ambush.toml").fighters] == ["Ana", "Hound1", "Hound2"]


def test_the_campaigns_commands_run():
    (lines,) = re.findall(r"```text\n(.*?)```", (ROOT / "docs/campaign.md").read_text("utf-8"), re.S)
    *commands, printing = map(str.split, lines.splitlines())
    assert [command for command in commands if cli(*command[1:]).status] == []
    assert deckgen.check(printing[2], options=deckgen.Options(roster=printing[-1])) == ()


def test_one_page_leads_from_nothing_to_a_fight():
    for name, text in zip(("keep.toml", "fight.toml"), re.findall(r"```toml\n(.*?)```", OWN_GAME, re.S), strict=True):
        write(name, text)
    assert deckgen.check("keep.toml", options=deckgen.Options(roster="fight.toml")) == ()
    lines = re.findall(r"```text\n(.*?)```", OWN_GAME, re.S)[0].splitlines()
    runs = [cli("fight", "fight.toml", "--json", stdin=f"init 20 1 1\n{line}").replies[-1] for line in lines]
    assert [[run["fighters"][rat]["health"] for rat in ("Rat1", "Rat2")] for run in runs] == [[0, 6], [0, 2]]
