"""Adding to a party's store, and the tie by which a fight keeps it up to date."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path

from card_data.common.errors import InputError, Problem
from card_data.model.party import Party, Wear, file_of, in_full, store_of
from card_data.model.roster import Roster, name_key
from card_data.reading.rosters.links import refuse_link
from card_data.reading.rosters.party_store import HEADER, Change, Kept, Ledger
from card_data.reading.rosters.roster import ledger_of, load_roster
from card_data.reading.rosters.stores import check_rivals, moved_stores, rivals
from resolve.engine.state import State
from resolve.errors import Stale, Unreadable
from resolve.fights.journals.held_file import HeldFile, make_private
from resolve.fights.party.records import records_of
from resolve.notation.words import listing

_WAIT_SECONDS = 5


def check_place(party: Party) -> None:
    """A roster or a journal that was downloaded must not start a store just anywhere. Raises `InputError`.

    It may in its own folder and those above and below it, and under the working folder.
    """
    if party.named_in is None or store_of(party.file).exists():
        return
    file, origin = in_full(party.file), party.named_in.parent.resolve()
    if not (origin.is_relative_to(file.parent) or any(map(file.is_relative_to, (origin, Path.cwd().resolve())))):
        message = f"It names a party in another folder, where none has been kept yet: {file}."
        fix = f'If those are your heroes, first type: resolve party "{file}" rest'
        raise InputError(Problem("party", message, fix, str(party.named_in)))


def open_ledger(file: Path) -> Ledger:
    """The store of a party that is to be kept up to date. It follows a roster that has been renamed."""
    ledger = Ledger(store_of(file))
    if not ledger.path.exists() and file.is_file() and (stray := ledger_of(file).path) != ledger.path:
        stray.rename(ledger.path)
    ledger.refresh()
    check_rivals(file, ledger)
    make_private(ledger.path)
    return ledger


def keep_one(file: Path, typed: str) -> str:
    """Answer which of a store and its rival copies is right. The result is what was done."""
    ledger = ledger_of(file)
    every = [ledger.path, *(each.path for each in rivals(ledger))]
    if len(every) < 2:
        raise Unreadable("The party has only one history, so there is nothing to choose.")
    if typed not in map(str, range(1, len(every) + 1)):
        check_rivals(file, ledger)
    chosen, aside = every.pop(int(typed) - 1), []
    for path in (path for path in every if path.exists()):
        aside.append(next(free for n in count(1) if not (free := path.with_name(f"{path.name}.aside{n}")).exists()))
        path.rename(aside[-1])
    chosen.rename(ledger.path)
    return f"The party goes on from {chosen.name}." + "".join(f" Set aside: {path.name}." for path in aside)


@contextmanager
def writing(ledger: Ledger) -> Iterator[Callable[[Change], None]]:
    """Hold a store for a moment, with `ledger` up to date. What is given out puts a change on disk."""
    busy = Problem("locked", "Another resolve is keeping this party.", "Try again in a moment.", str(ledger.path))
    refuse_link(ledger.path)
    with closing(HeldFile(ledger.path, _WAIT_SECONDS, busy)) as file:
        ledger.refresh()

        def add(change: Change) -> None:
            if file.size > len(ledger.data):  # a line that a kill cut off
                file.cut(len(ledger.data))
            change = change._replace(at=datetime.now().isoformat(timespec="minutes"))
            lines = [json.dumps(change.to_json(ledger.count + 1), separators=(",", ":"))]
            if not ledger.data:
                lines.insert(0, json.dumps(HEADER))
            elif not ledger.data.endswith(b"\n"):
                lines.insert(0, "")
            file.add("".join(f"{line}\n" for line in lines).encode())
            ledger.refresh()

        yield add


def lost_words(names: Sequence[str]) -> list[str]:
    """What is told of the heroes whom a fight no longer keeps up to date, if there are any."""
    words = f"{listing(names, 'and')} changed elsewhere since this fight began, and the party keeps that instead."
    return [words] if names else []


class Tie:
    """Keeps a party as a fight has them, but never writes over what something else has done to a hero since.

    `opening` is the fight before its first line, and `fight` its id.
    """

    def __init__(self, roster: Roster, fight: str, opening: State) -> None:
        assert roster.party
        self.party, self.began, self.fight = roster.party, roster.fighters, fight
        self.ledger = open_ledger(self.party.file)
        self.before = next(kept for kept in reversed(self.ledger.done) if kept.number <= self.party.seen)
        self.opening = self._heroes(opening)
        self.kept = dict(self.opening)  # each hero as this fight last had them
        self.known = {name: self.before.wear(name) for name in self.opening}  # and as it last saw the store have them
        self.lost: set[str] = set()
        self.has_written, self._seats = False, len(opening.fighters)

    def _heroes(self, state: State) -> dict[str, Wear | None]:
        return records_of(self.party, self.began, self.before, state)

    def _own(self) -> list[Kept]:
        return [kept for kept in self.ledger.done if kept.number > self.party.seen and kept.change.fight == self.fight]

    def has_moved_on(self) -> bool:
        """Whether the party is no longer as this fight left it. Raises `InputError`."""
        self.ledger.refresh()
        own = self._own()
        return own[-1].heroes != self.ledger.now.heroes if own else self.ledger.count != self.party.seen

    @property
    def answer(self) -> str:
        """The line that answered a change of kit, if that was the party's last change before this fight's."""
        last = next((kept for kept in reversed(self.ledger.done) if kept.change.fight != self.fight), None)
        return last.change.line if last and last.change.follows_kit and last.number == self.before.number else ""

    def take_back_answer(self) -> None:
        """With it go this fight's own records, whose lines must have been undone. Raises `Stale`."""
        with writing(self.ledger) as add:
            if not self.answer:
                raise Stale("The party was changed elsewhere, so nothing was undone.", "Look again.")
            while self.ledger.now.number >= self.before.number:
                add(Change("undo", {}, rewrite="undo"))

    def resume(self, state: State, revision: int) -> bool:
        """Take up a fight, unless the party has moved on. A kill may have left the store a line behind."""
        if self.has_moved_on():
            return False
        own = [kept.change for kept in self._own()]
        if own and own[-1].revision > revision:  # this journal is an earlier copy
            return False
        self.has_written = bool(own)
        for change in own:
            for name, wear in change.heroes.items():
                self.known[name] = wear
                self.kept[name] = self.opening.get(name, wear) if wear == self.before.wear(name) else wear
        self._seats = len(state.fighters)
        if revision:
            self.keep(state, "", revision)
        return True

    def keep(self, state: State, line: str, revision: int) -> list[str]:
        """Put on disk what a line did to the heroes. The result is what the table must be told."""
        now, was = self._heroes(state), self.before.wear
        now = {name: was(name) for name in self.kept if name not in now} | now  # those whose coming was undone
        changed = {name: wear for name, wear in now.items() if wear != self.kept.get(name, was(name))}
        notes = self._of_guests(state)
        if self.has_written and not changed:
            return notes
        try:
            with writing(self.ledger) as add:
                lost = [name for name in changed if name in self.lost or self._has_changed_elsewhere(name)]
                heroes = {name: wear for name, wear in self.opening.items() if self._is_newcomer(name)}
                heroes |= {name: self._to_keep(name, wear) for name, wear in changed.items() if name not in lost}
                if heroes or not self.has_written:
                    add(Change(line, heroes, self.fight, revision))
        except InputError as error:
            problem = error.problems[0]
            raise OSError(None, f"{problem.message} {problem.fix}".rstrip("."), problem.file) from None
        self.has_written = True
        self.known |= heroes
        self.kept |= changed
        self.lost.update(lost)
        return [*notes, *lost_words(lost)]

    def _of_guests(self, state: State) -> list[str]:
        """One who is added to a fight may be a summoned wolf as well as a new player."""
        new = [
            each.name for each in state.fighters[self._seats :] if each.in_party and each.name not in self.party.heroes
        ]
        self._seats = len(state.fighters)
        return [f"{name} is here for this fight. To join the party for good, add them between fights." for name in new]

    def _has_changed_elsewhere(self, name: str) -> bool:
        """Names that differ only in their capitals are one hero to the store."""
        spellings = [each for each in self.kept if name_key(each) == name_key(name)]
        ours = [
            record for each in spellings for record in (self.known.get(each, self.before.wear(each)), self.kept[each])
        ]
        return self.ledger.now.wear(name) not in (ours or [self.before.wear(name)])

    def _is_newcomer(self, name: str) -> bool:
        return not self.has_written and self.ledger.now.wear(name) is None

    def _to_keep(self, name: str, wear: Wear | None) -> Wear | None:
        """A hero who is back as they began has their old record again: it may hold wounds past this fight's health."""
        return (self.before.wear(name) or wear) if wear and wear == self.opening.get(name) else wear


