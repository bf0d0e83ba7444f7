"""What a store keeps of the heroes of a fight, or of the time between two."""

from collections.abc import Sequence

from card_data.model.party import Facts, Party, Wear, Written
from card_data.model.roster import Fighter as Entry
from card_data.model.roster import ki_pool, name_key
from card_data.reading.rosters.facts import ITEM, changes_between, facts_of, key_of, name_in, respelt
from card_data.reading.rosters.party_store import Kept
from card_data.reading.rosters.strays import ruled
from resolve.engine.pools import lasting
from resolve.engine.seating import entry_now, entry_of, read_entry
from resolve.engine.state import SURPRISED, Fighter, Rules, State


def _facts_now(rules: Rules, hero: Fighter, before: Facts) -> Facts:
    """Of a fight, only what it gave and used up lasts, and any level (PT1, PT3)."""
    if rules.between:
        return facts_of((entry_now if rules.system.fights else entry_of)(hero).table(), rules.book)
    facts = {key: value for key, value in before.items() if not key.startswith(ITEM)}
    facts |= {ITEM + name: count for name, count in hero.items}
    for key, gain in zip(("level", "max_health"), hero.grown, strict=True):
        if gain:
            facts[key] = int(before.get(key) or 1) + gain
    return facts


def record_of(rules: Rules, began: Entry | None, hero: Fighter, earlier: Wear, given: Facts) -> Wear:
    """A hero as they are now, from how they `began`, their record then, and what their file has `given`.

    One who is only unconscious has come round by the next fight.
    """
    changed = respelt(earlier.changed, rules.book)
    if began:
        before: Facts = facts_of(began.table(), rules.book)
    else:
        before = facts_of(read_entry(rules, {"name": hero.name})[0].table(), rules.book) | dict(given)
        changed = tuple(each for each in changed if name_in(rules.book, each[0]) is None)
    after = _facts_now(rules, hero, before)
    if rules.book.kit:  # its defaults may be edited
        stated = {key_of(rules.book, name) for name in hero.stated} - {key for key, _, _ in changed} - given.keys()
        before = {key: value for key, value in before.items() if key not in stated or type(value) is not int}
    most = int(after.get("max_health") or hero.max_health)
    pools = {pool.name for pool in rules.book.pools}
    elsewhere = (each for each in earlier.spent if each[0] not in pools and not rules.between)  # another game's
    wear = Wear(
        max(0, most - hero.health - hero.trimmed) if hero.health else most,
        not hero.health,
        ki_pool(hero.stats) - hero.ki,
        tuple(each for each in hero.conditions if each != (SURPRISED, 1)),
        pfb=hero.pfb if rules.between else 0,
        spent=tuple(sorted((*lasting(rules, hero.spent), *elsewhere))),
        primed=tuple(use.code for use in hero.primed if rules.between),
        dead=hero.dead,
        changed=changes_between(before, after, given, changed),
    )
    return wear._replace(ruled=ruled(wear, earlier, given, rules.book))


def records_of(party: Party, began: Sequence[Entry], kept: Kept, state: State) -> dict[str, Wear | None]:
    """Each hero by name, where the store had `kept` them as they `began`. None is for a name that has been given up."""
    named, between = {entry.name: entry for entry in began}, state.rules.between
    found: dict[str, Wear | None] = {}
    for seat, hero in enumerate(state.fighters):
        if not between and hero.name not in party.heroes:
            continue
        entry = named[hero.name] if not between else began[seat] if seat < len(began) else None
        name = entry.name if entry else hero.name
        earlier, given = kept.wear(name) or Wear(), party.given.get(name_key(name))
        formerly = "" if given is None else earlier.formerly or name
        if name != hero.name:
            found = {name: None} | found
        found[hero.name] = record_of(state.rules, entry, hero, earlier, given or {})._replace(
            written=party.heroes.get(name, Written()),
            joined=earlier.joined if entry else given is None,
            retired=between and hero.gone,
            formerly="" if formerly == hero.name else formerly,
        )
    return found
