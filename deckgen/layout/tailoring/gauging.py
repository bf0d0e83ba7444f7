"""Judges the room that words take from their number of letters, which is far quicker than setting them."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from card_data.model.design.templates import Box
from card_data.wording.markup import COLOR_MARK

# What each box that shows has in it, on one face.
Contents = Mapping[str, Any]
_MOST = 0.85  # of a deck's cards share its type size, and the rest take smaller ones
_LETTERS = {"regular": 0.46, "semibold": 0.5, "bold": 0.52, "black": 0.54}  # ems, with what is lost at line ends
_WIDE = re.compile("[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60\U0001f000-\U0003ffff]")
_ICON = re.compile(r"\{icon:[^{}]*\}")
_GAP = 0.45


def letters(text: str) -> float:
    """An ideograph or an icon counts for two."""
    if "{" in text:
        text = _ICON.sub("MM", COLOR_MARK.sub("", text))
    return len(text) if text.isascii() else len(text) + 1.1 * len(_WIDE.findall(text))


def height_of(text: str, box: Box, size: float, width: float) -> float:
    """Of a text at that size and width, in the box's weight and spacing."""
    if not text:
        return 0.0
    per_line = max(1.0, width / (size * _LETTERS[box.weight]))
    lines = sum(math.ceil(letters(line) / per_line) or _GAP for line in text.split("\n"))
    return lines * size * box.line_height


@lru_cache(maxsize=256)
def _longest_word(text: str) -> float:
    return max((letters(word) for word in text.split() if word.isascii() or not _WIDE.search(word)), default=0)


def keeps_words_whole(text: str, box: Box, size: float, width: float) -> bool:
    return _longest_word(text) * size * _LETTERS[box.weight] <= width


def usual(values: Iterable[float]) -> float:
    """What most of the values do not exceed."""
    ranked = sorted(values)
    return ranked[math.ceil(len(ranked) * _MOST) - 1] if ranked else 0.0


def shared_size(
    least: float, most: float, faces: Sequence[Contents], fits: Callable[[Contents, float], bool], share: float = _MOST
) -> float:
    """The largest size at which that share of the faces fit, in steps that the eye can tell apart."""
    size = least
    while size < most:
        larger = min(most, size + max(0.5, round(size / 8) / 2))
        if sum(fits(face, larger) for face in faces) < share * len(faces):
            break
        size = larger
    return size
