"""The manual's examples run, and its tables match the code. UPDATE_DOCS=1 writes the tables afresh."""

import json
import os
import re
import shlex

import jsonschema
import pytest
import tomli
import typer
from printed import ELBOW, FIXTURES, ROOT, problems, run, write
from systems import settings_in

import deckgen
import resolve
from card_data.common import limits
from card_data.model.systems.fastdraw import FastDrawFighter
from card_data.reading.lists.vocabulary import vocabulary
from deckgen.cli.commands import app
from resolve.terminal.subcommands import COMMANDS
from resolve.views.help import help_text, party_help

MANUAL = {path.stem: path for path in sorted((ROOT / "docs").rglob("*.md"))} | {"README": ROOT / "README.md"}
# The examples of the other pages are rosters and fights, which the resolver's tests run.
PAGES = [
    "README",
    "print",
    "spreadsheet",
    "design",
    "whole-game",
    "playtest",
    "translate",
    "decks",
    "templates",
    "deckgen",
]
MOST_WORDS = 20_000
GENERATED = re.compile(r"(?s)<!-- (\w+) -->\n.*?<!-- end -->")
TABLES = {
    "[deck]": "Deck",
    "[[card]] and [group.NAME]": "Card",
    "back": "Look",
    "stats": "Stat",
    "[rows]": "Rows",
    "[fonts.NAME]": "Family",
    "[template.NAME]": "Template",
    "[template.NAME.box.NAME]": "Box",
    "[keyword.NAME]": "Keyword",
    "[[sheet]]": "Sheet",
    "[[sheet.block]]": "Block",
    "A FastDraw card": "Maneuver",
    "A card of Metatoy, or of your own game": "Action",
    "A Ki card": "KiUse",
    "[condition.NAME]": "Condition",
    "[pool.NAME]": "Pool",
    "A card's save": "Save",
    "burdens": "Burden",
    "classes": "HeroClass",
    "FastDraw's [rules]": "FastDrawRules",
    "The [rules] of Metatoy, or of your own game": "TurnRules",
    "Ki's [rules]": "KiRules",
}


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def ticked(words):
    return ", ".join(f"`{word}`" for word in words)


def keys():
    schema = deckgen.schema()
    known = schema["$defs"]

    def meaning(key):
        inner = key.get("$ref", "").rpartition("/")[2]
        choices = key.get("enum") or (inner and inner not in TABLES.values() and known[inner]["properties"])
        choices = [choice for choice in choices or () if choice != ""]
        listed = f" {'Keys' if inner else 'One of'}: {ticked(choices)}." if choices else ""
        return key["description"] + listed * any(f"`{choice}`" not in key["description"] for choice in choices or ())

    parts = []
    for title, name in {"Top level": None, **TABLES}.items():
        own = (known[name] if name else schema)["properties"]
        if name == "Look":
            parts.append(
                f"## {title}\n\nA back takes these of a card's keys: {ticked(own)}. Text alone is its name or its art."
            )
            continue
        shown = {
            k: v for k, v in own.items() if "description" in v and not v["description"].startswith("A mechanics key")
        }
        if name == "Maneuver":
            shown["draw"] = known["Card"]["properties"]["draw"]["anyOf"][0]
        parts.append(f"## {title}\n\n" + table(["Key", "Meaning"], [[f"`{k}`", meaning(v)] for k, v in shown.items()]))
    return "\n\n".join(parts)


def commands(app):
    group = typer.main.get_command(app)
    options, rows = {}, []
    for name, command in group.commands.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        about = [command.help, *(f"{p.name.upper()}: {p.help}" for p in arguments if not p.metavar)]
        shown = [p.metavar or (p.name.upper() if p.required else f"[{p.name.upper()}]") for p in arguments]
        rows.append([f"`{' '.join([name, *shown])}`", " ".join(about)])
        for option in (p for p in command.params if p.param_type_name == "option"):
            default = f" Default: `{option.default}`." * bool(option.default)
            options.setdefault(
                (f"`{' '.join([', '.join(option.opts), option.metavar or '']).strip()}`", option.help + default), []
            ).append(name)
    listed = [[flag, words, ", ".join(names)] for (flag, words), names in options.items()]
    return f"{table(['Command', 'Does'], rows)}\n\n{table(['Option', 'Meaning', 'For'], listed)}"


def resolver():
    app = typer.Typer(add_completion=False)
    for word, command in COMMANDS.items():
        app.command(word)(command)
    return app


def fenced(text):
    return f"```text\n{text.strip()}\n```"


def helped(game, topic=""):
    """What `help` says at the start of a game's example."""
    return fenced(help_text(resolve.Fight(resolve.load_roster(game), seed=1).state, topic))


def settings():
    """Each kit's own lines, as a house kit would write them."""
    parts = []
    for kit in ("fastdraw", "metatoy", "ki"):
        text = (ROOT / f"card_data/kits/{kit}.toml").read_text("utf-8")
        tables = re.findall(r"(?m)^\[(?:rules(?:\.(?!cites).*)?|condition)\]\n(?:.+\n)+", text)
        parts.append(fenced("\n".join([f'extends = "{kit}"\n', *tables])))
    return "\n\n".join(parts)


def fighter_keys():
    fields = FastDrawFighter.model_fields.items()
    return table(["Key", "Meaning"], [[f"`{field.alias or key}`", field.description] for key, field in fields])


