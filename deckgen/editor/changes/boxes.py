"""Changes a template's boxes. Whatever is inherited stays as it is, and the deck's own file overrides it."""

from dataclasses import replace
from functools import partial, reduce
from itertools import count, pairwise
from typing import Any

from card_data.common.errors import Mistake, Problem
from card_data.model.cards import Card
from card_data.model.design.templates import Box
from card_data.model.kit import Kit
from card_data.model.places import Table, merge, value_at
from card_data.model.units import MM, Length
from card_data.reading.design import Design, read_design
from card_data.reading.toml.validation import validate
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.fields import Field, Section, check, key_field, looked_up
from deckgen.editor.version import Gone, Version
from deckgen.editor.wording import schema_of
from deckgen.layout.boxes.kinds import KINDS
from deckgen.layout.frames import RELATIONS, placing_order
from deckgen.layout.templates.stencil import Stencil
from deckgen.text.fonts.bundled import FAMILIES

NEW_BOXES: dict[str, Table] = {
    "text": {"text": "New text", "width": 30, "height": 8, "size": 10, "align": "center", "valign": "middle"},
    "shape": {"kind": "shape", "width": 24, "height": 14, "fill": "{color} 30%", "radius": 2},
    "icon": {"icon": "star", "width": 12, "height": 12, "color": "{color} dark"},
    "art": {"kind": "art", "width": 30, "height": 24},
    "stats": {"kind": "stats", "left": 2, "right": 2, "height": "auto"},
    "track": {"first": 1, "last": 6, "left": 2, "right": 2, "height": 8},
    "table": {"header": ["Roll", "Result"], "rows": [["1", "Miss"], ["2", "Hit"]], "width": 40, "height": "auto"},
}
_TYPE = ("color", "size", "weight", "align", "valign", "italic", "caps")
_CONTENT = {
    "text": ("text", *_TYPE),
    "art": ("art", "fit", "focus"),
    "icon": ("icon", "color", "repeat", "align"),
    "shape": (),
    "stats": ("stats", "columns", "size", "color", "blanks", "tiles"),
    "track": ("first", "last", "mark", "least", "ring", "color"),
    "table": ("header", "rows", "each", "row", "size", "color", "grid", "widths", "blank", "row_height"),
}
_PAINT = ("fill", "stroke", "shape", "radius")
_PLACE = ("left", "right", "top", "bottom", "width", "height", *RELATIONS, "bleed", "padding", "rotate")
_LETTERING = ("font", "min_size", "line_height", "lines", "tracking", "text_stroke", "text_stroke_width", "max_width")
_WORDED = frozenset(name for name, kind in KINDS.items() if kind.worded)
_MOST_OFFERED = 16
_OF_ONE_KIND = {key for keys in (*_CONTENT.values(), _LETTERING, ("outline",)) for key in keys}


