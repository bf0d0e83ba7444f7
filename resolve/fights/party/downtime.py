"""A party between fights: the referee's lines and the Ki tracker's, kept in the party's store."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.common.folders import ANYWHERE
from card_data.model.party import Party, Wear
from card_data.model.roster import Roster, name_key
from card_data.reading.rosters.party_store import Change, Kept
from card_data.reading.rosters.party_store import Rewrite as Rewriting
from card_data.reading.rosters.roster import home_of, read_roster
from resolve.engine import apply, game_of
from resolve.engine.commands import Rest, Spend
from resolve.engine.dice import SeededDice
from resolve.engine.events import Event
from resolve.engine.seating import start
from resolve.engine.state import Rules, State
from resolve.errors import Illegal, Refused, UnknownWord, Unreadable
from resolve.fights import questions
from resolve.fights.party.following import settled
from resolve.fights.party.records import records_of
from resolve.fights.party.store import check_place, open_ledger, writing
from resolve.fights.shorthand import for_a_party
from resolve.notation.lines import read_line
from resolve.notation.requests import Fix, Question, Redo, Request, Rewrite, Undo
from resolve.notation.slips import reworded
from resolve.notation.words import find_fighter, no_command, tidy
from resolve.views.board import party_board
from resolve.views.help import party_help
from resolve.views.reply import Reply, rewritten
from resolve.views.sheet import sheet_lines

_Events = tuple[Event, ...]


def _as_tracker(state: State) -> State:
    """The same fighters under Ki's rules alone, where a line is a name and some uses."""
    return state._replace(rules=Rules(state.rules.ki, state.rules.ki, state.rules.between))


def _party_file(path: Path) -> Path:
    """The party that a roster names, or else the roster itself."""
    if not path.is_file() and not Path(f"{path}.txt").is_file():
        fix = f'Name the roster of your party. To begin one, type: resolve party "{path.stem}.toml" new metatoy'
        raise Illegal(f'There is no file "{excerpt(path)}".', fix)
    party = Party(home_of(path)[0].path, {}, named_in=path.absolute())
    check_place(party)
    return party.file


