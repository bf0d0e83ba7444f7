"""Pools (OG8): what a fighter has left of each, what a card takes, and when they are refilled."""

from collections.abc import Collection, Mapping

from card_data.model.systems.cards import FightingCard
from card_data.model.systems.pools import Amounts
from resolve.engine import items
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, Rules
from resolve.errors import Illegal

_WHEN = {"short": "A rest refills it.", "long": "A long rest refills it: rest long", "fight": "", "never": ""}


def left(fighter: Fighter) -> dict[str, int]:
    """What is in each of a fighter's pools."""
    spent = dict(fighter.spent)
    return {name: max(0, size - spent.get(name, 0)) for name, size in fighter.pools}


def lasting(rules: Rules, spent: Amounts) -> Amounts:
    """What is still spent when the next fight begins."""
    kept = {pool.name for pool in rules.book.pools if pool.refill != "fight"}
    return tuple(each for each in spent if each[0] in kept)


def in_blood(rules: Rules, fighter: Fighter, card: FightingCard) -> int | None:
    """The health that would make up for what a fighter's pools lack; None if it cannot."""
    has, bleeds = left(fighter), {pool.name for pool in rules.book.pools if pool.blood}
    short = {name: amount - has.get(name, 0) for name, amount in card.costs if amount > has.get(name, 0)}
    return sum(short.values()) if bleeds.issuperset(short) and sum(short.values()) < fighter.health else None


def refusal(rules: Rules, fighter: Fighter, card: FightingCard, with_blood: bool = False) -> Illegal | None:
    """Why a fighter cannot pay for a card, if they cannot."""
    if card.item and card.code not in dict(fighter.items):
        return Illegal(f"{fighter.name} has no {card.name}", f"To give them one: give NAME {card.code}", "PT3")
    has = left(fighter)
    name, amount = next((cost for cost in card.costs if cost[1] > has.get(cost[0], 0)), ("", 0))
    blood = in_blood(rules, fighter, card) if name else None
    if not name or (with_blood and blood is not None):
        return None
    pool, label = next(pool for pool in rules.book.pools if pool.name == name), rules.book.pool_label(name)
    if pool.blood and with_blood:
        return Illegal(
            f"{fighter.name} has too little {rules.book.health_word} to pay for {card.name} with it",
            rule=rules.cites.pool,
        )
    lack = f"has {has.get(name, 0)} {label}, and {card.name} takes {amount}"
    message = f"{fighter.name} {f'has no use of {card.name} left' if name == card.code.lower() else lack}"
    fix = _WHEN[pool.refill] if blood is None else f"To pay the rest in {rules.book.health_word}: {card.code}+blood"
    return Illegal(message, fix, rules.cites.pool)


def set_left(scene: Scene, seat: int, amounts: Mapping[str, int]) -> None:
    """Leave so much in some of a fighter's pools."""
    me = scene.fighters[seat]
    spent = dict(me.spent) | {name: size - amounts[name] for name, size in me.pools if name in amounts}
    scene.change(seat, spent=tuple(sorted(each for each in spent.items() if each[1])))


def pay(scene: Scene, seat: int, card: FightingCard) -> None:
    """Take a card's costs from a fighter who can pay them, in health where a pool falls short."""
    rule, blood = scene.cites.pool, in_blood(scene.rules, scene.fighters[seat], card)
    if card.item:
        items.use_up(scene, seat, card.code)
    for name, cost in card.costs:
        before = left(scene.fighters[seat]).get(name, 0)
        if amount := min(cost, before):
            set_left(scene, seat, {name: before - amount})
            what = "a use" if name == card.code.lower() else scene.rules.book.pool_label(name)
            wording = "{actor} spends {0} on {1}: {2} − {amount} = {3} left"
            scene.say("pool", rule, seat, None, wording, what, card.name, before, before - amount, amount=amount)
    if blood:
        health = scene.fighters[seat].health - blood
        scene.change(seat, health=health)
        wording = "{actor} pays {amount} {health} for {0}: {1} left"
        scene.say("blood", rule, seat, None, wording, card.name, health, amount=blood, house=True)


def refill(scene: Scene, seat: int, times: Collection[str]) -> None:
    """Fill those of a fighter's pools whose `refill` is one of these."""
    me = scene.fighters[seat]
    due, has = {pool.name for pool in scene.rules.book.pools if pool.refill in times}, left(me)
    for name, size in me.pools:
        if name in due and has[name] < size:
            details = (scene.rules.book.pool_label(name), has[name], size)
            wording = "{actor}'s {0}: {1} + {amount} = {2}"
            scene.say("refill", scene.cites.pool, seat, None, wording, *details, amount=size - has[name])
    scene.change(seat, spent=tuple(each for each in me.spent if each[0] not in due))
