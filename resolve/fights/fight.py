"""A whole fight: lines in, replies out, with undo and a journal."""

import gc
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Self

from card_data.common.errors import Problem, excerpt
from card_data.common.home import data_folder
from card_data.model.mechanics import KiBook
from card_data.model.party import Wear
from card_data.model.roster import Roster
from resolve.analysis.advice import Progress, advice_for
from resolve.engine import apply, game_of
from resolve.engine.dice import SeededDice, secret_seed
from resolve.engine.events import Event
from resolve.engine.game import Played, Player
from resolve.engine.seating import start
from resolve.engine.state import Rules, State
from resolve.errors import Illegal, Refused, Stale, Unreadable
from resolve.fights import questions, shorthand
from resolve.fights.history import History, Step
from resolve.fights.journals.choices import Recorder, Replayer
from resolve.fights.journals.first_line import Opening
from resolve.fights.journals.journal import Contents, Journal, Record, damaged, read_journal
from resolve.fights.journals.saved_fights import PlayOrder, latest
from resolve.fights.party.store import Tie, check_place, rejoin
from resolve.notation.notation import notation_of
from resolve.notation.requests import Fix, Question, Redo, Request, Rewrite, Undo
from resolve.notation.words import tidy
from resolve.notation.writing import write_line
from resolve.views.reply import Reply, rewritten
from resolve.views.story import story


def _check(state: State) -> int:
    """A short summary of an outcome, by which a replay can tell that it reached the same one."""
    game = game_of(state)
    facts: list[object] = [(f.health, f.ki, f.pfb, game.checked(f), f.grip, f.down) for f in state.fighters]
    if state.rules.book.edition > 1 and state.rules.system.fights:
        facts += [(state.at(seat), f.conditions) for seat, f in enumerate(state.fighters)]
    facts += [f.spent for f in state.fighters if f.spent]
    return zlib.crc32(repr((state.round, facts)).encode())


