"""Ki (KI1 to KI6), as the fights and the tracker use it."""

from collections.abc import Collection, Sequence

from card_data.model.mechanics import KiUse
from card_data.model.roster import ki_pool, name_key
from resolve.engine.game import game_of
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Illegal

ON_A_HIT = ("damage", "penetration")
FOLLOW_UPS = ("action", "offhand", "spray")
PRIMED = ("check", "resist")
ALONE = ("note", "revive", "shield", *PRIMED)


def check(scene: Scene, seat: int, uses: Sequence[KiUse], earlier: Sequence[KiUse] = ()) -> None:
    """Refuse uses that break the limit or cannot be paid for. `earlier` were declared in the same action."""
    fighter, limit = scene.fighters[seat], scene.rules.ki.rules.limit
    kinds = {use.kind for use in uses}  # those that wait for the same roll count toward it
    declared = [*(use for use in fighter.primed if use.kind in kinds and use not in earlier), *earlier, *uses]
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
    elif use.kind in PRIMED and "check" in scene.rules.commands:
        scene.change(seat, primed=(*fighter.primed, use))
    elif use.kind == "revive" and scene.rules.system.fights:
        health = min(max(use.amount, 1), fighter.max_health)
        scene.fighters[seat] = game_of(scene).revivable(
            fighter._replace(health=health, down=False, dead=False, left=""), False
        )
        scene.say("revive", "KI4", seat, None, "{actor} is back up with {amount} {health}", amount=health, house=True)


def _check_revival(scene: Scene, seat: int, use: KiUse) -> None:
    fighter = scene.fighters[seat]
    if not fighter.has_fallen:
        at_0 = f"at 0 {scene.rules.book.health_word}"
        raise Illegal(f"{use.code} works only {at_0}, and {fighter.name} has {fighter.health}", rule="KI4")
    if not game_of(scene).may_revive(fighter):
        raise Illegal(f"{use.code} has to come straight after the hit that put {fighter.name} down", rule="KI4")


def pay_before(scene: Scene, seat: int, uses: Sequence[KiUse]) -> None:
    """Pay for the uses that cost Ki whatever comes of the action."""
    for use in uses:
        if use.kind not in ON_A_HIT:
            pay(scene, seat, use)


def spend_alone(scene: Scene, seat: int, uses: Sequence[KiUse]) -> None:
    """Spend Ki outside a throw or a turn (KI4). With no fight going on, any use may be."""
    for use in uses:
        if use.kind not in ALONE and scene.rules.system.fights and not scene.start.over:
            if use.kind not in FOLLOW_UPS:
                name = name_key(scene.fighters[seat].name)
                how = f"Add +{use.code} to the attack; after the roll, type: {name} {use.code}"
            else:
                how = game_of(scene).follow_ups.format(code=use.code)
            raise Illegal(f"{use.code} cannot be spent alone in a fight", how, rule="KI4")
    check(scene, seat, uses)
    for use in uses:
        pay(scene, seat, use)


def reviver(state: State) -> int | None:
    """A player's fighter who is down and could spend Ki to get up now."""
    cost = min((use.cost for use in state.rules.ki.cards if use.kind == "revive"), default=None)
    for seat, fighter in enumerate(state.fighters):
        in_time = game_of(state).may_revive(fighter)
        if in_time and cost is not None and fighter.ki >= cost and not fighter.auto and not fighter.gone:
            return seat
    return None


def take_primed(scene: Scene, seat: int, kinds: Collection[str]) -> list[KiUse]:
    """The uses of these kinds that were waiting for a roll, and now go into it (KI6)."""
    primed = scene.fighters[seat].primed
    if primed:
        scene.change(seat, primed=tuple(use for use in primed if use.kind not in kinds))
    return [use for use in primed if use.kind in kinds]
