"""A card's effects and a condition's mechanics in words, made from their keys so that the two cannot disagree."""

from collections.abc import Iterable, Sequence

from card_data.model.mechanics import AnyBook
from card_data.model.systems.cards import FightingCard
from card_data.model.systems.conditions import ALL, MOVE, Condition
from card_data.model.types import fold
from card_data.wording.games import words_of
from card_data.wording.markup import escape

_KINDS = {"attack": "attacks", "shot": "shots", "weapon": "weapons", MOVE: "moving"}
_USES = {"fight": " in each fight", "short": " between rests", "long": " between long rests", "never": ", for good"}
# The keys that `effects_text` words.
KEYS = (
    "heal",
    "inflicts",
    "clears",
    "gains",
    "lasts",
    "note",
    "spends",
    "uses",
    "item",
    "refill",
    "targets",
    "save",
    "reduce",
    "takes",
    "grants",
)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _listed(words: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def _cards(words: Iterable[str], book: AnyBook, joiner: str) -> str:
    names = {fold(card.code): card.name for card in book.cards}
    styles = {fold(style): f"{style} cards" for card in book.cards if (style := getattr(card, "style", ""))}
    return _listed([(names | styles | _KINDS).get(fold(word), word) for word in words], joiner)


def rounds_text(rounds: int | None) -> str:
    """A condition's time."""
    return "until it is taken off" if rounds is None else "for 1 round" if rounds == 1 else f"for {rounds} rounds"


def condition_text(condition: Condition, book: AnyBook) -> str:
    """What a condition does, as plain text with no capital or full stop. Its time and its own `text` are left out."""
    only, parts = _cards(condition.only, book, "and"), []
    if ALL in map(fold, condition.bars):
        parts.append(book.terms.helpless)
    elif condition.bars:
        parts.append(f"no {_cards(condition.bars, book, 'or')}")
    if condition.test:
        parts.append(f"{_signed(condition.test)} on own {only or book.terms.tests}")
    if condition.against:
        parts.append(f"{_signed(condition.against)} on incoming {only or 'attacks'}")
    if condition.harm:  # before any save, as it is played
        parts.append(f"{condition.harm.show()} {book.health_word} lost each round")
    parts += words_of(book).condition_parts(book, condition, only)
    if condition.until:
        parts.append(
            f"ends {_listed(['when hurt' if end == 'hurt' else 'after an attack' for end in condition.until], 'or')}"
        )
    return "; ".join(parts)


def conditions_list(book: AnyBook) -> str:
    """Every condition of a kit, as a list in markup."""
    lines = []
    for condition in book.conditions:
        times = [rounds_text(condition.lasts).removeprefix("for ")] if condition.lasts else []
        times += [
            f"{rounds_text(card.lasts).removeprefix('for ')} from {escape(card.name)}"
            for card in book.fighting_cards
            if card.lasts not in (None, condition.lasts)
            if condition.name in (*card.inflicts, *card.gains)
        ]
        time = f" ({'; '.join(times)})" if times else ""
        does = condition_text(condition, book)
        told = " ".join(filter(None, (does and f"{does}.", condition.text)))
        lines.append(f"- **{escape(condition.name.capitalize())}**{time}: {escape(told)}")
    return "\n".join(lines)


def _given(names: Sequence[str], card: FightingCard, book: AnyBook) -> str:
    """Such as `**dazed** for 2 rounds (−2 on own totals)`."""
    known, told = {condition.name: condition for condition in book.conditions}, []
    for name in names:
        condition = known.get(name) or Condition.model_construct(name=name)
        rounds, does = card.lasts or condition.lasts, condition_text(condition, book)
        time = f" {rounds_text(rounds)}" if rounds else ""
        does = "; ".join(filter(None, (does, condition.text.rstrip("."))))
        told.append(f"**{escape(condition.words)}**{time}" + (f" ({escape(does)})" if does else ""))
    return _listed(told)


def effects_text(card: FightingCard, book: AnyBook) -> str:
    """What a card does besides its damage (CN4), in markup. Empty if it does nothing more."""
    at_another = card.kind in ("attack", "grapple", "squeeze", "escape", "aim", "help", "note")
    words = words_of(book)
    stops, may_fail = words.answers_attacks(card), words.may_fail(book, card)
    helps = card.kind in ("help", "note")
    known = {condition.name: condition.reads for condition in book.conditions}
    results = []
    if card.heal:
        amount = words.formula(book, card.heal)
        results.append(f"{'they' if helps else 'you'} regain **{amount}** {escape(book.health_word)}")
    if card.clears:
        names = _listed([f"**{escape(known.get(name) or name)}**" for name in card.clears], "or")
        results.append(f"{'they' if at_another else 'you'} are no longer {names}")
    if card.inflicts:
        who = "the attacker is" if stops else "they are" if at_another else "you are"
        results.append(f"{who} {_given(card.inflicts, card, book)}")
    results += words.results(book, card)
    sentences = words.terms_of_use(book, card)
    if results:
        when = "On a stop" if stops else "Then" if not (card.is_attack and may_fail) else "On a hit"
        when = "Otherwise" if getattr(card, "save", None) else when
        sentences.append(f"{when}{'' if when in ('Then', 'Otherwise') else ','} {_listed(results)}.")
    if card.note:
        sentences.append(escape(card.note))
    if card.gains:
        either_way = "Hit or miss, you" if card.is_attack else "Either way, you" if results else "You"
        either_way = either_way if may_fail else "You"
        sentences.append(f"{either_way} are {_given(card.gains, card, book)}.")
    if card.spends:
        costs = (f"**{amount}\u00a0{escape(book.pool_label(name))}**" for name, amount in card.spends)
        sentences.append(f"Spends {_listed(list(costs))}.")
    if card.item:
        sentences.append("You must **have one**, and it is used up.")
    if card.uses:
        sentences.append(f"**{'Once' if card.uses == 1 else f'{card.uses} uses'}**{_USES[card.refill]}.")
    is_house = not set(card.house).isdisjoint(KEYS)
    return " ".join(sentences) + ("†" if sentences and is_house else "")
