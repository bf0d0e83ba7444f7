"""Puts the other cores to work on a deck before the program has finished starting, which takes a small build's time.

It goes by a glance at the file. Nothing that it starts can change a result.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from card_data.common.errors import InputError, Mistake
from card_data.common.files import PICTURE_ENDINGS, read_bytes
from card_data.common.folders import folders_for
from deckgen.pipeline.workers import CARDS_EACH, Workers, usable_cores

_GLANCE = 2**16  # bytes
_LARGE_FILE = 150_000  # bytes, of some hundreds of cards
_CARD_BYTES = 500
_MOST_NAMES = 40


@contextmanager
def head_start(sources: Sequence[str]) -> Iterator[Workers]:
    """Gives any workers that it has started."""
    with ExitStack() as stack:
        workers = stack.enter_context(Workers())
        if sources and usable_cores() > 1:
            with suppress(OSError, ValueError):
                _start(Path(sources[0]), workers, stack)
        yield workers


def _start(source: Path, workers: Workers, stack: ExitStack) -> None:
    if source.is_dir():
        names, source = sorted(os.listdir(source)), source / "deck"  # as if a deck lay among them
    elif source.is_file():
        with source.open("rb") as file:
            text = file.read(_GLANCE).decode("utf-8", "replace")
        lowered = text.lower()
        if not any(ending in lowered for ending in PICTURE_ENDINGS):
            size = source.stat().st_size
            if size >= _LARGE_FILE:
                workers.hire(max(1, size // (CARDS_EACH * _CARD_BYTES)))
            return
        names = [part.strip() for part in re.split("[\"'\n\t,;]", text)]
    else:
        return
    if pngs := list(dict.fromkeys(name for name in names if name.lower().endswith(".png"))):
        from deckgen.art import early

        stack.enter_context(early.decoding(_files(pngs[:_MOST_NAMES], source)))


def _files(names: Sequence[str], beside: Path) -> Iterator[bytes]:
    """Only those inside the deck's own folder."""
    folders = folders_for(beside, ())
    for name in names:
        with suppress(InputError, Mistake, OSError, ValueError):
            yield read_bytes(folders.find(name, beside))
