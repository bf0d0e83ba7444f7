"""Reads the store beside a party's roster: one JSON object a line, each a change to some heroes."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt
from card_data.common.files import read_bytes
from card_data.model.party import Fact, Wear, Written
from card_data.model.roster import name_key
from card_data.model.types import Amount, Model, Positive
from card_data.reading.rosters.json_lines import numbered_lines
from card_data.reading.rosters.links import refuse_link

FORMAT = 2
HEADER = {"format": FORMAT, "party": "throwdown-kit"}
_STARTS = [json.dumps(HEADER | {"format": number}).encode() for number in range(1, FORMAT + 1)]
# An undo after a `mend` brings back the line that it replaced. After a `fix`, which format 1 has, neither is left.
Rewrite = Literal["", "undo", "redo", "fix", "mend"]


class Change(NamedTuple):
    """What one line did to some heroes, by name. None forgets a hero.

    `fight` is the id of the fight that it was typed in, and `revision` that fight's. Both are empty between fights.
    """

    line: str
    heroes: Mapping[str, Wear | None]
    fight: str = ""
    revision: int = 0
    rewrite: Rewrite = ""
    at: str = ""  # the local date and time
    follows_kit: bool = False  # the kit has changed, and nothing has happened to the heroes

    def renaming(self, known: Collection[str]) -> tuple[str, str] | None:
        """The old name and the new, if it is a hero's change of name. `known` are the typed names before it."""
        old = [name for name, wear in self.heroes.items() if wear is None]
        if len(old) != 1:
            return None
        others = set(known) - {name_key(old[0])}
        new = {name: wear for name, wear in self.heroes.items() if wear and name_key(name) not in others}
        # A store's first change also has every hero of the party's file.
        names = [name for name, wear in new.items() if len(new) == 1 or wear.joined or wear.formerly]
        return (old[0], names[0]) if len(names) == 1 else None

    def to_json(self, number: int) -> dict[str, Any]:
        """The record that the store keeps."""
        heroes = {name: None if wear is None else wear_json(wear) for name, wear in self.heroes.items()}
        fields = self._replace(heroes={})._asdict() | {"heroes": heroes}
        return {"n": number} | {key: value for key, value in fields.items() if value}


def wear_json(wear: Wear) -> dict[str, Any]:
    """A hero as they are kept, without what is as usual."""
    written = {key: value for key, value in wear.written._asdict().items() if value is not None}
    fields = wear._asdict() | {"conditions": dict(wear.conditions), "written": written, "spent": dict(wear.spent)}
    fields["changed"] = {key: [value, was] for key, value, was in wear.changed}
    return {key: value for key, value in fields.items() if value}


class _Wear(Model):
    wounds: Amount = 0
    down: bool = False
    ki_spent: Annotated[int, Field(ge=0)] = 0
    conditions: dict[str, Positive | None] = Field(default_factory=dict)
    pfb: Amount = 0
    written: dict[Literal["health", "ki"], int] = Field(default_factory=dict)
    spent: dict[str, Amount] = Field(default_factory=dict)
    primed: tuple[str, ...] = ()
    dead: bool = False
    changed: dict[str, tuple[Fact, Fact]] = Field(default_factory=dict)
    joined: bool = False
    retired: bool = False
    formerly: str = ""
    ruled: tuple[str, ...] = ()

    def plain(self) -> Wear:
        written = Written(self.written.get("health"), self.written.get("ki"))
        conditions, spent = tuple(self.conditions.items()), tuple(self.spent.items())
        changed = tuple((key, value, was) for key, (value, was) in self.changed.items())
        parts: dict[str, Any] = {"conditions": conditions, "written": written, "spent": spent, "changed": changed}
        return Wear(**dict(self) | parts)


def read_wear(fields: object) -> Wear:
    """A hero as `wear_json` gave them. Raises `ValueError`."""
    return _Wear.model_validate(fields).plain()


class _Record(Model):
    n: int
    line: str = ""
    heroes: dict[str, _Wear | None] = Field(default_factory=dict)
    fight: str = ""
    revision: int = 0
    rewrite: Rewrite = ""
    at: str = ""
    follows_kit: bool = False


