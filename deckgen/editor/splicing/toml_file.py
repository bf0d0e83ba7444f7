"""Sets, removes and moves the keys and tables of a TOML file. Each splice is parsed before it is believed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import Any

import tomli

from card_data.common.errors import Mistake
from card_data.model.places import KeyPath, Table, value_at
from card_data.model.spelling import plain_key
from card_data.reading.toml.document import parsed
from card_data.reading.toml.spans import sections_of
from deckgen.editor.splicing import toml_splices as splices
from deckgen.editor.splicing.encoded import decoded, ends_a_line, newline_of


def _parsed(text: str) -> Table:
    return parsed(text.replace("\r\n", "\n").replace("\r", "\n"))


class TomlFile:
    """Keys are given as the loader spells them, and match however the file does. Methods raise `Mistake`.

    The keys of cards that are put or dropped wait, and are spliced together before anything else is done.
    """

    def __init__(self, data: bytes) -> None:
        self._file = decoded(data)
        self._text = self._file.text
        self._data = _parsed(self._text)
        self._waiting: dict[int, list[tuple[KeyPath, Any]]] = {}

    @property
    def text(self) -> str:
        self._settle()
        return self._text

    def as_bytes(self) -> bytes:
        return self._file.holding(self.text)

    def get(self, keys: KeyPath) -> Any:
        """None if it is not there."""
        keys = self._settled(keys)
        return value_at(self._data, keys)

    def put(self, keys: KeyPath, value: Any) -> None:
        """A value of None removes a key, a table or an item of an array."""
        if keys[0] == "card" and len(keys) > 2 and isinstance(keys[1], int):
            self._waiting.setdefault(keys[1], []).append((keys, value))
        else:
            self._put(self._settled(keys), value)

    def _differs(self, keys: KeyPath, value: Any) -> bool:
        old = value_at(self._data, keys)
        return type(old) is not type(value) or old != value

    def _put(self, keys: KeyPath, value: Any) -> None:
        if self._differs(keys, value):
            texts = splices.changing(self._text, sections_of(self._text), keys, value)
            self._take(texts, _with_value(self._data, keys, value))

    def _settle(self) -> None:
        """One key of each card at a time, the last card first, which leaves the others where they were."""
        waiting, self._waiting = self._waiting, {}
        for turn in zip_longest(*(waiting[card] for card in sorted(waiting, reverse=True))):
            changes = [(self._spelt(keys), value) for keys, value in filter(None, turn)]
            if len(changes := [change for change in changes if self._differs(*change)]) > 1:
                text, sections, wanted = self._text, sections_of(self._text), self._data
                for keys, value in changes:
                    text = next(splices.changing(text, sections, keys, value, once=True))
                    wanted = _with_value(wanted, keys, value)
                with suppress(Mistake):
                    self._take([text], wanted)
            for change in changes:
                self._put(*change)

    def _settled(self, keys: KeyPath) -> KeyPath:
        self._settle()
        return self._spelt(keys)

    def rename(self, paths: Iterable[KeyPath], new: str) -> None:
        """Each keeps its place, its value and its comments."""
        spelt = [keys for keys in map(self._settled, paths) if value_at(self._data, keys) is not None]
        wanted = self._data
        for keys in spelt:
            wanted = _changed(wanted, keys[:-1], partial(_renamed, keys[-1], new))
        if spelt:
            self._take([splices.with_keys_renamed(self._text, sections_of(self._text), set(spelt), new)], wanted)

    def add_items(self, array: KeyPath, position: int, tables: Sequence[Table]) -> None:
        """New `[[array]]` tables."""
        keys = self._listed(array)
        text = splices.with_new_items(self._text, sections_of(self._text), keys, position, tables)
        self._take([text], _changed(self._data, keys, lambda items: _inserted(items or [], position, *tables)))

    def copy_item(self, array: KeyPath, position: int) -> None:
        """The copy follows its original."""
        self._repeat(self._listed(array), position, position + 1, with_comment=False)

    def move_item(self, array: KeyPath, position: int, before: int) -> None:
        """Its comments go with it."""
        keys = self._listed(array)
        if before not in (position, position + 1):
            self._repeat(keys, position, before, with_comment=True)
            self._put((*keys, position + 1 if before < position else position), None)

    def _repeat(self, keys: KeyPath, position: int, before: int, with_comment: bool) -> None:
        text = splices.with_item_again(self._text, sections_of(self._text), keys, position, before, with_comment)
        self._take([text], _changed(self._data, keys, lambda items: _inserted(items, before, items[position])))

    def _listed(self, array: KeyPath) -> KeyPath:
        """A lone `[card]` becomes the first `[[card]]`."""
        keys = self._settled(array)
        if isinstance(value_at(self._data, keys), dict):
            text = splices.as_array(self._text, sections_of(self._text), keys)
            self._take([text], _changed(self._data, keys, lambda table: [table]))
        return keys

    def _spelt(self, keys: KeyPath) -> KeyPath:
        spelt: KeyPath = ()
        for key in keys:
            table = value_at(self._data, spelt)
            if isinstance(table, dict) and key == 0:  # a lone [sheet] is the first [[sheet]]
                continue
            if isinstance(table, dict) and isinstance(key, str) and key not in table:
                key = next((own for fold in _FOLDS for own in table if fold(own) == key), key)
            spelt += (key,)
        return spelt

    def _take(self, texts: Iterable[str], wanted: Table) -> None:
        for text in self._encodable(texts):
            with suppress(tomli.TOMLDecodeError):
                data = _parsed(text)
                if data == wanted or _pruned(data) == _pruned(wanted):
                    self._text, self._data = text, data
                    return
        raise Mistake("This cannot be changed without rewriting more of the file.", "Change it in a text editor.")

    def _encodable(self, texts: Iterable[str]) -> Iterator[str]:
        """A character that the file's encoding lacks is written as an escape. An open last line stays open."""
        for text in texts:
            if not ends_a_line(self._text):
                text = text.removesuffix(newline_of(self._text))
            yield text if self._file.encoding == "utf-8" else re.sub(r"[^\x00-\x7f]", self._escaped_if_foreign, text)

    def _escaped_if_foreign(self, found: re.Match[str]) -> str:
        if self._file.can_hold(found[0]):
            return found[0]
        code = ord(found[0])
        return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def _composed(key: str) -> str:
    return unicodedata.normalize("NFC", key)


