"""The exact odds of an action."""

from fractions import Fraction
from math import prod

from resolve.analysis.odds import Chances, Odds, tally, with_extras
from resolve.analysis.outcomes import Outcome, outcomes
from resolve.engine import apply
from resolve.engine.dice import SeededDice
from resolve.engine.ki import ON_A_HIT
from resolve.engine.state import State
from resolve.errors import Unreadable
from resolve.games.turns.moves import Act, Step, Turn
from resolve.games.turns.state import Flow, last_turn, open_turn
from resolve.notation.words import listing


def as_if_up(state: State, seat: int) -> State:
    """The fight with a fighter's turn to come next."""
    if open_turn(state, seat):
        return state
    fighters = tuple(
        f._replace(own=f.own._replace(place=int(n != seat), rank=())) for n, f in enumerate(state.fighters)
    )
    return state._replace(fighters=fighters, own=Flow(True))


def turn_odds(state: State, turn: Turn) -> Odds:
    """The odds of the turn of whoever is up, which has an action."""
    assert turn.act
    if len(turn.act.targets) > 1:
        return _wide_odds(state, turn, turn.act)
    return _narrow_odds(state, turn, turn.act)[0]


def _narrow_odds(state: State, turn: Turn, act: Act) -> tuple[Odds, list[Outcome]]:
    found = list(outcomes(state, turn._replace(act=act)))
    last = last_turn(found[0][1])
    assert last is not None
    me, question = state.fighters[last.seat], f"{act.card.name}{with_extras(act.ki, act.modifier)}"
    if last.target is not None and last.target != last.seat:
        band = state.rules.distance_name(found[0][1].apart(last.seat, last.target))
        question += f" at {state.fighters[last.target].name}, {band}"
    edge = next((event.amount for event in found[0][2] if event.type == "advantage" and event.actor == me.name), 0)
    question += ("", ", with Advantage", ", with Disadvantage")[edge or 0]
    seats = [seat for seat in (last.seat, last.target) if seat is not None]
    return tally(state, f"{me.name}'s {question}", seats, found), found


def _chance_of_damage(found: list[Outcome], actor: str) -> Fraction:
    hurts = (chance for chance, _, events in found if any(e.type == "damage" and e.actor == actor for e in events))
    return sum(hurts, Fraction())


def _wide_odds(state: State, turn: Turn, act: Act) -> Odds:
    """Each target has their own test and save, so each is worked out alone. `hit` is that of any of them."""
    if turn.calls:
        raise Unreadable("The odds at several targets are for dice that are not yet rolled.", "Leave the numbers out.")
    apply(state, turn, SeededDice(0))  # it may be refused for all that it names together
    if turn.before and turn.before.target is None:
        turn = turn._replace(before=Step(act.target, turn.before.away))
    plain = act._replace(ki=tuple(use for use in act.ki if use.kind not in ON_A_HIT))
    fighters: dict[str, Chances] = {}
    damage, ki_is_left, hits, counts = Fraction(), Fraction(1), [], [Fraction(1)]
    for target in act.targets:
        odds, found = _narrow_odds(state, turn, plain._replace(targets=(target,)))
        with_ki = odds if plain == act else _narrow_odds(state, turn, act._replace(targets=(target,)))[0]
        me, name = next(iter(odds.fighters)), state.fighters[target].name
        mixed = [
            ki_is_left * a + (1 - ki_is_left) * b
            for a, b in zip(with_ki.fighters[name], odds.fighters[name], strict=True)
        ]
        fighters = {me: odds.first} | fighters | {name: Chances(*mixed)}
        damage += ki_is_left * with_ki.first.damage + (1 - ki_is_left) * odds.first.damage
        ki_is_left *= 1 - _chance_of_damage(found, me)
        hits.append(odds.first.hit)
        whole = odds.first.hit - odds.saved
        counts = [
            a * (1 - whole) + b * whole for a, b in zip([*counts, Fraction()], [Fraction(), *counts], strict=True)
        ]
    fighters[me] = fighters[me]._replace(hit=Fraction(1 - prod(1 - each for each in hits)), damage=damage)
    whom = listing((state.fighters[target].name for target in act.targets), "and", 6)
    told = [
        (f"it has its whole effect on {count} of {len(hits)}", chance) for count, chance in enumerate(counts) if chance
    ]
    question = f"{me}'s {act.card.name}{with_extras(act.ki, act.modifier)} at {whom}"
    return odds._replace(question=question, fighters=fighters, outcomes=sorted(told, key=lambda each: -each[1]))
