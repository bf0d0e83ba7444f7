"""Each piece of the printed deck, with the back that it gets."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from itertools import zip_longest
from typing import NamedTuple

from card_data.model.cards import Card, Look, PieceShape
from card_data.model.kit import Entry
from deckgen.drawing.face import Face
from deckgen.impose.pieces import MAT_SIDE
from deckgen.layout.cards.faces import CardLayout

_STOCK = frozenset({"token", "token-back"})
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


def at_most(most: int, copies: Iterable[Copy]) -> list[Copy]:
    """Copies of a card that differ, as when each names its fighter, are counted apart."""
    seen, kept = Counter[object](), []
    for copy in copies:
        seen[key := (id(copy.entry), copy.part, copy.front.fingerprint)] += 1
        if seen[key] <= most:
            kept.append(copy)
    return kept


class Copier:
    """Gives each card its fronts and its back. Without `with_stock_backs`, one that has no `back` gets a blank."""

    def __init__(self, layout: CardLayout, with_stock_backs: bool = True) -> None:
        self._with_stock_backs, self._blank = with_stock_backs, cache(_blank)
        self._layout, self._kit, self._design = layout, layout.assets.kit, layout.assets.design

    def copies(self, entry: Entry, player: int, values: Mapping[str, str]) -> list[Copy]:
        """One copy of a card, which is several if its text continues."""
        return self.with_backs(entry, player, self._layout.fronts(entry, values))

    def with_backs(self, entry: Entry, player: int, fronts: list[Face]) -> list[Copy]:
        card, deck = entry.card, self._kit.deck
        size, shape = (fronts[0].width, fronts[0].height), fronts[0].shape
        is_of_the_deck = shape == deck.shape and sorted(size) == sorted(self._kit.usual_format.size)
        is_mat = shape != "standee" and (max(size) >= MAT_SIDE or self._has_mat_template(card))
        is_stock = card.back is None and not (deck.back and is_of_the_deck)
        if (shape == "standee" and is_stock) or self._asks_for_its_front(card, shape):
            backs = fronts
        elif is_stock and (not self._with_stock_backs or (is_mat and not is_of_the_deck)):
            backs = [self._blank(size, shape)]
        elif size[0] > size[1] and shape == "rectangle" and _back_key(card, size[::-1]) in self._upright_backs:
            # A sideways back would give the card away among the upright ones that it is shuffled with.
            upright = card.model_copy(update={"size": size[::-1], "landscape": False})
            backs = self._layout.backs(entry._replace(card=upright), card.back)
        else:
            backs = self._layout.backs(entry, self._own_back(card, shape))
        sides = enumerate(zip_longest(fronts, backs))  # the side that ends first is repeated
        return [
            Copy(entry, player, front or fronts[-1], back or backs[-1], part, is_mat, is_stock)
            for part, (front, back) in sides
        ]

    @cached_property
    def _upright_backs(self) -> set[object]:
        """Those of the whole deck, whichever cards this build prints."""
        formats = ((entry.card, self._kit.format_of(entry.card)) for entry in self._kit.entries)
        return {
            _back_key(card, size)
            for card, (size, shape) in formats
            if card.count and shape == "rectangle" and size[0] < size[1]
        }

    def _own_back(self, card: Card, shape: PieceShape) -> Look | None:
        """A token's back that has words is a second face: the usual back has no room for them."""
        back, deck = card.back, self._kit.deck
        if back is None or back.template or not (back.name or back.cost):
            return back
        piece = self._kit.format_of(card)
        is_inherited = card.template == deck.template and piece != self._kit.usual_format
        is_token = deck.template_for(piece) == "token" and (not card.template or is_inherited)
        has_template = deck.back and deck.back.template and shape == deck.shape
        if (is_token or card.template.lower() == "token") and self._design.stock >= _STOCK and not has_template:
            return back.model_copy(update={"template": "token", "name": back.name or card.name})
        return back

    def _has_mat_template(self, card: Card) -> bool:
        name = card.template.lower()
        return name in self._design.tables and "mat" in self._design.lineage(name)

    def _asks_for_its_front(self, card: Card, shape: PieceShape) -> bool:
        deck = self._kit.deck
        template = card.back.template if card.back else ""
        if not template and deck.back and shape == deck.shape:
            template = deck.back.template
        return template.lower() == _SAME and _SAME not in self._design.tables


def _blank(size: tuple[float, float], shape: PieceShape) -> Face:
    return Face(*size, [], fingerprint="0", shape=shape)


def _back_key(card: Card, size: tuple[float, float]) -> object:
    return size, card.back and card.back.model_dump_json(exclude_unset=True)
