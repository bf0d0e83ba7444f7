"""Which actions a fighter can take, and at whom."""

from card_data.model.systems.conditions import ALL, MOVE
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.book import TurnBook
from resolve.engine import conditions, effects, pools
from resolve.engine.game import Choice
from resolve.engine.state import Fighter, Rules, State
from resolve.errors import Illegal
from resolve.games.turns.rules.amounts import stats_of
from resolve.games.turns.state import LastTurn, book_of, open_turn

AIMED = ("attack", "grapple", "squeeze", "aim", "move")


def most_moves(book: TurnBook, card: Action) -> int | None:
    """How far an attack carries; None is any distance."""
    if card.needs_close:
        return 0
    return None if not card.is_attack or card.range in ("reach", "long") else book.moves(card.range)


def is_beyond_reach(book: TurnBook, me: Fighter, card: Action, apart: int) -> bool:
    return card.range == "reach" and "reach" in me.stats and apart > book.moves(me.stats["reach"])


def actions_of(book: TurnBook, me: Fighter) -> int:
    """How many actions a fighter's next turn begins with."""
    own = stats_of(book, me)("actions") if "actions" in me.stats else 1
    assert isinstance(own, int)
    return own + int(me.own.granted)


def actions_left(state: State, seat: int) -> int:
    """In the turn that a fighter has open, or else in their next."""
    turn = open_turn(state, seat)
    return turn.left if turn else actions_of(book_of(state.rules), state.fighters[seat])


def barrier(rules: Rules, me: Fighter, card: Action, with_blood: bool = False) -> Illegal | None:
    """Why a fighter cannot take an action at anyone now, if they cannot."""
    if (card.special or me.conditions) and (refusal := conditions.refusal(rules, me, card)):
        return refusal
    book = book_of(rules)
    if me.grappled_by is not None and (card.barred or card.kind == "move"):
        free = ", ".join(
            each.code for each in book.cards if not each.barred and not conditions.refusal(rules, me, each)
        )
        fix = f"Use {free} or pass." if free else "Pass, or release them."
        return Illegal(f"{me.name} is pinned and cannot use {card.name}", fix, book.cites.grip)
    if card.kind == "escape" and me.grappled_by is None:
        return Illegal(f"{me.name} is not pinned, so there is nothing to escape", rule=card.rule or book.cites.escape)
    return pools.refusal(rules, me, card, with_blood) if card.is_limited else None


def time_barrier(book: TurnBook, me: Fighter, card: Action, turn: LastTurn | None) -> Illegal | None:
    """Why there is no room for a card in the `turn` that a fighter has open, or else in their next."""
    if card.takes == 1:
        return None
    if turn and not card.takes and card.code in turn.free:
        return Illegal(f"{me.name} has used {card.name} in this turn already", rule=book.cites.turn)
    if card.takes > (left := turn.left if turn else actions_of(book, me)):
        return Illegal(f"{card.name} takes {card.takes} actions, and {me.name} has {left}", rule=book.cites.turn)
    return None


def move_barrier(rules: Rules, me: Fighter) -> Illegal | None:
    """Why a fighter cannot move now, if they cannot."""
    if me.grappled_by is not None:
        return Illegal(f"{me.name} is pinned and cannot move", rule=rules.cites.grip)
    if me.conditions and (name := conditions.barred_by(rules, me, MOVE, ALL)):
        return Illegal(f"{me.name} is {name} and cannot move", rule="CN2")
    return None


def may_step(state: State, seat: int) -> bool:
    """Whether a fighter has their turn's free move to make."""
    turn = open_turn(state, seat)
    return not (turn and turn.moved) and move_barrier(state.rules, state.fighters[seat]) is None


def choice(state: State, seat: int, card: Action) -> Choice:
    """An action as it stands for a fighter's next line."""
    me, book = state.fighters[seat], book_of(state.rules)
    if refusal := barrier(state.rules, me, card, True) or time_barrier(book, me, card, open_turn(state, seat)):
        return Choice(card, refusal)
    if card.kind == "note":
        return Choice(card, None, tuple(state.present))
    if card.kind == "help":
        return Choice(card, None, effects.may_help(state, seat, card))
    if card.kind not in AIMED:
        return Choice(card)
    if card.kind == "squeeze":
        if me.victim is None:
            rule = card.rule or book.cites.squeeze
            return Choice(card, Illegal(f"{me.name} has nobody pinned to {card.name}", rule=rule))
        return Choice(card, None, (me.victim,))
    others = [other for other in (state.present if card.kind == "move" else state.standing) if other != seat]
    if (most := most_moves(book, card)) is None:
        return Choice(card, None, tuple(others))
    close = tuple(other for other in others if state.apart(seat, other) <= most)
    near = tuple(other for other in others if state.apart(seat, other) == most + 1) if may_step(state, seat) else ()
    if not close and not near:
        need = f"carries only to {book.distance_name(most)}" if most else "needs Close"
        return Choice(
            card, Illegal(f"{card.name} {need}, and nobody is within {me.name}'s move", rule=book.cites.range)
        )
    return Choice(card, None, close, near)