def _found_again(party: Party, fight: str) -> Party | None:
    """The party of a fight, wherever its folder has been moved, or its file renamed."""
    if party.file.is_file() or store_of(party.file).is_file():
        return party

    def is_it(ledger: Ledger) -> bool:
        if ledger.count > party.seen:
            return any(change.fight == fight for change in ledger.records)
        return ledger.count == party.seen and all(ledger.now.wear(name) for name in party.heroes)

    found = moved_stores(party.file, is_it)
    found = [store for store in found if store.parent == Path.cwd().resolve()] or found
    return party._replace(file=file_of(found[0])) if len(found) == 1 else None


def rejoin(roster: Roster, fight: str, opening: State, state: State, revision: int) -> tuple[Tie | None, list[Problem]]:
    """The tie of a fight that is resumed, or else a warning that says why it has none."""
    assert roster.party
    reason, fix = "The party's file is gone.", "Nothing that is played here will change it."
    if party := _found_again(roster.party, fight):
        try:
            check_place(party)
            if party.named_in and not store_of(party.file).exists():
                load_roster(party.file)  # a journal can name any file
            tie = Tie(replace(roster, party=party), fight, opening)
        except InputError as error:
            reason = f"The party cannot be read ({error.problems[0]})."
        else:
            if tie.resume(state, revision):
                return tie, []
            reason = "The party has moved on since this fight."
    else:
        fix += " If it has been moved, quit, and resume in the folder where it is now."
    return None, [Problem("party", reason, fix, str(roster.party.file), severity="warning")]
