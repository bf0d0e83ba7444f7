"""Reads a plain, correct command line without the option parser, which takes a tenth of a small build to import."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deckgen.cli.flags import REQUIRED, Command, Parameter, parameters_of

_EXPANDED = frozenset("*?[~$%")  # on Windows, the parser does a shell's work on these
_LISTS = (list[str] | None, list[Path] | None)
_PATHS = (Path, Path | None, list[Path] | None)
_NUMBERS = (int, int | None)


def read_plainly(command: Command, words: Sequence[str]) -> dict[str, Any] | None:
    """The command's arguments, just as the parser would give them. None for anything else, such as a mistake."""
    if not all(words) or not _EXPANDED.isdisjoint("".join(words)):
        return None
    parameters = parameters_of(command)
    options = {flag: parameter for parameter in parameters for flag in parameter.flags}
    places = [parameter for parameter in parameters if not parameter.flags]
    values, rest = {parameter.name: parameter.default for parameter in parameters}, iter(words)
    for word in rest:
        if word in options and options[word].type is bool:
            values[options[word].name] = True
        elif word in options:
            if not _put(values, options[word], next(rest, "")):
                return None
        elif word.startswith("-") or not places:
            return None
        else:
            _put(values, places[0] if places[0].type in _LISTS else places.pop(0), word)
    return None if REQUIRED in values.values() else values


def _put(values: dict[str, Any], parameter: Parameter, word: str) -> bool:
    value: object = word
    if not word:
        return False
    if parameter.type in _NUMBERS:
        if not (word.isascii() and word.isdecimal()) or len(word) > 9:
            return False
        value = int(word)
    elif parameter.type in _PATHS:
        value = Path(word)
    values[parameter.name] = [*(values[parameter.name] or ()), value] if parameter.type in _LISTS else value
    return True
