"""A Metatoy turn: one move and one action, and what Ki can add to it."""

from card_data.model.mechanics import Action, KiUse
from resolve.engine.core import effects, ki
from resolve.engine.core.commands import Act, Move, Turn
from resolve.engine.core.events import Phrase
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import LastTurn, default_target
from resolve.engine.metatoy import actions, order
from resolve.engine.metatoy.aftermath import end_turn, pass_for_the_helpless, take_back
from resolve.engine.metatoy.hand import AIMED, barrier, needs_close
from resolve.engine.metatoy.rolls import Cup, Edge
from resolve.errors import Illegal


def take_turn(scene: Scene, turn: Turn) -> None:
    """Play the turn of whoever is up, or more of the one just taken."""
    if turn.extends:
        _extend(scene, turn, turn.extends)
        return
    scene.check_open()
    if not scene.ordered:
        order.roll_initiative(scene)
        pass_for_the_helpless(scene)
        if scene.now().over:
            return
    place = order.up(scene.now())
    assert place is not None
    seat = place[0]
    scene.enter_round(place[1])
    me = scene.fighters[seat]
    if turn.seat not in (None, seat):
        raise Illegal(f"It is {me.name}'s turn", rule="MT3")
    if turn.before and turn.after:
        raise Illegal("A turn has one move; a second one is an action", rule="MT4")
    _begin(scene, seat)
    act = turn.act and _aim(scene, seat, turn.act, turn.before)
    target = act.target if act else None
    toward = None if target == seat else target
    if turn.before:
        _free_move(scene, seat, turn.before, toward)
    if act:
        _declare(scene, seat, act, act.ki)
        aimed = me.aim is not None and me.aim == target and act.card.kind == "attack" and act.card.range == "reach"
        actions.perform(
            Cup(scene, act.numbers, (scene.round, seat, 1)), seat, act, [(1, Phrase("Aim"))] if aimed else []
        )
    elif not turn.before and not turn.after:
        scene.say("pass", "MT4", seat, None, "{actor} passes")
    if turn.after and act and act.card.kind == "escape" and scene.fighters[seat].grappled_by is not None:
        scene.say("ignored", "MT8", seat, None, "{actor} is still pinned, and does not move", house=True)
    elif turn.after:
        _free_move(scene, seat, turn.after, toward)
    end_turn(scene, LastTurn(seat, me.group, act.card if act else None, target, act.ki if act else ()), me.conditions)


def _begin(scene: Scene, seat: int) -> None:
    """A new turn ends the fighter's Defend, uses up their Aim, and is too late for anyone's revival."""
    for other, fighter in enumerate(scene.fighters):
        if fighter.just_fell:
            scene.change(other, just_fell=False)
    me = scene.fighters[seat]
    if me.guard or me.aim is not None:
        scene.change(seat, guard=0, aim=None)


def _free_move(scene: Scene, seat: int, move: Move, fallback: int | None) -> None:
    target = move.target if move.target is not None else fallback
    if target is None:
        target = default_target(scene.fighters, seat)
    assert target is not None
    actions.move(scene, seat, target, move.away)


def _aim(scene: Scene, seat: int, act: Act, move: Move | None = None, avoid: int | None = None) -> Act:
    """The action with its target, which becomes the fighter's own."""
    me, card, target = scene.fighters[seat], act.card, act.target
    if refusal := barrier(scene.rules, me, card):
        raise refusal
    if card.kind == "help":
        return act._replace(target=effects.helped(scene, seat, card, target))
    if target is None and card.kind in AIMED:
        target = me.victim if card.kind == "squeeze" else None
        if target is None:
            target = default_target(scene.fighters, seat, avoid)
        if target is None:
            raise Illegal(f"{me.name} has no other enemy to target", rule="KI4")
        closing = move.target if move and not move.away else None
        if closing is not None and needs_close(card) and scene.apart(seat, target):
            # `toward orc MEL` means the orc, if the usual target is out of reach and the orc is an enemy.
            target = closing if scene.fighters[closing].team != me.team else target
    if target is None:
        return act
    if card.kind not in AIMED:
        return act  # a spell or an item may name anyone, and that is no change of target
    scene.check_target(seat, target, may_be_down=card.kind == "move")
    if target != me.target and (card.kind != "move" or (_is_foe(scene, seat, target) and not act.away)):
        scene.change(seat, target=target)
    return act if target == act.target else act._replace(target=target)


