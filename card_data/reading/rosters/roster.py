"""Reads a roster, and fills in every stat that it leaves out from the kit."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, Problem, excerpt
from card_data.common.files import read_bytes
from card_data.common.folders import ANYWHERE, Folders
from card_data.model.builtin import EXAMPLES, GAMES, OWN_GAME, USUAL, add_on
from card_data.model.mechanics import FIGHTING, SYSTEMS
from card_data.model.party import store_of
from card_data.model.roster import (
    PARTY,
    Roster,
    name_key,
)
from card_data.reading.loader import has_own_game, system_named_by
from card_data.reading.rosters import parties, strays
from card_data.reading.rosters.line_up import RosterTable, empty_roster, make_roster
from card_data.reading.rosters.party_store import Kept, Ledger
from card_data.reading.rosters.stores import check_rivals, find_store
from card_data.reading.toml.document import Document, read_toml
from card_data.reading.toml.validation import validate

_KITS_KEYS = frozenset({"card", "rules", "extends"})


def load_roster(path: str | Path, kits: Sequence[str | Path] = ()) -> Roster:
    """Read a roster, or the example of a system by that system's name. `kits` apply after the roster's own."""
    return read_roster(Path(path), kits, ANYWHERE)


def system_of_kit(path: Path) -> str | None:
    """The system of a file that has rules or cards, and so is no roster."""
    is_kit = path.is_file() and path.suffix.lower() == ".toml" and not _KITS_KEYS.isdisjoint(_top_keys(path))
    return system_named_by(path) if is_kit else None


def _top_keys(path: Path) -> Collection[str]:
    read_bytes(path, limits.ROSTER_BYTES)
    keys = read_toml(path).data.keys()
    return () if "fighter" in keys else keys


def _own_kits(document: Document, names: Sequence[str], folders: Folders) -> list[Path]:
    """The kits that a roster names. None is opened, or even looked for, outside `folders`."""
    try:
        return [Path(name) if add_on(name) else folders.find(name, document.path) for name in names]
    except Mistake as error:
        message = f"The roster has no kit to play by. {error.message}"
        raise InputError(document.problem(("kit",), "file", message, error.fix)) from None


def _open(path: Path) -> tuple[Document, RosterTable]:
    read_bytes(path, limits.ROSTER_BYTES)
    document = read_toml(path)
    if "fighter" not in document.data and not _KITS_KEYS.isdisjoint(document.data):
        fix = f'List the fighters in a file of their own, which starts with kit = "{path.name}".'
        raise InputError(Problem("file", "This is a kit, not a roster.", fix, str(path)))
    problems: list[Problem] = []
    file = validate(RosterTable, document.data, document.problem, problems)
    if file is None:
        raise InputError(*problems)
    # A few too many are told at their line, once it is known who has retired and which tables only place a hero.
    if (listed := sum(table.get("count") not in (0, "0") for table in file.fighter)) > 2 * limits.FIGHTERS:
        message = f"It lists {listed:,} fighters, which is past the limit of {limits.FIGHTERS} fighters."
        raise InputError(Problem("limit", message, "Use fewer.", str(path)))
    return document, file


def _open_party(document: Document, name: str, folders: Folders) -> tuple[Document, RosterTable]:
    try:
        found, file = _open(folders.find(name, document.path))
    except Mistake as error:
        raise InputError(
            document.problem(("party",), "file", f"The party is missing. {error.message}", error.fix)
        ) from None
    if file.party is not None:
        message = f'"{excerpt(name)}" names a party of its own, so it cannot be one.'
        raise InputError(document.problem(("party",), "value", message, "Name the roster that has the heroes alone."))
    if not file.fighter and not store_of(found.path).is_file():
        fix = 'Give it a [[fighter]] for each hero, or remove "party".'
        raise InputError(document.problem(("party",), "value", f'The party "{excerpt(name)}" has nobody in it.', fix))
    return found, file


def _names(file: RosterTable) -> list[str]:
    return [str(table.get("name")) for table in file.fighter]


def home_of(path: Path) -> tuple[Document, RosterTable]:
    """The party that a roster names, or else the roster itself. No kit is read."""
    document, file = _open(path)
    return (document, file) if file.party is None else _open_party(document, file.party, ANYWHERE)


def ledger_of(path: Path) -> Ledger:
    """What is in the store of the party that a roster names or is. It may not have one yet."""
    return _ledger(*home_of(path))


def _ledger(home: Document, party: RosterTable) -> Ledger:
    ledger = Ledger(find_store(home.path, _names(party)))
    ledger.refresh()
    return ledger


def read_roster(path: Path, kits: Sequence[str | Path], folders: Folders, kept: "Kept | None" = None) -> Roster:
    """As `load_roster`, but the files that the roster and its kits name must lie in `folders`.

    A roster is its own party if there is a store beside it, or if it is to be as a store `kept` it.
    """
    if str(path).lower() in (*FIGHTING, *GAMES) and not path.is_file():
        path = EXAMPLES / f"{str(path).lower()}.toml"
    document, file = _open(path)
    tables, own_kits = file.fighter, _own_kits(document, file.kit, folders)
    home, party, homes_kits = document, None, own_kits
    if file.party is not None:
        home, party = _open_party(document, file.party, folders)
        homes_kits = _own_kits(home, party.kit, folders)
    elif kept or find_store(path, _names(file), exactly=True).is_file():
        party, tables = file, ()
    every_kit = [*dict.fromkeys([*homes_kits, *own_kits]), *kits]
    homes_system = party.system if party and party.system and SYSTEMS[party.system].fights else None
    system = file.system or (OWN_GAME if has_own_game(every_kit, folders) else homes_system or USUAL)
    if system != OWN_GAME and has_own_game([*own_kits, *kits], folders):
        message = f'The roster is for "{system}", and its kit is a game of its own.'
        raise InputError(document.problem(("system",), "value", message, 'Remove "system".'))
    try:
        rules = empty_roster(system, every_kit, folders)
    except InputError as error:
        raise InputError(
            *(
                each if each.file else document.problem(("system",), each.kind, each.message, each.fix)
                for each in error.problems
            )
        ) from None
    written_for = party and (party.system or (OWN_GAME if system == OWN_GAME else USUAL))
    if party and not party.system and has_own_game(homes_kits, folders):
        written_for = OWN_GAME
    heroes, others = parties.join(
        parties.entries_of(home, party.fighter, written_for or system, rules.book) if party else (),
        parties.entries_of(document, tables, system, rules.book),
    )
    question, seen = None, 0
    if party:
        ledger = _ledger(home, party)
        check_rivals(home.path, ledger)
        heroes, others = parties.join(parties.as_grown(heroes, home, kept or ledger.now, rules.book), others)
        question, seen = parties.missing(home.path, heroes, kept or ledger.now), ledger.count
        if question and question.severity == "error" and not kept:
            raise InputError(question)
    entries = [*heroes, *others]
    blame = partial(parties.blame_among, entries, document)
    roster = make_roster(rules.book, rules.ki_book, [entry.table for entry in entries], file.distance, blame)
    if not roster.fighters and not party:
        raise InputError(blame((), "missing-key", "There are no fighters.", 'Add [[fighter]], then name = "Ana".'))
    if party:
        roster = parties.as_left(roster, home.path, heroes, party.fighter, seen)
        assert roster.party
        asked = [strays.question(home.path, each) for each in roster.party.strays]
        if asked and not kept:
            raise InputError(*asked)
        party_now = roster.party._replace(named_in=path.absolute())
        roster = replace(roster, party=party_now, warnings=(*roster.warnings, *asked))
    warnings = (
        *dict.fromkeys(document.warnings + home.warnings),
        *rules.warnings,
        *roster.warnings,
        *filter(None, [question]),
    )
    if (
        (lacks := roster.book.party_lacks)
        and not party
        and PARTY not in (name_key(fighter.side) for fighter in roster.fighters)
    ):
        message = f"Nobody is a player character, so nobody {lacks}."
        problem = blame(("fighter", 0, "side"), "value", message, 'Give them side = "party".')
        warnings += (replace(problem, severity="warning"),)
    return replace(roster, kits=rules.kits, warnings=warnings)
