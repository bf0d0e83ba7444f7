"""The words by which a list is understood, from `vocabulary.toml`."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli

from card_data.model.types import fold
from card_data.wording.markup import unstyled

# Ranks from here on are for words that are only likely to mean their key, and for headers that hold such a word.
LIKELY, COMPOUND = 100, 1000
_LONGEST_HEADER = 80
_JOINT = (
    r"_|^:(?=[a-z])|(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]$)|(?<=[A-Z][a-z])(?<!Mc)(?=[A-Z][a-z]{2})"
    r"|(?<=[a-z]{2})\.(?=[A-Za-z]{2})"
)
# The headers for the keys and any bare values of `{"Ash": {…}, "Birch": {…}}`.
KEY, VALUE = "(key)", "(value)"


class Meaning(NamedTuple):
    """A key that a header may mean. The lower the rank, the more telling the word."""

    key: str
    rank: int

    @property
    def is_sure(self) -> bool:
        return self.rank < LIKELY


def spaced(header: str) -> str:
    """A header as words to print: `castingTime` and `casting_time` gain their space."""
    return " ".join(re.sub(_JOINT, " ", header).split())


@lru_cache(maxsize=8192)
def words_of(header: str) -> tuple[str, ...]:
    return tuple(map(fold, re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]))))


@lru_cache(maxsize=8192)
def matched(header: str) -> str:
    """The form in which headers match."""
    return re.sub(r"\W+", "", fold(unstyled(header[:200])))


def _split(words: str) -> list[str]:
    return [word.strip() for word in words.split(",") if word.strip()]


def _forms(words: str) -> list[str]:
    return re.sub(r"[^\w,]+", "", fold(words)).strip(",").split(",") if words else []


class Vocabulary:
    def __init__(self) -> None:
        data = tomli.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
        self.sure: dict[str, str] = data["sure"]
        self._meanings: dict[str, list[Meaning]] = {}
        for key, words in self.sure.items():
            for rank, word in enumerate([matched(key), *_forms(words)]):
                self._meanings.setdefault(word, []).append(Meaning(key, rank))
        for key, languages in data["likely"].items():
            for words in languages.values():
                for rank, word in enumerate(_forms(words), LIKELY):
                    self._meanings.setdefault(word, []).append(Meaning(key, rank))
        self._lists = {name: _forms(words) for name, words in data["lists"].items()}
        self._sets = {name: frozenset(words) for name, words in self._lists.items()}
        self._padding = self._sets["padding"] | self._sets["of"] | self._sets["languages"]
        self._endings = tuple(self._lists["private_endings"])
        self.true, self.false, self.errors = (frozenset(_split(data["values"][k])) for k in ("true", "false", "errors"))
        self.ticks = self.true | self.false
        self._colors: dict[str, str] = {
            word: color for color, words in data["colors"].items() for word in _forms(words)
        }

    def meanings(self, header: str) -> list[Meaning]:
        """All that a header may mean."""
        if len(header) > _LONGEST_HEADER or is_set_aside(header):
            return []
        if whole := self._meanings.get(matched(header)):
            return whole
        words = words_of(re.sub(r"[(（\[].*", "", header))
        bare = "".join(word for word in words if word not in self._padding)
        known = self._meanings.get(bare) or self._meanings.get(bare.removesuffix("s"), [])
        found = [Meaning(key, COMPOUND + rank) for key, rank in known if len(bare) > 2]
        if not found and len(words) > 2 and words[1] in self._sets["of"] and words[0] in self._sets["names"]:
            return [Meaning("name", 2 * COMPOUND)]
        if not found and len(words) == 2 and words[1] == "name":
            return [Meaning("name", LIKELY - 1)]
        return found

    def meaning(self, header: str) -> str | None:
        """The key that a header most likely means, if any."""
        return next((key for key, _ in self.meanings(header) if len(header) > 1 or not header.isascii()), None)

    def is_in(self, name: str, word: str) -> bool:
        """Whether a word is in one of the vocabulary's lists."""
        return matched(word) in self._sets[name]

    def has_word(self, name: str, header: str) -> bool:
        """Whether any word of a header, without its number, is in one of the lists."""
        return any(word.rstrip("0123456789") in self._sets[name] for word in words_of(header))

    def hints(self, header: str) -> set[str]:
        """The keys that single words of a header stand for: "Main text" is likely to be some card's text."""
        words = [word.rstrip("0123456789") for word in words_of(header)] if not is_set_aside(header) else []
        return {key for word in words if len(word) > 1 for key, _ in self._meanings.get(word, [])}

    def is_count(self, header: str) -> bool:
        """Whether a header is a word for a count, with nothing but such as "in the deck" beside it."""
        beside = self._sets["in_deck"] | self._sets["padding"] | self._sets["of"]
        rest = [word for word in words_of(header) if word not in beside]
        return len(rest) == 1 and "count" in self.hints(rest[0])

    def rank_in(self, name: str, word: str) -> int:
        return self._lists[name].index(matched(word))

    def is_private(self, header: str) -> bool:
        header = header.removeprefix("# ")
        has_word = not self._sets["private_words"].isdisjoint(words_of(header))
        # A header may have no spaces, as textcolor has none.
        has_word = has_word or matched(header).endswith(self._endings)
        return has_word or header.startswith(("#", "№")) or self.is_in("private", header)

    def is_header(self, word: str) -> bool:
        """Whether lists often have a column of this name."""
        lists = ("languages", "kinds", "main", "minor", "private", "private_words")
        return bool(self.meaning(word)) or any(self.is_in(name, word) for name in lists)

    def color(self, word: str) -> str:
        return self._colors.get(matched(word), "")


def is_set_aside(header: str) -> bool:
    """Whether the user hid the column, or it is another card tool's own setting."""
    return header.startswith("_") or (header.startswith("@") and matched(header) != "count")


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