def limit_rows():
    stated = re.findall(r"(?m)^([A-Z_]+) = .*?  # (.+)$", (ROOT / "card_data/common/limits.py").read_text("utf-8"))
    assert [name for name, _ in stated] == [name for name in vars(limits) if name.isupper()]
    values = ((name, what, getattr(limits, name)) for name, what in stated)
    return table(
        ["What", "Limit"],
        [[what, f"{n // 2**20} MiB" if name.endswith("BYTES") else f"{n:,}"] for name, what, n in values],
    )


WRITTEN = {
    "keys": keys,
    "commands": lambda: commands(app),
    "resolve": lambda: commands(resolver()),
    "throws": lambda: helped("fastdraw"),
    "turns": lambda: helped("metatoy"),
    "rulings": lambda: helped("metatoy", "referee"),
    "party": lambda: fenced(party_help(resolve.Fight(resolve.load_roster("metatoy"), seed=1).state)),
    "settings": settings,
    "fighter": fighter_keys,
    "limits": limit_rows,
    "icons": lambda: ticked(sorted(path.stem for path in (ROOT / "card_data/kits/art/icons").iterdir())) + ".",
    "headers": lambda: table(["Header", "Or"], [[f"`{key}`", others] for key, others in vocabulary().sure.items()]),
}


@pytest.mark.parametrize("page", [name for name, path in MANUAL.items() if "<!-- end -->" in path.read_text("utf-8")])
def test_tables_match_the_code(page):
    path = MANUAL[page]
    text = path.read_text("utf-8")
    fresh, count = GENERATED.subn(lambda m: f"<!-- {m[1]} -->\n{WRITTEN[m[1]]()}\n<!-- end -->", text)
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(text := fresh, "utf-8")
    assert count
    assert text == fresh


def test_every_generated_table_is_on_one_page():
    shown = [name for path in MANUAL.values() for name in GENERATED.findall(path.read_text("utf-8"))]
    assert sorted(shown) == sorted(WRITTEN)


def test_the_manual_is_short():
    """A word is whatever holds a letter or a digit. The generated tables do not count."""
    written = {name: GENERATED.sub("", path.read_text("utf-8")) for name, path in MANUAL.items()}
    words = {name: sum(any(map(str.isalnum, word)) for word in text.split()) for name, text in written.items()}
    assert sum(words.values()) < MOST_WORDS, words


def test_each_job_starts_with_a_picture_and_then_its_steps():
    for path in (path for path in ROOT.glob("docs/*.md") if path.stem not in ("architecture", "figures")):
        assert re.match(r"(?s)# [^\n]+\n\n!\[[^#]*\n1\. ", path.read_text("utf-8")), path.name


def test_the_reference_has_every_key_of_the_schema():
    text = MANUAL["keys"].read_text("utf-8")
    names = {key for definition in deckgen.schema()["$defs"].values() for key in definition["properties"]}
    assert {name for name in names if f"`{name}`" not in text} == set()


def test_the_schema_takes_our_own_files_and_refuses_a_misspelt_key():
    validator = jsonschema.Draft202012Validator(json.loads(run("schema").stdout))
    validator.check_schema(validator.schema)
    files = [
        *(path for path in ROOT.glob("card_data/kits/*.toml") if path.stem != "turns"),  # it has blanks to fill in
        *ROOT.glob("deckgen/authoring/starters/*.toml"),
        FIXTURES / "deck-v1.toml",
    ]
    for text in (ELBOW, *(path.read_text("utf-8") for path in files)):
        validator.validate(tomli.loads(text))
    assert not validator.is_valid({"card": [{"nmae": "A"}]})


@pytest.mark.parametrize("page", PAGES)
def test_examples_run(tmp_path, monkeypatch, page):
    """A TOML or CSV example names its file in its first line. In a transcript, `...` stands for any lines."""
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?s)```(console|toml|csv|python)\n(.*?)```", MANUAL[page].read_text("utf-8"))
    assert blocks
    for kind, text in blocks:
        if kind == "python":
            exec(text, {})
        elif kind == "console":
            for command, *said in (step.splitlines() for step in text.split("$ ")[1:]):
                program, *arguments = shlex.split(command)
                done = run(*arguments, program=program, env=settings_in(tmp_path))
                assert done.returncode == 0, done.stderr
                assert set(said) - {"..."} <= set(done.stdout.replace(os.sep, "/").splitlines())
        else:
            first, _, rest = text.partition("\n")
            name = first.split()[-1]
            earlier = (tmp_path / name).read_text("utf-8") if first.startswith("# Add to") else ""
            assert problems(write(tmp_path, f"{earlier}\n{rest}", name)) == []


@pytest.mark.parametrize("kit", [None, "fastdraw", "metatoy", "ki"])
def test_a_starter_is_clean_and_never_overwrites(tmp_path, kit):
    path = deckgen.new(tmp_path / "my deck", kit).outputs[0].path
    assert deckgen.check(path) == ()
    path.write_text(re.sub(r"(?m)^# (?=\w+ = |\[\[)(?!file)", "", path.read_text("utf-8")), "utf-8")
    assert problems(path) == []
    mine = path.read_bytes()
    assert (run("new", path.parent).returncode, path.read_bytes()) == (2, mine)


def test_links_lead_somewhere():
    for page in MANUAL.values():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), (page, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
                assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_every_page():
    readme = MANUAL["README"].read_text("utf-8")
    assert [name for name in MANUAL if name != "README" and f"/{name}.md)" not in readme] == []