@dataclass(frozen=True, eq=False)
class Kept:
    """A change in force, with its record's number and the change in force `before` it."""

    number: int
    change: Change
    before: "Kept | None" = field(default=None, repr=False)

    @cached_property
    def heroes(self) -> Mapping[str, tuple[str, Wear]]:
        """Every hero after it, by the typed form of their names. A copy for each record would fill the memory."""
        changes, earlier = [self.change], self.before
        while earlier and "heroes" not in vars(earlier):
            changes.append(earlier.change)
            earlier = earlier.before
        heroes = dict(earlier.heroes) if earlier else {}
        for change in reversed(changes):
            written = {name_key(name): (name, wear) for name, wear in change.heroes.items() if wear}
            if names := change.renaming(heroes):  # they keep their seat
                old, new = map(name_key, names)
                heroes = {new if key == old else key: hero for key, hero in heroes.items()}
            for key in {name_key(name) for name in change.heroes} - written.keys():
                heroes.pop(key, None)
            heroes |= written
        return heroes

    def wear(self, name: str) -> Wear | None:
        """How a hero was left, if the store knows them."""
        found = self.heroes.get(name_key(name))
        return found[1] if found else None


class Ledger:
    """What a store holds. `done` are the changes in force, after an empty one, and `undone` those taken back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._forget()

    def _forget(self) -> None:
        self.data = b""  # the file up to the end of its last whole record
        self.records: list[Change] = []
        self._mended: dict[int, Kept] = {}  # by the number of what replaced it
        self.done, self.undone = [Kept(0, Change("", {}))], list[Kept]()

    @property
    def count(self) -> int:
        return len(self.records)

    @property
    def now(self) -> Kept:
        """The latest change in force."""
        return self.done[-1]

    def refresh(self) -> None:
        """Read what has been added. A last line that was cut off was never acknowledged, and is passed over."""
        refuse_link(self.path)
        data = read_bytes(self.path, limits.JOURNAL_BYTES) if self.path.exists() else b""
        if not data.startswith(self.data):
            self._forget()
        start = len(self.data)
        try:
            for number, line in numbered_lines(self.path, re.sub(b"\r(?!\n)", b"\n", data), start):
                if line.strip() and not self._read_line(line, number):
                    break
                start += len(line)
        except InputError:
            self._forget()
            raise
        self.data = data[:start]

    def _read_line(self, line: bytes, number: int) -> bool:
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            whole = line.endswith(b"\n") or line.count(b'{"n":') > 1
            if whole or (number == 1 and not any(start.startswith(line.strip(b"\0")) for start in _STARTS)):
                raise self._damaged(number) from None
            return False
        if number == 1:
            self._check_header(fields)
            return True
        try:
            record = _Record.model_validate(fields)
            if record.n != self.count + 1:
                raise ValueError(record.n)
            heroes = {name: None if wear is None else wear.plain() for name, wear in record.heroes.items()}
            fields = dict(record) | {"heroes": heroes}
            self._take(Change._make(fields[key] for key in Change._fields))
        except ValueError:
            raise self._damaged(number) from None
        return True

    def _check_header(self, fields: object) -> None:
        if not isinstance(fields, dict) or fields.get("party") != HEADER["party"]:
            raise self._damaged(1)
        if fields.get("format") not in range(1, FORMAT + 1):
            message = f"The party is in format {excerpt(fields.get('format'))}, past this release's {FORMAT}."
            raise InputError(Problem("format", message, "Upgrade throwdown-kit.", str(self.path), 1))

    def _damaged(self, number: int) -> InputError:
        message = "This line of the party's store is damaged."
        fix = f"Keep a copy, then delete line {number} and all after it. With no store, the roster alone counts."
        return InputError(Problem("party", message, fix, str(self.path), number))

    def _take(self, change: Change) -> None:
        if change.rewrite == "redo":
            if not self.undone:
                raise ValueError(change.rewrite)
            if self.undone[-1].number in self._mended:
                self.done.pop()
            self.done.append(self.undone.pop())
        elif change.rewrite and len(self.done) < 2:
            raise ValueError(change.rewrite)
        elif change.rewrite == "undo":
            self.undone.append(self.done.pop())
            self.done += filter(None, [self._mended.get(self.undone[-1].number)])
        else:
            if change.rewrite == "mend":
                self._mended[self.count + 1] = self.done[-1]
            if change.rewrite:
                self.done.pop()
            self.done.append(Kept(self.count + 1, change, self.now))
            self.undone.clear()
        self.records.append(change)