def _is_foe(scene: Scene, seat: int, other: int) -> bool:
    return not scene.fighters[other].down and scene.fighters[other].team != scene.fighters[seat].team


def _declare(scene: Scene, seat: int, act: Act, uses: tuple[KiUse, ...], earlier: tuple[KiUse, ...] = ()) -> None:
    if not uses:
        return
    for use in act.ki:
        if use.kind in ki.FOLLOW_UPS:
            raise Illegal(f"{use.code} comes after the action: start the next line with it", rule="KI4")
        if use.kind == "bonus" and not act.card.is_rolled and act.card.kind != "note":
            raise Illegal(f"{act.card.name} has no roll for {use.code} to add to", rule="KI4")
    ki.check(scene, seat, uses, earlier)
    ki.pay_before(scene, seat, uses)


def _extend(scene: Scene, turn: Turn, use: KiUse) -> None:
    last, began_with = take_back(scene, scene.last) if scene.last else (None, ())
    if scene.now().over:
        scene.check_open()
    if last and last.auto:
        since = scene.fighters[last.seat].name
        raise Illegal(
            f"{use.code} continues the turn just taken, and {since} has played since", "Undo to that turn.", rule="KI4"
        )
    if last is None or last.card is None:
        raise Illegal(f"{use.code} follows an action in the turn just taken, and there is none", rule="KI4")
    seat, me = last.seat, scene.fighters[last.seat]
    if me.down or turn.seat not in (None, seat):
        raise Illegal(f"{use.code} can only continue the turn just taken, which was {me.name}'s", rule="KI4")
    if turn.before or turn.after or not turn.act:
        raise Illegal(f"{use.code} brings one action and no free move", rule="KI4")
    held = dict(me.conditions)
    lapsed = [name for name in last.lapsed if name not in held]
    scene.change(seat, conditions=tuple(sorted((held | dict.fromkeys(lapsed, 1)).items())))
    act = _aim(scene, seat, turn.act, avoid=last.target if use.kind == "spray" else None)
    edges: list[Edge] = []
    earlier: tuple[KiUse, ...] = ()
    if use.kind != "action":
        _check_second_attack(scene, use, last.card, act.card)
        if use.kind == "spray" and act.target == last.target:
            raise Illegal(f"{use.code} needs another target than the last shot's", rule="KI4")
        edges, earlier = [(-1, Phrase(use.name, house=True))], last.ki
    elif last.extra_action:
        raise Illegal(f"{me.name} has had one more action this round already", rule="KI4")
    _declare(scene, seat, act, (use, *act.ki), earlier)
    if me.aim is not None and not scene.rules.on_a_line:  # the rules that go with `pairs` (GR3)
        scene.change(seat, aim=None)
        scene.say("ignored", "KI4", seat, me.aim, "{actor} acts again, and loses their aim at {target}", house=True)
    actions.perform(Cup(scene, act.numbers, (scene.round, seat, last.actions + 1)), seat, act, edges)
    extra = last.extra_action or use.kind == "action"
    kept = tuple(
        each for each in scene.fighters[seat].conditions if each[0] not in lapsed or (seat, each[0]) in scene.given
    )
    scene.change(seat, conditions=kept)
    uses = (*earlier, use, *act.ki)
    last = last._replace(card=act.card, target=act.target, ki=uses, actions=last.actions + 1, extra_action=extra)
    end_turn(scene, last, began_with)


def _check_second_attack(scene: Scene, use: KiUse, first: Action, second: Action) -> None:
    reach = "close" if use.kind == "offhand" else "reach"
    fitting = [card for card in scene.rules.metatoy.cards if card.kind == "attack" and card.range == reach]
    if first not in fitting or second not in fitting:
        codes = " or ".join(card.code for card in fitting)
        raise Illegal(f"{use.code} follows {codes} with another such attack", rule="KI4")
