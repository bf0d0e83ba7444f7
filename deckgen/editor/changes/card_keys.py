"""A card's values by key, whether they are the keys of its `[[card]]` or the cells of its row.

A key is a card's own, one of its rules, `back.KEY`, `save.KEY` or `fields.NAME`.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import BaseModel

from card_data.common.errors import Mistake
from card_data.model.cards import Card, Look
from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry, Kit
from card_data.model.lists import ANSWER, BACK_NOTE, FIELD, PARAGRAPH, QUESTION, STAT, Column, Reading
from card_data.model.mechanics import SYSTEMS
from card_data.model.places import KeyPath, Table
from card_data.model.systems.turns.actions import Save
from card_data.model.types import field_key
from card_data.reading.lists.choices import deck_mentions
from card_data.reading.lists.colors import named_color
from card_data.reading.looks import look_fields, templates_named
from card_data.wording.fields import names_in
from card_data.wording.markup import unstyled
from deckgen.editor.changes import names
from deckgen.editor.changes.columns import add_column, give_role
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.fields import Field, as_words, check, first_of, key_field, kind_of, looked_up, roll_fields
from deckgen.editor.version import Row, Version
from deckgen.editor.wording import label_of, schema_of
from deckgen.layout.templates.own_stats import is_stat

_FROM_DECK = ("template", "text", "icon", "stats", "art_fit", "group")
_LINE = 40  # letters: a longer value is typed in a box of several lines


def keys_of(version: Version, entry: Entry) -> "TableKeys | RowKeys":
    row = version.row_of(entry)
    return RowKeys(version, entry, row) if row else TableKeys(version, entry)


def column_key(kit: Kit, reading: Reading, column: Column) -> str:
    """By its header rather than its place, which another program may change."""
    if column.role in Card.model_fields or column.role in mechanic_keys(kit.system):
        return column.role
    is_repeat = sum(each.label == column.label for each in reading.columns) > 1
    return f"fields.{column.label}{f' ({column.letters})' if is_repeat else ''}"


def _leaves_the_stat_row(kit: Kit, entry: Entry, name: str, words: str) -> bool:
    """Whether a value is too long for a field that is printed only because all its values are short."""
    key = field_key(name)
    if is_stat(key, [words]) or not is_stat(key, ["1"]) or not words or kit.system or entry.card.stats is not None:
        return False
    own = [{name: table for name, table in kit.tables.items() if name in ("template", "deck", "group")}]
    named = {*deck_mentions(own), *look_fields(templates_named(own)), *names_in(entry.card.text)}
    return not named & {key, f"fields.{key}"}


class TableKeys:
    """A card's own table, and those that it inherits from."""

    def __init__(self, version: Version, entry: Entry) -> None:
        self._entry, self._kit = entry, version.kit
        own = version.own_place(entry) or (entry.places[0] if self._kit.path.is_dir() else None)
        self._is_an_override = len(entry.places) > 1 or own is None
        self.own: Table = own.value if own else {}
        self.written: list[Table] = [place.value or {} for place in entry.places]
        self._inherited = [table for table in self.written if table is not self.own]
        self._inherited += [self._kit.tables.get("group", {}).get(name) for name in entry.groups]
        self._inherited.append({key: self._kit.tables.get("deck", {}).get(key) for key in _FROM_DECK})

    def _path(self, key: str) -> KeyPath:
        start, _, name = key.partition(".")
        if start == "fields":
            name = next((own for own in self._entry.card.fields if field_key(own) == field_key(name)), name)
        return (start, name) if name else (start,)

    def value(self, key: str) -> str:
        own = looked_up(self.own, keys := self._path(key))
        return as_words(first_of(self._inherited, keys) if own is None else own)

    def own_value(self, key: str) -> str:
        return as_words(looked_up(self.own, self._path(key)))

    def field(self, key: str) -> Field | None:
        keys, system = self._path(key), self._kit.system
        if keys[0] == "fields" and keys[1:]:
            return self._own_field(key, str(keys[1]))
        if keys[0] == "save" and "save" in mechanic_keys(system):
            return next((each for each in self.save_fields() if each.key == key), None)
        model: type[BaseModel] = Look if keys[0] == "back" else Card
        if system and key in mechanic_keys(system) and (key != "cost" or hasattr(self._entry.mechanics, "cost")):
            model = SYSTEMS[system].card
        if keys[-1] not in schema_of(model) or keys[-1] in ("fields", "back") or (keys[1:] and keys[0] != "back"):
            return None
        field, played = self._field(model, keys), getattr(self._entry.mechanics, key, None)
        if isinstance(played, bool):
            field.default = as_words(played)
        elif key == "spends" and played:
            field.value = ", ".join(f"{amount} {pool}" for pool, amount in played)
        elif key == "code" and self._is_an_override:
            field.write = None  # it is what ties the change to the card that is changed
        return field

    def save_fields(self) -> list[Field]:
        return roll_fields(Save, "Save", lambda key: self._field(Save, ("save", key)))

    def _field(self, model: type[BaseModel], keys: KeyPath) -> Field:
        own, inherited = looked_up(self.own, keys), first_of(self._inherited, keys)
        return key_field(model, keys, own, inherited, partial(self._put, keys))

    def _put(self, keys: KeyPath, draft: Draft, value: Any) -> None:
        if value is None and looked_up(self.own, keys) is None:
            return
        path, start = draft.card_table(self._entry)
        draft.put((*start, *keys), value, path)
        if value is None and keys[0] == "save" and draft.toml(path).get((*start, "save")) == {}:
            draft.put((*start, "save"), None, path)
        if keys == ("code",):
            names.follow_code(draft, self._entry.card.code, str(value or ""))

    def tidy(self, draft: Draft) -> None:
        """An override that says nothing but its code goes."""
        if len(self._entry.places) > 1 and self.own:
            path, start = draft.card_table(self._entry)
            if len(draft.toml(path).get(start)) == 1:
                draft.put(start, None, path)

    def _own_field(self, key: str, name: str) -> Field:
        keys = ("fields", name)
        own, inherited = looked_up(self.own, keys), first_of(self._inherited, keys)

        def write(draft: Draft, words: str | None) -> None:
            check(Card, {"fields": {name: words or ""}})
            is_whole = words is not None and type(own) is int and words.isascii() and words.isdecimal()
            self._put(keys, draft, int(words) if words and is_whole and words[0] != "0" else words)
            if _leaves_the_stat_row(self._kit, self._entry, name, words or ""):
                line = f"{{if {name}}}**{name[:1].upper()}{name[1:]}:** {{{name}}}"
                path, start = draft.card_table(self._entry)
                text = draft.toml(path).get((*start, "text")) or self._entry.card.text
                self._put(("text",), draft, f"{text}\n{line}".strip("\n"))

        value = as_words(inherited if own is None else own)
        kind = "long" if "\n" in value or len(value) > _LINE else "text"
        is_own = own is not None and inherited is not None
        return Field(
            key, name[:1].upper() + name[1:].replace("_", " "), kind, value, write, is_own=is_own, part=("field", name)
        )


