"""`export cut`: a PDF with a cutting machine's marks, and the lines to cut on each of its different sheets."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from card_data.common.errors import Remedy, counted, refusal
from card_data.model.units import MM
from deckgen.drawing.face import Item
from deckgen.exports.cut.cutlines import CutLines, as_dxf, as_svg, cut_lines
from deckgen.exports.sizes import left_out
from deckgen.impose import registration
from deckgen.impose.grid import around, is_tiled
from deckgen.impose.plan import Pattern
from deckgen.impose.press import Press
from deckgen.pipeline import reprint
from deckgen.pipeline.batch import Batch
from deckgen.pipeline.building import Adjust, cards_pdf, checked_printing
from deckgen.pipeline.paper.advice import advice
from deckgen.pipeline.paper.margins import margin_note
from deckgen.pipeline.progress import Progress


def machine_press(press: Press) -> Press:
    """The gap that a machine needs between pieces is filled with bleed. Raises `InputError`."""
    if press.layout not in ("duplex", "fronts"):
        message = f"A cutting machine cannot find its marks in the {press.layout} layout."
        raise refusal(message, Remedy("Use --layout duplex or --layout fronts.", "Choose Both sides or Fronts only."))
    return press._replace(machine=True, bleed=max(press.bleed, registration.LEAST_BLEED))


def export_cut(
    batch: Batch, press: Press, old: reprint.Earlier | None, adjust: Adjust | None, progress: Progress
) -> None:
    proof = batch.made[0]
    mats = [copy for copy in proof.copies if is_tiled(copy, press)]
    if len(mats) == len(proof.copies):
        message = f"A mat that is larger than {press.paper_name} paper cannot be cut by a machine."
        how = "it as tiles, to cut by hand."
        raise refusal(message, Remedy(f"deckgen build prints {how}", f"Download PDF has {how}"))
    if mats:
        fix = Remedy("deckgen build prints them as tiles.", "Download PDF has them as tiles.")
        batch.problems.append(left_out(mats, "do not fit on one sheet", fix))
        proof = replace(proof, copies=[copy for copy in proof.copies if copy not in mats])
    printing = checked_printing(proof, press, old, adjust, batch.problems)
    if printing is None or printing.plan is None:
        return
    sheets: dict[CutLines, list[int]] = {}
    lines_of: dict[Pattern, CutLines] = {}
    for number, sheet in enumerate(printing.plan.sheets, 1):
        if sheet.pattern not in lines_of:
            lines_of[sheet.pattern] = cut_lines(sheet)
        sheets.setdefault(lines_of[sheet.pattern], []).append(number)
    files = {lines: number for number, lines in enumerate(sheets, 1)}

    def note(pattern: Pattern) -> list[Item]:
        return margin_note(pattern, printing.press, f"Cut with file {files[lines_of[pattern]]}")

    stem = f"{proof.kit.stem}-cut"
    words = f"{advice(printing.copies, printing.plan, printing.press)} {_settings(printing.plan.page, press)}"
    batch.add(f"{stem}/{stem}.pdf", cards_pdf(printing, progress, note), words)
    for lines, numbers in sheets.items():
        block, name = around(printing.plan.sheets[numbers[0] - 1].pattern.slots), f"{stem}/{stem}-{files[lines]}"
        place = f"{block.x / MM:.2f} mm from the paper's left and {block.y / MM:.2f} mm from its top"
        batch.add(f"{name}.svg", as_svg(lines), f"Cuts {counted(len(lines.cuts), 'piece')} from {_sheets(numbers)}.")
        batch.add(f"{name}.dxf", as_dxf(lines), f"The same lines, in millimetres. They start {place}.")
    batch.stale = _earlier_files(batch, stem)


def _settings(page: tuple[float, float], press: Press) -> str:
    length, thickness = registration.LENGTH / MM, registration.THICKNESS / MM
    inset = registration.frame(page, press.margin).x / MM
    return f"Set the machine's marks to {length:g} mm long and {thickness:g} mm thick, {inset:.4g} mm from each edge."


def _sheets(numbers: Sequence[int]) -> str:
    """Such as "sheets 1 to 4, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"sheet {listed}" if len(numbers) == 1 else f"sheets {listed}"


def _earlier_files(batch: Batch, stem: str) -> list[Path]:
    """Lines from an earlier export would cut the new sheets in the wrong places."""
    folder, ours = batch.folder / stem, re.compile(rf"{re.escape(stem)}-[0-9]+\.(svg|dxf)")
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in found if ours.fullmatch(path.name) and path not in batch.files]
