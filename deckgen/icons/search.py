"""Finds icons' names by a word: as it is spelt, by what players mean by it, and through a typing slip."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

import tomli

_MOST_SUGGESTED = 3
_LONGEST = 60
_DULL = frozenset({"outline", "off", "box", "circle", "variant", "alert", "plus", "minus", "remove", "check"})


@cache
def _related() -> dict[str, list[str]]:
    """The packs have no tags, so these are our own."""
    table = tomli.loads(Path(__file__).with_name("related.toml").read_text("utf-8"))
    return {word: meant.split() for words, meant in table.items() for word in words.split()}


@lru_cache(maxsize=4)
def _by_word(names: tuple[str, ...]) -> dict[str, list[str]]:
    """The names that hold each word, the plainest first."""
    index: dict[str, list[str]] = {}
    for name in sorted(names, key=_plainness):
        for word in dict.fromkeys(_words(name)):
            index.setdefault(word, []).append(name)
    return index


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _plainness(name: str) -> tuple[bool, int]:
    words = _words(name.rpartition("/")[2])
    return not _DULL.isdisjoint(words[1:]), len(words)


def _forms(word: str) -> list[str]:
    """The word, then its singular or plural."""
    singulars = [word.removesuffix(end) + stem for end, stem in (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))]
    return list(dict.fromkeys([word, *singulars, f"{word}s"]))


def _holding(word: str, names: tuple[str, ...]) -> list[str]:
    index, known = _by_word(names), set(names)
    found = sorted((name for form in _forms(word) for name in index.get(form, ())), key=_plainness)
    related = [name for form in _forms(word) for name in _related().get(form, ()) if name in known]
    alone = [name for name in found if _plainness(name) == (False, 1)]
    stems = [form for form in _forms(word) if len(form) > 3 and (form == word or form in index)]
    inside = [name for stem in stems for other in index if stem in other for name in index[other]]
    return list(dict.fromkeys([*alone, *related, *found, *inside]))


def _respelt(word: str, names: tuple[str, ...], cutoff: float) -> list[str]:
    """A slip seldom changes both ends of a word, so only a few words are compared with it."""
    words = (*_by_word(names), *_related())
    near = [each for each in words if abs(len(each) - len(word)) < 3 and (each[0] == word[0] or each[-1] == word[-1])]
    swapped = [each for each in near if sorted(each) == sorted(word) and sum(map(str.__ne__, each, word)) == 2]
    return swapped + get_close_matches(word, near, n=_MOST_SUGGESTED, cutoff=cutoff)


def search(text: str, names: Sequence[str]) -> list[str]:
    """The names that answer to every word of the text, the best first."""
    names, found = tuple(names), None
    for word in _words(text[:_LONGEST]):
        holding = _holding(word, names)
        if not holding:
            holding = [name for other in _respelt(word, names, 0.75)[:1] for name in _holding(other, names)]
        if found is None:
            found = holding
        else:
            wanted = set(holding)
            found = [name for name in found if name in wanted]
    return found or []


def likeliest(name: str, names: tuple[str, ...]) -> list[str]:
    """The few names that an unknown one may have been meant for."""
    words = _words(name[:_LONGEST].rpartition("/")[2])
    found = search(name, names) or search(" ".join(words), names)
    found = [each for each in found if "/" not in each or each.rpartition("/")[2] not in found]
    if not found:
        found = [each for word in sorted(words, key=len, reverse=True)[:2] for each in search(word, names)[:2]]
    return list(dict.fromkeys(found))[:_MOST_SUGGESTED]
