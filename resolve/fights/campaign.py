"""The recap of a fight, or of all that a party's store and its fights' journals hold."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import groupby
from pathlib import Path

from card_data.common.errors import InputError
from card_data.model.mechanics import AnyBook
from card_data.model.party import Party, Wear
from card_data.reading.rosters.facts import ITEM, KNOWS, respelt
from card_data.reading.rosters.party_store import Kept
from card_data.reading.rosters.roster import ledger_of
from resolve.fights.fight import Fight
from resolve.fights.journals.saved_fights import journals_by_id
from resolve.fights.party.downtime import Between
from resolve.views.recap import Chapter, Episode, Recap, Said, charted, episode_of, health_of, loot_words

_SMALL_HOURS = timedelta(hours=6)  # they belong to the evening before
_Moments = list[dict[str, float]]


def _told(fight: Fight, spoils: list[str] | None = None) -> tuple[Episode, _Moments]:
    states = [step.played.state for step, _ in fight.told()]
    return episode_of(states[0], fight.events(), fight.state, spoils), health_of(states)


def recap_of_fight(fight: Fight) -> Recap:
    episode, moments = _told(fight)
    chapter = Chapter("", [episode._replace(title="")], charted(moments))
    return Recap(episode.title, [chapter], fight.roster.book.health_word)


def last_fight(party: Party) -> Path | None:
    """The journal of the last fight that a party's store knows of, if it is here."""
    journals = journals_by_id(party.file.parent)
    for fight, _ in groupby(kept.change.fight for kept in reversed(ledger_of(party.file).done)):
        if fight and not (fight in journals and Fight.resume(journals[fight], read_only=True).between_fights):
            return journals.get(fight)
    return None


def _evening(kept: Kept) -> date | None:
    """The first format has no times, but a fight's id starts with its own."""
    with suppress(ValueError, OverflowError):
        if kept.change.at:
            return (datetime.fromisoformat(kept.change.at) - _SMALL_HOURS).date()
        return (datetime.strptime(kept.change.fight[:17], "%Y-%m-%d-%H%M%S") - _SMALL_HOURS).date()
    return None


def _growth(name: str, was: Wear, now: Wear, book: AnyBook) -> Iterator[str]:
    old, new = ({key: (value, given) for key, value, given in respelt(wear.changed, book)} for wear in (was, now))
    cards, gains = {KNOWS + card.code: card.name for card in book.cards}, []
    for key in new | old:
        before, after = old[key][0] if key in old else new[key][1], new[key][0] if key in new else old[key][1]
        if before != after and key.startswith(ITEM):
            gains.append((name, book.item_label(key.removeprefix(ITEM)), int(after or 0) - int(before or 0)))
        elif before != after and after and key == "level":
            yield f"{name} reached level {after}."
        elif after and not before and (card := cards.get(key.rpartition(":")[2])):
            yield f"{name} learned {card}."
    yield from loot_words(gains)


def _first_names(run: list[Kept]) -> dict[str, str]:
    """Of each hero who is renamed in some records, by their last name."""
    first: dict[str, str] = {}
    for kept in run:
        if kept.before and (names := kept.change.renaming(kept.before.heroes)):
            first[names[1]] = first.pop(names[0], names[0])
    return {last: name for last, name in first.items() if last != name}


def _changes(run: list[Kept], book: AnyBook) -> Iterator[str]:
    """What became of the heroes, from their records alone."""
    assert run[0].before
    first = _first_names(run)
    for name, now in run[-1].heroes.values():
        was = run[0].before.wear(first.get(name, name))
        if name in first and (was or not now.joined):
            yield f"{first[name]} became {name}."
        if (now.joined and was is None) or (was and was.retired and not now.retired):
            yield from [f"{name} joined the party."] * (not now.retired)
            continue
        was = was or Wear()
        yield from _growth(name, was, now, book)
        if now.dead != was.dead:
            yield f"{name} died." if now.dead else f"{name} was brought back to life."
        yield from [f"{name} left the party."] * (now.retired and not was.retired)


def _spoils(run: list[Kept], book: AnyBook) -> Iterator[str]:
    """What the party kept of a fight, which may be less than its journal shows."""
    assert run[0].before
    for name, now in run[-1].heroes.values():
        yield from _growth(name, run[0].before.wear(name) or Wear(), now, book)


def _episode(run: list[Kept], journal: Path | None, book: AnyBook) -> tuple[Episode, _Moments]:
    """The records of one fight, or of one stretch between fights."""
    notes = [
        each.change.line[5:] for each in run if not each.change.fight and each.change.line.lower().startswith("note ")
    ]
    title = "A fight whose journal is not here" if run[0].change.fight else ""
    with suppress(InputError):
        fight = Fight.resume(journal, read_only=True) if journal else None
        if fight and not fight.between_fights and (fight.state.round or fight.state.over):
            return _told(fight, list(_spoils(run, book)))
        if fight:
            title, notes = "", [event.text for event in fight.events() if event.type == "note" and event.actor is None]
    words = " ".join(_changes(run, book))
    return Episode(title, [*(Said(note, True) for note in notes), *[Said(words)] * bool(words)]), []


def recap_of_party(path: Path) -> Recap:
    """Raises `InputError`."""
    roster = Between(path).roster
    assert roster.party
    journals, runs = journals_by_id(roster.party.file.parent), list[list[Kept]]()
    for fight, each in groupby(ledger_of(path).done[1:], lambda kept: kept.change.fight):
        records = list(each)
        stretches = groupby(records, lambda kept: (_evening(kept), kept.change.follows_kit))
        runs += [records] if fight else [list(same) for (_, is_no_story), same in stretches if not is_no_story]
    evenings: dict[date | None, tuple[list[Episode], _Moments]] = {}
    day = next(filter(None, (_evening(run[0]) for run in runs)), None)
    seen = set[str]()  # a fight whose records are broken by others' is told once
    for run in runs:
        day, fight = _evening(run[0]) or day, run[0].change.fight
        episode, moments = _episode(run, None if fight in seen else journals.get(fight), roster.book)
        episode = episode._replace(title="") if fight in seen else episode
        seen.add(fight)
        episodes, health = evenings.setdefault(day, ([], []))
        last = {first: name for name, first in _first_names(run).items()}
        health[:] = [*({last.get(name, name): share for name, share in each.items()} for each in health), *moments]
        if episode.lines and episodes and not (episode.title or episodes[-1].title):
            episodes[-1].lines.extend(episode.lines)
        elif episode.lines:
            episodes.append(episode)
    told = [(day, *parts) for day, parts in evenings.items() if parts[0]]
    chapters = [
        Chapter(f"Evening {number}" + (f": {day.day} {day:%B %Y}" if day else ""), _titled(episodes), charted(health))
        for number, (day, episodes, health) in enumerate(told, 1)
    ]
    nothing = Chapter("", [Episode("", [Said("Nothing has happened to the party yet.")])], {})
    return Recap("The story so far", chapters or [nothing], roster.book.health_word)


def _titled(episodes: list[Episode]) -> list[Episode]:
    return [each._replace(title=each.title or "Between fights") for each in episodes]
