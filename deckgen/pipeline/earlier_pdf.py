"""A worker's job: to read an earlier PDF. PDFium unpacks whatever it is given, so it gets a process of its own."""

from collections import Counter
from pathlib import Path

from card_data.common import limits
from deckgen.art.svg.child import limit
from deckgen.pdf.reader import page_count, read_notes, read_words
from deckgen.pdf.record import FORMAT_1_NOTE, NOTE, SHEETS_NOTE, Printed, Words

_SECONDS, _BYTES = 5, 400 * 2**20


def read_record(pdf: Path) -> tuple[Printed, Words | None, frozenset[str]] | None:
    """Its cards, its words if its record is of format 1, and its sheets. None if it has too many pages.

    A larger file gets more time and memory.
    """
    size = pdf.stat().st_size
    limit(_SECONDS + 20 * size // 2**20, _BYTES + min(100 * size, 2**32))
    if cards := _record(pdf, NOTE):
        return cards, None, frozenset(" ".join(read_notes(pdf, SHEETS_NOTE) or ()).split())
    cards = _record(pdf, FORMAT_1_NOTE)
    if cards and page_count(pdf) > 2 * limits.CARDS:
        return None
    return cards, read_words(pdf) if cards else None, frozenset()


def _record(pdf: Path, name: str) -> Printed:
    cards: Printed = Counter()
    for word in " ".join(read_notes(pdf, name) or ()).split():
        front, _, rest = word.partition(":")
        back, _, count = rest.partition(":")
        if count.isdecimal() and len(count) < 9:
            cards[front, back] += int(count)
    return cards
