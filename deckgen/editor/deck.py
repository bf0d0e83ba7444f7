"""The open deck: it follows its files, saves changes to them, and takes those back. One thread uses it."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from card_data.common.errors import InputError, Mistake, Problem
from deckgen.editor.changes.applying import BoxChange, Change, Typed, apply, value_of
from deckgen.editor.changes.draft import Draft
from deckgen.editor.faces import Faces
from deckgen.editor.store import History, Overtaken, Step, save, taking_turns
from deckgen.editor.version import Stamp, Version, read_version, stamp_of

_SERIALS = count(1)
_TRIES = 3


class Broken(Mistake):
    """The files cannot be read just now, so a change has to wait."""

    kind = "broken"


class OpenDeck:
    """`version` is the last that could be read, if any could. `broken` is why there is no later one.

    `folder` is where it may write. `revision` counts its readings, and `serial` tells it from other decks.
    """

    def __init__(self, source: str | Path, folder: Path, allow: Sequence[Path] = ()) -> None:
        self.source, self.folder, self.allow = source, folder, allow
        self.serial, self.revision = next(_SERIALS), 0
        self.history = History()
        self.version: Version | None = None
        self.faces: Faces | None = None
        self.broken: tuple[Problem, ...] = ()
        self._stamps: dict[Path, Stamp] = {}
        self._read()

    def _read(self) -> None:
        """Stamps are taken first, so that a save in the meantime is seen at the next look."""
        self._stamps = {path: stamp_of(path) for path in (*self._stamps, self.folder, self.folder / self.source)}
        self.revision += 1
        try:
            version = read_version(self.source, self.allow, self.version)
            # A program that saves in place leaves the file empty for a moment.
            if self.version and self.version.ids and not all(version.files.values()):
                raise InputError(*version.kit.faults or [Problem("empty", "The file is empty.")])
            self.version, self.faces, self.broken = version, Faces(version), ()
        except InputError as error:
            self.broken = tuple(problem for problem in error.problems if problem.severity == "error")

    def follow(self) -> bool:
        """Read the files again if any has changed, and say whether one had."""
        used = [*self.version.files, *self.faces.assets.files] if self.version and self.faces else []
        used += [Path(problem.file) for problem in self.broken if problem.file]
        # A folder changes when a file that was missing comes into it.
        used += [path.parent for path in used if path not in self._stamps]
        used += self.faces.picture_folders if self.faces else ()
        self._stamps |= {path: stamp_of(path) for path in used if path not in self._stamps}
        if all(stamp_of(path) == stamp for path, stamp in self._stamps.items()) and self._is_as_read():
            return False
        self._read()
        return True

    def _is_as_read(self) -> bool:
        """A clock may be too coarse to tell two saves apart, so the deck's own bytes are compared too."""
        if self.broken or not self.version:
            return True
        try:
            return all(len(data) > 2**20 or path.read_bytes() == data for path, data in self.version.files.items())
        except OSError:
            return False

    def readable(self) -> tuple[Version, Faces]:
        if self.version is None or self.faces is None:
            raise Broken("The deck cannot be read.", "Mend its file first.")
        return self.version, self.faces

    @taking_turns()
    def change(self, change: Change) -> dict[str, Any]:
        """Save it. Tells of the `card` that it made, or the `value` that its field has. Raises `Mistake`."""
        self.follow()
        for tries_left in reversed(range(_TRIES)):
            try:
                return self._change(change)
            except Overtaken:
                if not tries_left:
                    raise
                self._read()
        raise AssertionError

    def _change(self, change: Change) -> dict[str, Any]:
        if self.broken:
            raise Broken("The file has an error, so this change is waiting.", "It is saved once the file is mended.")
        version, faces = self.readable()
        draft = Draft(version, self.source, self.folder)
        label = apply(change, draft, faces)
        step = Step(label, draft.files(), (self.source, draft.source), _run_of(change))
        if step.files:
            self._take(step)
            if harm := self._harm(change, version):
                self._take(step.backwards(), version)
                raise harm
            self.history.record(step)
        now, faces = self.readable()
        if isinstance(change, Typed):
            return {"value": value_of(now, faces, change)}
        return {"card": next((card for card in now.ids if card not in version.entries), None)}

    def _harm(self, change: Change, before: Version) -> Mistake | None:
        """A change may not leave the deck unreadable, nor make its own card vanish."""
        if self.broken:
            return Mistake(self.broken[0].message, self.broken[0].fix)
        now = self.readable()[0]
        if isinstance(change, Typed) and change.subject.card and change.subject.card not in now.entries:
            new = [problem for problem in now.kit.faults if problem not in before.kit.faults]
            return Mistake(new[0].message, new[0].fix) if new else Mistake("That would leave this row out of the deck.")
        return None

    def _take(self, step: Step, numbered_as: Version | None = None) -> None:
        save(step.files, self.folder)
        self.source, self.version = step.sources[1], numbered_as or self.version
        self._read()

    @taking_turns()
    def undo(self) -> None:
        """Raises `Overtaken` rather than take back what another program has written since."""
        if self.history.done:
            self._take(self.history.done[-1].backwards())
            self.history.undone.append(self.history.done.pop())

    @taking_turns()
    def redo(self) -> None:
        if self.history.undone:
            self._take(self.history.undone[-1])
            self.history.done.append(self.history.undone.pop()._replace(run=""))


def _run_of(change: Change) -> str:
    """The letters typed into one field are undone together, and so are the nudges of one box."""
    if isinstance(change, Typed):
        return repr((change.subject, change.key)) if change.subject.form != "columns" else ""
    is_nudge = isinstance(change, BoxChange) and change.do == "drag box" and max(map(abs, change.edges)) <= 2
    return repr((change.template, change.box)) if isinstance(change, BoxChange) and is_nudge else ""
