"""Reads and checks how a kit looks: its templates, sheets, fonts and icons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from card_data.common import limits
from card_data.common.errors import Problem, suggest
from card_data.model.builtin import HOME
from card_data.model.cards import FileName
from card_data.model.design.sheets import Sheet
from card_data.model.design.templates import Family, Template
from card_data.model.kit import Kit
from card_data.model.places import KeyPath, Place, Table, merge, written_at
from card_data.model.types import Model
from card_data.reading.ready_made import Tables, stock_file, stock_names, stock_table
from card_data.reading.toml.validation import validate

_ALWAYS_MERGED = frozenset(
    {
        "classic",
        "classic-wide",
        "framed",
        "framed-wide",
        "plain",
        "prompt",
        "picture",
        "back",
        "back-square",
        "play",
        "play-wide",
        "reference",
    }
)
_KEPT = " (ready-made)"  # ends the name of a ready-made template that the kit has replaced
_CONTENT_KEYS = frozenset({"kind", "text", "art", "icon", "stats", "rows", "each", "header", "last"})


class _Library(Model):
    fonts: dict[str, Annotated[Family, BeforeValidator(lambda v: {"regular": v} if isinstance(v, str) else v)]] = Field(
        {}
    )
    icons: dict[str, FileName] = Field({})
    sheet: tuple[Sheet, ...] = ()


@dataclass(frozen=True)
class Design:
    """A kit's checked templates, sheets, fonts and icons. A faulty template is None."""

    kit: Kit
    tables: Mapping[str, Table]
    sheets: tuple[Sheet, ...]
    fonts: dict[str, Family]
    icons: dict[str, str]
    stock: frozenset[str]  # the names of the ready-made templates that the kit has not replaced
    _templates: dict[str, Template | None]

    def lineage(self, name: str) -> list[str]:
        """A template's name and those that it extends, nearest first, stopping short of a cycle."""
        names = [name]
        while len(names) <= limits.EXTENDS_DEPTH:
            parent = str(self.tables[names[-1]].get("extends", "")).strip().lower()
            if parent not in self.tables or parent in names:
                break
            names.append(parent)
        return names

    def place(self, name: str, keys: KeyPath) -> Place:
        """Where a key of a template was written."""
        places = []
        for each in self.lineage(name):
            written = each.removesuffix(_KEPT)
            layers = [] if each.endswith(_KEPT) else [*reversed(self.kit.layers)]
            if written in stock_names():
                layers.append(stock_file(written))
            places += [Place(layer, ("template", written)) for layer in layers]
        return written_at(places, keys) or places[0]

    def for_panel(self, name: str) -> str:
        """The template for a box's face or a title band. One of that name which the deck gives to cards is not it."""
        looks = (look for entry in self.kit.entries for look in (entry.card, entry.card.back) if look)
        if name + _KEPT in self.tables and any(look.template.lower() == name for look in looks):
            return name + _KEPT
        return name

    def is_stock(self, place: Place) -> bool:
        """Whether it is in a file that ships with the package."""
        return place.source.path.is_relative_to(HOME)

    def stock_ancestor(self, name: str) -> str:
        """The nearest built-in template that this one is, or extends. Empty if there is none."""
        own = {
            each for layer in self.kit.layers if layer.path.parent == HOME for each in layer.data.get("template", ())
        }
        stock = own | self.stock
        return next((each for each in self.lineage(name) if each in stock), "")

    def font_place(self, name: str) -> Place:
        """The `font` key that names a font, in the latest file that has one. Its file is found from there."""
        for layer in reversed(self.kit.layers):
            for keys, fonts in _font_keys(layer.data, ()):
                if name in fonts:
                    return Place(layer, keys)
        return self.kit.place(("deck", "font"))

    def template(self, name: str, problems: list[Problem]) -> Template | None:
        """The template with all that it inherits. Its faults are added to `problems` once."""
        if name not in self._templates:
            self._templates[name] = self._read(name, problems)
        return self._templates[name]

    def _read(self, name: str, problems: list[Problem]) -> Template | None:
        names = self.lineage(name)
        if parent := str(self.tables[names[-1]].get("extends", "")).strip().lower():
            place = self.place(names[-1], ("extends",))
            if parent in self.tables:
                message = f"Templates extend each other in a cycle, or past the limit of {limits.EXTENDS_DEPTH} deep."
                problems.append(place.problem("limit", message, "Remove one of the links."))
            else:
                problems.append(
                    place.problem("template", f'There is no template "{parent}".', suggest(parent, self.tables))
                )
            return None
        table = reduce(merge, (self.tables[each] for each in reversed(names)))
        # The wide form of a parent knows nothing of the child's boxes.
        table = table | {"landscape": self.tables[name].get("landscape", "")}
        return validate(Template, table, lambda keys, *fault: self.place(name, keys).problem(*fault), problems)


def read_design(kit: Kit, problems: list[Problem]) -> Design:
    """Check all that the kit says about its looks, adding every fault to `problems`."""
    parts: dict[str, Any] = {}
    for key in (key for key in _Library.model_fields if key in kit.tables):
        part = validate(_Library, {key: kit.tables[key]}, lambda keys, *f: kit.place(keys).problem(*f), problems)
        parts[key] = part and getattr(part, key)
    own = kit.tables.get("template", {})
    tables, stock = dict(own), set(stock_names())
    for name in sorted(stock & own.keys()):
        table = stock_table(name)
        if not _is_change(name, own[name]):
            tables[name + _KEPT] = table
            stock.remove(name)
            stock.add(name + _KEPT)
        elif str(own[name].get("extends")).strip().lower() == name:
            tables[name] = merge(table, own[name]) | {"extends": table.get("extends", "")}
        else:
            tables[name] = merge(table, own[name])
    sheets, fonts, icons = parts.get("sheet") or (), parts.get("fonts") or {}, parts.get("icons") or {}
    design = Design(kit, Tables(tables), sheets, fonts, icons, frozenset(stock), {})
    for name in own:
        design.template(name, problems)
    return design


def _is_change(name: str, own: Table) -> bool:
    """Whether a kit's table changes the ready-made template of its name, or is a template of its own.

    A deck may have had a "token" before there was a ready-made one, and must not gain that one's boxes.
    """
    if name in _ALWAYS_MERGED or str(own.get("extends", "")).strip().lower() == name:
        return True
    boxes = own.get("box", {})
    if "extends" in own or not isinstance(boxes, dict):
        return False
    return not any(isinstance(box, dict) and box.keys() & _CONTENT_KEYS for box in boxes.values())


def _font_keys(value: object, keys: KeyPath) -> Iterator[tuple[KeyPath, list[str]]]:
    """Every `font` key of the deck, a template or a sheet, with the names that it lists."""
    if keys[-1:] == ("font",) and isinstance(value, str | list):
        names = value.split(",") if isinstance(value, str) else value
        yield keys, [str(name).strip() for name in names]
    elif isinstance(value, dict | list) and keys != ("card",):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _font_keys(inner, (*keys, key))
