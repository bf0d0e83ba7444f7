"""The form of one card."""

from collections.abc import Iterable
from dataclasses import replace

from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry
from card_data.model.lists import UNUSED
from card_data.model.units import CARD_SIZES
from card_data.reading.design import Design
from deckgen.editor.changes.card_keys import RowKeys, TableKeys, keys_of
from deckgen.editor.changes.draft import made_elsewhere
from deckgen.editor.changes.fields import Field, Section, as_choice
from deckgen.editor.changes.groups import front_templates, groups_of
from deckgen.editor.version import Version

WORDS = ("name", "type", "cost", "text", "flavor")
CHIEF_RULES = ("kind", "damage", "heal", "test", "counters", "roll", "range", "bonus", "cost", "amount")
_PICTURE = ("art", "art_focus", "art_fit", "icon", "color")
_MORE = ("count", "group", "code", "template", "stats", "size", "shape", "landscape", "overflow", "language")
_BACK = ("name", "text", "color", "icon", "art")
_OF_ANY_ROW = ("art", "art_focus", "icon", "color", "count", "group")
_NO_CONTROL = ("rule", "house", "draw", "save")
_MOST_FIELDS = 40


def _fields(keys: TableKeys | RowKeys, names: Iterable[str]) -> dict[str, Field]:
    return {name: field for name in names if (field := keys.field(name))}


def card_form(version: Version, design: Design, entry: Entry) -> list[Section]:
    keys, kit = keys_of(version, entry), version.kit
    if isinstance(keys, RowKeys):
        return _row_form(version, keys)
    words = [key for key in WORDS if key != "cost" or not hasattr(entry.mechanics, "cost")]
    more = _fields(keys, _MORE)
    as_choice(more["template"], front_templates(design))
    as_choice(more["group"], groups_of(kit))
    more["size"].hints = list(CARD_SIZES)
    own = (
        list(entry.card.fields)
        if kit.system
        else [name for name in kit.field_names.values() if name not in kit.columns]
    )
    return [
        *rule_sections(version, entry),
        Section("Words", list(_fields(keys, words).values())),
        Section(
            "Your own fields",
            list(_fields(keys, [f"fields.{name}" for name in own[:_MOST_FIELDS]]).values()),
            not kit.system,
        ),
        Section("Picture and colour", list(_fields(keys, _PICTURE).values())),
        Section("Copies, group and size", list(more.values()), is_open=False),
        Section("Its own back", list(_fields(keys, [f"back.{key}" for key in _BACK]).values()), is_open=False),
    ]


def rule_sections(version: Version, entry: Entry) -> list[Section]:
    """Of a card that has rules, even if they cannot be read."""
    keys, known = keys_of(version, entry), mechanic_keys(version.kit.system)
    if not isinstance(keys, TableKeys):
        return []
    names = [key for key in known if key not in _NO_CONTROL and (key != "cost" or hasattr(entry.mechanics, "cost"))]
    if not entry.mechanics and not any(key in table for table in keys.written for key in names):
        return []
    fields = _fields(keys, names)
    chief = [fields.pop(key) for key in CHIEF_RULES if key in fields]
    more = [*fields.values(), *(keys.save_fields() if "save" in known else ())]
    return [Section("In play", chief), Section("More rules", more, is_open=False)]


def _row_form(version: Version, keys: RowKeys) -> list[Section]:
    reading, title = keys.row.reading, f"Row {keys.row.line} of {keys.row.reading.file.name}"
    fields = _fields(keys, [key for key in keys.columns if key not in _OF_ANY_ROW])
    if not version.is_editable(reading):
        shown = [replace(each, kind="long", write=None, part=None) for each in fields.values() if each.value]
        return [Section(title, shown, note=made_elsewhere(reading.file).message)]
    looks = _fields(keys, _OF_ANY_ROW)
    as_choice(looks["group"], groups_of(version.kit))
    unused = [fields.pop(key) for key, column in keys.columns.items() if column.role == UNUSED]
    return [
        Section(title, list(fields.values())),
        Section("Picture, colour and copies", list(looks.values())),
        Section("Not printed", unused, is_open=False),
    ]
