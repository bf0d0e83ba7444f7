"""Ki (KI1 to KI5), as both systems and the tracker use it."""

from collections.abc import Sequence

from card_data.model.mechanics import KiUse
from card_data.model.roster import ki_pool
from resolve.engine.events import AT_LEAST, Term
from resolve.engine.scene import Scene
from resolve.errors import Illegal

ON_A_HIT = ("damage", "penetration")
FOLLOW_UPS = ("action", "offhand", "spray")
_ALONE = ("note", "revive", "shield")


def check(scene: Scene, seat: int, uses: Sequence[KiUse], earlier: Sequence[KiUse] = ()) -> None:
    """Refuse uses that break the limit or cannot be paid for. `earlier` were declared in the same action."""
    fighter, limit = scene.fighters[seat], scene.rules.ki.rules.limit
    declared = [*earlier, *uses]
    for use in uses:
        most = 1 if use.once else use.most
        if most and declared.count(use) > most:
            times = {1: "once", 2: "twice"}.get(most, f"{most} times")
            raise Illegal(f"{fighter.name} can use {use.code} only {times} in an action (KI2)")
    counted = [use for use in declared if use.when != "any time"]
    if (total := sum(use.cost for use in counted)) > limit:
        codes = " + ".join(use.code for use in counted[:10])
        raise Illegal(f"At most {limit} Ki go into one action, and {fighter.name}'s {codes} is {total} (KI2)")
    if (cost := sum(use.cost for use in uses)) > fighter.ki:
        if not ki_pool(fighter.stats):
            raise Illegal(f"{fighter.name} has no Ki: the pool is fortitude plus bonuses, and theirs is 0 (KI1)")
        raise Illegal(f"{fighter.name} has {fighter.ki} Ki left and needs {cost} (KI1). A rest refills it.")


def amount(uses: Sequence[KiUse], kind: str) -> int:
    """What the uses of one kind add up to."""
    return sum(use.amount for use in uses if use.kind == kind)


def pay(scene: Scene, seat: int, use: KiUse) -> None:
    """Spend the Ki for one use, and apply it if its effect stands by itself."""
    before = scene.fighters[seat].ki
    if use.kind == "revive" and scene.rules.system != "ki":
        _check_revival(scene, seat, use)
    scene.change(seat, ki=before - use.cost)
    wording = "{actor} spends Ki on {0} ({1}): {2} − {amount} = {3} left"
    details = (use.name, use.code, before, before - use.cost)
    scene.say("ki", use.rule or "KI2", seat, None, wording, *details, amount=use.cost, house="cost" in use.house)
    fighter = scene.fighters[seat]
    if use.kind == "shield":
        scene.change(seat, pfb=fighter.stats["pfb"])
        scene.say("pfb", "KI5", seat, None, "{actor}'s PFb is on at {amount}", amount=fighter.stats["pfb"])
    elif use.kind == "revive" and scene.rules.system != "ki":
        health = min(max(use.amount, 1), fighter.max_health)
        scene.change(seat, health=health, down=False, just_fell=False)
        scene.say("revive", "KI4", seat, None, "{actor} is back up with {amount} health", amount=health, house=True)


def _check_revival(scene: Scene, seat: int, use: KiUse) -> None:
    fighter = scene.fighters[seat]
    if not fighter.down:
        raise Illegal(f"{use.code} works only at 0 health, and {fighter.name} has {fighter.health} (KI4)")
    if scene.rules.system == "metatoy" and not fighter.just_fell:
        raise Illegal(f"{use.code} has to come straight after the hit that put {fighter.name} down (KI4)")


def pay_before(scene: Scene, seat: int, uses: Sequence[KiUse]) -> None:
    """Pay for the uses that cost Ki whatever comes of the action."""
    for use in uses:
        if use.kind not in ON_A_HIT:
            pay(scene, seat, use)


def spend_alone(scene: Scene, seat: int, uses: Sequence[KiUse]) -> None:
    """Spend Ki outside a throw or a turn (KI4)."""
    for use in uses:
        if use.kind not in _ALONE and scene.rules.system != "ki":
            if use.kind not in FOLLOW_UPS:
                how = f"Add +{use.code} to the attack; after the roll, do that with fix."
            elif scene.rules.system == "metatoy":
                how = f"Start a line with {use.code}, then the action."
            else:
                how = "It has no place in a FastDraw round."
            raise Illegal(f"{use.code} cannot be spent alone in a fight (KI4). {how}")
    check(scene, seat, uses)
    for use in uses:
        pay(scene, seat, use)


def strike(
    scene: Scene, seat: int, target: int, uses: Sequence[KiUse], terms: list[Term], damage: int, cut: Term, least: Term
) -> int:
    """Take a hit from its own damage to what gets through: plus Ki, less the system's `cut`, less PFb.

    The cut cannot take it under `least`. The working is added to `terms`, Ki is paid, and PFb wears down.
    """
    pierce = 0
    if uses:
        for use in uses:
            if use.kind in ON_A_HIT:
                pay(scene, seat, use)
        pierce = amount(uses, "penetration")
        if extra := amount(uses, "damage"):
            terms.append(("Ki", extra, False))
            damage += extra
    pfb = scene.fighters[target].pfb
    for (label, size, house), floor in ((cut, least), (("PFb", pfb, False), (AT_LEAST, 0, False))):
        if size:
            terms.append((label, -size, house))
            if pierce:
                terms.append(("penetration", min(pierce, size), True))
            damage, pierce = damage - size + min(pierce, size), 0
        if damage < floor[1]:
            terms.append(floor)
            damage = floor[1]
    return damage


def wear(scene: Scene, seat: int) -> None:
    """Active PFb drops with each hit (KI5)."""
    if before := scene.fighters[seat].pfb:
        rules = scene.rules.ki.rules
        after = max(0, before - rules.pfb_wear)
        scene.change(seat, pfb=after)
        wording = "{actor}'s PFb wears down: {0} − {1} = {amount}"
        scene.say(
            "pfb", "KI5", seat, None, wording, before, before - after, amount=after, house="pfb_wear" in rules.house
        )


def absorb(scene: Scene, seat: int, damage: int) -> None:
    """In the tracker: say how much of a hit gets past PFb."""
    blocked = min(damage, scene.fighters[seat].pfb)
    wording = "{target} is hit: {0} − PFb {1} = {amount} damage"
    scene.say("damage", "KI5", None, seat, wording, damage, blocked, amount=damage - blocked)
    wear(scene, seat)


def rest(scene: Scene) -> None:
    """Refill every pool (KI3). In the tracker a rest also marks the end of a fight, and so of PFb."""
    scene.say("rest", "KI3", None, None, "A rest refills everyone's Ki")
    for seat in scene.start.present:
        fighter = scene.fighters[seat]
        if (pool := ki_pool(fighter.stats)) > fighter.ki:
            scene.change(seat, ki=pool)
            wording = "{actor}'s Ki: {0} + {amount} = {1}"
            scene.say("refill", "KI3", seat, None, wording, fighter.ki, pool, amount=pool - fighter.ki)
        if fighter.pfb and scene.rules.system == "ki":
            scene.change(seat, pfb=0)
            scene.say("pfb", "KI5", seat, None, "{actor}'s PFb ends with the fight", amount=0)
