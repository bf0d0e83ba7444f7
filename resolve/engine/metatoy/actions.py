"""What each kind of Metatoy action does."""

from card_data.model.mechanics import Action
from card_data.model.roster import name_key
from resolve.engine.core import conditions, effects, ki
from resolve.engine.core.commands import Act
from resolve.engine.core.events import Phrase, Sum, Term
from resolve.engine.core.scene import Scene
from resolve.engine.metatoy import wounds
from resolve.engine.metatoy.hand import move_barrier, needs_close
from resolve.engine.metatoy.rolls import Cup, Edge, Roll, attribute, def_of, roll
from resolve.errors import Illegal


def move(scene: Scene, seat: int, target: int, away: bool) -> None:
    """One move toward or away from one fighter (MT14)."""
    me, book = scene.fighters[seat], scene.rules.metatoy
    if refusal := move_barrier(scene.rules, me):
        raise refusal
    scene.check_target(seat, target, may_be_down=True)
    before = scene.apart(seat, target)
    after = min(before + 1, max(before, book.moves("long"))) if away else max(before - 1, 0)
    scene.set_range(seat, target, after)
    wording = "{actor} moves {0} {target}: {1} to {2}" if after != before else "{actor} moves {0} {target}: still {2}"
    bands = (book.band(before).title(), book.band(after).title())
    house = any(f"moves.{band.lower()}" in book.rules.house for band in bands)
    scene.say(
        "move", "MT14", seat, target, wording, "away from" if away else "toward", *bands, amount=after, house=house
    )
    scene.end_grip(me.victim, "MT8", "{actor} has moved, so the pin on {target} ends")


def perform(cup: Cup, seat: int, act: Act, edges: list[Edge]) -> None:
    """Carry out an action whose target and Ki are settled."""
    scene, card, target = cup.scene, act.card, act.target
    rule = card.rule or "MT4"
    if act.attribute and (not card.is_rolled or act.attribute not in card.roll):
        raise Illegal(f"{card.name} cannot be rolled on {act.attribute.title()}", rule=rule)
    succeeded = True
    if card.kind == "help":
        succeeded = _help(cup, seat, act, edges)
    elif card.kind == "note":
        wording = "{actor} uses {0}" if target is None else "{actor} uses {0} on {target}"
        if act.note:
            wording += ": {1}"
        scene.say("note", rule, seat, target, wording, card.name, act.note)
    elif card.kind == "defend":
        scene.change(seat, guard=card.bonus)
        after = def_of(scene.rules, scene.fighters[seat])
        working = Sum((("DEF", after - card.bonus, False), ("", card.bonus, "bonus" in card.house)))
        wording = "{actor} uses {0}: {1} = {amount} until their next turn"
        scene.say("defend", rule, seat, None, wording, card.name, working, amount=after, house=True)
    elif card.kind == "escape":
        target = scene.fighters[seat].grappled_by
        succeeded = _escape(cup, seat, act, edges)
    else:
        assert target is not None
        if card.kind == "move":
            move(scene, seat, target, act.away)
        elif card.kind == "aim":
            scene.change(seat, aim=target)
            wording = "{actor} aims at {target}, for Advantage on a ranged attack next turn"
            scene.say("aim", rule, seat, target, wording, house=True)
        else:
            succeeded = _attack(cup, seat, act, target, edges)
            if scene.fighters[seat].conditions:
                conditions.end_on(scene, seat, "attack")
    if card.code in scene.rules.cards_with_effects:
        if succeeded:
            _succeed(cup, seat, card, seat if target is None or card.kind in ("defend", "move") else target)
        effects.gain(scene, seat, card)
    if cup.numbers:
        scene.say("ignored", "MT1", seat, None, "Not needed: {0}", " ".join(map(str, cup.numbers)))


def _succeed(cup: Cup, seat: int, card: Action, target: int) -> None:
    """What a card does besides its damage (CN4)."""
    effects.relieve(cup.scene, seat, target, card)
    if card.heal:
        wounds.heal(cup, seat, card, target if card.kind in ("help", "note") else seat)
    effects.inflict(cup.scene, seat, target, card)


def _help(cup: Cup, seat: int, act: Act, edges: list[Edge]) -> bool:
    scene, card = cup.scene, act.card
    wording = "{actor} uses {0}" if act.target == seat else "{actor} uses {0} on {target}"
    if card.needs is None:
        scene.say("help", "CN4", seat, act.target, wording, card.name, house=True)
        return True
    result = _roll(cup, seat, act, card.needs, edges)
    wording += ": {1} = {amount} against {2}{3}: {4}"
    details = (card.name, result.working, card.needs, result.verdict, "it works" if result.success else "it fails")
    scene.say(
        "help" if result.success else "miss",
        "CN4",
        seat,
        act.target,
        wording,
        *details,
        amount=result.total,
        house=True,
    )
    return result.success


