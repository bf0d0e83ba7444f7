"""Reads a roster, and fills in every stat that it leaves out from the kit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, Problem, excerpt, printable, raise_errors, suggest
from card_data.common.files import read_bytes
from card_data.common.folders import ANYWHERE, Folders
from card_data.model.builtin import EXAMPLES, add_on
from card_data.model.mechanics import FIGHTING, KI, SYSTEMS, AnyBook, KiBook, system_of
from card_data.model.party import store_of
from card_data.model.places import KeyPath, Table
from card_data.model.roster import (
    PARTY,
    Fighter,
    Roster,
    name_key,
    numbered,
    read_distance,
)
from card_data.model.types import AnyCase, Model
from card_data.reading.add_ons import in_play
from card_data.reading.loader import load_system
from card_data.reading.rosters import parties
from card_data.reading.rosters.party_store import Kept
from card_data.reading.toml.document import Document, read_toml
from card_data.reading.toml.validation import Blame, validate


def _several(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


class _File(Model):
    system: Annotated[Literal["fastdraw", "metatoy", "ki"], AnyCase] = "fastdraw"
    kit: Annotated[tuple[str, ...], BeforeValidator(_several)] = ()
    party: str | None = None
    distance: str | None = None
    fighter: Annotated[tuple[dict[str, Any], ...], BeforeValidator(_several)] = ()


def read_fighter(
    table: Mapping[str, Any], book: AnyBook, ki_book: KiBook, blame: Blame, problems: list[Problem]
) -> tuple[Fighter, int] | None:
    """One `[[fighter]]` table as a fighter and a count, or None after adding its faults to `problems`."""
    entry = validate(system_of(book).fighter, table, blame, problems)
    if entry is None:
        return None
    given = {field.alias or key: getattr(entry, key) for key, field in type(entry).model_fields.items()}
    given = {key: value for key, value in given.items() if value is not None}
    name, side = " ".join(given.pop("name").split()), " ".join(given.pop("side").split())
    count, auto = given.pop("count"), given.pop("auto")
    unknown = []
    if "knows" in given:
        codes = {name_key(word): card.code for card in book.cards for word in (card.name, card.code)}
        unknown = [word for word in given["knows"] if name_key(word) not in (*codes, "none")]
        given["knows"] = tuple(dict.fromkeys(codes[key] for key in map(name_key, given["knows"]) if key in codes))
    stats = dict(book.rules.fighter) | dict(ki_book.rules.fighter) | given
    if "health" in given or "max_health" in given:
        stats["health"] = given.get("health", given.get("max_health"))
    elif "hd" in given:
        del stats["health"]
    if "health" in stats:
        stats.setdefault("max_health", stats["health"])
    fighter = Fighter(name, side, auto, stats)
    faults = [blame((key,), "value", message, fix) for key, message, fix in _faults(fighter)]
    for word in unknown:
        special = [card.code for card in book.cards if getattr(card, "special", False)]
        fix = suggest(word, special) if special else 'Name the kit that has it, at the top: kit = "…".'
        faults.append(blame(("knows",), "value", f'"knows" names "{excerpt(word)}", which is no card.', fix))
    problems += faults
    for key, message, fix in system_of(book).doubts(book, given):
        problems.append(replace(blame((key,), "value", message, fix), severity="warning"))
    return None if faults else (fighter, count)


def _faults(fighter: Fighter) -> Iterable[tuple[str, str, str]]:
    stats = fighter.stats
    if not name_key(fighter.name):
        yield "name", "The name is empty, or cannot be typed.", "Use at least one letter or digit."
    for key, text in (("name", fighter.name), ("side", fighter.side)):
        if printable(text) != text:
            yield key, f'"{key}" holds a control character.', "Type it again in plain letters."
    if stats.get("max_health") == 0:
        yield "health", '"health" is 0.', "Use 1 or more, or add max_health for a fighter who starts down."
    elif stats.get("health", 0) > stats.get("max_health", 0):
        yield "health", f'"health" is above max_health ({stats["max_health"]}).', "Lower it, or raise max_health."
    if stats.get("ki", 0) > fighter.ki_pool:
        fix = 'The pool is fortitude + ki_bonus, and "ki" is what is left of it: raise fortitude.'
        yield "ki", f'"ki" is {stats["ki"]}, above the pool of {fighter.ki_pool}.', fix
    for key in ("melee", "ranged"):
        if key in stats and stats[key].stats:
            yield key, f'"{key}" is "{stats[key]}".', 'Use dice and whole numbers, such as "1d6+1".'


def _read_fighters(
    tables: Sequence[Table], book: AnyBook, ki_book: KiBook, blame: Blame, problems: list[Problem]
) -> tuple[Fighter, ...]:
    fighters: dict[str, Fighter] = {}
    for index, table in enumerate(tables):

        def here(keys: KeyPath, kind: str, message: str, fix: str, index: int = index) -> Problem:
            other = next((name for name, system in SYSTEMS.items() if keys and keys[-1] in system.stat_keys), None)
            if kind == "unknown-key" and other:
                fix = f'It is a stat of another system: remove it, or put system = "{other}" at the top.'
            elif kind == "unknown-key" and keys[-1] in _File.model_fields:
                fix = "Move this line to the top, above the first [[fighter]]."
            return blame(("fighter", index, *keys), kind, message, fix)

        if not (found := read_fighter(table, book, ki_book, here, problems)):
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
        apart = read_distance(book, distance)
    except ValueError as error:
        problems.append(blame(("distance",), "value", f'"distance" is "{excerpt(distance)}".', str(error)))
    raise_errors(problems)
    return Roster(book.system, book, ki_book, fighters, apart, warnings=tuple(problems))


def empty_roster(system: str, kits: Sequence[str | Path] = (), folders: Folders = ANYWHERE) -> Roster:
    """The rules of a system and of Ki under some kits, with nobody in the fight yet."""
    kit = in_play(load_system(system, kits, folders))
    ki = load_system(KI.name, kits, folders) if SYSTEMS[system].fights else kit
    assert kit.book is not None and isinstance(ki.book, KiBook)
    warnings = tuple(dict.fromkeys((*kit.warnings, *ki.warnings)))
    return Roster(system, kit.book, ki.book, (), read_distance(kit.book, None), tuple(map(Path, kits)), warnings)


def load_roster(path: str | Path, kits: Sequence[str | Path] = ()) -> Roster:
    """Read a roster, or the example of a system by that system's name. `kits` apply after the roster's own."""
    return read_roster(Path(path), kits, ANYWHERE)


def _own_kits(document: Document, names: Sequence[str], folders: Folders) -> list[Path]:
    """The kits that a roster names. None is opened, or even looked for, outside `folders`."""
    try:
        return [Path(name) if add_on(name) else folders.find(name, document.path) for name in names]
    except Mistake as error:
        message = f"The roster has no kit to play by. {error.message}"
        raise InputError(document.problem(("kit",), "file", message, error.fix)) from None


def _open(path: Path) -> tuple[Document, _File]:
    read_bytes(path, limits.ROSTER_BYTES)
    document = read_toml(path)
    problems: list[Problem] = []
    file = validate(_File, document.data, document.problem, problems)
    if file is None:
        raise InputError(*problems)
    return document, file


def _open_party(document: Document, name: str, folders: Folders) -> tuple[Document, _File]:
    try:
        found, file = _open(folders.find(name, document.path))
    except Mistake as error:
        raise InputError(
            document.problem(("party",), "file", f"The party is missing. {error.message}", error.fix)
        ) from None
    if file.party is not None:
        message = f'"{excerpt(name)}" names a party of its own, so it cannot be one.'
        raise InputError(document.problem(("party",), "value", message, "Name the roster that has the heroes alone."))
    if not file.fighter:
        fix = 'Give it a [[fighter]] for each hero, or remove "party".'
        raise InputError(document.problem(("party",), "value", f'The party "{excerpt(name)}" has nobody in it.', fix))
    return found, file


def read_roster(path: Path, kits: Sequence[str | Path], folders: Folders, kept: "Kept | None" = None) -> Roster:
    """As `load_roster`, but the files that the roster and its kits name must lie in `folders`.

    A roster is its own party if there is a store beside it, or if it is to be as a store `kept` it.
    """
    if str(path).lower() in FIGHTING and not path.is_file():
        path = EXAMPLES / f"{str(path).lower()}.toml"
    document, file = _open(path)
    system, tables, own_kits = file.system, file.fighter, _own_kits(document, file.kit, folders)
    home, party = document, None
    if file.party is not None:
        home, party = _open_party(document, file.party, folders)
        own_kits = [*_own_kits(home, party.kit, folders), *own_kits]
        if "system" not in file.model_fields_set and party.system in FIGHTING:
            system = party.system
    elif kept or store_of(path).is_file():
        party, tables = file, ()
    heroes, others = parties.join(
        parties.entries_of(home, party.fighter, party.system, system) if party else (),
        parties.entries_of(document, tables, system, system),
    )
    entries = [*heroes, *others]
    blame = partial(parties.blame_among, entries, document)
    rules = empty_roster(system, [*dict.fromkeys(own_kits), *kits], folders)
    roster = make_roster(rules.book, rules.ki_book, [entry.table for entry in entries], file.distance, blame)
    if not roster.fighters:
        raise InputError(blame((), "missing-key", "There are no fighters.", 'Add [[fighter]], then name = "Ana".'))
    if party:
        roster = parties.as_left(roster, home.path, heroes, party.fighter, kept)
        assert roster.party
        roster = replace(roster, party=roster.party._replace(named_in=path.absolute()))
    warnings = (*dict.fromkeys(document.warnings + home.warnings), *rules.warnings, *roster.warnings)
    if roster.game.has_characters and PARTY not in (name_key(fighter.side) for fighter in roster.fighters):
        message = "Nobody is a player character, so nobody rolls initiative or saves at 0 health."
        problem = blame(("fighter", 0, "side"), "value", message, 'Give them side = "party".')
        warnings += (replace(problem, severity="warning"),)
    return replace(roster, kits=rules.kits, warnings=warnings)
