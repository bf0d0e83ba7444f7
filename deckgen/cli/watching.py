"""`build --watch`: builds again whenever a file of the deck is saved."""

import gc
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from watchfiles import watch

from card_data.common.console import describe
from card_data.common.errors import InputError
from card_data.model.builtin import HOME, KITS
from card_data.reading.loader import forget
from deckgen.cli.report import complain, say, show
from deckgen.pipeline.batch import Result

_READ = (".toml", ".csv", ".tsv", ".xlsx", ".png", ".jpg", ".jpeg", ".webp", ".svg", ".ttf", ".otf")


def keep_building(build: Callable[[], Result], sources: Sequence[str], others: Sequence[Path]) -> None:
    """Build until Ctrl-C. A failed build leaves the last good files in place. `others` are watched too."""
    named = [HOME / "kit" if source.lower() in KITS else Path(source) for source in sources or KITS]
    folders = {path.resolve().parent for path in named} | {
        p.resolve() if p.is_dir() else p.resolve().parent for p in others
    }
    if not all(folder.is_dir() for folder in folders):
        show(build())  # which names the missing file
    inputs: set[Path] | None = None

    def matters(change: object, name: str) -> bool:
        path = Path(name).resolve()
        # After a failure, any file of a kind that decks use may be the one that was missing.
        return path in inputs if inputs else path.suffix.lower() in _READ or path in map(Path.resolve, named)

    def rebuild() -> set[Path] | None:
        started, read = time.perf_counter(), None
        try:
            result = build()
        except InputError as error:
            complain(str(error))
        except OSError as error:
            complain(describe(error))
        else:
            show(result)
            read = (
                {path.resolve() for path in (*result.inputs, *others)}
                if all(p.severity != "error" for p in result.problems)
                else None
            )
            say(f"Built in {(time.perf_counter() - started) * 1000:.0f} ms.")
        gc.collect()  # the command runs with the collector off
        say("Watching for changes. Press Ctrl-C to stop.")
        return read

    started = False
    try:
        # The first build waits until the watcher is running, so that no save is missed.
        for changes in watch(
            *folders,
            watch_filter=matters,
            step=25,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if any(Path(name).parent == HOME.resolve() for _, name in changes):
                forget()
            if changes or not started:
                started, inputs = True, rebuild()
    except KeyboardInterrupt:
        say("Stopped watching.")
