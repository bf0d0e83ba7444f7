"""`build` and `check`: from sources to PDFs for a home printer."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from card_data.common.errors import InputError, Problem, counted, raise_errors, refusal
from card_data.model.units import MM
from deckgen.drawing.face import Page
from deckgen.impose.grid import Grid, behind, plan_grid
from deckgen.impose.pages import sheet_pages, single_pages
from deckgen.impose.press import Press
from deckgen.pdf.images import Images
from deckgen.pdf.writer import Properties, write_pdf
from deckgen.pipeline import reprint
from deckgen.pipeline.batch import Batch, Result, check_stems
from deckgen.pipeline.margins import margin_note
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import Copy, Proof, proofs
from deckgen.pipeline.sources import Source


def check(*sources: Source, options: Options | None = None) -> tuple[Problem, ...]:
    """Every error and warning in the sources, and cards that do not fit the paper. Writes nothing."""
    options = options or Options()
    found: list[Problem] = []
    try:
        press = read_press(options)
        made = proofs(sources, options, press)
        found += [problem for proof in made for problem in proof.problems]
        for proof in made:
            if proof.copies and press.layout != "single":
                plan_grid(proof.kit.deck.card_size, press)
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
    adjust: Callable[[Press, Grid, list[Problem]], Press] | None = None,
    images: Images | None = None,
) -> Result:
    """`build`, with progress. `adjust` may change the offset once the sheet's orientation is known."""
    press = read_press(options)
    old = reprint.read_earlier(Path(options.changed_since)) if options.changed_since is not None else None
    batch = Batch(folder, proofs(sources, options, press, progress, images))
    check_stems(batch.made)
    for proof in batch.made:
        stem, with_backs = proof.kit.stem, press.layout != "fronts"
        copies, before = proof.copies, None
        if old is not None:
            copies, before, notes = reprint.changed(proof.copies, old, with_backs)
            batch.problems += notes
        if copies:
            grid = None if press.layout == "single" else plan_grid(proof.kit.deck.card_size, press)
            own = adjust(press, grid, batch.problems) if adjust and grid and press.layout == "duplex" else press
            batch.problems += _press_warnings(grid, own)
            name = f"{stem}-reprint.pdf" if options.only or old is not None else f"{stem}.pdf"
            advice = _advice(len(copies), grid, own)
            if proof.layout.marked:
                advice += " This draft has faults marked on its cards."
            if proof.layout.bleeds and not press.bleed:
                advice += " Colour runs to the cards' edges: --bleed 3mm would forgive a crooked cut."
            batch.add(name, cards_pdf(proof, copies, own, before, progress), advice)
        if proof.sheets:
            pages = sum(len(sheet.pages) for sheet in proof.sheets)
            summary = f"{counted(pages, 'page')} of {proof.sheet_paper or press.paper_name}. Print on plain paper."
            batch.add(f"{stem}-sheets.pdf", sheets_pdf(proof), summary)
    if not batch.files:
        raise_errors(problem for proof in batch.made for problem in proof.problems)
    if not batch.files and old is None:
        raise refusal("There are no cards to print.", "Check each count, --only and --skip.")
    return batch.write()


def cards_pdf(
    proof: Proof, copies: Sequence[Copy], press: Press, old: reprint.Printed | None = None, progress: Progress = quiet
) -> bytes:
    """The cards in one layout. A reprint records what was printed before it as well."""
    if press.layout == "single":
        pages, count = single_pages(copies, press.bleed), 2 * len(copies)
    else:
        grid = plan_grid(proof.kit.deck.card_size, press)
        pages = sheet_pages(copies, grid, press, margin_note(grid, press))
        count = math.ceil(len(copies) / len(grid.slots)) * (2 if press.layout == "duplex" else 1)
    notes = reprint.as_notes(reprint.printed(copies, press.layout != "fronts") + (old or Counter()))
    duplex = press.flip if press.layout == "duplex" else ""
    properties = Properties(proof.kit.name, proof.kit.deck.author, press.bleed, duplex, notes=notes)
    return write_pdf(_reported(pages, f"Writing {proof.kit.stem}", count, progress), properties, proof.images)


def sheets_pdf(proof: Proof) -> bytes:
    pages = (
        Page(face.width, face.height, [face], "" if index else title)
        for title, faces, _ in proof.sheets
        for index, face in enumerate(faces)
    )
    return write_pdf(pages, Properties(f"{proof.kit.name}: sheets", proof.kit.deck.author), proof.images)


def _reported(pages: Iterable[Page], task: str, count: int, progress: Progress) -> Iterator[Page]:
    for done, page in enumerate(pages, 1):
        yield page
        progress(task, done, count)


def _advice(cards: int, grid: Grid | None, press: Press) -> str:
    if grid is None:
        return (
            f"{counted(cards, 'card')}, one face to a page, front then back. Print at 100%, or send it to a print shop."
        )
    how = {
        "duplex": f"two-sided, flip on the {press.flip} edge",
        "fronts": "one-sided",
        "fold": "one-sided; fold on the dashed line, glue, then cut",
    }[press.layout]
    sheets = f"{counted(math.ceil(cards / len(grid.slots)), 'sheet')} of {press.paper_name}"
    if grid.landscape:
        sheets += " landscape"
    moved = f" Backs moved by {press.typed_offset} mm." if press.layout == "duplex" and any(press.offset) else ""
    return f"{counted(cards, 'card')} on {sheets}. Print at 100% (actual size), {how}.{moved}"


def _press_warnings(grid: Grid | None, press: Press) -> Iterator[Problem]:
    if any(press.offset) and press.layout != "duplex":
        yield Problem("option", "--offset moves the backs of the duplex layout only.", severity="warning")
    if grid is None:
        return
    if not margin_note(grid, press):
        fix = f"To check the scale, measure a card: it is {grid.slots[0].width / MM:.4g} mm wide."
        yield Problem("ruler", "The cards leave no room for a ruler.", fix, severity="warning")
    if press.layout == "duplex":
        backs = [behind(slot, grid, press)[0] for slot in grid.slots]
        edge = min(min(b.x, b.y, grid.page[0] - b.right, grid.page[1] - b.bottom) for b in backs)
        if edge < -0.01:
            raise refusal("The offset moves a back off the paper.", "Use a larger --margin.")
        if edge < press.margin - 0.01:
            message = (
                f"The offset moves backs {(press.margin - edge) / MM:.1f} mm into the margin, which may clip them."
            )
            yield Problem("offset", message, "On a back with a white edge, that does no harm.", severity="warning")
