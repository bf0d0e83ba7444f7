"""The ready-made templates. A file of them is parsed only once one of its templates is asked for."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from card_data.model.builtin import HOME
from card_data.model.places import Table
from card_data.reading.toml.document import Document
from card_data.reading.toml.layers import builtin

_HEADER = re.compile(r"\n\[template\.([\w-]+)")


@cache
def stock_names() -> dict[str, str]:
    """Each template, with the built-in file that holds it."""
    files = ["templates", *sorted(f"templates/{path.stem}" for path in (HOME / "templates").glob("*.toml"))]
    return {name: file for file in files for name in _HEADER.findall((HOME / f"{file}.toml").read_text("utf-8"))}


def stock_file(name: str) -> Document:
    return builtin(stock_names()[name])


def stock_table(name: str) -> Table:
    table: Table = stock_file(name).data["template"][name]
    return table


class Tables(Mapping[str, Table]):
    """A kit's own templates, over the ready-made ones."""

    def __init__(self, own: Mapping[str, Table]) -> None:
        self._own, self._names = own, dict.fromkeys([*stock_names(), *own])

    def __getitem__(self, name: str) -> Table:
        return self._own[name] if name in self._own else stock_table(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