class RowKeys:
    """A card's row. The list gains a column when one that it lacks is first given a value."""

    def __init__(self, version: Version, entry: Entry, row: Row) -> None:
        self._version, self._entry, self.row = version, entry, row
        self.columns = {column_key(version.kit, row.reading, each): each for each in row.reading.columns}

    def value(self, key: str) -> str:
        return unstyled(str(self.row.cell(self.columns[key].position))) if key in self.columns else ""

    own_value = value

    def field(self, key: str) -> Field | None:
        name = key.removeprefix("fields.")
        if column := self.columns.get(key):
            is_long = column.role in (PARAGRAPH, QUESTION, ANSWER, BACK_NOTE) or "\n" in self.value(key)
            is_long |= len(self.value(key)) > _LINE and kind_of(key) == "text"
            field = Field(
                key, column.label, "long" if is_long else kind_of(key), self.value(key), partial(self._put, column)
            )
            field.part = ("field", column.label) if name != key else None
        elif name != key or key in Card.model_fields or key in mechanic_keys(self._version.kit.system):
            field = Field(key, name if name != key else label_of(key), kind_of(key), "", partial(self._put_new, key))
            field.help = schema_of(Card).get(key, {}).get("description", "")
            field.default = "1" if key == "count" else ""
        else:
            return None
        return field

    def _put(self, column: Column, draft: Draft, words: str | None) -> None:
        words = (words or "").strip()
        if (
            words
            and column.role in ("color", "art_focus", "art_fit")
            and not (column.role == "color" and named_color(words))
        ):
            check(Card, {column.role: words})
        draft.csv(self.row.reading).put(self.row.line, column.position, words)
        if column.role == "code":
            names.follow_code(draft, self._entry.card.code, words)
        elif column.role == FIELD and _leaves_the_stat_row(draft.kit, self._entry, column.header, words):
            give_role(draft, self.row.reading, column, STAT)

    def _put_new(self, key: str, draft: Draft, words: str | None) -> None:
        if not (words and words.strip()):
            return
        name = key.removeprefix("fields.")
        header = name if name != key else label_of(key)
        idle = next((each for each in self.row.reading.columns if each.header.casefold() == header.casefold()), None)
        if idle and idle.reason not in ("empty", "no files") and any(self._cells(idle)):
            raise Mistake(f'The list has a column "{idle.header}" already.', "Choose what it is under Columns.")
        if idle:
            give_role(draft, self.row.reading, idle, key)
        column = idle or add_column(draft, self.row.reading, header, STAT if name != key else key)
        self._put(column._replace(role=key), draft, words)

    def _cells(self, column: Column) -> Iterator[str]:
        rows = filter(None, map(self._version.row_of, self._version.kit.entries))
        return (
            row.cell(column.position) for row in rows if row.reading == self.row.reading and column.role != "unused"
        )
