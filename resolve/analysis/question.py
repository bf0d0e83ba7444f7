"""`resolve odds`: sets the scene for a question that is asked outside a fight."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.builtin import OWN_GAME, USUAL
from card_data.model.mechanics import FIGHTING, SYSTEMS
from card_data.model.roster import Roster, name_key
from card_data.reading.loader import has_own_game
from card_data.reading.rosters.line_up import empty_roster
from resolve.analysis.advice import Setting, advice_for
from resolve.analysis.odds import Odds, with_ki_to_spare
from resolve.analysis.stand_ins import check_kits, knowing_all
from resolve.engine.dice import SeededDice
from resolve.engine.seating import start
from resolve.engine.state import Rules, State
from resolve.errors import Illegal, Unreadable
from resolve.notation.words import split_system, tidy


def _likeliest(line: str, kits: Sequence[str | Path], setting: Setting) -> Roster:
    """The rules that a question is about. The usual game's, unless it suits another that the kits do not pass over."""
    if has_own_game(kits):
        return empty_roster(OWN_GAME, kits)
    usual, *others = (empty_roster(name, kits) for name in dict.fromkeys((USUAL, *FIGHTING)))
    is_meant = (
        usual.book.kit and name_key(line.partition("@")[0].partition("+")[0]) in Rules(usual.book, usual.ki_book).cards
    )
    for other in others:
        if setting.bonus is not None or setting.defence is not None:
            return other
        if advice_for(other.book).suits(Rules(other.book, other.ki_book), line) and (other.book.kit or not is_meant):
            return other
    return usual


def odds(
    line: str,
    roster: Roster | None = None,
    kits: Sequence[str | Path] = (),
    *,
    distance: str | None = None,
    bonus: int | None = None,
    defence: int | None = None,
) -> Odds:
    """The exact odds of a line, between a roster's fighters or else A and B under `kits`. Raises `Refused`."""
    check_kits(roster, kits)
    setting = Setting(distance, bonus, defence)
    named, line = split_system(tidy(line))
    if (named and not SYSTEMS[named].fights) or (
        roster and (named not in (None, roster.system) or not roster.game.fights)
    ):
        raise Illegal("Odds need one system that fights, for both the cards and the roster.")
    rules = roster or (empty_roster(named, kits) if named else _likeliest(line, kits, setting))
    advice = advice_for(rules.book)
    cast = roster or knowing_all(advice.stand_ins(rules, line))
    if setting.distance is not None:
        try:
            cast = replace(cast, distance=cast.book.read_distance(setting.distance))
        except ValueError as error:
            raise Unreadable(f'"{excerpt(setting.distance)}" is not a distance.', str(error)) from None
    state, _ = start(cast, SeededDice(0))
    return advice.staged_odds(state if roster else _with_plenty(with_ki_to_spare(state)), line, setting, not roster)


def _with_plenty(state: State) -> State:
    """Stand-ins can pay for any card, and have room to be healed."""
    plenty = tuple((pool.name, limits.NUMBER) for pool in state.rules.book.pools)
    return state._replace(
        fighters=tuple(f._replace(max_health=f.health + limits.NUMBER, pools=plenty) for f in state.fighters)
    )
