"""The file that is double-clicked, on a stand-in for the project that installs with no network."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from printed import ROOT

BACKEND = """
import pathlib, zipfile

def build_wheel(folder, *more, **options):
    with zipfile.ZipFile(f"{folder}/kit-1-py3-none-any.whl", "w") as wheel:
        wheel.write("deckgen/__main__.py")
        wheel.writestr("platformdirs.py", "import os\\ndef user_documents_dir(): return os.environ['DOCUMENTS']")
        needs = pathlib.Path("README.md").read_text()
        wheel.writestr("kit-1.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: kit\\nVersion: 1\\n{needs}")
        wheel.writestr("kit-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr("kit-1.dist-info/RECORD", "")
    return "kit-1-py3-none-any.whl"
"""
FILES = {
    "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["resolve"]\n',
    "resolve/backend.py": BACKEND,
    "deckgen/__main__.py": "import json, os, sys\nprint(json.dumps([os.getcwd(), *sys.argv[1:]]))\n",
    "examples/game/cards.csv": "Name\nRope\n",
    **dict.fromkeys(["README.md", "LICENSE", "card_data/a.py", "card_web/a.py"], ""),
}
START = "Start on Windows.bat" if os.name == "nt" else "Start on a Mac.command"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Café & kit (1)"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name in ("launcher.py", START):
        shutil.copy(ROOT / name, folder)
    return folder


def start(project):
    home = str(project.parent)
    own = {"HOME": home, "USERPROFILE": home, "DOCUMENTS": f"{home}/Документы", "PIP_NO_INDEX": "1"}
    own["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = f'cmd /c call "{project / START}"' if os.name == "nt" else [project / START]
    done = subprocess.run(command, env=os.environ | own, input="\n", capture_output=True, text=True, errors="replace")
    assert "Traceback" not in done.stdout + done.stderr
    return done.returncode, done.stdout


def test_a_failed_set_up_says_why_and_the_next_is_the_only_one(project):
    folder, installs = project.parent / "Документы" / "Throwdown Kit", project.parent / ".throwdown-kit"
    (project / "README.md").write_text("Requires-Dist: pillow\n")
    code, said = start(project)
    assert (code, "is online" in said, os.listdir(installs), folder.exists()) == (1, True, ["setup.log"], False)

    (project / "README.md").write_text("")
    code, said = start(project)
    assert (code, "Setting up." in said, json.loads(said.splitlines()[-1])) == (0, True, [str(folder), "edit"])
    assert (folder / "game" / "cards.csv").read_text() == FILES["examples/game/cards.csv"]

    (folder / "game" / "cards.csv").write_text("Mine")
    (project / "deckgen" / ".DS_Store").write_text("Someone looked into this folder")
    (installs / "older").mkdir()
    os.utime(installs / "older", (1e9, 1e9))
    code, said = start(project)
    assert (code, "Setting up." in said, (folder / "game" / "cards.csv").read_text()) == (0, False, "Mine")
    (install,) = (each for each in installs.iterdir() if each.is_dir())

    (install / "ready").unlink()  # as if the window had been closed while it was setting up
    code, said = start(project)
    assert (code, "Setting up." in said, (folder / "game" / "cards.csv").read_text()) == (0, True, "Mine")


def test_a_crash_is_a_failure_and_so_keeps_the_window_open(project):
    (project / "launcher.py").write_text("import sys\nsys.exit(-1073741819)\n")
    assert start(project)[0] == (1 if os.name == "nt" else 5)


def test_half_a_download_is_named(project):
    shutil.rmtree(project / "deckgen")
    code, said = start(project)
    assert (code, "deckgen is missing" in said) == (1, True)
