"""The fields of `[deck]` and of a kit's `[rules]`."""

from functools import partial
from typing import Any

from pydantic import BaseModel

from card_data.model.cards import Deck, Look
from card_data.model.mechanics import SYSTEMS
from card_data.model.places import KeyPath, Table
from card_data.model.units import CARD_SIZES
from card_data.reading.design import Design
from deckgen.editor.changes.columns import free_for_look
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.fields import Field, Section, first_of, is_table, key_field, looked_up, schema_of
from deckgen.editor.version import Version
from deckgen.text.fonts.bundled import FAMILIES


def _field(version: Version, model: type[BaseModel], keys: KeyPath) -> Field:
    layers = [layer.data for layer in version.kit.layers]
    own: Table = {} if version.deck_file is None and version.kit.system else layers.pop()
    return key_field(model, keys, looked_up(own, keys), first_of(reversed(layers), keys), partial(_put, keys))


def _put(keys: KeyPath, draft: Draft, value: Any) -> None:
    draft.put(keys, value)
    if keys == ("deck", "template") and value:
        free_for_look(draft, value)


def deck_form(version: Version, design: Design) -> list[Section]:
    main = {key: _field(version, Deck, ("deck", key)) for key in ("name", "color", "size", "landscape", "font")}
    main["name"].default, main["size"].hints = version.kit.name, list(CARD_SIZES)
    main["font"].hints = list(FAMILIES)
    more = {key: _field(version, Deck, ("deck", key)) for key in ("template", "overflow", "shape", "language")}
    more["template"].kind, more["template"].choices = "choice", [(name, name) for name in sorted(design.tables)]
    back = [_field(version, Look, ("deck", "back", key)) for key in ("name", "color", "icon", "art")]
    credits = [_field(version, Deck, ("deck", key)) for key in ("author", "version", "license", "credits")]
    return [
        Section("The deck", list(main.values())),
        Section("The back of every card", back),
        Section("More", list(more.values()), is_open=False),
        Section("Credits", credits, is_open=False),
    ]


def rules_form(version: Version) -> list[Section]:
    if not version.kit.system:
        return []
    model = SYSTEMS[version.kit.system].settings
    keys = {key: spec for key, spec in schema_of(model).items() if key != "house"}
    plain = [_field(version, model, ("rules", key)) for key, spec in keys.items() if not is_table(spec)]
    sections = [Section("Rules", plain, note="A value that differs from the published game is marked † on the cards.")]
    for key, spec in keys.items():
        inner = model.model_fields[key].annotation
        if is_table(spec) and isinstance(inner, type) and issubclass(inner, BaseModel):
            fields = [_field(version, inner, ("rules", key, name)) for name in schema_of(inner)]
            sections.append(Section(spec["description"].rstrip("."), fields, is_open=False))
    return sections
