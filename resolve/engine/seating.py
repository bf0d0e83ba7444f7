"""Fighters taking their seats: at the start, and in the middle of a fight."""

from collections.abc import Callable, Mapping
from string import digits
from typing import Any

from card_data.common import limits
from card_data.common.errors import Problem
from card_data.model import roster
from card_data.model.places import KeyPath
from card_data.model.roster import Roster, name_key, numbered
from card_data.reading.rules.fighters import read_fighter
from resolve.engine import conditions, ground
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.game import Game, game_of
from resolve.engine.scene import Scene
from resolve.engine.state import Conditions, Fighter, Rules, State
from resolve.errors import Illegal, Unreadable

# These are how a fighter starts, and no part of what they are.
_AT_THE_START = frozenset({"at", "conditions", "spent", "items", "arrives", "dead"})


def start(cast: Roster, dice: Dice, rules: Rules | None = None) -> tuple[State, tuple[Event, ...]]:
    """The state before the first line, and the rolls for monsters' health."""
    empty = State(rules or Rules(cast.book, cast.ki_book), cast.distance)
    scene = Scene(empty._replace(own=game_of(empty).opening), dice)
    here = [entry for entry in cast.fighters if entry.stats.get("arrives", 1) <= 1]
    for entry in here:
        _seat(scene, entry, len(scene.fighters), ground.side_start)
    ground.pair_up(scene, {seat for seat, entry in enumerate(here) if "at" in entry.stats})
    scene.coming = tuple(entry for entry in cast.fighters if entry.stats.get("arrives", 1) > 1)
    arrive(game_of(scene), scene)
    return scene.now(), tuple(scene.events)


def team_of(rules: Rules, side: str, seat: int) -> str:
    """A fighter with no side is alone, unless the game has a side for all such."""
    return roster.PARTY if rules.between else name_key(side) or side or rules.book.unsided or f":{seat}"


def _seat(scene: Scene, entry: roster.Fighter, seat: int, place: Callable[[Scene, str], int]) -> None:
    stats, book = entry.stats, scene.rules.book
    if not _AT_THE_START.isdisjoint(stats):
        stats = {key: value for key, value in stats.items() if key not in _AT_THE_START}
    health, most, faces = stats.get("health", 1), stats.get("max_health", 1), list[int]()
    if dice := book.health_dice(stats):

        def roll(count: int, sides: int) -> int:
            total, shown = scene.dice.roll(count, sides, (0, seat, "health", *[len(faces)] * bool(faces)))
            faces.extend(shown)
            return total

        health = most = max(1, dice.total(roll))
    is_dead = entry.stats.get("dead", False)
    team, health = team_of(scene.rules, entry.side, seat), 0 if is_dead else health
    named = (entry.name, entry.side, team, entry.auto)
    fighter = Fighter(
        *(*named, stats, health, most, stats.get("ki", entry.ki_pool)),
        down=not health,
        at=entry.stats["at"] if "at" in entry.stats else place(scene, team),
        conditions=_conditions(scene.rules, entry.stats.get("conditions", {})),
        pools=tuple(book.pool_sizes(stats, most).items()),
        spent=tuple(sorted(entry.stats.get("spent", ()))),
        items=entry.stats.get("items", ()),
        dead=is_dead,
        own=game_of(scene).fresh(stats),
    )
    scene.fighters[seat : seat + 1] = [fighter]
    if dice:
        rolled = f"rolled ({', '.join(map(str, faces))})" if len(faces) > 1 or dice.constant else "rolled"
        wording = "{actor}'s {health} is {0}: {1} {amount}"
        scene.say("health", book.cites.health, seat, None, wording, dice, rolled, amount=health)


def _conditions(rules: Rules, written: Mapping[str, int | bool]) -> Conditions:
    """In a roster, `True` is until it is taken off, and `False` the kit's own time."""
    times = (
        (name, None if time is True else time or conditions.usual_time(rules, name)) for name, time in written.items()
    )
    return tuple(sorted(times))


def entry_now(fighter: Fighter) -> roster.Fighter:
    """A fighter of a fight as a roster would give them, with their health, Ki, pools and conditions as they are now."""
    now: dict[str, Any] = {"health": fighter.health, "max_health": fighter.max_health, "ki": fighter.ki}
    if fighter.conditions:
        now["conditions"] = {name: rounds or True for name, rounds in fighter.conditions}
    now |= {key: value for key in ("spent", "items", "dead") if (value := getattr(fighter, key))}
    stats = {key: value for key, value in fighter.stats.items() if key != "health_dice"}
    return entry_of(fighter)._replace(stats=stats | now)


def entry_of(fighter: Fighter) -> roster.Fighter:
    """A fighter as the roster gave them, with any stats set since."""
    return roster.Fighter(fighter.name, fighter.side, fighter.auto, fighter.stats)


