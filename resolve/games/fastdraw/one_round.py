"""One FastDraw round with no set-up."""

from collections.abc import Sequence
from pathlib import Path

from card_data.model.roster import Roster, name_key
from card_data.model.systems.fastdraw import FastDrawBook
from card_data.reading.rosters.line_up import empty_roster
from resolve.analysis.advice import advice_for
from resolve.analysis.stand_ins import check_kits
from resolve.engine import apply
from resolve.engine.dice import Dice, SeededDice, new_seed
from resolve.engine.seating import start
from resolve.engine.state import State
from resolve.errors import Illegal, Unreadable
from resolve.games.fastdraw.moves import Round, Throw
from resolve.games.fastdraw.notation.throws import read_round
from resolve.games.fastdraw.stand_ins import stand_ins_for
from resolve.notation.words import tidy
from resolve.views.reply import Reply


def settle(
    line: str,
    roster: Roster | None = None,
    kits: Sequence[str | Path] = (),
    *,
    seed: int | None = None,
) -> Reply:
    """Settle one FastDraw round, between a roster's fighters or else A, B, … under `kits`. Raises `Refused`."""
    check_kits(roster, kits)
    line, dice = tidy(line), SeededDice(new_seed() if seed is None else seed)
    if roster is None:
        roster, throws = stand_ins_for(empty_roster(FastDrawBook.game, kits), line)
        known = {name_key(fighter.name) for fighter in roster.fighters}
        named = (name for throw in throws for name in (throw.name, *throw.targets) if name)
        if any(name_key(name) not in known for name in named):
            raise Unreadable(f"The fighters are A to {roster.fighters[-1].name}.", "For names, give --roster FILE.")
    elif roster.book.game != FastDrawBook.game:
        raise Illegal("A single round is FastDraw's.", "For this roster, use `resolve fight` or `resolve odds`.")
    state, _ = start(roster, dice)
    showdown = read_round(state, line)
    return Reply(*apply(state, Round((*showdown.throws, *_chosen(state, showdown.autos, dice))), dice))


def _chosen(state: State, seats: Sequence[int], dice: Dice) -> list[Throw]:
    if not seats:
        return []
    return advice_for(state.rules.book).tactics().choose(state, seats, dice)