def _roll(cup: Cup, seat: int, act: Act, against: int, edges: list[Edge]) -> Roll:
    card, stats = act.card, cup.scene.fighters[seat].stats
    name = act.attribute or (card.roll[0] if "hd" in stats else max(card.roll, key=stats.__getitem__))
    extras: list[Term] = [(card.name, card.test, "test" in card.house)] if card.test else []
    if card.is_attack and act.target is not None and (other := cup.scene.fighters[act.target]).conditions:
        extras += conditions.against_terms(cup.scene.rules, other, card)
    if act.modifier:
        extras.append(("referee", act.modifier, False))
    if act.ki and (bonus := ki.amount(act.ki, "bonus")):
        extras.append(("Ki", bonus, True))
    if act.edge:
        edges = [*edges, (act.edge, Phrase("referee"))]
    return roll(cup, seat, "roll", name, against, extras, edges, card)


def _escape(cup: Cup, seat: int, act: Act, edges: list[Edge]) -> bool:
    scene, rule = cup.scene, act.card.rule or "MT9"
    rules, holder = scene.rules.metatoy.rules, scene.fighters[seat].grappled_by
    assert holder is not None
    might = attribute(rules, scene.fighters[holder], "might")
    against = might[1] + rules.escape_base
    result = _roll(cup, seat, act, against, edges)
    wording = "{actor}'s {0}: {1} = {amount} against {target}'s {2} = {3}{4}: {5}"
    hold = Sum((might, ("", rules.escape_base, "escape_base" in rules.house)))
    details = (act.card.name, result.working, hold, against, result.verdict, "free" if result.success else "still held")
    scene.say("hit" if result.success else "miss", rule, seat, holder, wording, *details, amount=result.total)
    if result.success:
        scene.end_grip(seat, rule, "{actor}'s pin on {target} ends", house=False)
    return result.success


def _too_far(scene: Scene, seat: int, target: int, card: Action, rule: str) -> Illegal:
    me, name, apart = scene.fighters[seat], scene.fighters[target].name, scene.apart(seat, target)
    close = (f for n, f in enumerate(scene.fighters) if not (scene.apart(seat, n) or f.down or f.team == me.team))
    ways = [f"{card.code}@{name_key(other.name)}" for other in close][:2]
    if apart == 1 == scene.start.apart(seat, target):
        ways.append(f"toward {name_key(name)} {card.code}")
    band, fix = scene.rules.distance_name(apart), f"Try: {' or '.join(ways)}" if ways else ""
    return Illegal(f"{card.name} needs Close, and {name} is at {band} from {me.name}", fix, rule)


def _attack(cup: Cup, seat: int, act: Act, target: int, edges: list[Edge]) -> bool:
    scene, card = cup.scene, act.card
    me, other, apart = scene.fighters[seat], scene.fighters[target], scene.apart(seat, target)
    rule = card.rule or {"grapple": "MT8", "squeeze": "MT10"}.get(card.kind, "MT5" if needs_close(card) else "MT6")
    if card.kind == "squeeze" and me.victim != target:
        if scene.start.fighters[seat].victim == target:
            raise Illegal(f"Moving ends {me.name}'s pin on {other.name}", f"Type {card.code} with no move.", rule="MT8")
        raise Illegal(f"{me.name} has not pinned {other.name}, and cannot use {card.name}", rule=rule)
    if apart and needs_close(card):
        raise _too_far(scene, seat, target, card, rule)
    if apart and apart > scene.rules.metatoy.moves(me.stats["reach"]):
        edges = [*edges, (-1, Phrase("beyond reach", house=True))]
    against = def_of(scene.rules, other) if card.needs is None else card.needs
    result = _roll(cup, seat, act, against, edges)
    wording = "{actor}'s {0} {5} {target}: {1} = {amount} against {6}{2}{3}{4}"
    guard = ", defending" if other.guard and card.needs is None else ""
    details = (
        card.name,
        result.working,
        against,
        guard,
        result.verdict,
        "hits" if result.success else "misses",
        "DEF " if card.needs is None else "",
    )
    scene.say("hit" if result.success else "miss", rule, seat, target, wording, *details, amount=result.total)
    if not result.success:
        return False
    if card.kind == "grapple":
        scene.take_grip(seat, target, 1)
        scene.say("grip", rule, seat, target, "{actor} pins {target}", amount=1)
        scene.end_grip(other.victim, "MT8", "{actor}, now pinned, lets go of {target}")
    if card.damage:
        wounds.strike(cup, seat, act, target, result.critical)
    return True
