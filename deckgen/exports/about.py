"""What a deck says of itself, for a game's page and a pack's credits."""

from card_data.common.errors import InputError
from card_data.model.kit import Kit
from card_data.model.types import field_key
from card_data.wording.fields import ExpansionError, Scope
from card_data.wording.markup import plain


def filled(kit: Kit, text: str) -> str:
    """With that deck's fields put in. Raises `InputError`."""
    try:
        return Scope(kit).fill(text)
    except ExpansionError as error:
        raise InputError(kit.problem(("deck", "fields"), "value", str(error), "Reword that field.")) from None


def about_game(kit: Kit) -> dict[str, str]:
    """As plain words. Raises `InputError`."""
    fields = {field_key(key): value for key, value in kit.deck.fields.items()}
    texts = {key: fields.get(key, "") for key in ("tagline", "blurb", "players", "time", "ages")}
    return {key: plain(filled(kit, text)) for key, text in (texts | {"credits": kit.deck.credits}).items()}
