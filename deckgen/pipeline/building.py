"""`build` and `check`: from sources to PDFs for a home printer."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import InputError, Problem, Remedy, Switch, counted, raise_errors, refusal
from deckgen.drawing.face import Item, Page
from deckgen.impose.grid import Grid
from deckgen.impose.pages import sheet_pages, single_pages
from deckgen.impose.plan import Pattern, Plan, plan_sheets
from deckgen.impose.press import Press
from deckgen.pdf.images import Images
from deckgen.pdf.record import Printed
from deckgen.pdf.writer import Properties, Writer, write_pdf
from deckgen.pipeline import history, reprint
from deckgen.pipeline.batch import Batch, Result, check_stems
from deckgen.pipeline.choosing import NONE_CHOSEN
from deckgen.pipeline.copies import Copy, at_most
from deckgen.pipeline.options import Options, is_partial, read_press
from deckgen.pipeline.paper.advice import advice, press_warnings
from deckgen.pipeline.paper.margins import margin_note
from deckgen.pipeline.paper.mats import mat_pages
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import Proof, proofs
from deckgen.pipeline.sources import Source, read_edition

# Changes a press's offset once the sheet's orientation is known.
Adjust = Callable[[Press, Grid, list[Problem]], Press]


class Printing(NamedTuple):
    """Some of a kit's pieces on paper. `plan` is None in the single layout, and `before` is what a reprint adds to."""

    proof: Proof
    copies: Sequence[Copy]
    press: Press
    plan: Plan | None
    before: Printed | None = None


def plan_printing(proof: Proof, copies: Sequence[Copy], press: Press) -> Printing:
    """Raises `InputError` if a card does not fit the paper."""
    return Printing(proof, copies, press, None if press.layout == "single" else plan_sheets(copies, press))


def check(*sources: Source, options: Options | None = None, progress: Progress = quiet) -> tuple[Problem, ...]:
    """Every error and warning in the sources, and cards that do not fit the paper. Writes nothing."""
    options = options or Options()
    found: list[Problem] = []
    try:
        press = read_press(options)
        made = proofs(sources, options, press, progress)
        found += [problem for proof in made for problem in proof.problems]
        for proof in made:
            plan_printing(proof, proof.copies, press)
    except InputError as error:
        found += error.problems
    return tuple(found)


def build(*sources: Source, output: str | Path = "output", options: Options | None = None) -> Result:
    """Write the PDFs of each source, or of the built-in kits. Raises `InputError`, having written nothing."""
    return run_build(sources, Path(output), options or Options())


def run_build(
    sources: Sequence[Source],
    folder: Path,
    options: Options,
    progress: Progress = quiet,
    adjust: Adjust | None = None,
    images: Images | None = None,
) -> Result:
    """`build`, with progress."""
    press = read_press(options)
    old, options = earlier_printing(sources, options)
    is_whole = not (options.only or options.copies or options.skip or options.draft)
    if options.version is not None and not (options.version.strip() and is_whole and sources):
        raise refusal("A version needs a name, and is of a whole deck of your own.", "Build all of it, with no draft.")
    batch = Batch(folder, proofs(sources, options, press, progress, images, for_one_pdf=old is None))
    check_stems(batch.made)
    for proof in batch.made:
        stem = proof.kit.stem
        if options.version:
            history.check_name(proof, options.version)
        if old and is_whole:
            batch.problems += history.removed_since(proof, old)
        if printing := checked_printing(proof, press, old, adjust, batch.problems, options.copies):
            name = f"{stem}-reprint.pdf" if is_partial(options) else f"{stem}.pdf"
            words = advice(printing.copies, printing.plan, printing.press)
            if old:
                words += f" It has {reprint.listed(printing.copies)}."
            if proof.layout.marked:
                words += " This draft has faults marked on its cards."
            if proof.layout.bleeds and not press.bleed:
                said = f"{words} Colour runs to the cards' edges: {{}} would forgive a crooked cut."
                wordings = (said.replace("{}", each) for each in ("--bleed 3mm", "bleed"))
                words = Remedy(next(wordings), next(wordings), Switch("Add 3 mm of bleed", "print", "bleed", "3mm"))
            batch.add(name, cards_pdf(printing, progress), words, proof)
        if summary := _about_sheets(proof, press, old):
            batch.add(f"{stem}-sheets.pdf", sheets_pdf(proof), summary, proof)
    if not batch.files:
        raise_errors(problem for proof in batch.made for problem in proof.problems)
    if not batch.files and old is None:
        raise refusal("There are no cards to print.", NONE_CHOSEN)
    result = batch.write()
    for proof in batch.made:
        if is_whole and (options.version or not (proof.kit.builtin or options.roster)):
            history.keep(proof, options, press.layout != "fronts")
    return result


