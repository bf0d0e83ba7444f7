"""The exact odds of a FastDraw exchange."""

from collections.abc import Iterator, Sequence

from card_data.common import limits
from resolve.analysis.odds import Odds, tally, with_extras
from resolve.analysis.outcomes import Outcome, outcomes, too_many
from resolve.engine.dice import SeededDice
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, State, default_target
from resolve.errors import Illegal, Unreadable
from resolve.games.fastdraw.deals import classes, comparisons, dealt
from resolve.games.fastdraw.moves import Round, Throw
from resolve.games.fastdraw.notation.pairing import Typed, read_typed
from resolve.games.fastdraw.notation.throws import make_throw, seat_named
from resolve.games.fastdraw.rules.throws import forced_target
from resolve.games.fastdraw.state import book_of


def round_outcomes(state: State, throws: Sequence[Throw]) -> Iterator[Outcome]:
    """The outcomes of a FastDraw round over every draw that is given as 0."""
    draws, given = book_of(state.rules).draws, tuple(throw.draw for throw in throws)
    if len(set(draws)) ** given.count(0) > limits.ODDS_CASES:
        raise too_many()
    found = classes(draws, given, comparisons(state, throws))
    for deals in found:
        for chance, after, events in outcomes(state, Round(dealt(throws, deals.draws)), len(found)):
            yield deals.chance * chance, after, events


def _target(state: State, throw: Throw) -> int | None:
    if throw.target is not None:
        return throw.target
    only = forced_target(state.fighters[throw.seat], throw.card)
    return only if only is not None else default_target(state.fighters, throw.seat)


def _left_out(fighter: Fighter) -> Fighter:
    return fighter._replace(down=True, conditions=())


def throw_odds(state: State, asked: Sequence[Throw]) -> Odds:
    """The odds of some throws. Whoever else is caught up in them defends, and the rest are left out."""
    Scene(state, SeededDice(0)).check_open()
    throws = {t.seat: t._replace(target=_target(state, t)) if t.card.kind in ("attack", "run") else t for t in asked}
    drawn_in = [throw.target for throw in throws.values()] + [state.fighters[seat].grappled_by for seat in throws]
    if len({state.fighters[seat].team for seat in (*throws, *drawn_in) if seat is not None}) < 2:
        team = state.fighters[asked[0].seat].team
        drawn_in.append(next(seat for seat in state.standing if state.fighters[seat].team != team))
    for seat in drawn_in:  # the list grows as it is read
        if seat is not None and seat not in throws and not state.fighters[seat].down:
            if (defend := book_of(state.rules).defend) is None:
                raise Illegal(f"This kit has no card that defends, so give {state.fighters[seat].name} a throw.")
            throws[seat] = Throw(seat, defend, 0)
            drawn_in.append(state.fighters[seat].grappled_by)
    cast = tuple(f if seat in throws or f.down else _left_out(f) for seat, f in enumerate(state.fighters))
    question = " against ".join(
        f"{state.fighters[seat].name}'s {t.card.name}{f' {t.draw}' if t.draw else ''}{with_extras(t.ki, t.modifier)}"
        for seat, t in throws.items()
    )
    return tally(state, question, list(throws), round_outcomes(state._replace(fighters=cast), list(throws.values())))


def line_odds(state: State, line: str) -> Odds:
    """The odds of a FastDraw line whose draws may be left out. Of two throws, the second is the target's."""
    Scene(state, SeededDice(0)).check_open()
    typed = read_typed(state, line, need_draws=False)
    if not typed or any(throw.card in (None, "auto") for throw in typed):
        raise Unreadable("Name a card for each fighter, as in: odds KIK DEF")
    if any(throw.draw == 0 for throw in typed):
        raise Illegal("There is no draw card 0", "Leave the draw out to cover them all.", rule="FD2")
    named = {id(throw): seat for seat, throw in seat_named(state, typed).items()}
    free = [seat for seat in state.standing if seat not in named.values()]
    free.sort(key=lambda seat: state.fighters[seat].auto)
    throws: list[Throw] = []

    def seat_for(throw: Typed) -> int:
        if id(throw) in named:
            return named[id(throw)]
        if len(typed) == 2 and throws and (target := _target(state, throws[0])) in free:
            return target
        if not free:
            raise Unreadable(f"Too many throws: there are {len(state.standing)} standing fighters", rule="FD1")
        return free.pop(0)

    for throw in typed:
        throws.append(make_throw(state, seat_for(throw), throw))
    if len(throws) == 2 and throws[1].target is None and not state.fighters[throws[1].seat].in_grip:
        throws[1] = throws[1]._replace(target=None if throws[1].card.kind == "help" else throws[0].seat)
    return throw_odds(state, throws)
