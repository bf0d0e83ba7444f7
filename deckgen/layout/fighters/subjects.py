"""Whom or what each copy of a card or a sheet is for, by its `each`."""

from collections.abc import Sequence

from card_data.model.kit import Kit
from card_data.wording.markup import escape
from deckgen.layout.fighters.seats import Seat, Values


def subjects(kit: Kit, seats: Sequence[Seat], each: str, blank: int) -> list[Values]:
    """The values of each copy of a card or a sheet. Blank ones are numbered on from the roster's last fighter."""
    if not each:
        return [{}]
    if each == "conditions":
        found = _conditions(kit)
    elif each == "foes":
        from deckgen.layout.fighters.values import foes

        found = foes(kit)
    else:
        chosen = [seat.values for seat in seats if each == "fighters" or seat.in_party == (each == "party")]
        found = sorted(chosen, key=lambda values: int(values["fighter.number"]))
    last = max((int(seat.values["fighter.number"]) for seat in seats), default=0)
    return found + [{"fighter.number": str(last + spare)} for spare in range(1, blank - len(found) + 1)]


def _conditions(kit: Kit) -> list[Values]:
    from card_data.wording.effects import condition_text

    book, found = kit.book, []
    for condition in book.conditions if book else ():
        assert book is not None
        told = "; ".join(filter(None, (condition_text(condition, book), condition.text)))
        values = {"name": condition.name.capitalize(), "text": told, "lasts": str(condition.lasts or "")}
        found.append({f"condition.{key}": escape(value) for key, value in values.items()})
    return found
