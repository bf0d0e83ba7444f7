"""What the referee's page can go on to: the party between fights, or a fight of that party and some ready-made foes."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, excerpt, suggest
from card_data.model.mechanics import FIGHTING
from card_data.model.party import store_of
from card_data.model.roster import KI_STATS, PARTY, Roster, name_key
from card_data.reading.rosters.foes import fill_in, foes_of
from card_data.reading.rosters.line_up import empty_roster, make_roster
from card_data.reading.toml.document import read_toml
from resolve.analysis.simulate import simulate
from resolve.engine.commands import Add
from resolve.engine.seating import entry_now
from resolve.engine.state import SURPRISED, Rules, State
from resolve.errors import Illegal, Refused, Unreadable
from resolve.fights.campaign import last_fight
from resolve.fights.fight import Fight
from resolve.fights.party.carrying import carry
from resolve.fights.party.downtime import Between
from resolve.fights.party.roster_file import parties_folder, party_roster, start_party
from resolve.notation.writing import write_line
from resolve.views.reply import Json
from resolve.views.wording import wording_of

_MOST_FILES = 200  # in a folder, that are looked at
_TRIAL_TURNS = 1_200  # fighters times fights, for a verdict within a second or two
_Count = Annotated[int, Field(ge=0, le=limits.FIGHTERS)]


class Camp(BaseModel):
    """`party` is one of `party_files` by its name; or empty for the table's own; or with a `system`, a new one."""

    model_config = ConfigDict(strict=True)

    revision: int
    party: str = ""
    system: str = ""


class Plan(BaseModel):
    """`heroes` are new to the party, and the `absent` sit this fight out. `arrives` is the round of some `foes`."""

    model_config = ConfigDict(strict=True)

    revision: int
    system: str
    heroes: list[str] = Field([], max_length=limits.FIGHTERS)
    absent: list[str] = Field([], max_length=limits.FIGHTERS)
    foes: dict[str, _Count] = Field({}, max_length=limits.FIGHTERS)
    arrives: dict[str, _Count] = Field({}, max_length=limits.FIGHTERS)
    distance: str = ""
    surprised: Literal["", "party", "foes"] = ""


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


def party_files(fight: Fight) -> dict[str, Path]:
    """The parties begun on these pages, the rosters of heroes alone in the working folder, and the fight's."""
    found = {path.name: path for path in sorted(parties_folder().glob("*.toml"), reverse=True)[:_MOST_FILES]}
    found |= {path.name: path for path in sorted(Path.cwd().glob("*.toml"))[:_MOST_FILES] if _is_party(path)}
    if fight.roster.party:
        found[fight.roster.party.file.name] = fight.roster.party.file
    return found


def parties(fight: Fight) -> Json:
    """Those that the referee can open, each with its heroes or with why it cannot be; and the games for a new one."""
    found = []
    for name, path in party_files(fight).items():
        try:
            about = ", ".join(hero.name for hero in Between(path).roster.fighters) or "Nobody yet"
        except (InputError, Refused, OSError):
            about = "It cannot be opened as it is"
        found.append({"name": name, "about": about})
    return {"parties": found, "systems": [[name, rules.book.title] for name, rules in _systems(fight).items()]}


def _systems(fight: Fight) -> dict[str, Roster]:
    """The rules of each game that the next fight can be in. A table that plays its own game keeps to it."""
    if fight.roster.system not in FIGHTING:
        return {fight.roster.system: fight.roster}
    return {name: fight.roster if name == fight.roster.system else empty_roster(name) for name in FIGHTING}


def _rules(fight: Fight, system: str) -> Roster:
    if system not in (systems := _systems(fight)):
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


def _heroes(fight: Fight, system: str) -> Roster:
    """The table's party as it is now, in some system."""
    if fight.roster.party and not fight.practice:
        return party_roster(fight.party_kept or fight.roster.party.file, system, fight.roster.kits)
    here, rules = _heroes_here(fight), _rules(fight, system)
    shared = ("name", "side", "health", "max_health", "items", "level", *KI_STATS)
    tables = [{k: v for k, v in hero.table().items() if system == here.system or k in shared} for hero in here.fighters]
    return replace(make_roster(rules.book, rules.ki_book, tables), kits=rules.kits)


