"""A program written against a release keeps working: what each release offered is still there."""

import json

import interface
import pytest
from printed import FIXTURES

RELEASES = sorted(FIXTURES.glob("release-*/interface.json"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def missing(then, now):
    """Of each list that there was, what is gone."""
    gone = {key: set(values) - set(now[key]) if key in now else "all" for key, values in then.items()}
    return {key: values for key, values in gone.items() if values}


def test_there_is_a_release_to_keep_to():
    assert RELEASES


@pytest.mark.parametrize("program", ["deckgen", "resolve"])
def test_every_command_and_flag_remains(released, program):
    assert missing(released["flags"][program], interface.flags(program)) == {}


def test_every_toml_key_and_value_remains(released):
    now = interface.toml_keys()
    # A key that had a list of values may come to take any.
    opened = {key: released["toml"][key] for key, values in now.items() if key in released["toml"] and not values}
    assert missing(released["toml"], now | opened) == {}


def test_every_json_key_of_check_and_attribute_of_a_result_remains(released):
    assert missing(released["check"], interface.check_keys()) == {}
    assert missing(released["attributes"], interface.attributes()) == {}


def test_every_call_that_worked_still_binds(released):
    now = interface.signatures()
    for name, then in released["signatures"].items():
        assert name in now
        positional = [each for each in then if each[1] in POSITIONAL]
        assert now[name][: len(positional)] == positional, name
        assert [each for each in then if each not in now[name]] == [], name
        assert [each for each in now[name] if each not in then and each[2] == "required" and then] == [], name