def read_entry(rules: Rules, table: Mapping[str, Any]) -> tuple[roster.Fighter, int]:
    """A typed `[[fighter]]` table as a fighter and a count, checked as a roster's would be."""

    def blame(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        return Problem(kind, message, fix)

    problems: list[Problem] = []
    found = read_fighter(table, rules.book, dict(rules.ki.rules.fighter), blame, problems)
    if found is None:
        first, *others = [problem for problem in problems if problem.severity == "error"]
        also = [f"{problem.message} {problem.fix}".strip() for problem in others[:2]]
        raise Unreadable(first.message, " ".join([first.fix, *also]))
    return found


def _like(kin: Fighter, table: Mapping[str, Any]) -> dict[str, Any]:
    """The table of another fighter of the same kind, unhurt, but for what `table` says."""
    like = entry_of(kin).table()
    most = like.pop("max_health", None)
    like = {stat: value for stat, value in like.items() if stat not in ("health", "ki")}
    if most and {"health", "max_health", "hd"}.isdisjoint(table):
        like["health"] = most
    stem = kin.name.rstrip(digits)
    return {**like, **table, "name": stem if name_key(stem) == name_key(table["name"]) else table["name"]}


def add(game: Game, scene: Scene, table: Mapping[str, Any]) -> None:
    """Seat newcomers. `add Thug` beside Thug1 and Thug2 brings Thug3, like the last of them but unhurt."""
    key, tracker = name_key(table["name"]), not scene.rules.system.fights or scene.rules.between
    seats = {name_key(fighter.name): seat for seat, fighter in enumerate(scene.fighters)}
    family = [seat for other, seat in seats.items() if other.rstrip(digits) == key and not tracker]
    kin = [seat for seat in family if "count" in table or seat != seats.get(key)]
    if kin:
        table = _like(scene.fighters[kin[-1]], table)
    entry, count = read_entry(scene.rules, table)
    if scene.rules.between and ("arrives" in table or name_key(entry.side) not in ("", roster.PARTY)):
        raise Illegal("Between fights only heroes join.", "Add foes in the fight, or in its roster.")
    if (kind := scene.rules.book.classes.get(entry.stats.get("class", ""))) and not {
        "health",
        "max_health",
        "hd",
    } & set(table):
        entry = read_entry(scene.rules, {**table, "health_dice": str(kind.health)})[0]  # a new character (MT20)
    names = numbered(entry.name, count, seats) if kin or count != 1 else [entry.name]
    if not names:
        raise Unreadable("count=0 adds nobody.", "Use 1 or more.")
    for label in names:
        seat = seats.get(name_key(label), len(scene.fighters))
        if seat < len(scene.fighters) and not (tracker and scene.fighters[seat].gone):
            other = (
                "Choose another name" if tracker else f"For another like them, type: add {key.rstrip(digits)} count=1"
            )
            raise Illegal(f"The name {scene.fighters[seat].name} is taken, and no name is used twice.", other)
        if seat + len(scene.coming) >= limits.FIGHTERS:
            message = f"That is past the limit of {limits.FIGHTERS} fighters, counting those who have left."
            raise Illegal(message, "Add fewer, or start a new fight.")
        one = read_entry(scene.rules, {**entry.table(), "name": label})[0]
        if one.stats.get("arrives", 0) > game.next_round(scene.now()):
            scene.coming += (one,)
            scene.say(
                "coming", "EN3", None, None, "{0} will arrive in round {amount}", label, amount=one.stats["arrives"]
            )
        else:
            _join(game, scene, one._replace(side=roster.PARTY) if scene.rules.between else one, seat)
            if scene.rules.between:
                scene.change(seat, stated=tuple("max_health" if key == "health" else key for key in table))


def arrive(game: Game, scene: Scene) -> None:
    """Seat those whose round is the next to be played (EN3); or, if nobody stands to play any, the next to come."""
    if not scene.coming:
        return
    state = scene.now()
    due = game.next_round(state) if state.standing else min(entry.stats["arrives"] for entry in scene.coming)
    for entry in [entry for entry in scene.coming if entry.stats["arrives"] <= due]:
        taken = [fighter.name for fighter in scene.fighters]
        is_taken = name_key(entry.name) in map(name_key, taken)
        name = numbered(entry.name.rstrip(digits), 1, taken)[0] if is_taken else entry.name
        _join(game, scene, entry._replace(name=name), len(scene.fighters), game.next_round(state))
    scene.coming = tuple(entry for entry in scene.coming if entry.stats["arrives"] > due)


def rename(scene: Scene, seat: int, name: str) -> None:
    if not scene.rules.between:
        raise Illegal("A name holds for the whole fight.", "Rename a hero between fights.")
    old, name = scene.fighters[seat].name, read_entry(scene.rules, {"name": name})[0].name
    if any(name_key(other.name) == name_key(name) for at, other in enumerate(scene.fighters) if at != seat):
        raise Illegal(f"The name {name} is taken.", "Choose another.")
    scene.change(seat, name=name)
    scene.say("rename", "referee", seat, None, "{0} is now called {actor}", old)


def _join(game: Game, scene: Scene, entry: roster.Fighter, seat: int, first_round: int = 0) -> None:
    _seat(scene, entry, seat, ground.joining_place)
    me = scene.fighters[seat]
    ground.pair_up(scene, [seat] if "at" in entry.stats else [])
    if not scene.rules.system.fights:
        scene.say("join", "KI1", seat, None, "{actor} joins with {amount} Ki", amount=me.ki)
        return
    side = f"on the side of {me.side}" if me.side else "as an enemy" if scene.rules.book.unsided else "fighting alone"
    verb, rule = ("arrives", "EN3") if first_round else ("joins", "referee")
    wording = "{actor} joins the party" if scene.rules.between else "{actor} {1}, {0}"
    scene.say("join", rule, seat, None, wording + ", with {amount} {health}", side, verb, amount=me.health)
    game.join(scene, seat, first_round)