def earlier_printing(sources: Sequence[Source], options: Options) -> tuple[reprint.Earlier | None, Options]:
    """What `changed_since` names: a PDF, or a version of the one source. The options then read it as that was read."""
    if options.changed_since is None:
        return None, options
    path = Path(options.changed_since)
    if path.exists() or path.suffix.lower() == ".pdf" or len(sources) != 1:
        return reprint.read_earlier(path), options
    build = history.build_named(read_edition(sources[0], options), os.fspath(options.changed_since))
    return reprint.Earlier(path, build.cards, None, build.sheets), build.completed(options)


def _about_sheets(proof: Proof, press: Press, old: reprint.Earlier | None) -> str:
    """Which of the full pages to print. Empty if there are none, or none that has changed since `old`."""
    pages, changed = 0, list[int]()
    for sheet in proof.sheets:
        if old is None or reprint.sheet_fingerprint(sheet.pages) not in old.sheets:
            changed += range(pages + 1, pages + 1 + len(sheet.pages))
        pages += len(sheet.pages)
    if not changed:
        return ""
    whole = f"{counted(pages, 'page')} of {proof.sheet_paper or press.paper_name}."
    if old is None:
        return f"{whole} Print on plain paper."
    if not old.sheets:
        return f"{whole} The earlier PDF does not say how they stood, so see whether they need printing again."
    numbers = ", ".join(map(str, changed))
    return f"{whole} Print {'page' if len(changed) == 1 else 'pages'} {numbers} again, on plain paper."


def checked_printing(
    proof: Proof,
    press: Press,
    old: reprint.Earlier | None,
    adjust: Adjust | None,
    problems: list[Problem],
    most: int | None = None,
) -> Printing | None:
    """All of a kit's pieces, or those that have changed since `old`, with at `most` so many of each. None for none."""
    copies, before = proof.copies, None
    if old is not None:
        copies, before, notes = reprint.changed(proof.copies, old, press.layout != "fronts")
        problems += notes
    if most:
        copies = at_most(most, copies)
    if not copies:
        return None
    plan = plan_printing(proof, copies, press).plan
    if adjust and plan and plan.sheets and press.layout == "duplex":
        press = adjust(press, plan.sheets[0].pattern.grid, problems)
    problems += press_warnings(plan, press)
    return Printing(proof, copies, press, plan, before)


def cards_pdf(
    printing: Printing, progress: Progress = quiet, note: Callable[[Pattern], list[Item]] | None = None
) -> bytes:
    """The pieces in one layout. A reprint records what was printed before it as well."""
    proof, copies, press, plan, before = printing
    pages: Iterable[Page]
    if plan is None:
        pages, count = single_pages(copies, press.bleed), 2 * len(copies)
    else:
        mats = (mat_pages(mat, press, proof.layout.assets.typesetter) for mat in plan.mats)
        pages = chain(sheet_pages(plan, press, note or partial(margin_note, press=press)), *mats)
        count = plan.paper_used * (2 if press.layout == "duplex" else 1)
    cards = reprint.printed(copies, press.layout != "fronts") + (before or Counter())
    notes = reprint.as_notes(cards, [reprint.sheet_fingerprint(sheet.pages) for sheet in proof.sheets])
    duplex = press.flip if press.layout == "duplex" else ""
    properties = replace(properties_of(proof), bleed=press.bleed, duplex=duplex, notes=notes)
    writer = proof.writer or Writer(proof.images, press.bleed)
    return writer.write(_reported(pages, f"Writing {proof.kit.stem}", count, progress), properties)


def sheets_pdf(proof: Proof) -> bytes:
    pages = (
        Page(face.width, face.height, [face], "" if index else title)
        for title, faces, _ in proof.sheets
        for index, face in enumerate(faces)
    )
    return write_pdf(pages, properties_of(proof, "sheets"), proof.images)


def properties_of(proof: Proof, part: str = "") -> Properties:
    """Those of a kit's PDF, whose title names the `part` of the game that it holds."""
    deck = proof.kit.deck
    return Properties(f"{deck.name}: {part}" if part else deck.name, deck.author, language=deck.language)


def _reported(pages: Iterable[Page], task: str, count: int, progress: Progress) -> Iterator[Page]:
    for done, page in enumerate(pages, 1):
        yield page
        progress(task, done, count)
