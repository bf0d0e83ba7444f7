"""One running editor. Layout and PDFium are not thread-safe, so all its work is done on one thread, in turn."""

import asyncio
import gc
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from card_web.events import Changes
from deckgen.editor.changes.fields import Json
from deckgen.editor.deck import OpenDeck
from deckgen.editor.faces import Faces, Pictures
from deckgen.editor.printing import Printer
from deckgen.editor.version import Gone

T = TypeVar("T")
_LOOK_EVERY = 0.25  # seconds between looks at the files
_CALM = 0.35  # seconds without a request before the whole deck is checked at full speed
_SLICE = 0.01  # seconds of that check between requests


class Session:
    """`folder` is where the start page looks for decks and makes new ones."""

    def __init__(self, folder: Path, allow: Sequence[Path] = ()) -> None:
        self.folder, self.allow = folder, allow
        self.deck: OpenDeck | None = None
        self.pictures, self.changes = Pictures(), Changes()
        self.printer = Printer(self.changes.tell)
        self.dropped: set[Path] = set()  # the folders made for files that were dropped on the start page
        self._worker = ThreadPoolExecutor(1)
        self._busy = 0.0
        self._check: tuple[Faces, Iterator[None]] | None = None

    def open(self, source: str | Path) -> None:
        self.deck = OpenDeck(source, source.parent if isinstance(source, Path) else self.folder, self.allow)

    def opened(self, serial: int | None = None) -> OpenDeck:
        """Raises `Gone` if the page has another deck in mind."""
        if self.deck is None or serial not in (None, self.deck.serial):
            raise Gone("Another deck has been opened since.")
        return self.deck

    def news(self) -> Json:
        """What each page is sent whenever it changes."""
        deck = self.deck
        state = deck and [deck.serial, deck.revision, bool(deck.faces and deck.faces.is_checked)]
        return {"deck": state, "jobs": self.printer.progress()}

    async def work(self, task: Callable[[], T]) -> T:
        self._busy = time.monotonic()
        try:
            return await self._on_the_worker(task)
        finally:
            self._busy = time.monotonic()

    async def _on_the_worker(self, task: Callable[[], T]) -> T:
        before = self.news()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, task)
        finally:
            if self.news() != before:
                self.changes.tell()

    async def keep_up(self) -> None:
        """Follow the files, and check every card when there is nothing else to do."""
        while True:
            try:
                await self._look_once()
            except Exception:  # a fault of ours on one version of a file must not end the following of the next
                traceback.print_exc()
                await asyncio.sleep(_LOOK_EVERY)

    async def _look_once(self) -> None:
        await self._on_the_worker(self._follow)
        until = time.monotonic() + _LOOK_EVERY
        while await self._on_the_worker(self._check_some) and self._busy + _CALM < time.monotonic() < until:
            pass
        await asyncio.sleep(until - time.monotonic())

    def _follow(self) -> None:
        if self.deck:
            self.deck.follow()

    def _check_some(self) -> bool:
        """Whether there is more to check."""
        faces = self.deck and self.deck.faces
        if not faces or faces.is_checked:
            return False
        if self._check is None or self._check[0] is not faces:
            self._check = faces, faces.check()
        until = time.monotonic() + _SLICE
        for _ in self._check[1]:
            if time.monotonic() > until:
                return True
        gc.collect()
        return False

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self.printer.close()