class Between:
    """Takes one line at a time, as a fight does. Each is played on the party as the store has it at that moment."""

    is_pending = False
    between_fights = True

    def __init__(self, path: Path, kits: Sequence[str | Path] = ()) -> None:
        self.file, self.kits = _party_file(path), kits
        self.ledger = open_ledger(self.file)
        self._told: _Events = ()
        self._look()
        self.warnings = [replace(problem, severity="warning") for problem in self.roster.warnings]

    def _look(self) -> None:
        self.ledger.refresh()
        self.roster, self.state = self._as_in(self.ledger.now)

    def _as_in(self, kept: Kept) -> tuple[Roster, State]:
        roster = read_roster(self.file, self.kits, ANYWHERE, kept)
        state, _ = start(roster, SeededDice(0), Rules(roster.book, roster.ki_book, between=True))
        uses, fighters = {use.code: use for use in roster.ki_book.cards}, []
        for hero in state.fighters:
            wear = kept.wear(hero.name) or Wear()
            fighters.append(
                hero._replace(pfb=wear.pfb, primed=tuple(uses[code] for code in wear.primed if code in uses))
            )
        return roster, state._replace(fighters=tuple(fighters))

    @property
    def lines(self) -> list[str]:
        """The lines in force that were typed between fights, oldest first."""
        return [kept.change.line for kept in self.ledger.done[1:] if not kept.change.fight]

    @property
    def last_line(self) -> str:
        """The line that `undo` would take back."""
        change = self.ledger.now.change
        return "" if change.fight else change.line

    def play(self, line: str) -> Reply:
        """Take one line. Raises `Refused`, or `OSError` if it cannot be saved; either way nothing has changed."""
        line = tidy(line)
        self._look()
        planned = self._plan(line)
        if isinstance(planned, Reply):
            return planned
        before, seen = self.state, self.ledger.count
        with writing(self.ledger) as add:
            if self.ledger.count != seen:
                self._look()
                before, planned = self.state, self._plan(line)
            if isinstance(planned, Reply):
                return planned
            change, events, message = planned
            add(change)
        self._look()
        self._told = events
        if not message or change.follows_kit:
            return Reply(self.state, events, message)
        return Reply(self.state, events, *rewritten(before, self.state, message), change.rewrite.replace("mend", "fix"))

    def follow(self, old: str, new: str) -> None:
        """Say what became of something that the game has lost. With no `new` name, it is gone. Raises `Refused`."""
        assert self.roster.party
        if old not in (each.held.name for each in self.roster.party.strays):
            raise Illegal(f'Nothing about "{excerpt(old)}" is in doubt any longer.', "Look again.")
        self.play(f"rename {old} to {new}" if new else f"remove {old}")

    def take_back_answer(self) -> None:
        """Undo what `follow` did last. Raises `Refused`."""
        if not self.ledger.now.change.follows_kit:
            raise Illegal("The party's last change is no answer to take back.", "Look again.")
        self.play("undo")

    def _plan(self, line: str) -> Reply | tuple[Change, _Events, str]:
        word, _, rest = line.partition(" ")
        if word.lower() in ("rename", "remove") and (
            answer := self._of_a_stray(word.lower(), line, rest) or self._of_the_missing(word.lower(), line, rest)
        ):
            return answer
        if word.lower() == "fix" and rest.startswith("#"):
            raise Illegal("Between fights only the last line can be fixed.", "Type a line that puts it right, or undo.")
        if word.lower() == "fix" and rest:
            self._check_last_line()
            earlier = self._as_in(self.ledger.done[-2])[1]
            return *self._change(earlier, rest.strip(), "mend"), f"In place of: {self.last_line}"
        request = self._read(self.state, line or "status")
        assert not isinstance(request, Fix)
        if isinstance(request, Question):
            return self._answer(request)
        if isinstance(request, Undo):
            self._check_last_line()
            return Change("undo", {}, rewrite="undo"), (), f"Undone: {self.last_line}"
        if isinstance(request, Redo):
            if not self.ledger.undone:
                raise Illegal("There is nothing to redo.")
            return Change("redo", {}, rewrite="redo"), (), f"Redone: {self.ledger.undone[-1].change.line}"
        return *self._change(self.state, line, ""), ""

    def _check_last_line(self) -> None:
        if self.ledger.now.change.fight:
            raise Illegal("The party's last change was made in a fight.", "To take it back: resolve resume, then undo.")
        if not self.last_line:
            raise Illegal("There is nothing to undo.")

    def _read(self, state: State, line: str) -> Request | Question | Rewrite:
        is_command, refusals = line.partition(" ")[0].lower() in state.rules.commands, []
        for each in (state, _as_tracker(state)) if is_command else (_as_tracker(state), state):
            try:  # a hero may have a command's name
                request = read_line(each, line)
            except Refused as reason:
                refusals.append(reason)
            else:
                if each is state or not is_command or isinstance(request, Spend):
                    return for_a_party(state, self.roster, request)
        words = map(name_key, re.split(r"[\s:@+]+", line))
        refusal = refusals[not is_command and any(word in state.rules.cards for word in words)]
        if refusal is refusals[0] and isinstance(refusal, UnknownWord):
            raise no_command(refusal.word, state.rules.commands)  # the tracker knows fewer
        raise reworded(state, line, refusal)

    def _change(self, state: State, line: str, rewrite: Rewriting) -> tuple[Change, _Events]:
        request, kept = self._read(state, line), self.ledger.done[-2 if rewrite else -1]
        if isinstance(request, Question | Rewrite):
            raise Unreadable(f'"{excerpt(line)}" changes nothing, so it cannot stand in for a line.')
        roster = self._as_in(kept)[0] if rewrite else self.roster
        if question := next((problem for problem in roster.warnings if problem.severity == "error"), None):
            raise Illegal(question.message, question.fix)
        # As in a fight, a line that is fixed, or undone and typed again, meets the same dice.
        seed = zlib.crc32(repr((self.file, kept.number, kept.change.at, date.today())).encode())
        after, events = _carry_out(state, request, SeededDice(seed))
        assert roster.party
        before, heroes = (records_of(roster.party, roster.fighters, kept, each) for each in (state, after))
        for name, wear in list(heroes.items()):
            old, was = before.get(name), kept.wear(name)
            if was and wear == old:
                del heroes[name]
            elif was and old and wear:
                if (wear.wounds, wear.written) == (old.wounds, was.written):
                    wear = wear._replace(wounds=was.wounds, down=was.down)  # they may be from another system's fight
                if not state.rules.system.fights:  # Ki alone has none of these
                    wear = wear._replace(conditions=was.conditions, spent=was.spent, dead=was.dead)
                heroes[name] = wear
        return Change(line, heroes, rewrite=rewrite), tuple(event for event in events if event.type != "over")

    def _of_the_missing(self, word: str, line: str, rest: str) -> tuple[Change, _Events, str] | None:
        """A line about a hero whose name has been taken out of the party's file."""
        assert self.roster.party
        words, present = rest.split(), {name_key(hero.name) for hero in self.state.fighters}
        for cut in range(1, min(len(words) + (word == "remove"), limits.NAME_CHARS)):
            key = name_key("".join(words[:cut]))
            if key in self.ledger.now.heroes and key not in (*present, *self.roster.party.retired):
                old, wear = self.ledger.now.heroes[key]
                if word == "remove":
                    return Change(line, {old: wear._replace(retired=True)}), (), f"{old} has left the party."
                new = self.state.fighters[find_fighter(self.state, " ".join(words[cut:]))].name
                wear = wear._replace(retired=False, formerly="")
                return Change(line, {old: None, new: wear}), (), f"{new} goes on as {old} was left."
        return None

    def _of_a_stray(self, word: str, line: str, rest: str) -> tuple[Change, _Events, str] | None:
        """A line about something that the heroes hold, and that has been taken out of their game."""
        assert self.roster.party
        words = rest.split()
        for cut in range(min(len(words), limits.NAME_CHARS), 0, -1):
            key, new = name_key("".join(words[:cut])), " ".join(words[cut:]).removeprefix("to ")
            named = [each for each in self.roster.party.strays if name_key(each.held.name) == key]
            if named and (word == "rename" or not new):
                heroes, told = settled(self.roster, self.ledger.now, named, new if word == "rename" else None)
                return Change(line, heroes, follows_kit=True), (), told
        return None

    def _answer(self, question: Question) -> Reply:
        if question.word == "status":
            lines = [*(text for _, text in party_board(self.state)), *sheet_lines(self.state)]
            return Reply(self.state, (), "\n".join(lines), command="status")
        if question.word == "help" and not question.rest:
            return Reply(self.state, (), party_help(self.state), command="help")
        if question.word in ("odds", "save"):
            raise Illegal("That has a meaning only in a fight.", "Type help for what a party takes.")
        return questions.answer(question, self.state, self.roster, self._log, self._told)

    def _log(self) -> str:
        lines, fight = [], ""
        for kept in self.ledger.done[1:]:
            if not kept.change.fight:
                lines.append(kept.change.line)
            elif kept.change.fight != fight:
                lines.append(f"(the fight {kept.change.fight})")
            fight = kept.change.fight
        return "\n".join(lines) or "Nothing has happened to the party yet."


def _carry_out(state: State, request: Request, dice: SeededDice) -> tuple[State, _Events]:
    """One who is down but alive can always get up by Ki, and a rest ends PFb."""
    game = game_of(state)
    after, events = apply(
        state._replace(fighters=tuple(game.revivable(f, f.down and not f.dead) for f in state.fighters)), request, dice
    )
    rested = isinstance(request, Rest)
    heroes = (game.revivable(hero, False)._replace(pfb=0 if rested else hero.pfb) for hero in after.fighters)
    return after._replace(fighters=tuple(heroes)), events
