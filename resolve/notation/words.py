"""The words of a line, and the fighters and cards that they name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import closest, excerpt
from card_data.model.mechanics import SYSTEMS, KiUse, Playable
from card_data.model.roster import name_key
from card_data.model.words import COMMANDS
from resolve.engine.state import Rules, State
from resolve.errors import Ambiguous, Illegal, UnknownWord, Unreadable

# Spaces may stand after @, + and :, and before :.
_WORD = re.compile(r"(?:[@+:]\s*|\s+(?=:)|[^\s,;])+")
_MARK = re.compile("[@+:]")


class Word(NamedTuple):
    """`[name:]body[@target][+extra…]`, and where in the line it starts."""

    text: str
    start: int

    def parts(self) -> tuple[str | None, str, list[str], list[str]]:
        """The name, the body, the targets and the extras."""
        name, colon, rest = self.text.rpartition(":")
        body, *marked = re.split("(?=[@+])", rest)
        targets, extras = ([part[1:].strip() for part in marked if part[0] == mark] for mark in "@+")
        return name.strip() if colon else None, body.strip(), targets, extras


def tidy(line: str) -> str:
    """A line without what keyboards and editors slip in, refused if it is too long."""
    if len(line) > limits.LINE_CHARS:
        raise Unreadable(f"The line is past the limit of {limits.LINE_CHARS:,} characters.", "Shorten it.")
    line = re.sub("[\ufeff\u200b\x1a]", "", re.sub("[\ud800-\udfff]", "\ufffd", line))
    return re.sub(r"\s", " ", unicodedata.normalize("NFC", line)).strip()


def split(state: State, line: str, glued: tuple[str, str] = ("", "")) -> list[Word]:
    """The words of a line, with the words of one name (`old tom`, `flying knee`) put together.

    `glued` are the patterns of what may touch a card's name, before it and after it.
    """
    loose = [Word(match[0], match.start()) for match in _WORD.finditer(line)]
    cards = tuple(card.name for card in (*state.rules.book.cards, *state.rules.ki.cards))
    phrases = _phrases(cards, tuple(fighter.name for fighter in state.fighters))
    words: list[Word] = []
    at = 0
    while at < len(loose):
        length = _phrase_length(state, phrases, loose, at, glued)
        words.append(Word(" ".join(word.text for word in loose[at : at + length]), loose[at].start))
        at += length
    return words


@lru_cache(maxsize=8)  # a tenth of a long fight in a pipe
def _phrases(cards: tuple[str, ...], fighters: tuple[str, ...]) -> dict[str, list[tuple[list[str], bool]]]:
    """By its first word, the other words of each name and whether it is a card's, longest first."""
    phrases: dict[str, list[tuple[list[str], bool]]] = {}
    for is_card, names in ((True, cards), (False, fighters)):
        for name in names:
            keys = [key for key in map(name_key, re.split(r"[\s-]+", name)) if key]
            for length in [len(keys)] if is_card else range(2, len(keys) + 1):
                if length > 1:
                    phrases.setdefault(keys[0], []).append((keys[1:length], is_card))
    return {first: sorted(rest, key=lambda phrase: -len(phrase[0])) for first, rest in phrases.items()}


def _phrase_length(
    state: State, phrases: dict[str, list[tuple[list[str], bool]]], words: list[Word], at: int, glued: tuple[str, str]
) -> int:
    first = name_key(_MARK.split(words[at].text)[-1])
    drawn = re.sub(f"^{glued[0]}", "", first)
    for rest, is_card in phrases.get(first) or [phrase for phrase in phrases.get(drawn, ()) if phrase[1]]:
        following = words[at + 1 : at + 1 + len(rest)]
        typed = [name_key(word.text) for word in following[:-1]]
        if len(following) < len(rest) or typed != rest[:-1]:
            continue
        last = name_key(_MARK.split(following[-1].text)[0])
        if not is_card and rest[-1].isdigit() and len(matching(state, first + "".join(typed))) == 1:
            continue  # the name is clear already, so the number is a die or a draw
        if re.fullmatch(re.escape(rest[-1]) + (f"({glued[1]})?" if is_card else ""), last):
            return 1 + len(rest)
    return 1


def matching(state: State, typed: str) -> list[int]:
    """The seats that a name could mean: the exact one, or all that start so, or `t2` for Thug2, or `jo` for Big Jo."""
    key = name_key(typed)
    keys = [name_key(fighter.name) for fighter in state.fighters]
    if key in keys:
        return [keys.index(key)]
    begun = [seat for seat in state.present if key and keys[seat].startswith(key)]
    stem = key.rstrip("0123456789")
    if begun or not stem:
        return begun
    digits = key.removeprefix(stem)

    def fits(name: str) -> bool:
        return name.startswith(stem) and (not digits or name.removeprefix(name.rstrip("0123456789")) == digits)

    if digits and (numbered := [seat for seat, name in enumerate(keys) if fits(name)]):
        return numbered
    tails = {seat: _tails(state.fighters[seat].name) for seat in state.present}
    whole = [seat for seat, names in tails.items() if key in names]
    return whole or [seat for seat, names in tails.items() if any(map(fits, names))]


def _tails(name: str) -> list[str]:
    """A name from each of its later words on."""
    words = re.split(r"[\s-]+", name)
    return [name_key("".join(words[at:])) for at in range(1, len(words))]


