"""The referee's `set`."""

import re
from dataclasses import replace

from card_data.common import limits
from card_data.common.errors import excerpt, suggest
from card_data.model import roster
from card_data.model.formula import Formula
from card_data.model.roster import ki_pool, name_key
from resolve.engine import ground, items, pools, seating
from resolve.engine.commands import Set
from resolve.engine.effects import check_alive, settle_health
from resolve.engine.game import Game
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, Rules
from resolve.errors import Illegal, Unreadable

_HEALTH_AND_KI = ("health", "max_health", "ki")


def pool_words(rules: Rules) -> dict[str, str]:
    """The word that sets what is left of each pool: its name, or where a stat has that, its name and `_left`."""
    stats = rules.book.stat_keys
    return {f"{pool.name}_left" if pool.name in stats else pool.name: pool.name for pool in rules.book.pools}


def settable(game: Game, rules: Rules) -> list[str]:
    """What `set` can change."""
    sided = ("side", "auto") if rules.system.fights else ()
    return [*(key for key in rules.book.stat_keys if key != "conditions"), *pool_words(rules), *game.settable, *sided]


def _number(stat: str, value: str) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,9}", value) or int(value) > limits.NUMBER:
        raise Unreadable(f'{stat} is a whole number from 0 to {limits.NUMBER:,}, not "{excerpt(value)}".')
    return int(value)


def _value_now(game: Game, scene: Scene, seat: int, stat: str) -> object:
    me = scene.fighters[seat]
    changing = {"health": me.health, "max_health": me.max_health, "ki": me.ki, "knows": me.stats.get("knows", ())}
    if pool := pool_words(scene.rules).get(stat):
        return pools.left(me).get(pool, 0)
    changing["level"] = me.stats.get("level", 1)
    return changing[stat] if stat in changing else game.value_of(scene, seat, stat)


def _shifted(game: Game, scene: Scene, stat: str, now: object, change: str) -> str:
    """A stat's value after a change such as `+2`, as it would be typed."""
    if isinstance(now, tuple):
        named = [scene.rules.cards.get(name_key(word)) or word for word in change[1:].split(",")]
        codes = [card if isinstance(card, str) else card.code for card in named]
        if change[0] != "+" and scene.rules.book.edition > 2 and (unknown := [c for c in codes if c not in now]):
            raise Illegal(
                f'"{excerpt(unknown[0])}" is not among the cards that they know.', suggest(unknown[0], now) * bool(now)
            )
        kept = dict.fromkeys([*now, *codes]) if change[0] == "+" else [code for code in now if code not in codes]
        return ",".join(kept) or "none"
    step = _number(stat, change[1:].strip()) * (1 if change[0] == "+" else -1)
    if isinstance(now, Formula):
        return str(replace(now, constant=now.constant + step))
    if isinstance(now, bool) or not isinstance(now, int):
        raise Unreadable(f"{stat} has no number to add to.", f"Give it a value: set NAME {stat} VALUE")
    return str(max(0, now + step) if stat in ("health", "ki", *game.settable, *pool_words(scene.rules)) else now + step)


