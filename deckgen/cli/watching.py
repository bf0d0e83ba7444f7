"""`build --watch`: builds again whenever a file of the deck is saved."""

import gc
import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from card_data.common.console import describe
from card_data.common.errors import InputError
from card_data.common.files import FONT_ENDINGS, PICTURE_ENDINGS
from card_data.model.builtin import HOME, KITS, SHIPPED
from card_data.reading.card_sources import LIST_ENDINGS
from card_data.reading.loader import forget
from deckgen.cli.report import complain, say, show
from deckgen.pipeline.batch import Result

_READ = (".toml", *LIST_ENDINGS, *PICTURE_ENDINGS, *FONT_ENDINGS)
_PAUSE_MS = 100


def keep_building(build: Callable[[], Result], sources: Sequence[str], others: Sequence[Path], output: Path) -> None:
    """Build until Ctrl-C. A failed build leaves the last good files in place. `others` are watched too."""
    named = [HOME / "kit" if source.lower() in SHIPPED else Path(source) for source in sources or KITS]
    folders = {Path(os.path.abspath(path if path.is_dir() else path.parent)) for path in (*named, *others)}
    if not all(folder.is_dir() for folder in folders):
        show(build())  # which names the missing file
    watcher, here = _Watcher(build, [*named, *others], output), Path.cwd()
    try:
        while True:
            if all(_identities(folders)):
                with suppress(OSError):
                    os.chdir(here)  # the working folder may be the one that was swapped
                with suppress(FileNotFoundError):
                    watcher.follow(folders)
            time.sleep(_PAUSE_MS / 1000)
    except KeyboardInterrupt:
        say("Stopped watching.")


def _identities(folders: Iterable[Path]) -> list[tuple[int, int] | None]:
    """What tells each folder from another that takes its name. None for one that is missing."""
    found: list[tuple[int, int] | None] = []
    for folder in folders:
        try:
            status = folder.stat()
            found.append((status.st_dev, status.st_ino))
        except OSError:
            found.append(None)
    return found


class _Watcher:
    def __init__(self, build: Callable[[], Result], given: Sequence[Path], output: Path) -> None:
        self._build, self._given, self._output = build, given, output.resolve()
        self._inputs: set[Path] = set()  # what the last build read, with the folders on the way; empty if it failed

    def follow(self, folders: set[Path]) -> None:
        """Build, and again at each change, until one of the folders is no longer the one that is being watched."""
        identities, started = _identities(folders), False
        real = {folder.resolve() for folder in folders}
        # The first build waits until the watcher is running, so that no save is missed.
        for changes in watch(
            *real,
            watch_filter=lambda _, name: Path(name) in real or self._matters(Path(name)),
            step=25,
            rust_timeout=_PAUSE_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            paths = {Path(name) for _, name in changes}
            # A folder that is deleted and made again can get its old identity back.
            is_replaced = any(Path(name) in real and change.name == "deleted" for change, name in changes)
            if is_replaced or _identities(folders) != identities:
                return
            if any(path.parent == HOME.resolve() for path in paths):
                forget()
            if paths - real or not started:
                started = True
                self._rebuild()

    def _matters(self, path: Path) -> bool:
        if path in self._inputs or path.resolve() in self._inputs:
            return True
        given = {each.resolve() for each in self._given}
        if path in given or (path.parent in given and path.suffix.lower() in PICTURE_ENDINGS):
            return True
        # After a failure, any folder, or file of a kind that decks use, may be the one that was missing.
        return not self._inputs and (path.suffix.lower() in _READ or (path.is_dir() and path != self._output))

    def _rebuild(self) -> None:
        started, self._inputs = time.perf_counter(), set()
        try:
            result = self._build()
        except InputError as error:
            complain(str(error))
        except OSError as error:
            complain(describe(error))
        else:
            show(result)
            if all(problem.severity != "error" for problem in result.problems):
                files = {spelt for path in result.inputs for spelt in (path.resolve(), Path(os.path.abspath(path)))}
                self._inputs = (files | {parent for path in files for parent in path.parents}) - {self._output}
            say(f"Built in {(time.perf_counter() - started) * 1000:.0f} ms.")
        gc.collect()  # the command runs with the collector off
        say("Watching for changes. Press Ctrl-C to stop.")
