"""A loaded deck or kit."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import Problem
from card_data.common.folders import Folders
from card_data.model.builtin import HOME
from card_data.model.cards import Card, Deck
from card_data.model.mechanics import AnyBook, Playable
from card_data.model.places import KeyPath, Place, Source, Table, written_at
from card_data.model.types import field_key


class Entry(NamedTuple):
    """A card, what it does in play, and the tables that it was merged from, most specific first."""

    card: Card
    mechanics: Playable | None
    places: tuple[Place, ...]
    draw: int | None = None
    home: str = ""  # in a kit, the group that it is in for what it does

    @property
    def groups(self) -> tuple[str, str]:
        return self.card.group.lower(), self.home

    @property
    def label(self) -> str:
        return self.card.name or self.card.code or self.card.art


@dataclass(frozen=True)
class Kit:
    """A deck, with its mechanics if it names a `system`.

    `tables` is the merged TOML but for the cards, and `columns` the headers of the spreadsheet columns that
    became fields. `faults` is empty unless the kit was read with `read_kit`.
    """

    path: Path
    builtin: bool
    system: str | None
    deck: Deck
    entries: tuple[Entry, ...]
    book: AnyBook | None
    tables: Table
    layers: tuple[Source, ...]
    folders: Folders
    columns: tuple[str, ...]
    warnings: tuple[Problem, ...]
    faults: tuple[Problem, ...]

    @property
    def name(self) -> str:
        return self.deck.name

    @property
    def stem(self) -> str:
        """The start of the name of each file built from it."""
        return self.path.stem

    @cached_property
    def by_code(self) -> dict[str, Entry]:
        return {entry.card.code.upper(): entry for entry in self.entries if entry.card.code}

    @cached_property
    def field_names(self) -> dict[str, str]:
        """Each field that some card or back has, by the form in which it matches, with its spelling."""
        looks = (look for entry in self.entries for look in (entry.card, entry.card.back) if look)
        return {field_key(key): key for key in dict.fromkeys(key for look in looks for key in look.fields)}

    def place(self, keys: KeyPath, entry: Entry | None = None) -> Place:
        """Where a key of the kit, or of one of its cards, was written."""
        layers = self.layers[::-1]
        places = [Place(layer, ()) for layer in layers]
        if entry:
            shared = [*(("group", name) for name in entry.groups), ("deck",)]
            places = [*entry.places, *(Place(layer, start) for start in shared for layer in layers)]
        return written_at(places, keys) or places[0]

    def problem(
        self, keys: KeyPath, kind: str, message: str, fix: str, entry: Entry | None = None, warning: bool = False
    ) -> Problem:
        """A problem at a key of the kit, or of one of its cards."""
        place = self.place(keys, entry)
        if not self.builtin and place.source.path.parent == HOME:
            # Nobody should be sent to mend a built-in file.
            own = [at for at in (entry.places if entry else ()) if at.source.path.parent != HOME]
            place = own[0] if own else Place(self.layers[-1], ("extends",))
            if entry and entry.places and not own and not warning:
                fix += f' To leave it out, add a [[card]] with code = "{entry.card.code}" and count = 0.'
        problem = place.problem(kind, message, fix, entry and entry.label)
        return replace(problem, severity="warning") if warning else problem
