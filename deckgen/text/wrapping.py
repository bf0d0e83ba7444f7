"""Breaks paragraphs into rows of a width. Every length here is in ems."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from deckgen.text.paragraph import Paragraph, edges_of
from deckgen.text.scripts.breaks import ANYWHERE, JOINTS, SYLLABLES

_PARAGRAPH_GAP = 0.45
_ITEM_GAP = 0.15
_CAP_HEIGHT = 0.66
_TALL_LEADING = 1.2  # how much further apart the rows of a tall script lie
_BULLET_ROOM = 1.5

# A paragraph, the start and end of the pieces taken from it, and their top and indent.
Row = tuple[Paragraph, int, int, float, float]


class Spacing(NamedTuple):
    """A row's `baseline` and `height`, and the `pitch` from one row to the next.

    `headroom` and `legroom` are the parts of its height that unusually tall letters added.
    """

    baseline: float
    height: float
    pitch: float
    headroom: float = 0.0
    legroom: float = 0.0


class Wrapped(NamedTuple):
    """`broken` is a word that had to be cut in two because it is wider than the box."""

    rows: list[Row]
    height: float
    broken: str


@lru_cache(maxsize=64)
def usual_spacing(line_height: float) -> Spacing:
    return Spacing((line_height + _CAP_HEIGHT) / 2, line_height, line_height)


def spacing_of(paragraphs: list[Paragraph], line_height: float) -> Spacing:
    """The same for every row of a text, with room for its highest and lowest ink."""
    usual = usual_spacing(line_height)
    if len(paragraphs) == 1 and not (paragraphs[0].rise or paragraphs[0].drop):
        return usual
    above, below = usual.baseline, line_height - usual.baseline
    headroom = legroom = 0.0
    pitch = line_height
    for paragraph in paragraphs:
        if paragraph.rise or paragraph.drop:
            headroom, legroom = max(headroom, paragraph.rise - above), max(legroom, paragraph.drop - below)
            if paragraph.is_tall:
                pitch = line_height * _TALL_LEADING
    height = line_height + headroom + legroom
    return Spacing(above + headroom, height, max(pitch, height), headroom, legroom)


def wrap(paragraphs: list[Paragraph], width: float, spacing: Spacing, last_chance: bool = True) -> Wrapped:
    """Unless this is the `last_chance`, it gives up at a word that a smaller size might keep whole."""
    rows: list[Row] = []
    top, broken, pitch = 0.0, "", spacing.pitch
    for whole in paragraphs:
        indent = max(0.9, whole.bullet.edges[-2] + 0.35) if whole.bullet else 0.0
        if rows:
            top += _PARAGRAPH_GAP if whole.gap else _ITEM_GAP if whole.bullet else 0
        room = width - indent + whole.trail + 1e-9
        paragraph, urgency, count = whole, 0, len(rows)
        while (stuck := _add_rows(rows, paragraph, room, top, pitch, indent, urgency == ANYWHERE)) is not None:
            if urgency >= (SYLLABLES if last_chance else JOINTS):
                broken = broken or paragraph.word_at(stuck)
                if not last_chance:
                    return Wrapped(rows, top, broken)
            rows, urgency = rows[:count], urgency + 1
            paragraph = whole.finer(urgency)
        top += (len(rows) - count) * pitch
    return Wrapped(rows, top - pitch + spacing.height if rows else 0.0, broken)


def _add_rows(
    rows: list[Row], paragraph: Paragraph, room: float, top: float, pitch: float, indent: float, forced: bool
) -> int | None:
    """Stops at a word that fits no row, and gives its start. If `forced`, that sticks out instead."""
    pieces, edges, ends, is_uniform = paragraph.pieces, paragraph.edges, paragraph.ends, paragraph.is_uniform
    start, length = 0, len(pieces)
    while start < length:
        limit = edges[start] + room
        end = fits = bisect_right(edges, limit, start + 1) - 1
        if fits < length:
            if is_uniform:
                end = fits if fits % 2 else fits - 1
            else:
                end = _last(ends, fits)
                while paragraph.hyphens and end > start and edges[end] + paragraph.hyphen_room(end) > limit:
                    end = _last(ends, end - 1)
            if end <= start:
                end = _last(paragraph.emergency, fits)
                if end <= start and not forced:
                    return start
                if end <= start:
                    end = max(fits, start + 1)
        rows.append((paragraph, start, end, top, indent))
        start, top = end, top + pitch
        while start < length and pieces[start].text == " ":
            start += 1
    return None


def _last(places: Sequence[int], most: int) -> int:
    at = bisect_right(places, most)
    return places[at - 1] if at else 0


def unglued(paragraph: Paragraph) -> Paragraph:
    """The paragraph, free to break at every space."""
    return replace(paragraph, ends=sorted([*paragraph.ends, *paragraph.glued]), glued=(), _finer=None)


def _extra(paragraph: Paragraph) -> float:
    return (_BULLET_ROOM if paragraph.bullet else 0) - paragraph.trail


def widest(paragraphs: list[Paragraph]) -> float:
    """The width that needs no wrapping."""
    return max((each.edges[-1] + _extra(each) for each in paragraphs), default=0.0)


def narrowest(paragraphs: list[Paragraph]) -> float:
    """The width of the widest word."""
    widths = [0.0]
    for each in paragraphs:
        edges = edges_of(each.pieces, crowded=True)
        for start, end in pairwise([0, *sorted([*each.ends, *each.glued]), len(each.pieces)]):
            while start < end and each.pieces[start].text == " ":
                start += 1
            width = edges[end] - edges[start] + each.hyphen_room(end)
            widths.append(width + _extra(each))
    return max(widths)
