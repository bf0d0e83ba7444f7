"""Fighters leaving a fight: written out as a roster, or carried into the next one."""

from collections.abc import Mapping
from dataclasses import replace

from card_data.model.party import Wear
from card_data.model.roster import PARTY, Roster, name_key
from card_data.model.roster import Fighter as Entry
from card_data.reading.rosters.facts import facts_of, with_changes
from card_data.reading.rosters.parties import worn
from card_data.reading.rosters.strays import lost_by
from resolve.engine.seating import entry_now, entry_of, read_entry
from resolve.engine.state import Fighter, Rules, State
from resolve.fights.party.records import record_of


def as_it_stands(roster: Roster, state: State) -> Roster:
    """The fighters now present, with the health, Ki and conditions that they have now."""
    fighters = []
    for seat in state.present:
        me = state.fighters[seat]
        fighters.append(entry_now(me) if roster.game.fights else entry_of(me)._replace(stats={**me.stats, "ki": me.ki}))
    return replace(roster, fighters=tuple(fighters))


def with_party(roster: Roster, party: Roster) -> Roster:
    """A roster in which those who have the names of a party's heroes are those heroes, and keep it up to date."""
    heroes = {name_key(hero.name): hero for hero in party.fighters}
    if not (party.party and heroes.keys() & {name_key(fighter.name) for fighter in roster.fighters}):
        return roster
    fighters = []
    for fighter in roster.fighters:
        place = {key: fighter.stats[key] for key in ("at", "arrives") if key in fighter.stats}
        hero = heroes.get(name_key(fighter.name))
        fighters.append(hero._replace(stats={**hero.stats, **place}) if hero else fighter)
    return replace(roster, fighters=tuple(fighters), party=party.party)


def records_after(began: Roster, state: State, before: Mapping[str, Wear]) -> dict[str, Wear]:
    """The heroes of a fight that has no store, as one would keep them. `before` is how they were carried into it."""
    entries, records = {entry.name: entry for entry in began.fighters}, dict(before)
    for hero in state.fighters:
        entry, earlier = entries.get(hero.name) or entry_now(hero), before.get(hero.name, Wear())
        given = facts_of(entry.table(), began.book) | {key: was for key, _, was in earlier.changed}
        records[hero.name] = record_of(state.rules, entry, hero, earlier, given)
    return records


def carry(
    roster: Roster, began: Roster, earlier: State, benched: Mapping[str, Wear]
) -> tuple[Roster, dict[str, Wear], list[str]]:
    """The roster with the party as an earlier fight left them, each one's record, and what was carried.

    The party is the side `party`; where there is none, it is everyone whom the program does not play. Those who were
    `benched` in the earlier fight are as they were before it. A hero who has a store of their own is left to that.
    """
    records = {name_key(name): (name, wear) for name, wear in records_after(began, earlier, benched).items()}
    fought = {name_key(fighter.name): fighter for fighter in earlier.fighters}
    had_party = any(old.in_party for old in earlier.fighters)
    others = {key for key, old in fought.items() if not (old.in_party if had_party else not old.auto)}
    has_party = any(name_key(fighter.side) == PARTY for fighter in roster.fighters)
    fighters, notes = [], []
    for fighter in roster.fighters:
        key = name_key(fighter.name)
        belongs = name_key(fighter.side) == PARTY if has_party else not fighter.auto
        if belongs and key in records and not (roster.party and fighter.name in roster.party.heroes):
            records[key] = fighter.name, records[key][1]
            lost = lost_by(records[key][1], facts_of(fighter.table(), roster.book), roster.book)
            fighter = _carried(roster, fighter, records[key][1], fought.get(key), earlier.rules)
            has = [f"{fighter.stats['ki']} Ki"] * bool(roster.book.marks or fighter.ki_pool)
            has += [f"{fighter.stats['health']} {roster.book.health_word}"] if "health" in fighter.stats else []
            notes.append(f"{fighter.name} has {' and '.join(has) or 'no Ki'}")
            notes += (f'the {kind} "{name}" is no longer in the game, and does nothing' for kind, name in lost)
            others.discard(key)
        fighters.append(fighter)
    kept = dict(record for key, record in records.items() if key not in others)
    return replace(roster, fighters=tuple(fighters)), kept, notes


def _carried(roster: Roster, entry: Entry, wear: Wear, old: Fighter | None, rules: Rules) -> Entry:
    if wear.changed:
        entry = read_entry(Rules(roster.book, roster.ki_book), with_changes(entry.table(), wear.changed, roster.book))[
            0
        ]
    entry = worn(entry, wear, roster.book) if rules.system.fights else entry
    if old is None:
        return entry
    now = {"ki": min(old.ki, entry.ki_pool)}
    if rules.system.fights:
        most = entry.stats.get("max_health", old.max_health)
        now |= {"health": min(old.health and old.health + old.trimmed, most), "max_health": most}
    return entry._replace(stats={**entry.stats, **now})