class Boxes:
    """The boxes of one template as they are written: `own` in the deck's file, and `inherited` from elsewhere.

    What was altered to suit the deck, in the `stencil` of the card in view, counts as inherited.
    """

    def __init__(self, version: Version, design: Design, template: str, stencil: Stencil | None = None) -> None:
        if template not in design.tables:
            raise Gone("This template is no longer in the deck.")
        self.template, self._design, self._version = template, design, version
        lineage = [design.tables[name] for name in reversed(design.lineage(template))]
        self.tables: dict[str, Table] = _boxes_in(reduce(merge, lineage))
        top = version.kit.layers[-1].data if version.deck_file else {}
        self.own: dict[str, Table] = _boxes_in(value_at(top, ("template", template)))
        below = [*lineage[:-1], _stock_table(design, template)]
        below += [value_at(each.data, ("template", template)) for each in version.kit.layers if each.data is not top]
        self.inherited: dict[str, Table] = reduce(merge, map(_boxes_in, below))
        if stencil and stencil.name == template:
            self.inherited = self.inherited | {
                name: self.inherited[name]
                | {key: _as_written(key, value, stencil.scale) for key, value in keys.items()}
                for name, keys in stencil.altered.items()
            }

    def table(self, name: str) -> Table:
        if name not in self.tables:
            raise Gone("This box is no longer in the template.")
        return self.tables[name]

    def put(self, draft: Draft, name: str, changes: Table) -> None:
        """A value of None, or the inherited one, removes the override."""
        inherited = self.inherited.get(name, {})
        own = {key: value for key, value in (self.own.get(name, {}) | changes).items() if value is not None}
        self._check(name, {key: value for key, value in (inherited | own).items() if value is not None})
        self._claim(draft)
        for key, value in changes.items():
            draft.put(("template", self.template, "box", name, key), None if value == inherited.get(key) else value)
        if inherited and draft.toml().get(("template", self.template, "box", name)) == {}:
            draft.put(("template", self.template, "box", name), None)

    def _check(self, name: str, table: Table) -> None:
        check(Box, table)
        related = {each: {key: own[key] for key in RELATIONS if key in own} for each, own in self.tables.items()}
        related[name] = {key: table[key] for key in RELATIONS if key in table}
        for own in related.values():
            check(Box, own)
        placing_order({each: Box.model_validate(own) for each, own in related.items()})

    def _claim(self, draft: Draft) -> None:
        """Say that this changes the ready-made template, which a box with content of its own would else replace."""
        said = self._version.kit.tables.get("template", {}).get(self.template, {})
        if self.template in self._design.stock and "extends" not in said:
            draft.put(("template", self.template, "extends"), self.template)

    def add(self, draft: Draft, kind: str) -> str:
        """In the middle of the card, over the rest. Returns its name."""
        name = next(name for number in count(1) if (name := f"{kind}{number}") not in self.tables)
        layer = max((_layer(table) for table in self.tables.values()), default=0)
        self._claim(draft)
        table = NEW_BOXES[kind] | {"layer": layer} if layer else NEW_BOXES[kind]
        draft.put(("template", self.template, "box", name), table)
        return name

    def part(self, draft: Draft, group: str, is_back: bool) -> None:
        """Give a group a template that starts as this one, so that its boxes change for that group alone."""
        if not group:
            raise Mistake("This card is in no group.", "Add one under Groups.")
        stem = group.lower() + "-back" * is_back
        name = next(name for n in count(1) if (name := f"{stem}-{n}" if n > 1 else stem) not in self._design.tables)
        draft.put(("template", name, "extends"), self.template)
        draft.put(("group", group.lower(), *["back"] * is_back, "template"), name)

    def remove(self, draft: Draft, name: str) -> None:
        """One that is inherited, or that anything else builds on, is hidden instead."""
        self.table(name)
        heirs = [each for each in self._design.tables if self.template in self._design.lineage(each)[1:]]
        others = [box for each in heirs for box in _boxes_in(self._design.tables[each]).items()]
        is_needed = any(each == name for each, _ in others) or any(
            str(table.get(key)).lower() == name for _, table in (*self.tables.items(), *others) for key in RELATIONS
        )
        if name in self.inherited or is_needed:
            self.put(draft, name, {"when": "never"})
        else:
            draft.put(("template", self.template, "box", name), None)

    def restore(self, draft: Draft, name: str) -> None:
        self.put(draft, name, {"when": "" if self.inherited.get(name, {}).get("when") == "never" else None})

    def order(self) -> list[str]:
        """As they are drawn, the hindmost first."""
        return sorted(self.tables, key=lambda name: _layer(self.tables[name]))

    def restack(self, draft: Draft, name: str, step: int) -> None:
        """Pass one neighbour, by changing as few layers as will do."""
        self.table(name)
        order = self.order()
        at = order.index(name)
        if not 0 <= at + step < len(order):
            raise Mistake("It is at the front already." if step > 0 else "It is at the back already.")
        order.insert(at + step, order.pop(at))
        for each, layer in min(self._layers(order, 1), self._layers(order[::-1], -1), key=len).items():
            self.put(draft, each, {"layer": layer})

    def _layers(self, order: list[str], way: int) -> dict[str, int]:
        """Within a layer, boxes go in the order in which they were written."""
        written, changed = list(self.tables), dict[str, int]()
        for before, name in pairwise(order):
            least = changed.get(before, _layer(self.tables[before]))
            if (written.index(name) - written.index(before)) * way < 0:
                least += way
            if (least - _layer(self.tables[name])) * way > 0:
                changed[name] = least
        return changed

    def kind(self, name: str) -> str:
        box = validate(Box, self.tables[name], lambda *_: Problem("", ""), [])
        return box.kind if box else str(self.tables[name].get("kind", "text"))

    def form(self, name: str) -> list[Section]:
        """Every key of the schema that bears on a box of its kind."""
        self.table(name)
        kind = self.kind(name)
        content = _CONTENT.get(kind, ())
        lettering = _LETTERING if kind in _WORDED else ()
        rest = [key for key in schema_of(Box) if key not in {*_OF_ONE_KIND, *_PAINT, *_PLACE}]
        groups = [
            ("Content", content, True),
            ("Fill and outline", _PAINT, True),
            ("Place and size, in mm", _PLACE, False),
            ("Lettering", lettering, False),
            ("More", [*rest, *(["outline"] if kind == "icon" else [])], False),
        ]
        return [Section(title, [self._field(name, key) for key in keys], is_open) for title, keys, is_open in groups]

    def _field(self, name: str, key: str) -> Field:
        own, inherited = looked_up(self.own, (name, key)), looked_up(self.inherited, (name, key))
        field = key_field(Box, (key,), own, inherited, partial(self._put_key, name, key))
        if key in RELATIONS:
            field.kind, field.choices = "choice", [(each, each) for each in self.tables if each != name]
        if field.kind == "color":
            field.hints = ["{color}", "{color} dark", "{color} 20%", "white", "black"]
        if key == "text":
            field.hints = [f"{{{each}}}" for each in _field_names(self._version.kit)]
        if key == "font":
            field.hints = list(FAMILIES)
        if key == "kind":
            field.default = self.kind(name)
        return field

    def _put_key(self, name: str, key: str, draft: Draft, value: Any) -> None:
        self.put(draft, name, {key: value})


