"""The plain fighters A, B, … of a question that names no roster."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from card_data.common import limits
from card_data.model.roster import Fighter, Roster
from resolve.engine.core.dice import SeededDice
from resolve.engine.core.seating import start
from resolve.engine.core.state import Rules, State
from resolve.errors import Illegal, UnknownWord
from resolve.notation.throws import Typed, read_typed


def stand_ins(rules: Roster, count: int, **stats: Any) -> Roster:
    """A roster of fighters A, B, … with the kit's default stats, and any that are given."""
    if count > limits.FIGHTERS:
        raise Illegal(f"That is past the limit of {limits.FIGHTERS} fighters.", "Use fewer.")
    labels = ["".join(letters) for length in (1, 2) for letters in product(ascii_uppercase, repeat=length)]
    usual = dict(rules.book.rules.fighter) | dict(rules.ki_book.rules.fighter) | stats
    usual["max_health"] = usual["health"]
    return replace(rules, fighters=tuple(Fighter(label, "", False, usual) for label in labels[:count]))


def knowing_all(roster: Roster) -> Roster:
    """A roster whose fighters know every card that is `special`."""
    knows = tuple(card.code for card in roster.book.cards if getattr(card, "special", False))
    fighters = tuple(fighter._replace(stats={**fighter.stats, "knows": knows}) for fighter in roster.fighters)
    return replace(roster, fighters=fighters) if knows else roster


def stand_ins_for(rules: Roster, line: str, *, need_draws: bool = True) -> tuple[Roster, list[Typed]]:
    """A stand-in for each throw of a FastDraw line, and at least two; and those throws."""
    try:
        throws = read_typed(State(Rules(rules.book, rules.ki_book), 0), line, need_draws=need_draws)
    except UnknownWord:  # perhaps a stand-in's name, with no colon
        everyone = start(stand_ins(rules, len(ascii_uppercase)), SeededDice(0))[0]
        throws = read_typed(everyone, line, need_draws=need_draws)
    return stand_ins(rules, max(2, len(throws))), throws


def check_kits(roster: Roster | None, kits: Sequence[str | Path]) -> None:
    """Kits are for stand-ins. A roster has its rules already, so one that it lacks would change nothing."""
    if roster and (lacked := [kit for kit in kits if Path(kit) not in roster.kits]):
        raise Illegal(f'The roster was loaded without the kit "{lacked[0]}".', "Give it to load_roster(path, kits).")
