"""What each kind of Metatoy action does."""

from card_data.model.mechanics import Action
from card_data.model.roster import name_key
from card_data.model.systems.metatoy import ATTRIBUTES
from resolve.engine.core import ki
from resolve.engine.core.commands import Act
from resolve.engine.core.damage import Blow, deal
from resolve.engine.core.events import AT_LEAST, TIMES, DiceLabel, Phrase, Sum, Term
from resolve.engine.core.scene import Scene
from resolve.engine.metatoy.hand import ROLLED, needs_close
from resolve.engine.metatoy.rolls import Cup, Edge, Roll, attribute, def_of, roll
from resolve.errors import Illegal


def move(scene: Scene, seat: int, target: int, away: bool) -> None:
    """One move toward or away from one fighter (MT14)."""
    me, book = scene.fighters[seat], scene.rules.metatoy
    if me.grappled_by is not None:
        raise Illegal(f"{me.name} is pinned and cannot move", rule="MT8")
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
    if act.attribute and (card.kind not in ROLLED or act.attribute not in card.roll):
        raise Illegal(f"{card.name} cannot be rolled on {act.attribute.title()}", rule=rule)
    if card.kind == "note":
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
        _escape(cup, seat, act, edges)
    else:
        assert target is not None
        if card.kind == "move":
            move(scene, seat, target, act.away)
        elif card.kind == "aim":
            scene.change(seat, aim=target)
            wording = "{actor} aims at {target}, for Advantage on a ranged attack next turn"
            scene.say("aim", rule, seat, target, wording, house=True)
        else:
            _attack(cup, seat, act, target, edges)
    if cup.numbers:
        scene.say("ignored", "MT1", seat, None, "Not needed: {0}", " ".join(map(str, cup.numbers)))


def _roll(cup: Cup, seat: int, act: Act, against: int, edges: list[Edge]) -> Roll:
    card, stats = act.card, cup.scene.fighters[seat].stats
    name = act.attribute or (card.roll[0] if "hd" in stats else max(card.roll, key=stats.__getitem__))
    extras: list[Term] = [(card.name, card.test, "test" in card.house)] if card.test else []
    if act.ki and (bonus := ki.amount(act.ki, "bonus")):
        extras.append(("Ki", bonus, True))
    return roll(
        cup, seat, "roll", name, against, extras, [*edges, (act.edge, Phrase("referee"))] if act.edge else edges
    )


def _escape(cup: Cup, seat: int, act: Act, edges: list[Edge]) -> None:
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


def _too_far(scene: Scene, seat: int, target: int, card: Action, rule: str) -> Illegal:
    me, name, apart = scene.fighters[seat], scene.fighters[target].name, scene.apart(seat, target)
    close = (f for n, f in enumerate(scene.fighters) if not (scene.apart(seat, n) or f.down or f.team == me.team))
    ways = [f"{card.code}@{name_key(other.name)}" for other in close][:2]
    if apart == 1 == scene.start.apart(seat, target):
        ways.append(f"toward {name_key(name)} {card.code}")
    band, fix = scene.rules.distance_name(apart), f"Try: {' or '.join(ways)}" if ways else ""
    return Illegal(f"{card.name} needs Close, and {name} is at {band} from {me.name}", fix, rule)


def _attack(cup: Cup, seat: int, act: Act, target: int, edges: list[Edge]) -> None:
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
    against = def_of(scene.rules, other)
    result = _roll(cup, seat, act, against, edges)
    wording = "{actor}'s {0} {5} {target}: {1} = {amount} against DEF {2}{3}{4}"
    guard = ", defending" if other.guard else ""
    details = (card.name, result.working, against, guard, result.verdict, "hits" if result.success else "misses")
    scene.say("hit" if result.success else "miss", rule, seat, target, wording, *details, amount=result.total)
    if not result.success:
        return
    if card.kind == "grapple":
        scene.take_grip(seat, target, 1)
        scene.say("grip", rule, seat, target, "{actor} pins {target}", amount=1)
        scene.end_grip(other.victim, "MT8", "{actor}, now pinned, lets go of {target}")
    if card.damage:
        _damage(cup, seat, act, target, result.critical)


def _own_damage(cup: Cup, seat: int, card: Action) -> list[Term]:
    """The dice and modifiers of a card's damage, with the fighter's weapon put in."""
    me, house = cup.scene.fighters[seat], "damage" in card.house
    dice, constant = list(card.damage.dice), card.damage.constant
    terms: list[Term] = []
    for sign, name in card.damage.stats:
        if name in ATTRIBUTES:
            label, value, _ = attribute(cup.scene.rules.metatoy.rules, me, name)
            terms.append((label, sign * value, house))
        elif sign < 0:
            raise Illegal(f"{card.name}'s damage subtracts a weapon's dice, and dice can only be added", rule="MT16")
        else:
            dice += me.stats[name].dice
            constant += me.stats[name].constant
    if dice:
        number, faces = cup.take(dice, "damage")
        terms.insert(0, (DiceLabel(dice, faces), number, house))
    return [*terms, ("", constant, house and not dice)] if constant else terms


def _damage(cup: Cup, seat: int, act: Act, target: int, critical: bool) -> None:
    scene = cup.scene
    rules, other = scene.rules.metatoy.rules, scene.fighters[target]
    terms = _own_damage(cup, seat, act.card)
    damage = sum(value for _, value, _ in terms)
    least = (AT_LEAST, 0, True)
    if damage < 0:
        terms.append(least)
        damage = 0
    if critical:
        terms.append((TIMES, rules.critical_multiplier, "critical_multiplier" in rules.house))
        damage *= rules.critical_multiplier
    blow = Blow(seat, target, damage, terms, act.ki, ("shield", other.stats["shield"], False), least)
    if not deal(scene, blow, "MT16", "Damage to {target}: {0} = {amount}, leaving {1} health"):
        _fall(cup, target)


def _fall(cup: Cup, seat: int) -> None:
    scene = cup.scene
    rules, fighter = scene.rules.metatoy.rules, scene.fighters[seat]
    saved = False
    if fighter.in_party:
        result = roll(cup, seat, "save", "might", rules.save_target)
        saved = result.success
        against = Sum((("", rules.save_target, "save_target" in rules.house),))
        wording = "{actor}'s save: {0} = {amount} against {1}{2}"
        scene.say("save", "MT17", seat, None, wording, result.working, against, result.verdict, amount=result.total)
    health = min(rules.save_health, fighter.max_health) if saved else 0
    scene.change(seat, health=health, just_fell=True)
    wording = "{actor} is down: unconscious, with {amount} health" if saved else "{actor} is down: dead"
    scene.say("down", "MT17", seat, None, wording, amount=health, house=saved and "save_health" in rules.house)
    scene.take_out(seat)
