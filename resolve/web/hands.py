"""What a fighter can do now, for a page to offer. It follows from the fight alone, never from a pick."""

from collections.abc import Sequence

from card_data.model.mechanics import Action, KiUse, Maneuver
from resolve.engine import apply, game_of
from resolve.engine.core.commands import Act, Command, Move, Spend, Turn
from resolve.engine.core.dice import SeededDice
from resolve.engine.core.game import Choice
from resolve.engine.core.ki import FOLLOW_UPS, ON_A_HIT
from resolve.engine.core.state import State
from resolve.errors import Refused
from resolve.fights.autoplay import Played
from resolve.fights.party.downtime import as_tracker
from resolve.views.reply import Json
from resolve.web.picks import key_of


def hand(state: State, last: Played, seat: int, usual: int | None) -> Json:
    """The cards, the uses of Ki, and what Ki can add to the turn that `last` played. `usual` is their target."""
    game, me = game_of(state), state.fighters[seat]
    choices = [] if me.down or state.over else game.choices(state, seat)
    known = me.stats.get("knows", ())
    choices = [choice for choice in choices if not choice.card.special or choice.card.code in known]
    others = [other for other in state.present if other != seat]
    return {
        **_cards(state, seat, choices, usual),
        "apart": {key_of(state, other): state.rules.distance_name(state.apart(seat, other)) for other in others},
        "can_move": game.up(state) == seat and _refusal(state, Turn(before=Move(others[0]))) is None,
        "ki": [{"code": use.code, "refusal": _alone(state, seat, use)} for use in state.rules.ki.cards],
        "more": _follow_ups(last.marks[0].state if last.marks else state, seat),
    }


def _cards(state: State, seat: int, choices: Sequence[Choice], usual: int | None) -> Json:
    """Most cards have the same targets, so each list of them is given once, in `aims`."""
    aims: dict[tuple[int, ...], int] = {}
    cards = []
    for choice in choices:
        card, reachable = choice.card, (*choice.targets, *choice.after_move)
        cards.append(
            {
                "code": card.code,
                "refusal": choice.refusal.message if choice.refusal else None,
                "aims": aims.setdefault(choice.targets, len(aims)),
                "after_move": aims.setdefault(choice.after_move, len(aims)),
                "target": _likeliest(state, seat, card, reachable, usual),
                "extras": _extras(state, seat, card),
                "ki": [use.code for use in state.rules.ki.cards if _adds_to(use, card)],
                "dice": isinstance(card, Action) and card.is_rolled,
                "damage_dice": isinstance(card, Action) and bool(card.damage or card.heal),
            }
        )
    return {"cards": cards, "aims": [[key_of(state, other) for other in seats] for seats in aims]}


def _likeliest(state: State, seat: int, card: Maneuver | Action, seats: Sequence[int], usual: int | None) -> str | None:
    """Never an ally for an attack: that takes a tap of its own."""
    if card.kind == "note":
        return None
    if card.kind == "help":
        return key_of(state, seat) if seat in seats else None
    me = state.fighters[seat]
    foes = [other for other in seats if state.fighters[other].team != me.team and not state.fighters[other].down]
    if usual is not None and usual in foes:
        return key_of(state, usual)
    return key_of(state, foes[0]) if foes else None


def _extras(state: State, seat: int, card: Maneuver | Action) -> list[str]:
    """The words after a + that mean something for this card now, of which a throw takes one at most."""
    me = state.fighters[seat]
    if isinstance(card, Action):
        if card.kind == "move":
            return ["away"]
        return list(card.roll) if card.is_rolled and len(card.roll) > 1 else []
    if card.kind == "run" or (card.kind == "defend" and not me.in_grip):
        return ["away"]
    return ["str"] if card.grip != "none" and me.victim is not None else []


def _adds_to(use: KiUse, card: Maneuver | Action) -> bool:
    if use.kind in ON_A_HIT:
        return bool(card.damage)
    return use.kind == "bonus" and (isinstance(card, Maneuver) or card.is_rolled)


def _refusal(state: State, command: Command) -> str | None:
    """A trial, with dice that are not the fight's."""
    try:
        apply(state, command, SeededDice(0))
    except Refused as reason:
        return reason.message
    return None


def _alone(state: State, seat: int, use: KiUse) -> str | None:
    if state.fighters[seat].ki < use.cost:
        return "Not enough Ki"
    return _refusal(as_tracker(state) if state.over and use.kind != "revive" else state, Spend(seat, (use,)))


def _follow_ups(state: State, seat: int) -> list[Json]:
    """`state` is the moment after the fighter's own turn, before any that the program has taken since."""
    if not state.last or state.last.seat != seat or not state.fighters[seat].ki or state.over:
        return []
    game, found = game_of(state), []
    for use in (use for use in state.rules.ki.cards if use.kind in FOLLOW_UPS):
        choices = list(filter(None, (_as_follow_up(state, seat, use, choice) for choice in game.legal(state, seat))))
        if choices:
            found.append({"code": use.code, **_cards(state, seat, choices, state.fighters[seat].target)})
    return found


def _as_follow_up(state: State, seat: int, use: KiUse, choice: Choice) -> Choice | None:
    card = choice.card
    assert isinstance(card, Action)

    def allowed(target: int | None) -> bool:
        return _refusal(state, Turn(Act(card, target), extends=use, seat=seat)) is None

    if not choice.targets:
        return Choice(card) if not choice.after_move and allowed(None) else None
    targets = tuple(filter(allowed, choice.targets))
    return Choice(card, None, targets) if targets else None
