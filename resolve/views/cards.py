"""Finding a card by its code or name, in whichever kit has it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import excerpt, suggest
from card_data.model.builtin import KITS, OWN_GAME
from card_data.model.mechanics import KI, SYSTEMS, AnyBook, Playable
from card_data.model.roster import name_key
from card_data.reading.add_ons import in_play
from card_data.reading.loader import has_own_game, load_system
from card_data.wording.explain import Explanation
from card_data.wording.explain import explain as card_words
from resolve.errors import Unreadable
from resolve.notation.words import hint, split_system
from resolve.views.display import HOUSE_NOTE, wrap
from resolve.views.reply import Json, accepted


class Found(NamedTuple):
    """A card in one system's kit."""

    system: str
    book: AnyBook
    rule: str
    card: Explanation

    def to_json(self) -> Json:
        """The card as `--json` prints it."""
        card = self.card
        named = {"system": self.system, "code": card.code, "name": card.name, "rule": self.rule}
        return named | {"stats": dict(card.stats), "text": card.text, "kit": self.book.kit}


def explain(typed: str, kits: Sequence[str | Path] = (), systems: Sequence[str] = ()) -> list[Found]:
    """Every card that a code or a name means, in the order of `systems`: by default, all that there are."""
    systems = systems or ((OWN_GAME, KI) if has_own_game(kits) else KITS)
    system, word = split_system(typed)
    if ":" in word:
        raise Unreadable(
            f'There is no kit "{excerpt(word.partition(":")[0])}".', suggest(word.partition(":")[0], SYSTEMS)
        )
    key, found = name_key(word), []
    known: list[Playable] = []
    for name in [system] if system else systems:
        kit = in_play(load_system(name, kits))
        assert kit.book is not None
        known += kit.book.cards
        played = {name_key(text): card for card in kit.book.cards for text in (card.name, card.code)}
        played |= kit.book.other_names
        if key and key in played:
            found.append(Found(name, kit.book, played[key].rule, card_words(kit, played[key].code)))
        elif word.strip().upper() in kit.by_code:
            found.append(Found(name, kit.book, "", card_words(kit, word.strip())))
    if not found:
        raise Unreadable(f'There is no card "{excerpt(word)}".', hint(word, known))
    return found


def cards_json(found: Sequence[Found]) -> Json:
    """The first card's keys, and every card under `cards`."""
    kits = list(dict.fromkeys(card.book.kit for card in found if card.book.kit))
    cards = [card.to_json() for card in found]
    return accepted(kits=kits) | cards[0] | {"cards": cards}


def describe(found: Sequence[Found]) -> str:
    """Cards as text."""
    blocks = []
    for system, book, rule, card in found:
        source = ", ".join(
            filter(None, (f"{system}:{card.code}" if book.marks else card.code, rule, book.kit and f"from {book.kit}"))
        )
        stats = "   ".join(f"{label}: {value}" for label, value in card.stats)
        paragraphs = [stats, *card.text.split("\n")]
        body = [line for text in paragraphs if text.strip() for line in wrap(text, first="  ", rest="  ")]
        blocks.append("\n".join([*wrap(f"{card.name} ({source})"), *body]))
    text = "\n\n".join(blocks)
    return f"{text}\n\n{HOUSE_NOTE}" if any(each.card.house for each in found) else text
