"""What the two Start files run: installs the programs once, and opens the editor on a folder in Documents.

It needs nothing but Python, and an old Python can read enough of it to say that it is too old.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
PARTS = ("pyproject.toml", "README.md", "LICENSE", "card_data", "card_web", "deckgen", "resolve")
# Short, since Windows limits a path's length. And not in AppData, which the Microsoft Store's Python redirects.
INSTALLS = Path.home() / ".throwdown-kit"
READY = "ready"
# What Python and file managers leave in a folder. It must not make the download look like a newer one.
LITTER = {"__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini"}
UNUSED_SECONDS = 7 * 24 * 3600
LEAST_PYTHON = (3, 11)
DOCUMENTS = "import platformdirs; print(platformdirs.user_documents_dir())"
OFFLINE = ("NewConnectionError", "ConnectTimeout", "ProxyError", "SSLError", "timed out", "(from versions: none)")


class Stop(Exception):
    """What is wrong and what to do, in plain words."""


def check_python() -> None:
    if sys.version_info < LEAST_PYTHON:
        fix = "Install the newest from python.org, and start this again."
        raise Stop(f"This needs Python 3.11 or later, and yours is {sys.version.split()[0]}. {fix}")
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        fix = "Uninstall yours, install that one from python.org, and start this again."
        raise Stop(f'This needs the Python that is marked "64-bit", also on an ARM computer. {fix}')


def project_files() -> dict[str, bytes]:
    if missing := [name for name in PARTS if not (PROJECT / name).exists()]:
        raise Stop(f"{missing[0]} is missing from {PROJECT}. Extract the whole download, and start it from there.")
    paths = (path for name in PARTS for path in (PROJECT / name, *(PROJECT / name).rglob("*")))
    files = (path for path in paths if path.is_file() and LITTER.isdisjoint(path.parts))
    return {path.relative_to(PROJECT).as_posix(): path.read_bytes() for path in sorted(files)}


def python_in(install: Path) -> list[str]:
    """-I keeps it from running a Python file that came with someone's deck."""
    return [str(install / ("Scripts/python.exe" if os.name == "nt" else "bin/python")), "-I"]


def run_step(command: list[str]) -> None:
    """Tells of each package as pip comes to it."""
    said, fetched = [], 0
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as process:
        for line in process.stdout or ():
            said.append(line)
            if line.startswith("Collecting "):
                fetched += 1
                print(f"  Downloading part {fetched} of about 60", end="\r", flush=True)
            elif line.startswith("Installing collected"):
                print("\n  Putting the parts in place, which is the longest step", flush=True)
    if process.returncode:
        (log := INSTALLS / "setup.log").write_text(text := "".join(said), "utf-8")
        if "No space left" in text or "not enough space" in text:
            fix = "The disk is full. Free 1 GB, and start this again."
        elif any(sign in text for sign in OFFLINE):
            fix = "A part could not be downloaded. Check that this computer is online, and start this again."
        else:
            # While it is there, the Start files would choose it over an older one.
            yours = f"Python {sys.version_info.major}.{sys.version_info.minor}"
            fix = f"Start this again. If it fails again, uninstall {yours} and install another, from 3.11 on."
        raise Stop(f"Setting up failed. {fix}\nThe details are in {log}")


def set_up(files: dict[str, bytes], name: str) -> Path:
    """It counts once it is marked as ready. Renaming it would fail on Windows while a virus scanner reads a file."""
    print("Setting up. This happens once, needs the internet, and takes a few minutes.", flush=True)
    INSTALLS.mkdir(exist_ok=True)
    install = Path(tempfile.mkdtemp(prefix=name, dir=INSTALLS))  # a second double-click makes one of its own
    copy = install / "project"
    try:
        for path, data in files.items():
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            (copy / path).write_bytes(data)
        print("  Making a place for the programs", flush=True)
        run_step([sys.executable, "-I", "-m", "venv", str(install)])
        pip = [*python_in(install), "-u", "-m", "pip", "install", "--prefer-binary", "--retries=2", "--no-input"]
        run_step([*pip, str(copy)])
        (install / READY).touch()
    finally:
        shutil.rmtree(copy if (install / READY).exists() else install, ignore_errors=True)
    return install


def installed() -> Path:
    """Each download, with each Python, has an install of its own. Those that are no longer started are deleted."""
    files = project_files()
    name = hashlib.sha256(repr((sys.executable, sys.version, files)).encode()).hexdigest()[:8]
    ready = sorted(INSTALLS.glob(f"{name}*/{READY}"))
    install = ready[0].parent if ready else set_up(files, name)
    os.utime(install)
    for other in INSTALLS.iterdir():
        if other.is_dir() and other.stat().st_mtime < time.time() - UNUSED_SECONDS:
            with suppress(OSError):  # Windows refuses the new name if it is in use
                shutil.rmtree(other.rename(other.with_name(f"old-{other.name[-16:]}")))
    return install


def own_folder(python: list[str]) -> Path:
    """It starts with a copy of the example game."""
    documents = subprocess.check_output([*python, "-X", "utf8", "-c", DOCUMENTS], encoding="utf-8").strip()
    folder = Path(documents, "Throwdown Kit")
    if not folder.exists():
        folder.mkdir(parents=True)
        with suppress(FileNotFoundError):
            shutil.copytree(PROJECT / "examples", folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    return folder


def main() -> int:
    try:
        check_python()
        python = python_in(installed())
        folder = own_folder(python)
        print(f"Your games are kept in {folder}\nLeave this window open while you work.", flush=True)
        return subprocess.call([*python, "-m", "deckgen", "edit", *sys.argv[1:]], cwd=folder)
    except Stop as stop:
        print(f"\n{stop}")
    except OSError as error:
        print(f"\n{error.filename or 'A file'} cannot be used: {error.strerror}. Put that right, and start this again.")
    except subprocess.CalledProcessError:
        print(f"\nThe programs are damaged. Delete the folder {INSTALLS}, and start this again.")
    except KeyboardInterrupt:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
