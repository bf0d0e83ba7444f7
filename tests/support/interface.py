"""What a program may rely on: flags, TOML keys, JSON keys and Python signatures, read off the installed product.

`python tests/support/interface.py > tests/fixtures/release-N/interface.json` records a release.
"""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import deckgen
import resolve

METHODS = {
    "Fight": ("play", "log", "record", "close", "resume", "__enter__", "__exit__"),
    "Reply": ("to_json",),
}


def said(program, *arguments):
    done = subprocess.run([sys.executable, "-m", program, *arguments], capture_output=True, encoding="utf-8")
    return done.stdout


def flags(program):
    """Each subcommand's flags, as its help lists them."""
    commands = re.findall(r"(?m)^  (\w+) ", said(program, "--help").partition("Commands:")[2])
    helps = {command: said(program, command, "--help").partition("Options:")[2] for command in commands}
    return {
        command: sorted(
            flag for line in re.findall(r"(?m)^  (-[\w-]+(?:, -[\w-]+)*)", text) for flag in line.split(", ")
        )
        for command, text in helps.items()
    }


def toml_keys():
    """Each dotted key that a deck may hold, with the values that it allows if it has a list of them."""
    schema, found = deckgen.schema(), {}

    def visit(node, path):
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
        if path:
            found.setdefault(path, set()).update(map(str, node.get("enum", ())))
        for key, inner in node.get("properties", {}).items():
            visit(inner, f"{path}.{key}".lstrip("."))
        if isinstance(node.get("additionalProperties"), dict):
            visit(node["additionalProperties"], f"{path}.*")
        for inner in [*node.get("anyOf", ()), *filter(None, [node.get("items")])]:
            visit(inner, path)

    visit(schema, "")
    return {path: sorted(values) for path, values in sorted(found.items())}


def parameters(function):
    def default(value):
        if value is inspect.Parameter.empty:
            return "required"
        return "a function" if callable(value) else repr(value)

    listed = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, default(each.default)] for each in listed]


def signatures():
    found = {}
    for package in (deckgen, resolve):
        for name in package.__all__:
            thing, dotted = getattr(package, name), f"{package.__name__}.{name}"
            is_made_by_users = not inspect.isclass(thing) or name in ("Options", "Fight", "Problem")
            found[dotted] = parameters(thing) if is_made_by_users else []
            for method in METHODS.get(name, ()):
                found[f"{dotted}.{method}"] = parameters(getattr(thing, method))
    return found


def attributes():
    return {name: [f.name for f in dataclasses.fields(getattr(deckgen, name))] for name in ("Output", "Result")}


def check_keys():
    with tempfile.TemporaryDirectory() as folder:
        deck = Path(folder) / "deck.toml"
        deck.write_text("[[card]]\nnmae = 'A'\n")
        reply = json.loads(said("deckgen", "check", str(deck), "--json"))
    return {"reply": sorted(reply), "problem": sorted(reply["problems"][0])}


if __name__ == "__main__":
    whole = {
        "flags": {program: flags(program) for program in ("deckgen", "resolve")},
        "toml": toml_keys(),
        "signatures": signatures(),
        "attributes": attributes(),
        "check": check_keys(),
    }
    print(json.dumps(whole, indent=1))
