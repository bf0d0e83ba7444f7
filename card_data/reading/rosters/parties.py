"""Who a roster file brings to a fight: its party as the last fight left them, its ready-made foes, and the rest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, Problem
from card_data.model.mechanics import SYSTEMS, AnyBook
from card_data.model.party import Facts, Party, Wear, Written
from card_data.model.places import KeyPath, Table
from card_data.model.roster import KI_STATS, PARTY, Fighter, Roster, name_key, numbered
from card_data.reading.rosters.facts import facts_of, with_changes
from card_data.reading.rosters.foes import fill_in
from card_data.reading.rosters.party_store import Kept
from card_data.reading.rosters.strays import lost_by, strays, without
from card_data.reading.toml.document import Document

# What a hero takes into a fight of another system than their file's.
_IN_ANY_SYSTEM = ("name", "side", "count", "auto", "health", "max_health", "conditions", "level", "items", *KI_STATS)
# What a fight's own roster may say of a hero, for that fight alone.
_FOR_ONE_FIGHT = {"name", "at", "count", "auto", "drawn", "arrives"}


class Entry(NamedTuple):
    """A `[[fighter]]` table, and where it was written. A hero has what their file has `given`, and a store's `wear`."""

    table: Table
    document: Document
    place: int
    given: Facts | None = None
    wear: Wear | None = None

    def problem(self, keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        """A problem at one of its keys."""
        if self.place < 0:
            name = self.table["name"]
            way = f"It was set between fights: set it again, or give {name} a [[fighter]] here with another value."
            return Problem(kind, f"{name}: {message}", f"{fix} {way}", str(self.document.path))
        return self.document.problem(("fighter", self.place, *keys), kind, message, fix)

    @property
    def key(self) -> str:
        """The typed form of its name."""
        return name_key(str(self.table.get("name", "")))


def entries_of(document: Document, tables: Sequence[Table], written_for: str, book: AnyBook) -> list[Entry]:
    """A file's fighters as they are in a fight by a `book`, with any `[fighter.SYSTEM]` table and `foe` put in."""
    entries, system, rivals = [], book.system, _rivals(document, tables)
    for place, given in enumerate(tables):
        by_system = {key: value for key, value in given.items() if key in SYSTEMS and isinstance(value, dict)}
        table = {key: value for key, value in given.items() if key not in by_system}
        if written_for != system:
            table = {key: value for key, value in table.items() if key in _IN_ANY_SYSTEM}
        own = by_system.get(system, {})
        if "health" in own or "max_health" in own:
            table = {key: value for key, value in table.items() if key not in ("health", "max_health")}
        if "foe" in table and rivals:
            table = {"side": rivals} | table
        entries.append(_with_foe(Entry(table | own, document, place), book))
    return entries


def _rivals(document: Document, tables: Sequence[Table]) -> str:
    """The side of the party's enemies, if the file names just one."""
    sides = {name_key(side): side for table in tables if (side := str(table.get("side", "")))}
    has_party = sides.pop(PARTY, None) or "party" in document.data
    return next(iter(sides.values())) if has_party and len(sides) == 1 else ""


def _with_foe(entry: Entry, book: AnyBook) -> Entry:
    if "foe" not in entry.table:
        return entry
    try:
        return entry._replace(table=fill_in(book, entry.table))
    except Mistake as error:
        raise InputError(entry.problem(("foe",), "value", error.message, error.fix)) from None


def join(heroes: Sequence[Entry], others: Iterable[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The heroes and the others. An entry that only places a hero, or leaves them out, becomes part of that hero's."""
    joined = [hero._replace(table={"side": PARTY, **hero.table}) for hero in heroes]
    places = {hero.key: place for place, hero in enumerate(joined)}
    rest = []
    for entry in others:
        if entry.key in places and len(entry.table) > 1 and _FOR_ONE_FIGHT.issuperset(entry.table):
            hero = joined[places[entry.key]]
            joined[places[entry.key]] = hero._replace(table=hero.table | entry.table | {"name": hero.table["name"]})
        else:
            rest.append(entry)
    return joined, rest


def blame_among(entries: Sequence[Entry], document: Document, keys: KeyPath, kind: str, text: str, fix: str) -> Problem:
    """A problem at a key of a roster whose fighters come from more than one file."""
    if len(keys) > 1 and keys[0] == "fighter" and isinstance(keys[1], int):
        return entries[keys[1]].problem(keys[2:], kind, text, fix)
    return document.problem(keys, kind, text, fix)


def _written(table: Table) -> Written:
    health, ki = table.get("health"), table.get("ki")
    is_hurt = isinstance(health, int) and table.get("max_health", health) != health
    return Written(health if is_hurt else None, ki if isinstance(ki, int) else None)


def _edited(wear: Wear, fighter: Fighter, written: Written) -> Wear:
    """Health or Ki that has been written in the party's file since the hero was last kept wins over the store."""
    if written.health not in (None, wear.written.health) and "health" in fighter.stats:
        health = fighter.stats["health"]
        wear = wear._replace(
            wounds=fighter.stats["max_health"] - health, down=not health, dead=wear.dead and not health
        )
    if written.ki not in (None, wear.written.ki):
        wear = wear._replace(ki_spent=fighter.ki_pool - fighter.stats.get("ki", fighter.ki_pool))
    return wear


def worn(fighter: Fighter, wear: Wear, book: AnyBook) -> Fighter:
    """A fighter with the wounds, the Ki, the pools and the conditions that they were left with."""
    stats = {key: value for key, value in fighter.stats.items() if key not in ("spent", "dead")}
    stats["ki"] = wear.ki(fighter.ki_pool)
    if "max_health" in stats:
        stats["health"] = wear.health(stats["max_health"])
        stats["conditions"] = {name: rounds or True for name, rounds in wear.conditions}
        stats |= {"dead": True} if wear.dead else {}
        if spent := tuple((name, gone) for name, gone in wear.spent if any(p.name == name for p in book.pools)):
            stats["spent"] = spent
    return fighter._replace(stats={key: value for key, value in stats.items() if value != {}})


def _singly(heroes: Iterable[Entry]) -> Iterator[Entry]:
    """Each of a `count` is a hero of their own."""
    taken: list[str] = []
    for hero in heroes:
        count, name = str(hero.table.get("count", 1)).removesuffix(".0"), hero.table.get("name")
        if count.isdecimal() and 1 < int(count[:9]) <= limits.FIGHTERS >= len(taken) and isinstance(name, str):
            names = numbered(name, int(count), taken)
            yield from (hero._replace(table=hero.table | {"name": each, "count": 1}) for each in names)
            taken += names
        else:
            yield hero
            taken.append(str(name))


def as_grown(heroes: Sequence[Entry], home: Document, kept: Kept, book: AnyBook) -> list[Entry]:
    """The heroes of a party's file as its store has changed and renamed them, and then those who have joined."""
    heroes = [hero._replace(given=facts_of(hero.table, book)) for hero in _singly(heroes)]
    keys, left = {hero.key for hero in heroes}, dict(kept.heroes)
    renamed = {name_key(wear.formerly): key for key, (_, wear) in left.items() if name_key(wear.formerly) in keys}
    found = []
    for hero in heroes:
        is_anothers = hero.key in renamed.values() and hero.key not in renamed
        name, wear = ("", None) if is_anothers else left.pop(renamed.get(hero.key, hero.key), ("", None))
        table = hero.table | {"name": name} if hero.key in renamed else hero.table
        found.append(hero._replace(table=table, wear=wear))
    found += [Entry({"name": name, "side": PARTY}, home, -1, None, wear) for name, wear in left.values() if wear.joined]
    return [_changed(hero, hero.wear, book) if hero.wear else hero for hero in found]


def _changed(hero: Entry, wear: Wear, book: AnyBook) -> Entry:
    changed = without(wear, lost_by(wear, hero.given or {}, book), book).changed
    return hero._replace(table=with_changes(hero.table, changed, book) | ({"count": 0} if wear.retired else {}))


def as_left(roster: Roster, file: Path, heroes: Sequence[Entry], tables: Sequence[Table], seen: int) -> Roster:
    """The roster with its heroes, who come first, as worn as they were left. `tables` are those of their `file`."""
    origins = [hero for hero in heroes for _ in range(int(float(hero.table.get("count", 1))))]
    fighters, written = list(roster.fighters), {}
    for seat, hero in enumerate(origins):
        fighter = fighters[seat]
        if SYSTEMS[roster.system].fights and "health" not in fighter.stats:
            key, fix = "hd" if "hd" in hero.table else "health", "Give one of a party a health of their own."
            message = f"{fighter.name} would roll new health for every fight."
            raise InputError(hero.problem((key,), "value", message, fix))
        written[fighter.name] = Written() if hero.given is None else _written(tables[hero.place])
        if hero.wear:
            fighters[seat] = worn(fighter, _edited(hero.wear, fighter, written[fighter.name]), roster.book)
    given = {hero.key: hero.given for hero in heroes if hero.given is not None}
    retired = {
        hero.key: {key: value for key, value in hero.table.items() if key != "count"} | {"dead": hero.wear.dead}
        for hero in heroes
        if hero.wear and hero.wear.retired
    }
    saved = ((str(hero.table["name"]), hero.wear, hero.given or {}) for hero in heroes if hero.wear)
    party = Party(file, written, seen, None, given, retired, strays(saved, roster.book))
    return replace(roster, fighters=tuple(fighters), party=party)


def missing(file: Path, heroes: Sequence[Entry], kept: Kept) -> Problem | None:
    """The question, if one name is gone from the file and another is new. With growth at stake, it is an error."""
    present = {hero.key for hero in heroes}
    lost = [each for key, each in kept.heroes.items() if key not in present and each[1].shows and not each[1].retired]
    new = [str(hero.table.get("name")) for hero in heroes if hero.wear is None]
    if not (lost and new):
        return None
    old, wear = max(lost, key=lambda each: each[1].has_grown)
    message = f"{old} is no longer in the party, and {new[0]} is new to it" + (
        "." if wear.has_grown else ", so starts unhurt."
    )
    fix = f'If they are one hero, type: resolve party "{file}" rename {name_key(old)} {name_key(new[0])}'
    if wear.has_grown:
        return Problem("party", message, f"{fix}. If not, end that line with: remove {name_key(old)}", str(file))
    return Problem("party", message, fix, str(file), severity="warning")
