"""No code outside a system's own folder tests which system it has."""

import ast

import pytest
from table_support import ROOT

NAMES = {"fastdraw", "metatoy", "ki"}
FOLDERS = ["resolve", "card_data"]


def is_its_own(path):
    return path.parent.name in (*NAMES, "systems")


def names_in(nodes):
    return {each.value for node in nodes if node for each in ast.walk(node) if isinstance(each, ast.Constant)} & NAMES


def goes_by_name(node):
    if isinstance(node, ast.Compare):
        found = names_in([node])
        return bool(found - {"ki"}) or bool(found and "system" in ast.unparse(node))
    if isinstance(node, ast.Dict):
        return len(names_in(node.keys)) > 1
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
        return any(book in ast.unparse(node.args[1]) for book in ("FastDrawBook", "MetatoyBook"))
    return False


def offences(source):
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if goes_by_name(node)]


@pytest.mark.parametrize(
    "source", ['system == "ki"', 'x in ("metatoy", 1)', '{"fastdraw": 1, "ki": 2}[x]', "isinstance(b, MetatoyBook)"]
)
def test_the_search_finds_each_form(source):
    assert offences(source)


def test_nothing_tests_a_systems_name():
    paths = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py") if not is_its_own(path)]
    found = {path.name: offences(path.read_text("utf-8")) for path in paths}
    assert {name: lines for name, lines in found.items() if lines} == {}
