"""A roster from fighters' tables and a kit, with no file or party behind it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from card_data.common import limits
from card_data.common.errors import Problem, excerpt, raise_errors
from card_data.common.folders import ANYWHERE, Folders
from card_data.model.builtin import KITS
from card_data.model.mechanics import FIGHTING, KI, SYSTEMS, AnyBook, KiBook
from card_data.model.places import KeyPath, Table
from card_data.model.roster import Fighter, Roster, name_key, numbered
from card_data.model.types import AnyCase, Model
from card_data.reading.add_ons import in_play
from card_data.reading.loader import load_system
from card_data.reading.rules.fighters import read_fighter
from card_data.reading.toml.validation import Blame


def _several(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


class RosterTable(Model):
    """A roster file's top level."""

    system: Annotated[Literal["fastdraw", "metatoy", "ki", "turns"], AnyCase] | None = None
    kit: Annotated[tuple[str, ...], BeforeValidator(_several)] = ()
    party: str | None = None
    distance: str | None = None
    fighter: Annotated[tuple[dict[str, Any], ...], BeforeValidator(_several)] = ()


def _system_with(stat: object) -> str | None:
    books = (load_system(name).book for name in FIGHTING)
    return next((book.system for book in books if book and stat in book.stat_keys), None)


def _read_fighters(
    tables: Sequence[Table], book: AnyBook, ki_book: KiBook, blame: Blame, problems: list[Problem]
) -> tuple[Fighter, ...]:
    fighters: dict[str, Fighter] = {}
    for index, table in enumerate(tables):

        def here(keys: KeyPath, kind: str, message: str, fix: str, index: int = index) -> Problem:
            if kind == "unknown-key" and book.system in KITS and (other := _system_with(keys[-1])):
                fix = f'It is a stat of another system: remove it, or put system = "{other}" at the top.'
            elif kind == "unknown-key" and keys[-1] in RosterTable.model_fields:
                fix = "Move this line to the top, above the first [[fighter]]."
            return blame(("fighter", index, *keys), kind, message, fix)

        if not (found := read_fighter(table, book, dict(ki_book.rules.fighter), here, problems)):
            continue
        fighter, count = found
        if len(fighters) + count > limits.FIGHTERS:
            problems.append(here((), "limit", f"This is past the limit of {limits.FIGHTERS} fighters.", "Use fewer."))
            break
        for name in [fighter.name] if count == 1 else numbered(fighter.name, count, fighters):
            if twin := fighters.get(name_key(name)):
                message = f'"{name}" and the earlier "{twin.name}" are typed the same way.'
                problems.append(here(("name",), "duplicate", message, "Rename one, or use count = 2."))
            elif len(name) > limits.NAME_CHARS:
                message = f"With its number, the name is past the limit of {limits.NAME_CHARS} characters."
                problems.append(here(("name",), "limit", message, "Shorten it."))
            fighters[name_key(name)] = fighter._replace(name=name)
    return tuple(fighters.values())


def _nowhere(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
    return Problem(kind, message, fix)


def make_roster(
    book: AnyBook, ki_book: KiBook, tables: Sequence[Table], distance: str | None = None, blame: Blame = _nowhere
) -> Roster:
    """A roster from `[[fighter]]` tables. Raises `InputError` with every fault."""
    problems: list[Problem] = []
    fighters = _read_fighters(tables, book, ki_book, blame, problems)
    try:
        apart = book.read_distance(distance)
    except ValueError as error:
        problems.append(blame(("distance",), "value", f'"distance" is "{excerpt(distance)}".', str(error)))
    raise_errors(problems)
    return Roster(book.system, book, ki_book, fighters, apart, warnings=tuple(problems))


def empty_roster(system: str, kits: Sequence[str | Path] = (), folders: Folders = ANYWHERE) -> Roster:
    """The rules of a system and of Ki under some kits, with nobody in the fight yet."""
    kit = in_play(load_system(system, kits, folders))
    ki = load_system(KI, kits, folders) if SYSTEMS[system].fights else kit
    assert kit.book is not None and isinstance(ki.book, KiBook)
    warnings = tuple(dict.fromkeys((*kit.warnings, *ki.warnings)))
    return Roster(system, kit.book, ki.book, (), kit.book.read_distance(None), tuple(map(Path, kits)), warnings)
