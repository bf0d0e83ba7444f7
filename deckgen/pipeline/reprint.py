"""Records in a PDF which cards it printed, and finds the cards that have changed since.

The record is in the PDF's properties `CardRecord0`, `CardRecord1` and so on: words of `FRONT:BACK:COUNT`, where a
side is its face's fingerprint, and a back that was not printed is empty. A standee has both as its front.
In format 4 that leaves out the card's number and the deck's size and version. In earlier ones it does not.
Format 3 adds `SheetRecord0` and so on, with a fingerprint of each sheet that was built with the cards. Format 2 lacks
those, so its sheets count as changed. Format 1 has the same shape under `CardFaces`, but its hashes are of the drawing,
so such a PDF is compared by the words on its pages.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem, Summary, counted, excerpt, first_few
from card_data.common.files import check_readable
from deckgen.drawing.face import Face
from deckgen.pdf.record import NOTE, SHEETS_NOTE, Printed, Words
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.reprint_format_1 import cards_in, words_on
from deckgen.pipeline.workers import worker

_PER_NOTE = 1000  # a PDF string may hold 32,767 bytes
_NAMED = 20
_MOST_BYTES = 2**30
_LEAST_DECK = 3  # different cards: fewer may well all have been edited


class Earlier(NamedTuple):
    """An earlier printing. `words` are those of its pages, if its record is of format 1."""

    path: Path
    cards: Printed
    words: Words | None = None
    sheets: frozenset[str] = frozenset()


class Reprint(NamedTuple):
    """The cards to print, the record of those printed before, and what could not be compared."""

    copies: list[Copy]
    before: Printed
    problems: list[Problem]


def printed(copies: Sequence[Copy], with_backs: bool) -> Printed:
    sides = (_sides(copy, _steady) for copy in copies)
    return Counter((front, back if with_backs else "") for front, back in sides)


def _steady(face: Face) -> str:
    return face.steady or face.fingerprint


def _forms(copy: Copy, keys: Sequence[Callable[[Face], str]]) -> list[tuple[str, str]]:
    """Each way in which a record may hold it: by any of the keys, with its back or without."""
    return [form for front, back in (_sides(copy, key) for key in keys) for form in ((front, back), (front, ""))]


def unprinted(copies: Sequence[Copy], old: Printed) -> list[Copy]:
    """Those of which the record holds no copy at all."""
    return [copy for copy in copies if not any(map(old.get, _forms(copy, _KEYS)))]


_KEYS = (_steady, attrgetter("fingerprint"))


def _sides(copy: Copy, key: Callable[[Face], str]) -> tuple[str, str]:
    """A standee's back is on the same side of the paper as its front, in every layout."""
    if copy.front.shape == "standee":
        return key(copy.front) + key(copy.back), ""
    return key(copy.front), key(copy.back)


def sheet_fingerprint(pages: Sequence[Face]) -> str:
    """Of all that is drawn on it. To print a page again in vain costs only plain paper."""
    return Face(0, 0, [*pages]).content()


def as_notes(cards: Printed, sheets: Sequence[str] = ()) -> dict[str, str]:
    """The record, as properties of a PDF."""
    records = {NOTE: [f"{front}:{back}:{count}" for (front, back), count in cards.items()], SHEETS_NOTE: sheets}
    return {
        f"{name}{number}": " ".join(words[at : at + _PER_NOTE])
        for name, words in records.items()
        for number, at in enumerate(range(0, len(words), _PER_NOTE))
    }


def read_earlier(path: Path) -> Earlier:
    """Raises `InputError` if the file has no record."""
    from deckgen.pipeline.earlier_pdf import read_record  # with it comes PDFium, a twentieth of a small build

    check_readable(path, _MOST_BYTES)
    with worker(partial(read_record, path.absolute())) as result:
        found = result()
    if found is None:
        message = f"The PDF is past the limit of {2 * limits.CARDS:,} pages, or of time or memory for one of its size."
        raise InputError(Problem("limit", message, "Choose cards with --only.", str(path)))
    if not found[0]:
        message = "This is not a PDF of cards from deckgen, so it does not say what was printed."
        fix = "Name the PDF that you printed, or choose cards with --only."
        raise InputError(Problem("file", message, fix, str(path)))
    return Earlier(path, *found)


