"""A printed card's own words, as plain text."""

from dataclasses import dataclass

from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.model.kit import Kit
from card_data.wording.fields import ExpansionError, Scope
from card_data.wording.markup import plain


@dataclass(frozen=True)
class Explanation:
    """`stats` holds the labels and values of the card's stat row. `house` says that it is marked as a house rule."""

    code: str
    name: str
    stats: tuple[tuple[str, str], ...]
    text: str
    house: bool


def explain(kit: Kit, code: str) -> Explanation:
    """What the card with this code says."""
    entry = kit.by_code.get(code.upper())
    if entry is None:
        raise InputError(Problem("code", f'There is no card "{excerpt(code)}".', suggest(code, kit.by_code)))
    scope = Scope(kit, entry)
    try:
        stats = tuple((_plain(label), _plain(value)) for label, value in scope.stats(entry.card.stats or ()))
        text = _plain(scope.fill("{effect}\n{text}", ""))
        house = bool(scope.get("house"))
    except ExpansionError as error:
        raise InputError(kit.problem(("text",), "limit", str(error), "Remove the reference.", entry)) from None
    return Explanation(entry.card.code, entry.card.name, stats, text, house)


def _plain(text: str) -> str:
    return plain(text).replace("\u00a0", " ")
