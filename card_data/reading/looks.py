"""The columns of a list that a ready-made look has boxes for."""

from collections.abc import Iterable

from card_data.model.builtin import LOOKS
from card_data.model.cards import Look
from card_data.model.places import Table
from card_data.reading.ready_made import stock_table


def templates_named(tables: Iterable[Table]) -> frozenset[str]:
    """Those that a deck gives its cards or its groups, or builds on."""
    names = []
    for table in tables:
        names += [each.get("template") for each in (table.get("deck", {}), *table.get("group", {}).values())]
        names += [each.get("extends") for each in table.get("template", {}).values()]
    return frozenset(name for name in names if isinstance(name, str))


def look_fields(templates: Iterable[str]) -> set[str]:
    """Such as `attack` and `rarity`: each that a look among these templates has a default for."""
    fields = set()
    for look in {name.strip().lower() for name in templates}.intersection(LOOKS):
        fields |= stock_table(look).get("defaults", {}).keys() - Look.model_fields.keys()
    return fields
