"""Orders for PDFs and exports: starts each, follows its progress, and holds its files until they are downloaded."""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from card_data.common.errors import Problem
from card_data.common.home import data_folder
from card_data.model.types import Model
from deckgen.editor.changes.fields import Json
from deckgen.editor.deck import OpenDeck
from deckgen.editor.faces import MOST_PIXELS
from deckgen.editor.folders import rosters_in, translations_in
from deckgen.editor.playtest_views import versions_json
from deckgen.editor.version import Gone
from deckgen.editor.wording import problem_json
from deckgen.pdf.reader import page_sizes, render

_Command = Literal["cards", "pack", "box", "calibrate", "fetch", "changes", "translate"]
_Export = Literal["png", "mpc", "gamecrafter", "drivethru", "tts", "vtt", "web", "cut"]
_MOST_PROBLEMS = 50
_SCRATCH = "deckgen-downloads-"
_STALE_AFTER = 24 * 3600  # seconds
_OF_NO_DECK = ("calibrate", "fetch")
_PAPER = ("paper", "margin")
_CARDS = ("ink", "players", "skip", "language", "roster")
_SHEETS = (*_PAPER, *_CARDS, "layout", "flip", "bleed")
# The choices that each kind of order takes. The others are made for a service's own measure.
_TAKES = {
    "cards": (*_SHEETS, "draft", "only", "copies", "version", "changed_since"),
    "changes": ("paper",),
    "fetch": (),
    "translate": ("language",),
    "cut": _SHEETS,
    "png": (*_CARDS, "bleed"),
    "box": (*_PAPER, *_CARDS),
    "pack": ("players", "skip", "language", "roster"),
    "calibrate": ("paper", "flip", "offset"),
}


class Choices(Model):
    paper: str = "a4"
    layout: str = "duplex"
    flip: str = "long"
    bleed: str = "0"
    margin: str = "6.35"
    ink: str = "full"
    players: int | None = None
    language: str | None = None
    skip: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    copies: int | None = None
    roster: str | None = None
    draft: bool = False
    version: str | None = None
    changed_since: str | None = None
    offset: str = "0,0"


class Order(Model):
    what: _Command | _Export
    since: str | None = None
    choices: Choices = Choices()
    sleeved: bool = False
    landscape: bool = False


class Job:
    """`files` are those made, each with its summary. They are withdrawn when the deck changes."""

    def __init__(self, number: int, order: Json, scratch: Path, deck: OpenDeck, tell: Callable[[], None]) -> None:
        self.number, self._scratch, self._tell = number, scratch, tell
        self._deck, self._revision = deck, None if order["what"] in _OF_NO_DECK else deck.revision
        self.progress: list[object] = ["Starting", 0, 0]
        self.files: list[tuple[Path, Json]] = []
        self.problems: list[Json] = []
        self.told: Json = {}
        self.is_done = False
        # -P keeps the deck's folder off the path: a deck from someone else may hold Python files.
        command = [sys.executable, "-P", "-m", "deckgen.editor.print_job"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=deck.folder)
        threading.Thread(target=self._listen, args=(order,), daemon=True).start()

    def _listen(self, order: Json) -> None:
        problems = [problem_json(Problem("file", "The files could not be made.", "Try again."))]
        with suppress(OSError, ValueError), self._process as process:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps(order).encode() + b"\n")
            process.stdin.close()
            for said in map(json.loads, process.stdout):
                if "files" in said:
                    self.files = [(Path(name), summary) for name, summary in said["files"]]
                    problems, self.told = said["problems"], said["told"]
                    break
                self.progress = said["progress"]
                self._tell()
        self.problems, self.is_done = problems, True
        self._tell()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def as_json(self) -> Json:
        """Uses PDFium."""
        files = [said | {"name": path.name, "pages": _pages(path)} for path, said in self.files]
        shown = self.problems[:_MOST_PROBLEMS]
        return {"files": files, "problems": shown, "more": len(self.problems) - len(shown), "lines": []} | self.told

    def file(self, index: int) -> Path:
        self._deck.follow()
        if self._revision not in (None, self._deck.revision):
            raise Gone("The deck has changed since this was made.", "Make it again.")
        if index >= len(self.files):
            raise Gone("There is no such file.")
        if not self.files[index][0].exists():
            raise Gone("This file has been cleared away.", "Make it again.")
        return self.files[index][0]

    def page(self, index: int, page: int, pixels: int) -> bytes:
        """One page of a PDF as a JPEG. Uses PDFium."""
        sizes = _pages(self.file(index))
        if page >= len(sizes):
            raise Gone("There is no such page.")
        width, height = sizes[page]
        scale = min(min(max(16, pixels), MOST_PIXELS) / width, MOST_PIXELS / max(width, height))
        (image,) = render(self.file(index).read_bytes(), [(round(width * scale), round(height * scale))], page)
        file = io.BytesIO()
        image.save(file, "JPEG", quality=90, subsampling=0)
        return file.getvalue()


