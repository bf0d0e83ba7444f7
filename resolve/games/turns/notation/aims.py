"""The targets of a card that can have several (OG7): fighters, sides, `foes` or `allies`."""

from card_data.common.errors import excerpt
from card_data.model.roster import name_key
from card_data.model.systems.turns.actions import Action
from resolve.engine import apply
from resolve.engine.dice import SeededDice
from resolve.engine.effects import may_help
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal
from resolve.games.turns.moves import Init
from resolve.games.turns.rules import order
from resolve.notation.groups import group_named
from resolve.notation.words import find_fighter, matching, one_target

FOES, ALLIES = ("foes", "enemies"), ("allies", "friends")


def is_a_target(state: State, word: str) -> bool:
    return bool(matching(state, word) or group_named(state, word)) or name_key(word) in (*FOES, *ALLIES)


class NobodyIsUp(Ambiguous):
    """Whose side a line is for depends on dice that are not yet rolled."""


def whose_line(state: State, typed: str) -> int:
    """A line with no name is for whoever is up, or else for the next of the players."""
    if not state.own.ordered and not order.rollers(state, len(state.fighters)):  # no dice have a say in it
        state = apply(state, Init(), SeededDice(0))[0]
    up, players = order.seat_up(state), order.players(state)
    if players and (up is not None or len({state.fighters[seat].team for seat in players}) == 1):
        return players[0]
    if up is not None:
        return up
    raise NobodyIsUp(f'Whose "{excerpt(typed)}" are meant depends on initiative.', "Put the fighter's name first.")


def read_targets(state: State, seat: int | None, card: Action, typed: list[str]) -> tuple[int, ...]:
    """A name goes before a side. A group leaves out its user, if the card attacks, and those who are down."""
    if card.targets == 1 or not typed:
        return () if (target := one_target(state, typed)) is None else (target,)
    found: list[int] = []
    for word in typed:
        key = name_key(word)
        is_exact = any(name_key(fighter.name) == key for fighter in state.fighters)
        group = [] if is_exact else group_named(state, word)
        if is_exact or not (group or key in (*FOES, *ALLIES)):
            found.append(find_fighter(state, word))
            continue
        seat = whose_line(state, word) if seat is None else seat
        team = state.fighters[seat].team
        is_own_side = bool(group) and all(state.fighters[other].team == team for other in group)
        if key in (*FOES, *ALLIES) and (not group or is_own_side == (key in FOES)):
            group = [other for other in state.present if (state.fighters[other].team == team) == (key in ALLIES)]
        able = may_help(state, seat, card) if card.kind == "help" else set(state.standing) - {seat}
        if not (members := [other for other in group if other in able]):
            raise Illegal(f'{card.name} can be used on nobody whom "{excerpt(word)}" means.')
        found += members
    return tuple(dict.fromkeys(found))
