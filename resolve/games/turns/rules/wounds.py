"""Damage (OG5), and what happens at 0 health."""

from card_data.model.systems.turns.actions import Action
from resolve.engine import conditions
from resolve.engine.damage import Blow, deal
from resolve.engine.events import AT_LEAST, DEAD, Sum, Term, Times
from resolve.games.turns.moves import VERSUS
from resolve.games.turns.rules.amounts import Cast, Values, amount_of, total_of, worked_out
from resolve.games.turns.rules.cup import Cup, Why
from resolve.games.turns.rules.rolls import Roll, save
from resolve.games.turns.state import book_of

_LEAST: Term = (AT_LEAST, 0, True)


def blows(cup: Cup, seat: int, card: Action, hits: dict[int, Roll | None]) -> dict[int, Blow]:
    """A card's damage to each fighter that it has hit. Its dice are rolled once (OG7)."""
    scene, book = cup.scene, book_of(cup.scene.rules)
    rules, me, house = book.rules, scene.fighters[seat], "damage" in card.house
    criticals = {target for target, result in hits.items() if result and result.critical}
    more = rules.critical_multiplier - 1 if rules.critical_damage == "dice" else 0
    is_all = len(criticals) == len(hits)
    cast, found = Cast(cup, Why("damage", seat), 1 + more * is_all), {}
    for target, result in hits.items():
        values = Values(book, me, scene.fighters[target], result.margin if result else 0)
        terms = cast.terms(amount_of(card.damage, values, house), house, more * (target in criticals and not is_all))
        if (damage := total_of(terms)) < 0:
            terms.append(_LEAST)
            damage = 0
        factors: list[Term] = []
        if target in criticals and rules.critical_damage == "total":
            factors.append((Times("for the critical"), rules.critical_multiplier, "critical_multiplier" in rules.house))
        for each in conditions.covering(scene.rules, me, card) if me.conditions else ():
            factors += [(Times(f"for being {each.words}"), each.multiplies, False)] * (each.multiplies > 1)
        for factor in factors:
            terms.append(factor)
            damage *= factor[1]
        found[target] = Blow(seat, target, damage, terms)
    return found


def land(cup: Cup, blow: Blow, card: Action | None = None) -> None:
    """Damage meets the kit's reduction and PFb, and at 0 health any save."""
    scene, book = cup.scene, book_of(cup.scene.rules)
    other = scene.fighters[blow.target]
    values = Values(book, other if blow.by is None else scene.fighters[blow.by], other)
    terms = worked_out(cup, book.reduction_of(card), values, Why("reduction", blow.target, VERSUS))
    label = terms[0][0] if len(terms) == 1 else f"({Sum((label, size, False) for label, size, _ in terms)})"
    reduced = blow._replace(cut=(label, max(0, total_of(terms)), False), least=_LEAST)
    wording = "Damage to {target}: {0} = {amount}, leaving {1} {health}"
    if not deal(scene, reduced, book.cites.damage, wording) and (not other.down or (other.health and book.edition > 2)):
        _fall(cup, blow.target)


def _fall(cup: Cup, seat: int) -> None:
    scene, book = cup.scene, book_of(cup.scene.rules)
    rules, fighter, rule = book.rules, scene.fighters[seat], book.cites.down
    saved = False
    if rules.fall and fighter.in_party:
        result, against = save(cup, seat, rules.fall, Values(book, fighter))
        saved, wording = result.success, "{actor}'s save: {0} = {amount} against {1}{2}"
        scene.say("save", rule, seat, None, wording, result.working, against, result.verdict, amount=result.total)
    health = min(rules.save_health, fighter.max_health) if saved else 0
    dies = rules.fall is not None and not saved
    scene.change(seat, health=health, dead=dies)
    scene.change_own(seat, just_fell=True)
    wording = "{actor} is down" + (": unconscious, with {amount} {health}" if saved else ": dead" if rules.fall else "")
    house = saved and "save_health" in rules.house
    scene.say("down", rule, seat, None, wording, amount=health, house=house, condition=DEAD if dies else None)
    scene.take_out(seat)
