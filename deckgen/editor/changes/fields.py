"""One thing on the page that can be typed in or chosen, and how its words become a value of a key."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pydantic import BaseModel

from card_data.common.errors import Mistake, Problem
from card_data.model.places import KeyPath, Table
from card_data.reading.toml.validation import validate
from deckgen.editor.changes.draft import Draft, spelt_out
from deckgen.editor.version import Version
from deckgen.editor.wording import help_of, label_of, schema_of

Json = dict[str, Any]
_KINDS = dict.fromkeys(("color", "fill", "stroke", "text_stroke"), "color")
_KINDS |= {"text": "long", "flavor": "long", "credits": "long", "art": "art", "icon": "icon", "art_focus": "focus"}
_TEXTUAL = ("text", "long", "color", "art", "icon")


@dataclass
class Field:
    """`value` is in force, and `is_own` if it overrides another. `write` takes None to go back to that other.

    A field with no `write` can only be read. `hints` are values to offer, where others will do too.
    One that is a `part`, such as a stat, has that part's kind and name, and can be renamed or removed.
    """

    key: str
    label: str
    kind: str
    value: str
    write: Callable[[Draft, str | None], None] | None
    help: str = ""
    choices: list[tuple[str, str]] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    is_own: bool = False
    default: str = ""
    part: tuple[str, str] | None = None

    def as_json(self) -> Json:
        shown = {key: value for key, value in vars(self).items() if key not in ("write", "is_own")}
        return shown | {
            "help": help_of(self.key.rpartition(".")[2], self.help),
            "own": self.is_own,
            "locked": self.write is None,
        }


@dataclass
class Section:
    """One that is not `is_open` is folded away at first."""

    title: str
    fields: list[Field]
    is_open: bool = True
    note: str = ""

    def as_json(self) -> Json:
        fields = [each.as_json() for each in self.fields]
        return {"title": self.title, "open": self.is_open, "note": self.note, "fields": fields}


def kind_of(key: str) -> str:
    return _KINDS.get(key, "text")


def _form(spec: Json) -> Json:
    """The first of a key's forms."""
    return _form(spec["anyOf"][0]) if spec.get("anyOf") else spec


def is_table(spec: Json) -> bool:
    return "$ref" in _form(spec) or _form(spec).get("type") == "object"


def looked_up(table: Any, keys: KeyPath) -> Any:
    """None if it is not there."""
    for key in keys:
        if isinstance(key, int):
            table = next(iter(([table] if isinstance(table, dict) else table or ())[key:]), None)
        else:
            table = spelt_out(key, table.get(key)) if isinstance(table, dict) else None
    return table


def first_of(tables: Iterable[Any], keys: KeyPath) -> Any:
    return next((value for table in tables if (value := looked_up(table, keys)) is not None), None)


