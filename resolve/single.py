"""One FastDraw round with no set-up, and the stand-in fighters that such commands use."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from card_data.common import limits
from card_data.model.roster import Fighter, Roster, name_key
from card_data.reading.rosters import empty_roster
from resolve.engine import apply
from resolve.engine.commands import Round, Throw
from resolve.engine.dice import Dice, SeededDice, new_seed
from resolve.engine.seating import start
from resolve.engine.state import Rules, State
from resolve.errors import Illegal, Unreadable
from resolve.notation.throws import Typed, read_round, read_typed
from resolve.notation.words import tidy
from resolve.reply import Reply


def stand_ins(rules: Roster, count: int, **stats: Any) -> Roster:
    """A roster of fighters A, B, … with the kit's default stats, and any that are given."""
    if count > limits.FIGHTERS:
        raise Illegal(f"That is past the limit of {limits.FIGHTERS} fighters.")
    labels = ["".join(letters) for length in (1, 2) for letters in product(ascii_uppercase, repeat=length)]
    usual = dict(rules.book.rules.fighter) | dict(rules.ki_book.rules.fighter) | stats
    usual["max_health"] = usual["health"]
    return replace(rules, fighters=tuple(Fighter(label, "", False, usual) for label in labels[:count]))


def stand_ins_for(rules: Roster, line: str, *, need_draws: bool = True) -> tuple[Roster, list[Typed]]:
    """A stand-in for each throw of a FastDraw line, and at least two; and those throws."""
    throws = read_typed(State(Rules(rules.book, rules.ki_book), 0), line, need_draws=need_draws)
    return stand_ins(rules, max(2, len(throws))), throws


def settle(
    line: str,
    roster: Roster | None = None,
    kits: Sequence[str | Path] = (),
    *,
    seed: int | None = None,
) -> Reply:
    """Settle one FastDraw round, between a roster's fighters or else A, B, … under `kits`. Raises `Refused`."""
    line, dice = tidy(line), SeededDice(new_seed() if seed is None else seed)
    if roster is None:
        roster, throws = stand_ins_for(empty_roster("fastdraw", kits), line)
        known = {name_key(fighter.name) for fighter in roster.fighters}
        named = (name for throw in throws for name in (throw.name, *throw.targets) if name)
        if any(name_key(name) not in known for name in named):
            raise Unreadable(f"The fighters are A to {roster.fighters[-1].name}. For names, give --roster FILE.")
    elif roster.system != "fastdraw":
        raise Illegal("A single round is FastDraw's. For this roster, use `resolve fight` or `resolve odds`.")
    state, _ = start(roster, dice)
    showdown = read_round(state, line)
    return Reply(*apply(state, Round((*showdown.throws, *_chosen(state, showdown.autos, dice))), dice))


def _chosen(state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
    if not seats:
        return []
    from resolve.tactics import Tactics

    return Tactics().throws(state, seats, dice)
