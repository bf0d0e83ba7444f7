"""Sets, removes and moves the keys and tables of a TOML file. Each splice is parsed before it is believed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import tomli

from card_data.common.errors import Mistake
from card_data.model.places import KeyPath, Table
from card_data.reading.toml.document import parsed, plain_key
from card_data.reading.toml.spans import sections_of
from deckgen.editor.splicing import toml_splices as splices
from deckgen.editor.splicing.encoded import decoded, newline_of, with_plain_newlines


def _parsed(text: str) -> Table:
    return parsed(with_plain_newlines(text))


class TomlFile:
    """Keys are given as the loader spells them, and match however the file does. Methods raise `Mistake`."""

    def __init__(self, data: bytes) -> None:
        self._file = decoded(data)
        self.text = self._file.text
        self._data = _parsed(self.text)

    def as_bytes(self) -> bytes:
        return self._file.holding(self.text)

    def get(self, keys: KeyPath) -> Any:
        """None if it is not there."""
        return value_at(self._data, self._spelt(keys))

    def put(self, keys: KeyPath, value: Any) -> None:
        keys = self._spelt(keys)
        old = value_at(self._data, keys)
        if type(old) is not type(value) or old != value:
            texts = splices.putting(self.text, sections_of(self.text), keys, value)
            self._take(texts, _changed(self._data, keys, lambda _: value))

    def drop(self, keys: KeyPath) -> None:
        """Remove a key, a table or an item of an array."""
        keys = self._spelt(keys)
        if value_at(self._data, keys) is not None:
            text = splices.without(self.text, sections_of(self.text), keys)
            self._take([text], _changed(self._data, keys, lambda _: None))

    def add_item(self, array: str, position: int, table: Table) -> None:
        """A new `[[array]]`."""
        keys = self._listed(array)
        text = splices.with_new_item(self.text, sections_of(self.text), keys, position, table)
        self._take([text], _changed(self._data, keys, lambda items: _inserted(items or [], position, table)))

    def copy_item(self, array: str, position: int) -> None:
        """The copy follows its original."""
        keys = self._listed(array)
        self._repeat(keys, position, position + 1, with_comment=False)

    def move_item(self, array: str, position: int, before: int) -> None:
        """Its comments go with it."""
        keys = self._listed(array)
        if before not in (position, position + 1):
            self._repeat(keys, position, before, with_comment=True)
            self.drop((*keys, position + 1 if before < position else position))

    def _repeat(self, keys: KeyPath, position: int, before: int, with_comment: bool) -> None:
        text = splices.with_item_again(self.text, sections_of(self.text), keys, position, before, with_comment)
        self._take([text], _changed(self._data, keys, lambda items: _inserted(items, before, items[position])))

    def _listed(self, array: str) -> KeyPath:
        """A lone `[card]` becomes the first `[[card]]`."""
        keys = self._spelt((array,))
        if isinstance(value_at(self._data, keys), dict):
            text = splices.as_array(self.text, sections_of(self.text), keys)
            self._take([text], _changed(self._data, keys, lambda table: [table]))
        return keys

    def _spelt(self, keys: KeyPath) -> KeyPath:
        spelt: KeyPath = ()
        for key in keys:
            table = value_at(self._data, spelt)
            if isinstance(table, dict) and isinstance(key, str) and key not in table:
                key = next((own for fold in _FOLDS for own in table if fold(own) == key), key)
            spelt += (key,)
        return spelt

    def _take(self, texts: Iterable[str], wanted: Table) -> None:
        for text in self._encodable(texts):
            with suppress(tomli.TOMLDecodeError):
                data = _parsed(text)
                if data == wanted or _pruned(data) == _pruned(wanted):
                    self.text, self._data = text, data
                    return
        raise Mistake("This cannot be changed without rewriting more of the file.", "Change it in a text editor.")

    def _encodable(self, texts: Iterable[str]) -> Iterator[str]:
        """A character that the file's encoding lacks is written as an escape. An open last line stays open."""
        for text in texts:
            if self.text and self.text[-1] not in "\r\n":
                text = text.removesuffix(newline_of(self.text))
            yield text if self._file.encoding == "utf-8" else re.sub(r"[^\x00-\x7f]", self._escaped_if_foreign, text)

    def _escaped_if_foreign(self, found: re.Match[str]) -> str:
        if self._file.can_hold(found[0]):
            return found[0]
        code = ord(found[0])
        return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def _composed(key: str) -> str:
    return unicodedata.normalize("NFC", key)


_FOLDS: tuple[Callable[[str], str], ...] = (_composed, lambda key: _composed(key).lower(), plain_key)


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


def _inserted(items: list[Any], position: int, item: Any) -> list[Any]:
    return [*items[:position], item, *items[position:]]


def _pruned(node: Any) -> Any:
    """Without empty tables and arrays, which come and go with their last member."""
    if isinstance(node, list):
        return list(map(_pruned, node))
    if isinstance(node, dict):
        return {key: item for key, item in zip(node, map(_pruned, node.values()), strict=True) if item not in ({}, [])}
    return node
