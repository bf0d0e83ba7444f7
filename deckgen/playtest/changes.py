"""`changes`: what differs from an earlier build, and what to do about the cards that are already in sleeves."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from card_data.common.errors import Remedy, raise_errors, refusal
from card_data.common.files import supposing
from card_data.model.kit import Kit
from deckgen.pdf.writer import write_pdf
from deckgen.pipeline import history, reprint
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.building import properties_of
from deckgen.pipeline.history import Build
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import Proof, proofs
from deckgen.pipeline.sources import Source, read_edition
from deckgen.playtest.differences import Difference, designs_of, differences, words_of
from deckgen.playtest.patch_notes import note_pages
from deckgen.playtest.wholeness import check_whole


class Changes(NamedTuple):
    """`since` is the title of the earlier state. `result` has the patch notes, if anything differs."""

    since: str
    found: Sequence[Difference]
    result: Result

    def _counted(self, copies: Callable[[Difference], int], old: bool) -> dict[str, int]:
        counts = Counter[str]()
        for each in filter(copies, self.found):
            counts[each.old.label if old and each.old else each.label] += copies(each)
        return dict(counts)

    def as_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "ok": True,
            "since": self.since,
            "added": [each.label for each in self.found if not each.old],
            "removed": [each.label for each in self.found if not each.new],
            "changed": [{"card": each.label, **edit._asdict()} for each in self.found for edit in each.edits],
            "print": self._counted(lambda each: each.to_print, old=False),
            "take_out": self._counted(lambda each: each.to_take_out, old=True),
        }

    def lines(self) -> Iterator[str]:
        said = self.as_json()
        yield f"Since {self.since}:" if self.found else f"No card has changed since {self.since}."
        yield from (f"{each.label}: {'; '.join(map(words_of, each.edits))}" for each in self.found if each.edits)
        yield from (
            f"{head}: {', '.join(said[key])}" for head, key in (("New", "added"), ("Removed", "removed")) if said[key]
        )
        yield from self.chores()

    def chores(self) -> Iterator[str]:
        said = self.as_json()
        for head, key in (("Take out of their sleeves", "take_out"), ("Print", "print")):
            if said[key]:
                yield f"{head}: {', '.join(f'{count} × {name}' for name, count in said[key].items())}"


def changes(source: Source, since: str | None, folder: Path, options: Options, progress: Progress = quiet) -> Changes:
    """`since` is a version's name, a PDF that was built here, or an older copy of the deck. Raises `InputError`."""
    press = read_press(options)

    def laid_out(own: Source, read_as: Options = options) -> Proof:
        """A draft leaves out no faulty card. But its marks would make one that has only a warning look changed."""
        draft = proofs([own], replace(read_as, draft=True), press, progress)[0]
        is_sound = all(problem.severity == "warning" for problem in draft.problems)
        return proofs([own], read_as, press, progress)[0] if is_sound and draft.layout.marked else draft

    if since and Path(since).exists() and Path(since).suffix.lower() != ".pdf":
        old, new, title = laid_out(Path(since)), laid_out(source), Path(since).name
        if shared := {each.file.resolve() for each in old.kit.lists} & {each.file.resolve() for each in new.kit.lists}:
            message = f"Both decks read {min(shared).name}, so a change to its cards would not be seen."
            raise refusal(message, "Give --since a version's name, or the deck in an older copy of its whole folder.")
        # A deck that has no name takes its file's for its backs, and a copy's file is called otherwise.
        with_backs = old.kit.name == new.kit.name or "name" in old.kit.tables.get("deck", ())
        designs, on_paper = designs_of(old), reprint.printed(old.copies, with_backs)
    else:
        build = _baseline(read_edition(source, options), since)
        with supposing(build.files):
            old = laid_out(build.source, replace(options, **build.options))
        new, title = laid_out(source, build.completed(options)), build.title
        designs, on_paper = [each for each in designs_of(old) if each.copies[0].label in build.labels], build.cards
    check_whole(new.kit)
    raise_errors(new.problems)
    found = Changes(title, list(differences(designs, designs_of(new), on_paper)), Result((), tuple(new.problems)))
    if not found.found:
        return found
    pages = note_pages(new, f"Changes since {title}", list(found.chores()), found.found, press)
    data, batch = write_pdf(pages, properties_of(new, "changes"), new.images), Batch(folder, [new])
    batch.add(f"{new.kit.stem}-changes.pdf", data, "Patch notes, with each card before and after.")
    return found._replace(result=batch.write())


def _baseline(kit: Kit, since: str | None) -> Build:
    """By default what is in the sleeves, as far as is known; or else the last build that the deck has moved on from."""
    if since and not since.lower().endswith(".pdf"):
        return history.build_named(kit, since)
    builds = history.builds_of(kit)
    if since:
        held = reprint.read_earlier(Path(since)).cards
        fitting = [build for build in builds if build.cards == held] or [each for each in builds if each.cards <= held]
        if not fitting:
            message = f"{since} is not among the builds of this deck that this computer has on record."
            raise refusal(message, "Give --since an older copy of the deck's own file.")
        return fitting[0]
    if not builds and kit.builtin:
        raise refusal("A built-in kit has no earlier builds.", "Name a deck or a house kit of your own.")
    if not builds:
        fix = Remedy("Run deckgen build first, or give --since an older copy of it.", "Print it, or name this version.")
        raise refusal("This deck has not been built here, so there is nothing to compare it with.", fix)
    now = history.files_of(kit)
    return next(
        chain((each for each in builds if each.is_printed), (each for each in builds if each.files != now), builds)
    )
