"""The referee's commands, which change the fight from outside a throw or a turn."""

import re

from card_data.common import limits
from card_data.common.errors import excerpt, suggest
from card_data.model.mechanics import AnySystem
from card_data.model.roster import ki_pool
from resolve.engine.core import ki, seating
from resolve.engine.core.commands import Add, Heal, Hit, Hurt, Range, Release, Remove, Rest, Ruling, Set, Spend
from resolve.engine.core.damage import Blow, deal
from resolve.engine.core.game import Game
from resolve.engine.core.scene import Scene
from resolve.errors import Illegal, Unreadable


def settable(game: Game, system: AnySystem) -> list[str]:
    """What `set` can change."""
    return [*system.stat_keys, *game.settable]


def carry_out(game: Game, scene: Scene, command: Ruling) -> None:
    """Apply one of the referee's commands."""
    match command:
        case Add(table):
            seating.add(game, scene, table)
        case Remove(seat):
            scene.say("leave", "referee", seat, None, "{actor} leaves")
            scene.take_out(seat)
            scene.change(seat, gone=True)
        case Hurt(seat, amount):
            wording = "{target} is hurt: {0} − {amount} leaves {2} health"
            blow = Blow(None, seat, amount, (), direct=True)
            health = deal(scene, blow, scene.cites.down, wording, scene.fighters[seat].health)
            _settle_health(scene, seat, health, stands=False)
        case Heal(seat, amount):
            _heal(scene, seat, amount)
        case Hit(seat, amount):
            deal(
                scene, Blow(None, seat, amount, [("", amount, False)]), "KI5", "{target} is hit: {0} = {amount} damage"
            )
        case Set(seat, stat, value):
            _set(game, scene, seat, stat, value)
        case Range(seat, other, distance):
            _set_range(scene, seat, other, distance)
        case Release(seat):
            if not scene.fighters[seat].in_grip:
                raise Illegal(f"{scene.fighters[seat].name} is in no grip", rule=scene.cites.grip)
            for victim in (scene.fighters[seat].victim, seat):
                scene.end_grip(victim, scene.cites.grip, "{actor} lets go of {target}", house=False)
        case Spend(seat, uses):
            ki.spend_alone(scene, seat, uses)
        case Rest():
            ki.rest(scene)


def _heal(scene: Scene, seat: int, amount: int) -> None:
    before = scene.fighters[seat].health
    after = min(before + amount, scene.fighters[seat].max_health)
    wording = "{target} is healed: {0} + {amount} = {1} health"
    scene.say("heal", scene.cites.down, None, seat, wording, before, after, amount=after - before)
    _settle_health(scene, seat, after, stands=True)


def _settle_health(scene: Scene, seat: int, health: int, stands: bool) -> None:
    was_down, rule = scene.fighters[seat].down, scene.cites.down
    scene.change(seat, health=health)
    if not health and not was_down:
        scene.say("down", rule, seat, None, "{actor} is down")
        scene.take_out(seat)
        scene.change(seat, just_fell=scene.rules.system.takes_turns)
    elif health and was_down and stands:
        scene.change(seat, down=False, just_fell=False)
        scene.say("revive", rule, seat, None, "{actor} is back up", amount=health)


def _set_range(scene: Scene, seat: int, other: int, distance: int) -> None:
    rule = scene.cites.range
    if seat == other:
        raise Illegal("A range is between two fighters", rule=rule)
    scene.set_range(seat, other, distance)
    apart = scene.rules.distance_name(distance)
    scene.say("range", rule, seat, other, "{actor} and {target} are at {0}", apart, amount=distance)
    for holder, victim in ((seat, other), (other, seat)):
        if distance and scene.fighters[holder].victim == victim:
            scene.end_grip(victim, rule, "{actor} cannot hold {target} from there")


def _number(stat: str, value: str) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,9}", value) or int(value) > limits.NUMBER:
        raise Unreadable(f'{stat} is a whole number from 0 to {limits.NUMBER:,}, not "{excerpt(value)}".')
    return int(value)


def _set(game: Game, scene: Scene, seat: int, stat: str, value: str) -> None:
    fighter, known = scene.fighters[seat], settable(game, scene.rules.system)
    if stat not in known:
        raise Unreadable(f'There is no stat "{excerpt(stat)}".', suggest(stat, known))
    scene.say("set", "referee", seat, None, "{actor}'s {0} is set to {1}", stat, value)
    if stat == "advantage":
        scene.change(seat, bank=_number(stat, value))
    elif stat == "grip":
        if fighter.grappled_by is None:
            raise Illegal(f"Nobody has {fighter.name} in a grip", rule="FD9")
        scene.change(seat, grip=_number(stat, value))
        if not scene.fighters[seat].grip:
            scene.end_grip(seat, "FD12", "{target} is free of {actor}")
    elif stat == "health":
        health = _number(stat, value)
        if health > fighter.max_health:
            scene.say("set", "referee", seat, None, "{actor}'s max_health rises to match")
            _set_stat(scene, seat, "max_health", value)
        _settle_health(scene, seat, health, stands=True)
    elif stat == "ki":
        if _number(stat, value) > (pool := ki_pool(fighter.stats)):
            raise Illegal(f"{fighter.name}'s pool holds {pool} Ki", "For a larger one, set fortitude.", rule="KI1")
        scene.change(seat, ki=int(value))
    else:
        _set_stat(scene, seat, stat, value)


def _set_stat(scene: Scene, seat: int, stat: str, value: str) -> None:
    old = scene.fighters[seat]
    table = {key: given for key, given in seating.entry_of(old).table().items() if key not in ("health", "ki")}
    entry, _ = seating.read_entry(scene.rules, {**table, stat: value})
    stats, pool = entry.stats, entry.ki_pool
    ki_left = max(0, min(pool, old.ki + max(0, pool - ki_pool(old.stats))))
    scene.change(seat, stats=stats, auto=entry.auto, ki=ki_left)
    if stat == "max_health":
        scene.change(seat, max_health=stats[stat], health=min(old.health, stats[stat]))
    elif stat == "drawn":
        scene.change(seat, drawn=stats[stat])
    elif stat == "pfb" and old.pfb:
        scene.change(seat, pfb=stats[stat])
    elif stat == "side":
        scene.change(seat, side=entry.side, team=seating.team_of(scene.rules, entry.side, seat))
        for other, fighter in enumerate(scene.fighters):
            target = fighter.target
            if target is not None and seat in (other, target) and scene.fighters[target].team == fighter.team:
                scene.change(other, target=None)
