"""Breaks measured lines to a width. Every length here is in ems."""

import re
from bisect import bisect_right
from typing import NamedTuple

from deckgen.text.measuring import Measured

_PARAGRAPH_GAP = 0.45
_ITEM_GAP = 0.15
# A word that is wider than its box may break after one of these.
_LAST_JOINT = re.compile(".+[-–—/\ufffc]")
_IDEOGRAPH = (
    "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"  # slow to compile, so left until it is needed
)
_WORD = f"{_IDEOGRAPH}|[^ {_IDEOGRAPH[1:]}+"
# Chinese and Japanese break between any two characters, but not before or after these.
_NEVER_FIRST = frozenset(
    "、。，．・：；？！ー〜…‥々ゝゞヽヾ）〕］｝〉》」』】ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ’”,.:;?!)]%"
)
_NEVER_LAST = frozenset("（〔［｛〈《「『【‘“([")


# A line, the start and end of the characters taken from it, and their top and indent.
Row = tuple[Measured, int, int, float, float]


class Wrapped(NamedTuple):
    """`broken` is a word that had to be cut in two because it is wider than the box."""

    rows: list[Row]
    height: float
    broken: str


def wrap(lines: list[Measured], width: float, line_height: float) -> Wrapped:
    rows: list[Row] = []
    top, broken = 0.0, ""
    for line in lines:
        text, edges, _, bullet, gap = line
        indent = max(0.9, bullet.edges[-1] + 0.35) if bullet else 0.0
        if rows:
            top += _PARAGRAPH_GAP if gap else _ITEM_GAP if bullet else 0
        start, length, room = 0, len(text), width - indent + 1e-9
        unspaced = not text.isascii() and re.search(_IDEOGRAPH, text)
        while start < length:
            end = bisect_right(edges, edges[start] + room, start + 1) - 1
            if end < length:
                fits = end
                end = text.rfind(" ", start, fits + 1)
                if unspaced:
                    end = _between_ideographs(text, max(start, end), fits)
                if end <= start:
                    end = joint.end() if (joint := _LAST_JOINT.match(text, start, fits)) else start
                if end <= start:
                    end, broken = max(fits, start + 1), broken or text[start:].split(" ", 1)[0]
            rows.append((line, start, end, top, indent))
            top += line_height
            start = end
            while start < length and text[start] == " ":
                start += 1
    return Wrapped(rows, top, broken)


def _between_ideographs(text: str, low: int, high: int) -> int:
    for at in range(high, low, -1):
        before, after = text[at - 1], text[at]
        if re.search(_IDEOGRAPH, before + after) and after not in _NEVER_FIRST and before not in _NEVER_LAST:
            return at
    return low


def widest(lines: list[Measured]) -> float:
    """The width that needs no wrapping."""
    return max((line.edges[-1] + (1.5 if line.bullet else 0) for line in lines), default=0.0)


def narrowest(lines: list[Measured]) -> float:
    """The width of the widest word."""
    return max(
        (
            line.edges[word.end()] - line.edges[word.start()] + (1.5 if line.bullet else 0)
            for line in lines
            for word in re.finditer("[^ ]+" if line.text.isascii() else _WORD, line.text)
        ),
        default=0.0,
    )
