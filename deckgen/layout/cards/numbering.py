"""`{card.number}` and `{deck.total}`, as in "12/60"."""

from collections import Counter

from card_data.model.kit import Entry, Kit


class CardNumbers:
    """Cards count in the deck's order, whichever are printed, and copies share a number.

    Pieces of another size or shape count by themselves, so that tokens do not add to the cards' total.
    """

    def __init__(self, kit: Kit) -> None:
        self._numbers: dict[int, tuple[object, int]] = {}
        self._totals: Counter[object] = Counter()
        for entry in kit.entries:
            if entry.card.count:
                size, shape = kit.format_of(entry.card)
                kind = min(size), max(size), shape
                self._totals[kind] += 1
                self._numbers[id(entry.card)] = kind, self._totals[kind]

    def of(self, entry: Entry) -> dict[str, str]:
        if id(entry.card) not in self._numbers:
            return {}
        kind, number = self._numbers[id(entry.card)]
        return {"card.number": str(number), "deck.total": str(self._totals[kind])}
