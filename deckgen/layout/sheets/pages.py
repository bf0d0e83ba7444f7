"""Lays out a sheet: a title band, blocks that flow over columns and pages, and a footer."""

import math
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import Problem
from card_data.model.places import KeyPath
from card_data.model.sheets import Sheet
from card_data.model.units import MM, RGB
from card_data.wording.fields import ExpansionError, Scope
from card_data.wording.markup import plain
from deckgen.art.placing import place_icon
from deckgen.art.raster import ArtError
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, GREY, WHITE, dark, readable_on
from deckgen.drawing.face import Face, Item, Shape, moved
from deckgen.drawing.faults import Fault, fault_of
from deckgen.drawing.geometry import Rect
from deckgen.drawing.paints import Stroke
from deckgen.layout.assets import Assets
from deckgen.layout.job import Job
from deckgen.layout.sheets.flowing import flow
from deckgen.layout.unshown import check_names
from deckgen.text.fitting import SMALLEST, set_text, sizes
from deckgen.text.measuring import Style

_MARGIN = 11 * MM
_BAND = 16 * MM


class SheetPages(NamedTuple):
    title: str
    pages: list[Face]
    problems: list[Problem]


def lay_out_sheet(
    assets: Assets, sheet: Sheet, start: KeyPath, paper: tuple[float, float], margin: float
) -> SheetPages:
    """`start` leads to the sheet's keys, where its problems are reported."""
    kit = assets.kit
    size = (max(paper), min(paper)) if sheet.landscape else (min(paper), max(paper))
    has_others = any(not seat.in_party for seat in assets.seats)
    given = {"low_ink": "yes" if assets.low_ink else "", "roster.others": "yes" if has_others else ""}

    def folder_of(field: str, box: str) -> Path:
        return kit.place(("deck", "fields") if field else start).source.path

    job, title = Job(assets, Scope(kit, given=given), folder_of), kit.name
    try:
        title = job.scope.fill(sheet.title or "{deck.name}")
        pages, faults = _pages(job, sheet, title, size, max(margin, _MARGIN))
    except ExpansionError as error:
        pages, faults = [], [Fault("limit", str(error), "Remove the reference.")]
    faults += check_names(job.scope)
    if sheet.pages and len(pages) > sheet.pages:
        faults.append(
            Fault("pages", f"The sheet takes {len(pages)} pages on this paper.", "Larger paper takes fewer.", True)
        )
    problems = []
    for fault in dict.fromkeys(faults):
        keys = (*start, "block", int(fault.field)) if fault.field.isdigit() else start
        message = f'On the sheet "{plain(title)}": {fault.message}'
        problems.append(kit.problem(keys, fault.kind, message, fault.fix, warning=fault.warning))
    return SheetPages(plain(title), pages, problems)


def _pages(
    job: Job, sheet: Sheet, title: str, size: tuple[float, float], margin: float
) -> tuple[list[Face], list[Fault]]:
    faults: list[Fault] = []
    frame, color = Rect(0, 0, *size).inset(margin), job.color(sheet.color, faults) or GREY
    room = Rect(0, 0, frame.width, math.inf)
    footer = set_text(job.assets.typesetter, job.scope.fill(sheet.footer), Style(), room, 7, 7, GREY, box="footer")
    faults += footer.faults
    furniture = _band(job, sheet, title, frame._replace(height=_BAND), color, faults)
    furniture.append(moved(footer.items, frame.x, frame.bottom - footer.extent.height))
    body = Rect(frame.x, frame.y + _BAND + 3 * MM, frame.width, frame.height - _BAND - 5 * MM - footer.extent.height)
    for type_size in sizes(sheet.size, min(sheet.size, sheet.min_size) if sheet.pages else sheet.size):
        pages, own = flow(job, sheet, body, type_size, color)
        if len(pages) <= sheet.pages and all(fault.kind != "overflow" for fault in own):
            break
    if type_size < SMALLEST:
        own.append(
            Fault("type-too-small", f"The type is too small to read: {type_size:g} pt.", "Raise its size.", True)
        )
    return [Face(*size, furniture + items) for items in pages], faults + own


def _band(job: Job, sheet: Sheet, title: str, band: Rect, color: RGB, faults: list[Fault]) -> list[Item]:
    setter, low_ink = job.assets.typesetter, job.assets.low_ink
    outline, ink = paths.rectangle(band, 2.5 * MM), dark(color) if low_ink else readable_on(color)
    items: list[Item] = [Shape(outline, stroke=Stroke(ink, 0.6)) if low_ink else Shape(outline, color)]
    words = Rect(band.x + 4 * MM, band.y + 1 * MM, band.width - 8 * MM, band.height - 2 * MM)
    if sheet.icon:
        plate = Rect(band.right - 25 * MM, band.y + 1.2 * MM, 23.8 * MM, _BAND - 2.4 * MM)
        words = words._replace(width=words.width - plate.width)
        try:
            icon = place_icon(job.assets.icon(sheet.icon.lower()).picture, plate.inset(1), dark(color), low_ink)
            items += [Shape(paths.rectangle(plate, 1.6 * MM), WHITE), icon]
        except ArtError as error:
            faults.append(fault_of(error))
    lines = []
    if subtitle := job.scope.fill(sheet.subtitle):
        below, soft = Rect(words.x, words.bottom - 5.6 * MM, words.width, 5.4 * MM), BLACK if low_ink else ink
        lines.append(set_text(setter, subtitle, Style(line_height=1), below, 10, SMALLEST, soft, "middle", "title"))
        words = words._replace(height=words.height - 5 * MM)
    lines.append(set_text(setter, title, Style(weight="black", line_height=1), words, 20, 8, ink, "middle", "title"))
    for drawn in lines:
        items += drawn.items
        faults += drawn.faults
    return items
