"""A TOML file as people type it, with the line of every key."""

import re
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import tomli

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.text import Text, read_text
from card_data.model.places import KeyPath, Table
from card_data.model.spelling import plain_key
from card_data.reading.toml.syntax import syntax_problem

FORMAT = 1
# Below these, the keys are the user's own words and keep their spelling.
_USERS_OWN = frozenset({"fields", "columns", "defaults", "targets", "difficulties", "items"})
# Directly below these, the keys are names that the user chose: `[group.cards]` is no misspelt `card`.
_NAMED = frozenset({"group", "template", "box", "fonts", "icons", "condition", "conditions", "classes"})


@dataclass(frozen=True)
class Document:
    """A parsed file. Keys in `data` are in lower case, with `_` for `-` and one spelling of each word."""

    path: Path
    text: str
    data: Table
    warnings: tuple[Problem, ...] = ()

    def line(self, keys: KeyPath) -> int | None:
        """The line of a key, or else of the nearest table around it."""
        wanted = _plain(keys)
        return next((self._lines[wanted[:n]] for n in range(len(wanted), 0, -1) if wanted[:n] in self._lines), None)

    def problem(self, keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        """A problem at a key."""
        return Problem(kind, message, fix, str(self.path), self.line(keys))

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        from card_data.reading.toml.spans import key_places  # only a faulty file needs its many patterns

        lines: dict[KeyPath, int] = {}
        starts = [0, *(found.end() for found in re.finditer("\n", self.text))]
        for written, at in key_places(self.text):
            keys, line = _plain(written), bisect(starts, at)
            for n in range(1, len(keys) + 1):
                lines.setdefault(keys[:n], line)
        return lines


def _plain(keys: KeyPath) -> KeyPath:
    return tuple(plain_key(key) if isinstance(key, str) else key for key in keys)


_remembered = lru_cache(maxsize=2)(tomli.loads)


def parsed(text: str) -> Table:
    """Not to be changed: the editor parses what it is about to save, and reads the same text back at once."""
    return _remembered(text) if len(text) <= 2**20 else tomli.loads(text)


def read_toml(path: Path) -> Document:
    """Read a deck, kit or roster. Raises `InputError` with the line and the cause."""
    return _document(path, read_text(path))


def read_own_toml(path: Path) -> Document:
    """Likewise, for a file that ships with the package."""
    return _document(path, Text(path.read_text("utf-8")))


def _document(path: Path, read: Text) -> Document:
    text = read.text
    if text.count("[[card") > limits.CARDS:  # reading them all would take seconds
        raise too_many_cards(path)
    try:
        data = parsed(text)
    except tomli.TOMLDecodeError as error:
        raise InputError(syntax_problem(path, text, error)) from None
    except RecursionError:
        raise InputError(_too_deep(path)) from None
    except ValueError:
        raise InputError(Problem("limit", "A number is past the limit of digits.", "Shorten it.", str(path))) from None
    document = Document(path, text, {}, tuple(read.warnings(path)))
    document.data.update(_tidy(data, (), document, {}))
    version = document.data.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        message = f"The file says format {version}, and this release reads format {FORMAT}."
        raise InputError(document.problem(("format",), "format", message, "Upgrade throwdown-kit."))
    return document


def too_many_cards(path: Path) -> InputError:
    return InputError(
        Problem("limit", f"The deck is past the limit of {limits.CARDS:,} cards.", "Split it.", str(path))
    )


def _too_deep(path: Path) -> Problem:
    return Problem("limit", f"Tables and lists nest past the limit of {limits.NESTING}.", "Flatten them.", str(path))


def _tidy(value: Any, keys: KeyPath, document: Document, spelt: dict[str, str]) -> Any:
    if len(keys) > limits.NESTING:
        raise InputError(_too_deep(document.path))
    if type(value) is list:
        return [
            _tidy(item, (*keys, index), document, spelt) if type(item) in (dict, list) else item
            for index, item in enumerate(value)
        ]
    parent = keys[-1] if keys else ""
    table: Table = {}
    for written, item in value.items():
        if parent in _USERS_OWN or keys in (("rows", "labels"), ("rows", "legend")):
            key = written
        elif parent in _NAMED:
            key = written.lower()
        else:
            key = spelt.get(written) or spelt.setdefault(written, plain_key(written))
        if key in table:
            message = f'"{written}" is the same key as "{next(k for k in value if plain_key(k) == plain_key(key))}".'
            raise InputError(document.problem((*keys, key), "syntax", message, "Use one spelling, once."))
        table[key] = _tidy(item, (*keys, key), document, spelt) if type(item) in (dict, list) else item
    return table
