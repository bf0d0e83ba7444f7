"""Fighters between fights: written out as a roster, or carried into the next one."""

from dataclasses import replace

from card_data.model.roster import PARTY, Roster, name_key
from resolve.engine.core.seating import entry_of
from resolve.engine.core.state import State


def as_it_stands(roster: Roster, state: State) -> Roster:
    """The fighters now present, with the health and Ki that they have now."""
    fighters = []
    for seat in state.present:
        me = state.fighters[seat]
        now = {"health": me.health, "max_health": me.max_health} if roster.game.fights else {}
        fighters.append(entry_of(me)._replace(stats={**me.stats, **now, "ki": me.ki}))
    return replace(roster, fighters=tuple(fighters))


def carry(roster: Roster, earlier: State) -> tuple[Roster, list[str]]:
    """The roster with the party's health and Ki as an earlier fight left them, and what was carried.

    The party is the side `party`; where there is none, it is everyone whom the program does not play.
    """
    before = {name_key(earlier.fighters[seat].name): earlier.fighters[seat] for seat in earlier.present}
    has_party = any(name_key(fighter.side) == PARTY for fighter in roster.fighters)
    fighters, notes = [], []
    for fighter in roster.fighters:
        old = before.get(name_key(fighter.name))
        if old and (name_key(fighter.side) == PARTY if has_party else not fighter.auto):
            now = {"ki": min(old.ki, fighter.ki_pool)}
            note = f"{fighter.name} has {now['ki']} Ki"
            if roster.game.fights and earlier.rules.system.fights:
                most = fighter.stats.get("max_health", old.max_health)
                now |= {"health": min(old.health, most), "max_health": most}
                note += f" and {now['health']} health"
            fighter = fighter._replace(stats={**fighter.stats, **now})
            notes.append(note)
        fighters.append(fighter)
    return replace(roster, fighters=tuple(fighters)), notes