def _as_written(key: str, value: Any, scale: float) -> Any:
    """A key of a box that is ready to draw, in the units of a template."""
    if isinstance(value, Length):
        return f"{value.share * 100:g}%" if value.share else round(value.points / scale / MM, 1)
    if key in ("padding", "radius"):
        return round(value / scale / MM, 1)
    if key == "size":
        size = round(value / scale * 2) / 2
        return int(size) if size.is_integer() else size
    return value


def _field_names(kit: Kit) -> list[str]:
    """Those that a box can show. A list's column becomes a field by being named."""
    columns = (column for reading in kit.lists for column in reading.columns)
    own = [*(column.header for column in columns if column.role not in Card.model_fields), *kit.field_names.values()]
    return list(dict.fromkeys(["name", "type", "cost", "text", "flavor", *filter(None, own)]))[:_MOST_OFFERED]


def _stock_table(design: Design, template: str) -> Table:
    """The ready-made template as it is in a deck that changes none."""
    return read_design(replace(design.kit, tables={}), []).tables[template] if template in design.stock else {}


def _boxes_in(template: Any) -> dict[str, Table]:
    boxes = template.get("box") if isinstance(template, dict) else None
    return {name: box for name, box in boxes.items() if isinstance(box, dict)} if isinstance(boxes, dict) else {}


def _layer(table: Table) -> int:
    layer = table.get("layer", 0)
    return layer if isinstance(layer, int) else 0
