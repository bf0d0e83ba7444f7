"""The blocks that show something: a diagram, a picture, and the deck's own cards."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from card_data.common.errors import Mistake, Remedy, excerpt, suggest
from card_data.model.design.sheets import Block
from card_data.model.design.templates import Box
from card_data.model.kit import Entry, Kit
from card_data.model.units import MM
from card_data.wording.fields import Scope, names_in
from deckgen.drawing.colors import BLACK
from deckgen.drawing.cutouts import cut_out
from deckgen.drawing.face import Face, Item
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect
from deckgen.layout.checks.unshown import check_names
from deckgen.layout.frames import RelationError
from deckgen.layout.job import Job
from deckgen.layout.sheets.strips import Column, Piece
from deckgen.layout.tables import Strip
from deckgen.layout.templates.composer import Composer
from deckgen.text.fitting import SMALLEST, set_text
from deckgen.text.measuring import Style

_GAP = 3 * MM
_TALLEST = 0.6  # of the page, for a figure that is given no height
_LEAST_SCALE = 0.6  # cards go on to another row rather than shrink past this
_CAPTION = 22 * MM  # the least room for one


def diagram(job: Job, boxes: dict[str, Box], column: Column, height: float, faults: list[Fault]) -> list[Piece]:
    try:
        composed = Composer(boxes, (column.width, height), 0, safe=0, reading=column.reading).compose(job)
    except RelationError as error:
        faults.append(Fault("template", error.message, error.fix))
        return []
    faults += composed.faults
    return [Piece(Strip(height, composed.items))]


def picture(job: Job, block: Block, column: Column, faults: list[Fault]) -> list[Piece]:
    """As wide as the column, unless it is given a height or would fill the page."""
    name, height = job.filled(block.art), block.height
    if not name:
        fix = Remedy('Name its file, as in art = "art/map.png".', "Choose its Picture.")
        faults.append(Fault("value", "The block has no picture.", fix, warning=not block.art))
        return []
    if "height" not in block.model_fields_set:
        with suppress(Mistake):  # told of when it is drawn
            art = job.assets.picture(name, job.folder_of(next(iter(names_in(block.art)), ""), "picture")).picture
            height = min(column.width * art.height / art.width, column.height * _TALLEST)
    box = Box.model_validate({"kind": "art", "art": block.art, "fit": block.fit})
    return diagram(job, {"picture": box}, column, height, faults)


class _Shown(NamedTuple):
    face: Face
    caption: str
    scale: float = 1.0

    @property
    def width(self) -> float:
        return max(self.face.width * self.scale, _CAPTION if self.caption else 0)


def cards(job: Job, block: Block, column: Column, faults: list[Fault]) -> list[Piece]:
    """Centred rows of real faces, all to one scale but any that is too large for the column."""
    kit, shown = job.assets.kit, []
    for entry in _chosen(kit, block.cards, faults):
        front, back = column.sides_of(entry)
        caption = (scope := Scope(kit, entry)).fill(block.caption).strip()
        faults += check_names(scope)
        faces = {"front": [front], "back": [back], "both": [front, back]}[block.side]
        shown += [_Shown(face, caption) for face in faces]
    shown = list(dict.fromkeys(shown))
    if not shown:
        return []
    scale = _scale(shown, block, column)
    tallest = block.height if "height" in block.model_fields_set else column.height * _TALLEST
    shown = [s._replace(scale=min(scale, column.width / s.face.width, tallest / s.face.height)) for s in shown]
    return [Piece(_row(job, row, column, faults), _GAP) for row in _rows(shown, column.width)]


def _chosen(kit: Kit, wanted: tuple[str, ...], faults: list[Fault]) -> Iterator[Entry]:
    if not wanted:
        yield from (entry for entry in kit.entries if entry.card.count)
    for word in wanted:
        label = word.strip().casefold()
        named = [entry for entry in kit.entries if label in (entry.card.name.casefold(), entry.card.code.casefold())]
        found = named or [entry for entry in kit.entries if entry.card.count and label in entry.groups]
        if not found:
            known = dict.fromkeys(key for e in kit.entries for key in (e.card.group, e.card.code, e.card.name) if key)
            message = f'No card has the code, group or name "{excerpt(word)}".'
            fix = 'For several, write a list: cards = ["Rope", "Torch"].' if "," in word else suggest(word, known)
            faults.append(Fault("value", message, fix))
        yield from found


def _scale(shown: list[_Shown], block: Block, column: Column) -> float:
    """True size if they fit in one row, and else the largest that fills the rows."""
    fitting = [each for each in shown if each.face.width <= column.width] or shown
    usual = [each.face for each in fitting]
    if "height" in block.model_fields_set:
        return max(block.height, MM) / max(face.height for face in usual)
    in_one_row = _scale_for_one_row(fitting, column.width)
    if in_one_row >= _LEAST_SCALE:
        return min(1.0, in_one_row)
    widest = max(face.width for face in usual)
    across = max(1, int((column.width + _GAP) / (widest * _LEAST_SCALE + _GAP)))
    return min(1.0, (column.width - _GAP * (across - 1)) / across / widest)


def _scale_for_one_row(shown: list[_Shown], width: float) -> float:
    """A small piece takes the room of its caption, however far it shrinks."""
    room = width - _GAP * (len(shown) - 1)
    narrowest_first = sorted(shown, key=lambda each: each.face.width)
    for index, each in enumerate(narrowest_first):
        scale = room / sum(other.face.width for other in narrowest_first[index:])
        if not each.caption or each.face.width * scale >= _CAPTION:
            return scale
        room -= _CAPTION
    return 0.0


def _rows(shown: list[_Shown], width: float) -> list[list[_Shown]]:
    rows: list[list[_Shown]] = []
    used = math.inf
    for each in shown:
        if used + _GAP + each.width > width + 0.01:
            rows.append([])
            used = -_GAP
        rows[-1].append(each)
        used += _GAP + each.width
    return rows


def _row(job: Job, row: list[_Shown], column: Column, faults: list[Fault]) -> Strip:
    """The faces stand on one line, with their captions under it."""
    x = (column.width - sum(each.width for each in row) - _GAP * (len(row) - 1)) / 2
    line = bottom = max(each.face.height * each.scale for each in row)
    items: list[Item] = []
    for each in reversed(row) if column.reading.right_to_left else row:
        face, caption, scale = each
        items.append(cut_out(face, x + (each.width - face.width * scale) / 2, line - face.height * scale, scale))
        if caption:
            room, style = Rect(x, line + MM, each.width, math.inf), Style(align="center", line_height=1.1)
            least = min(SMALLEST, column.small)
            drawn = set_text(job.assets.typesetter, caption, style, room, column.small, least, BLACK, box="caption")
            items += drawn.items
            faults += drawn.faults
            bottom = max(bottom, drawn.extent.bottom)
        x += each.width + _GAP
    return Strip(bottom, items)