def as_words(value: Any) -> str:
    """A table's rows are lines, with a bar between cells."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list) and any(isinstance(item, list) for item in value):
        return "\n".join(" | ".join(map(as_words, row)) if isinstance(row, list) else as_words(row) for row in value)
    if isinstance(value, list):
        return ", ".join(map(as_words, value))
    if isinstance(value, dict):
        return str(value.get("label", ""))
    return "" if value is None else str(value)


def _as_value(words: str, form: Json, old: Any) -> Any:
    kinds = form.get("type", "string")
    if kinds == "array":
        return _as_list(words, form, old)
    if kinds == "boolean":
        return {"true": True, "false": False}.get(words, words)
    is_number = kinds in ("integer", "number") or kinds == ["string", "number"] or type(old) in (int, float)
    if is_number and re.fullmatch(r"-?(0|[1-9][0-9]{0,9})(\.[0-9]{0,9}[1-9])?", number := words.strip()):
        return float(number) if "." in number else int(number)
    return words


def _as_list(words: str, form: Json, old: Any) -> list[Any]:
    items = _form(form.get("items", {}))
    if items.get("type") == "array":
        return [[cell.strip() for cell in line.split("|")] for line in words.split("\n") if line.strip()]
    known = {as_words(item): item for item in old} if isinstance(old, list) else {}
    parts = filter(None, map(str.strip, re.split(r",(?![^(]*\))", words)))  # not inside a formula's brackets
    return [known.get(part) or _as_value(part, items, None) for part in parts]


def check(model: type[BaseModel], table: Table, keys: KeyPath = ()) -> None:
    """Raises `Mistake` for what is wrong with the table as a whole, or at `keys`."""
    problems: list[tuple[KeyPath, Problem]] = []

    def blame(at: KeyPath, kind: str, message: str, fix: str) -> Problem:
        problems.append((at, Problem(kind, message, fix)))
        return problems[-1][1]

    validate(model, table, blame, [])
    for at, problem in problems:
        if problem.kind != "missing-key" and at[: len(keys)] == keys[: len(at)]:
            raise Mistake(problem.message, problem.fix)


def key_field(
    model: type[BaseModel], keys: KeyPath, own: Any, inherited: Any, put: Callable[[Draft, Any], None]
) -> Field:
    """The last of `keys`, which is one of the model's. `put` is given its checked value, or None to remove it."""
    name = str(keys[-1])
    spec = schema_of(model)[name]
    form, kind, current = _form(spec), kind_of(name), inherited if own is None else own
    if form.get("type") == "boolean":
        kind = "switch"
    elif "enum" in form:
        kind = "choice"
    elif form.get("type") in ("integer", "number"):
        kind = "number"
    elif _form(form.get("items", {})).get("type") == "array":
        kind = "long"

    def write(draft: Draft, words: str | None) -> None:
        is_blank = words is not None and not words.strip()
        can_be_blank = form.get("type") == "array" or (kind in _TEXTUAL and form.get("type") != ["string", "number"])
        if words is None or words == as_words(inherited) or (is_blank and not (inherited and can_be_blank)):
            put(draft, None)
            return
        value = _as_value(words, form, current)
        check(model, {name: value}, (name,))
        put(draft, value)

    made = Field(".".join(map(str, keys)), label_of(name), kind, as_words(current), write)
    made.help, made.is_own = spec.get("description", ""), own is not None and inherited is not None
    made.choices = [(choice, label_of(choice)) for choice in form.get("enum", ()) if choice]
    made.value = made.value.lower() if kind == "choice" else made.value
    with suppress(KeyError):
        usual = model.model_fields[name].default
        if isinstance(usual, str | int) or (kind == "number" and isinstance(usual, float)) or name == "size":
            made.default = f"{usual:g}" if isinstance(usual, float) else as_words(usual)
    return made


def own_and_inherited(version: Version, keys: KeyPath) -> tuple[Any, Any]:
    """A key's value in the deck's own file, and in those that it extends."""
    layers = [layer.data for layer in version.kit.layers]
    own: Table = {} if version.deck_file is None and version.kit.system else layers.pop()
    return looked_up(own, keys), first_of(reversed(layers), keys)


def deck_field(version: Version, model: type[BaseModel], keys: KeyPath) -> Field:
    """One whose `keys` start at the top of the deck's file."""
    return key_field(model, keys, *own_and_inherited(version, keys), partial(_put, keys))


def _put(keys: KeyPath, draft: Draft, value: Any) -> None:
    draft.put(keys, value)


def roll_fields(model: type[BaseModel], title: str, made: Callable[[str], Field]) -> list[Field]:
    """Of a save. It exists by what it `needs`, so that comes first, and clearing it clears the rest."""
    fields = {key: made(key) for key in sorted(schema_of(model), key=lambda key: key != "needs")}
    writes = [each.write for each in fields.values() if each.write]

    def write(draft: Draft, words: str | None) -> None:
        for each in writes[:1] if words and words.strip() else writes:
            each(draft, words if each is writes[0] else None)

    def too_soon(own: Callable[[Draft, str | None], None], draft: Draft, words: str | None) -> None:
        if words and words.strip():
            raise Mistake(f'Fill in "{title}: needs" first.')
        own(draft, words)

    for key, each in fields.items():
        each.label = f"{title}: {key}"
        if each.write and not fields["needs"].value:
            each.write = partial(too_soon, each.write)
    fields["needs"].write = write
    return list(fields.values())


def as_choice(field: Field, names: Iterable[str]) -> Field:
    field.kind, field.choices = "choice", [(name, name) for name in names]
    field.value = next((name for name, _ in field.choices if name.casefold() == field.value.casefold()), field.value)
    return field
