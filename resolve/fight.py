"""A whole fight: lines in, replies out, with undo and a journal."""

import gc
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from card_data.common.errors import Problem, excerpt
from card_data.model.mechanics import KiBook
from card_data.model.roster import Roster
from resolve import asides
from resolve.autoplay import Played, Recorder, Replayer, advance
from resolve.display import change_lines
from resolve.engine import apply
from resolve.engine.commands import Init
from resolve.engine.dice import SeededDice, new_seed
from resolve.engine.events import Event
from resolve.engine.seating import start
from resolve.engine.state import Rules, State
from resolve.errors import Illegal, Refused, Unreadable
from resolve.journal import Contents, Journal, Opening, Record, damaged, latest, read_journal
from resolve.notation.lines import Aside, read_line
from resolve.notation.words import tidy
from resolve.reply import Reply, changes
from resolve.story import story
from resolve.tactics import Player, Tactics

_REWRITING = ("undo", "redo", "fix")


@dataclass(frozen=True, eq=False, slots=True)
class _Step:
    """A line in force, on top of the one before it. `cause` is what was typed to make it: perhaps a `fix`."""

    parent: "_Step | None"
    line: str
    cause: str
    played: Played


def _check(state: State) -> int:
    """A short summary of an outcome, by which a replay can tell that it reached the same one."""
    facts = [(f.health, f.ki, f.pfb, f.bank, f.grip, f.down) for f in state.fighters]
    return zlib.crc32(repr((state.round, facts)).encode())


