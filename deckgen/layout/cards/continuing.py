"""Carries a text that is too long for its card on to further cards."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from card_data.common import limits
from card_data.model.design.templates import Box
from card_data.wording.markup import plain
from card_data.wording.pipe_tables import tables_in
from deckgen.layout.frames import least_size
from deckgen.layout.job import Job
from deckgen.layout.templates.composer import Changes, Composed, Composer, source_field

# Where a text may be cut, the best first: after a line or a sentence, after a word, between ideographs.
_SENTENCE = re.compile(
    r"\n+|(?<=\D[.!?…؟।])[\"'”’»)*]* +|(?<=\d\d\d[.!?]) +|(?<=[ +−-]\d[.!?]) +|(?<=[。！？])[」』）]*"
)
_CUTS = (_SENTENCE, re.compile(r"\s+"), re.compile(r"(?<=[^\x00-\u0dff])(?=\w)"))
_MARKERS = ("", "*", "**", "***")
_COMFORTABLE = 8.0  # points: used if it takes no more cards than the least size does
_TO_A_PARAGRAPH = 0.8  # a card may be left this full, so that it ends with a paragraph
_FIRST_GUESS = 32  # places to cut, which are more than most cards hold
_NOT_CONTINUED = ("name", "code", "cost", "type", "stats")


class Part(NamedTuple):
    """One card of several: the values that differ from the whole card's, and what its template does differently."""

    values: dict[str, str]
    changes: Changes


class TooManyParts(Exception):
    """The text would go on past the limit of cards."""


def continued(composer: Composer, job_with: Callable[[Mapping[str, str]], Job], whole: Composed) -> list[Part]:
    """The cards that a card which overflows becomes. None, if more cards would not help. Raises `TooManyParts`."""
    texts = [n for n in whole.contents if composer.boxes[n].kind == "text" and source_field(composer.boxes[n])]
    texts = [name for name in texts if source_field(composer.boxes[name]) not in _NOT_CONTINUED]
    if not texts:
        return []
    name = max(texts, key=lambda name: len(whole.contents[name]))
    box = composer.boxes[name]
    tightest = _Splitter(composer, job_with, name, least_size(box)).parts()
    if tightest and least_size(box) < _COMFORTABLE <= box.size:
        with suppress(TooManyParts):
            easier = _Splitter(composer, job_with, name, _COMFORTABLE).parts()
            if len(easier) == len(tightest):
                return easier
    return tightest


class _Splitter:
    """Cuts the text of one box at one type size. Later cards leave out what the first has told already."""

    def __init__(
        self, composer: Composer, job_with: Callable[[Mapping[str, str]], Job], name: str, size: float
    ) -> None:
        self._composer, self._job_with, self._sizes = composer, job_with, ((name, size),)
        self._field, scope = source_field(composer.boxes[name]), job_with({}).scope
        self._text = scope.get(self._field) or ""
        is_named = any(source_field(box) == "name" and box.when != "never" for box in composer.boxes.values())
        self._title = scope.get("name") if is_named else ""
        self._told = frozenset(key for key, box in composer.boxes.items() if key != name and _is_told_once(box))
        self._closing = frozenset(
            key for key, box in composer.boxes.items() if key != name and source_field(box) == "flavor"
        )

    def parts(self) -> list[Part]:
        pieces, rest = list[str](), self._text
        while not (pieces and self._is_last(rest, len(pieces) + 1, len(pieces[-1]))):
            cut = self._cut(rest, len(pieces) + 1)
            if cut is None:
                return []
            if len(pieces) + 1 >= limits.CONTINUED_CARDS:
                raise TooManyParts
            pieces.append(cut[0])
            rest = cut[1]
        pieces.append(rest)
        return [self._part(text, n, len(pieces), n == len(pieces)) for n, text in enumerate(pieces, 1)]

    def _is_last(self, text: str, number: int, before: int) -> bool:
        """`before` is the length of the card before. If a longer start does not fit, the whole need not be tried."""
        end = _SENTENCE.search(text, 2 * before)
        ends = _between_rows(text, [end.end()] if end and end.end() < len(text) / 2 else [])
        if ends and not self._fits(_halves(text, ends[0])[0], number):
            return False
        return self._fits(text, number, last=True)

    def _part(self, text: str, number: int, total: int, last: bool) -> Part:
        mark = f"{number}/{total}"
        if self._title:
            values = {self._field: text, "name": f"{self._title} {mark}"}
        else:
            values = {self._field: f"{text}\n\n**{mark}**"}
        hidden: frozenset[str] = frozenset()
        if number > 1:
            hidden |= self._told
        if not last:
            hidden |= self._closing
        return Part(values, Changes(hidden, self._sizes))

    def _fits(self, text: str, number: int, last: bool = False) -> bool:
        part = self._part(text, number, max(number, 2), last)
        faults = self._composer.compose(self._job_with(part.values), part.changes, squeezes=(1.0,)).faults
        return all(fault.kind != "overflow" for fault in faults)

    def _cut(self, text: str, number: int) -> tuple[str, str] | None:
        """The most that fits on one card, and the rest."""
        for pattern in _CUTS:
            ends = _between_rows(text, [end.end() for end in pattern.finditer(text) if 0 < end.end() < len(text)])
            most = _FIRST_GUESS  # so that the work goes by what a card holds, and not by the whole text
            while most < len(ends) and self._fits(_halves(text, ends[most])[0], number):
                most *= 2
            count = bisect_left(ends[:most], True, key=lambda end: not self._fits(_halves(text, end)[0], number))
            # A heading alone is no use on a card: rather break the sentence that follows it.
            if count and (ends[count - 1] * 3 >= [*ends, len(text)][count] or pattern is not _SENTENCE):
                paragraph = text.rfind("\n", 0, ends[count - 1]) + 1
                return _halves(text, paragraph if paragraph >= _TO_A_PARAGRAPH * ends[count - 1] else ends[count - 1])
        return None


def _is_told_once(box: Box) -> bool:
    """Stats, the type line, and any picture that the template lets give way to text."""
    return box.kind == "stats" or source_field(box) == "type" or (box.kind != "text" and box.min_height is not None)


def _between_rows(text: str, places: list[int]) -> list[int]:
    """Without those that would cut a row of a table, or part its header from its first row."""
    for table in tables_in(text):
        places = [
            at for at in places if not table.start < at <= table.end or (at > table.body and text[at - 1] == "\n")
        ]
    return places


def _halves(text: str, at: int) -> tuple[str, str]:
    """The text cut in two. Emphasis that spans the cut is closed and opened again, and a table's header is repeated."""
    first, second = text[:at].rstrip(), text[at:].lstrip()
    if table := next((table for table in tables_in(text) if table.body < at < table.end), None):
        return first, text[table.start : table.body] + second
    before, after = text[:at].rpartition("\n")[2], text[at:].partition("\n")[0]
    if "*" in before:
        wanted = "".join(plain(before + after).split())
        for marker in _MARKERS:
            if "".join((plain(before.rstrip() + marker) + plain(marker + after.lstrip())).split()) == wanted:
                return first + marker, marker + second
    return first, second
