"""Where fights are kept, and which was played last."""

import json
import os
from contextlib import suppress
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.files import write_files
from card_data.reading.rosters.json_lines import has_too_many_values

HOME = "THROWDOWN_HOME"
_REMEMBERED = 50


def data_folder() -> Path:
    """Where fights and the Ki tracker are kept."""
    if home := os.environ.get(HOME):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("throwdown-kit", appauthor=False)


def _elsewhere() -> list[Path]:
    try:
        text = os.fsdecode((data_folder() / "elsewhere.txt").read_bytes())
    except (OSError, ValueError):
        return []
    return [Path(line) for line in text.splitlines() if line]


def remember(journal: Path) -> None:
    """Let `latest` know of a journal that is kept outside the data folder."""
    journal = journal.resolve()
    if journal.parent != (data_folder() / "fights").resolve():
        paths = [*(path for path in _elsewhere() if path != journal), journal][-_REMEMBERED:]
        with suppress(OSError):  # the fight is safe without it, and can be resumed by its name
            write_files({data_folder() / "elsewhere.txt": b"".join(os.fsencode(path) + b"\n" for path in paths)})


def _is_practice(header: bytes) -> bool:
    try:
        return not has_too_many_values(header) and bool(json.loads(header).get("practice"))
    except (ValueError, AttributeError, RecursionError):
        return False


def latest(with_practice: bool = True) -> Path:
    """The fight that was played last, in the data folder or remembered there."""
    folder = data_folder() / "fights"
    played = []
    for path in (*folder.glob("*.jsonl"), *_elsewhere()):
        with suppress(OSError, ValueError):
            if path.is_file():
                played.append((path.stat().st_mtime_ns, path.name, path))
    for _, _, path in sorted(played, reverse=True):
        with path.open("rb") as file:
            header = file.readline(limits.JOURNAL_BYTES)
        if header.endswith(b"\n") and (with_practice or not _is_practice(header)):
            return path
    fix = "Start one with `resolve fight`, or name a journal that was kept elsewhere."
    raise InputError(Problem("file", "There is no fight here yet.", fix, str(folder)))
