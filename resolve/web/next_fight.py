"""A fight that is set up on the referee's page, from the table's party and some ready-made foes."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from card_data.common import limits
from card_data.common.errors import InputError, Mistake
from card_data.model.roster import PARTY, Roster, name_key
from card_data.reading.rosters.foes import fill_in, foes_of
from card_data.reading.rosters.line_up import make_roster
from resolve.analysis.simulate import simulate
from resolve.engine.commands import Add
from resolve.engine.state import SURPRISED, Rules, State
from resolve.errors import Illegal, Unreadable
from resolve.fights.fight import Fight
from resolve.fights.party.downtime import Between
from resolve.fights.party.roster_file import party_roster
from resolve.notation.writing import write_line
from resolve.views.reply import Json
from resolve.views.wording import wording_of
from resolve.web.camp import file_of_party, heroes_of, rules_of, systems_of

_TRIAL_TURNS = 1_200  # fighters times fights, for a verdict within a second or two
_Count = Annotated[int, Field(ge=0, le=limits.FIGHTERS)]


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


def offer(fight: Fight) -> Json:
    """What the referee can choose from for a fight."""
    systems = [
        {
            "name": name,
            "title": rules.book.title,
            "distances": wording_of(State(Rules(rules.book, rules.ki_book), 0)).distances,
            "foes": [{"name": foe.name, "about": foe.about} for foe in foes_of(rules.book).values()],
        }
        for name, rules in systems_of(fight).items()
    ]
    try:
        heroes = [hero.name for hero in heroes_of(fight, fight.roster.system).fighters if not hero.stats.get("dead")]
    except InputError:
        if fight.between_fights or fight.state.over:
            raise
        heroes = []  # a fight keeps its own rules, so foes can still join it while the kit is being edited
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
    return replace(roster, kits=heroes.kits, party=heroes.party, warnings=heroes.warnings)


def trial(fight: Fight, plan: Plan) -> Roster:
    """The roster that a plan would give. Nothing is changed."""
    rules_of(fight, plan.system)
    return _roster(heroes_of(fight, plan.system), plan, plan.heroes)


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
        party = Between(file := file_of_party(fight, plan.system), fight.roster.kits)
        for name in plan.heroes:
            party.play(write_line(party.state, Add({"name": name})))
        roster = _roster(party_roster(file, plan.system, fight.roster.kits), plan, [])
    return Fight(roster, seed=seed, practice=fight.practice)