def set_stat(game: Game, scene: Scene, command: Set) -> None:
    """Give a stat a value, or add to the one that it has."""
    seat, stat, value, relative = command
    fighter, known = scene.fighters[seat], settable(game, scene.rules)
    if stat not in known and (stat := scene.rules.book.stat_labelled(stat) or stat) not in known:
        raise Unreadable(f'There is no stat "{excerpt(stat)}".', suggest(stat, known))
    if scene.rules.between and stat in ("at", "side", *game.settable):
        scene.check_open()
    if stat == "at":
        if relative and value.startswith("+"):  # `-2` is a place, so `+2` cannot be a step
            raise Unreadable("at is a place on the ground, and takes no step.", "Type the place, or use range.")
        ground.place(scene, seat, _stat_as_read(scene, seat, stat, value).stats[stat])
        return
    is_passing = fighter.in_party and not scene.rules.between and stat in scene.rules.book.stat_keys
    how_long = ", for this fight" * (is_passing and stat not in ("health", "ki", "drawn"))
    most = f"max {label}" if (label := scene.rules.book.health_label) else "max_health"
    word = {"health": scene.rules.book.health_word, "max_health": most}.get(stat, command.stat)
    if relative or (stat == "knows" and fighter.stats.get(stat)):  # a whole new list forgets the old one
        now = _value_now(game, scene, seat, stat)
        value = _shifted(game, scene, stat, now, value) if relative else value
        before = (",".join(now) or "none") if isinstance(now, tuple) else now
        scene.say("set", "referee", seat, None, "{actor}'s {0} goes from {1} to {2}" + how_long, word, before, value)
    else:
        scene.say("set", "referee", seat, None, "{actor}'s {0} is set to {1}" + how_long, word, value)
    if stat in game.settable:
        game.set_own(scene, seat, stat, _number(stat, value))
    elif pool_name := pool_words(scene.rules).get(stat):
        if _number(stat, value) > (size := dict(fighter.pools).get(pool_name, 0)):
            message = f"{fighter.name}'s {scene.rules.book.pool_label(pool_name)} holds {size}"
            raise Illegal(message, "The kit works its size out from their stats and cards.", scene.cites.pool)
        pools.set_left(scene, seat, {pool_name: int(value)})
    elif stat == "health":
        health = _number(stat, value)
        if health > fighter.max_health:
            check_alive(scene, seat)
            wording = "{actor}'s {0} rises to match" + ", for this fight" * is_passing
            scene.say("set", "referee", seat, None, wording, most)
            write_stat(scene, seat, "max_health", value)
        settle_health(scene, seat, health, stands=True)
    elif stat == "ki":
        if _number(stat, value) > (pool := ki_pool(fighter.stats)):
            raise Illegal(f"{fighter.name}'s pool holds {pool} Ki", "For a larger one, set fortitude.", rule="KI1")
        scene.change(seat, ki=int(value))
    else:
        write_stat(scene, seat, stat, value)
        game.restated(scene, seat, stat)
        if scene.rules.between:
            scene.change(seat, stated=(*fighter.stated, stat))


def _stat_as_read(scene: Scene, seat: int, stat: str, value: str) -> roster.Fighter:
    """A fighter with one stat changed, checked as a roster's would be."""
    table = seating.entry_of(scene.fighters[seat]).table()
    kept = {key: given for key, given in table.items() if key not in ("health", "ki")}
    return seating.read_entry(scene.rules, {**kept, stat: value})[0]


def _usual_health(scene: Scene, fighter: Fighter) -> object:
    """The health that the kit would give a fighter of these stats."""
    table = {key: value for key, value in seating.entry_of(fighter).table().items() if key not in _HEALTH_AND_KI}
    return seating.read_entry(scene.rules, table)[0].stats.get("max_health")


def write_stat(scene: Scene, seat: int, stat: str, value: str, lasts: bool = False) -> None:
    """A change that `lasts` keeps a fighter's wounds, and takes along a maximum that follows from the stat."""
    old, entry = scene.fighters[seat], _stat_as_read(scene, seat, stat, value)
    lasts = lasts or scene.rules.between
    stats, pool = {key: each for key, each in entry.stats.items() if key != "items"}, entry.ki_pool
    for name, count in entry.stats.get("items", ()):  # to know an item's card is to have one
        items.give(scene, seat, name, count)
    ki_left = max(0, min(pool, old.ki + max(0, pool - ki_pool(old.stats))))
    scene.change(seat, stats=stats, auto=entry.auto, ki=ki_left)
    if stat == "max_health":
        health = (
            old.health and max(1, old.health + stats[stat] - old.max_health) if lasts else min(old.health, stats[stat])
        )
        trimmed = old.trimmed + (0 if lasts else old.health - health)
        scene.change(seat, max_health=stats[stat], health=health, trimmed=trimmed)
    elif stat == "pfb" and old.pfb:
        scene.change(seat, pfb=stats[stat])
    elif stat == "side":
        scene.change(seat, side=entry.side, team=seating.team_of(scene.rules, entry.side, seat))
        for other, fighter in enumerate(scene.fighters):
            target = fighter.target
            if target is not None and seat in (other, target) and scene.fighters[target].team == fighter.team:
                scene.change(other, target=None)
    if lasts and stat != "max_health" and _usual_health(scene, old) == old.max_health:
        usual = _usual_health(scene, scene.fighters[seat])
        if usual not in (None, old.max_health):
            write_stat(scene, seat, "max_health", str(usual), lasts)
    scene.change(seat, pools=tuple(scene.rules.book.pool_sizes(stats, scene.fighters[seat].max_health).items()))
