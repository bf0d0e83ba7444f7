"""Turns a run of pieces into pages."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Face, Group, Item, Page, Shape
from deckgen.drawing.geometry import Rect, turn
from deckgen.drawing.outlines import outline
from deckgen.drawing.paints import Stroke
from deckgen.impose.grid import behind
from deckgen.impose.marks import sheet_marks
from deckgen.impose.pieces import Piece, placed, quarter_turn
from deckgen.impose.plan import Pattern, Plan, Sheet
from deckgen.impose.press import Press
from deckgen.impose.standee import unfolded


def face_page(face: Face, bleed: float) -> Page:
    """A page that is one face and its bleed, out to the page's corners whatever its shape."""
    trim = Rect(bleed, bleed, face.width, face.height)
    whole = Group([face], turn(trim, 0), paths.rectangle(trim.inset(-bleed)))
    return Page(face.width + 2 * bleed, face.height + 2 * bleed, [whole], "", bleed)


def share_repeats(pieces: Sequence[Piece]) -> None:
    for face, uses in Counter(face for piece in pieces for face in (piece.front, piece.back)).items():
        face.shared = face.shared or uses > 1


def single_pages(pieces: Sequence[Piece], bleed: float) -> Iterator[Page]:
    """Front, then back. A standee has both on its first page."""
    share_repeats(pieces)
    for piece in pieces:
        front, back = piece.front, piece.back
        if front.shape == "standee":
            front = unfolded(front, back, marked=True)
            back = Face(front.width, front.height, [])
        trim = Rect(bleed, bleed, back.width, back.height)
        size = trim.width + 2 * bleed, trim.height + 2 * bleed
        items = [placed(front, trim, bleed, quarter_turn(front, trim))]
        if front.shape != "rectangle":
            items.append(Shape(outline(front.shape, trim, 0.15), stroke=Stroke(BLACK, 0.3)))
        yield Page(*size, items, piece.label, bleed)
        yield Page(*size, [placed(back, trim, bleed)], "", bleed)


def sheet_pages(plan: Plan, press: Press, note: Callable[[Pattern], list[Item]]) -> Iterator[Page]:
    """Each sheet's fronts, then for duplex its backs. Backs carry no marks, which would tell them apart."""
    share_repeats([piece for sheet in plan.sheets for piece in sheet.pieces])

    @cache
    def marks(pattern: Pattern) -> Face:
        return Face(*plan.page, sheet_marks(pattern, press) + note(pattern), shared=True)

    for number, sheet in enumerate(plan.sheets, 1):
        fronts, backs = _sides(sheet, press)
        if sheet.pattern.grid.fold:
            fronts += backs
        yield Page(*plan.page, [*fronts, marks(sheet.pattern)], _bookmark(number, sheet.pieces))
        if press.layout == "duplex":
            yield Page(*plan.page, backs)


def _sides(sheet: Sheet, press: Press) -> tuple[list[Item], list[Item]]:
    fronts, backs = [], []
    for piece, slot in zip(sheet.pieces, sheet.pattern.slots, strict=True):
        front = piece.front
        if front.shape == "standee":
            front = unfolded(front, piece.back, marked=not press.machine)
        elif press.layout != "fronts":
            # Seen from behind, a piece that lies on its side is turned the other way.
            spot, degrees = behind(slot, sheet.pattern.grid, press)
            backs.append(placed(piece.back, spot, press.bleed, (degrees - quarter_turn(piece.back, slot)) % 360))
        fronts.append(placed(front, slot, press.bleed, quarter_turn(front, slot)))
    return fronts, backs


def _bookmark(number: int, pieces: Sequence[Piece]) -> str:
    names = " to ".join(dict.fromkeys((pieces[0].label, pieces[-1].label)))
    if pieces[0].player:
        return f"Sheet {number}: {names} (player {pieces[0].player})"
    return f"Sheet {number}: {names}"
