"""The words on a card's finished faces, from which each value that it was given is ticked off."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from deckgen.drawing.face import Item, Text, leaves

# What stands for something else in a cell or a text: a tag, a field, an icon, an entity, a command or a list's number.
# A line that has a condition may be meant for another card.
_NOT_WORDS = re.compile(
    r"(?m)^\s*\{if .*|^\s*\d+[.)]\s|<[^<>]*>|\{[^{}]*\}|&#?\w+;|\\\d+\\|\\[A-Za-z]+|\[/?\w+(?:[=:][^\]]*)?\]"
)
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w\s\x00-\xff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LONG_NUMBER = 6  # digits, from which one may be broken over two rows


def words_in(items: Iterable[Item]) -> str:
    """As they were drawn, with a space at the end of each run."""
    return " ".join([run.text for item in leaves(items) if type(item) is Text for run in item.runs])


def _tokens(text: str) -> list[str]:
    """Words, numbers and symbols. Accents do not count, since capitals may drop them."""
    if not text.isascii():
        text = _NOT_ASCII.sub(_counted_as, unicodedata.normalize("NFKD", text.replace("ı", "i")))
    return _TOKEN.findall(text.casefold())


def _counted_as(character: re.Match[str]) -> str:
    """A row may end at any punctuation, so that parts words as a space does."""
    kind = unicodedata.category(character[0])
    if kind[0] in "LNZ" or kind == "So":
        return character[0]
    return " " if kind[0] in "PS" else ""


class Tally:
    """A word on the faces accounts for one value only, so a 3 in the text does not stand for a stat that was lost."""

    def __init__(self, words: str) -> None:
        self._words = words
        self._left = f" {' '.join(words.split())} "
        self._counted: Counter[str] | None = None

    def lacks(self, value: str) -> str:
        """Ticks the value off, and gives the first of its words that is not there. Ask for the longest first."""
        if self._counted is None:
            before, found, after = self._left.partition(f" {value} ")
            if found:
                self._left = f"{before} {after}"
                return ""
            self._counted, self._letters = Counter(_tokens(self._left)), "".join(_tokens(self._words))
        missing = ""
        for token in _tokens(_NOT_WORDS.sub(" ", value)):
            if self._counted.get(token):
                self._counted[token] -= 1
            elif token not in self._letters or (token.isdecimal() and len(token) < _LONG_NUMBER):
                # Otherwise it is there, but broken over two rows or two fonts, or run together with its neighbour.
                missing = missing or token
        return missing
