"""Records in a PDF which faces it printed, and finds the cards that have changed since."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from card_data.common.errors import InputError, Problem
from card_data.common.files import read_bytes
from deckgen.pipeline.proof import Copy

_NOTE = "CardFaces"
_PER_NOTE = 1000  # a PDF string may hold 32,767 bytes
_MOST_BYTES = 2**30
# How many cards there are of each front and back. A back of "" was not printed.
Printed = Counter[tuple[str, str]]


def printed(copies: Sequence[Copy], with_backs: bool) -> Printed:
    return Counter((copy.front.content(), copy.back.content() if with_backs else "") for copy in copies)


def as_notes(cards: Printed) -> dict[str, str]:
    """The record, as properties of a PDF."""
    words = [f"{front}:{back}:{count}" for (front, back), count in cards.items()]
    return {f"{_NOTE}{n}": " ".join(words[at : at + _PER_NOTE]) for n, at in enumerate(range(0, len(words), _PER_NOTE))}


def read_printed(path: Path) -> Printed:
    """The record in an earlier PDF. Raises `InputError` if it has none."""
    from deckgen.pdf.reader import read_notes

    cards: Printed = Counter()
    for word in " ".join(read_notes(read_bytes(path, _MOST_BYTES), _NOTE) or ()).split():
        front, _, rest = word.partition(":")
        back, _, count = rest.partition(":")
        if count.isdecimal() and len(count) < 9:
            cards[front, back] += int(count)
    if not cards:
        message = "This is not a PDF of cards from deckgen, so it does not say what was printed."
        raise InputError(
            Problem("file", message, "Name the PDF that you printed, or choose cards with --only.", str(path))
        )
    return cards


def changed(copies: Sequence[Copy], old: Printed, with_backs: bool) -> list[Copy]:
    """The copies that `old` does not hold. Backs count only if both printings have them."""
    left: Printed = Counter()
    for (front, back), count in old.items():
        left[front, back if with_backs else ""] += count
    fresh = []
    for copy in copies:
        front = copy.front.content()
        if match := next((key for key in ((front, copy.back.content()), (front, "")) if left[key]), None):
            left[match] -= 1
        else:
            fresh.append(copy)
    return fresh