def changed(copies: Sequence[Copy], earlier: Earlier, with_backs: bool) -> Reprint:
    """The copies that the earlier printing does not hold. Backs count only if both printings have them."""
    if earlier.words and copies:
        return _changed_words(copies, earlier, earlier.words, with_backs)
    held, fresh = _matched(copies, earlier.cards, with_backs, _KEYS)
    return Reprint(fresh, earlier.cards, _spare(held, earlier) if held else _why_all(fresh, earlier))


def listed(copies: Sequence[Copy]) -> str:
    """Such as `2 × Wolf, Fox`."""
    firsts = {id(copy.entry): copy.part for copy in reversed(copies)}
    whole = (copy for copy in copies if copy.part == firsts[id(copy.entry)])
    counts = Counter(excerpt(copy.label) or "a card with no name" for copy in whole)
    names = [f"{count} × {name}" if count > 1 else name for name, count in counts.items()]
    return first_few(names, _NAMED)


def _spare(held: Sequence[Copy], earlier: Earlier) -> list[Problem]:
    """Of the cards that the deck now has fewer of."""
    forms = [next(filter(earlier.cards.get, _forms(copy, _KEYS)), None) for copy in held]
    owners, extra = dict(zip(forms, held, strict=True)), earlier.cards - Counter(filter(None, forms))
    spare = [owners[form] for form in extra.elements() if form in owners]
    message = f"Take out of their sleeves: {listed(spare)}."
    return [Summary("reprint", message, "", str(earlier.path), severity="warning")] * bool(spare)


def _why_all(copies: Sequence[Copy], earlier: Earlier) -> list[Problem]:
    """A reprint of a whole deck is more often a slip than a wish."""
    fronts = {front for front, _ in printed(copies, with_backs=False)}
    if len(fronts) < _LEAST_DECK:
        return []
    if fronts <= {front for front, _ in earlier.cards}:
        message, fix = "Only the backs have changed, but that reprints every card.", "See that it is meant."
    else:
        message = "None of these cards is in this PDF as it stands, so every one is reprinted."
        fix = "See that it is of the same deck, --language and --look."
    return [Problem("reprint", message, fix, str(earlier.path), severity="warning")]


def _matched(
    copies: Sequence[Copy], old: Printed, with_backs: bool, keys: Sequence[Callable[[Face], str]]
) -> tuple[list[Copy], list[Copy]]:
    """The copies that `old` holds, and the rest."""
    left: Printed = Counter()
    for (front, back), count in old.items():
        left[front, back if with_backs else ""] += count
    held, fresh = [], []
    for copy in copies:
        if match := next(filter(left.get, _forms(copy, keys)), None):
            left[match] -= 1
            held.append(copy)
        else:
            fresh.append(copy)
    return held, fresh


def _changed_words(copies: Sequence[Copy], earlier: Earlier, words: Words, with_backs: bool) -> Reprint:
    had_backs = any(back for _, back in earlier.cards)
    sizes = {(copy.front.width, copy.front.height) for copy in copies if copy.front.shape == "rectangle"}
    old = cards_in(*words, list(sizes), had_backs)
    held, fresh = _matched(copies, old, with_backs, [words_on])
    message = "This PDF is from an earlier release, so only its words were compared, and not its pictures, icons, "
    message += "colours or emphasis."
    notes = [(message, "If you changed those on a card, print it with --only.")]
    if not old:
        notes = [("This PDF holds no cards of this deck's size, so none could be compared.", "Every card is printed.")]
    elif (unseen := earlier.cards.total() - old.total()) > 0:
        message = f"It is a reprint, and the words of {counted(unseen, 'card')} printed before it are not in it."
        notes.append((message, "They count as not printed: compare with the first PDF instead, or use --only."))
    problems = [Problem("reprint", message, fix, str(earlier.path), severity="warning") for message, fix in notes]
    return Reprint(fresh, printed(held, had_backs), problems)
