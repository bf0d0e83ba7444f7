"""One sitting at the table: opening a fight or the Ki tracker, and running it at a prompt or from a pipe.

prompt_toolkit is imported only at a terminal: it would add a quarter to a command in a pipe.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TypeVar

from card_data.common.errors import InputError
from card_data.common.waiting import waiting
from card_data.model.party import Wear
from card_data.model.roster import Roster
from card_data.reading.rosters.line_up import empty_roster
from resolve.errors import Illegal, Unreadable
from resolve.fights.fight import Fight, closed_on_failure
from resolve.fights.journals.saved_fights import is_in_fights_folder, latest
from resolve.fights.party.carrying import carry, with_party
from resolve.fights.party.downtime import Between
from resolve.fights.party.roster_file import party_roster
from resolve.terminal import pipe
from resolve.terminal.output import is_terminal, print_json, print_lines, progress_bar, reply_lines, warn
from resolve.views.board import board, party_board
from resolve.views.display import kit_lines
from resolve.views.reply import Reply

F = TypeVar("F", bound=Fight)


def _at_terminal(as_json: bool) -> bool:
    return not as_json and is_terminal(sys.stdin) and is_terminal(sys.stdout)


def _prompt(fight: Fight | Between) -> None:
    from resolve.terminal.prompt import Prompt

    Prompt(fight).run()


def gather(system: str, kits: Sequence[str], as_json: bool) -> Roster | None:
    """The fighters of a fight with no roster: asked for at a terminal, and left to `add` lines in a pipe."""
    if not _at_terminal(as_json):
        return empty_roster(system, kits)
    from resolve.terminal.setup import ask_roster

    try:
        return ask_roster(system, kits)
    except EOFError:
        return None


def begin(fight: Fight, journal: Path | None, as_json: bool) -> int:
    """Start to keep a new fight, and play it. The result is the exit status."""
    with fight:
        fight.record(journal)
        fight.remember(at_once=True)
        return run(fight, as_json)


def earlier_fight(carry: bool, carry_from: Path | None) -> Fight | None:
    """The fight that a party is carried from, if any."""
    if not carry and not carry_from:
        return None
    return Fight.resume(carry_from or latest_named(with_practice=False), read_only=True)


def new_fight(
    kind: type[F], roster: Roster, earlier: Fight | None, seed: int | None, best_play: bool, practice: bool
) -> F:
    """A fight with the party as an `earlier` one left it."""
    if not roster.game.fights:
        raise Illegal("This roster is for the Ki tracker: resolve ki --roster FILE")
    benched: dict[str, Wear] = {}
    if earlier:
        if not roster.party and (party := earlier.roster.party) and party.file.is_file():
            roster = with_party(roster, party_roster(party.file, roster.system, roster.kits))
        roster, benched, notes = carry(roster, earlier.roster, earlier.state, earlier.benched)
        reason = "the party has a store of its own" if roster.party else "nobody in the party was in that fight"
        warn([f"Carried over: {'; '.join(notes) or f'nothing, as {reason}'}."])
    fight = kind(roster, seed=seed, best_play=best_play, practice=practice)
    fight.benched = benched
    return fight


def run(fight: Fight, as_json: bool) -> int:
    """Play on until the lines end. The result is the exit status."""
    warn(fight.warnings)
    with progress_bar() as progress:
        fight.prepare(progress)
        if not _at_terminal(as_json):
            return pipe.run(fight, pipe.input_lines(), as_json)
        _prompt(fight)
    if fight.path and fight.roster.game.fights:
        print_lines([f"Every line is saved. To go on: resolve resume{name_unless_latest(fight.path)}"])
    if fight.party_kept:
        print_lines([f'To rest, heal or change the party: resolve party "{_nearby(fight.party_kept)}"'])
    return 0


def _nearby(path: Path) -> Path:
    """A path as it would be typed from here."""
    path, here = path.resolve(), Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path


def name_unless_latest(journal: Path) -> str:
    """What must follow `resume` for it to take this journal."""
    with suppress(InputError, OSError):
        if latest().samefile(journal):
            return ""
    return f' "{_nearby(journal)}"'


def latest_named(with_practice: bool = True) -> Path:
    """The latest fight, named aloud."""
    path = latest(with_practice)
    warn([f"The latest fight: {path.name if is_in_fights_folder(path) else _nearby(path)}"])
    return path


def open_past(kind: type[F], journal: Path | None, kits: Sequence[str], read_only: bool) -> F:
    """A recorded fight, which keeps its own rules whatever `kits` say."""
    path = journal or latest_named()
    with waiting():
        fight = kind.resume(path, read_only)
    with closed_on_failure(fight):
        fight.remember(at_once=False)
        now = empty_roster(fight.roster.system, kits) if kits else fight.roster
    if (now.book, now.ki_book) != (fight.roster.book, fight.roster.ki_book):
        warn(["warning: a fight keeps the rules that it began with, so --kit changes nothing here."])
    return fight


def _in_quotes(word: str) -> str:
    key, equals, value = word.partition("=")
    if " " not in word or '"' in word:
        return word
    return f'{key}="{value}"' if equals and " " not in key else f'"{word}"'


def _play_words(tracker: Fight | Between, words: Sequence[str]) -> Reply:
    """The shell has taken off any quotes. They are put back if the line cannot be read without them."""
    try:
        return tracker.play(" ".join(words))
    except Unreadable:
        if (quoted := [words[0], *map(_in_quotes, words[1:])]) == list(words):
            raise
    return tracker.play(" ".join(quoted))


def track(tracker: Fight | Between, words: Sequence[str], as_json: bool) -> int:
    """The Ki tracker, or a party: one line if it is given, or else a sitting. The result is the exit status."""
    warn(tracker.warnings)
    if not any(words) and _at_terminal(as_json):
        _prompt(tracker)
        return 0
    if not any(words):
        lines = iter(["status"]) if sys.stdin is None or sys.stdin.isatty() else pipe.input_lines()
        return pipe.run(tracker, chain([next(lines, "status")], lines), as_json)
    reply = _play_words(tracker, words)
    if as_json:
        print_json(reply.to_json())
        return 0
    rows = party_board(reply.state) if tracker.between_fights else board(reply.state)
    pools = [*kit_lines(reply.state.rules.kits), *(text for _, text in rows)]
    changed = reply.command in ("", "undo", "redo", "fix")
    print_lines([*(text for _, text in reply_lines(reply)), *(pools if changed else ())])
    return 0
