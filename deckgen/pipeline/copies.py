"""Each piece of the printed deck, with the back that it gets."""

from collections.abc import Mapping
from typing import NamedTuple

from card_data.model.kit import Entry
from deckgen.drawing.face import Face
from deckgen.impose.pieces import MAT_SIDE
from deckgen.layout.cards import CardLayout

_SAME = "same"  # as a back's template: the front again


class Copy(NamedTuple):
    """One piece of the printed deck. `player` is 0 for one that is nobody's.

    `part` counts from 0 among the cards that one entry's text continues over. A back is `stock` if the deck designed
    none for it.
    """

    entry: Entry
    player: int
    front: Face
    back: Face
    part: int = 0
    is_mat: bool = False
    has_stock_back: bool = False

    @property
    def label(self) -> str:
        return self.entry.label


def copies_of(layout: CardLayout, entry: Entry, player: int, values: Mapping[str, str]) -> list[Copy]:
    """One copy of a card, which is several if its text continues."""
    card, deck = entry.card, layout.assets.kit.deck
    fronts = layout.fronts(entry, values)
    first = fronts[0]
    is_of_the_deck = first.shape == deck.shape and sorted((first.width, first.height)) == sorted(deck.card_size)
    is_mat = first.shape != "standee" and (
        max(first.width, first.height) >= MAT_SIDE or _has_mat_template(layout, entry)
    )
    designed = card.back or (deck.back if is_of_the_deck else None)
    if _repeats_front(layout, entry, first, is_designed=designed is not None):
        backs = fronts
    elif is_mat and not designed and not is_of_the_deck:
        backs = [Face(first.width, first.height, [], fingerprint="0", shape=first.shape)] * len(fronts)
    else:
        backs = [layout.back(entry, card.back)] * len(fronts)
    sides = enumerate(zip(fronts, backs, strict=True))
    return [Copy(entry, player, front, back, part, is_mat, designed is None) for part, (front, back) in sides]


def _has_mat_template(layout: CardLayout, entry: Entry) -> bool:
    design, name = layout.assets.design, entry.card.template.lower()
    return name in design.tables and "mat" in design.lineage(name)


def _repeats_front(layout: CardLayout, entry: Entry, front: Face, is_designed: bool) -> bool:
    """A standee is seen from both sides. Any other piece may ask for the same."""
    if front.shape == "standee" and not is_designed:
        return True
    deck, own = layout.assets.kit.deck, entry.card.back
    template = own.template if own else ""
    if not template and deck.back and front.shape == deck.shape:
        template = deck.back.template
    return template.lower() == _SAME and _SAME not in layout.assets.design.tables


def with_matching_backs(copies: list[Copy]) -> list[Copy]:
    """A sideways card takes the back of the upright cards that it is shuffled with, which would else give it away."""
    if len({copy.back.width > copy.back.height for copy in copies}) < 2:
        return copies

    def key(copy: Copy) -> object:
        look, back = copy.entry.card.back, copy.back
        return look and look.model_dump_json(exclude_unset=True), *sorted((back.width, back.height)), back.shape

    shuffled = [copy for copy in copies if copy.back is not copy.front and not copy.is_mat]
    upright = {key(copy): copy.back for copy in reversed(shuffled) if copy.back.width < copy.back.height}
    sideways = {copy.back: upright.get(key(copy), copy.back) for copy in shuffled if copy.back.width > copy.back.height}
    return [copy._replace(back=sideways[copy.back]) if copy.back in sideways else copy for copy in copies]
