"""Asking who is in a fight that has no roster."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from prompt_toolkit import PromptSession

from card_data.common.console import describe
from card_data.common.errors import InputError
from card_data.model.mechanics import FIGHTING
from card_data.model.places import Table
from card_data.model.roster import PARTY, Roster
from card_data.reading.rosters.foes import foes_of
from card_data.reading.rosters.line_up import empty_roster, make_roster
from resolve.engine.state import Rules, State
from resolve.errors import Refused, Unreadable
from resolve.fights.party.roster_file import save_roster
from resolve.fights.shorthand import ready_made
from resolve.notation.rulings import read_add
from resolve.notation.words import tidy
from resolve.terminal.output import is_dumb
from resolve.terminal.prompt import ask_plainly, tell

_PIECE = re.compile(r"(?i)(?:knows=\w+(?:,\w+)+|[^,;]|[,;](?=\s*[^\s=,;]+\s*=))+")  # one fighter's


def _tables(rules: Roster, text: str, side: str) -> list[Table]:
    """`Ana react=4, 3 Thug` as `[[fighter]]` tables."""
    tables, empty = [], State(Rules(rules.book, rules.ki_book), 0)
    for piece in _PIECE.findall(tidy(text)):
        if piece.strip():
            table = {"side": side, **read_add(empty, piece.strip()).table}
            if counted := re.fullmatch(r"([0-9]+) *x? (.+)|(.+) x ?([0-9]+)", table["name"]):
                table |= {"name": counted[2] or counted[3], "count": counted[1] or counted[4]}
            if side != PARTY and (foe := ready_made(empty, table)):
                table = foe if "auto" in table else {key: value for key, value in foe.items() if key != "auto"}
            tables.append(table)
    return tables


class _Interview:
    def __init__(self, system: str, kits: Sequence[str | Path]) -> None:
        self.session: PromptSession[str] | None = None if is_dumb() else PromptSession()
        self.kits = kits
        self.rules = empty_roster(system, kits)
        self.tables: list[Table] = []

    def ask(self, label: str, draft: str = "") -> str:
        return self.session.prompt(label, default=draft).strip() if self.session else ask_plainly(label)

    def roster(self, tables: Sequence[Table]) -> Roster:
        made = make_roster(self.rules.book, self.rules.ki_book, tables)
        return replace(made, kits=self.rules.kits, warnings=self.rules.warnings + made.warnings)

    def side(self, label: str, side: str, needed: bool) -> list[Table]:
        draft = ""
        while True:
            draft = self.ask(f"{label}> ", draft)
            if draft.lower() in ("quit", "exit"):
                raise EOFError
            if draft.lower() in FIGHTING and self.rules.system in FIGHTING and not self.tables:
                self.rules, draft = empty_roster(draft.lower(), self.kits), ""
                tell(f"A {self.rules.book.title} fight. Stats are typed as in: Ana {self.rules.book.sample_stats}")
                continue
            try:
                tables = _tables(self.rules, draft, side)
                if needed and not tables:
                    raise Unreadable("Type at least one name.")
                self.roster([*self.tables, *tables])
            except Refused as reason:
                tell(str(reason), "alarm")
            except InputError as error:
                tell(" ".join(f"{problem.message} {problem.fix}" for problem in error.problems[:3]), "alarm")
            else:
                self.tables += tables
                return tables

    def save(self, roster: Roster) -> None:
        draft = ""
        while draft := self.ask("File to save them in (Enter for none)> ", draft):
            if draft.lower() in ("n", "no"):
                return
            try:
                path = save_roster(roster, "roster" if draft.lower() in ("y", "yes") else draft)
            except Refused as reason:
                tell(str(reason), "alarm")
            except OSError as error:
                tell(describe(error), "alarm")
            else:
                tell(f"Next time, type: resolve fight {path}")
                return


def ask_roster(system: str, kits: Sequence[str | Path]) -> Roster:
    """A roster from a few questions. Raises `EOFError` if the user leaves."""
    talk = _Interview(system, kits)
    book, others = talk.rules.book, [empty_roster(name).book for name in FIGHTING if name != system in FIGHTING]
    tell(" ".join([f"A {book.title} fight.", *(f"For {each.title}, type {each.system}." for each in others)]), "strong")
    tell(f"Type names with commas between. Stats are optional: Ana {book.sample_stats}, Old Tom, 3 Thug", "hint")
    party = talk.side("The party", PARTY, needed=True)
    if ready := foes_of(talk.rules.book):
        tell(f"Ready-made foes: {', '.join(foe.name for foe in ready.values())}", "hint")
    melee = not talk.rules.book.unsided and len(talk.roster(party).fighters) > 1
    foes = talk.side("Against them (Enter if each fights alone)" if melee else "Against them", "foes", needed=not melee)
    if not foes:
        talk.tables = [table | {"side": ""} if table["side"] == PARTY else table for table in party]
    elif talk.ask("Shall the program play that side? (y/N)> ").lower().startswith("y"):
        talk.tables = [*party, *({"auto": True} | table for table in foes)]
    roster = talk.roster(talk.tables)
    talk.save(roster)
    return roster