def listing(names: Iterable[str], joiner: str = "or", most: int = 12) -> str:
    """Such as `Ana, Bo or Cy`."""
    words = list(names)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def find_fighter(state: State, typed: str) -> int:
    """The seat of the fighter whom a name means."""
    seats = matching(state, typed)
    if len(seats) > 1:
        raise Ambiguous(f'"{excerpt(typed)}" could be {listing(state.fighters[seat].name for seat in seats)}.')
    if not seats:
        names = [state.fighters[seat].name for seat in state.present]
        fix = f"Use {listing(names)}." if names else "There is nobody yet: add NAME"
        if meant := closest(typed, names):
            fix = f"Did you mean {meant}?"
        raise Unreadable(f'Nobody is called "{excerpt(typed)}".' if typed else "A name is missing.", fix)
    if state.fighters[seats[0]].gone:
        raise Illegal(f"{state.fighters[seats[0]].name} has left.", "To take that back, undo.")
    return seats[0]


def one_target(state: State, targets: list[str]) -> int | None:
    """The seat after `@`, if there is one."""
    if len(targets) > 1:
        raise Unreadable(
            f"An attack has one target, and this has {len(targets)}: @{' @'.join(map(excerpt, targets[:3]))}"
        )
    return find_fighter(state, targets[0]) if targets else None


def likely(typed: str, cards: Iterable[Playable], others: Iterable[str] = ()) -> str | None:
    """The card or other word that an unknown one was probably meant for."""
    spellings = {word: f"{card.code} ({card.name})" for card in cards for word in (card.name, card.code)}
    spellings |= {word: word for word in others}
    key = name_key(typed)
    shuffled = (word for word in spellings if sorted(name_key(word)) == sorted(key))
    begun = (word for word in spellings if len(key) > 1 and name_key(word).startswith(key))
    found = next(shuffled, None) or next(begun, None) or closest(key, spellings)
    return spellings[found] if found else None


def no_command(typed: str, commands: Iterable[str]) -> UnknownWord:
    """The refusal of a line's first word, where no card can be played."""
    fix = f"Did you mean {meant}?" if (meant := likely(typed, (), commands)) else "Type help for the commands."
    return UnknownWord(f'"{excerpt(typed)}" is no name or command.', fix, typed)


def hint(typed: str, cards: Sequence[Playable], others: Iterable[str] = ()) -> str:
    """What to type in place of a word that is not known."""
    if meant := likely(typed, cards, others):
        return f"Did you mean {meant}?"
    return f"Use {listing((card.code for card in cards), most=20)}."


def find_ki(rules: Rules, typed: str, others: Iterable[str] = ()) -> KiUse:
    """The use of Ki that a code or a name means. `others` are the other words that could stand there."""
    if use := rules.ki_cards.get(name_key(typed)):
        return use
    raise Unreadable(
        f'"{excerpt(typed)}" is no use of Ki{" or extra" if others else ""}.', hint(typed, rules.ki.cards, others)
    )


def number(typed: str) -> int | None:
    """A whole number of 0 or more, or None if the word is not one."""
    plain = unicodedata.normalize("NFKC", typed)
    if not re.fullmatch("[0-9]+", plain):
        return None
    if len(plain) > 9 or int(plain) > limits.NUMBER:
        raise Illegal(f"{excerpt(typed, 12)} is past the limit of {limits.NUMBER:,}.", "Use a smaller number.")
    return int(plain)


def split_system(typed: str) -> tuple[str | None, str]:
    """`metatoy:DEF` as the system and the rest."""
    system, colon, rest = typed.partition(":")
    return (system.strip().lower(), rest.strip()) if colon and system.strip().lower() in SYSTEMS else (None, typed)


def without_minus(text: str) -> tuple[str, int]:
    """`SHT9-2` as `SHT9` and -2; anything else as it is, and 0."""
    found = re.fullmatch(r"(.*?)\s*[-−–]([0-9]+)", text)
    return (found[1], -(number(found[2]) or 0)) if found else (text, 0)


def take_modifier(state: State, targets: list[str], extras: list[str]) -> tuple[list[str], list[str], int]:
    """Targets and extras without the referee's numbers among them (`@bo-2`, `+1`, `+KCB-2`), and their sum."""
    kept_targets, kept_extras, total = [], [], 0
    for target in targets:
        name, minus = (target, 0) if matching(state, target) else without_minus(target)  # thug-2 is Thug2
        kept_targets.append(name)
        total += minus
    for extra in extras:
        word, minus = (extra, 0) if name_key(extra) in state.rules.ki_cards else without_minus(extra)
        plus = number(word)
        if plus is None:
            kept_extras.append(word)
        total += minus + (plus or 0)
    return kept_targets, kept_extras, total


def misuse(word: str) -> Unreadable:
    """The refusal of a command that lacks its parts."""
    return Unreadable(f"That is not a whole {word} command.", f"Type {COMMANDS[word].usage}")


def check_length(command: str) -> None:
    """Refuse a command that is too long."""
    if len(command) > limits.COMMAND_CHARS:
        raise Unreadable(f"The command is past the limit of {limits.COMMAND_CHARS:,} characters.", "Shorten it.")


def key_of(state: State, seat: int) -> str:
    """The name by which a line, a page and the file of seats know a fighter."""
    if not 0 <= seat < len(state.fighters):
        raise Unreadable(f"Nobody has seat {seat}.")
    return name_key(state.fighters[seat].name)