def _file(fight: Fight, system: str) -> Path:
    """The table's party. If it has none, its heroes start one."""
    if party := fight.roster.party:
        return fight.party_kept or party.file
    return start_party(_heroes(fight, system))


def camp(fight: Fight, plan: Camp, seed: int) -> Fight:
    """The party between fights. Raises `Refused` or `InputError`."""
    if plan.party and plan.party not in (files := party_files(fight)):
        raise Illegal(f'"{excerpt(plan.party)}" is no party here.', "Put its roster where the server was started.")
    if fight.practice and not plan.party:
        roster = _rules(fight, plan.system) if plan.system else _heroes(fight, fight.roster.system)
    else:
        own = None if plan.party or plan.system else _file(fight, fight.roster.system)
        file = own or (files[plan.party] if plan.party else start_party(_rules(fight, plan.system)))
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


def offer(fight: Fight) -> Json:
    """What the referee can choose from for a fight."""
    systems = [
        {
            "name": name,
            "title": rules.book.title,
            "distances": wording_of(State(Rules(rules.book, rules.ki_book), 0)).distances,
            "foes": [{"name": foe.name, "about": foe.about} for foe in foes_of(rules.book).values()],
        }
        for name, rules in _systems(fight).items()
    ]
    heroes = [hero.name for hero in _heroes(fight, fight.roster.system).fighters if not hero.stats.get("dead")]
    return {"systems": systems, "system": fight.roster.system, "heroes": heroes}


def _roster(heroes: Roster, plan: Plan, newcomers: list[str]) -> Roster:
    tables = [hero.table() for hero in heroes.fighters if hero.name not in plan.absent and not hero.stats.get("dead")]
    tables += [{"name": name, "side": PARTY} for name in newcomers]
    if not tables:
        raise Illegal("The party is empty.", "Choose a hero, or type a new one's name.")
    if all(table.get("health") == 0 for table in tables):
        raise Illegal("Every hero is down.", "Go back to the party, and rest or heal them first.")
    try:
        for name, count in plan.foes.items():
            tables.append(fill_in(heroes.book, {"foe": name, "count": count, "arrives": plan.arrives.get(name) or 1}))
    except Mistake as error:
        raise Unreadable(error.message, error.fix) from None
    for table in tables:
        if plan.surprised == ("party" if name_key(table["side"]) == PARTY else "foes") and table.get("arrives", 1) == 1:
            table["conditions"] = {**table.get("conditions", {}), SURPRISED: 1}
    roster = make_roster(heroes.book, heroes.ki_book, tables, plan.distance or None)
    return replace(roster, kits=heroes.kits, party=heroes.party)


def trial(fight: Fight, plan: Plan) -> Roster:
    """The roster that a plan would give. Nothing is changed."""
    _rules(fight, plan.system)
    return _roster(_heroes(fight, plan.system), plan, plan.heroes)


def fairness(roster: Roster) -> Json:
    """A quick simulation. It touches no fight, so any thread may run it."""
    result = simulate(roster, max(1, min(200, _TRIAL_TURNS // len(roster.fighters))))
    heroes = [
        {"name": name, "down": result.down[name], "dead": result.dead[name], "cost": result.cost_words(name)}
        for name in result.cost
    ]
    return {"verdict": result.verdict, "fights": result.fights, "heroes": heroes}


def next_fight(fight: Fight, plan: Plan, seed: int) -> Fight:
    """New heroes join the party first. Raises `Refused` or `InputError`."""
    roster = trial(fight, plan)
    if not fight.practice:
        party = Between(file := _file(fight, plan.system), fight.roster.kits)
        for name in plan.heroes:
            party.play(write_line(party.state, Add({"name": name})))
        roster = _roster(party_roster(file, plan.system, fight.roster.kits), plan, [])
    return Fight(roster, seed=seed, practice=fight.practice)