@contextmanager
def _no_collection() -> Iterator[None]:
    """A replay makes no garbage, and to search its growing past for some would add a tenth to a long one."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


_NOBODY = Replayer(())  # the tracker has no fighters for the program to play


class Fight:
    """A fight that takes one request at a time, typed or not, from any number of threads.

    With the same `seed`, the same lines give the same fight. With `best_play`, the program plays a FastDraw duel
    by the solver's strategy. Nothing is saved unless `record` is called, and from then on the roster's party is kept
    too, unless this is `practice`, which also deals any draw that is left out. `warnings` holds what a resume found.
    With `between` it is no fight, but the party alone, and whatever is done to them lasts.
    """

    def __init__(
        self,
        roster: Roster,
        *,
        seed: int | None = None,
        best_play: bool = False,
        practice: bool = False,
        between: bool = False,
    ) -> None:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}"
        self._open(
            Opening(roster, secret_seed() if seed is None else seed, best_play, {}, practice, name, between=between)
        )

    def _open(self, opening: Opening) -> None:
        dice, self.between_fights = SeededDice(opening.seed, opening.dice), opening.between
        rules = Rules(opening.roster.book, opening.roster.ki_book, opening.between)
        self._history = History(Played(*start(opening.roster, dice, rules)))
        self._opening = opening._replace(dice=dice.rolled)
        self._writer = RLock()
        self._journal: Journal | None = None
        self._tie: Tie | None = None
        self.roster, self.seed, self.practice = opening.roster, opening.seed, opening.practice
        self.benched: Mapping[str, Wear] = opening.benched or {}
        self.warnings: list[Problem] = []
        self.player: Player = _NOBODY
        if opening.roster.game.fights or opening.best_play:
            advice = advice_for(opening.roster.book)
            self.player = advice.best_play(opening.roster)[0] if opening.best_play else advice.tactics()

    def record(self, journal: str | Path | None = None) -> Path:
        """Keep the fight, from before its first line, in a new file; by default one in the data folder."""
        with self._writer:
            if self._journal or self.revision:
                raise ValueError("record() comes once, before the first line")
            if self.roster.party and not self.practice:
                check_place(self.roster.party)
            self._begin(Journal.in_data_folder(self.roster.system) if journal is None else Journal(Path(journal)))
        assert self.path
        return self.path

    def prepare(self, progress: Progress) -> None:
        """Solve the duel now, if the program is to follow the solver."""
        if prepare := getattr(self.player, "prepare", None):
            prepare(self.state, progress, data_folder() / "solved")

    def remember(self, at_once: bool) -> None:
        """Let this count as the latest fight, wherever it is kept: at once, or else from its next line."""
        if self._journal and self.roster.game.fights:
            self._journal.order = self._journal.order or PlayOrder(self._journal.path)
            if at_once:
                self._journal.order.put_last()

    def _begin(self, journal: Journal) -> None:
        with closed_on_failure(journal):
            tie = self._tie_to_party()
            journal.begin(self._opening._replace(benched=self.benched))
        self._journal, self._tie = journal, tie

    def _tie_to_party(self) -> Tie | None:
        if self.roster.party is None or self.practice:
            return None
        return Tie(self.roster, self._opening.id, self._history.first.played.state)

    def _rejoin_party(self) -> None:
        if self.roster.party and not self.practice:
            opening = self._history.first.played.state
            self._tie, warnings = rejoin(self.roster, self._opening.id, opening, self.state, self.revision)
            self.warnings += warnings

    @property
    def id(self) -> str:
        """What a party's store knows the fight by."""
        return self._opening.id

    @property
    def party_kept(self) -> Path | None:
        """The file of the party that this fight keeps up to date, if there is one."""
        return self._tie.party.file if self._tie else None

    @property
    def unkept(self) -> list[str]:
        """The heroes whom it has stopped keeping up to date."""
        return sorted(self._tie.lost) if self._tie else []

    @property
    def kit_answer(self) -> str:
        """Between fights, with no line in force: the party's last change, if that answered a change of kit."""
        return self._tie.answer if self._tie and self.between_fights and not self.last_line else ""

    def take_back_answer(self) -> Reply:
        """Undo the `kit_answer`. That leaves this behind its party, whose file the reply names as `asks`."""
        assert self._tie
        told = f"Undone: {self.kit_answer}"
        self._tie.take_back_answer()
        return Reply(self.state, (), told, {"asks": self._tie.party.file.name}, "undo")

    def is_behind_party(self) -> bool:
        """Whether its party has moved on, so that a line might not last. Raises `InputError`."""
        return self._tie.has_moved_on() if self._tie else bool(self.roster.party and not self.practice)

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
            fight._rejoin_party()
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
                fight._replay(record)
            except Refused as reason:
                raise damaged(path, number, str(reason)) from None
            if record.check not in (None, _check(fight._history.head.played.state)) and not fight.warnings:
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
        """The fight as it stands. It shows anything `pending`, such as initiative, as the program would settle it."""
        return self._shown(self._history.head.played.state)

    @property
    def revision(self) -> int:
        """How many lines have been accepted, an undo included."""
        return self._history.revision

    def _shown(self, state: State) -> State:
        pending = game_of(state).pending(state)
        return state if pending is None else apply(state, pending, SeededDice(self.seed))[0]

    @property
    def is_pending(self) -> bool:
        """Whether `state` shows something that the table may yet settle with its own dice."""
        state = self._history.head.played.state
        return game_of(state).pending(state) is not None

    @property
    def lines(self) -> list[str]:
        """The lines in force, oldest first."""
        return [step.line for step in self._history.steps()[1:]]

    @property
    def last_line(self) -> str:
        """The line that `fix` would replace."""
        return self._history.head.line

    @property
    def head(self) -> Step:
        """The last step in force, which leads back to the others."""
        return self._history.head

    def numbered(self, number: int) -> Step:
        """The line in force that has a number. Raises `Refused`."""
        return self._history.numbered(number)

    def told(self) -> list[tuple[Step, tuple[Event, ...]]]:
        """Each line in force with what it led to, after the opening."""
        with self._writer:
            return self._history.told()

    def events(self) -> list[Event]:
        """Everything that has happened, without what was undone or fixed."""
        return [event for _, events in self.told() for event in events]

    def log(self) -> str:
        """The story as Markdown."""
        with self._writer:
            return story(self._history.first.played.state, [(s.number, s.line, e) for s, e in self.told()], self.state)

    def play(self, line: str, *, revision: int | None = None) -> Reply:
        """Take one line. Raises `Refused`, or `OSError` if it cannot be saved; either way nothing has changed.

        With a `revision`, the line is refused if the fight is no longer at that one.
        """
        line = tidy(line)
        with self._writer:
            self._check_revision(revision)
            if not line:
                return self._answer(Question(""))
            line, request = shorthand.read_in_full(self._history, self.roster, line, self._deal)
            return self._answer(request) if isinstance(request, Question) else self._accept(request, line)

    def submit(self, request: Request | Rewrite | Question, *, revision: int | None = None) -> Reply:
        """As `play`, for a request that was not typed."""
        with self._writer:
            self._check_revision(revision)
            if isinstance(request, Question):
                return self._answer(request)
            history = self._history
            state = history.numbered(request.number).before if isinstance(request, Fix) else history.head.played.state
            if state is None:
                raise Illegal("There is no line to fix yet.")
            # What is played is what a resume will read in the journal, so the two can never differ.
            request = shorthand.for_a_party(state, self.roster, request) if state.rules.between else request
            line = tidy(write_line(state, request))
            written = self._read(line)
            if isinstance(written, Question) or type(written) is not type(request):
                raise Unreadable(f'The journal cannot keep that: "{excerpt(line)}" means something else.')
            return self._accept(written, line)

    def _check_revision(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise Stale(f"That was for revision {revision}, and the fight is at {self.revision}.", "Look again first.")

    def _read(self, line: str) -> Request | Rewrite | Question:
        return shorthand.read_recorded(self._history, line)

    def _deal(self, state: State, line: str) -> str:
        return notation_of(state).dealt(state, line, SeededDice(self.seed), unasked=self.practice)

    def _answer(self, question: Question) -> Reply:
        return questions.answer(question, self.state, self.roster, self.log, self._history.head.played.events)

    def _accept(self, request: Request | Rewrite, line: str) -> Reply:
        before, dice, player = self._history.head, SeededDice(self.seed), Recorder(self.player)
        step = self._history.plan(request, line, dice, player)
        old, notes = self._history.numbered(request.number) if isinstance(request, Fix) else before, list[str]()

        def keep_party() -> None:
            if self._tie:
                notes.extend(self._tie.keep(step.played.state, line, self.revision + 1))

        if self._journal:
            self._journal.append(Record(line, dice.rolled, player.choices, _check(step.played.state)), keep_party)
        self._history.commit(request, step)
        if isinstance(request, Undo):
            word, told = "undo", f"Undone: {before.cause}"
        elif isinstance(request, Redo):
            word, told = "redo", f"Redone: {step.cause}"
        elif isinstance(request, Fix):
            word, told = "fix", f"In place of: {old.line}"
            step = self._history.numbered(request.number)
        else:
            return Reply(self.state, step.played.events, "\n".join(notes), {"number": step.number})
        told, extra = rewritten(self._shown(before.played.state), self.state, told)
        extra |= {"number": step.number} if word == "fix" else {}
        return Reply(self.state, () if word == "undo" else step.played.events, "\n".join([told, *notes]), extra, word)

    def _replay(self, record: Record) -> None:
        if record.rules:
            self._history.commit(None, self._with_rules(record.rules))
            return
        line = tidy(record.line)
        request = self._read(line)
        if isinstance(request, Question):
            raise Unreadable(f'"{excerpt(line)}" is no part of the fight.')
        step = self._history.plan(request, line, SeededDice(self.seed, record.dice), Replayer(record.auto))
        self._history.commit(request, step)

    def _with_rules(self, book: KiBook) -> Step:
        head = self._history.head
        if self.roster.game.fights:
            raise Illegal("A fight keeps the rules that it began with.")
        return Step(
            head,
            "",
            "the change of kit",
            Played(head.played.state._replace(rules=Rules(book, book))),
            self.revision + 1,
        )

    def adopt(self, roster: Roster) -> None:
        """In the Ki tracker: play by another roster's kit from here on."""
        with self._writer:
            self.roster = replace(self.roster, book=roster.book, ki_book=roster.ki_book, kits=roster.kits)
            if roster.ki_book != self.state.rules.ki:
                step = self._with_rules(roster.ki_book)
                if self._journal:
                    self._journal.append(Record("", {}, [], rules=roster.ki_book))
                self._history.commit(None, step)

    def close(self) -> None:
        """Let go of the journal."""
        with self._writer:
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