_FOLDS: tuple[Callable[[str], str], ...] = (_composed, lambda key: _composed(key).lower(), plain_key)


def _changed(node: Any, keys: KeyPath, change: Callable[[Any], Any]) -> Any:
    """A copy, with the value at `keys` changed. One that becomes None is removed."""
    if not keys:
        return change(node)
    if not isinstance(node, dict | list | None):
        raise Mistake(f'The file has a plain value where the table for "{keys[0]}" belongs.', "Remove that line.")
    copy: Any = node.copy() if node is not None else {}
    copy[keys[0]] = _changed(value_at(copy, keys[:1]), keys[1:], change)
    if copy[keys[0]] is None:
        del copy[keys[0]]
    return copy


def _with_value(table: Table, keys: KeyPath, value: Any) -> Any:
    return _changed(table, keys, lambda _: value)


def _renamed(old: str | int, new: str, table: Table) -> Table:
    return {new if key == old else key: value for key, value in table.items()}


def _inserted(items: list[Any], position: int, *more: Any) -> list[Any]:
    return [*items[:position], *more, *items[position:]]


def _pruned(node: Any) -> Any:
    """Without empty tables and arrays, which come and go with their last member."""
    if isinstance(node, list):
        return list(map(_pruned, node))
    if isinstance(node, dict):
        return {key: item for key, item in zip(node, map(_pruned, node.values()), strict=True) if item not in ({}, [])}
    return node