def _pages(path: Path) -> list[tuple[float, float]]:
    return page_sizes(path.read_bytes()) if path.suffix == ".pdf" else []


def rosters_for(deck: OpenDeck) -> list[tuple[str, str]]:
    """Each path with its name: those by the deck, and the parties that were made on the referee's page."""
    own = [(str(path), path.relative_to(deck.folder).as_posix()) for path in rosters_in(deck.folder)]
    return own + [(str(path), f"The party {path.stem}") for path in rosters_in(data_folder() / "parties", 0)]


def _watch(deck: OpenDeck, choices: Choices) -> None:
    """A translation or a roster that is saved again withdraws what was made from it, as the deck's own files do."""
    if deck.version and deck.faces:
        translation = translations_in(deck.folder, deck.version.kit.path.stem).get(choices.language or "")
        deck.faces.assets.read_elsewhere.update(Path(each) for each in (translation, choices.roster) if each)
        deck.follow()


def _clear_stale() -> None:
    """An editor that is ended abruptly, as by closing its window on Windows, cannot clear up after itself."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if folder.lstat().st_mtime < time.time() - _STALE_AFTER:
                shutil.rmtree(folder)


class Printer:
    """Keeps the latest order of each kind for each deck, in a temporary folder."""

    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell, self._numbers = tell, count(1)
        self._jobs: dict[tuple[int, str], Job] = {}

    def start(self, order: Order, deck: OpenDeck) -> Job:
        if earlier := self._jobs.pop(key := (deck.serial, order.what), None):
            earlier.stop()
        deck.follow()
        if order.choices.roster and order.choices.roster not in dict(rosters_for(deck)):
            raise Gone("That roster is no longer there.")
        if (named := {order.since, order.choices.changed_since} - {None}) and named - set(versions_json(deck)):
            raise Gone("That version is no longer on record.")
        _watch(deck, order.choices)
        _clear_stale()
        scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH))
        options = {name: getattr(order.choices, name) for name in _TAKES.get(order.what, _CARDS)}
        said = order.model_dump(exclude={"choices"}) | {
            "source": str(deck.source),
            "is_kit": isinstance(deck.source, str),
            "options": options | {"allow": list(map(str, deck.allow))},
            "lists": [str(each.file) for each in deck.version.kit.lists] if deck.version else [],
            "scratch": str(scratch),
            # Tabletop Simulator finds its pictures where they were written, so they must stay.
            "output": str(deck.folder / "output" if order.what == "tts" else scratch),
        }
        self._jobs[key] = Job(next(self._numbers), said, scratch, deck, self._tell)
        return self._jobs[key]

    def job(self, number: int) -> Job:
        for job in list(self._jobs.values()):
            if job.number == number:
                return job
        raise Gone("These files have been replaced by newer ones.")

    def progress(self) -> dict[int, list[object] | None]:
        """Of each job, or None for one that is done."""
        return {job.number: None if job.is_done else job.progress for job in list(self._jobs.values())}

    def close(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].stop()
