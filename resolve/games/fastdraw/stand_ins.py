"""Plain fighters for a FastDraw line."""

from string import ascii_uppercase

from card_data.model.roster import Roster
from resolve.analysis.stand_ins import stand_ins
from resolve.engine.dice import SeededDice
from resolve.engine.seating import start
from resolve.engine.state import Rules, State
from resolve.errors import UnknownWord
from resolve.games.fastdraw.notation.pairing import Typed, read_typed


def stand_ins_for(rules: Roster, line: str, *, need_draws: bool = True) -> tuple[Roster, list[Typed]]:
    """A stand-in for each throw of a FastDraw line, and at least two; and those throws."""
    try:
        throws = read_typed(State(Rules(rules.book, rules.ki_book), 0), line, need_draws=need_draws)
    except UnknownWord:  # perhaps a stand-in's name, with no colon
        everyone = start(stand_ins(rules, len(ascii_uppercase)), SeededDice(0))[0]
        throws = read_typed(everyone, line, need_draws=need_draws)
    return stand_ins(rules, max(2, len(throws))), throws
