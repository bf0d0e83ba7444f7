"""The package as others install it, and the borders between its parts."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest
from browsing import served
from printed import ROOT
from systems import WINDOWS

import deckgen

PARTS = ("card_data", "card_web", "deckgen", "resolve")


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_both_commands_work_installed_outside_the_checkout(tmp_path, origin):
    def call(*command, **keywords):
        return subprocess.run(command, check=True, capture_output=True, text=True, **keywords).stdout

    source, target, pip = tmp_path / "source", tmp_path / "site", (sys.executable, "-m", "pip")
    for name in PARTS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if origin == "wheel":
        call(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source)
        (wanted,) = tmp_path.glob("*.whl")
    elif shutil.which("git"):
        for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
            call("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *step, cwd=source)
        wanted = f"git+{source.as_uri()}"
    else:
        pytest.skip("git is not installed")
    call(*pip, "install", "--no-deps", "--no-build-isolation", "--target", target, wanted)
    shutil.rmtree(source / "deckgen")
    # -S keeps the checkout's editable install out; the dependencies come by their folder.
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(target), sysconfig.get_path("purelib")])}

    def script(program):
        return target / "bin" / (f"{program}.exe" if WINDOWS else program)

    def installed(program, *arguments):
        return call(sys.executable, "-S", script(program), *arguments, cwd=tmp_path, env=env)

    assert installed("deckgen", "build").count("Wrote") == 13
    assert "Wrote" in installed("deckgen", "new", "mine")
    assert "Wrote" in installed("deckgen", "pack", "mine/mine.toml")
    assert "index.html" in installed("deckgen", "export", "web", "mine/mine.toml")
    assert json.loads(installed("resolve", "KIK7", "DEF4", "--json"))["fighters"]["B"]["health"] == 7
    assert json.loads(installed("resolve", "simulate", "metatoy", "--fights", "5", "--json"))["ok"]
    for program, *arguments in (("deckgen", "edit", "mine/mine.toml"), ("resolve", "serve", "fastdraw")):
        flags = ("--port", "0", "--no-browser", "--json")
        with served("-S", script(program), *arguments, *flags, cwd=tmp_path, env=env) as server:
            page = server.ask("/").body.decode()
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
            assert {name.rpartition(".")[2] for name in files} >= {"js", "css"}
            assert {server.ask(name).status for name in files} == {200}


@pytest.mark.parametrize("part", PARTS)
def test_a_package_has_at_most_six_loose_modules(part):
    assert len(list((ROOT / part).glob("*.py"))) <= 6


def test_the_public_names_exist_and_are_documented():
    manual = (ROOT / "docs/reference/deckgen.md").read_text("utf-8")
    assert [name for name in deckgen.__all__ if not callable(getattr(deckgen, name)) or f"`{name}" not in manual] == []