@contextmanager
def _no_collection() -> Iterator[None]:
    """A replay makes no garbage, and searching its growing past for some would make it slower than linear."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Fight:
    """A fight that takes one typed line at a time.

    With the same `seed`, the same lines give the same fight. With `best_play`, the program plays a FastDraw duel
    by the solver's strategy. Nothing is saved unless `record` is called. `warnings` holds what a resume found.
    """

    def __init__(self, roster: Roster, *, seed: int | None = None, best_play: bool = False) -> None:
        self._open(Opening(roster, new_seed() if seed is None else seed, best_play, {}))

    def _open(self, opening: Opening) -> None:
        dice = SeededDice(opening.seed, opening.dice)
        first = _Step(None, "", "", Played(*start(opening.roster, dice)))
        self._opening = opening._replace(dice=dice.rolled)
        self._done, self._undone = [first], list[_Step]()
        self._journal: Journal | None = None
        self.roster, self.seed = opening.roster, opening.seed
        self.warnings: list[Problem] = []
        self.player: Player = Tactics()
        if opening.best_play:
            from resolve.analysis.bestplay import BestPlay, duel_of

            duel_of(opening.roster)
            self.player = BestPlay()

    def record(self, journal: str | Path | None = None) -> Path:
        """Keep the fight, from before its first line, in a new file; by default one in the data folder."""
        if self._journal or len(self._done) + len(self._undone) > 1:
            raise ValueError("record() comes once, before the first line")
        self._begin(Journal.in_data_folder(self.roster.system) if journal is None else Journal(Path(journal)))
        assert self.path
        return self.path

    def _begin(self, journal: Journal) -> None:
        with closed_on_failure(journal):
            journal.begin(self._opening)
        self._journal = journal

    @classmethod
    def resume(cls, journal: str | Path | None = None, read_only: bool = False) -> Self:
        """Go on with a recorded fight, the latest by default. Read-only, it takes no lock and saves nothing."""
        path = latest() if journal is None else Path(journal)
        if read_only or not path.is_file() or not path.stat().st_size:
            return cls._replayed(path, read_journal(path))
        return cls._continued(Journal(path))

    @classmethod
    def _continued(cls, journal: Journal) -> Self:
        with closed_on_failure(journal):
            fight = cls._replayed(journal.path, journal.read())
        fight._journal = journal
        return fight

    @classmethod
    def kept_in(cls, path: Path, roster: Roster, wait: float) -> Self:
        """The fight in a file, or a new one there. It waits some seconds for another process to let go."""
        journal = Journal(path, wait)
        if not journal.is_empty:
            return cls._continued(journal)
        fight = cls(roster)
        fight._begin(journal)
        return fight

    @classmethod
    @_no_collection()
    def _replayed(cls, path: Path, contents: Contents) -> Self:
        fight = cls.__new__(cls)
        fight._open(contents.opening)
        for number, record in contents.records:
            try:
                if record.rules:
                    fight._push(fight._with_rules(record.rules))
                else:
                    word, step = fight._plan(
                        tidy(record.line), SeededDice(fight.seed, record.dice), Replayer(record.auto)
                    )
                    fight._commit(word, step)
            except Refused as reason:
                raise damaged(path, number, str(reason)) from None
            if record.check not in (None, _check(fight._done[-1].played.state)) and not fight.warnings:
                message = "This line now has another outcome than it had when it was played."
                fight.warnings.append(
                    Problem("journal", message, "Check the fighters.", str(path), number, None, "warning")
                )
        fight.warnings += contents.warnings
        return fight

    @property
    def path(self) -> Path | None:
        """The journal, if there is one."""
        return self._journal.path if self._journal else None

    @property
    def state(self) -> State:
        """The fight as it stands. Before Metatoy's first line it shows the initiative that the program would roll."""
        return self._shown(self._done[-1].played.state)

    def _shown(self, state: State) -> State:
        if state.rules.system == "metatoy" and not state.ordered:
            return apply(state, Init(), SeededDice(self.seed))[0]
        return state

    @property
    def awaits_initiative(self) -> bool:
        """Whether Metatoy's order is not yet settled."""
        return self.roster.system == "metatoy" and not self._done[-1].played.state.ordered

    @property
    def lines(self) -> list[str]:
        """The lines in force, oldest first."""
        return [step.line for step in self._steps()[1:]]

    @property
    def last_line(self) -> str:
        """The line that `fix` would replace."""
        return self._done[-1].line

    def _steps(self) -> list[_Step]:
        steps: list[_Step] = [self._done[-1]]
        while parent := steps[-1].parent:
            steps.append(parent)
        return steps[::-1]

    def events(self) -> list[Event]:
        """Everything that has happened, without what was undone or fixed."""
        events: list[Event] = []
        for step in self._steps():
            del events[len(events) - step.played.undone :]
            events += step.played.events
        return events

    def log(self) -> str:
        """The story as Markdown."""
        return story(self._done[0].played.state, self.events(), self.state)

    def play(self, line: str) -> Reply:
        """Take one line. Raises `Refused`, or `OSError` if it cannot be saved; either way nothing has changed."""
        line, before = tidy(line), self._done[-1]
        if not line:
            return Reply(self.state)
        aside = read_line(before.played.state, line) if line.split()[0].lower() in asides.WORDS else None
        if isinstance(aside, Aside):
            return asides.answer(self, aside)
        dice, player = SeededDice(self.seed), Recorder(self.player)
        word, step = self._plan(line, dice, player)
        if self._journal:
            self._journal.append(Record(line, dice.rolled, player.choices, _check(step.played.state)))
        self._commit(word, step)
        if not word:
            return Reply(self.state, step.played.events)
        found = changes(self._shown(before.played.state), self.state)
        told = {
            "undo": f"Undone: {before.cause}",
            "redo": f"Redone: {step.cause}",
            "fix": f"In place of: {before.line}",
        }
        message = "\n".join([told[word], *(change_lines(found) or ["  Nobody's numbers changed."])])
        return Reply(self.state, () if word == "undo" else step.played.events, message, {"changes": found}, word)

    def _plan(self, line: str, dice: SeededDice, player: Player) -> tuple[str, _Step]:
        """The step that a line leads to, and the word if it is one that rewrites the past."""
        head = self._done[-1]
        word, _, rest = line.partition(" ")
        if word.lower() == "fix" and rest.strip() and not rest.strip().startswith(":"):
            if head.parent is None or not head.line:
                raise Illegal("There is no line to fix yet.")
            word, base, text = "fix", head.parent, rest.strip()
        else:
            word, base, text = "", head, line
        request = read_line(base.played.state, text)
        if not isinstance(request, Aside):
            return word, _Step(base, text, line, advance(base.played, request, dice, player))
        if word or request.word not in _REWRITING:
            raise Unreadable(f'"{excerpt(text)}" is no part of the fight, so it cannot stand in for a line.')
        steps = self._done[-2:-1] if request.word == "undo" else self._undone[-1:]
        if not steps:
            raise Illegal(f"There is nothing to {request.word}.")
        return request.word, steps[0]

    def _commit(self, word: str, step: _Step) -> None:
        if word == "undo":
            self._undone.append(self._done.pop())
        elif word == "redo":
            self._done.append(self._undone.pop())
        else:
            self._push(step)

    def _push(self, step: _Step) -> None:
        self._done.append(step)
        self._undone.clear()

    def _with_rules(self, book: KiBook) -> _Step:
        head = self._done[-1]
        if self.roster.system != "ki":
            raise Illegal("A fight keeps the rules that it began with.")
        return _Step(head, "", "the change of kit", Played(head.played.state._replace(rules=Rules(book, book))))

    def adopt(self, roster: Roster) -> None:
        """In the Ki tracker: play by another roster's kit from here on."""
        self.roster = replace(self.roster, book=roster.book, ki_book=roster.ki_book, kits=roster.kits)
        if roster.ki_book != self.state.rules.ki:
            step = self._with_rules(roster.ki_book)
            if self._journal:
                self._journal.append(Record("", {}, [], rules=roster.ki_book))
            self._push(step)

    def close(self) -> None:
        """Let go of the journal."""
        if self._journal:
            self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def closed_on_failure(held: Journal | Fight) -> Iterator[None]:
    """Let go of a journal if what follows fails."""
    try:
        yield
    except BaseException:
        held.close()
        raise
