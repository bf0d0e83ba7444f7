"""The party between fights on the referee's page: which there are, and going to one and back."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from card_data.common import limits
from card_data.common.errors import InputError, excerpt, suggest
from card_data.model.mechanics import FIGHTING
from card_data.model.party import store_of
from card_data.model.roster import KI_STATS, PARTY, Roster, name_key
from card_data.reading.rosters.line_up import empty_roster, make_roster
from card_data.reading.rosters.strays import said
from card_data.reading.toml.document import read_toml
from resolve.engine.seating import entry_now
from resolve.errors import Illegal, Refused, Unreadable
from resolve.fights.campaign import last_fight
from resolve.fights.fight import Fight
from resolve.fights.party.carrying import carry
from resolve.fights.party.downtime import Between
from resolve.fights.party.roster_file import parties_folder, party_roster, start_party
from resolve.views.reply import Json

_MOST_FILES = 200  # in a folder, that are looked at


class Camp(BaseModel):
    """`party` is one of `_party_files` by its name; or empty for the table's own; or with a `system`, a new one.

    `old` is something that its heroes hold and their game has lost, and `new` what that is now, if it is anything.
    `undo` takes back the last such answer.
    """

    model_config = ConfigDict(strict=True)

    revision: int
    party: str = ""
    system: str = ""
    old: str = ""
    new: str = ""
    undo: bool = False


def _is_party(path: Path) -> bool:
    with suppress(InputError, OSError):
        data = read_toml(path).data if path.stat().st_size <= limits.ROSTER_BYTES else {}
        tables = data.get("fighter")
        if data and "party" not in data and store_of(path).is_file():
            return True
        if isinstance(tables, list) and tables and "party" not in data:
            return all(
                isinstance(each, dict) and "foe" not in each and name_key(str(each.get("side", PARTY))) == PARTY
                for each in tables
            )
    return False


def _party_files(fight: Fight) -> dict[str, Path]:
    """The parties begun on these pages, the rosters of heroes alone in the working folder, and the fight's."""
    found = {path.name: path for path in sorted(parties_folder().glob("*.toml"), reverse=True)[:_MOST_FILES]}
    found |= {path.name: path for path in sorted(Path.cwd().glob("*.toml"))[:_MOST_FILES] if _is_party(path)}
    if fight.roster.party:
        found[fight.roster.party.file.name] = fight.roster.party.file
    return found


def _kits_for(fight: Fight, path: Path) -> tuple[Path, ...]:
    """The table's own party is played by the table's kits."""
    return fight.roster.kits if fight.roster.party and fight.roster.party.file == path else ()


def _party_named(fight: Fight, name: str) -> Path:
    if name not in (files := _party_files(fight)):
        raise Illegal(f'"{excerpt(name)}" is no party here.', "Put its roster where the server was started.")
    return files[name]


def follow_kit(fight: Fight, plan: Camp) -> Json:
    """Answer a party's question, or take the answer back. The result is as of `parties`."""
    path = _party_named(fight, plan.party)
    party = Between(path, _kits_for(fight, path))
    if plan.undo:
        party.take_back_answer()
    else:
        party.follow(plan.old, plan.new)
    return parties(fight)


def parties(fight: Fight) -> Json:
    """Those that the referee can open, each with its heroes or with why it cannot be; and the games for a new one."""
    found: list[Json] = []
    for name, path in _party_files(fight).items():
        try:
            party = Between(path, _kits_for(fight, path))
        except (InputError, Refused, OSError):
            found.append({"name": name, "about": "It cannot be opened as it is"})
            continue
        roster, answered = party.roster, party.ledger.now.change.follows_kit
        assert roster.party
        about = ", ".join(hero.name for hero in roster.fighters) or "Nobody yet"
        asked = [{"says": said(each), "old": each.held.name, "choices": each.choices} for each in roster.party.strays]
        found.append(
            {"name": name, "about": about} | ({"question": asked[0] | {"may_undo": answered}} if asked else {})
        )
    return {"parties": found, "systems": [[name, rules.book.title] for name, rules in systems_of(fight).items()]}


def systems_of(fight: Fight) -> dict[str, Roster]:
    """The rules of each game that the next fight can be in. A table that plays its own game keeps to it."""
    if fight.roster.system not in FIGHTING:
        return {fight.roster.system: fight.roster}
    return {name: fight.roster if name == fight.roster.system else empty_roster(name) for name in FIGHTING}


def rules_of(fight: Fight, system: str) -> Roster:
    if system not in (systems := systems_of(fight)):
        raise Unreadable(f'There is no system "{excerpt(system)}".', suggest(system, systems))
    return empty_roster(system, fight.roster.kits)


def _heroes_here(fight: Fight) -> Roster:
    """Those of a fight that has no party's file, as it leaves them."""
    present, began = [fight.state.fighters[seat] for seat in fight.state.present], fight.roster
    heroes = [me for me in present if me.in_party] or [me for me in present if not me.auto]
    entries = {entry.name: entry for entry in began.fighters if "health" in entry.stats}
    fighters = []
    for hero in heroes:
        entry = entries.get(hero.name) or entry_now(hero)
        stats = {key: value for key, value in entry.stats.items() if key not in ("at", "arrives")}
        fighters.append(entry._replace(side=PARTY, stats=stats))
    return carry(replace(began, fighters=tuple(fighters)), began, fight.state, fight.benched)[0]


def heroes_of(fight: Fight, system: str) -> Roster:
    """The table's party as it is now, in some system."""
    if fight.roster.party and not fight.practice:
        return party_roster(fight.party_kept or fight.roster.party.file, system, fight.roster.kits)
    here, rules = _heroes_here(fight), rules_of(fight, system)
    shared = ("name", "side", "health", "max_health", "items", "level", *KI_STATS)
    tables = [{k: v for k, v in hero.table().items() if system == here.system or k in shared} for hero in here.fighters]
    return replace(make_roster(rules.book, rules.ki_book, tables), kits=rules.kits)


def file_of_party(fight: Fight, system: str) -> Path:
    """The table's party. If it has none, its heroes start one."""
    if party := fight.roster.party:
        return fight.party_kept or party.file
    return start_party(heroes_of(fight, system))


def camp(fight: Fight, plan: Camp, seed: int) -> Fight:
    """The party between fights. Raises `Refused` or `InputError`."""
    if fight.practice and not plan.party:
        roster = rules_of(fight, plan.system) if plan.system else heroes_of(fight, fight.roster.system)
    else:
        own = None if plan.party or plan.system else file_of_party(fight, fight.roster.system)
        file = own or (_party_named(fight, plan.party) if plan.party else start_party(rules_of(fight, plan.system)))
        home = Between(file, fight.roster.kits if own else ()).roster
        roster = party_roster(file, home.system if home.game.fights else fight.roster.system, home.kits)
    return Fight(roster, seed=seed, practice=fight.practice, between=True)


def reopened(fight: Fight) -> Fight:
    """The party's last fight, so that it can be mended. Raises `Refused` or `InputError`."""
    party = fight.roster.party if fight.between_fights and not fight.practice else None
    if not (party and (journal := last_fight(party))):
        raise Illegal("There is no earlier fight of this party here.")
    last = Fight.resume(journal)
    if not last.party_kept:
        last.close()
        raise Illegal("The party has changed since that fight.", "Undo those changes first, or put it right with •••.")
    return last
