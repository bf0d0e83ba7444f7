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
from card_data.model.spelling import plain_key as plain_key

FORMAT = 1
# Below these, the keys are the user's own words and keep their spelling.
_USERS_OWN = frozenset({"fields", "columns", "defaults", "targets", "difficulties"})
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
        wanted = tuple(plain_key(key) if isinstance(key, str) else key for key in keys)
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
            keys, line = tuple(plain_key(key) if isinstance(key, str) else key for key in written), bisect(starts, at)
            for n in range(1, len(keys) + 1):
                lines.setdefault(keys[:n], line)
        return lines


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
        raise InputError(_syntax_problem(path, text, error)) from None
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
        if parent in _USERS_OWN:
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


_CAUSES = [
    (r"(^|[=\[,])\s*[“”‘’„]|=\s*\"[^\"]*[“”]\s*$", "It has curly quotes.", 'Type straight ones: "like this".'),
    (r"[\u00a0\u200b\u3000]", "It has an invisible or no-break space.", "Type the line again with plain spaces."),
    (r'"[^"]*\\', "A backslash in double quotes starts an escape.", "Use / in paths, or 'single quotes'."),
    (r"=\s*(?i:true|false|yes|no)\s*$", "TOML knows only true and false, in lower case.", "Write true or false."),
    (r"^```", "It is the fence round a pasted block of code.", "Remove it, and the one at the end."),
    (r"=\s*[−–]\d", "It has a typographic minus.", "Type a plain -."),
    (r"=\s*[-+]?\d+,\d+\s*$", "It has a decimal comma.", "Write a point, as in 2.5."),
    (r"^\s*[\w ]+:", "It has a colon where TOML wants =.", 'Write key = "value".'),
    (r"^\s*(//|;)", "TOML comments start with #.", "Start the line with #."),
    (r"=\s*(#.*)?$", "The value is missing.", 'Put one after the =, in quotes if it is text: "#b8322a".'),
    (r'=\s*"[^"]*$', "The closing quote is missing.", 'Add it. Text of several lines goes between """ and """.'),
    (r"=\s*[^\s\"'\[{]", "Text needs quotes.", 'Write key = "value".'),
]


def _syntax_problem(path: Path, text: str, error: tomli.TOMLDecodeError) -> Problem:
    lines = text.split("\n")
    line = lines[min(error.lineno, len(lines)) - 1][:2000]
    cause, fix = f"{error.msg} (column {error.colno}).", "Check the quotes, commas and brackets here."
    if "twice" in error.msg:
        fix = "Each card or fighter starts with double brackets, as in [[card]]; any other table appears once."
    elif "overwrite" in error.msg.lower():
        cause, fix = "This key is given twice.", "Remove one, or start a new [[card]] or [[fighter]] above it."
    else:
        cause, fix = next(((why, how) for pattern, why, how in _CAUSES if re.search(pattern, line)), (cause, fix))
    return Problem("syntax", f"This line is not valid TOML. {cause}", fix, str(path), error.lineno)
