"""What `[deck]` says for its cards does not reach the tokens, standees and mats that come with them."""

from dataclasses import replace

from card_data.model.cards import Card
from card_data.model.kit import Entry, Kit
from card_data.model.places import Place

_FOR_CARDS = ("text", "stats", "icon")
_PIECES = ("token", "standee", "mat")


def with_plain_pieces(kit: Kit) -> Kit:
    """The kit without the deck's text, stats and icon on any such piece."""
    if not any(getattr(kit.deck, key) for key in _FOR_CARDS):
        return kit
    return replace(kit, entries=tuple(_plain(kit, entry) if _is_piece(kit, entry) else entry for entry in kit.entries))


def _is_piece(kit: Kit, entry: Entry) -> bool:
    deck, piece = kit.deck, kit.format_of(entry.card)
    if piece == kit.usual_format:
        return False
    return bool(deck.template_for(piece)) or entry.card.template.lower() in _PIECES


def _plain(kit: Kit, entry: Entry) -> Entry:
    groups = (Place(layer, ("group", group)) for layer in kit.layers for group in entry.groups)
    own = {key for place in (*entry.places, *groups) for key in place.value or ()}
    unset = {key: Card.model_fields[key].default for key in _FOR_CARDS if key not in own}
    return entry._replace(card=entry.card.model_copy(update=unset))
