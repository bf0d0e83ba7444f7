"""Which actions a fighter can take, and at whom."""

from card_data.model.mechanics import Action
from card_data.model.systems.conditions import ALL, MOVE
from resolve.engine.core import conditions, effects
from resolve.engine.core.game import Choice
from resolve.engine.core.state import Fighter, Rules, State
from resolve.errors import Illegal

ROLLED = ("attack", "grapple", "escape", "squeeze")
AIMED = ("attack", "grapple", "squeeze", "aim", "move")


def needs_close(card: Action) -> bool:
    """Whether an action works only at Close."""
    return card.kind == "grapple" or (card.kind in ("attack", "squeeze") and card.range == "close")


def barrier(rules: Rules, me: Fighter, card: Action) -> Illegal | None:
    """Why a fighter cannot take an action at anyone now, if they cannot."""
    if (card.special or me.conditions) and (refusal := conditions.refusal(rules, me, card)):
        return refusal
    if me.grappled_by is not None and (card.barred or card.kind == "move"):
        free = ", ".join(
            other.code for other in rules.metatoy.cards if not other.barred and not conditions.refusal(rules, me, other)
        )
        return Illegal(f"{me.name} is pinned and cannot use {card.name}", f"Use {free} or pass.", "MT8")
    if card.kind == "escape" and me.grappled_by is None:
        return Illegal(f"{me.name} is not pinned, so there is nothing to escape", rule=card.rule or "MT9")
    return None


def move_barrier(rules: Rules, me: Fighter) -> Illegal | None:
    """Why a fighter cannot move now, if they cannot."""
    if me.grappled_by is not None:
        return Illegal(f"{me.name} is pinned and cannot move", rule="MT8")
    if me.conditions and (name := conditions.barred_by(rules, me, MOVE, ALL)):
        return Illegal(f"{me.name} is {name} and cannot move", rule="CN2")
    return None


def choice(state: State, seat: int, card: Action) -> Choice:
    """An action as it stands at the start of a fighter's turn."""
    me = state.fighters[seat]
    if refusal := barrier(state.rules, me, card):
        return Choice(card, refusal)
    if card.kind == "note":
        return Choice(card, None, tuple(state.present))
    if card.kind == "help":
        return Choice(card, None, effects.may_help(state.fighters, seat, card))
    if card.kind not in AIMED:
        return Choice(card)
    if card.kind == "squeeze":
        if me.victim is None:
            return Choice(card, Illegal(f"{me.name} has nobody pinned to {card.name}", rule=card.rule or "MT10"))
        return Choice(card, None, (me.victim,))
    others = [other for other in (state.present if card.kind == "move" else state.standing) if other != seat]
    if not needs_close(card):
        return Choice(card, None, tuple(others))
    close = tuple(other for other in others if not state.apart(seat, other))
    near = () if move_barrier(state.rules, me) else tuple(other for other in others if state.apart(seat, other) == 1)
    if not close and not near:
        return Choice(card, Illegal(f"{card.name} needs Close, and nobody is within {me.name}'s move", rule="MT14"))
    return Choice(card, None, close, near)
