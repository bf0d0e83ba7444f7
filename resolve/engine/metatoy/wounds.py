"""Damage and healing in Metatoy, and what happens at 0 health (MT16, MT17)."""

from card_data.model.mechanics import Action
from card_data.model.systems.metatoy import ATTRIBUTES
from resolve.engine.core import effects
from resolve.engine.core.commands import Act
from resolve.engine.core.damage import Blow, deal
from resolve.engine.core.events import AT_LEAST, TIMES, DiceLabel, Sum, Term
from resolve.engine.metatoy.rolls import Cup, attribute, roll
from resolve.errors import Illegal

_LEAST: Term = (AT_LEAST, 0, True)


def _terms(cup: Cup, seat: int, card: Action, key: str) -> list[Term]:
    """The dice and modifiers of a card's `damage` or `heal`, with the fighter's weapon put in."""
    me, house, formula = cup.scene.fighters[seat], key in card.house, getattr(card, key)
    dice, constant = list(formula.dice), formula.constant
    terms: list[Term] = []
    for sign, name in formula.stats:
        if name in ATTRIBUTES:
            label, value, _ = attribute(cup.scene.rules.metatoy.rules, me, name)
            terms.append((label, sign * value, house))
        elif sign < 0:
            raise Illegal(f"{card.name}'s {key} subtracts a weapon's dice, and dice can only be added", rule="MT16")
        else:
            dice += me.stats[name].dice
            constant += me.stats[name].constant
    if dice:
        number, faces = cup.take(dice, key)
        terms.insert(0, (DiceLabel(dice, faces), number, house))
    return [*terms, ("", constant, house and not dice)] if constant else terms


def heal(cup: Cup, seat: int, card: Action, target: int) -> None:
    """A card's healing. A critical does not double it."""
    effects.heal(cup.scene, seat, target, _terms(cup, seat, card, "heal"), "CN4")


def strike(cup: Cup, seat: int, act: Act, target: int, critical: bool) -> None:
    """A card's damage."""
    scene = cup.scene
    rules = scene.rules.metatoy.rules
    terms = _terms(cup, seat, act.card, "damage")
    damage = sum(value for _, value, _ in terms)
    if damage < 0:
        terms.append(_LEAST)
        damage = 0
    if critical:
        terms.append((TIMES, rules.critical_multiplier, "critical_multiplier" in rules.house))
        damage *= rules.critical_multiplier
    land(cup, Blow(seat, target, damage, terms, act.ki))


def land(cup: Cup, blow: Blow) -> None:
    """Damage meets the shield and PFb, and at 0 health the save."""
    scene, other = cup.scene, cup.scene.fighters[blow.target]
    shielded = blow._replace(cut=("shield", other.stats["shield"], False), least=_LEAST)
    if not deal(scene, shielded, "MT16", "Damage to {target}: {0} = {amount}, leaving {1} health") and not other.down:
        _fall(cup, blow.target)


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
