"""Where each value of a kit was written, and how the tables of several files merge."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from card_data.common.errors import Problem

Table = dict[str, Any]
KeyPath = tuple[str | int, ...]


class Source(Protocol):
    """A TOML file or a spreadsheet."""

    @property
    def path(self) -> Path: ...
    @property
    def data(self) -> Table: ...
    def line(self, keys: KeyPath) -> int | None: ...


class Place(NamedTuple):
    """A table or a value in a file."""

    source: Source
    keys: KeyPath

    @property
    def value(self) -> Any:
        return value_at(self.source.data, self.keys)

    def problem(self, kind: str, message: str, fix: str, card: str | None = None) -> Problem:
        return Problem(kind, message, fix, str(self.source.path), self.source.line(self.keys), card)

    def warning(self, kind: str, message: str, fix: str, card: str | None = None) -> Problem:
        return Problem(kind, message, fix, str(self.source.path), self.source.line(self.keys), card, "warning")


def value_at(node: Any, keys: KeyPath) -> Any:
    """None if it is not there."""
    for key in keys:
        if isinstance(node, dict):
            node = node.get(key)
        elif isinstance(node, list) and isinstance(key, int) and key < len(node):
            node = node[key]
        else:
            return None
    return node


def written_at(places: Iterable[Place], keys: KeyPath) -> Place | None:
    """Of the tables that were merged, most specific first, the one that holds the most of `keys`."""
    best, depth = None, -1
    for source, start in places:
        node: Any = source.data
        found = -len(start)
        for key in (*start, *keys):
            try:
                node = node[key]
            except (KeyError, IndexError, TypeError):
                break
            found += 1
        if found > depth:
            best, depth = Place(source, (*start, *keys)), found
    return best


def merge(base: Table, top: Table) -> Table:
    """Tables merge; everything else, lists included, is replaced."""
    merged = base | top
    for key in base.keys() & top.keys():
        if type(base[key]) is dict and type(top[key]) is dict:
            merged[key] = merge(base[key], top[key])
    return merged
