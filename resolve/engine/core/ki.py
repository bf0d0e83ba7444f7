"""Ki (KI1 to KI5), as both systems and the tracker use it."""

from collections.abc import Sequence

from card_data.model.mechanics import KiUse
from card_data.model.roster import ki_pool, name_key
from resolve.engine.core import conditions
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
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
            raise Illegal(f"{fighter.name} can use {use.code} only {times} in an action", rule="KI2")
    counted = [use for use in declared if use.when != "any time"]
    if (total := sum(use.cost for use in counted)) > limit:
        codes = " + ".join(use.code for use in counted[:10])
        raise Illegal(f"At most {limit} Ki go into one action, and {fighter.name}'s {codes} is {total}", rule="KI2")
    if (cost := sum(use.cost for use in uses)) > fighter.ki:
        if not ki_pool(fighter.stats):
            raise Illegal(f"{fighter.name} has no Ki: the pool is fortitude plus bonuses, and theirs is 0", rule="KI1")
        raise Illegal(f"{fighter.name} has {fighter.ki} Ki left and needs {cost}", "A rest refills it.", rule="KI1")


def amount(uses: Sequence[KiUse], kind: str) -> int:
    """What the uses of one kind add up to."""
    return sum(use.amount for use in uses if use.kind == kind)


def pay(scene: Scene, seat: int, use: KiUse) -> None:
    """Spend the Ki for one use, and apply it if its effect stands by itself."""
    before = scene.fighters[seat].ki
    if use.kind == "revive" and scene.rules.system.fights:
        _check_revival(scene, seat, use)
    scene.change(seat, ki=before - use.cost)
    wording = "{actor} spends Ki on {0} ({1}): {2} − {amount} = {3} left"
    details = (use.name, use.code, before, before - use.cost)
    scene.say("ki", use.rule or "KI2", seat, None, wording, *details, amount=use.cost, house="cost" in use.house)
    fighter = scene.fighters[seat]
    if use.kind == "shield":
        scene.change(seat, pfb=fighter.stats["pfb"])
        scene.say("pfb", "KI5", seat, None, "{actor}'s PFb is on at {amount}", amount=fighter.stats["pfb"])
    elif use.kind == "revive" and scene.rules.system.fights:
        health = min(max(use.amount, 1), fighter.max_health)
        scene.change(seat, health=health, down=False, just_fell=False)
        scene.say("revive", "KI4", seat, None, "{actor} is back up with {amount} health", amount=health, house=True)


def _check_revival(scene: Scene, seat: int, use: KiUse) -> None:
    fighter = scene.fighters[seat]
    if not fighter.down:
        raise Illegal(f"{use.code} works only at 0 health, and {fighter.name} has {fighter.health}", rule="KI4")
    if scene.rules.system.takes_turns and not fighter.just_fell:
        raise Illegal(f"{use.code} has to come straight after the hit that put {fighter.name} down", rule="KI4")


def pay_before(scene: Scene, seat: int, uses: Sequence[KiUse]) -> None:
    """Pay for the uses that cost Ki whatever comes of the action."""
    for use in uses:
        if use.kind not in ON_A_HIT:
            pay(scene, seat, use)


def spend_alone(scene: Scene, seat: int, uses: Sequence[KiUse]) -> None:
    """Spend Ki outside a throw or a turn (KI4)."""
    for use in uses:
        if use.kind not in _ALONE and scene.rules.system.fights:
            if use.kind not in FOLLOW_UPS:
                name = name_key(scene.fighters[seat].name)
                how = f"Add +{use.code} to the attack; after the roll, type: {name} {use.code}"
            elif scene.rules.system.takes_turns:
                how = f"Start a line with {use.code}, then the action."
            else:
                how = "It has no place in a FastDraw round."
            raise Illegal(f"{use.code} cannot be spent alone in a fight", how, rule="KI4")
    check(scene, seat, uses)
    for use in uses:
        pay(scene, seat, use)


def reviver(state: State) -> int | None:
    """A player's fighter who is down and could spend Ki to get up now."""
    cost = min((use.cost for use in state.rules.ki.cards if use.kind == "revive"), default=None)
    for seat, fighter in enumerate(state.fighters):
        in_time = fighter.just_fell if state.rules.system.takes_turns else fighter.down
        if in_time and cost is not None and fighter.ki >= cost and not fighter.auto and not fighter.gone:
            return seat
    return None


def rest(scene: Scene) -> None:
    """Refill every pool (KI3), and end the conditions that are timed (CN1).

    In the tracker a rest also marks the end of a fight, and so of PFb.
    """
    scene.say("rest", "KI3", None, None, "A rest refills everyone's Ki")
    for seat in scene.start.present:
        fighter = scene.fighters[seat]
        if (pool := ki_pool(fighter.stats)) > fighter.ki:
            scene.change(seat, ki=pool)
            wording = "{actor}'s Ki: {0} + {amount} = {1}"
            scene.say("refill", "KI3", seat, None, wording, fighter.ki, pool, amount=pool - fighter.ki)
        for name, rounds in fighter.conditions:
            if rounds is not None:
                conditions.end(scene, seat, name, "CN1")
        if fighter.pfb and not scene.rules.system.fights:
            scene.change(seat, pfb=0)
            scene.say("pfb", "KI5", seat, None, "{actor}'s PFb ends with the fight", amount=0)
