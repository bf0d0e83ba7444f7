"""Which files a print-and-play pack holds for one deck. All are laid out and checked here, and none is written."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from card_data.common.errors import InputError, Problem
from deckgen.drawing.face import Face, Group, Item, Picture
from deckgen.exports.box.faces import is_worded
from deckgen.exports.box.tuckbox import TuckBox, box_pages, box_pdf, boxed_lots, decks_in, design_box
from deckgen.exports.sizes import designs
from deckgen.impose.grid import is_tiled
from deckgen.impose.press import Press
from deckgen.pipeline.building import cards_pdf, plan_printing, sheets_pdf
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.progress import Progress
from deckgen.pipeline.proof import Proof, in_low_ink, lay_out_sheets_of

_PICTURED = 0.25  # of the fronts' area, from which a deck's pictures are most of its ink and of its files
_SECOND_SIDES = 3  # so many cards, each with a back of its own, are read from both sides


class Printable(NamedTuple):
    """One PDF. `words` are those of its name that say what it is."""

    paper: str
    ink: str
    words: tuple[str, ...]
    write: Callable[[], bytes]


def printables(proof: Proof, presses: Sequence[Press], problems: list[Problem], progress: Progress) -> list[Printable]:
    """`proof` is in colour, for the first of the presses. Cards are laid out once for each ink."""
    is_pictured = _is_pictured(proof.copies)
    inks = {"colour": proof}
    if not is_pictured:
        inks["low-ink"] = in_low_ink(proof, presses[0], progress)
        problems += _errors(inks["low-ink"].problems, "In low ink")
    found = []
    for ink, inked in inks.items():
        boxes = [
            design_box(inked, lot, False, problems) for lot in (boxed_lots if is_worded(inked) else decks_in)(inked)
        ]
        for press in presses:
            files = [*_pieces(inked, press, is_pictured, problems), *_boxes(inked, boxes, press, problems)]
            if inked.sheets:
                sheets = inked.sheets if press == presses[0] else lay_out_sheets_of(inked, press)[0]
                problems += _errors([p for sheet in sheets for p in sheet.problems], f"On {press.paper_name} paper")
                files.append((("sheets",), partial(sheets_pdf, replace(inked, sheets=sheets))))
            found += [Printable(press.paper_name, ink, words, write) for words, write in files]
    return found


_Files = Iterator[tuple[tuple[str, ...], Callable[[], bytes]]]


def _errors(problems: Sequence[Problem], where: str) -> list[Problem]:
    return [replace(each, message=f"{where}: {each.message}") for each in problems if each.severity == "error"]


def _pieces(proof: Proof, press: Press, is_pictured: bool, problems: list[Problem]) -> _Files:
    """A tiled mat is the same in every layout, and so has one file."""
    copies, mats = list[Copy](), list[Copy]()
    for copy in proof.copies:
        (mats if is_tiled(copy, press) else copies).append(copy)
    if mats:
        yield ("mats",), partial(cards_pdf, plan_printing(proof, mats, press._replace(layout="fold")))
    one_player = [copy for copy in copies if copy.player == 1]
    for layout in _layouts(copies, is_pictured):
        own = press._replace(layout=layout)
        try:
            whole = plan_printing(proof, copies, own)
        except InputError as error:
            problems += [_lacking("fold files", error)] if layout == "fold" else error.problems
            continue
        if layout == "fold" and whole.plan and not any(sheet.pattern.grid.fold for sheet in whole.plan.sheets):
            message = "The pack has no fold files. No piece fits beside its back."
            problems.append(Problem("pack", message, severity="warning"))
            continue
        yield (layout,), partial(cards_pdf, whole)
        part = plan_printing(proof, one_player, own)
        if one_player and part.plan and whole.plan and part.plan.paper_used < whole.plan.paper_used:
            yield ("one-player", layout), partial(cards_pdf, part)


def _layouts(copies: Sequence[Copy], is_pictured: bool) -> list[str]:
    two_sided = [copy for copy in designs(copies) if copy.front.shape != "standee" and copy.back.items]
    if not two_sided:
        return ["fronts"] if copies else []
    backs = {copy.back for copy in two_sided if copy.back is not copy.front}
    # The odd pages of the duplex file are the fronts, without a second copy of every picture.
    if is_pictured or (len(backs) >= _SECOND_SIDES and len(backs) == len(two_sided)):
        return ["duplex", "fold"]
    return ["duplex", "fronts", "fold"]


def _boxes(proof: Proof, boxes: Sequence[TuckBox], press: Press, problems: list[Problem]) -> _Files:
    pages = []
    for tuck_box in boxes:
        try:
            pages += box_pages(tuck_box, press)
        except InputError as error:
            problems.append(_lacking("box", error))
    if pages:
        yield ("box",), partial(box_pdf, proof, pages)


def _lacking(what: str, error: InputError) -> Problem:
    return Problem("pack", f"The pack has no {what}. {error.problems[0].message}", severity="warning")


def _is_pictured(copies: Sequence[Copy]) -> bool:
    """In low ink such a deck would be faded photographs, and no line drawing. Mats count only if they are all."""
    fronts = [copy.front for copy in designs([copy for copy in copies if not copy.is_mat] or copies)]
    covered = sum(min(_pixels_area(face.items), face.width * face.height) for face in fronts)
    return bool(fronts) and covered >= _PICTURED * sum(face.width * face.height for face in fronts)


def _pixels_area(items: Sequence[Item]) -> float:
    area = 0.0
    for item in items:
        if isinstance(item, Picture):
            area += item.rect.width * item.rect.height
        elif isinstance(item, Group):
            a, b, c, d, _, _ = item.matrix
            area += abs(a * d - b * c) * _pixels_area(item.items)
        elif isinstance(item, Face):
            area += _pixels_area(item.items)
    return area
