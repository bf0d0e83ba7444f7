"""Which of a card's rules must be on its face, and the words for those that its template leaves out."""

import re
from collections.abc import Collection, Iterator

from card_data.model.kit import Entry, Kit
from card_data.model.mechanics import Playable
from card_data.model.systems.book import Book
from card_data.model.systems.cards import FightingCard
from card_data.wording.effects import KEYS as _EFFECTS
from card_data.wording.effects import effects_text
from card_data.wording.markup import plain
from card_data.wording.mechanics import value_of

# A rule that is a number or a name is printed as that, under its label.
_LABELS = {
    "code": "Code",
    "draw": "Draw",
    "style": "Style",
    "cost": "Ki",
    "roll": "Roll",
    "test": "Test",
    "needs": "Needs",
    "damage": "Damage",
    "bonus": "Defence",
    "bank": "Banks",
    "speed": "Speed",
    "reach": "Further metres",
    "counters": "Counters",
    "amount": "Amount",
    "most": "Times in an action",
}
# A rule that is on or off chooses among the kit's sentences. These are for a kit that has replaced those.
_SENTENCES = {
    "shot": "{if shot}It is a shot, at any range.",
    "draws": "{if draws}It draws the gun too.",
    "needs_gun": "{if needs_gun}Needs a **drawn gun**.",
    "grip": "{if grip}**Grip:** {grip}",
    "range": "{if range}**Range:** {range}",
    "barred": "{if barred}Barred while you are held.",
    "special": "{if special}Only for a fighter who **knows** it.",
    "once": "{if once}Once in an action.",
    "when": "{if when}**When:** {when}",
}
_HAS_AN_AMOUNT = ("check", "resist", "bonus", "damage", "penetration", "revive")
_IN_AN_ATTEMPT = ("roll", "test", "needs")
_LETTERS = re.compile(r"[^\W_]+")


def unprinted_rules(kit: Kit, entry: Entry, said: str, asked: Collection[str]) -> list[str]:
    """The keys that the card is played by, and that its face does not give. `kind` stands for the kit's `{effect}`.

    The face has the words `said`, which were made from the fields `asked`.
    """
    words = set(_LETTERS.findall(said.casefold()))

    def is_said(name: str, value: str = "") -> bool:
        if f"_said_{name}" in asked:  # in other words, to which the translation's own checks hold it
            return True
        wanted = _LETTERS.findall(plain(value).casefold())
        return name in asked and all(word in words or word in said.casefold() for word in wanted)

    missing = []
    for key in _in_force(kit.book, entry):
        if key == "kind":
            is_there = is_said("effect")
        elif key in _EFFECTS:
            assert isinstance(entry.mechanics, FightingCard) and kit.book
            is_there = is_said("effects", effects_text(entry.mechanics, kit.book))
        elif key in ("code", "cost"):
            is_there = is_said(key, getattr(entry.card, key))
        else:
            is_there = is_said(key, value_of(kit, entry, key) or "" if key in _LABELS else "")
        if not is_there and key in _IN_AN_ATTEMPT:
            is_there = is_said("attempt", value_of(kit, entry, "attempt") or "")
        if not is_there:
            missing.append(key)
    return missing


def words_for(keys: Collection[str]) -> str:
    """Markup that gives these rules, other than the kit's `{effect}`."""
    numbers = " · ".join(f"**{label}**\u00a0{{{key}}}" for key, label in _LABELS.items() if key in keys)
    effects = "{effects}" if any(key in keys for key in _EFFECTS) else ""
    return "\n".join(filter(None, [numbers, *(line for key, line in _SENTENCES.items() if key in keys), effects]))


def _in_force(book: Book | None, entry: Entry) -> Iterator[str]:
    if entry.draw:
        yield "draw"
    if book and (played := entry.mechanics):  # with no book, the kit's rules have an error
        yield from ("code", "kind")
        yield from (key for key in (*_LABELS, *_SENTENCES, *_EFFECTS) if key != "code" and _matters(book, played, key))


def _matters(book: Book, played: Playable, key: str) -> bool:
    if (field := type(played).model_fields.get(key)) is None:
        return False
    value = getattr(played, key)
    if key == "roll":
        return bool(value and book.is_rolled(played))
    if key == "needs" and not book.is_rolled(played):
        return False
    if key == "amount":
        return getattr(played, "kind", "") in _HAS_AN_AMOUNT
    if key == "barred":
        return bool(value and book.has_grips)
    return key == "cost" or bool(value != field.default and (value or value == 0))
